"""Tables and options in, a live matcher out, which groups the rows anew for any answers."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import numpy as np

from pattern_bounds.arrays import Ints
from pattern_bounds.errors import InputError
from pattern_bounds.patterns.discover import checks
from pattern_bounds.patterns.discover.answers.read import JudgedPairs, read_answers
from pattern_bounds.patterns.discover.lasting.numbers import Changes, lasting_numbers
from pattern_bounds.patterns.discover.lasting.previous import Previous, read_previous
from pattern_bounds.patterns.discover.local_models import LocalMatching
from pattern_bounds.patterns.discover.options import DiscoverOptions
from pattern_bounds.patterns.discover.output.rows import Rows
from pattern_bounds.patterns.discover.roles import compared_columns, keys_of
from pattern_bounds.patterns.discover.scheduler import check_dask, workers_at
from pattern_bounds.patterns.discover.tables.compared import ComparedColumns, IdCells
from pattern_bounds.patterns.discover.tables.load import Sources, load_tables
from pattern_bounds.patterns.discover.tables.records import KeyedTables, group_codes
from pattern_bounds.patterns.matching.answers import PairAnswers
from pattern_bounds.patterns.matching.matcher import Matcher
from pattern_bounds.patterns.matching.model import MatchModel
from pattern_bounds.patterns.matching.records import Links, RecordSet
from pattern_bounds.patterns.matching.result import Matching
from pattern_bounds.patterns.model.file import Model, load_model
from pattern_bounds.reading.guess import Guess
from pattern_bounds.reading.load import Source, read_table
from pattern_bounds.report.result import Notice


@dataclass(frozen=True)
class Trained:
    """A model from --train, and what was noticed in its labelled records."""

    model: Model
    guesses: Sequence[Guess]
    warnings: Sequence[Notice]


@dataclass(frozen=True)
class OtherCommands:
    """An engine's way to `train` and certify, and the audit's to give a folder's `reviews`."""

    train: Callable[[DiscoverOptions, Links], Trained]
    reviews: Callable[[Path], Source | None]


class Linker:
    """Making one reads and checks every input. The first `group` also searches and compares."""

    def __init__(self, data: Sources, options: DiscoverOptions, others: OtherCommands) -> None:
        self.options, self._others = options, others
        check_dask(options.scheduler)
        self.model = None if options.model is None else load_model(options.model)
        id = options.id or (self.model and self.model.id) or None
        tables = load_tables(data, options, options.table_names, options.align, id)
        checks.check_tables(tables, options)
        self.links: Links = options.links or ("across" if tables.are_several else "all")
        self.records = records = KeyedTables(tables, keys_of(tables, self.model, options))
        if options.pairs_into is not None:
            records.keys.check("--pairs-into")
        for user in options.given("answers", "questions_into", "why"):
            records.check_ids(user)
        self.collections = group_codes(
            records.table, records.keys.collection_column, "collection", by_name=True
        )
        self.sources = self._sources()
        if self.model is not None:
            checks.check_model(self.model, options, self.links)
        self.previous: Previous | None = None
        if options.previous is not None:
            earlier = read_table(options.previous, options, role="previous")
            self.previous = read_previous(earlier, records)

    def read_answers(self, paths: Sequence[Source] | None = None) -> JudgedPairs:
        """By default, those of --answers."""
        sources = (
            self._others.reviews(path) if isinstance(path, Path) and path.is_dir() else path
            for path in (self.options.files("answers") if paths is None else paths)
        )
        return read_answers((s for s in sources if s is not None), self.records, self.options)

    def group(self, answers: JudgedPairs) -> "Grouping":
        """One call at a time. An earlier Grouping may be read meanwhile."""
        model, threshold = (
            self.trained.model if self.trained else self.model,
            self.options.threshold,
        )
        keys = self.records.keys
        matching: Matching | LocalMatching
        if model is None or isinstance(model.score, MatchModel):
            matching = self._matcher.match(PairAnswers(*answers.decided()), threshold)
            model = model or Model(
                collection=keys.collection_column, id=keys.id_column, score=matching.model
            )
            if len(answers.decided()[0]):
                model = model.model_copy(update={"score": matching.model})
        else:
            assert model.tuning is not None
            checks.check_cells(keys.table, len(model.score.names), is_local=True)
            matching = LocalMatching(
                model.score, model.tuning, keys.table, self.collections, threshold
            )
        patterns, highest, changes = matching.clusters + 1, None, None
        if self.previous is not None:
            patterns, highest, changes = lasting_numbers(matching.clusters, self.previous)
        rows = Rows(
            self.records.tables, patterns, matching.confidence.astype(float).round(3), highest
        )
        return Grouping(self, answers, matching, model, rows, changes)

    @cached_property
    def trained(self) -> Trained | None:
        return None if self.options.train is None else self._others.train(self.options, self.links)

    @cached_property
    def _matcher(self) -> Matcher:
        tables, model = self.records.tables, self.trained.model if self.trained else self.model
        score = None if model is None else model.score
        assert score is None or isinstance(score, MatchModel)
        columns = compared_columns(self.records, score, self.options.features)
        checks.check_cells(tables.table, len(columns))
        cells = ComparedColumns(tables.table, columns, self.sources)
        id_column = self.records.keys.id_column
        ids = None if id_column is None else IdCells(tables.table, id_column)
        records = RecordSet(cells, self.sources, self.collections, self.links, self.options, ids)
        with workers_at(self.options.scheduler) as workers:
            return Matcher(records, score, workers)

    def _sources(self) -> Ints | None:
        table, column = self.records.table, self.records.keys.source_column
        if self.links == "all" and (column is None or table.codes(column).empty is not None):
            return None
        sources = group_codes(table, column, "source", by_name=not self.records.tables.are_several)
        if self.links != "all" and not sources.any():
            raise InputError(
                f"--links {self.links} joins records of different tables, and there is only one. "
                "Give another, name a column of sources with --source, or use --links all."
            )
        return sources


@dataclass(frozen=True, eq=False)
class Grouping:
    """The rows' patterns, for one set of answers."""

    linker: Linker
    answers: JudgedPairs
    matching: Matching | LocalMatching
    model: Model
    rows: Rows
    changes: Changes | None

    def questions(self, count: int) -> tuple[Ints, Ints]:
        """The most useful first. A pair that got a '?' is not asked again."""
        assert not isinstance(self.matching, LocalMatching)
        unsure = len(self.answers.left) - len(self.answers.decided()[0])
        left, right = self.matching.questions(count + unsure)
        new = np.flatnonzero(~self.answers.lists(left, right))[:count]
        return left[new], right[new]
