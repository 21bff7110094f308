"""Rows of cells, from a pipe table or a sheet, where tables may be stacked or side by side."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import pairwise, zip_longest
from typing import NamedTuple

from nightbany_tui.tables.die import dice_in, without_dice
from nightbany_tui.tables.draft import Draft, Drafts, Entry, Steps, Unreadable
from nightbany_tui.tables.keys import Key, bare, follows, is_range, read_key
from nightbany_tui.tables.limits import MOST_COLUMNS

_ROLL = re.compile(r"(?:(?:die|dice|roll|range|result|total|no|nr)s?|\W)*", re.IGNORECASE)
_WEIGHT = re.compile(r"weights?|chance|odds|probability|frequency", re.IGNORECASE)
_TOTAL = re.compile(r"\W*(?:total|sum)\W*", re.IGNORECASE)
_AMOUNT = re.compile(r"(\d{1,7}(?:[.,]\d{1,3})?) ?%?")
_LOW_AND_HIGH = re.compile(r"(?:min|low|from|start|floor)\b.*\|(?:max|high|to|end|ceiling)\b.*")
_MONTH = "(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)"
_DATE = re.compile(
    rf"\d\d?[-. ]{_MONTH}|{_MONTH}[-. ]\d\d?|\d\d?[/.]\d\d?[/.]\d{{4}}|\d{{4}}-\d\d-\d\d",
    re.IGNORECASE,
)
_SAMPLE = 40  # Rows enough to tell what a column holds.


class Cells(NamedTuple):
    line: int
    cells: Sequence[str]  # Stripped, with no empty ones at the end.
    after_blank: bool = False

    def at(self, column: int) -> str:
        return self.cells[column] if column < len(self.cells) else ""

    def filled(self) -> list[str]:
        return [cell for cell in self.cells if cell]


class _Block(NamedTuple):
    above: list[Cells]  # Titles, then perhaps a header.
    body: list[Cells]


_NO_HEADER = Cells(0, ())


def cells_of(line: int, cells: Sequence[str], after_blank: bool = False) -> Cells:
    stripped = [cell.strip() for cell in cells]
    while stripped and not stripped[-1]:
        stripped.pop()
    if len(stripped) > MOST_COLUMNS:
        raise Unreadable(line, f"A table can have at most {MOST_COLUMNS} columns.")
    return Cells(line, stripped, after_blank)


def read_grid(rows: Sequence[Cells], *, headed: bool = False) -> Drafts:
    """`rows` holds no blank row. `headed` says that the first is known to be a header."""
    column = _key_column(rows[:_SAMPLE])
    yield None
    if column is None:
        yield from _unnumbered(rows, headed)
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
        if numbers and not any(map(_WEIGHT.fullmatch, words)):
            mostly = numbers >= max(2, len(cells) / 2)
            if any(map(_names_a_roll, words)) and (leading or (mostly and guess is None)):
                return column
            steps = [follows(b, a) for a, b in pairwise(keys) if b[0][0] != 1]
            counted = len(steps) > max(1, len(keys) / 2) and all(steps)
            if guess is None and mostly and (leading or (counted and keys[0][0][0] == 1)):
                guess = column
        leading = leading and len(cells) <= len(rows) / 2
    return guess


def _blocks(rows: Sequence[Cells], column: int) -> Steps[list[_Block]]:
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
        yield _titled(draft, above)


def _titled(draft: Draft, above: Sequence[Cells]) -> Draft:
    titles = [" ".join(row.filled()) for row in above[-4:]]
    return draft._replace(title="".join(titles[-1:]), hint=" ".join(titles), aliases=titles)


def _one_key(header: Cells, body: list[Cells], first: int) -> Steps[tuple[Cells, list[Cells]]]:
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
    cells = [cell for row in body[:_SAMPLE] if (cell := row.at(column)).strip("-–—")]
    keys = [read_key(cell) for cell in cells]
    if not keys or not all(keys) or not all(follows(b, a) for a, b in pairwise(keys)):
        return False
    title = header.at(column)
    if title == header.at(first) or _names_a_roll(title):
        return True
    # Odds that differ by region or season come first, and share the results after them.
    beside_keys = all(read_key(body[0].at(n)) for n in range(first, column))
    return beside_keys and keys[0][0][0] == 1 and any(map(is_range, keys))


def _draft(header: Cells, body: Sequence[Cells], column: int, results: list[int]) -> Steps[Draft]:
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


def _unnumbered(rows: Sequence[Cells], headed: bool) -> Drafts:
    """Rows with no keys: evenly likely, unless a column gives weights."""
    widths = Counter(len(row.filled()) for row in rows[:_SAMPLE])
    wide = widths.total() - widths[1] > 1
    start = next((n for n, row in enumerate(rows) if len(row.filled()) > wide), 0)
    start, weights = _weight_header(rows) or (start, None)
    if len(rows) - start < 2:
        return
    header, body = rows[start], rows[start + 1 :]
    headers = [bare(cell) for cell in header.cells]
    notes = []
    if weights is None and not headed:
        if len(headers) == 2 and all(_AMOUNT.fullmatch(row.at(1)) for row in rows[start:]):
            weights, headers, body = 1, ["", ""], rows[start:]
        else:
            notes.append(f"“{' · '.join(header.filled())[:60]}” is read as the header, not a row.")
    if weights is not None and any(map(_TOTAL.fullmatch, body[-1].cells)):
        body = body[:-1]
    entries = []
    for row in body:
        if row is header or row.cells != header.cells:
            cells = [cell for cell, _ in zip_longest(row.cells, headers, fillvalue="")]
            weight = None if weights is None else _weight(row.line, cells.pop(weights))
            if any(cells):
                entries.append(Entry(row.line, (), cells, weight))
        yield None
    headers = [text for n, text in enumerate(headers) if n != weights]
    die = next(iter(dice_in(headers[0])), "") if headers else ""
    yield _titled(Draft(entries, die=die, headers=headers, notes=notes), rows[:start])


def _weight_header(rows: Sequence[Cells]) -> tuple[int, int] | None:
    """The row and column of a "Weight" over numbers. Over "3 lb" it is only text."""
    for place, row in enumerate(rows[:5]):
        for column, cell in enumerate(row.cells):
            below = (each.at(column) for each in rows[place + 1 : _SAMPLE])
            if _WEIGHT.fullmatch(bare(cell)) and any(map(_AMOUNT.fullmatch, below)):
                return place, column
    return None


def _weight(line: int, cell: str) -> float:
    if amount := _AMOUNT.fullmatch(cell or "1"):
        return float(amount[1].replace(",", "."))
    raise Unreadable(line, f"A weight is a number, not “{cell[:40]}”.")
