"""The Party and Dice screens, which show everyone side by side."""

import pytest

from tests.ui.driver import LARGE, SMALL

HUGE = (200, 60)
PARTY = (
    "/pc Bronwyn attr:Witch skill:Curses flaw:Proud item:Staff",
    "/pc Pip",
    "/pc Mae",
    "/pc Ash str:13 dex:11 vit:12 int:10 pre:8",
    "/pc Geteli str:9 dex:14 vit:10 int:10 pre:12",
)
NAMES = [line.split()[1] for line in PARTY]
TWELVE = [f"Hand{letter}" for letter in "abcdefghijkl"]


def view_text(window):
    return window.words_in(window.app.play.view)


@pytest.mark.parametrize("size", [LARGE, HUGE])
@pytest.mark.parametrize("key", ["f3", "f4"])
def test_the_whole_party_is_side_by_side(start, key, size):
    window = start(*PARTY, size=size)
    window.press(key)
    assert any(all(name in row for name in NAMES) for row in view_text(window).splitlines())


@pytest.mark.parametrize("size", [SMALL, LARGE, HUGE])
@pytest.mark.parametrize("key", ["f3", "f4"])
def test_the_arrows_bring_each_of_twelve_into_view(start, key, size):
    window = start(*(f"/pc {name}" for name in TWELVE), size=size)
    window.press(key, "home", *["right"] * (key == "f4"))
    for name in TWELVE:
        window.shows(f"▌ {name}")
        window.press("right")


def test_those_out_of_sight_are_named_and_a_click_brings_them_in(start):
    window = start(*PARTY, "/pc Vesna", "/pc Oke", size=SMALL)
    window.press("f3")
    window.click("Oke", row="Also")
    window.shows("▌ Oke")


def test_a_click_on_a_card_chooses_it_for_the_keys(start):
    window = start(*PARTY)
    window.press("f3")
    window.click("DEX 14")
    window.press("R")
    assert [each.name for each in window.state.party] == NAMES[:-1]


def test_a_trait_is_rolled_by_its_key_or_a_click_and_so_is_anyones_test(start):
    window = start(*PARTY, size=HUGE)
    window.press("f4", "down", "B")
    assert window.state.roll.approach.traits == ("Curses",)
    window.click("Staff")
    assert window.state.roll.approach.traits == ("Staff",)
    window.click_at(*window.targets()["@Geteli term:dexterity dc:15"])
    way = window.state.roll.way
    assert (window.state.roller_name(window.state.roll), way.target) == ("Geteli", 15)


def test_cards_follow_what_changes_their_chances(start):
    window = start("/pc Ash str:13 dex:11 vit:12 int:10 pre:8")

    def strength():
        row = next(each for each in view_text(window).splitlines() if "STR" in each)
        return row.split()[2:]

    window.press("f4")
    assert strength() == ["13", "95%", "70%", "45%", "20%"]
    window.enter("/hurt ash Gash str-2")
    assert strength() == ["11↓", "85%", "60%", "35%", "10%"]
    window.enter("/grant ash +1")
    assert strength() == ["11↓", "90%", "65%", "40%", "15%"]
    window.enter("/hurt ash Crushed str-11")
    assert strength() == ["0↓", "can't", "be", "used"]


def test_a_small_party_has_its_chances_beneath_its_sheets_if_there_is_room(start):
    window = start("/pc Ash 13 12 10 9 11", "/pc Kit attr:Quick", size=(120, 40))
    window.press("f3")
    assert window.text.count("Chances") == 2
    window.resize(80, 24)
    window.lacks("Chances")


def test_many_faces_stand_apart_from_their_question(start):
    window = start("/pc Kit", "/rule max-dice 4", "@kit Can I? adv adv adv = 1 2 3 4")
    window.press("f3")
    window.shows("1 2 3 4 Can I?")
