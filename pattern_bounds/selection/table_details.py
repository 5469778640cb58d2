"""Print the sections of a report that --details adds."""

from pattern_bounds.report.page import Page
from pattern_bounds.report.text import rounded, rounded_down, rounded_up
from pattern_bounds.selection.pattern_sections import Column, PairCounts
from pattern_bounds.selection.report import UNITS, Published, Report


def print_details(page: Page, report: Report) -> None:
    if report.engine == "mixing":
        _series_details(page, report)
    else:
        _pattern_details(page, report)
    _published(page, report)
    page.heading("Assumptions")
    for assumption in report.assumptions:
        page.item(f"{assumption.id} ({assumption.status}): {assumption.text}")


def _pattern_details(page: Page, report: Report) -> None:
    selected = report.selected
    page.heading("What the bound means")
    if report.engine == "block":
        page.item("It is on the expected loss on a new collection from the same source.")
    else:
        page.item(
            "It is on the expected loss on a new collection of the same size, "
            f"{report.data.certified_units:,} patterns."
        )
    if selected.parts:
        parts = {"Misses": selected.parts.miss, "False links": selected.parts.false_link}
        for name, part in parts.items():
            page.item(f"{name}: {rounded(part.empirical_risk)}, at most {rounded_up(part.bound)}.")
    if sampling := report.sampling:
        units = UNITS[report.engine]
        floor = f" A sampled loss is at least {rounded(sampling.floor)}." if sampling.floor else ""
        sampled = f"{sampling.units:,} of the {units}"
        page.item(f"Sets were sampled in {sampled}, {sampling.size:,} in each.{floor}")
    if not report.data.exact:
        page.item("The empirical risk is estimated by sampling. The bound holds all the same.")
    if report.pairs:
        page.heading("Scored pairs")
        page.item(_pair_counts(report.pairs))
    if report.columns:
        page.heading("Columns of the learned score")
        page.table(("column", "kind", "weight"), map(_column, report.columns), "lll")


def share(value: float | None) -> str:
    return "undefined" if value is None else f"{value:.3f}"


def _pair_counts(pairs: PairCounts) -> str:
    return (
        f"{pairs.used:,} pairs used, from {pairs.rows:,} rows scored by '{pairs.score}'. "
        f"In both orders: {pairs.reversed:,}. Repeated: {pairs.repeated:,}. "
        f"Self pairs: {pairs.self_pairs:,}. With unknown ids: {pairs.unknown_ids:,}. "
        f"Across collections: {pairs.across_collections:,}."
    )


def _column(column: Column) -> tuple[str, str, str]:
    weight = f"left out: {column.reason}" if column.weight is None else f"{column.weight:.3f}"
    return column.name, column.kind, weight


def _series_details(page: Page, report: Report) -> None:
    page.heading("What the bound means")
    page.item("It is on the long-run mean loss, not on that of the next period.")
    if capped := report.selected.capped_share:
        page.item(f"The cap of {report.largest_loss:g} cut {rounded(100 * capped)}% of the losses.")
    if layout := report.layout:
        page.item(
            f"Blocks: {layout.blocks:,} of length {layout.length:,}, with gaps of {layout.gap:,}."
        )
        if layout.floor is not None:
            page.item("The blocks gave less, and the bound was raised to allow for slow swings.")
    if approximate := report.approximate:
        bound = rounded_up(approximate.bound)
        page.item(f"Approximate, with no guarantee: a block bootstrap gives {bound}.")
    if report.leads:
        page.heading(f"Long-run lead over '{report.leads[0].over}', at a δ of its own")
        rows = (
            (
                lead.model + " (no guarantee)" * lead.contradicted,
                rounded(lead.estimate),
                rounded_down(lead.lower),
                rounded_up(lead.upper),
            )
            for lead in report.leads
        )
        page.table(("candidate", "observed", "at least", "at most"), rows, "lrrr")
    if report.sensitivity:
        page.heading("If dependence lasted shorter or longer")
        page.table(
            ("duration", *(f"×{row.factor:g}" for row in report.sensitivity)),
            [("bound", *(rounded_up(row.bound) for row in report.sensitivity))],
            "l" + "r" * len(report.sensitivity),
        )


def _published(page: Page, report: Report) -> None:
    page.heading("Published bounds, each at its own δ")
    by_note: dict[str, list[str]] = {}
    for row in report.published:
        if row.value is None:
            by_note.setdefault(row.note, []).append(row.id)
        else:
            _theorem(page, row, row.value)
    for note, ids in by_note.items():
        page.item(f"No value for {', '.join(ids)}: {note}")


def _theorem(page: Page, row: Published, value: float) -> None:
    standing = "guaranteed" if row.guaranteed else "not guaranteed"
    page.item(f"{row.id}: {rounded_up(value)} ({'vacuous, ' if row.vacuous else ''}{standing})")
    terms = " + ".join(f"{name} {rounded(term)}" for name, term in row.terms.items())
    page.say(f"= {terms}", indent=4, hang=2)
