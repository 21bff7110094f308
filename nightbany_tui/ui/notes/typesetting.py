"""A note's blocks as rows of a given width."""

from collections.abc import Sequence

from nightbany_tui.notes.blocks import Block
from nightbany_tui.reports.narration.spans import Line, Span, joined
from nightbany_tui.ui.toolkit.line_layout import BLANK, beside, cells, rule, wrap

_BETWEEN = 2
_NARROWEST = 5  # A table whose columns would be squeezed below this is set as lines.


def rows_of(block: Block, width: int) -> list[Line]:
    room = max(width - cells(block.first), 4)
    if block.kind == "rule":
        return [[*block.first, *rule(BLANK, room)]]
    if not block.cells:
        return wrap(block.words, width, block.first, block.rest)
    if widths := _column_widths(block.widths, room):
        columns = zip(block.cells, widths, strict=True)
        rows = beside(*((wrap(cell, each), each) for cell, each in columns), between=_BETWEEN)
        room = cells(rows[0])
    else:
        rows = wrap(joined(block.cells, " │ "), room, BLANK, [Span("  ")])
    rows += [rule(BLANK, room)] if block.kind == "header" else []
    return [[*(block.rest if place else block.first), *row] for place, row in enumerate(rows)]


def _column_widths(wanted: Sequence[int], width: int) -> list[int]:
    """Share out a width, giving narrow columns all they want. Return none if it is too little."""
    widths = [0] * len(wanted)
    room = width - _BETWEEN * (len(wanted) - 1)
    for done, column in enumerate(sorted(range(len(wanted)), key=wanted.__getitem__)):
        widths[column] = min(max(wanted[column], 2), room // (len(wanted) - done))
        if widths[column] < min(max(wanted[column], 2), _NARROWEST):
            return []
        room -= widths[column]
    return widths
