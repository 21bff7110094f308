"""An estimate of how a fight will go, from playing it out many times."""

from collections import Counter
from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

from nightbany_tui.rules.bany import Pool
from nightbany_tui.rules.combat.attacks import (
    attribute_tested,
    guard_dropped,
    roll_initiative,
    wound_from,
)
from nightbany_tui.rules.dice import Dice, RandomDice
from nightbany_tui.rules.nightsky import Attributes, Check
from nightbany_tui.support.incremental import Incremental

TRIALS = 500
MOST_ROUNDS = 30  # A fight that lasts longer is won by neither side.
BANY_WOUNDS = 3  # No rule fells a BANY character, so a trial supposes that this many do.


class Combatant(NamedTuple):
    hostile: bool
    scores: Attributes | None  # A BANY character has none, and rolls one die.
    wounds: Sequence[Attributes]  # The penalties of their weapon's wound, and of its worse one.
    shoots: bool = False


class Estimate(NamedTuple):
    wins: Fraction  # For the side that isn't hostile.
    losses: Fraction
    falls: tuple[Fraction, ...]  # For each combatant.
    lengths: Counter[int]  # How many trials took each number of rounds.

    @property
    def rounds(self) -> int:
        """Return the median length of the fight."""
        return sorted(self.lengths.elements())[self.lengths.total() // 2]


def estimate(combatants: Sequence[Combatant], trials: int = TRIALS) -> Incremental[Estimate]:
    """Play a fight out, with everyone making plain attacks on enemies picked at random."""
    dice = RandomDice(0)  # Seeded, so that the same fight always gets the same estimate.
    ends: Counter[frozenset[bool]] = Counter()
    falls: Counter[int] = Counter()
    lengths: Counter[int] = Counter()
    for _ in range(trials):
        fighters, rounds = [_Fighter(each) for each in combatants], 0
        while len(sides := _sides_left(fighters)) > 1 and rounds < MOST_ROUNDS:
            _play_round(fighters, dice)
            rounds += 1
            yield
        ends[sides] += 1
        lengths[rounds] += 1
        falls.update(place for place, each in enumerate(fighters) if not each.standing)
    return Estimate(
        Fraction(ends[frozenset([False])], trials),
        Fraction(ends[frozenset([True])], trials),
        tuple(Fraction(falls[place], trials) for place in range(len(combatants))),
        lengths,
    )


class _Fighter:
    """A combatant in the course of one trial."""

    def __init__(self, combatant: Combatant) -> None:
        self.combatant = combatant
        self.scores = combatant.scores.scores() if combatant.scores else {}
        self.standing = True
        self.lowered = 0
        self.hits_taken = 0

    def attack(self, target: "_Fighter", dice: Dice) -> None:
        attribute = attribute_tested(self.combatant.shoots)
        way: Pool | Check = Pool()
        if self.scores and self.scores[attribute] <= 0:
            self.lowered = 0
            return
        if self.scores and target.scores:
            defence = target.scores["dexterity"] - target.lowered
            way = Check(attribute, self.scores[attribute], defence)
        self.lowered = guard_dropped(reckless=False)
        outcome = way.cast(dice).outcome
        avoiding = bool(self.scores) and not target.scores
        if wound := wound_from(self.combatant.wounds, outcome, avoiding=avoiding):
            target.suffer(wound)

    def suffer(self, wound: Attributes) -> None:
        self.hits_taken += 1
        for name in self.scores:
            self.scores[name] += wound.score(name)
        self.standing = (
            self.scores["vitality"] > 0 if self.scores else self.hits_taken < BANY_WOUNDS
        )


def _sides_left(fighters: list[_Fighter]) -> frozenset[bool]:
    return frozenset(each.combatant.hostile for each in fighters if each.standing)


def _play_round(fighters: list[_Fighter], dice: Dice) -> None:
    order = sorted(
        (each for each in fighters if each.standing),
        key=lambda each: roll_initiative(each.scores.get("dexterity"), dice),
        reverse=True,
    )
    for each in order:
        hostile = each.combatant.hostile
        enemies = [e for e in order if e.standing and e.combatant.hostile != hostile]
        if each.standing and enemies:
            each.attack(enemies[dice.roll(len(enemies)) - 1], dice)
