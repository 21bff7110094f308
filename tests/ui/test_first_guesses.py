"""Lines that a newcomer types, and what the tray makes of them."""

import pytest

from tests.ui.driver import SMALL

WORLD = ("/pc Kit attr:Quick skill:Locks", "/foe Rodent of Unusual Size")


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("@kit jumps, hard", "@kit jumps, dis"),
        ("@kit Can I jump? quick easy", "@kit Can I jump? quick adv"),
        ("? Is it far? difficult", "? Is it far? dis"),
        ("@kit jumps hard", "@kit jumps, dis"),
        ("/pc Wes skill:Oars, Maps flaw:Half dead", '/pc Wes skill:Oars, Maps flaw:"Half dead"'),
        ("/pc Wes skill:Oars,Left hand flaw:Vain", '/pc Wes skill:Oars,"Left hand" flaw:Vain'),
        ("@kit opens it, lokcs", "@kit opens it, Locks"),
    ],
)
def test_a_refusal_offers_the_line_that_was_meant_just_once(start, typed, meant):
    window = start(*WORLD, size=SMALL)
    window.enter(typed)
    window.shows("Not played", f"^X plays {meant}")
    window.lacks("Try “")


@pytest.mark.parametrize("tail", ["stealth", "sleight of hand", "lokcs and a pin", "quick and sly"])
def test_what_may_be_a_term_after_a_comma_is_never_taken_as_story(start, tail):
    window = start(*WORLD, size=SMALL)
    window.enter(f"@kit opens it, {tail}")
    window.shows("Not played")


@pytest.mark.parametrize(
    ("typed", "first"),
    [
        ("nightsky", "/pc nightsky"),
        ("add player", "/pc"),
        ("add a player", "/pc"),
        ("new monster", "/foe"),
        ("delete character", "/remove"),
        ("rename a monster", "/rename"),
        ("hit points", "/hurt"),
    ],
)
def test_the_palette_leads_with_what_was_meant(start, typed, first):
    window = start()
    window.press("ctrl+p")
    window.type(typed)
    window.shows(f"▌{first}  ")


def test_each_games_character_form_leads_to_the_other(start):
    window = start(size=SMALL)
    window.click("/pc makes a character")
    window.click("five numbers")
    assert window.form.spec.title == "A NightSky character"
    window.press("ctrl+t")
    window.submit(name="Kit")
    assert [each.name for each in window.state.characters.values()] == ["Kit"]


def test_the_other_games_form_keeps_what_was_typed(start):
    window = start(size=SMALL)
    window.enter("/pc")
    window.fill(name="Mira", concept="rogue", skill="Locks")
    window.press("ctrl+t")
    window.shows("A NightSky character", "/pc Mira nightsky concept:rogue", "Secret")
    window.press("ctrl+t")
    window.shows("/pc Mira concept:rogue skill:Locks")
    window.press("ctrl+t", "enter")
    (mira,) = window.state.party
    assert (mira.name, bool(mira.base), window.line) == ("Mira", True, "")
    window.press("up")
    assert window.line == "/pc Mira concept:rogue skill:Locks"


def test_the_terminals_cursor_follows_the_typing_into_a_form_and_out(start):
    def before_cursor():
        x, y = window.app.cursor_position
        return window.rows[y][:x].strip("│ ")

    window = start(size=SMALL)
    window.enter("/pc")
    window.press("K", "tab")
    assert before_cursor() == "❯ Concept"
    window.press("enter")
    assert before_cursor() == "❯"


def test_a_secret_form_never_leads_to_a_public_one(start):
    window = start()
    window.play("/form pc")
    window.press("ctrl+s", "ctrl+t")
    window.lacks("five numbers")
    assert window.form.spec.title == "A BANY character"


def test_a_form_spells_out_its_labels(start):
    window = start()
    window.play("/form foe")
    labels = {field.label for field in window.form.spec.fields}
    assert {"Attributes", "Roll scores", "Strength", "Presence"} <= labels


def test_edit_with_a_value_says_what_edit_takes(start):
    window = start(*WORLD)
    window.play("/edit kit concept:King")
    window.shows("takes only a name", "/edit kit")


def test_a_second_click_opens_a_campaign_and_other_keys_say_why_they_do_nothing(start):
    window = start(campaign=None)
    window.press("ctrl+p")
    window.shows("That key works in a campaign")
    window.click("Whiteout", row="example")
    assert window.screen == "picker"
    window.click("Whiteout", row="example")
    assert window.screen == "table"


def test_gear_and_edits_are_told_in_plain_order(start):
    lines = ("/gain kit pickaxe", "/gain kit 20 gold", "/sheet kit concept:thief")
    window = start(*WORLD, *lines, '/sheet kit concept:""')
    window.shows("Kit has 1 pickaxe", "is described: thief", "no longer described as “thief”")
    assert "1 pickaxe, 20 gold" in window.panes
