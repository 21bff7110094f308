"""Styled words that are never parsed, so a player's text stays text wherever it is shown."""

from collections.abc import Iterable, Sequence
from enum import Enum

from msgspec import Struct

from nightbany_tui.rules.ladder import Outcome

# What a click or a key stands for: a line to play, or a typed value that its screen acts on.
Action = str | Struct | Enum


class Span(Struct, frozen=True, gc=False):
    """A run of words. `tone` says what they are, such as "name"; themes and exports style it."""

    text: str
    tone: str = ""
    action: Action = ""

    def saying(self, text: str) -> "Span":
        return Span(text, self.tone, self.action)


Line = Sequence[Span]


def dim(text: str) -> Span:
    return Span(text, "dim")


def named(text: str) -> Span:
    return Span(text, "name")


def verdict(outcome: Outcome) -> Span:
    return Span(outcome.words, outcome.slug)


def joined(parts: Iterable[Line], separator: str = " · ") -> list[Span]:
    line: list[Span] = []
    for part in parts:
        if part:
            line += [dim(separator), *part] if line else part
    return line


def plain_text(line: Line) -> str:
    return "".join([span.text for span in line])
