"""Giving and ending conditions, and keeping their effects in step."""

from collections.abc import Iterable, Sequence
from itertools import permutations

from msgspec.structs import replace

from nightbany_tui.engine.log.turn import Turn
from nightbany_tui.engine.model.events import Made, Shifted
from nightbany_tui.engine.model.state import State
from nightbany_tui.engine.model.things import Character
from nightbany_tui.engine.systems import system_of
from nightbany_tui.rules.conditions.body import Condition
from nightbany_tui.rules.conditions.definitions import Ailment, Hazard, built_in
from nightbany_tui.support.quoting import quote
from nightbany_tui.support.refusal import Refusal
from nightbany_tui.support.text import fold, nearest

MOST_CONDITIONS = 50


def definitions(state: State) -> dict[str, Ailment | Hazard]:
    """Return conditions and hazards by folded name. The campaign's own replace built-in ones."""
    own = sorted(state.definitions.values(), key=lambda each: each.id in state.hidden)
    return {fold(each.name): each for each in (*built_in(), *own)}


def ailments(state: State) -> list[Ailment]:
    return [each for each in definitions(state).values() if isinstance(each, Ailment)]


def hazards(state: State) -> list[Hazard]:
    return [each for each in definitions(state).values() if isinstance(each, Hazard)]


def ailment_called(state: State, name: str) -> Ailment:
    """Return the condition of this name, or a bare one if a hazard has taken the name."""
    found = definitions(state)[fold(name)]
    return found if isinstance(found, Ailment) else Ailment(name)


def check_bare_wound(
    name: str, who: Iterable[Character], known: Iterable[Ailment], remedy: str
) -> None:
    """Refuse a new condition with only a name, if it needs penalties or looks like a slip."""
    close = nearest(name, [each.name for each in known], 0.75)
    if close or any(system_of(each).attributes for each in who):
        guess = f" Did you mean {quote(close)}?" if close else ""
        raise Refusal(f"There is no condition “{name}”.{guess} {remedy}")


def define(turn: Turn, definition: Ailment | Hazard) -> None:
    """Add or replace a definition. Conditions that were already given keep the old one."""
    earlier = definitions(turn.state).get(fold(definition.name))
    # Its spelling is kept, as stacks know their hazard by name.
    name = earlier.name if earlier else definition.name
    # A secret definition leaves the public one of its name as it is.
    same = earlier.id if earlier and (earlier.id in turn.state.hidden) == turn.secret else 0
    turn.make(replace(definition, name=name, id=same))


def afflict(turn: Turn, who: Character, ailment: Ailment, cause: str = "") -> None:
    give(turn, who, [Condition(0, 0, ailment, 0, 0, cause=cause)])


def give(turn: Turn, who: Character, conditions: Sequence[Condition]) -> None:
    """Give a character several conditions in one step, each starting now."""
    if len(turn.state.body(who.id).conditions) + len(conditions) > MOST_CONDITIONS:
        raise Refusal(f"A character can have at most {MOST_CONDITIONS} conditions.")
    now = turn.state.minute
    start = {"who": who.id, "since": now, "mends_from": now}
    turn.emit(*(Made(replace(each, id=turn.new_id(), **start)) for each in conditions))


def let_the_dying_die(turn: Turn) -> None:
    for character in _with_attributes(turn):
        if turn.state.body(character.id).dying:
            turn.edit(character, alive=False)


def note_shifts(turn: Turn) -> None:
    """Say whose attributes this line has moved, from what, to what."""
    before = turn.history.state
    for character in _with_attributes(turn):
        if character.id in before.characters:
            was = before.body(character.id).attributes()
            if was != (now := turn.state.body(character.id).attributes()):
                turn.emit(Shifted(character.id, was, now))


def _with_attributes(turn: Turn) -> list[Character]:
    """Return the characters who have attributes that this line may have moved."""
    before, after = turn.history.state, turn.state
    touched = set() if before.rules is after.rules else set(after.characters)
    if before.characters is not after.characters:
        touched.update(k for k, e in after.characters.items() if e is not before.characters.get(k))
    if before.conditions is not after.conditions:
        for one, other in permutations((before.conditions, after.conditions)):
            touched.update(each.who for key, each in one.items() if each is not other.get(key))
    characters = (each for key, each in after.characters.items() if key in touched)
    return [each for each in characters if system_of(each).attributes] if touched else []
