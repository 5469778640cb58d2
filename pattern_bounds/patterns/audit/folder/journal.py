"""Records in, a file of JSON lines out that only grows, and that a crash cannot spoil."""

import os
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from pattern_bounds.errors import InputError
from pattern_bounds.record import Record


class Journal:
    def __init__(self, path: Path) -> None:
        self.path, self._offset, self._lines = path, 0, 0

    def new_lines(self) -> Iterator[tuple[int, bytes]]:
        """Those added since the last call, with their numbers. A line that fails comes again."""
        try:
            with self.path.open("rb") as file:
                file.seek(self._offset)
                data = file.read()
        except FileNotFoundError:
            return
        except OSError as error:
            raise InputError(
                f"Cannot read {self.path}: {error.strerror}. Make it readable."
            ) from None
        for line in data.splitlines(keepends=True):
            # A line that a crash or a full disk cut short was never confirmed as saved.
            if line.rstrip().endswith(b"}"):
                yield self._lines + 1, line
            elif not line.endswith(b"\n"):
                return
            self._offset += len(line)
            self._lines += line.endswith(b"\n")

    def append(self, record: Record) -> None:
        """It is on disk when this returns, and not there if this fails. Hold the folder's lock."""
        # Only a whole line may end in a brace.
        body = record.model_dump_json(exclude_defaults=True)[:-1].replace("}", r"\u007d")
        try:
            with self.path.open("a+b", buffering=0) as file:
                size = file.seek(0, os.SEEK_END)
                file.seek(max(0, size - 1))
                rest = (b"" if file.read(1) in (b"", b"\n") else b"\n") + body.encode() + b"}\n"
                try:
                    while rest:
                        rest = rest[file.write(rest) :]
                    os.fsync(file.fileno())
                except OSError:
                    with suppress(OSError):
                        file.truncate(size)
                    raise
        except OSError as error:
            raise InputError(
                f"Cannot write {self.path}: {error.strerror}. This was not saved, and all before "
                "it was. Make room or make it writable, and try again."
            ) from None
