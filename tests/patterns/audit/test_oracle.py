"""The commands' numbers, against the literal oracle."""

from fractions import Fraction

import numpy as np
import pytest

from pattern_bounds.patterns.audit.inference.clustering import Clustering, numbered
from pattern_bounds.patterns.audit.inference.design import chances, draw_records
from pattern_bounds.patterns.audit.inference.gate import Demands, judge
from tests.patterns.audit import oracle
from tests.patterns.audit.cases import (
    FOLDER,
    REPORT,
    draw,
    drawn_rows,
    records,
    review,
    save,
    scored_pairs,
    warnings,
)

LABELS = ("audit", "labels", "records.csv", "--json")


def agree(found, expected):
    for metric, values in expected.items():
        assert found["metrics"][metric] == pytest.approx(values, abs=1e-6), metric


def reached(truth, only=None):
    """A draw is known once any draw has reviewed its cluster."""
    clusters = [truth[row] for row in drawn_rows()]
    known = {cluster for at, cluster in enumerate(clusters, 1) if only is None or at in only}
    return [cluster if cluster in known else None for cluster in clusters]


def partitions(frame, *columns):
    return [oracle.clusters(frame[column].tolist()) for column in columns]


@pytest.mark.parametrize(
    ("only", "limit", "max_size"),
    [
        (None, "gaffke", 8),
        (range(1, 41, 2), "betting", 8),
        (range(1, 41, 2), "gaffke", None),
        ((), "gaffke", 8),
    ],
)
def test_every_metric_of_two_columns(pbound, only, limit, max_size):
    frame = save(records())
    declared = ("--max-size", max_size) if max_size else ()
    draw(pbound, "--predicted", "new,old", "--limit", limit, "--delta", 0.1, *declared)
    review(frame, only)
    truth, *candidates = partitions(frame, "pattern", "new", "old")
    p, clusters = oracle.chances(candidates, None, max_size), reached(truth, only)
    report = pbound(*REPORT).report
    assert report["draws"]["reviewed"] == 40 - clusters.count(None)
    for found, candidate in zip(report["candidates"], candidates, strict=True):
        agree(found, oracle.metrics(truth, candidate, p, clusters, 0.05, max_size, limit))


def test_the_weights_are_unbiased_and_the_draw_follows_the_chances():
    frame = records(count=30)
    truth, new, old = partitions(frame, "pattern", "new", "old")
    p = oracle.chances([new], old, 8)
    for metric in oracle.METRICS:
        terms, ceiling = oracle.terms_of(metric, truth, new), oracle.ceilings(metric, new, 8)
        pairs = oracle.pairs_of(terms, ceiling, p, truth)
        mean_w = sum(chance * w for chance, (_, w) in zip(p, pairs, strict=True))
        mean_wx = sum(chance * w * x for chance, (x, w) in zip(p, pairs, strict=True))
        assert max(w for _, w in pairs) <= 1
        assert float(1 - mean_wx / mean_w) == pytest.approx(oracle.exact(metric, truth, new))
    ours, theirs = (Clustering("", numbered(np.array([*map(min, one)]))) for one in (new, old))
    chance = chances([ours], theirs)
    assert chance == pytest.approx([float(one) for one in p])
    counts = np.bincount(draw_records(chance, 400_000, 0, ""))
    assert counts / 400_000 == pytest.approx(chance, rel=0.05)


def test_the_gain_over_an_old_clustering(pbound):
    frame = save(records(1).assign(relabelled=lambda frame: "x" + frame["old"]))
    frame.loc[:3, "relabelled"] = ["a", "b", "c", "d"]
    save(frame)
    draw(pbound, "--predicted", "new,relabelled", "--against", "old")
    review(frame, range(3, 41))
    truth, new, old = partitions(frame, "pattern", "new", "old")
    p, clusters = oracle.chances([new, old], old), reached(truth, range(3, 41))
    gains = pbound(*REPORT).report["gains"]
    assert len(gains) == 4
    for found in gains:
        expected = {"estimate": 0, "lower": 0, "upper": 0}
        if found["name"] == "new":
            expected = oracle.gain(found["metric"], truth, new, old, p, clusters, 0.025)
        assert {side: found[side] for side in expected} == pytest.approx(expected, abs=1e-6)


