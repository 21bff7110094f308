"""A random table, whatever kind of file it came from."""

from enum import Enum, auto
from pathlib import Path
from typing import NamedTuple

from nightbany_tui.random_tables.folder_scan import MARKDOWN


class Row(NamedTuple):
    low: int
    high: int
    text: str

    @property
    def key(self) -> str:
        return str(self.low) if self.low == self.high else f"{self.low}–{self.high}"


class Method(Enum):
    """How a table is rolled, which follows the tool that it was made for."""

    FIRST_ROW = auto()
    EVERY_ROW = auto()  # Foundry gives every row that covers a total, and rolls again on a gap.
    NO_REPEATS = auto()  # Datasworn rolls again if a further roll repeats a result.


class Table(NamedTuple):
    name: str
    die: str
    rows: tuple[Row, ...]
    source: Path
    notes: tuple[str, ...] = ()  # Gaps, overlaps, and whatever the reading had to assume.
    aliases: tuple[str, ...] = ()  # Its other headings, and its Obsidian block id as "^id".
    columns: tuple["Table", ...] = ()  # Each result column alone, if there are several.
    open_below: bool = False  # The lowest row says "or less".
    open_above: bool = False
    listed: bool = True  # If not, nothing marks it as random, and it is only found by name.
    method: Method = Method.FIRST_ROW
    line: int = 0  # Where its first row is in its file.

    @property
    def in_a_note(self) -> bool:
        return self.source.suffix.lower() in MARKDOWN

    @property
    def bounds(self) -> tuple[int, int]:
        """Return the lowest number of any row, and the highest."""
        return min(row.low for row in self.rows), max(row.high for row in self.rows)

    def row_for(self, total: int) -> Row | None:
        """Return the first row that holds `total`, or all of them as one if that is the method."""
        if self.open_below:
            total = max(total, self.bounds[0])
        if self.open_above:
            total = min(total, self.bounds[1])
        rows = (row for row in self.rows if row.low <= total <= row.high)
        first = next(rows, None)
        if first and self.method is Method.EVERY_ROW:
            return first._replace(text="; ".join(row.text for row in (first, *rows)))
        return first


class TableRoll(NamedTuple):
    """One roll that is asked for."""

    table: Table
    die: str = ""  # In place of the table's own.
    modifier: str = ""  # With its sign: "+2", "-1d4".
    shown: int | None = None  # The total of real dice, before the modifier.


class Draw(NamedTuple):
    """The result of one roll, with its dice and references filled in."""

    die: str
    total: int
    text: str
