"""A typed line cut into words. Double quotes hold spaces, and a doubled quote is itself."""

import re
from typing import NamedTuple

from nightbany_tui.support.patterns import lazy_pattern
from nightbany_tui.support.quoting import QUOTED, QUOTES
from nightbany_tui.support.refusal import Refusal
from nightbany_tui.support.text import narrow

_WORD = lazy_pattern(rf"(?:{QUOTED}|\S)+")
_PIECE = lazy_pattern(rf"({QUOTED})|(,)|(.)", re.DOTALL)
_KEY = lazy_pattern(r"([A-Za-z][A-Za-z-]*):")
_FACES = lazy_pattern(r"=([\s,]*+(?:(?:[-+]?[0-9]{1,9}|[-+a]|ace|[ht]{3})(?:[\s,]++|$))*+)$", re.I)
_TARGET = lazy_pattern(r"[<>=]$|[\s0-9][<>]\s+$")  # What comes before the = of `d100 <= 45`.
_FACE_WORDS = {"a": 1, "ace": 1, "+": 1, "-": -1}


class Word(NamedTuple):
    raw: str
    start: int

    @property
    def end(self) -> int:
        return self.start + len(self.raw)

    @property
    def text(self) -> str:
        return ",".join(_unquote(self.raw))

    @property
    def key(self) -> str:
        """The key that the word starts with, such as `skill` in `skill:Curses,Research`."""
        return found[1].lower() if (found := _KEY.match(self.raw)) else ""

    @property
    def value(self) -> "Word":
        """What follows the key, or a leading `#` or `@`."""
        skip = len(self.key) + 1 if self.key else int(self.raw.startswith(("#", "@")))
        return Word(self.raw[skip:], self.start + skip)

    @property
    def parts(self) -> list[str]:
        return [part for part in _unquote(self.raw) if part.strip()]

    @property
    def quoted(self) -> bool:
        return self.raw.startswith(tuple(QUOTES))


def split(text: str) -> list[Word]:
    return [Word(found[0], found.start()) for found in _WORD.finditer(text)]


def check_quotes(word: Word) -> None:
    if any(quote in re.sub(QUOTED, "", word.raw) for quote in QUOTES):
        raise Refusal(f"A quotation mark is never closed, in {word.raw}.")


def split_faces(line: str) -> tuple[str, tuple[int, ...] | None]:
    """Split a line from its closing `= 5 2`, and return those faces if it has them."""
    plain = narrow(line)
    place = plain.rfind("=")
    if place < 0 or not (found := _FACES.match(plain, place)):
        return line, None
    if _TARGET.search(plain[max(place - 9, 0) : place]):
        return line, None
    return line[:place].rstrip(), tuple(map(_face, found[1].replace(",", " ").lower().split()))


def _face(word: str) -> int:
    if word[0] not in "ht":
        return _FACE_WORDS.get(word) or int(word)
    # Three coins are a number in binary, with heads as ones.
    face = int(word.replace("h", "1").replace("t", "0"), 2)
    if face in (0, 7):
        raise Refusal("Three coins alike stand for no face. Flip them again.")
    return face


def _unquote(raw: str) -> list[str]:
    """Split a word at its commas, and take the quotes off each part."""
    if not any(mark in raw for mark in QUOTES):
        return raw.split(",")
    parts = [""]
    for quoted, comma, letter in _PIECE.findall(raw):
        if comma:
            parts.append("")
        else:
            parts[-1] += letter or re.sub(rf"([{QUOTES}])\1", r"\1", quoted[1:-1])
    return parts
