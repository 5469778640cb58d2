import io
import json
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

from pattern_bounds.patterns.simulate.crimes import simulate_crimes
from pattern_bounds.patterns.simulate.options import CrimesOptions, ShapesOptions
from pattern_bounds.patterns.simulate.shapes import simulate_shapes
from pattern_bounds.series.mixing.options import MarkovOptions
from pattern_bounds.series.mixing.simulate import simulate_markov

SAMPLES = Path(__file__).parents[3] / "sample_data"


def as_frame(lines):
    return pd.read_csv(io.StringIO("".join(lines)))


@pytest.mark.parametrize(
    ("name", "lines"),
    [
        ("shapes.jsonl", simulate_shapes(ShapesOptions())),
        ("crimes.csv", simulate_crimes(CrimesOptions())),
    ],
)
def test_the_samples_are_what_the_simulators_write(name, lines):
    # The simulators round every number, so noise in the last bits does not reach the text.
    assert list(lines) == (SAMPLES / name).read_text().splitlines(keepends=True)


def test_every_sample_is_under_a_megabyte():
    sizes = [path.stat().st_size for path in SAMPLES.iterdir()]
    assert 100_000 < max(sizes) < 1_000_000


def test_weather_forecasts_use_only_earlier_readings():
    weather = pd.read_csv(SAMPLES / "weather_forecasts.csv")
    at_cutoff = weather["cutoff"].map(weather.set_index("ds")["y"])
    known = at_cutoff.notna()
    assert known.mean() > 0.99
    assert (weather["last_hour"] == at_cutoff)[known].all()


@pytest.mark.parametrize(
    ("simulate", "model", "size"),
    [
        (simulate_shapes, ShapesOptions, {"images": 3}),
        (simulate_crimes, CrimesOptions, {"series": 20}),
        (simulate_markov, MarkovOptions, {"steps": 200}),
    ],
)
def test_the_seed_decides_the_output(simulate, model, size):
    first, again, other = (list(simulate(model(seed=seed, **size))) for seed in (1, 1, 2))
    assert first == again != other


def test_shapes_have_the_asked_numbers_of_polygons_and_strays():
    lines = simulate_shapes(ShapesOptions(images=200, polygons=2, clutter=9))
    sizes = np.array([len(pattern) for line in lines for pattern in json.loads(line)["patterns"]])
    assert (sizes > 1).sum() / 200 == pytest.approx(2, abs=0.25)
    assert (sizes == 1).sum() / 200 == pytest.approx(9, abs=0.7)
    assert sizes.max() == 6


def test_crime_series_keep_to_the_largest_size():
    crimes = as_frame(simulate_crimes(CrimesOptions(series=300, max_size=3)))
    sizes = crimes["pattern"].value_counts()
    assert (len(sizes), sizes.max()) == (300, 3)
    assert crimes["date"].is_monotonic_increasing


def test_markov_losses_have_the_stated_risk_and_decay():
    options = MarkovOptions(steps=60_000, candidates=3, risk=0.2, correlation=0.8)
    losses = as_frame(simulate_markov(options)).set_index("time")
    assert list(losses.index) == list(range(60_000))
    assert losses.mean().to_numpy() == pytest.approx(0.2, abs=0.02)
    for lag in (1, 5):
        assert losses["model_2"].autocorr(lag) == pytest.approx(0.8**lag, abs=0.03)
