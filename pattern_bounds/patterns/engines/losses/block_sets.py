"""A collection and a selector in, its sets out: listed in full, or drawn uniformly."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, combinations

import numpy as np

from pattern_bounds.arrays import Bools, Ints
from pattern_bounds.patterns.data.batches import CELLS, draw_pairs, member_grid
from pattern_bounds.patterns.data.patterns import Patterns, Runs
from pattern_bounds.patterns.engines.candidates.subsets import draw_masks
from pattern_bounds.threads import slices

NO_OUTSIDER = -1
# Draws from patterns up to this size are batched. Larger ones share their pair scores instead.
LARGEST_BATCHED = 8
INSIDE, MEMBER_AND_OUTSIDER, SUBSET_AND_OUTSIDER = range(3)


@dataclass(frozen=True)
class Draws:
    """T sets from each of N groups: `masks[N, s, T]` of `members[N, s]`, plus `outsiders[N, T]`.

    `inside[N, T]` is the truth: the set lies inside one pattern.
    """

    members: Ints
    masks: Bools
    outsiders: Ints
    inside: Bools

    def sets(self) -> Iterator[list[int]]:
        for members, masks, outsiders in zip(self.members, self.masks, self.outsiders, strict=True):
            for mask, outsider in zip(masks.T, outsiders.tolist(), strict=True):
                yield members[mask].tolist() + ([] if outsider == NO_OUTSIDER else [outsider])


def every_set(selector: str, data: Patterns, collection: int) -> Iterator[Sequence[int]]:
    patterns = _patterns_of(data, collection)
    start = int(data.collections.starts[collection])
    everyone = range(start, start + int(data.collections.sizes[collection]))
    if selector == "all":
        yield from _subsets(everyone)
        return
    yield from combinations(everyone, 2)
    if selector == "greedy":
        for first, size in zip(patterns.starts.tolist(), patterns.sizes.tolist(), strict=True):
            members = range(first, first + size)
            for subset in _subsets(members):
                if len(subset) != 2:
                    yield subset
                if len(subset) >= 2:
                    yield from ((*subset, other) for other in everyone if other not in members)


def _subsets(members: range) -> Iterator[tuple[int, ...]]:
    return chain.from_iterable(combinations(members, size + 1) for size in range(len(members)))


def _patterns_of(data: Patterns, collection: int) -> Runs:
    start, size = data.collections.starts[collection], data.collections.sizes[collection]
    return data.patterns[data.pattern[start] : data.pattern[start + size - 1] + 1]


def draw_sets(
    selector: str, data: Patterns, collection: int, count: int, rng: np.random.Generator
) -> Iterator[Draws]:
    """`count` independent sets, each uniform over those that the selector picks."""
    whole = data.collections[collection : collection + 1]
    if selector == "greedy":
        yield from _draw_greedy(whole, _patterns_of(data, collection), count, rng)
    elif selector == "all":
        masks = draw_masks(rng, int(whole.sizes[0]), np.ones((1, count), dtype=int))
        starts = _patterns_of(data, collection).starts - whole.starts[0]
        inside = np.logical_or.reduceat(masks, starts, axis=1).sum(axis=1) == 1
        yield Draws(member_grid(whole), masks, np.full((1, count), NO_OUTSIDER), inside)
    else:
        for span in slices(count, CELLS // 4):
            pairs = span.stop - span.start
            left, right = draw_pairs(rng, whole[np.zeros(pairs, dtype=int)])
            inside = (data.pattern[left] == data.pattern[right])[:, None]
            both = np.ones((pairs, 2, 1), dtype=bool)
            members = np.column_stack([left, right])
            yield Draws(members, both, np.full((pairs, 1), NO_OUTSIDER), inside)


def _draw_greedy(
    whole: Runs, patterns: Runs, count: int, rng: np.random.Generator
) -> Iterator[Draws]:
    """First a pattern and a kind of set, in proportion to the number of such sets; then the set."""
    sizes, outsiders = patterns.sizes, whole.sizes[0] - patterns.sizes
    unit = np.exp2(-float(sizes.max()))
    subsets = np.exp2(sizes - sizes.max()) - unit
    # A pair across two patterns can be drawn from either, so each gets half its weight.
    weights = np.column_stack(
        [subsets, sizes * unit * outsiders / 2, (subsets - sizes * unit) * outsiders]
    ).ravel()
    pattern, kind = np.divmod(rng.choice(len(weights), size=count, p=weights / weights.sum()), 3)
    batch = np.where(sizes[pattern] <= LARGEST_BATCHED, -sizes[pattern], pattern)
    for key in np.unique(batch):
        chosen = np.flatnonzero(batch == key)
        if key < 0:
            yield _draw_kinds(whole, patterns[pattern[chosen]], kind[chosen, None], rng)
        else:
            yield _draw_kinds(whole, patterns[key : key + 1], kind[None, chosen], rng)


def _draw_kinds(whole: Runs, patterns: Runs, kinds: Ints, rng: np.random.Generator) -> Draws:
    size = int(patterns.sizes[0])
    masks = draw_masks(rng, size, np.where(kinds == SUBSET_AND_OUTSIDER, 2, 1))
    group, draw = np.nonzero(kinds == MEMBER_AND_OUTSIDER)
    masks[group, :, draw] = rng.integers(size, size=len(group))[:, None] == np.arange(size)
    outsiders = whole.starts[0] + rng.integers(max(whole.sizes[0] - size, 1), size=kinds.shape)
    outsiders += size * (outsiders >= patterns.starts[:, None])
    inside = kinds == INSIDE
    return Draws(member_grid(patterns), masks, np.where(inside, NO_OUTSIDER, outsiders), inside)
