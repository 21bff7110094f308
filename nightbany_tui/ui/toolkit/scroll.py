"""Scrolling through lists and entries, and showing where you are in them."""

from collections.abc import Callable, Sequence

from rich.cells import cell_len, set_cell_size

from nightbany_tui.reports.narration.spans import Line, Span
from nightbany_tui.ui.toolkit.line_layout import gap

Rows = Callable[[int], Sequence[Line]]


def window_start(chosen: int, total: int, height: int, start: int) -> int:
    """Scroll no more than keeps the chosen row in view."""
    return max(min(start, chosen, total - height), chosen - height + 1, 0)


def with_scrollbar(rows: list[Line], width: int, start: int, shown: int, total: int) -> list[Line]:
    """Give the last column to a bar, if the rows show only `shown` items of the `total`."""
    if shown >= total:
        return rows
    size = max(len(rows) * shown // total, 1)
    top = round((len(rows) - size) * start / (total - shown))
    thumb, track = Span("┃", "dim"), Span("│", "rule")
    return [
        [*cropped(row, width - 1), thumb if top <= y < top + size else track]
        for y, row in enumerate(rows)
    ]


def cropped(row: Line, width: int) -> Line:
    """Cut or pad a row to `width`. What goes is its margin, so there is no ellipsis."""
    kept: list[Span] = []
    for span in row:
        if (size := cell_len(span.text)) >= width:
            return [*kept, span.saying(set_cell_size(span.text, width))]
        kept.append(span)
        width -= size
    return [*kept, gap(width)]


class Scroll:
    """A place in a list of entries, measured from the foot of the window.

    It counts in entries and rows, so that nothing out of view has to be measured.
    """

    def __init__(self) -> None:
        self.end: int | None = None  # One past the last entry in view. None follows the latest.
        self.hidden = 0  # Rows of that entry that are below the window.

    def follow(self) -> None:
        self.end, self.hidden = None, 0

    def window(self, rows_of: Rows, total: int, height: int) -> list[Line]:
        end = total if self.end is None else min(self.end, total)
        rows: list[Line] = []
        for place in reversed(range(end)):
            rows[:0] = rows_of(place)
            if len(rows) >= height + self.hidden:
                return rows[: len(rows) - self.hidden][-height:]
        # The start is in view, so the window is filled from there.
        for place in range(end, total):
            if len(rows) >= height:
                break
            rows += rows_of(place)
        return rows[:height]

    def move(self, by: int, rows_of: Rows, total: int, height: int) -> None:
        """Move down the page by so many rows, or up it if negative."""
        end = total if self.end is None else min(self.end, total)
        hidden = self.hidden - by
        while end > 1 and hidden >= len(rows_of(end - 1)):
            hidden -= len(rows_of(end - 1))
            end -= 1
        above = -hidden
        for place in reversed(range(end)):
            above += len(rows_of(place))
            if above >= height:
                break
        hidden -= max(height - above, 0)
        while hidden < 0 and end < total:
            hidden += len(rows_of(end))
            end += 1
        self.end, self.hidden = end, hidden
        if hidden <= 0 and not any(map(rows_of, range(end, total))):
            self.follow()
