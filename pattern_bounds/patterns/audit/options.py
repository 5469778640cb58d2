"""Options of the audit commands."""

from pathlib import Path
from typing import ClassVar, Literal, Self

from pydantic import model_validator

from pattern_bounds.errors import InputError
from pattern_bounds.options.common import (
    BROWSER,
    InputTable,
    LimitOptions,
    PageOptions,
    RunOptions,
    ServerOptions,
)
from pattern_bounds.options.declare import Name, Names, Number, Options, Whole, option
from pattern_bounds.options.reading import ReadingOptions
from pattern_bounds.patterns.audit.limits import MAX_CANDIDATES, MAX_DRAWS
from pattern_bounds.patterns.input_options import (
    CANDIDATES,
    COLUMNS,
    LabelOptions,
    MatcherOptions,
    check_listed_once,
)

SAMPLE = "The sample"
WORKSHEET = "The worksheet"
GATE = "The gate"
FOLDER = "The folder"


class GateOptions(LimitOptions, RunOptions):
    min_precision: Number | None = option(
        None, GATE, "Choose the lowest threshold certified to reach this.", metavar="X", gt=0, le=1
    )
    min_recall: Number | None = option(
        None, GATE, "The chosen or only candidate must reach this recall.", metavar="X", gt=0, le=1
    )
    metric: Literal["bcubed", "pair"] = option(
        "bcubed", GATE, "Count by records (B-cubed) or by pairs."
    )


class CandidateOptions(MatcherOptions, GateOptions):
    alternatives: ClassVar = (
        (frozenset({"predicted"}), frozenset({"pairs", "score", "thresholds"})),
    )

    collection: Name | None = option(
        None, COLUMNS, "Labels count within its values; 'collection' is found.", metavar="COL"
    )
    against: Name | None = option(
        None, CANDIDATES, "The old clustering, to bound each gain over it.", metavar="COL"
    )
    against_file: InputTable | None = option(
        None, CANDIDATES, "Take --against from this earlier file, by id.", metavar="FILE"
    )
    max_size: Whole | None = option(
        None, SAMPLE, "No true cluster is larger. Pair recall needs it.", metavar="B", ge=1, le=1e12
    )

    @model_validator(mode="after")
    def _one_source_of_candidates(self) -> Self:
        if not self.needs_data():
            return self
        if self.predicted is None and self.pairs is None:
            raise InputError(
                "There is nothing to audit. Name the column of clusters with --predicted, or give "
                "a matcher's scored pairs with --pairs."
            )
        if self.against_file is not None and self.against is None:
            raise InputError("--against-file needs --against, to name its column of clusters.")
        if self.predicted is not None and (others := self.given("pairs", "thresholds")):
            raise InputError(f"--predicted gives whole clusters. Leave out it or {others[0]}.")
        if len(self.predicted or self.thresholds or ()) > MAX_CANDIDATES:
            raise InputError(f"An audit takes at most {MAX_CANDIDATES} candidates. Give fewer.")
        return self


class DrawOptions(CandidateOptions):
    essentials: ClassVar = ("into", "predicted", "pairs", "thresholds", "size", "max_size")
    has_side_file: ClassVar = True

    into: Path = option(..., FOLDER, "The new folder to write.", metavar="DIR", recorded=False)
    size: Whole = option(200, SAMPLE, "How many draws.", metavar="N", ge=1, le=MAX_DRAWS)
    open_ended: bool = option(False, SAMPLE, "Stop or draw more at will, for wider bounds.")
    reserve: Whole = option(
        0, SAMPLE, "Keep places for this many later candidates.", metavar="N", ge=0, le=1000
    )
    features: Names | None = option(
        None, WORKSHEET, "The only columns shown and searched.", metavar="A,B"
    )
    look_alikes: Whole = option(
        10, WORKSHEET, "How long a usual list is; 0 skips the search.", metavar="N", ge=0, le=200
    )
    list_up_to: Whole | None = option(
        None,
        WORKSHEET,
        "List clusters up to this size whole. Default: 100, or a larger --max-size.",
        metavar="N",
        ge=1,
    )
    semicolons: bool = option(False, WORKSHEET, "Separate cells as Excel does in much of Europe.")
    more: Whole | None = option(
        None, FOLDER, "Add draws to an open-ended audit.", metavar="N", ge=1, recorded=False
    )
    follow_up: bool = option(
        False, FOLDER, "Add the neighbours of the matches confirmed so far.", recorded=False
    )
    restore: bool = option(
        False, FOLDER, "Put deleted rows back into the worksheet.", recorded=False
    )
    as_drawn: bool = option(
        False, FOLDER, "Go on though the data has changed since the draw.", recorded=False
    )

    def needs_data(self) -> bool:
        return self.more is None and not (self.restore or self.follow_up)

    @model_validator(mode="after")
    def _usable_features(self) -> Self:
        check_listed_once(self, "features")
        return self


class FolderOptions(Options):
    as_drawn: bool = option(False, FOLDER, "Go on though the data has changed since the draw.")


class ReviewOptions(ServerOptions, FolderOptions, ReadingOptions):
    essentials: ClassVar = ("web", "draw", "reviewer")

    draw: Whole | None = option(None, SAMPLE, "Start by reopening this draw.", metavar="N", ge=1)
    reviewer: Name | None = option(None, FOLDER, "Keep this with each answer.", metavar="NAME")
    web: bool = option(False, BROWSER, "Review in a browser, and not in the terminal.")

    @model_validator(mode="after")
    def _served_only_on_the_web(self) -> Self:
        if not self.web and (self.port or self.no_open):
            raise InputError("--port and --no-open are for a review in a browser. Add --web.")
        return self


class ReportOptions(FolderOptions, GateOptions, PageOptions):
    essentials: ClassVar = ("min_precision", "min_recall", "metric", "details")
    has_side_file: ClassVar = True

    worksheet: InputTable | None = option(
        None, FOLDER, "Read this in place of the folder's worksheets.", metavar="FILE"
    )
    later: InputTable | None = option(
        None, CANDIDATES, "The same ids, clustered after the draw.", metavar="FILE"
    )
    predicted: Names | None = option(
        None, CANDIDATES, "The columns of clusters in --later.", metavar="A,B"
    )

    @model_validator(mode="after")
    def _later_has_columns(self) -> Self:
        if (self.later is None) != (self.predicted is None):
            raise InputError(
                "A later candidate takes both --later, its file, and --predicted, its column. "
                "For the candidates of the draw, give neither."
            )
        check_listed_once(self, "predicted")
        return self


class LabelsOptions(LabelOptions, CandidateOptions, PageOptions):
    essentials: ClassVar = ("pattern", "predicted", "pairs", "thresholds", "drawn")

    drawn: Name | None = option(
        None, COLUMNS, "How many times each record was drawn, uniformly.", metavar="COL"
    )
