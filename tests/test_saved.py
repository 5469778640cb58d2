"""What a release saved must open whole in every later one. Never edit the files in saved/."""

import json
from pathlib import Path

import pytest
import yaml

from pattern_bounds import Report
from pattern_bounds.commands.settings import resolve
from pattern_bounds.patterns.engines.options import BlockOptions, IndividualOptions
from pattern_bounds.series.mixing.options import MixingOptions

KINDS = {"block": BlockOptions, "individual": IndividualOptions, "mixing": MixingOptions}
VERSIONS = sorted((Path(__file__).parent / "saved").glob("[0-9]*"))

pytestmark = [
    pytest.mark.parametrize("version", VERSIONS, ids=lambda folder: folder.name),
    pytest.mark.parametrize("engine", KINDS),
]


def test_a_report_opens_whole(version, engine):
    saved = json.loads((version / f"{engine}.json").read_text())
    assert Report.from_dict(saved).to_dict() == saved


def test_a_reports_config_keeps_its_meaning(version, engine, tmp_path):
    saved = json.loads((version / f"{engine}.json").read_text())["config"]
    (tmp_path / "config.yaml").write_text(json.dumps(saved))
    # The pairs of the saved individual report came from a DataFrame.
    given = {"pairs": "pairs.csv"} if "score" in saved else {}
    options = resolve(KINDS[engine], None, {"config": tmp_path / "config.yaml", **given}).options
    assert saved.items() <= options.recorded().items()


def test_a_config_keeps_its_meaning(version, engine):
    path = version / f"{engine}.yaml"
    saved = yaml.safe_load(path.read_text(encoding="utf-8"))
    settings = resolve(KINDS[engine], None, {"config": path})
    assert settings.data == version / saved.pop("data")
    assert saved.items() <= settings.options.recorded().items()


def test_no_option_is_gone(version, engine):
    released = json.loads((version / "option_names.json").read_text())[engine]
    assert set(released) <= set(KINDS[engine].names())
