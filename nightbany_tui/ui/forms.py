"""The form for each command, built from its slots."""

from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from typing import TYPE_CHECKING

from nightbany_tui.engine.house import SETTINGS
from nightbany_tui.engine.parser import assign, find_verb
from nightbany_tui.engine.verbs import Place, Slot, Verb
from nightbany_tui.engine.words import Word, in_quotes, quote
from nightbany_tui.rules.refusal import Refusal
from nightbany_tui.ui import special_forms
from nightbany_tui.ui.completion import spelt
from nightbany_tui.ui.form import Blank, Field, Form, Values, items, listed
from nightbany_tui.ui.palette import Palette
from nightbany_tui.ui.preview import preview

if TYPE_CHECKING:
    from nightbany_tui.ui.play import Play


async def open_form(play: "Play", line: str) -> None:
    """`line` is the start of a command, without its slash, and fills the form in."""
    if not line:
        await play.app.push_screen(Palette(play))
        return
    word, _, rest = line.removeprefix("/").partition(" ")
    if special := special_forms.FORMS.get(word):
        title, about, fields, write = special(play, rest)
    else:
        verb, rest = find_verb(f"/{word} {rest}")
        if not verb.slots:
            await play.perform(f"/{verb.name}")
            return
        title, about = verb.name.title(), verb.about
        fields, write = _fields(play, verb, rest), partial(_line, verb)
    rehearse = partial(preview, play.sitting, play.narrator)
    await play.app.push_screen(Form(Blank(title, about, fields, write, rehearse, play.attempt)))


def _fields(play: "Play", verb: Verb, given: str) -> list[Field]:
    words = {}
    with suppress(Refusal):
        words = assign(verb, given).words
    return [
        Field(
            slot.key,
            slot.key.replace("-", " ").capitalize(),
            slot.about or ("" if slot.place is not Place.OPTION else slot.kind.hint.lower()),
            _value(play, slot, words.get(slot.key, [])),
            partial(_choices, play, verb, slot),
            several=slot.place in (Place.EACH, Place.LIST) or slot.key == "penalties",
            required=slot.required,
        )
        for slot in verb.slots
    ]


def _choices(play: "Play", verb: Verb, slot: Slot, values: Values) -> Sequence[str]:
    if verb.name == "rule" and slot.key == "value":
        return next((each.choices for each in SETTINGS if each.name == values["setting"]), ())
    return play.unhidden(play.names_for(verb.name) or slot.kind.choices(play.sitting.state))


def _value(play: "Play", slot: Slot, words: list[Word]) -> str:
    if slot.place is Place.FLAG:
        return "yes" * bool(words)
    if slot.place is Place.PROSE:
        return "".join(word.raw for word in words)
    words = [word.value if word.raw.startswith(("#", "@")) else word for word in words]
    if slot.place in (Place.EACH, Place.LIST) or slot.key == "penalties":
        return listed([part for word in words for part in word.parts])
    if not words and slot.required and slot.kind.prefix:
        choices = [each for each in slot.kind.choices(play.sitting.state) if each != "party"]
        return choices[0] if len(choices) == 1 else ""
    return " ".join(word.text for word in words)


def _line(verb: Verb, values: Values) -> str:
    return " ".join(
        filter(None, [f"/{verb.name}", *(_words(verb, s, values[s.key]) for s in verb.slots)])
    )


def _words(verb: Verb, slot: Slot, value: str) -> str:
    if not value or slot.place is Place.PROSE:
        return value
    match slot.place:
        case Place.FLAG:
            return slot.key * value.lower().startswith(("y", "on", "x"))
        case Place.OPTION:
            return f"{slot.key}:{spelt(value)}"
        case Place.LIST:
            return f"{slot.key}:{','.join(map(quote, items(value)))}"
        case Place.EACH:
            return " ".join(_literal(verb, each) for each in items(value))
        case Place.MARKED:
            return f"#{quote(value)}" if slot.kind.prefix else value.replace(",", " ")
    return _literal(verb, value)


def _literal(verb: Verb, value: str) -> str:
    """Quoted, if it could otherwise be taken for one of the verb's flags or marks."""
    flags = (slot.key for slot in verb.slots if slot.place is Place.FLAG)
    marked = any(slot.pattern and slot.pattern.fullmatch(value) for slot in verb.slots)
    mistakable = marked or any(flag.startswith(value.lower()) for flag in flags)
    return in_quotes(value) if mistakable else spelt(value)
