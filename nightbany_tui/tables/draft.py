"""What a reader finds in a file, before its die and odds are worked out."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from nightbany_tui.rules.refusal import Refusal
from nightbany_tui.tables.keys import Key


class Entry(NamedTuple):
    line: int  # 0 in JSON, which is read without lines.
    key: Key  # Empty if the row has no number.
    cells: Sequence[str]
    weight: float | None = None


class Draft(NamedTuple):
    entries: Sequence[Entry]
    title: str = ""
    die: str = ""  # Given as the table's die.
    hint: str = ""  # Text above the table, which may mention its die.
    headers: Sequence[str] = ()
    aliases: Sequence[str] = ()
    notes: Sequence[str] = ()


Drafts = Iterator[Draft | None]


class Unreadable(Refusal):
    """A fault in a file. Whoever opened the file adds its name."""

    def __init__(self, line: int, cause: str) -> None:
        super().__init__(cause)
        self.line = line
