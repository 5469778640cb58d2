"""Sampled sets: uniform, scored as enumerated ones are, and never too low on average."""

from collections import Counter

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx
from scipy.stats import binom, chisquare

from pattern_bounds import block, individual
from pattern_bounds.patterns.data.patterns import Patterns
from pattern_bounds.patterns.engines.candidates.subsets import DrawnSubsets, EverySubset
from pattern_bounds.patterns.engines.candidates.thresholded import Thresholded
from pattern_bounds.patterns.engines.losses import observed_pairs
from pattern_bounds.patterns.engines.losses.block_counts import drawn_counts
from pattern_bounds.patterns.engines.losses.block_sets import draw_sets
from pattern_bounds.patterns.engines.losses.pairings import Pairings
from pattern_bounds.patterns.matching.pair_scores import ABSENT, PairScore
from tests.patterns.cases import random_frame, spread, warning_ids
from tests.patterns.engines import oracle

LINKAGES = ["complete", "average", "single"]
DISTANCE = {"features": ["x", "y"], "thresholds": [0.4123, 0.7123]}
SOURCES = [DISTANCE | {"linkage": linkage} for linkage in LINKAGES] + [{"scorer": spread}]
CUTS = [0.5, -1.0, 2.0]


def second_collection(sizes):
    """A collection of two, then one with patterns of these sizes."""
    pattern = np.repeat(np.arange(len(sizes) + 1), [2, *sizes])
    data = Patterns(np.arange(len(pattern)), pattern, np.minimum(pattern, 1))
    return data, [np.flatnonzero(pattern == j + 1).tolist() for j in range(len(sizes))]


def random_candidates(rng, observations, linkage):
    upper = np.triu(rng.choice([ABSENT, -2, 0.5, 0.5, 1, 3, 3, 3], (observations,) * 2), 1)
    table = upper + upper.T
    candidates = Thresholded(PairScore(lambda a, b: table[a, b], 1), np.array(CUTS), linkage)

    def score(a, b):
        return None if table[a, b] == ABSENT else float(table[a, b])

    return candidates, [oracle.linked(linkage, score, cut, None) for cut in CUTS]


@given(st.integers(0, 10**6), st.integers(1, 6), st.sampled_from(LINKAGES), st.booleans())
def test_linkages_score_each_subset_as_defined(seed, size, linkage, drawn):
    candidates, functions = random_candidates(np.random.default_rng(seed), size + 1, linkage)
    every, members = EverySubset(size), np.arange(size)[None]
    scored = candidates.link(members, DrawnSubsets(every.masks) if drawn else every)
    joined = scored.joined(lambda rows: rows, candidates.pair_values(members, np.array([[size]])))
    sets = [set(np.flatnonzero(mask).tolist()) for mask in every.masks[0].T]
    assert scored.levels[0].tolist() == [sum(f(v) for f in functions) for v in sets]
    assert joined[0].tolist() == [sum(f(v | {size}) for f in functions) for v in sets]


@pytest.mark.parametrize(
    ("selector", "sizes"),
    [
        ("pairs", [3, 2, 1]),
        ("all", [3, 2, 1]),
        ("greedy", [3, 2, 2, 1]),
        ("greedy", [9, 1]),
        ("greedy", [3]),
    ],
)
def test_draws_are_uniform_over_the_selected_sets(selector, sizes):
    data, patterns = second_collection(sizes)
    counts = Counter()
    for draws in draw_sets(selector, data, 1, 12_000, np.random.default_rng(0)):
        sets = list(map(frozenset, draws.sets()))
        assert draws.inside.ravel().tolist() == list(map(oracle.truth(patterns), sets))
        counts.update(sets)
    assert counts.total() == 12_000
    assert counts.keys() == set(map(frozenset, oracle.selected_sets(selector, patterns)))
    assert chisquare(list(counts.values())).pvalue > 0.001


@pytest.mark.parametrize("linkage", LINKAGES)
@pytest.mark.parametrize(("selector", "sizes"), [("greedy", [9, 8, 8]), ("all", [3, 2])])
def test_drawn_sets_are_counted_as_defined(selector, sizes, linkage):
    rng = np.random.default_rng(1)
    data, patterns = second_collection(sizes)
    candidates, functions = random_candidates(rng, len(data), linkage)
    for draws in draw_sets(selector, data, 1, 150, rng):
        expected = np.zeros((2, len(CUTS)))
        for members in map(set, draws.sets()):
            expected[int(oracle.truth(patterns)(members))] += [f(members) for f in functions]
        assert drawn_counts(candidates, draws).tolist() == expected.tolist()


