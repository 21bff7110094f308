"""Which totals pick which row: from the rows' numbers, their weights, or only their order."""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from itertools import accumulate
from math import gcd
from typing import NamedTuple

from nightbany_tui.random_tables.draft import Draft, DraftRow, Unreadable
from nightbany_tui.random_tables.model import Method, Row
from nightbany_tui.random_tables.row_ranges import Key
from nightbany_tui.random_tables.table_die import dice_in, fits, flat_die, infer_die, totals
from nightbany_tui.rules.free_dice.parser import MOST_SIDES
from nightbany_tui.support.incremental import Incremental
from nightbany_tui.support.patterns import lazy_pattern

# A longer number is a year, or an Obsidian block id.
_WEIGHT = lazy_pattern(r"\^ ?(\d{1,4}(?:\.\d{1,3})?)$|(?<=\s)\((\d{1,3})\)$")
_MOST_NAMED = 8


class Numbering(NamedTuple):
    die: str
    rows: Sequence[DraftRow]  # Each with a key.
    notes: Sequence[str] = ()


def number_rows(draft: Draft) -> Incremental[Numbering]:
    """Choose a draft's die, and give each of its rows the totals that pick it."""
    rows = draft.rows
    named = [draft.die] if draft.die else dice_in(draft.hint)
    numbered = bool(rows[0].key)
    if numbered and any(row.key != ((n, n),) for n, row in enumerate(rows, 1)):
        return _by_key(draft, named)
    # Under a die with a face for each row, "Candles (12)" is a dozen candles.
    counted = numbered or any(len(totals(die)) == len(rows) for die in named)
    weighed = []
    for row in rows:
        weighed.append(row if numbered and draft.die else _weigh(row, counted))
        yield
    if any(row.weight is not None for row in weighed):
        return (yield from _by_weight(weighed))
    # Rows that are only counted off take the totals of a die with as many: 11 for 2d6.
    for die in named:
        if len(possible := totals(die)) == len(rows):
            return Numbering(die, (yield from _with_keys(rows, possible, possible)))
    if numbered:
        return _by_key(draft, named)
    places = range(1, len(rows) + 1)
    die = flat_die(1, len(rows))
    misfit = f"The rows have no numbers and don't fit {draft.die}, so they are rolled on {die}."
    keyed = yield from _with_keys(rows, places, places)
    return Numbering(die, keyed, [misfit] if draft.die else [])


def faults(die: str, spans: Sequence[tuple[int, int]], method: Method) -> Incremental[list[str]]:
    """Describe a table's gaps and overlaps, and any rows that the die can't reach."""
    possible = totals(die)
    gaps, overlaps, beyond = [], [], []
    covered = 0  # How many of the possible totals are behind us.
    for low, high in sorted(spans):
        start, end = bisect_left(possible, low), bisect_right(possible, high)
        if start == end:
            beyond.append((low, high))
        elif start > covered:
            gaps.append((possible[covered], possible[start - 1]))
        elif start < covered:
            overlaps.append((possible[start], possible[min(end, covered) - 1]))
        if start < end:
            covered = max(covered, end)
        yield
    if covered < len(possible):
        gaps.append((possible[covered], possible[-1]))
    on_gap = " It is rolled again." if method is Method.EVERY_ROW else ""
    on_overlap = "All are given" if method is Method.EVERY_ROW else "The first wins"
    wordings = (
        (gaps, f"Gap: no row for {{}}.{on_gap}"),
        (overlaps, f"Overlap: more than one row for {{}}. {on_overlap}."),
        (beyond, f"{die} can't roll {{}}, but a typed total can reach it."),
    )
    return [wording.format(_listed(found)) for found, wording in wordings if found]


def _by_key(draft: Draft, named: Sequence[str]) -> Numbering:
    ends = draft.ends()
    if max(ends) - min(ends) >= MOST_SIDES or max(map(abs, ends)) > MOST_SIDES:
        raise Unreadable(draft.rows[0].line, f"A table's numbers go up to {MOST_SIDES:,}.")
    inferred = infer_die(ends)
    die = draft.die or next((die for die in named if fits(die, ends)), inferred)
    notes = []
    if inferred == f"1{die}":
        die = inferred  # Headed d66, but numbered 1 to 66.
    elif inferred == "d66" and die in ("d6", "2d6"):
        die = inferred
        notes.append("Read as d66: one die for the tens and one for the units.")
    elif die == inferred and die not in named and min(ends) != 1:
        notes.append(f"No die is named. The numbers {min(ends)}–{max(ends)} are read as {die}.")
    rows = draft.rows
    if die in ("d10", "d100") and min(ends) == 0 and max(ends) < int(die[1:]):
        rows = [row._replace(key=_zero_on_top(row.key, int(die[1:]))) for row in rows]
    return Numbering(die, rows, notes)


def _zero_on_top(key: Key, top: int) -> Key:
    (low, high), *rest = key
    return key if low else (*([(1, high)] if high else []), *rest, (top, top))


def _weigh(row: DraftRow, counted: bool) -> DraftRow:
    text = row.cells[0]
    found = _WEIGHT.search(text, max(1, len(text) - 12))
    if not found or row.weight is not None or (counted and found[2]):
        return row
    cells = [text[: found.start()].rstrip(), *row.cells[1:]]
    return row._replace(cells=cells, weight=float(found[1] or found[2]))


def _by_weight(rows: Sequence[DraftRow]) -> Incremental[Numbering]:
    given = [1 if row.weight is None else row.weight for row in rows]
    if not (min(given) >= 0 and 0.001 <= max(given) <= MOST_SIDES):
        raise Unreadable(rows[0].line, f"Weights go from 0 to {MOST_SIDES:,}, and not all 0.")
    shares = [round(weight * 1000) for weight in given]
    unit = gcd(1000, *shares)
    widths = [share // unit for share in shares if share]
    highs = list(accumulate(widths))
    if highs[-1] > MOST_SIDES:
        raise Unreadable(rows[0].line, f"Weights can add up to at most {MOST_SIDES:,}.")
    lows = [high - width + 1 for high, width in zip(highs, widths, strict=True)]
    kept = [row for row, share in zip(rows, shares, strict=True) if share]
    keyed = yield from _with_keys(kept, lows, highs)
    heaviest = widths.index(max(widths))
    note = f"Read as weights: “{kept[heaviest].cells[0][:40]}” has {max(widths)} in {highs[-1]}."
    return Numbering(flat_die(1, highs[-1]), keyed, [note])


def _with_keys(
    rows: Sequence[DraftRow], lows: Sequence[int], highs: Sequence[int]
) -> Incremental[list[DraftRow]]:
    keyed = []
    for row, low, high in zip(rows, lows, highs, strict=True):
        keyed.append(DraftRow(row.line, ((low, high),), row.cells))
        yield
    return keyed


def _listed(spans: Sequence[tuple[int, int]]) -> str:
    named = [Row(low, high, "").key for low, high in spans[:_MOST_NAMED]]
    return ", ".join(named) + (" and more" if len(spans) > _MOST_NAMED else "")
