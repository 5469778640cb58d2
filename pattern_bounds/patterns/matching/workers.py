"""Independent parts of the search or the scoring in, their results out, from this machine."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial

from pattern_bounds.threads import Done, as_ready


class Workers:
    """A result depends on its arguments alone, so it is the same wherever it is made."""

    def map(
        self, work: Callable[..., Done], shared: object, parts: Sequence[object], *settings: object
    ) -> Iterator[Done]:
        """`work(shared, *settings, part)` for each part, in order. `work` must be importable."""
        return as_ready(partial(work, shared, *settings), parts)


THREADS = Workers()
