"""The win share, the approximate test, and the verdict that they make."""

import numpy as np
import pandas as pd
import pytest
from scipy import stats

from pattern_bounds import compare
from pattern_bounds.series.compare.bounds.wins import least_share
from simulations.compare_placebos import claims, shuffled
from simulations.win_trials import MISDECLARED_WINS, WIN_LAWS, running_share, win_failures
from tests.series.compare import oracle
from tests.series.compare.panels import errors, points, triple, warned

THREE = ("good", "fair", "poor")


@pytest.mark.parametrize(
    ("won", "origins", "delta", "share"),
    [
        (5, 5, 0.05, 0.471667),
        (6, 6, 0.05, 0.536686),
        (11, 12, 0.05, 0.561419),
        (12, 12, 0.005, 0.593616),
        (70, 100, 0.05, 0.548642),
        (0.5, 3, 0.05, 0),
    ],
)
def test_the_test_vectors(won, origins, delta, share):
    literal = oracle.least_win_share(won, origins, delta)
    assert round(literal, 6) == share
    assert -1e-12 < least_share(won, origins, delta) - literal <= 1e-13


@pytest.mark.parametrize(
    ("options", "sides"), [({}, 6), ({"baseline": "fair"}, 4), ({"independent_series": True}, 6)]
)
def test_wins_and_likely_are_the_literal_ones(options, sides):
    table = points(47, horizon=5, step=2, models=THREE).eval("fair = fair - 1.6")
    table.loc[table["cutoff"] == 8, "y"] = np.nan
    table.loc[table["cutoff"] == 20, "fair"] = table["good"]
    scores = table[list(THREE)].sub(table["y"], axis=0).abs().groupby(table["cutoff"]).mean()
    result, raw = compare(table, delta=0.1, **options), []
    for lead in result.leads:
        own, other = scores[lead.model], scores[lead.over]
        literal = oracle.wins(own, other, 3, 0.1 / sides)
        assert (lead.wins.won, lead.wins.lower, lead.wins.upper) == pytest.approx(literal)
        batches = [run.mean() for run in np.array_split((other - own).fillna(0).to_numpy(), 5)]
        test = stats.ttest_1samp(batches, 0)
        ends = test.confidence_interval(1 - 0.2 / sides)
        assert (lead.likely.lower, lead.likely.upper) == pytest.approx(ends)
        raw.append(test.pvalue)
    steps = [(len(raw) - rank) * p for rank, p in enumerate(sorted(raw))]
    holm = [min(1, max(steps[: sorted(raw).index(p) + 1])) for p in raw]
    assert [lead.likely.p_value for lead in result.leads] == pytest.approx(holm)


@pytest.mark.parametrize("law", WIN_LAWS.values(), ids=WIN_LAWS)
def test_the_win_share_checked_after_every_origin_fails_at_most_delta_of_the_time(law):
    assert win_failures(law, origins=30, runs=2000, delta=0.2) <= 0.2


def test_an_overlap_that_is_not_declared_is_seen_to_fail():
    assert win_failures(MISDECLARED_WINS, origins=30, runs=2000, delta=0.2) > 0.4


def test_the_simulation_watches_the_limit_that_the_product_prints():
    results = 1.0 * (np.arange(30) % 7 > 0)
    (lead,) = compare(errors(a=2 - 2 * results, b=1), horizon=2).leads
    assert lead.wins.lower == pytest.approx(running_share(results[:, None], 2, 0.025)[-1, 0])


def test_placebos_are_seldom_given_a_verdict():
    random, table = np.random.default_rng(0), points(12, horizon=1, models=THREE)
    batch = table["cutoff"].to_numpy()
    runs = [compare(shuffled(table, THREE, batch, random), delta=0.2) for _ in range(30)]
    assert (np.mean([claims(run).any(axis=0) for run in runs], axis=0) <= [0.2, 0.2, 0.4]).all()


@pytest.mark.parametrize(("models", "fewest"), [(2, 7), (6, 11)])
def test_the_fewest_origins_for_a_proof_are_those_advised(pbound, models, fewest):
    def table(origins):
        return errors(**{f"m{k}": np.full(origins, k + 1.0) for k in range(models)})

    assert {lead.verdict for lead in compare(table(fewest)).leads} == {"wins"}
    short = pbound("compare", stdin=table(fewest - 1).to_csv(index=False).encode())
    assert "Nothing is decided" in short.out
    assert f"at least {fewest} cutoffs" in " ".join(short.out.split())


@pytest.mark.parametrize(
    ("origins", "verdict", "words"),
    [
        (4, "undecided", "The best guess is good"),
        (5, "likely", "good likely beats poor, by an approximate test only"),
        (8, "wins", "good is proven to win more often"),
        (60, "proven", "good is proven to lead poor"),
    ],
)
def test_the_verdict_is_the_first_that_holds_for_either_side(origins, verdict, words):
    table = errors(good=1 + np.arange(origins) % 3 / 10, poor=3)
    for baseline in (None, "good"):
        result = compare(table, baseline=baseline)
        favours = None if verdict == "undecided" else "good"
        assert (result.leads[0].verdict, result.leads[0].favours) == (verdict, favours)
        assert words in repr(result)
        assert ("proven" in repr(result)) == (verdict in ("wins", "proven"))
    assert (result.leads[0].likely is None) == (origins < 5)


def test_a_proven_lead_outranks_the_rivals_wins():
    result = compare(errors(often=np.where(np.arange(400) % 4 == 0, 9, 0.9), steady=1))
    (lead,) = result.leads
    assert (lead.verdict, lead.favours, lead.wins.upper < 0.5) == ("proven", "steady", True)
    assert warned(result) == ["wins-but-loses"]


