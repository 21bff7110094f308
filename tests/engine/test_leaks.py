"""Words that players must never read, and lines that have to reach what is hidden."""

import pytest

from nightbany_tui.engine.log.audience import would_show
from nightbany_tui.engine.log.history import History
from nightbany_tui.storage import folder
from nightbany_tui.workspace import Workspace
from tests.engine.test_audience import assert_same, shown
from tests.table import ASH, Table


@pytest.fixture
def party(table):
    table.play(ASH, "/pc Kit skill:Locks", "/counter kit coin 3", "/hurt ash Gash dex-1")
    table.play("/foe Imp", "/adventure Search", "/group Heist", "/person Butler", "Rain falls.")
    return table


def assert_unseen(history):
    for key, each in shown(history).items():
        assert "zzyzx" not in repr(each).lower(), key
    assert_same(shown(history), shown(History(history.entries)))


@pytest.mark.parametrize(
    "line",
    [
        "/treat ash gash cause:Zzyzx",
        "/treat ash gash name:Zzyzx",
        "/adjust search threat:Zzyzx",
        "/adjust imp steps:Zzyzx",
        "/adjust imp cost:Zzyzx",
        "/adjust heist subgoals:Zzyzx",
        "/advance kit locks Zzyzx",
        "/rename butler Zzyzx",
        "/sheet kit name:Zzyzx",
        "/describe butler Zzyzx // too",
        "/mend 9 Zzyzx // too",
    ],
)
def test_a_secret_line_cannot_word_something_public(party, line):
    assert "The players would read “Zzyzx”" in party.refusal(f"/secret {line}")


def test_fronts_given_in_secret_are_hidden(party):
    assert "Imp" in party.told("/secret /adjust imp weak:Zzyzx")
    assert party.tracker("imp").weak == ("Zzyzx",)
    assert_unseen(party.workspace.history)
    assert party.told("/reveal imp") == "Imp has its strengths and weaknesses revealed"
    assert party.told("/hide imp") == "Imp has its strengths and weaknesses hidden"


@pytest.mark.parametrize(
    ("line", "later"),
    [
        ("Zzyzx did it.", ["/hide 10"]),
        ("Zzyzx did it.", ["/strike 10"]),
        ("? Is it Zzyzx?", ["/hide 10"]),
        ("/scene Zzyzx did it", ["/mend 10 Evening"]),
        ("/person Zzyzx", ["/hide zzyzx"]),
        ("/person Zzyzx", ["/hide zzyzx", "/reveal zzyzx as:Bob"]),
        ("/person Cook: is Zzyzx", ["/describe cook fat // is Zzyzx"]),
        ("/pc Zzyzx", ["/hide zzyzx"]),
        ("/pc Mae skill:Zzyzx", ["/hide mae zzyzx"]),
        ("/person Cook: is Zzyzx", ["/sheet cook skill:Pies", "/describe cook fat // is Zzyzx"]),
        ("/foe Rat weak:Zzyzx", ["/hide rat"]),
        ("/hurt kit Zzyzx wound:note", ["/hide kit zzyzx"]),
        ("/counter kit Zzyzx 2", ["/hide kit zzyzx", "/counter kit zzyzx drop"]),
    ],
)
def test_a_fork_keeps_what_has_since_been_taken_from_players(party, line, later):
    party.play(line, *later, "/fork Other at:10")
    fork = Workspace(folder.locate("Other"), write=False)
    assert not fork.save.damage
    assert "Zzyzx" in repr(fork.history.entry(10))
    assert_unseen(fork.history)
    assert "Rain falls." in shown(fork.history)["md"]


def test_a_fork_with_nothing_to_hide_gains_no_entry(party):
    party.play("/secret /person Spy", "/secret Hm.", "Later.", "/fork Other at:11")
    assert Workspace(folder.locate("Other"), write=False).history.next_number == 12


