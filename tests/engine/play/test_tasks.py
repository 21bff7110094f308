"""Tasks, foes, adventures and downtime."""

import pytest

from nightbany_tui.rules.ladder import Outcome


@pytest.fixture(autouse=True)
def kit(table):
    table.play("/pc Kit")


def progress(table, name, *faces):
    for face in faces:
        table.play(f"@kit #{name} = {face}")
    return table.tracker(name).progress


@pytest.mark.parametrize(
    ("faces", "reached"),
    [("1", 0), ("41", 1), ("61", 1), ("23", 0), ("455", 3), ("66", 4), ("5666", 6)],
)
def test_each_outcome_moves_a_task(table, faces, reached):
    table.play("/task Sword")
    assert progress(table, "sword", *faces) == reached
    assert table.tracker("sword").open == (reached < 6)


def test_a_roll_that_ends_on_the_deadline_is_in_time(table):
    table.play("/task Potion time:1h due:2h", "@kit #potion = 6")
    assert "out of time" in table.told("@kit #potion = 6")
    assert (table.tracker("potion").outcome, table.state.minute) == (Outcome.YES_BUT, 120)


def test_a_roll_that_cannot_be_paid_for_is_refused(table):
    table.play("/counter kit coin 3", "/task Potion cost:coin,2", "@kit #potion")
    assert "has 1 coin, and needs 2" in table.refusal("@kit #potion")


def test_steps_and_stakes_are_told_as_they_are_reached(table):
    table.play("/task Name steps:Read,Summon,Bind", '/stakes name no:"It laughs"')
    assert "Read, Summon" in table.told("@kit #name = 6")
    assert "It laughs" in table.told("/finish name")


def test_one_success_ends_a_minion_unless_it_is_a_tier_up(table):
    table.play("/foe Rat minion", "/foe Golem minion tier:1")
    assert (progress(table, "rat", 2, 5), table.tracker("rat").open) == (5, False)
    assert (progress(table, "golem", 5), table.tracker("golem").open) == (1, True)


def test_an_equals_failure_does_not_fell_a_minion(table):
    table.play("/pc Giant tier:1", "/foe Golem minion tier:1")
    progress(table, "golem", 6, 6)
    table.play("@giant #golem = 2")
    assert table.tracker("golem").open


def test_three_hours_at_half_an_hour_are_six_scenes(table):
    table.play('/adventure Reliquary threat:"The dead rise"', "/foe Guard minion adventure:rel")
    progress(table, "guard", 2, 2, 6)
    assert progress(table, "reliquary", 5, 2, 2, 4) == 4
    assert table.tracker("reliquary").open
    progress(table, "reliquary", 5)
    assert (table.tracker("reliquary").open, table.state.minute) == (False, 180)


def test_a_scene_that_ends_after_the_deadline_does_not_count(table):
    table.play("/adventure Rescue due:1h", "/task Door rolls:1 time:2h adventure:rescue")
    table.play("/progress door 5", "@kit #door = 5")
    assert (table.tracker("rescue").progress, table.state.minute) == (0, 120)


def test_two_weeks_of_downtime_side_by_side_take_one(table):
    table.play("/pc Mae", "/downtime kit Forgery", "/downtime mae Garden")
    assert "/wait 1w" in table.refusal("@kit #forgery")
    table.play("/wait 1w", "@kit #forgery = 5", "@mae #garden = 4")
    assert table.state.minute == 7 * 24 * 60
    assert not any(label.startswith("lose 1w") for label in table.offers().values())


def test_a_new_pace_for_downtime_brings_no_rolls_from_the_past(table):
    table.play("/downtime kit Forgery", "/wait 1w", "/adjust forgery time:1d", "@kit #forgery")
    assert "/wait 1d" in table.refusal("@kit #forgery")
    table.play("/finish forgery", "/wait 9w", "/adjust forgery reopen")
    assert "/wait 1d" in table.refusal("@kit #forgery")


def test_none_lifts_any_term_and_survives_reopening(table):
    table.play("/foe Ogre tier:2 rolls:3 strong:brawn")
    assert "tier 2 → none" in table.told("/adjust ogre tier:none rolls:NONE strong:None")
    table.reopen()
    ogre = table.tracker("ogre")
    assert (ogre.tier, ogre.rolls, ogre.strong) == (None, 0, ())


def test_a_slip_in_progress_shows_both_values(table):
    table.play("/task Raft", "/progress raft 5")
    assert "5 → 1" in table.told("/progress raft 1")


def test_steps_quoted_as_one_are_still_steps(table):
    table.play('/task Code steps:"Get close, Hear the tune,Confirm it"')
    assert table.tracker("code").steps == ("Get close", "Hear the tune", "Confirm it")


def test_a_task_that_ends_before_its_deadline_says_why(table):
    table.play("/task Raft due:8h time:4h")
    assert "no time for another roll" in table.told("/wait 5h")


def test_a_task_that_could_stop_gives_the_odds_of_pushing_on(table):
    table.play("/task Reach rolls:3", "/progress reach 4")
    sixths = [chance * 6 for chance in table.answer("/odds #reach").pushing_on]
    assert sixths == [0, 0, 1, 2, 2, 1]


@pytest.mark.parametrize("cost", ["coin,1d4", '"coin, 1D4 + 0"', "co,(1d4+1)-1"])
def test_dice_in_a_cost_are_rolled_once_as_the_task_is_set_up(table, cost):
    table.play("/counter kit coin 10", f"/task Spell cost:{cost} = 3")
    table.play("@kit Can I? #spell = 2", "@kit Can I? #spell = 2")
    assert table.counter("kit", "coin") == 4


@pytest.mark.parametrize(
    ("cost", "reason"),
    [("coin,1d4-1", "can be 0"), ('"2 coin,1d4"', "coin,1d4"), ('"coin 2d6"', "coin,1d4")],
)
def test_a_cost_that_could_be_nothing_or_is_unclear_is_refused(table, cost, reason):
    assert reason in table.refusal(f"/task Spell cost:{cost}")
