"""An audit's joined reviews in; which draws count as skipped and why, and other warnings, out."""

from collections.abc import Callable, Iterator, Sequence

from pattern_bounds.patterns.audit.folder.directory import Folder
from pattern_bounds.patterns.audit.folder.marks import Marks
from pattern_bounds.patterns.audit.folder.plan import AuditPlan
from pattern_bounds.patterns.audit.inference.components import Component, JoinedReviews, Review
from pattern_bounds.patterns.audit.inference.coverage import END_OF_A_LIST, list_coverage
from pattern_bounds.patterns.audit.result import ReviewCounts
from pattern_bounds.patterns.audit.review.list_length import MOST_TIMES_USUAL
from pattern_bounds.patterns.audit.words import draws_named, pbound
from pattern_bounds.reading.context import shown
from pattern_bounds.report.result import Notice

SHORT_LISTS = "short-lists"
MOSTLY = 0.8
NEARLY_ALL = 0.9
# In multiples of --look-alikes. A shorter list ended because the likeness fell.
LONG_LIST = 4


def about_reviews(
    folder: Folder, sheets: Sequence[Marks], reviews: JoinedReviews
) -> tuple[ReviewCounts, list[Notice]]:
    plan = folder.plan

    def draws(wanted: Callable[[Component], object]) -> tuple[int, ...]:
        records = {row for one in reviews.components if wanted(one) for row in one.members}
        return tuple(n for n, draw in enumerate(plan.draws, 1) if draw.record in records)

    coverage = list_coverage(reviews.components)
    counts = ReviewCounts(
        disputed=draws(lambda one: _dispute(one) is not None),
        unresolved=draws(lambda one: one.is_done and one.unresolved and _dispute(one) is None),
        matches=coverage.matches,
        matches_at_the_end=coverage.at_the_end,
    )
    deleted = draws(lambda one: one.is_done and one.unresolved and not one.is_unsure)
    unfinished = draws(lambda one: not (one.is_done or one.is_unsure) and len(one.members) > 1)
    unmarked = sorted({number for marks in sheets for number in marks.unmarked_additions})
    cut = sorted(
        {one.draw for one in reviews.reviews if one.done and _may_go_on(one, plan)}
        | {*draws(lambda one: _has_no_edge(one, plan))}
    )
    texts = {
        "reviews-disagree": " ".join(_disagreements(folder, reviews, counts.disputed, deleted)),
        "unmarked-rows": unmarked
        and f"A row added to {draws_named(unmarked)} has no mark. Mark it y or n.",
        "unfinished-draws": unfinished
        and f"Matches are marked in {draws_named(unfinished)}, but not the drawn row. Put y there "
        "too, or the draw counts as skipped.",
        "cut-short": cut
        and f"In {draws_named(cut)}, nearly every suggestion matches and no row was added. Search "
        "for further matches: one that is missed makes the bounds wrong.",
        SHORT_LISTS: _short_lists(folder, reviews, counts, coverage.is_short or bool(cut)),
    }
    return counts, [Notice(id=name, text=str(text)) for name, text in texts.items() if text]


def _dispute(component: Component) -> tuple[Review, int] | None:
    """A review that rejects or doubts a record which another has settled, and that record."""
    for review in component.reviews:
        doubts = review.unsure & (component.members | component.rejected)
        if rows := review.different & component.members | doubts:
            return review, min(rows)
    return None


def _disagreements(
    folder: Folder, reviews: JoinedReviews, disputed: Sequence[int], deleted: Sequence[int]
) -> Iterator[str]:
    if disputed:
        component = reviews.around(folder.plan.draws[disputed[0] - 1].record)
        review, row = _dispute(component) or (component.reviews[0], 0)
        says = "rejects" if row in review.different else "has a ? for"
        yield (
            f"Reviews disagree, which skips {draws_named(disputed)}. In {review.file}, draw "
            f"{review.draw} {says} {shown(folder.store.name(row))}, and other marks say otherwise. "
            "Correct one, or remove an old copy of the worksheet."
        )
    if deleted := [number for number in deleted if number not in disputed]:
        restore = pbound("audit", "draw", "--restore", "--into", folder.path)
        yield (
            f"Listed rows have no answer, which skips {draws_named(deleted)}. Mark them, and put y "
            f"on the drawn row again. If worksheet.csv lacks them, run: {restore}"
        )


def _short_lists(folder: Folder, reviews: JoinedReviews, counts: ReviewCounts, short: bool) -> str:
    plan, whole = folder.plan, [one for one in reviews.components if one.is_whole]
    if whole and not (plan.config.look_alikes and plan.features):
        return (
            "No search was made, so the lists hold only what the candidates found. Unless the "
            "reviewer searched for every draw, recall is flattered: draw again with a search."
        )
    if not short:
        return ""
    fix = "Search for more with / in 'audit review', or draw again with more --look-alikes."
    if any(one.members - one.followed for one in whole):
        fix = f"Run: {pbound('audit', 'draw', '--follow-up', '--into', folder.path)}"
    return (
        f"{counts.matches_at_the_end:,} of the {counts.matches:,} matches were at the end of their "
        f"lists or beyond, so more are probably unseen, which flatters recall. {fix}"
    )


def _has_no_edge(component: Component, plan: AuditPlan) -> bool:
    """Among more look-alikes than a list holds, following up finds only the same ones again."""
    size, longest = len(component.members), MOST_TIMES_USUAL * plan.config.look_alikes
    was_searched = any(one.same.difference(one.listed) for one in component.reviews)
    is_full = size > longest > 0 and size >= NEARLY_ALL * (size + len(component.rejected))
    return (
        is_full
        and component.is_whole
        and component.members <= component.followed
        and not was_searched
    )


def _may_go_on(review: Review, plan: AuditPlan) -> bool:
    draw = plan.draws[review.draw - 1]
    if review.followed or not review.same <= set(draw.suggested):
        return False
    if draw.cut is not None:
        return len(review.same) >= MOSTLY * draw.cut
    long_list = LONG_LIST * plan.config.look_alikes
    to_the_end = not review.same.isdisjoint(draw.suggested[-END_OF_A_LIST:])
    return (
        to_the_end
        and len(review.same) >= max(long_list, NEARLY_ALL * len(draw.suggested))
        and long_list > 0
    )
