"""Painting what a key changed straight to the terminal, without Textual's queues and timer."""

from typing import Protocol, cast

from rich.console import Console
from textual._compositor import CompositorUpdate
from textual.geometry import Region
from textual.screen import Screen
from textual.strip import Strip
from textual.widget import Widget


class DrawsRows(Protocol):
    def draw_if_stale(self) -> None: ...

    def changed_strips(self) -> dict[int, Strip]:
        """Draw afresh, and give the rows that differ from those that were last painted."""


class RowPainter:
    """Has each stale canvas of a screen drawn once, and paints the changed rows in one write."""

    def __init__(self, screen: Screen[None]) -> None:
        self._screen = screen
        self._stale: set[Widget] = set()

    def paint_soon(self, canvas: Widget) -> None:
        """Paint a canvas as soon as the work in hand is done."""
        if not self._stale and (loop := self._screen.app._loop):
            loop.call_soon(self._paint_or_fail)
        self._stale.add(canvas)

    def catch_up(self) -> None:
        """Draw what is waiting to be painted, as a key may act on what the last one showed."""
        for canvas in self._stale & self._screen._compositor.visible_widgets.keys():
            cast(DrawsRows, canvas).draw_if_stale()

    def _paint_or_fail(self) -> None:
        try:
            self._paint()
        except Exception as fault:
            self._screen.app._handle_exception(fault)

    def _paint(self) -> None:
        """Paint what has changed. Whatever is partly covered is left to Textual."""
        screen, stale, self._stale = self._screen, self._stale, set()
        if not (screen.is_active and screen._compositor.size) or screen.app._batch_count:
            for canvas in stale:
                canvas.refresh()
            return
        before = screen._compositor.visible_widgets
        self._lay_out()
        update, in_front = _Rows(), list[Region]()
        for widget, (region, clip) in screen._compositor.visible_widgets.items():
            if widget in stale:
                strips = cast(DrawsRows, widget).changed_strips()
                if not clip.contains_region(region) or any(map(region.overlaps, in_front)):
                    widget.refresh()
                elif before.get(widget) == (region, clip):  # Or the layout has painted it all.
                    update.rows += [(region.x, region.y + y, each) for y, each in strips.items()]
            in_front.append(region)
        if update.rows:
            screen.app._display(screen, update)  # type: ignore[arg-type]

    def _lay_out(self) -> None:
        """Move and paint at once whatever has been shown, hidden or given another height."""
        screen = self._screen
        moved = [each for each in screen.walk_children(Widget) if each._layout_required]
        for widget in moved:
            widget._layout_required = widget._repaint_required = False
            for ancestor in widget.ancestors[:-1]:
                cast(Widget, ancestor)._clear_arrangement_cache()
        if moved:
            screen._dirty_widgets.update(screen._compositor.visible_widgets.keys() & moved)
            screen._refresh_layout()


class _Rows(CompositorUpdate):
    def __init__(self) -> None:
        self.rows: list[tuple[int, int, Strip]] = []

    def render_segments(self, console: Console) -> str:
        return "".join(f"\x1b[{y + 1};{x + 1}H{row.render(console)}" for x, y, row in self.rows)
