"""Rows of cells, from a pipe table or a sheet, where tables may be stacked or side by side."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from nightbany_tui.rules.unhurried import Unhurried
from nightbany_tui.tables.die import dice_in, without_dice
from nightbany_tui.tables.draft import Draft, Drafts, Entry, Unreadable
from nightbany_tui.tables.keys import Key, bare, follows, is_range, read_key
from nightbany_tui.tables.readers.cells import SAMPLE, Cells, titled
from nightbany_tui.tables.readers.unnumbered import WEIGHT, read_unnumbered

_ROLL = re.compile(r"(?:(?:die|dice|roll|range|result|total|no|nr)s?|\W)*", re.IGNORECASE)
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


def read_grid(rows: Sequence[Cells], *, headed: bool = False) -> Drafts:
    """`rows` holds no blank row. `headed` says that the first is known to be a header."""
    column = _key_column(rows[:SAMPLE])
    yield None
    if column is None:
        yield from read_unnumbered(rows, headed)
        return
    for block in (yield from _blocks(rows, column)):
        yield from _numbered(block, column)


def _names_a_roll(cell: str) -> bool:
    text = bare(cell[:60])
    return bool(text and _ROLL.fullmatch(without_dice(text)[:24]))


def _key_column(rows: Sequence[Cells]) -> int | None:
    width = max((len(row.cells) for row in rows), default=0)
    guess = None
    leading = True
    for column in range(width if width > 1 else 0):
        cells = [cell for row in rows if (cell := row.at(column))]
        keys = [key for cell in cells if (key := read_key(cell))]
        numbers = len(keys) + sum(bool(_DATE.fullmatch(cell)) for cell in cells[:12])
        words = [bare(cell) for cell in cells[:5] if not read_key(cell)]
        if numbers and not any(map(WEIGHT.fullmatch, words)):
            mostly = numbers >= max(2, len(cells) / 2)
            if any(map(_names_a_roll, words)) and (leading or (mostly and guess is None)):
                return column
            steps = [follows(b, a) for a, b in pairwise(keys) if b[0][0] != 1]
            counted = len(steps) > max(1, len(keys) / 2) and all(steps)
            if guess is None and mostly and (leading or (counted and keys[0][0][0] == 1)):
                guess = column
        leading = leading and len(cells) <= len(rows) / 2
    return guess


def _blocks(rows: Sequence[Cells], column: int) -> Unhurried[list[_Block]]:
    """Cut where the numbers start again after a blank row, a title or a header."""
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
        else:
            between.append(row)
        yield
    if blocks:
        blocks[-1].body.extend(between)
    return blocks


def _numbered(block: _Block, first: int) -> Drafts:
    above, header = block.above, _NO_HEADER
    if above and (len(above[-1].filled()) > 1 or len(above[-1].cells) > first + 1):
        *above, header = above
    body = [row for row in block.body if row.cells != header.cells]
    header = header._replace(cells=[bare(cell) for cell in header.cells])
    header, body = yield from _one_key(header, body, first)
    drafts: list[Draft] = []
    groups = list(_groups(header, body, first))
    for column, results in groups:
        draft = yield from _draft(header, body, column, results)
        # Where columns of odds share their results, it is the odds that have a name.
        if len(results) == 1 and sum(results == other for _, other in groups) > 1:
            draft = draft._replace(headers=[header.at(column)])
        last = drafts[-1].entries if drafts else ()
        # A long table is often printed in halves, side by side.
        if last and draft.entries and follows(draft.entries[0].key, last[-1].key):
            drafts[-1] = drafts[-1]._replace(entries=[*last, *draft.entries])
        elif draft.entries:
            drafts.append(draft)
    for draft in drafts:
        yield titled(draft, above)


def _one_key(header: Cells, body: list[Cells], first: int) -> Unhurried[tuple[Cells, list[Cells]]]:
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


def _groups(header: Cells, body: Sequence[Cells], first: int) -> Iterator[tuple[int, list[int]]]:
    """Each column of keys, with the columns of results that it picks from."""
    width = max(len(row.cells) for row in (header, *body)) if body else 0
    keys = [first, *(n for n in range(first + 1, width - 1) if _more_keys(header, body, n, first))]
    for column in keys:
        start = next(n for n in range(column + 1, width + 2) if n not in keys)
        end = next((n for n in keys if n > start), width)
        yield column, [*range(first if column == first else 0), *range(start, end)]


def _more_keys(header: Cells, body: Sequence[Cells], column: int, first: int) -> bool:
    cells = [cell for row in body[:SAMPLE] if (cell := row.at(column)).strip("-–—")]
    keys = [read_key(cell) for cell in cells]
    if not keys or not all(keys) or not all(follows(b, a) for a, b in pairwise(keys)):
        return False
    title = header.at(column)
    if title == header.at(first) or _names_a_roll(title):
        return True
    # Odds that differ by region or season come first, and share the results after them.
    beside_keys = all(read_key(body[0].at(n)) for n in range(first, column))
    return beside_keys and keys[0][0][0] == 1 and any(map(is_range, keys))


def _draft(
    header: Cells, body: Sequence[Cells], column: int, results: list[int]
) -> Unhurried[Draft]:
    keyed: list[tuple[Key, list[Cells]]] = []
    notes = []
    for row in body:
        cell = row.at(column)
        if key := read_key(cell):
            keyed.append((key, [row]))
        elif not cell and keyed:
            keyed[-1][1].append(row)  # The rest of a merged cell.
        elif cell.strip("-–—") and len(row.filled()) > 1:
            notes.append(f"Line {row.line} is left out: “{cell[:40]}” isn't a number or a range.")
        yield
    entries = []
    for key, rows in keyed:
        cells = [" ".join(row.at(n) for row in rows).strip() for n in results]
        if any(cells):
            entries.append(Entry(rows[0].line, key, cells))
        yield
    die = next(iter(dice_in(header.at(column))), "")
    headers = [header.at(n) for n in results]
    return Draft(entries, die=die, headers=headers, notes=notes[:10])
