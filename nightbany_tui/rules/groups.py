"""Group tasks: many rolls, pooled into one result."""

from collections import Counter
from functools import lru_cache
from math import prod

from msgspec import Struct

from nightbany_tui.rules.ladder import LADDER_TOP, Odds, ladder_odds, weights
from nightbany_tui.rules.tasks import Forecast

FEWEST_MEMBERS = 2
MOST_MEMBERS = 12
MOST_ROUNDS = 20
PERSONAL_ROUNDS = 3
PERSONAL_MARK = 4


class Scoring(Struct, frozen=True):
    """Scoring turns increments into progress, by adding up the members' scores."""

    planned: int
    personal: bool = False

    def worth(self, increments: int) -> int:
        """Return what one roll adds to its roller's points."""
        if self.planned <= 3 and increments and not self.personal:
            return LADDER_TOP // self.planned + increments - 1
        return increments

    def score(self, points: int) -> int:
        return int(points >= PERSONAL_MARK) if self.personal else points

    def progress(self, score: int) -> int:
        if self.planned > LADDER_TOP and not self.personal:
            score = LADDER_TOP * score // self.planned
        return min(score, LADDER_TOP)


class Seat(Struct, frozen=True):
    """A seat holds one member's points so far, and the odds of each roll still to come."""

    points: int
    to_come: tuple[Odds, ...]


def forecast_group(scoring: Scoring, seats: list[Seat]) -> Forecast:
    ways: Counter[int] = Counter()
    for score, count in enumerate(_sums([_own_scores(scoring, seat) for seat in seats])):
        ways[scoring.progress(score)] += count
    return Forecast(ladder_odds(ways))


@lru_cache(maxsize=512)
def _own_scores(scoring: Scoring, seat: Seat) -> Counter[int]:
    rolls = [_worths(scoring, odds) for odds in seat.to_come]
    scores: Counter[int] = Counter()
    for points, count in enumerate(_sums(rolls), seat.points):
        scores[scoring.score(points)] += count
    return scores


@lru_cache(maxsize=512)
def _worths(scoring: Scoring, odds: Odds) -> Counter[int]:
    worths: Counter[int] = Counter()
    for outcome, share in weights(odds).items():
        worths[scoring.worth(outcome.increments)] += share
    return worths


def _sums(parts: list[Counter[int]]) -> list[int]:
    """Count the ways to reach each sum from 0 up, given the ways that each part has each value.

    Written as the digits of one long number, the ways for a sum are the digits of the product.
    """
    digit = prod(part.total() for part in parts).bit_length() // 8 + 1
    numbers = (sum(ways << 8 * digit * value for value, ways in part.items()) for part in parts)
    digits = prod(numbers).to_bytes(digit * (sum(map(max, parts)) + 1), "little")
    return [
        int.from_bytes(digits[at : at + digit], "little") for at in range(0, len(digits), digit)
    ]
