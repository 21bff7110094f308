"""Group tasks."""

import pytest

from nightbany_tui.rules.bany import Pool
from nightbany_tui.rules.ladder import Outcome


@pytest.fixture(autouse=True)
def crew(table):
    table.play("/pc Ctrl-A", "/pc Biron", "/pc Synthia", "/pc Dade")


def test_three_hackers_get_in_and_leave_a_trace(table):
    table.play("/group Gibson ctrl biron synthia subgoals:access,password,trace")
    table.play("@synthia #gibson = 5", "@ctrl #gibson = 4", "@biron #gibson = 2")
    table.play("/subgoal gibson access yes", "/subgoal gibson password yes")
    assert "no successes left" in table.refusal("/subgoal gibson trace yes")
    assert (table.tracker("gibson").outcome, table.tracker("gibson").open) == (4, False)


def test_twelve_dice_over_three_days_in_a_dungeon(table):
    table.play("/group Dungeon rounds:3 time:1d", "/round dungeon = 5 6 1 2")
    table.play("/round dungeon = 4 3 4 5", "/round dungeon = 2 5 4 3")
    assert (table.tracker("dungeon").progress, table.state.minute) == (4, 3 * 24 * 60)


def test_a_member_rolls_once_a_round_and_no_one_else_does(table):
    table.play("/group Gibson ctrl biron", "@ctrl #gibson")
    assert "Still to roll: Biron" in table.refusal("@ctrl #gibson")
    assert "isn't a member" in table.refusal("@dade #gibson")


def test_personal_marks_count_those_with_four_increments(table):
    assert "can't be won" in table.told("/group Three ctrl biron synthia personal")
    assert "hardly" in table.told("/group Four personal")
    table.play("/round four = 6 6 5 1", "/round four = 6 5 5 6", "/round four = 1 5 5 5")
    assert table.tracker("four").progress == 2


def test_a_personal_mark_takes_four_increments_however_short_the_group(table):
    table.play("/group Pair ctrl biron personal rounds:1", "/round pair = 6 6")
    assert table.tracker("pair").progress == 0


def test_riders_go_to_those_yet_to_roll_then_to_the_next_round_then_to_oneself(table):
    def banes():
        return [label for label in table.offers().values() if "-1" in label]

    table.play("/group Door ctrl biron synthia rounds:2", "@ctrl #door", "@biron #door = 4")
    assert banes() == ["-1 for Synthia"]
    table.play("@synthia #door = 4")
    assert banes() == ["-1 for Ctrl-A", "-1 for Biron"]
    table.play("/round door = 2 2 4")
    assert banes() == ["Synthia: -1 next roll"]


def test_a_yes_and_trades_a_step_for_a_teammates_boon(table):
    table.play("/group Door", "@ctrl #door = 6")
    table.take("trade: +1 for Dade")
    assert table.tracker("door").progress == 1
    assert table.roll("@dade #door").way == Pool(modifier=1)


def test_a_traded_reroll_is_taken_back_with_the_roll_that_bought_it(table):
    table.play("/group Door", "@biron #door = 2", "@ctrl #door = 6")
    table.take("reroll Biron", "= 6")
    assert table.tracker("door").progress == 3
    table.play("/overrule no")
    assert [mark.outcome for mark in table.tracker("door").marks] == [Outcome.NO, Outcome.NO]


def test_a_trade_on_the_last_roll_gives_one_ending(table):
    table.play("/group Door ctrl biron", "/round door = 2 6")
    table.take("reroll Ctrl-A", "= 5")
    assert table.journal().count("ends") == 1
    assert (table.tracker("door").progress, table.tracker("door").open) == (6, False)


def test_cooking_at_a_demon_is_void_until_the_referee_relents(table):
    table.play("/group Banish", "@ctrl #banish = 6", "/void banish ctrl")
    assert table.tracker("banish").progress == 0
    table.play("/void banish ctrl")
    assert table.tracker("banish").progress == 2


def test_someone_passed_over_has_no_roll_to_count(table):
    table.play("/group Door")
    assert "Dade is passed over" in table.told("/void door dade")
    assert "no roll to count" in table.refusal("/void door dade")


def test_the_dead_are_replaced_or_passed_over(table):
    table.play("/group Door ctrl biron synthia", "/retire synthia")
    assert "Door still counts on Biron" in table.told("/kill biron")
    assert "/replace or /void" in table.refusal("/round door")
    table.play("/replace door biron dade", "/void door synthia", "/round door = 5 5")
    assert table.tracker("door").outcome is Outcome.YES_BUT


def test_a_death_by_the_clock_is_noticed_too(table):
    table.play("/pc Ash str:9 dex:9 vit:1 int:9 pre:9", "/group Door", "/expose ash hypothermia")
    assert "Door still counts on Ash" in table.told("/wait 1h = 1")


def test_a_group_is_not_reopened_without_one_of_its_members(table):
    table.play("/group Door", "/finish door", "/remove Dade")
    assert "left the campaign" in table.refusal("/adjust door reopen")


def test_a_success_that_does_not_move_a_large_group_is_said_to_count(table):
    table.play("/pc Kit", "/pc Mae", "/group Haul rounds:4")
    assert "stays at 0 · counted, but not yet a whole step" in table.told("@kit #haul = 5")
