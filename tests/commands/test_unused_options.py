import pandas as pd
import pytest

from pattern_bounds import block, individual, mixing

POINTS = pd.DataFrame({"pattern": list("ppqqrs"), "x": range(6), "guess": list("gghhii")})
COLLECTIONS = POINTS.assign(collection=list("ccccdd"))
LOSSES = pd.DataFrame({"a": [0.1, 0.3, 0.2]})
DISTANCE = {"features": "x", "thresholds": 1}


@pytest.mark.parametrize(
    ("run", "frame", "options", "name", "value"),
    [
        (block, COLLECTIONS, DISTANCE, "fit_share", 0.5),
        (block, COLLECTIONS, {"predicted": "guess"}, "linkage", "average"),
        (block, COLLECTIONS, {"predicted": "guess"}, "linkage", "closure"),
        (block, COLLECTIONS, {"scorer": lambda members: 0.5}, "linkage", "closure"),
        (block, COLLECTIONS, {"predicted": "guess"}, "samples", 1),
        (block, COLLECTIONS, DISTANCE | {"linkage": "closure"}, "samples", 1),
        (block, COLLECTIONS, DISTANCE | {"loss": "bcubed"}, "selector", "all"),
        (block, LOSSES, {"losses": True}, "selector", "all"),
        (individual, POINTS, DISTANCE, "per_record", True),
        (individual, POINTS, {"predicted": "guess"}, "linkage", "single"),
        (mixing, LOSSES, {"losses": True}, "fit_share", 0.5),
    ],
)
def test_an_option_with_no_effect_changes_nothing_and_is_named(run, frame, options, name, value):
    plain, report = run(frame, **options), run(frame, **options, **{name: value})
    assert (report.candidates, report.published) == (plain.candidates, plain.published)
    *others, unused = report.warnings
    assert [warning.id for warning in others] == [warning.id for warning in plain.warnings]
    assert unused.text.startswith(f"--{name.replace('_', '-')} had no effect")
