"""On simulated laws with a known risk, the best of several candidates fails at most δ of the time.

δ is large, so that a few hundred runs can tell a valid bound from an invalid one.
"""

from itertools import combinations_with_replacement, product
from math import factorial, prod

import numpy as np
import pandas as pd
import pytest
from scipy.stats import binom

from pattern_bounds import block, individual
from simulations.pattern_trials import (
    LAWS,
    PUBLISHED_LAWS,
    TAIL_LAW,
    fails,
    published_values,
    reports_on,
)

DELTA, REPAIRED = 0.3, "theorem-5.2-repaired"


def assert_valid(reports, risk, attribute=lambda report: report.selected):
    """The bound must hold, on a law where the empirical risk alone would not."""
    failures = sum(attribute(report).bound < risk for report in reports)
    flattered = sum(attribute(report).empirical_risk < risk for report in reports)
    assert failures <= DELTA * len(reports)
    assert flattered > binom.ppf(0.99, len(reports), DELTA)


@pytest.mark.parametrize(("rate", "limit"), [(0.05, "gaffke"), (0.4, "gaffke"), (0.4, "betting")])
def test_block_with_partitions(rate, limit):
    # Each candidate splits a collection's one pair with this chance, which is then its risk.
    rng, n, names = np.random.default_rng(0), 60, list("abcde")
    reports = []
    for _ in range(60):
        frame = pd.DataFrame({"collection": np.repeat(np.arange(n), 2), "pattern": 0})
        for name in names:
            frame[name] = np.repeat(rng.random(n) < rate, 2) * np.tile([0, 1], n)
        reports.append(block(frame, predicted=names, delta=DELTA, limit=limit))
    assert_valid(reports, rate)


def test_block_with_sampled_sets():
    # One of 45 pairs is wrong. Four draws mostly miss it, so their plain root would average 0.04.
    n, x = 50, [0, 0.5, *range(10, 90, 10)]
    frame = pd.DataFrame(
        {"collection": np.repeat(np.arange(n), 10), "pattern": list(range(10)) * n, "x": x * n}
    )
    for seed in range(10):
        report = block(frame, features=["x"], thresholds=[1, 2], samples=4, seed=seed, delta=DELTA)
        assert report.sampling.units == n
        assert report.selected.bound > (1 / 45) ** 0.5


# Kinds of pattern: chance, size, and whether every member carries the candidate's shared value.
KINDS = [(0.63, 1, False), (0.27, 1, True), (0.07, 8, False), (0.03, 8, True)]


def true_false_link_risk(n):
    """A carrier links exactly the other carriers' members. Sum over the kinds of n − 1 others."""
    risk = 0.0
    for others in combinations_with_replacement(range(len(KINDS)), n - 1):
        counts = np.bincount(others, minlength=len(KINDS)).tolist()
        chance = factorial(n - 1) * prod(
            kind[0] ** count / factorial(count) for kind, count in zip(KINDS, counts, strict=True)
        )
        members = [kind[1] * count for kind, count in zip(KINDS, counts, strict=True)]
        risk += chance * (members[1] + members[3]) / sum(members)
    return 0.3 * risk


@pytest.mark.parametrize("limit", ["gaffke", "betting"])
def test_individual_with_rare_giants(limit):
    rng, n, names = np.random.default_rng(1), 30, list("abc")
    reports = []
    for seed in range(20):
        pattern = np.repeat(np.arange(n), np.where(rng.random(n) < 0.1, 8, 1))
        frame = pd.DataFrame({"pattern": pattern})
        for name in names:
            frame[name] = np.where(rng.random(n) < 0.3, -1, np.arange(n))[pattern]
        options = {"predicted": names, "per_record": True, "max_size": 8, "alpha": 0}
        reports.append(individual(frame, delta=DELTA, seed=seed, limit=limit, **options))
    assert_valid(reports, true_false_link_risk(n))


def test_individual_where_misses_dominate():
    # Each candidate splits a pattern of two with chance 0.3, and then misses one subset of three.
    rng, n, names = np.random.default_rng(2), 100, list("abc")
    pattern, reports = np.repeat(np.arange(n), 2), []
    for seed in range(20):
        frame = pd.DataFrame({"pattern": pattern})
        for name in names:
            frame[name] = 2 * pattern + np.repeat(rng.random(n) < 0.3, 2) * np.tile([0, 1], n)
        reports.append(individual(frame, predicted=names, max_size=2, delta=DELTA, seed=seed))
    assert_valid(reports, 0.1, lambda report: report.selected.parts.miss)
    assert_valid(reports, 0.05)


@pytest.mark.parametrize("limit", ["gaffke", "betting"])
def test_individual_under_a_geometric_tail(limit):
    reports = list(reports_on(TAIL_LAW, 3, 20, delta=DELTA, limit=limit))
    assert_valid(reports, np.mean(TAIL_LAW.risks))
    assert sum(fails(report, TAIL_LAW) for report in reports) <= DELTA * len(reports)
    assert all(report.selected.bound < 0.2 for report in reports)


@pytest.mark.parametrize(
    ("law", "rows"),
    [
        (PUBLISHED_LAWS[0], {"theorem-a.1", "theorem-3.1", "theorem-3.2"}),
        (PUBLISHED_LAWS[1], {"theorem-5.2", "theorem-5.6", "corollary-5.4", REPAIRED}),
        (PUBLISHED_LAWS[2], {"theorem-5.3", REPAIRED}),
    ],
    ids=["collections", "bounded sizes", "a tail"],
)
def test_the_published_rows_hold_where_they_are_not_vacuous(law, rows):
    # They are so wide that only a gross error fails this. The oracles check their constants.
    reports, risk = list(reports_on(law, 3, 6, delta=DELTA)), np.mean(law.risks)
    values = published_values(reports)
    assert set(values) == rows
    assert all(((risk <= value) & (value < 1)).all() for value in values.values())
    assert any(report.selected.empirical_risk < risk for report in reports)


def test_the_known_risk_agrees_with_a_direct_sum():
    direct = sum(
        first[0]
        * second[0]
        * third[0]
        * first[2]
        * (second[1] * second[2] + third[1] * third[2])
        / (second[1] + third[1])
        for first, second, third in product(KINDS, repeat=3)
    )
    assert true_false_link_risk(3) == pytest.approx(direct)


@pytest.mark.parametrize("law", [*LAWS, TAIL_LAW], ids=lambda law: f"{law.engine}, {law.name}")
def test_the_benchmarks_known_risks_are_the_mean_empirical_ones(law):
    rng, risks = np.random.default_rng(0), []
    for seed in range(30):
        frame, options = law.draw(rng, law.units, 1)
        if law.engine == "block":
            # Sampled block losses err upward on purpose.
            risks.append([block(frame, **options | {"samples": None}).selected.empirical_risk])
        else:
            parts = individual(frame, seed=seed, **options).selected.parts
            risks.append([parts.miss.empirical_risk, parts.false_link.empirical_risk])
    noise = np.std(risks, axis=0) / len(risks) ** 0.5
    assert (np.abs(np.mean(risks, axis=0) - law.risks) < 3.5 * noise).all()
