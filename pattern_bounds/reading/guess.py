"""The note that reports one of the reader's guesses, and the option that overrides it."""

from pattern_bounds.record import Record


class Guess(Record):
    """Something the reader decided about a file, and the option that overrides it, if any."""

    file: str
    text: str
    option: str | None
    # Set if a wrong guess would misread the file: the id of the warning that the report also gets.
    warning: str | None = None
