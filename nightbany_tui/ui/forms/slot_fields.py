"""A command's slot as a field of a form, and that field's value as words of a line."""

from collections.abc import Container

from nightbany_tui.engine.language.slots import NAME, NONE, PENALTIES, TEXT
from nightbany_tui.engine.language.tokens import Word
from nightbany_tui.engine.language.verbs import Place, Slot, ValueKind, Verb
from nightbany_tui.engine.model.state import State
from nightbany_tui.rules.ladder import Outcome
from nightbany_tui.rules.nightsky import ATTRIBUTES
from nightbany_tui.support.quoting import in_quotes, quote
from nightbany_tui.ui.forms.spec import Field, Values, items, listed
from nightbany_tui.ui.prompt.completion import spelt
from nightbany_tui.ui.prompt.slot_choices import slot_choices

_LABELS = {
    **{"dc": "Difficulty", "due": "Deadline", "at": "Up to entry", "most": "Limit"},
    **{"attr": "Attributes", "skill": "Skills", "flaw": "Flaws", "item": "Items, powers"},
    **{
        "burden": "Burdens",
        "scores": "Five scores",
        "nightsky": "Roll scores",
        "d20": "Only a d20",
    },
    **{"strong": "Strong fronts", "weak": "Weak fronts", "secret": "Secret fronts"},
    **{outcome.slug: outcome.words for outcome in Outcome},
    **{name[:3]: name.title() for name in ATTRIBUTES},
}
_LIFTED = {"penalties": "all-0", "out": "ready", "most": "most:0", "filled": "filled:0"}
_SUGGESTED = {
    "attr": ("Mighty", "Quick", "Clever", "Charming", "Stubborn", "Watchful", "Lucky", "Learned"),
    "skill": (
        "Swordplay",
        "Stealth",
        "Healing",
        "Tracking",
        "Haggling",
        "Locks",
        "Sailing",
        "Lore",
    ),
    "flaw": ("Proud", "Greedy", "Reckless", "Timid", "Gullible", "Hot-tempered", "In debt"),
}


def slot_field(state: State, slot: Slot, value: str = "", who: str = "") -> Field:
    """Make a slot's field. `who` is whose thing it is, if the form has no field for that."""
    return Field(
        slot.key,
        _LABELS.get(slot.key, slot.key.replace("-", " ").capitalize()),
        slot.about,
        value,
        lambda values: (
            _SUGGESTED.get(slot.key) or slot_choices(state, slot, {"who": who, **values})
        ),
        several=_is_list(slot),
        required=slot.required,
        prose=slot.kind.paragraphs,
        usual=slot.key == "scores",
    )


def slots_line(verb: Verb, values: Values, lifted: Container[str] = ()) -> str:
    """Write a command with whichever of its slots have values, and any faces of real dice."""
    slots = (each for each in verb.slots if each.key in values)
    words = (slot_words(verb, s, values[s.key], lifted=s.key in lifted) for s in slots)
    thrown = f"= {values['faces']}" if values.get("faces") else ""
    return " ".join(filter(None, [f"/{verb.name}", *words, thrown]))


def slot_words(verb: Verb, slot: Slot, value: str, *, lifted: bool = False) -> str:
    """Write a field's value. One that is `lifted` had a value, so emptying it has to be said."""
    if words := _words(verb, slot, value):
        return words
    if not lifted:
        return ""
    nothing = f"{slot.key}:" + ('""' if slot.kind.hint == TEXT.hint else NONE)
    return _LIFTED.get(slot.key, nothing if slot.place in (Place.OPTION, Place.LIST) else "")


def slot_value(slot: Slot, words: list[Word]) -> str:
    if slot.place is Place.FLAG:
        return "yes" if words else ""
    if slot.place is Place.PROSE:
        return "".join(word.raw for word in words)
    words = [word.value if word.raw.startswith(("#", "@")) else word for word in words]
    if _is_list(slot):
        return listed([part for word in words for part in word.parts])
    return " ".join(word.text for word in words)


def _is_list(slot: Slot) -> bool:
    return slot.place in (Place.EACH, Place.LIST) or slot is PENALTIES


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
