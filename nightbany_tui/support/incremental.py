"""Long work as a generator that pauses often, so that the app can do it between keystrokes."""

from collections.abc import Generator
from typing import TypeVar

Result = TypeVar("Result")
Incremental = Generator[None, None, Result]


def run_to_end(work: Incremental[Result]) -> Result:
    while True:
        try:
            next(work)
        except StopIteration as done:
            answer: Result = done.value
            return answer
