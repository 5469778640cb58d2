"""Plain functions from a form to a view in, a Starlette application out."""

from collections.abc import Awaitable, Callable, Iterable, Mapping
from dataclasses import dataclass, field
from importlib.resources import files
from typing import Any
from urllib.parse import parse_qs, urlencode

from jinja2 import PackageLoader
from starlette.applications import Starlette
from starlette.concurrency import run_in_threadpool
from starlette.requests import ClientDisconnect, Request
from starlette.responses import (
    HTMLResponse,
    PlainTextResponse,
    RedirectResponse,
    Response,
    StreamingResponse,
)
from starlette.routing import Route

from pattern_bounds.errors import InputError
from pattern_bounds.report.html.templates import environment, look
from pattern_bounds.web.differences import marked
from pattern_bounds.web.records import filled_columns, table_columns

LONGEST_TEXT = 200
NOT_DONE, DONE_BUT_NO_PAGE = 409, 424


@dataclass(frozen=True)
class Form:
    """What a request says. `tab` tells one browser tab from another, and may be empty."""

    fields: Mapping[str, list[str]]
    tab: str = ""

    def text(self, name: str) -> str:
        return self.fields.get(name, [""])[-1].strip()[:LONGEST_TEXT]

    def numbers(self, name: str, below: int) -> list[int]:
        words = " ".join(self.fields.get(name, ())).split()
        if not all(word.isdecimal() and len(word) < 19 and int(word) < below for word in words):
            raise InputError(f"The request's {name} is not a whole number below {below:,}.")
        return list(dict.fromkeys(map(int, words)))

    def number(self, name: str, below: int = 10**9, default: int | None = None) -> int:
        if found := self.numbers(name, below):
            return found[0]
        if default is None:
            raise InputError(f"The request has no {name}.")
        return default

    def choice(self, name: str, meanings: Mapping[str, Any]) -> Any:
        if (word := self.text(name)) not in meanings:
            raise InputError(f"The request's {name} is none of: {', '.join(meanings)}.")
        return meanings[word]


@dataclass(frozen=True)
class View:
    template: str
    values: Mapping[str, Any]


@dataclass(frozen=True)
class GoTo:
    """Where an action leads, so that a reload never repeats the action."""

    path: str
    query: Mapping[str, Any] = field(default_factory=dict)


@dataclass(frozen=True)
class Download:
    name: str
    media_type: str
    pieces: Iterable[bytes]


Handler = Callable[[Form], View | GoTo | Download]


@dataclass(frozen=True)
class Site:
    """A handler's path is its name. Each runs in a thread, and only `actions` save answers."""

    home: Handler
    pages: Iterable[Handler]
    actions: Iterable[Handler]


def application(site: Site, token: str) -> Starlette:
    def url(path: str, **query: Any) -> str:
        given = {name: value for name, value in query.items() if value not in ("", None)}
        return f"{path}?{urlencode({'token': token, **given})}"

    templates = environment(PackageLoader(__package__))
    templates.globals.update(
        url=url, marked=marked, filled_columns=filled_columns, table_columns=table_columns
    )
    templates.filters.update(through=lambda value, function: function(value))

    pages = {"/": site.home} | {f"/{page.__name__}": page for page in site.pages}

    def respond(handler: Handler, form: Form) -> Response:
        place, status = {}, NOT_DONE
        try:
            reply = handler(form)
            # The script gets the next page in the same reply, which halves the wait.
            while isinstance(reply, GoTo) and form.tab:
                address, status = url(reply.path, **reply.query), DONE_BUT_NO_PAGE
                place = {"Content-Location": address}
                reply = pages[reply.path](Form(parse_qs(address.partition("?")[2]), form.tab))
        except InputError as error:
            return PlainTextResponse(str(error).encode(errors="backslashreplace"), status)
        if isinstance(reply, GoTo):
            return RedirectResponse(url(reply.path, **reply.query), 303)
        if isinstance(reply, Download):
            saved_as = {"Content-Disposition": f'attachment; filename="{reply.name}"'}
            return StreamingResponse(reply.pieces, headers=saved_as, media_type=reply.media_type)
        return HTMLResponse(templates.get_template(reply.template).render(reply.values), 200, place)

    def endpoint(handler: Handler) -> Callable[[Request], Awaitable[Response]]:
        async def answer(request: Request) -> Response:
            try:
                body = (await request.body()).decode(errors="replace")
            except ClientDisconnect:
                return Response(status_code=400)
            fields = parse_qs(f"{request.url.query}&{body}")
            form = Form(fields, request.headers.get("x-tab", "")[:LONGEST_TEXT])
            return await run_in_threadpool(respond, handler, form)

        return answer

    style = look() + _static("pages.css")
    routes = [
        _fixed("/pages.css", style, "text/css"),
        _fixed("/pages.js", _static("pages.js"), "text/javascript"),
        *(Route(path, endpoint(page)) for path, page in pages.items()),
        *(Route(f"/{act.__name__}", endpoint(act), methods=["POST"]) for act in site.actions),
    ]
    return Starlette(routes=routes, exception_handlers={500: _bug})


def _bug(request: Request, error: Exception) -> Response:
    return PlainTextResponse("pbound failed. Please report what its terminal shows.", 500)


def _static(name: str) -> str:
    return files(__package__).joinpath("static", name).read_text(encoding="utf-8")


def _fixed(path: str, content: str, media_type: str) -> Route:
    return Route(path, lambda _: Response(content, media_type=media_type))
