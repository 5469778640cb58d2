"""Every number of the block engine, against literal enumeration."""

import math
from statistics import fmean

import numpy as np
import pandas as pd
import pytest
from pytest import approx

from pattern_bounds import block
from pattern_bounds.stats.upper_limit import upper_limit
from tests.patterns.cases import PAIR_SOURCES, combinations_of, make_case, published
from tests.patterns.engines import oracle

LAYOUT = [[3, 2, 1], [1], [4, 2], [1, 1, 1], [5], [2, 2, 3]]
DELTA = 0.1


def check_report(report, losses, shift):
    n, selected = len(losses[0]), int(np.argmin([fmean(column) for column in losses]))
    assert [row.empirical_risk for row in report.candidates] == approx([fmean(c) for c in losses])
    limits = [upper_limit(np.array(column), DELTA / len(losses)) for column in losses]
    assert [row.bound for row in report.candidates] == approx(limits, abs=1e-5)
    assert report.selected.name == report.candidates[selected].name
    assert report.data.exact
    assert report.sampling is None

    shifted = [np.subtract(column, shift) for column in losses]
    entropy = oracle.entropy_integral(
        len(losses), lambda a, b: math.dist(losses[a], losses[b]) / math.sqrt(n)
    )
    common = {
        "empirical": fmean(losses[selected]),
        "confidence": math.sqrt(8 * math.log(2 / DELTA) / n),
    }
    for name, complexity in (
        ("theorem-a.1", 2 * oracle.rademacher(shifted)),
        ("theorem-3.1", 24 / math.sqrt(n) * entropy),
    ):
        row = published(report)[name]
        assert dict(row.terms) == approx(common | {"complexity": complexity})
        assert row.value == approx(sum(row.terms.values()))
        assert row.guaranteed
    return selected


@pytest.mark.parametrize("selector", ["pairs", "greedy", "all"])
@pytest.mark.parametrize(
    ("source", "linkage"), combinations_of(["complete", "average", "single", "closure"])
)
def test_subset_loss(source, linkage, selector, tmp_path):
    case = make_case(source, linkage, LAYOUT, len(selector), tmp_path)
    report = block(case.frame, selector=selector, delta=DELTA, **case.options)
    collections, fs = case.collections, case.functions

    def losses_of(f):
        return [oracle.block_loss(f(patterns), selector, patterns) for patterns in collections]

    def between_scores(a, b):
        gaps = [
            oracle.distance(fs[a](p), fs[b](p), oracle.selected_sets(selector, p))
            for p in collections
        ]
        return math.sqrt(fmean(gap**2 for gap in gaps))

    zero = losses_of(lambda _: lambda members: 0)
    selected = check_report(report, [losses_of(f) for f in fs], zero)
    assert report.baseline_risk == approx(fmean(losses_of(lambda _: lambda v: len(v) == 1)))
    distances = [[between_scores(a, b) for b in range(a)] for a in range(len(fs))]
    entropy = oracle.entropy_integral(
        len(fs), lambda a, b: 0 if a == b else distances[max(a, b)][min(a, b)]
    )
    complexity = published(report)["theorem-3.2"].terms["complexity"]
    assert complexity == approx(24 / math.sqrt(len(collections)) * entropy, abs=1e-6)
    observed = report.selected.observed
    assert (observed.pair_precision, observed.pair_recall) == approx(
        oracle.pair_quality(fs[selected], collections)
    )


@pytest.mark.parametrize("source", [*PAIR_SOURCES, "predicted"])
def test_bcubed_loss(source, tmp_path):
    case = make_case(source, "closure", LAYOUT, 1, tmp_path)
    options = {name: value for name, value in case.options.items() if name != "linkage"}
    report = block(case.frame, loss="bcubed", delta=DELTA, **options)
    losses = [[oracle.bcubed_loss(f(p), p) for p in case.collections] for f in case.functions]
    check_report(report, losses, 0)
    apart = [oracle.bcubed_loss(lambda members: len(members) == 1, p) for p in case.collections]
    assert report.baseline_risk == approx(fmean(apart))
    assert published(report)["theorem-3.2"].value is None


def test_given_losses():
    losses = np.random.default_rng(0).random((4, 7)).round(3)
    frame = pd.DataFrame(losses.T, columns=list("wxyz")).assign(collection=list("abcdefg"))
    report = block(frame, losses=True, delta=DELTA)
    check_report(report, losses.tolist(), 0)
    assert [row.name for row in report.candidates] == list("wxyz")
    assert report.baseline_risk is None


@pytest.mark.parametrize("selector", ["pairs", "greedy", "all"])
def test_partitions_of_thousands_match_integer_arithmetic(selector):
    # The pattern of 3,000 loses one member to the group of the pattern of 2,998.
    cells = {("p", "g"): 2999, ("p", "h"): 1, ("q", "h"): 2998, ("r", "i"): 2}
    rows = [("c", *cell) for cell, size in cells.items() for _ in range(size)]
    frame = pd.DataFrame(rows, columns=["collection", "pattern", "guess"])
    sizes, groups, m = [3000, 2998, 2], [2999, 2999, 2], 6000
    count = (lambda k: math.comb(k, 2)) if selector == "pairs" else (lambda k: 2**k - 1)
    agreed = sum(map(count, cells.values()))
    total, false = count(m), sum(map(count, groups)) - agreed
    if selector == "greedy":
        total = sum(2**s - 1 + (2**s - 1 - s) * (m - s) for s in sizes)
        total += math.comb(m, 2) - sum(math.comb(s, 2) for s in sizes)
        false = 2**2998 - 1
    errors = sum(map(count, sizes)) - agreed + false
    report = block(frame, predicted=["guess"], selector=selector, exact=True)
    assert report.selected.empirical_risk == approx(math.sqrt(errors / total), rel=1e-12)


def test_closure_joins_pairs_that_come_in_several_pieces():
    # 1,500 points give more pairs than one piece holds, and only neighbours link.
    x = np.arange(1500) + 5.0 * (np.arange(1500) // 500) + 0.5 * (np.arange(1500) // 250)
    frame = pd.DataFrame({"collection": "c", "pattern": np.arange(1500) // 500, "x": x})
    report = block(frame, features=["x"], thresholds=[1.2, 1.7, 7], loss="bcubed")
    assert [row.empirical_risk for row in report.candidates] == approx([1 / 3, 0, 1 / 2])
