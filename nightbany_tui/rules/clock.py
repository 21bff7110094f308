"""Game time, counted in minutes."""

import re

from nightbany_tui.rules.refusal import Refusal

HOUR = 60
DAY = 24 * HOUR
WEEK = 7 * DAY
LONGEST = 1_000 * 365 * DAY

_UNITS = {
    "minutes": 1,
    "mins": 1,
    "hours": HOUR,
    "hrs": HOUR,
    "days": DAY,
    "weeks": WEEK,
    "months": 30 * DAY,
    "years": 365 * DAY,
}
_PART = re.compile(r"\s*([0-9]{1,12}(?:\.[0-9]{1,3})?)\s*([a-z]+)\s*")
_MOMENT = re.compile(
    r"(?:day\s*(?P<day>[0-9]{1,6})[,\s]+)?(?P<hour>[01]?[0-9]|2[0-3])"
    r"(?:[:.](?P<minute>[0-5][0-9]))?\s*(?P<half>[ap]m)?"
)


def read_span(text: str) -> int:
    """A length of time such as `90m`, `1h30m` or `2 weeks`."""
    if text.lstrip().startswith("-"):
        raise Refusal("Time only runs forward. To go back, undo.")
    parts = _PART.findall(text.lower())
    sizes = [next((_UNITS[u] for u in _UNITS if u.startswith(word)), 0) for _, word in parts]
    if not parts or not all(sizes) or _PART.sub("", text.lower()):
        raise Refusal(f"“{text}” isn't a length of time. Try 30m, 1h30m, 2d, 1w or 3mo.")
    minutes = sum(float(number) * size for (number, _), size in zip(parts, sizes, strict=True))
    if minutes < 1:
        raise Refusal("A length of time is at least one minute.")
    if minutes > LONGEST:
        raise Refusal("A length of time is at most 1,000 years.")
    return round(minutes)


def span_words(minutes: int) -> str:
    """The shortest form that `read_span` takes back."""
    if minutes and minutes % WEEK == 0:
        return f"{minutes // WEEK}w"
    parts = ((minutes // DAY, "d"), (minutes % DAY // HOUR, "h"), (minutes % HOUR, "m"))
    return "".join(f"{number}{unit}" for number, unit in parts if number) or "0m"


def read_moment(text: str) -> int:
    """`21:30`, `9pm` or `day 3 21:30`, as minutes from the first midnight."""
    found = _MOMENT.fullmatch(
        text.lower().strip().replace("noon", "12pm").replace("midnight", "12am")
    )
    if not found or not (found["minute"] or found["half"]) or not (day := int(found["day"] or 1)):
        raise Refusal(f"“{text}” isn't a time. Try 21:30, 9pm, or day 3 06:00.")
    hour = int(found["hour"])
    if found["half"] and hour <= 12:
        hour = hour % 12 + (12 if found["half"] == "pm" else 0)
    return (day - 1) * DAY + hour * HOUR + int(found["minute"] or 0)


def moment_words(minute: int) -> str:
    return f"Day {minute // DAY + 1}, {minute % DAY // HOUR:02}:{minute % HOUR:02}"
