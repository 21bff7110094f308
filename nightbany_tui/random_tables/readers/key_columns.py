"""Which columns of a numbered table hold the numbers, and which hold their results."""

import re
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from nightbany_tui.random_tables.readers.cells import SAMPLE, Cells
from nightbany_tui.random_tables.row_ranges import Key, in_sequence, is_range, read_key
from nightbany_tui.random_tables.table_die import dice_in, names_a_roll

_NOTHING = re.compile(r"[-–—]*")


class KeyColumn(NamedTuple):
    column: int  # Of numbers.
    results: list[int]
    shared: bool  # Another column of numbers picks from the same results.


def is_blank(cell: str) -> bool:
    return bool(_NOTHING.fullmatch(cell))


def groups(header: Cells, body: Sequence[Cells], first: int) -> list[KeyColumn]:
    """Pair each column of numbers with the columns of results that it picks from."""
    width = max((len(row.cells) for row in (header, *body)), default=0)
    numbers = {n: keys for n in range(first + 1, width) if (keys := _rising_keys(body, n))}
    own = _rising_keys(body, first) if numbers else []
    unheaded = [n for n in numbers if first + 1 < n < width - 1 and not header.at(n)]
    in_parts = in_sequence(sorted([*own, *(key for n in unheaded for key in numbers[n])]))
    columns = [first]
    for n, keys in numbers.items():
        title, beside = header.at(n), columns == list(range(first, n))
        if n == width - 1:
            wanted = beside and first > 0 and bool(dice_in(title))
        elif n in unheaded:
            wanted = in_parts or keys == own
        else:
            titled = title == header.at(first) or names_a_roll(title)
            # Odds that differ by region or season come first, and share the results after them.
            odds = beside and keys[0][0][0] == 1 and any(map(is_range, keys))
            has_die = bool(dice_in(title))
            wanted = (in_sequence(keys) and (titled or odds)) or (has_die and (titled or beside))
        if wanted:
            columns.append(n)
    found = []
    for column in columns:
        start = next(n for n in range(column + 1, width + 2) if n not in columns)
        end = next((n for n in columns if n > start), width)
        leading = all(n in columns for n in range(first, column))
        shared = column - 1 in columns or column + 1 in columns
        results = [*range(first if leading else 0), *range(start, end)]
        found.append(KeyColumn(column, results, shared))
    return found


def second_die(header: Cells, body: Sequence[Cells], group: KeyColumn) -> str:
    """Return the header of a column of further rolls that was taken for results, if any."""
    column = group.column + 1
    title = header.at(column)
    if column not in group.results[:-1] or not (dice_in(title) and names_a_roll(title)):
        return ""
    cells = [cell for row in body[:SAMPLE] if not is_blank(cell := row.at(column))]
    return title if sum(bool(read_key(cell)) for cell in cells) > len(cells) / 2 else ""


def _rising_keys(body: Sequence[Cells], column: int) -> list[Key]:
    if not all(read_key(cell) for row in body[:3] if not is_blank(cell := row.at(column))):
        return []  # Most columns are words, and needn't be read to their end.
    keys = [read_key(cell) for row in body if not is_blank(cell := row.at(column))]
    return keys if all(keys) and all(a[-1][1] < b[0][0] for a, b in pairwise(keys)) else []
