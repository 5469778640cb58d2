"""Options of the block and individual engines."""

from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Annotated, Any, ClassVar, Literal, Self

from pydantic import BeforeValidator, model_validator

from pattern_bounds.errors import InputError
from pattern_bounds.options.common import OUTPUT
from pattern_bounds.options.declare import (
    Alternatives,
    Name,
    Names,
    Number,
    Numbers,
    Options,
    Whole,
    option,
)
from pattern_bounds.patterns.input_options import (
    CANDIDATES,
    COLUMNS,
    LabelOptions,
    MatcherOptions,
    check_listed_once,
)
from pattern_bounds.selection.options import EngineOptions, PlanOptions

LOSS = "Loss"
SIZES = "Pattern sizes (default: the largest seen)"
# A model that will be used is worth more labels than one that is only certified.
THOROUGH_FIT_SHARE = 0.7
THRESHOLDS = "Largest distances, or lowest scores, that link"

SOURCES: Alternatives = (
    frozenset({"features", "thresholds", "linkage", "learner"}),
    frozenset({"pairs", "score", "thresholds", "linkage"}),
    frozenset({"predicted", "per_record"}),
    frozenset({"scorer", "features", "thresholds"}),
    frozenset({"losses"}),
)
LABELS: Alternatives = (frozenset({"pattern", "no_label", "unlabelled"}), frozenset({"true_pairs"}))
SIZE_MODELS: Alternatives = (
    frozenset({"max_size"}),
    frozenset({"tail_c", "tail_rate", "tail_from"}),
)


def _as_word(value: Any) -> Any:
    word = value[0] if isinstance(value, list | tuple) and len(value) == 1 else value
    return word.strip().lower() if isinstance(word, str) else None


Every = Annotated[Literal["all"], BeforeValidator(_as_word)]


