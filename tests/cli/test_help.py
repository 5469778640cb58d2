import re

import pytest

import pattern_bounds
from pattern_bounds.commands.registry import COMMANDS, GROUPS, load
from pattern_bounds.options.declare import flag


@pytest.mark.parametrize("command", ["", *GROUPS, *COMMANDS])
def test_help_has_an_example_and_no_python_types(pbound, command):
    outcome = pbound(*command.split(), "--help")
    assert outcome.status == 0
    assert re.search(rf"Example:\s+pbound {command}", outcome.out)
    assert not re.search("<(bool|str)>", outcome.out)
    assert max(map(len, outcome.out.splitlines())) <= 100


@pytest.mark.parametrize("command", COMMANDS.values(), ids=COMMANDS)
def test_help_names_every_option_and_help_all_explains_it(pbound, command):
    kind = load(command.options)
    short, whole = (pbound(*command.name.split(), how).out for how in ("-h", "--help-all"))
    assert {flag(key) for key in kind.names()} <= set(re.findall(r"--[\w-]+", short))
    for name in kind.model_fields:
        assert " ".join(kind.explained(name).split()) in " ".join(whole.split())


def test_version(pbound):
    assert pbound("--version") == (0, f"pbound {pattern_bounds.__version__}\n", "")


@pytest.mark.parametrize("arguments", [(), ("blok",), ("block", "--alpha", "0.5"), ("plan",)])
def test_bad_usage_exits_2(pbound, arguments):
    assert pbound(*arguments).status == 2
