"""A round's offers in the tray, at the smallest size."""

from unittest.mock import patch

import pytest

from nightbany_tui.engine.commands.dispatch import dispatch
from nightbany_tui.engine.play.offers import offers
from nightbany_tui.storage.save_format import decode
from tests.ui.driver import SMALL

CREW = "Bronwyn Charolis Kit Mae Synthia Ctrl-A Biron Dade Anselm Nadira Ilse Maximilian"
NAMES = CREW.split()


@pytest.fixture
def round_of(start):
    def round_of(size, faces):
        lines = [*(f"/pc {name}" for name in NAMES[:size]), "/group Haul rounds:2"]
        window = start(*lines, size=SMALL)
        window.play(f"/round = {faces}", "They heave.")
        return window

    return round_of


def test_a_small_round_shows_each_rollers_first_offers(round_of):
    window = round_of(3, "1 6 5")
    assert "1.1) and what?" in window.tray.splitlines()[1]
    window.click("2.2) trade: +1 for Kit")
    assert [window.state.name(each.who) for each in window.state.boons.values()] == ["Kit"]


def test_every_offer_of_twelve_rollers_can_be_clicked(round_of):
    window = round_of(12, "1 6 " * 6)
    reached = set()
    for place in range(1, 13):
        window.click_at(*window.targets()[f"/take {place}"])
        reached |= set(window.targets())
        window.click("all rolls")
    assert {f"/take {number}" for number in offers(window.state)} <= reached


def test_typing_a_rolls_number_lists_its_offers(round_of):
    window = round_of(12, "5 " * 11 + "4")
    window.type("/take 12")
    assert "Maximilian Yes, but" in window.tray
    assert "12.6) wounded" in window.tray
    window.play(".6")
    assert [window.state.name(c.who) for c in window.state.conditions.values()] == ["Maximilian"]


def test_a_rerolled_member_comes_to_the_front_and_the_journal_drops_the_old_result(round_of):
    window = round_of(2, "1 5")
    assert "NO,\xa0AND" in window.journal
    window.play("/reroll = 4")
    assert "1.1) but what?" in window.tray
    assert "NO,\xa0AND" not in window.journal
    window.play("/undo")
    assert "NO,\xa0AND" in window.journal


def test_the_tray_says_when_a_roll_would_miss_the_group_that_waits_for_it(start):
    window = start("/pc Kit", "/pc Pip", "/group Swim")
    for line in ("@party Do we swim clear?", "@kit Can I swim clear?"):
        window.type(line)
        assert "for the group, add #Swim" in window.tray
        window.type(" #swim")
        assert "for the group" not in window.tray
        window.press("ctrl+u")


def test_a_round_decided_while_it_waits_for_enter_is_the_round_that_enter_would_give(start):
    party = ("/pc Kit", "/pc Mae", "/pc Bo", "/group Haul rounds:5")
    window = start(*party)
    with patch("nightbany_tui.workspace.workspace.dispatch", wraps=dispatch) as decided:
        window.type("/round")
        decided.reset_mock()
        window.press("enter")
    assert not decided.called
    window.type("/round")
    window.workspace.play("? Does it rain?")  # What was prepared is now out of date.
    window.press("enter")
    window.type("/round")
    window.press("ctrl+u")
    window.play("3d6")
    saved = decode(window.workspace.path.read_bytes()).history
    assert list(saved.entries) == list(window.workspace.history.entries)
    plain = start(*party, "/round", "? Does it rain?", "/round", "3d6", campaign="Twin")
    assert [each.events for each in window.workspace.history.standing] == [
        each.events for each in plain.workspace.history.standing
    ]


def test_a_round_decided_before_its_key_is_the_round_that_typing_would_give(start):
    party = ("/pc Kit", "/pc Mae", "/pc Bo", "/group Haul rounds:5")
    window = start(*party)
    window.press("f6")
    with patch.object(window.app.play.view, "slow_line", str):
        with patch("nightbany_tui.workspace.workspace.dispatch", wraps=dispatch) as decided:
            window.press("r")
        assert not decided.called
    window.press("down")
    window.enter("? Does it rain?")
    window.press("f6", "r")
    plain = start(*party, "/round Haul", "? Does it rain?", "/round Haul", campaign="Twin")
    assert [each.events for each in window.workspace.history.standing] == [
        each.events for each in plain.workspace.history.standing
    ]
