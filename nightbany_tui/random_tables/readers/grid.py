"""Rows of cells, from a pipe table or a sheet, where tables may be stacked or side by side."""

import re
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from nightbany_tui.random_tables.draft import Draft, DraftRow, Drafts, Unreadable
from nightbany_tui.random_tables.readers.cells import SAMPLE, Cells, FirstRow, titled
from nightbany_tui.random_tables.readers.key_columns import KeyColumn, groups, is_blank, second_die
from nightbany_tui.random_tables.readers.sideways_tables import turned_upright
from nightbany_tui.random_tables.readers.unnumbered import WEIGHT, read_unnumbered
from nightbany_tui.random_tables.row_ranges import Key, bare, follows, read_key
from nightbany_tui.random_tables.table_die import dice_in, names_a_roll
from nightbany_tui.support.incremental import Incremental

_LOW_AND_HIGH = re.compile(r"(?:min|low|from|start|floor)\b.*\|(?:max|high|to|end|ceiling)\b.*")
_MONTH = "(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)"
_DATE = re.compile(
    rf"\d\d?[-. ]{_MONTH}|{_MONTH}[-. ]\d\d?|\d\d?[/.]\d\d?[/.]\d{{4}}|\d{{4}}-\d\d-\d\d",
    re.IGNORECASE,
)


class _Block(NamedTuple):
    above: list[Cells]  # Titles, then perhaps a header.
    body: list[Cells]


_NO_HEADER = Cells(0, ())


def read_grid(rows: Sequence[Cells], first_row: FirstRow = FirstRow.UNKNOWN) -> Drafts:
    """Find the tables in `rows`, of which none is blank."""
    upright = turned_upright(rows)
    rows = upright or rows
    column = 0 if upright else _key_column(rows[:SAMPLE])
    yield None
    if column is None:
        yield from read_unnumbered(rows, first_row)
        return
    for block in (yield from _blocks(rows, column)):
        yield from _numbered(block, column)


def _key_column(rows: Sequence[Cells]) -> int | None:
    width = max((len(row.cells) for row in rows), default=0)
    guess = None
    leading = True
    for column in range(width if width > 1 else 0):
        cells = [cell for row in rows if (cell := row.at(column))]
        keys = [key for cell in cells if (key := read_key(cell))]
        words = [bare(cell) for cell in cells[:5] if not read_key(cell)]
        rolled = any(map(names_a_roll, words))
        # With no number or die beside them, dates are only dates.
        dates = sum(bool(_DATE.fullmatch(cell)) for cell in cells[:12]) if keys or rolled else 0
        numbers = len(keys) + dates
        if numbers and not any(map(WEIGHT.fullmatch, words)):
            mostly = numbers >= max(2, len(cells) / 2)
            if rolled and (leading or (mostly and guess is None)):
                return column
            steps = [follows(b, a) for a, b in pairwise(keys) if b[0][0] != 1]
            counted = len(steps) > max(1, len(keys) / 2) and all(steps)
            if guess is None and mostly and (leading or (counted and keys[0][0][0] == 1)):
                guess = column
        leading = leading and len(cells) <= len(rows) / 2
    return guess


def _blocks(rows: Sequence[Cells], column: int) -> Incremental[list[_Block]]:
    """Cut the rows where the numbers start again after a blank row, a title or a header."""
    blocks: list[_Block] = []
    between: list[Cells] = []
    highest = 0
    for row in rows:
        if _DATE.fullmatch(row.at(column)) and len(row.filled()) > 1:
            raise Unreadable(
                row.line,
                f"“{row.at(column)}” is a range that the spreadsheet turned into a date. "
                "Format the column as text and type the range again.",
            )
        if key := read_key(row.at(column)):
            headed = any(each.at(column) or each.after_blank for each in between)
            apart = headed or ((between or row.after_blank) and key[0][0] <= 1)
            if not blocks or (apart and key[0][0] < highest + headed):
                blocks.append(_Block(between, []))
                between, highest = [], key[-1][1]
            blocks[-1].body.extend([*between, row])
            between, highest = [], max(highest, key[-1][1])
        elif between and not blocks and _has_another_key(row, column):
            blocks.append(_Block(between, [row]))
            between = []
        else:
            between.append(row)
        yield
    if blocks:
        blocks[-1].body.extend(between)
    return blocks


def _has_another_key(row: Cells, column: int) -> bool:
    """Say whether a row that one die skips has a number for the die beside it, and a result."""
    cells = [cell for cell in row.cells[column:] if not is_blank(cell)]
    skipped = is_blank(row.at(column)) and bool(cells) and bool(read_key(cells[0]))
    return skipped and not all(map(read_key, row.filled()))


