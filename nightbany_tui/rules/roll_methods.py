"""The ways to reach an outcome, alone or against someone, and the odds of each."""

from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from fractions import Fraction
from functools import lru_cache
from itertools import product
from typing import Any, ClassVar

from nightbany_tui.rules.bany import Pool
from nightbany_tui.rules.dice import Dice, chances
from nightbany_tui.rules.ladder import Odds, Outcome, ladder_odds, weights
from nightbany_tui.rules.nightsky import Check
from nightbany_tui.rules.roll_result import RollResult
from nightbany_tui.support.refusal import Refusal
from nightbany_tui.support.value import Value

TOP_TIER = 9


class Settled(Value, tag="settled", tag_field="is"):
    """This outcome needs no roll."""

    outcome: Outcome

    sides: ClassVar[int] = 0
    attribute: ClassVar[str] = ""
    words: ClassVar[str] = "no roll"

    def why_words(self, why: Sequence[str]) -> str:
        return "; ".join(why)

    def sum_words(self, total: int, *, opposed: bool) -> str:
        return ""

    def cast(self, dice: Dice) -> RollResult:
        return RollResult(self.outcome, int(self.outcome))

    def odds(self) -> Odds:
        return ladder_odds({self.outcome: 1})


RollMethod = Pool | Check | Settled


@lru_cache(maxsize=4096)
def odds_of(way: RollMethod, against: RollMethod | None = None, by_margin: bool = True) -> Odds:
    """Return the odds of a roll. Older saves hold d20 contests that weren't read `by_margin`."""
    return _contest_odds(way, against, by_margin) if against else way.odds()


def across_tiers(gap: int) -> Settled | int:
    """Return the settled outcome, or the advantages, of facing something `gap` tiers up."""
    if abs(gap) >= 3:
        return Settled(Outcome.NO if gap > 0 else Outcome.YES)
    return -gap // 2 if abs(gap) == 2 else 0


def contest(
    mine: RollMethod, theirs: RollMethod, dice: Dice, their_dice: Dice | None = None
) -> tuple[Outcome, list[tuple[RollResult, RollResult]]]:
    """Make an opposed roll, again on a tie. Return the first side's outcome, and each bout."""
    odds_of(mine, theirs)  # Refuses a contest that could only ever tie.
    bouts = []
    while True:
        first, second = mine.cast(dice), theirs.cast(their_dice or dice)
        bouts.append((first, second))
        if lead := _standing(mine, theirs, first) - _standing(theirs, mine, second):
            return _reading(mine, theirs)(lead), bouts


def _contest_odds(mine: RollMethod, theirs: RollMethod, by_margin: bool) -> Odds:
    read = _reading(mine, theirs) if by_margin else _by_lead
    first, second = _standings(mine, theirs), _standings(theirs, mine)
    outcomes: dict[Outcome, Fraction] = defaultdict(Fraction)
    for one, other in product(first, second):
        if one != other:
            outcomes[read(one - other)] += first[one] * second[other]
    if not outcomes:
        raise Refusal("These two could only ever tie. Declare a result instead.")
    return ladder_odds(outcomes)


def _reading(mine: RollMethod, theirs: RollMethod) -> Callable[[int], Outcome]:
    """Choose how a lead is read: as NightSky's margin between two d20s, and else as BANY's."""
    return mine.outcome_at if isinstance(mine, Check) and isinstance(theirs, Check) else _by_lead


def _by_lead(lead: int) -> Outcome:
    winner = Outcome.of(3 + abs(lead))
    return winner if lead > 0 else winner.opposite


def _standing(way: RollMethod, other: RollMethod, cast: RollResult) -> int:
    if isinstance(way, Check) and isinstance(other, Check):
        return cast.total - way.complications
    return cast.outcome


def _standings(way: RollMethod, other: RollMethod) -> Mapping[Any, Fraction | int]:
    if isinstance(way, Check):
        return chances(lambda dice: _standing(way, other, way.cast(dice)))
    return weights(odds_of(way))
