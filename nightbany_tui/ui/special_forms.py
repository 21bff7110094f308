"""Forms for lines that are more than a list of slots: rolls, new characters, and searches."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from typing import TYPE_CHECKING, NamedTuple

from nightbany_tui.engine.names import find_character, find_open
from nightbany_tui.engine.state import State
from nightbany_tui.engine.terms import vocabulary
from nightbany_tui.engine.things import Character, Tracker
from nightbany_tui.engine.verbs import VERBS
from nightbany_tui.engine.words import in_quotes, quote, split
from nightbany_tui.reports.narrator import Narrator
from nightbany_tui.rules.ladder import Outcome
from nightbany_tui.rules.nightsky import ATTRIBUTES, DIFFICULTIES
from nightbany_tui.rules.refusal import Refusal
from nightbany_tui.ui.completion import spelt
from nightbany_tui.ui.form import Field, Values, items, listed

if TYPE_CHECKING:
    from nightbany_tui.ui.play import Play

_BANY_TERMS = (
    "adv",
    "dis",
    "+1",
    "-1",
    "spend",
    "expert",
    "even",
    "untrained",
    "reroll1",
    "reroll6",
)
_NIGHTSKY_TERMS = (*DIFFICULTIES, "+1", "+2", "+5", "-1", "-2", "-5", "force")
_ORACLE_TERMS = ("likely", "unlikely", "+1", "-1")
_ATTRIBUTES = ("Mighty", "Quick", "Clever", "Charming", "Stubborn", "Watchful", "Lucky", "Learned")
_SKILLS = ("Swordplay", "Stealth", "Healing", "Tracking", "Haggling", "Locks", "Sailing", "Lore")
_FLAWS = ("Proud", "Greedy", "Reckless", "Timid", "Gullible", "Hot-tempered", "In debt")


class Outline(NamedTuple):
    title: str
    about: str
    fields: Sequence[Field]
    write: Callable[[Values], str]


def _fixed(*choices: str) -> Callable[[Values], Sequence[str]]:
    return lambda values: choices


def _roller(state: State, name: str) -> Character | None:
    with suppress(Refusal):
        return find_character(state, name) if name else None
    return None


def _toward(state: State, values: Values) -> Tracker | None:
    with suppress(Refusal):
        return find_open(state, values["toward"]) if values["toward"] else None
    return None


def _strengths(narrator: Narrator, whose: str, values: Values) -> list[str]:
    """What a roller can bring to bear: traits or attributes, and a foe's fronts."""
    state = narrator.history.state
    who = _roller(state, values[whose])
    toward = _toward(state, values) if whose == "who" else None
    terms = vocabulary(state, who, None if toward and narrator.veiled(toward.id) else toward)
    return [*ATTRIBUTES * bool(who and who.base), *(t.name for t in terms if t.family != "term")]


def _terms(state: State, values: Values) -> Sequence[str]:
    who = _roller(state, values["who"])
    terms = _ORACLE_TERMS if who is None else _NIGHTSKY_TERMS if who.base else _BANY_TERMS
    return (*terms, *["setup"] * bool(values["toward"]))


def _habit(narrator: Narrator, values: Values) -> list[str]:
    """What they used when they last rolled toward the same thing."""
    state = narrator.history.state
    who, toward = _roller(state, values["who"]), _toward(state, values)
    last = dict(toward.habits).get(who.id) if who and toward else None
    used = (last.attribute, *last.traits, *last.fronts) if last else ()
    return [each for each in _strengths(narrator, "who", values) if each in used]