class PatternOptions(MatcherOptions, LabelOptions, EngineOptions):
    unlabelled: Literal["singleton", "drop"] | None = option(
        None, COLUMNS, "What an empty pattern label means."
    )
    features: Names | None = option(
        None,
        CANDIDATES,
        "Columns to compare. By default, a score is learned from all.",
        metavar="A,B",
    )
    thresholds: Numbers | Every | None = option(  # type: ignore[assignment]
        None, CANDIDATES, f"{THRESHOLDS}; 'all' finds and certifies the best.", metavar="X,Y"
    )
    scorer: str | Callable[..., Any] | Mapping[str, Callable[..., Any]] | None = option(
        None, CANDIDATES, "Your function over sets.", metavar="MODULE:NAME", recorded=False
    )
    learner: Literal["plain", "thorough"] | None = option(
        None, CANDIDATES, "The learned score; plain by default, and thorough with --save-model."
    )
    save_model: Path | None = option(
        None,
        OUTPUT,
        "Save a model for 'pbound discover', which picks its own threshold. A score then "
        "learns from 70% of the labels, unless --fit-share is given.",
        metavar="FILE",
        recorded=False,
        writes="replace",
    )
    exact: bool = option(False, LOSS, "Never sample; refuse if that cannot finish.")
    samples: Whole | None = option(
        None, LOSS, "Draw this many sets from each unit that has more.", metavar="S", ge=1, le=10**7
    )

    @property
    def chosen_linkage(self) -> str:
        raise NotImplementedError

    @property
    def listed_thresholds(self) -> tuple[float, ...] | None:
        """Under 'all' there are none until the engine has searched for them."""
        return () if isinstance(self.thresholds, str) else self.thresholds

    @property
    def learns(self) -> bool:
        """--features with --thresholds is a distance, unless they are 'all' of a --learner's."""
        if self.given("pairs", "predicted", "scorer") or self.listed_thresholds:
            return False
        return self.thresholds is None or self.features is None or self.learner is not None

    @property
    def is_thorough(self) -> bool:
        return self.learner == "thorough" or (self.learner is None and self.save_model is not None)

    @property
    def chosen_fit_share(self) -> float:
        if self.learns and self.is_thorough and "fit_share" not in self.model_fields_set:
            return THOROUGH_FIT_SHARE
        return self.fit_share

    def with_defaults(self, defaults: Mapping[str, Any]) -> dict[str, Any]:
        """The report's `config`, with the defaults that depend on the source filled in."""
        return self.model_copy(update=defaults).recorded()

    def without_effect(self) -> dict[str, str]:
        reasons = {}
        if not self.learns:
            reasons["learner"] = "no score was learned"
        if self.true_pairs is not None:
            reasons["unlabelled"] = "--true-pairs makes a record in no match a pattern of one"
        if self.predicted is not None:
            reasons |= dict.fromkeys(("linkage", "samples"), "--predicted gives whole groups")
        if self.scorer is not None:
            reasons["linkage"] = "--scorer scores whole sets"
        return reasons

    def _refuse_saving(self, *sources: str) -> None:
        if self.save_model is not None and (own := self.given(*sources)):
            raise InputError(
                f"--save-model cannot save a candidate from {own[0]}: it is your own, and pbound "
                "could not apply it to new records. Learn a score, or give --features and "
                "--thresholds for a distance."
            )

    @model_validator(mode="after")
    def _one_source(self) -> Self:
        self._refuse_saving("pairs", "predicted", "scorer")
        sources = self.given("pairs", "predicted", "scorer")
        if self.scorer is None:
            sources += self.given("features")
        if len(sources) > 1:
            raise InputError(
                f"{sources[0]} and {sources[1]} are two sources of candidates. Give one."
            )
        if self.listed_thresholds and not self.given("features", "pairs", "scorer"):
            raise InputError(
                "--thresholds needs something to apply to: give it with --features (distances), "
                "--pairs or --scorer, or leave it out."
            )
        return self

    @model_validator(mode="after")
    def _usable_lists(self) -> Self:
        check_listed_once(self, "features")
        thresholds = self.listed_thresholds or ()
        if self.scorer is not None and any(not 0 <= value <= 1 for value in thresholds):
            raise InputError("A --scorer's scores lie in [0, 1]. Give --thresholds in that range.")
        if self.features is not None and any(value < 0 for value in thresholds):
            raise InputError("A distance is never negative. Give --thresholds of 0 or more.")
        return self

    @model_validator(mode="after")
    def _coherent_settings(self) -> Self:
        if self.fit_share == 0:
            raise InputError(
                "--fit-share 0 is for kernel models only: pattern candidates are never learned on "
                "the data that certifies them. Leave it out, or give a share above 0."
            )
        if self.exact and self.samples is not None:
            raise InputError("--samples has no effect with --exact. Give one of them.")
        return self


class BlockOptions(PatternOptions):
    alternatives: ClassVar = (SOURCES, LABELS)
    essentials: ClassVar = ("collection", "pattern", "features", "pairs", "predicted", "loss")

    collection: Name = option("collection", COLUMNS, "Column of collections.", metavar="COL")
    thresholds: Numbers | None = option(None, CANDIDATES, f"{THRESHOLDS}.", metavar="X,Y")
    losses: bool = option(False, CANDIDATES, "DATA holds one column of losses per candidate.")
    linkage: Literal["complete", "average", "single", "closure"] | None = option(
        None, CANDIDATES, "How pair scores make a set's score; complete by default."
    )
    selector: Literal["pairs", "greedy", "all"] = option("pairs", LOSS, "Which sets are scored.")
    loss: Literal["subset", "bcubed"] = option("subset", LOSS, "The loss on one collection.")

    @property
    def chosen_linkage(self) -> str:
        return self.linkage or ("closure" if self.loss == "bcubed" else "complete")

    def without_effect(self) -> dict[str, str]:
        if self.losses:
            own = ("unlabelled", "linkage", "selector", "loss", "samples", "learner")
            names = (*LabelOptions.model_fields, *own)
            return dict.fromkeys(names, "--losses are taken as they are")
        reasons = super().without_effect()
        if self.chosen_linkage == "closure":
            reasons["samples"] = "a partition's losses are always exact"
        if self.loss == "bcubed":
            reasons["selector"] = "--loss bcubed selects no sets"
        return reasons

    @model_validator(mode="after")
    def _losses_stand_alone(self) -> Self:
        self._refuse_saving("losses")
        if self.losses and (sources := self.given("features", "pairs", "predicted", "scorer")):
            raise InputError(f"--losses and {sources[0]} are two sources of candidates. Give one.")
        return self

    @model_validator(mode="after")
    def _loss_suits_candidates(self) -> Self:
        if self.loss == "bcubed":
            if self.scorer is not None:
                raise InputError(
                    "--loss bcubed needs a partition, and --scorer gives none. Write the groups "
                    "into a column for --predicted, or leave --loss out."
                )
            if self.chosen_linkage != "closure":
                raise InputError(
                    f"--loss bcubed needs a partition, and --linkage {self.linkage} gives none. "
                    "Use --linkage closure, or leave it out."
                )
        return self


