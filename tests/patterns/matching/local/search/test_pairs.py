import itertools
import math
import tracemalloc

import numpy as np
import pandas as pd
import pytest
from scipy.sparse import coo_array
from scipy.sparse.csgraph import connected_components

from pattern_bounds import threads
from pattern_bounds.patterns.matching.local.search import best, keys, text, walk
from pattern_bounds.patterns.matching.local.search.likeness import Index
from pattern_bounds.patterns.matching.local.search.pairs import candidate_pairs
from pattern_bounds.patterns.matching.local.search.space import space_of
from simulations.people import FEATURES, people
from simulations.people_words import surnames


def pair_shares(truth, left, right):
    """The shares of the true pairs that are found, and that found true pairs connect."""
    true = truth[left] == truth[right]
    links = coo_array((true[true], (left[true], right[true])), shape=(len(truth), len(truth)))
    pieces = connected_components(links, directed=False)[1]
    return true.sum() / pairs_within(truth), pairs_within(pieces) / pairs_within(truth)


def pairs_within(clusters):
    sizes = np.bincount(clusters)
    return int((sizes * (sizes - 1)).sum()) // 2


def texts_of(frame, names=FEATURES):
    return [frame[name].to_numpy(dtype=object, copy=True) for name in names]


def column(cells):
    return np.array(list(cells), dtype=object)


def as_set(left, right):
    return set(map(frozenset, zip(left.tolist(), right.tolist(), strict=True)))


def nearest_pairs(count, closeness, nearest):
    """Compares all pairs, one at a time."""
    return {
        frozenset((row, other))
        for row in range(count)
        for other in sorted(set(range(count)) - {row}, key=lambda o: -closeness(row, o))[:nearest]
    }


def test_text_neighbours_are_those_that_all_pairs_would_give():
    texts = texts_of(people(400, "hard").drop_duplicates(list(FEATURES)))
    count = len(texts[0])
    index = Index([text.TextColumn.of(cells) for cells in texts], space_of([], None, count))
    bits = [int.from_bytes(sketch.tobytes()) for sketch in index.sketches]

    def correlation(one, other):
        a, b = bits[one].bit_count() / 1024, bits[other].bit_count() / 1024
        both = (bits[one] & bits[other]).bit_count() / 1024
        return (both - a * b) / math.sqrt(a * (1 - a) * b * (1 - b))

    likeness = index.likeness(index.batch(np.array([0])), index.batch(np.arange(count)))
    assert likeness == pytest.approx([correlation(0, row) for row in range(count)], abs=1e-5)
    # Records that share no word may be each other's nearest, and need not be found.
    alike = {pair for pair in nearest_pairs(count, correlation, 12) if correlation(*pair) > 0.35}
    assert len(alike) > count and as_set(*candidate_pairs(texts)) >= alike


def test_spatial_neighbours_are_those_that_all_pairs_would_give():
    points = np.random.default_rng(0).random((400, 3)) * (10, 1e6, 1e9)
    found = as_set(*candidate_pairs([], points.T, scales=(1, 1e5, np.inf)))
    scaled = (points[:, :2] / (1, 1e5)).tolist()
    assert found >= nearest_pairs(400, lambda a, b: -math.dist(scaled[a], scaled[b]), 5)


def test_true_pairs_are_found_despite_errors_swaps_and_gaps():
    frame = people(3000, "hard", seed=3)
    left, right = candidate_pairs(texts_of(frame))
    found, connected = pair_shares(pd.factorize(frame["pattern"])[0], left, right)
    assert found > 0.85 and connected > 0.98
    assert (left < right).all() and len(as_set(left, right)) == len(left) < 16 * 5000


def test_a_record_is_found_with_every_value_in_another_column():
    frame = people(1000, mean_size=1)
    texts = texts_of(frame)
    doubled = [np.r_[cells, texts[place - 3]] for place, cells in enumerate(texts)]
    assert as_set(*candidate_pairs(doubled)) >= as_set(np.arange(1000), np.arange(1000, 2000))


def test_single_words_are_found_with_a_typing_error_in_each():
    letters = np.random.default_rng(0).choice(list("абвгдежзиклмнопрст"), (1500, 9))
    mistyped = letters.copy()
    mistyped[np.arange(1500), np.arange(1500) % 9] = "я"
    cells = column(map("".join, [*letters, *np.char.upper(mistyped)]))
    assert pair_shares(np.arange(3000) % 1500, *candidate_pairs([cells]))[0] > 0.99


def test_text_and_numbers_find_together_what_neither_can_alone():
    rng = np.random.default_rng(0)
    truth = np.arange(6000) // 2
    kinds = surnames()[rng.integers(40, size=3000)[truth]]
    sizes = rng.random(3000)[truth] + rng.normal(0, 0.005, 6000)
    assert pair_shares(truth, *candidate_pairs([kinds], [sizes]))[0] > 0.95
    assert pair_shares(truth, *candidate_pairs([], [sizes]))[0] < 0.5


