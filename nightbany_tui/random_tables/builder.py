"""From a file's drafts to its tables: named, checked against their dice, and made safe to show."""

import re
from collections import Counter
from collections.abc import Callable, Sequence
from pathlib import Path

from nightbany_tui.random_tables.draft import Draft, Unreadable
from nightbany_tui.random_tables.limits import MOST_CHARACTERS, MOST_ROWS
from nightbany_tui.random_tables.model import Row, Table
from nightbany_tui.random_tables.names import unique
from nightbany_tui.random_tables.row_odds import faults, number_rows
from nightbany_tui.random_tables.row_ranges import OPEN
from nightbany_tui.random_tables.table_die import totals, without_dice
from nightbany_tui.support.incremental import Incremental
from nightbany_tui.support.patterns import lazy_pattern
from nightbany_tui.support.text import single_line

_LONGEST_NAME = 100
_UNLISTED = (
    "Nothing marks this as a random table, so it is left out of the list, though /table finds it "
    "by name. To list it, put its die in its heading."
)
_SAYS_NOTHING = lazy_pattern(
    r"(?:roll|result|outcome|effect|description|detail|entry|text|table|value|on|dice|die|a|s|\W)*",
    re.IGNORECASE,
)
_EMPTY_BRACKETS = lazy_pattern(r"[(\[] ?(?:roll|dice:)? ?[)\]]", re.IGNORECASE)
_STRANDED_COMMA = lazy_pattern(r"(?<=[(\[]) ?[,;] ?| ?[,;] ?(?=[)\]])")

StripMarkup = Callable[[str], str]  # Takes a format's markup out of a piece of text.


def build(drafts: Sequence[Draft], source: Path, strip: StripMarkup) -> Incremental[list[Table]]:
    """Make a file's drafts into tables, each with a name of its own."""

    def words(text: str) -> str:
        return single_line(strip(text))

    sharing = Counter((draft.title, draft.listed) for draft in drafts if not draft.variant)
    taken: Counter[str] = Counter()
    tables = {}
    # Those that are listed have the first pick of names.
    for place, draft in sorted(enumerate(drafts), key=lambda each: not each[1].listed):
        title = words(draft.title[:500])
        header = _name(words(draft.headers[0][:500])) if draft.headers else ""
        variant = _name(words(draft.variant[:500]))
        name = title[:_LONGEST_NAME] if draft.has_own_name else _name(title)
        if variant:
            name = f"{name}: {variant}" if name else variant
        elif sharing[draft.title, draft.listed] > 1:
            # A heading over several tables names none of them as well as its own column does.
            name = header or name
        name = name or words(source.stem) or "Table"
        if draft.variant and not variant and draft.die:
            name += f" ({draft.die})"
        aliases = [title, _name(title), header, variant, *(words(a[:500]) for a in draft.aliases)]
        try:
            table = yield from _table(draft, unique(name, taken), source, words)
        except Unreadable:
            if draft.listed:
                raise
            continue  # It was probably never meant as a table, so it mustn't spoil its file.
        tables[place] = table._replace(aliases=tuple(dict.fromkeys(filter(None, aliases))))
    return [tables[place] for place in sorted(tables)]


def _name(title: str) -> str:
    """Return a title without its die, or "" if that leaves nothing to tell tables apart."""
    rest = _EMPTY_BRACKETS.sub("", _STRANDED_COMMA.sub("", without_dice(title)))
    rest = re.sub(r"(?<=[?.:]) Roll[ :]*$", "", rest)
    rest = " ".join(rest.split()).lstrip(" ;,·–—-").removeprefix(": ")
    name = rest.rstrip(" :;,·–—-")[:_LONGEST_NAME].rstrip()
    return "" if name.isascii() and _SAYS_NOTHING.fullmatch(name[:24]) else name


def _table(draft: Draft, name: str, source: Path, words: StripMarkup) -> Incremental[Table]:
    if len(draft.rows) > MOST_ROWS:
        line = draft.rows[MOST_ROWS].line
        raise Unreadable(line, f"A table can have at most {MOST_ROWS:,} rows.")
    die, draft_rows, assumed = yield from number_rows(draft)
    possible = totals(die)
    rows: list[Row] = []
    alone: list[list[Row]] = [[] for _ in draft.headers] if len(draft.headers) > 1 else []
    open_below = open_above = False
    for each in draft_rows:
        if sum(map(len, each.cells)) > MOST_CHARACTERS:
            raise Unreadable(each.line, f"A row can have at most {MOST_CHARACTERS:,} characters.")
        cells = [words(cell) for cell in each.cells]
        text = " · ".join(filter(None, cells))
        for low, high in each.key:
            if low == -OPEN:
                low, open_below = min(possible[0], high), True
            if high == OPEN:
                high, open_above = max(possible[-1], low), True
            rows.append(Row(low, high, text))
            for column, cell in zip(alone, cells, strict=False):
                if cell:
                    column.append(Row(low, high, cell))
        yield
    found = yield from faults(die, [row[:2] for row in rows], draft.method)
    notes = [*draft.notes, *assumed, *found, *([] if draft.listed else [_UNLISTED])]
    table = Table(name, die, tuple(rows), source, listed=draft.listed, method=draft.method)
    table = table._replace(open_below=open_below, open_above=open_above, line=draft.rows[0].line)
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
    return table._replace(notes=tuple(map(single_line, notes)), columns=tuple(columns.values()))
