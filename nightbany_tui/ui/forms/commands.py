"""The form for each command, built from its slots."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from typing import TYPE_CHECKING

from nightbany_tui.engine.language.parser import find_verb
from nightbany_tui.engine.language.slot_assignment import assign
from nightbany_tui.engine.language.slots import CONDITION, NAME, NONE, PENALTIES, TEXT
from nightbany_tui.engine.language.tokens import Word, in_quotes, quote
from nightbany_tui.engine.language.verbs import Place, Slot, ValueKind, Verb
from nightbany_tui.support.refusal import Refusal
from nightbany_tui.ui.forms import characters, rolls, world
from nightbany_tui.ui.forms.form import Form
from nightbany_tui.ui.forms.palette import Palette
from nightbany_tui.ui.forms.spec import Field, FormSpec, Sketch, Values, items, listed
from nightbany_tui.ui.prompt.completion import spelt
from nightbany_tui.ui.prompt.slot_choices import slot_choices
from nightbany_tui.ui.shown_campaign import unhidden
from nightbany_tui.ui.tray.preview import preview

if TYPE_CHECKING:
    from nightbany_tui.ui.play_screen import PlayScreen


_LABELS = {"dc": "Difficulty", "due": "Deadline", "at": "Up to entry", "most": "Limit"}
_EDITING = ("adjust", "stakes", "sheet")
# For lines that are more than a list of slots.
SPECIAL: dict[str, Callable[["PlayScreen", str], Sketch | None]] = {
    "try": rolls.roll,
    "pc": characters.bany_character,
    "nightsky": characters.nightsky_character,
    "sheet": characters.edit_character,
    "find": world.search,
    **{kind: partial(world.lore, kind) for kind in ("person", "place", "thread")},
}


async def open_form(play: "PlayScreen", line: str) -> None:
    """`line` is the start of a command, without its slash, and fills the form in."""
    if not line:
        await play.app.push_screen(Palette(play))
        return
    word, _, rest = line.removeprefix("/").partition(" ")
    edits = word in _EDITING and bool(rest)
    special = SPECIAL.get(word)
    if special and (sketch := special(play, rest)):
        title, about, fields, write = sketch
    else:
        verb, rest = find_verb(f"/{word} {rest}")
        if not verb.slots:
            await play.perform(f"/{verb.name}")
            return
        title, about, fields = verb.name.title(), verb.plain_about, _fields(play, verb, rest)
        write = partial(_line, verb, {each.key for each in fields if each.value and edits})
    rehearse = partial(preview, play.workspace, play.narrator)
    spec = FormSpec(
        title,
        about,
        fields,
        write,
        rehearse,
        play.prompt.attempt_command,
        edits=edits,
        hold=play.prompt.hold_form,
        set_aside=play.prompt.set_form_aside,
    )
    await play.app.push_screen(Form(spec))


def _fields(play: "PlayScreen", verb: Verb, given: str) -> list[Field]:
    words = {}
    with suppress(Refusal):
        words = assign(verb, given).words
    values: dict[str, str] = {}
    for slot in verb.slots:
        values[slot.key] = _value(slot, words.get(slot.key, []))
        if not values[slot.key] and (
            slot.kind is CONDITION or (slot.required and slot.kind.prefix)
        ):
            choices = [each for each in _choices(play, verb, slot, values) if each != "party"]
            values[slot.key] = (
                choices[0] if len(choices) == 1 and slot.place is not Place.EACH else ""
            )
    return [
        Field(
            slot.key,
            _LABELS.get(slot.key, slot.key.replace("-", " ").capitalize()),
            slot.about,
            values[slot.key],
            partial(_choices, play, verb, slot),
            several=_is_list(slot),
            required=slot.required,
            prose=slot.kind.paragraphs,
        )
        for slot in verb.slots
    ]


def _is_list(slot: Slot) -> bool:
    return slot.place in (Place.EACH, Place.LIST) or slot is PENALTIES


def _choices(play: "PlayScreen", verb: Verb, slot: Slot, values: Values) -> Sequence[str]:
    own = play.prompt.names_for(verb.name)
    return unhidden(play.narrator, own or slot_choices(play.workspace.state, verb, slot, values))


def _value(slot: Slot, words: list[Word]) -> str:
    if slot.place is Place.FLAG:
        return "yes" if words else ""
    if slot.place is Place.PROSE:
        return "".join(word.raw for word in words)
    words = [word.value if word.raw.startswith(("#", "@")) else word for word in words]
    if _is_list(slot):
        return listed([part for word in words for part in word.parts])
    return " ".join(word.text for word in words)


def _line(verb: Verb, filled: set[str], values: Values) -> str:
    """Emptying one of the `filled` options lifts it."""
    words = [f"/{verb.name}"]
    for slot in verb.slots:
        lifted = slot.key in filled and slot.place in (Place.OPTION, Place.LIST)
        nothing = f"{slot.key}:" + ('""' if slot.kind is TEXT else NONE)
        words.append(_words(verb, slot, values[slot.key]) or (nothing if lifted else ""))
    return " ".join(filter(None, words))


def _words(verb: Verb, slot: Slot, value: str) -> str:
    if not value or slot.place is Place.PROSE:
        return value
    match slot.place:
        case Place.FLAG:
            return slot.key if value.lower().startswith(("y", "on", "x")) else ""
        case Place.OPTION:
            return f"{slot.key}:{spelt(value)}"
        case Place.LIST:
            return f"{slot.key}:{','.join(map(quote, items(value)))}"
        case Place.EACH:
            return " ".join(_literal(verb, slot.kind, each) for each in items(value))
        case Place.MARKED:
            if slot.kind.prefix:
                return slot.kind.prefix + quote(value)
            if slot.kind.hint == "xN":
                return "x" + value.lower().strip("x")
            return value.replace(",", " ") if _is_list(slot) else value
    return _literal(verb, slot.kind, value)


def _literal(verb: Verb, kind: ValueKind, value: str) -> str:
    """Quoted, if it could otherwise be taken for one of the verb's flags, marks or members."""
    flags = (slot.key for slot in verb.slots if slot.place is Place.FLAG)
    marked = any(slot.claims(value) for slot in verb.slots)
    before_members = kind is NAME and any(slot.place is Place.EACH for slot in verb.slots)
    mistakable = marked or before_members or any(flag.startswith(value.lower()) for flag in flags)
    return in_quotes(value) if mistakable else (quote if kind.hint == NAME.hint else spelt)(value)
