"""The numbers that pick a row: `7`, `96–00`, `13,14`, `2 or less`, `12+`, `-4 - -1`."""

import re
from collections.abc import Iterable
from functools import lru_cache
from itertools import pairwise

from nightbany_tui.support.patterns import lazy_pattern

Key = tuple[tuple[int, int], ...]  # Spans, each from low to high.

OPEN = 10**9  # The far end of "or more", and negated, of "or less".

_NUMBER = r"[-−–+]?(?:1,000(?!\d)|\d{1,7})(?:\.0+(?!\d))?"
_SPAN = (
    rf"(?:(?P<sign>[<>]=?|[≤≥]|up to) ?)?(?P<low>{_NUMBER})"
    rf"(?: ?(?:--|[-‐‑‒–—−~]|\.\.\.?|…|to) ?(?P<high>{_NUMBER})(?![\dd]\d))?"
    r"(?:(?P<more> ?\+| (?:or|and) (?:more|higher|above|over|up|greater|better)\b)"
    r"|(?P<less>[-−–](?= |$)| (?:or|and) (?:less|lower|below|under|fewer)\b))?"
)
_AND = r"(?: ?[,/&] ?| or | and )"
_BARE_SPAN = re.sub(r"\?P<\w+>", "?:", _SPAN)
_KEY = rf"{_BARE_SPAN}(?:{_AND}{_BARE_SPAN}){{0,20}}"
_ONE_SPAN = lazy_pattern(rf"(?:{_AND})?{_SPAN}", re.IGNORECASE)
_WHOLE_KEY = lazy_pattern(rf"[(\[]?({_KEY})[.):\]]?", re.IGNORECASE)
_SCIENTIFIC = lazy_pattern(r"-?\d(?:[.,]\d{1,15})?E\+0[0-6]", re.IGNORECASE)
_LEADING_KEY = lazy_pattern(
    rf"(?P<bold>\*\*|__)?[(\[]?(?P<key>{_KEY})(?P<stop>[.):\]]{{0,2}})(?P<closed>\*\*|__)?"
    r"(?P<gap>[.):;,]?\s+(?:[-–—•·:=|]\s+)?|[.):;,–—](?=\D))(?=\S)",
    re.IGNORECASE,
)


def bare(text: str) -> str:
    """Return a key, header or title without the emphasis around it."""
    return " ".join(text.replace("**", "").replace("`", "").strip("*_ ").split())


def read_key(text: str) -> Key:
    """Return `text` as a key, or an empty one if it isn't one."""
    return _read_key(text) if len(text) < 100 else ()


def split_key(line: str) -> tuple[Key, str]:
    """Return the key that a line starts with, if any, and the rest of the line."""
    found = _LEADING_KEY.match(line)
    if not found:
        return (), line
    # In "1- Wolves" the dash is punctuation, not "or less".
    key, rest = read_key(found["key"].rstrip("-–")), line[found.end() :]
    if not key and (first := re.match(r"(\d{1,7}) ?[-–—] ?(?=\d)", line)):
        return read_key(first[1]), line[first.end() :]  # "5 - 2 wolves" can't be a range.
    if found["bold"] and not found["closed"]:
        rest = found["bold"] + rest
    return (key, rest) if key else ((), line)


def follows(key: Key, before: Key) -> bool:
    return key[0][0] == before[-1][1] + 1


def in_sequence(keys: Iterable[Key]) -> bool:
    """Say whether keys make one run, with no gap or overlap."""
    return all(follows(key, before) for before, key in pairwise(keys))


def opens_a_die(key: Key) -> bool:
    """Say whether a table could start here: at 1, at 3 for 3d6, at 11 for d66."""
    return key[0][0] <= 4 or key[0][0] in (11, 111)


def is_range(key: Key) -> bool:
    return len(key) > 1 or key[0][0] != key[0][1]


@lru_cache(maxsize=4096)
def _read_key(text: str) -> Key:
    # Spreadsheets keep "1-2" from becoming a date by writing '1-2 or ="1-2".
    text = bare(text).replace("\\", "").strip("'=\"")
    if _SCIENTIFIC.fullmatch(text):
        text = str(float(text.replace(",", ".")))
    whole = _WHOLE_KEY.fullmatch(text)
    spans: list[tuple[int, int]] = []
    for found in _ONE_SPAN.finditer(whole[1] if whole else ""):
        low, high = _span(found)
        if low > high:
            return ()
        if spans and spans[-1][1] + 1 == low:
            low = spans.pop()[0]
        spans.append((low, high))
    return tuple(spans)


def _span(found: re.Match[str]) -> tuple[int, int]:
    last = found["high"] or found["low"]
    low, high = _number(found["low"]), _number(last)
    # Dice print their top face as 0, 00 or 000.
    if not last.strip("0") and (low > 0 or len(last) > 1):
        high = max(10 ** len(last), 10 ** len(str(low)))
        low = low or high
    sign = (found["sign"] or "").lower()
    if found["less"] or sign in ("<", "<=", "≤", "up to"):
        return -OPEN, high - (sign == "<")
    if found["more"] or sign:
        return low + (sign == ">"), OPEN
    return low, high


def _number(text: str) -> int:
    return int(re.sub("[−–]", "-", text).replace(",", "").partition(".")[0])
