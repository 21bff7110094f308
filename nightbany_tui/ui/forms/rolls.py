"""The form for a roll."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from typing import TypeVar

from nightbany_tui.engine.language.names import find_character, find_open
from nightbany_tui.engine.language.roll_terms import LIKELIHOODS, vocabulary, with_gear
from nightbany_tui.engine.language.tokens import split
from nightbany_tui.engine.model.state import State
from nightbany_tui.engine.systems import system_of
from nightbany_tui.engine.systems.protocol import Term
from nightbany_tui.rules.ladder import Outcome
from nightbany_tui.support.quoting import quote
from nightbany_tui.support.refusal import Refusal
from nightbany_tui.ui.forms.spec import Field, FormSpec, Values, fixed, items, listed
from nightbany_tui.ui.shown_campaign import ShownCampaign

Found = TypeVar("Found")

ORACLE_TERMS = (*LIKELIHOODS, "+1", "-1")


def _found(find: Callable[[State, str], Found], state: State, name: str) -> Found | None:
    """Look up whatever a field names, as far as it has been typed."""
    with suppress(Refusal):
        return find(state, name) if name else None
    return None


def _strengths(state: State, whose: str, values: Values) -> list[str]:
    """List what a roller can bring to bear: traits or attributes, and a foe's fronts."""
    who = _found(find_character, state, values[whose])
    toward = _found(find_open, state, values["toward"]) if whose == "who" else None
    terms = with_gear(vocabulary(state, who, toward), who)
    return [*system_of(who).attributes, *(t.name for t in terms if t.family != "term")]


def _terms(state: State, values: Values) -> Sequence[str]:
    who = _found(find_character, state, values["who"])
    terms = ORACLE_TERMS if who is None else system_of(who).suggested_terms
    return (*terms, *(["setup"] if values["toward"] else []))


def _habit(state: State, values: Values) -> list[str]:
    """List what the roller used when they last rolled toward the same thing."""
    who = _found(find_character, state, values["who"])
    toward = _found(find_open, state, values["toward"])
    last = dict(toward.habits).get(who.id) if who and toward else None
    used = (last.attribute, *last.traits, *last.fronts) if last else ()
    return [each for each in _strengths(state, "who", values) if each in used]


def roll(campaign: ShownCampaign, given: str) -> FormSpec:
    state = campaign.state
    marks = {word.raw[0]: word.value.text for word in split(given)}
    who, toward = marks.get("@", ""), marks.get("#", "")
    habit = listed(_habit(state, {"who": who, "toward": toward}))
    party = fixed(*(each.name for each in state.in_play))
    opened = fixed(*(each.name for each in state.open_trackers))
    own, theirs = partial(_strengths, state, "who"), partial(_strengths, state, "vs")
    terms, tiers, outcomes = (
        partial(_terms, state),
        fixed(*"0123"),
        fixed(*(o.slug for o in Outcome)),
    )
    using = "Traits, an attribute, or a foe's strength or weakness"
    fields = [
        Field("who", "Who", "Empty asks the oracle", who, party),
        Field("question", "Question", "Can I…?"),
        Field("using", "Using", using, habit, own, True),
        Field("terms", "Terms", "Advantage, modifiers, difficulty", "", terms, True),
        Field("toward", "Toward", "A task, foe or group", toward, opened, usual=True),
        Field("help", "Helped by", "Each gives an advantage", "", party, True),
        Field("for", "Helping", "Whose next roll this one tries to help", "", party),
        Field("vs", "Opponent", "Another character, who rolls too", "", party),
        Field("theirs", "Opponent uses", "Their traits or attribute", "", theirs, True),
        Field("tier", "Its tier", "If it is vastly greater: each is ten times the last", "", tiers),
        Field("declared", "Declare", "No roll: just this outcome", "", outcomes),
        Field("faces", "Real dice", "Their faces, such as 5 2"),
    ]
    if system_of(_found(find_character, state, who)).attributes:
        about = "The one tested, and any item or foe's weakness"
        fields[2] = fields[2]._replace(label="Attribute", about=about, required=True)
        about = "Average; and aids or complications"
        fields[3] = fields[3]._replace(label="Difficulty", about=about)
    if state.fight or any(each.role != "party" for each in state.characters.values()):
        from nightbany_tui.engine.language.attack_terms import attack_vocabulary

        anyone = fixed(*(each.name for each in state.characters.values() if each.playing))
        ways = fixed(*attack_vocabulary(state))
        fields[2] = fields[2]._replace(required=False)
        fields[4:4] = [
            Field("attack", "Attacking", "Whose defence it is against", "", anyone),
            Field("weapon", "Attack terms", "A weapon, reckless, range:25, hold:2", "", ways, True),
        ]
    about = "Put a question to the dice. The odds follow as you choose."
    return FormSpec("Roll", about, fields, partial(_roll_line, state))


def _unmistakable(name: str, terms: list[Term]) -> str:
    """Spell a term, with its family if another has its name or it has to be quoted."""
    namesakes = [term for term in terms if term.name.lower() == name.lower()]
    family = next((f"{term.family}:" for term in namesakes if term.name == name), "")
    return family + quote(name) if namesakes[1:] or quote(name) != name else name


def _roll_line(state: State, values: Values) -> str:
    toward = _found(find_open, state, values["toward"])

    def strengths(key: str, whose: str) -> list[str]:
        terms = vocabulary(state, _found(find_character, state, values[whose]), toward)
        return [_unmistakable(each, terms) for each in items(values[key])]

    question = values["question"] and values["question"].rstrip("?") + "?"
    others = {*items(values["using"]), *items(values["terms"])}.difference(ORACLE_TERMS)
    if others and not (question or values["who"]):
        question = "?"  # Or the oracle would take a word that it doesn't know for the question.
    words = [
        f"/declare {values['declared']}" if values["declared"] else "",
        f"@{quote(values['who'])}" if values["who"] else "?",
        question,
        *strengths("using", "who"),
        *items(values["terms"]),
        f"attack:{quote(values['attack'])}" if values.get("attack") else "",
        *(each if ":" in each else quote(each) for each in items(values.get("weapon", ""))),
        f"#{quote(values['toward'])}" if values["toward"] else "",
        *(f"help:{quote(each)}" for each in items(values["help"])),
        f"tier:{values['tier']}" if values["tier"] else "",
        f"for:{quote(values['for'])}" if values["for"] else "",
        # With traits but no opponent, the line is refused, rather than played without them.
        f"vs:{quote(values['vs'])}" if values["vs"] or values["theirs"] else "",
        *strengths("theirs", "vs"),
        f"= {values['faces']}" if values["faces"] else "",
    ]
    return " ".join(filter(None, words))