def _numbered(block: _Block, first: int) -> Drafts:
    above, header, rows = block.above, _NO_HEADER, block.body
    if len(above) > 1 and all(dice_in(above[-2].at(n)) for n in (first, first + 1)):
        # Under a header of two dice, a row with no number is a faulty row, not another header.
        above, rows = above[:-1], [above[-1], *rows]
    if above and (len(above[-1].filled()) > 1 or len(above[-1].cells) > first + 1):
        *above, header = above
    body = [row for row in rows if row.cells != header.cells]
    header = header._replace(cells=[bare(cell) for cell in header.cells])
    header, body = yield from _one_key(header, body, first)
    drafts: list[Draft] = []
    for group in groups(header, body, first):
        draft = yield from _draft(header, body, group)
        if title := second_die(header, body, group):
            cause = (
                f"The numbers under “{title}” don't rise from row to row, so it isn't clear how "
                "the two dice go together. Give each roll a table of its own."
            )
            draft = draft._replace(problem=(header.line, cause))
        joined = [*drafts[-1].rows, *draft.rows] if drafts and not group.shared else []
        # A long table is often printed in parts, side by side.
        if joined and draft.rows and _is_next_part(draft, drafts[-1]):
            drafts[-1] = drafts[-1]._replace(rows=sorted(joined, key=lambda each: each.key))
        elif draft.rows:
            drafts.append(draft)
    for draft in drafts:
        yield titled(draft, above)


def _is_next_part(draft: Draft, before: Draft) -> bool:
    """Say whether a table's numbers carry on from another's, down the page or across it."""
    if follows(draft.rows[0].key, before.rows[-1].key):
        return True
    alike = not any(draft.headers) or draft.headers == before.headers
    keys = [each.key for each in (*before.rows, *draft.rows)]
    return alike and len(set(keys)) == len(keys) and draft.rows[0].key < before.rows[-1].key


def _one_key(
    header: Cells, body: list[Cells], first: int
) -> Incremental[tuple[Cells, list[Cells]]]:
    """Rewrite a key that takes two cells: low and high, tens and units, or a d66 square."""
    pair = [header.at(first).lower(), header.at(first + 1).lower()]
    square = list(header.cells[first + 1 :]) == list("123456") and len(body) == 6
    bounds = _LOW_AND_HIGH.fullmatch("|".join(pair)[:80])
    digits = len(body) > 6 and all(dice_in(cell) == ["d6"] for cell in pair)
    if not (square or bounds or digits):
        return header, body
    rows = []
    tens = ""
    for row in body:
        left, right, rest = bare(row.at(first)), bare(row.at(first + 1)), row.cells[first + 2 :]
        tens = left or tens
        if square:
            keyed = [(f"{n}", [row.at(first + n)]) for n in range(1, 7)]
        else:
            keyed = [(right, list(rest))]
        for units, cells in keyed:
            key = f"{left}-{units or left}" if bounds else _digits(tens, units)
            rows.append(Cells(row.line, [*row.cells[:first], key, *cells]))
        yield
    results = () if square else header.cells[first + 2 :]
    return Cells(header.line, [*header.cells[:first], "" if bounds else "d66", *results]), rows


def _digits(tens: str, units: str) -> str:
    return ",".join(f"{ten}{unit}" for ten in _faces(tens) for unit in _faces(units))


def _faces(cell: str) -> list[int]:
    return [n for n in range(1, 7) if any(low <= n <= high for low, high in read_key(cell))]


def _draft(header: Cells, body: Sequence[Cells], group: KeyColumn) -> Incremental[Draft]:
    column, results, shared = group
    keyed: list[tuple[Key, list[Cells]]] = []
    notes = []
    for row in body:
        cell = row.at(column)
        if key := read_key(cell):
            keyed.append((key, [row]))
        elif not cell and keyed and not (shared and any(map(read_key, row.cells))):
            keyed[-1][1].append(row)  # The rest of a merged cell.
        elif not is_blank(cell) and len(row.filled()) > 1:
            notes.append(f"Line {row.line} is left out: “{cell[:40]}” isn't a number or a range.")
        yield
    found_rows = []
    for key, rows in keyed:
        cells = [" ".join(row.at(n) for row in rows).strip() for n in results]
        if any(cells):
            found_rows.append(DraftRow(rows[0].line, key, cells))
        yield
    title = header.at(column)
    draft = Draft(found_rows, die=next(iter(dice_in(title)), ""), key_title=title, notes=notes[:10])
    if draft.die and len(notes) > len(found_rows):
        cause = f"Most of the cells under “{title}” aren't numbers or ranges."
        draft = draft._replace(problem=(header.line, cause))
    # Where columns of odds share their results, it is the odds that have a name.
    return draft._replace(headers=[header.at(n) for n in results], variant=title if shared else "")
