"""Markdown pipe tables."""

import re
from collections.abc import Sequence

from nightbany_tui.tables.draft import Drafts
from nightbany_tui.tables.readers.cells import cells_of
from nightbany_tui.tables.readers.grid import read_grid
from nightbany_tui.tables.readers.lines import Kind, Line

# A bar inside a link, a choice or code doesn't end the cell.
_CELL = re.compile(r"((?:\\.|\[\[[^\[\]]*+\]\]|\{[^{}]*+\}|`dice[^`]*+`|[^|])*+)\|")


def end_of_pipes(lines: Sequence[Line], start: int) -> int:
    for place in range(start + 1, len(lines)):
        if lines[place].kind not in (Kind.CELLS, Kind.DIVIDER):
            return place
        if lines[place].kind is Kind.DIVIDER and place > start + 1 and lines[place - 1].after_blank:
            return place - 1
    return len(lines)


def read_pipes(lines: Sequence[Line]) -> Drafts:
    rows = []
    for line in lines:
        if line.kind is Kind.CELLS:
            cells = _CELL.findall(line.text.removeprefix("|") + " |")
            row = cells_of(line.number, [cell.replace("\\|", "|") for cell in cells])
            if row.cells:
                rows.append(row._replace(after_blank=line.after_blank))
        yield None
    yield from read_grid(rows, headed=True)
