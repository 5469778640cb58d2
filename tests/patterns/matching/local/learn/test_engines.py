import pattern_bounds
from tests.patterns.matching.local.learn.records import people


def test_a_shuffled_file_gives_the_same_report_but_for_its_hash():
    frame = people(60).reset_index(names="n")[["pattern", "n", "name", "born", "height"]]
    frame.loc[[7, 50], "height"] = ["tall", "short"]
    reports = [
        pattern_bounds.individual(rows.reset_index(drop=True)).to_dict()
        for rows in (frame, frame.sample(frac=1, random_state=0))
    ]
    assert reports[0]["data"].pop("sha256") != reports[1]["data"].pop("sha256")
    assert reports[0] == reports[1]
    assert {use["name"] for use in reports[0]["columns"] if not use["used"]} == {"pattern", "n"}


def test_real_listings_are_certified_with_no_configuration(real_data):
    report = pattern_bounds.individual(real_data / "chicago_sites.csv", pattern="True Id", id="Id")
    assert report.selected.bound <= 0.12
    assert "grid-edge" not in [warning.id for warning in report.warnings]
