"""Long work in slices, short enough to fit between keystrokes."""

from collections.abc import Iterable, Iterator
from time import perf_counter

SLICE = 0.001  # Seconds.


def paced(steps: Iterable[object]) -> Iterator[None]:
    """Take every step, pausing whenever a slice is used up."""
    due = perf_counter() + SLICE
    for _ in steps:
        if perf_counter() >= due:
            yield
            due = perf_counter() + SLICE
