"""Score sets of records with the user's own functions. docs/patterns.md gives the protocol."""

import importlib
import sys
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager, redirect_stdout
from dataclasses import dataclass
from numbers import Real
from pathlib import Path
from typing import Any, ClassVar

import numpy as np

from pattern_bounds.arrays import Bools, Floats, Ints
from pattern_bounds.errors import InputError
from pattern_bounds.patterns.data.patterns import Runs
from pattern_bounds.patterns.engines.candidates.cost import LARGEST_ARRAY_BYTES, Cost

SetFunction = Callable[[list[dict[str, Any]]], Any]
# Nanoseconds for a call on a pair, and the members of a group that add as much again.
CALL_COST, MEMBERS_PER_CALL_COST = 8000, 10
# Each subset is a Python list, and all those of a larger group do not fit in memory.
LARGEST_ENUMERATED = 20
BYTES_PER_MEMBER = 10
# A soft score links a pair from here on.
LINKING_SCORE = 0.5
NUMBERS: tuple[Any, ...] = (float, int, np.bool_, Real)


@dataclass(frozen=True)
class Scorer:
    """One candidate per function, or with `thresholds`, one per function and threshold.

    Members are handed over in the order of their `keys`, which depend on their content alone.
    Any order that came from the labels could give an outsider away.
    """

    functions: Mapping[str, SetFunction]
    thresholds: Sequence[float] | None
    records: list[dict[str, Any]]
    keys: list[int]
    describe: Callable[[list[int]], str]

    # How many subsets are drawn from a large pattern, and from a large collection.
    pattern_samples: ClassVar[int] = 32
    collection_samples: ClassVar[int] = 1023
    listed: ClassVar[None] = None

    def __len__(self) -> int:
        return len(self.functions) * len(self.thresholds or [None])

    @property
    def pair_cost(self) -> float:
        return CALL_COST * len(self.functions)

    def subset_cost(self, sizes: Ints, sets: Floats, *, drawn: bool) -> Cost:
        """Of scoring this many `sets` of each group: all its subsets, or `drawn` ones."""
        calls = sets * self.pair_cost * (1 + sizes / MEMBERS_PER_CALL_COST)
        if drawn:
            return Cost(calls, calls).unless(sets * sizes * BYTES_PER_MEMBER > LARGEST_ARRAY_BYTES)
        return Cost(calls, calls).unless(sizes > LARGEST_ENUMERATED)

    def meeting_cost(self, meetings: Ints) -> Floats:
        """Nothing is compared ahead of the sets."""
        return np.zeros(len(meetings))

    def links(self, k: int, left: Ints, right: Ints) -> Bools:
        return self.scores(zip(left.tolist(), right.tolist(), strict=True))[:, k] >= LINKING_SCORE

    def may_join(self, groups: Runs, selector: str) -> Callable[[Ints, Ints], Bools]:
        """Nothing is known of a function before it is called."""
        return lambda first, second: np.ones(len(first), dtype=bool)

    def scores(self, sets: Iterable[Sequence[int]]) -> Floats:
        """One row per set of observations, one column per candidate."""
        ordered = (sorted(members, key=self.keys.__getitem__) for members in sets)
        # What the function prints must not end up inside a JSON report.
        with redirect_stdout(sys.stderr):
            found = [self._call(name, members) for members in ordered for name in self.functions]
        scores = np.array(found, dtype=float)
        if self.thresholds is not None:
            scores = (scores[:, None] >= np.array(self.thresholds)).astype(float)
        return scores.reshape(-1, len(self))

    def pair_totals(self, left: Ints, right: Ints, slots: Ints, length: int) -> Floats:
        totals = np.zeros((length, len(self)))
        np.add.at(totals, slots, self.scores(zip(left.tolist(), right.tolist(), strict=True)))
        return totals

    def _call(self, name: str, members: list[int]) -> float:
        try:
            score = self.functions[name]([self.records[member].copy() for member in members])
        except (Exception, SystemExit) as error:
            raise InputError(
                f"The --scorer {name!r} raised {type(error).__name__}: {error}, on the set at "
                f"{self.describe(members)}. It must score every set, single observations included."
            ) from error
        if not isinstance(score, NUMBERS) or not 0 <= score <= 1:
            raise InputError(
                f"The --scorer {name!r} returned {score!r:.60} for the set at "
                f"{self.describe(members)}. It must return a number in [0, 1]."
            )
        return float(score)


def load_functions(scorer: str | SetFunction | Mapping[str, SetFunction]) -> dict[str, SetFunction]:
    """The functions by name. A text is `module:name`, and may name a dict of functions."""
    found: Any = _imported(scorer) if isinstance(scorer, str) else scorer
    if callable(found):
        own_name = getattr(found, "__name__", type(found).__name__)
        return {scorer.partition(":")[2] if isinstance(scorer, str) else own_name: found}
    if isinstance(found, Mapping) and found:
        functions = {str(name): function for name, function in found.items()}
        if len(functions) == len(found) and all(map(callable, functions.values())):
            return functions
    raise InputError(
        f"--scorer {scorer} is neither a function nor a dict of named functions. Name one of those."
    )


def _imported(reference: str) -> Any:
    module_name, _, name = reference.partition(":")
    if not all(part.isidentifier() for part in (*module_name.split("."), name)):
        raise InputError(
            f"--scorer {reference} is not of the form module:name. For the function score in "
            "my_rules.py, write --scorer my_rules:score."
        )
    try:
        with _working_directory_importable(), redirect_stdout(sys.stderr):
            module = importlib.import_module(module_name)
    except (Exception, SystemExit) as error:
        raise InputError(
            f"--scorer: importing {module_name} raised {type(error).__name__}: {error}. The module "
            "must be installed or in the working directory, and import without error."
        ) from error
    if not hasattr(module, name):
        raise InputError(f"--scorer: the module {module_name} has no {name!r}. Check the name.")
    return getattr(module, name)


@contextmanager
def _working_directory_importable() -> Iterator[None]:
    folder = str(Path.cwd())
    sys.path.insert(0, folder)
    importlib.invalidate_caches()
    try:
        yield
    finally:
        sys.path.remove(folder)
