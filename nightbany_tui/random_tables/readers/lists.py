"""Lists: bulleted, numbered, lines with ranges or weights, and numbered headings."""

import re
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from nightbany_tui.random_tables.draft import DraftRow
from nightbany_tui.random_tables.readers.markdown_lines import LineKind, NoteLine
from nightbany_tui.random_tables.row_ranges import follows, is_range, opens_a_die
from nightbany_tui.support.incremental import Incremental

_LIST_NUMBER = re.compile(r"\d+[.)]\s")


class Item(NamedTuple):
    first: NoteLine
    more: list[NoteLine]  # Wrapped lines, and whatever is nested under it.

    def text(self, *, with_key: bool) -> str:
        parts = [self.first.text if with_key else self.first.rest]
        for line in self.more:
            apart = line.kind is not LineKind.TEXT or (len(parts) == 1 and self.is_heading())
            if apart and parts[-1][-1:] not in ".:;!?":
                parts[-1] += ":" if len(parts) == 1 else ";"
            parts.append(line.text)
        return " ".join(parts).replace("\t", " · ")

    def is_heading(self) -> bool:
        return self.first.kind is LineKind.HEADING


def gather(lines: Sequence[NoteLine], start: int) -> Incremental[tuple[list[Item], int]]:
    """Return the list that begins at `start`, and the place after its end."""
    first = lines[start]
    items = [Item(first, [])]
    for place in range(start + 1, len(lines)):
        line, last = lines[place], items[-1].first
        if line.kind not in (LineKind.BULLET, LineKind.KEYED, LineKind.TEXT):
            return items, place
        # Numbers that are aligned on the right differ in indent by one.
        nested = line.depth > last.depth + 1 and not _continues(line, last)
        if line.kind is first.kind and not nested:
            again = line.kind is LineKind.KEYED and line.key <= first.key < last.key
            if again and line.after_blank:
                return items, place
            items.append(Item(line, []))
        elif nested or (not line.after_blank and not _opens_a_list(lines, place, last)):
            items[-1].more.append(line)
        else:
            return items, place
        yield
    return items, len(lines)


def gather_headings(lines: Sequence[NoteLine], start: int) -> Incremental[tuple[list[Item], int]]:
    """Return numbered headings of one level with their sections, unless they number chapters."""
    items: list[Item] = []
    end = start
    # Only a first number opens a table, or every chapter would search the rest again.
    if not lines[start].key or not opens_a_die(lines[start].key):
        return items, end
    while end < len(lines):
        line = lines[end]
        if line.kind is LineKind.HEADING and line.depth <= lines[start].depth:
            ordered = line.key and (not items or line.key > items[-1].first.key)
            if line.depth < lines[start].depth or not ordered:
                break
            items.append(Item(line, []))
        elif line.kind is LineKind.CELLS or _two_are_keyed(lines[end : end + 2]):
            return [], start
        elif line.kind is not LineKind.RULE:
            items[-1].more.append(line)
        end += 1
        yield
    return ([], start) if all(_is_only_a_list(item.more) for item in items) else (items, end)


def rows_of(items: Sequence[Item]) -> Incremental[list[DraftRow]]:
    if all(item.first.text.startswith(f"{n} - ") for n, item in enumerate(items, 1)):
        items = [_counted(item, n) for n, item in enumerate(items, 1)]
    firsts = [item.first for item in items]
    keyed = _are_keys(firsts)
    lows = [line.key[0][0] for line in firsts if keyed]
    listed = keyed and all(_LIST_NUMBER.match(line.text) for line in firsts)
    counted = listed and len(set(lows)) == 1  # Markdown counts "1. 1. 1." for itself.
    weighed = keyed and not listed and _are_weights(firsts)
    rows = []
    for item in items:
        line = item.first
        key = line.key if keyed and not (counted or weighed) else ()
        weight = line.key[0][0] if weighed else None
        rows.append(DraftRow(line.number, key, [item.text(with_key=not keyed)], weight))
        yield
    return rows


def _counted(item: Item, number: int) -> Item:
    """Key an item by its place, as between rows 2 and 4, "3 - 10 bats" is row 3 and no range."""
    rest = item.first.text.removeprefix(f"{number} - ")
    return Item(item.first._replace(key=((number, number),), rest=rest), item.more)


def _is_only_a_list(lines: Sequence[NoteLine]) -> bool:
    return len(lines) > 1 and all(ln.kind is LineKind.BULLET and ":" not in ln.text for ln in lines)


def _are_keys(lines: Sequence[NoteLine]) -> bool:
    """Say whether the lines' numbers are the table's own, and not counts as in "- 3 goblins"."""
    if not all(line.key for line in lines):
        return False
    if lines[0].kind is not LineKind.BULLET:
        return True
    steps = [follows(b.key, a.key) for a, b in pairwise(lines)]
    marked = all(re.match(r"[^a-z]*[.):*\]–—]", line.text[:12]) for line in lines)
    return marked or (sum(steps) > len(steps) / 2 and lines[0].key[0][0] <= 1)


def _are_weights(lines: Sequence[NoteLine]) -> bool:
    """Say whether the numbers repeat or jump about, as in "3: wolves", "1: bear", "3: boars"."""
    if any(is_range(line.key) or line.key[0][0] < 1 for line in lines):
        return False
    numbers = [line.key[0][0] for line in lines]
    shuffled = sorted(numbers) == list(range(min(numbers), min(numbers) + len(numbers)))
    return not shuffled and sum(b <= a for a, b in pairwise(numbers)) > len(numbers) / 3


def _continues(line: NoteLine, last: NoteLine) -> bool:
    both_keyed = line.kind is last.kind is LineKind.KEYED
    return both_keyed and line.key[0][0] > 1 and follows(line.key, last.key)


def _opens_a_list(lines: Sequence[NoteLine], place: int, last: NoteLine) -> bool:
    """Say whether a line straight after an item is the next list's title, or its first item."""
    line, after = lines[place], lines[min(place + 1, len(lines) - 1)]
    if line.kind is not LineKind.TEXT:
        return line.kind is LineKind.KEYED
    if after.kind is LineKind.KEYED:
        return after.key <= last.key
    return after.kind is LineKind.BULLET and line.depth <= last.depth and line.text[:1].isupper()


def _two_are_keyed(lines: Sequence[NoteLine]) -> bool:
    return [line.kind for line in lines] == [LineKind.KEYED, LineKind.KEYED]
