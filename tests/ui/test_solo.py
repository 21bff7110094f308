"""What a player alone leans on: long paragraphs, threads in view, and second thoughts."""

import pytest

from tests.ui.driver import LARGE, SMALL

PARAGRAPH = "The dock is dark. " + "Nothing moves on the gantry. " * 4 + "Then a light."


def test_a_paragraph_longer_than_its_line_is_shown_whole_as_it_is_typed(start):
    window = start(size=SMALL)
    window.paste(PARAGRAPH)
    assert PARAGRAPH in " ".join(window.tray.split())


def test_of_a_very_long_one_the_end_is_shown(start):
    window = start(size=SMALL)
    window.paste("Rain falls. " * 90 + "It stops.")
    assert "It stops." in " ".join(window.tray.split())


@pytest.mark.parametrize("size", [SMALL, LARGE])
def test_open_threads_are_on_the_table_and_secret_or_resolved_ones_are_not(start, size):
    lines = ("/thread Who sent Hamo?", "/thread The heir", "/hide heir", "/thread The debt")
    window = start("/pc Kit", *lines, "/resolve debt", size=size)
    assert "Who sent Hamo?" in window.panes
    assert "heir" not in window.panes
    assert "debt" not in window.panes
    window.click_at(*window.targets()[f"open world {window.state.open_threads[0].id}"])
    assert window.screen == "world"


def test_the_party_pane_lists_the_traits_that_a_roll_can_name(start):
    window = start("/pc Vesna concept:Salvager attr:Sharp skill:Welding flaw:Frightened")
    assert "Sharp, Welding, Frightened" in window.panes


def test_the_tasks_pane_never_cuts_an_outcome_short(start):
    window = start("/adventure Claim due:3d time:6h", "/progress claim 3", size=SMALL)
    assert "No, but · 12 scenes left" in window.panes
    assert "…" not in window.panes


def test_every_offer_is_in_view_on_a_small_screen(start):
    names = ("Vesna Okoro", "Dmitri Volkov", "Pell Marchetti")
    window = start(*(f"/pc {name}" for name in names), "/group Breach rounds:2", size=SMALL)
    window.enter("@pell adv #breach = 6 6")
    assert {"1", "2", "3", "4", "5", "6"} <= window.targets().keys()
    window.shows("advantage for Dmitri Volkov")


def test_a_rolls_preview_gives_its_time_and_any_wound_that_is_not_counted(start):
    window = start("/pc Kit", "/hurt kit Wounded", "/task Raft time:30m")
    window.paste("@kit Can I? #raft")
    window.shows("Counts only if named: Wounded", "Each roll takes 30m")
    window.type(" wounded")
    window.lacks("Counts only if named")


def test_someone_is_found_in_the_journal_by_a_short_name_or_an_old_one(start):
    story = ("Teo opens his eyes.", "They will wait.", "Will nods.")
    window = start("/person Teo Marchetti", "/rename teo Will Sato", *story)
    window.press("f8")
    window.shows("Teo opens his eyes.", "Will nods.")
    window.lacks("They will wait.")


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


def test_a_narrow_window_has_a_way_to_the_tabs_that_do_not_fit(start):
    window = start(size=SMALL)
    window.click("…", row="Review")
    window.click("stats")
    window.press("enter")
    assert window.screen == "stats"


def test_tab_completes_the_path_of_a_file_to_import(start, tmp_path):
    (folder := tmp_path / "work" / "Old games").mkdir()
    (folder / "party.toml").write_text('name = "Mae"')
    (folder / "party.png").touch()
    window = start()
    window.press(*"/import ol", "tab", "p", "tab", "enter")
    assert [each.name for each in window.state.party] == ["Mae"]


def test_tab_completes_the_folder_to_export_to(start, tmp_path):
    (folder := tmp_path / "work" / "shared").mkdir()
    window = start("Rain.")
    window.press(*"/export md file:sh", "tab", "enter")
    assert "Rain." in (folder / "Trial.md").read_text("utf-8")


