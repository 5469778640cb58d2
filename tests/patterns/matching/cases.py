import numpy as np
import pandas as pd

from pattern_bounds.patterns.data.accuracy import pair_accuracy
from pattern_bounds.patterns.matching.answers import PairAnswers
from simulations.record_sets import truth_of
from simulations.two_tables import MEMBER_COLUMNS, two_tables


def f1_of(found, frame):
    return pair_accuracy(found.clusters, truth_of(frame)).f1


def stacked(records, seed=0):
    customers, members = two_tables(records, seed).values()
    members = members.rename(columns={new: old for old, new in MEMBER_COLUMNS.items()})
    both = pd.concat([customers.assign(table=0), members.assign(table=1)], ignore_index=True)
    return both.drop(columns="birth_date")


def answers_of(*triples):
    left, right, same = map(np.array, zip(*triples, strict=True))
    return PairAnswers(left, right, same.astype(bool))
