"""A random table, whatever kind of file it came from."""

from pathlib import Path
from typing import NamedTuple


class Row(NamedTuple):
    low: int
    high: int
    text: str

    @property
    def key(self) -> str:
        return str(self.low) if self.low == self.high else f"{self.low}–{self.high}"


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

    def row_for(self, total: int) -> Row | None:
        """The first row that holds `total`."""
        if self.open_below:
            total = max(total, min(row.low for row in self.rows))
        if self.open_above:
            total = min(total, max(row.high for row in self.rows))
        return next((row for row in self.rows if row.low <= total <= row.high), None)


class Draw(NamedTuple):
    table: str
    die: str
    total: int
    text: str
