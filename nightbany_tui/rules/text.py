"""Players' text: made safe where it comes in, and folded where it is compared."""

import re
import unicodedata

# Control codes can drive a terminal, direction overrides can disguise a line, and a lone
# surrogate can't be saved.
_UNPRINTABLE = re.compile("[\x00-\x09\x0b-\x1f\x7f-\x9f\u202a-\u202e\ud800-\udfff\ufeff]")
_ACCENTS = re.compile("[\u0300-\u036f]")


def clean(text: str) -> str:
    """Keep what can be shown: tabs become spaces, and every kind of line end a newline."""
    if text.isprintable():
        return text
    return _UNPRINTABLE.sub("", "\n".join(text.replace("\t", " ").splitlines()))


def fold(text: str) -> str:
    """The form in which two names are the same, whatever their case or composition."""
    if text.isascii():
        return text.lower()
    return unicodedata.normalize("NFKC", text).casefold().replace("’", "'")


def plain(text: str) -> str:
    """Fold, and drop accents too, for searching."""
    if text.isascii():
        return text.lower()
    return _ACCENTS.sub("", unicodedata.normalize("NFD", fold(text)))


def count(number: int, noun: str) -> str:
    return f"{number:,} {noun}" if number == 1 else f"{number:,} {noun}s"
