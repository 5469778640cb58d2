import pytest

from pattern_bounds.commands.registry import COMMANDS, GROUPS, load
from pattern_bounds.options.common import ResultOptions


@pytest.mark.parametrize("command", COMMANDS.values(), ids=COMMANDS)
def test_an_entry_names_code_that_exists(command):
    kind = load(command.options)
    assert all(callable(load(code)) for code in (command.run, command.show, command.draw) if code)
    assert (command.draw is not None) == issubclass(kind, ResultOptions)
    assert (" " in command.name) == (command.name.split()[0] in GROUPS)
    assert set(kind.essentials) <= set(kind.model_fields)
