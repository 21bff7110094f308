"""Tables that have their numbers along the top, and their results underneath."""

from collections.abc import Sequence

from nightbany_tui.random_tables.readers.cells import Cells, cells_of
from nightbany_tui.random_tables.row_ranges import in_sequence, is_range, opens_a_die, read_key

_MOST_TITLES = 5


def turned_upright(rows: Sequence[Cells]) -> list[Cells] | None:
    """Return the rows with the numbers down the side, or None if they don't run along the top."""
    top = next((n for n, row in enumerate(rows[:_MOST_TITLES]) if len(row.filled()) > 1), None)
    if top is None or not _opens_a_table(rows[top], rows[top + 1 : top + 3]):
        return None
    upright = list(rows[:top])
    bands: list[list[Cells]] = []
    for row in rows[top:]:
        if not bands or (len(bands[-1]) > 1 and _holds_keys(row)):
            bands.append([])
        bands[-1].append(row)
    for band in bands:
        # A lone cell under the results is the title of the next table.
        titles = [band.pop()] if len(band) > 2 and len(band[-1].filled()) == 1 else []
        width = max(len(row.cells) for row in band)
        for column in range(width):
            cells = [row.at(column) for row in band]
            if column >= len(band[0].cells):
                cells[0] = "?"  # A result with no number over it is reported as left out.
            upright.append(cells_of(band[0].line, cells))
        upright += titles
    return [row for row in upright if row.cells]


def _holds_keys(row: Cells) -> bool:
    """Say whether a row is numbers in order, after a label if it has one."""
    keys = [read_key(cell) for cell in row.cells[not read_key(row.at(0)) :]]
    return len(keys) > 1 and all(keys) and in_sequence(keys)


def _opens_a_table(top: Cells, below: Sequence[Cells]) -> bool:
    if not below or not _holds_keys(top):
        return False
    keys = [key for cell in top.cells if (key := read_key(cell))]
    if not opens_a_die(keys[0]) or (len(keys) < 3 and not any(map(is_range, keys))):
        return False
    # Numbers down the side as well make it a grid, which is read by its rows.
    return not read_key(below[0].at(0)) or (len(below) == 1 and len(keys) == len(top.cells))
