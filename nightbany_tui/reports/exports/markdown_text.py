"""Players' text, made to read as itself in CommonMark, on GitHub and in Obsidian."""

import re

from nightbany_tui.support.patterns import lazy_pattern

# Beyond CommonMark: tables, strike-through, maths, tags, block ids, comments and highlights,
# and web and email addresses, which become links by themselves.
# Starting with one set of signs lets the search pass over plain words several times faster.
_MARKUP = lazy_pattern(
    r"[\\`*_\[\]<>|~$#^&%=:.@]"
    r"(?:(?<![&%=:.@])|(?<=&)(?=#?\w+;)|(?<=%)%+|(?<==)=+|(?<=:)(?=//)|(?<=[wW]{3}\.)"
    r"|(?<=\S@)(?=[^\s@]*\.\w))"
)
_BLOCK = lazy_pattern(r"[0-9]+(?=[.)](?: |$))|(?=[-+=:])")

BREAK = "  \n"
_GAP = lazy_pattern(f"{BREAK}(?:{BREAK})+")


def inline(text: str) -> str:
    """Put a backslash before each sign that could be read as markup."""
    return _MARKUP.sub(lambda found: "\\" + "\\".join(found[0]), text)


def lines(marked_up: str) -> str:
    """Keep line breaks and paragraphs, but let no line start a list, a rule or a code block."""
    rows = [escape_opening(row.strip(), _BLOCK) for row in marked_up.strip().split("\n")]
    return BREAK.join(rows) if all(rows) else _GAP.sub("\n\n", BREAK.join(rows))


def escape_opening(line: str, opening: re.Pattern[str]) -> str:
    """Put a backslash where `opening` ends, if the line starts with it."""
    start = opening.match(line)
    return f"{start[0]}\\{line[start.end() :]}" if start else line
