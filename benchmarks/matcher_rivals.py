"""Records in, clusters at each of a range of thresholds out: by Splink, and by TF-IDF."""

from collections.abc import Iterator

import numpy as np
import pandas as pd
from scipy.sparse import coo_array
from scipy.sparse.csgraph import connected_components
from sklearn.feature_extraction.text import TfidfVectorizer
from sparse_dot_topn import sp_matmul_topn

from pattern_bounds.arrays import Floats, Ints
from simulations.record_sets import NOT_COMPARED

NEIGHBOURS = 20
CHANCES = (0.001, 0.01, 0.1, 0.5, 0.9, 0.99, 0.999, 0.9999, 0.99999, 0.9999999, 0.999999999)
MOST_BLOCKED_PAIRS = 300_000


def by_tfidf(frame: pd.DataFrame) -> Iterator[Ints]:
    texts = _cells(frame).agg(" ".join, axis=1)
    vectors = TfidfVectorizer(analyzer="char_wb", ngram_range=(3, 3), sublinear_tf=True)
    matrix, tables = vectors.fit_transform(texts), frame["table"].to_numpy()
    one, other = (np.flatnonzero(tables == table) for table in (tables[0], tables[-1]))
    near = sp_matmul_topn(matrix[one], matrix[other].T.tocsr(), NEIGHBOURS).tocoo()
    for cut in np.arange(0.1, 1, 0.025):
        yield _clusters(frame, one[near.row], other[near.col], near.data, cut)


def by_splink(frame: pd.DataFrame) -> Iterator[tuple[float, Ints]]:
    """Each column is compared by Jaro-Winkler with term frequencies, and blocks by its start."""
    import duckdb
    import splink.comparison_library as compare
    from splink import DuckDBAPI, Linker, SettingsCreator, block_on

    cells = _cells(frame)
    cells = cells.set_axis([f"c{k}" for k in range(cells.shape[1])], axis=1)
    cells = cells.apply(lambda column: column.str.strip().str.lower().str.removesuffix(".0"))
    cells = cells.astype(object).where(cells != "", None)
    rules = [rule for name in cells if (rule := _widest_block(cells[name]))]
    parts = cells.assign(unique_id=np.arange(len(frame))).groupby(frame["table"].to_numpy())
    settings = SettingsCreator(
        link_type="dedupe_only" if parts.ngroups == 1 else "link_only",
        probability_two_random_records_match=2 / len(frame),
        blocking_rules_to_generate_predictions=[block_on(rule) for _, rule in rules],
        retain_matching_columns=False,
        comparisons=[
            compare.JaroWinklerAtThresholds(name, [0.92, 0.85, 0.7]).configure(
                term_frequency_adjustments=True
            )
            for name in cells
        ],
    )
    connection = duckdb.connect()
    database = DuckDBAPI(connection)
    for name, part in parts:
        connection.from_df(part).create(f"table_{name}")
    tables = [database.register(f"table_{name}") for name, _ in parts]
    linker = Linker(tables[0] if len(tables) == 1 else tables, settings, log_level="ERROR")
    linker.training.estimate_u_using_random_sampling(max_pairs=2e5, seed=0)
    for _, rule in sorted(rules, reverse=True)[:2]:
        linker.training.estimate_parameters_using_expectation_maximisation(
            block_on(rule), estimate_without_term_frequencies=True
        )
    scored = linker.inference.predict(threshold_match_probability=CHANCES[0])
    pairs = scored.as_duckdbpyrelation().select("unique_id_l, unique_id_r, match_probability").df()
    left, right, chances = (pairs[name].to_numpy() for name in pairs)
    for cut in CHANCES:
        yield cut, _clusters(frame, left, right, chances, cut)


def _widest_block(column: pd.Series) -> tuple[int, str] | None:
    """The column's distinct values, and the shortest start of it that pairs few enough records."""
    for length in (4, 6, 9, 14, 20, 40):
        sizes = column.str[:length].value_counts().to_numpy()
        if sizes @ (sizes - 1) / 2 <= MOST_BLOCKED_PAIRS:
            return column.nunique(), f"substr({column.name}, 1, {length})"
    return None


def _cells(frame: pd.DataFrame) -> pd.DataFrame:
    return frame.drop(columns=list(NOT_COMPARED), errors="ignore")


def _clusters(frame: pd.DataFrame, left: Ints, right: Ints, scores: Floats, cut: float) -> Ints:
    """Connected components in one table, and the best free partner across two."""
    best = np.argsort(-scores, kind="stable")[: np.count_nonzero(scores >= cut)]
    if frame["table"].nunique() == 1:
        links = coo_array((np.ones(len(best)), (left[best], right[best])), (len(frame),) * 2)
        return connected_components(links, directed=False)[1]
    clusters, taken = np.arange(len(frame)), set[int]()
    for one, other in zip(left[best].tolist(), right[best].tolist(), strict=True):
        if one not in taken and other not in taken:
            taken |= {one, other}
            clusters[other] = one
    return clusters
