"""Our odds are exact, and agree with icepool's."""

from fractions import Fraction
from itertools import product

import icepool
import pytest

from nightbany_tui.rules.bany import Pool, gather, reroll_odds
from nightbany_tui.rules.dice import D20ForD6, TypedDice, chances
from nightbany_tui.rules.free_dice.parser import read_notation
from nightbany_tui.rules.groups import Scoring, Seat, forecast_group
from nightbany_tui.rules.ladder import ladder_odds
from nightbany_tui.rules.nightsky import Check
from nightbany_tui.rules.roll_methods import odds_of
from nightbany_tui.rules.tasks import forecast_task
from nightbany_tui.support.refusal import Refusal
from tests.rules import reference
from tests.rules.reference import bany, nightsky, odds

REROLLS = [(), (1,), (6,), (1, 6)]
POOLS = [(1, False, 0, ()), (2, False, 1, ()), (2, True, 0, (1,)), (1, False, -1, (6,))]


@pytest.mark.parametrize("dice", range(1, 6))
def test_every_pool(dice):
    for terms in product([dice], [False, True], range(-2, 3), REROLLS):
        assert Pool(*terms).odds() == odds(bany(*terms)), terms


@pytest.mark.parametrize("rerolls", REROLLS)
@pytest.mark.parametrize("worse", [False, True])
def test_a_pools_odds_are_those_of_really_casting_it(worse, rerolls):
    pool = Pool(2, worse, 1, rerolls)
    assert pool.odds() == ladder_odds(chances(lambda dice: pool.cast(dice).outcome))


@pytest.mark.parametrize(
    ("pool", "mean"),
    [(Pool(), "7/2"), (Pool(2), "161/36"), (Pool(2, True), "91/36"), (Pool(modifier=1), "13/3")],
)
def test_the_mean_results(pool, mean):
    assert sum(rung * chance for rung, chance in enumerate(pool.odds(), 1)) == Fraction(mean)


@pytest.mark.parametrize(
    ("earned", "dice", "worse"),
    [(4, 2, False), (2, 2, False), (1, 1, False), (0, 2, True), (-3, 2, True)],
)
def test_there_is_never_a_third_die(earned, dice, worse):
    assert gather(earned, 5, set(), most_dice=2, most_modifier=2) == Pool(dice, worse, 2)


@pytest.mark.parametrize("close_calls", [False, True])
def test_nightsky_tests(close_calls):
    for score, difficulty, aids in product([1, 8, 10, 18], [5, 10, 12, 20], [0, 5]):
        check = Check("strength", score, difficulty, aids, 2, close_calls)
        assert check.odds() == odds(nightsky(score + aids, difficulty + 2, close_calls))


@pytest.mark.parametrize(("mine", "theirs"), list(product(POOLS, POOLS[:2])))
def test_opposed_bany_rolls(mine, theirs):
    expected = reference.opposed(bany(*mine), bany(*theirs))
    assert odds_of(Pool(*mine), Pool(*theirs)) == odds(expected)


@pytest.mark.parametrize("close_calls", [False, True])
def test_two_nightsky_characters_compare_totals_by_their_margin(close_calls):
    mine = Check("strength", 13, aids=2, close_calls=close_calls)
    theirs = Check("dexterity", 9, complications=1, close_calls=close_calls)
    margin = ((icepool.d20 + 5) - (icepool.d20 - 2)).reroll([0], depth="inf")
    assert odds_of(mine, theirs) == odds(reference.by_margin(margin, close_calls))


def test_a_d20_contest_in_an_older_save_keeps_the_odds_that_it_had():
    mine, theirs = Check("strength", 13, aids=2), Check("dexterity", 9, complications=1)
    expected = reference.opposed(icepool.d20 + 5, icepool.d20 - 2)
    assert odds_of(mine, theirs, False) == odds(expected)


