import pytest

from pattern_bounds.patterns.discover.options import DiscoverOptions
from pattern_bounds.patterns.discover_command import train
from pattern_bounds.patterns.model.file import model_bytes
from simulations.people import people


@pytest.fixture(scope="session")
def model(tmp_path_factory):
    """A model of simulated people."""
    path = tmp_path_factory.mktemp("model") / "people.json"
    path.write_bytes(model_bytes(train(DiscoverOptions(train=people(500, "hard", 1))).model))
    return path


@pytest.fixture
def new(pbound):
    """Other people, who are also in new.csv without their labels."""
    frame = people(200, "hard", 2)
    frame.drop(columns="pattern").to_csv("new.csv", index=False)
    return frame
