"""NightSky's tests, injuries and clock, and the examples in its text."""

from itertools import count

import pytest
from hypothesis import given
from hypothesis import strategies as st

from nightbany_tui.engine.model.events import Tested as TimedTest
from nightbany_tui.rules.ladder import Outcome
from nightbany_tui.rules.nightsky import Attributes
from tests.engine.strategies import fuzzing
from tests.table import ASH, Table

FRAIL = "/pc Ash str:9 dex:9 vit:2 int:9 pre:9"


def timed(entry):
    return [event for event in entry.events if isinstance(event, TimedTest)]


def test_a_character_is_five_throws_of_three_dice_in_order(table):
    table.play("/pc Ash nightsky = 1 1 1 2 2 2 3 3 3 4 4 4 6 6 6")
    assert table.attributes("ash") == Attributes(3, 6, 9, 12, 18)


def test_with_only_a_d20_each_die_is_a_third_of_it(table):
    table.play("/pc Ash d20 = 2 20 3 5" + " 11" * 12)
    assert table.attributes("ash") == Attributes(8, 9, 9, 9, 9)


def test_eight_and_a_strength_of_thirteen_meet_an_average_difficulty(table):
    table.play(ASH)
    assert "[8] +3 str = 11 vs 10, margin +1" in table.told("@ash str = 8")
    assert table.state.roll.outcome is Outcome.YES


@pytest.mark.parametrize(
    ("terms", "outcome"),
    [
        ("= 5", Outcome.NO_AND),
        ("= 6", Outcome.NO),
        ("= 10", Outcome.YES),
        ("= 15", Outcome.YES_AND),
        ("easy +5 = 1", Outcome.YES),
        ("daunting -1 = 20", Outcome.NO),
        ("dc:12 +2 +1 -2 = 11", Outcome.YES),
    ],
)
def test_the_margin_is_read_on_the_ladder(table, terms, outcome):
    table.play(ASH)
    assert table.roll(f"@ash vit {terms}").outcome is outcome


def test_aids_and_complications_stay_apart(table):
    table.play(ASH)
    assert "+2 aid = 12 vs 10 +5 complication" in table.told("@ash vit +2 -5 = 10")


def test_a_bad_fall_twists_an_ankle_which_spoils_the_next_try(table):
    table.play(ASH, "@ash Can I climb the wall? dex = 2")
    table.take("twisted ankle")
    assert "dexterity 12 → 10, Twisted ankle -2" in table.told("/again = 9")
    assert table.state.roll.outcome is Outcome.NO


def test_being_cold_slows_an_ankles_healing(table):
    table.play(ASH, "/hurt ash twisted", "/hurt ash cold", "/wait 1h = 11")
    assert table.attributes("ash").dexterity == 10
    table.play("/wait 1h = 12")
    assert table.attributes("ash").dexterity == table.character("ash").base.dexterity


def test_hypothermia_stacks_until_shelter_and_then_mends_a_stack_at_a_time(table):
    table.play(ASH, "/expose ash hypothermia")
    assert "2 of 3 failed · Weakened ×2" in table.told("/wait 3h = 9 10 12")
    assert table.attributes("ash") == Attributes(11, 10, 8, 7, 9)
    table.play("/wait 30m", "/shelter ash")
    assert timed(table.play("/wait 59m").entry) == []
    assert "Weakened ×2 → ×1" in table.told("/wait 1m = 12")


def test_someone_soaked_tests_every_quarter_hour(table):
    table.play(ASH, "/expose ash hypothermia every:15m")
    assert [test.minute for test in timed(table.play("/wait 1h").entry)] == [15, 30, 45, 60]


def test_hazards_come_first_then_party_order_then_the_oldest(table):
    table.play(ASH, "/pc Kit", "/hurt kit twisted", "/hurt ash pulled", "/hurt ash twisted")
    table.play("/expose kit hypothermia")
    order = [(table.state.name(t.who), t.name) for t in timed(table.play("/wait 1h").entry)]
    assert order == [
        ("Kit", "Hypothermia"),
        ("Ash", "Pulled muscle"),
        ("Ash", "Twisted ankle"),
        ("Kit", "Twisted ankle"),
    ]


def test_the_dead_take_no_tests_and_healing_does_not_revive(table):
    table.play(FRAIL, "/expose ash hypothermia")
    assert "Ash dies · Day 1, 10:00" in table.told("/wait 8h = 1 1")
    table.play("/heal ash")
    assert "is dead" in table.refusal("@ash str")


def test_without_death_an_attribute_at_zero_must_be_forced(table):
    table.play(FRAIL, "/rule death off", "/hurt ash cold")
    assert "Add force" in table.refusal("@ash vit")
    assert table.roll("@ash vit force = 20").outcome is Outcome.YES
    assert "Ash dies" in table.told("/rule death on")


def test_waiting_until_the_next_test_or_until_someone_heals(table):
    table.play(ASH, "/hurt ash twisted", "/wait 10m", "/wait next = 1")
    assert table.state.minute == 60
    table.play("/wait healed = 1 1 20")
    assert (table.state.minute, table.conditions("ash")) == (240, [])


def test_the_clock_never_runs_back_for_a_condition_that_ran_out_in_retirement(table):
    table.play(ASH, "/hurt ash drunk", "/retire ash", "/wait 1d", "/recall ash", "/wait next")
    assert table.state.minute > 24 * 60
    assert table.conditions("ash") == []


def test_real_dice_are_the_rolls_own_and_then_the_clocks(table):
    table.play(ASH, "/hurt ash twisted", "/task Cabin time:1h")
    assert "d20 is still needed for Ash to recover from Twisted ankle" in table.refusal(
        "@ash str #cabin = 12"
    )
    table.play("@ash str #cabin = 12 10")
    assert (table.tracker("cabin").progress, table.conditions("ash")) == (2, [])


def test_a_condition_keeps_the_definition_that_it_was_given_with(table):
    table.play(ASH, "/define Rot vit-1", "/hurt ash rot", "/define Rot vit-5")
    table.reopen()
    assert table.attributes("ash").vitality == 9


def test_waiting_a_and_then_b_is_waiting_a_plus_b():
    numbers = count()

    def after(seed, waits):
        table = Table(f"Trek {next(numbers)}", seed)
        table.play(ASH, "/pc Kit", "/hurt party twisted", "/expose party hypothermia")
        table.play("/wait 2h10m", "/shelter kit", "/expose ash poison", "/hurt party drunk")
        tests = [test for wait in waits for test in timed(table.play(f"/wait {wait}m").entry)]
        table.workspace.close()
        return tests, table.state

    @fuzzing(25)
    @given(st.integers(0, 999), st.integers(1, 400), st.integers(1, 400))
    def check(seed, a, b):
        assert after(seed, [a, b]) == after(seed, [a + b])

    check()


def test_a_complication_has_one_sign_wherever_it_is_told(table):
    table.play(ASH, "/foe Ogre strong:brawn")
    told = table.told("@ash str brawn #ogre = 10")
    assert "vs 10 +2 complication" in told
    assert "strong front is a +2 complication" in told


def test_advancing_an_attribute_points_to_the_sheet(table):
    table.play(ASH)
    assert "/sheet" in table.refusal("/advance ash int Can plot any burn")