@pytest.mark.parametrize(
    "played",
    [
        ["/trait kit Zzyzx kind:skill", "@kit zzyzx #imp", "/trait kit zzyzx name:Songs"],
        ["/trait kit Zzyzx kind:item", "@kit zzyzx", "/hide kit zzyzx", "/trait kit zzyzx drop"],
        ["/trait kit Zzyzx kind:flaw", "/hide kit zzyzx", "/trait kit zzyzx name:Shy"],
        [
            *("/counter kit Zzyzx 9", "/task Raft cost:Zzyzx", "@kit #raft", "/finish raft"),
            *("@kit spend:zzyzx", "/spend kit zzyzx 1", "/counter kit zzyzx name:gold"),
        ],
        ["/stakes yes:Zzyzx", "Rain.", "/stakes yes:Peace"],
        ["/stakes yes:Zzyzx", "/stakes"],
        ["/stakes imp yes:Zzyzx", "/stakes imp yes:Peace"],
        ["/link kit butler Zzyzx", "/unlink kit butler"],
    ],
)
def test_replaced_wording_leaves_the_players_past(party, played):
    party.seen_by("players")
    party.play(*played)
    history = party.workspace.history
    assert_unseen(history)
    if not any("/hide" in each for each in played):
        assert would_show(history, history.next_number - 1, 0)
        party.play("/undo")
        assert "Zzyzx" in party.journal("players")


def test_stakes_that_were_rolled_for_stay(party):
    party.play("/stakes yes:Peace", "? Well?", "/stakes yes:War")
    assert party.journal("players").count("At stake") == 2


@pytest.mark.parametrize(
    ("played", "told"),
    [
        (["/pc Mae", '/sheet mae concept:"a smith"'], "Mae is described: a smith"),
        (["/pc Mae concept:spy", '/sheet mae concept:"a smith"'], "Mae joins · a smith"),
        (["/describe butler old", "/describe butler a smith"], "Butler is described: a smith"),
        (["/task Raft steps:logs", '/adjust raft steps:"a smith"'], "Task: Raft"),
    ],
)
def test_wording_is_told_once(party, played, told):
    party.play(*played)
    (line,) = (each for each in party.journal("players").splitlines() if "a smith" in each)
    assert line.startswith(told)


def test_a_title_is_mended_and_not_hidden_or_struck(party):
    party.play("/scene Vicar did it")
    assert "/mend 10" in party.refusal("/hide 10")
    assert "/mend 10" in party.refusal("/strike")


@pytest.mark.parametrize("played", [["? Guilty?"], ["? Guilty?", "/overrule no-and"], ["2d6"]])
def test_a_struck_roll_is_not_made_again(party, played):
    party.play(*played, "/strike 10")
    assert "/strike 10 restores it" in party.refusal("/again")
    assert party.play("/strike 10", "/again").entry


def test_players_are_not_told_that_a_hidden_clock_stopped_a_wait(party):
    party.play("/secret /clock Zzyzx 2 every:1h", "/wait 5h")
    assert party.journal("players").endswith("2h passes · Day 1, 10:00")
    assert_unseen(party.workspace.history)
    assert "early" not in party.told("/wait 5h")


def test_strike_and_typo_reach_the_latest_secret_note(party):
    party.play("/secret Rain is acid.", "/typo rain zzyzx", "/strike")
    assert party.state.mended == {10: "Zzyzx is acid."}
    assert list(party.state.struck) == [10]
    assert "/secret /typo" in party.refusal("/public /typo acid sweet")
    assert "No recent secret" in party.refusal("/secret /typo falls zzyzx")


@pytest.mark.parametrize(
    ("hidden", "line", "field"),
    [
        (["/secret /expose ash hypothermia"], "/shelter ash", "exposures"),
        (["/secret /expose ash hypothermia"], "/shelter party", "exposures"),
        (["/secret /hurt ash Zzyzx dex-1"], "/heal ash all", "conditions"),
        (["/secret /hurt ash Zzyzx dex-1"], "/public /heal ash all", "conditions"),
        (["/heal ash", "/secret /hurt ash Zzyzx dex-1"], "/heal ash", "conditions"),
        (["/secret /grant kit adv why:Zzyzx"], "/revoke kit", "boons"),
        (["/secret /link kit butler Zzyzx"], "/unlink kit butler", "links"),
    ],
)
def test_ending_something_reaches_what_is_hidden(party, hidden, line, field):
    party.play(*hidden, line)
    assert not getattr(party.state, field)
    assert "Hypothermia" not in party.journal("players")
    assert_unseen(party.workspace.history)


