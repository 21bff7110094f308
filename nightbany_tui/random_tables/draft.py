"""What a reader finds in a file, before its die and odds are worked out."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from nightbany_tui.random_tables.model import Method
from nightbany_tui.random_tables.row_ranges import OPEN, Key
from nightbany_tui.support.refusal import Refusal


class DraftRow(NamedTuple):
    line: int  # 0 in JSON, which is read without lines.
    key: Key  # Empty if the row has no number.
    cells: Sequence[str]
    weight: float | None = None


class Draft(NamedTuple):
    rows: Sequence[DraftRow]
    title: str = ""
    die: str = ""  # Given as the table's die.
    hint: str = ""  # Text above the table, which may mention its die.
    headers: Sequence[str] = ()
    aliases: Sequence[str] = ()
    notes: Sequence[str] = ()
    key_title: str = ""  # The header over the numbers.
    variant: str = ""  # The same, where it tells apart tables that share their results.
    has_own_name: bool = False  # The title is a name, to be kept as it is.
    listed: bool = True
    method: Method = Method.FIRST_ROW
    problem: tuple[int, str] | None = None  # The line of a layout that can't be read, and why.

    def ends(self) -> list[int]:
        """Return the numbers at which the rows start and stop, leaving out open ends."""
        return [end for row in self.rows for span in row.key for end in span if abs(end) != OPEN]


Drafts = Iterator[Draft | None]  # None is a pause, in which the app can take a keystroke.


class Unreadable(Refusal):
    """A fault in a file. Whoever opened the file adds its name."""

    def __init__(self, line: int, cause: str) -> None:
        super().__init__(cause)
        self.line = line
