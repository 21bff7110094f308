"""Numbers as people type them."""

from fractions import Fraction

from nightbany_tui.support.patterns import lazy_pattern
from nightbany_tui.support.text import narrow

_COUNTING = """
    zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen
    sixteen seventeen eighteen nineteen twenty
"""
_WORDS = {word: number for number, word in enumerate(_COUNTING.split())} | {
    "thirty": 30,
    "forty": 40,
    "fifty": 50,
    "sixty": 60,
    "ninety": 90,
}
_MULTIPLES = {"dozen": 12, "hundred": 100, "thousand": 1_000}
_WHOLE = lazy_pattern(r"[-+]?(?:[0-9]{1,3}(?:,[0-9]{3}){1,3}|[0-9]{1,12})")
_DECIMAL = lazy_pattern(r"[0-9]{0,12}[.,][0-9]{1,3}")
_MIXED = lazy_pattern(r"(?:([0-9]{1,6})(?:\s+|(?=\D)))?([0-9]{1,2}/[1-9][0-9]?|[½¼¾])")
_PARTS = {"½": "1/2", "¼": "1/4", "¾": "3/4"}


def whole_number(text: str) -> int | None:
    """Read `12`, `1,000`, `twelve` or `2 dozen`. A capital makes a word a name, as in One Ring."""
    text = narrow(text)
    count, _, multiple = text.partition(" ")
    if multiple in _MULTIPLES and (times := 1 if count == "a" else whole_number(count)):
        return times * _MULTIPLES[multiple]
    return int(text.replace(",", "")) if _WHOLE.fullmatch(text) else _WORDS.get(text)


def any_number(text: str) -> Fraction | None:
    """Read a whole number, `1.5`, `1,5`, `1/2` or `1½`."""
    if (whole := whole_number(text)) is not None:
        return Fraction(whole)
    if _DECIMAL.fullmatch(text):
        return Fraction(text.replace(",", "."))
    mixed = _MIXED.fullmatch(text)
    return int(mixed[1] or 0) + Fraction(_PARTS.get(mixed[2], mixed[2])) if mixed else None
