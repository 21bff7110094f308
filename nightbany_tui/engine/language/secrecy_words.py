"""Noticing a line that ends by asking for secrecy, which only a leading /secret gives."""

from nightbany_tui.support.patterns import lazy_pattern

_LONGEST = 200  # Characters. A longer line is story, which is read at every key.
_ASKING = lazy_pattern(
    r"(.*?\S),? +(?:(?:--|in )?(?:secret|secretly|hidden)"
    r"|(?i:[(\[](?:secret|hidden|[gd]m only)[)\]]))"
)
# After these it is part of a title, as in `What is her secret` or `keep the key hidden`.
_IN_A_TITLE = lazy_pattern(
    r"(?i)\b(?:keeps?|kept|stays?|remains?|lies?|is|are|was|were|what|where|why|\w+['’]s"
    r"|my|our|your|his|her|its|their)\b|\b(?:an?|the)$|^(?:an?|the) (?-i:[a-z]+)$"
)


def less_secrecy_word(text: str) -> str:
    """Return some text without its closing `secret`, `(hidden)` or the like, if it has one."""
    rest = _before_asking(text)
    return "" if rest and text[-1].isalpha() and _IN_A_TITLE.search(rest) else rest


def less_secrecy_term(roll: str) -> str:
    """Return a question without such a word, if that is the last of the terms after its `?`."""
    rest = _before_asking(roll)
    return rest if "?" in rest[1:] else ""


def _before_asking(text: str) -> str:
    found = len(text) <= _LONGEST and _ASKING.fullmatch(text)
    return found[1] if found else ""
