import pytest

from nightbany_tui.reports.exports import export
from nightbany_tui.reports.summary import summary


def filled(table, audience="referee"):
    clocks = summary(table.seen_by(audience).state)["clocks"]
    return {name: each["filled"] for name, each in clocks.items()}


def test_a_clock_ticks_both_ways_and_says_when_it_is_full(table):
    assert table.told("/clock Suspicion 8") == "Clock: Suspicion · 0 of 8"
    assert table.told("/tick sus 1d4 = 3").endswith("Suspicion 0 → 3 of 8")
    table.play("/tick", "/tick sus -1", "/tick sus back 2")
    assert table.told("/tick suspicion 20").splitlines() == [
        "Suspicion is full · 1 → 8 of 8",
        "  It had room for 7 of the 20 ticks.",
    ]
    assert "is full" in table.refusal("/tick suspicion")
    table.play("/undo")
    table.reopen()
    assert filled(table) == {"Suspicion": 1}


@pytest.mark.parametrize(
    "line",
    [
        *("/clock Doom", "/clock Doom 0", "/clock Doom 1000001", "/clock Doom 4 5"),
        *("/clock Doom 4 10m", "/clock Doom 4 filled:5", "/clock Doom 4 every:0m"),
        "/clock Doom -4",
        *("/tick alarm -1", "/tick alarm 0", "/tick alarm 1 2", "/tick alarm twice", "/tick doom"),
    ],
)
def test_a_line_about_a_clock_is_understood_whole_or_refused(table, line):
    table.play("/clock Alarm 4")
    table.refusal(line)


def test_a_wait_stops_when_a_clock_fills(table):
    table.play("/wait 7m", "/clock Torch 6 every:10m", "/clock Hunger 9 every:25m", "/wait 9m")
    assert filled(table) == {"Torch": 0, "Hunger": 0}
    assert "Torch is full · 0 → 6 of 6 · the wait stops here" in table.told("/wait 3h")
    assert (table.state.minute, filled(table)) == (67, {"Torch": 6, "Hunger": 2})
    table.play("/wait next")
    assert table.state.minute == 7 + 9 * 25


def test_no_test_is_rolled_past_the_minute_that_a_clock_fills(table):
    table.play("/pc Ash str:9 dex:9 vit:18 int:9 pre:9", "/expose ash hypothermia")
    table.play("/clock Dawn 1 every:5m", "/wait 1w")
    assert table.state.minute == 5
    assert "test" not in table.journal().splitlines()[-2]


def test_a_roll_takes_its_whole_time_and_ticks_clocks(table):
    table.play("/clock Torch 2 every:10m", "/task Dig time:1h", "? #dig")
    assert (table.state.minute, filled(table)) == (60, {"Torch": 2})


def test_a_million_ticks_are_one_event(table):
    table.play("/clock Age 1000000 every:1m")
    assert len(table.play("/wait 200w").entry.events) == 2
    assert table.state.minute == 1_000_000


def test_a_clock_is_changed_restarted_renamed_and_removed(table):
    table.play("/clock Torch 6 every:10m", "/wait 1h", "/wait 5m")
    assert "starts it afresh" in table.refusal("/clock Torch 6 every:10m")
    table.play("/clock torch filled:0", "/wait 39m", "/rename torch Lamp")
    assert filled(table) == {"Lamp": 3}
    table.play("/clock lamp 2")
    assert filled(table) == {"Lamp": 2}
    table.play("/clock lamp 5 every:none", "/wait 1d")
    assert "2 of 5" in export(table.workspace.history, "", "md", "players")
    table.play("/remove lamp")
    assert filled(table) == {}


def test_a_hidden_clock_stops_a_wait_without_saying_why(table):
    table.play("/secret /clock Ritual 4 every:1h", "/tick ritual")
    assert "no clock" in table.refusal("/wait next")
    table.play("/wait 8h")
    assert table.journal("players") == "3h passes · Day 1, 11:00"
    assert filled(table, "players") == {}
    table.play("/reveal ritual")
    assert table.journal("players").endswith("\nClock: Ritual · 4 of 4 · ticks every 1h · full")
    table.play("/hide ritual")
    assert "Ritual" not in table.journal("players")
