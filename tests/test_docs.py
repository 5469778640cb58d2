"""Runs what the README and the docs show, and checks that they cover the interface."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path
from typing import get_args

import pytest
from pydantic import BaseModel

from pattern_bounds import Report
from pattern_bounds.commands.registry import COMMANDS, load
from pattern_bounds.options.declare import flag

ROOT = Path(__file__).parent.parent
PAGES = {
    path: path.read_text(encoding="utf-8")
    for path in (
        ROOT / "README.md",
        *sorted(ROOT.glob("*/*.md")),
        *sorted(ROOT.glob("docs/theory/*.md")),
    )
    if not path.parent.name.startswith(".")
}
EVERYTHING = "\n".join(PAGES.values())
BLOCKS = re.findall(r"^```(\w*)\n(.*?)^```", EVERYTHING, flags=re.MULTILINE | re.DOTALL)


def shown_commands():
    """Each command, with the lines of output shown under it in a console block."""
    commands = {}
    for language, block in BLOCKS:
        output = []
        for line in block.replace("\\\n", "").splitlines():
            if match := re.fullmatch(r"(?:\$ )?(?:uv run )?((?:.*\| *)?pbound .*)", line):
                output = commands.setdefault(match[1], [])
            elif language == "console" and line.strip() not in ("", "…"):
                output.append(line)
    return commands


@pytest.fixture
def checkout(tmp_path, monkeypatch):
    for folder in ("configs", "examples", "sample_data"):
        shutil.copytree(ROOT / folder, tmp_path / folder)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PATH", f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}")


@pytest.mark.parametrize(("command", "shown"), shown_commands().items(), ids=shown_commands())
def test_a_shown_command_runs_and_prints_what_is_shown(checkout, command, shown):
    done = subprocess.run(["bash", "-o", "pipefail", "-c", command], capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    assert not re.search(r'\(contradicted\)|"contradicted"', done.stdout)
    assert not set(shown) - set((done.stdout + done.stderr).splitlines())


@pytest.mark.parametrize("code", [code for language, code in BLOCKS if language == "python"])
def test_a_shown_python_example_runs(checkout, code):
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True)
    assert (done.returncode, done.stderr) == (0, "")


@pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(ROOT)))
def test_links_lead_somewhere(page):
    for target, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", PAGES[page]):
        path = (page.parent / target).resolve() if target else page
        assert path.exists(), target
        if anchor:
            headings = re.findall(r"^#+ (.*)", PAGES[path], flags=re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", h.lower()).replace(" ", "-") for h in headings]


def test_every_option_is_documented():
    kinds = [load(command.options) for command in COMMANDS.values()]
    flags = {flag(name) for kind in kinds for name in kind.names()}
    assert not flags - set(re.findall(r"--[\w-]+", EVERYTHING))


def field_names(annotation):
    if isinstance(annotation, type) and issubclass(annotation, BaseModel):
        for name, field in annotation.model_fields.items():
            yield from (name, *field_names(field.annotation))
    for argument in get_args(annotation):
        yield from field_names(argument)


def test_every_report_field_is_documented():
    documented = re.findall(r"[`.](\w+)(?=`)", PAGES[ROOT / "docs" / "reference.md"])
    assert not set(field_names(Report)) - set(documented)
