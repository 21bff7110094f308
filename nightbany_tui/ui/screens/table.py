"""The Table: the journal, beside a compact form of every pane."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from textual import events
from textual.app import ComposeResult

from nightbany_tui.engine.model.state import State
from nightbany_tui.reports.narration.spans import Line, Span, dim
from nightbany_tui.ui.journal.rows import JournalRows
from nightbany_tui.ui.panes.sidebar import sidebar
from nightbany_tui.ui.toolkit.canvas import Canvas
from nightbany_tui.ui.toolkit.line_layout import BLANK, chip, filled, inset, rule, wrap
from nightbany_tui.ui.toolkit.scroll import Scroll
from nightbany_tui.ui.view import View

if TYPE_CHECKING:
    from nightbany_tui.ui.play_screen import PlayScreen

_WHEEL = 3
_FIRST_STEPS = (
    ("?", "Is the door locked?", "asks the oracle", "? Is the door locked?"),
    ("/pc", "Kit", "makes a character", "/form pc"),
    ("@kit", "Can I pick it?", "rolls for them", "/form try"),
    ("/idea", "opening", "gives you a situation", "/idea opening"),
    ("/rule", "genre", "sets the kind of world", "/form rule genre"),
)


class Journal(Canvas):
    def __init__(self, pages: JournalRows) -> None:
        super().__init__()
        self.place = Scroll()
        self._pages = pages

    def draw(self, width: int, height: int) -> Sequence[Line]:
        total = len(self._pages.narrator.history.standing)
        if not total:
            return inset(_blank_page(width - 4), 2)
        rows = self.place.window(self._rows_of, total, height)
        if self.place.end is not None:
            rows[-1] = rule(BLANK, width - 2, [Span("↓ back to the latest", "accent", "latest")])
        return inset(rows)

    def turn_wheel(self, notches: int, x: int) -> None:
        self.move(notches * _WHEEL)

    def move(self, rows: int) -> None:
        total = len(self._pages.narrator.history.standing)
        self.place.move(rows, self._rows_of, total, self.size.height)
        self.redraw()

    def _rows_of(self, place: int) -> Sequence[Line]:
        return self._pages.rows(self._pages.narrator.history.standing[place], self.size.width - 2)


def _blank_page(width: int) -> list[Line]:
    rows: list[Line] = [BLANK, [Span("A blank page.", "heading")], BLANK]
    rows += wrap(
        [Span("Whatever you type below is the story, and is saved at once. Or try:")], width
    )
    rows.append(BLANK)
    for key, rest, does, action in _FIRST_STEPS:
        rows.append([*chip(key, f"{rest:<{21 - len(key)}}", action), dim(does)])
    return rows


class Sidebar(Canvas):
    state = State()

    def draw(self, width: int, height: int) -> Sequence[Line]:
        edge = Span("│ ", "rule")
        return [[edge, *row] for row in filled(sidebar(self.state, width - 3, height), height)]


class TableView(View):
    def __init__(self, play: "PlayScreen") -> None:
        super().__init__(play)
        self.journal = Journal(play.pages)
        self.sidebar = Sidebar()
        self._latest = 0

    def compose(self) -> ComposeResult:
        yield self.journal
        yield self.sidebar

    def show(self, state: State) -> None:
        if (latest := self.play.workspace.history.next_number) != self._latest:
            self._latest = latest
            self.journal.place.follow()
        if state is not self.sidebar.state:
            self.sidebar.state = state
            self.sidebar.redraw()
        self.journal.redraw()

    async def press(self, event: events.Key) -> bool:
        if event.key not in ("pageup", "pagedown"):
            return False
        self.journal.move((self.journal.size.height - 2) * (-1 if event.key == "pageup" else 1))
        return True

    async def perform(self, action: str) -> bool:
        if action == "latest":
            self.journal.place.follow()
            self.journal.redraw()
        return action == "latest"
