"""Where faces come from: chance, a player's own dice, or every possibility in turn."""

import random
from collections import Counter
from collections.abc import Callable, Hashable, Sequence
from fractions import Fraction
from typing import Protocol, TypeVar

from nightbany_tui.support.refusal import Refusal
from nightbany_tui.support.text import count

Result = TypeVar("Result", bound=Hashable)

FUDGE = 0  # In place of a number of sides: the die marked minus, blank and plus.


def faces_of(sides: int) -> range:
    return range(-1, 2) if sides == FUDGE else range(1, sides + 1)


def die_name(sides: int) -> str:
    return "dF" if sides == FUDGE else f"d{sides}"


class Dice(Protocol):
    def roll(self, sides: int) -> int:
        """Return one face, from 1 to `sides`."""


class RandomDice:
    def __init__(self, seed: int | None = None) -> None:
        self._random = random.Random(seed)

    def roll(self, sides: int) -> int:
        return self._random.choice(faces_of(sides))


class FaceNeeded(Refusal):
    """The typed faces ran out. The app asks for the next; the shell refuses the line."""

    def __init__(self, sides: int, purpose: str = "", *, timed: bool = False) -> None:
        reason = f" for {purpose}" if purpose else ""
        super().__init__(f"Too few faces: a {die_name(sides)} is still needed{reason}.")
        self.sides = sides
        self.purpose = purpose
        self.timed = timed


class TypedDice:
    """These dice show typed faces, in order. `rest` rolls whatever those don't cover."""

    def __init__(self, faces: Sequence[int], rest: Dice | None = None) -> None:
        self._faces = faces
        self._rest = rest
        self._used = 0

    def roll(self, sides: int) -> int:
        if self._used == len(self._faces):
            if self._rest is None:
                raise FaceNeeded(sides)
            return self._rest.roll(sides)
        face = self._faces[self._used]
        if face == 0 and sides in (10, 100):
            face = sides  # These dice print their top face as 0 or 00.
        if face not in faces_of(sides):
            raise Refusal(f"A {die_name(sides)} has no face {face}.")
        self._used += 1
        return face

    def finish(self) -> None:
        if self._used < len(self._faces):
            needed = count(self._used, "face") if self._used else "none"
            raise Refusal(f"Too many faces: this takes {needed}, not {len(self._faces)}.")


class D20ForD6:
    """A d20 stands in for the d6: a third of it, rounded down, and again on a zero."""

    def __init__(self, dice: Dice) -> None:
        self._dice = dice

    def roll(self, sides: int) -> int:
        if sides != 6:
            return self._dice.roll(sides)
        while not (face := self._dice.roll(20) // 3):
            pass
        return face


def chances(rule: Callable[[Dice], Result]) -> dict[Result, Fraction]:
    """Play a rule on every run of faces, so that odds can't disagree with rolls."""
    found: Counter[tuple[Result, int]] = Counter()
    runs: list[tuple[tuple[int, ...], int]] = [((), 1)]
    while runs:
        faces, one_in = runs.pop()
        try:
            found[rule(TypedDice(faces)), one_in] += 1
        except FaceNeeded as need:
            each = faces_of(need.sides)
            runs += [((*faces, face), one_in * len(each)) for face in each]
    odds: dict[Result, Fraction] = {}
    for (result, one_in), ways in found.items():
        odds[result] = odds.get(result, 0) + Fraction(ways, one_in)
    return odds