def test_an_open_ended_sample_ends_at_the_last_review(pbound):
    frame = save(records())
    draw(pbound, "--predicted", "new", "--open-ended")
    only = {1, 2, 3, 5, 6, 9, 10, 12}
    review(frame, only)
    truth, new = partitions(frame, "pattern", "new")
    clusters = reached(truth, only)
    end = clusters.index(None, 12)
    assert any(clusters[end:]), "a later draw should be known by its cluster"
    expected = oracle.metrics(
        truth, new, oracle.chances([new]), clusters[:end], 0.05, None, "betting"
    )
    agree(pbound(*REPORT).report["candidates"][0], expected)


THRESHOLDS = (1, 0.9, 0.75, 0.65, 0.5, 0.2)


@pytest.mark.parametrize(("metric", "min_recall"), [("bcubed", None), ("pair", 0.3)])
def test_the_walk_over_thresholds(pbound, metric, min_recall):
    frame = records(2)
    pairs = scored_pairs(frame)
    save(frame, pairs)
    listed = ",".join(map(str, sorted(THRESHOLDS)))
    draw(pbound, "--pairs", "pairs.csv", "--thresholds", listed, "--max-size", 7, size=60)
    review(frame)
    [truth] = partitions(frame, "pattern")
    candidates = {t: oracle.closed(len(frame), pairs, t) for t in THRESHOLDS}
    p, level = oracle.chances(list(candidates.values())), 0.025 if min_recall else 0.05

    def lower(threshold, part, level):
        name, candidate = f"{metric}_{part}", candidates[threshold]
        terms, ceiling = (
            oracle.terms_of(name, truth, candidate),
            oracle.ceilings(name, candidate, 7),
        )
        return oracle.interval(terms, ceiling, p, reached(truth), level, "gaffke")["lower"]

    # The first threshold links nothing. Demands lie just either side of two of the bounds.
    lowers = {t: lower(t, "precision", level) for t in THRESHOLDS[1:]}
    for least in (lowers[t] + side for t in (0.9, 0.65) for side in (-1e-5, 1e-5)):
        chosen = None
        for threshold, bound in lowers.items():
            if bound < least:
                break
            chosen = threshold
        gates = ("--min-precision", least, *(("--min-recall", min_recall) if min_recall else ()))
        done = pbound(*REPORT, "--metric", metric, *gates)
        passed = chosen and (not min_recall or lower(chosen, "recall", level / 6) >= min_recall)
        assert (done.report["chosen"] or {}).get("threshold") == chosen
        assert done.status == (0 if passed else 1)
    printed = done.report["candidates"][2]
    agree(printed, oracle.metrics(truth, candidates[0.65], p, reached(truth), 0.05 / 6, 7))


class Stated:
    """A ratio whose lower bound is given, and which remembers the level it was tested at."""

    estimate = None

    def __init__(self, bound):
        self.bound, self.levels = bound, []

    def lower(self, level):
        self.levels.append(level)
        return self.bound

    def upper(self, level):
        return 1.0


@pytest.mark.parametrize(("places", "level"), [(3, 0.05), (5, 0.03)])
def test_the_walk_ends_at_its_first_failure_and_spares_reserved_places(places, level):
    judged = {
        Clustering(str(threshold), np.zeros(2, int), threshold): {"pair_precision": Stated(bound)}
        for threshold, bound in ((0.9, 0.95), (0.7, 0.5), (0.5, 0.95))
    }
    chosen, _ = judge(judged, Demands("pair", 0.9, None), 0.05, places, exact=False)
    assert chosen.threshold == 0.9
    assert judged[chosen]["pair_precision"].levels[0] == pytest.approx(level)


def test_columns_share_the_level_and_two_gates_halve_it(pbound):
    frame = save(records())
    draw(pbound, "--predicted", "new,old")
    review(frame)
    truth, *candidates = partitions(frame, "pattern", "new", "old")
    p = oracle.chances(candidates)
    found = oracle.metrics(truth, candidates[0], p, reached(truth), 0.05 / 4)
    precision, recall = found["bcubed_precision"]["lower"], found["bcubed_recall"]["lower"]
    for over_precision, over_recall, status in ((-1, -1, 0), (1, -1, 1), (-1, 1, 1)):
        demands = precision + over_precision * 1e-5, recall + over_recall * 1e-5
        done = pbound(*REPORT, "--min-precision", demands[0], "--min-recall", demands[1])
        assert done.status == status


