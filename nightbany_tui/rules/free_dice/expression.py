"""Free dice as a tree of sums and products, which can be thrown, bounded and printed."""

import operator
from collections.abc import Callable, Iterator
from math import inf
from typing import NamedTuple

from msgspec import Struct

from nightbany_tui.rules.dice import FUDGE, Dice
from nightbany_tui.support.refusal import Refusal

LARGEST_RESULT = 10**12

ARITHMETIC: dict[str, Callable[[int, int], int]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": operator.floordiv,
}
COMPARISONS: dict[str, Callable[[int, int], bool]] = {
    ">=": operator.ge,
    ">": operator.gt,
    "<=": operator.le,
    "<": operator.lt,
}

Bounds = tuple[float, float]  # Whole numbers, or infinite where dice explode.


class Handful(NamedTuple):
    """Dice of one kind. `die` is a number of sides, "66" or "F"."""

    number: int
    die: str
    explodes: bool = False
    keep: int = 0  # The highest so many; the lowest if negative; all if zero.

    def __str__(self) -> str:
        keep = f"k{'h' if self.keep > 0 else 'l'}{abs(self.keep)}" if self.keep else ""
        number, bang = self.number if self.number > 1 else "", "!" if self.explodes else ""
        return f"{number}d{self.die}{bang}{keep}"

    @property
    def counted(self) -> int:
        """The number of dice that are kept."""
        return abs(self.keep) or self.number

    @property
    def values(self) -> range | list[int]:
        """What one die can show before it explodes, lowest first. Each is equally likely."""
        if self.die == "66":
            return [tens * 10 + units for tens in range(1, 7) for units in range(1, 7)]
        return range(-1, 2) if self.die == "F" else range(1, int(self.die) + 1)

    def usual_bounds(self) -> Bounds:
        """Return the least and the most that it comes to if no die explodes."""
        return self.values[0] * self.counted, self.values[-1] * self.counted

    def bounds(self) -> Bounds:
        low, high = self.usual_bounds()
        return low, inf if self.explodes else high

    def throw_one(self, dice: Dice) -> tuple[int, list[int]]:
        """Throw one die, and return its value with the faces that made it."""
        if self.die == "66":
            tens, units = dice.roll(6), dice.roll(6)
            return tens * 10 + units, [tens, units]
        sides = FUDGE if self.die == "F" else int(self.die)
        faces = [dice.roll(sides)]
        while self.explodes and faces[-1] == sides:
            faces.append(dice.roll(sides))
        return sum(faces), faces

    def kept(self, values: list[int]) -> list[int]:
        """Return the places of the values that count."""
        ranked = sorted(range(len(values)), key=values.__getitem__, reverse=self.keep > 0)
        return ranked[: self.counted]


class Operation(Struct, frozen=True):
    sign: str
    left: "Expression"
    right: "Expression"

    def __str__(self) -> str:
        multiplies = self.sign in "*/"
        left = _bracketed(self.left, "+-" if multiplies else "")
        # Division rounds down, so -(1d6/2) isn't -1d6/2.
        negates = self.sign == "-" and left == "0"
        right = _bracketed(self.right, "+-*/" if multiplies or negates else "+-")
        if right.startswith("-"):
            right = f"({right})"
        return f"{'' if negates else left}{self.sign}{right}"


Expression = int | Handful | Operation


def _bracketed(expression: Expression, signs: str) -> str:
    looser = isinstance(expression, Operation) and expression.sign in signs
    return f"({expression})" if looser else str(expression)


def parts_of(expression: Expression) -> Iterator[Expression]:
    """Yield an expression and all that is inside it, from left to right."""
    yield expression
    if isinstance(expression, Operation):
        yield from parts_of(expression.left)
        yield from parts_of(expression.right)