class SizeOptions(Options):
    """What the individual engine and its planning share."""

    alpha: Number = option(
        0.5, LOSS, "Weight of misses; false links get the rest.", metavar="X", ge=0, le=1
    )
    max_size: Whole | None = option(
        None, SIZES, "No pattern has more members.", metavar="B", ge=1, le=10**9
    )
    tail_c: Number | None = option(None, SIZES, "C in Pr(size > b) ≤ C·λ^b.", metavar="C", gt=0)
    tail_rate: Number | None = option(None, SIZES, "λ of that tail.", metavar="X", gt=0, lt=1)
    tail_from: Whole | None = option(
        None, SIZES, "Size from which the tail holds; 1 by default.", metavar="B", ge=0, le=10**9
    )

    @model_validator(mode="after")
    def _one_size_model(self) -> Self:
        tail = self.given("tail_c", "tail_rate", "tail_from")
        if tail and self.max_size is not None:
            raise InputError(f"--max-size and {tail[0]} both describe pattern sizes. Give one.")
        if tail and (self.tail_c is None or self.tail_rate is None):
            raise InputError("A geometric tail needs both --tail-c and --tail-rate. Give both.")
        return self


class IndividualOptions(SizeOptions, PatternOptions):
    alternatives: ClassVar = (SOURCES, LABELS, SIZE_MODELS)
    essentials: ClassVar = ("pattern", "features", "pairs", "thresholds", "max_size", "alpha")

    per_record: bool = option(
        False, CANDIDATES, "Each --predicted value comes from its own record alone."
    )
    linkage: Literal["complete", "average", "single"] | None = option(
        None, CANDIDATES, "How pair scores make a set's score; complete by default."
    )
    selector: Literal["greedy", "pairs"] = option("greedy", LOSS, "Which sets are scored.")

    @property
    def chosen_linkage(self) -> str:
        return self.linkage or "complete"

    def without_effect(self) -> dict[str, str]:
        reasons = super().without_effect()
        if self.predicted is None:
            reasons["per_record"] = "it describes --predicted columns"
        if self.thresholds == "all":
            reasons["samples"] = "--thresholds all scores every pair of a pattern"
        return reasons

    @model_validator(mode="before")
    @classmethod
    def _pairs_for_every_threshold(cls, given: Any) -> Any:
        is_all = isinstance(given, dict) and _as_word(given.get("thresholds")) == "all"
        return {"selector": "pairs"} | given if is_all else given

    @model_validator(mode="after")
    def _every_threshold_of_a_pair_score(self) -> Self:
        if self.thresholds != "all":
            return self
        if other := self.given("predicted", "scorer"):
            raise InputError(
                f"--thresholds all needs a score for each pair, and {other[0]} gives none. Use "
                "--pairs, --features or a learned score, or leave it out."
            )
        if self.selector != "pairs":
            raise InputError(
                f"--thresholds all is proven for --selector pairs, not {self.selector}. Leave "
                "--selector out, or list the thresholds."
            )
        return self


class IndividualPlanOptions(SizeOptions, PlanOptions):
    @model_validator(mode="after")
    def _sizes_are_declared(self) -> Self:
        if not self.given("max_size", "tail_c", "tail_rate", "tail_from"):
            raise InputError(
                "A plan has no data to take pattern sizes from. Give --max-size, or --tail-c and "
                "--tail-rate."
            )
        return self
