"""`audit draw`: records and clusterings in, a folder with a sample for clerical review out."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from pattern_bounds.errors import InputError
from pattern_bounds.options.declare import flag
from pattern_bounds.patterns.audit.folder.answers import read_answers
from pattern_bounds.patterns.audit.folder.directory import (
    ANSWERS,
    PLAN,
    STORE,
    WORKSHEET,
    Folder,
    check_new,
    new_folder,
)
from pattern_bounds.patterns.audit.folder.marks import read_marks, read_sheet
from pattern_bounds.patterns.audit.folder.plan import AuditPlan, plan_bytes
from pattern_bounds.patterns.audit.folder.reviews import deleted_draws, gathered
from pattern_bounds.patterns.audit.folder.store import column_groups, write_store
from pattern_bounds.patterns.audit.folder.unchanged import check_unchanged, origin_of
from pattern_bounds.patterns.audit.folder.worksheet import rows_of, worksheet_bytes
from pattern_bounds.patterns.audit.inference.design import (
    chances,
    draw_records,
    fingerprint,
    sample_key,
)
from pattern_bounds.patterns.audit.inference.gate import Demands
from pattern_bounds.patterns.audit.inference.population import (
    columns_named,
    find_collection,
    read_population,
    record_keys,
    shown_features,
)
from pattern_bounds.patterns.audit.limits import MAX_DRAWS
from pattern_bounds.patterns.audit.options import DrawOptions
from pattern_bounds.patterns.audit.output import notices
from pattern_bounds.patterns.audit.output.summary import draw_summary
from pattern_bounds.patterns.audit.result import AuditDraw, AuditedRecords, Chosen
from pattern_bounds.patterns.audit.review.suggestions import (
    WHOLE_CLUSTER,
    MatchSources,
    suggest,
    text_search,
)
from pattern_bounds.patterns.audit.settings import AuditSettings
from pattern_bounds.reading.load import read_table
from pattern_bounds.reading.table import Table
from pattern_bounds.report.files import write_all


def draw(data: Any, options: DrawOptions) -> AuditDraw:
    if not options.needs_data():
        return _extend(data, options)
    into = options.into.expanduser()
    check_new(into)
    limit = notices.limit_for(options.open_ended, options.limit, options.model_fields_set)
    table = read_table(data, options)
    pairs = None if options.pairs is None else read_table(options.pairs, options, role="pairs")
    predicted = columns_named(table, options.predicted, "--predicted")
    against = options.against and table.require(options.against, "--against")
    hidden = [*predicted, *([against] if against else [])]
    collection = find_collection(table, options.collection, hidden)
    keys = record_keys(table, options.id, options.source, collection, pairs, hidden)
    id_column = keys.check("the worksheet")
    features = shown_features(table, options.features, keys.columns, hidden)
    found = read_population(
        keys, collection, predicted, against, pairs, options.score, options.thresholds
    )
    demands = Demands(options.metric, options.min_precision, options.min_recall)
    demands.check(len(found.candidates), options.max_size is not None)

    chance, clusterings = chances(found.candidates, found.against), fingerprint(found.clusterings)
    list_up_to = options.list_up_to or max(WHOLE_CLUSTER, options.max_size or 0)
    settled = found.settled | {"limit": limit, "list_up_to": list_up_to}
    config = AuditSettings(**options.recorded() | settled)
    drawn = draw_records(chance, options.size, options.seed, sample_key(clusterings, config))
    search = text_search(table, features) if options.look_alikes and features else None
    leads = MatchSources(found.clusterings, found.links, search, options.look_alikes, list_up_to)
    draws = suggest(drawn, leads, table, features)

    read = {"data": (data, table)} | ({"pairs": (options.pairs, pairs)} if pairs else {})
    origins = {role: origin_of(source, one, into) for role, (source, one) in read.items()}
    guesses = [guess for _, one in read.values() for guess in one.guesses]
    plan = AuditPlan(
        format=1,
        config=config,
        data=AuditedRecords(sha256=table.sha256, rows=table.rows),
        origins={role: origin for role, origin in origins.items() if origin},
        id_column=id_column,
        source_column=keys.source_column,
        features=tuple(features),
        groups=column_groups(table, keys.columns[::-1], features, hidden),
        candidates=tuple(Chosen(name=c.name, threshold=c.threshold) for c in found.candidates),
        against=against,
        fingerprint=clusterings,
        draws=tuple(draws),
    )
    numbers = range(1, options.size + 1)
    result = draw_summary(plan, into, numbers, found.candidates, chance, found.warnings)
    with new_folder(into) as draft:
        links = found.links if options.open_ended else None
        write_store(draft / STORE, table, plan.groups, found.clusterings, links)
        sheet = worksheet_bytes(plan, rows_of(plan, numbers, table), table)
        write_all({draft / PLAN: plan_bytes(plan), draft / WORKSHEET: sheet})
    noted = AuditedRecords(sha256=table.sha256, rows=table.rows, guesses=tuple(guesses))
    return result.model_copy(update={"data": noted})


def _extend(data: Any, options: DrawOptions) -> AuditDraw:
    """--more and --restore: both add to the worksheet the draws that it lacks."""
    folder = Folder.open(options.into)
    plan, store, config = folder.plan, folder.store, folder.plan.config
    folder.refuse_to_overwrite({"--output": options.output, "--plot": options.plot})
    _check_extension(plan, options)
    if not options.as_drawn:
        check_unchanged(folder, data)
    candidates, against = store.clusterings
    chance = chances(candidates, against)
    if options.more is not None:
        size, key = len(plan.draws) + options.more, sample_key(plan.fingerprint, config)
        drawn = draw_records(chance, size, config.seed, key)[len(plan.draws) :]
        searches = config.look_alikes and plan.features
        leads = MatchSources(
            [*candidates, *([against] if against else [])],
            store.links(),
            text_search(store, plan.features) if searches else None,
            config.look_alikes,
            config.list_up_to,
        )
        draws = (*plan.draws, *suggest(drawn, leads, store, plan.features))
        plan = plan.model_copy(update={"draws": draws})
    # Read after the search, which may take a minute in which a reviewer saves.
    reading = options.for_side_file()
    sheets = {path.name: read_sheet(path, reading, side=True) for path in folder.worksheets()}
    marks = [read_marks(sheet, folder) for sheet in sheets.values()]
    reviews = gathered(marks, read_answers(folder.path / ANSWERS, plan))
    numbers = deleted_draws(marks, plan)
    sheet = worksheet_bytes(
        plan, rows_of(plan, numbers, store), store, kept=_main_sheet(sheets, folder.path)
    )
    if numbers:
        # The plan goes first: if only it is written, --restore completes the worksheet.
        write_all({folder.path / PLAN: plan_bytes(plan), folder.path / WORKSHEET: sheet})
    known = {row for review in reviews for row in review.cluster}
    return draw_summary(plan, folder.path, numbers, candidates, chance, known=known)


def _main_sheet(sheets: Mapping[str, Table], folder: Path) -> Table | None:
    """Found by file and not by name, since some systems take Worksheet.csv for the same one."""
    main = folder / WORKSHEET
    same = (sheet for name, sheet in sheets.items() if main.samefile(folder / name))
    return next(same) if main.exists() else None


def _check_extension(plan: AuditPlan, options: DrawOptions) -> None:
    for name, value in options.recorded().items():
        differs = value != getattr(plan.config, name, None)
        if differs and name in options.model_fields_set - {"side_reading", "pairs"}:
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
