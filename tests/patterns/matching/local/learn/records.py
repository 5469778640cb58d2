"""Simulated records of people, and a short way to learn a score from them."""

import numpy as np
import pandas as pd

from pattern_bounds.options.reading import ReadingOptions
from pattern_bounds.patterns.matching.local.learn.fit import learn_score
from pattern_bounds.reading.load import read_table

SYLLABLES = ["an", "be", "cor", "da", "el", "fin", "go", "ha", "ir", "jo", "ku", "lem", "mo", "nor"]


def people(count=150, seed=0):
    """Up to three records a person, with typing errors and empty cells."""
    rng = np.random.default_rng(seed)

    def word():
        return "".join(rng.choice(SYLLABLES, 3)).title()

    def typed(text, alphabet):
        at = rng.integers(1, len(text))
        return (
            text[:at] + rng.choice(list(alphabet)) + text[at + 1 :] if rng.random() < 0.3 else text
        )

    rows = []
    for person in range(count):
        name, phone = f"{word()} {word()}", str(rng.integers(10**6, 10**7))
        born = np.datetime64("1950-01-01") + rng.integers(20_000)
        height, eyes = rng.normal(170, 10), rng.choice(["blue", "brown", "green"])
        rows += [
            {
                "pattern": str(person),
                "name": typed(name, "aeiou"),
                "phone": typed(phone, "0123456789") if rng.random() < 0.8 else "",
                "born": str(born + rng.choice([0, 0, 0, 1])),
                "height": f"{rng.normal(height, 1):.1f}",
                "eyes": eyes,
                "noise": f"{rng.random():.3f}",
            }
            for _ in range(1 + person % 3)
        ]
    return pd.DataFrame(rows)


def patterns_of(frame):
    return frame["pattern"].astype(int).to_numpy()


def fit_mask(frame):
    return patterns_of(frame) % 10 < 4


def table_of(frame, **reading):
    return read_table(frame, ReadingOptions(**reading))


def learn(frame, *, table=None, rows=None, collections=None, fit=None, features=None, **how):
    return learn_score(
        table or table_of(frame),
        np.arange(len(frame)) if rows is None else rows,
        patterns_of(frame),
        np.zeros(len(frame), dtype=int) if collections is None else collections,
        fit_mask(frame) if fit is None else fit,
        features=features,
        reserved={"pattern": "the label"},
        rng=np.random.default_rng(0),
        **how,
    )


def pairs_among(mask):
    members = np.flatnonzero(mask)
    left, right = np.triu_indices(len(members), 1)
    return members[left], members[right]


def column(learned, name):
    return next(use for use in learned.columns if use.name == name)
