"""Searching a long journal without holding up the screen."""

from collections.abc import Callable, Sequence

from textual.widget import Widget

from nightbany_tui.engine.model.events import Entry
from nightbany_tui.reports.search.index import Index
from nightbany_tui.support.incremental import Incremental
from nightbany_tui.ui.toolkit.background import start_background, stop_background

_SLICE = 2_000

EntryFilter = Callable[[Sequence[Entry]], list[Entry]]


class BackgroundSearch:
    """Searches the latest entries at once, and the rest between keystrokes."""

    def __init__(self, owner: Widget, index: Index, on_more: Callable[[], None]) -> None:
        self.found: list[Entry] = []
        self.done = True
        self._owner = owner
        self._index = index
        self._on_more = on_more

    def start(self, entries: Sequence[Entry], keep: EntryFilter, at_once: int) -> None:
        """Start a search. `at_once` is the most entries that it can do within a keystroke."""
        self.done = self._index.ready and len(entries) <= at_once
        self.found = keep(entries if self.done else entries[-min(at_once, _SLICE) :])
        if self.done:
            self.stop()
        else:
            work = self._rest(entries, keep)
            start_background(self._owner, "search", work, self._finish, meanwhile=self._on_more)

    def stop(self) -> None:
        stop_background(self._owner, "search")

    def _rest(self, entries: Sequence[Entry], keep: EntryFilter) -> Incremental[None]:
        found: list[Entry] = []
        for end in range(len(entries), 0, -_SLICE):
            start = max(end - _SLICE, 0)
            # Indexing comes first, as it unpacks old entries a few at a time.
            yield from self._index.build(back_to=entries[start].position[0])
            found = keep(entries[start:end]) + found
            if len(found) > len(self.found):
                self.found = found
            yield
        self.found = found

    def _finish(self, _: None) -> None:
        self.done = True
        self._on_more()
