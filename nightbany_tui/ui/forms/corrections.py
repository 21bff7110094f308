"""The form that corrects a roll."""

from collections.abc import Callable, Sequence
from functools import partial

from nightbany_tui.engine.commands.fixing import chosen_result, read_correction
from nightbany_tui.engine.language.corrections import OFF
from nightbany_tui.engine.language.roll_lines import split_terms
from nightbany_tui.engine.language.roll_terms import vocabulary
from nightbany_tui.engine.language.tokens import Word
from nightbany_tui.engine.model.events import Entry, Rolled, Threw
from nightbany_tui.engine.model.state import State
from nightbany_tui.engine.play.past_rolls import past_roll
from nightbany_tui.engine.systems import system_of
from nightbany_tui.reports.narration.rolls import all_faces
from nightbany_tui.support.quoting import quote
from nightbany_tui.support.refusal import Refusal
from nightbany_tui.ui.forms.rolls import ORACLE_TERMS
from nightbany_tui.ui.forms.spec import Field, FormSpec, Values, fixed, items
from nightbany_tui.ui.shown_campaign import ShownCampaign


def correction(campaign: ShownCampaign, given: str) -> FormSpec | None:
    """Make the form for the roll that `given` picks out, if it does."""
    turn = campaign.new_rehearsal()
    try:
        asked = read_correction(turn.whole, given)
        entry, result = chosen_result(turn, asked, any_roller=True)
    except Refusal:
        return None
    if isinstance(result, Threw):
        faces = [face for e in entry.events if isinstance(e, Threw) for face in e.faces]
        about = f"Entered as {' '.join(map(str, faces))}"
        fields = [Field("faces", "Faces", about, required=True)]
        return FormSpec(
            "Fix", f"Entry {entry.number}'s dice.", fields, partial(_line, entry, "", fixed())
        )
    state = campaign.state
    rolls = {
        state.name(each.who): past_roll(campaign.history, each, entry).roll
        for each in entry.events
        if isinstance(each, Rolled) and asked.who in (0, each.who)
    }
    last = rolls[state.name(result.who)]

    def roll(values: Values) -> Rolled:
        return rolls.get(values.get("who", ""), last)

    def to_add(values: Values) -> list[str]:
        who = state.characters.get(roll(values).who)
        named = vocabulary(state, who, state.trackers.get(roll(values).toward))
        terms = system_of(who).suggested_terms if who else ORACLE_TERMS
        own = (each.name for each in named if each.family != "term")
        return [*terms, *system_of(who).attributes, *own]

    def to_take_off(values: Values) -> list[str]:
        return _terms_of(state, roll(values))

    opened = fixed(*(each.name for each in state.open_trackers))
    fields = [
        Field("who", "Whose", "", state.name(last.who), fixed(*rolls), required=True),
        Field("add", "Add", "Terms that it lacked", asked.terms, to_add, several=True),
        Field("off", "Take off", "Terms that it shouldn't have had", "", to_take_off, several=True),
        Field("toward", "Toward", "Another task, foe or group", "", opened),
        Field("faces", "Faces", f"If misread as {' '.join(map(str, all_faces(last)))}"),
    ]
    question = state.questions.get(last.id, last.question)
    words = [state.roller_name(last), question, ", ".join(_terms_of(state, last))]
    about = " ".join([f"Entry {entry.number}:", *filter(None, words)])
    shown = fields if len(rolls) > 1 else fields[1:]

    def names(values: Values) -> list[str]:
        return [*to_add(values), *to_take_off(values)]

    return FormSpec("Fix", about, shown, partial(_line, entry, state.name(asked.who), names))


def _terms_of(state: State, roll: Rolled) -> list[str]:
    """List a roll's own terms, as a form shows them."""
    approach, rival = roll.approach, roll.against
    terms = [*approach.traits, *approach.fronts]
    for term in system_of(state.characters.get(roll.who)).terms:
        had = getattr(approach, term.field)
        spelt_out = term.field in ("advantages", "disadvantages", "difficulty", "spend")
        if not spelt_out and (term.value in had if isinstance(had, tuple) else term.value == had):
            terms.append(term.value if term.field == "attribute" else term.name)
    terms += ["adv"] * bool(approach.advantages) + ["dis"] * bool(approach.disadvantages)
    terms += [f"{each:+}" for each in (approach.plus, -approach.minus) if each]
    keyed = [
        ("dc:", approach.difficulty),
        ("tier:", approach.tier),
        ("spend:", approach.spend),
        *(("help:", state.name(each)) for each in approach.helpers),
        ("for:", state.name(roll.helps)),
        ("vs:", rival and state.name(rival.who)),
        ("#", state.name(roll.toward)),
    ]
    terms += [f"{key}{value}" for key, value in keyed if value not in (None, "")]
    return list(dict.fromkeys(terms))


def _spelt(typed: str, names: Sequence[str]) -> list[str]:
    """Write a field's terms as words of a line. One of its own choices may need quoting."""
    words = []
    for term in items(typed):
        if term in names and " " in term:
            value = Word(term, 0).value
            words.append(term[: value.start] + quote(value.raw))
        else:
            words += [word.raw for word in split_terms(term)]
    return words


def _line(entry: Entry, who: str, names: Callable[[Values], Sequence[str]], values: Values) -> str:
    who, toward, faces = values.get("who", who), values.get("toward"), values["faces"]
    words = [
        f"/fix {entry.number}",
        f"@{quote(who)}" if who else "",
        *(f"{OFF}:{each}" for each in _spelt(values.get("off", ""), names(values))),
        *_spelt(values.get("add", ""), names(values)),
        f"#{quote(toward)}" if toward else "",
        f"= {faces}" if faces else "",
    ]
    return " ".join(filter(None, words))
