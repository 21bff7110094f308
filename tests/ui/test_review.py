"""Review: the game as it stood."""

import re

import pytest

from nightbany_tui.storage import folder
from nightbany_tui.ui.actions import Select
from nightbany_tui.workspace import Workspace
from tests.table import Table
from tests.ui.driver import SMALL

STORY = (
    "/session Down the river",
    "/pc Kit",
    "/pc Mae",
    "/task Raft",
    "Zoë waves from the bank.",  # Entry 5.
    "@kit Do I find logs? #raft = 5",
    "/scene The rapids",
    "@mae Do I hold on? = 2",
    "/session The abbey",
    "@kit Is there rope? #raft = 6",  # Entry 10.
    "/hurt mae twisted",
)


@pytest.fixture
def window(start):
    window = start(*STORY)
    window.press("f9")
    return window


def entry(window):
    return int(re.search(r"Entry (\d+)", window.text)[1])


def test_the_past_is_marked_and_the_panes_show_it(window):
    present = window.state
    window.shows("NOW", "■■■□ □□")
    window.lacks("THE PAST")
    window.click("Do I find logs?")
    window.shows("THE PAST", "Entry 6", "■□□□ □□")
    assert not re.search("Mae Twisted.*in ", window.text)
    window.press("home")
    window.lacks("□□□")
    window.press("end")
    window.shows("NOW", "■■■□ □□")
    assert window.state is present


def test_stepping_by_entry_scene_and_session(window):
    visited = []
    for key in ("up", "left", "left", "down", "<", "right", ">", "down"):
        window.press(key)
        visited.append(entry(window))
    assert visited == [10, 9, 7, 8, 1, 7, 9, 10]


def test_the_outline_leads_to_a_scene_even_on_a_small_screen(start):
    window = start(*STORY, size=SMALL)
    window.press("f9", "o")
    window.click_at(*window.targets()[Select(1)])
    assert entry(window) == 1


def test_search_narrows_as_it_is_typed_whatever_the_case_or_accents(window):
    window.press("f2", "ctrl+f", *"ZOE")
    window.shows("Zoë waves", "1 of 1")
    window.lacks("Do I hold on?")
    window.press("enter", "enter")
    window.shows("Zoë waves", "Do I find logs?", "Entry 5")


@pytest.mark.parametrize(
    ("filters", "found"),
    [
        ({"@": "Mae", "kind:": "roll"}, ["Do I hold on?"]),
        ({"#": "Raft"}, ["Do I find logs?", "Is there rope?"]),
        ({"outcome:": "yes-and"}, ["Is there rope?"]),
        ({"kind:": "story"}, ["Zoë waves"]),
    ],
)
def test_filters(window, filters, found):
    window.press("F")
    window.submit(**filters)
    everything = ["Zoë waves", "Do I find logs?", "Do I hold on?", "Is there rope?"]
    assert [each for each in everything if each in window.text] == found


def test_a_search_that_finds_nothing_says_so(window):
    window.enter("/find kraken")
    window.shows("Nothing fits")
    window.press("escape")
    window.shows("Is there rope?")


def test_what_was_undone_can_be_shown(start):
    window = start("Kept.", "Thought better of.", "/undo")
    window.press("f9")
    window.lacks("Thought better of.")
    window.press("u")
    window.shows("undone", "Thought better of.")


def test_mend_star_and_fork(window):
    window.click("Zoë waves")
    window.press("m")
    assert window.form.values["text"] == "Zoë waves from the bank."
    window.submit(text="Zoë shouts from the bank.")
    window.press("*")
    window.shows("★ Zoë shouts from the bank.")
    assert entry(window) == 5

    saved = window.workspace.path.read_bytes()
    window.press("down", "k")
    window.submit(name="What if")
    fork = Workspace(folder.find("What if"), write=False)
    assert fork.history.state_at(6) == window.workspace.history.state_at(6)
    assert (fork.state.mended, fork.state.stars) == ({5: "Zoë shouts from the bank."}, {})
    assert window.workspace.path.read_bytes() == saved


def test_review_alone_writes_nothing_and_takes_no_lock(start, home):
    table = Table("Trial")
    table.play(*STORY)
    table.workspace.close()

    def files():
        return {path: path.read_bytes() for path in home.rglob("*") if path.is_file()}

    before = files()
    window = start(review=True)
    window.shows("NOW", "Entry 11")
    window.press("up", "*", "m", "ctrl+z", "f2")
    window.play("A stray line.")
    window.shows("review only")
    table.reopen()
    assert not table.workspace.read_only
    table.workspace.close()
    window.close()
    assert files() == before


