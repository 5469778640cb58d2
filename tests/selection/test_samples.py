import math
from pathlib import Path

import pandas as pd
import pytest
import yaml

import pattern_bounds

ROOT = Path(__file__).parents[2]


@pytest.mark.parametrize(
    ("engine", "config", "sample", "options", "warnings"),
    [
        ("block", "shapes", "shapes.jsonl", {}, []),
        ("individual", "crimes", "crimes.csv", {"alpha": 0.5}, ["poor-partition"]),
        ("mixing", "weather", "weather_forecasts.csv", {"beta0": 1, "r": 2}, []),
    ],
)
def test_each_sample_beats_its_baseline_bare_and_by_its_config(
    engine, config, sample, options, warnings
):
    run = getattr(pattern_bounds, engine)
    bare = run(ROOT / "sample_data" / sample, **options)
    configured = run(config=ROOT / "configs" / f"{config}.yaml")
    assert bare.selected.standing != "contradicted"
    assert configured.selected.standing == "declared"
    for report in (bare, configured):
        assert report.selected.bound < report.baseline_risk / 2
        assert [warning.id for warning in report.warnings] == warnings


def test_the_weather_cap_is_the_range_of_the_day_before_the_first_forecast():
    training_day = pd.read_csv(ROOT / "sample_data" / "weather_forecasts.csv")["yesterday"][:24]
    config = yaml.safe_load((ROOT / "configs" / "weather.yaml").read_text(encoding="utf-8"))
    assert config["max_loss"] == math.ceil(training_day.max() - training_day.min())
