"""The one rule for cells that a spreadsheet would run."""

import numpy as np

from pattern_bounds.report.spreadsheet import all_guarded, guarded, unguarded

RUN = ["=1+1", " @SUM(A1)", "\t=A1", "-2+3", "+44 20 7946", "-a"]
SHOWN = ["", "-", "-87.5", "+5", "a=b", "'tis"]


def test_only_what_would_run_is_guarded_and_the_guard_comes_off():
    written = [f"'{cell}" for cell in RUN] + SHOWN
    assert [guarded(cell) for cell in RUN + SHOWN] == written
    assert all_guarded(np.array(RUN + SHOWN, dtype=object)).tolist() == written
    assert [unguarded(cell) for cell in written] == RUN + SHOWN
