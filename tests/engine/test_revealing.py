"""Revealing shows the players what was meant, and what they are shown is true."""

import pytest

from nightbany_tui.reports.exports.recap import recap
from tests.table import ASH

OLMS = "/secret /foe Blood Olm 13 12 11 8 5 x3"


@pytest.mark.parametrize(
    ("lines", "typed", "choices"),
    [
        ((OLMS, "/secret /clock Olms starve 6"), "olms", ('"Blood Olm"', '"Olms starve"')),
        (
            ("/secret /person High Lector Geteli", "/foe Geteli 9 11 9 14 13"),
            "geteli",
            ("person:Geteli", '"High Lector Geteli"'),
        ),
        (
            ("/secret /place Abbey crypt", "/secret /place Old abbey"),
            "abbey",
            ('"Abbey crypt"', '"Old abbey"'),
        ),
        (
            ("/person Anselm", "/secret /place Anselm Manor"),
            'anselm as:"The Red Duke"',
            ("person:Anselm", '"Anselm Manor"'),
        ),
    ],
)
def test_a_word_for_several_things_reveals_none_and_each_choice_works(table, lines, typed, choices):
    table.play(*lines)
    refusal = table.refusal(f"/reveal {typed}")
    assert "Try" not in refusal
    for choice in choices:
        assert choice in refusal
        assert table.play(f"/reveal {choice} {typed.partition(' ')[2]}").entry
        table.play("/undo")


def test_a_whole_name_is_enough_and_a_thread_is_no_rival(table):
    table.play("/secret /foe Rat x2", "/secret /foe Rat King", "/secret /person Tom Hale")
    table.play("/secret /thread Hale is the killer", "/reveal rat", "/reveal hale")
    hidden = {table.state.name(each) for each in table.state.hidden}
    assert hidden == {"Rat King", "Hale is the killer"}


def test_numbered_foes_answer_to_their_plural(table):
    table.play(ASH, OLMS, "/secret /thread Olms are people", "/reveal olms")
    assert [table.state.name(each) for each in table.state.hidden] == ["Olms are people"]
    assert "Blood Olm 3" in table.told("/fight party olms")


@pytest.mark.parametrize("target", ["olm2", "olm 2"])
def test_a_numbered_foe_answers_to_the_end_of_its_name(table, target):
    table.play(ASH, OLMS, "/reveal olms")
    assert "attacks Blood Olm 2" in table.told(f"@ash attack:{target}")


def test_a_hidden_foe_stays_hidden_when_it_is_named_that_way(table):
    table.play(ASH, OLMS, "@olm2 attack:ash")
    assert "Blood Olm 2" in table.journal()
    assert "Olm" not in table.journal("players")


def test_a_known_person_says_how_to_tell_more(table):
    table.play("/person Jhel: a caver // has the sieve")
    assert "/note Jhel" in table.refusal("/reveal jhel")


def test_players_are_not_given_the_hour_of_someone_elses_test(table):
    table.play(ASH, "/foe Olm 10 10 10 10 10", "/hurt ash Cut str-1 heal:vit,30,1h")
    table.play("/hurt olm Bruise str-1 heal:vit,1,90m", "/wait 100m")
    assert "Olm recovers from Bruise · Day 1, 09:30" in table.journal()
    assert table.journal("players").count("Olm recovers from Bruise") == 1
    assert "Bruise · Day 1, 09:00" not in table.journal("players")


@pytest.mark.parametrize(
    "made",
    [
        "/person Emily: a spinster // a poisoner",
        "/secret /person Emily: a spinster // a poisoner",
        '/pc Emily concept:"a spinster // a poisoner"',
    ],
)
def test_a_secret_half_is_told_only_when_asked_for(table, made):
    table.play(made)
    assert "poisoner" not in table.journal("players")
    table.play("/reveal emily tell:half")
    assert "a spinster" in table.journal("players")
    assert "a poisoner" in table.journal("players")
    assert "no secret half" in table.refusal("/reveal emily tell:half")
    table.play("/undo")
    assert "poisoner" not in table.journal("players")


def test_revealing_twice_keeps_the_half_and_says_how_to_tell_it(table):
    table.play("/secret /person Emily: a spinster // a poisoner", "/reveal emily")
    assert "tell:half" in table.refusal("/reveal emily")
    assert "poisoner" not in table.journal("players")


def test_revealing_a_fighter_says_that_the_fight_is_still_secret(table):
    table.play(ASH, "/secret /foe Owen 10 10 10 10 10", "/fight ash owen", "/reveal owen")
    assert "still secret" in table.journal()
    assert "fight" not in table.journal("players").lower()


def test_a_crowd_is_told_in_one_line_that_keeps_its_hidden_apart(table):
    assert table.told("/foe Rat x9 dc:12") == "Foe: Rat 1 · difficulty 12 · likewise Rat 2 to Rat 9"
    table.play('/hide "Rat 7" whole')
    assert table.journal("players").splitlines()[:3] == [
        "Foe: Rat 1 · difficulty 12 · likewise Rat 2 to Rat 6",
        "  Foe: Rat 8 · difficulty 12",
        "  Foe: Rat 9 · difficulty 12",
    ]
    assert "Secret: Foe: Rat 7 " in table.journal()


@pytest.mark.parametrize("known", ["Ann", "Ann Vale"])
@pytest.mark.parametrize(
    "secret",
    ["/person Ann's master", "/person Annette", "/clock Ann's plot 4", "/thread Ann's debt"],
)
def test_a_known_name_never_reveals_a_secret_that_only_starts_with_it(table, known, secret):
    table.play(f"/person {known}", f"/secret {secret}")
    assert f"{known} isn't hidden" in table.refusal("/reveal ann")


def test_someone_with_a_secret_half_rivals_a_hidden_namesake(table):
    table.play("/person Ann Vale: a guide // a spy", "/secret /person Ann Grey")
    assert "could be" in table.refusal("/reveal ann")


def test_what_is_told_later_stays_out_of_a_reworded_first_entry(table):
    table.play("/person Ann: a gide // a spy", "/describe ann a guide", "/reveal ann tell:half")
    assert table.journal("players").startswith("Person: Ann · a guide\n")


def test_a_clock_that_filled_in_secret_is_in_the_recap_once_revealed(table):
    table.play("/session", "/secret /clock Plot 2", "/tick plot 2", "/reveal plot")
    assert "Plot has filled" in recap(table.seen_by("players"), 1).text
