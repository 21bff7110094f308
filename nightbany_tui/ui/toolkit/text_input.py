"""One line to type in."""

import re
from itertools import takewhile
from operator import eq
from typing import ClassVar

from rich.cells import cell_len
from rich.text import Text
from textual import events
from textual.binding import Binding
from textual.geometry import Region
from textual.reactive import reactive
from textual.strip import Strip
from textual.widgets import Input

from nightbany_tui.support.text import clean

BREAK = "↵"  # Stands for a line break, which one row can't show.

_EDITS = {
    key: binding.action
    for binding in Input.BINDINGS
    if isinstance(binding, Binding)
    for key in binding.key.split(",")
} | {
    # Textual has the first two delete the word after the cursor, and the third do nothing.
    "alt+backspace": "delete_left_word",
    "ctrl+backspace": "delete_left_word",
    "shift+backspace": "delete_left",
}
# Colours and cursor moves; titles and links; and the short codes, such as a change of alphabet.
_ESCAPE_CODE = re.compile(
    r"\x1b(\[[0-?]*[ -/]*[@-~]|\][^\x07\x1b\r\n]*(\x07|\x1b\\)|[()][0-B]|[78=>])"
)


def pasted_text(text: str) -> str:
    """Gives the words of a paste, without a terminal's codes or the line ends around it."""
    return clean(_ESCAPE_CODE.sub("", text)).strip("\n")


def masked(text: str, start: int | None) -> str:
    """Put a dot in the place of each character from `start` on."""
    return text if start is None else text[:start] + "•" * len(text[start:])


def wipes_text(before: str, after: str) -> bool:
    """Gives whether an edit took away more than one character."""
    if before in after:
        return False
    start = _shared_start(before, after)
    end = _shared_start(before[start:][::-1], after[start:][::-1])
    return len(before) - start - end > 1


def _shared_start(one: str, other: str) -> int:
    return sum(takewhile(bool, map(eq, one, other)))


class TypingBox(Input):
    """A line of input. Its screen hands it each key, and reads `text` straight after."""

    BINDINGS: ClassVar = []

    masked_from: reactive[int | None] = reactive(None)

    def __init__(self, text: str = "", placeholder: str = "") -> None:
        value = text.replace("\n", BREAK)
        super().__init__(value, placeholder, compact=True, select_on_focus=False, validate_on=())
        self.cursor_blink = False  # An idle app should use no CPU.
        self.disable_messages(Input.Changed, Input.Blurred)
        self._empty: tuple[object, list[Strip]] = (None, [])

    @property
    def content_width(self) -> int:
        """Give at least the box's width, as Textual lays out the screen when this changes."""
        return max(cell_len(self.value) + 1, self.size.width)

    @property
    def _value(self) -> Text:
        """Give what Textual paints. Its own `password` can only mask the whole line."""
        return Text(masked(self.value, self.masked_from), no_wrap=True, overflow="ignore", end="")

    def _position_to_cell(self, position: int) -> int:
        return cell_len(masked(self.value[:position], self.masked_from).expandtabs(4))

    @property
    def text(self) -> str:
        return self.value.replace(BREAK, "\n")

    @text.setter
    def text(self, text: str) -> None:
        self.value = text.replace("\n", BREAK)
        self.cursor_position = len(self.value)

    def render_lines(self, crop: Region) -> list[Strip]:
        """Paint the box. It is empty after every Enter, so that picture is kept."""
        if self.value:
            return super().render_lines(crop)
        looks = (crop, self.size, self.placeholder, self.has_focus, self.app.current_theme)
        if self._empty[0] != looks:
            self._empty = looks, super().render_lines(crop)
        self._dirty_regions.clear()
        return self._empty[1]

    def write(self, text: str) -> None:
        self.replace(text.replace("\n", BREAK), *self.selection)

    async def edit(self, event: events.Key) -> bool:
        """Apply a key, and say whether it was one for typing or editing."""
        if event.is_printable and event.character:
            self.write(event.character)
        elif event.key in _EDITS:
            await self.run_action(_EDITS[event.key])
        else:
            return False
        return True
