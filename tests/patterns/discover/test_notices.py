from pattern_bounds.patterns.discover.notices import about_labels
from pattern_bounds.patterns.model.evidence import HeldOut
from pattern_bounds.report.result import Notice

FOUND = {"records": 500, "threshold": 5, "true_pairs_found": 1, "true_pairs_reached": 1}


def test_a_high_bcubed_f1_does_not_hide_a_poor_pair_recall():
    good, poor = (HeldOut(**FOUND, bcubed_f1=0.92, pair_recall=x) for x in (0.9, 0.016))
    assert about_labels([], good) == []
    (warning,) = about_labels([], poor)
    assert (warning.id, "pair recall was 0.02" in warning.text) == ("poor-partition", True)
    sample = Notice(id="sampled-pairs", text="")
    assert about_labels([sample], poor) == [sample]
