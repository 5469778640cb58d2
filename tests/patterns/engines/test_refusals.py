"""Bad input to the pattern engines is refused with its cause and the way out."""

import math

import numpy as np
import pandas as pd
import pytest

from pattern_bounds import InputError, block, individual

FRAME = pd.DataFrame(
    {"id": list("abcdef"), "pattern": list("ppqqrs"), "x": range(6), "guess": list("gghhii")}
)
COLLECTIONS = FRAME.assign(collection=list("ccccdd"))
DISTANCE = {"features": ["x"], "thresholds": [1]}
PREDICTED = {"predicted": ["guess"]}


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (PREDICTED | {"features": ["x"]}, "--predicted and --features are two sources"),
        ({"pairs": "p.csv", "scorer": len}, "--pairs and --scorer are two sources"),
        ({"thresholds": [1]}, "--thresholds needs something to apply to"),
        (PREDICTED | {"thresholds": [1]}, "--thresholds needs something to apply to"),
        ({"score": "s"}, "--score has no effect without --pairs"),
        ({"features": ["x", "x"]}, "--features lists 'x' 2 times"),
        ({"features": ["x", "X"]}, "names the column 'x' twice"),
        (DISTANCE | {"thresholds": [1, 1.0]}, "--thresholds lists 1.0 2 times"),
        (DISTANCE | {"thresholds": [-1]}, "never negative"),
        (DISTANCE | {"thresholds": list(range(10_001))}, "10,001 candidates are more than"),
        ({"scorer": len, "thresholds": [2]}, r"lie in \[0, 1\]"),
        ({"fit_share": 0}, "--fit-share 0 is for kernel models"),
        ({"exact": True, "samples": 9}, "--samples has no effect with --exact"),
        ({"predicted": ["pattern"]}, "which is the pattern label"),
        ({"features": ["id"]}, "which is the id"),
        ({"scorer": len, "features": ["Pattern"]}, "which is the pattern label"),
        ({"id": "pattern"}, "--pattern and --id both name"),
        ({"pattern": "patern"}, "--pattern"),
        ({"fit_share": 0.9}, "Too few .* to learn from"),
        ({"scorer": "no_colon"}, "not of the form module:name"),
        ({"scorer": "no_such_module_here:f"}, "importing no_such_module_here raised"),
        ({"scorer": "math:missing"}, "has no 'missing'"),
        ({"scorer": "math:pi"}, "neither a function nor a dict"),
    ],
)
@pytest.mark.parametrize(("run", "frame"), [(block, COLLECTIONS), (individual, FRAME)])
def test_options_of_both_engines(run, frame, options, message):
    with pytest.raises(InputError, match=message):
        run(frame, **options)


@pytest.mark.parametrize(
    ("frame", "options", "message"),
    [
        (FRAME, DISTANCE, "no column 'collection'.*pbound individual"),
        (FRAME.assign(collection="c"), {}, "Use 'pbound individual'"),
        (FRAME.assign(collection=list("ccc dd")), DISTANCE, "the collection is empty"),
        (COLLECTIONS, {"losses": True} | PREDICTED, "--losses and --predicted"),
        (COLLECTIONS, {"loss": "bcubed", "linkage": "single"}, "Use --linkage closure"),
        (COLLECTIONS, {"loss": "bcubed", "scorer": len}, "needs a partition"),
        (FRAME[["x"]], {"losses": True}, r"column 'x'.*loss 2 is outside \[0, 1\]"),
        (COLLECTIONS[["collection"]], {"losses": True}, "holds no losses"),
        (COLLECTIONS[["collection", "x"]], {"losses": True}, "'c' has a second row"),
    ],
)
def test_block_input(frame, options, message):
    with pytest.raises(InputError, match=message):
        block(frame, **options)


@pytest.mark.parametrize(
    ("frame", "options", "message"),
    [
        (FRAME[:4], DISTANCE, "at least 3 patterns"),
        (FRAME.assign(pattern=list("ppq rs")), DISTANCE, "label is empty.*--unlabelled"),
        (FRAME.assign(pattern=""), {"unlabelled": "drop"}, "no labelled rows"),
        (FRAME.assign(x=[0, 1, None, 3, 4, 5]), DISTANCE, "column 'x': the value is missing"),
        (FRAME.assign(x=1e200), DISTANCE, "Rescale"),
        (FRAME.assign(collection=list("cdcdcd")), DISTANCE, "Use 'pbound block'"),
        (FRAME, DISTANCE | {"max_size": 1}, "has 2 members, more than --max-size 1"),
        (FRAME, DISTANCE | {"tail_c": 1, "tail_rate": 1e-9}, "the tail leaves room for"),
    ],
)
def test_individual_input(frame, options, message):
    with pytest.raises(InputError, match=message):
        individual(frame, **options)


@pytest.mark.parametrize(
    ("frame", "text", "message"),
    [
        (FRAME.drop(columns="id"), "left,right,score\na,b,1", "Name the column of ids with --id"),
        (FRAME.assign(id=list("abcdea")), "left,right,score\na,b,1", "'a' is repeated"),
        (FRAME.assign(id=list("abcde ")), "left,right,score\na,b,1", "is empty"),
        (FRAME, "one,two,score\na,b,1", "'left' and 'right'"),
        (FRAME, "left,right,odds\na,b,1", "--score"),
        (FRAME, "left,right,score\ny,z,1", "1 of its 1 rows name an id"),
        (FRAME, "left,right,score\na,b,1\na,c,high", "line 3"),
        (COLLECTIONS.assign(id=list("abcdab")), "left,right,score\na,b,1", "several collections"),
    ],
)
def test_pairs_files(frame, text, message, tmp_path):
    (tmp_path / "pairs.csv").write_text(text)
    with pytest.raises(InputError, match=message):
        (block if "collection" in frame else individual)(frame, pairs=tmp_path / "pairs.csv")


@pytest.mark.parametrize(
    "score", [1.5, -0.1, math.nan, None, "1", [0.5], 10**400], ids=lambda score: f"{score!r:.9}"
)
def test_a_score_that_is_not_in_the_unit_interval(score):
    with pytest.raises(InputError, match=r"returned .* for the set at .*(line|row) \d.*\[0, 1\]"):
        individual(FRAME, scorer=lambda members: score)


def test_a_scorer_that_raises():
    with pytest.raises(InputError, match=r"raised KeyError: 'pattern', on the set at"):
        individual(FRAME, scorer=lambda members: members[0]["pattern"])


@pytest.mark.parametrize(
    ("run", "selector"), [(individual, "greedy"), (block, "greedy"), (block, "all")]
)
def test_exact_on_a_pattern_of_sixty_is_refused_before_any_scoring(run, selector):
    frame = pd.DataFrame({"collection": "c", "pattern": [0] * 60 + [1, 2], "x": range(62)})
    calls = []
    for source in (DISTANCE, {"scorer": calls.append}):
        with pytest.raises(InputError, match=r"--exact .* cannot finish\. Leave --exact out"):
            run(frame, selector=selector, exact=True, **source)
    assert not calls
    assert run(frame, selector=selector, **DISTANCE).sampling.units == 1


def test_work_that_cannot_finish_even_when_sampled():
    frame = pd.DataFrame({"collection": "c", "pattern": np.arange(30_000), "x": 0})
    with pytest.raises(InputError, match=r"cannot finish\. Use --selector pairs"):
        block(frame, selector="all", linkage="single", **DISTANCE)