def roll(play: "Play", given: str) -> Outline:
    state = play.sitting.state
    marks = {word.raw[0]: word.value.text for word in split(given)}
    habit = _habit(play.narrator, {"who": marks.get("@", ""), "toward": marks.get("#", "")})
    party = _fixed(*(each.name for each in state.party))
    opened = _fixed(*(each.name for each in state.open_trackers))
    fields = [
        Field("who", "Who", "Empty asks the oracle", marks.get("@", ""), party),
        Field("question", "Question", "Can I…?"),
        Field(
            "using",
            "Using",
            "Traits, an attribute, or a foe's front",
            listed(habit),
            partial(_strengths, play.narrator, "who"),
            True,
        ),
        Field(
            "terms", "Terms", "Advantage, modifiers, difficulty", "", partial(_terms, state), True
        ),
        Field("toward", "Toward", "A task, foe or group", marks.get("#", ""), opened),
        Field("help", "Helped by", "Each gives an advantage", "", party, True),
        Field("for", "Helping", "Whose next roll this one tries to help", "", party),
        Field("vs", "Opponent", "Another character, who rolls too", "", party),
        Field(
            "theirs",
            "Opponent uses",
            "Their traits or attribute",
            "",
            partial(_strengths, play.narrator, "vs"),
            True,
        ),
        Field(
            "tier",
            "Its tier",
            "If it is vastly greater: each is ten times the last",
            "",
            _fixed(*"0123"),
        ),
        Field(
            "declared",
            "Declare",
            "No roll: just this outcome",
            "",
            _fixed(*(o.slug for o in Outcome)),
        ),
        Field("faces", "Real dice", "Their faces, such as 5 2"),
    ]
    return Outline(
        "Roll",
        "Put a question to the dice. The odds follow as you choose.",
        fields,
        partial(_roll_line, state),
    )


def _roll_line(state: State, values: Values) -> str:
    def strengths(key: str, whose: str) -> list[str]:
        terms = vocabulary(state, _roller(state, values[whose]), _toward(state, values))
        families = [(term.name, term.family) for term in terms]
        return [
            next((f"{kind}:" for name, kind in families if name == each), "")
            * (sum(name.lower() == each.lower() for name, _ in families) > 1 or quote(each) != each)
            + quote(each)
            for each in items(values[key])
        ]

    def keyed(key: str) -> list[str]:
        return [f"{key}:{quote(values[key])}"] * bool(values[key])

    question = values["question"] and values["question"].rstrip("?") + "?"
    words = [
        f"/declare {values['declared']}" * bool(values["declared"]),
        f"@{quote(values['who'])}" if values["who"] else "?",
        question,
        *strengths("using", "who"),
        *items(values["terms"]),
        f"#{quote(values['toward'])}" * bool(values["toward"]),
        *(f"help:{quote(each)}" for each in items(values["help"])),
        f"tier:{values['tier']}" * bool(values["tier"]),
        *keyed("for"),
        *keyed("vs"),
        *strengths("theirs", "vs") * bool(values["vs"]),
        f"= {values['faces']}" * bool(values["faces"]),
    ]
    return " ".join(filter(None, words))


_TRAITS = (
    Field(
        "attr",
        "Attributes",
        "Three or four: what are they like?",
        "",
        _fixed(*_ATTRIBUTES),
        True,
    ),
    Field("skill", "Skills", "Four or five: what have they learnt?", "", _fixed(*_SKILLS), True),
    Field("flaw", "Flaws", "Each one buys another attribute", "", _fixed(*_FLAWS), True),
    Field("item", "Items, powers", "Each gives a die when it matters", several=True),
    Field("burden", "Burdens", "Each takes a die when it matters", several=True),
)


def bany_character(play: "Play", given: str) -> Outline:
    fields = [
        Field("name", "Name", required=True),
        Field("concept", "Concept", "A few words. Stop here for a vague character"),
        *_TRAITS,
    ]

    def write(values: Values) -> str:
        lists = (f.key for f in fields if f.several and items(values[f.key]))
        traits = [f"{key}:{','.join(map(quote, items(values[key])))}" for key in lists]
        return " ".join([_pc(values), *traits]) if values["name"] else "/pc"

    about = "A name is enough. Each trait that fits a roll lends it a die."
    return Outline("A BANY character", about, fields, write)


