"""The kinds of word that commands take, and the slots that they fill."""

import re
from collections.abc import Callable, Iterable, Sequence
from functools import partial
from typing import get_args

from nightbany_tui.engine.harm import ailments, hazards
from nightbany_tui.engine.names import (
    bearers,
    find_character,
    find_open,
    find_player,
    find_thing,
    find_tracker,
    holding,
    live_matches,
    named_things,
    pick,
    pick_word,
)
from nightbany_tui.engine.state import State
from nightbany_tui.engine.things import Character, Cost, Group, Lore, LoreKind, Tracker
from nightbany_tui.engine.verbs import Kind, Place, Slot
from nightbany_tui.rules.ailments import PENALTY, read_trial
from nightbany_tui.rules.clock import read_span
from nightbany_tui.rules.ladder import Outcome
from nightbany_tui.rules.refusal import Refusal
from nightbany_tui.rules.text import fold, read_name, single_line

NONE = "none"  # Clears an option that has been set.
EVERYONE = ("party", "all", "everyone")


def _slot(place: Place, key: str, kind: Kind, about: str = "", *, required: bool = False) -> Slot:
    return Slot(key, place, kind, about, required)


word = partial(_slot, Place.WORD, required=True)
words = partial(_slot, Place.WORDS, required=True)
several = partial(_slot, Place.EACH, required=True)
prose = partial(_slot, Place.PROSE)
option = partial(_slot, Place.OPTION)
listing = partial(_slot, Place.LIST)


def flag(key: str, about: str) -> Slot:
    return Slot(key, Place.FLAG, Kind("", lambda state, text: True, lambda state: ("yes",)), about)


def marked(key: str, kind: Kind, pattern: str, about: str, *, required: bool = False) -> Slot:
    return Slot(key, Place.MARKED, kind, about, required, re.compile(pattern, re.IGNORECASE))


def number(least: int, most: int) -> Kind:
    def read(state: State, text: str) -> int:
        if not re.fullmatch(r"[-+]?[0-9]{1,9}", text) or not least <= int(text) <= most:
            raise Refusal(f"“{text}” isn't a whole number from {least:,} to {most:,}.")
        return int(text)

    choices = [str(each) for each in range(least, most + 1)] if most - least < 12 else []
    return Kind("N", read, lambda state: choices)


def one_of(what: str, *choices: str) -> Kind:
    return Kind(
        "|".join(choices), lambda s, text: pick_word(text, choices, what), lambda s: choices
    )


def or_none(kind: Kind, nothing: object) -> Kind:
    def read(state: State, text: str) -> object:
        return nothing if fold(text) == NONE else kind.read(state, text)

    return kind._replace(read=read)


def is_none(listed: Sequence[str]) -> bool:
    """Whether a list is only the word that empties it."""
    return [fold(each) for each in listed] == [NONE]


def suggesting(kind: Kind, choices: Callable[[State], Sequence[str]]) -> Kind:
    return kind._replace(choices=choices)


def _names(things: Iterable[Character | Tracker | Lore]) -> list[str]:
    return [thing.name for thing in things]


def _read_people(state: State, text: str) -> list[Character]:
    named = any(fold(each.name) == fold(text) for each in state.characters.values())
    if fold(text) in EVERYONE and not named:
        return state.party or [find_player(state, "")]
    names = [text] if named else text.split(",")
    return list({each.id: each for each in (find_player(state, name) for name in names)}.values())


def _read_group(state: State, text: str) -> Group:
    group = find_tracker(state, text)
    if not isinstance(group, Group):
        raise Refusal(f"{group.name} isn't a group.")
    return group


def _read_lore(state: State, text: str, *, likely_a_thread: bool = False) -> Lore:
    key, _, name = text.partition(":")
    known: Iterable[Lore] = state.lore.values()
    if name and key.lower() in get_args(LoreKind) and not holding(text, known):
        text, known = name, [each for each in known if each.kind == key.lower()]
    lore = [(each.name, each) for each in holding(text, known) or known]
    named = [] if likely_a_thread else bearers(text, lore)
    return pick(text, named or live_matches(text, lore) or lore, "person, place or thread")


