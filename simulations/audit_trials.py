"""Simulated populations with a known truth, and audits of them by reviewers good and bad."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from pattern_bounds.arrays import Floats, Ints
from pattern_bounds.patterns.audit.inference.clustering import Clustering, ClusterSample, numbered
from pattern_bounds.patterns.audit.inference.components import JoinedReviews, Review
from pattern_bounds.patterns.audit.inference.design import chances, draw_records
from pattern_bounds.patterns.audit.inference.evidence import Evidence
from pattern_bounds.patterns.audit.inference.gate import Demands, judge
from pattern_bounds.patterns.audit.inference.intervals import gains, intervals
from pattern_bounds.patterns.audit.inference.labelled import labelled_sample
from pattern_bounds.stats.limits import LIMITS

DELTA = 0.2
DRAWS = 100
LOOKS = range(10, DRAWS + 1, 10)
THRESHOLDS = 8
SHARE_LOST = 0.9
Failures = dict[str, bool]


def true_values(truth: Ints, predicted: Ints) -> dict[str, float]:
    """From the contingency table, with none of the product's code."""
    cells, shared = np.unique(np.stack([truth, predicted]), axis=1, return_counts=True)
    true, found = np.bincount(truth), np.bincount(predicted)
    values = {}
    for part, sizes, side in (("precision", found, 1), ("recall", true, 0)):
        values[f"bcubed_{part}"] = (shared**2 / sizes[cells[side]]).sum() / len(truth)
        values[f"pair_{part}"] = (shared @ (shared - 1)) / (sizes @ (sizes - 1))
    for kind in ("bcubed", "pair"):
        values[f"{kind}_f1"] = 2 / (1 / values[f"{kind}_precision"] + 1 / values[f"{kind}_recall"])
    return values


@dataclass(frozen=True, eq=False)
class World:
    """`old` differs from `new` on a few records. The thresholds of `ladder` differ by less."""

    truth: Ints
    new: Clustering
    old: Clustering
    ladder: list[Clustering]

    @cached_property
    def values(self) -> dict[Clustering, dict[str, float]]:
        every = (self.new, self.old, *self.ladder)
        return {one: true_values(self.truth, one.of_record) for one in every}

    def audited(self, chance: Floats, seed: int, limit: str = "gaffke") -> tuple[Ints, Evidence]:
        drawn = draw_records(chance, DRAWS, seed, "simulated")
        largest = int(np.bincount(self.truth).max())
        return drawn, Evidence(labelled_sample(self.truth, drawn), chance, LIMITS[limit], largest)


def _spoilt(labels: Ints, share: float, rng: np.random.Generator) -> Ints:
    """Moves a share of the records: half into another record's cluster, half out on their own."""
    moved, other = rng.random(len(labels)) < share, rng.choice(labels, len(labels))
    return numbered(np.where(moved, np.where(rng.random(len(labels)) < 0.5, other, -1), labels))


def world(kind: str) -> World:
    rng = np.random.default_rng(0)
    sizes = np.full(1500, 2) if kind == "pairs" else rng.geometric(0.45, 1400)
    if kind == "one huge true cluster":
        sizes[0] = 60
    truth = np.repeat(np.arange(len(sizes)), sizes)
    labels = _spoilt(truth, 0.08, rng)
    if kind == "one huge wrong cluster":
        labels = numbered(np.where(truth % 12 == 0, labels.max() + 1, labels))
    if kind == "one huge true cluster":
        labels = numbered(np.where(truth == 0, -1, labels))
    # Each looser threshold joins two more clusters.
    ladder, joined = [], labels
    for step in range(THRESHOLDS):
        ladder.append(Clustering(f"step {step}", joined, 1 - step / THRESHOLDS))
        joined = numbered(
            np.where(joined == joined[-1 - 20 * step], joined[-11 - 20 * step], joined)
        )
    old = Clustering("old", _spoilt(labels, 0.02, rng))
    return World(truth, Clustering("new", labels), old, ladder)


WORLDS = ("mixed sizes", "pairs", "one huge wrong cluster", "one huge true cluster")


def _misses(world: World, evidence: Evidence) -> Failures:
    truth, found = world.values[world.new], intervals(evidence.metrics(world.new), DELTA)
    return {
        f"{metric}, {side}": bool(failed)
        for metric, value in found
        for side, failed in (
            ("lower", value.lower > truth[metric]),
            ("upper", value.upper < truth[metric]),
        )
    }


def _with_draws(evidence: Evidence, of_draw: Ints) -> Evidence:
    sample = evidence.sample
    return replace(evidence, sample=ClusterSample(sample.members, sample.of_member, of_draw))


def _easy_draws(world: World, drawn: Ints, evidence: Evidence) -> Ints:
    """The draws, with those skipped whose record the matcher got wrong."""
    hard = world.new.differs_from(Clustering("truth", world.truth))[drawn]
    return np.where(hard, -1, evidence.sample.of_draw)


