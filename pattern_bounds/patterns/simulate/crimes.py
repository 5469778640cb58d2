"""A seed in, a CSV of simulated burglaries out, in independent series."""

from collections.abc import Iterator

import numpy as np

from pattern_bounds.arrays import Floats, Ints, Texts
from pattern_bounds.patterns.simulate.options import CrimesOptions
from pattern_bounds.randomness import stream

# East, north and spread in km. The map is the same for every seed, so series are independent.
TOWNS = np.array([(36, 44, 9.0), (82, 70, 11.0), (60, 110, 7.0), (124, 36, 7.0), (132, 104, 9.0)])
FIRST_DAY = np.datetime64("2015-01-01")
DAYS = 3650
METHODS = {
    "forced door": 0.24,
    "forced window": 0.2,
    "unlocked door": 0.14,
    "open window": 0.12,
    "broken glass": 0.11,
    "snapped lock": 0.09,
    "stolen key": 0.05,
    "false caller": 0.05,
}
PREMISES = {"house": 0.4, "flat": 0.25, "shop": 0.15, "garage": 0.12, "office": 0.08}
STOPPING_CHANCE = 0.35
HABIT_CHANCE = 0.8
UNRECORDED_CHANCE = 0.04
MEAN_DAYS_BETWEEN = 5


def simulate_crimes(options: CrimesOptions) -> Iterator[str]:
    """Yield CSV in date order, one crime a line. One offender's series is a pattern."""
    rng = stream(options.seed, "crimes")
    chances = (1 - STOPPING_CHANCE) ** np.arange(options.max_size)
    sizes = 1 + rng.choice(options.max_size, options.series, p=chances / chances.sum())
    series = np.repeat(np.arange(options.series), sizes)
    places, days = _places(series, rng), _days(series, sizes, rng)
    methods, premises = _habits(METHODS, series, rng), _habits(PREMISES, series, rng)
    methods[rng.random(len(series)) < UNRECORDED_CHANCE] = ""
    yield "id,pattern,date,east_km,north_km,method,premises\n"
    for number, crime in enumerate(np.argsort(days, kind="stable"), start=1):
        east, north = places[crime]
        yield (
            f"{number},series-{series[crime] + 1},{FIRST_DAY + days[crime]},"
            f"{east:.2f},{north:.2f},{methods[crime]},{premises[crime]}\n"
        )


def _places(series: Ints, rng: np.random.Generator) -> Floats:
    """Each offender works around one spot, and some range further than others."""
    offenders = series[-1] + 1
    towns = TOWNS[rng.integers(len(TOWNS), size=offenders)]
    spots = rng.normal(towns[:, :2], towns[:, 2:])
    ranges = rng.lognormal(np.log(0.35), 0.4, (offenders, 1))
    return rng.normal(spots[series], ranges[series])


def _days(series: Ints, sizes: Ints, rng: np.random.Generator) -> Ints:
    elapsed = np.cumsum(rng.geometric(1 / MEAN_DAYS_BETWEEN, len(series)))
    at_first_crime = elapsed[np.cumsum(sizes) - sizes]
    return (rng.integers(DAYS, size=len(sizes)) - at_first_crime)[series] + elapsed


def _habits(chances: dict[str, float], series: Ints, rng: np.random.Generator) -> Texts:
    """An offender mostly keeps to one choice."""
    names, weights = np.array(list(chances), dtype=object), list(chances.values())
    usual = rng.choice(names, series[-1] + 1, p=weights)[series]
    other = rng.choice(names, len(series), p=weights)
    return np.where(rng.random(len(series)) < HABIT_CHANCE, usual, other)
