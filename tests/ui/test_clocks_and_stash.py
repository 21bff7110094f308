import pytest

from tests.ui.scenes import PARTY


def test_the_panes_are_there_only_when_they_hold_something(start):
    window = start(*PARTY)
    window.lacks("Clocks", "Stash")
    window.enter("/clock Alarm 4", "/tick alarm", "/gain stash oil 2")
    assert "●○○○" in window.panes
    assert "2 oil" in window.panes


def test_a_clock_is_kept_by_keys(start):
    window = start("/clock Torch 6 every:10m")
    window.enter("/look torch")
    window.press("tab", "+", "+", "-")
    window.shows("1 of 6", "Day 1, 08:50")
    window.press("e")
    window.submit(size="9", every="")
    window.press("H")
    (clock,) = window.state.clocks.values()
    assert (clock.size, clock.every, clock.id in window.state.hidden) == (9, 0, True)
    window.press("0", "X")
    assert not window.state.clocks


def test_the_stash_hands_over_by_a_form(start):
    window = start(*PARTY, "/gain stash oil 2")
    window.click("2 oil")
    window.press("g")
    window.submit(taker="Kit", thing="oil")
    assert window.state.stash.count("oil") == 1


def test_the_preview_of_a_wait_ends_where_a_clock_fills(start):
    window = start(*PARTY, "/expose ash hypothermia", "/clock Torch 6 every:10m")
    window.type("/wait 3d")
    assert "1h passes" in window.tray
    assert "Torch is full" in window.tray
    assert "dies" not in window.tray


@pytest.mark.parametrize(
    ("made", "line", "told"),
    [
        ('/clock "Torch 1" 6', "/tick torch", "Torch 1: 0 → 1 of 6"),
        ('/task "Door 1"', "@kit Can I? #door nimble = 6", "Door 1: 0 → "),
        ('/gain kit "slot 1" 2', "/spend kit slot", "slot 1: 2 → 1"),
    ],
)
def test_a_name_s_number_is_kept_apart_from_its_count(start, made, line, told):
    start("/pc Kit attr:Nimble", made, line).shows(told)
