"""A fight as the simulation takes it."""

from nightbany_tui.engine.model.fights import standing
from nightbany_tui.engine.model.state import State
from nightbany_tui.engine.model.things import Fighter
from nightbany_tui.engine.play.weapons import usual_weapon, wounds_named
from nightbany_tui.engine.systems import system_of
from nightbany_tui.rules.combat.simulation import Combatant
from nightbany_tui.support.refusal import Refusal


def combatants(state: State) -> dict[int, Combatant]:
    """Return those standing in the fight, by id, or refuse a fight that can't be estimated."""
    fighters = sorted(standing(state, state.fight), key=lambda e: e.id) if state.fight else []
    sheets = [state.characters.get(each.who) for each in fighters]
    if len({each.hostile for each in fighters}) < 2:
        raise Refusal("No estimate, as there is only one side. /fight against:WHO makes another.")
    if any(each and system_of(each).attributes and not each.base for each in sheets):
        raise Refusal("No estimate while secrets are hidden, as a fighter's sheet is one.")
    if not all(sheets):
        raise Refusal(
            "A foe with no sheet takes no turns: the party rolls against it. No estimate."
        )
    if not any(each and each.base for each in sheets):
        raise Refusal("No estimate of who will win, as no fighter has NightSky attributes.")
    return {each.who: _combatant(state, each) for each in fighters}


def _combatant(state: State, fighter: Fighter) -> Combatant:
    who = state.characters[fighter.who]
    weapon = usual_weapon(state, who)
    shoots = weapon.usually_shoots
    wounds = [each.penalties for each in wounds_named(state, weapon.wounds(shoots))]
    scores = state.body(who.id).attributes() if who.base else None
    return Combatant(fighter.hostile, scores, wounds, shoots)
