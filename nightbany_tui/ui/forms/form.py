"""A form: labelled fields that together write one line."""

from collections.abc import Callable, Sequence

from textual import events
from textual.app import ComposeResult
from textual.widget import Widget

from nightbany_tui.reports.spans import Line, Span, dim
from nightbany_tui.rules.text import plain
from nightbany_tui.ui.canvas import Canvas
from nightbany_tui.ui.dialog import Dialog
from nightbany_tui.ui.forms.blank import Blank, Values, items, listed
from nightbany_tui.ui.layout import BLANK, chip, filled, flow, gap, spread, wrap
from nightbany_tui.ui.preview import Slate, refusal_slate
from nightbany_tui.ui.tray import SlateBoard
from nightbany_tui.ui.typing_box import TypingBox

_FURNITURE = 12  # Rows of a form that aren't fields.
_CHOICE_ROWS = 3
_LABEL_WIDTH = 16


class _Drawn(Canvas):
    GROUND = "surface"

    def __init__(
        self, draw: Callable[[int], Sequence[Line]], height: int, width: str = "1fr"
    ) -> None:
        super().__init__()
        self._rows_for = draw
        self.styles.height, self.styles.width = height, width

    def draw(self, width: int, height: int) -> Sequence[Line]:
        return self._rows_for(width)


