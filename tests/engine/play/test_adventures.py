"""An adventure, its scenes and its deadline."""

import pytest


def test_a_scene_can_be_taken_out_of_its_adventure(table):
    table.play("/adventure Claim", "/task Vault adventure:claim", "/adjust vault adventure:none")
    table.play("/finish vault")
    assert not table.tracker("claim").marks


@pytest.mark.parametrize(("time", "minutes"), [("30m", 360), ("4h", 480)])
def test_a_scenes_own_time_is_part_of_what_the_adventure_allows_it(table, time, minutes):
    table.play(
        "/adventure Claim due:3d time:6h", f"/task Vault rolls:2 time:{time} adventure:claim"
    )
    table.play("? #vault = 5", "? #vault = 5")
    assert table.state.minute == minutes


def test_a_finished_foe_can_be_counted_as_a_scene_but_only_once(table):
    table.play("/adventure Claim", "/foe Thug minion", "? #thug = 5")
    assert "is now a scene of Claim" in table.told("/adjust thug adventure:claim")
    assert (table.tracker("claim").progress, table.state.minute) == (1, 30)
    assert "already counted" in table.refusal("/adjust thug adventure:claim")
    assert "can't be a scene" in table.refusal("/adjust claim adventure:claim")


def test_an_adventure_stays_open_until_its_deadline_for_a_last_short_scene(table):
    table.play("/adventure Claim due:8h time:4h", "/task Vault adventure:claim", "/wait 7h")
    told = table.told("? #claim = 5")
    assert (table.tracker("claim").progress, table.state.minute) == (1, 480)
    assert "out of time" in told
    assert "Vault goes on, but can no longer count for Claim" in told


def test_a_scene_whose_own_time_ends_on_the_deadline_counts(table):
    table.play("/adventure Claim due:1h time:1h", "/task Vault rolls:1 time:1h adventure:claim")
    table.play("/progress vault 4", "? #vault = 5")
    assert table.tracker("claim").progress == 1
