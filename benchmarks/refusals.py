"""How soon each command refuses input past a limit, with its memory capped."""

import gzip
import resource
import subprocess
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

from benchmarks.figures import Figures
from benchmarks.timing import PBOUND
from pattern_bounds.reading import limits

CAP_BYTES = 2 * 10**9
LABELLED = Path(__file__).parent.parent / "sample_data" / "people_labelled.csv"
COMMANDS = (
    *((name,) for name in ("block", "individual", "mixing", "compare")),
    ("audit", "draw", "--predicted", "a", "--into", "review"),
    ("discover", "--train", str(LABELLED)),
)


def _too_large(path: Path) -> None:
    with path.open("wb") as file:
        file.truncate(limits.MAX_FILE_BYTES + 1)


def _unpacks_too_large(path: Path) -> None:
    path.write_bytes(gzip.compress(b"1,2\n" * 2**22) * (4 * limits.MAX_BYTES // 2**24))


def _too_long(path: Path) -> None:
    path.write_bytes(b"a,b\n" + b"1,2\n" * (limits.MAX_LINES + 1))


def _too_wide(path: Path) -> None:
    names = b",".join(b"c%d" % index for index in range(limits.MAX_COLUMNS + 1))
    path.write_bytes(names + b"\n" + (b"1," * limits.MAX_COLUMNS + b"1\n") * 100)


def _one_long_cell(path: Path) -> None:
    path.write_bytes(b"a,b\n1," + b"x" * (limits.MAX_LINE_BYTES + 1) + b"\n")


FILES: dict[str, Callable[[Path], None]] = {
    "too many bytes": _too_large,
    "gzip of four times too many": _unpacks_too_large,
    "too many rows": _too_long,
    "too many columns": _too_wide,
    "too long a line": _one_long_cell,
}


def measure(scale: float) -> list[Figures]:
    rows = []
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "input.csv"
        for name, write in FILES.items():
            write(path)
            times = [_refusal(command, path) for command in COMMANDS]
            rows.append((name, f"{max(times):.1f}"))
    method = (
        "Seconds until the slowest of six commands, capped at 2 GB, exits 2 and names the limit."
    )
    header = ("file", "seconds")
    return [Figures("Input past a limit", method, header, rows)]


def _refusal(command: tuple[str, ...], path: Path) -> float:
    started = time.perf_counter()
    done = subprocess.run(
        [*PBOUND, *command, path],
        capture_output=True,
        text=True,
        cwd=path.parent,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_AS, (CAP_BYTES, CAP_BYTES)),
    )
    if done.returncode != 2 or "limit" not in done.stderr:
        raise RuntimeError(f"{command} did not refuse the file: {done.stderr}")
    return time.perf_counter() - started
