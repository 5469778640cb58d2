"""Simulated series of losses with long memory, clustered volatility or seasons."""

import functools
from collections.abc import Callable

import numpy as np
from scipy.special import ndtr, ndtri

from pattern_bounds.arrays import Floats
from pattern_bounds.series.mixing.dependence.models import Exponential
from simulations.series_laws import Law, Rng, gaussian_ar1

# A stationary Gaussian series with variance 1, from a generator and a number of steps.
Driver = Callable[[Rng, int], Floats]
# These laws are for an estimated β. This model is 1 at every lag, which is true of any series.
ANY_BETA = Exponential(1.0, 0.0)
# How a driver becomes a loss, and the risk that follows.
LINKS: dict[str, tuple[Callable[[Floats], Floats], float]] = {
    "uniform": (ndtr, 0.5),
    "0/1": (lambda x: (x > ndtri(0.9)).astype(np.float64), 0.1),
    "narrow": (lambda x: np.clip(0.3 + 0.05 * x, 0, 0.6), 0.3),
    # E min(exp(x − 4), 1), from the partial mean of a lognormal.
    "skewed": (lambda x: np.exp(x - 4).clip(max=1), float(np.exp(-3.5) * ndtr(3) + ndtr(-4))),
}


def driven(name: str, driver: Driver, link: str) -> Law:
    """Each candidate has a driver of its own."""
    loss, risk = LINKS[link]

    def draw(rng: Rng, steps: int, candidates: int) -> Floats:
        return np.array([loss(driver(rng, steps)) for _ in range(candidates)]).T

    return Law(f"{name}, {link}", risk, ANY_BETA, draw)


def ar1(correlation: float, link: str) -> Law:
    name = f"AR(1) {correlation:g}" if correlation else "independent"
    return driven(name, functools.partial(gaussian_ar1, correlation=correlation), link)


def fractional(hurst: float, link: str) -> Law:
    name = f"fractional Gaussian noise, H = {hurst:g}"
    return driven(name, functools.partial(fractional_noise, hurst=hurst), link)


def faint_slow(share: float, time: float, link: str, fast: float = 0.0) -> Law:
    """White noise, or a `fast` AR(1), and an AR(1) with this share of the variance."""

    def driver(rng: Rng, steps: int) -> Floats:
        slow = gaussian_ar1(rng, steps, np.exp(-1 / time))
        return np.sqrt(1 - share) * gaussian_ar1(rng, steps, fast) + np.sqrt(share) * slow

    noise = f"AR(1) {fast:g}" if fast else "white noise"
    return driven(f"{noise} and {share:.1%} with time constant {time:,g}", driver, link)


def seasonal(period: float, height: float = 0.3) -> Law:
    """0/1 losses whose rate swings by this share. A random phase makes them stationary."""

    def draw(rng: Rng, steps: int, candidates: int) -> Floats:
        season = np.sin(2 * np.pi * (np.arange(steps) / period + rng.random()))[:, None]
        return (rng.random((steps, candidates)) < 0.1 * (1 + height * season)).astype(np.float64)

    return Law(f"season of {period:,g} steps, ±{height:.0%}", 0.1, ANY_BETA, draw)


@functools.cache
def garch(shock: float, carry: float) -> Law:
    """Absolute GARCH(1, 1) returns of variance 1, over a cap of 10. The risk is simulated."""
    settling = round(10 / (1 - shock - carry))

    def draw(rng: Rng, steps: int, candidates: int) -> Floats:
        noise = rng.standard_normal((settling + steps, candidates))
        variances = _recurrence(shock * noise**2 + carry, 1 - shock - carry)
        return (np.sqrt(variances[:-1]) * np.abs(noise[1:]) / 10).clip(max=1)[-steps:]

    rng = np.random.default_rng(0)
    risk = float(np.mean([draw(rng, 200_000, 1).mean() for _ in range(40)]))
    return Law(f"GARCH {shock:g}, {carry:g}", risk, ANY_BETA, draw)


def fractional_noise(rng: Rng, steps: int, hurst: float) -> Floats:
    """Exact, by embedding the covariance in a circulant matrix (Davies and Harte)."""
    white = np.fft.rfft(rng.standard_normal(2 * steps))
    return np.fft.irfft(white * _root_spectrum(steps, hurst))[:steps]


@functools.cache
def _root_spectrum(steps: int, hurst: float) -> Floats:
    powers = np.abs(np.arange(-1, steps + 2)) ** (2 * hurst)
    covariances = np.diff(powers, 2) / 2
    return np.sqrt(np.fft.rfft(np.concatenate([covariances, covariances[-2:0:-1]])).real)


def _recurrence(factors: Floats, constant: float) -> Floats:
    """vₜ = constant + factorₜ·vₜ₋₁ from v = 1, in stretches short enough for their products."""
    values, last = np.empty_like(factors), np.ones(factors.shape[1])
    for start in range(0, len(factors), 500):
        products = np.cumprod(factors[start : start + 500], axis=0)
        values[start : start + 500] = products * (last + constant * np.cumsum(1 / products, axis=0))
        last = values[start + len(products) - 1]
    return values
