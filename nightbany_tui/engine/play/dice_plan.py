"""From an approach to the dice that it earns, with the reason for each."""

from typing import NamedTuple

from msgspec.structs import replace

from nightbany_tui.engine.model.state import State
from nightbany_tui.engine.model.things import Approach, Boon, Character, Task, Tracker
from nightbany_tui.engine.play.counters import counted_gear
from nightbany_tui.engine.systems import system_of
from nightbany_tui.engine.systems.protocol import Factor
from nightbany_tui.rules.roll_methods import RollMethod, Settled, across_tiers
from nightbany_tui.support.text import count


class Plan(NamedTuple):
    way: RollMethod
    why: tuple[str, ...]
    used: tuple[Boon, ...] = ()  # The boons that this roll uses up.
    outmatched: bool = False


def plan(
    state: State, who: int, approach: Approach, toward: Tracker | None, *, later: bool = False
) -> Plan:
    """Work out a roll's dice. `later` plans one after the next, when one-roll boons are used up."""
    character = state.characters.get(who)
    of_attack: list[Factor] = []
    defence: list[str] = []
    if approach.attack:
        from nightbany_tui.engine.play.attack_plan import aim

        approach, of_attack, defence = aim(state, who, approach, approach.attack)
    gap = _tier_gap(character, approach, toward)
    tiers = across_tiers(gap)
    tier_words = f"{count(abs(gap), 'tier')} {'up' if gap > 0 else 'down'}"
    if isinstance(tiers, Settled):
        return Plan(tiers, (tier_words,))
    boons = [boon for boon in boons_for(state, character, toward) if not (later and boon.once)]
    factors = _factors(state, character, approach, toward, boons) + of_attack
    if tiers:
        factors.append(Factor(tier_words, tiers))
    if toward:  # Its usual test stands in for what the line leaves out.
        attribute = approach.attribute or toward.test.attribute
        difficulty = toward.test.difficulty if approach.difficulty is None else approach.difficulty
        approach = replace(approach, attribute=attribute, difficulty=difficulty)
    way, why = system_of(character).plan_dice(state, character, approach, factors)
    return Plan(way, (*why, *defence), tuple(boon for boon in boons if boon.once), gap > 0)


def boons_for(state: State, character: Character | None, toward: Tracker | None) -> list[Boon]:
    return [
        boon
        for boon in state.boons.values()
        if boon.who in (0, character and character.id)
        and boon.task in (0, toward and toward.id)
        and (not boon.ends_with or state.in_force(boon))
        and (not boon.reroll or system_of(character).allows_rerolls)
    ]


def trait_names(state: State, who: Character | None) -> list[str]:
    """Return a roller's traits, and the wounds that can be named as traits are."""
    if who is None:
        return []
    names = [trait.name for trait in who.traits] + system_of(who).wound_traits(state, who)
    return list(dict.fromkeys(names))


def unusable_traits(state: State, who: Character, named: tuple[str, ...]) -> dict[str, str]:
    """Say why each of these can't be named in a roll, for those that can't."""
    held = [*trait_names(state, who), *counted_gear(who)] if named else []
    reasons = {}
    for name in named:
        if name not in held:
            reasons[name] = f"{who.name} no longer has {name}. Type the roll afresh."
        elif who.has_run_out(name):
            reasons[name] = f"{who.name} has no {name} left."
    for trait in who.traits:
        if trait.out and trait.name in named:
            reasons.setdefault(trait.name, f"{who.name}'s {trait.name} is out of action.")
    return reasons


def _tier_gap(character: Character | None, approach: Approach, toward: Tracker | None) -> int:
    tier = approach.tier
    if tier is None and isinstance(toward, Task):
        tier = toward.tier
    return 0 if tier is None else tier - (character.tier if character else 0)


def _factors(
    state: State,
    character: Character | None,
    approach: Approach,
    toward: Tracker | None,
    boons: list[Boon],
) -> list[Factor]:
    factors = _own_factors(state, character, approach) if character else []
    if isinstance(toward, Task):
        factors += [Factor("strong front", -1) for f in toward.strong if f in approach.fronts]
        factors += [Factor("weak front", 1) for f in toward.weak if f in approach.fronts]
    # A helper counts once: by their latest roll to help, if they have made one.
    rolled_help = {boon.helper: boon for boon in boons if boon.helper}
    helpers = (who for who in approach.helpers if who not in rolled_help)
    factors += [Factor(f"help from {state.name(who)}", 1) for who in helpers]
    factors += [Factor("advantage", 1)] * approach.advantages
    factors += [Factor("disadvantage", -1)] * approach.disadvantages
    if approach.spend:
        factors.append(Factor(approach.spend, 1))
    factors += [Factor("", modifier=each) for each in (approach.plus, -approach.minus) if each]
    factors += [Factor("", reroll=face) for face in approach.rerolls]
    for boon in boons:
        if rolled_help.get(boon.helper, boon) is boon:
            label = boon.note or ("boon" if boon.helps else "bane")
            factors.append(Factor(label, boon.edge, boon.modifier, boon.reroll))
    return factors


def _own_factors(state: State, character: Character, approach: Approach) -> list[Factor]:
    factors = []
    for trait in (each for each in character.traits if each.name in approach.traits):
        if approach.base is None or trait.kind not in ("attr", "skill"):
            factors.append(Factor(trait.name, -1 if trait.hinders else 1))
        if trait.reroll:
            factors.append(Factor(f"({trait.name})", reroll=trait.reroll))
    if approach.traits:
        wounds = system_of(character).wound_traits(state, character)
        named = (e for e in counted_gear(character) if e in approach.traits and e not in wounds)
        factors += [Factor(name, 1) for name in named]
    return factors + system_of(character).wound_factors(state, character, approach)
