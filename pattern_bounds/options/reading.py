"""Options that override what the reader would guess."""

import re
import zoneinfo
from typing import ClassVar, Literal, Self

from pydantic import ValidationError, field_validator, model_validator

from pattern_bounds.errors import InputError
from pattern_bounds.options.declare import Options, Whole, option

GROUP = "Reading the file (each is guessed when not given)"
NAMED_DELIMITERS = {
    "tab": "\t",
    "\\t": "\t",
    "comma": ",",
    "semicolon": ";",
    "pipe": "|",
    "space": " ",
}
_SETTING = re.compile(r"""[\w-]+=(?:"[^"]+"|'[^']+')(?!\S)|\S+""")  # sheet="Two words"
SIDE_FILES = ("pairs", "true_pairs", "history", "train", "markov", "answers", "previous", "actuals")


class FileOptions(Options):
    """How to read one file."""

    format: Literal["csv", "jsonl", "json", "parquet"] | None = option(
        None, GROUP, "File format; csv covers every delimiter."
    )
    sheet: str | None = option(
        None, GROUP, "The sheet of a workbook, if several hold a table.", metavar="NAME"
    )
    encoding: str | None = option(None, GROUP, "Text encoding, such as cp1252.", metavar="NAME")
    delimiter: str | None = option(None, GROUP, "Cell separator, 'tab' or 'space'.", metavar="CHAR")
    quotes: Literal["enclose", "text"] | None = option(
        None, GROUP, "Whether double quotes enclose cells or are part of their text."
    )
    header_line: Whole | None = option(
        None, GROUP, "Line of the column names; 0 if there are none.", metavar="N", ge=0
    )
    decimal: Literal[".", ","] | None = option(
        None, GROUP, "Decimal mark; the other one then groups thousands.", metavar="CHAR"
    )
    date_order: Literal["dmy", "mdy", "ymd"] | None = option(None, GROUP, "How to read 01/02/03.")
    timezone: str | None = option(
        None, GROUP, "Zone of times without an offset, such as Europe/Paris.", metavar="NAME"
    )
    extra_rows: Literal["skip", "keep"] | None = option(
        None, GROUP, "Empty rows, repeated headers, totals and footnotes."
    )
    short_rows: Literal["pad"] | None = option(None, GROUP, "Fill short rows with empty cells.")
    index_column: Literal["keep"] | None = option(None, GROUP, "Keep an unnamed first column.")
    spaces: Literal["keep"] | None = option(None, GROUP, "Keep the spaces around labels.")

    @field_validator("encoding")
    @classmethod
    def _known_encoding(cls, name: str | None) -> str | None:
        try:
            "a".encode(name if name is not None else "utf-8")
        except (LookupError, ValueError):
            raise ValueError("it should name an encoding, such as utf-8 or cp1252") from None
        return name

    @field_validator("delimiter")
    @classmethod
    def _one_character(cls, text: str | None) -> str | None:
        if text is not None and not is_delimiter(NAMED_DELIMITERS.get(text.lower(), text)):
            raise ValueError("it should be one punctuation mark, 'tab' or 'space'")
        return text

    @field_validator("timezone")
    @classmethod
    def _known_zone(cls, name: str | None) -> str | None:
        try:
            if name is not None:
                zoneinfo.ZoneInfo(name)
        except (KeyError, ValueError, OSError):
            raise ValueError("it should name a time zone, such as UTC or Europe/Paris") from None
        return name


class ReadingOptions(FileOptions):
    """The options above describe DATA; `side_reading` holds the same ones for a second file."""

    # For a command that reads a second file which no option names.
    has_side_file: ClassVar[bool] = False

    side_reading: str | None = option(
        None,
        GROUP,
        "These options for a second file such as --pairs, as in 'delimiter=tab decimal=,'.",
        metavar="TEXT",
    )

    def for_side_file(self) -> FileOptions:
        settings: dict[str, str] = {}
        for item in _SETTING.findall(self.side_reading or ""):
            key, _, value = item.partition("=")
            if len(value) > 2 and value[0] == value[-1] and value[0] in "'\"":
                value = value[1:-1]
            key = key.lstrip("-").replace("-", "_")
            if key not in FileOptions.model_fields or key in settings or not value:
                names = ", ".join(name.replace("_", "-") for name in FileOptions.model_fields)
                raise InputError(
                    f"--side-reading cannot use {item!r}. Write NAME=VALUE, with spaces between "
                    f"several, and each of these names at most once: {names}."
                )
            settings[key] = value
        try:
            return FileOptions.model_validate(settings)
        except ValidationError as error:
            first = error.errors()[0]
            reason = first["msg"].removeprefix("Value error, ")
            raise InputError(f"--side-reading has a bad {first['loc'][0]}: {reason}.") from None

    @model_validator(mode="after")
    def _side_reading_has_a_file(self) -> Self:
        if self.side_reading is not None:
            self.for_side_file()
            named = any(getattr(self, name, None) is not None for name in SIDE_FILES)
            if not (named or self.has_side_file):
                raise InputError(
                    "--side-reading describes a second file, such as --pairs or --markov, and "
                    "this run has none. Leave it out."
                )
        return self


def is_delimiter(text: str) -> bool:
    return len(text) == 1 and text.isascii() and not text.isalnum() and text not in '"\r\n\0'
