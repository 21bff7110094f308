"""Review's journal, with one entry chosen."""

import re
from collections.abc import Callable, Sequence

from nightbany_tui.engine.log.story_order import place_in
from nightbany_tui.engine.model.events import Entry, Position
from nightbany_tui.reports.narration.spans import Line, Span, dim
from nightbany_tui.support.text import plain
from nightbany_tui.ui.actions import Select
from nightbany_tui.ui.journal.rows import JournalRows
from nightbany_tui.ui.toolkit.line_layout import BLANK, clickable, rule, toned
from nightbany_tui.ui.toolkit.list_detail import highlighted


class ReviewReader:
    """Shows entries around a chosen one, and steps over those that put nothing on the page."""

    def __init__(self, journal: JournalRows) -> None:
        self.entries: Sequence[Entry] = ()
        self.place = 0
        self.words: list[str] = []
        self.chapter_of: Callable[[int], str] | None = None  # For entries out of their context.
        self._journal = journal
        self._campaign = journal.campaign
        self._position: Position | None = None  # The chosen entry's; None follows the latest.
        self._skipped = 0  # Rows of a long entry that are above the window.
        self._overflow = 0
        self._height = 1

    @property
    def chosen(self) -> Entry | None:
        return self.entries[self.place] if self.place < len(self.entries) else None

    def fill(self, entries: Sequence[Entry], *, to_latest: bool) -> None:
        self.entries, self.place = entries, len(entries)
        position = None if to_latest else self._position
        self.choose(len(entries) if position is None else place_in(entries, position))

    def choose(self, place: int) -> None:
        last = len(self.entries) - 1
        step = -1 if place < self.place or place >= last else 1
        place = min(max(place, 0), max(last, 0))
        onward = range(place, last + 1) if step > 0 else range(place, -1, -1)
        back = range(place, -1, -1) if step > 0 else range(place, last + 1)
        shown = (at for run in (onward, back) for at in run if last >= 0 and self._shows(at))
        self.place, self._skipped = next(shown, place), 0
        at_end = place >= last and self.entries is self._campaign.history.story
        self._position = None if at_end or self.chosen is None else self.chosen.position

    def page(self, step: int) -> bool:
        """Turn a page of an entry that is longer than the window, if there is one to turn."""
        skipped = min(max(self._skipped + step * (self._height - 1), 0), self._overflow)
        moved, self._skipped = skipped != self._skipped, skipped
        return moved

    def rows(self, width: int, height: int) -> list[Line]:
        """Draw the chosen entry, a little below the middle, and as much around it as fits."""
        if self.chosen is None:
            return []
        own = self._rows(self.place, width)
        self._height, self._overflow = height, max(len(own) - height, 0)
        own = own[self._skipped :]
        above: list[Line] = []
        below: list[Line] = []
        room = max(height - len(own), 0)
        for place in range(self.place + 1, len(self.entries)):
            if len(below) >= room:
                break
            below += self._rows(place, width)
        for place in range(self.place - 1, -1, -1):
            if len(above) >= room:
                break
            above[:0] = self._rows(place, width)
        over = min(len(above), max(room * 2 // 3, room - len(below)))
        return [*above[len(above) - over :], *own, *below][:height]

    def _shows(self, place: int) -> bool:
        entry = self.entries[place]
        return not entry.annotates and bool(self._campaign.narrator.passages(entry))

    def _rows(self, place: int, width: int) -> list[Line]:
        entry = self.entries[place]
        rows = self._journal.rows(entry, width - 1)
        if words := sorted(filter(None, map(plain, self.words)), key=len):
            wanted = re.compile("|".join(map(re.escape, words)))
            rows = [_marked(row, wanted) for row in rows]
        if rows and self._campaign.history.place(entry.number) is None:
            rows = [BLANK, [Span("undone", "warn")], *(toned(row, "struck") for row in rows if row)]
        chosen = place == self.place
        rows = [
            clickable(highlighted(row, width, chosen), Select(entry.number)) if row else BLANK
            for row in rows
        ]
        if self.chapter_of and rows:
            chapter = self.chapter_of(entry.position[0])
            if chapter and (
                not place or chapter != self.chapter_of(self.entries[place - 1].position[0])
            ):
                rows = [rule([dim(f" {chapter}")], width), *filter(None, rows[:1]), *rows[1:]]
        return rows


def _marked(row: Line, wanted: re.Pattern[str]) -> Line:
    """Pick out the words searched for, wherever case and accents don't change the length."""
    marked: list[Span] = []
    for span in row:
        folded, done = plain(span.text), 0
        for hit in wanted.finditer(folded) if len(folded) == len(span.text) else ():
            marked.append(span.saying(span.text[done : hit.start()]))
            marked.append(Span(span.text[hit.start() : hit.end()], "match", span.action))
            done = hit.end()
        marked.append(span.saying(span.text[done:]))
    return marked
