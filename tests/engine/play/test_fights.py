"""Fights, attacks and weapons, as moments of play."""

from fractions import Fraction
from pathlib import Path

import pytest

from nightbany_tui.reports.exports import FORMATS, export
from nightbany_tui.reports.summary import summary
from nightbany_tui.shell.results import play_line
from tests.table import ASH

BO = "/pc Bo str:10 dex:6 vit:10 int:9 pre:11"
BANDIT = "/foe Bandit str:11 dex:14 vit:12 int:10 pre:10"
RAT = "/foe Rat str:5 dex:10 vit:3 int:5 pre:5"
LURKER = "/secret /foe Zzyzx str:11 dex:30 vit:12 int:10 pre:10"


@pytest.fixture
def brawl(table):
    """Ash, then Bandit, then Bo."""
    table.play(ASH, BO, BANDIT, "/fight ash bandit bo = 15 5 2")
    return table


def fight(table, audience="referee"):
    return summary(table.seen_by(audience).state)["fight"]


def defence(table, who, terms=""):
    attacker = "bo" if who != "bo" else "ash"
    return table.answer(f"/odds @{attacker} attack:{who} {terms}").way.difficulty


def test_the_highest_goes_first_and_ties_go_to_dexterity_then_to_the_first_named(table):
    table.play(ASH, BO, BANDIT, "/pc Cy str:9 dex:12 vit:9 int:9 pre:9")
    told = table.told("/fight cy bo ash bandit = 8 20 8 6")
    assert fight(table)["order"] == ["Bo", "Bandit", "Cy", "Ash"]
    assert told.splitlines() == [
        "A fight begins: Cy, Bo, Ash against Bandit",
        "  Round 1: Bo [20] 16, Bandit [6] 10, Cy [8] 10, Ash [8] 10",
    ]


def test_a_guard_stays_down_until_that_fighters_next_turn(brawl):
    brawl.play("@ash attack:bandit reckless = 1 1")
    assert [defence(brawl, "ash", each) for each in ("", "undefended", "unaware")] == [5, 0, -5]
    brawl.play("/next", "/next", "/next = 1 20 1")
    assert defence(brawl, "ash") == 5
    brawl.play("/next")
    assert (fight(brawl)["turn"], defence(brawl, "ash")) == ("Ash", 12)
    brawl.play("/next")
    assert defence(brawl, "ash") == 12


def test_acting_out_of_turn_uses_up_ones_own(brawl):
    brawl.play("@bo attack:bandit = 1")
    assert fight(brawl)["waiting"] == ["Ash", "Bandit"]
    brawl.play("/next bandit")
    assert fight(brawl)["waiting"] == ["Ash"]
    assert "no turn left" in brawl.refusal("/next bandit")


def test_a_hit_wounds_and_a_margin_of_five_wounds_worse(brawl):
    brawl.play("@ash attack:bandit sword = 11", "@ash attack:bandit = 17")
    assert brawl.conditions("bandit") == ["Slashed", "Maimed"]
    assert defence(brawl, "bandit") == 12
    brawl.play("/undo")
    assert brawl.conditions("bandit") == ["Slashed"]


def test_the_usual_weapon_is_the_last_used_then_one_on_the_sheet_then_bare_hands(table):
    def weapon():
        return table.answer("/odds @ash attack:bo").attack.weapon

    table.play(ASH, BO)
    assert weapon() == "Bare hands"
    table.play("/trait ash Spear kind:item")
    assert weapon() == "Spear"
    table.play("@ash attack:bo bare hands = 1")
    assert weapon() == "Bare hands"


def test_a_fight_ends_when_a_side_is_down_and_goes_on_if_that_is_overruled(table):
    table.play(ASH, RAT, "/fight = 20 1")
    told = table.told("@ash attack:rat sword = 10")
    assert "The fight ends in round 1 · left standing: Ash" in told
    assert (fight(table), table.character("rat").alive) == (None, False)
    table.play("/overrule no")
    assert (fight(table)["turn"], table.conditions("rat")) == ("Rat", [])
    table.play("/overrule yes-and")
    assert (fight(table), table.conditions("rat")) == (None, ["Maimed"])
    table.play("/overrule yes")
    assert (fight(table), table.conditions("rat")) == (None, ["Slashed"])
    assert not table.character("rat").alive


def test_without_death_a_fighter_is_down_all_the_same(table):
    table.play("/rule death off", ASH, RAT, "/fight = 20 1", "@ash attack:rat sword = 10")
    assert (fight(table), table.character("rat").alive) == (None, True)


def test_again_rolls_a_new_test_of_nerve_against_the_present_defence(brawl):
    assert brawl.roll("@ash attack:bandit sword reckless = 20 20").total == 25
    again = brawl.roll("/again = 1 10")
    assert (again.total, again.way.difficulty) == (13, 12)


