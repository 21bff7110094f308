"""The weapons that a campaign knows, who is using which, and the wounds that they give."""

from collections.abc import Sequence

from msgspec.structs import replace

from nightbany_tui.engine.log.turn import Turn
from nightbany_tui.engine.model.secrecy import public_state
from nightbany_tui.engine.model.state import State
from nightbany_tui.engine.model.things import Character
from nightbany_tui.engine.play.harm import definitions
from nightbany_tui.rules.combat.weapons import BARE_HANDS, Weapon, alike_weapons, built_in_weapons
from nightbany_tui.rules.conditions.definitions import Ailment
from nightbany_tui.support.refusal import Refusal
from nightbany_tui.support.text import fold


def weapons(state: State, *, alike: bool = True) -> dict[str, Weapon]:
    """Return weapons by folded name. The campaign's own replace built-in ones.

    Without `alike`, leave out those that are only another name for a built-in one.
    """
    own = sorted(state.weapons.values(), key=lambda each: each.id in state.hidden)
    others = alike_weapons() if alike else []
    return {fold(each.name): each for each in (*built_in_weapons(), *others, *own)}


def is_broken(who: Character, weapon: str) -> bool:
    return any(each.out and fold(each.name) == fold(weapon) for each in who.traits)


def usual_weapon(state: State, who: Character) -> Weapon:
    """Return the weapon that someone last used, or else the first on their sheet, or bare hands."""
    known = weapons(state)
    armed = arms_of(state, who)
    last = state.last_weapons.get(who.id, "")
    pairs = [(item_for(state, who, last), known[fold(last)])] if fold(last) in known else []
    at_hand = (
        weapon
        for item, weapon in [*pairs, *armed.items()]
        if not (is_broken(who, item) or who.has_run_out(item))
    )
    return next(at_hand, known[fold(BARE_HANDS)])


def arms_of(state: State, who: Character) -> dict[str, Weapon]:
    """Return the weapon that each of someone's items is, as a service pistol is a pistol."""
    known, found = weapons(state), {}
    items = (*(t.name for t in who.traits if t.kind == "item"), *(c.name for c in who.counters))
    for item in items:
        words = fold(item).partition(" of ")[0].split()
        names = (fold(item), *(" ".join(words[at:]) for at in range(len(words))))
        if name := next((each for each in names if each in known), ""):
            found[item] = known[name]
    return found


def item_for(state: State, who: Character, weapon: str) -> str:
    """Return what a weapon is called on someone's sheet, or its own name if it isn't there."""
    items = [item for item, each in arms_of(state, who).items() if fold(each.name) == fold(weapon)]
    return min(items, key=lambda item: fold(item) != fold(weapon), default=weapon)


def wounds_named(state: State, names: Sequence[str]) -> list[Ailment]:
    """Return a weapon's wounds as they are now defined. A public one wins over its hidden twin."""
    if not names:  # As in the players' view of an attack with a hidden weapon.
        raise Refusal("That attack can't be repeated. Type it afresh.")
    known = definitions(state)
    if not state.definitions.keys().isdisjoint(state.hidden):
        known |= definitions(public_state(state))
    wounds = []
    for name in names:
        if not isinstance(wound := known.get(fold(name)), Ailment):
            raise Refusal(f"That weapon gives {name}, which is no longer a condition. /define it.")
        wounds.append(wound)
    return wounds


def define_weapon(turn: Turn, weapon: Weapon) -> None:
    """Add or replace a weapon. A secret one leaves the public one of its name as it is."""
    earlier = weapons(turn.state).get(fold(weapon.name))
    same = earlier.id if earlier and (earlier.id in turn.state.hidden) == turn.secret else 0
    turn.make(replace(weapon, id=same))
