"""A form: labelled fields that together write one line."""

import re
from collections.abc import Awaitable, Callable, Sequence
from enum import Enum, auto
from typing import assert_never

from msgspec import Struct
from textual import events

from nightbany_tui.engine.play.conclusion import NoChange
from nightbany_tui.reports.narration.spans import Action, Line, Span, dim
from nightbany_tui.support.refusal import Refusal
from nightbany_tui.support.text import plain, single_line
from nightbany_tui.ui.forms.dialog import Dialog
from nightbany_tui.ui.forms.fields import LABEL_WIDTH, Fields, GoToField
from nightbany_tui.ui.forms.spec import FormSpec, Values, items, listed
from nightbany_tui.ui.prompt.controller import PromptController
from nightbany_tui.ui.prompt.veiled_play import NOT_AS_IT_IS
from nightbany_tui.ui.toolkit.line_layout import BLANK, chip, filled, flow, gap, inset, spread, wrap
from nightbany_tui.ui.toolkit.text_input import wipes_text
from nightbany_tui.ui.toolkit.typing_box import EDITOR_KEY
from nightbany_tui.ui.tray.content import MASKED, TrayContent, refusal_content
from nightbany_tui.ui.tray.content_panel import ContentPanel
from nightbany_tui.ui.tray.preview import preview
from nightbany_tui.ui.verb_traits import secret_line

_OTHER_ROWS = 12  # Rows of a form that aren't fields.
_ABOUT_ROWS = 2
_CHOICE_ROWS = 3
_LONGEST_TITLE = 100  # More than a form can show.
_WAITING = MASKED._replace(lines=[[Span("Show secrets to finish this form.")]])


class _Choose(Struct, frozen=True):
    choice: str


class _PageChoices(Struct, frozen=True):
    first_row: int


class _Button(Enum):
    SUBMIT = auto()
    CANCEL = auto()
    UNDO = auto()
    REDO = auto()
    EDITOR = auto()
    SECRET = auto()
    OTHER = auto()