@pytest.mark.parametrize(("reserve", "level"), [(0, 0.05), (2, 0.05 / 3)])
def test_a_later_candidate_keeps_the_old_chances(pbound, reserve, level):
    frame = save(records())
    draw(pbound, "--predicted", "old", "--reserve", reserve)
    review(frame)
    frame[::-1].to_csv("later.csv", index=False)
    done = pbound(*REPORT, "--later", "later.csv", "--predicted", "new")
    truth, new, old = partitions(frame, "pattern", "new", "old")
    for found, candidate in zip(done.report["candidates"], (old, new), strict=True):
        agree(found, oracle.metrics(truth, candidate, oracle.chances([old]), reached(truth), level))
    assert ("further-delta" in warnings(done)) == (not reserve)


def test_the_errors_name_the_records(pbound):
    frame = save(records())
    draw(pbound, "--predicted", "new")
    review(frame)
    truth, new = partitions(frame, "pattern", "new")
    expected = [
        (
            number,
            f"r{r}",
            *([f"r{s}" for s in sorted(one)] for one in (new[r] - truth[r], truth[r] - new[r])),
        )
        for number, r in enumerate(drawn_rows(), 1)
        if new[r] != truth[r]
    ]
    errors = pbound(*REPORT).report["errors"]
    assert [(e["draw"], e["id"], e["wrongly_merged"], e["missed"]) for e in errors] == expected


def test_labels_on_every_record_give_exact_values(pbound):
    frame = save(records())
    report = pbound(*LABELS, "--predicted", "new", "--against", "old").report
    truth, new, old = partitions(frame, "pattern", "new", "old")
    values = {metric: oracle.exact(metric, truth, new) for metric in oracle.METRICS}
    sides = ("estimate", "lower", "upper")
    agree(report["candidates"][0], {m: dict.fromkeys(sides, value) for m, value in values.items()})
    for found in report["gains"]:
        rise = values[found["metric"]] - oracle.exact(found["metric"], truth, old)
        assert [found[side] for side in sides] == pytest.approx([rise] * 3)


@pytest.mark.parametrize("as_pairs", [False, True])
def test_the_users_own_sample(pbound, as_pairs):
    frame = records()
    truth, new = partitions(frame, "pattern", "new")
    rows = np.random.default_rng(0).integers(len(frame), size=25).tolist()
    # As a column, the first draw's cluster is left without labels, and so is skipped.
    clusters = [truth[r] if as_pairs or truth[r] != truth[rows[0]] else None for r in rows]
    frame["times"] = [rows.count(row) or "" for row in range(len(frame))]
    frame.loc[[cluster not in clusters for cluster in truth], "pattern"] = ""
    save(frame, [(min(one), r, 1) for one in set(filter(None, clusters)) for r in one - {min(one)}])
    options = ("--predicted", "new,old", "--max-size", 8, "--drawn", "times")
    report = pbound(*LABELS, *options, *(("--true-pairs", "pairs.csv") if as_pairs else ())).report
    uniform = [Fraction(1, len(frame))] * len(frame)
    agree(report["candidates"][0], oracle.metrics(truth, new, uniform, clusters, 0.05 / 2, 8))


def test_some_labels_give_values_and_no_bounds(pbound):
    frame = records(count=6).assign(pattern=[*"aab", "", "", ""], new=[*"xxxxyy"])
    save(frame)
    done = pbound(*LABELS, "--predicted", "new", "--min-precision", 0.1)
    found = done.report["candidates"][0]["metrics"]
    # Of the nine links from the labelled records, two are true.
    assert found["pair_precision"] == {
        "estimate": pytest.approx(2 / 9),
        "lower": None,
        "upper": None,
    }
    assert (done.status, warnings(done)) == (1, {"no-bounds"})


def test_a_perfect_review_of_ten_gives_the_known_limits(pbound):
    frame = records(count=400).assign(pattern=lambda frame: frame["id"], new="")
    save(frame)
    for options, limit in (((), 0.258866), (("--open-ended",), 0.337590)):
        draw(pbound, "--predicted", "new", *options, size=10)
        review(frame)
        found = pbound(*REPORT).report["candidates"][0]["metrics"]
        assert found["bcubed_recall"]["lower"] == pytest.approx(1 - limit, abs=2e-6)
        assert found["pair_precision"] == {"estimate": None, "lower": None, "upper": None}
        FOLDER.rename(f"done {limit}")
