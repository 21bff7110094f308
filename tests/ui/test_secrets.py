"""While secrets are hidden, the players can look at anything."""

import pytest

from nightbany_tui.engine.language.verbs import VERBS
from nightbany_tui.ui.forms.form import Form
from tests.ui.scenes import VIEWS, open_view

SECRETS = ("poisoner", "Zanzibar", "smuggler", "Quillon", "xbrawn", "xmind", "hideout")

PLOT = (
    "/pc Kit",
    "/person Ferryman",
    "/secret The ferryman is the poisoner.",
    "/person Zanzibar: a smuggler",
    "/link ferryman zanzibar shares a hideout",
    "/hide zanzibar",
    "/thread Quillon",
    "/hide quillon",
    "/foe Ogre strong:xbrawn weak:xmind secret",
    "@kit Can I hit it? xmind #ogre = 5 2",
)


@pytest.fixture
def window(start):
    window = start(*PLOT)
    window.shows("poisoner")
    window.press("ctrl+l")
    window.shows("secrets hidden")
    return window


def test_no_screen_shows_them(window):
    for view in VIEWS:
        open_view(window, view)
        for _ in range(3):
            window.lacks(*SECRETS)
            window.press("down" if view != "table" else "pageup")
    window.press("ctrl+o")
    window.lacks(*SECRETS)


def test_no_search_finds_them(window):
    window.press("f9", "u", "home")
    window.lacks(*SECRETS)
    window.press("ctrl+f", *"poison")
    window.lacks(*SECRETS)
    window.press("escape", "ctrl+o", "f", *"poison", "enter")
    window.shows("0 found")


def test_no_completion_or_preview_shows_them(window):
    beginnings = [
        *(f"/{name} " for name in VERBS),
        *("Za", "@kit Can I? #ogre ", "@kit #ogre x", "@kit Can I? xmnd #ogre", "/odds #ogre"),
        *("/describe z", "/describe zanzibr", "/remove q", "/link ferryman ", "/reveal ogre"),
        *("/again", "/remove ogre", "/remove ferryman", "/adjust ogre weak:none", "/idea link"),
    ]
    leaks = []
    for line in beginnings:
        window.paste(line)
        leaks += [(line, each) for each in SECRETS if each in window.text]
        window.press("escape")
    assert not leaks, str(leaks)


def test_no_form_shows_them(window):
    leaks = []
    openers = [("f5", "e"), ("f5", "enter"), ("f8", "K"), ("f8", "n")]
    for keys in [*openers, *(("f2", *f"/form {verb}", "enter") for verb in ("reveal", "describe"))]:
        window.press(*keys)
        for _ in window.form.values:
            leaks += [(keys, each) for each in SECRETS if each in window.text]
            window.press("tab")
        window.press("escape")
        assert not isinstance(window.app.screen, Form)
    assert not leaks, str(leaks)


def test_earlier_lines_do_not_show_them(window):
    for _ in PLOT:
        window.press("up")
        window.lacks(*SECRETS)


def test_undo_and_redo_do_not_show_them(window):
    window.play("/secret Quillon did it.")
    for key in ["ctrl+z"] * 3 + ["ctrl+y"] * 3:
        window.press(key)
        window.lacks(*SECRETS)


def test_editing_a_foe_keeps_the_fronts_that_the_form_left_out(window):
    window.press("f5", "e")
    window.submit(rolls="5")
    (ogre,) = window.state.open_trackers
    assert (ogre.rolls, ogre.strong, ogre.weak) == (5, ("xbrawn",), ("xmind",))


def test_they_stay_hidden_after_a_restart_until_the_key_is_pressed_again(window, start):
    window.close()
    window = start()
    window.lacks(*SECRETS)
    window.press("ctrl+l")
    window.shows("poisoner", "Zanzibar")


def test_hiding_clears_one_that_is_in_the_tray_or_being_searched_for(start):
    window = start(*PLOT)
    window.press("f3")
    window.play("/secret Quillon did it.")
    window.press("ctrl+l")
    window.lacks(*SECRETS)
    window.press("ctrl+l", "ctrl+f", *"ferryman", "enter")
    window.shows("poisoner")
    window.press("ctrl+l")
    window.lacks(*SECRETS)


def test_an_idea_drawn_from_the_world_leaves_them_out(window):
    for kind in ("link", "complication") * 6:
        window.enter(f"/idea {kind}")
        window.lacks(*SECRETS)
        window.press("escape")


def test_the_past_does_not_show_what_has_since_been_hidden(start):
    window = start(
        "/thread The heir", "/person Judas", "Rain.", "/hide heir", "/hide judas", "Sun."
    )
    window.press("ctrl+l", "f9", "home")
    window.shows("THE PAST")
    window.lacks("heir", "Judas")


def test_the_footer_says_what_the_secrets_key_will_do(start):
    window = start()
    window.click("Hide secrets")
    window.click("Show secrets")
    assert not window.app.play.campaign.veiled


def test_a_secret_being_typed_is_hidden_with_the_rest_and_is_not_lost(start):
    window = start()
    window.press(*"/secret Hale did it", "ctrl+l")
    window.lacks("Hale")
    window.press("enter", *"Rain.")
    window.shows("Rain.")
    window.press("ctrl+l")
    window.shows("Hale did it")


def test_the_tray_quotes_a_description_before_it_is_revealed(start):
    window = start("/secret /person Geteli: waits in ambush // and is mad")
    window.type("/reveal geteli")
    assert "Players will read: waits in ambush" in window.tray
    assert "mad" not in window.tray
    window.press("ctrl+u", "ctrl+l")
    window.type("/reveal geteli")
    window.lacks("ambush")


def test_hiding_an_old_entry_leaves_the_latest_roll_public(start):
    window = start("The door opens.", "? Is it dark?", "/hide 1")
    assert "⊘ Secret  Oracle" not in window.text
    assert window.workspace.state.public_play is None
