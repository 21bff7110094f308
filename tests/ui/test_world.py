"""Finding someone in a large world."""

from tests.ui.driver import SMALL


def test_someone_is_found_in_the_journal_by_a_short_name_or_an_old_one(start):
    story = ("Teo opens his eyes.", "They will wait.", "Will nods.")
    window = start("/person Teo Marchetti", "/rename teo Will Sato", *story)
    window.press("f8")
    window.shows("Teo opens his eyes.", "Will nods.")
    window.lacks("They will wait.")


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
    assert "Ada Brandt hates it → Ceres" in window.tray
    window.lacks("Judas")
    window.press("enter")
    assert window.app.play.view.chosen.name == "Ada Brandt"


def test_page_down_moves_through_a_long_list_once_the_detail_is_read(start):
    window = start(*(f"/person Docker {n}" for n in range(40)), size=SMALL)
    window.press("f8")
    window.shows("1 of 40")
    window.press("pagedown")
    window.shows("10 of 40")


def test_looking_up_a_character_gives_them_as_they_are_now(start):
    window = start("/pc Wren str:9 dex:9 vit:4 int:9 pre:9", "/hurt wren Frozen vit-4")
    window.type("/look wren")
    window.shows("VIT 0", "Frozen", "dead")


def test_story_that_is_typed_after_looking_something_up_is_story(start):
    window = start("/person Sigrun", "/pc Eira", "/task Climb")
    for name in ("sigrun", "eira", "climb"):
        window.press(*f"/look {name}", "enter", *"she runs", "enter")
        assert window.app.play.workspace.history.standing[-1].wording == "she runs"
    window.press(*"/look sigrun", "enter", "tab", "s")
    window.shows("the players know nothing")


def test_a_foe_is_listed_as_one(start):
    window = start("/foe Olm 10 10 10 10 10")
    window.press("f8")
    assert all("foe" in row and "person" not in row for row in window.rows if "▌Olm" in row)
    window.shows("▌Olm")


def test_escape_after_looking_goes_back_to_the_table_where_writing_is_safe(start):
    window = start("/person Flint")
    window.enter("/look flint")
    window.press("escape")
    window.play("she runs")
    assert window.screen == "table" and "she runs" in window.journal
