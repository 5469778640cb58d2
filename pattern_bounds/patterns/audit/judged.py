"""An audit's folder in, the pairs that its reviewers judged out, for a matcher to learn from."""

import os
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from pattern_bounds.options.reading import FileOptions
from pattern_bounds.patterns.audit.folder.directory import PLAN, Folder
from pattern_bounds.patterns.audit.folder.marks import NO, YES
from pattern_bounds.patterns.audit.folder.reviews import all_marks, read_reviews
from pattern_bounds.patterns.audit.folder.uses import ReviewUse, add_use
from pattern_bounds.patterns.data.keys import ID_COLUMNS, SOURCE_COLUMN
from pattern_bounds.reading.column_names import loose
from pattern_bounds.report.spreadsheet import unguarded


def is_audit_folder(path: Any) -> bool:
    return isinstance(path, str | os.PathLike) and (Path(path).expanduser() / PLAN).is_file()


def judged_pairs(path: Any) -> pd.DataFrame:
    """`same`, `id_l` and `id_r`, with the sources or collections where ids repeat; then the
    cells that were shown, as `<column>_l` and `<column>_r`. All are text.

    Clusters that are in dispute, and pairs in doubt, are left out. The folder notes the use, and
    from then on certifies no later clustering.
    """
    folder = Folder.open(path)
    plan, judged = folder.plan, dict[tuple[int, int], str]()
    for component in read_reviews(folder, all_marks(folder, FileOptions())).components:
        for review in () if component.disputed else component.reviews:
            for mark, rows in ((YES, review.same), (NO, review.different)):
                for row in sorted(rows - component.unresolved):
                    judged[min(review.record, row), max(review.record, row)] = mark
    ends = np.array(list(judged), dtype=np.intp).reshape(-1, 2).T
    names = {"id": plan.id_column}
    if plan.source_column is not None:
        is_collection = plan.source_column == plan.config.collection
        names = {"collection" if is_collection else SOURCE_COLUMN: plan.source_column} | names
    columns = {"same": list(judged.values())}
    for side, records in zip("lr", ends, strict=True):
        for name, column in names.items():
            columns[f"{name}_{side}"] = list(map(unguarded, folder.store.text(column, records)))
    for name in plan.features:
        if loose(name) not in map(loose, (*names, *ID_COLUMNS, SOURCE_COLUMN)):
            for side, records in zip("lr", ends, strict=True):
                columns[f"{name}_{side}"] = list(map(unguarded, folder.store.text(name, records)))
    add_use(folder.path, ReviewUse(learned=True))
    return pd.DataFrame(columns, dtype=object)
