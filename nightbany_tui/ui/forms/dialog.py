"""A box over the dimmed screen. It has few widgets, as each is slow to mount."""

from collections.abc import Sequence

from rich.cells import set_cell_size
from rich.segment import Segment
from textual import events
from textual.app import ComposeResult
from textual.geometry import Region, Size
from textual.screen import ModalScreen, Screen
from textual.strip import Strip
from textual.widget import Widget

from nightbany_tui.reports.narration.spans import Line, Span
from nightbany_tui.ui.toolkit.base_app import BaseScreen
from nightbany_tui.ui.toolkit.canvas import Canvas
from nightbany_tui.ui.toolkit.line_layout import cells, cut, filled, fit

_WIDTH = 96


class Dialog(BaseScreen, ModalScreen[None]):
    """Draws its `rows` in a frame, with its `parts` laid over them."""

    AUTO_FOCUS = "TypingBox"

    def __init__(self, *parts: Widget) -> None:
        super().__init__()
        self.frame = _Frame(self)
        self.parts = parts
        self._behind = self.app.screen
        self._backdrop: list[Strip] = []
        self._backdrop_size = Size(0, 0)

    @property
    def heading(self) -> str:
        raise NotImplementedError

    def rows(self, width: int, height: int) -> Sequence[Line]:
        raise NotImplementedError

    def turn_wheel(self, notches: int) -> None:
        raise NotImplementedError

    def compose(self) -> ComposeResult:
        yield self.frame

    def resize_to(self, rows: int) -> None:
        self.frame.styles.height = rows + 2

    def put_at(self, part: Widget, row: int, indent: int = 0) -> None:
        """Lay a part over a row, from `indent` to the right edge."""
        part.styles.position = "absolute"
        part.styles.margin = (0, 2, 0, indent + 2)
        part.styles.offset = (indent + 2, row + 1)

    def leave(self) -> None:
        if self.app.screen is self:
            self.app.pop_screen()

    def on_screen_resume(self, event: events.ScreenResume) -> None:
        event.refresh_styles = False  # They have only just been worked out.

    def render_lines(self, crop: Region) -> list[Strip]:
        """Show the screen behind in one faint colour, which is far quicker than tinting it."""
        size = self._compositor.size  # Just after a resize, `self.size` is ahead of the layout.
        if self._dirty_regions or size != self._backdrop_size:
            self._dirty_regions.clear()
            self._backdrop_size = size
            style = self.base_app.theme_styles.style("rule")
            texts = _text_of(self._behind, size)
            self._backdrop = [Strip([Segment(each, style)], size.width) for each in texts]
        return [each.crop(crop.x, crop.right) for each in self._backdrop[crop.y : crop.bottom]]


def _text_of(screen: Screen[object], size: Size) -> list[str]:
    """Return the rows that a screen's canvases show, without their colours."""
    rows = [""] * size.height
    places = ((region, each) for each, (region, _) in screen._compositor.visible_widgets.items())
    for region, canvas in sorted(places, key=lambda place: place[0].x):
        strips = canvas.render_lines(region.reset_offset) if isinstance(canvas, Canvas) else ()
        for y, strip in zip(range(region.y, size.height), strips, strict=False):
            rows[y] = set_cell_size(rows[y], region.x) + strip.text
    return [set_cell_size(each, size.width) for each in rows]


class _Frame(Canvas):
    GROUND = "surface"

    def __init__(self, dialog: Dialog) -> None:
        super().__init__()
        self._dialog = dialog
        self.styles.width = _WIDTH
        self.styles.max_width = self.styles.max_height = "100%"

    def compose(self) -> ComposeResult:
        yield from self._dialog.parts

    def turn_wheel(self, notches: int, x: int) -> None:
        self._dialog.turn_wheel(notches)

    def draw(self, width: int, height: int) -> Sequence[Line]:
        title = cut([Span(self._dialog.heading, "heading")], width - 6)
        left, right = Span("│ ", "accent"), Span(" │", "accent")
        rows = filled(self._dialog.rows(width - 4, height - 2), height - 2)
        return [
            [
                Span("╭─ ", "accent"),
                *title,
                Span(f" {'─' * (width - cells(title) - 5)}╮", "accent"),
            ],
            *([left, *fit(row, width - 4), right] for row in rows),
            [Span(f"╰{'─' * (width - 2)}╯", "accent")],
        ]
