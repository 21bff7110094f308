"""The players' screen: the latest roll, over the story and the panes, over the party."""

import asyncio
from collections.abc import Sequence

from textual import events
from textual.app import ComposeResult

from nightbany_tui.reports.narration.spans import Action, Line, Span, dim, joined
from nightbany_tui.reports.summary import chapter_words
from nightbany_tui.ui.journal.rows import JournalRows
from nightbany_tui.ui.panes.sidebar import FIGHT, TITLES, Panes
from nightbany_tui.ui.registry import SHORTCUTS
from nightbany_tui.ui.toolkit.base_app import BaseApp, BaseScreen
from nightbany_tui.ui.toolkit.canvas import Canvas
from nightbany_tui.ui.toolkit.line_layout import (
    BLANK,
    beside,
    cells,
    filled,
    fit,
    heading,
    inset,
    spread,
    toned,
)
from nightbany_tui.ui.toolkit.scroll import Scroll
from nightbany_tui.ui.watch.feed import Feed
from nightbany_tui.ui.watch.latest_roll import latest_roll
from nightbany_tui.ui.watch.sheets import party_cards

_POLL_EVERY = 0.04
_ROLL_HEIGHTS = {50: 14, 36: 8, 0: 6}  # By the least height of window that has room for each.
_TALL = 36
_WIDEST_STORY = 100
_ROOM_FOR_TWO = 87  # Columns of panes.
_FIRST_COLUMN = {FIGHT, "Party", "Tasks", "Groups"}
_QUIT = [Span("  q", "dim bold", "quit"), Span(" quits  ", "dim", "quit")]


class Board(Canvas):
    """Draws the whole screen, so that a line's changes all appear at once."""

    LEAST = (50, 14)

    def __init__(self, feed: Feed) -> None:
        super().__init__()
        self._journal = JournalRows(feed, unfolds=False)
        self._feed = feed
        feed.subscribe(lambda change: self.redraw())

    def draw(self, width: int, height: int) -> Sequence[Line]:
        margin, tall = 2 if width >= 120 else 1, height >= _TALL
        inner, space = width - 2 * margin, [BLANK] * tall
        roll_height = next(rows for least, rows in _ROLL_HEIGHTS.items() if height >= least)
        top = [*space, *latest_roll(self._feed.narrator, inner, roll_height), *space]
        room = height - 1 - len(top)
        cards = party_cards(self._feed.state, inner, room // 2) if tall else []
        bottom = [*space, *cards] if cards else []
        titles = set(TITLES) - {"Party"} if cards else set(TITLES)
        middle = self._middle(titles, inner, room - len(bottom), between=margin + 1)
        return [self._title(width), *inset([*top, *middle, *bottom], margin)]

    def _middle(self, titles: set[str], width: int, height: int, between: int) -> list[Line]:
        left = min(width * 11 // 20, _WIDEST_STORY)
        right = width - left - between
        groups = [titles]
        if right >= _ROOM_FOR_TWO:
            groups, right = [titles & _FIRST_COLUMN, titles - _FIRST_COLUMN], (right - between) // 2
        drawn = (Panes(live=False, only=e).draw(self._feed.state, right, height) for e in groups)
        columns = [(rows, right) for rows in drawn if rows]
        left = left if columns else width
        return filled(beside((self._story(left, height), left), *columns, between=between), height)

    def _title(self, width: int) -> Line:
        feed = self._feed
        chapters = ([Span(words)] for words in chapter_words(feed.state) if words)
        left = joined([[Span(" ✦ ", "accent"), Span(feed.title, "bold")], *chapters])
        right = [Span(f" {feed.state.moment()} ", "heading")]
        if cells([*left, *_QUIT, *right]) < width:
            right = [*_QUIT, *right]
        if feed.paused:
            right = [Span(f" {feed.paused} ", "warn badge")]
        return toned(fit(spread(left, right, width), width), "surface")

    def _story(self, width: int, height: int) -> list[Line]:
        story = self._feed.history.story
        rows = Scroll().window(
            lambda place: self._journal.rows(story[place], width), len(story), height - 1
        )
        waiting = [] if self._feed.paused else [BLANK, [dim("The story has yet to begin.")]]
        return [heading("Story", width), *(rows or waiting)]


class WatchScreen(BaseScreen):
    def __init__(self, feed: Feed) -> None:
        super().__init__()
        self.board = Board(feed)

    def compose(self) -> ComposeResult:
        yield self.board

    async def press(self, event: events.Key) -> None:
        app = self.base_app
        if event.key in ("q", "ctrl+c"):
            app.exit()
        elif event.key == app.shortcuts["theme"].key:
            app.change_theme("")

    def paste(self, text: str) -> None:
        """Ignore it, as there is nowhere to type."""

    async def perform(self, action: Action) -> None:
        if action == "quit":
            self.app.exit()


class WatchApp(BaseApp):
    CSS = "Screen { background: $background; overflow: hidden hidden; }"

    def __init__(self, feed: Feed) -> None:
        super().__init__(SHORTCUTS)
        self._next_look: asyncio.TimerHandle | None = None
        self._feed = feed

    async def on_mount(self) -> None:
        await self.push_screen(WatchScreen(self._feed))
        self._look_later()

    def _look_later(self) -> None:
        # One of Textual's timers would wake the app's whole message loop, even while idle.
        self._next_look = asyncio.get_running_loop().call_later(_POLL_EVERY, self._look)

    def _look(self) -> None:
        try:
            self._feed.poll()
        except Exception as fault:
            self._handle_exception(fault)
        else:
            self._look_later()

    def on_unmount(self) -> None:
        if self._next_look:
            self._next_look.cancel()
