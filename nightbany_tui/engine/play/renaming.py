"""Passes a new name on to the few things that refer to others by name, and not by id."""

from msgspec.structs import replace

from nightbany_tui.engine.log.turn import Turn
from nightbany_tui.rules.conditions.definitions import Ailment, Hazard
from nightbany_tui.support.text import fold


def follow_trait(turn: Turn, who: int, old: str, new: str) -> None:
    """Let forecasts and /round go on using a trait, or a wound, under its new name."""
    for tracker in turn.whole.open_trackers:
        habits = tuple(
            (roller, replace(way, traits=tuple(new if t == old else t for t in way.traits)))
            if roller == who
            else (roller, way)
            for roller, way in tracker.habits
        )
        turn.edit(tracker, habits=habits)


def follow_counter(turn: Turn, old: str, new: str) -> None:
    """Rename the counter in each cost, once no one is left with a counter of the old name."""
    if not any(each.counter(old) for each in (*turn.state.in_play, turn.state.stash)):
        for tracker in turn.whole.open_trackers:
            if fold(tracker.cost.counter) == fold(old):
                turn.edit(tracker, cost=replace(tracker.cost, counter=new))


def follow_definition(turn: Turn, old: Ailment | Hazard, new: str) -> None:
    """Rename the copies of a definition that conditions, exposures and hazards hold."""
    state = turn.whole

    def renamed(hazard: Hazard) -> Hazard:
        if isinstance(old, Hazard):
            return replace(hazard, name=new) if hazard.name == old.name else hazard
        gives = hazard.gives
        return replace(hazard, gives=replace(gives, name=new)) if gives.name == old.name else hazard

    def follows(copy: int) -> bool:
        """Say whether a copy is of this definition, and not of a public twin."""
        return old.id not in state.hidden or copy in state.hidden

    for hazard in state.definitions.values():
        if isinstance(hazard, Hazard) and follows(hazard.id):
            turn.edit(hazard, gives=renamed(hazard).gives)
    for weapon in state.weapons.values() if isinstance(old, Ailment) else ():
        if old.name in weapon.blow + weapon.shot and follows(weapon.id):
            blow, shot = (
                tuple(new if name == old.name else name for name in names)
                for names in (weapon.blow, weapon.shot)
            )
            with turn.among_secrets():
                turn.make(replace(weapon, blow=blow, shot=shot))
    for exposure in state.exposures.values():
        if follows(exposure.id):
            turn.edit(exposure, hazard=renamed(exposure.hazard))
    for each in (each for each in state.conditions.values() if follows(each.id)):
        if isinstance(old, Hazard) and each.hazard == old.name:
            turn.edit(each, hazard=new, cause=new if each.cause == old.name else None)
        elif isinstance(old, Ailment) and each.name == old.name:
            turn.edit(each, ailment=replace(each.ailment, name=new))
            follow_trait(turn, each.who, old.name, new)
