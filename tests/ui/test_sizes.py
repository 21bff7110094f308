"""Small terminals, and ones that change size."""

import pytest
from textual.geometry import Size

from tests.ui.driver import LARGE, SMALL
from tests.ui.scenes import DIALOGS, EVENING, VIEWS, open_view, write_table

ABSURD = [(20, 5), (1, 1), (7, 40), (250, 3), (40, 12)]


@pytest.mark.parametrize("dialog", DIALOGS)
def test_a_dialog_keeps_what_is_needed_in_view_as_the_window_changes(start, dialog):
    window = start(*EVENING, size=LARGE)
    window.press(*DIALOGS[dialog], "x")
    opened = window.app.screen
    for size in (SMALL, (20, 5), (1, 1), SMALL):
        window.resize(*size)
        assert window.app.screen is opened
        if size == SMALL:
            window.shows("Enter", "Esc")
            box = window.app.screen.focused
            assert "x" in window.rows[box.region.y][box.region.x :], window.text


@pytest.mark.parametrize("dialog", DIALOGS)
@pytest.mark.parametrize("size", [SMALL, (60, 40), (200, 60)])
def test_a_dialog_can_be_painted_between_a_resize_and_its_layout(start, dialog, size):
    window = start(*EVENING, size=LARGE)
    window.press(*DIALOGS[dialog])

    async def paint():
        app = window.app
        app._size = Size(*size)
        app.screen.refresh()
        return app.screen._compositor.render_full_update().strips

    rows = [sum(strip.cell_length for strip in row) for row in window.run(paint())]
    assert rows == [LARGE[0]] * LARGE[1]


def test_the_last_field_of_a_long_form_stays_in_view_when_the_window_shrinks(start):
    window = start(*EVENING, size=LARGE)
    window.press("f3", "e")
    last = window.form.spec.fields[-1]
    window.fill(**{last.key: "2"})
    window.resize(*SMALL)
    window.shows(f"❯ {last.label}")


@pytest.mark.parametrize("size", [SMALL, (200, 60)])
def test_every_key_of_every_screen_is_in_view(start, size):
    window = start(*EVENING, size=size)
    for name in ("party", "dice", "tasks", "groups", "ledger", "world", "rules"):
        open_view(window, name)
        view = window.app.play.view
        window.shows(
            "❯", "F9 Review", *(key_action.label for key_action in view.key_actions(view.chosen))
        )


@pytest.mark.parametrize("size", ABSURD, ids=str)
def test_play_goes_on_at_an_absurd_size(start, home, size):
    write_table(home)
    window = start(*EVENING, size=size)
    for view in VIEWS:
        open_view(window, view)
        window.press("pagedown", "pageup", "end")
        window.wheel(-1, 0, 0)
    window.press("f2")
    for line in ("2d6", "@ash dex", "/wait 3h", "/idea", "/nonsense"):
        window.paste(line)
        window.press("enter", "escape")
    window.press("ctrl+o", "down", "escape")
    window.enter("Still here.")
    window.resize(*SMALL)
    window.shows("Still here.", "Party")


def test_every_offer_is_in_view_on_a_small_screen(start):
    names = ("Vesna Okoro", "Dmitri Volkov", "Pell Marchetti")
    window = start(*(f"/pc {name}" for name in names), "/group Breach rounds:2", size=SMALL)
    window.enter("@pell adv #breach = 6 6")
    assert {f"/take {number}" for number in range(1, 7)} <= window.targets().keys()
    window.shows("advantage for Dmitri Volkov")


def test_a_narrow_window_has_a_way_to_the_tabs_that_do_not_fit(start):
    window = start(size=SMALL)
    window.click("/go", row="Review")
    window.click("stats")
    window.press("enter")
    assert window.screen == "stats"
