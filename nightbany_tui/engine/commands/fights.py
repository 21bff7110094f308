"""Fights and their turns. An attack is a roll, and is read with the other rolls."""

import re
from collections.abc import Mapping, Sequence
from typing import Any

from nightbany_tui.engine.language.names import (
    EVERYONE,
    by_name,
    find_player,
    find_several,
    matches,
    numbered,
    pick,
)
from nightbany_tui.engine.language.slots import flag, listing, several
from nightbany_tui.engine.language.verbs import ValueKind, topic
from nightbany_tui.engine.log.turn import Turn
from nightbany_tui.engine.model.answers import FightEstimate
from nightbany_tui.engine.model.events import FightEnded
from nightbany_tui.engine.model.fights import fighters_in
from nightbany_tui.engine.model.state import State
from nightbany_tui.engine.model.things import Character, Task
from nightbany_tui.support.refusal import Refusal
from nightbany_tui.support.text import fold

verb = topic("Fights")

Named = Sequence[Sequence[Character | Task]]  # Each word may name several.

_NO_FIGHT = "There is no fight. Start one with /fight and the fighters' names."


def _candidates(state: State) -> list[tuple[str, Character | Task]]:
    tasks = (each for each in state.open_trackers if isinstance(each, Task) and each.is_foe)
    able: list[Character | Task] = [*(c for c in state.characters.values() if c.playing), *tasks]
    return by_name(able)


def _read_fighters(state: State, text: str) -> Sequence[Character | Task]:
    """Read a name, `party`, or the name that several numbered foes share."""
    found = matches(text.lstrip("#"), _candidates(state))
    if not found and fold(text) in ("vs", "versus", "against"):
        raise Refusal("To set the sides, write against:WHO, as in /fight ash against:bo.")
    if not found or (fold(text) in EVERYONE and fold(found[0][0]) != fold(text)):
        return find_several(state, text, find_player)
    return numbered(text.lstrip("#"), found) or [pick(text.lstrip("#"), found, "fighter")]


_FIGHTERS = ValueKind(
    "WHO", _read_fighters, lambda state: [*(name for name, _ in _candidates(state)), "party"], "@"
)


# After a key, a number goes with the name before it, as in leave:bandit 2.
_LISTED = _FIGHTERS._replace(fits=lambda text: bool(re.fullmatch(r"\S+( [0-9]\S*)+", text)))


def _each(named: Named) -> list[Character | Task]:
    return list({each.id: each for word in named for each in word}.values())


def _in_secret_fight(state: State, arguments: Mapping[str, Any]) -> bool:
    return state.fight is not None and state.fight.id in state.hidden


@verb(
    "/fight ash bandit bo",
    several("who", _FIGHTERS, "The party and every foe, if none is given", required=False),
    listing("allies", _LISTED, "Those who side with the party, whoever they are"),
    listing("against", _LISTED, "Those who side against it"),
    listing("leave", _LISTED, "Those who flee or yield"),
    flag("end", "End the fight", "who", "allies", "against", "leave"),
    rolls=True,
    follows_secret=_in_secret_fight,
)
def fight(
    turn: Turn,
    who: Named = (),
    allies: Named = (),
    against: Named = (),
    leave: Named = (),
    end: bool = False,
) -> None:
    """Start, join, leave or end a fight. During one, `/fight` alone estimates who will win."""
    from nightbany_tui.engine.play import fighting

    state = turn.state
    going, named = state.fight, _each(who)
    if not going:
        if end or leave:
            raise Refusal(_NO_FIGHT)
        named = named or fighting.everyone(state)
        if not (sides := fighting.sides_for(state, named, _each(allies), _each(against))):
            raise Refusal("There is no one to fight. Make a character with /pc, or a /foe.")
        if not who and not any(sides.values()):
            raise Refusal(
                "There is no foe in view. Add one with /foe, or /reveal one; or name the "
                "fighters, hidden or not, as in /fight party bandit."
            )
        if all(sides.values()) and state.party:
            raise Refusal("They would all be on one side. Name whom they fight, or the party.")
        fighting.begin(turn, sides)
    elif end:
        turn.emit(FightEnded(going.id, going.round))
    elif who or allies or against or leave:
        present = {each.who for each in fighters_in(state, going)}
        newcomers = [each for each in named if each.id not in present]
        if named and not newcomers:
            raise Refusal(f"{named[0].name} is already in the fight. /fight end ends it.")
        sides = fighting.sides_for(state, newcomers, _each(allies), _each(against))
        fighting.join(turn, going, sides)
        for each in _each(leave):
            fighting.leave(turn, each)
    else:
        turn.answer = FightEstimate(going.id, with_order=True)


@verb(
    "/next",
    several("who", _FIGHTERS, "Whoever's turn it is, if none is given", required=False),
    flag("round", "Pass every turn that is left, and begin the next round", "who"),
    rolls=True,
    follows_secret=_in_secret_fight,
)
def next_turn(turn: Turn, who: Named = (), round: bool = False) -> None:
    """Pass a turn in a fight. Once everyone has acted, begin the next round."""
    from nightbany_tui.engine.play import fighting

    if not (going := turn.state.fight):
        raise Refusal(_NO_FIGHT)
    fighting.pass_turns(turn, going, _each(who), whole_round=round)
