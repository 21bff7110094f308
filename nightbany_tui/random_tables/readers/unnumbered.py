"""Rows of cells that have no numbers, and perhaps a column of weights."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import zip_longest

from nightbany_tui.random_tables.draft import Draft, DraftRow, Drafts, Unreadable
from nightbany_tui.random_tables.readers.cells import SAMPLE, Cells, FirstRow, titled
from nightbany_tui.random_tables.row_ranges import bare
from nightbany_tui.random_tables.table_die import dice_in

WEIGHT = re.compile(r"weights?|chance|odds|probability|frequency", re.IGNORECASE)
_PRICE = re.compile(r"\b(?:cost|price)\b", re.IGNORECASE)
_TOTAL = re.compile(r"\W*(?:total|sum)\W*", re.IGNORECASE)
_AMOUNT = re.compile(r"(\d{1,7}(?:[.,]\d{1,9})?(?:[eE][-+]?0?\d)?) ?%?")


def read_unnumbered(rows: Sequence[Cells], first_row: FirstRow) -> Drafts:
    """Read rows that have no numbers. They are equally likely, unless a column gives weights."""
    widths = Counter(len(row.filled()) for row in rows[:SAMPLE])
    wide = widths.total() - widths[1] > 1
    start = next((n for n, row in enumerate(rows) if len(row.filled()) > wide), 0)
    start, weights = _weight_header(rows) or (start, None)
    if len(rows) - start < 2:
        return
    header, body = rows[start], rows[start + 1 :]
    headers = [bare(cell) for cell in header.cells]
    notes = []
    if weights is None and first_row is FirstRow.RESULT:
        headers, body = [""] * max(len(row.cells) for row in rows), rows[start:]
    elif weights is None and first_row is FirstRow.UNKNOWN:
        if len(headers) == 2 and all(_AMOUNT.fullmatch(row.at(1)) for row in rows[start:]):
            weights, headers, body = 1, ["", ""], rows[start:]
        else:
            notes.append(f"“{' · '.join(header.filled())[:60]}” is read as the header, not a row.")
    if weights is not None and any(map(_TOTAL.fullmatch, body[-1].cells)):
        body = body[:-1]
    found_rows = []
    for row in body:
        if row is header or row.cells != header.cells:
            cells = [cell for cell, _ in zip_longest(row.cells, headers, fillvalue="")]
            weight = None if weights is None else _weight(row.line, cells.pop(weights))
            if any(cells):
                found_rows.append(DraftRow(row.line, (), cells, weight))
        yield None
    headers = [text for n, text in enumerate(headers) if n != weights]
    die = next(iter(dice_in(headers[0])), "") if headers else ""
    yield titled(Draft(found_rows, die=die, headers=headers, notes=notes), rows[:start])


def _weight_header(rows: Sequence[Cells]) -> tuple[int, int] | None:
    """Return the row and column of a "Weight" over numbers. Over "3 lb" it is only text."""
    for place, row in enumerate(rows[:5]):
        if any(map(_PRICE.search, row.cells)) and "weight" in " ".join(row.cells).lower():
            return None  # Beside a price, it says how heavy a thing is.
        for column, cell in enumerate(row.cells):
            below = (each.at(column) for each in rows[place + 1 : SAMPLE])
            if WEIGHT.fullmatch(bare(cell)) and any(map(_AMOUNT.fullmatch, below)):
                return place, column
    return None


def _weight(line: int, cell: str) -> float:
    if amount := _AMOUNT.fullmatch(cell or "1"):
        return float(amount[1].replace(",", "."))
    raise Unreadable(line, f"A weight is a number, not “{cell[:40]}”.")
