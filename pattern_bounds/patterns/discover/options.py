"""Flags, config keys and keywords in, the validated options of `discover` out."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any, ClassVar, Literal, Self

from pydantic import field_validator, model_validator

from pattern_bounds.errors import InputError
from pattern_bounds.options.common import (
    OUTPUT,
    InputFile,
    InputTable,
    InputTables,
    PageOptions,
    RunOptions,
    SeedOptions,
)
from pattern_bounds.options.declare import Name, Names, Number, Whole, flag, option
from pattern_bounds.options.reading import ReadingOptions
from pattern_bounds.patterns.input_options import COLUMNS, LabelOptions, check_listed_once

TABLES = "Several tables"
ANSWERS = "Questions and answers"
MODEL = "The model"
TRAINING = "With --train, as in 'pbound individual'"
AGAIN = "Running it again"
QUESTIONS, MOST_QUESTIONS = 50, 100_000
SHEETS = ("into", "pairs_into", "questions_into", "changes_into", "canonical_into")
FOR_LABELS = ("pattern", "no_label", "true_pairs", "unlabelled", "fit_share", "max_size")
FOR_TRAINING = (*FOR_LABELS, "features")


def _new_file(group: str, text: str, succeeds: str | None = None) -> Any:
    return option(
        None, group, text, metavar="FILE", recorded=False, writes="new", succeeds=succeeds
    )


class LinkingOptions(LabelOptions, ReadingOptions, SeedOptions):
    """What shapes the patterns and their numbers."""

    alternatives: ClassVar = ((frozenset({"model"}), frozenset({"train", *FOR_TRAINING})),)

    links: Literal["all", "across", "one-to-one"] | None = option(
        None, TABLES, "Which records may be linked; across for several files, and all for one."
    )
    table_names: Names | None = option(
        None, TABLES, "The tables' names. Default: the files'.", metavar="A,B", alias="names"
    )
    align: Names | None = option(
        None,
        TABLES,
        "Pair columns by hand, as in 'First=given,name=first+last'.",
        metavar="A=B,C=D",
    )
    collection: Name | None = option(
        None, COLUMNS, "Never link across its values; 'collection' is found.", metavar="COL"
    )
    features: Names | None = option(None, COLUMNS, "Columns to compare.", metavar="A,B")
    answers: InputTables | None = option(
        None, ANSWERS, "Pairs judged the same or not, or audit folders.", metavar="PATHS"
    )
    model: InputFile | None = option(None, MODEL, "A model from --save-model.", metavar="FILE")
    train: InputTable | None = option(
        None, MODEL, "Labelled records to learn from.", metavar="FILE"
    )
    threshold: Number | None = option(
        None,
        MODEL,
        "Lowest score, or largest distance, that links. Default: chosen for the data.",
        metavar="T",
        ge=-1e150,
        le=1e150,
    )
    unlabelled: Literal["singleton", "drop"] | None = option(
        None, TRAINING, "What an empty pattern label means."
    )
    fit_share: Number | None = option(
        None, TRAINING, "Share of the labels that the score learns from.", metavar="X", gt=0, lt=1
    )
    max_size: Whole | None = option(
        None, TRAINING, "For the bound: no pattern is larger.", metavar="B", ge=1, le=10**9
    )
    previous: InputTable | None = option(
        None, AGAIN, "An earlier output, whose patterns keep their numbers.", metavar="FILE"
    )

    @field_validator("align", mode="before")
    @classmethod
    def _from_a_dict(cls, value: Any) -> Any:
        return [f"{a}={b}" for a, b in value.items()] if isinstance(value, Mapping) else value

    def changed(self, *names: str) -> list[str]:
        """The flags among `names` that are not at their defaults."""
        fields = type(self).model_fields
        return [
            flag(name)
            for name in names
            if (value := getattr(self, name)) is not None
            and (fields[name].default is None or value != fields[name].default)
        ]

    @model_validator(mode="after")
    def _one_way_to_learn(self) -> Self:
        check_listed_once(self, "features")
        if self.model is not None and (flags := self.changed("train", *FOR_TRAINING)):
            raise InputError(
                f"{flags[0]} is for learning a model, and --model gives one. Leave one of them out."
            )
        if self.train is None and (flags := self.changed(*FOR_LABELS)):
            raise InputError(
                f"{flags[0]} describes the labelled records of --train, and there are none. Name "
                "them with --train, or give pairs of these records with --answers."
            )
        return self


class DiscoverOptions(LinkingOptions, PageOptions, RunOptions):
    essentials: ClassVar = ("into", "links", "questions_into", "answers", "train", "previous")

    ask: Whole | None = option(
        None,
        ANSWERS,
        f"How many questions to write; {QUESTIONS}.",
        metavar="N",
        recorded=False,
        ge=1,
        le=MOST_QUESTIONS,
    )
    questions_into: Path | None = _new_file(ANSWERS, "The pairs whose answers would help most.")
    why: Names | None = option(
        None,
        ANSWERS,
        "Explain a link or its absence: 4,17 or a:4,b:17.",
        metavar="ID,ID",
        recorded=False,
    )
    save_model: Path | None = option(
        None, MODEL, "Also save the model.", metavar="FILE", recorded=False, writes="replace"
    )
    changes_into: Path | None = _new_file(AGAIN, "What became of each pattern since --previous.")
    overwrite: bool = option(False, AGAIN, "Replace the files that are written.", recorded=False)
    scheduler: Name | None = option(
        None,
        AGAIN,
        "Search and score on this Dask cluster; 'local' starts one.",
        metavar="ADDRESS",
        recorded=False,
    )
    into: Path | None = _new_file(
        OUTPUT,
        "The rows with their patterns: CSV, .parquet or .xlsx. Default: standard output.",
        succeeds="previous",
    )
    canonical_into: Path | None = _new_file(OUTPUT, "One row for each pattern.")
    pairs_into: Path | None = _new_file(OUTPUT, "The scored pairs.")
    raw_cells: bool = option(
        False, OUTPUT, "Put no apostrophe before cells that look like formulas.", recorded=False
    )

    @model_validator(mode="after")
    def _usable_outputs(self) -> Self:
        for name, needed in (("ask", "questions_into"), ("changes_into", "previous")):
            if self.given(name) and not self.given(needed):
                raise InputError(f"{flag(name)} needs {flag(needed)} FILE. Give that too.")
        if self.why is not None and len(self.why) != 2:
            raise InputError("--why takes two ids with a comma between, as in 4,17 or a:4,b:17.")
        for name in SHEETS:
            path = getattr(self, name)
            if path and path.suffix.lower() in (".json", ".jsonl", ".gz"):
                raise InputError(
                    f"{flag(name)} writes plain CSV, Parquet or Excel. End {path} in .csv, "
                    ".parquet or .xlsx."
                )
        return self
