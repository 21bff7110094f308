"""The words in a Foundry result, without its HTML, links and inline rolls."""

import html
import re

from nightbany_tui.random_tables.table_die import DICE_IN_PROSE, read_dice

_BREAK = re.compile(r"</?(?:p|br|div|li|[uo]l|h\d|t[rdh]|hr|blockquote|section)\b[^<>]*+>", re.I)
_TAG = re.compile(r"</?[a-z][^<>]*+>", re.IGNORECASE)
_INSIDE = r"((?:[^\[\]]|\[[^\[\]]*+\])*+)"
_LABEL = r"(?:\{([^{}]*+)\})?"
_LINK = re.compile(rf"[@&]([A-Z]\w*+)\[{_INSIDE}\]{_LABEL}")
_INLINE_ROLL = re.compile(rf"\[\[(/\w++ ?)?{_INSIDE}\]\]{_LABEL}")
_FLAVOUR = re.compile(r"#.*|\[[^\[\]]*\]")
_ROLLS = ("/r", "/roll", "/gmr", "/gmroll", "/br", "/blindroll", "/sr", "/selfroll", "/pr")
_ID = re.compile(r"(?=.*\d|.*[A-Z]{2})[A-Za-z0-9]{16}")


def plain_words(markup: str) -> str:
    """Return a result's text, with each of its rolls written as `[[2d6]]`."""
    text = html.unescape(_TAG.sub("", _BREAK.sub(" ", markup)))
    return _INLINE_ROLL.sub(_roll, _LINK.sub(_link, text)).strip()


def formula_of(text: str) -> str:
    """Return a roll formula without its comment, or the notes in brackets after its terms."""
    return _FLAVOUR.sub("", text).strip()


def document_name(address: str) -> str:
    """Return the name at the end of an address, or else what kind of thing it leads to."""
    *path, last = address.partition("#")[0].split(".")
    if not _ID.fullmatch(last):
        return last
    return f"(a linked {path[-1] if path and path[-1].istitle() else 'entry'})"


def _link(found: re.Match[str]) -> str:
    kind, inside, label = found.groups()
    if label:
        return label
    if kind == "UUID" or "." in inside or _ID.fullmatch(inside):
        return document_name(f"{kind}.{inside}")
    return _spaced(inside)  # A game system's own, such as @Damage[1d6[fire]].


def _roll(found: re.Match[str]) -> str:
    command, inside, label = found.groups()
    formula = formula_of(inside)
    if not read_dice(formula):
        if label or command:
            return label or _spaced(f"{'' if command.strip() in _ROLLS else command[1:]} {inside}")
        # Without dice, it is a reference to another table.
        return formula if DICE_IN_PROSE.search(formula) or formula.isdigit() else found[0]
    roll = f"[[{formula}]]"
    if not label:
        return roll
    # The label usually repeats the dice, and then says what they count.
    same = re.compile(r"\s*".join(map(re.escape, formula.replace(" ", ""))))
    for pattern in (same, DICE_IN_PROSE):
        if dice := pattern.search(label):
            return label[: dice.start()] + roll + label[dice.end() :]
    return f"{roll} ({label})"


def _spaced(text: str) -> str:
    return " ".join(re.sub(r"[\[\]|#]", " ", text).split())
