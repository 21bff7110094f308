"""A fight as the simulation takes it."""

from nightbany_tui.engine.model.fights import standing
from nightbany_tui.engine.model.state import State
from nightbany_tui.engine.model.things import Fighter
from nightbany_tui.engine.play.weapons import usual_weapon, wounds_named
from nightbany_tui.rules.combat.simulation import Combatant


def combatants(state: State) -> dict[int, Combatant]:
    """Return those standing in the fight, by id; or none, unless both sides have sheets to hurt."""
    fighters = sorted(standing(state, state.fight), key=lambda e: e.id) if state.fight else []
    if any(each.who not in state.characters for each in fighters):
        return {}  # A foe that is a task has an exact forecast of its own.
    found = {each.who: _combatant(state, each) for each in fighters}
    opposed = len({each.hostile for each in found.values()}) > 1
    return found if opposed and any(each.scores for each in found.values()) else {}


def _combatant(state: State, fighter: Fighter) -> Combatant:
    who = state.characters[fighter.who]
    weapon = usual_weapon(state, who)
    shoots = weapon.usually_shoots
    wounds = [each.penalties for each in wounds_named(state, weapon.wounds(shoots))]
    scores = state.body(who.id).attributes() if who.base else None
    return Combatant(fighter.hostile, scores, wounds, shoots)