def test_the_party_stops_attacking_the_dead(table):
    table.play(ASH, BO, RAT, "@party attack:rat sword = 20")
    assert table.conditions("rat") == ["Maimed"]


def test_six_rounds_are_a_minute(brawl):
    brawl.play("/hurt bo Stunned", *["/next round"] * 5)
    assert brawl.state.minute == 0
    told = brawl.told("/next round")
    assert (brawl.state.minute, fight(brawl)["round"], brawl.conditions("bo")) == (1, 7, [])
    assert "Round 7" in told


def test_joining_changing_sides_and_leaving(brawl):
    brawl.play("/foe Olm x2 str:9 dex:10 vit:9 int:9 pre:9", "/fight leave:olm")
    brawl.play("/fight olm = 20 1")
    assert fight(brawl)["order"] == ["Olm 1", "Ash", "Bandit", "Olm 2", "Bo"]
    brawl.play("@ash attack:Olm 2 = 1", "/fight leave:olm")
    assert brawl.told("/fight against:bo") == "Bo fights against the party"
    assert "left standing: Ash" in brawl.told("/fight leave:bandit,bo")


def test_a_foe_made_during_a_fight_joins_it_unless_it_is_secret(brawl):
    brawl.play("/rule real-dice on", RAT, LURKER)
    assert sorted(fight(brawl)["order"]) == ["Ash", "Bandit", "Bo", "Rat"]
    assert "Rat" in fight(brawl)["waiting"]


@pytest.mark.parametrize("attack", ["@zzyzx attack:bo = 1", "@ash attack:zzyzx = 1"])
@pytest.mark.parametrize("revealed", [False, True])
def test_whoever_attacks_a_fighter_or_is_attacked_by_one_joins_in(brawl, attack, revealed):
    brawl.play(LURKER, *["/reveal zzyzx"] * revealed, attack)
    assert "Zzyzx" in fight(brawl)["order"]
    assert ("Zzyzx" in fight(brawl, "players")["order"]) == revealed
    assert "The fight ends" not in brawl.told("/kill bandit")


def test_a_plural_names_a_whole_pack_and_teeth_are_a_weapon(brawl):
    brawl.play("/foe Rat x3 6 10 6 6 6 item:Teeth", '/kill "Rat 2"', "/secret /foe Rat x1 nightsky")
    assert "write @rats" in brawl.refusal("@rat attack:ash")
    told = brawl.told("@rats attack:ash = 1 1")
    assert [row for row in told.splitlines() if "attacks" in row] == [
        "Rat 1  attacks Ash (Teeth)",
        "Rat 3  attacks Ash (Teeth)",
    ]


def test_ending_and_removing(brawl):
    assert brawl.told("/fight end") == "The fight ends in round 1"
    assert "no fight" in brawl.refusal("/next")
    brawl.play("/fight", "/remove bo")
    assert sorted(fight(brawl)["order"]) == ["Ash", "Bandit"]
    before = brawl.state
    brawl.reopen()
    assert brawl.state == before


def test_a_bany_fight_only_counts_rounds_and_who_has_acted(table):
    table.play("/pc Kit", "/pc Mae", "/foe Rat minion")
    assert table.told("/fight").endswith("Kit, Mae against Rat\n  Round 1")
    table.play("@mae Can I climb up? = 5")
    assert fight(table)["waiting"] == ["Kit"]
    table.play("/next", "/next")
    assert (fight(table)["round"], fight(table)["waiting"]) == (2, ["Kit", "Mae"])
    assert "#Rat" in table.refusal("@kit attack:rat")
    table.play("@kit #rat = 5")
    assert fight(table) is None


def test_a_bany_character_attacks_and_avoids_with_their_own_dice(table):
    table.play("/pc Kit attr:Nimble item:Sword", BANDIT, "/fight = 20 1")
    table.play("@kit attack:bandit nimble = 2 6")
    assert table.conditions("bandit") == ["Maimed"]
    told = table.told("@bandit attack:kit club nimble = 2")
    assert told.startswith("Kit  tries to avoid Bandit (Club)")
    assert (table.conditions("kit"), fight(table)["waiting"]) == (["Battered"], [])
    table.play("/reroll = 5")
    assert table.conditions("kit") == []


def test_a_stray_shot_is_an_offer_that_goes_with_its_roll(brawl):
    brawl.play("@ash attack:bandit bow range:10 = 2")
    brawl.take("stray", "= 4")
    assert brawl.conditions("bo") == []
    brawl.play("/undo")
    brawl.take("stray", "= 5")
    assert brawl.conditions("bo") == ["Pierced"]
    brawl.play("/overrule yes")
    assert (brawl.conditions("bo"), brawl.conditions("bandit")) == ([], ["Pierced"])


