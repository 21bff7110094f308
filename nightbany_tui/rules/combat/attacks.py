"""The arithmetic of an attack and of the order of turns, after Nerves and steel."""

from collections.abc import Callable, Sequence
from fractions import Fraction
from typing import NamedTuple, TypeVar

from nightbany_tui.rules.dice import Dice
from nightbany_tui.rules.ladder import Odds, Outcome, success
from nightbany_tui.rules.nightsky import AVERAGE, Check

Harm = TypeVar("Harm")

UNDEFENDED = 5  # Off the defence of someone who isn't defending, and again if they are unaware.
RECKLESS_AID = 2
HOLDS = (1, 2, 5)
STRAY_DIFFICULTY = 5
BREAK_DIFFICULTY = 10
ROUNDS_A_MINUTE = 6

_AFTER_ATTACKING = 2
_AFTER_RECKLESS = 5
_EACH_INCREMENT = 2


class AttackOdds(NamedTuple):
    hit: Fraction
    badly: Fraction  # The chance of the weapon's worse wound.
    kill: Fraction


def attribute_tested(shot: bool) -> str:
    return "dexterity" if shot else "strength"


def range_penalty(metres: int, increment: int) -> int:
    return _EACH_INCREMENT * (metres // increment)


def guard_dropped(reckless: bool) -> int:
    """Return what an attack takes off the attacker's own defence, whatever came of it."""
    return _AFTER_ATTACKING + _AFTER_RECKLESS * reckless


def wound_from(wounds: Sequence[Harm], outcome: Outcome, *, avoiding: bool = False) -> Harm | None:
    """Return the wound that a roll gives, if any. One who is `avoiding` is hit by failing."""
    outcome = outcome.opposite if avoiding else outcome
    if not outcome.succeeds:
        return None
    return wounds[-1 if outcome is Outcome.YES_AND else 0]


def reckless_odds(nerve: Odds, passed: Odds, failed: Odds) -> Odds:
    """Return the odds of a reckless attack, from its odds after each result of its first test."""
    chance = success(nerve)
    return Odds(chance * a + (1 - chance) * b for a, b in zip(passed, failed, strict=True))


def attack_odds(
    ladder: Odds, wounds: Sequence[Harm], kills: Callable[[Harm], bool], *, avoiding: bool = False
) -> AttackOdds:
    hit = badly = kill = Fraction(0)
    for outcome, chance in zip(Outcome, ladder, strict=True):
        if chance and (wound := wound_from(wounds, outcome, avoiding=avoiding)) is not None:
            hit += chance
            badly += chance if wound != wounds[0] else 0
            kill += chance if kills(wound) else 0
    return AttackOdds(hit, badly, kill)


class Initiative(NamedTuple):
    """A test of dexterity for a place in the order. Of two, the greater goes first."""

    total: int
    dexterity: int
    face: int


def roll_initiative(dexterity: int | None, dice: Dice) -> Initiative:
    """Roll for a place in the order. A BANY character, with no dexterity, counts as average."""
    score = AVERAGE if dexterity is None else dexterity
    cast = Check("dexterity", score).cast(dice)
    return Initiative(cast.total, score, cast.faces[0])