class Form(Dialog):
    """A dialog of fields. With a `prompt` its text is a line, which is previewed and never lost."""

    def __init__(
        self,
        spec: FormSpec,
        submit: Callable[[str], Awaitable[Refusal | None]],
        prompt: PromptController | None = None,
        *,
        veiled: Callable[[], bool],
        secret: bool = False,
    ) -> None:
        self.fields, self._preview = Fields(spec.fields, spec.first_field), ContentPanel()
        super().__init__(self.fields.box, self._preview)
        self.fields.box.grown = self._arrange
        self._public_spec, self._secret = spec, secret
        self._veiled = veiled
        self._opened_veiled = veiled()
        self._masked = False  # Whether any of its text is.
        self._send = submit
        self._prompt = prompt
        self._stepped = False  # Space then keeps that choice, and begins another.
        self._wiped = (-1, "")  # The latest field to lose text, and what it held.
        self._edited_places: list[int] = []  # The latest last.
        self._choices_from: int | None = None  # The first row in view, once they are paged.
        self._choices_height, self._preview_height = (_CHOICE_ROWS, 4) if prompt else (1, 3)
        self._preview.styles.height = self._preview_height

    @property
    def spec(self) -> FormSpec:
        return self._public_spec.starting_with(secret_line) if self._secret else self._public_spec

    @property
    def values(self) -> Values:
        return self.fields.values

    @property
    def _covered(self) -> bool:
        """Say whether it was filled in from secrets that have since been hidden."""
        return self._veiled() and not self._opened_veiled

    @property
    def _waits(self) -> bool:
        """Say whether playing it could show the players a text that its writer can't read."""
        return self._covered and not self._secret

    @property
    def heading(self) -> str:
        return "Form" if self._covered else self.spec.title

    def audience_changed(self) -> None:
        self._changed()

    def rows(self, width: int, height: int) -> Sequence[Line]:
        about = wrap([dim(self.spec.about)], width)
        if other := self.spec.other:
            about[1:] = [chip("^T", other[0], _Button.OTHER)]
        return [
            *filled(about, _ABOUT_ROWS),
            *self.fields.rows(width),
            *filled(self._choice_rows(width), self._choices_height),
            *[BLANK] * self._preview_height,
            self._footer(width),
        ]

    def turn_wheel(self, notches: int) -> None:
        place = min(max(self.fields.place + notches, 0), len(self.fields.all) - 1)
        self.app.call_later(self.perform, GoToField(place))

    def on_mount(self) -> None:
        self._changed()
        self._arrange()

    def on_resize(self) -> None:
        self._arrange()

    def _arrange(self) -> None:
        """Fit the fields to the window, and put the editor and the preview in their places."""
        self.fields.fit_in(self.app.size.height - _OTHER_ROWS)
        above = _ABOUT_ROWS + self.fields.height + self._choices_height
        self.put_at(self.fields.box, _ABOUT_ROWS + self.fields.box_row, LABEL_WIDTH)
        self.put_at(self._preview, above)
        self.resize_to(above + self._preview_height + 1)
        self.frame.redraw()

    async def press(self, event: events.Key) -> None:
        key, box = event.key, self.fields.box
        self._choices_from = None
        stepped, self._stepped = self._stepped, key in ("left", "right")
        step = {"tab": 1, "down": 1, "shift+tab": -1, "up": -1}.get(key)
        if button := self._button_for(key):
            await self.perform(button)
        elif key in ("up", "down") and box.edit(event):
            pass  # It has moved within the field.
        elif step:
            self._move_to(self.fields.place + step)
        elif key in ("left", "right") and self._cycles():
            self._cycle(1 if key == "right" else -1)
        elif key == "space" and tuple(self.fields.field.choices(self.values)) == ("yes",):
            self._choose("yes")
        elif key == "space" and stepped and self.fields.field.several:
            box.text += ", "
            self._changed()
        elif key == "ctrl+n" and self.fields.field.prose:
            self.paste("\n\n")
        else:
            before = box.text
            if box.edit(event):
                self._edited(before)

    def _button_for(self, key: str) -> _Button | None:
        undo, redo = (self.base_app.shortcuts[name].key for name in ("undo", "redo"))
        return {
            "enter": _Button.SUBMIT,
            "escape": _Button.CANCEL,
            "ctrl+s": _Button.SECRET if self.spec.can_be_secret else None,
            "ctrl+t": _Button.OTHER,
            EDITOR_KEY: _Button.EDITOR if self.fields.field.prose else None,
            undo: _Button.UNDO,
            redo: _Button.REDO,
        }.get(key)

    def paste(self, text: str) -> None:
        box = self.fields.box
        before = box.text
        box.write(text if self.fields.field.prose or "\n" not in text else single_line(text))
        self._edited(before)

    async def perform(self, action: Action) -> None:
        if not isinstance(action, GoToField | _Choose | _PageChoices | _Button):
            return
        match action:
            case GoToField(place):
                self._move_to(place)
            case _Choose(choice):
                self._choose(choice)
            case _PageChoices(first_row):
                self._choices_from = first_row
                self.frame.redraw()
            case _Button.UNDO | _Button.REDO:
                self._step(back=action is _Button.UNDO)
            case _Button.EDITOR:
                self._edit_outside()
            case _Button.SECRET:
                self._secret = not self._secret
                self._changed()
            case _Button.OTHER:
                if self.spec.other:
                    self._turn_into(self.spec.other[1]())
            case _Button.CANCEL:
                if self._prompt:
                    self._prompt.give_line_back()
                self._set_aside(self.fields.box.text)
                self.leave()
            case _Button.SUBMIT:
                await self._submit()
            case _:
                assert_never(action)

    def leave(self) -> None:
        if self._prompt:
            self._prompt.form_closed()
        super().leave()

    def _turn_into(self, other: FormSpec) -> None:
        """Become another form. Fields of both keep their text, and Up finds that of the rest."""
        keys = {each.key for each in other.fields}
        if any(text and key not in keys for key, text in self.values.items()):
            self._set_aside(self.fields.box.text)
        self._public_spec = other._replace(can_be_secret=self.spec.can_be_secret)
        self.fields.show(other.fields, other.fields[: self.fields.place + 1][-1])
        self._wiped, self._edited_places = (-1, ""), []
        self._changed()
        self._arrange()

    def _edited(self, before: str) -> None:
        """Keep what the field held, if an edit has just wiped some of it."""
        place, text = self.fields.place, self.fields.box.text
        kept = self._wiped[0] == place and self._wiped[1].startswith(before)
        if wipes_text(before, text) and not kept:
            self._wiped = place, before
            self._set_aside(before)
        if text != before:
            self._edited_places = [*(at for at in self._edited_places if at != place), place]
        self._changed()

    def _step(self, *, back: bool) -> None:
        """Undo or redo in the latest field to be edited that has a step to take."""
        for place in reversed(self._edited_places):
            buffer = self.fields.buffers[place]
            if buffer.undos if back else buffer.redos:
                self._move_to(place)
                before = buffer.text
                self.fields.box.step(back=back)
                self._edited(before)
                return

    def _edit_outside(self) -> None:
        from nightbany_tui.ui.toolkit.external_editor import edited_outside

        box = self.fields.box
        before = box.text
        if self._prompt:
            self._prompt.keep_draft()
        try:
            box.text = edited_outside(self.app, before, masked=self._masked)
        except Refusal as refusal:
            self._refuse(refusal)
        else:
            self._edited(before)

    def _set_aside(self, text: str) -> None:
        """Keep the form's line as it is with this text in the present field."""
        if self._prompt:
            values = {**self.values, self.fields.field.key: text.strip()}
            self._prompt.set_form_aside(self.spec.draft(values))

    def _stray_command(self) -> Refusal | None:
        """Refuse a command put in a field, where a pasted /secret would become public text."""
        for field in self.spec.fields if self._prompt else ():
            command = _command_in(self.values[field.key])
            if command and command != _command_in(field.value):
                return Refusal(
                    f"{field.label} starts with /{command}, and a form plays no other command. "
                    "Take that out, or press Esc and put it in the command line."
                )
        return None

    async def _submit(self) -> None:
        missing = [
            n for n, f in enumerate(self.fields.all) if f.required and not self.values[f.key]
        ]
        line = self.spec.write(self.values)
        if self.spec.edits and not line:
            self.leave()
            return
        if missing and missing[0] != self.fields.place:
            self._move_to(missing[0])
            return
        if self._waits:
            return
        refusal = self._stray_command() or await self._send(line)
        if refusal and not (self.spec.edits and isinstance(refusal, NoChange)):
            self._refuse(Refusal(NOT_AS_IT_IS) if self._covered else refusal)
        else:
            self.leave()

    def _refuse(self, refusal: Refusal) -> None:
        self._preview.put(refusal_content(refusal)._replace(title=BLANK))

    def _move_to(self, place: int) -> None:
        self.fields.move_to(place)
        self._choices_from = None
        self._arrange()

    def _changed(self) -> None:
        if self._prompt:
            self._prompt.hold_form(self.spec.draft(self.values))
        masks = self._masks()
        self._masked = bool(masks)
        self.fields.mask(masks)
        if self._waits:
            self._preview.put(_WAITING)
        else:
            self._preview.put(MASKED if masks else self._previewed())
        self.frame.redraw()

    def _masks(self) -> dict[str, int]:
        """Give the place from which each field is masked, if the form's line is.

        A field is shown only as far as its text can be found in the part of the line that is.
        """
        if self._covered:
            return dict.fromkeys(self.values, 0)
        line = self.spec.whole_line(self.values)
        if not self._prompt or (start := self._prompt.masking.start(line)) is None:
            return {}
        places = {key: line.rfind(value) for key, value in self.values.items()}
        return {key: max(start - at, 0) if at >= 0 else 0 for key, at in places.items()}

    def _previewed(self) -> TrayContent:
        line, content = self.spec.write(self.values), TrayContent(())
        if self.spec.edits and not line:
            return TrayContent([dim("Nothing is changed yet")])
        if self._prompt:
            shown = preview(self._prompt.campaign, line, typed=False)
            content = (shown or content)._replace(advice=())
        if self.spec.edits and not self.spec.changed(self.values):
            content = content._replace(lines=())
        if self._prompt and not content.odds:
            content = content._replace(
                title=[dim("As a line: "), Span(line[:_LONGEST_TITLE].replace("\n", " ↵ "))]
            )
        return content

    def _options(self) -> tuple[Sequence[str], list[str], str]:
        """Return this field's choices, those already made, and the start of another."""
        field, text = self.fields.field, self.fields.box.text
        choices = field.choices(self.values)
        made = items(text) if field.several else ([text.strip()] if text.strip() else [])
        typing = made.pop() if made and made[-1] not in choices else ""
        return choices, made, typing

    def _cycles(self) -> bool:
        """Say whether arrows step through the choices, as there is no other text to move in."""
        choices, _, typing = self._options()
        return bool(choices) and self.fields.box.cursor_at_end and bool(_narrowed(choices, typing))

    def _cycle(self, step: int) -> None:
        choices, made, typing = self._options()
        if typing or not made or self.fields.box.text.rstrip().endswith(","):
            fresh = [each for each in _narrowed(choices, typing) if each not in made]
            made += fresh[:1] if step > 0 else fresh[-1:]
        else:
            ring = ["", *(each for each in choices if each not in made[:-1])]
            made[-1:] = filter(None, [ring[(ring.index(made[-1]) + step) % len(ring)]])
        self._hold(made)

    def _choose(self, choice: str) -> None:
        _, made, _ = self._options()
        kept = [each for each in made if each != choice and self.fields.field.several]
        self._hold(kept if choice in made else [*kept, choice])

    def _hold(self, chosen: list[str]) -> None:
        self.fields.box.text = listed(chosen) if self.fields.field.several else "".join(chosen)
        self._changed()

    def _choice_rows(self, width: int) -> list[Line]:
        choices, made, typing = self._options()
        # The choices that are left, or marked, would tell what a masked field holds.
        shown = [] if self._masked else _narrowed(choices, typing)
        if not shown:
            about, box = self.fields.field.about, self.fields.box
            unseen = box.text or len(about) >= width - LABEL_WIDTH
            return [BLANK, *wrap([dim(about if unseen else "")], width, [gap(2)])]
        chips = [[Span(f" {c} ", "match" if c in made else "mention", _Choose(c))] for c in shown]
        rows = flow(chips, width - 6, 0)
        if len(rows) <= _CHOICE_ROWS:
            return inset(([BLANK] if len(rows) < _CHOICE_ROWS else []) + rows)
        start = self._choices_from
        if start is None:
            chosen = set(map(_Choose, made))
            at = next((n for n, row in enumerate(rows) if any(s.action in chosen for s in row)), 0)
            start = max(at - _CHOICE_ROWS + 2, 0)
        following = start + _CHOICE_ROWS if start + _CHOICE_ROWS < len(rows) else 0
        *first, last = filled(rows[start:], _CHOICE_ROWS)
        return inset(
            [*first, spread(last, [Span("more", "key", _PageChoices(following))], width - 1)]
        )

    def _footer(self, width: int) -> Line:
        field = self.fields.field
        hints = ["↑↓ fields"] if self.spec.fields[1:] else []
        if not self._masked and field.choices(self.values):
            hints.append("←→ choose")
        if field.several:
            hints.append("Space adds another" if self._stepped else "a comma adds another")
        buttons = []
        if self.spec.can_be_secret:
            buttons.append(chip("^S", f"[{'x' if self._secret else ' '}] Secret", _Button.SECRET))
        if self._wiped[0] == self.fields.place and not self.fields.box.text:
            buttons.append(chip(self.base_app.shortcuts["undo"].shown, "Bring back", _Button.UNDO))
        elif field.prose:
            buttons.append(chip("^G", "Editor", _Button.EDITOR))
        buttons += [chip("Enter", "OK", _Button.SUBMIT), chip("Esc", "Cancel", _Button.CANCEL)]
        return spread([dim(" · ".join(hints[-2:]))], flow(buttons, width, 3)[0], width)


def _command_in(text: str) -> str:
    """Return the /command, even a misspelt one, that starts a longer text. A path has none."""
    return found[1] if (found := re.match(r"/(\w+)\s", text)) else ""


def _narrowed(choices: Sequence[str], typing: str) -> list[str]:
    return [each for each in choices if f" {plain(typing)}" in f" {plain(each)}"]
