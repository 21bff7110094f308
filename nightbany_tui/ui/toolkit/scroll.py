"""Scrolling through entries of unknown height."""

from collections.abc import Callable, Sequence

from nightbany_tui.reports.narration.spans import Line

Rows = Callable[[int], Sequence[Line]]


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
