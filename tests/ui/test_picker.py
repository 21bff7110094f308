"""The campaign picker, and a campaign open in two windows."""

import pytest

from nightbany_tui.storage import folder
from nightbany_tui.storage.settings import remembered
from tests.table import Table
from tests.ui.driver import SMALL


def shelve(name, *lines):
    table = Table(name)
    table.play(*lines)
    table.workspace.close()
    return table.path


def titles(*, archived=False):
    return sorted(each.title for each in folder.campaigns(archived=archived))


def test_the_first_run_offers_an_example_and_plays_a_copy_of_it(start):
    shipped = [path.read_bytes() for path in folder.examples()]
    window = start(campaign=None, size=SMALL)
    window.shows("Welcome", "example", "New campaign")
    window.press("down", "enter")
    window.play("? Is anyone there?")
    assert window.state.roll.question == "Is anyone there?"
    assert titles() == [window.workspace.title]
    assert [path.read_bytes() for path in folder.examples()] == shipped


@pytest.mark.parametrize("name", ['Kira "Ghost" Vale', "Act 1: Fire/Ice", "../x", "龍の巣", "[/]"])
def test_a_new_campaign_may_have_any_name(start, home, name):
    window = start(campaign=None, size=SMALL)
    window.press("n", *name, "enter")
    window.play("It begins.")
    window.shows(name, "It begins.")
    assert window.workspace.path.parent == home / "campaigns"
    assert remembered().campaign == str(window.workspace.path)


def test_a_name_that_is_taken_or_empty_is_refused_in_the_form(start):
    window = start()
    window.press("ctrl+o", "n", "enter")
    assert window.screen == "form"
    window.press(*"trial", "enter")
    window.shows("already a campaign")
    window.press("escape", "escape")
    assert (window.screen, titles()) == ("table", ["Trial"])


def test_opening_another_campaign_lets_go_of_the_first(start):
    shelve("Other", "/pc Mae")
    window = start("/pc Kit")
    window.press(*"unsent", "ctrl+o", "down")
    window.shows("Mae")
    window.press("enter")
    assert ([each.name for each in window.state.party], window.line) == (["Mae"], "")

    first = start()
    assert (first.workspace.read_only, first.line) == ("", "unsent")


def test_rename_archive_and_restore(start):
    shelve("Old", "/pc Mae")
    window = start(campaign=None)
    window.press("r")
    window.submit(text="New")
    assert titles() == ["New"]
    window.press("a")
    assert (titles(), titles(archived=True)) == ([], ["New"])
    window.click("archived")
    window.press("enter")
    assert (titles(), titles(archived=True)) == (["New"], [])
    window.press("enter")
    assert "Mae" in window.panes


def test_the_open_campaign_can_be_renamed_and_played_on(start):
    window = start("/pc Kit")
    window.press(*"unsent", "ctrl+o", "r")
    window.submit(text="Saga")
    if window.screen == "picker":
        window.press("enter")
    assert (window.workspace.title, window.line) == ("Saga", "unsent")
    window.press("enter")
    assert titles() == ["Saga"]
    assert "unsent" in folder.find("Saga").read_text(encoding="utf-8")


def test_a_refused_rename_leaves_the_open_campaign_open(start):
    shelve("Other", "/pc Mae")
    window = start("/pc Kit")
    window.press("ctrl+o", "r", "ctrl+u", *"Other", "enter")
    window.shows("already a campaign")
    window.press("escape", "escape")
    assert window.screen == "table"
    window.play("Still here.")
    assert "Still here." in window.journal


def test_the_open_campaign_can_be_archived(start):
    window = start("/pc Kit")
    window.press("ctrl+o", "a", "escape")
    assert (window.screen, titles(), titles(archived=True)) == ("picker", [], ["Trial"])
    window.press("n", *"Fresh", "enter")
    window.play("A new start.")
    assert titles() == ["Fresh"]


def test_a_damaged_save_says_so_and_is_recovered_as_a_copy(start):
    path = shelve("Trial", "/pc Kit", "The bridge falls.", "/pc Mae")
    damaged = path.read_bytes().replace(b'"The bridge falls."', b"The bridge falls.")
    path.write_bytes(damaged)
    window = start()
    window.shows("READ-ONLY", "Enter recovers it")
    window.press("ctrl+o", "R")
    assert len(titles()) == 2
    window.press("enter")
    window.play("We go on.")
    assert "Kit" in window.panes
    assert "We go on." in window.journal
    assert path.read_bytes() == damaged


def test_a_search_of_all_campaigns_opens_review_at_the_hit(start):
    shelve("Other", "Zoë lights the lantern.", "/pc Mae")
    window = start("Nothing to see.")
    window.press("ctrl+o", "f", *"zoe LANTERN", "enter")
    window.shows("1 found", "Zoë lights the lantern.")
    window.press("enter")
    assert (window.workspace.title, window.screen) == ("Other", "review")
    window.shows("THE PAST", "Entry 1")


def test_a_second_window_is_read_only_and_says_why(start):
    first = start("/pc Kit")
    second = start(size=SMALL)
    second.shows("READ-ONLY", "another window", "Kit")
    saved = first.workspace.path.read_bytes()
    second.play("/pc Mae")
    second.shows("Not played", "another window")
    assert first.workspace.path.read_bytes() == saved

    second.press("ctrl+o", "a")
    second.shows("another window")
    assert titles() == ["Trial"]

    first.close()
    second.press("enter")
    second.enter("/pc Mae")
    assert "Mae" in second.panes


def test_a_campaign_that_has_gone_since_it_was_listed_is_refused(start):
    path = shelve("Other", "/pc Mae")
    window = start(campaign=None)
    path.unlink()
    for key in ("enter", "a", "R"):
        window.press(key)
        assert window.screen == "picker"
        window.shows("Other.toml")


def test_a_second_window_shows_the_firsts_play_as_it_happens(start, table):
    window = start()
    table.play("The ferry is late.")
    window.wait_until(lambda: window.workspace.history.standing)
    window.shows("The ferry is late.", "READ-ONLY")
    table.workspace.close()
    window.wait_until(lambda: not window.workspace.read_only)
    window.lacks("READ-ONLY")
    window.play("It comes at last.")
    assert len(window.workspace.history.standing) == 2


def test_the_picker_previews_the_open_campaign_however_long_it_is(start, monkeypatch):
    monkeypatch.setattr("nightbany_tui.ui.picker.campaign_list._QUICK_TO_READ", 10)
    window = start("The dock is dark.")
    window.press("ctrl+o")
    window.shows("The dock is dark.")
    window.lacks("Recover")


def test_a_second_click_on_a_campaign_opens_it(start):
    window = start()
    window.press("ctrl+o")
    window.click("Whiteout", row="example")
    assert window.screen == "picker"
    window.click("example", row="▌Whiteout")
    assert (window.screen, window.app.play.campaign.title) == ("table", "Whiteout")
