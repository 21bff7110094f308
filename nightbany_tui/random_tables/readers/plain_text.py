"""Text that is one result to a line."""

import re
from collections.abc import Sequence

from nightbany_tui.random_tables.draft import Draft, DraftRow, Drafts
from nightbany_tui.random_tables.readers.markdown_lines import LineKind, NoteLine
from nightbany_tui.random_tables.row_ranges import follows
from nightbany_tui.support.incremental import Incremental

_TITLE = re.compile(r".*:|table: .*|#\S.*|\d*d\d+ \w+ table", re.IGNORECASE)


def is_plain(lines: Sequence[NoteLine]) -> Incremental[bool]:
    """Say whether lines are a result each, where "10 gold" is not row 10."""
    marked = rising = 0
    last = None
    for line in lines:
        marked += line.kind in (LineKind.BULLET, LineKind.CELLS, LineKind.KEYED) or bool(line.key)
        if line.key:
            rising += last is not None and follows(line.key, last)
            last = line.key
        yield
    return marked < max(2, len(lines) / 2) and rising < max(2, marked / 2)


def read_plain(lines: Sequence[NoteLine]) -> Drafts:
    title = ""
    rows: list[DraftRow] = []
    for line in lines:
        first = not rows and not title
        opens = (first or line.after_blank) and line is not lines[-1]
        if line.kind is LineKind.HEADING or (opens and _TITLE.fullmatch(line.text)):
            yield Draft(rows, title, hint=title)
            title, rows = re.sub(r"(?i)^table: |^#", "", line.text), []
        elif line.kind is not LineKind.RULE:
            rows.append(DraftRow(line.number, (), [line.text]))
        yield None
    yield Draft(rows, title, hint=title)
