"""Limits on an audit, set well above real use. docs/audit.md states them."""

MAX_DRAWS = 10_000
MAX_OWN_DRAWS = 1_000_000
MAX_CANDIDATES = 200
MAX_MEMBERSHIPS = 100_000_000  # records times clusterings
MAX_FEATURES = 200
MAX_WORKSHEET_ROWS = 1_000_000  # Excel holds 1,048,576
