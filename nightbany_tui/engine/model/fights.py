"""What a state says of its fight: the order, whose turn it is, and each fighter's defence."""

from nightbany_tui.engine.model.state import State
from nightbany_tui.engine.model.things import Fight, Fighter


def fighters_in(state: State, fight: Fight) -> list[Fighter]:
    """List a fight's fighters in the order that they were named."""
    return [each for each in state.fighters.values() if each.fight == fight.id]


def fighter_of(state: State, who: int) -> Fighter | None:
    """Return someone's place in the fight that is going on."""
    fighters = fighters_in(state, state.fight) if state.fight else []
    return next((each for each in fighters if each.who == who), None)


def in_order(state: State, fight: Fight) -> list[Fighter]:
    """List a fight's fighters in this round's order. Those with no place in it come last."""
    return sorted(
        fighters_in(state, fight),
        key=lambda each: (each.initiative is None, -(each.initiative or 0), -each.dexterity),
    )


def is_standing(state: State, who: int) -> bool:
    """Say whether a character, or a foe that is a task, can still fight."""
    if who not in state.characters:
        return who in state.open_ids
    character = state.characters[who]
    may_live_on = character.base and not state.rules.death
    return character.playing and not (may_live_on and state.body(who).score("vitality") <= 0)


def standing(state: State, fight: Fight) -> list[Fighter]:
    return [each for each in in_order(state, fight) if is_standing(state, each.who)]


def has_two_sides(state: State, fight: Fight) -> bool:
    return len({each.hostile for each in standing(state, fight)}) > 1


def yet_to_act(state: State, fight: Fight) -> list[Fighter]:
    """List, in order, those who still have a turn this round. A foe that is a task takes none."""
    waiting = (each for each in standing(state, fight) if each.acted < fight.round)
    return [each for each in waiting if each.who in state.characters]


def whose_turn(state: State) -> Fighter | None:
    return next(iter(yet_to_act(state, state.fight)), None) if state.fight else None


def lowered_by(fighter: Fighter | None, turn: Fighter | None) -> int:
    """Return what a fighter's last attack still takes off their defence, given whose turn it is."""
    return fighter.lowered if fighter and fighter is not turn else 0


def enemies_of(state: State, fighter: Fighter) -> list[Fighter]:
    others = standing(state, state.fights[fighter.fight])
    return [each for each in others if each.hostile != fighter.hostile]