class Form(Dialog):
    AUTO_FOCUS = ""

    def __init__(self, blank: Blank) -> None:
        super().__init__()
        self.blank = blank
        self.boxes = [TypingBox(field.value, field.about) for field in blank.fields]
        fields = blank.fields
        empty = [n for n, field in enumerate(fields) if not field.value]
        first = 0 if blank.edits else next(iter(empty), 0)
        self.place = next((n for n in empty if fields[n].required), first)
        self._stepped = False  # Space then keeps that choice, and begins another.
        self._labels = [self._label(n) for n in range(len(fields))]
        self._fields = Widget(
            *(Widget(*pair, classes="row") for pair in zip(self._labels, self.boxes, strict=True))
        )
        self._fields.styles.overflow_y = "auto"
        self._fields.styles.scrollbar_size_vertical = 1
        self._choices = _Drawn(self._choice_rows, _CHOICE_ROWS if blank.shows_line else 1)
        self._footer = _Drawn(self._footer_rows, 1)
        self._board = SlateBoard()
        self._board.styles.height = 4 if blank.shows_line else 3

    @property
    def values(self) -> Values:
        return {
            f.key: box.text.strip() for f, box in zip(self.blank.fields, self.boxes, strict=True)
        }

    def compose(self) -> ComposeResult:
        about = _Drawn(lambda width: wrap([dim(self.blank.about)], width), 2)
        yield self.box(
            self.blank.title, about, self._fields, self._choices, self._board, self._footer
        )

    def on_mount(self) -> None:
        self._fit(self.app.size.height)
        self._move_to(self.place)
        self._changed()

    def on_resize(self, event: events.Resize) -> None:
        self._fit(event.size.height)
        self.call_after_refresh(lambda: self._move_to(self.place))

    def on_descendant_focus(self) -> None:
        if self.focused in self.boxes and self.focused is not self.boxes[self.place]:
            self._move_to(self.boxes.index(self.focused))

    async def press(self, event: events.Key) -> None:
        key, box = event.key, self.boxes[self.place]
        stepped, self._stepped = self._stepped, key in ("left", "right")
        step = {"tab": 1, "down": 1, "shift+tab": -1, "up": -1}.get(key)
        if key in ("enter", "escape"):
            await self.perform("submit" if key == "enter" else "cancel")
        elif step:
            self._move_to(self.place + step)
        elif key in ("left", "right") and self._cycles():
            self._cycle(1 if key == "right" else -1)
        elif key == "space" and stepped and self.blank.fields[self.place].several:
            box.text += ", "
            self._changed()
        elif await box.edit(event):
            self._changed()

    def paste(self, text: str) -> None:
        self.boxes[self.place].write(text.strip("\r\n"))
        self._changed()

    async def perform(self, action: str) -> None:
        verb, _, which = action.partition(" ")
        if verb == "field":
            self._move_to(int(which))
        elif verb == "choose":
            self._choose(which)
        elif verb == "cancel":
            self.leave()
        elif verb == "submit":
            await self._submit()

    async def _submit(self) -> None:
        missing = [
            n for n, f in enumerate(self.blank.fields) if f.required and not self.values[f.key]
        ]
        if missing and missing[0] != self.place:
            self._move_to(missing[0])
        elif refusal := await self.blank.submit(self.blank.write(self.values)):
            self._board.put(refusal_slate(refusal)._replace(title=BLANK))
        else:
            self.leave()

    def _fit(self, height: int) -> None:
        self._fields.styles.height = max(min(len(self.boxes), height - _FURNITURE), 1)

    def _move_to(self, place: int) -> None:
        left, self.place = self.place, place % len(self.boxes)
        self.set_focus(self.boxes[self.place], scroll_visible=False)
        self._fields.scroll_to_widget(self.boxes[self.place], animate=False)
        for canvas in (self._labels[left], self._labels[self.place], self._choices, self._footer):
            canvas.redraw()

    def _changed(self) -> None:
        line = self.blank.write(self.values)
        slate = (self.blank.preview(line) or Slate(()))._replace(advice=())
        if self.blank.edits and all(self.values[f.key] == f.value for f in self.blank.fields):
            slate = slate._replace(lines=())
        if self.blank.shows_line and not slate.odds:
            slate = slate._replace(title=[dim("As a line: "), Span(line.replace("\n", " "))])
        self._board.put(slate)
        self._choices.redraw()
        self._footer.redraw()

    def _options(self) -> tuple[Sequence[str], list[str], str]:
        """This field's choices, those already made, and what is being typed toward another."""
        field, text = self.blank.fields[self.place], self.boxes[self.place].text
        choices = field.choices(self.values)
        made = items(text) if field.several else [text.strip()] * bool(text.strip())
        typing = made.pop() if made and made[-1] not in choices else ""
        return choices, made, typing

    def _cycles(self) -> bool:
        """Arrows step through the choices, unless there is other text to move about in."""
        choices, _, typing = self._options()
        return (
            bool(choices)
            and self.boxes[self.place].cursor_at_end
            and bool(_narrowed(choices, typing))
        )

    def _cycle(self, step: int) -> None:
        choices, made, typing = self._options()
        box, several = self.boxes[self.place], self.blank.fields[self.place].several
        if typing or not made or box.text.rstrip().endswith(","):
            fresh = [each for each in _narrowed(choices, typing) if each not in made]
            made += fresh[:1] if step > 0 else fresh[-1:]
        else:
            ring = ["", *(each for each in choices if each not in made[:-1])]
            made[-1:] = filter(None, [ring[(ring.index(made[-1]) + step) % len(ring)]])
        box.text = listed(made) if several else "".join(made)
        self._changed()

    def _choose(self, choice: str) -> None:
        _, made, _ = self._options()
        several = self.blank.fields[self.place].several
        kept = [each for each in made if each != choice and several]
        chosen = kept if choice in made else [*kept, choice]
        self.boxes[self.place].text = listed(chosen) if several else "".join(chosen)
        self._changed()

    def _label(self, place: int) -> _Drawn:
        field = self.blank.fields[place]

        def rows(width: int) -> list[Line]:
            here = place == self.place
            label = Span(
                field.label + "*" * field.required, "key" if here else "", f"field {place}"
            )
            return [[Span("❯ " if here else "  ", "key"), label]]

        return _Drawn(rows, 1, str(_LABEL_WIDTH))

    def _choice_rows(self, width: int) -> list[Line]:
        choices, made, typing = self._options()
        shown = _narrowed(choices, typing)
        if not shown:
            about, box = self.blank.fields[self.place].about, self.boxes[self.place]
            unseen = box.text or len(about) >= width - _LABEL_WIDTH
            return [BLANK, *wrap([dim(about if unseen else "")], width, [gap(2)])]
        chips = [
            [Span(f" {c} ", "match" if c in made else "mention", f"choose {c}")] for c in shown
        ]
        rows = flow(chips, width - 4, 0)
        at = next((n for n, row in enumerate(rows) if any(s.tone == "match" for s in row)), 0)
        start = max(at - _CHOICE_ROWS + 2, 0) if len(rows) > _CHOICE_ROWS else 0
        rows = filled([BLANK] * (len(rows) < _CHOICE_ROWS) + rows[start:], _CHOICE_ROWS)
        first = next(n for n, row in enumerate(rows) if row)
        margins = ["←→" * (n == first) for n in range(_CHOICE_ROWS)]
        margins[-1] = "…" if rows[-1][-1:] != chips[-1] and rows[-1] else margins[-1]
        return [[dim(f"{margin:<4}"), *row] for margin, row in zip(margins, rows, strict=True)]

    def _footer_rows(self, width: int) -> list[Line]:
        buttons = [*chip("Enter", "OK", "submit"), gap(3), *chip("Esc", "Cancel", "cancel")]
        field = self.blank.fields[self.place]
        hints = [
            "↑↓ fields" * (len(self.boxes) > 1),
            "←→ choose" * bool(field.choices(self.values)),
            ("Space adds another" if self._stepped else "a comma adds another") * field.several,
        ]
        return [spread([dim(" · ".join(filter(None, hints)))], buttons, width)]


def _narrowed(choices: Sequence[str], typing: str) -> list[str]:
    return [each for each in choices if f" {plain(typing)}" in f" {plain(each)}"]
