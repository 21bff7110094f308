"""BANY: traits win and lose d6s, wounds are flaws, and willpower buys a reroll."""

from nightbany_tui.engine.model.events import Rolled
from nightbany_tui.engine.model.house_rules import HouseRules
from nightbany_tui.engine.model.state import State
from nightbany_tui.engine.model.things import WILLPOWER, Approach, Character, Counter
from nightbany_tui.engine.systems.protocol import SHARED_TERMS, Factor, System, make_terms
from nightbany_tui.rules.bany import Pool, gather
from nightbany_tui.rules.clock import span_words
from nightbany_tui.rules.conditions.definitions import Ailment, Trial
from nightbany_tui.rules.ladder import LADDER_TOP

_BASES = ("untrained", "even", "expert")
_EFFECTS = {"flaw": "a flaw", "bane": "-1 die on every roll", "note": "a note"}


class Bany(System):
    name = "BANY"
    attributes = ()
    terms = SHARED_TERMS + make_terms(
        base={"expert": 2, "even": 1, "untrained": 0},
        rerolls={"reroll1": 1, "reroll6": 6},
        spend={"spend": WILLPOWER},
    )
    suggested_terms = ("adv", "dis", "+1", "-1", "spend", *reversed(_BASES), "reroll1", "reroll6")
    allows_rerolls = True
    wound_example = "wound:flaw"

    def plan_dice(
        self, state: State, who: Character | None, approach: Approach, factors: list[Factor]
    ) -> tuple[Pool, list[str]]:
        why = [_reason(factor) for factor in factors]
        base = 1
        if approach.base is not None:
            base = approach.base
            why.insert(0, _BASES[base])
        elif who and who.detailed:
            base = 0
            if not any(each.name in approach.traits and not each.hinders for each in who.traits):
                why.insert(0, "no trait")
        modifier = sum(factor.modifier for factor in factors)
        pool = gather(
            base + sum(factor.edge for factor in factors),
            modifier,
            {factor.reroll for factor in factors if factor.reroll},
            most_dice=state.rules.max_dice,
            most_modifier=state.rules.max_modifier,
        )
        if pool.modifier != modifier:
            why.append(f"· held to {pool.modifier:+}")
        return pool, why

    def effect_words(self, ailment: Ailment, stacks: int = 1) -> str:
        return _EFFECTS[ailment.wound]

    def trial_words(self, trial: Trial, *, recovery: bool = False) -> str:
        return f"{'a Yes' if recovery else 'a roll'} every {span_words(trial.every)}"

    def starting_counters(self, rules: HouseRules) -> list[Counter]:
        return [Counter(WILLPOWER, rules.willpower, rules.willpower)]

    def wound_traits(self, state: State, who: Character) -> list[str]:
        return [each.name for each in state.body(who.id).conditions if each.ailment.wound == "flaw"]

    def wound_factors(self, state: State, who: Character, approach: Approach) -> list[Factor]:
        return [
            Factor(each.name, -1)
            for each in state.body(who.id).conditions
            if each.ailment.wound == "bane"
            or (each.ailment.wound == "flaw" and each.name in approach.traits)
        ]

    def is_exceptional(self, rules: HouseRules, roll: Rolled) -> bool:
        beyond = roll.total > LADDER_TOP and roll.outcome == LADDER_TOP
        return rules.seven and beyond and not roll.against

    def reroll_offered(self, roll: Rolled) -> Pool | None:
        own = roll.who and not roll.against and roll.amended != "overruled"
        return roll.way if own and isinstance(roll.way, Pool) else None

    def boon_offered(self, roll: Rolled) -> Factor | None:
        if not isinstance(roll.way, Pool):
            return None
        if roll.way.box_cars(roll.cast):
            return Factor("box cars", modifier=1)
        return Factor("snake eyes", modifier=-1) if roll.way.snake_eyes(roll.cast) else None


def _reason(factor: Factor) -> str:
    if factor.edge:
        return f"{'+' if factor.edge > 0 else '-'} {factor.label}"
    if factor.reroll:
        return f"· reroll {factor.reroll}s {factor.label}".rstrip()
    return f"{factor.modifier:+} {factor.label}".rstrip()
