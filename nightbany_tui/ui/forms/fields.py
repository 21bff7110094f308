"""A form's fields as rows. Only the one being typed in is an editor."""

from collections.abc import Mapping, Sequence

from msgspec import Struct

from nightbany_tui.reports.narration.spans import Line, Span, dim, joined
from nightbany_tui.ui.forms.spec import Field, Values
from nightbany_tui.ui.toolkit.line_layout import BLANK, clickable, fit, toned
from nightbany_tui.ui.toolkit.scroll import window_start
from nightbany_tui.ui.toolkit.text_buffer import TextBuffer
from nightbany_tui.ui.toolkit.text_input import masked
from nightbany_tui.ui.toolkit.typing_box import TypingBox

LABEL_WIDTH = 16

_BREAK = "↵"  # Stands for a line break, which one row can't show.
_FIELDS_IN_VIEW = 3  # However long the text in one of them.
_LEADING = 6  # Fields that are never folded away.
_WORTH_FOLDING = 4
_MORE = Field("", "More…")


class GoToField(Struct, frozen=True):
    place: int


class Fields:
    """In a long form, the later fields that are empty fold into one row, until it is reached."""

    def __init__(self, fields: Sequence[Field], first: Field) -> None:
        self.box = TypingBox()
        self.height = 0
        self._masks: Mapping[str, int] = {}
        self._by_key: dict[str, TextBuffer] = {}
        self.show(fields, first)

    def show(self, fields: Sequence[Field], first: Field) -> None:
        """List these fields. One that was listed before still holds what it did."""
        later = fields[_LEADING:]
        rare = [e for e in later if not (e.value or e.required or e.usual or e is first)]
        self._folded = rare if len(rare) >= _WORTH_FOLDING else []
        self.all = [each for each in fields if each not in self._folded] + self._folded
        self.buffers = [self._by_key.setdefault(e.key, TextBuffer(e.value)) for e in self.all]
        self._start = 0
        self.move_to(self.all.index(first))

    @property
    def field(self) -> Field:
        return self.all[self.place]

    @property
    def values(self) -> Values:
        return {f.key: b.text.strip() for f, b in zip(self.all, self.buffers, strict=True)}

    @property
    def box_row(self) -> int:
        return self.place - self._start

    @property
    def _listed(self) -> list[Field]:
        """List the fields that have a row, with a stand-in for those that are folded."""
        return [*self.all[: -len(self._folded)], _MORE] if self._folded else self.all

    def mask(self, masks: Mapping[str, int]) -> None:
        """Show each of some fields, by its key, as dots from a place on."""
        self._masks = masks
        self.box.mask(masks.get(self.field.key))

    def move_to(self, place: int) -> None:
        self.place = place % len(self.all)
        if self.field in self._folded:
            self._folded = []
        self.box.buffer, self.box.placeholder = self.buffers[self.place], self.field.about
        self.mask(self._masks)

    def fit_in(self, room: int) -> None:
        """Take no more than so many rows, with the whole editor among them."""
        total = len(self._listed)
        self.box.most_rows = max(room + 1 - min(total, _FIELDS_IN_VIEW), 1)
        self.box.fit()
        extra = self.box.height - 1
        shown = min(total, max(room, 1) - extra)
        self._start = window_start(self.place, total, shown, self._start)
        self.height = shown + extra

    def rows(self, width: int) -> list[Line]:
        listed, room = self._listed, width - LABEL_WIDTH
        end = self._start + self.height - self.box.height + 1
        rows: list[Line] = []
        for place, field in enumerate(listed[self._start : end], self._start):
            name = field.label + "*" * field.required
            if place == self.place:
                rows += [[Span(f"❯ {name}", "key")], *[BLANK] * (self.box.height - 1)]
                continue
            more = "↓" if place + 1 == end < len(listed) else "↑" * (0 < place == self._start)
            label = fit([Span(f"{more:<2}", "key"), Span(name)], LABEL_WIDTH)
            rows.append(clickable([*label, *self._value(field, place, room)], GoToField(place)))
        return rows

    def _value(self, field: Field, place: int, width: int) -> Line:
        if field is _MORE:
            folded = enumerate(self._folded, place)
            return fit(joined([Span(e.label, "dim", GoToField(n))] for n, e in folded), width)
        text = self.buffers[place].text[: width + 1].replace("\n", _BREAK)
        text = masked(text, self._masks.get(field.key))
        return toned(fit([Span(text) if text else dim(field.about)], width), "page")