def test_columns_of_yes_and_no_are_told_apart():
    rng = np.random.default_rng(0)
    truth = np.arange(2000) // 2
    answers = rng.choice(column(["yes", "no"]), (30, 1000))[:, truth]
    answers[rng.random(answers.shape) < 0.05] = ""
    assert pair_shares(truth, *candidate_pairs(answers))[0] > 0.95
    assert pair_shares(truth, *candidate_pairs([], 1.0 * (answers == "yes")))[0] > 0.95


def test_numbers_are_found_with_one_missing():
    rng = np.random.default_rng(0)
    truth = np.arange(3000) // 2
    points = rng.normal(size=(4, 1500))[:, truth] + rng.normal(0, 0.01, (4, 3000))
    points[rng.integers(4, size=1500), np.arange(0, 3000, 2)] = np.nan
    assert pair_shares(truth, *candidate_pairs([], points))[0] > 0.98


def test_a_cluster_of_tight_clumps_is_connected():
    rng = np.random.default_rng(0)
    clump = np.arange(3000) // 30
    points = 1e4 * rng.random((2, 20))[:, clump // 5] + 20 * rng.random((2, 100))[:, clump]
    pairs = candidate_pairs([], points + rng.random((2, 3000)), scales=(1, 1))
    assert pair_shares(clump // 5, *pairs)[1] == 1


def test_collections_are_never_crossed_and_small_ones_are_complete():
    frame = people(900, mean_size=1)
    collections = np.r_[np.arange(300) // 20, 15 + np.arange(599) % 3, 99]
    left, right = candidate_pairs(texts_of(frame), [np.arange(900.0)], collections)
    assert (collections[left] == collections[right]).all()
    small = {
        frozenset(p) for p in itertools.combinations(range(300), 2) if p[0] // 20 == p[1] // 20
    }
    assert as_set(left, right) > small
    assert set(left) | set(right) == set(range(899))


def test_neither_row_order_nor_cores_nor_parts_change_the_pairs(monkeypatch):
    rng = np.random.default_rng(0)
    frame = people(1500, "hard")[["first_name", "town"]]
    frame["x"], frame["y"] = rng.choice([0, 1, 2, np.nan], (2, 1500))
    frame["collection"] = rng.choice(["a", "b", "c"], 1500)
    frame = frame.drop_duplicates()

    def pairs(frame):
        numbers = [frame["x"].to_numpy(), frame["y"].to_numpy()]
        collections = pd.factorize(frame["collection"])[0]
        found = candidate_pairs(texts_of(frame, ["first_name", "town"]), numbers, collections)
        return as_set(*(frame.index.to_numpy()[rows] for rows in found))

    monkeypatch.setattr(threads, "cores", lambda: 1)
    expected = pairs(frame)
    monkeypatch.setattr(threads, "cores", lambda: 5)
    monkeypatch.setattr(walk, "PAIRS_AT_ONCE", 500)
    monkeypatch.setattr(text, "CELLS_AT_ONCE", 100)
    for module in (best, keys):
        monkeypatch.setattr(module, "RECORDS_AT_ONCE", 100)
    assert pairs(frame.sample(frac=1, random_state=1)) == expected


def awkward(case, count):
    names = texts_of(people(count, mean_size=1), ["surname", "phone"])
    half = np.arange(count) % 2 == 0
    if case == "a value in half":
        return [np.where(half, "unknown", names[0]), names[1]], [np.where(half, 0.0, np.nan)]
    if case == "identical":
        return [np.where(half, "unknown", cells) for cells in names], []
    if case == "one point":
        return names, [np.where(half, 0.0, np.arange(count))] * 2
    names[0][:50] = [f"{row} " + "long cell " * 20_000 for row in range(50)]
    return names, []


@pytest.mark.parametrize("case", ["a value in half", "identical", "one point", "long cells"])
def test_awkward_records_cost_no_more_than_others(case, monkeypatch):
    count, compared, likeness = 6000, [], Index.likeness
    texts, numbers = awkward(case, count)

    def counted(index, one, other):
        compared.append(len(one.sizes))
        return likeness(index, one, other)

    monkeypatch.setattr(Index, "likeness", counted)
    monkeypatch.setattr(threads, "cores", lambda: 1)
    candidate_pairs([cells[-100:] for cells in texts], [np.arange(100.0)])  # loads the libraries
    tracemalloc.start()
    left, right = candidate_pairs(texts, numbers)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert sum(compared) < 500 * count and len(left) < 18 * count and peak < 40e6
    assert len(np.union1d(left, right)) == count


@pytest.mark.parametrize(
    ("cells", "pairs"), [([], 0), (["a"], 0), (["a", "b"], 1), ([""] * 50, 49), (["\ud800"] * 2, 1)]
)
def test_the_smallest_inputs(cells, pairs):
    assert len(candidate_pairs([column(cells)], [np.full(len(cells), np.nan)])[0]) == pairs
