"""A session on one page."""

import pytest

from nightbany_tui.reports.exports import export
from nightbany_tui.reports.exports.recap import recap
from nightbany_tui.shell.results import play_line
from tests.table import ASH


@pytest.fixture
def evening(table):
    table.play(ASH, "/person Oda", "/gain ash coin 10", "/thread Who dug here?", "/task Map")
    table.play("/session The dig", "/scene The shaft", "/person Geteli", "/task Winch")
    table.play("@ash Does it hold? str hard #winch = 3", "/star", "/fix = 20")
    table.play("/progress winch 6", "/spend ash coin 4", "/gain ash coin 1", "/gain stash rope 2")
    table.play('/hurt ash "Twisted ankle"', "/clock Flood 6", "/tick flood 2", "/resolve who")
    table.play("/secret /person Judas", "/secret /clock Doom 4", "/secret He lies.", "/star")
    return table


def rows(table, session=None, audience="players"):
    return [each.strip() for each in recap(table.seen_by(audience), session).text.splitlines()]


def test_it_tells_what_happened_and_what_is_open(evening):
    assert rows(evening) == [
        "Session 1: The dig (Day 1, 08:00)",
        "Scenes: The shaft",
        "Starred: Ash: Does it hold? Yes, and",
        "Ended: Who dug here? is resolved · Winch: Yes, and",
        "People met: Geteli",
        "Gear: Ash: coin -3 · Stash: rope +2",
        "Injuries: Ash: Twisted ankle",
        "Open tasks: Map 0/6",
        "Clocks: Flood 2/6",
    ]


def test_the_referees_marks_its_secrets(evening):
    text = "\n".join(rows(evening, audience="referee"))
    assert all(f"{each} (secret)" in text for each in ("Doom", "He lies."))
    assert "Judas" not in text


def test_later_play_leaves_it_as_it_was(evening):
    first = rows(evening)
    evening.play("/session Two")
    assert rows(evening) == first
    evening.play("/heal ash", "/pc Bo", "/pc Oda", "/kill bo", "/tick flood 4")
    assert rows(evening, 1) == first
    assert rows(evening)[1:5] == [
        "Ended: Flood has filled",
        "The party: Oda joined",
        "Deaths: Bo",
        "Injuries: Ash: over Twisted ankle",
    ]


def test_it_says_how_a_fight_ended(table):
    table.play(ASH, "/foe Bandit str:10 dex:10 vit:1 int:10 pre:10", "/session")
    table.play("/fight ash bandit")
    assert "Open tasks: Fight in round 1" in rows(table)
    table.play("@ash attack:bandit sword = 20")
    assert "Ended: The fight with Bandit, in round 1, with Ash left standing" in rows(table)


def test_the_shell_shows_it_when_asked_and_when_a_session_ends(evening):
    asked = play_line(evening.workspace, "/recap")["text"]
    assert "Scenes: The shaft" in asked
    assert play_line(evening.workspace, "/session Two")["text"].startswith(f"{asked}\nSession 2")


def test_a_long_evening_fits_on_a_page(table):
    table.play("/session")
    for n in range(40):
        table.play(f"/scene Room {n}", f'/person "Digger {n}"', f'/thread "Clue {n}"')
        table.play("It drips. " * 40, "/star")
    text = export(table.workspace.history, "Trial", "recap", "players")
    assert len(text) < 2_600
    assert "and 32 more" in text


def test_the_export_keeps_text_as_text(table):
    table.play("/scene <b>[x](y)", r"# \*Loud*", "/star", "1. First", "/star")
    text = export(table.workspace.history, "Trial", "recap", "players")
    assert all(each in text for each in (r"\<b>[x\](y)", r"- \# \*Loud*", r"- 1\. First"))


def test_there_is_no_recap_of_a_session_to_come(evening):
    assert "no session 2" in evening.refusal("/recap 2")


@pytest.mark.parametrize(
    ("story", "written"),
    [
        ("The *bell* tolls for **all** at [[Mill]].", "The *bell* tolls for **all** at Mill."),
        (r"Not \*this*, nor 2*3.", r"Not \*this\*, nor 2\*3."),
        ("It *tolls" + " on" * 60 + "* and **on**.", "It *tolls" + " on" * 43 + "*…"),
    ],
)
def test_a_starred_moment_keeps_its_emphasis_even_when_cut(table, story, written):
    table.play("/place Mill", story, "/star")
    page = export(table.workspace.history, "Bell", "recap", "players")
    assert f"**Starred:** {written}\n" in page
