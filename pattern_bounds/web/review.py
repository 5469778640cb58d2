"""An audit's folder in, the pages of `audit review --web` out: a draw, all draws, the report."""

import threading
from contextlib import closing
from typing import Any

from pattern_bounds.errors import InputError
from pattern_bounds.options.reading import FileOptions
from pattern_bounds.patterns.audit import run as audit
from pattern_bounds.patterns.audit.one_thread import on_one_blas_thread
from pattern_bounds.patterns.audit.options import ReportOptions, ReviewOptions
from pattern_bounds.patterns.audit.review.desk import ReviewDesk, Reviewer
from pattern_bounds.patterns.audit.review.view import DrawView, ListedRecord, ShownRecord
from pattern_bounds.patterns.audit.words import METRICS, down, pbound
from pattern_bounds.report.html.document import Document, report_values, whole_page
from pattern_bounds.web.records import PageRecord
from pattern_bounds.web.reports.audit import write
from pattern_bounds.web.server import listen, serve
from pattern_bounds.web.site import Download, Form, GoTo, Site, View

MARKS = {"y": "y", "n": "n", "?": "?", "none": None}


@on_one_blas_thread
def run(where: Any, options: ReviewOptions) -> None:
    with listen(options.port) as listener, closing(audit.open_desk(where, options)) as desk:
        pages = ReviewPages(desk, options)
        indexing = threading.Thread(target=desk.warm_up, daemon=True)
        indexing.start()
        serve(pages.site(), listener, open_browser=not options.no_open)
        indexing.join()
        progress = desk.progress(bounds=False)
    print(f"{progress.reviewed:,} of {progress.size:,} draws are reviewed. Next: {pages.command}")


class ReviewPages:
    """A tab's draw is kept here and not in its address, so a copied address gets another draw."""

    def __init__(self, desk: ReviewDesk, options: ReviewOptions) -> None:
        self._desk, self._options, self._plan = desk, options, desk.folder.plan
        self.command = pbound("audit", "report", str(desk.folder.path))
        self._open: dict[str, int] = {}
        self._names: dict[str, str] = {}
        self._first = options.draw
        # Matplotlib's settings are global.
        self._drawing = threading.Lock()
        if (options.draw or 0) > len(self._plan.draws):
            raise InputError(f"The draws go from 1 to {len(self._plan.draws):,}. Check --draw.")

    def site(self) -> Site:
        pages = (self.status, self.reopen, self.draws, self.report, self.download)
        actions = (self.mark, self.finish, self.skip, self.undo, self.name, self.leave)
        return Site(self.draw, pages, actions)

    def status(self, form: Form) -> View:
        return self._view("status")

    def draw(self, form: Form) -> View | GoTo:
        if not form.tab:
            return self._view("opening")
        who, query = self._who(form), form.text("q")
        number, self._first = self._open.get(form.tab, self._first), None
        view = self._desk.open(who, number) if number else self._desk.next(who)
        if view is None:
            return GoTo("/report")
        self._open[form.tab] = view.number
        listed = {one.record.row: one for one in view.listed}
        hits = (hit for hit in self._desk.search(query) if hit.row != view.drawn.row)
        found = [listed.pop(hit.row, ListedRecord(hit, None)) for hit in hits] if query else []
        rows = [*found, *listed.values()]
        return self._view(
            "draw",
            view=view,
            found=found,
            listed=list(listed.values()),
            query=query,
            focus=_next_to_mark(rows, form.numbers("after", self._plan.data.rows)),
            is_asking=bool(form.text("asking")),
            has_grown=bool(form.text("grown")),
            step=self._desk.last_step(who),
        )

    def reopen(self, form: Form) -> View | GoTo:
        if not form.tab:
            return self._view("opening")
        return self._stay(form, self._desk.open(self._who(form), self._number(form)))

    def draws(self, form: Form) -> View:
        return self._view("draws", name=self._who(form).name) if form.tab else self._view("opening")

    def report(self, form: Form) -> View:
        if not form.tab:
            return self._view("opening")
        shown = self._view("report", step=self._desk.last_step(self._who(form)))
        return View(shown.template, {**shown.values, **self._report()})

    def download(self, form: Form) -> Download:
        return Download("report.html", "text/html", [whole_page(self._report())])

    def mark(self, form: Form) -> GoTo:
        row, mark = form.number("row", self._plan.data.rows), form.choice("mark", MARKS)
        view = self._desk.mark(self._who(form), self._number(form), row, mark)
        return self._stay(form, view, q=form.text("q"), after=row)

    def finish(self, form: Form) -> GoTo:
        seen = form.numbers("seen", self._plan.data.rows)
        view = self._desk.confirm(self._who(form), self._number(form), seen)
        if any(one.mark is None for one in view.listed):
            return self._stay(form, view, grown=1)
        return self._move_on(form, view)

    def skip(self, form: Form) -> GoTo:
        return self._move_on(form, self._desk.skip(self._who(form), self._number(form)))

    def undo(self, form: Form) -> GoTo:
        return self._stay(form, self._desk.undo(self._who(form), form.number("step")))

    def name(self, form: Form) -> GoTo:
        self._names[form.tab] = form.text("name")
        return GoTo("/")

    def leave(self, form: Form) -> View:
        """A tab that closes frees its draw for the others."""
        self._desk.leave(self._who(form))
        return self._view("status")

    def _stay(self, form: Form, view: DrawView, **query: Any) -> GoTo:
        self._open[form.tab] = view.number
        return GoTo("/", query)

    def _move_on(self, form: Form, view: DrawView) -> GoTo:
        if self._open.get(form.tab) == view.number:
            self._open.pop(form.tab, None)
        return GoTo("/")

    def _who(self, form: Form) -> Reviewer:
        return Reviewer(f"tab {form.tab}", self._names.get(form.tab) or self._options.reviewer)

    def _number(self, form: Form) -> int:
        if number := form.number("draw", len(self._plan.draws) + 1):
            return number
        raise InputError("The draws go from 1.")

    def _report(self) -> dict[str, Any]:
        """Without its details, which would show what the matcher chose."""
        from pattern_bounds.patterns.audit.plot import compose

        shared = self._options.model_fields_set & {"as_drawn", *FileOptions.model_fields}
        options = ReportOptions(**{name: getattr(self._options, name) for name in shared})
        with self._drawing:
            result = audit.report(self._desk.folder.path, options)
            write(document := Document(result, details=False))
            return report_values(document, compose, self.command)

    def _record(self, shown: ShownRecord) -> PageRecord:
        cells = dict(zip(self._plan.features, shown.cells, strict=True))
        return PageRecord(shown.row, shown.name, cells)

    def _view(self, template: str, **values: Any) -> View:
        progress = self._desk.progress()
        shared: dict[str, Any] = {
            "progress": progress,
            "knows": hash(progress.statuses),
            "problem": self._desk.problem,
            "metric": METRICS[f"{progress.metric}_precision"],
            "record": self._record,
            "down": down,
        }
        return View(f"review/{template}.html", shared | values)


def _next_to_mark(rows: list[ListedRecord], after: list[int]) -> int | None:
    """The first row with no mark, from the one after the row just marked and round again."""
    start = next((at + 1 for at, one in enumerate(rows) if one.record.row in after), 0)
    blank = (one.record.row for one in rows[start:] + rows[:start] if one.mark is None)
    return next(blank, None)
