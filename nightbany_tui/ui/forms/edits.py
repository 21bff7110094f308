"""The form that changes a thing, filled in as it stands. It writes only what was changed."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from typing import NamedTuple, assert_never

from nightbany_tui.engine.language.editable import Editable, Held, find_editable
from nightbany_tui.engine.language.names import Named, family, find_character
from nightbany_tui.engine.language.secret_halves import as_typed, split_halves
from nightbany_tui.engine.language.tokens import split
from nightbany_tui.engine.language.verbs import VERBS
from nightbany_tui.engine.model.descriptions import DESCRIPTIONS
from nightbany_tui.engine.model.events import Entry, Made, Rolled, Threw
from nightbany_tui.engine.model.house_rules import SETTINGS, HouseRules, Setting
from nightbany_tui.engine.model.secrecy import hidden_first, public_state
from nightbany_tui.engine.model.state import State
from nightbany_tui.engine.model.things import (
    Boon,
    Character,
    Clock,
    Counter,
    Fight,
    Group,
    Link,
    Lore,
    Task,
    Tracker,
    Trait,
)
from nightbany_tui.reports.narration.things import TRAIT_HEADINGS
from nightbany_tui.rules.clock import span_words
from nightbany_tui.rules.combat.weapons import Weapon
from nightbany_tui.rules.conditions.body import Condition, Exposure
from nightbany_tui.rules.conditions.definitions import Ailment, Hazard, penalty_words
from nightbany_tui.support.quoting import in_quotes, quote
from nightbany_tui.support.refusal import Refusal
from nightbany_tui.ui.forms.corrections import correction
from nightbany_tui.ui.forms.slot_fields import slot_field, slot_words
from nightbany_tui.ui.forms.spec import Field, FormSpec, Values, fixed, listed
from nightbany_tui.ui.shown_campaign import ShownCampaign
from nightbany_tui.workspace.steps import together

_ABOUT = "Change anything. It is one step to undo, and the journal keeps what it was."


class _Section(NamedTuple):
    """Some of a form's fields, and the lines to play if any of them is changed."""

    fields: Sequence[Field]
    write: Callable[[Values], Sequence[str]]


def edit_form(campaign: ShownCampaign, name: str, *, secret: bool) -> tuple[FormSpec, bool]:
    """Make the form for whatever is named, and say whether it has to be played in secret."""
    state = campaign.state
    try:
        found = find_editable(hidden_first(state) if secret else state, name)
    except Refusal:
        found = find_editable(public_state(state), name)  # A public name wins over a hidden one.
    if isinstance(found, int):
        found = _made_by(state, campaign.history.standing_entry(found)) or found
    return _form(campaign, found), secret or _is_hidden(state, found)


def edit_character(campaign: ShownCampaign, given: str) -> FormSpec | None:
    """Make the form that edits a character. If none is named, the plain form asks who."""
    name = " ".join(word.text for word in split(given))
    with suppress(Refusal):
        return _form(campaign, find_character(campaign.state, name)) if name else None
    return None


def _made_by(state: State, entry: Entry) -> Named | None:
    """Return the thing that an entry made, if it has no words or dice of its own to change."""
    if entry.worded or any(isinstance(each, Rolled | Threw) for each in entry.events):
        return None
    things = (state.find(each.thing.id) for each in entry.events if isinstance(each, Made))
    return next((each for each in things if isinstance(each, Named)), None)


def _is_hidden(state: State, found: Editable) -> bool:
    """Say whether it is hidden, so that a public line might make a second one in plain view."""
    thing = (
        found[0] if isinstance(found, list) else found.part if isinstance(found, Held) else found
    )
    if isinstance(thing, Trait | Counter):
        return thing.secret
    return not isinstance(thing, int | HouseRules | Character) and thing.id in state.hidden


def _form(campaign: ShownCampaign, found: Editable) -> FormSpec:
    state = campaign.state
    match found:
        case int():
            return _entry(campaign, found)
        case Character():
            hidden = (_hidden_trait(each) for each in found.traits if each.secret)
            return _joined(found.name, [_sheet(state, found), *hidden])
        case HouseRules():
            return _joined(campaign.title, [_setting(found, e) for e in SETTINGS], secrecy=False)
        case list():
            ends = (state.name(found[0].first), state.name(found[0].second))
            return _joined(" and ".join(ends), [_links(state, found)])
        case Held(who, part):
            return _joined(f"{who.name}: {part.name}", _held(state, found))
        case _:
            return _joined(found.name, _thing(state, found))._replace(focus="text")


def _joined(
    title: str, sections: Sequence[_Section], about: str = _ABOUT, *, secrecy: bool = True
) -> FormSpec:
    def write(values: Values) -> str:
        changed = (each for each in sections if any(f.changed(values) for f in each.fields))
        return together([line for each in changed for line in each.write(values)])

    fields = [field for each in sections for field in each.fields]
    return FormSpec(title, about, fields, write, edits=True, can_be_secret=secrecy)