def test_a_swung_bow_may_break(brawl):
    brawl.play("@ash attack:bandit bow swung = 11")
    brawl.take("break", "= 9")
    assert "out of action" in brawl.refusal("@ash attack:bandit bow")
    assert brawl.answer("/odds @ash attack:bandit").attack.weapon == "Bare hands"
    brawl.play("/overrule no")
    assert brawl.answer("/odds @ash attack:bandit").attack.weapon == "Bow"


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("@ash attack:ash", "themselves"),
        ("? attack:bandit", "oracle"),
        ("@ash attack:", "Name the target"),
        ("@ash attack:bandit attack:bo", "one target"),
        ("@ash attack:bandit sowrd", "Did you mean Sword"),
        ("@ash attack:bandit sword axe", "Choose one"),
        ("@ash attack:bandit sword range:5", "can't be shot"),
        ("@ash attack:bandit sling swung", "can't be swung"),
        ("@ash attack:bandit bow swung range:5", "Choose one"),
        ("@ash attack:bandit bow range:far", "whole metres"),
        ("@ash attack:bandit hold:3", "1, 2 or 5"),
        ("@ash attack:bandit un", "could be"),
        ("@ash attack:bandit hard", "no difficulty"),
        ("@ash attack:bandit vs:bo", "no difficulty"),
        ("@ash attack:bandit reckless = 10", "Too few faces"),
        ("/fight ash", "already in the fight"),
        ("/fight allies:bo against:bo", "both sides"),
        ("/fight leave:bo end", "one or the other"),
    ],
)
def test_refusals(brawl, line, cause):
    assert cause in brawl.refusal(line)


def test_the_estimate_is_labelled_and_favours_the_stronger_side(table):
    table.play(ASH, BO, RAT, "/fight")
    first, second, third = play_line(table.workspace, "/fight")["text"].splitlines()
    assert first.startswith("Estimate: Ash's side wins over 95%, Rat under 5%")
    assert second.endswith("Rat over 95%.")
    assert "500 trials" in third


def test_the_shell_gives_an_attacks_odds_and_faces(brawl):
    odds = play_line(brawl.workspace, "/odds @ash attack:bandit sword")
    assert [Fraction(odds[key]) for key in ("hit", "badly", "kill")] == [0.5, 0.25, 0]
    assert play_line(brawl.workspace, "@ash attack:bandit reckless = 12 9")["faces"] == [12, 9]


WHIP = """
[[condition]]
name = "Welt"
penalties = "pre-1 vit-1"

[[weapon]]
name = "Bull whip"
blow = "welt, Slashed"
"""


def test_a_weapon_from_a_file_is_kept_in_the_save(brawl):
    Path("whip.toml").write_text(WHIP)
    brawl.play("/import whip.toml", "/rename welt Weal")
    Path("whip.toml").unlink()
    brawl.reopen()
    brawl.play("@ash attack:bandit whip = 11")
    assert brawl.conditions("bandit") == ["Weal"]


