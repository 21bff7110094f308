"""A typed command that lacks something opens its form."""

import pytest

from nightbany_tui.storage.draft_file import read_draft
from tests.ui.driver import SMALL

WORLD = (
    '/pc "Old Ash" 11 14 12 10 10',
    "/pc Kit",
    "/person Mara",
    "/clock Torch 6",
    "/clock Alarm 4",
    "/task Raft",
    "/secret /pc Judas",
)


@pytest.mark.parametrize(
    ("line", "filled", "focus"),
    [
        ("/hurt old ash", {"who": "old ash"}, "condition"),
        ("/hurt kit dex-2 lasts:1h = 3", {"penalties": "dex-2", "faces": "3"}, "condition"),
        ("/task Bridge rolls:", {"name": "Bridge"}, "rolls"),
        ("/pc skill:Locks,Lore", {"skill": "Locks, Lore"}, "name"),
        ("/npc", {}, "name"),
        ("/note mara", {"name": "mara"}, "text"),
        ("/clock Doom", {"name": "Doom"}, "size"),
        ("/tick", {}, "clock"),
        ("/sheet kit", {"name": "Kit"}, "name"),
        ("/adjust raft", {"name": "Raft", "change": "0"}, "name"),
        ("/public /hurt kit", {"who": "kit"}, "condition"),
    ],
)
def test_the_form_is_filled_in_so_far_and_escape_gives_the_line_back(start, line, filled, focus):
    window = start(*WORLD, size=SMALL)
    before = window.state
    window.paste(line)
    window.shows("Enter opens its form")
    window.press("enter")
    assert filled.items() <= window.form.values.items()
    assert window.form.fields.field.key == focus
    window.press("escape")
    assert (window.line, window.state) == (line if " " in line else "", before)


def test_finishing_the_form_plays_the_line(start):
    window = start(*WORLD)
    window.enter("/hurt kit lasts:1h")
    window.submit(condition="Gash")
    [gash] = window.state.conditions.values()
    assert (gash.name, gash.ailment.lasts, window.line) == ("Gash", 60, "")


def test_a_line_that_is_wrong_is_still_refused(start):
    window = start(*WORLD)
    window.enter("/wait banana")
    assert (window.screen, window.line) == ("table", "/wait banana")


def test_neither_the_line_nor_what_was_added_is_lost(start):
    window = start(*WORLD)
    window.enter("/note mara")
    window.app.play.prompt.keep_draft()
    assert read_draft(window.workspace.path) == "/note mara"
    window.press(*"owes us", "escape", "escape", "up", "up")
    assert window.line == "/note mara owes us"


@pytest.mark.parametrize("veiled", [False, True])
def test_a_secret_line_stays_secret(start, veiled):
    window = start(*WORLD)
    window.press(*["ctrl+l"] * veiled)
    window.enter("/secret /task rolls:77")
    window.fill(name="Poisoning")
    if veiled:
        window.lacks("Poisoning", "77")
    window.submit()
    assert window.state.open_trackers[-1].id in window.state.hidden


def test_a_hidden_name_is_masked_in_the_form(start):
    window = start(*WORLD)
    window.press("ctrl+l")
    window.enter("/hurt judas")
    assert window.form.values["who"] == "judas"
    window.lacks("udas")
    window.press("escape")
    window.lacks("udas")


def test_no_form_is_promised_for_a_line_that_means_another(start):
    window = start(*WORLD)
    window.paste("/give kit rope")
    window.shows("^X plays /gain Kit rope")
    window.lacks("opens its form")
