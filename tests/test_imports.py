"""Imports point one way, and the two subjects never meet."""

import ast
from pathlib import Path

import pytest

import pattern_bounds

PACKAGE = Path(pattern_bounds.__file__).parent
LEAVES = {"arrays", "errors", "progress", "randomness", "record"}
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
