from pathlib import Path

import numpy as np
import pandas as pd
import pytest

from pattern_bounds import individual
from pattern_bounds.options.reading import FileOptions
from pattern_bounds.patterns.matching.features.spellings import best_spelling


def test_a_cell_in_another_unit_does_not_change_how_the_others_are_read():
    fit = np.array(["₹120", "-₹5"], dtype=object)
    spelling = best_spelling(fit, FileOptions())
    assert spelling.read(np.append(fit, "500")).tolist() == [120, -5, 500]


@pytest.mark.parametrize("spelling", ["%m/%d/%Y", "%d.%m.%Y", "%d %b %Y"])
def test_the_spelling_of_dates_does_not_change_the_bound(spelling):
    frame = pd.read_csv(Path(__file__).parents[4] / "sample_data" / "crimes.csv", nrows=300)
    respelled = frame.assign(date=pd.to_datetime(frame["date"]).dt.strftime(spelling))
    assert individual(respelled).candidates == individual(frame).candidates
