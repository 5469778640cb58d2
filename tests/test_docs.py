"""Runs what the README and the docs show, and checks that they cover the interface."""

import re
import runpy
import shlex
import shutil
import sys
import textwrap
from pathlib import Path
from typing import get_args

import pytest
from pydantic import BaseModel

import pattern_bounds
from pattern_bounds.commands.registry import COMMANDS, load
from pattern_bounds.options.declare import flag

ROOT = Path(__file__).parent.parent
PAGES = {
    path: path.read_text(encoding="utf-8")
    for pattern in ("*.md", "docs/**/*.md", "sample_data/*.md")
    for path in sorted(ROOT.glob(pattern))
}
EVERYTHING = "\n".join(PAGES.values())
EACH_PAGE = pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(ROOT)))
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


def test_every_option_is_documented():
    flags = {flag(name) for command in COMMANDS.values() for name in load(command.options).names()}
    assert not flags - set(re.findall(r"--[\w-]+", EVERYTHING))


def field_names(annotation):
    if isinstance(annotation, type) and issubclass(annotation, BaseModel):
        for name, field in annotation.model_fields.items():
            yield from (name, *field_names(field.annotation))
    for argument in get_args(annotation):
        yield from field_names(argument)


@pytest.mark.parametrize("name", pattern_bounds.__all__)
def test_every_public_name_and_report_field_is_documented(name):
    manual = "\n".join(text for page, text in PAGES.items() if page.parent.name == "docs")
    documented = set(re.findall(r"[`.](\w+)(?=`)", manual))
    assert not {name, *field_names(getattr(pattern_bounds, name))} - documented
