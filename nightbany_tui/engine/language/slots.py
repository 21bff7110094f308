"""The kinds of word that commands take, and the slots that they fill."""

import re
from collections.abc import Callable, Iterable, Sequence
from functools import partial
from typing import get_args

from nightbany_tui.engine.language.amounts import amount, number
from nightbany_tui.engine.language.names import (
    EVERYONE,
    HasName,
    Named,
    bearers,
    by_name,
    find_character,
    find_open,
    find_player,
    find_several,
    find_thing,
    find_tracker,
    holding,
    is_called,
    live_matches,
    matching,
    named_things,
    people_holding,
    pick,
    pick_named,
    pick_word,
    shortlist,
    unknown,
)
from nightbany_tui.engine.language.refusals import with_advice
from nightbany_tui.engine.language.verbs import Each, Place, Slot, Unrolled, ValueKind
from nightbany_tui.engine.model.state import State
from nightbany_tui.engine.model.things import Character, Cost, Group, Lore, LoreKind
from nightbany_tui.engine.play.harm import ailments, hazards
from nightbany_tui.rules.free_dice.parser import read_notation
from nightbany_tui.rules.ladder import Outcome
from nightbany_tui.support.refusal import Refusal
from nightbany_tui.support.text import fold, read_name, single_line

NONE = "none"  # Clears an option that has been set.


word = partial(Slot, Place.WORD, required=True)
words = partial(Slot, Place.WORDS, required=True)
several = partial(Slot, Place.EACH, required=True)
prose = partial(Slot, Place.PROSE)
option = partial(Slot, Place.OPTION)
listing = partial(Slot, Place.LIST)


def flag(key: str, about: str, *excludes: str) -> Slot:
    kind = ValueKind("", lambda state, text: True, lambda state: ("yes",))
    return Slot(Place.FLAG, key, kind, about, excludes=excludes)


def marked(key: str, kind: ValueKind, pattern: str, about: str) -> Slot:
    """Return a slot for the words that fit a pattern. It is one value if its kind has `fits`."""
    return Slot(Place.MARKED, key, kind, about, pattern=re.compile(pattern, re.IGNORECASE))


def one_of(what: str, *choices: str, **other_words: str) -> ValueKind:
    """Read one of some words, or its start. `other_words` stand for a choice when typed whole."""

    def read(state: State, text: str) -> str:
        return other_words.get(fold(text)) or pick_word(text, choices, what)

    return ValueKind("|".join(choices), read, lambda s: choices)


def or_none(kind: ValueKind, nothing: object) -> ValueKind:
    def read(state: State, text: str) -> object:
        return nothing if fold(text) == NONE else kind.read(state, text)

    return kind._replace(read=read)


def is_none(listed: Sequence[str]) -> bool:
    """Say whether a list is only the word that empties it."""
    return [fold(each) for each in listed] == [NONE]


def suggesting(kind: ValueKind, things: Callable[[State], Iterable[HasName]]) -> ValueKind:
    """Give a kind the names of some things as its choices."""
    return kind._replace(choices=lambda state: list(dict.fromkeys(_names(things(state)))))


def among(hint: str, what: str, things: Callable[[State], Iterable[HasName]]) -> ValueKind:
    """Return the kind that picks one of some things by its name."""
    kind = ValueKind(hint, lambda state, text: pick_named(text, things(state), what))
    return suggesting(kind, things)


def _names(things: Iterable[HasName]) -> list[str]:
    return [thing.name for thing in things]


def character_kind(
    find: Callable[[State, str], Character], choices: Callable[[State], Sequence[str]]
) -> ValueKind:
    """Return a kind whose handler is given one character at a time, however many are named."""

    def read(state: State, text: str) -> object:
        found = find_several(state, text, find)
        return Each(found) if found[1:] else found[0]

    return ValueKind("WHO", read, choices, "@")


def fitting(fits: Callable[[Named], bool]) -> ValueKind:
    """Return the kind that names anything, but prefers and suggests only what `fits`."""

    def names(state: State, word: str = "") -> list[str]:
        return [name for name, thing in named_things(state, word) if fits(thing)]

    return ValueKind("NAME", partial(find_thing, fits=fits), names, holding=names)


def _read_group(state: State, text: str) -> Group:
    group = find_tracker(state, text)
    if not isinstance(group, Group):
        raise Refusal(f"{group.name} isn't a group.")
    return group


def _world(state: State, word: str = "") -> list[Lore]:
    """List the people, places and threads that a word might match, with the cast."""
    cast = (each.as_person() for each in holding(word, state.characters) if each.role != "party")
    return [*holding(word, state.lore), *cast]


def _read_lore(state: State, text: str, *, likely_a_thread: bool = False) -> Lore | Character:
    key, _, name = text.partition(":")
    known = _world(state, text)
    if not matching(text, known):
        known += (each.as_person() for each in matching(text, state.party))
    if name and key.lower() in get_args(LoreKind) and not known:
        text, known = name, [each for each in state.world if each.kind == key.lower()]
    lore = by_name(known) or shortlist("", lambda _: by_name(state.world))
    named = [] if likely_a_thread else bearers(text, lore)
    found = pick(text, named or live_matches(text, lore) or lore, "person, place or thread")
    return state.characters.get(found.id, found)


