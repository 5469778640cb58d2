"""`audit draw`: records and clusterings in, a folder with a sample for clerical review out."""

from typing import Any

from pattern_bounds.patterns.audit.extend import extend
from pattern_bounds.patterns.audit.folder.directory import (
    PLAN,
    STORE,
    WORKSHEET,
    check_new,
    new_folder,
)
from pattern_bounds.patterns.audit.folder.lock import LOCK
from pattern_bounds.patterns.audit.folder.plan import FORMAT, AuditPlan, plan_bytes
from pattern_bounds.patterns.audit.folder.store import column_groups, write_store
from pattern_bounds.patterns.audit.folder.unchanged import origin_of
from pattern_bounds.patterns.audit.folder.worksheet import (
    header,
    rows_of,
    slots_of,
    worksheet_bytes,
)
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
from pattern_bounds.patterns.audit.one_thread import on_one_blas_thread
from pattern_bounds.patterns.audit.options import DrawOptions
from pattern_bounds.patterns.audit.output import notices
from pattern_bounds.patterns.audit.output.summary import draw_summary
from pattern_bounds.patterns.audit.result import AuditDraw, AuditedRecords, Chosen
from pattern_bounds.patterns.audit.review.suggestions import WHOLE_CLUSTER, Suggester
from pattern_bounds.patterns.audit.settings import AuditSettings
from pattern_bounds.reading.load import read_table
from pattern_bounds.report.files import write_all


@on_one_blas_thread
def draw(data: Any, options: DrawOptions) -> AuditDraw:
    if not options.needs_data():
        return extend(data, options)
    into = options.into.expanduser()
    check_new(into)
    limit = notices.limit_for(options.open_ended, options.limit, options.model_fields_set)
    table = read_table(data, options)
    pairs = None if options.pairs is None else read_table(options.pairs, options, role="pairs")
    predicted = columns_named(table, options.predicted, "--predicted")
    then = options.against_file
    earlier = None if then is None else read_table(then, options, role="against-file")
    against = None if earlier else options.against and table.require(options.against, "--against")
    hidden = [*predicted, *([against] if against else [])]
    collection = find_collection(table, options.collection, hidden)
    keys = record_keys(table, options.id, options.source, collection, pairs, hidden)
    id_column = keys.check("the worksheet")
    features = shown_features(table, options.features, keys.columns, hidden)
    old = against or options.against
    found = read_population(
        keys, collection, predicted, old, earlier, pairs, options.score, options.thresholds
    )
    demands = Demands(options.metric, options.min_precision, options.min_recall)
    demands.check(len(found.candidates), options.max_size is not None)

    chance, clusterings = chances(found.candidates, found.against), fingerprint(found.clusterings)
    list_up_to = options.list_up_to or max(WHOLE_CLUSTER, options.max_size or 0)
    settled = found.settled | {"limit": limit, "list_up_to": list_up_to}
    config = AuditSettings.model_validate(options.recorded() | settled)
    drawn = draw_records(chance, options.size, options.seed, sample_key(clusterings, config))

    read = {"data": (data, table)} | ({"pairs": (options.pairs, pairs)} if pairs else {})
    origins = {role: origin_of(source, one, into) for role, (source, one) in read.items()}
    guesses = [guess for _, one in read.values() for guess in one.guesses]
    guesses += earlier.guesses if earlier else []
    # A later search stays within a collection, so the folder needs that column.
    kept = dict.fromkeys((*keys.columns[::-1], *([collection] if collection else [])))
    plan = AuditPlan(
        format=FORMAT,
        config=config,
        data=AuditedRecords(sha256=table.sha256, rows=table.rows),
        origins={role: origin for role, origin in origins.items() if origin},
        id_column=id_column,
        source_column=keys.source_column,
        features=tuple(features),
        groups=column_groups(table, list(kept), features, hidden),
        candidates=tuple(Chosen(name=c.name, threshold=c.threshold) for c in found.candidates),
        against=None if found.against is None else found.against.name,
        against_is_column=earlier is None,
        fingerprint=clusterings,
        draws=(),
    )
    draws = Suggester(plan, table, found.clusterings, found.links).draws(drawn, chance)
    plan = plan.model_copy(update={"draws": tuple(draws)})
    numbers = range(1, options.size + 1)
    slots = slots_of(plan, numbers)
    result = draw_summary(plan, into, numbers, slots, found.candidates, chance, found.warnings)
    with new_folder(into) as draft:
        links = found.links if options.open_ended else None
        write_store(draft / STORE, table, plan.groups, found.clusterings, links)
        sheet = worksheet_bytes(plan, header(plan), rows_of(plan, slots, table))
        (draft / LOCK).touch()
        write_all({draft / PLAN: plan_bytes(plan), draft / WORKSHEET: sheet})
    noted = AuditedRecords(sha256=table.sha256, rows=table.rows, guesses=tuple(guesses))
    return result.model_copy(update={"data": noted})
