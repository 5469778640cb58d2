from pathlib import Path

from simulations import two_tables
from simulations.people import FEATURES, people, sample_files

SAMPLES = Path(__file__).parents[3] / "sample_data"


def test_the_simulator_still_gives_the_sample_files():
    for name, text in (sample_files() | two_tables.sample_files()).items():
        assert (SAMPLES / name).read_text(encoding="utf-8").splitlines() == text.splitlines()


def test_duplicates_differ_more_at_the_hard_setting():
    def agreement(frame):
        pairs = frame.merge(frame, on="pattern").query("id_x < id_y")
        return sum((pairs[f"{name}_x"] == pairs[f"{name}_y"]).mean() for name in FEATURES)

    assert agreement(people(2000, "hard")) < 4.5 < 5.5 < agreement(people(2000, "easy"))


def test_different_people_share_homes_and_birthdays():
    frame = people(3000).query("street != '' and birth_date != ''")
    homes = frame.groupby(["street", "town"])["pattern"].nunique()
    twins = frame.groupby(["street", "town", "birth_date"])["pattern"].nunique()
    assert (homes > 1).sum() > 100
    assert (twins > 1).sum() > 5