def _command(state: State, who: str, subject: str, name: str, /, **present: object) -> _Section:
    """Make the fields for some of a command's slots, holding their `present` values."""
    verb = VERBS[name]
    slots = {slot.key: slot for slot in verb.slots}
    fields = [
        slot_field(state, slots[key], "" if value is None else str(value), who)
        for key, value in present.items()
    ]
    fields = [field._replace(required=field.required or field.key == "name") for field in fields]

    def write(values: Values) -> list[str]:
        # An earlier section may have renamed it.
        called = subject if "name" in present else values.get("name", subject)
        words = [f"/{name}", who and quote(who), in_quotes(called) if subject else ""]
        words += (
            slot_words(verb, slots[each.key], values[each.key], lifted=each.changed(values))
            for each in fields
            if each.changed(values) or slots[each.key].required or name in ("hazard", "grant")
        )
        return [" ".join(filter(None, words))]

    return _Section(fields, write)


def _sheet(state: State, who: Character) -> _Section:
    # `/sheet` takes one line, so notes are joined to the concept if that is edited here.
    concept = as_typed(who.concept, who.secret_text).replace("\n", " · ")
    present: dict[str, object] = {"name": who.name, "concept": concept}
    present |= {name[:3]: score for name, score in who.scores.items()}
    for kind in TRAIT_HEADINGS:
        present[kind] = listed([e.name for e in who.traits if e.kind == kind and not e.secret])
    section = _command(state, "", who.name, "sheet", **present, tier=who.tier, role=who.role)
    return _describing(state, who, section)


def _hidden_trait(trait: Trait) -> _Section:
    """Make a field that renames a hidden trait. In a list, its new name would be public."""
    key = f"hidden {trait.name}"
    about = "The players can't see this"

    def write(values: Values) -> list[str]:
        who, new = quote(values["name"]), in_quotes(values[key])
        return [f"/secret /trait {who} {in_quotes(trait.name)} name:{new}"]

    field = Field(key, f"Hidden {trait.kind}", about, trait.name, required=True, usual=True)
    return _Section([field], write)


def _describing(state: State, thing: Lore | Character, section: _Section) -> _Section:
    """Have a section leave the public half of its description alone, unless that was changed."""
    (field,) = (each for each in section.fields if each.key in DESCRIPTIONS)

    def write(values: Values) -> Sequence[str]:
        public, half = split_halves(values[field.key])
        if half is not None and field.changed(values) and public == split_halves(field.value)[0]:
            values = {**values, field.key: f"// {half}"}
        return section.write(values)

    marked = field._replace(of_hidden=thing.id in state.hidden)
    return _Section([marked if each is field else each for each in section.fields], write)


def _renaming(thing: Named) -> _Section:
    old = f"{family(thing)}:{quote(thing.name)}"
    return _Section(
        [Field("name", "Name", value=thing.name, required=True)],
        lambda values: [f"/rename {old} {in_quotes(values['name'])}"],
    )


def _thing(
    state: State, thing: Lore | Tracker | Clock | Ailment | Hazard | Weapon | Fight
) -> list[_Section]:
    command = partial(_command, state, "", thing.name)
    match thing:
        case Lore():
            text = as_typed(thing.text, thing.secret_text)
            describe = _describing(state, thing, command("describe", text=text))
            changes = [command("refile", kind=thing.kind), describe]
        case Task() | Group():
            terms = command("adjust", **_terms(state, thing))
            if isinstance(thing, Group) or not thing.open:
                return [terms]
            (field,), write = command("progress", change=thing.progress)
            return [terms, _Section([field._replace(label="Progress", about="0 to 6")], write)]
        case Clock():
            every = _span(thing.every)
            changes = [command("clock", size=thing.size, filled=thing.filled, every=every)]
        case Ailment():
            changes = [command("define", **_effects(thing), about=thing.about)]
        case Hazard():
            gives = thing.gives.name
            changes = [command("hazard", test=thing.trial, gives=gives, about=thing.about)]
        case Weapon() | Fight():
            changes = []
        case _:
            assert_never(thing)
    built_in = not thing.id
    return changes if built_in else [_renaming(thing), *changes]


