"""What an attack's terms do to its roll, and the odds of what it does to its target."""

from msgspec.structs import replace

from nightbany_tui.engine.model.fights import fighter_of, lowered_by, whose_turn
from nightbany_tui.engine.model.state import State
from nightbany_tui.engine.model.things import Approach, Attack
from nightbany_tui.engine.play.weapons import wounds_named
from nightbany_tui.engine.systems import system_of
from nightbany_tui.engine.systems.protocol import Factor
from nightbany_tui.rules.bany import Pool
from nightbany_tui.rules.combat import attacks
from nightbany_tui.rules.conditions.body import Condition
from nightbany_tui.rules.conditions.definitions import Ailment
from nightbany_tui.rules.ladder import Odds
from nightbany_tui.rules.nightsky import ADVANTAGE, AVERAGE, Check


def aim(
    state: State, who: int, approach: Approach, attack: Attack
) -> tuple[Approach, list[Factor], list[str]]:
    """Return the approach that an attack comes to, its factors, and the reasons for its defence."""
    factors = []
    if attack.nerve and attack.nerve.outcome.succeeds:
        factors.append(Factor("recklessness", attacks.RECKLESS_AID // ADVANTAGE))
    if attack.range and (penalty := attacks.range_penalty(attack.range, attack.increment)):
        factors.append(Factor(f"a range of {attack.range} m", -penalty // ADVANTAGE))
    if attack.held:
        factors.append(Factor("holding back", modifier=-attack.held))
    other = state.characters[attack.by if who == attack.target else attack.target]
    approach = replace(approach, tier=other.tier if approach.tier is None else approach.tier)
    openings = ["undefended"] * (attack.undefended or attack.unaware) + ["unaware"] * attack.unaware
    if not system_of(state.characters[who]).attributes:
        factors += [Factor(each, 1) for each in openings]
        if who == attack.target:  # What helps the attack hinders the one who avoids it.
            factors = [Factor(each.label, -each.edge, -each.modifier) for each in factors]
        return approach, factors, []
    losses = {"after attacking": lowered_by(fighter_of(state, other.id), whose_turn(state))}
    losses |= dict.fromkeys(openings, attacks.UNDEFENDED)
    dexterity = state.body(other.id).score("dexterity")
    defence = dexterity - sum(losses.values())
    causes = [f"{cause} -{loss}" for cause, loss in losses.items() if loss]
    why = [", ".join([f"defence {dexterity} → {defence}", *causes])] if causes else []
    attribute = approach.attribute or attacks.attribute_tested(attack.shot)
    return replace(approach, attribute=attribute, difficulty=defence), factors, why


def defence_lost_to(state: State, told: State, who: int, attack: Attack) -> list[str]:
    """Name each condition that lowers the target's defence, of those that `told` lacks."""
    body = state.body(attack.target)
    if not (body.base and state.characters[who].base):
        return []
    unhurt = replace(body, conditions=()).score("dexterity")
    return [
        f"{state.name(attack.target)}'s {each.name} (defence {change:+})"
        for each in body.conditions
        if each.id not in told.conditions
        and (change := replace(body, conditions=(each,)).score("dexterity") - unhurt)
    ]


def nerve_test(state: State, attack: Attack) -> Pool | Check:
    """Return a reckless attacker's test of presence, which in BANY is one plain die."""
    body = state.body(attack.by)
    return Check("presence", body.score("presence"), AVERAGE) if body.base else Pool()


def odds_of_harm(state: State, who: int, attack: Attack, ladder: Odds) -> attacks.AttackOdds:
    """Work out the chance to hit, wound badly and kill, from the odds of the roll."""
    body = state.body(attack.target)

    def kills(wound: Ailment) -> bool:
        return replace(body, conditions=(*body.conditions, Condition(0, 0, wound))).dying

    wounds = wounds_named(state, attack.wounds)
    return attacks.attack_odds(ladder, wounds, kills, avoiding=who == attack.target)
