"""Values from a TOML file that a person wrote, taken as they were most likely meant."""

import re
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Any

from nightbany_tui.engine.language.refusals import either
from nightbany_tui.support.refusal import Refusal
from nightbany_tui.support.text import fold, nearest, single_line

LONGEST_TEXT = 2_000

_ANSWERS = {"true": True, "yes": True, "false": False, "no": False}


@contextmanager
def within(place: str) -> Iterator[None]:
    """Say where in the file a refusal arose."""
    try:
        yield
    except Refusal as refusal:
        raise Refusal(f"{place}: {refusal}") from None


def spellings(*keys: str) -> dict[str, str]:
    """Map each spelling to its key. Each argument is a key, then the other words for it."""
    return {word: words.split()[0] for words in keys for word in words.split()}


def keyed(value: object, known: Mapping[str, str]) -> dict[str, Any]:
    """Return a TOML table with its keys in their proper spelling. An unknown key is refused."""
    if not isinstance(value, dict):
        raise _expected("a table of keys", value)
    found = {}
    for written, each in value.items():
        key = known.get(fold(written).strip())
        if key is None:
            close = nearest(written, list(known), 0.7)
            hint = f"Did you mean {close}?" if close else f"Try {either(known.values())}."
            raise Refusal(f"There is no key “{single_line(written)[:80]}”. {hint}")
        if key in found:
            raise Refusal(f"{key} is given twice.")
        found[key] = each
    return found


def text(value: object) -> str:
    if type(value) not in (str, int):
        raise _expected("text in quotes", value)
    if len(str(value)) > LONGEST_TEXT:
        raise Refusal(f"A piece of text can have at most {LONGEST_TEXT:,} characters.")
    return single_line(str(value))


def number(value: object, least: int, most: int) -> int:
    found = re.fullmatch(r"([-+]?[0-9]{1,10})(\.0*)?", str(value).strip().replace("−", "-"))
    if not found or not least <= int(found[1]) <= most:
        raise _expected(f"a whole number from {least:,} to {most:,}", value)
    return int(found[1])


def flag(value: object) -> bool:
    if (answer := _ANSWERS.get(str(value).strip().lower())) is None:
        raise _expected("true or false", value)
    return answer


def items(value: object, most: int) -> list[Any]:
    """Read a list, one item by itself, or a string with commas or line ends between items."""
    if isinstance(value, str):
        value = [part for part in re.split(r"[,;\n]", value) if part.strip()]
    listed = value if isinstance(value, list) else [value]
    if len(listed) > most:
        raise Refusal(f"There can be at most {most} of these.")
    return listed


def named(value: object, known: Mapping[str, str]) -> dict[str, Any]:
    """Read something that is given as a TOML table with a name, or as its name alone."""
    table = keyed(value, known) if isinstance(value, dict) else {"name": value}
    if "name" not in table:
        raise Refusal('It needs a name, as in name = "Kit".')
    return table


def _expected(what: str, value: object) -> Refusal:
    shapes: dict[type, str] = {list: "a list", dict: "a table"}
    found = shapes.get(type(value)) or f"“{single_line(str(value))[:80]}”"
    return Refusal(f"Expected {what}, not {found}.")
