"""Long work as a generator that pauses often, so that the app can do it between keystrokes."""

from collections.abc import Generator
from typing import TypeVar

Answer = TypeVar("Answer")
Incremental = Generator[None, None, Answer]


def run_to_end(work: Incremental[Answer]) -> Answer:
    while True:
        try:
            next(work)
        except StopIteration as done:
            answer: Answer = done.value
            return answer
