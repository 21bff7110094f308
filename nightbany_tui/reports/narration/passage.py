"""A paragraph of the journal."""

from collections.abc import Sequence
from typing import Literal

from msgspec import Struct

from nightbany_tui.engine.model.events import Event, Telling, Tested
from nightbany_tui.reports.narration.spans import Line, Span, plain_text

PassageKind = Literal[
    "session", "scene", "story", "secret", "question", "answer", "dice", "idea", "effect", "note"
]
SECRET_MARK = Span("Secret: ", "idea bold")


class Passage(Struct, frozen=True, gc=False):
    """One paragraph of the journal. Only a story's or a table's text can hold line breaks."""

    kind: PassageKind
    line: Line
    event: Event
    tests: Sequence[Tested] = ()  # What a wait opens into.
    start: int = 0  # The hour at which the clock began, for the times of those tests.
    superseded: bool = False  # A question whose answer is in a later entry.
    secret: bool = False  # Players don't see it.

    @property
    def text(self) -> str:
        return plain_text(self.line)

    @property
    def unmarked(self) -> Line:
        """Return its line without the words that mark it as secret."""
        return self.line[1:] if self.line[0] is SECRET_MARK else self.line

    @property
    def tells(self) -> bool:
        return isinstance(self.event, Telling)
