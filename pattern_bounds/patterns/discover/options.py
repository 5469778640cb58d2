"""Options of `discover`."""

from pathlib import Path
from typing import ClassVar, Literal, Self

from pydantic import model_validator

from pattern_bounds.errors import InputError
from pattern_bounds.options.common import OUTPUT, InputFile, InputTable, RunOptions
from pattern_bounds.options.declare import Name, Names, Number, Whole, flag, option
from pattern_bounds.patterns.input_options import COLUMNS, LabelOptions, check_listed_once

MODEL = "The model"
TRAINING = "With --train, as in 'pbound individual'"
FOR_TRAINING = (
    "pattern",
    "no_label",
    "true_pairs",
    "unlabelled",
    "features",
    "fit_share",
    "max_size",
)


class DiscoverOptions(LabelOptions, RunOptions):
    essentials: ClassVar = ("train", "pattern", "model", "into", "threshold", "collection")
    alternatives: ClassVar = (
        (frozenset({"model"}), frozenset({"train", "save_model", *FOR_TRAINING})),
    )

    model: InputFile | None = option(None, MODEL, "A model from --save-model.", metavar="FILE")
    train: InputTable | None = option(
        None, MODEL, "Labelled records to learn a model from.", metavar="FILE"
    )
    threshold: Number | None = option(
        None,
        MODEL,
        "Lowest score, or largest distance, that links. Default: chosen for the data's size.",
        metavar="T",
        ge=-1e150,
        le=1e150,
    )
    collection: Name | None = option(
        None, COLUMNS, "Never link across its values; 'collection' is found.", metavar="COL"
    )
    unlabelled: Literal["singleton", "drop"] | None = option(
        None, TRAINING, "What an empty pattern label means."
    )
    features: Names | None = option(None, TRAINING, "Columns to compare.", metavar="A,B")
    fit_share: Number | None = option(
        None, TRAINING, "Share of the labels that the score learns from.", metavar="X", gt=0, lt=1
    )
    max_size: Whole | None = option(
        None, TRAINING, "For the bound: no pattern is larger.", metavar="B", ge=1, le=10**9
    )
    save_model: Path | None = option(
        None, TRAINING, "Also save the model.", metavar="FILE", recorded=False, writes="replace"
    )
    into: Path | None = option(
        None,
        OUTPUT,
        "A new CSV file for the rows, with their patterns. Default: standard output.",
        metavar="FILE",
        recorded=False,
        writes="new",
    )
    pairs_into: Path | None = option(
        None,
        OUTPUT,
        "A new CSV file for the scored pairs.",
        metavar="FILE",
        recorded=False,
        writes="new",
    )

    @model_validator(mode="after")
    def _one_model(self) -> Self:
        if self.model is None and self.train is None:
            raise InputError(
                "discover needs a model. Give labelled records with --train, or a file from "
                "--save-model with --model."
            )
        check_listed_once(self, "features")
        if self.model is not None:
            for name in ("train", "save_model", *FOR_TRAINING):
                if getattr(self, name) != type(self).model_fields[name].default:
                    raise InputError(
                        f"{flag(name)} is for learning a model, and --model gives one. "
                        "Leave one of them out."
                    )
        return self

    @model_validator(mode="after")
    def _outputs_are_csv(self) -> Self:
        for name in ("into", "pairs_into"):
            path = getattr(self, name)
            if path and path.suffix.lower() in (".xlsx", ".parquet", ".json", ".jsonl", ".gz"):
                raise InputError(f"{flag(name)} writes plain CSV. End {path} in .csv.")
        return self
