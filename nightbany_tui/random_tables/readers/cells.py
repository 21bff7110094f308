"""A row of cells, from a pipe table or a sheet."""

import re
from collections.abc import Sequence
from enum import Enum, auto
from typing import NamedTuple

from nightbany_tui.random_tables.draft import Draft, Unreadable
from nightbany_tui.random_tables.limits import MOST_COLUMNS

SAMPLE = 40  # Rows enough to tell what a column holds.
# Nothing else tells a lone column's header from its first result.
USUAL_HEADER = re.compile(r"(?i)(?:name|result|item|entry|text|value|description|outcome)s?")


class FirstRow(Enum):
    """What a file says of its first row."""

    HEADER = auto()
    RESULT = auto()
    UNKNOWN = auto()


class Cells(NamedTuple):
    line: int
    cells: Sequence[str]  # Stripped, with no empty ones at the end.
    after_blank: bool = False

    def at(self, column: int) -> str:
        return self.cells[column] if column < len(self.cells) else ""

    def filled(self) -> list[str]:
        return [cell for cell in self.cells if cell]


def cells_of(line: int, cells: Sequence[str], after_blank: bool = False) -> Cells:
    stripped = [cell.strip() for cell in cells]
    while stripped and not stripped[-1]:
        stripped.pop()
    if len(stripped) > MOST_COLUMNS:
        raise Unreadable(line, f"A table can have at most {MOST_COLUMNS} columns.")
    return Cells(line, stripped, after_blank)


def titled(draft: Draft, above: Sequence[Cells]) -> Draft:
    """Return the draft, named after the last of the rows above it."""
    titles = [" ".join(row.filled()) for row in above[-4:]]
    return draft._replace(title="".join(titles[-1:]), hint=" ".join(titles), aliases=titles)
