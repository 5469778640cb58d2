import pytest

from pattern_bounds.patterns.audit.inference import outlook


@pytest.fixture(autouse=True)
def one_projected_size(request, monkeypatch):
    """Projecting other sizes is half the time of a small draw, and only the output shows them."""
    if request.path.name != "test_output.py":
        monkeypatch.setattr(outlook, "MULTIPLES", (1,))
