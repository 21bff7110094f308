"""A fight at the Table."""

from tests.engine.play.test_fights import BANDIT, BO, LURKER, RAT
from tests.table import ASH
from tests.ui.driver import SMALL

BRAWL = (ASH, BO, BANDIT, RAT, "/fight ash bandit bo rat = 15 5 2 1")


def row(window, name):
    return next(each for each in window.panes.splitlines() if name in each).split()


def test_the_pane_is_there_only_during_a_fight(start):
    window = start(*BRAWL, "@ash attack:bandit sword = 11", size=SMALL)
    assert "Round 1" in window.panes
    assert row(window, "Ash")[-4:] == ["✓", "Ash", "10↓", "10"]
    assert row(window, "Bandit")[-6:] == ["▸", "Bandit", "Slashed", "foe", "14", "9↓"]
    window.enter("/fight end")
    assert "Round 1" not in window.panes


def test_a_turn_is_tab_to_a_target_and_enter(start):
    window = start(*BRAWL, size=SMALL)
    window.shows("Ash's turn")
    window.press("tab", "tab")
    assert window.line.strip() == "@Ash attack:Rat"
    window.press("enter")
    assert window.state.roll.approach.attack.weapon == "Bare hands"
    window.press("shift+tab", "enter")
    window.shows("Bandit's turn ends")


def test_tab_and_enter_take_a_turn_against_a_foe_with_no_sheet(start):
    window = start("/pc Mira 8 16 12 10 14", "/foe Ogre", size=SMALL)
    window.enter("/fight = 10")
    window.shows("takes no turns")
    window.press("tab", "enter")
    assert window.state.roll.approach.attribute == "dexterity"
    window.enter("@mira #ogre pre = 10", "/next round = 10")
    window.press("tab")
    assert window.line.strip() == "@Mira #Ogre pre"


def test_a_click_on_a_fighter_aims_at_them(start):
    window = start(*BRAWL, size=SMALL)
    window.click("Rat", row="10   3")
    window.type("sword")
    assert "70% to hit · 45% to wound badly · 70% to kill" in window.tray
    assert "This kills" not in window.tray


def test_setting_up_a_fight_gives_an_estimate(start):
    window = start(ASH, RAT, size=SMALL)
    window.type("/fight ash rat")
    window.shows("Estimate: Ash wins over 95%", "Dies: Ash under 5%")


def test_a_long_order_keeps_the_turn_in_view(start):
    olms = "/foe Olm x19 str:9 dex:10 vit:9 int:9 pre:9"
    window = start(ASH, olms, "/fight = 1" + " 10" * 19, "/next olm", size=SMALL)
    assert "▸" in row(window, "Ash")
    assert "more" in window.panes


def test_hidden_fighters_go_with_the_secrets(start):
    window = start(*BRAWL, LURKER, "/fight zzyzx = 10", size=SMALL)
    assert "▸" in row(window, "Zzyzx")
    window.enter("/veil")
    window.lacks("Zzyzx")
    assert "▸" in row(window, "Ash")


def test_asking_for_initiative_in_a_fight_gives_the_order_that_the_audience_knows(start):
    window = start(ASH, BANDIT, "/fight = 20 1", LURKER, "/fight zzyzx = 10", size=SMALL)
    window.enter("/init")
    window.shows("round 1: Zzyzx, Ash, Bandit")
    window.enter("/veil", "/init")
    window.shows("round 1: Ash, Bandit")


def test_a_secret_sheet_gives_players_no_figures_and_no_estimate(start):
    window = start(ASH, BANDIT, "/fight = 20 1", size=SMALL)
    window.enter("/veil", "/fight")
    window.shows("No estimate")
    assert row(window, "Bandit")[-2:] == ["Bandit", "foe"]


def test_review_shows_a_fight_as_it_was(start):
    window = start(*BRAWL, "/next round", "/fight end", size=SMALL)
    window.enter("/go review")
    window.lacks("DEF VIT")
    window.press("up")
    window.shows("Round 2 ─", "DEF VIT")


def test_the_tray_says_when_it_has_no_room_for_all_that_followed(start):
    window = start(*BRAWL, size=SMALL)
    window.enter("@ash str = 12")
    assert "…" not in window.tray
    window.enter("/hurt ash Sore str-1")
    window.enter("@ash attack:bandit sword = 20")
    assert "…" in window.tray


def test_many_fallen_foes_are_only_counted(start):
    window = start(ASH, "/foe Rat x4 5 5 5 5 5", "/fight", "/kill rat1,rat2,rat3", size=SMALL)
    assert "† 3 down" in window.panes
    assert [f"Rat {n}" in window.panes for n in (1, 4)] == [False, True]
