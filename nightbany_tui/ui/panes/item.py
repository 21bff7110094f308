"""One thing in a pane, and the ways of fitting its words into few cells."""

from collections.abc import Callable, Sequence

from msgspec import Struct

from nightbany_tui.reports.narration.spans import Line, Span, dim, joined
from nightbany_tui.ui.toolkit.line_layout import BLANK, cells, cut, fit, gap, rule, spread, wrap

MOST_COUNTED = 12  # Of the items that a pane has no room for.

_COMMA = dim(", ")
_LEAST_NAME = 13  # The cells that a name keeps before anything beside it is worded more briefly.


class PaneItem(Struct, frozen=True):
    """One thing in a pane: as a single row, and at more and more length for when there is room."""

    id: int
    row: Line
    longer: Callable[[int], Sequence[Line]] | None = None  # Its rows at a depth of 1 or more.
    columns: str = ""  # What the pane's heading must say, for the row's figures to be understood.
    labelled_from: int | None = None  # The depth from which it needs no such heading.

    def rows(self, depth: int) -> Sequence[Line]:
        return self.longer(depth) if depth and self.longer else [self.row]


def by_depth(*forms: Sequence[Line]) -> Callable[[int], Sequence[Line]]:
    """Give an item a form for each depth. The last serves for any that are deeper."""
    return lambda depth: forms[min(depth, len(forms)) - 1]


def name_and(name: Line, wordings: Sequence[Line], width: int) -> Line:
    """Set beside a name the first wording that leaves it room, or else the last."""
    room = width - min(cells(name), _LEAST_NAME) - 1
    return spread(name, next((w for w in wordings if cells(w) <= room), wordings[-1]), width)


def phrases(parts: Sequence[Line], width: int) -> Line:
    """Give an indented row of as many whole phrases as fit."""
    kept = [each for each in parts if each]
    while kept[1:] and cells(joined(kept)) > width - 2:
        kept.pop()
    return cut([gap(2), *joined(kept)], width)


def listing(
    things: Sequence[Line], width: int, label: Line = BLANK, most_rows: int | None = None
) -> list[Line]:
    """List things after a label, breaking between them. Any beyond `most_rows` are counted."""
    margin = cells(label)
    room = width - margin
    rows: list[list[Line]] = []
    left = -1
    for thing in things:
        if (size := cells(thing)) + len(_COMMA.text) > left:
            rows.append([])
            left = room + 1  # The first has no comma before it, but the last has one after.
        rows[-1].append(thing)
        left -= size + len(_COMMA.text)
    if most_rows is not None and len(rows) > most_rows:
        rest, last = sum(map(len, rows[most_rows:])), rows[most_rows - 1]
        while last and cells([*joined(last, ", "), Span(f", +{rest} more")]) > room:
            last.pop()
            rest += 1
        rows[most_rows - 1 :] = [[*last, [dim(f"+{rest} more")]]]
    drawn: list[Line] = []
    for row in rows:
        line = [*joined(row, ", "), *([] if row is rows[-1] else [dim(",")])]
        drawn += wrap(line, width, [gap(margin)] if drawn else label)
    return drawn


def pane_heading(
    title: str, shown: Sequence[PaneItem], depth: int, width: int, left_out: int
) -> Line:
    """Draw a pane's title, with the names of its columns, and count the items left out."""
    bare = (each for each in shown if not each.labelled_from or depth < each.labelled_from)
    columns = next((each.columns for each in bare if each.columns), "")
    right = [gap(1), dim(columns)] if columns else []
    room = width - cells(right)
    name = [Span(title, "heading")]
    if left_out:
        some = f" +{left_out if left_out <= MOST_COUNTED else 'many'}"
        name.append(dim(f"{some} more" if len(f"{title}{some} more") <= room else some))
    return [*(rule(name, room) if cells(name) + 2 <= room else fit(name, room)), *right]