def test_a_search_of_a_long_campaign_finds_the_oldest_entries_too(start, monkeypatch):
    monkeypatch.setattr("nightbany_tui.ui.journal.background_search._AT_ONCE", 0)
    window = start(*(f"Line {n} has {'a lantern' if n % 5 else 'none'}." for n in range(1, 31)))
    window.play("/find none")
    window.shows("6 of 6 for none", "Line 5 has", "Line 30 has")


def test_review_strikes_an_entry_out_and_restores_it(start):
    window = start("Teo is dead.")
    window.press("f9", "x")
    window.shows("✗ Teo is dead.")
    window.press("x")
    window.lacks("✗")


def test_the_form_that_mends_a_line_starts_on_its_text(start):
    window = start("Teo is dea")
    window.press("f9", "m", "d", "enter", "f2")
    assert "Teo is dead" in window.journal


def test_home_goes_to_the_first_entry_however_many_there_are(start):
    window = start(*["Rain."] * 7, size=SMALL)
    window.paste("\n\n".join(["A long night."] * 30))
    window.press("enter", "f9", "pagedown", "home")
    window.shows("Entry 1 ")


def test_search_says_which_scene_each_hit_is_from(start):
    first = ("/session", "/scene The dock", "Rain at dawn.", "Rain at noon.")
    window = start(*first, "/session", "/scene The lounge", "Rain at dusk.", size=SMALL)
    window.enter("/find rain")
    assert window.text.count("Session 1 · The dock") == 1
    window.shows("Session 2 · The lounge")


def test_the_filter_form_starts_from_the_search_and_space_ticks_a_box(start):
    window = start("Rain at dawn.", "/star", "Rain at noon.")
    window.enter("/find rain")
    window.press("tab", "F")
    window.fill(starred="")
    window.press("space", "enter")
    window.shows("1 of 1 for starred rain")


@pytest.mark.parametrize("story", ["He leaves.", "my boots are wet.", "x marks the spot."])
@pytest.mark.parametrize("keys", ["/find ", ["ctrl+f"]])
def test_story_typed_after_a_search_leaves_the_hit_alone(start, keys, story):
    window = start("The coat is dry.")
    window.press(*keys)
    window.enter("coat")
    window.play(story)
    history = window.workspace.history
    assert [each.events[0].text for each in history.standing] == ["The coat is dry.", story]


def test_the_arrows_step_through_hits_while_the_keys_are_with_the_line(start):
    window = start("Rain at dawn.", "Rain at noon.")
    window.enter("/find rain")
    window.press("up")
    window.shows("1 of 2 for rain")
    assert window.line == ""


def test_a_search_begun_among_the_single_keys_goes_back_to_them(start):
    window = start("Rain at dawn.")
    window.press("f9", "ctrl+f")
    window.enter("rain")
    window.press("*")
    assert list(window.workspace.state.stars) == [1]


def test_a_search_can_be_kept_to_a_session_or_go_to_an_entry(start):
    window = start(
        "/session",
        "Rain at dawn.",
        "/session",
        "/undo",
        "Rain at noon.",
        "/session",
        "Rain at dusk.",
    )
    window.enter("/find session:1 rain")
    window.shows("2 of 2")
    window.lacks("dusk")
    window.enter("/find entry:2")
    window.press("enter")
    window.shows("Entry 2 ", "Rain at noon.")


def test_the_last_line_is_still_now_after_it_is_starred(start):
    window = start("Rain.", "/star")
    window.press("f9")
    window.shows(" NOW ")


@pytest.mark.parametrize("leaving", [("enter", "f2"), ("escape", "f2"), ("enter", "escape")])
def test_story_comes_back_after_a_search_in_mid_sentence(start, leaving):
    window = start("We go home.")
    window.press(*"Was her name ", "ctrl+f", *"home", *leaving, *"Zoe", "enter")
    assert window.workspace.history.standing[-1].wording == "Was her name Zoe"


def test_story_stays_out_of_the_line_while_keys_go_to_the_search_results(start):
    window = start("We go home.")
    window.press(*"Was her name ", "ctrl+f", *"home", "enter")
    assert "Was her name" not in window.text
    window.press("tab")
    window.shows("Was her name")