def test_a_secret_sheet_stays_out_of_rolls_habits_and_defence(party):
    party.seen_by("players")
    party.play("/secret /sheet butler skill:Zzyzx", "/foe Rat str:11 dex:10 vit:9 int:5 pre:9")
    party.play("@rat str #imp = 9", "/fight ash rat = 5 9", "@rat attack:ash = 2")
    assert "defence" in party.told("@ash attack:rat = 18")
    assert "defence" not in party.journal("players")
    assert_unseen(party.workspace.history)


def test_a_fork_leaves_a_secret_sheet_as_it_was(party):
    party.play("/secret /sheet butler skill:Zzyzx", "/fork Other at:10")
    assert Workspace(folder.locate("Other"), write=False).state == party.state


@pytest.mark.parametrize("known", [["/person Drum: sells rope"], ["/secret /person Drum"]])
def test_a_secret_sheet_leaves_its_person_as_players_knew_them(table, known):
    table.play(ASH, *known, "/place Mill", "/link drum mill")
    last = ["Rain falls."] if known[0].startswith("/person") else ["/reveal drum"]
    table.play("/secret Nothing.", *last)
    plain = shown(table.workspace.history)
    other = Table("Other")
    other.play(ASH, *known, "/place Mill", "/link drum mill")
    other.seen_by("players")
    other.play("/secret /sheet drum 12 12 12 12 12", *last)
    assert_same(plain, shown(other.workspace.history))
    other.workspace.close()


@pytest.mark.parametrize(
    "lines",
    [
        ["@butler dex = 9", "@ash dex = 9"],
        ["@ash dex vs:butler dex", "/scene Later"],
        ["/hurt butler Gash dex-1", "/heal butler all"],
        ["/grant butler adv", "@butler dex", "@ash dex"],
        ["/group Haul ash,butler test:dex", "/round haul", "@ash dex", "/session"],
        ["/fight ash against:butler", "@ash attack:butler = 18", "/fight end", "? Rain?"],
        ["/kill butler", "/recall butler"],
        ["/resolve butler", "/recall butler"],
    ],
)
def test_players_see_someone_with_a_secret_sheet_act(party, lines):
    party.play("/secret /sheet butler 12 12 12 12 12 skill:Zzyzx")
    for line in lines:
        party.play(line)
        assert_unseen(party.workspace.history)
    assert "Butler" in party.journal("players").split("Rain falls.")[1]


@pytest.mark.parametrize(
    "line",
    [
        "/foe Butler 10 10 10 10 10",
        "/sheet butler role:foe",
        "/pc Butler",
        "/foe Berk",
        "/sheet kit role:cast",
    ],
)
def test_someone_known_cannot_change_sides_in_secret(party, line):
    party.play("/person Berk", "/sheet berk skill:Knots")
    assert "would see the change of side" in party.refusal(f"/secret {line}")
    party.play(line)


@pytest.mark.parametrize("line", ["/kill kit", "/retire kit", "/resolve butler", "/recall ash"])
def test_the_fate_of_someone_known_cannot_be_played_in_secret(party, line):
    party.play("/retire ash")
    assert "would see" in party.refusal(f"/secret {line}")
    party.play("/hide kit", "/secret /kill kit")


@pytest.mark.parametrize("prefix", ["", "/secret "])
def test_part_of_a_name_in_the_cast_is_not_made_a_new_foe(party, prefix):
    party.play(f"{prefix}/person Von Adler skill:Sabres")
    assert "Did you mean Von Adler?" in party.refusal("/foe adler")
    assert party.told("/foe Adler") == "Foe: Adler"


def test_a_public_wound_on_a_secret_sheet_is_not_tagged_as_secret(party):
    party.play("/foe Thug 10 10 10 10 10", "/hurt thug Battered")
    lonelog = shown(party.workspace.history)["lonelog"]
    assert "[N:Thug|conditions:Battered]" in lonelog
    assert "secret" not in lonelog.split("Rain falls.")[1]
