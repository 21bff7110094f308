"""CSV and TSV, as spreadsheets save them."""

import csv
import io
import re
from collections import Counter
from itertools import islice

from nightbany_tui.random_tables.draft import Drafts, Unreadable
from nightbany_tui.random_tables.readers.cells import USUAL_HEADER, Cells, cells_of
from nightbany_tui.random_tables.readers.grid import read_grid
from nightbany_tui.random_tables.readers.markdown import read_text
from nightbany_tui.random_tables.readers.sideways_tables import turned_upright
from nightbany_tui.random_tables.row_ranges import read_key
from nightbany_tui.support.incremental import Incremental

_SEPARATORS = "\t;,|"  # A tie goes to the first, as commas are common inside cells.
_DECLARED = re.compile(r'"?sep=([\t;,|])"?(?=\n)', re.IGNORECASE)
_FENCE = re.compile(r"^```\w* *$", re.MULTILINE)  # Left on by copying from a chat or a wiki.
_FIRST_LINE = "The first line is read as a row. If it is a header, end it with a colon."
_MOST_ABOVE = 5
_NO_SEPARATOR = "\0"


def read_csv(text: str) -> Drafts:
    text = _FENCE.sub("", text)
    if declared := _DECLARED.match(text):
        separator, text = declared[1], text[declared.end() :]
    else:
        sample = text[:20_000]
        separator = max(_NO_SEPARATOR + _SEPARATORS, key=lambda each: _fit(sample, each))
    rows = yield from _rows(text, separator)
    doubtful = None
    if all(len(row.cells) == 1 for row in rows):
        if start := _first_result(rows):
            del rows[:start]
        elif rows:
            doubtful = rows[0].cells
        lines = (
            ("\n" if row.after_blank else "") + row.cells[0].replace("\n", " ") for row in rows
        )
        reading = read_text("\n".join(lines))
    else:
        reading = read_grid(rows)
    drafts = []
    for draft in reading:
        if draft and (draft.rows or draft.problem):
            if draft.rows and draft.rows[0].cells == doubtful:
                draft = draft._replace(notes=[_FIRST_LINE])
            drafts.append(draft)
        yield None
    # A lone table goes by its file's name, with or without a title above it.
    if len(drafts) == 1:
        drafts = [each._replace(title="", aliases=[each.title, *each.aliases]) for each in drafts]
    yield from drafts


def _first_result(rows: list[Cells]) -> int:
    """Return where a lone column starts: after its header, and any title set apart above that."""
    for place, row in enumerate(rows[:_MOST_ABOVE]):
        titled = row.after_blank or all(re.search("^#|:", each.cells[0]) for each in rows[:place])
        if titled and USUAL_HEADER.fullmatch(row.cells[0]):
            return place + 1
    return 0


def _fit(sample: str, separator: str) -> tuple[int, int]:
    """Score how well a separator cuts the sample into rows with keys, or else of one width."""
    cut = csv.reader(io.StringIO(sample), delimiter=separator, skipinitialspace=True)
    rows = [row for row in islice(cut, 40) if any(row)]
    if turned_upright([Cells(0, [cell.strip() for cell in row]) for row in rows]):
        return len(rows), len(rows)  # Such a table is so short that its titles may outnumber it.
    keyed = sum(len(row) > 1 and bool(read_key(next(filter(None, row)))) for row in rows)
    even = max(Counter(len(row) for row in rows if len(row) > 1).values(), default=0)
    return keyed if keyed > len(rows) / 3 else 0, even if even > len(rows) / 2 else 0


def _rows(text: str, separator: str) -> Incremental[list[Cells]]:
    # Some programs never quote in TSV, so a cell there can start with a spoken line.
    unquoted = separator in "\t\0" and re.search(r'(?:^|\t)"[^"\t\n]*"[^"\t\n]', text, re.MULTILINE)
    reader = csv.reader(
        io.StringIO(re.sub(r'(?<=") +$', "", text, flags=re.MULTILINE)),
        delimiter=separator,
        skipinitialspace=True,
        quoting=csv.QUOTE_NONE if unquoted else csv.QUOTE_MINIMAL,
        strict=True,
    )
    rows = []
    line, after_blank = 1, False
    try:
        for cells in reader:
            row = cells_of(line, cells, after_blank)
            if row.cells:
                rows.append(row)
            line, after_blank = reader.line_num + 1, not row.cells
            yield
    except csv.Error as error:
        cause = "A cell that starts with a quote mark must end with one, and not run on."
        raise Unreadable(line, cause) from error
    return rows