def _too_high(world: World, evidence: Evidence) -> Failures:
    truth = world.values[world.new]
    ratios = evidence.metrics(world.new).items()
    return {metric: bool((ratio.lower(DELTA) or 0) > truth[metric]) for metric, ratio in ratios}


def _at_any_look(world: World, evidence: Evidence, of_draw: Ints) -> Failures:
    looks = [_too_high(world, _with_draws(evidence, of_draw[:count])) for count in LOOKS]
    return {metric: any(look[metric] for look in looks) for metric in looks[0]}


def each_metric(world: World, seed: int) -> Failures:
    return _misses(world, world.audited(chances([world.new], None), seed)[1])


def own_sample(world: World, seed: int) -> Failures:
    uniform = np.full(len(world.truth), 1 / len(world.truth))
    return _too_high(world, world.audited(uniform, seed)[1])


def later_candidate(world: World, seed: int) -> Failures:
    return _too_high(world, world.audited(chances([world.old], None), seed)[1])


def skipping(world: World, seed: int) -> Failures:
    drawn, evidence = world.audited(chances([world.new], None), seed)
    return _too_high(world, _with_draws(evidence, _easy_draws(world, drawn, evidence)))


def stopping(world: World, seed: int) -> Failures:
    evidence = world.audited(chances([world.new], None), seed, "betting")[1]
    return _at_any_look(world, evidence, evidence.sample.of_draw)


def gain(world: World, seed: int) -> Failures:
    evidence = world.audited(chances([world.new], world.old), seed)[1]
    failures = {}
    for found in gains(evidence, world.new, world.old, DELTA):
        truth = world.values[world.new][found.metric] - world.values[world.old][found.metric]
        failures[f"{found.metric}, lower"] = bool(found.lower > truth)
        failures[f"{found.metric}, upper"] = bool(found.upper < truth)
    return failures


def threshold(world: World, seed: int) -> Failures:
    """Every threshold misses each demand by a hair, so any pass is a failure."""
    evidence = world.audited(chances(world.ladder, None), seed)[1]
    judged = {one: evidence.metrics(one) for one in world.ladder}

    def passes(demands: Demands) -> bool:
        return judge(judged, demands, DELTA, THRESHOLDS, exact=False)[1].passed

    def beyond(metric: str) -> float:
        return max(world.values[one][metric] for one in world.ladder) + 1e-9

    return {
        "B-cubed": passes(Demands("bcubed", beyond("bcubed_precision"), None)),
        "pair": passes(Demands("pair", beyond("pair_precision"), None)),
        "both gates, precision": passes(Demands("bcubed", beyond("bcubed_precision"), 0.01)),
        "both gates, recall": passes(Demands("bcubed", 0.01, beyond("bcubed_recall"))),
    }


def _partly_reviewed(world: World, seed: int, lost: str) -> Failures:
    """In most draws, the matches that the matcher missed are `lost`.

    They are "rejected" or "never listed". Or the loss is "noticed": their rows are deleted, or a
    second reviewer confirms what the first rejected.
    """
    drawn, evidence = world.audited(chances([world.new], None), seed)
    rng, reviews = np.random.default_rng(seed), []
    for number, record in enumerate(drawn.tolist(), 1):
        true, predicted = (
            frozenset(np.flatnonzero(labels == labels[record]).tolist()) - {record}
            for labels in (world.truth, world.new.of_record)
        )
        gone = true - predicted if rng.random() < SHARE_LOST else frozenset()
        listed = (true | predicted) - (gone if lost == "never listed" else frozenset())
        review = Review(number, record, "", tuple(listed), true - gone, predicted - true, done=True)
        if lost == "rejected" or (lost == "noticed" and number % 2):
            review = replace(review, different=review.different | gone)
        reviews.append(review)
        if lost == "noticed" and number % 2:
            reviews.append(replace(review, same=true, different=predicted - true))
    sample = JoinedReviews(reviews).sample(drawn.tolist(), open_ended=False)
    return _too_high(world, replace(evidence, sample=sample))


def partial_reviews(world: World, seed: int) -> Failures:
    return _partly_reviewed(world, seed, "noticed")


def deleted_as_no(world: World, seed: int) -> Failures:
    return _partly_reviewed(world, seed, "rejected")


def unseen_matches(world: World, seed: int) -> Failures:
    return _partly_reviewed(world, seed, "never listed")


def dropping_skipped(world: World, seed: int) -> Failures:
    drawn, evidence = world.audited(chances([world.new], None), seed)
    easy = _easy_draws(world, drawn, evidence)
    return _too_high(world, _with_draws(evidence, easy[easy >= 0]))


def stopping_with_u(world: World, seed: int) -> Failures:
    evidence = world.audited(chances([world.new], None), seed)[1]
    return _at_any_look(world, evidence, evidence.sample.of_draw)


Case = Callable[[World, int], Failures]


def failure_rates(case: Case, world: World, runs: int) -> Iterator[tuple[str, float]]:
    outcomes = [case(world, seed) for seed in range(runs)]
    return ((name, sum(one[name] for one in outcomes) / runs) for name in outcomes[0])
