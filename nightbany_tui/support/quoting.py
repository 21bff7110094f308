"""Writing a name as a player would have to type it."""

import re

from nightbany_tui.support.patterns import lazy_pattern

QUOTES = '"“”'
QUOTED = r'["“”](?:[^"“”]|""|““|””)*+["“”]'

_BARE = lazy_pattern(r"[^\W\d][\w'’.-]*")


def quote(text: str) -> str:
    """Write `text` as one word that will be read back as just that text."""
    return text if _BARE.fullmatch(text) else in_quotes(text)


def in_quotes(text: str) -> str:
    return '"' + re.sub(f"([{QUOTES}])", r"\1\1", text) + '"'
