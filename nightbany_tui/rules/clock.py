"""Game time, counted in minutes, and the hours of the day."""

import re

from nightbany_tui.support.patterns import lazy_pattern
from nightbany_tui.support.refusal import Refusal
from nightbany_tui.support.text import narrow

HOUR = 60
DAY = 24 * HOUR
WEEK = 7 * DAY
DAWN = 6 * HOUR
DUSK = 18 * HOUR

_NAMED_HOURS = {
    **dict.fromkeys(["dawn", "sunrise", "daybreak", "morning"], DAWN),
    **dict.fromkeys(["dusk", "sunset", "nightfall", "evening", "night", "tonight"], DUSK),
    **dict.fromkeys(["noon", "midday"], 12 * HOUR),
    "midnight": 0,
}
_DAY = r"day\s*(?P<day>[0-9]{1,6})|(?P<tomorrow>tomorrow)"
_HOUR = lazy_pattern(
    r"(?P<hour>[01]?[0-9]|2[0-3])(?:[:.h](?P<minute>[0-5][0-9]))?\s*(?:(?P<half>[ap])\.?m\.?)?"
)
_UNTIL = lazy_pattern(r"(?:until|till?|by|at)\s+(?:the\s+)?")
_SIGNS_OF_A_MOMENT = lazy_pattern(
    rf":|[0-9]\s*[ap]\.?m\b|^day\s*[0-9]|\b(?:tomorrow|{'|'.join(_NAMED_HOURS)})\b"
    rf"|^{_UNTIL.pattern}(?![0-9.]+\s*[mhdwy])"
)


def span_words(minutes: int) -> str:
    """Write a length of time so that it can be typed back, and can't be taken for dice."""
    if minutes and minutes % WEEK == 0:
        return f"{minutes // WEEK}w"
    parts = ((minutes // DAY, "d "), (minutes % DAY // HOUR, "h"), (minutes % HOUR, "m"))
    return "".join(f"{number}{unit}" for number, unit in parts if number).strip() or "0m"


def moment_words(minute: int) -> str:
    return f"Day {minute // DAY + 1}, {minute % DAY // HOUR:02}:{minute % HOUR:02}"


def is_moment(text: str) -> bool:
    """Say whether `text` is meant as an hour of the day, and not as a length of time."""
    return bool(_SIGNS_OF_A_MOMENT.search(narrow(text).lower()))


def read_moment(text: str, now: int = -1) -> int:
    """Read `21:30`, `9pm`, `dawn`, `tomorrow` or `day 3 noon`, in minutes from the first midnight.

    An hour without a day is its next turn after `now`. A day without an hour starts at dawn.
    """
    words = narrow(text).lower().strip()
    day = re.search(_DAY, words)
    hour = _UNTIL.sub("", re.sub(_DAY, "", words, count=1) + " ").strip(", ")
    minute = _minute_of_day(hour) if hour or not day else DAWN
    if minute is None or (day and day["day"] and not int(day["day"])):
        raise Refusal(f"“{text}” isn't a time. Try 21:30, 9pm, dawn, tomorrow, or day 3 06:00.")
    if day is None:
        return now + ((minute - now) % DAY or DAY)
    if day["tomorrow"]:
        # Tomorrow's midnight is the one that ends it.
        return (max(now, 0) // DAY + 1) * DAY + (DAY if hour == "midnight" else minute)
    return (int(day["day"]) - 1) * DAY + minute


def _minute_of_day(text: str) -> int | None:
    found = _HOUR.fullmatch(text)
    if not found or not (found["minute"] or found["half"]):
        return _NAMED_HOURS.get(text)
    hour = int(found["hour"])
    if found["half"] and hour <= 12:
        hour = hour % 12 + (12 if found["half"] == "p" else 0)
    elif found["half"] == "a":
        return None
    return hour * HOUR + int(found["minute"] or 0)
