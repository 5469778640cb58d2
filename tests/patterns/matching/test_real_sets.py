import pytest

from pattern_bounds.patterns.matching.matcher import Matcher
from simulations.record_sets import read_set, records_of
from tests.patterns.matching.cases import f1_of


@pytest.mark.parametrize(
    ("name", "links", "least"), [("abt_buy", "one-to-one", 0.97), ("chicago", "all", 0.9)]
)
def test_real_records_are_matched_with_no_labels(real_data, name, links, least):
    frame = read_set(real_data, name)
    assert f1_of(Matcher(records_of(frame, links)).match(), frame) >= least
