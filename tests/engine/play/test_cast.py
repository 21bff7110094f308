"""People with sheets outside the party."""

import re
from fractions import Fraction
from itertools import product

import pytest

from nightbany_tui.engine.language.names import find_character
from nightbany_tui.engine.play.forecasts import forecast
from nightbany_tui.reports.summary import summary
from nightbany_tui.storage.save_format import decode
from nightbany_tui.support.refusal import Refusal
from tests.table import ASH

SCORES = "str:11 dex:14 vit:12 int:10 pre:10"


def names(characters):
    return [each.name for each in characters]


def test_foes_with_sheets_stay_out_of_the_party(table):
    table.play(ASH, f"/foe Bandit x2 {SCORES}", "/foe Witch attr:Sly", "/expose party hypothermia")
    assert names(table.state.cast) == ["Bandit 1", "Bandit 2", "Witch"]
    assert names(table.state.party) == ["Ash"]
    assert len(table.state.exposures) == 1
    table.reopen()
    assert table.character("witch").role == "foe"


def test_a_foe_heals_by_the_clock(table):
    table.play(f"/foe Bandit {SCORES}", '/hurt bandit "Twisted ankle"')
    assert table.attributes("bandit").dexterity == 12
    table.play("/wait healed")
    assert table.conditions("bandit") == []


def test_a_foe_is_a_task_or_has_a_sheet(table):
    assert "one or the other" in table.refusal(f"/foe Bandit {SCORES} weak:fire")


def seen(table, name):
    return find_character(table.seen_by("players").state, name)


@pytest.fixture
def dig(table):
    table.play(ASH, "/place Camp", "/person Geteli: leads the diggers // a thief")
    table.play("/link geteli camp sleeps at")
    return table


def test_a_person_with_a_sheet_is_one_thing(dig):
    (person,) = dig.state.people
    dig.play(f"/sheet geteli {SCORES}", "/rename geteli Getty", "/describe getty digs alone")
    dig.reopen()
    getty = dig.character("getty")
    assert (getty.id, getty.concept, getty.secret_text) == (person.id, "digs alone", "a thief")
    assert dig.state.people == []
    for audience in ("referee", "players"):
        assert "Geteli" not in dig.journal(audience).replace("Geteli is now called", "")
    assert "already" in dig.refusal("/person Getty")
    dig.play("/hide getty")
    assert "Getty" not in dig.journal("players")
    dig.play("/reveal getty", "/remove getty")
    assert (dig.state.cast, dig.state.links, names(dig.state.world)) == ([], {}, ["Camp"])


def test_a_sheet_undoes_to_the_person_that_it_was(dig):
    before = dig.state
    dig.play("/sheet geteli skill:Digging concept:foreman", "/undo")
    assert dig.state == before
    dig.play("/describe geteli rests", "/hide geteli", "/reveal geteli", "/resolve geteli")
    assert dig.seen_by("players").made[before.people[0].id].text == "rests"
    dig.play("/remove geteli")
    assert (
        len(decode(dig.path.read_bytes()).history.entries) == dig.workspace.history.next_number - 1
    )


@pytest.mark.parametrize("first", [f"/sheet geteli {SCORES}", "Rain."])
def test_a_person_joins_the_party_and_leaves_it(dig, first):
    dig.play(first, "/pc Geteli")
    assert (names(dig.state.party), dig.state.cast) == (["Ash", "Geteli"], [])
    assert dig.character("geteli").concept == "leads the diggers"
    assert dig.told("/sheet geteli role:cast") == "Geteli leaves the party"
    assert dig.told("/foe Geteli") == "Geteli is now a foe"
    assert names(dig.state.party) == ["Ash"]


def test_the_cast_rolls_opposes_and_helps_but_is_not_the_party(dig):
    dig.play("/pc Bo", "/sheet geteli skill:Digging", "/spend geteli willpower 1", "/session")
    assert dig.counter("geteli") == 2
    geteli = dig.character("geteli").id
    assert dig.roll("@geteli digging vs:bo").who == geteli
    assert dig.roll("@bo help:geteli").approach.helpers == (geteli,)
    dig.play("@party Do we dodge? dex", "/group Climb")
    assert geteli not in {*dig.tracker("climb").members, *(r.roll.who for r in dig.state.rolls)}


def test_party_never_means_a_foe(table):
    table.play("/foe Witch attr:Sly")
    assert "no one in the party" in table.refusal("/hurt party Cut")


def test_a_success_offers_help_only_to_the_same_side(table):
    table.play("/pc Kit", "/pc Bo", "/foe Rat x2 concept:vermin")
    for roller, friend, enemy in (("kit", "Bo", "Rat"), ('"Rat 1"', "Rat 2", "Kit")):
        table.play(f"@{roller} = 6")
        offered = " ".join(table.offers().values())
        assert friend in offered
        assert enemy not in offered


def test_players_see_a_foes_wounds_but_not_its_sheet(table):
    table.play(ASH, f"/foe Bandit {SCORES} item:Zzyzx", "/gain bandit zzyzxium 3")
    table.play('/hurt bandit "Twisted ankle"', "@bandit dex zzyzx = 9", "/sheet bandit str:17")
    table.play("/spend bandit zzyzxium 1", "/wait 1d")
    journal = table.journal("players")
    assert "Twisted ankle" in journal
    assert not re.search("(?i)zzyzx|STR 1[17]|dexterity|test", journal)
    assert "attributes" not in summary(table.seen_by("players").state)["cast"]["Bandit"]
    table.play("/reveal bandit")
    assert seen(table, "bandit").base.strength == 17
    table.play("/hide bandit sheet")
    assert seen(table, "bandit").base is None
    table.play("/pc Bandit")
    assert seen(table, "bandit").base.strength == 17


