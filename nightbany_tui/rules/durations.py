"""Lengths of time as people type them: `1h30`, `half an hour`, `2d6 days`."""

import re
from collections.abc import Sequence
from fractions import Fraction

from msgspec import Struct

from nightbany_tui.rules.clock import DAY, HOUR, WEEK
from nightbany_tui.rules.free_dice.parser import Labelled, read_notation
from nightbany_tui.support.numbers import any_number
from nightbany_tui.support.patterns import lazy_pattern
from nightbany_tui.support.refusal import Refusal
from nightbany_tui.support.text import narrow

LONGEST = 1_000 * 365 * DAY
MOST_PARTS = 10

_UNITS = {
    "minutes": 1,
    "hours": HOUR,
    "days": DAY,
    "weeks": WEEK,
    "months": 30 * DAY,
    "years": 365 * DAY,
}
# The start of a unit stands for it, and `m` is minutes.
_SPELLINGS = {unit[:end]: unit for unit in reversed(_UNITS) for end in range(1, len(unit) + 1)} | {
    short + plural: unit
    for short, unit in {"min": "minutes", "hr": "hours", "wk": "weeks", "yr": "years"}.items()
    for plural in ("", "s")
}
_UNIT = rf"(?<![a-z])(?!d[0-9%])({'|'.join(_SPELLINGS)})(?![a-z])"
_DAYS_OR_DICE = lazy_pattern(rf"([0-9]+)d([0-9]+(?:[.,][0-9]+)?)(?={_UNIT})")
_REAL_DICE = ("2", "3", "4", "6", "8", "10", "12", "20", "100")
_PHRASES = {
    r"^for\s+": "",
    r"\b(?:an?|one) fortnight\b": "2 weeks",
    r"\b(?:a )?half(?: of)? an?\b|^(?:a )?half\b": "0.5",
    r"\b(?:a )?quarter(?: of an?)?\b": "0.25",
    r"\bthree quarters of an?\b": "0.75",
    r"([a-z]+) and a half$": r"\1 0.5 \1",
    r"(\S+) and a half (\w+)": r"\1 \2 0.5 \2",
    r"\ban?\b(?! (?:dozen|hundred|thousand))": "1",
    r"(?<![a-z])h([0-5][0-9])$": r"h\1m",
}


class Duration(Struct, frozen=True):
    """A length of time, some of which may wait on dice. Each roll's label is its unit."""

    fixed: Fraction
    rolls: tuple[Labelled, ...] = ()

    def minutes(self, totals: Sequence[int] = ()) -> int:
        """Return the whole length, given what each roll came to."""
        rolled = zip(totals, self.rolls, strict=True)
        minutes = self.fixed + sum(total * _UNITS[roll.label] for total, roll in rolled)
        could = f", and {self.rolls[0].notation} could break that" if self.rolls else ""
        if minutes < 1 or min(totals, default=0) < 0:
            raise Refusal(f"A length of time is at least one minute{could}.")
        if minutes > LONGEST:
            raise Refusal(f"A length of time is at most 1,000 years{could}.")
        return round(minutes)


def read_duration(text: str, *, typed: bool = True) -> Duration:
    """Read a length of time. `1d4h` is refused if it was `typed`, and in a file is 28 hours."""
    words = " ".join(narrow(text).lower().split())
    if words[:-1].isdecimal() and words[-1] in _SPELLINGS and len(words) < 6:
        # The built-in conditions are all like this, so starting compiles none of the patterns.
        return Duration(Fraction(int(words[:-1]) * _UNITS[_SPELLINGS[words[-1]]]))
    if words.startswith("-"):
        raise Refusal("Time only runs forward. To go back, undo.")
    for phrase, meaning in _PHRASES.items():
        words = re.sub(phrase, meaning, words)
    if typed and (both := [e for e in _DAYS_OR_DICE.findall(words) if e[1] in _REAL_DICE]):
        days, number, unit = both[0]
        raise Refusal(
            f"“{days}d{number}{unit}” could be two things. Write {days}d {number}{unit} for a "
            f"fixed time, or {days}d{number} {_SPELLINGS[unit]} to roll it."
        )
    *parts, left_over = re.split(_UNIT, _DAYS_OR_DICE.sub(r"\1d \2", words))
    if not parts or left_over.strip() or len(parts) > 2 * MOST_PARTS:
        raise _not_a_length(text)
    fixed, rolls = Fraction(0), []
    for amount, unit in zip(parts[::2], parts[1::2], strict=True):
        amount = re.sub(r"^\s*(?:,(?=\s)|\+|and\b)?\s*", "", amount).strip()
        if (number := any_number(amount)) is not None and number >= 0:
            fixed += number * _UNITS[_SPELLINGS[unit]]
        elif (notation := read_notation(amount)) and not notation.passing:
            rolls.append(Labelled(notation, _SPELLINGS[unit]))
        else:
            raise _not_a_length(text)
    return Duration(fixed, tuple(rolls))


def read_span(text: str, *, typed: bool = True) -> int:
    """Read a length of time where there is nothing to roll dice with."""
    duration = read_duration(text, typed=typed)
    if duration.rolls:
        raise Refusal(f"“{text}” needs dice rolled. Here, give a fixed time, such as 2d or 1d 4h.")
    return duration.minutes()


def _not_a_length(text: str) -> Refusal:
    return Refusal(f"“{text[:60]}” isn't a length of time. Try 30m, 1h30m, 2d, 1w or 1d4 hours.")
