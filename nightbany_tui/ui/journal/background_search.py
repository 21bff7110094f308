"""Searching a long journal without holding up the screen."""

from collections.abc import Callable, Iterable

from textual.widget import Widget

from nightbany_tui.engine.model.events import Entry
from nightbany_tui.reports.search.pages import in_story_order
from nightbany_tui.support.incremental import Incremental
from nightbany_tui.ui.toolkit.background import start_background, stop_background, work_briefly

_AT_ONCE = 0.004  # Seconds.


class BackgroundSearch:
    """Searches the latest entries at once, and the rest between keystrokes."""

    def __init__(self, owner: Widget, on_more: Callable[[], None]) -> None:
        self.found: list[Entry] = []
        self.done = True
        self._owner = owner
        self._on_more = on_more

    def start(self, search: Iterable[list[Entry]]) -> None:
        """Run one of the index's searches, in place of the last."""
        pages: list[list[Entry]] = []

        def gather() -> Incremental[None]:
            for hits in search:
                if hits:
                    pages.append(hits)
                yield

        def show_more() -> None:
            if sum(map(len, pages)) > len(self.found):
                self.found = in_story_order(pages)
                self._on_more()

        def finish(_: None) -> None:
            self.found, self.done = in_story_order(pages), True
            self._on_more()

        self.stop()
        work = gather()
        self.done = work_briefly(work, seconds=_AT_ONCE)
        self.found = in_story_order(pages)
        if not self.done:
            start_background(self._owner, "search", work, finish, meanwhile=show_more, awaited=True)

    def stop(self) -> None:
        stop_background(self._owner, "search")
