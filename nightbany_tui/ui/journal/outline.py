"""Review's outline of sessions and scenes."""

from bisect import bisect_left, bisect_right

from nightbany_tui.engine.log.history import History
from nightbany_tui.engine.model.events import Began, Entry
from nightbany_tui.engine.model.state import State
from nightbany_tui.reports.narration.spans import Line, Span, dim
from nightbany_tui.ui.toolkit.line_layout import clickable, gap
from nightbany_tui.ui.toolkit.list_detail import Select, highlighted


class Outline:
    def __init__(self) -> None:
        self._numbers: list[int] = []
        self._chapters: list[Began] = []
        self._history: History | None = None
        self._seen = 0

    def keep_up(self, history: History) -> None:
        """Only entries added since last time are looked at."""
        if history is not self._history:
            self._history, self._seen, self._numbers, self._chapters = history, 0, [], []
        for entry in history.entries[self._seen :]:
            if entry.undo and self._numbers[-1:] == [entry.undo]:
                del self._numbers[-1], self._chapters[-1]
            elif entry.redo and (place := history.place(entry.redo)) is not None:
                self._note(history.standing[place])
            else:
                self._note(entry)
        self._seen = len(history.entries)

    def step(self, here: int, step: int, kind: str) -> int:
        """The entry that starts the next or last scene or session; 0 if there is none."""
        after, before = bisect_right(self._numbers, here), bisect_left(self._numbers, here)
        places = range(after, len(self._numbers)) if step > 0 else range(before - 1, -1, -1)
        fitting = (at for at in places if kind == "scene" or self._chapters[at].kind == kind)
        return next((self._numbers[at] for at in fitting), 0)

    def chapter(self, state: State, here: int) -> str:
        """Where an entry stands: `Session 2 · The flooded crypt`."""
        words: list[str] = []
        for place in reversed(range(bisect_right(self._numbers, here))):
            began = self._chapters[place]
            if began.kind == "session":
                return " · ".join([f"Session {began.number}", *words])
            words = words or [state.title(began) or f"Scene {began.number}"]
        return "".join(words)

    def rows(self, state: State, here: int, width: int, height: int) -> list[Line]:
        if not self._chapters:
            return [[dim("/session and /scene")], [dim("divide the story.")]]
        current = bisect_right(self._numbers, here) - 1
        start = max(min(current - height // 2, len(self._chapters) - height), 0)
        rows: list[Line] = []
        for place, began in enumerate(self._chapters[start : start + height], start):
            title = state.title(began) or began.kind.title()
            line = [gap(2), dim(f"{began.number} "), Span(title)]
            if began.kind == "session":
                line = [Span(f"{began.number} {title}", "heading")]
            rows.append(
                clickable(highlighted(line, width, place == current), Select(self._numbers[place]))
            )
        return rows

    def _note(self, entry: Entry) -> None:
        if entry.events and isinstance(began := entry.events[0], Began):
            self._numbers.append(entry.number)
            self._chapters.append(began)
