"""A lesson in, the pages of `teach` out: the question, the groups, and how to go on."""

from typing import Any

import numpy as np

from pattern_bounds.errors import InputError
from pattern_bounds.patterns.discover import run as discover
from pattern_bounds.patterns.discover.next_steps import ROWS
from pattern_bounds.patterns.discover.output.formats import encoded
from pattern_bounds.patterns.discover.result import Discovery
from pattern_bounds.patterns.discover.sentences import about
from pattern_bounds.patterns.discover.summary import report
from pattern_bounds.patterns.discover.tables.load import Sources
from pattern_bounds.patterns.discover.why import explain
from pattern_bounds.patterns.teach import text
from pattern_bounds.patterns.teach.answer_file import VERDICTS
from pattern_bounds.patterns.teach.learner import RECENT_STEPS
from pattern_bounds.patterns.teach.lesson import Lesson
from pattern_bounds.patterns.teach.options import TeachOptions
from pattern_bounds.patterns.teach.run import open_lesson
from pattern_bounds.patterns.teach.search import RecordFinder
from pattern_bounds.web.records import PageRecord
from pattern_bounds.web.server import listen, serve
from pattern_bounds.web.site import Download, Form, GoTo, Site, View

GROUPS_A_PAGE, ROWS_IN_A_LIST, ROWS_IN_A_GROUP, OUTSIDERS = 20, 5, 200, 8
MOST_CONFLICTS = 20
SHEETS = {"csv": "text/csv", "xlsx": "application/octet-stream"}


def run(data: Sources, options: TeachOptions) -> Discovery | None:
    with listen(options.port) as listener, open_lesson(data, options) as lesson:
        text.say_what_was_guessed(lesson)
        text.say_what_is_kept(lesson)
        serve(TeachPages(lesson).site(), listener, open_browser=not options.no_open)
    text.say_what_is_kept(lesson)
    if options.wants_a_result():
        return discover.run(lesson.linker)
    text.say_how_to_go_on(lesson)
    return None


class TeachPages:
    def __init__(self, lesson: Lesson) -> None:
        self._lesson, self._records = lesson, lesson.linker.records
        self._rows, self._finder = self._records.table.rows, RecordFinder(self._records)

    def site(self) -> Site:
        pages = (self.status, self.groups, self.group, self.why, self.result, self.download)
        return Site(self.question, pages, (self.answer, self.split, self.join, self.undo))

    def status(self, form: Form) -> View:
        return self._view("status")

    def question(self, form: Form) -> View:
        # Read first: if learning ends in between, the page renews itself once more.
        knows = self._knows()
        return self._view("question", pair=self._lesson.question(), shows=knows)

    def groups(self, form: Form) -> View:
        knows, index, query = self._knows(), self._lesson.learner.latest.groups, form.text("q")
        hits = self._finder.find(query) if query else None
        clusters, start = index.doubtful_first(hits), form.number("start", default=0)
        listed = []
        for group in map(index.group, clusters[start : start + GROUPS_A_PAGE]):
            found = [] if hits is None else np.intersect1d(group.rows, hits).tolist()
            rows = dict.fromkeys([group.rows[0], *found, *group.some(ROWS_IN_A_LIST)])
            near = index.nearest_outsiders(group.rows[0], 1) if group.is_doubtful else []
            listed.append((group, list(rows)[:ROWS_IN_A_LIST], near))
        paging = {"start": start, "step": GROUPS_A_PAGE, "total": len(clusters)}
        return self._view("groups", listed=listed, query=query, shows=knows, **paging)

    def group(self, form: Form) -> View:
        knows, index = self._knows(), self._lesson.learner.latest.groups
        row, query = form.number("row", self._rows), form.text("q")
        group = index.of(row)
        others = index.nearest_outsiders(row, OUTSIDERS)
        if query:
            found = self._finder.find(query)
            others = found[index.clusters[found] != index.clusters[row]][:GROUPS_A_PAGE].tolist()
        return self._view(
            "group",
            row=row,
            group=group,
            rows=group.some(ROWS_IN_A_GROUP),
            others=[(other, index.of(other)) for other in others],
            query=query,
            shows=knows,
        )

    def why(self, form: Form) -> View:
        knows, grouping = self._knows(), self._lesson.learner.latest.groups.grouping
        pair = self._pair(form)
        if pair[0] == pair[1]:
            raise InputError("That is one record twice.")
        why, mark = explain(grouping, *pair), self._lesson.file.marks([pair])[pair]
        threshold = grouping.matching.threshold
        return self._view("why", pair=pair, why=why, mark=mark, threshold=threshold, shows=knows)

    def result(self, form: Form) -> View:
        knows, grouping = self._knows(), self._lesson.learner.latest.groups.grouping
        left, right, _ = grouping.answers.decided()
        conflicts = np.c_[left, right][grouping.matching.contradictory[:MOST_CONFLICTS]].tolist()
        return self._view(
            "result",
            found=(found := report(grouping)),
            about=about(found, "threshold" in found.config),
            conflicts=conflicts,
            command=text.repeating_command(self._lesson),
            name=ROWS.name,
            shows=knows,
        )

    def download(self, form: Form) -> Download:
        media_type, name = form.choice("as", SHEETS), ROWS.with_suffix(f".{form.text('as')}")
        # In full before any is sent, so that a refusal is not saved as half a file.
        pieces = list(encoded(self._lesson.finished().rows.sheet(), name))
        return Download(name.name, media_type, pieces)

    def answer(self, form: Form) -> GoTo:
        left, right = self._pair(form)
        self._lesson.answer(left, right, form.choice("mark", {mark: mark for mark in VERDICTS}))
        return GoTo("/why", {"left": left, "right": right}) if form.text("stay") else GoTo("/")

    def split(self, form: Form) -> GoTo:
        leaving, members = form.numbers("leaving", self._rows), form.numbers("members", self._rows)
        self._lesson.split(leaving, members)
        return GoTo("/group", {"row": next(row for row in members if row not in leaving)})

    def join(self, form: Form) -> GoTo:
        """The page names the rows, since the groups may have changed since it was made."""
        row = form.number("members", self._rows)
        form.number("others", self._rows)
        self._lesson.join(form.numbers("members", self._rows), form.numbers("others", self._rows))
        return GoTo("/group", {"row": row})

    def undo(self, form: Form) -> GoTo:
        step = self._lesson.undo(form.number("step"))
        if step is None or step.asked:
            return GoTo("/")
        return GoTo("/group", {"row": next(iter(step.before))[1]})

    def _pair(self, form: Form) -> tuple[int, int]:
        return form.number("left", self._rows), form.number("right", self._rows)

    def _knows(self) -> str:
        learner = self._lesson.learner
        return f"{learner.is_busy} {learner.latest.step}"

    def _record(self, row: int) -> PageRecord:
        records, rows = self._records, np.array([row])
        cells = {name: records.table.text(name, rows)[0] for name in records.content}
        return PageRecord(row, records.label(row), cells)

    def _view(self, template: str, **values: Any) -> View:
        lesson = self._lesson
        shared = {"lesson": lesson, "learned": lesson.learner.latest, "knows": self._knows()}
        shared |= {"record": self._record, "enough": RECENT_STEPS}
        return View(f"teach/{template}.html", shared | values)
