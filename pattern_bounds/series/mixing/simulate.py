"""Options in; a CSV of dependent 0/1 losses out, whose risk and β are known."""

from collections.abc import Iterator

import numpy as np

from pattern_bounds.randomness import stream
from pattern_bounds.series.mixing.options import MarkovOptions

CELLS_AT_ONCE = 100_000


def simulate_markov(options: MarkovOptions) -> Iterator[str]:
    """Yield CSV with one column of losses per candidate.

    A row repeats the last with chance ρ, and is otherwise drawn afresh. So the chain is
    stationary, and a row k steps on is independent of the past except with chance ρ^k ≥ β(k).
    """
    rng = stream(options.seed, "markov")
    yield "time," + ",".join(f"model_{k + 1}" for k in range(options.candidates)) + "\n"
    steps_at_once = CELLS_AT_ONCE // options.candidates
    row = ""
    for start in range(0, options.steps, steps_at_once):
        steps = min(steps_at_once, options.steps - start)
        repeats = rng.random(steps) < options.correlation
        fresh = np.where(rng.random((steps, options.candidates)) < options.risk, "1", "0")
        lines = []
        for step in range(steps):
            if not (row and repeats[step]):
                row = ",".join(fresh[step].tolist())
            lines.append(f"{start + step},{row}\n")
        yield "".join(lines)
