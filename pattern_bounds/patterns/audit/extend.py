"""`audit draw --more`, `--follow-up` and `--restore`: a folder in, a longer worksheet out."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

import numpy as np

from pattern_bounds.errors import InputError
from pattern_bounds.options.declare import flag
from pattern_bounds.options.reading import FileOptions
from pattern_bounds.patterns.audit.folder import worksheet
from pattern_bounds.patterns.audit.folder.directory import PLAN, WORKSHEET, Folder
from pattern_bounds.patterns.audit.folder.lock import locked
from pattern_bounds.patterns.audit.folder.marks import read_sheet
from pattern_bounds.patterns.audit.folder.plan import FORMAT, AuditPlan, plan_bytes, read_plan
from pattern_bounds.patterns.audit.folder.reviews import all_marks, deleted_draws, read_reviews
from pattern_bounds.patterns.audit.folder.spell_out import reopen, with_other_copies
from pattern_bounds.patterns.audit.folder.unchanged import check_unchanged
from pattern_bounds.patterns.audit.inference.components import Component, JoinedReviews
from pattern_bounds.patterns.audit.inference.design import chances, draw_records, sample_key
from pattern_bounds.patterns.audit.limits import MAX_DRAWS
from pattern_bounds.patterns.audit.options import DrawOptions
from pattern_bounds.patterns.audit.output.summary import draw_summary
from pattern_bounds.patterns.audit.result import AuditDraw
from pattern_bounds.patterns.audit.review.suggestions import Suggester, check_rows
from pattern_bounds.report.files import write_all


def extend(data: Any, options: DrawOptions) -> AuditDraw:
    folder = Folder.open(options.into)
    plan, config, reading = folder.plan, folder.plan.config, options.for_side_file()
    folder.refuse_to_overwrite({"--output": options.output, "--plot": options.plot})
    _check_extension(plan, options)
    if not options.as_drawn:
        check_unchanged(folder, data)
    chance, suggester = chances(*folder.store.clusterings), Suggester.of(folder)
    draws = [one.model_copy(update={"chance": float(chance[one.record])}) for one in plan.draws]
    if options.more is not None:
        size, key = len(draws) + options.more, sample_key(plan.fingerprint, config)
        drawn = draw_records(chance, size, config.seed, key)[len(draws) :]
        draws += suggester.draws(drawn, chance, earlier=draws)
    plan = plan.model_copy(update={"format": FORMAT, "draws": tuple(draws)})
    if options.follow_up:
        reviews = read_reviews(folder, all_marks(folder, reading, side=True))
        plan = _followed_up(plan, reviews, suggester)
    # The marks are read again, since the search may take a minute in which a reviewer saves.
    with locked(folder.path):
        if read_plan(folder.path / PLAN) != folder.plan:
            raise InputError(f"Another command has just extended {folder.path}. Run this again.")
        longer = Folder(folder.path, plan, folder.store)
        sheets = all_marks(longer, reading, side=True)
        reviews, missing = read_reviews(longer, sheets), deleted_draws(sheets, plan)
        reopened = dict(_unanswered(plan, reviews)) if options.follow_up or options.restore else {}
        slots = _write(longer, folder.plan, reading, reviews, missing, reopened)
    known = [draw for draw in plan.draws if reviews.is_known(draw.record)]
    candidates = folder.store.clusterings[0]
    return draw_summary(plan, folder.path, missing, slots, candidates, chance, reviewed=len(known))


def _followed_up(plan: AuditPlan, reviews: JoinedReviews, suggester: Suggester) -> AuditPlan:
    """Lists the neighbours of each confirmed match, under the first draw of its cluster."""
    open_ends = {
        one: sorted(one.members - one.followed) for one in reviews.components if one.is_whole
    }
    lists = suggester.neighbours(
        np.array([r for rows in open_ends.values() for r in rows], np.intp)
    )
    draws = list(plan.draws)
    for component, matches in open_ends.items():
        at = next(review.draw for review in component.reviews if review.done) - 1
        draw = draws[at]
        new = suggester.merged(
            [lists[row] for row in matches], component.members | component.rejected
        )
        update = {"suggested": (*draw.suggested, *new), "followed": (*draw.followed, *matches)}
        draws[at] = draw.model_copy(update=update | {"follow_ups": draw.follow_ups + len(new)})
    check_rows(sum(len(draw.shown) for draw in draws))
    return plan.model_copy(update={"draws": tuple(draws)})


def _unanswered(plan: AuditPlan, reviews: JoinedReviews) -> Iterator[tuple[int, Component]]:
    """The finished draws whose lists hold rows that were never shown, or were deleted."""
    for component in reviews.components:
        if component.disputed or component.is_unsure:
            continue
        left = set(component.unresolved)
        for review in component.reviews:
            if review.done and not left.isdisjoint(listed := plan.draws[review.draw - 1].suggested):
                left.difference_update(listed)
                yield review.draw, component


def _write(
    folder: Folder,
    before: AuditPlan,
    reading: FileOptions,
    reviews: JoinedReviews,
    missing: Sequence[int],
    reopened: Mapping[int, Component],
) -> list[worksheet.Slot]:
    plan, path = folder.plan, folder.path / WORKSHEET
    columns, kept = worksheet.header(plan), list[worksheet.SheetRow]()
    if path.exists():
        whole = reading.model_copy(update={"index_column": "keep", "extra_rows": "keep"})
        columns, kept = worksheet.kept_rows(plan, read_sheet(path, whole, side=True), folder.store)
    wanted = worksheet.slots_of(plan, missing) + [
        (number, position)
        for number, component in reopened.items()
        for position, row in enumerate(plan.draws[number - 1].shown)
        if not position or row in component.unresolved
    ]
    keys = {row.get("key") for row in kept}
    slots = [slot for slot in dict.fromkeys(wanted) if worksheet.row_key(*slot) not in keys]
    rows = worksheet.merged_rows(kept, worksheet.rows_of(plan, slots, folder.store))
    if plan == before and not (slots or reopened):
        return slots
    rows = with_other_copies(rows, folder, reviews.reviews)
    reopen(rows, plan, reopened)
    sheet = worksheet.worksheet_bytes(plan, columns, rows)
    # The plan goes first: if the process is killed between the two, --restore completes the work.
    plan_path, original = folder.path / PLAN, (folder.path / PLAN).read_bytes()
    try:
        write_all({plan_path: plan_bytes(plan)} | ({path: sheet} if slots or reopened else {}))
    except InputError as error:
        if plan_path.read_bytes() != original:
            write_all({plan_path: original})
        raise InputError(
            f"{error} If a spreadsheet has it open, close it. Nothing was changed."
        ) from None
    return slots


def _check_extension(plan: AuditPlan, options: DrawOptions) -> None:
    for name, value in options.recorded().items():
        differs = value != getattr(plan.config, name, None)
        if differs and name in options.model_fields_set - {"side_reading", "pairs", "against_file"}:
            raise InputError(f"{flag(name)} was fixed at the first draw. Leave it out.")
    if options.more is None:
        return
    if not plan.config.open_ended:
        raise InputError(
            f"This audit has a fixed size of {len(plan.draws):,}, and its bounds would not hold if "
            "it were extended. Draw a new one, with a larger --size or with --open-ended."
        )
    if len(plan.draws) + options.more > MAX_DRAWS:
        raise InputError(f"An audit has at most {MAX_DRAWS:,} draws. Give a smaller --more.")