def _read_person(state: State, text: str) -> object:
    """Read a character or a person. Characters come first, unless it is a person's whole name."""
    sheets = matching(text, state.characters.values())
    people = matching(text, people_holding(state, text))
    only_theirs = is_called(text, people) and not is_called(text, sheets)
    if only_theirs or (people and not sheets and fold(text) not in EVERYONE):
        return pick_named(text, people, "person")
    if text and not sheets and fold(text) not in EVERYONE and "," not in text:
        known = _names([*state.characters.values(), *state.people])
        raise with_advice(unknown(text, known, "character or person"), "/person adds someone new.")
    return CHARACTER.read(state, text)


def _read_outcome(state: State, text: str) -> Outcome:
    spellings = [(name, each) for each in Outcome for name in (each.slug, str(int(each)))]
    slug = re.sub(r"^(yes|no)[\s,]*(?=[ab])", r"\1-", text.lower().rstrip(","))
    return pick({"y": "yes", "n": "no"}.get(slug, slug), spellings, "outcome")


def _read_cost(state: State, text: str) -> Cost | Unrolled:
    """Read `coin`, `coin,2`, `2 coin` or `coin,1d4`. A counter that exists wins over an amount."""
    names = counter_names(state)
    counter, _, dice = text.partition(",")
    if fold(text) not in map(fold, names) and read_notation(dice):
        cost, rolled = _fixed_cost(f"{counter},1", names), amount(1, 999_999).read(state, dice)
        assert isinstance(rolled, Unrolled)  # Dice with a target have been refused.
        return Unrolled(rolled.rolls, lambda totals: Cost(cost.counter, rolled.value(totals)))
    return _fixed_cost(text, names)


def _fixed_cost(text: str, names: list[str]) -> Cost:
    found = re.fullmatch(r"(?:([0-9]{1,6})[,\s]*)?(.*?)(?:[,\s]\s*([0-9]{1,6}))?", text, re.DOTALL)
    assert found
    before, name, after = found.groups()
    if fold(text) in map(fold, names):
        before, name, after = "", text, ""
    elif not name or (before and after) or re.search(r",|^[dx.]?[0-9]|\b[0-9]+d[0-9]", name):
        name = ""
    if not name or not (price := int(before or after or 1)):
        raise Refusal("A cost is one counter and an amount, as in cost:coin,2 or cost:coin,1d4.")
    known = [each for each in names if fold(each).startswith(fold(name))]
    return Cost(pick_word(name, known, "counter") if known else read_name(name), price)


def _read_penalty(state: State, text: str) -> str | Unrolled:
    """Read `dex-2`, or `dex-1d4`, which becomes such a word once it is rolled."""
    attribute, sign, size = re.split("([-+−])", text, maxsplit=1)
    if size.isdigit() or not isinstance(rolled := amount(0, 99).read(state, size), Unrolled):
        return text
    rolls = tuple(roll._replace(label=attribute.rstrip(":")) for roll in rolled.rolls)
    return Unrolled(rolls, lambda totals: f"{attribute}{sign}{rolled.value(totals)}")


def counter_names(state: State) -> list[str]:
    sheets = (*state.in_play, state.stash)
    return list({fold(c.name): c.name for who in sheets for c in who.counters}.values())


def _lore_names(state: State, word: str = "") -> list[str]:
    return _names(_world(state, word))


def _latest_groups(state: State) -> list[str]:
    groups = [each for each in state.trackers.values() if isinstance(each, Group)]
    return _names([each for each in groups if each.open] or groups[-3:])


TEXT = ValueKind("TEXT", lambda state, text: single_line(text))
LINE = ValueKind("TEXT", lambda state, text: text)
STORY = LINE._replace(paragraphs=True, halves=True)
NAME = ValueKind("NAME", lambda state, text: read_name(text), names="title")
NOUN = NAME._replace(names="noun")
ENTRY = number(1, 999_999_999)
COST = ValueKind("coin,2", _read_cost, counter_names)
OUTCOME = ValueKind("OUTCOME", _read_outcome, lambda state: [each.slug for each in Outcome])
PLAYER = character_kind(find_player, lambda state: [*_names(state.in_play), "party"])
CHARACTER = character_kind(find_character, lambda s: [*_names(s.characters.values()), "party"])
PERSON = CHARACTER._replace(
    read=_read_person,
    choices=lambda state: [*CHARACTER.choices(state), *_names(state.people)],
    implied=CHARACTER.choices,
)
PEOPLE = PLAYER._replace(read=partial(find_several, find=find_player))  # All at once, as a list.
OPEN = ValueKind("#TASK", find_open, lambda state: _names(state.open_trackers), "#")
TRACKER = OPEN._replace(read=find_tracker)
GROUP = ValueKind("#GROUP", _read_group, _latest_groups, "#")
LORE = ValueKind("NAME", _read_lore, _lore_names, holding=_lore_names)
THREAD = LORE._replace(read=partial(_read_lore, likely_a_thread=True))
THING = fitting(bool)
AILMENT = suggesting(NOUN, ailments)
CONDITION = suggesting(NAME, lambda state: state.conditions.values())
COUNTER = NOUN._replace(choices=counter_names)
HAZARD = among("HAZARD", "hazard", hazards)
PENALTIES = marked(
    "penalties",
    ValueKind("dex-2 …", _read_penalty, lambda s: ("str-2", "dex-2", "vit-2", "all-1"), dice=True),
    r"(str|dex|vit|int|pre|all)[a-z]*:?[-+−]([0-9]{1,2}|[0-9]*d[0-9]\S*)",
    "What it does to each attribute",
)
