"""Labels in, two out that differ only by a typing slip and so may split one pattern."""

import numpy as np
import pandas as pd

from pattern_bounds.patterns.data.labels import Labels

LOOKED_AT_FIRST = 256


def retyped_labels(labels: Labels) -> tuple[str, str] | None:
    """Two labels of one collection that are equal but for letter case or a closing stop."""
    table, column = labels.table, labels.pattern_column
    if column is None:
        return None
    some = table.text(column, labels.rows[:: 1 + len(labels.rows) // LOOKED_AT_FIRST])
    if not any(map(str.isalpha, "".join(some))):
        return None
    first = np.unique(labels.pattern, return_index=True)[1]
    texts = table.text(column, labels.rows[first])
    plain = pd.factorize(np.array([text.casefold().rstrip(".,;") for text in texts], object))[0]
    patterns = pd.DataFrame({"home": labels.collection[first], "plain": plain, "text": texts})
    # Rows with no label are patterns of one that share their text.
    alike = patterns[patterns.duplicated(["home", "plain"], keep=False)].drop_duplicates()
    alike = alike[alike.duplicated(["home", "plain"], keep=False) & (alike["text"] != "")]
    for _, same in alike.sort_values("text").groupby(["home", "plain"], sort=False)["text"]:
        if len(same) > 1:
            return same.iloc[0], same.iloc[1]
    return None
