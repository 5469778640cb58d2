import numpy as np
import pytest

from pattern_bounds.patterns.discover.options import DiscoverOptions
from pattern_bounds.patterns.discover.why import explain, row_named
from pattern_bounds.patterns.discover_command import linker_of
from tests.patterns.discover.cases import two_tables


@pytest.fixture(scope="module")
def grouping(model):
    """Table b holds a:900 three times: twice in its region, and once in another."""
    a, b = (table.assign(region="north") for table in two_tables(150))
    one = a[(a != "").all(axis=1)].iloc[0]
    a = a[a["pattern"] != one["pattern"]].reset_index(drop=True)
    b = b[b["pattern"] != one["pattern"]].reset_index(drop=True)
    a.loc[len(a)] = one
    a.loc[len(a) - 1, "id"] = 900
    for id, changes in ((901, {}), (902, {"email": "", "phone": ""}), (903, {"region": "south"})):
        b.loc[len(b)] = {**one, **changes, "id": id}
    options = DiscoverOptions(model=model, links="one-to-one", collection="region")
    linker = linker_of({"a": a, "b": b}, options)
    return linker.group(linker.read_answers())


@pytest.mark.parametrize(
    ("pair", "reason"),
    [
        ("a:900,b:901", "Their score reaches the threshold."),
        ("902,900", "a:900 is linked to b:901 instead"),
        ("900,903", "They are in different collections."),
        ("901,902", "They are in one table, and --links is one-to-one."),
        ("900,b:1", "Their score is under the threshold"),
    ],
)
def test_each_reason_and_weights_that_add_up_to_the_pairs_score(grouping, pair, reason):
    rows = [row_named(grouping.linker.records, label) for label in pair.split(",")]
    why = explain(grouping, *rows)
    assert reason in why.reason
    score = grouping.matching.score(*np.array(rows)[:, None])[0]
    assert sum(one.weight or 0 for one in why.weights) == pytest.approx(score, abs=1e-3)
