"""Help, set-up rolls, rerolls, and what a forecast may count on."""

import pytest

from nightbany_tui.reports.exports import export
from nightbany_tui.rules.bany import Pool
from nightbany_tui.rules.ladder import Outcome
from nightbany_tui.shell.results import play_line
from tests.table import ASH

ADVANTAGE, DISADVANTAGE = Pool(2), Pool(2, worse=True)


@pytest.fixture(autouse=True)
def party(table):
    table.play("/pc Kit", "/pc Mae", "/pc Zed")


def dice(table, roll):
    return table.answer(f"/odds {roll}").way


def test_help_toward_a_task_waits_for_it_through_other_rolls_and_scenes(table):
    table.play("/task Forge", "@mae for:kit #forge = 5", "@kit = 5", "/scene")
    assert table.roll("@kit #forge").way == ADVANTAGE
    assert dice(table, "@kit #forge") == Pool()


@pytest.mark.parametrize("terms", ["dis", "dis help:mae"])
def test_one_helper_counts_once_a_roll(table, terms):
    table.play("@mae for:kit = 5")
    assert "counts once" in table.told("@mae for:kit = 5")
    assert table.roll(f"@kit {terms}").way == Pool()
    assert not table.state.boons


def test_two_helpers_both_count(table):
    table.play("@mae for:kit = 5", "@zed for:kit = 5")
    assert dice(table, "@kit dis") == ADVANTAGE


@pytest.mark.parametrize("ending", ["/scene", "/session"])
def test_what_a_roll_gave_ends_with_the_scene_and_what_was_granted_lasts(table, ending):
    table.play("/grant zed dis", "@mae for:kit = 1", "@mae = 1")
    table.take("disadvantage next roll")
    assert dice(table, "@kit") == dice(table, "@mae") == DISADVANTAGE
    table.play(ending)
    assert [dice(table, who) for who in ("@kit", "@mae", "@zed")] == [Pool(), Pool(), DISADVANTAGE]


def test_a_bane_from_a_group_is_for_that_group_and_ends_with_it(table):
    table.play("/group Watch", "@kit #watch = 1")
    table.take("disadvantage for Mae")
    assert (dice(table, "@mae"), dice(table, "@mae #watch")) == (Pool(), DISADVANTAGE)
    table.play("/finish watch", "@kit")
    assert not table.state.boons


def test_a_bane_from_a_task_is_for_any_roll_until_that_ends(table):
    table.play("/task Raft", "@kit #raft = 1")
    table.take("disadvantage next roll")
    table.play("/scene")
    assert dice(table, "@kit") == DISADVANTAGE
    table.play("/finish raft")
    assert dice(table, "@kit") == Pool()


def test_a_set_up_softens_that_foes_harm_alone_and_changes_no_roll(table):
    table.play("/foe Bull strong:brawn", "/foe Ox strong:brawn")
    assert "milder" in table.told("@mae setup #bull = 5")
    assert table.roll("@kit brawn #bull = 2 2").way == DISADVANTAGE
    assert "grazed" in table.offers().values()
    table.play("@kit brawn #ox = 2 2")
    assert "wounded" in table.offers().values()


@pytest.mark.parametrize(("offer", "way"), [("+1", Pool(modifier=1)), ("advantage", ADVANTAGE)])
def test_a_set_ups_bonus_is_taken_instead_of_the_milder_harm(table, offer, way):
    table.play("/foe Bull", "@mae setup #bull = 5")
    table.take(f"instead: {offer}")
    assert table.offers() == {}
    assert dice(table, "@kit #bull") == way
    table.play("/declare no-and @kit #bull")
    assert "wounded" in table.offers().values()


@pytest.mark.parametrize("roll", ["dis = 1 1", "dis = 2 2", "dis -2 = 1 3"])
def test_a_reroll_that_cannot_help_is_neither_offered_nor_charged(table, roll):
    table.play(f"@kit {roll}")
    assert not any("reroll" in label for label in table.offers().values())
    assert "no willpower is spent" in table.refusal("/reroll")


@pytest.mark.parametrize(
    ("roll", "chance"),
    [("= 2", "50% yes"), ("reroll6 = 2", "42% yes"), ("dis = 1 3", "83% milder No")],
)
def test_the_offer_of_a_reroll_shows_its_chance(table, roll, chance):
    table.play(f"@kit {roll}")
    assert f"reroll (willpower, {chance})" in table.offers().values()


@pytest.mark.parametrize(("face", "then"), [(6, 3), (1, 5)])
def test_a_willpower_reroll_keeps_the_rolls_own_rerolls(table, face, then):
    table.play(f"@kit reroll{face} = 2")
    assert table.roll(f"/reroll = {face} {then}").outcome is Outcome(then)


def test_the_journal_holds_one_result_and_one_stake_until_the_reroll_is_undone(table):
    table.play('/stakes no:"Caught" yes:"Free"', "@kit Do I slip out? = 2", "/reroll = 5")
    journal = table.journal().partition("Kit  Do I")[2]
    assert "Caught" not in journal
    assert "(rerolled below)" in journal
    assert "Free" in journal
    table.play("/undo")
    assert "Caught" in table.journal().partition("Kit  Do I")[2]


def test_a_forecast_counts_no_roll_on_an_attribute_at_nothing(table):
    table.play(ASH, "/task Haul rolls:30", "@ash str #haul = 10", "/hurt ash Torn str-13")
    answer = play_line(table.workspace, "/odds #haul")
    assert answer["success"] == "0"
    assert "Ash can't roll, with strength at 0" in answer["text"]
    table.play("@ash str force #haul = 18")
    assert table.answer("/odds #haul").forecast.success > 0


def test_a_groups_forecast_counts_no_roll_on_an_attribute_at_nothing(table):
    table.play(ASH, "/hurt ash Torn dex-12", "/group Sneak ash kit test:dex,easy")
    assert table.answer("/odds #sneak").forecast.success * 6 == 1


def test_a_forecast_names_a_hazard_that_its_time_would_bring(table):
    table.play(ASH, "/expose ash hypothermia", "/task Trek time:8h", "/task Knot")
    table.play("@ash str #knot = 10")
    trek, knot = (play_line(table.workspace, f"/odds #{name}")["text"] for name in ("trek", "knot"))
    assert "leaves out Hypothermia (Ash)" in trek
    assert "Hypothermia" not in knot


@pytest.mark.parametrize("form", ["md", "html", "lonelog"])
def test_an_export_gives_a_rerolled_question_once_with_its_final_stake(table, form):
    table.play("@kit = 5", "/stakes no:Caught yes:Free", "@kit Do I slip out? = 2", "/reroll = 5")
    text = export(table.workspace.history, "Trial", form, "players").partition("Do I slip out?")[2]
    assert ("rerolled" in text, "Free" in text) == (True, True)
    assert ("Caught" in text, "Do I slip out?" in text) == (False, False)