def test_wins_remove_no_contender_and_may_point_away_from_the_mean():
    result = compare(errors(often=np.where(np.arange(40) == 7, 50, 0.9), steady=1))
    assert (result.leads[0].verdict, result.leads[0].favours) == ("wins", "often")
    assert all(model.contender for model in result.models)
    assert "Choose between steady and often" in repr(result)


def test_models_that_tie_with_the_best_do_not_lead_together_if_one_beats_another():
    table = errors(best=np.arange(14) % 2 * 2.0, second=1.1, third=1.2, last=9)
    assert "best is the best guess, but cannot be told apart from" in repr(compare(table))
    assert "best and second lead" in repr(compare(table.drop(columns="third")))


@pytest.mark.parametrize("gap", [slice(0, 3), slice(4, 7)], ids=["late", "skips"])
def test_a_model_scored_on_other_rows_is_not_said_to_do_as_well(gap):
    table = errors(best=np.arange(24) % 2 * 2.0, second=1.04, last=9)
    assert "use either" in repr(compare(table))
    table.loc[gap, "second"] = np.nan
    assert "best is the best guess" in repr(compare(table))


def test_scores_that_differ_only_by_rounding_tie():
    table = pd.DataFrame({"y": [96.9, 0.3] * 5, "a": [95.8, 0.2] * 5, "b": [98.0, 0.4] * 5})
    for metric in (None, "rmse", "mape"):
        assert compare(table, metric=metric).leads[0].wins.won == 5


@pytest.mark.parametrize(
    "options", [{}, {"metric": "rmse"}, {"metric": "wape"}, {"quantile": 0.9}], ids=str
)
def test_a_huge_outcome_does_not_cancel_the_differences(options):
    huge = np.arange(200) % 4 > 0
    table = pd.DataFrame({"y": 1e20 * huge, "new": np.where(huge, 0, -1), "old": 3 * huge - 2})
    result = compare(table, baseline="old", min_lead=0, **options)
    assert result.leads[0].estimate == pytest.approx(-0.5 * (0.9 if "quantile" in options else 1))
    assert (result.gate.passed, [model.rank for model in result.models]) == (False, [2, 1])


def test_a_third_models_gaps_change_no_other_pair():
    hard = np.arange(200) % 2 == 1
    table = errors(old=4, new=np.where(hard, 12, 0.5), third=np.where(hard, np.nan, 5))
    result = compare(table, baseline="old", min_lead=0)
    alone = compare(table.drop(columns="third"), baseline="old", delta=0.025).leads[0]
    (lead,) = (lead for lead in result.leads if lead.model == "new")
    assert (triple(lead), lead.wins) == (triple(alone), alone.wins)
    assert [model.mean_loss for model in result.models] == pytest.approx([4, 6.25, 5])
    assert not result.gate.passed
    # On the rows that all have, `new` is the best, so its defeat on others leaves it a contender.
    assert [model.contender for model in compare(table).models] == [True, True, False]


def test_a_late_third_model_does_not_excuse_skips_nor_win_by_easy_rows():
    time = np.arange(100)
    picky, late = np.where((time < 80) & (time % 5 == 4), np.nan, 1), np.where(time < 80, np.nan, 3)
    result = compare(errors(picky=picky, old=np.where(time < 80, 9, 2), late=late))
    assert [(model.skipped, model.rank) for model in result.models] == [(16, 1), (0, 2), (0, 3)]
    assert "picky" not in {lead.favours for lead in result.leads}


def test_a_model_ranks_behind_the_one_that_beats_it_on_their_rows():
    easy = np.arange(40) >= 20
    table = errors(
        best=np.where(easy, 1, 50), part=np.where(easy, 1.2, np.nan), old=np.where(easy, 9, 55)
    )
    assert [model.rank for model in compare(table).models] == [1, 2, 3]


def test_models_that_share_no_row_are_no_pair():
    first = np.arange(40) < 20
    result = compare(errors(a=np.where(first, 1, np.nan), b=np.where(first, np.nan, 1.5), c=2))
    assert {(lead.model, lead.over) for lead in result.leads} == {("a", "c"), ("b", "c")}
    assert "share no outcome" in result.data.guesses[-1].text


@pytest.mark.parametrize(("by", "groups"), [("horizon", "123"), ("series", "ab"), ("half", "01")])
def test_a_group_is_its_rows_alone_at_a_share_of_delta(by, groups):
    table = points(40).assign(half=lambda rows: rows["cutoff"] % 2)
    result = compare(table, by=by, predictions=None if by == "half" else "good,poor")
    assert result.leads == compare(table, predictions="good,poor").leads
    assert [group.value for group in result.groups] == list(groups)
    values = {"horizon": table["ds"] - table["cutoff"], "series": table["unique_id"]}
    for group in result.groups:
        rows = table[values.get(by, table["half"]).astype(str) == group.value]
        alone = compare(rows, predictions="good,poor", delta=0.05 / len(groups))
        (lead,), (literal,) = group.leads, alone.leads
        assert (group.streams, group.models) == (alone.layout.streams, alone.models)
        assert (triple(lead), lead.wins) == (triple(literal), literal.wins)
        assert (lead.likely, lead.verdict) == (literal.likely, literal.verdict)


def test_outcomes_that_arrive_late_do_so_in_every_group():
    result = compare(points(20), by="horizon", streams=5)
    assert [group.streams for group in result.groups] == [5, 5, 5]
