"""A live matcher in, the files that were asked for and the report out."""

from pathlib import Path

import pandas as pd

from pattern_bounds.errors import InputError
from pattern_bounds.patterns.discover.answers.questions import question_sheet
from pattern_bounds.patterns.discover.answers.read import JudgedPairs
from pattern_bounds.patterns.discover.linker import Grouping, Linker
from pattern_bounds.patterns.discover.options import QUESTIONS
from pattern_bounds.patterns.discover.output.canonical import canonical_sheet
from pattern_bounds.patterns.discover.output.formats import Sheet, encoded
from pattern_bounds.patterns.discover.output.pair_file import pair_sheet
from pattern_bounds.patterns.discover.result import Discovery
from pattern_bounds.patterns.discover.summary import report
from pattern_bounds.patterns.discover.why import explain, row_named
from pattern_bounds.patterns.model.file import model_bytes
from pattern_bounds.reading.context import counted
from pattern_bounds.report.files import Content, write_with_report


def run(linker: Linker) -> Discovery:
    options = linker.options
    pair = [row_named(linker.records, label) for label in options.why or ()]
    if pair and pair[0] == pair[1]:
        raise InputError("--why names one record twice. Name two.")
    answers = linker.read_answers()
    _check_no_answer_is_lost(linker, answers)
    grouping = linker.group(answers)
    why = explain(grouping, *pair) if pair else None
    formulas, questions = write_files(grouping)
    is_printed = not (options.into or options.why or options.as_json or options.raw_cells)
    if is_printed and not isinstance(linker.records.tables.given[0], pd.DataFrame):
        formulas = grouping.rows.formulas()
    return report(grouping, formulas=formulas, questions=questions, why=why)


def write_files(grouping: Grouping) -> tuple[int, int | None]:
    """Gives how many cells of the rows were guarded, and how many questions were asked."""
    options, records, rows = grouping.linker.options, grouping.linker.records, grouping.rows
    sheets: dict[Path, Sheet] = {}
    questions = None
    if options.into is not None:
        sheets[options.into] = rows.sheet()
    if options.pairs_into is not None:
        sheets[options.pairs_into] = pair_sheet(grouping.matching.pairs(), records.keys)
    if options.canonical_into is not None:
        sheets[options.canonical_into] = canonical_sheet(records, rows.patterns)
    if options.changes_into is not None and grouping.changes is not None:
        sheets[options.changes_into] = grouping.changes.sheet()
    files: dict[Path, Content] = {
        path: encoded(sheet, path, raw=options.raw_cells) for path, sheet in sheets.items()
    }
    if (path := options.questions_into) is not None:
        left, right = grouping.questions(options.ask or QUESTIONS)
        questions = len(left)
        files[path] = encoded(question_sheet(records, left, right), path, raw=options.raw_cells)
    if options.save_model is not None:
        files[options.save_model] = model_bytes(grouping.model)
    write_with_report(files)
    return sheets[options.into].guarded if options.into else 0, questions


def _check_no_answer_is_lost(linker: Linker, given: JudgedPairs) -> None:
    """--overwrite must not replace questions that someone has since filled in."""
    path = linker.options.questions_into
    if path is None or not path.is_file():
        return
    try:
        left, right, _ = linker.read_answers([path]).decided()
    except InputError:
        return
    if lost := int((~given.lists(left, right)).sum()):
        raise InputError(
            f"--questions-into {path} holds {counted(lost, 'answer')} that would be lost. Give "
            "that file to --answers, and name another for the questions."
        )
