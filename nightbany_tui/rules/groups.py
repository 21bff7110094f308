"""Group tasks: many rolls, pooled into one result."""

from collections import Counter
from functools import lru_cache
from typing import NamedTuple

from nightbany_tui.rules.ladder import LADDER_TOP, Odds, Outcome, weights
from nightbany_tui.rules.tasks import Forecast, endings

FEWEST_MEMBERS = 2
MOST_MEMBERS = 12
PERSONAL_ROUNDS = 3
PERSONAL_MARK = 4


class Scoring(NamedTuple):
    """How increments become progress. Members' scores add up, and the sum is read as progress."""

    planned: int
    personal: bool = False

    def worth(self, increments: int) -> int:
        """What one roll adds to its roller's points."""
        if self.planned <= 3 and increments and not self.personal:
            return LADDER_TOP // self.planned + increments - 1
        return increments

    def score(self, points: int) -> int:
        return int(points >= PERSONAL_MARK) if self.personal else points

    def progress(self, score: int) -> int:
        if self.planned > LADDER_TOP and not self.personal:
            score = LADDER_TOP * score // self.planned
        return min(score, LADDER_TOP)


class Seat(NamedTuple):
    """One member: their points so far, and the odds of each roll they have yet to make."""

    points: int
    to_come: tuple[Odds, ...]


def forecast_group(scoring: Scoring, seats: list[Seat]) -> Forecast:
    enough = max(scoring.planned, LADDER_TOP)  # Any higher score is 6 all the same.
    scores, total = {0: 1}, 1
    for seat in seats:
        own, out_of = _own_scores(scoring, seat)
        scores, total = _add(scores, own, enough), total * out_of
    ways: Counter[int] = Counter()
    for score, count in scores.items():
        ways[scoring.progress(score)] += count
    return Forecast(endings(ways, total))


@lru_cache(maxsize=512)
def _own_scores(scoring: Scoring, seat: Seat) -> tuple[dict[int, int], int]:
    points, total = {seat.points: 1}, 1
    for odds in seat.to_come:
        shares, out_of = weights(odds)
        one_roll: Counter[int] = Counter()
        for outcome in Outcome:
            one_roll[scoring.worth(outcome.increments)] += shares.get(outcome, 0)
        points, total = _add(points, one_roll, max(scoring.planned, LADDER_TOP)), total * out_of
    scores: Counter[int] = Counter()
    for reached, count in points.items():
        scores[scoring.score(reached)] += count
    return scores, total


def _add(first: dict[int, int], second: dict[int, int], most: int) -> dict[int, int]:
    sums = [0] * (max(first) + max(second) + 1)
    for one, one_ways in first.items():
        for other, other_ways in second.items():
            sums[one + other] += one_ways * other_ways
    return {value: ways for value, ways in enumerate([*sums[:most], sum(sums[most:])]) if ways}
