import numpy as np
import pandas as pd
import pytest


@pytest.fixture
def losses(tmp_path):
    """Independent 0/1 losses of two candidates, with means near 0.1 and 0.3."""
    path = tmp_path / "losses.csv"
    draws = np.random.default_rng(0).random((400, 2)) < [0.1, 0.3]
    pd.DataFrame(1 * draws, columns=["good", "poor"]).to_csv(path, index=False)
    return path
