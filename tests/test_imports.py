"""Imports point one way at every depth, and the two subjects never meet."""

import ast
import re
import sys
import tomllib
from collections import Counter
from graphlib import TopologicalSorter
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
    # Nothing imports it: the registry names its code.
    "web": {*SHARED, "patterns", "series"},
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


def module_of(path):
    return tuple(
        part
        for part in path.relative_to(PACKAGE.parent).with_suffix("").parts
        if part != "__init__"
    )


MODULES = {module_of(path): path for path in PACKAGE.rglob("*.py")}
# Those inside functions and under TYPE_CHECKING count too.
IMPORTS = {
    (module, target)
    for module, path in MODULES.items()
    for name in map(tuple, imported_names(path))
    for target in (name if name in MODULES else name[:-1],)
    if target in MODULES and len(target) > 1
}


def siblings(importer, imported):
    """The two modules or folders, side by side in one folder, that an import joins."""
    for depth, (one, other) in enumerate(zip(importer, imported, strict=False), 1):
        if one != other:
            yield ".".join(importer[:depth]), ".".join(imported[:depth])
            return


def test_no_modules_or_folders_import_each_other_in_a_circle():
    order = TopologicalSorter()
    for edge in IMPORTS:
        for importer, imported in siblings(*edge):
            order.add(importer, imported)
    order.prepare()


@pytest.mark.parametrize(
    ("folder", "forbidden"),
    [
        ("patterns.matching", "patterns.engines patterns.discover patterns.audit selection stats"),
        ("patterns.discover", "patterns.engines patterns.audit patterns.teach"),
        ("patterns.engines", "patterns.discover patterns.audit"),
        ("series.compare", "series.mixing"),
        ("series.mixing", "series.compare"),
    ],
)
def test_commands_meet_only_in_what_they_share(folder, forbidden):
    def within(module, name):
        return f"{'.'.join(module[1:])}.".startswith(f"{name}.")

    assert any(within(module, folder) for module in MODULES)
    assert not {
        (importer, imported)
        for importer, imported in IMPORTS
        if within(importer, folder) and any(within(imported, name) for name in forbidden.split())
    }


def test_each_class_has_a_name_of_its_own():
    names = Counter(
        name
        for path in MODULES.values()
        for name in re.findall(r"(?m)^class ([A-Z]\w*)", path.read_text(encoding="utf-8"))
    )
    assert not [name for name, count in names.items() if count > 1]


@pytest.mark.parametrize("folder", ["tests", "simulations"])
def test_tests_do_not_import_the_benchmarks(folder):
    paths = (PACKAGE.parent / folder).rglob("*.py")
    assert not [path for path in paths for name in imported_names(path) if name[0] == "benchmarks"]
