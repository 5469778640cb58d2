"""The repaired Theorem 5.2 and `--thresholds all`, against literal enumeration and known risks."""

import json
import math
from itertools import combinations
from statistics import fmean, median

import numpy as np
import pandas as pd
import pytest
from pytest import approx

from pattern_bounds import InputError, block, individual
from pattern_bounds.patterns.engines import individual_bounds
from pattern_bounds.patterns.engines.losses import every_threshold
from pattern_bounds.patterns.engines.losses import individual as individual_losses
from pattern_bounds.stats.upper_limit import upper_limit
from simulations.threshold_trials import TwoPoints
from tests.patterns.cases import make_case, published, random_frame, warning_ids
from tests.patterns.engines import oracle
from tests.patterns.engines.test_individual_oracle import posed

SIZES = [3, 1, 4, 2, 1, 3, 2]
ROW = "theorem-5.2-repaired"
DISTANCE = {"features": ["x", "y"], "thresholds": "all"}
SIZE_MODELS = [{"max_size": 4}, {"tail_c": 2, "tail_rate": 0.1, "tail_from": 3}]


def size_and_eta(sizes, n):
    if "max_size" in sizes:
        return sizes["max_size"], 0
    size = next(b for b in range(1, 99) if n * 2 * 0.1**b <= 0.001)
    return size, n * 2 * 0.1**size


def cut_at(problem, cut):
    """The literal set function of a cut on the problem's score."""
    place = {row: at for at, row in enumerate(problem.certified.rows.tolist())}
    ends = np.divmod(np.arange(len(place) ** 2), len(place))
    scores = problem.candidates.score.of(*ends).reshape(len(place), -1).tolist()
    return oracle.linked("complete", lambda a, b: scores[place[a]][place[b]], cut, None)


def every_function(problem):
    ends = np.array(list(combinations(range(len(problem.certified)), 2))).T
    scores = set(problem.candidates.score.of(*ends).tolist()) - {-math.inf}
    return [cut_at(problem, cut) for cut in (*scores, 1e9)]


def selected_cut(report, sign=1):
    return sign * next(c.threshold for c in report.candidates if c.name == report.selected.name)


@pytest.fixture(autouse=True)
def one_other_threshold(monkeypatch):
    """Each row costs a bound, and with fewer of them the best can only come from the search."""
    monkeypatch.setattr(every_threshold, "SHOWN_QUANTILES", (0.5,))


@pytest.fixture
def classes(monkeypatch):
    """The two means and complexities that each run hands to the theorem."""
    seen, real = [], individual_bounds.repaired

    def spy(misses, links, *others, **named):
        seen[:] = misses, links
        return real(misses, links, *others, **named)

    monkeypatch.setattr(individual_bounds, "repaired", spy)
    return seen


def assert_literal(classes, functions, chosen, selector, patterns, partners):
    def misses(f):
        return np.array([oracle.miss(f, selector, pattern) for pattern in patterns])

    def links(f):
        return oracle.link_shares(f, selector, patterns, partners, 5)

    shifted = {tuple(misses(f) - misses(lambda members: 0)) for f in functions}
    assert [(one.empirical, one.rademacher) for one in classes] == [
        approx((misses(chosen).mean(), oracle.rademacher(list(shifted))), abs=1e-6),
        approx((links(chosen).mean(), oracle.rademacher(list(map(links, functions)))), abs=1e-6),
    ]


@pytest.mark.parametrize("selector", ["greedy", "pairs"])
@pytest.mark.parametrize("source", ["distance", "scorer", "predicted"])
def test_the_two_classes_of_listed_candidates(source, selector, classes, tmp_path):
    case = make_case(source, "complete", [SIZES], 2, tmp_path)
    report = individual(case.frame, selector=selector, max_size=5, **case.options)
    _, patterns, pairings = posed(case.frame, **case.options)
    functions = [f(patterns) for f in case.functions]
    chosen = functions[[row.name for row in report.candidates].index(report.selected.name)]
    assert_literal(classes, functions, chosen, selector, patterns, pairings.partners[0])
    assert report.published[-1].id == ROW
    assert report.published[-1].guaranteed == (source != "predicted")