@pytest.mark.parametrize("rerolls", [(), (1,), (6,), (1, 6)])
@pytest.mark.parametrize("worse", [False, True])
def test_rerolling_the_lowest_die(worse, rerolls):
    pool, keep = Pool(2, worse, -1, rerolls), icepool.lowest if worse else icepool.highest
    for faces in product(range(2, 6), repeat=2):
        expected = keep(bany(rerolls=rerolls), max(faces)) - 1
        assert reroll_odds(pool, pool.cast(TypedDice(faces))) == odds(expected)


def test_across_the_games_places_on_the_ladder_are_compared():
    expected = reference.opposed(bany(2), nightsky(13))
    assert odds_of(Pool(2), Check("strength", 13)) == odds(expected)


def test_a_contest_that_could_only_tie_is_refused():
    with pytest.raises(Refusal, match="tie"):
        odds_of(Pool(modifier=5), Pool(modifier=5))


@pytest.mark.parametrize("terms", POOLS)
@pytest.mark.parametrize(("progress", "rolls"), [(0, 1), (0, 6), (1, 4), (3, 2), (0, 50)])
def test_a_task_with_a_limit(terms, progress, rolls):
    found = forecast_task(progress, Pool(2).odds(), Pool(*terms).odds(), rolls)
    expected = reference.task([bany(2), *[bany(*terms)] * (rolls - 1)], progress)
    assert found.endings == odds(expected)


@pytest.mark.parametrize("terms", POOLS)
@pytest.mark.parametrize("progress", range(4))
def test_a_task_without_a_limit_and_the_rolls_that_it_takes(terms, progress):
    def step(reached):
        return bany(*terms).map(lambda rung: reference.task_step(reached, rung))

    found = forecast_task(progress, Pool(*terms).odds(), Pool(*terms).odds(), None)
    assert found.endings == odds(icepool.map(step, progress, repeat="inf"))
    assert found.rolls == icepool.mean_time_to_absorb(step, progress)


def test_a_task_that_no_roll_can_win_has_no_expected_length():
    hopeless = Pool(modifier=-3).odds()
    found = forecast_task(3, hopeless, hopeless, None)
    assert (found.success, found.rolls, sum(found.endings)) == (0, None, 1)


@pytest.mark.parametrize(
    ("members", "rounds"), [(2, 1), (3, 1), (4, 1), (5, 1), (6, 1), (2, 3), (7, 1), (4, 3), (12, 5)]
)
def test_each_row_of_the_group_table(members, rounds):
    party = [POOLS[seat % len(POOLS)] for seat in range(members)]
    seats = [Seat(0, (Pool(*terms).odds(),) * rounds) for terms in party]
    expected = reference.group([bany(*terms) for terms in party], rounds)
    assert forecast_group(Scoring(members * rounds), seats).endings == odds(expected)


@pytest.mark.parametrize("members", [2, 3, 4, 8])
def test_a_personal_group(members):
    found = forecast_group(Scoring(members * 3, True), [Seat(0, (Pool().odds(),) * 3)] * members)
    assert found.endings == odds(reference.personal([bany()] * members))


def test_a_d20_stands_in_evenly_for_a_d6():
    faces = [D20ForD6(TypedDice([1, 2, face])).roll(6) for face in range(3, 21)]
    assert faces == sorted([*range(1, 7)] * 3)


@pytest.mark.parametrize(
    ("text", "die"),
    [
        ("2d6 + 1", 2 @ icepool.d6 + 1),
        ("4d4kh3", icepool.d4.highest(4, 3)),
        ("2d20kl1", icepool.d20.lowest(2)),
        ("D20+5-D6", icepool.d20 + 5 - icepool.d6),
        ("d66", icepool.d6 * 10 + icepool.d6),
        ("d%", icepool.d100),
        ("4dF", 4 @ (icepool.d3 - 2)),
    ],
)
def test_free_dice(text, die):
    found = chances(lambda dice: read_notation(text).throw(dice).total)
    assert found == {total: die.probability(total) for total in die.outcomes()}
