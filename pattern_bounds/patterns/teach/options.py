"""Flags and config keys in, the validated options of `teach` out."""

from pathlib import Path
from typing import ClassVar, Self

from pydantic import model_validator

from pattern_bounds.errors import InputError
from pattern_bounds.options.common import OUTPUT, InputFile, ServerOptions
from pattern_bounds.options.declare import option
from pattern_bounds.patterns.discover.options import ANSWERS, DiscoverOptions


class TeachOptions(ServerOptions, DiscoverOptions):
    """What `discover` would write is written when the server stops."""

    essentials: ClassVar = ("answers", "links", "features", "into", "port", "no_open")

    answers: InputFile = option(  # type: ignore[assignment]
        Path("answers.csv"),
        ANSWERS,
        "Where the answers are kept. It is made if absent. Default: answers.csv.",
        metavar="FILE",
        validate_default=True,
    )
    into: Path | None = option(
        None,
        OUTPUT,
        "When you stop, write the rows with their groups: CSV, .parquet or .xlsx.",
        metavar="FILE",
        recorded=False,
        writes="new",
        succeeds="previous",
    )

    @model_validator(mode="after")
    def _answers_are_csv(self) -> Self:
        if self.answers.suffix.lower() != ".csv":
            raise InputError(
                f"teach keeps its answers in one CSV file, and --answers names {self.answers}. "
                "End the name in .csv."
            )
        return self

    def wants_a_result(self) -> bool:
        outputs = [name for name in self.file_names() if self.about(name)["writes"]]
        return bool(self.given(*outputs, "as_json", "why"))
