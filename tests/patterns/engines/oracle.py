"""The definitions, spelled out with itertools. Observations are the row numbers of a frame."""

import math
from fractions import Fraction
from itertools import combinations, product
from statistics import fmean

import numpy as np
from scipy.special import betaincinv


def subsets(members):
    return [set(c) for size in range(1, len(members) + 1) for c in combinations(members, size)]


def groups_of(frame, column):
    return [list(rows.index) for _, rows in frame.groupby(column)]


def component(start, members, passes):
    reached = {start}
    while more := {b for a in reached for b in members if b not in reached and passes(a, b)}:
        reached |= more
    return reached


def linked(linkage, score, threshold, collection):
    """The set function of a threshold on `score(a, b)`, which is None for an absent pair."""

    def passes(a, b):
        return score(a, b) is not None and score(a, b) >= threshold

    def f(members):
        pairs = list(combinations(members, 2))
        if linkage == "complete" or not pairs:
            return all(passes(*pair) for pair in pairs)
        if linkage == "average":
            listed = [Fraction(str(score(*pair))) for pair in pairs if score(*pair) is not None]
            return bool(listed) and sum(listed) / len(pairs) >= Fraction(str(threshold))
        within = members if linkage == "single" else collection
        return set(members) <= component(min(members), within, passes)

    return f


def selected_sets(selector, patterns):
    everyone = [x for pattern in patterns for x in pattern]
    if selector == "pairs":
        return [set(pair) for pair in combinations(everyone, 2)]
    if selector == "all":
        return subsets(everyone)
    found = set()
    for pattern in patterns:
        for subset in subsets(pattern):
            found.add(frozenset(subset))
            found.update(frozenset(subset | {x}) for x in everyone if x not in pattern)
    return [set(members) for members in found]


def distance(f, g, sets):
    return math.sqrt(fmean((f(members) - g(members)) ** 2 for members in sets)) if sets else 0.0


def truth(patterns):
    return lambda members: any(members <= set(pattern) for pattern in patterns)


def block_loss(f, selector, patterns):
    return distance(f, truth(patterns), selected_sets(selector, patterns))


def bcubed_loss(f, patterns):
    everyone = [x for pattern in patterns for x in pattern]
    precisions, recalls = [], []
    for pattern in patterns:
        for x in pattern:
            group = {y for y in everyone if f({x, y})}
            precisions.append(len(group & set(pattern)) / len(group))
            recalls.append(len(group & set(pattern)) / len(pattern))
    precision, recall = fmean(precisions), fmean(recalls)
    return 1 - 2 * precision * recall / (precision + recall)


def miss(f, selector, pattern):
    sets = subsets(pattern) if selector == "greedy" else selected_sets("pairs", [pattern])
    return fmean(1 - f(members) for members in sets) if sets else 0.0


def link(f, selector, pattern, other):
    sets = subsets(pattern) if selector == "greedy" else [{x} for x in pattern]
    return sum(fmean(f(members | {x}) for members in sets) for x in other)


def individual_parts(f, selector, patterns):
    """Each pattern's miss and false-link rate, as two arrays."""
    rates = []
    for pattern in patterns:
        others = [other for other in patterns if other is not pattern]
        links = sum(link(f, selector, pattern, other) for other in others)
        rates.append(links / sum(map(len, others)))
    return np.array([miss(f, selector, pattern) for pattern in patterns]), np.array(rates)


def pair_quality(f, collections):
    """`f(collection)` is the set function there; each collection is a list of patterns."""
    verdicts = [
        (f(patterns)(pair) >= 0.5, truth(patterns)(pair))
        for patterns in collections
        for pair in selected_sets("pairs", patterns)
    ]
    precision = [true for links, true in verdicts if links]
    recall = [links for links, true in verdicts if true]
    return fmean(precision) if precision else None, fmean(recall) if recall else None


def rademacher(columns):
    n = len(columns[0])
    return fmean(
        max(abs(sum(s * v for s, v in zip(signs, column, strict=True))) for column in columns) / n
        for signs in product((-1, 1), repeat=n)
    )


def entropy_integral(points, metric):
    centres, radii = [0], []
    while len(radii) < points:
        gaps = [min(metric(k, centre) for centre in centres) for k in range(points)]
        radii.append(max(gaps))
        centres.append(gaps.index(max(gaps)))
    return sum((radii[k - 2] - radii[k - 1]) * math.sqrt(math.log(k)) for k in range(2, points + 1))


def betting_limit(x, delta, w=1):
    """Bisection on the literal mixture of products."""
    stakes = np.sin(np.pi * (np.arange(32)[:, None] + 0.5) / 64) ** 2
    low, high = 0.0, 1.0
    for _ in range(30):
        u = (low + high) / 2
        wealth = np.prod(1 + stakes * w * (u - x) / (1 - u), axis=1).mean()
        low, high = (u, high) if wealth < 1 / delta else (low, u)
    return high


def bracketed_limit(x, delta, limit):
    """Every point of the grid in turn."""
    n = len(x)
    for j in range(1, math.ceil(1.5 * math.pi * math.sqrt(n))):
        count, level = n * math.sin(j / (3 * math.sqrt(n))) ** 2, 4 * delta / ((j + 3) * (j + 4))
        point = betaincinv(count + 1, n - count, 1 - level)
        if fmean(x) < point and limit(x, level) < point:
            return point
    return 1.0


def link_scale(sizes, size, level, limit):
    n = len(sizes)
    kappa = (n - 1) / (n - 2) * (1 + (math.sqrt(size) - 1) ** 2 / (n - 1))
    return kappa * size / max(1, size * (1 - limit(1 - np.array(sizes) / size, level)))


def link_shares(f, selector, patterns, partners, size):
    """h for each pair of one pairing."""
    pairs = [(patterns[i], patterns[j]) for i, j in enumerate(partners) if i < j]
    return np.array(
        [(link(f, selector, p, q) + link(f, selector, q, p)) / (2 * size) for p, q in pairs]
    )
