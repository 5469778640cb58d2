"""Limits on input, set well above real use. docs/input.md states them."""

MEBIBYTE = 2**20

MAX_FILE_BYTES = 2048 * MEBIBYTE
# Lower for pipes and packed data, whose size shows only once that much memory is spent.
MAX_BYTES = 1024 * MEBIBYTE
MAX_WORKBOOK_MEMORY = 1536 * MEBIBYTE
MAX_LINE_BYTES = 64 * MEBIBYTE
MAX_LINES = 20_000_000
MAX_COLUMNS = 20_000
MAX_CELLS = 200_000_000
MAX_NESTING = 32
MAX_CONFIG_BYTES = MEBIBYTE
MAX_CONFIG_VALUES = 100_000  # with aliases expanded
MAX_CANDIDATES = 10_000
