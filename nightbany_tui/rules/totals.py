"""The exact chance of each total of free dice."""

from collections import Counter
from fractions import Fraction
from itertools import combinations_with_replacement
from math import comb, factorial, prod

from nightbany_tui.rules.dice import chances
from nightbany_tui.rules.notation import Handful, Notation
from nightbany_tui.rules.unhurried import Unhurried

_MOST_SIDES = 100
_MOST_TOTALS = 400
_MOST_HANDS = 20_000


def chances_of_totals(notation: Notation) -> Unhurried[dict[int, Fraction] | None]:
    """None for dice that explode, or that fall too many ways to be worth charting."""
    sides = [3 if each.die == "F" else int(each.die) for each in notation.handfuls]
    spread = sum(each.number * side for each, side in zip(notation.handfuls, sides, strict=True))
    if max(sides) > _MOST_SIDES or spread > _MOST_TOTALS:
        return None
    ways = Counter({notation.bonus: 1})
    for handful in notation.handfuls:
        if handful.explodes:
            return None
        values = _values(handful)
        if not handful.keep:
            throws = [Counter(values)] * handful.number
        elif comb(len(values) + handful.number - 1, handful.number) <= _MOST_HANDS:
            throws = [(yield from _kept_sums(handful, values))]
        else:
            return None
        for throw in throws:
            before, ways = ways, Counter()
            for total, count in before.items():
                for value, share in throw.items():
                    ways[total + handful.sign * value] += count * share
                yield
    out_of = ways.total()
    return {total: Fraction(ways[total], out_of) for total in sorted(ways)}


def _values(handful: Handful) -> list[int]:
    """What one die can show. Every kind of die shows each of its values equally often."""
    return list(chances(lambda dice: handful.throw_one(dice)[0]))


def _kept_sums(handful: Handful, values: list[int]) -> Unhurried[Counter[int]]:
    sums: Counter[int] = Counter()
    for hand in combinations_with_replacement(values, handful.number):
        orders = factorial(len(hand)) // prod(map(factorial, Counter(hand).values()))
        sums[sum(hand[place] for place in handful.kept(list(hand)))] += orders
        yield
    return sums
