"""Numbers and lengths of time in a command, any of which may be dice."""

import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Any

from nightbany_tui.engine.language.verbs import Unrolled, ValueKind
from nightbany_tui.engine.model.state import State
from nightbany_tui.rules.clock import is_moment, read_moment
from nightbany_tui.rules.conditions.definitions import Trial, split_trial
from nightbany_tui.rules.durations import read_duration
from nightbany_tui.rules.free_dice.parser import Labelled, read_notation
from nightbany_tui.support.numbers import whole_number
from nightbany_tui.support.patterns import lazy_pattern
from nightbany_tui.support.refusal import Refusal

_TIMES = lazy_pattern(r"^[x×]\s*(?=[0-9(d])|(?<=[0-9)])\s*[x×]$", re.IGNORECASE)  # As in x3, or 3x.
_COULD_START_AN_AMOUNT = lazy_pattern(r"[+x×(]*(?:\d|[dw]\d|d%)", re.IGNORECASE)


def number(least: int, most: int) -> ValueKind:
    """Return the kind of a whole number that is never rolled, such as that of an entry."""

    def read(state: State, text: str) -> int:
        found = whole_number(text)
        if found is None or not least <= found <= most:
            raise Refusal(f"“{text}” isn't a whole number from {least:,} to {most:,}.")
        return found

    choices = [str(each) for each in range(least, most + 1)] if most - least < 12 else []
    return ValueKind("N", read, lambda state: choices)


def amount(least: int, most: int) -> ValueKind:
    """Return the kind of a whole number, or of dice that are sure to come to one in range."""
    fixed = number(least, most)

    def read(state: State, text: str) -> int | Unrolled:
        text = _TIMES.sub("", text)
        notation = read_notation(text)
        if notation is None or notation.passing:
            return int(fixed.read(state, text))

        def checked(totals: Sequence[int]) -> int:
            if not least <= totals[0] <= most:
                raise Refusal(
                    f"{notation} can be {totals[0]:,}; this runs from {least:,} to {most:,}."
                )
            return totals[0]

        return _unrolled([Labelled(notation)], checked)

    return fixed._replace(read=read, fits=is_amount, dice=True)


def is_amount(text: str) -> bool:
    """Say whether `text` is a number or dice, whatever it comes to."""
    if not _COULD_START_AN_AMOUNT.match(text):
        return not text.startswith("-") and whole_number(text) is not None
    text = _TIMES.sub("", text)
    with suppress(Refusal):
        return whole_number(text) is not None or read_notation(text) is not None
    return False


def is_duration(text: str) -> bool:
    with suppress(Refusal):
        return bool(read_duration(text, typed=False))
    return False


def _unrolled(rolls: Sequence[Labelled], value: Callable[[Sequence[int]], Any]) -> Unrolled:
    """Try both extremes first, so that luck never decides whether a line is refused."""
    for extreme in zip(*(roll.notation.bounds() for roll in rolls), strict=True):
        value(extreme)
    return Unrolled(tuple(rolls), value)


def _read_length(text: str, value: Callable[[int], Any] = int) -> Any:
    duration = read_duration(text)
    if not duration.rolls:
        return value(duration.minutes())
    return _unrolled(duration.rolls, lambda totals: value(duration.minutes(totals)))


def _read_deadline(state: State, text: str) -> Any:
    """Read a length of time, or an hour of the day as the time from now until then."""
    if not is_moment(text):
        return _read_length(text)
    if short := re.fullmatch("([0-4]):([0-5][0-9])", text):
        raise Refusal(f"Write {short[1]}h{short[2]} for a length of time, or 0{text} for the hour.")
    now = state.rules.start + state.minute
    if (minutes := read_moment(text, now) - now) <= 0:
        raise Refusal(f"That hour has gone: it is {state.moment()}.")
    return minutes


def _is_deadline(text: str) -> bool:
    with suppress(Refusal):
        return read_moment(text) >= 0 if is_moment(text) else is_duration(text)
    return False


def _read_trial(state: State, text: str) -> Any:
    attribute, difficulty, every = split_trial(text)
    return _read_length(every, lambda minutes: Trial(attribute, difficulty, minutes))


def _is_trial(text: str) -> bool:
    with suppress(Refusal):
        return is_duration(split_trial(text)[2])
    return False


SPAN = ValueKind(
    "1h",
    lambda state, text: _read_length(text),
    lambda state: ("15m", "30m", "1h", "8h", "1d", "1w"),
    fits=is_duration,
    dice=True,
)
DEADLINE = SPAN._replace(read=_read_deadline, fits=_is_deadline)
TRIAL = ValueKind(
    "vit,10,1h", _read_trial, lambda state: ("vit,10,1h", "vit,15,1d"), fits=_is_trial, dice=True
)
