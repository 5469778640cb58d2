"""Imports point one way, and the two subjects never meet."""

import ast
import re
import sys
import tomllib
from importlib.metadata import packages_distributions
from itertools import chain
from pathlib import Path

import pytest

import pattern_bounds
from pattern_bounds.commands.registry import COMMANDS, load

PACKAGE = Path(pattern_bounds.__file__).parent
LEAVES = {"arrays", "errors", "progress", "randomness", "record", "threads"}
SHARED = ["options", "reading", "stats", "report", "selection"]
ALLOWED = {
    **{leaf: set() for leaf in LEAVES},
    **{part: set(SHARED[:index]) for index, part in enumerate(SHARED)},
    "stats": set(),
    "patterns": set(SHARED),
    "series": set(SHARED),
    "commands": set(SHARED),
    "cli": {*SHARED, "commands", "__version__"},
    "api": {*SHARED, "commands", "patterns", "series"},
    "__init__": {"api"},
    "__main__": {"cli"},
}


def imported_names(path):
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        if isinstance(node, ast.Import | ast.ImportFrom):
            prefix = f"{node.module}." if isinstance(node, ast.ImportFrom) else ""
            yield from (f"{prefix}{alias.name}".split(".") for alias in node.names)


def part_of(path):
    return path.relative_to(PACKAGE).parts[0].removesuffix(".py")


@pytest.mark.parametrize("part", sorted({part_of(path) for path in PACKAGE.rglob("*.py")}))
def test_a_part_imports_only_what_comes_before_it(part):
    allowed = ALLOWED[part] | LEAVES | {part}
    strays = {
        (path.name, name[1])
        for path in PACKAGE.rglob("*.py")
        if part_of(path) == part
        for name in imported_names(path)
        if name[0] == PACKAGE.name and name[1] not in allowed
    }
    assert not strays


def test_every_package_that_the_source_imports_is_declared():
    project = tomllib.loads((PACKAGE.parent / "pyproject.toml").read_text())["project"]
    required = chain(project["dependencies"], *project["optional-dependencies"].values())
    declared = {re.match(r"[\w-]+", requirement)[0] for requirement in required}
    imported = {
        name[0]
        for path in PACKAGE.rglob("*.py*")
        if path.suffix != ".pyc"
        for name in imported_names(path)
    }
    providers = packages_distributions()
    for module in imported - sys.stdlib_module_names - {PACKAGE.name}:
        assert declared & {name.lower().replace("_", "-") for name in providers[module]}, module


def test_only_the_top_of_a_commands_folder_takes_its_options():
    whole = {load(command.options).__name__ for command in COMMANDS.values()}
    strays = {
        f"{path.relative_to(PACKAGE)}: {name[-1]}"
        for subject in ("patterns", "series")
        for path in (PACKAGE / subject).glob("*/*/**/*.py")
        for name in imported_names(path)
        if name[-1] in whole
    }
    assert not strays
