"""Every number of the individual engine, against literal enumeration."""

import math
from statistics import fmean, median

import numpy as np
import pandas as pd
import pytest
from pytest import approx

from pattern_bounds import individual
from pattern_bounds.patterns.engines.losses.individual import individual_losses
from pattern_bounds.patterns.engines.losses.pairings import Pairings
from pattern_bounds.patterns.engines.losses.work import Effort
from pattern_bounds.patterns.engines.options import IndividualOptions
from pattern_bounds.patterns.engines.pose import pose_problem
from pattern_bounds.randomness import stream
from pattern_bounds.reading.load import read_table
from pattern_bounds.stats.upper_limit import upper_limit
from tests.patterns.cases import combinations_of, make_case, published, random_frame
from tests.patterns.engines import oracle

SIZES = [3, 1, 4, 2, 1, 5, 2]
EVERY_SOURCE = combinations_of(["complete", "average", "single"])


def posed(frame, **options):
    """The problem, its patterns as lists of rows in the engine's order, and the pairings."""
    options = IndividualOptions(**options)
    problem = pose_problem(read_table(frame, options), options)
    data = problem.certified
    patterns = [rows.tolist() for rows in np.split(data.rows, data.patterns.starts[1:])]
    pairings = Pairings(data.patterns.sizes, 15, len(problem.naming.names), stream(0, "pairings"))
    return problem, patterns, pairings


def literal_pairs(f, selector, patterns, partners):
    """(t, x) for each pair of one pairing."""
    pairs = [(patterns[i], patterns[j]) for i, j in enumerate(partners) if i < j]
    return [
        (
            len(p + q),
            (oracle.link(f, selector, p, q) + oracle.link(f, selector, q, p)) / len(p + q),
        )
        for p, q in pairs
    ]


@pytest.mark.parametrize("selector", ["greedy", "pairs"])
@pytest.mark.parametrize(("source", "linkage"), EVERY_SOURCE)
def test_losses_and_pairings(source, linkage, selector, tmp_path):
    case = make_case(source, linkage, [SIZES], len(selector), tmp_path)
    problem, patterns, pairings = posed(case.frame, **case.options)
    losses = individual_losses(
        problem.candidates, selector, problem.certified, pairings, Effort(), stream(0, "unused")
    )
    assert losses.exact
    assert losses.sampling is None
    for k, function in enumerate(case.functions):
        f = function(patterns)
        misses, rates = oracle.individual_parts(f, selector, patterns)
        assert losses.misses[:, k] == approx(misses)
        assert losses.empirical_misses[:, k] == approx(misses)
        assert losses.empirical_links[:, k] == approx(rates)
        for turn in (0, 14):
            found = sorted(
                zip(pairings.pair_sizes[turn], list(pairings.link_rates(k))[turn], strict=True)
            )
            literal = sorted(literal_pairs(f, selector, patterns, pairings.partners[turn]))
            assert len(literal) == len(SIZES) // 2
            assert np.array(found) == approx(np.array(literal), abs=1e-6)
            assert (np.array(found) >= np.array(literal) - 1e-15).all()


@pytest.mark.parametrize("selector", ["greedy", "pairs"])
@pytest.mark.parametrize("source", ["distance", "scorer"])
def test_risks_and_published_terms(source, selector, tmp_path):
    alpha, delta, size, n = 0.3, 0.1, 6, len(SIZES)
    case = make_case(source, "complete", [SIZES], 2, tmp_path)
    report = individual(
        case.frame, selector=selector, alpha=alpha, delta=delta, max_size=size, **case.options
    )
    patterns = case.collections[0]

    def losses_of(f):
        misses, rates = oracle.individual_parts(f, selector, patterns)
        return alpha * misses + (1 - alpha) * rates

    losses = [losses_of(f(patterns)) for f in case.functions]
    risks = [fmean(column) for column in losses]
    assert [row.empirical_risk for row in report.candidates] == approx(risks)
    assert report.baseline_risk == approx(fmean(losses_of(lambda members: len(members) == 1)))
    observed = report.selected.observed
    assert (observed.pair_precision, observed.pair_recall) == approx(
        oracle.pair_quality(case.functions[np.argmin(risks)], [patterns])
    )

    zero = losses_of(lambda members: 0)
    known = {
        "empirical": min(risks),
        "complexity": 2 * oracle.rademacher([column - zero for column in losses]),
    }
    b_alpha = 1 + 2 * (1 - alpha) * size
    halved = math.sqrt(8 * b_alpha**2 * math.log(4 / delta) / n)
    expected = {
        "theorem-5.2": {"confidence": math.sqrt(8 * b_alpha**2 * math.log(2 / delta) / n)},
        "theorem-5.6": {"confidence": halved, "estimation": 2 * halved},
        "corollary-5.4": {
            "confidence": math.sqrt(8 * size * b_alpha**2 * math.log(2 / delta) / sum(SIZES))
        },
    }
    for name, terms in expected.items():
        assert dict(published(report)[name].terms) == approx(known | terms)
        assert published(report)[name].guaranteed
    assert published(report)["theorem-5.3"].value is None


