"""Options and tables in, a Discovery out: `discover`, with what it borrows from other commands.

The commands' folders do not import each other, so they are joined here.
"""

from pattern_bounds.errors import InputError
from pattern_bounds.options.reading import ReadingOptions
from pattern_bounds.patterns.discover import run as discover
from pattern_bounds.patterns.discover.options import FOR_TRAINING, DiscoverOptions
from pattern_bounds.patterns.discover.result import Discovery
from pattern_bounds.patterns.engines import block, individual
from pattern_bounds.patterns.engines.options import BlockOptions, IndividualOptions
from pattern_bounds.patterns.model.certified import model_of
from pattern_bounds.patterns.model.file import Model
from pattern_bounds.reading.load import Source, read_table
from pattern_bounds.selection.report import Report


def run(source: Source, options: DiscoverOptions) -> Discovery:
    return discover.run(source, options, train)


def train(options: DiscoverOptions) -> tuple[Model, Report]:
    """What `individual --save-model` would save, or `block` for several labelled collections."""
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
    return model_of(report, problem.model, table, problem.certified), report
