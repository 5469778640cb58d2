"""Runs what the README and the docs show, and checks that they cover the interface."""

import re
import runpy
import shlex
import shutil
import sys
import textwrap
from pathlib import Path

import pytest

import pattern_bounds
from pattern_bounds.commands.registry import COMMANDS, load
from pattern_bounds.options.declare import flag
from tests.fields import fields

ROOT = Path(__file__).parent.parent
PAGES = {
    path: path.read_text(encoding="utf-8")
    for pattern in ("*.md", "docs/**/*.md", "sample_data/*.md")
    for path in sorted(ROOT.glob(pattern))
}
EVERYTHING = "\n".join(PAGES.values())
EACH_PAGE = pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(ROOT)))
PACKAGE, REFERENCE = ROOT / "pattern_bounds", ROOT / "docs" / "reference.md"
CODE = ("pattern_bounds", "tests", "benchmarks", "simulations", "sample_data")
PAGE_OF_RESULT = {
    "AuditDraw": "audit.md",
    "AuditReport": "audit.md",
    "Comparison": "compare.md",
    "Discovery": "discover.md",
    "Report": "reference.md",
}
SCREEN_LINES, SCREEN_COLUMNS = 25, 100


def blocks(page):
    return re.findall(r"^```(\w*)\n(.*?)^```", PAGES[page], flags=re.MULTILINE | re.DOTALL)


def commands(block):
    """Each command of a block, with the lines under it."""
    shown = []
    for line in block.replace("\\\n", "").splitlines():
        if match := re.fullmatch(r"(?:\$ )?(?:uv run )?((?:pbound|python examples/).*)", line):
            shown.append((match[1], []))
        elif shown:
            shown[-1][1].append(line)
    return shown


def run_pipeline(command, pbound, capsys, monkeypatch):
    """What a terminal would show. All runs in this process, which saves seconds a command."""
    piped = b""
    for stage in command.split(" | "):
        program, *arguments = shlex.split(stage, comments=True)
        if program == "python":
            monkeypatch.setattr(sys, "argv", arguments)
            runpy.run_path(arguments[0], run_name="__main__")
            return "".join(capsys.readouterr())
        outcome = pbound(*arguments, stdin=piped)
        assert outcome.status == 0, (command, outcome.err)
        piped = outcome.out.encode()
    assert not re.search(r'\(contradicted\)|"contradicted"', outcome.out)
    return outcome.out + outcome.err


def screen_lines(text):
    return sum(max(1, len(textwrap.wrap(line, SCREEN_COLUMNS))) for line in text.splitlines())


@pytest.fixture
def checkout(tmp_path, monkeypatch):
    for folder in ("configs", "examples", "sample_data"):
        shutil.copytree(ROOT / folder, tmp_path / folder)
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize("page", list(filter(blocks, PAGES)), ids=lambda page: page.name)
def test_a_pages_examples_run_in_order_and_print_what_is_shown(
    page, checkout, pbound, capsys, monkeypatch
):
    for language, block in blocks(page):
        if language == "python":
            exec(block, {})
            assert not capsys.readouterr().err
            continue
        for command, shown in commands(block):
            printed = run_pipeline(command, pbound, capsys, monkeypatch)
            if language == "console":
                assert printed.splitlines() == shown, command
            if not re.search("--details|--json|--help|^pbound simulate [^|]*$", command):
                assert screen_lines(printed) <= SCREEN_LINES, command


@EACH_PAGE
def test_links_lead_somewhere(page):
    for target, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", PAGES[page]):
        path = (page.parent / target).resolve() if target else page
        assert path.exists(), target
        if anchor:
            headings = re.findall(r"^#+ (.*)", PAGES[path], flags=re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", h.lower()).replace(" ", "-") for h in headings]


@EACH_PAGE
def test_paths_named_exist(page):
    folders = "|".join(
        path.name
        for path in (*ROOT.iterdir(), *PACKAGE.rglob("*"))
        if path.is_dir() and path.name.isidentifier()
    )
    named = re.findall(rf"(?<![\w/.-])((?:{folders})/[\w/.*-]*|[\w/]+\.py\b)", PAGES[page])
    assert not [
        path
        for path in named
        if not exists(path.rstrip(".")) and not is_written_by_an_example(path)
    ]


def exists(path):
    """From the top of the project, or from any folder of its code."""
    return any(ROOT.glob(path)) or any(any((ROOT / top).rglob(path)) for top in CODE)


def is_written_by_an_example(path):
    return f"--into {path.partition('/')[0]}" in EVERYTHING


def test_every_option_is_documented():
    flags = {flag(name) for command in COMMANDS.values() for name in load(command.options).names()}
    assert not flags - set(re.findall(r"--[\w-]+", EVERYTHING))


def test_every_public_name_is_documented():
    assert not set(pattern_bounds.__all__) - code_words(PAGES[REFERENCE])


def code_words(text):
    return set(re.findall(r"\w+", " ".join(re.findall(r"`([^`]*)`", text))))


def undocumented(result, text):
    """A field counts only in a table row that opens with its top-level field.

    A kind of record that stands in several places is described in one of them.
    """
    rows = re.findall(r"^\|([^|]*)\|(.*)", text, flags=re.MULTILINE)
    missing, described = {}, set()
    for path, kind in fields(result):
        if result.model_fields[path[0]].exclude:
            continue
        own = "".join(first + rest for first, rest in rows if path[0] in code_words(first))
        if path[-1] in code_words(own):
            described.add((kind, path[-1]))
        missing[kind, path[-1]] = ".".join(path)
    return sorted(path for field, path in missing.items() if field not in described)


@pytest.mark.parametrize(("result", "page"), PAGE_OF_RESULT.items())
def test_every_report_field_is_documented_in_its_own_row(result, page):
    common = PAGES[REFERENCE].partition("| the engines add")[0]
    assert not undocumented(getattr(pattern_bounds, result), common + PAGES[ROOT / "docs" / page])


def test_a_field_named_only_in_another_row_is_undocumented():
    moved = PAGES[REFERENCE].replace("`block_length`", "").replace("`factor`", "`block_length`")
    assert undocumented(pattern_bounds.Report, moved) == [
        "approximate.block_length",
        "sensitivity.factor",
    ]
