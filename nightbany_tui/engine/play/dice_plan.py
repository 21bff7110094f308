"""From an approach to the dice that it earns, with the reason for each."""

from typing import NamedTuple

from nightbany_tui.engine.model.state import State
from nightbany_tui.engine.model.things import Approach, Boon, Character, Task, Tracker, UsualTest
from nightbany_tui.rules.bany import gather
from nightbany_tui.rules.conditions.body import Body
from nightbany_tui.rules.nightsky import ADVANTAGE, Check
from nightbany_tui.rules.roll_methods import RollMethod, Settled, across_tiers
from nightbany_tui.support.refusal import Refusal
from nightbany_tui.support.text import count

_BASES = ("untrained", "even", "expert")


class Plan(NamedTuple):
    way: RollMethod
    why: tuple[str, ...]
    used: tuple[Boon, ...] = ()  # The boons that this roll uses up.
    outmatched: bool = False


class _Factor(NamedTuple):
    """One thing that bears on a roll: dice won or lost, a flat modifier, or a reroll."""

    label: str
    edge: int = 0
    modifier: int = 0
    reroll: int = 0

    def as_bany(self) -> str:
        if self.edge:
            return f"{'+' if self.edge > 0 else '-'} {self.label}"
        if self.reroll:
            return f"· reroll {self.reroll}s {self.label}".rstrip()
        return f"{self.modifier:+} {self.label}".rstrip()

    def as_nightsky(self) -> str:
        return f"{self.label} is a +{abs(self.aid)} {'aid' if self.aid > 0 else 'complication'}"

    @property
    def aid(self) -> int:
        return self.edge * ADVANTAGE + self.modifier


def plan(
    state: State, who: int, approach: Approach, toward: Tracker | None, *, later: bool = False
) -> Plan:
    """`later` plans a roll after the next, when one-roll boons will have been used."""
    character = state.characters.get(who)
    gap = _tier_gap(character, approach, toward)
    tiers = across_tiers(gap)
    tier_words = f"{count(abs(gap), 'tier')} {'up' if gap > 0 else 'down'}"
    if isinstance(tiers, Settled):
        return Plan(tiers, (tier_words,))
    boons = [boon for boon in boons_for(state, character, toward) if not (later and boon.once)]
    factors = _factors(state, character, approach, toward, boons)
    if tiers:
        factors.append(_Factor(tier_words, tiers))
    if character and character.base:
        way, why = _check(state, character, _tested(approach, toward), factors)
    else:
        way, why = _pool(state, character, approach, factors)
    return Plan(way, why, tuple(boon for boon in boons if boon.once), gap > 0)


def boons_for(state: State, character: Character | None, toward: Tracker | None) -> list[Boon]:
    return [
        boon
        for boon in state.boons.values()
        if boon.who in (0, character and character.id)
        and boon.task in (0, toward and toward.id)
        and (not boon.ends_with or state.in_force(boon))
        and not (boon.reroll and character and character.base)
    ]


def _tested(approach: Approach, toward: Tracker | None) -> UsualTest:
    """Take the attribute and the difficulty from the line, or else from its task or group."""
    usual = toward.test if toward else UsualTest()
    difficulty = usual.difficulty if approach.difficulty is None else approach.difficulty
    return UsualTest(approach.attribute or usual.attribute, difficulty)


def lowered(body: Body, attribute: str) -> str:
    """Why an attribute isn't at its base: `dexterity 12 → 9, Twisted ankle -2, Weakened -1`."""
    causes = [
        f"{each.name} {penalty * each.stacks:+}"
        for each in body.conditions
        if (penalty := each.ailment.penalties.score(attribute))
    ]
    if not causes or body.base is None:
        return ""
    change = f"{attribute} {body.base.score(attribute)} → {body.score(attribute)}"
    return ", ".join([change, *causes])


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
) -> list[_Factor]:
    factors = _own_factors(state, character, approach) if character else []
    if isinstance(toward, Task):
        factors += [_Factor("strong front", -1) for f in toward.strong if f in approach.fronts]
        factors += [_Factor("weak front", 1) for f in toward.weak if f in approach.fronts]
    # A helper counts once: by their latest roll to help, if they have made one.
    rolled_help = {boon.helper: boon for boon in boons if boon.helper}
    helpers = (who for who in approach.helpers if who not in rolled_help)
    factors += [_Factor(f"help from {state.name(who)}", 1) for who in helpers]
    factors += [_Factor("advantage", 1)] * approach.advantages
    factors += [_Factor("disadvantage", -1)] * approach.disadvantages
    if approach.spend:
        factors.append(_Factor(approach.spend, 1))
    factors += [_Factor("", modifier=each) for each in (approach.plus, -approach.minus) if each]
    factors += [_Factor("", reroll=face) for face in approach.rerolls]
    for boon in boons:
        if rolled_help.get(boon.helper, boon) is boon:
            label = boon.note or ("boon" if boon.helps else "bane")
            factors.append(_Factor(label, boon.edge, boon.modifier, boon.reroll))
    return factors


def _own_factors(state: State, character: Character, approach: Approach) -> list[_Factor]:
    factors = []
    for trait in character.traits:
        if trait.name not in approach.traits or trait.out:
            continue
        if approach.base is None or trait.kind not in ("attr", "skill"):
            factors.append(_Factor(trait.name, -1 if trait.hinders else 1))
        if trait.reroll:
            factors.append(_Factor(f"({trait.name})", reroll=trait.reroll))
    if character.base is None:
        for each in state.body(character.id).conditions:
            wound = each.ailment.wound
            if wound == "bane" or (wound == "flaw" and each.name in approach.traits):
                factors.append(_Factor(each.name, -1))
    return factors


def _pool(
    state: State, character: Character | None, approach: Approach, factors: list[_Factor]
) -> tuple[RollMethod, tuple[str, ...]]:
    why = [factor.as_bany() for factor in factors]
    base = 1
    if approach.base is not None:
        base = approach.base
        why.insert(0, _BASES[base])
    elif character and character.detailed:
        base = 0
        if not any(t.name in approach.traits and not t.hinders for t in character.traits):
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
    return pool, tuple(why)


def _check(
    state: State, character: Character, test: UsualTest, factors: list[_Factor]
) -> tuple[RollMethod, tuple[str, ...]]:
    if not test.attribute:
        raise Refusal(f"Name the attribute that {character.name} tests: str, dex, vit, int or pre.")
    body = state.body(character.id)
    check = Check(
        test.attribute,
        body.score(test.attribute),
        test.difficulty,
        aids=sum(factor.aid for factor in factors if factor.aid > 0),
        complications=-sum(factor.aid for factor in factors if factor.aid < 0),
        close_calls=state.rules.close_calls,
    )
    why = [each.as_nightsky() for each in factors if each.label and each.aid]
    return check, tuple(filter(None, [lowered(body, test.attribute), *why]))
