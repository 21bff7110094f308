"""Free dice: random expressions are read, printed, thrown and forecast as icepool has them."""

import operator
from fractions import Fraction

import pytest
from hypothesis import assume, given
from hypothesis import strategies as st
from icepool import Die, d

from nightbany_tui.rules.dice import chances
from nightbany_tui.rules.free_dice.odds import chances_of_totals
from nightbany_tui.rules.free_dice.parser import read_notation
from nightbany_tui.support.incremental import run_to_end
from tests.engine.strategies import fuzzing

DICE = {"2": d(2), "3": d(3), "6": d(6), "F": Die([-1, 0, 1])}
SIGNS = {"+": operator.add, "-": operator.sub, "x": operator.mul, "/": operator.floordiv}
COMPARISONS = {">=": operator.ge, ">": operator.gt, "<=": operator.le, "<": operator.lt}


def totals_of(text):
    return run_to_end(chances_of_totals(read_notation(text)))


def exactly(die):
    return {n: Fraction(ways, die.denominator()) for n, ways in die.items() if ways}


@st.composite
def handfuls(draw):
    name, number = draw(st.sampled_from(sorted(DICE))), draw(st.integers(1, 4))
    if number == 1 or draw(st.booleans()):
        return f"{number}d{name}", number @ DICE[name]
    how, n = draw(st.sampled_from(["kh", "kl", "dh", "dl"])), draw(st.integers(1, number - 1))
    keep = DICE[name].highest if how in ("kh", "dl") else DICE[name].lowest
    return f"{number}d{name}{how}{n}", keep(number, n if how[0] == "k" else number - n)


@st.composite
def joined(draw, parts):
    (left, first), (right, second) = draw(parts), draw(parts)
    sign = draw(st.sampled_from(sorted(SIGNS)))
    assume(sign != "/" or second.min_outcome() > 0 or second.max_outcome() < 0)
    return f"({left}) {sign} ({right})", SIGNS[sign](first, second)


numbers = st.integers(-9, 12).map(lambda n: (str(n), Die([n])))
expressions = st.recursive(handfuls() | numbers, joined, max_leaves=4).filter(lambda e: "d" in e[0])


@fuzzing(150)
@given(expressions, st.sampled_from(sorted(COMPARISONS)), st.integers(-3, 20))
def test_random_expressions_agree_with_icepool(expression, sign, target):
    text, expected = expression
    notation = read_notation(f"{text} {sign} {target}")
    totals = run_to_end(chances_of_totals(notation))
    assert totals.chances == exactly(expected)
    assert totals.success == COMPARISONS[sign](expected, target).probability(True)
    assert notation.bounds() == (expected.min_outcome(), expected.max_outcome())
    assert totals_of(str(notation)) == totals
    if sum(each.number for each in notation.handfuls) <= 4:
        assert chances(lambda dice: notation.throw(dice).total) == totals.chances


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("1+2*d6-d4/2", 1 + 2 * d(6) - d(4) // 2),
        ("12/d3*2", 12 // d(3) * 2),
        ("-d4*2", -d(4) * 2),
        ("d66", d(6) * 10 + d(6)),
        ("20d20kh3", d(20).highest(20, 3)),
        ("d20+d4 adv", d(20).highest(2) + d(4)),
        ("5d10 count >= 8", 5 @ (d(10) >= 8)),
        ("4d6kl2+d8 count < 3", d(6).pool(4).lowest(2).keep_outcomes([1, 2]).size() + (d(8) < 3)),
        ("3d6! count <= 2", 3 @ (d(5) <= 2)),
    ],
)
def test_precedence_keeping_and_counting_agree_with_icepool(text, expected):
    assert totals_of(text).chances == exactly(expected)


@pytest.mark.parametrize(
    ("text", "passes"),
    [
        ("3d6! >= 25", 3 @ d(6).explode(depth=9) >= 25),
        ("d4!*2-d6 < 30", d(4).explode(depth=9) * 2 - d(6) < 30),
        ("4d10!kh2 > 30", d(10).explode(depth=5).highest(4, 2) > 30),
    ],
)
def test_dice_that_explode_have_an_exact_chance_of_passing(text, passes):
    totals = totals_of(text)
    assert (totals.success, totals.endless) == (passes.probability(True), True)


def test_each_explosion_counts_as_another_die():
    one = Die([0] * 4 + [1] + [1 + Die([0] * 4 + [1] + [1 + (d(6) >= 5)])])
    assert [totals_of("2d6! count >= 5").chances[n] for n in (0, 1, 2)] == [
        (2 @ one).probability(n) for n in (0, 1, 2)
    ]


@pytest.mark.parametrize("text", ["d6!-d6!", "1000d1000", "d1000000", "1000d6kh500", "d999*d999"])
def test_dice_that_fall_too_many_ways_are_not_worked_out(text):
    assert totals_of(text) is None


@pytest.mark.parametrize("text", ["0 - 1d6/2", "-(1d6/2)", "-(1d6/2*3) + 1", "-1d6/2"])
def test_a_negated_quotient_is_written_so_that_it_rounds_as_it_did(text):
    assert totals_of(str(read_notation(text))) == totals_of(text)