def nightsky_character(play: "Play", given: str) -> Outline:
    fields = [
        Field("name", "Name", required=True),
        Field("concept", "Concept", "A few words"),
        *(Field(name[:3], name.title(), "3 to 18; empty to roll") for name in ATTRIBUTES),
        Field("die", "Rolled with", "Three d6s each, or a lone d20", "", _fixed("d6", "d20")),
        Field("faces", "Real dice", "Their faces in order, such as 4 2 6 …"),
    ]

    def write(values: Values) -> str:
        typed = [f"{name[:3]}:{values[name[:3]]}" for name in ATTRIBUTES if values[name[:3]]]
        rolled = ["nightsky", *["d20"] * (values["die"] == "d20")]
        faces = [f"= {values['faces']}"] * bool(values["faces"])
        return " ".join([_pc(values), *(typed or rolled), *faces]) if values["name"] else "/pc"

    about = "Leave the five attributes empty to have them rolled, 3d6 each, or type them all in."
    return Outline("A NightSky character", about, fields, write)


def edit_character(play: "Play", given: str) -> Outline | None:
    """None if no one is named, as the plain form can ask who."""
    who = _roller(play.sitting.state, " ".join(word.text for word in split(given)))
    if who is None:
        return None
    scores = who.base.scores().items() if who.base else ()
    fields = [
        Field("name", "Name", value=who.name, required=True),
        Field("concept", "Concept", "A few words", who.concept),
        *(Field(name[:3], name.title(), "Before any condition", str(n)) for name, n in scores),
        *(
            field._replace(value=listed([t.name for t in who.traits if t.kind == field.key]))
            for field in _TRAITS
        ),
        Field("tier", "Tier", "Their scope: each is ten times the last", str(who.tier)),
    ]

    def write(values: Values) -> str:
        words = [f"/sheet {quote(who.name)}"]
        for field in fields:
            if (value := values[field.key]) != field.value:
                names = ",".join(map(in_quotes, items(value))) or "none"
                words.append(f"{field.key}:{names if field.several else spelt(value)}")
        return " ".join(words)

    return Outline(who.name, "Change anything. The journal keeps what it was.", fields, write)


def _pc(values: Values) -> str:
    concept = f" concept:{quote(values['concept'])}" * bool(values["concept"])
    return f"/pc {quote(values['name'])}{concept}"


def lore(kind: str, play: "Play", given: str) -> Outline:
    def write(values: Values) -> str:
        name = values["name"]
        name = in_quotes(name) if any(mark in name for mark in ':"“”') else name
        return f"/{kind} {name}" + f": {values['text']}" * bool(name and values["text"])

    fields = [Field("name", "Name", required=True), Field("text", "About", "A line or two")]
    return Outline(f"A {kind}", VERBS[kind].about, fields, write)


def search(play: "Play", given: str) -> Outline:
    from nightbany_tui.reports.search import KINDS

    state = play.sitting.state
    trackers = dict.fromkeys(each.name for each in reversed([*state.trackers.values()][-40:]))
    fields = [
        Field("text", "Words", "Whatever their case or accents"),
        Field("@", "Character", "", "", _fixed(*(each.name for each in state.characters.values()))),
        Field("#", "Task or group", "", "", _fixed(*trackers)),
        Field("kind:", "Kind", "", "", _fixed(*KINDS)),
        Field("outcome:", "Outcome", "", "", _fixed(*(each.slug for each in Outcome))),
        Field("starred", "Starred", "", "", _fixed("yes")),
    ]

    def write(values: Values) -> str:
        filters = [f.key + quote(values[f.key]) for f in fields[1:-1] if values[f.key]]
        return " ".join(["/find", *filters, *["starred"] * bool(values["starred"]), values["text"]])

    return Outline("Search", "Show only the entries that fit.", fields, write)


FORMS: dict[str, Callable[["Play", str], Outline | None]] = {
    "try": roll,
    "pc": bany_character,
    "sheet": edit_character,
    "nightsky": nightsky_character,
    "find": search,
    **{kind: partial(lore, kind) for kind in ("person", "place", "thread")},
}
