"""Key presses in, a review's commands and its redrawn screen out."""

import sys
import threading
from collections.abc import Callable
from functools import partial

from prompt_toolkit import ANSI, Application
from prompt_toolkit.filters import Condition
from prompt_toolkit.key_binding import KeyBindings, KeyPressEvent
from prompt_toolkit.layout import FormattedTextControl, Layout, Window

from pattern_bounds.errors import InputError
from pattern_bounds.patterns.audit.folder.directory import ANSWERS, WORKSHEET, Folder
from pattern_bounds.patterns.audit.review.desk import ReviewDesk
from pattern_bounds.patterns.audit.review.screen import Screen
from pattern_bounds.patterns.audit.review.session import Session
from pattern_bounds.patterns.audit.words import pbound
from pattern_bounds.progress import watcher
from pattern_bounds.report.text import literal

SEARCH, GO_TO = "Search all records for", "Go to draw"
SCROLL_LINES = 5


def check_terminal(folder: Folder) -> None:
    if not (sys.stdin and sys.stdin.isatty() and sys.stdout.isatty()):
        raise InputError(
            f"audit review needs a terminal. Run it in one, or fill in {folder.path / WORKSHEET}."
        )


def converse(desk: ReviewDesk, reviewer: str | None, start: int | None) -> None:
    # A progress bar would draw over the screen.
    token = watcher.set(None)
    try:
        session = Session(desk, reviewer, start)
        threading.Thread(target=desk.warm_up, daemon=True).start()
        Terminal(session).application.run()
    except EOFError:
        pass  # The terminal was closed, and every answer is saved.
    finally:
        watcher.reset(token)
        desk.close()
    progress, path = desk.progress(bounds=False), desk.folder.path
    print(
        literal(
            f"{progress.reviewed:,} of {progress.size:,} draws are reviewed, and the answers are "
            f"in {path / ANSWERS}. Next: {pbound('audit', 'report', path)}"
        )
    )


class Terminal:
    """While a `question` is open, keys are its `typed` answer and not commands."""

    def __init__(self, session: Session) -> None:
        self._session, self._screen = session, Screen(session)
        self._question: str | None = None
        self._typed = ""
        window = Window(FormattedTextControl(self._picture), always_hide_cursor=True)
        self.application: Application[None] = Application(
            Layout(window), key_bindings=self._keys(), full_screen=True
        )

    def _picture(self) -> ANSI:
        if self._question is not None:
            self._session.message = f"{self._question}: {self._typed}▏"
        size = self.application.output.get_size()
        return ANSI(self._screen.text(size.columns, size.rows))

    def _keys(self) -> KeyBindings:
        session, keys = self._session, KeyBindings()
        asking = Condition(lambda: self._question is not None)
        commands: dict[tuple[str, ...], Callable[[], object]] = {
            ("y", "Y"): partial(session.mark, "y"),
            ("n", "N"): partial(session.mark, "n"),
            ("?",): partial(session.mark, "?"),
            ("enter", "c-j"): session.finish,
            ("s", "S"): session.skip,
            ("u", "U"): session.undo,
            ("up",): partial(session.move, -1),
            ("down",): partial(session.move, 1),
            ("pageup",): partial(self._scroll, -SCROLL_LINES),
            ("pagedown",): partial(self._scroll, SCROLL_LINES),
            ("/",): partial(self._ask, SEARCH),
            ("g", "G"): partial(self._ask, GO_TO),
        }
        for names, command in commands.items():
            for name in names:
                keys.add(name, filter=~asking)(partial(self._obey, command))
        for name in ("q", "Q", "c-d"):
            keys.add(name, filter=~asking)(lambda event: event.app.exit())
        keys.add("c-c")(lambda event: event.app.exit(exception=KeyboardInterrupt))
        for name in ("enter", "c-j"):
            keys.add(name, filter=asking)(partial(self._obey, self._submit))
        keys.add("escape", filter=asking)(partial(self._obey, partial(self._ask, None)))
        keys.add("backspace", filter=asking)(self._erase)
        for name in ("<any>", "<bracketed-paste>"):
            keys.add(name, filter=asking)(self._type)
        return keys

    def _obey(self, command: Callable[[], object], event: KeyPressEvent) -> None:
        self._session.message, compared = "", self._session.compared
        try:
            command()
            if self._session.compared != compared:
                self._screen.scroll = 0
        except InputError as error:
            self._session.message = str(error)

    def _scroll(self, lines: int) -> None:
        self._screen.scroll = max(0, self._screen.scroll + lines)

    def _ask(self, question: str | None) -> None:
        self._question, self._typed = question, ""

    def _type(self, event: KeyPressEvent) -> None:
        text = event.data if event.data == " " else " ".join(event.data.split())
        self._typed += text if text.isprintable() else ""

    def _erase(self, event: KeyPressEvent) -> None:
        self._typed = self._typed[:-1]

    def _submit(self) -> None:
        question, typed = self._question, self._typed.strip()
        self._ask(None)
        if question == GO_TO:
            self._session.reopen(int(typed[:9]) if typed.isdecimal() else 0)
            return
        # The first search indexes every record, and the screen is not drawn again until it ends.
        self._session.message = "Searching…"
        self.application.render_counter += 1
        self.application.renderer.render(self.application, self.application.layout)
        self._session.message = ""
        self._session.search(typed)
