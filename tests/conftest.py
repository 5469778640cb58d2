import io
import json
import os
from collections import Counter
from pathlib import Path
from typing import NamedTuple

import pytest
from hypothesis import settings

from pattern_bounds.cli.main import run

# The tests already run on every core. Their processes inherit this.
os.environ.update(OPENBLAS_NUM_THREADS="1", OMP_NUM_THREADS="1")

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=40, database=None)
settings.load_profile("seeded")


def pytest_terminal_summary(terminalreporter):
    """Says why tests were skipped, once for each reason."""
    skipped = terminalreporter.stats.get("skipped", ())
    for reason, count in Counter(report.longrepr[2] for report in skipped).items():
        terminalreporter.write_line(f"{reason} ({count} tests)", yellow=True)


@pytest.fixture
def real_data():
    """A folder of public data sets that the project does not ship; see docs/benchmarks.md."""
    folder = os.environ.get("PBOUND_REAL_DATA")
    if not folder:
        pytest.skip("PBOUND_REAL_DATA is not set")
    return Path(folder).resolve()


class Outcome(NamedTuple):
    status: int
    out: str
    err: str

    @property
    def report(self):
        return json.loads(self.out)


@pytest.fixture
def pbound(capsys, monkeypatch, tmp_path):
    """Runs the command line in this process, in an empty folder."""
    monkeypatch.chdir(tmp_path)

    def call(*arguments, stdin=b""):
        monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(stdin)))
        status = run([str(argument) for argument in arguments])
        return Outcome(status, *capsys.readouterr())

    return call
