"""A form's fields. Only the one being typed in is an editor, as each widget is slow to mount."""

from collections.abc import Mapping, Sequence

from msgspec import Struct
from textual.app import ComposeResult

from nightbany_tui.reports.narration.spans import Line, Span
from nightbany_tui.ui.forms.spec import Field, Values
from nightbany_tui.ui.toolkit.canvas import Canvas
from nightbany_tui.ui.toolkit.line_layout import clickable, fit, toned
from nightbany_tui.ui.toolkit.scroll import window_start
from nightbany_tui.ui.toolkit.text_buffer import TextBuffer
from nightbany_tui.ui.toolkit.text_input import masked
from nightbany_tui.ui.toolkit.typing_box import TypingBox

LABEL_WIDTH = 16

_BREAK = "↵"  # Stands for a line break, which one row can't show.
_FIELDS_IN_VIEW = 3  # However long the text in one of them.


class GoToField(Struct, frozen=True):
    place: int


class Fields(Canvas):
    GROUND = "surface"

    def __init__(self, fields: Sequence[Field], place: int) -> None:
        super().__init__()
        self.place = place
        self.box = TypingBox(placeholder=fields[place].about)
        self.buffers = [TextBuffer(field.value) for field in fields]
        self.box.buffer, self.box.grown = self.buffers[place], self._arrange
        self.box.styles.margin = (0, 0, 0, LABEL_WIDTH)
        self._fields = fields
        self._masks: Mapping[str, int] = {}
        self._start = 0
        self._room = len(fields)

    @property
    def field(self) -> Field:
        return self._fields[self.place]

    @property
    def values(self) -> Values:
        return {f.key: b.text.strip() for f, b in zip(self._fields, self.buffers, strict=True)}

    def compose(self) -> ComposeResult:
        yield self.box

    def mask(self, masks: Mapping[str, int]) -> None:
        """Show each of some fields, by its key, as dots from a place on."""
        self._masks = masks
        self.box.mask(masks.get(self.field.key))
        self.redraw()

    def fit_in(self, height: int) -> None:
        self._room = max(height, 1)
        self.box.most_rows = max(height + 1 - min(len(self._fields), _FIELDS_IN_VIEW), 1)
        self.move_to(self.place)

    def move_to(self, place: int) -> None:
        self.place = place % len(self._fields)
        self.box.buffer, self.box.placeholder = self.buffers[self.place], self.field.about
        self.mask(self._masks)
        self._arrange()

    def _arrange(self) -> None:
        """Make room for the editor, and put it beside its label."""
        extra = self.box.height - 1
        shown = min(len(self._fields), self._room - extra)
        self._start = window_start(self.place, len(self._fields), shown, self._start)
        self.styles.height = shown + extra
        self.box.styles.offset = (0, self.place - self._start)
        self.redraw()

    def turn_wheel(self, notches: int, x: int) -> None:
        place = min(max(self.place + notches, 0), len(self._fields) - 1)
        self.app.call_later(self.base_screen.perform, GoToField(place))

    def draw(self, width: int, height: int) -> Sequence[Line]:
        extra = self.box.height - 1
        end = self._start + height - extra
        rows: list[Line] = []
        for place, field in enumerate(self._fields[self._start : end], self._start):
            here, text = place == self.place, self.buffers[place].text[:width].replace("\n", _BREAK)
            text = masked(text, self._masks.get(field.key))
            more = "↑" if 0 < place == self._start else ""
            if place + 1 == end < len(self._fields):
                more = "↓"
            sign = Span(f"{'❯' if here else more:<2}", "key")
            label = fit(
                [sign, Span(field.label + ("*" if field.required else ""), "key" if here else "")],
                LABEL_WIDTH,
            )
            value = fit([Span(text) if text else Span(field.about, "dim")], width - LABEL_WIDTH)
            rows.append(clickable([*label, *toned(value, "page")], GoToField(place)))
            rows += [()] * (extra if here else 0)
        return rows
