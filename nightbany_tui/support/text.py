"""Players' text: made safe where it comes in, and folded where it is compared."""

import re
import unicodedata
from collections.abc import Sequence
from fractions import Fraction
from functools import lru_cache

from nightbany_tui.support.patterns import lazy_pattern
from nightbany_tui.support.refusal import Refusal

LONGEST_NAME = 80

# Control codes can drive a terminal, direction overrides can disguise a line, and a lone
# surrogate can't be saved.
_UNPRINTABLE = lazy_pattern(
    "[\x00-\x09\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff\ufeff]"
)
_COLOUR_CODE = r"\x1b\[[0-9;]*m"  # In text copied from a terminal.
_ACCENTS = lazy_pattern("[\u0300-\u036f]")
# Once accents are gone: ø, ł, æ and the like.
_LATIN = lazy_pattern("[\xc0-\xd6\xd8-\xf6\xf8-\u024f]")
_PLURALS = {"entry": "entries", "person": "people"}
_NARROW = {wide: wide - 0xFEE0 for wide in range(0xFF01, 0xFF5F)} | str.maketrans(
    "−–—‒×✕÷\u3000\xa0", "----**/  "
)


def clean(text: str) -> str:
    """Keep what can be shown: tabs become spaces, and every kind of line end a newline."""
    if text.isprintable():
        return text
    text = re.sub(_COLOUR_CODE, "", text)
    return _UNPRINTABLE.sub("", "\n".join(text.replace("\t", " ").splitlines()))


def narrow(text: str) -> str:
    """Swap each full-width letter and typeset sign for its plain twin. No letter changes place."""
    return text if text.isascii() else text.translate(_NARROW)


def fold(text: str) -> str:
    """Put a name in the form in which case and composition make no difference."""
    if text.isascii():
        return text.lower()
    return unicodedata.normalize("NFKC", text).casefold().replace("’", "'")


def plain(text: str) -> str:
    """Fold, and drop accents too, so that soren finds Søren. Other scripts stay as they are."""
    if text.isascii():
        return text.lower()
    return _LATIN.sub(_without_marks, _ACCENTS.sub("", unicodedata.normalize("NFD", fold(text))))


# A long campaign has thousands of names, and a line may be compared with them all.
folded_name = lru_cache(maxsize=65_536)(fold)
plain_name = lru_cache(maxsize=65_536)(plain)


def _without_marks(letter: re.Match[str]) -> str:
    from anyascii import anyascii

    return anyascii(letter[0]).lower()


def count(number: int, noun: str) -> str:
    return f"{number:,} {noun if number == 1 else _PLURALS.get(noun, f'{noun}s')}"


def single_line(text: str) -> str:
    return " ".join(clean(text).split())


def read_name(text: str) -> str:
    """Check a name. Any text will do, so long as there is some and it fits on a screen."""
    name = unicodedata.normalize("NFC", single_line(text))
    if not name:
        raise Refusal("A name can't be empty.")
    if len(name) > LONGEST_NAME:
        raise Refusal(f"A name can have at most {LONGEST_NAME} characters.")
    return name


def percent(chance: Fraction) -> str:
    """Write a chance as a percentage, never rounded to 0% or 100% while there is any doubt."""
    if 0 < chance < 0.005:
        return "<1%"
    return ">99%" if 0.995 <= chance < 1 else f"{int(chance * 100 + Fraction(1, 2))}%"


def nearest(word: str, names: Sequence[str], likeness: float = 0.55) -> str:
    """Return the name that a word is most like, if it is like any."""
    from difflib import get_close_matches

    # Only the latest names are compared, as this runs while a line is being typed.
    folded = {plain(name): name for name in names[-100:]}
    close = get_close_matches(plain(word)[:80], folded, n=1, cutoff=likeness)
    return folded[close[0]] if close else ""


def as_yours(name: str) -> str:
    """Return a name as it is said to the player who gave it: “your debt”, for “My debt”."""
    return re.sub(r"(?i)\b(my|our)(?= )", "your", name)