@pytest.mark.parametrize(
    "sizes", [{"max_size": 4}, {"tail_c": 2, "tail_rate": 0.4}, {}], ids=["size", "tail", "seen"]
)
@pytest.mark.parametrize("limit", ["gaffke", "betting"])
def test_certified_bound(sizes, limit):
    upper = {"gaffke": upper_limit, "betting": oracle.betting_limit}[limit]
    rng, alpha, delta, n = np.random.default_rng(0), 0.3, 0.1, 201
    frame = random_frame(rng, [rng.choice([1, 1, 2, 3], n)])
    reaches, points = [0.2123, 0.3123], frame[["x", "y"]].to_numpy().tolist()
    source = {"features": ["x", "y"], "thresholds": reaches}
    report = individual(frame, alpha=alpha, delta=delta, limit=limit, **source, **sizes)
    _, patterns, pairings = posed(frame, **source)
    size, eta = sizes.get("max_size", 3), 0
    if "tail_c" in sizes:
        size = next(b for b in range(1, 99) if n * 2 * 0.4**b <= 0.001)
        eta = n * 2 * 0.4**size

    reach = reaches[int(np.argmin([row.empirical_risk for row in report.candidates]))]
    f = oracle.linked("complete", lambda a, b: -math.dist(points[a], points[b]), -reach, None)
    misses = np.array([oracle.miss(f, "greedy", pattern) for pattern in patterns])
    upper_miss = upper(misses, (delta - eta) / 4) + eta
    limits = []
    for partners in pairings.partners:
        t, x = np.array(literal_pairs(f, "greedy", patterns, partners)).T
        limits.append(upper(x, (delta - eta) / 8, t / (2 * size)))
    kappa = (n - 1) / (n - 2) * (1 + (math.sqrt(size) - 1) ** 2 / (n - 1))
    upper_link = kappa * median(limits) + eta
    assert upper_link < 0.9
    assert report.selected.parts.miss.bound == approx(upper_miss, abs=1e-5)
    assert report.selected.parts.false_link.bound == approx(upper_link, abs=1e-5)
    assert report.selected.bound == approx(alpha * upper_miss + (1 - alpha) * upper_link, abs=1e-5)


@pytest.mark.parametrize("linkage", ["complete", "average", "single"])
def test_learned_score(linkage):
    rng = np.random.default_rng(3)
    frame = random_frame(rng, [rng.integers(1, 4, 16)])
    problem, patterns, _ = posed(frame, features=["x", "y"], linkage=linkage)
    report = individual(frame, features=["x", "y"], linkage=linkage)
    assert (report.data.fit_units, report.data.certified_units) == (5, 11)
    rows = problem.certified.rows
    left, right = np.divmod(np.arange(len(rows) ** 2), len(rows))
    keys = zip(rows[left], rows[right], strict=True)
    scores = dict(zip(keys, problem.candidates.score.of(left, right).tolist(), strict=True))
    for row in report.candidates[::8]:
        f = oracle.linked(linkage, lambda a, b: scores[a, b], row.threshold, None)
        assert row.empirical_risk == approx(np.mean(oracle.individual_parts(f, "greedy", patterns)))


def test_a_partition_of_thousands_is_exact():
    cells = {("p", "g"): 2999, ("p", "h"): 1, ("q", "h"): 2000, ("r", "g"): 1}
    rows = [cell for cell, size in cells.items() for _ in range(size)]
    report = individual(pd.DataFrame(rows, columns=["pattern", "guess"]), predicted=["guess"])
    assert report.data.exact
    # Half of p's subsets hold its stray member; the other half are joined by r's one member.
    assert report.selected.parts.miss.empirical_risk == approx(0.5 / 3)
    rates = [0.5 / 2001, 1 / 3001, 2999 / 5000]
    assert report.selected.parts.false_link.empirical_risk == approx(fmean(rates))
