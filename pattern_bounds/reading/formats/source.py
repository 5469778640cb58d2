"""A path or standard input to bytes, within the limits."""

import gzip
import io
import os
import re
import sys
import zlib
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path

import numpy as np

from pattern_bounds.options.common import STANDARD_INPUT
from pattern_bounds.reading import limits
from pattern_bounds.reading.context import Context

GZIP = b"\x1f\x8b"
_SAVE = "Save the table as CSV."
_UNPACK = "Unpack it first; only gzip is read directly."
_OTHER_FORMATS = (
    (rb"BZh\d1AY&SY|\xfd7zXZ|\x28\xb5\x2f\xfd|7z\xbc\xaf", f"bzip2, xz, zstd or 7z. {_UNPACK}"),
    (rb".{257}ustar(\x00|  \x00)", f"a tar archive. {_UNPACK}"),
    (rb"\x1f\x8b", "gzipped twice. Unpack it once."),
    (rb"%PDF-", f"a PDF. {_SAVE}"),
    (rb"SQLite format 3\x00", f"an SQLite database. {_SAVE}"),
    (rb"\x93NUMPY|\x80[\x04\x05]\x95|ARROW1\x00|\x89HDF", f"NumPy, pickle, Arrow or HDF. {_SAVE}"),
    (rb"(?i)\s*<(!doctype|html|\?xml)", f"a web page or XML. {_SAVE}"),
    (rb"version https://git-lfs", "a Git LFS pointer. Fetch the data with 'git lfs pull'."),
)
# Gzip, Parquet and workbooks have no lines, and a JSON array is often written on one.
_WITHOUT_LINES = re.compile(rb"\x1f\x8b|PAR1|PK\x03|\xd0\xcf|(\xef\xbb\xbf)?\s*\[")


def unpack(data: bytes, context: Context) -> bytes:
    """Decompress gzip, and refuse the formats that are often handed in by mistake."""
    if data.startswith(GZIP):
        data = _decompress(data, context)
    for signature, what in _OTHER_FORMATS:
        if re.match(signature, data[:4096], re.DOTALL):
            raise context.error(f"this is {what}")
    return data


def read_bytes(path: str | os.PathLike[str], context: Context, limit: int) -> bytes:
    try:
        if os.fspath(path) == STANDARD_INPUT:
            if sys.stdin is None or sys.stdin.isatty():
                raise context.error("nothing is piped in. Name a file, or pipe one in.")
            return _drain(sys.stdin.buffer.read, context, limit)
        file = _usable(Path(os.path.expanduser(path)), context, limit)  # noqa: PTH111
        with file.open("rb") as stream:
            if not file.is_file():
                return _drain(stream.read, context, limit)
            data = stream.read()  # in one piece, which is several times faster
        size = limits.MEBIBYTE
        for _ in _checked(
            (data[at : at + size] for at in range(0, len(data), size)), context, limit
        ):
            pass
        return data
    except FileNotFoundError:
        raise context.error("there is no such file. Check the path.") from None
    except OSError as error:
        raise context.error(f"it cannot be read: {error.strerror or error}.") from None


def _usable(file: Path, context: Context, limit: int) -> Path:
    if "\0" in str(file):
        raise FileNotFoundError
    if file.is_dir():
        raise context.error("this is a folder. Name a file in it.")
    context.check_size(file.stat().st_size, limit)
    return file


def _decompress(data: bytes, context: Context) -> bytes:
    try:
        with gzip.open(io.BytesIO(data)) as stream:
            return _drain(stream.read, context, limits.MAX_BYTES, "decompressed, it")
    except EOFError:
        raise context.error("the gzip data is cut short. Copy or download it again.") from None
    except (OSError, zlib.error):
        raise context.error("the gzip data is damaged. Copy or download it again.") from None


def _drain(read: Callable[[int], bytes], context: Context, limit: int, it: str = "it") -> bytes:
    whole, limit = io.BytesIO(), min(limit, limits.MAX_BYTES)
    whole.writelines(_checked(iter(lambda: read(limits.MEBIBYTE), b""), context, limit, it))
    return whole.getvalue()


def _checked(
    chunks: Iterable[bytes], context: Context, limit: int, it: str = "it"
) -> Iterator[bytes]:
    """Pass chunks on while they are within the limits, since a pipe may have no end."""
    size = lines = open_line = 0
    has_lines = None
    for chunk in chunks:
        if has_lines is None:
            has_lines = not _WITHOUT_LINES.match(chunk)
        size += len(chunk)
        context.check_size(size, limit, it)
        yield chunk
        if not has_lines:
            continue
        end = b"\n" if b"\n" in chunk else b"\r"
        first = chunk.find(end)
        open_line += len(chunk) if first < 0 else first
        if open_line > limits.MAX_LINE_BYTES:
            most = limits.MAX_LINE_BYTES // limits.MEBIBYTE
            raise context.error(
                f"the line is longer than {most} MiB, the limit. Write one row a line.", lines + 1
            )
        if first >= 0:
            open_line = len(chunk) - chunk.rfind(end) - 1
            lines += int(np.count_nonzero(np.frombuffer(chunk, np.uint8) == end[0]))
            context.check_shape(lines, 1)
