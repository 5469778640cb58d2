"""`audit report --later`: a clustering made after the draw in, its share of δ out."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from pattern_bounds.errors import InputError
from pattern_bounds.patterns.audit.folder.directory import Folder
from pattern_bounds.patterns.audit.folder.unchanged import aligned, clustering_in
from pattern_bounds.patterns.audit.folder.uses import ReviewUse, add_use, read_uses
from pattern_bounds.patterns.audit.inference.candidates import check_size
from pattern_bounds.patterns.audit.inference.design import fingerprint
from pattern_bounds.patterns.audit.output.assemble import Family
from pattern_bounds.reading.context import counted
from pattern_bounds.reading.table import ROW_NUMBERS, Table
from pattern_bounds.report.result import Notice


@dataclass(frozen=True)
class LaterTry:
    """`tries` counts the different clusterings that the folder has met, these included."""

    family: Family
    is_reserved: bool
    tries: int
    warnings: list[Notice]


def try_later(folder: Folder, table: Table, columns: Sequence[str], delta: float) -> LaterTry:
    """The first tries take the places that the draw reserved. Any other spends a δ of its own."""
    plan, earlier = folder.plan, read_uses(folder.path)
    if any(use.learned for use in earlier):
        raise InputError(
            f"A matcher has learned from the reviews in {folder.path} (discover --answers), so "
            "they certify no later clustering. Run 'pbound audit draw' on it, into a new folder."
        )
    if plan.id_column == ROW_NUMBERS:
        raise InputError(
            "--later matches records by id, and the draw had none. Draw again with ids."
        )
    check_size(table.rows, len(columns))
    try:
        rows = aligned(folder, table)
        found = [
            replace(clustering_in(folder, table, c, rows), name=f"{c} (later)") for c in columns
        ]
    except InputError as error:
        raise InputError(f"{error} --later must cluster the very records of the draw.") from None
    use, repeats = ReviewUse(tried=tuple(fingerprint([one]) for one in found)), []
    try:
        earlier = list(add_use(folder.path, use))
    except InputError as error:
        repeats.append(f"This try could not be counted. {error}")
    order = list(dict.fromkeys(tried for one in (*earlier, use) for tried in one.tried))
    if earlier:
        repeats.append(
            f"--later was used on this folder before, with {counted(len(order), 'clustering')} in "
            "all. A try that an earlier report shaped has no valid bound, and needs a new draw."
        )
    warnings = [Notice(id="repeated-tries", text=" ".join(repeats))] if repeats else []
    reserve = plan.config.reserve
    is_reserved = max(map(order.index, use.tried)) < reserve
    if not is_reserved:
        text = (
            f"The draw reserved {counted(reserve, 'place')} (--reserve), so --later spends a "
            f"further δ: each such try adds {delta:g} to the chance that some bound fails."
        )
        warnings.append(Notice(id="further-delta", text=text))
    family = Family(found, plan.places if is_reserved else len(found), later=True)
    return LaterTry(family, is_reserved, len(order), warnings)
