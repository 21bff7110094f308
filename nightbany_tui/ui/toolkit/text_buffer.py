"""Text being edited: its cursor, selection and undo, and the rows that it wraps into."""

from collections import deque
from functools import lru_cache
from typing import NamedTuple

from rich.cells import cell_len, chop_cells

from nightbany_tui.support.patterns import lazy_pattern

_MOST_UNDOS = 500
_WORD = lazy_pattern(r"\w*\W*")
_WORD_BACKWARDS = lazy_pattern(r"\W*\w*")


class Version(NamedTuple):
    text: str
    cursor: int


class TextBuffer:
    """Holds a text and its earlier versions. What is selected lies between anchor and cursor."""

    def __init__(self, text: str = "") -> None:
        self.text = text
        self.cursor = self.anchor = len(text)
        self.undos = deque[Version](maxlen=_MOST_UNDOS)
        self.redos = deque[Version]()
        self._run = ""  # The kind of edit that the next one can join, as one step of undo.

    @property
    def selection(self) -> tuple[int, int]:
        return min(self.anchor, self.cursor), max(self.anchor, self.cursor)

    @property
    def selected_text(self) -> str:
        return self.text[slice(*self.selection)]

    @property
    def word_before(self) -> int:
        """Give where the word before the cursor starts."""
        return self.cursor - next(_WORD_BACKWARDS.finditer(self.text[: self.cursor][::-1])).end()

    @property
    def word_after(self) -> int:
        """Give where the word after the cursor starts."""
        return next(_WORD.finditer(self.text, self.cursor)).end()

    def move(self, to: int, *, select: bool = False) -> None:
        self.cursor = min(max(to, 0), len(self.text))
        self.anchor = self.anchor if select else self.cursor
        self._run = ""

    def replace(self, start: int, end: int, new: str) -> None:
        """Change part of the text. A typed word is one step of undo, as is a run of deletions."""
        text = self.text[:start] + new + self.text[end:]
        run = {(0, 1): "typing", (1, 0): "deleting"}.get((end - start, len(new)), "")
        if text == self.text:
            run = ""  # It leaves no step for the next edit to join.
        else:
            if not run or run != self._run:
                self.undos.append(Version(self.text, self.cursor))
            self.redos.clear()
        self.text = text
        self.move(start + len(new))
        self._run = "" if new.isspace() else run

    def step(self, *, back: bool) -> None:
        """Undo or redo one step, if there is one."""
        source, target = (self.undos, self.redos) if back else (self.redos, self.undos)
        if source:
            target.append(Version(self.text, self.cursor))
            self.text, cursor = source.pop()
            self.move(cursor)

    def forget(self) -> None:
        """Drop every other version."""
        self.undos.clear()
        self.redos.clear()
        self._run = ""


@lru_cache(maxsize=2)
def row_starts(text: str, width: int) -> tuple[int, ...]:
    """Give where each row starts. The space or line break that ends one may lie past `width`."""
    starts = [0]
    while True:
        at = starts[-1]
        row = text[at : at + width].partition("\n")[0]
        if not row.isascii() and cell_len(row) > width:
            row = chop_cells(row, width)[0]
        end = at + len(row)
        if end == len(text):
            return tuple(starts)
        starts.append(end + 1 if text[end] in " \n" else at + (row.rfind(" ") + 1 or len(row)))