def _read_outcome(state: State, text: str) -> Outcome:
    spellings = [(name, each) for each in Outcome for name in (each.slug, str(int(each)))]
    slug = re.sub(r"^(yes|no)[\s,]*(?=[ab])", r"\1-", text.lower().rstrip(","))
    return pick({"y": "yes", "n": "no"}.get(slug, slug), spellings, "outcome")


def _read_cost(state: State, text: str) -> Cost:
    found = re.fullmatch(r"(?:([0-9]{1,6})[,\s]*)?(.*?)(?:,\s*([0-9]{1,6}))?", text, re.DOTALL)
    if not found or not found[2] or not (amount := int(found[1] or found[3] or 1)):
        raise Refusal("A cost is a counter and an amount, as in cost:coin,2.")
    known = [name for name in counter_names(state) if fold(name).startswith(fold(found[2]))]
    return Cost(pick_word(found[2], known, "counter") if known else read_name(found[2]), amount)


def counter_names(state: State) -> list[str]:
    return list({fold(c.name): c.name for who in state.party for c in who.counters}.values())


def _lore_names(state: State) -> list[str]:
    return _names(state.lore.values())


def _open_names(state: State) -> list[str]:
    return _names(state.open_trackers)


def _latest_groups(state: State) -> list[str]:
    groups = [each for each in state.trackers.values() if isinstance(each, Group)]
    return _names([each for each in groups if each.open] or groups[-3:])


TEXT = Kind("TEXT", lambda state, text: single_line(text))
STORY = Kind("TEXT", lambda state, text: text)
NAME = Kind("NAME", lambda state, text: read_name(text))
SPAN = Kind(
    "1h", lambda state, text: read_span(text), lambda s: ("15m", "30m", "1h", "8h", "1d", "1w")
)
TRIAL = Kind(
    "vit,10,1h", lambda state, text: read_trial(text), lambda s: ("vit,10,1h", "vit,15,1d")
)
ENTRY = number(1, 999_999_999)
COST = Kind("coin,2", _read_cost, counter_names)
OUTCOME = Kind("OUTCOME", _read_outcome, lambda state: [each.slug for each in Outcome])
PLAYER = Kind("WHO", find_player, lambda state: _names(state.party), "@")
CHARACTER = Kind("WHO", find_character, lambda state: _names(state.characters.values()), "@")
PEOPLE = Kind("WHO", _read_people, lambda state: [*_names(state.party), "party"], "@")
OPEN = Kind("#TASK", find_open, _open_names, "#")
TRACKER = Kind("#TASK", find_tracker, _open_names, "#")
GROUP = Kind("#GROUP", _read_group, _latest_groups, "#")
LORE = Kind("NAME", _read_lore, _lore_names)
THREAD = LORE._replace(read=partial(_read_lore, likely_a_thread=True))
THING = Kind("NAME", find_thing, lambda state: [name for name, _ in named_things(state)])
AILMENT = suggesting(NAME, lambda state: [each.name for each in ailments(state)])
CONDITION = suggesting(NAME, lambda s: list(dict.fromkeys(c.name for c in s.conditions.values())))
COUNTER = suggesting(NAME, counter_names)
HAZARD = Kind(
    "HAZARD",
    lambda state, text: pick(text, [(each.name, each) for each in hazards(state)], "hazard"),
    lambda state: [each.name for each in hazards(state)],
)
PENALTIES = marked(
    "penalties",
    Kind("dex-2 …", lambda state, text: text, lambda s: ("str-2", "dex-2", "vit-2", "all-1")),
    rf"(?=(str|dex|vit|int|pre|all)){PENALTY.pattern}",
    "What it does to each attribute",
)
