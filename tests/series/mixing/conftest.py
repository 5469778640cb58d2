import pytest

from pattern_bounds.stats import exponential_sum, upper_limit


@pytest.fixture
def rough_quantiles(monkeypatch):
    """For counts of failures, which cannot tell δ from 0.99δ. The oracles test the last digits."""
    monkeypatch.setattr(upper_limit, "TAIL_TOLERANCE", 0.009)
    monkeypatch.setattr(exponential_sum, "RELATIVE_ERROR", 0.001)
    monkeypatch.setattr(exponential_sum, "STEPS", (1 / 4, *exponential_sum.STEPS))
