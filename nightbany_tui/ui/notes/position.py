"""What is in view on a page, and what is chosen. Blocks are set only as they are needed."""

from bisect import bisect_right
from itertools import chain

from nightbany_tui.notes.blocks import Block
from nightbany_tui.reports.narration.spans import Action, Line
from nightbany_tui.ui.notes.pages import Page
from nightbany_tui.ui.notes.typesetting import rows_of


class Position:
    def __init__(self, page: Page, top: int = 0, chosen: int = 0) -> None:
        self.page = page
        self.top = top  # The first row in view.
        self.chosen = chosen  # A block.
        self.item = 0  # Which of that block's links and dice is chosen.
        self.width, self.height = 40, 10
        self._blocks: list[Block] = []
        self._rows: list[tuple[int | None, Line]] = []  # Each with its block, unless it is a gap.
        self._starts: list[int] = []  # The first row of each block that has been set.

    @property
    def block(self) -> Block | None:
        return self.block_at(self.chosen)

    @property
    def action(self) -> Action:
        """Return what the chosen link or dice stands for, if there is one."""
        return next(iter(self._actions(self.chosen)[self.item :]), "")

    @property
    def has_more(self) -> bool:
        return self._set_to(self.top + self.height + 1) > self.top + self.height

    def block_at(self, place: int) -> Block | None:
        while len(self._blocks) <= place and (block := next(self.page.blocks, None)):
            self._blocks.append(block)
        return self._blocks[place] if 0 <= place < len(self._blocks) else None

    def resize(self, width: int, height: int) -> None:
        self.height = height
        if width != self.width:
            first = bisect_right(self._starts, self.top) - 1
            self.width, self._rows, self._starts = width, [], []
            if first >= 0:
                self.top = self._span_of(first)[0]

    def in_view(self) -> list[tuple[int | None, Line]]:
        self.top = max(min(self.top, self._set_to(self.top + self.height) - self.height), 0)
        if not self.block:  # An edit has shortened the page.
            self.chosen = max(len(self._blocks) - 1, 0)
        return self._rows[self.top : self.top + self.height]

    def scroll(self, rows: int) -> None:
        """Move the page, and keep what is chosen in view."""
        self.top = max(self.top + rows, 0)
        shown = [place for place, _ in self.in_view() if place is not None]
        if shown and self.chosen not in shown:
            self.chosen, self.item = shown[0 if self.chosen < shown[0] else -1], 0

    def step(self, by: int) -> None:
        """Choose the next block or the last, once all of this one has been in view."""
        if not self.block:
            return
        start, end = self._span_of(self.chosen)
        if (end > self.top + self.height) if by > 0 else (start < self.top):
            self.scroll(by * self.height // 2)
        else:
            self.choose(self.chosen + by)

    def step_item(self, by: int) -> None:
        """Choose the next link or dice, or the last, within a few screens."""
        if 0 <= self.item + by < len(self._actions(self.chosen)):
            self.choose(self.chosen, self.item + by)
            return
        for place in range(self.chosen + by, self.chosen + by * 5 * self.height, by):
            if actions := self._actions(place):
                self.choose(place, 0 if by > 0 else len(actions) - 1)
                return

    def choose(self, place: int, item: int = 0) -> None:
        if self.block_at(place):
            self.chosen, self.item = place, item
            start, end = self._span_of(place)
            if item:
                rows = range(start, end)
                holding = (
                    y for y in rows if any(s.action == self.action for s in self._rows[y][1])
                )
                start = next(holding, start)
            self.top = min(max(self.top, end - self.height), start)

    def _actions(self, place: int) -> list[Action]:
        block = self.block_at(place)
        spans = chain(*block.cells or [block.words]) if block else ()
        return list(dict.fromkeys(span.action for span in spans if span.action))

    def _span_of(self, place: int) -> tuple[int, int]:
        """Return a block's first row, and the row after its last."""
        while len(self._starts) <= place:
            self._set_next()
        end = start = self._starts[place]
        while end < len(self._rows) and self._rows[end][0] == place:
            end += 1
        return start, end

    def _set_to(self, rows: int) -> int:
        """Set blocks until there are that many rows or no more, and return how many there are."""
        while len(self._rows) < rows and self.block_at(len(self._starts)):
            self._set_next()
        return len(self._rows)

    def _set_next(self) -> None:
        place = len(self._starts)
        block = self._blocks[place]
        if block.spaced and place:
            # Between two paragraphs of a quotation, its bar runs on.
            self._rows.append(
                (None, block.rest if block.rest == self._blocks[place - 1].rest else ())
            )
        self._starts.append(len(self._rows))
        self._rows += [(place, row) for row in rows_of(block, self.width)]
