"""The counterexamples of docs/theory/corrections.md, computed."""

from fractions import Fraction

import numpy as np
from pytest import approx
from scipy.stats import binom

from pattern_bounds.patterns.engines.bounds.individual_certified import tail_mean_size
from pattern_bounds.patterns.engines.bounds.individual_repaired import ClassMean, repaired
from pattern_bounds.patterns.engines.bounds.individual_theorems import published
from pattern_bounds.stats.upper_limit import upper_limit
from tests.patterns.engines import oracle


def tagged_patterns(tags):
    return [[(tag, member) for member in range(5)] for tag in tags]


def remembering(known_tags):
    """f_A: right on every set, but for a newcomer with an unknown tag beside two or more others."""

    def f(members):
        tags = [tag for tag, _ in members]
        if len(set(tags)) == 1:
            return 1
        return len(members) > 2 and min(tags, key=tags.count) not in known_tags

    return f


def losses(f, patterns):
    misses, rates = oracle.individual_parts(f, "greedy", patterns)
    return (misses + rates) / 2


def quasi_rademacher(n):
    """With u unknown tags, L̃(Pⱼ) = −½ + (13/31)·(unknown tags but Pⱼ's own)/(n − 1).

    For a given u the signed sum is linear in the unknown patterns' signs, so it is extreme when
    they are as positive, or as negative, as can be. It is then linear in u between the corners.
    """
    plus = np.arange(n + 1)
    minus, total = n - plus, 2 * plus - n
    corners = [(0, 0), (plus, plus), (minus, -minus), (n, total)]
    sums = [-total / 2 + 13 / 31 * (u * total - signed) / (n - 1) for u, signed in corners]
    return binom.pmf(plus, n, 0.5) @ np.abs(sums).max(axis=0) / n


def test_the_closed_form_of_the_complexity_matches_enumeration():
    patterns = tagged_patterns(range(5))
    known = [set(), *oracle.subsets(range(5))]
    shifted = [losses(remembering(tags), patterns) - 0.5 for tags in known]
    assert oracle.rademacher(shifted) == approx(0.1875)
    assert quasi_rademacher(5) == approx(0.1875)


def test_theorem_5_2_fails_for_a_rich_class():
    sample, fresh = range(4), range(10, 14)
    f = remembering(set(sample))
    assert losses(f, tagged_patterns(sample)).tolist() == [0] * 4
    true_risk = losses(f, tagged_patterns(fresh)).mean()
    assert true_risk == approx(13 / 31)

    complexity = quasi_rademacher(10_000)
    claim = published(10_000, 0.05, 0.5, max_size=5, quasi_rademacher=complexity)[0]
    assert (complexity, claim.value) == approx((0.003989, 0.333923), abs=1e-6)
    assert claim.value < true_risk
    assert not published(10_000, 0.05, 0.5, max_size=5, candidates=2**100)[0].proven


def test_the_repair_covers_the_same_class():
    # h is 0, 13/31 or 26/31, and A can give 26/31 to exactly the pairs of either sign.
    def complexity_of_h(pairs):
        return 26 / 31 * binom(pairs, 0.5).expect(lambda j: np.maximum(j, pairs - j)) / pairs

    patterns, known = tagged_patterns(range(6)), [set(), *oracle.subsets(range(6))]
    partners = [1, 0, 3, 2, 5, 4]
    links = [oracle.link_shares(remembering(a), "greedy", patterns, partners, 5) for a in known]
    assert oracle.rademacher(links) == approx(complexity_of_h(3))

    # No candidate misses anything, and the zero function misses everything.
    n = 10_000
    misses = ClassMean(0, binom(n, 0.5).expect(lambda j: np.abs(2 * j - n)) / n)
    settings = {"max_size": 5, "alpha": 0.5, "delta": 0.05, "eta": 0, "limit": upper_limit}
    row = repaired(misses, ClassMean(0, complexity_of_h(n // 2)), np.full(n, 5), **settings)
    assert row.value == approx(0.5071, abs=1e-4)
    assert row.value > 13 / 31


def test_lemma_5_5_is_too_low():
    c, rate, start = 1, Fraction(1, 10), 1
    # Pr[size > b] = λᵇ, so the tail condition holds with equality.
    mean = float(sum(size * (rate ** (size - 1) - rate**size) for size in range(1, 60)))
    claim = float(start + c * rate ** (start + 1) / (1 - rate) * (start + 1 / (1 - rate)))
    assert (mean, claim) == approx((1.111111, 1.023457), abs=1e-6)
    assert tail_mean_size(c, float(rate), start) == approx(mean)
