"""The one widget that the app draws with: rows of spans, repainted only where they differ."""

from collections.abc import Sequence
from typing import cast

from rich.cells import cell_len
from rich.segment import Segment
from textual import events
from textual.cache import LRUCache
from textual.geometry import Region, Size
from textual.selection import Selection
from textual.strip import Strip
from textual.widget import Widget

from nightbany_tui.reports.narration.spans import Line
from nightbany_tui.ui.toolkit.base_app import BaseApp, BaseScreen
from nightbany_tui.ui.toolkit.line_layout import filled, fit
from nightbany_tui.ui.toolkit.themes import ThemeStyles

_KEPT_STRIPS = 1_000
_FURNITURE = " ▌┃│┆─«»"  # Margins, bars and rules, which are left out of a copy.


class Canvas(Widget):
    """Draws rows of spans. Its size never depends on them, so a change costs no layout."""

    GROUND = ""  # The tone beneath everything it draws.
    LEAST = (24, 1)

    def __init__(self) -> None:
        super().__init__()
        self.rows: list[Line] = []
        self._stale = True
        self._drawn_at = Size(0, 0)
        self._unpainted: set[int] = set()
        self._strips = LRUCache[Line, Strip](_KEPT_STRIPS)
        self._strips_for: tuple[int, ThemeStyles] | None = None

    @property
    def base_app(self) -> BaseApp:
        return cast(BaseApp, self.app)

    @property
    def base_screen(self) -> BaseScreen:
        return cast(BaseScreen, self.screen)

    def draw(self, width: int, height: int) -> Sequence[Line]:
        raise NotImplementedError

    def turn_wheel(self, notches: int, x: int) -> None:
        """Respond to the mouse wheel, which has moved over column `x`."""

    def redraw(self) -> None:
        """Have it drawn afresh when the work in hand is done, if it is in view by then."""
        self._stale = True
        if self.is_attached:
            self.base_screen.painter.paint_soon(self)

    def draw_if_stale(self) -> None:
        """Draw the rows. In a window too small, they are drawn at the least size and cut off."""
        size, styles = self.size, self.base_app.theme_styles
        if (size.width, styles) != self._strips_for:
            self._strips_for = size.width, styles
            self._strips.clear()
        if self._stale or size != self._drawn_at:
            self._stale = False
            drawn = self.draw(max(size.width, self.LEAST[0]), max(size.height, self.LEAST[1]))
            before, self.rows = self.rows, filled(drawn, size.height)
            if size != self._drawn_at:
                self._drawn_at, self._unpainted = size, set(range(size.height))
            elif changed := {y for y, row in enumerate(self.rows) if row != before[y]}:
                self._unpainted |= changed
                if self.text_selection:
                    self.screen.clear_selection()  # Other words are now in its place.

    def changed_strips(self) -> dict[int, Strip]:
        """Draw afresh, and give the rows that differ from those that were last painted."""
        self.draw_if_stale()
        changed, self._unpainted = sorted(self._unpainted), set()
        return {y: self._strip(self.rows[y]) for y in changed}

    def render_lines(self, crop: Region) -> list[Strip]:
        """Paint straight from the rows, as there is no border to add, or colour to filter."""
        self.draw_if_stale()
        self._dirty_regions.clear()
        strips = [self._strip(row) for row in self.rows[crop.y : crop.bottom]]
        if selection := self.text_selection:
            strips = [self._marked(strip, selection, y) for y, strip in enumerate(strips, crop.y)]
        return [strip.crop(crop.x, crop.right) for strip in strips]

    def render_line(self, y: int) -> Strip:
        """Tell Textual which character is under the mouse. Nothing is painted from this."""
        return self._strip(self.rows[y] if y < len(self.rows) else ()).apply_offsets(0, y)

    def get_selection(self, selection: Selection) -> tuple[str, str]:
        page = "\n".join(self._strip(row).text for row in self.rows)
        return "\n".join(row.strip(_FURNITURE) for row in selection.extract(page).split("\n")), "\n"

    def _marked(self, strip: Strip, selection: Selection, y: int) -> Strip:
        if (span := selection.get_span(y)) is None:
            return strip
        start, end = (strip.cell_length if at < 0 else cell_len(strip.text[:at]) for at in span)
        style = self.base_app.theme_styles.style(f"{self.GROUND} marked")
        marked = Strip([Segment(strip.crop(start, end).text, style)])
        return Strip.join([strip.crop(0, start), marked, strip.crop(end)])

    def _strip(self, row: Line) -> Strip:
        key = tuple(row)
        if (strip := self._strips.get(key)) is None:
            style, ground = self.base_app.theme_styles.style, self.GROUND
            width = self._drawn_at.width
            spans = (span for span in fit(row, width) if span.text)
            segments = [
                Segment(_shown(span.text), style(f"{ground} {span.tone}")) for span in spans
            ]
            strip = self._strips[key] = Strip(segments, width)
        return strip

    def on_click(self, event: events.Click) -> None:
        event.prevent_default()  # A quick second click would select everything.
        if event.widget is not self or self.text_selection:
            return
        x = event.x
        for span in self.rows[event.y] if 0 <= event.y < len(self.rows) else ():
            x -= cell_len(span.text)
            if x < 0:
                if span.action:
                    # In the app's turn, like a key, as the action may close this very screen.
                    self.app.call_later(self.base_screen.perform, span.action)
                return

    def on_mouse_scroll_up(self, event: events.MouseScrollUp) -> None:
        self.turn_wheel(-1, event.x)

    def on_mouse_scroll_down(self, event: events.MouseScrollDown) -> None:
        self.turn_wheel(1, event.x)


def _shown(text: str) -> str:
    """Drop control codes, which could come from a save edited by hand, and drive the terminal."""
    if text.isprintable():
        return text
    return "".join(letter for letter in text if letter >= " " and not "\x7f" <= letter <= "\x9f")
