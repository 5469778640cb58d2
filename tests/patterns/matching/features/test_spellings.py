from pathlib import Path

import numpy as np
import pandas as pd

from pattern_bounds import individual
from pattern_bounds.options.reading import FileOptions
from pattern_bounds.patterns.matching.features.spellings import best_spelling


def test_a_cell_in_another_unit_does_not_change_how_the_others_are_read():
    fit = np.array(["₹120", "-₹5"], dtype=object)
    spelling = best_spelling(fit, FileOptions())
    assert spelling.read(np.append(fit, "500")).tolist() == [120, -5, 500]


def test_the_spelling_of_dates_does_not_change_the_bound():
    frame = pd.read_csv(Path(__file__).parents[4] / "sample_data" / "crimes.csv", nrows=150)
    days, expected = pd.to_datetime(frame["date"]), individual(frame).candidates
    for spelling in ("%m/%d/%Y", "%d.%m.%Y", "%d %b %Y"):
        assert individual(frame.assign(date=days.dt.strftime(spelling))).candidates == expected
