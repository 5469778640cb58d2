"""Every command, as one entry. Entries name their code, so that only what runs is imported."""

from dataclasses import dataclass
from pkgutil import resolve_name
from typing import Any, Literal


@dataclass(frozen=True)
class Command:
    """The fields from `options` to `serve` are each a "module:name" in this package.

    `run` takes the argument, if there is one, and the options. `show` prints what it returns,
    given that and the options. `draw` makes a figure of it for --plot, and `page` writes it up for
    --html. `serve` takes the place of `run` under --web.
    """

    name: str
    summary: str
    example: str
    options: str
    run: str
    show: str | None = None
    draw: str | None = None
    page: str | None = None
    serve: str | None = None
    argument: Literal["DATA", "TABLES", "DIR"] | None = "DATA"


def load(target: str) -> Any:
    return resolve_name(f"pattern_bounds.{target}")


_ENGINE: dict[str, Any] = {"show": "selection.table:show", "draw": "selection.plots.draw:compose"}
_PLAN: dict[str, Any] = {"show": "selection.plan_text:show", "argument": None}
_SIMULATOR: dict[str, Any] = {"show": "report.page:show_lines", "argument": None}

_ENTRIES = (
    Command(
        "discover",
        "Group the records of one table or several, with or without labels.",
        "pbound discover a.csv b.csv --into found.csv",
        "patterns.discover.options:DiscoverOptions",
        "patterns.discover_command:run",
        show="patterns.discover.text:show",
        draw="patterns.discover.plot:compose",
        page="web.reports.discover:write",
        argument="TABLES",
    ),
    Command(
        "teach",
        "Answer discover's questions in a browser, and watch the groups improve.",
        "pbound teach a.csv b.csv --answers answers.csv",
        "patterns.teach.options:TeachOptions",
        "web.teach:run",
        show="patterns.teach.text:show",
        draw="patterns.discover.plot:compose",
        page="web.reports.discover:write",
        argument="TABLES",
    ),
    Command(
        "audit draw",
        "Draw records to review.",
        "pbound audit draw records.csv --predicted cluster --into review",
        "patterns.audit.options:DrawOptions",
        "patterns.audit.draw:draw",
        show="patterns.audit.text:show_draw",
        draw="patterns.audit.plot:compose_draw",
    ),
    Command(
        "audit review",
        "Review the drawn records, in the terminal or a browser.",
        "pbound audit review review",
        "patterns.audit.options:ReviewOptions",
        "patterns.audit.run:review",
        serve="web.review:run",
        argument="DIR",
    ),
    Command(
        "audit report",
        "Precision and recall, with bounds, from the reviews.",
        "pbound audit report review",
        "patterns.audit.options:ReportOptions",
        "patterns.audit.run:report",
        show="patterns.audit.text:show",
        draw="patterns.audit.plot:compose",
        page="web.reports.audit:write",
        argument="DIR",
    ),
    Command(
        "audit labels",
        "Precision and recall, from labels already in hand.",
        "pbound audit labels records.csv --predicted cluster --pattern truth",
        "patterns.audit.options:LabelsOptions",
        "patterns.audit.labels:labels",
        show="patterns.audit.text:show",
        draw="patterns.audit.plot:compose",
        page="web.reports.audit:write",
    ),
    Command(
        "compare",
        "Was one forecaster's lead over another more than luck?",
        "pbound compare sample_data/weather_forecasts.csv --baseline last_hour",
        "series.compare.options:CompareOptions",
        "series.compare.run:run",
        show="series.compare.text:show",
        draw="series.compare.plot:compose",
        page="web.reports.compare:write",
    ),
    Command(
        "block",
        "Bound a model's loss, from many independent labelled collections.",
        "pbound block sample_data/shapes.jsonl",
        "patterns.engines.options:BlockOptions",
        "patterns.engines.block:run",
        **_ENGINE,
    ),
    Command(
        "individual",
        "Bound a model's misses and false links, from one collection of patterns.",
        "pbound individual sample_data/crimes.csv --max-size 8",
        "patterns.engines.options:IndividualOptions",
        "patterns.engines.individual:run",
        **_ENGINE,
    ),
    Command(
        "mixing",
        "Bound the long-run mean loss, from a stationary series.",
        "pbound mixing sample_data/weather_forecasts.csv --beta0 1 --r 2",
        "series.mixing.options:MixingOptions",
        "series.mixing.run:run",
        **_ENGINE,
    ),
    Command(
        "plan block",
        "How many collections bring each bound within --gap of the empirical risk.",
        "pbound plan block --gap 0.1 --candidates 20",
        "selection.options:PlanOptions",
        "patterns.engines.plan:plan_block",
        **_PLAN,
    ),
    Command(
        "plan individual",
        "How many patterns bring each bound within --gap of the empirical risk.",
        "pbound plan individual --gap 0.1 --max-size 10",
        "patterns.engines.options:IndividualPlanOptions",
        "patterns.engines.plan:plan_individual",
        **_PLAN,
    ),
    Command(
        "plan mixing",
        "How many time steps bring each bound within --gap of the empirical risk.",
        "pbound plan mixing --gap 0.1 --beta0 1 --r 2",
        "series.mixing.options:MixingPlanOptions",
        "series.mixing.plan:plan_mixing",
        **_PLAN,
    ),
    Command(
        "simulate shapes",
        "Images of line segments that form polygons among clutter, as JSONL.",
        "pbound simulate shapes --images 200 | pbound block",
        "patterns.simulate.options:ShapesOptions",
        "patterns.simulate.shapes:simulate_shapes",
        **_SIMULATOR,
    ),
    Command(
        "simulate crimes",
        "Series of burglaries with place, date and method, as CSV.",
        "pbound simulate crimes --series 1000 | pbound individual --max-size 8",
        "patterns.simulate.options:CrimesOptions",
        "patterns.simulate.crimes:simulate_crimes",
        **_SIMULATOR,
    ),
    Command(
        "simulate markov",
        "Dependent 0/1 losses with a known risk, as CSV. Their β(k) is at most ρ^k, "
        "which is --beta0 1 with a --beta1 of ln(1/ρ).",
        "pbound simulate markov | pbound mixing --losses --beta0 1 --beta1 0.69",
        "series.mixing.options:MarkovOptions",
        "series.mixing.simulate:simulate_markov",
        **_SIMULATOR,
    ),
)
COMMANDS = {command.name: command for command in _ENTRIES}

# The first words of the commands that have two.
GROUPS = {
    "audit": "Certify a clustering's precision and recall from a small review.",
    "plan": "How much data a target needs.",
    "simulate": "Write seeded example data to standard output.",
}
