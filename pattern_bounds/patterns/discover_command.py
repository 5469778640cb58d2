"""Tables and options in, a Discovery out: `discover`, with what it borrows from other commands.

The commands' folders do not import each other, so they are joined here.
"""

from pathlib import Path

from pattern_bounds.errors import InputError
from pattern_bounds.options.reading import ReadingOptions
from pattern_bounds.patterns.discover import run as discover
from pattern_bounds.patterns.discover.linker import Linker, OtherCommands, Trained
from pattern_bounds.patterns.discover.options import FOR_TRAINING, DiscoverOptions
from pattern_bounds.patterns.discover.result import Discovery
from pattern_bounds.patterns.discover.tables.load import Sources
from pattern_bounds.patterns.matching.records import Links
from pattern_bounds.reading.load import Source, read_table


def run(data: Sources, options: DiscoverOptions) -> Discovery:
    return discover.run(linker_of(data, options))


def linker_of(data: Sources, options: DiscoverOptions) -> Linker:
    return Linker(data, options, OtherCommands(train, reviews))


def train(options: DiscoverOptions, links: Links = "all") -> Trained:
    """What `individual --save-model` would save, or `block` for several labelled collections."""
    from pattern_bounds.patterns.discover.sampled_pairs import sample_warnings
    from pattern_bounds.patterns.engines import block, individual
    from pattern_bounds.patterns.engines.options import BlockOptions, IndividualOptions
    from pattern_bounds.patterns.model.certified import model_of

    assert options.train is not None
    table = read_table(options.train, options, role="train", nested=True)
    names = (*FOR_TRAINING, "id", "source", "delta", "seed")
    given = {name: value for name in names if (value := getattr(options, name)) is not None}
    given["learner"] = "thorough"
    if options.true_pairs is not None:
        given |= {name: getattr(options, name) for name in ReadingOptions.model_fields}
    column = table.find(options.collection or "collection")
    if column is None or len(table.codes(column).first_rows) == 1:
        report, problem = individual.certify(table, IndividualOptions(**given))
    elif options.max_size is not None:
        raise InputError("--max-size has no effect on labels in many collections. Leave it out.")
    else:
        report, problem = block.certify(table, BlockOptions(collection=column, **given))
    model, warnings = model_of(report, problem.model, problem.labels, problem.certified, links), []
    if options.true_pairs is not None:
        warnings = sample_warnings(problem.labels, model.score.names, links)
    return Trained(model, report.data.guesses, [*warnings, *report.warnings])


def reviews(folder: Path) -> Source | None:
    """An audit's reviews as answers, if it has any. The folder then certifies no later result."""
    from pattern_bounds.patterns.audit.judged import is_audit_folder, judged_pairs

    if not is_audit_folder(folder):
        raise InputError(f"--answers {folder} is a folder, but no audit's. Name a file in it.")
    pairs = judged_pairs(folder)
    return pairs if len(pairs) else None