def test_looking_someone_up_tells_of_them_in_the_tray_and_then_opens_their_page(start):
    world = ("/place Ceres", "/person Ada Brandt: keeps the logs", "/link brandt ceres hates it")
    window = start(
        *world, "/person Zed", "/person Judas: a spy", "/link judas brandt", "/hide judas"
    )
    window.press("ctrl+l")
    window.type("/look judas")
    window.lacks("a spy")
    window.press("escape", *"/look brandt")
    assert "keeps the logs" in window.tray
    assert "Ceres hates it" in window.tray
    window.lacks("Judas")
    window.press("enter")
    assert window.app.play.view.chosen.name == "Ada Brandt"


def test_page_down_moves_through_a_long_list_once_the_detail_is_read(start):
    window = start(*(f"/person Docker {n}" for n in range(40)), size=SMALL)
    window.press("f8")
    window.shows("1 of 40")
    window.press("pagedown")
    window.shows("11 of 40")


def test_a_question_without_its_mark_is_pointed_out_but_speech_is_not(start):
    window = start()
    window.type("Does she live?")
    window.shows("To put it to the oracle")
    window.press("escape", *'"Does she live?"')
    window.lacks("To put it to the oracle")


def test_search_says_which_scene_each_hit_is_from(start):
    first = ("/session", "/scene The dock", "Rain at dawn.", "Rain at noon.")
    window = start(*first, "/session", "/scene The lounge", "Rain at dusk.", size=SMALL)
    window.enter("/find rain")
    assert window.text.count("Session 1 · The dock") == 1
    window.shows("Session 2 · The lounge")


def test_the_filter_form_starts_from_the_search_and_space_ticks_a_box(start):
    window = start("Rain at dawn.", "/star", "Rain at noon.")
    window.enter("/find rain")
    window.press("F")
    window.fill(starred="")
    window.press("space", "enter")
    window.shows("1 of 1 for starred rain")


def test_the_past_does_not_show_what_has_since_been_hidden(start):
    window = start(
        "/thread The heir", "/person Judas", "Rain.", "/hide heir", "/hide judas", "Sun."
    )
    window.press("ctrl+l", "f9", "home")
    window.shows("THE PAST")
    window.lacks("heir", "Judas")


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


def test_the_footer_says_what_the_secrets_key_will_do(start):
    window = start()
    window.click("Hide secrets")
    window.click("Show secrets")
    assert window.app.play.narrator.secrets


def test_a_preview_says_when_willpower_would_be_kept(start):
    window = start("/pc Kit")
    window.type("@kit adv spend")
    window.shows("Kit keeps the willpower")


def test_up_never_replaces_an_unsent_line_with_another(start):
    window = start("/pc Kit")
    window.press(*"The tide turns", "up")
    assert window.line == "The tide turns"


def test_a_secret_being_typed_is_hidden_with_the_rest_and_is_not_lost(start):
    window = start()
    window.press(*"/secret Hale did it", "ctrl+l")
    window.lacks("Hale")
    window.press("enter", *"Rain.")
    window.shows("Rain.")
    window.press("ctrl+l")
    window.shows("Hale did it")


def test_looking_up_a_character_gives_them_as_they_are_now(start):
    window = start("/pc Wren str:9 dex:9 vit:4 int:9 pre:9", "/hurt wren Frozen vit-4")
    window.type("/look wren")
    window.shows("VIT 0", "Frozen", "dead")


def test_the_last_line_is_still_now_after_it_is_starred(start):
    window = start("Rain.", "/star")
    window.press("f9")
    window.shows(" NOW ")


def test_the_picker_previews_the_open_campaign_however_long_it_is(start, monkeypatch):
    monkeypatch.setattr("nightbany_tui.ui.screens.campaign_list._QUICK_TO_READ", 10)
    window = start("The dock is dark.")
    window.press("ctrl+o")
    window.shows("The dock is dark.")
    window.lacks("Recover")
