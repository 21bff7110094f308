"""The six answers that every roll, task and group ends in."""

from collections import Counter
from collections.abc import Mapping
from enum import IntEnum
from fractions import Fraction
from functools import cached_property, lru_cache
from math import lcm
from typing import Any, TypeVar

Total = TypeVar("Total", bound=int)

LADDER_TOP = 6
SUCCESS = 4

_WORDS = ("No, and", "No", "No, but", "Yes, but", "Yes", "Yes, and")


class Outcome(IntEnum):
    NO_AND = 1
    NO = 2
    NO_BUT = 3
    YES_BUT = 4
    YES = 5
    YES_AND = 6

    def __init__(self, rung: int) -> None:
        self.words = _WORDS[rung - 1]
        self.slug = self.words.lower().replace(", ", "-")
        self.twist = self.words.partition(", ")[2]  # Its "and" or its "but", if it has one.
        self.succeeds = rung >= SUCCESS
        self.increments = 2 if rung == LADDER_TOP else int(self.succeeds)

    @classmethod
    def of(cls, total: int) -> "Outcome":
        return cls(min(max(total, 1), LADDER_TOP))

    @property
    def opposite(self) -> "Outcome":
        """Return what it is for the other side of an opposed roll."""
        return Outcome(LADDER_TOP + 1 - self)


class Odds(tuple[Fraction, ...]):
    """Odds are the chance of each outcome, from No, and up to Yes, and."""

    # Forecasts are cached by their odds, and fractions are slow to hash.
    @cached_property
    def _hash(self) -> int:
        return super().__hash__()

    def __hash__(self) -> int:
        return self._hash


def ladder_odds(ways: Mapping[Total, Any]) -> Odds:
    """Return the odds of each outcome, from the ways, or the chance, of reaching each total."""
    shares: Counter[Outcome] = Counter()
    for total, share in ways.items():
        shares[Outcome.of(total)] += share
    whole = shares.total()
    return Odds(Fraction(shares[outcome], whole) for outcome in Outcome)


@lru_cache(maxsize=512)
def success(odds: Odds) -> Fraction:
    return sum(odds[SUCCESS - 1 :], Fraction(0))


@lru_cache(maxsize=512)
def weights(odds: Odds) -> dict[Outcome, int]:
    """Return odds as numbers of ways, as forecasts are far quicker in whole numbers."""
    total = lcm(*(chance.denominator for chance in odds))
    ways = zip(Outcome, odds, strict=True)
    return {outcome: int(chance * total) for outcome, chance in ways if chance}
