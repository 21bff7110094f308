"""The editor that everything is typed in: one row, which grows as its text does."""

from bisect import bisect_right
from collections.abc import Callable, Sequence
from itertools import pairwise

from rich.cells import cell_len
from textual import events
from textual.geometry import Offset

from nightbany_tui.reports.narration.spans import Line, Span
from nightbany_tui.ui.toolkit.canvas import Canvas
from nightbany_tui.ui.toolkit.scroll import window_start, with_scrollbar
from nightbany_tui.ui.toolkit.text_buffer import TextBuffer, row_starts
from nightbany_tui.ui.toolkit.text_input import masked

EDITOR_KEY = "ctrl+g"  # Opens the player's own editor.

_MARGIN = 2  # A column for the cursor, and one for the scrollbar.
# Each key that deletes, and the key that would move over the same text.
_DELETES = {
    "backspace": "left",
    "shift+backspace": "left",
    "delete": "right",
    "ctrl+d": "right",
    "ctrl+w": "ctrl+left",
    "alt+backspace": "ctrl+left",
    "ctrl+backspace": "ctrl+left",
    "ctrl+delete": "ctrl+right",
    "ctrl+u": "ctrl+home",
    "ctrl+k": "ctrl+end",
}


class TypingBox(Canvas, can_focus=True):
    """A text editor. Its screen hands it each key, and reads `text` straight after."""

    ALLOW_SELECT = False  # It has a selection of its own.
    LEAST = (8, 1)

    def __init__(self, text: str = "", placeholder: str = "") -> None:
        super().__init__()
        self.buffer = TextBuffer(text)
        self.masked_from: int | None = None
        self.height = self.most_rows = 1
        self.cursor_cell = Offset()
        self.grown: Callable[[], None] = lambda: None  # Called when its height has changed.
        self._placeholder = placeholder
        self._top = 0
        self._column: int | None = None  # Where a run of Up and Down began.

    @property
    def text(self) -> str:
        return self.buffer.text

    @text.setter
    def text(self, text: str) -> None:
        self._replace(0, len(self.text), text)

    @property
    def placeholder(self) -> str:
        return self._placeholder

    @placeholder.setter
    def placeholder(self, words: str) -> None:
        self._placeholder = words
        self.redraw()

    @property
    def cursor_at_end(self) -> bool:
        return self.buffer.cursor == len(self.text)

    @property
    def room(self) -> int:
        """Give how many cells of text a row holds."""
        return max(self.size.width or self.app.size.width, self.LEAST[0]) - _MARGIN

    @property
    def wraps(self) -> bool:
        return len(self._starts) > 1

    def changed(self, before: str) -> None:
        """Respond to a change of the text, whichever key, click or paste has made it."""
        self.fit()

    def mask(self, start: int | None) -> None:
        """Show dots from a place on; or with None, the whole text."""
        self.masked_from = start
        self.fit()

    def fit(self) -> None:
        """Take the height that the text needs, and bring the cursor into view."""
        if not self.is_attached:
            return
        starts, row = self._starts, self._row
        height = min(len(starts), self.most_rows)
        self._top = window_start(row, len(starts), height, self._top)
        if height != self.height:
            self.styles.height = self.height = height
            self.grown()
        self.redraw()
        self.cursor_cell = Offset(self._x, row - self._top)

    def write(self, text: str) -> None:
        self._replace(*self.buffer.selection, text)

    def step(self, *, back: bool) -> None:
        """Undo or redo one step of the editing."""
        before = self.text
        self.buffer.step(back=back)
        if self.text != before:
            self.changed(before)

    def edit(self, event: events.Key) -> bool:
        """Apply a key, and say whether it was one for typing or editing."""
        key, buffer = event.key, self.buffer
        if event.is_printable and event.character:
            self.write(event.character)
        elif key in _DELETES and not buffer.selected_text:
            start, end = sorted((buffer.cursor, self._target(_DELETES[key]) or 0))
            self._replace(start, end, "")
        elif key in _DELETES:
            self.write("")
        elif key in ("ctrl+c", "ctrl+x") and buffer.selected_text:
            self.app.copy_to_clipboard(buffer.selected_text)
            if key == "ctrl+x":
                self.write("")
        elif key == "ctrl+v":
            self.write(self.app.clipboard)
        else:
            return self._move(key)
        return True

    def draw(self, width: int, height: int) -> Sequence[Line]:
        if not self.text:
            first = Span(self._placeholder[:1] or " ", "match" if self.has_focus else "dim")
            return [[first, Span(self._placeholder[1:], "dim")]]
        shown, starts = self._shown + " ", self._starts
        edges = [*starts, len(shown)][self._top : self._top + height + 1]
        rows = [self._spans(shown, *pair) for pair in pairwise(edges)]
        return with_scrollbar(rows, width, self._top, len(rows), len(starts))

    def turn_wheel(self, notches: int, x: int) -> None:
        self._move("down" if notches > 0 else "up")

    def on_resize(self) -> None:
        self.fit()

    def on_mouse_down(self, event: events.MouseDown) -> None:
        self.screen.clear_selection()
        self._point(event, select=event.shift)
        self.capture_mouse()

    def on_mouse_move(self, event: events.MouseMove) -> None:
        if self.app.mouse_captured is self:
            self._point(event, select=True)

    def on_mouse_up(self) -> None:
        self.release_mouse()

    def watch_has_focus(self, _has_focus: bool) -> None:
        """Show or hide the cursor. No style depends on the focus, so none is worked out again."""
        self.fit()

    @property
    def _shown(self) -> str:
        return masked(self.text, self.masked_from)

    @property
    def _starts(self) -> Sequence[int]:
        return row_starts(self._shown, self.room)

    @property
    def _row(self) -> int:
        return bisect_right(self._starts, self.buffer.cursor) - 1

    @property
    def _x(self) -> int:
        return cell_len(self._shown[self._starts[self._row] : self.buffer.cursor])

    def _replace(self, start: int, end: int, new: str) -> None:
        before, self._column = self.text, None
        self.buffer.replace(start, end, new)
        if self.text == before:
            self.fit()
        else:
            self.changed(before)

    def _move(self, key: str) -> bool:
        plain = key.replace("shift+", "")
        if (target := self._target(plain)) is None:
            return False
        if key in ("left", "right") and self.buffer.selected_text:
            target = self.buffer.selection[key == "right"]
        self._column = (self._column or self._x) if plain in ("up", "down") else None
        self.buffer.move(target, select=plain != key)
        self.fit()
        return True

    def _target(self, key: str) -> int | None:
        """Give where a key would take the cursor, if it is one that moves it."""
        buffer, row = self.buffer, self._row
        match key:
            case "left":
                return max(buffer.cursor - 1, 0)
            case "right":
                return min(buffer.cursor + 1, len(self.text))
            case "ctrl+left" | "alt+left" | "alt+b":
                return buffer.word_before
            case "ctrl+right" | "alt+right" | "alt+f":
                return buffer.word_after
            case "home" | "end":
                return self._place(row, 0 if key == "home" else self.room)
            case "ctrl+home" | "ctrl+a":
                return 0
            case "ctrl+end" | "ctrl+e":
                return len(self.text)
            case "up" | "down" if (
                0 <= (to := row + (1 if key == "down" else -1)) < len(self._starts)
            ):
                return self._place(to, self._column or self._x)
        return None

    def _place(self, row: int, x: int) -> int:
        """Give the place in the text that is nearest to a cell of a row."""
        shown, starts = self._shown, self._starts
        start = starts[row]
        last = starts[row + 1] - 1 if row + 1 < len(starts) else len(shown)
        return next((at for at in range(start, last) if cell_len(shown[start : at + 1]) > x), last)

    def _point(self, event: events.MouseEvent, *, select: bool) -> None:
        row = min(max(self._top + event.y, 0), len(self._starts) - 1)
        self._column = None
        self.buffer.move(self._place(row, event.x), select=select)
        self.fit()

    def _spans(self, shown: str, start: int, end: int) -> Line:
        """Draw one row, with whatever it holds of the selection and the cursor."""
        cursor, (first, last) = self.buffer.cursor, self.buffer.selection
        marks = (first, last, cursor, cursor + 1) if self.has_focus else ()
        edges = sorted({start, end, *(at for at in marks if start < at < end)})
        spans = []
        for at, to in pairwise(edges):
            tone = "match" if at == cursor else "marked" if first <= at < last else ""
            spans.append(Span(shown[at:to].replace("\n", " "), tone if marks else ""))
        return spans
