from fractions import Fraction

import pytest
from icepool import Die, d

from nightbany_tui.rules.notation import read_notation
from nightbany_tui.rules.totals import chances_of_totals
from nightbany_tui.rules.unhurried import at_once


@pytest.mark.parametrize(
    ("notation", "expected"),
    [
        ("2d6+1", 2 @ d(6) + 1),
        ("4d6kh3", d(6).highest(4, 3)),
        ("2d20kl1-d4", d(20).lowest(2) - d(4)),
        ("4dF", 4 @ Die([-1, 0, 1])),
        ("d66", d(6) * 10 + d(6)),
    ],
)
def test_the_chance_of_each_total_agrees_with_icepool(notation, expected):
    totals = at_once(chances_of_totals(read_notation(notation)))
    assert totals == {n: Fraction(ways, expected.denominator()) for n, ways in expected.items()}


@pytest.mark.parametrize("notation", ["3d6!", "1000d1000", "d1000000", "20d20kh3"])
def test_dice_that_fall_too_many_ways_are_not_charted(notation):
    assert at_once(chances_of_totals(read_notation(notation))) is None
