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
    frame = pd.read_csv(Path(__file__).parents[4] / "sample_data" / "crimes.csv", nrows=300)
    days = pd.to_datetime(frame["date"])
    for spelling in ("%Y-%m-%d", "%m/%d/%Y", "%d %b %Y", "%d.%m.%Y"):
        cells = days.dt.strftime(spelling).to_numpy(object)
        read = best_spelling(cells, FileOptions()).read(cells)
        assert np.array_equal(read, (days - pd.Timestamp(0)).dt.days)
    assert individual(frame.assign(date=cells)).candidates == individual(frame).candidates
