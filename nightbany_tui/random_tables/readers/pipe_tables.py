"""Markdown pipe tables."""

import re
from collections.abc import Sequence

from nightbany_tui.random_tables.draft import Drafts
from nightbany_tui.random_tables.readers.cells import USUAL_HEADER, Cells, FirstRow, cells_of
from nightbany_tui.random_tables.readers.grid import read_grid
from nightbany_tui.random_tables.readers.markdown_lines import LineKind, NoteLine
from nightbany_tui.random_tables.row_ranges import bare
from nightbany_tui.random_tables.table_die import names_a_roll

# A bar inside a link, a choice or code doesn't end the cell.
_CELL = re.compile(r"((?:\\.|\[\[[^\[\]]*+\]\]|\{[^{}]*+\}|`dice[^`]*+`|[^|])*+)\|")


def end_of_pipes(lines: Sequence[NoteLine], start: int) -> int:
    for place in range(start + 1, len(lines)):
        kind = lines[place].kind
        if kind not in (LineKind.CELLS, LineKind.DIVIDER):
            return place
        if kind is LineKind.DIVIDER and place > start + 1 and lines[place - 1].after_blank:
            return place - 1
    return len(lines)


def read_pipes(lines: Sequence[NoteLine]) -> Drafts:
    rows = []
    for line in lines:
        if line.kind is LineKind.CELLS:
            cells = _CELL.findall(line.text.removeprefix("|") + " |")
            row = cells_of(line.number, [cell.replace("\\|", "|") for cell in cells])
            if row.cells:
                rows.append(row._replace(after_blank=line.after_blank))
        yield None
    # Markdown demands a header, so a table that has none leaves it blank.
    headed = not rows or rows[0].line == lines[0].number or _looks_like_a_header(rows)
    yield from read_grid(rows, FirstRow.HEADER if headed else FirstRow.RESULT)


def _looks_like_a_header(rows: Sequence[Cells]) -> bool:
    def is_bold(row: Cells) -> bool:
        return all(cell.startswith(("**", "__")) for cell in row.filled())

    first = bare(rows[0].at(0))
    named = names_a_roll(first) or (len(rows[0].cells) == 1 and USUAL_HEADER.fullmatch(first))
    return bool(named) or (is_bold(rows[0]) and not any(map(is_bold, rows[1:2])))