def _terms(state: State, tracker: Tracker) -> dict[str, object]:
    """Give the terms that this kind of tracker can have, as they would be typed."""
    test, cost = tracker.test, tracker.cost
    terms: dict[str, object] = {"name": tracker.name}
    if isinstance(tracker, Group):
        terms |= {"rounds": tracker.rounds, "subgoals": listed([e.name for e in tracker.subgoals])}
        terms["join"] = ""
    elif tracker.kind == "adventure":
        terms["threat"] = tracker.threat
    else:
        if tracker.is_foe:
            terms |= {"strong": listed(tracker.strong), "weak": listed(tracker.weak)}
        terms |= {"rolls": tracker.rolls or "", "steps": listed(tracker.steps)}
        terms["tier"] = tracker.tier
    if test.attribute or tracker.kind not in ("foe", "minion"):
        terms["test"] = test.attribute and f"{test.attribute[:3]},{test.difficulty}"
    else:
        terms["dc"] = test.difficulty
    terms |= {"time": _span(tracker.time), "due": _span(max(tracker.due - state.minute, 0))}
    terms["cost"] = cost.counter and f"{cost.counter},{cost.amount}"
    if tracker.kind not in ("adventure", "downtime"):
        terms["adventure"] = state.name(tracker.adventure)
    return terms if tracker.open else terms | {"reopen": ""}


def _effects(ailment: Ailment) -> dict[str, object]:
    return {
        "penalties": listed(penalty_words(ailment.penalties).split()),
        "heal": ailment.recovery,
        "lasts": _span(ailment.lasts),
        "wound": ailment.wound,
    }


def _span(minutes: int) -> str:
    return span_words(minutes) if minutes else ""


def _held(state: State, held: Held) -> list[_Section]:
    who, part = held
    command = partial(_command, state, who.name, part.name)
    match part:
        case Trait():
            reroll, out = part.reroll or "", "yes" if part.out else ""
            trait = command("trait", name=part.name, kind=part.kind, reroll=reroll, out=out)
            stock = who.stock(part.name) if part.is_gear else None
            count = [command("counter", amount=stock.value, most=stock.most)] if stock else []
            return [trait, *count]
        case Counter():
            return [command("counter", name=part.name, amount=part.value, most=part.most)]
        case Condition():
            effects = _effects(part.ailment)
            return [
                command("treat", name=part.name, stacks=part.stacks, **effects, cause=part.cause)
            ]
        case Exposure():
            trial = part.hazard.trial
            fields, _ = command("expose", every=_span(trial.every), dc=trial.difficulty)
            line = f"/expose {quote(who.name)} {in_quotes(part.name)}"
            return [_Section(fields, lambda v: [f"{line} every:{quote(v['every'])} dc:{v['dc']}"])]
        case Boon():
            return [_boon(state, who, part)]
        case _:
            assert_never(part)


def _boon(state: State, who: Character, boon: Boon) -> _Section:
    effect = f"reroll{boon.reroll}" if boon.reroll else boon.name
    task = "" if boon.once else state.name(boon.task)
    scene = "yes" if boon.scene and not boon.once else ""
    present = {"boon": effect, "task": task, "scene": scene, "why": boon.note}
    fields, grant = _command(state, who.name, "", "grant", **present)
    return _Section(fields, lambda values: [f"/revoke {quote(who.name)} {effect}", *grant(values)])


def _links(state: State, links: Sequence[Link]) -> _Section:
    def ends(link: Link) -> str:
        things = (state.find(each) for each in (link.first, link.second))
        return " ".join(f"{family(e)}:{quote(e.name)}" for e in things if isinstance(e, Named))

    fields = []
    for place, link in enumerate(links):
        about = f"What they are to {state.name(link.second)}"
        fields.append(Field(f"how{place or ''}", state.name(link.first), about, link.text))

    def write(values: Values) -> list[str]:
        made = (f"/link {ends(e)} {values[f.key]}" for e, f in zip(links, fields, strict=True))
        return [f"/unlink {ends(links[0])}", *made]

    return _Section(fields, write)


def _setting(rules: HouseRules, setting: Setting) -> _Section:
    name, label = setting.name, setting.name.replace("-", " ").capitalize()
    value = setting.value_in(rules)
    field = Field(name, label, setting.about, value, fixed(*setting.choices), required=True)
    return _Section([field], lambda values: [f"/rule {name} {values[name]}"])


def _entry(campaign: ShownCampaign, number: int) -> FormSpec:
    """Make the form for an entry's words and dice."""
    state, entry = campaign.state, campaign.history.standing_entry(number)
    fix = correction(campaign, str(number))
    sections = [_Section(fix.fields, lambda values: [fix.write(values)])] if fix else []
    if entry.worded:
        text = as_typed(state.wording(entry), state.secret_text(entry))
        field = Field("text", "Question" if fix else "Text", value=text, prose=not fix)
        sections.append(_Section([field], lambda values: [f"/mend {number} {values['text']}"]))
    if sections:
        return _joined(f"Entry {number}", sections, fix.about if fix else _ABOUT)
    raise Refusal(f"Entry {number} has no words or dice to change. /edit NAME changes a thing.")
