"""docs/theory/audit.md, followed to the letter with sets and fractions."""

from fractions import Fraction

from pattern_bounds.stats.limits import LIMITS

METRICS = ("bcubed_precision", "bcubed_recall", "pair_precision", "pair_recall")


def clusters(labels):
    """Each record's cluster as a set. An empty label is a cluster of one."""
    return [
        frozenset(s for s, other in enumerate(labels) if other == label)
        if label
        else frozenset([r])
        for r, label in enumerate(labels)
    ]


def closed(count, pairs, threshold):
    found = [frozenset([r]) for r in range(count)]
    for left, right, score in pairs:
        if score >= threshold:
            joined = found[left] | found[right]
            found = [joined if r in joined else cluster for r, cluster in enumerate(found)]
    return found


def weight_and_error(metric, true, predicted):
    shared = len(true & predicted)
    size = len(predicted if metric.endswith("precision") else true)
    if metric.startswith("bcubed"):
        return 1, 1 - Fraction(shared, size)
    return size - 1, 1 - Fraction(shared - 1, size - 1) if size > 1 else 0


def ceilings(metric, candidate, max_size):
    if metric == "pair_precision":
        return [len(cluster) - 1 for cluster in candidate]
    return [1 if metric != "pair_recall" else (max_size or 1) - 1] * len(candidate)


def changed(new, old):
    return [int(ours != theirs) for ours, theirs in zip(new, old, strict=True)]


def chances(candidates, old=None, max_size=None):
    weights = [ceilings(metric, one, max_size) for one in candidates for metric in METRICS]
    weights += [changed(one, old) for one in candidates if old]
    shares = [[Fraction(t, sum(ts)) for t in ts] for ts in weights if sum(ts)]
    largest = [max(column) for column in zip(*shares, strict=True)]
    return [share / sum(largest) for share in largest]


def pairs_of(terms, ceiling, p, reached):
    """(x, w) for each reviewed draw. `terms` holds each record's (t, x)."""
    scale = max(top / chance for top, chance in zip(ceiling, p, strict=True)) or 1
    found = []
    for cluster in filter(None, reached):
        weight = sum(terms[r][0] for r in cluster)
        error = sum(terms[r][0] * terms[r][1] for r in cluster)
        found.append(
            (error / weight if weight else 0, weight / (scale * sum(p[r] for r in cluster)))
        )
    return found


def interval(terms, ceiling, p, reached, level, limit):
    """`reached` has each draw's true cluster, or None if it was skipped."""
    found = pairs_of(terms, ceiling, p, reached)
    total = sum(w for _, w in found)
    estimate = float(1 - sum(x * w for x, w in found) / total) if total else None
    if not sum(ceiling):
        return {"estimate": estimate, "lower": None, "upper": None}
    worst = [1] * reached.count(None)
    w = [float(w) for _, w in found] + worst
    return {
        "estimate": estimate,
        "lower": 1 - LIMITS[limit]([float(x) for x, _ in found] + worst, level, w),
        "upper": LIMITS[limit]([float(1 - x) for x, _ in found] + worst, level, w),
    }


def terms_of(metric, truth, candidate):
    return [weight_and_error(metric, *both) for both in zip(truth, candidate, strict=True)]


def metrics(truth, candidate, p, reached, level, max_size=None, limit="gaffke"):
    def at(metric, level):
        terms, ceiling = terms_of(metric, truth, candidate), ceilings(metric, candidate, max_size)
        return interval(terms, ceiling, p, reached, level, limit)

    found = {metric: at(metric, level) for metric in METRICS}
    for kind in ("bcubed", "pair"):
        first, second = at(f"{kind}_precision", level / 2), at(f"{kind}_recall", level / 2)
        found[f"{kind}_f1"] = {side: harmonic(first[side], second[side]) for side in first}
    return found


def harmonic(a, b):
    return None if None in (a, b) else 2 * a * b / (a + b) if a + b else 0


def gain(metric, truth, new, old, p, reached, level):
    t = changed(new, old)
    errors = zip(t, terms_of(metric, truth, new), terms_of(metric, truth, old), strict=True)
    terms = [(weight, (1 + ours[1] - theirs[1]) / 2) for weight, ours, theirs in errors]
    found = interval(terms, t, p, reached, level, "gaffke")
    return {side: sum(t) / len(t) * (2 * value - 1) for side, value in found.items()}


def exact(metric, truth, candidate):
    """Pair metrics by listing the pairs, which owes nothing to the weights above."""
    if metric.startswith("bcubed"):
        return float(1 - sum(x for _, x in terms_of(metric, truth, candidate)) / len(truth))
    true, found = (
        {(r, s) for r, c in enumerate(p) for s in c if r < s} for p in (truth, candidate)
    )
    return len(true & found) / len(found if metric == "pair_precision" else true)


def settled(reviews, drawn):
    """Each draw's true cluster by the rules for partial reviews, or None if it is skipped."""
    found = []
    for record in drawn:
        cluster = {record}
        for _ in reviews:
            for one in reviews:
                if cluster & {one.record, *one.same}:
                    cluster |= {one.record, *one.same}
        inside = [one for one in reviews if one.record in cluster]
        apart = [{one.record, row} for one in reviews for row in one.different]
        listed = {row for one in inside if one.done or one.same for row in one.listed}
        whole = (
            any(one.done for one in inside)
            and not any(one.unsure for one in inside)
            and not any(pair <= cluster for pair in apart)
            and all(any({row, r} in apart for r in cluster) for row in listed - cluster)
        )
        found.append(frozenset(cluster) if whole else None)
    return found
