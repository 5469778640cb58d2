import numpy as np
import pytest

from pattern_bounds.patterns.matching.search.nearest import NearestRecords
from simulations.record_sets import records_of, truth_of
from tests.patterns.matching.cases import stacked

TABLES = stacked(600)
RECORDS = records_of(TABLES)


@pytest.fixture(scope="module")
def index():
    return NearestRecords(RECORDS.columns, RECORDS.tables)


@pytest.mark.parametrize("column", [None, "surname"])
def test_each_table_gives_its_nearest_by_the_similarity_of_any_pair(index, column):
    rows, everyone = np.arange(20), np.arange(len(TABLES))
    position, other, similarity = index.of(rows, 2, column)
    assert similarity == pytest.approx(index.similarity(rows[position], other, column), abs=1e-5)
    for table in (0, 1):
        rivals = everyone[(RECORDS.tables == table) & (everyone != 3)]
        best = np.sort(index.similarity(np.full(len(rivals), 3), rivals, column))[:-3:-1]
        own = (position == 3) & (RECORDS.tables[other] == table)
        assert similarity[own] == pytest.approx(best[best > 0], abs=1e-5)


def test_the_matches_are_among_the_nearest(index):
    truth, rows = truth_of(TABLES), np.arange(len(TABLES))
    position, other, _ = index.of(rows, 3)
    assert (truth[position] == truth[other]).sum() >= 0.98 * 2 * (len(truth) - truth.max() - 1)


def test_free_text_may_be_misspelt_or_partial():
    names = np.array(["Ann Miller", "Bob Okafor", "Anna Okafor", ""], dtype=object)
    index = NearestRecords({"name": names, "price": np.array(["1.5", "2.25", "", "9.5"], object)})
    assert index.find("okafur bo", 1).tolist() == [1]
    assert index.find("9.5").tolist() == [3]
    assert index.find("zzz").tolist() == index.find("").tolist() == []
