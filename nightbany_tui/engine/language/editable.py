"""Finding what /edit is to change: a thing, a part of a sheet, a link, an entry or the rules."""

from collections.abc import Iterator
from itertools import takewhile
from typing import NamedTuple

from nightbany_tui.engine.language.names import (
    Named,
    find_thing,
    holding,
    matches,
    matching,
    named_things,
    pick_named,
)
from nightbany_tui.engine.language.refusals import Ambiguous
from nightbany_tui.engine.language.tokens import Word, split
from nightbany_tui.engine.model.house_rules import HouseRules
from nightbany_tui.engine.model.state import State
from nightbany_tui.engine.model.things import Boon, Character, Counter, Link, Trait
from nightbany_tui.engine.play.harm import ailments, hazards
from nightbany_tui.rules.conditions.body import Condition, Exposure
from nightbany_tui.support.refusal import Refusal
from nightbany_tui.support.text import fold, folded_name, plain_name

_RULES = ("campaign", "the campaign", "rules", "house rules", "settings")
_MOST_WORDS = 12


class Held(NamedTuple):
    """Something that is on a sheet, or that a character is under."""

    who: Character
    part: Trait | Counter | Condition | Exposure | Boon


# A number is an entry's, and a list holds every link between two things.
Editable = Named | Held | HouseRules | list[Link] | int


def find_editable(state: State, text: str) -> Editable:
    found = editable_called(state, text)
    if found is not None:
        return found
    name = " ".join(word.raw for word in takewhile(lambda word: not word.key, split(text)))
    if name and name != " ".join(text.split()) and editable_called(state, name) is not None:
        raise Refusal(f"/edit takes only a name, so /edit {name} opens a form.")
    return find_thing(state, Word(text, 0).text)


def editable_called(state: State, text: str) -> Editable | None:
    """Find what some words name. A whole name comes first, and a thing before a part of one."""
    words = [word.text for word in split(text)]
    name = " ".join(words)
    # A name may hold quotation marks, or follow a sign or its kind, as in person:Mara.
    spellings = dict.fromkeys([text, name, name.lstrip("@#"), name.partition(":")[2] or name])
    things = [option for each in spellings for option in named_things(state, each)]
    called = {folded_name(each) for each, _ in things}
    if not called.isdisjoint(map(fold, spellings)):
        return find_thing(state, text if fold(text) in called else name)
    if name.removeprefix("entry ").isdecimal():
        return int(name.removeprefix("entry ")[:12])
    if fold(name) in _RULES:
        return state.rules
    held = [option for who in state.sheets for option in _held_by(state, who)]
    if exact := [each for part, each in held if plain_name(part) == plain_name(name)]:
        return _only(name, exact)
    if matches(name, things):
        return find_thing(state, name)
    if found := _by_two_names(state, words):
        return found
    if close := matches(name, held):
        return _only(name, [each for _, each in close])
    definitions: list[Named] = [*ailments(state), *hazards(state)]
    return pick_named(name, definitions, "condition") if matching(name, definitions) else None


def _held_by(state: State, who: Character) -> Iterator[tuple[str, Held]]:
    """Yield a character's parts by name. Of two namesakes, it is the one that commands reach."""
    parts: dict[str, Trait | Counter | Condition | Exposure | Boon] = {}
    parts |= {each.name: each for each in who.counters}
    parts |= {each.name: each for each in who.traits}
    parts |= {each.name: each for each in state.exposures.values() if each.who == who.id}
    conditions = [each for each in state.conditions.values() if each.who == who.id]
    parts |= {each.name: each for each in reversed(conditions)}
    for boon in state.boons.values():
        if boon.who == who.id:
            parts |= {boon.name: boon, "boon" if boon.helps else "bane": boon}
    return ((name, Held(who, part)) for name, part in parts.items())


def _only(typed: str, found: list[Held]) -> Held:
    spelt = {f"{each.who.name} {each.part.name}": each for each in found}
    if len(spelt) > 1:
        raise Ambiguous(typed, spelt)
    return found[0]


def _by_two_names(state: State, words: list[str]) -> Held | list[Link] | None:
    """Read `ash rope` as a part of a sheet, or `mara abbey` as the links between the two."""
    words = words[1:] if words[2:] and fold(words[0]) == "link" else words
    for at in range(1, min(len(words), _MOST_WORDS)):
        first, second = " ".join(words[:at]).removesuffix("'s"), " ".join(words[at:])
        owners = matching(first, state.sheets)
        if parts := matches(second, [part for who in owners for part in _held_by(state, who)]):
            return _only(second, [each for _, each in parts])
        ones, others = _ends_called(state, first), _ends_called(state, second)
        links = [
            link
            for link in (state.links.values() if ones and others else ())
            if (link.first in ones and link.second in others)
            or (link.second in ones and link.first in others)
        ]
        if len({frozenset((each.first, each.second)) for each in links}) == 1:
            return [each for each in links if each.id not in state.hidden] or links
    return None


def _ends_called(state: State, name: str) -> set[int]:
    ends: list[Named] = [*state.characters.values(), *holding(name, state.lore)]
    return {each.id for each in matching(name, ends)}
