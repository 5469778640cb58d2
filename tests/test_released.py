"""The interface and the answers of the releases. Never edit the files in saved/released/."""

import json
from pathlib import Path

import pytest

import pattern_bounds
from pattern_bounds.commands.registry import COMMANDS, load
from pattern_bounds.options.declare import flag
from tests.fields import fields

RELEASED = Path(__file__).parent / "saved" / "released"
INTERFACES = [json.loads(path.read_text()) for path in sorted(RELEASED.glob("interface*.json"))]
# Dropped because they were false or trifling here, and added because the precision is poor.
CHANGED_WARNINGS = {
    "shapes": (set(), set()),
    "crimes": (set(), {"poor-partition"}),
    "weather": ({"capped", "gaps", "refit"}, set()),
}


def differences(saved, fresh, place=""):
    """Where `fresh` departs from `saved`. Fields may be added, and the last bits may differ."""
    if isinstance(saved, dict):
        for key, value in saved.items():
            yield from differences(value, fresh.get(key, "absent"), f"{place}.{key}")
    elif isinstance(saved, list) and len(saved) == len(fresh):
        for index, pair in enumerate(zip(saved, fresh, strict=True)):
            yield from differences(*pair, f"{place}[{index}]")
    elif fresh != (pytest.approx(saved, rel=1e-6) if isinstance(saved, float) else saved):
        yield f"{place}: {saved!r} became {fresh!r}"


@pytest.mark.parametrize("name", ["shapes", "crimes", "weather"])
def test_a_shipped_config_gives_the_released_report(pbound, name):
    saved = json.loads((RELEASED / f"{name}.json").read_text())
    fresh = pbound(saved["engine"], "--config", RELEASED / f"{name}.yaml", "--json").report
    released, now = ({row["id"] for row in report.pop("warnings")} for report in (saved, fresh))
    assert (released - now, now - released) == CHANGED_WARNINGS[name]
    if saved["engine"] == "individual":
        assert fresh["published"].pop()["id"] == "theorem-5.2-repaired"
    assert not list(differences(saved, fresh))


@pytest.mark.parametrize(
    ("command", "keys"), [item for saved in INTERFACES for item in saved["commands"].items()]
)
def test_every_flag_and_config_key_remains(pbound, command, keys):
    assert set(keys) <= set(load(COMMANDS[command].options).names())
    # Typer refuses an unknown flag before it looks at --help.
    given = [word for key in keys for word in (flag(key), "1")]
    assert pbound(*command.split(), *given, "--help").status == 0
    assert pbound(*command.split(), "--no-such-flag", "--help").status == 2


@pytest.mark.parametrize("name", sorted({name for saved in INTERFACES for name in saved["python"]}))
def test_every_public_name_remains(name):
    assert name in pattern_bounds.__all__
    assert callable(getattr(pattern_bounds, name))


@pytest.mark.parametrize(
    ("result", "paths"), [item for saved in INTERFACES for item in saved.get("fields", {}).items()]
)
def test_every_report_field_remains(result, paths):
    assert set(paths) <= {".".join(path) for path, _ in fields(getattr(pattern_bounds, result))}
