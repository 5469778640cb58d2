"""Options in; the model of β that they declare out."""

from pattern_bounds.options.reading import ReadingOptions
from pattern_bounds.reading.guess import Guess
from pattern_bounds.reading.load import read_matrix
from pattern_bounds.series.mixing.dependence.models import (
    Algebraic,
    Beta,
    Exponential,
    GaussianAR1,
    Independent,
    Markov,
    lagged,
)
from pattern_bounds.series.mixing.options import BetaOptions


def declared_beta(options: BetaOptions, reading: ReadingOptions) -> tuple[Beta | None, list[Guess]]:
    """The user's model of β with the lags applied, and what was guessed in reading it."""
    if options.markov is not None:
        matrix, guesses = read_matrix(options.markov, reading)
        return lagged(Markov(matrix), options.lags), list(guesses)
    return lagged(_formula(options), options.lags), []


def _formula(options: BetaOptions) -> Beta | None:
    if options.independent:
        return Independent()
    if options.ar1 is not None:
        return GaussianAR1(options.ar1)
    if options.beta0 is None:
        return None
    if options.beta1 is not None:
        return Exponential(options.beta0, options.beta1, options.r or 1.0)
    assert options.r is not None
    return Algebraic(options.beta0, options.r)
