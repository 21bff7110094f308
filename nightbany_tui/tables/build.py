"""From a file's drafts to its tables: named, checked against their dice, and made safe to show."""

import re
from collections import Counter
from collections.abc import Callable, Sequence
from pathlib import Path

from nightbany_tui.rules.text import clean, plain
from nightbany_tui.rules.unhurried import Unhurried
from nightbany_tui.tables.die import totals, without_dice
from nightbany_tui.tables.draft import Draft, Unreadable
from nightbany_tui.tables.keys import OPEN
from nightbany_tui.tables.limits import MOST_CHARACTERS, MOST_ROWS
from nightbany_tui.tables.model import Row, Table
from nightbany_tui.tables.odds import faults, work_out

_LONGEST_NAME = 100
_SAYS_NOTHING = re.compile(
    r"(?:roll|result|outcome|effect|description|detail|entry|text|table|value|on|dice|die|a|s|\W)*",
    re.IGNORECASE,
)
_EMPTY_BRACKETS = re.compile(r"[(\[] ?(?:roll|dice:)? ?[)\]]", re.IGNORECASE)
_STRANDED_COMMA = re.compile(r"(?<=[(\[]) ?[,;] ?| ?[,;] ?(?=[)\]])")

Reword = Callable[[str], str]  # Takes a format's markup out of a piece of text.


def build(drafts: Sequence[Draft], source: Path, reword: Reword) -> Unhurried[list[Table]]:
    def words(text: str) -> str:
        return " ".join(clean(reword(text)).split())

    sharing = Counter(draft.title for draft in drafts)
    taken: Counter[str] = Counter()
    tables = []
    for draft in drafts:
        title = words(draft.title[:500])
        header = _name(words(draft.headers[0][:500])) if draft.headers else ""
        # A heading over several tables names none of them as well as its own column does.
        shared = sharing[draft.title] > 1
        name = (shared and header) or _name(title) or words(source.stem) or "Table"
        aliases = [title, header, *(words(alias[:500]) for alias in draft.aliases)]
        table = yield from _table(draft, unique(name, taken), source, words)
        tables.append(table._replace(aliases=tuple(dict.fromkeys(filter(None, aliases)))))
    return tables


def unique(name: str, taken: Counter[str]) -> str:
    """`name`, with a number after it if it is taken."""
    numbered = name
    while taken[plain(numbered)]:
        taken[plain(name)] += 1
        numbered = f"{name} {taken[plain(name)]}"
    taken[plain(numbered)] += 1
    return numbered


def _name(title: str) -> str:
    """A title without its die. Empty if that leaves nothing that tells tables apart."""
    rest = _EMPTY_BRACKETS.sub("", _STRANDED_COMMA.sub("", without_dice(title)))
    name = (
        " ".join(rest.split())
        .lstrip(" ;,·–—-")
        .removeprefix(": ")
        .rstrip(" :;,·–—-")[:_LONGEST_NAME]
        .rstrip()
    )
    return "" if name.isascii() and _SAYS_NOTHING.fullmatch(name[:24]) else name


def _table(draft: Draft, name: str, source: Path, words: Reword) -> Unhurried[Table]:
    if len(draft.entries) > MOST_ROWS:
        line = draft.entries[MOST_ROWS].line
        raise Unreadable(line, f"A table can have at most {MOST_ROWS:,} rows.")
    die, entries, assumed = yield from work_out(draft)
    possible = totals(die)
    rows: list[Row] = []
    alone: list[list[Row]] = [[] for _ in draft.headers] if len(draft.headers) > 1 else []
    open_below = open_above = False
    for entry in entries:
        if sum(map(len, entry.cells)) > MOST_CHARACTERS:
            raise Unreadable(entry.line, f"A row can have at most {MOST_CHARACTERS:,} characters.")
        cells = [words(cell) for cell in entry.cells]
        text = " · ".join(filter(None, cells))
        for low, high in entry.key:
            if low == -OPEN:
                low, open_below = min(possible[0], high), True
            if high == OPEN:
                high, open_above = max(possible[-1], low), True
            rows.append(Row(low, high, text))
            for column, cell in zip(alone, cells, strict=False):
                if cell:
                    column.append(Row(low, high, cell))
        yield
    notes = [*draft.notes, *assumed, *(yield from faults(die, [row[:2] for row in rows]))]
    table = Table(name, die, tuple(rows), source, (), (), (), open_below, open_above)
    taken: Counter[str] = Counter()
    headers = [
        unique(words(header[:_LONGEST_NAME]) or str(place), taken)
        for place, header in enumerate(draft.headers, 1)
    ]
    columns = {
        header: table._replace(name=f"{name}: {header}", rows=tuple(column))
        for header, column in zip(headers, alone, strict=False)
        if column
    }
    if len(columns) < 2:
        columns = {}
    else:
        example = next(iter(columns.values())).name
        notes.append(f"Columns: {' · '.join(columns)}. Roll one alone as “{example}”.")
    shown = tuple(" ".join(clean(note).split()) for note in notes)
    return table._replace(notes=shown, columns=tuple(columns.values()))