def bounds_of(expression: Expression, of_dice: Callable[[Handful], Bounds]) -> Bounds:
    """Return the least and the most that an expression comes to, given those of its dice."""
    if isinstance(expression, int):
        return expression, expression
    if isinstance(expression, Handful):
        return of_dice(expression)
    low, high = bounds_of(expression.left, of_dice)
    least, most = bounds_of(expression.right, of_dice)
    if expression.sign in "+-":
        return (low + least, high + most) if expression.sign == "+" else (low - most, high - least)
    if expression.sign == "/" and least <= 0 <= most:
        raise Refusal(f"{expression.right} could be 0, and nothing can be divided by 0.")
    corners = [_corner(expression.sign, a, b) for a in (low, high) for b in (least, most)]
    return min(corners), max(corners)


def _corner(sign: str, left: float, right: float) -> float:
    """Multiply or divide two bounds. Python has no answer for 0 × infinity, or infinity // 2."""
    if not left or not right:
        return 0
    return left * right if sign == "*" or abs(left) == inf else left // right


class Target(Struct, frozen=True):
    """A number that the total must meet, or with `counts`, that each die is compared with."""

    sign: str
    number: int
    counts: bool = False

    def __str__(self) -> str:
        return f"{'count ' if self.counts else ''}{self.sign} {self.number}"

    def met_by(self, value: int) -> bool:
        return COMPARISONS[self.sign](value, self.number)


class Throw(NamedTuple):
    faces: tuple[int, ...]
    dropped: tuple[int, ...]  # Places in `faces`.
    total: int
    passed: bool | None = None


class Notation(Struct, frozen=True):
    """One roll of free dice."""

    expression: Expression
    target: Target | None = None

    def __str__(self) -> str:
        return f"{self.expression} {self.target}" if self.target else str(self.expression)

    @property
    def handfuls(self) -> list[Handful]:
        return [each for each in parts_of(self.expression) if isinstance(each, Handful)]

    @property
    def counting(self) -> Target | None:
        """The target that each die is compared with, if dice are counted instead of added."""
        return self.target if self.target and self.target.counts else None

    @property
    def passing(self) -> Target | None:
        """The target that the total passes or fails, if it has one."""
        return self.target if self.target and not self.target.counts else None

    def bounds(self) -> tuple[int, int]:
        """Return the least total and the greatest, if no die explodes."""
        if self.counting:
            return 0, sum(each.counted for each in self.handfuls)
        low, high = bounds_of(self.expression, Handful.usual_bounds)
        return int(low), int(high)

    def throw(self, dice: Dice) -> Throw:
        """Throw each die in the order written, and work out the total."""
        faces: list[int] = []
        dropped: list[int] = []

        def total_of(expression: Expression) -> int:
            if isinstance(expression, Operation):
                left, right = total_of(expression.left), total_of(expression.right)
                return ARITHMETIC[expression.sign](left, right)
            if isinstance(expression, int):
                return expression
            total = 0
            for score, its_faces in self._scores(expression, dice):
                if score is None:
                    dropped.extend(range(len(faces), len(faces) + len(its_faces)))
                total += score or 0
                faces.extend(its_faces)
            return total

        total = total_of(self.expression)
        if abs(total) > LARGEST_RESULT:
            raise Refusal(f"Those dice exploded past the limit of {LARGEST_RESULT:,}.")
        passed = self.passing.met_by(total) if self.passing else None
        return Throw(tuple(faces), tuple(dropped), total, passed)

    def _scores(self, handful: Handful, dice: Dice) -> Iterator[tuple[int | None, list[int]]]:
        """Yield what each die adds, or None if it doesn't count, with its faces."""
        thrown = [handful.throw_one(dice) for _ in range(handful.number)]
        kept = set(handful.kept([value for value, _ in thrown]))
        for place, (value, faces) in enumerate(thrown):
            if place not in kept:
                yield None, faces
            elif not self.counting:
                yield value, faces
            else:
                # Where dice are counted, an explosion is another die, and not a larger one.
                each_die = [(f, [f]) for f in faces] if handful.explodes else [(value, faces)]
                for shown, its_faces in each_die:
                    yield 1 if self.counting.met_by(shown) else None, its_faces
