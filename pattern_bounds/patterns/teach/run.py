"""Tables and options in, a lesson out, which lasts as long as its `with` block."""

from collections.abc import Iterator
from contextlib import contextmanager

from pattern_bounds.errors import InputError
from pattern_bounds.patterns.discover.tables.load import Sources
from pattern_bounds.patterns.discover_command import linker_of
from pattern_bounds.patterns.teach.answer_file import AnswerFile, check_same_records, sole_writer
from pattern_bounds.patterns.teach.lesson import Lesson
from pattern_bounds.patterns.teach.options import TeachOptions


@contextmanager
def open_lesson(data: Sources, options: TeachOptions) -> Iterator[Lesson]:
    with sole_writer(options.answers):
        linker = linker_of(data, options)
        model = linker.trained.model if linker.trained else linker.model
        if model is not None and model.tuning is not None:
            raise InputError(
                "This model is a distance or of an older kind, and cannot learn from answers. "
                "Leave out --model and --train, and teach learns from the records."
            )
        if "answers" not in options.model_fields_set:
            check_same_records(options.answers, linker)
        lesson = Lesson(linker, AnswerFile(options.answers, linker))
        try:
            yield lesson
        finally:
            lesson.learner.stop()
