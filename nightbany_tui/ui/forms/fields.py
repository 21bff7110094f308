"""A form's fields. Only the one being typed in is a real input, as each is slow to mount."""

from collections.abc import Mapping, Sequence

from msgspec import Struct
from textual.app import ComposeResult

from nightbany_tui.reports.narration.spans import Line, Span
from nightbany_tui.ui.forms.spec import Field, Values
from nightbany_tui.ui.toolkit.canvas import Canvas
from nightbany_tui.ui.toolkit.line_layout import clickable, fit, toned
from nightbany_tui.ui.toolkit.list_detail import window_start
from nightbany_tui.ui.toolkit.text_input import BREAK, TypingBox, masked

LABEL_WIDTH = 16


class GoToField(Struct, frozen=True):
    place: int


class Fields(Canvas):
    GROUND = "surface"

    def __init__(self, fields: Sequence[Field], place: int) -> None:
        super().__init__()
        self.place = place
        self.box = TypingBox(fields[place].value, fields[place].about)
        self.box.styles.margin = (0, 0, 0, LABEL_WIDTH)
        self._fields = fields
        self._texts = [field.value for field in fields]
        self._masks: Mapping[str, int] = {}
        self._start = 0
        self._height = len(fields)

    @property
    def field(self) -> Field:
        return self._fields[self.place]

    @property
    def values(self) -> Values:
        self._texts[self.place] = self.box.text
        return {f.key: text.strip() for f, text in zip(self._fields, self._texts, strict=True)}

    def compose(self) -> ComposeResult:
        yield self.box

    def mask(self, masks: Mapping[str, int]) -> None:
        """Show each of some fields, by its key, as dots from a place on."""
        self._masks = masks
        self.box.masked_from = masks.get(self.field.key)
        self.redraw()

    def fit_in(self, height: int) -> None:
        self.styles.height = self._height = max(min(len(self._fields), height), 1)
        self.move_to(self.place)

    def move_to(self, place: int) -> None:
        if (place := place % len(self._fields)) != self.place:
            self._texts[self.place], self.place = self.box.text, place
            self.box.text, self.box.placeholder = self._texts[place], self.field.about
        self._start = window_start(place, len(self._fields), self._height, self._start)
        self.box.styles.offset = (0, place - self._start)
        self.mask(self._masks)

    def turn_wheel(self, notches: int, x: int) -> None:
        place = min(max(self.place + notches, 0), len(self._fields) - 1)
        self.app.call_later(self.base_screen.perform, GoToField(place))

    def draw(self, width: int, height: int) -> Sequence[Line]:
        end = self._start + height
        rows: list[Line] = []
        for place, field in enumerate(self._fields[self._start : end], self._start):
            here, text = place == self.place, self._texts[place].replace("\n", BREAK)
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
        return rows
