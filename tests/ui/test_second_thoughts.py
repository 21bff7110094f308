"""Correcting a roll, and looking back on a session, by keys."""

from tests.table import ASH
from tests.ui.driver import SMALL

PLAY = (ASH, "/task Raft", "@ash Do I lash it? str hard #raft = 11", "? Rain? = 2")


def test_the_preview_shows_the_new_result_and_what_follows(start):
    window = start(*PLAY, size=SMALL)
    window.type("/fix @ash average")
    assert all(each in window.tray for each in ("Do I lash it?", "vs 10", "Raft 0 → 1"))


def test_dice_that_are_still_to_be_rolled_show_only_as_odds(start):
    window = start(*PLAY)
    window.type("/fix likely")
    assert "50% yes" in window.tray
    window.type(" = 6")
    assert "Yes, and" in window.tray
    assert "%" not in window.tray


def test_review_opens_a_form_for_the_chosen_roll(start):
    window = start(*PLAY, size=SMALL)
    window.press("f9", "up", "c")
    window.shows("Do I lash it?")
    window.submit(off="dc:15, #Raft", add="dex +1")
    fixed = window.state.latest
    assert (fixed.total, fixed.way.target, fixed.toward) == (14, 10, 0)


def test_the_dice_screen_opens_a_form_for_someones_latest_roll(start):
    window = start(*PLAY)
    window.press("f4", "down", "c")
    window.submit(faces="20")
    assert window.state.open_trackers[0].progress == 2


def test_a_new_session_shows_the_last_until_play_goes_on(start):
    window = start("/session The dig", "/scene The shaft", *PLAY, size=SMALL)
    window.enter("/session Two")
    window.shows("Recap · Session 1: The dig", "The shaft", "Raft 0/6")
    window.enter("Dawn comes.")
    window.lacks("Recap")
    window.enter("/recap 1")
    window.press("ctrl+l")
    window.shows("Recap · Session 1")


def test_a_recap_worked_out_while_its_line_waits_takes_in_what_is_played_meanwhile(start):
    window = start("/session The dig", "/scene The shaft")
    window.type("/session Two")
    window.workspace.play("/place Old mill")
    window.press("enter")
    window.shows("Recap · Session 1", "The shaft", "Old mill")
    window.enter("/rename old New mill", "/recap 1")
    window.shows("Recap · Session 1", "New mill")


def test_play_from_before_the_first_session_can_be_recapped_as_that_begins(start):
    window = start("/place Old mill", "/session One")
    window.enter("/recap")
    window.shows("Recap · So far", "Old mill")
