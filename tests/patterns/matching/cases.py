import numpy as np
import pandas as pd

from pattern_bounds.patterns.data.accuracy import pair_accuracy
from pattern_bounds.patterns.matching.answers import PairAnswers
from pattern_bounds.patterns.matching.records import RecordSet
from simulations.two_tables import MEMBER_COLUMNS, two_tables

NOT_COMPARED = ("id", "pattern", "table", "collection")


def records_of(frame, links="all"):
    def codes(name):
        return pd.factorize(frame[name], sort=True)[0] if name in frame else None

    names = [name for name in frame if name not in NOT_COMPARED]
    columns = {name: frame[name].fillna("").astype(str).to_numpy(object) for name in names}
    ids = frame["id"].astype(str).to_numpy(object) if "id" in frame else None
    return RecordSet(columns, codes("table"), codes("collection"), links, ids=ids)


def truth_of(frame):
    return pd.factorize(frame["pattern"])[0]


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


def answered(matcher, truth, rounds, count):
    """The matching before each round of its own questions, and after the last."""
    triples, found = [], [matcher.match()]
    for _ in range(rounds):
        left, right = found[-1].questions(count)
        triples += zip(left, right, truth[left] == truth[right], strict=True)
        found.append(matcher.match(answers_of(*triples)))
    return found, triples
