"""A BANY roll: roll, reroll, keep, modify, read the ladder."""

import re
from collections import defaultdict
from collections.abc import Sequence
from fractions import Fraction
from functools import lru_cache
from itertools import product
from typing import ClassVar

from nightbany_tui.rules.dice import Dice, chances
from nightbany_tui.rules.ladder import SUCCESS, Odds, Outcome, ladder_odds
from nightbany_tui.rules.roll_result import RollResult
from nightbany_tui.support.value import Value

_NUMBERS = ("", "one", "two", "three", "four", "five")


class Pool(Value, tag="pool", tag_field="is"):
    """A pool is the d6s of one roll, of which one is kept."""

    dice: int = 1
    worse: bool = False
    modifier: int = 0
    rerolls: tuple[int, ...] = ()

    sides: ClassVar[int] = 6
    attribute: ClassVar[str] = ""
    target: ClassVar[int] = SUCCESS

    @property
    def words(self) -> str:
        """Say which dice these are, as in `the better of two dice +1`."""
        better, best = ("worse", "worst") if self.worse else ("better", "best")
        several = f"the {best if self.dice > 2 else better} of {_NUMBERS[self.dice]} dice"
        dice = "one die" if self.dice == 1 else several
        return f"{dice} {self.modifier:+}" if self.modifier else dice

    def why_words(self, why: Sequence[str]) -> str:
        return re.sub(r"^([+·] |- (?=disadvantage))", "", " ".join(why))

    def sum_words(self, total: int, *, opposed: bool) -> str:
        return f" {self.modifier:+} = {total}" if self.modifier else ""

    def cast(self, dice: Dice) -> RollResult:
        faces = [dice.roll(6) for _ in range(self.dice)]
        rerolled = tuple(place for place, face in enumerate(faces) if face in self.rerolls)
        faces += [dice.roll(6) for _ in rerolled]
        return self._read(tuple(faces), rerolled)

    def reroll_lowest(self, cast: RollResult, dice: Dice) -> RollResult:
        """Reroll the lowest die, which is the one worth rerolling whichever is kept."""
        lowest = min(cast.in_play, key=cast.faces.__getitem__)
        return self._replacing(cast, [lowest], self._one_die().cast(dice))

    def reroll_all(self, cast: RollResult, dice: Dice) -> RollResult:
        return self._replacing(cast, cast.in_play, self.cast(dice))

    def odds(self) -> Odds:
        # Dice are folded in one at a time, as five of them with rerolls fall a million ways.
        one_die = chances(lambda dice: self._one_die().cast(dice).total)
        kept = one_die
        for _ in range(self.dice - 1):
            so_far, kept = kept, defaultdict(Fraction)
            for first, second in product(so_far, one_die):
                kept[self._keep(first, second)] += so_far[first] * one_die[second]
        return ladder_odds({face + self.modifier: chance for face, chance in kept.items()})

    def box_cars(self, cast: RollResult) -> bool:
        natural = cast.faces[: self.dice].count(6) > 1
        return natural and not self.worse and cast.outcome is Outcome.YES_AND

    def snake_eyes(self, cast: RollResult) -> bool:
        natural = cast.faces[: self.dice].count(1) > 1
        return natural and self.worse and cast.outcome is Outcome.NO_AND

    def _one_die(self) -> "Pool":
        return Pool(dice=1, worse=False, modifier=0, rerolls=self.rerolls)

    def _replacing(self, cast: RollResult, places: list[int], fresh: RollResult) -> RollResult:
        again = (len(cast.faces) + place for place in fresh.rerolled)
        return self._read(cast.faces + fresh.faces, (*cast.rerolled, *places, *again))

    def _keep(self, *faces: int) -> int:
        return min(faces) if self.worse else max(faces)

    def _read(self, faces: tuple[int, ...], rerolled: tuple[int, ...]) -> RollResult:
        standing = {face: place for place, face in enumerate(faces) if place not in rerolled}
        face = self._keep(*standing)
        total = face + self.modifier
        return RollResult(Outcome.of(total), total, faces, standing[face], rerolled)


@lru_cache(maxsize=1024)
def reroll_odds(pool: Pool, cast: RollResult) -> Odds:
    """Return the odds of each outcome once the lowest die is rerolled."""
    return ladder_odds(chances(lambda dice: pool.reroll_lowest(cast, dice).outcome))


def gather(
    dice: int, modifier: int, rerolls: set[int], *, most_dice: int, most_modifier: int
) -> Pool:
    """Return the pool for `base + advantages - disadvantages - flaws` dice."""
    return Pool(
        dice=min(dice if dice > 0 else 2 - dice, most_dice),
        worse=dice <= 0,
        modifier=min(max(modifier, -most_modifier), most_modifier),
        rerolls=tuple(sorted(rerolls)),
    )


def help_given(outcome: Outcome) -> int:
    """Return what a roll to help is worth: an advantage, nothing, or a disadvantage."""
    return -1 if outcome is Outcome.NO_AND else int(outcome.succeeds)
