"""Kinds of refusal. The kind tells the app how to help, so that nothing reads the wording."""

import re
from collections.abc import Iterable, Sequence

from nightbany_tui.support.refusal import Refusal

_MOST_LISTED = 6


class Incomplete(Refusal):
    """Nothing is wrong with the line so far, but it needs more."""


class Unknown(Refusal):
    """Some words, `typed`, are nothing that the line could use."""

    def __init__(self, message: str, typed: str) -> None:
        super().__init__(message)
        self.typed = typed


class Mistyped(Unknown):
    """The line has one likely correction: `meant` in place of `typed`."""

    def __init__(self, message: str, meant: str, typed: str) -> None:
        super().__init__(message, typed)
        self.meant = meant

    def corrected(self, line: str) -> str:
        """Return the corrected line, or nothing if it isn't clear which words to replace."""
        parts = re.split(rf"(?<!\w){re.escape(self.typed)}(?!\w)", line)
        return self.meant.join(parts) if len(parts) == 2 else ""


class Undecided(Refusal):
    """The line fits several things, and the refusal asks which. No other line is offered."""


class Ambiguous(Undecided):
    """A word fits several things. None is offered, as the wrong one could give a secret away."""

    def __init__(self, typed: str, spellings: Iterable[str]) -> None:
        super().__init__(f"“{typed}” could be {either(spellings)}.")
        self.typed = typed


class NotTheirs(Refusal):
    """A character lacks what the command acts on. Among several, they are passed over."""


class NoRoll(Refusal):
    """A line about a character has no terms, and tells of no deed."""


class Unclear(Refusal):
    """A line may mean any of `lines`, the likeliest first."""

    def __init__(self, message: str, lines: Sequence[str]) -> None:
        super().__init__(message)
        self.lines = lines


class NearMiss(Unclear):
    """The last word of a roll's statement may be a misspelt term."""


class Redirect(Unclear):
    """A line can't be played, but seems to mean one of `lines`, which are known to play."""


def with_advice(refusal: Refusal, advice: str) -> Refusal:
    """Add a sentence to a refusal, which keeps its kind."""
    refusal.args = (f"{refusal} {advice}",)
    return refusal


def either(names: Iterable[str]) -> str:
    """Join the first few of some choices, as in “Kit, Bo or Ash”."""
    listed: list[str] = []
    for name in (each for each in names if each not in listed):
        if len(listed) == _MOST_LISTED:
            listed[-1] = "another"
            break
        listed.append(name)
    *first, last = listed
    return f"{', '.join(first)} or {last}" if first else last