@pytest.mark.parametrize("alpha", [0, 0.3, 1])
@pytest.mark.parametrize("source", ["distance", "pairs", "weights"])
def test_the_best_of_all_thresholds_and_their_complexity(source, alpha, classes, tmp_path):
    # The files of pairs have many ties, and pairs with no score.
    case = make_case(source, "complete", [SIZES], 1, tmp_path)
    options = case.options | {"thresholds": "all"}
    report = individual(case.frame, alpha=alpha, max_size=5, **options)
    problem, patterns, pairings = posed(case.frame, **options)
    functions = every_function(problem)
    chosen = cut_at(problem, selected_cut(report, -1 if source == "distance" else 1))

    def risk(f):
        misses, rates = oracle.individual_parts(f, "pairs", patterns)
        return fmean(alpha * misses + (1 - alpha) * rates)

    assert report.selected.empirical_risk == approx(min(map(risk, functions)))
    assert report.selected.empirical_risk == approx(risk(chosen))
    assert_literal(classes, functions, chosen, "pairs", patterns, pairings.partners[0])
    assert [row.id for row in report.published if row.value is not None] == [ROW]
    assert report.data.fit_units == 0


def test_on_large_data_the_search_uses_the_estimate_that_is_reported(monkeypatch):
    for module in (every_threshold, individual_losses):
        monkeypatch.setattr(module, "EXACT_RISK_BUDGET", 0)
    frame = random_frame(np.random.default_rng(4), [SIZES * 12])
    points = frame[["x", "y"]].to_numpy()
    pairs = (pair for rows in oracle.groups_of(frame, "pattern") for pair in combinations(rows, 2))
    reaches = sorted({math.dist(points[a], points[b]) + 1e-9 for a, b in pairs})
    listed = individual(frame, features=["x", "y"], thresholds=reaches, selector="pairs")
    report = individual(frame, **DISTANCE)
    assert not report.data.exact
    assert report.selected.empirical_risk == approx(listed.selected.empirical_risk)


@pytest.mark.parametrize("sizes", SIZE_MODELS, ids=["size", "tail"])
def test_both_bounds_of_all_thresholds(sizes, classes):
    rng, alpha, delta, n = np.random.default_rng(0), 0.3, 0.1, 301
    frame = random_frame(rng, [rng.choice([2, 3, 3], n)])
    frame["x"] += 4 * (frame["pattern"].str[1:].astype(int) % 5)
    report = individual(frame, alpha=alpha, delta=delta, **DISTANCE, **sizes)
    problem, patterns, pairings = posed(frame, **DISTANCE)
    f, (size, eta) = cut_at(problem, selected_cut(report, -1)), size_and_eta(sizes, n)
    left, counts = delta - eta, list(map(len, patterns))
    misses = np.array([oracle.miss(f, "pairs", pattern) for pattern in patterns])
    links = [oracle.link_shares(f, "pairs", patterns, row, size) for row in pairings.partners]

    miss = oracle.bracketed_limit(misses, left / 4, upper_limit) + eta
    link = median(oracle.bracketed_limit(h, left / 3, upper_limit) for h in links)
    link = oracle.link_scale(counts, size, left / 8, upper_limit) * link + eta
    parts = report.selected.parts
    assert link < 0.9
    assert (parts.miss.bound, parts.false_link.bound) == approx((miss, link))
    assert report.selected.bound == approx(alpha * miss + (1 - alpha) * link)

    def theorem_a_1(values, of_class):
        spread = math.sqrt(8 * math.log(6 / left) / len(values))
        return values.mean() + 2 * of_class.rademacher + spread

    second = oracle.link_scale(counts, size, left / 3, upper_limit) * theorem_a_1(
        links[0], classes[1]
    )
    expected = alpha * (theorem_a_1(misses, classes[0]) + eta) + (1 - alpha) * (
        min(1, second) + eta
    )
    assert (second < 1) == ("max_size" in sizes)
    assert published(report)[ROW].value == approx(expected)
    assert published(report)[ROW].guaranteed


