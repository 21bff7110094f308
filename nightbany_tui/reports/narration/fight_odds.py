"""The estimate of a fight, in words."""

from fractions import Fraction

from nightbany_tui.engine.model.state import State
from nightbany_tui.engine.play.fight_estimates import combatants
from nightbany_tui.rules.combat.simulation import BANY_WOUNDS, MOST_ROUNDS, TRIALS, estimate
from nightbany_tui.support.incremental import Incremental
from nightbany_tui.support.refusal import Refusal

_STEP = 5  # An estimate is no finer than this many in a hundred.


def estimate_words(state: State) -> Incremental[list[str]]:
    """Say who is likely to win a state's fight, who to die, and what that rests on."""
    try:
        fighters = combatants(state)
    except Refusal as reason:
        return [str(reason)]
    found = yield from estimate(list(fighters.values()))
    sides = (
        [state.name(who) for who, each in fighters.items() if each.hostile == hostile]
        for hostile in (False, True)
    )
    ours, theirs = (names[0] + "'s side" * (len(names) > 1) for names in sides)
    length = f"over {MOST_ROUNDS}" if found.rounds >= MOST_ROUNDS else f"about {found.rounds}"
    length += " round" if found.rounds == 1 else " rounds"
    falls = sorted(
        (each.hostile, -chance, state.name(who))
        for (who, each), chance in zip(fighters.items(), found.falls, strict=True)
        if each.scores
    )
    risks = ", ".join(f"{name} {_roughly(-chance)}" for _, chance, name in falls)
    bany = "" if len(falls) == len(fighters) else f" BANY: out after {BANY_WOUNDS} wounds."
    return [
        f"Estimate: {ours} wins {_roughly(found.wins)}, {theirs} {_roughly(found.losses)}, "
        f"in {length}.",
        f"{'Dies' if state.rules.death else 'Falls'}: {risks}.",
        f"From {TRIALS} trials of plain attacks on random enemies.{bany}",
    ]


def _roughly(chance: Fraction) -> str:
    rounded = _STEP * round(chance * 100 / _STEP)
    return {0: f"under {_STEP}%", 100: f"over {100 - _STEP}%"}.get(rounded, f"{rounded}%")