@pytest.mark.parametrize("samples", [1, 5, 100])
def test_the_extra_set_removes_the_downward_bias(samples):
    errors = np.arange(samples + 1)
    for share in np.linspace(0.001, 0.999, 50):
        chances = binom.pmf(errors, samples, share)
        assert chances @ np.sqrt((errors + 1) / (samples + 1)) >= np.sqrt(share)
        assert chances @ np.sqrt(errors / samples) < np.sqrt(share)


def copies(frame, column, count):
    return pd.concat([frame.assign(**{column: f"copy{i}"}) for i in range(count)]).drop(
        columns="id"
    )


@pytest.mark.parametrize("source", SOURCES, ids=[*LINKAGES, "scorer"])
@pytest.mark.parametrize("selector", ["pairs", "greedy", "all"])
def test_sampled_block_losses_are_close_above_exact_ones(selector, source):
    one = random_frame(np.random.default_rng(2), [[4, 3, 2, 1]])
    exact = block(one.assign(collection="c"), selector=selector, **source)
    sampled = block(copies(one, "collection", 60), selector=selector, samples=31, **source)
    assert (sampled.sampling.size, sampled.sampling.units) == (31, 60)
    assert sampled.sampling.floor == approx(32**-0.5)
    assert not sampled.data.exact
    # One collection's loss has a standard deviation of at most 1/(2√31).
    noise = 3 * 0.09 / 60**0.5
    for drawn, whole in zip(sampled.candidates, exact.candidates, strict=True):
        risk = whole.empirical_risk
        assert risk - noise <= drawn.empirical_risk <= ((31 * risk**2 + 1) / 32) ** 0.5 + noise


def test_equal_collections_are_sampled_independently():
    one = pd.DataFrame({"id": range(4), "pattern": list("aabb"), "x": [0, 1, 2, 3]})
    report = block(copies(one, "collection", 400), features=["x"], thresholds=[5], samples=1)
    # Two thirds of the pairs are wrong. One shared draw would give either √½ or 1.
    assert report.selected.empirical_risk == approx(2 / 3 + 0.5**0.5 / 3, abs=0.03)


def test_a_risk_that_is_mostly_the_floor_is_pointed_out():
    one = pd.DataFrame({"collection": "c", "pattern": list("aabb"), "x": [0, 0, 9, 9]})
    report = block(one, features=["x"], thresholds=[1], samples=3)
    assert report.selected.empirical_risk == 0.5
    assert "sampling-floor" in warning_ids(report)


@pytest.mark.parametrize("source", SOURCES, ids=[*LINKAGES, "scorer"])
@pytest.mark.parametrize("selector", ["greedy", "pairs"])
def test_sampled_individual_losses_are_unbiased(selector, source):
    rng = np.random.default_rng(4)
    frame = random_frame(rng, [rng.choice([1, 4, 4], 35 if "scorer" in source else 201)])
    exact = individual(frame, selector=selector, exact=True, **source)
    sampled = individual(frame, selector=selector, samples=3, **source)
    assert exact.data.exact
    assert not sampled.data.exact
    assert sampled.sampling.units == (frame.groupby("pattern").size() == 4).sum()
    noise = 3 * 0.12 / exact.data.units**0.5
    for drawn, whole in zip(sampled.candidates, exact.candidates, strict=True):
        assert drawn.empirical_risk == approx(whole.empirical_risk, abs=noise)


def test_pairings_are_uniform_and_estimate_all_links_without_bias():
    rng, sizes, rounds = np.random.default_rng(5), np.array([1, 1, 2, 3, 9]), 3000
    links = rng.random((5, 5)) * sizes * (1 - np.eye(5))
    pairings = Pairings(sizes, rounds, 1, rng)
    partners = pairings.partners
    assert chisquare(list(Counter(map(tuple, partners)).values())).pvalue > 0.001
    assert len(set(map(tuple, partners))) == 15
    met = np.where(partners < 0, 0, links[np.arange(5), partners])
    turn, pattern = np.nonzero(met)
    pairings.add(turn, pattern, np.zeros_like(turn), met[turn, pattern])
    rates = links.sum(axis=1) / (sizes.sum() - sizes)
    assert pairings.estimated_rates[:, 0] == approx(rates, rel=0.1)
    assert pairings.estimated_risks == approx(pairings.estimated_rates.mean(), rel=1e-4)


def test_observed_pairs_are_sampled_when_there_are_too_many(monkeypatch):
    frame = random_frame(np.random.default_rng(6), [[150, 150, 1], [200, 100]])
    exact = block(frame, **DISTANCE).selected.observed
    monkeypatch.setattr(observed_pairs, "BUDGET", 500_000)
    sampled = block(frame, **DISTANCE).selected.observed
    assert (exact.exact, sampled.exact) == (True, False)
    assert sampled.pair_precision == approx(exact.pair_precision, abs=0.02)
    assert sampled.pair_recall == approx(exact.pair_recall, abs=0.02)