def test_sampled_sets_leave_the_repaired_row_guaranteed(classes):
    frame = random_frame(np.random.default_rng(0), [[5] * 9])
    report = individual(frame, features=["x", "y"], thresholds=[0.4, 0.6], samples=3, max_size=5)
    assert [row.id for row in report.published if row.guaranteed] == [ROW]
    assert classes[0].empirical * 9 * 3 == approx(round(classes[0].empirical * 9 * 3))


def test_the_best_threshold_is_flattered_and_its_bounds_are_not():
    law, delta = TwoPoints(200, width=4), 0.3
    reports = list(law.reports(8, delta=delta))
    risks = np.array([law.selected_risk(report) for report in reports])
    errors = [report.selected.empirical_risk for report in reports] - risks
    assert -0.02 < errors.mean() < 0 < np.mean(errors < 0) - delta
    assert sum(map(law.fails, reports)) <= delta * len(reports)
    values = np.array([published(report)[ROW].value for report in reports])
    assert ((risks < [report.selected.bound for report in reports]) & (risks < values)).all()
    assert (values < 1).all()


@pytest.mark.parametrize("scores", [[math.inf, 2.0], [math.inf, math.inf], [-math.inf, 0.0]])
def test_infinite_scores_are_no_thresholds(scores):
    frame = pd.DataFrame({"id": list("abcde"), "pattern": list("ppqqr")})
    pairs = pd.DataFrame({"left": ["a", "c"], "right": ["b", "d"], "score": scores})
    report = individual(frame, pairs=pairs, thresholds="all")
    assert report.selected.observed.pair_recall == np.mean(np.array(scores) > -math.inf)


@pytest.mark.parametrize(
    ("options", "score"),
    [({}, "learned score"), (DISTANCE, "distance"), (DISTANCE | {"learner": "plain"}, "learned")],
)
def test_the_config_repeats_the_run_and_the_model_keeps_the_threshold(options, score, tmp_path):
    frame, path = random_frame(np.random.default_rng(3), [SIZES * 2]), tmp_path / "model.json"
    report = individual(frame, **options | {"thresholds": "all"}, save_model=path)
    assert report.selected.label.startswith(score)
    assert (report.data.fit_units > 0) == (score != "distance")
    assert not {"grid-edge", "unused-option"} & set(warning_ids(report))
    assert individual(frame, **report.config) == report
    saved = json.loads(path.read_text(encoding="utf-8"))["certificate"]
    assert (saved["threshold"], saved["bound"]) == (selected_cut(report), report.selected.bound)
    assert saved["settings"]["selector"] == "pairs"


def test_the_command_says_which_selector_it_took(pbound):
    random_frame(np.random.default_rng(3), [SIZES]).to_csv("a.csv", index=False)
    done = pbound("individual", "a.csv", "--features", "x,y", "--thresholds", "ALL")
    assert "Best of all thresholds (--selector pairs) on 7 patterns" in done.out


@pytest.mark.parametrize(
    ("run", "options", "message"),
    [
        (individual, {"selector": "greedy"}, "proven for --selector pairs, not greedy"),
        (individual, {"scorer": len}, "--scorer gives none"),
        (individual, {"predicted": "a"}, "--predicted gives none"),
        (individual, {"thresholds": "all,1"}, "should be a valid number"),
        (individual, DISTANCE, "hold 14 pairs, and the limit for --thresholds all is 13"),
        (block, {}, "should be a valid number"),
    ],
)
def test_refusals(run, options, message, monkeypatch):
    monkeypatch.setattr(every_threshold, "MOST_TRUE_PAIRS", 13)
    with pytest.raises(InputError, match=message):
        run(random_frame(np.random.default_rng(0), [SIZES]), **{"thresholds": "all"} | options)


def test_chicago_costs_little_more_than_a_list_that_holds_the_best(real_data):
    options = {"pattern": "True Id", "id": "Id", "pairs": real_data / "chicago_splink_pairs.csv.gz"}
    every, listed = (
        individual(real_data / "chicago_sites.csv", thresholds=cuts, selector="pairs", **options)
        for cuts in ("all", [1e-5, 1e-4, 1e-3, 0.01, 0.1])
    )
    assert every.selected.empirical_risk < listed.selected.empirical_risk
    assert every.selected.bound < listed.selected.bound + 0.01
