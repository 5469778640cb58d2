"""Options that say what names a record, what is true of it, and what a matcher made of it."""

from collections import Counter
from typing import Self

from pydantic import model_validator

from pattern_bounds.errors import InputError
from pattern_bounds.options.common import InputTable
from pattern_bounds.options.declare import Name, Names, Numbers, Options, flag, option

COLUMNS = "Columns"
CANDIDATES = "Candidates"


def check_listed_once(options: Options, *names: str) -> None:
    for name in names:
        listed = getattr(options, name)
        for item, count in Counter(listed if isinstance(listed, tuple) else ()).items():
            if count > 1:
                raise InputError(f"{flag(name)} lists {item!r} {count} times. List it once.")


class KeyOptions(Options):
    id: Name | None = option(
        None, COLUMNS, "Column of ids; 'id' and 'unique_id' are found.", metavar="COL"
    )
    source: Name | None = option(
        None,
        COLUMNS,
        "Column of each record's table; 'source_dataset' is found.",
        metavar="COL",
    )


class LabelOptions(KeyOptions):
    pattern: Name = option("pattern", COLUMNS, "Column of pattern labels.", metavar="COL")
    no_label: Names | None = option(
        None, COLUMNS, "Labels that count as empty, such as NA or -1.", metavar="A,B"
    )
    true_pairs: InputTable | None = option(
        None, COLUMNS, "Labels as pairs of ids, in place of --pattern.", metavar="FILE"
    )

    @model_validator(mode="after")
    def _one_form_of_labels(self) -> Self:
        by_column = self.given("no_label") + ["--pattern"] * (self.pattern != "pattern")
        if self.true_pairs is not None and by_column:
            raise InputError(
                f"{by_column[0]} is for a column of labels, which --true-pairs replaces. Give one."
            )
        return self


class MatcherOptions(KeyOptions):
    predicted: Names | None = option(
        None, CANDIDATES, "Columns that each hold a partition.", metavar="A,B"
    )
    pairs: InputTable | None = option(None, CANDIDATES, "A matcher's scored pairs.", metavar="FILE")
    score: Name | None = option(None, CANDIDATES, "Score column of --pairs.", metavar="COL")
    thresholds: Numbers | None = option(None, CANDIDATES, "Lowest scores that link.", metavar="X,Y")

    @model_validator(mode="after")
    def _usable_matcher(self) -> Self:
        if self.score is not None and self.pairs is None:
            raise InputError("--score has no effect without --pairs. Give that, or leave it out.")
        check_listed_once(self, "predicted", "thresholds")
        return self
