"""What each line of a note is.

A Markdown parser can't do this: it takes `2-3. Wolves` for more of the item above, cuts a
cell at the bar in `[[note|words]]`, and can't pause in a long file.
"""

import re
from enum import Enum, auto
from typing import NamedTuple

from nightbany_tui.random_tables.row_ranges import Key, split_key
from nightbany_tui.support.incremental import Incremental

FRONT_MATTER = re.compile(
    r"\s*---[ \t]*\n(?=\s*\w[\w -]*:).*?\n---[ \t]*$", re.DOTALL | re.MULTILINE
)
_QUOTE = re.compile(r"(?: {0,3}>(?![=\d]) ?)*+(?:\[![\w-]+\][-+]? ?)?")
_HEADING = re.compile(r"(#{1,6})\s+(.*)")
_RULE = re.compile(r"(?:[-=*_] ?){3,}+")
_DIVIDER = re.compile(r"(?=.*\|)(?=.*-)[-|:+\s]++")
_BULLET = re.compile(r"[-*+•]\s+(.*)")
_ANCHOR = re.compile(r"\^[A-Za-z0-9-]+")
_HIDDEN = {"```": "```", "~~~": "~~~", "<!--": "-->", "%%": "%%"}


class LineKind(Enum):
    HEADING = auto()
    RULE = auto()
    CELLS = auto()
    DIVIDER = auto()  # Under a pipe table's header.
    BULLET = auto()
    KEYED = auto()
    ANCHOR = auto()  # An Obsidian block id.
    TEXT = auto()


class NoteLine(NamedTuple):
    number: int
    kind: LineKind
    text: str  # Without its bullet or hashes, but with its key.
    depth: int = 0  # A heading's level, or another line's indent.
    after_blank: bool = False
    key: Key = ()
    rest: str = ""  # The text after the key.


def read_lines(text: str) -> Incremental[list[NoteLine]]:
    """Return the lines that aren't blank, front matter, code or comments."""
    front = FRONT_MATTER.match(text)
    skipped = front[0].count("\n") + 1 if front else 0
    lines: list[NoteLine] = []
    closer, after_blank = "", False
    for number, raw in enumerate(text.split("\n")[skipped:], skipped + 1):
        yield
        unquoted = _QUOTE.sub("", raw, count=1) if ">" in raw[:4] else raw
        words = unquoted.replace("\xa0", " ").strip()
        if closer:
            closer = "" if closer in words else closer
        elif words.startswith(tuple(_HIDDEN)):
            opener = next(filter(words.startswith, _HIDDEN))
            closer = "" if _HIDDEN[opener] in words[len(opener) :].lstrip("`~") else _HIDDEN[opener]
        elif words:
            indent = len(unquoted[: -len(unquoted.lstrip())].expandtabs(4))
            _add(NoteLine(number, LineKind.TEXT, words, indent, after_blank), lines)
        after_blank = not words
    return lines


def _add(line: NoteLine, lines: list[NoteLine]) -> None:
    text = line.text
    above = lines[-1] if lines and not line.after_blank else None
    in_table = above and above.kind in (LineKind.CELLS, LineKind.DIVIDER)
    if _RULE.fullmatch(text):
        kind = LineKind.RULE
        if above and above.kind is LineKind.TEXT and (above.after_blank or len(lines) == 1):
            lines[-1] = above._replace(kind=LineKind.HEADING, depth=1 if "=" in text else 2)
            return
    elif _DIVIDER.fullmatch(text):
        kind = LineKind.DIVIDER
        if above and "|" in above.text:
            lines[-1] = above._replace(kind=LineKind.CELLS)
    elif text.startswith("|") or (in_table and "|" in text):
        kind = LineKind.CELLS
    elif heading := _HEADING.fullmatch(text):
        kind, text = LineKind.HEADING, heading[2].rstrip("# ")
        line = line._replace(depth=len(heading[1]))
    elif bullet := _BULLET.fullmatch(text):
        kind, text = LineKind.BULLET, bullet[1]
    else:
        kind = LineKind.ANCHOR if _ANCHOR.fullmatch(text) else LineKind.TEXT
    key, rest = ((), text) if kind is LineKind.CELLS else split_key(text)
    if key and kind is LineKind.TEXT:
        kind = LineKind.KEYED
    lines.append(NoteLine(line.number, kind, text, line.depth, line.after_blank, key, rest))
