"""The form for each command, built from its slots."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial

from nightbany_tui.engine.language.parser import find_verb, spelt_out, split_secret
from nightbany_tui.engine.language.secret_halves import secret_half_at
from nightbany_tui.engine.language.slot_assignment import assign
from nightbany_tui.engine.language.slots import CONDITION
from nightbany_tui.engine.language.tokens import Word, split_faces
from nightbany_tui.engine.language.verbs import NO_ONE, VERBS, Place, Verb
from nightbany_tui.support.refusal import Refusal
from nightbany_tui.ui.forms import characters, corrections, edits, rolls, world
from nightbany_tui.ui.forms.form import Form
from nightbany_tui.ui.forms.palette import Palette
from nightbany_tui.ui.forms.slot_fields import slot_field, slot_value, slots_line
from nightbany_tui.ui.forms.spec import Field, FormSpec, Values
from nightbany_tui.ui.prompt.controller import PromptController
from nightbany_tui.ui.shown_campaign import ShownCampaign
from nightbany_tui.ui.toolkit.base_app import BaseScreen
from nightbany_tui.ui.verb_traits import has_secret_switch, traits

# For lines that are more than a list of slots.
SPECIAL: dict[str, Callable[[ShownCampaign, str], FormSpec | None]] = {
    "try": rolls.roll,
    "fix": corrections.correction,
    "pc": characters.bany_character,
    "nightsky": characters.nightsky_character,
    "sheet": edits.edit_character,
    "find": world.search,
    **{kind: partial(world.lore, kind) for kind in ("person", "place", "thread")},
}


async def open_form(screen: BaseScreen, prompt: PromptController, line: str) -> None:
    """Show the form for a command, filled in from the start of its line; or else the palette."""
    campaign = prompt.campaign
    if not line:
        await screen.app.push_screen(Palette(screen.perform, campaign.watch_command))
        return
    line = f"/{line.removeprefix('/')}"
    prefix, command = split_secret(line)
    prefix, command = (prefix, command) if command.startswith("/") else ("", line)
    secret = bool(prefix) and find_verb(prefix)[0].name == "secret"  # Its switch starts out on.
    verb, given = (VERBS["pc"], "") if command == "/nightsky" else spelt_out(command)
    if not verb.slots:
        await screen.perform(f"{prefix}/{verb.name}")
        return
    special = SPECIAL.get("nightsky" if command == "/nightsky" else verb.name)
    if verb.name == "edit" and given:
        spec, secret = edits.edit_form(campaign, given, secret=secret)
    else:
        spec = (special and special(campaign, given)) or _slots_form(prompt, verb, given)
        spec = spec._replace(can_be_secret=has_secret_switch(verb))
    spec = spec._replace(write=partial(_dropping_halves, spec))
    if prefix and not secret:
        spec = spec.starting_with(lambda line: prefix + line)
    if isinstance(screen.app.screen, Form):
        screen.app.screen.leave()  # It only asked which form to open.
    form = Form(spec, prompt.attempt_command, prompt, veiled=lambda: campaign.veiled, secret=secret)
    await screen.app.push_screen(form)


def _dropping_halves(spec: FormSpec, values: Values) -> str:
    """Write a form's line so that a field that showed both halves sets both."""

    def showed_both(field: Field) -> bool:
        rewritten = field.of_hidden and field.changed(values) and bool(values[field.key])
        return rewritten or secret_half_at(field.value) is not None

    dropped = {
        field.key: f"{values[field.key]} //"
        for field in spec.fields
        if showed_both(field) and secret_half_at(values[field.key]) is None
    }
    return spec.write({**values, **dropped})


def _slots_form(prompt: PromptController, verb: Verb, given: str) -> FormSpec:
    """Make a field for each of a command's slots, holding what has been `given` for it."""
    state = prompt.campaign.state
    words: dict[str, list[Word]] = {}
    faces = None
    for known in (None, state):  # Names that exist read better, but only a whole line may fit them.
        with suppress(Refusal):
            rest, faces = split_faces(given) if verb.takes_faces else (given, None)
            words = assign(verb, rest, known).words
    fields: list[Field] = []
    for slot in verb.slots:
        field = slot_field(state, slot, slot_value(slot, words.get(slot.key, [])))
        if traits(verb).names:
            field = field._replace(choices=lambda values: prompt.names_for(verb))
        implied = slot.kind is CONDITION or (slot.required and slot.kind.prefix)
        if implied and not field.value and slot.place is not Place.EACH:
            choices = field.choices({each.key: each.value for each in fields})
            choices = [each for each in choices if each not in NO_ONE]
            field = field if choices[1:] else field._replace(value="".join(choices))
        fields.append(field)
    editing = traits(verb).edits and any(not s.required and s.key in words for s in verb.slots)
    filled = {each.key for each in fields if each.value and editing}
    begun = next((each.key for each in fields if _is_begun(words.get(each.key))), "")
    if faces is not None:
        fields.append(Field("faces", "Real dice", "Their faces", " ".join(map(str, faces))))
    write = partial(slots_line, verb, lifted=filled)
    return FormSpec(verb.name.title(), verb.plain_about, fields, write, editing, focus=begun)


def _is_begun(words: list[Word] | None) -> bool:
    """Say whether an option's key was typed with nothing after it."""
    return words is not None and not any(word.raw for word in words)
