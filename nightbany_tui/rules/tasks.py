"""Extended tasks: progress from 0 to 6, and how a task is likely to end."""

from collections import Counter, defaultdict
from collections.abc import Callable
from fractions import Fraction
from functools import lru_cache

from msgspec import Struct

from nightbany_tui.rules.ladder import (
    LADDER_TOP,
    SUCCESS,
    Odds,
    Outcome,
    ladder_odds,
    success,
    weights,
)

Step = Callable[[int, Outcome], int]


class Forecast(Struct, frozen=True):
    endings: Odds
    rolls: Fraction | None = None  # Expected, for a task without a limit that can be won.

    @property
    def success(self) -> Fraction:
        return success(self.endings)


def progress_after(progress: int, outcome: Outcome) -> int:
    """Return where one roll leaves a task. Once begun, it can't fall back to nothing."""
    change = -1 if outcome is Outcome.NO_AND else outcome.increments
    floor = min(progress, 1)
    return max(floor, min(LADDER_TOP, progress + change))


def minion_after(progress: int, outcome: Outcome) -> int:
    """Return where one roll leaves a minion. One success ends it, and is its result."""
    return max(int(outcome), progress) if outcome.succeeds else progress


@lru_cache(maxsize=512)
def forecast_task(
    progress: int, first: Odds, later: Odds, rolls: int | None, step: Step = progress_after
) -> Forecast:
    """Forecast a task that stops at 4, or after `rolls`. A boon may make the first roll differ."""
    if rolls is None:
        return _without_limit(progress, first, later, step)
    ways = Counter({progress: 1})
    first_moves, later_moves = _moves(first, step), _moves(later, step)
    for roll in range(rolls):
        moves = later_moves if roll else first_moves
        before, ways = ways, Counter()
        for reached, count in before.items():
            for after, share in moves[reached].items():
                ways[after] += count * share
    return Forecast(ladder_odds(ways))


def one_more(progress: int, odds: Odds, step: Step) -> Counter[int]:
    """Count the ways that one more roll leads to each amount of progress, even past a success."""
    ways: Counter[int] = Counter()
    for outcome, share in weights(odds).items():
        ways[step(progress, outcome)] += share
    return ways


@lru_cache(maxsize=512)
def _moves(odds: Odds, step: Step) -> list[Counter[int]]:
    """List where each amount of progress leads, in a task that stops once it is a success."""
    going = [one_more(progress, odds, step) for progress in range(SUCCESS)]
    return going + [Counter({won: going[0].total()}) for won in range(SUCCESS, LADDER_TOP + 1)]


def _without_limit(progress: int, first: Odds, later: Odds, step: Step) -> Forecast:
    if progress >= SUCCESS:
        return Forecast(ladder_odds({progress: 1}), Fraction(0))
    start = -1
    # leads[a][b] is the chance that play at `a` next stands at `b`, costing rolls[a] on average.
    leads = {at: _leads(later, at, step) for at in range(SUCCESS)}
    leads[start] = _leads(first, progress, step)
    rolls = dict.fromkeys(leads, Fraction(1))
    # Cut out each unfinished rung in turn, passing on what went through it.
    for rung in reversed(range(SUCCESS)):
        onward = leads.pop(rung)
        leaving = 1 - onward.pop(rung, Fraction(0))
        if not leaving:
            continue  # Nothing moves it from here, so this is an ending.
        for source, its_leads in leads.items():
            through = its_leads.pop(rung, Fraction(0)) / leaving
            rolls[source] += through * rolls[rung]
            for after, chance in onward.items():
                its_leads[after] += through * chance
    odds = ladder_odds(leads[start])
    return Forecast(odds, rolls[start] if success(odds) == 1 else None)


def _leads(odds: Odds, progress: int, step: Step) -> dict[int, Fraction]:
    ways = _moves(odds, step)[progress]
    return defaultdict(Fraction, {to: Fraction(n, ways.total()) for to, n in ways.items()})