@pytest.mark.parametrize(
    ("keys", "cause"),
    [
        ("", "needs a blow or a shot"),
        ('blow = "Smitten"', "isn't a known condition"),
        ('shot = "Pierced"', "go together"),
        ('shot = "Pierced"\nincrement = 0', "from 1"),
        ('blow = "Nicked, Slashed, Maimed"', "at most 2"),
        ('blwo = "Nicked"', "Did you mean blow"),
    ],
)
def test_a_faulty_weapon_is_refused(table, keys, cause, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("bad.toml").write_text(f'[[weapon]]\nname = "Flail"\n{keys}\n')
    assert cause in table.refusal("/import bad.toml")


def told_to_players(table):
    history = table.workspace.history
    return "".join(export(history, "T", form, "players") for form in FORMATS)


def test_a_hidden_fighter_takes_turns_unseen_until_revealed(table):
    table.play(ASH, BANDIT, LURKER, "/fight ash bandit zzyzx = 10 1 10")
    assert fight(table)["order"] == ["Zzyzx", "Ash", "Bandit"]
    assert (fight(table, "players")["order"], fight(table, "players")["turn"]) == (
        ["Ash", "Bandit"],
        "Ash",
    )
    table.play("@zzyzx attack:ash sword = 20", "/next round = 10 1")
    assert "Zzyzx" not in told_to_players(table)
    assert "Round 2" in table.journal("players")
    table.play("/reveal zzyzx")
    assert fight(table, "players") == fight(table)


def test_a_secret_fight_is_unseen_until_revealed(table):
    table.play(ASH, LURKER, "/fight ash zzyzx", "/next", "/next", "/next")
    assert (fight(table)["round"], fight(table, "players")) == (2, None)
    assert "fight" not in table.journal("players").lower()
    table.play("/reveal zzyzx", "/reveal fight")
    assert fight(table, "players") == fight(table)


def test_fix_changes_an_earlier_attack_and_its_wound(brawl):
    brawl.play("@ash attack:bandit sword = 10", "@bandit attack:bo = 1")
    brawl.play("/fix @ash undefended")
    assert brawl.conditions("bandit") == ["Slashed"]
    brawl.play("/fix @ash club")
    assert brawl.conditions("bandit") == ["Battered"]
    brawl.play("/fix @ash attack:bo no:undefended")
    assert (brawl.conditions("bandit"), brawl.conditions("bo")) == ([], ["Crushed"])
    assert "no difficulty" in brawl.refusal("/fix @ash easy")
    assert "taken off" in brawl.refusal("/fix @ash no:unaware")


def test_fix_keeps_a_test_of_nerve_or_makes_one(brawl):
    brawl.play("@ash attack:bandit = 10", "/fix reckless = 20")
    assert (brawl.state.roll.total, defence(brawl, "ash")) == (15, 5)
    assert brawl.roll("/fix +1").total == 16
    assert brawl.roll("/fix = 1 5").total == 9
    brawl.play("/fix no:reckless")
    assert defence(brawl, "ash") == 10


def test_a_number_goes_with_the_name_before_it(brawl):
    brawl.play("/foe Olm x3 str:9 dex:10 vit:9 int:9 pre:9", "/fight leave:olm")
    brawl.play("/fight olm 1 olm 2")
    brawl.play("@ash attack olm 2 bow range 25 = 1", "/fight leave:olm 1,olm 2")
    assert fight(brawl)["order"] == ["Ash", "Bandit", "Bo"]


def test_a_weapon_that_is_hidden_afterwards_goes_from_its_attacks(brawl):
    Path("whip.toml").write_text(WHIP)
    brawl.play("/import whip.toml", "@ash attack:bandit whip = 1", "/hide whip")
    assert "whip" not in told_to_players(brawl).lower()


def test_a_secret_wound_leaves_public_attacks_as_they_read(brawl):
    brawl.play("@ash attack:bandit sword = 20", "/secret @bo attack:bandit sword = 20")
    assert "attacks Bandit (Sword)" in brawl.journal("players")


@pytest.mark.parametrize("item", ["Revolver", "revolver"])
@pytest.mark.parametrize("term", ["", "revolver", "rev"])
def test_a_weapon_by_another_name_is_no_bare_hand(table, item, term):
    table.play(f"/pc Phil 10 14 10 10 10 item:{item}", "/foe Owen 10 10 10 10 10")
    told = table.told(f"@phil attack:owen {term} = 7")
    assert "(Revolver)" in told
    assert "+4 dex = 11" in told
    assert "Pierced" in told


def test_other_names_of_weapons_take_no_prefix_from_the_usual_ones(table):
    table.play(ASH, "/foe Owen 10 10 10 10 10")
    assert "(Bare hands)" in table.told("@ash attack:owen bare = 1")
    assert "Shotgun" not in table.refusal("@ash attack:owen s = 1")
    assert "(Dagger)" in table.told("@ash attack:owen dagger = 1")


def test_an_item_is_the_weapon_that_its_name_ends_with(table):
    table.play('/pc Bea item:".38 revolver"', "/pc Tom 13 11 12 9 10", "/gain tom service pistol")
    table.play("/foe Ogre 10 10 60 9 9")
    for weapon in ("", "revolver", ".38 revolver"):
        approach = table.roll(f"@bea attack:ogre {weapon} = 1 1").approach
        assert (approach.attack.weapon, approach.traits) == ("Revolver", (".38 revolver",))
    for weapon in ("", "service pistol", '"service pistol"'):
        assert table.roll(f"@tom attack:ogre {weapon} = 5").approach.attack.weapon == "Pistol"
    table.play('/trait bea ".38 revolver" out', "/spend tom service pistol 1")
    assert "out of action" in table.refusal("@bea attack:ogre revolver")
    assert "no service pistol left" in table.refusal("@tom attack:ogre pistol")


def test_reinforcements_share_a_sheet_and_join_once_they_are_seen(table):
    table.play("/pc Tom 13 11 12 9 10", "/foe Rat x2 5 10 5 3 3", "/fight")
    table.play("/foe Rat", "/secret /foe Rat x2", "/reveal rat")
    for state in (table.state, table.seen_by("players").state):
        fighters = {state.name(each.who) for each in state.fighters.values()}
        assert fighters == {"Tom", *(f"Rat {n}" for n in range(1, 6))}
    assert table.character("Rat 5").base == table.character("Rat 1").base
