"""The form for each command, built from its slots."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial

from nightbany_tui.engine.language.parser import find_verb
from nightbany_tui.engine.language.secret_halves import secret_half_at
from nightbany_tui.engine.language.slot_assignment import assign
from nightbany_tui.engine.language.slots import CONDITION, NAME, NONE, PENALTIES, TEXT
from nightbany_tui.engine.language.tokens import Word
from nightbany_tui.engine.language.verbs import NO_ONE, VERBS, Place, Slot, ValueKind, Verb
from nightbany_tui.support.quoting import in_quotes, quote
from nightbany_tui.support.refusal import Refusal
from nightbany_tui.ui.forms import characters, corrections, rolls, world
from nightbany_tui.ui.forms.form import Form
from nightbany_tui.ui.forms.palette import Palette
from nightbany_tui.ui.forms.spec import Field, FormSpec, Values, items, listed
from nightbany_tui.ui.prompt.completion import spelt
from nightbany_tui.ui.prompt.controller import PromptController
from nightbany_tui.ui.prompt.slot_choices import slot_choices
from nightbany_tui.ui.shown_campaign import ShownCampaign
from nightbany_tui.ui.toolkit.base_app import BaseScreen
from nightbany_tui.ui.verb_traits import has_secret_switch, traits

_LABELS = {"dc": "Difficulty", "due": "Deadline", "at": "Up to entry", "most": "Limit"}
# For lines that are more than a list of slots.
SPECIAL: dict[str, Callable[[ShownCampaign, str], FormSpec | None]] = {
    "try": rolls.roll,
    "fix": corrections.correction,
    "pc": characters.bany_character,
    "nightsky": characters.nightsky_character,
    "sheet": characters.edit_character,
    "find": world.search,
    **{kind: partial(world.lore, kind) for kind in ("person", "place", "thread")},
}


async def open_form(screen: BaseScreen, prompt: PromptController, line: str) -> None:
    """Show the form for a command, filled in from the start of its line; or else the palette."""
    if not line:
        await screen.app.push_screen(Palette(screen.perform, prompt.campaign.watch_command))
        return
    secret = line.removeprefix("/").startswith("secret /")  # Its switch starts out on.
    word, _, rest = (line.partition(" ")[2] if secret else line).removeprefix("/").partition(" ")
    edits = bool(rest) and word in VERBS and traits(VERBS[word]).edits
    if not (spec := SPECIAL[word](prompt.campaign, rest) if word in SPECIAL else None):
        verb, rest = find_verb(f"/{word} {rest}")
        if not verb.slots:
            await screen.perform(f"{'/secret ' if secret else ''}/{verb.name}")
            return
        fields = _fields(prompt, verb, rest)
        write = partial(_line, verb, {each.key for each in fields if each.value and edits})
        spec = FormSpec(verb.name.title(), verb.plain_about, fields, write)
    verb, _ = find_verb("/pc" if word == "nightsky" else f"/{word}")
    spec = spec._replace(
        write=partial(_dropping_halves, spec), edits=edits, can_be_secret=has_secret_switch(verb)
    )
    form = Form(
        spec, prompt.attempt_command, prompt, veiled=lambda: prompt.campaign.veiled, secret=secret
    )
    await screen.app.push_screen(form)


def _dropping_halves(spec: FormSpec, values: Values) -> str:
    """Write a form's line so that a secret half that was deleted from a field is cleared."""
    dropped = {
        field.key: f"{values[field.key]} //"
        for field in spec.fields
        if secret_half_at(field.value) is not None and secret_half_at(values[field.key]) is None
    }
    return spec.write({**values, **dropped})


def _fields(prompt: PromptController, verb: Verb, given: str) -> list[Field]:
    words = {}
    with suppress(Refusal):
        words = assign(verb, given).words
    values: dict[str, str] = {}
    for slot in verb.slots:
        values[slot.key] = _value(slot, words.get(slot.key, []))
        if not values[slot.key] and (
            slot.kind is CONDITION or (slot.required and slot.kind.prefix)
        ):
            choices = [each for each in _choices(prompt, verb, slot, values) if each not in NO_ONE]
            values[slot.key] = (
                choices[0] if len(choices) == 1 and slot.place is not Place.EACH else ""
            )
    return [
        Field(
            slot.key,
            _LABELS.get(slot.key, slot.key.replace("-", " ").capitalize()),
            slot.about,
            values[slot.key],
            partial(_choices, prompt, verb, slot),
            several=_is_list(slot),
            required=slot.required,
            prose=slot.kind.paragraphs,
        )
        for slot in verb.slots
    ]


def _is_list(slot: Slot) -> bool:
    return slot.place in (Place.EACH, Place.LIST) or slot is PENALTIES


def _choices(prompt: PromptController, verb: Verb, slot: Slot, values: Values) -> Sequence[str]:
    return prompt.names_for(verb) or slot_choices(prompt.campaign.state, verb, slot, values)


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
    """Write a form's values as a line. Emptying one of the `filled` options lifts it."""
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
    """Spell a value, in quotes if it could be taken for a flag, a mark or a member."""
    flags = (slot.key for slot in verb.slots if slot.place is Place.FLAG)
    marked = any(slot.claims(value) for slot in verb.slots)
    before_members = kind is NAME and any(slot.place is Place.EACH for slot in verb.slots)
    mistakable = marked or before_members or any(flag.startswith(value.lower()) for flag in flags)
    return in_quotes(value) if mistakable else (quote if kind.hint == NAME.hint else spelt)(value)
