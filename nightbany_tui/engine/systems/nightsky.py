"""NightSky: a d20 tests one of five attributes, and conditions lower them."""

from nightbany_tui.engine.model.events import Rolled
from nightbany_tui.engine.model.state import State
from nightbany_tui.engine.model.things import Approach, Character
from nightbany_tui.engine.systems.protocol import SHARED_TERMS, Factor, System, make_terms
from nightbany_tui.rules.clock import span_words
from nightbany_tui.rules.conditions.body import Body
from nightbany_tui.rules.conditions.definitions import Ailment, Trial, penalty_words
from nightbany_tui.rules.nightsky import ADVANTAGE, ATTRIBUTES, AVERAGE, DIFFICULTIES, Check
from nightbany_tui.support.refusal import Refusal

# What tends to go wrong when a test of each attribute fails badly.
_MISHAPS = {
    "strength": "Pulled muscle",
    "dexterity": "Twisted ankle",
    "vitality": "Winded",
    "intuition": "Dazed",
    "presence": "Shaken",
}
_OWN_TERMS = make_terms(
    attribute={word: name for name in ATTRIBUTES for word in (name[:3], name)},
    difficulty=DIFFICULTIES,
    force={"force": True},
)


class NightSky(System):
    name = "NightSky"
    attributes = ATTRIBUTES
    terms = _OWN_TERMS + SHARED_TERMS
    suggested_terms = (*DIFFICULTIES, "+1", "+2", "+5", "-1", "-2", "-5", "force")
    allows_rerolls = False
    wound_example = "dex-2"

    def plan_dice(
        self, state: State, who: Character | None, approach: Approach, factors: list[Factor]
    ) -> tuple[Check, list[str]]:
        if not (who and approach.attribute):
            name = who.name if who else "the oracle"
            raise Refusal(f"Name the attribute that {name} tests: str, dex, vit, int or pre.")
        body = state.body(who.id)
        aids = [(factor.label, factor.edge * ADVANTAGE + factor.modifier) for factor in factors]
        check = Check(
            approach.attribute,
            body.score(approach.attribute),
            AVERAGE if approach.difficulty is None else approach.difficulty,
            aids=sum(aid for _, aid in aids if aid > 0),
            complications=-sum(aid for _, aid in aids if aid < 0),
            close_calls=state.rules.close_calls,
        )
        why = [
            f"{label} is a +{abs(aid)} {'aid' if aid > 0 else 'complication'}"
            for label, aid in aids
            if label and aid
        ]
        harm = lowered(body, approach.attribute)
        return check, [harm, *why] if harm else why

    def effect_words(self, ailment: Ailment, stacks: int = 1) -> str:
        return penalty_words(ailment.penalties, stacks)

    def trial_words(self, trial: Trial, *, recovery: bool = False) -> str:
        return f"{trial.attribute[:3]} vs {trial.difficulty} every {span_words(trial.every)}"

    def wound_offered(self, roll: Rolled) -> str | None:
        return _MISHAPS.get(roll.way.attribute)


def lowered(body: Body, attribute: str) -> str:
    """Say why an attribute has moved, as in `dexterity 12 → 9, Twisted ankle -2, Weakened -1`."""
    causes = [
        f"{each.name} {penalty * each.stacks:+}"
        for each in body.conditions
        if (penalty := each.ailment.penalties.score(attribute))
    ]
    if not causes or body.base is None:
        return ""
    change = f"{attribute} {body.base.score(attribute)} → {body.score(attribute)}"
    return ", ".join([change, *causes])
