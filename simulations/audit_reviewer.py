"""An audit's worksheet and the truth in, the marks of a reviewer who sees only the lists out."""

import zlib
from collections.abc import Collection
from pathlib import Path

import numpy as np
import pandas as pd

from pattern_bounds.arrays import Ints
from pattern_bounds.patterns.audit.folder.plan import read_plan


def review_the_lists(
    folder: Path, truth: Ints, wrong: float = 0.0, only: Collection[int] | None = None
) -> int:
    """Marks every row and adds none. A share of pairs get the `wrong` mark. Returns the rows."""
    draws, path = read_plan(folder / "plan.json").draws, folder / "worksheet.csv"
    sheet = pd.read_csv(path, dtype=str, keep_default_na=False)
    places = sheet["key"].str.extract(r"d(\d+)r(\d+)").astype(int).to_numpy().tolist()
    shown = [draw.shown for draw in draws]
    pairs = np.array([(shown[number - 1][0], shown[number - 1][at]) for number, at in places])
    luck = np.array([zlib.crc32(np.sort(pair).tobytes()) / 2**32 for pair in pairs])
    slips = (luck < wrong) & (pairs[:, 0] != pairs[:, 1])
    marks = np.where((truth[pairs[:, 0]] == truth[pairs[:, 1]]) ^ slips, "y", "")
    is_reviewed = [only is None or number in only for number, _ in places]
    sheet.assign(same=np.where(is_reviewed, marks, "")).to_csv(path, index=False)
    return len(sheet)