def test_a_sheet_given_in_secret_leaves_the_person_public(dig):
    dig.play(f"/secret /sheet geteli {SCORES}")
    players = dig.seen_by("players").state
    assert (players.cast, [each.text for each in players.people]) == ([], ["leads the diggers"])
    assert "cast" not in dig.journal("players")


def test_revealing_a_hidden_person_keeps_their_sheet_back(dig):
    dig.play("/hide geteli", f"/sheet geteli {SCORES}")
    assert dig.seen_by("players").state.cast == []
    dig.play("/reveal geteli")
    assert dig.seen_by("players").state.cast == []
    dig.play("@geteli dex")
    assert seen(dig, "geteli").base is None
    assert len(dig.seen_by("players").state.links) == 1


def test_a_foes_difficulty_is_the_default_against_it(table):
    table.play(ASH, "/foe Olm x3 dc:15")
    assert table.roll('@ash str #"Olm 2" = 11').way.target == 15
    assert table.roll('@ash str dc:8 #"Olm 2" = 11').way.target == 8
    assert "difficulty 15 → difficulty 12" in table.told("/adjust olm 3 dc:12")


def test_a_late_member_counts_only_the_rounds_that_they_are_there_for(table):
    table.play("/pc Kit", "/pc Bo", "/group Dig rounds:2", "/pc Mae")
    table.play("@kit #dig = 4", "@bo #dig = 1", "@kit #dig = 4")
    assert "/adjust Dig join:Mae" in table.refusal("@mae #dig")
    table.play("/adjust dig join:mae")
    table.reopen()
    dig = table.tracker("dig")
    assert (dig.scoring.planned, dig.rounds_done) == (5, 1)
    assert list(map(table.state.name, dig.waiting)) == ["Bo", "Mae"]
    assert "hadn't joined" in table.refusal("/void dig mae round:1")

    expected, wins = forecast(table.state, dig).success, 0
    for faces in product(range(1, 7), repeat=2):
        table.play(f"@bo,mae #dig = {faces[0]} {faces[1]}")
        assert not table.tracker("dig").open
        wins += table.tracker("dig").outcome.succeeds
        table.play("/undo")
    assert 0 < expected == Fraction(wins, 36) < 1


def test_five_scores_in_a_row_are_a_sheet(dig):
    dig.play("/sheet g 11 14 12 10 9", "/foe Rat 3 4 5 6 7 x2", "/pc Agent 47")
    assert list(dig.attributes("geteli").scores().values()) == [11, 14, 12, 10, 9]
    assert dig.attributes("Rat 2").presence == 7
    for line in ("/foe Wolf 2 11 14 12 10 10", "/pc Bo 11 14 12", "/sheet g 1 2 3 4 5 str:9"):
        assert re.search("five scores|one or the other", dig.refusal(line))


def test_the_players_get_no_odds_from_a_sheet_that_they_cannot_see(table):
    table.play(f"/foe Bandit {SCORES}")
    for line in ("@bandit dex", "/odds @bandit dex", "/odds @bandit 3h"):
        with pytest.raises(Refusal, match="sheet is secret"):
            table.workspace.rehearse(line, "players")
    assert table.workspace.rehearse("@bandit dex", "referee").turn.prospects


def test_a_foe_with_a_sheet_is_not_rolled_toward(table):
    table.play(ASH, f"/foe Bandit {SCORES}")
    assert "vs: or attack:" in table.refusal("@ash str #bandit")


@pytest.mark.parametrize(
    "sheet", ["13 10 12 9 9", "str:13 dex:10 vit:12 int:9 pre:9", "13 10 12 9 9 skill:Knots"]
)
def test_a_person_can_be_made_with_a_sheet(table, sheet):
    table.play(f"/npc Old Berk {sheet}: a guard // and a spy")
    berk = table.character("berk")
    assert (berk.name, berk.role, berk.base.strength) == ("Old Berk", "cast", 13)
    assert (berk.concept, berk.secret_text) == ("a guard", "and a spy")
    assert "spy" not in table.journal("players")
    assert "already" in table.refusal(f"/person Old Berk {sheet}")


def test_a_person_made_in_secret_with_a_sheet_is_hidden(table):
    table.play("/secret /person Judas skill:Poisons")
    assert table.journal("players") == ""
    table.play("/reveal judas")
    assert table.journal("players") == "Person: Judas"


def test_an_ally_who_becomes_a_foe_changes_sides_in_the_fight(table):
    table.play(ASH, f"/person Berk {SCORES}", f"/foe Wolf {SCORES}", "/fight ash berk wolf")

    def hostile():
        return [table.state.name(e.who) for e in table.state.fighters.values() if e.hostile]

    assert hostile() == ["Wolf"]
    table.play("/foe Berk")
    assert hostile() == ["Berk", "Wolf"]
    table.play("/pc Wolf")
    assert hostile() == ["Berk"]


def test_more_of_a_foe_with_a_sheet_are_fresh_copies(table):
    table.play('/foe Bandit 11 14 12 10 10 item:Club concept:"scarred // a spy"')
    table.play("/hurt bandit Gash str-1", "/foe bandit x2", "/foe Bandit x1")
    first = table.character("Bandit")
    for name in ("Bandit 1", "Bandit 2", "Bandit 3"):
        copy = table.character(name)
        assert (copy.base, copy.traits, copy.role) == (first.base, first.traits, "foe")
        assert copy.private and not (copy.concept or copy.secret_text or table.conditions(name))
    assert not table.state.open_trackers
