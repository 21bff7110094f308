"""BANY's rolls and characters, and the examples in its text."""

import pytest

from nightbany_tui.rules.bany import Pool
from nightbany_tui.rules.ladder import Outcome
from tests.table import ASH

KIT = "/pc Kit attr:Brave,Quick skill:Locks flaw:Proud item:Rifle"


def test_a_spy_and_a_guard_on_each_face_of_the_die(table):
    table.play("/pc Alan")
    said = [table.roll(f"@alan Is the guard out? = {face}").outcome.words for face in range(1, 7)]
    assert said == ["No, and", "No", "No, but", "Yes, but", "Yes", "Yes, and"]


def test_a_bard_learns_what_was_at_stake(table):
    table.play("/pc Bard", '/stakes no-but:"A night at the inn" yes:"The great hall"')
    assert "A night at the inn" in table.told("@bard May we stay? = 3")
    assert "inn" not in table.told("@bard And tomorrow? = 3")


def test_bronwyn_makes_her_spell(table):
    table.play("/pc Bronwyn attr:Witch skill:Research", "/pc Hireling", "/counter bronwyn coin 4")
    table.play("/task Spell cost:coin", "@bronwyn witch research #spell = 6 6")
    table.take("box cars")
    assert table.roll("@bronwyn witch #spell = 1").outcome is Outcome.NO
    table.play("@bronwyn witch help:hireling #spell = 4 2")
    assert table.tracker("spell").progress == 3
    table.play("/grant bronwyn +1", "@bronwyn witch spend #spell = 4 1", "/finish spell")
    assert table.tracker("spell").outcome is Outcome.YES
    assert (table.counter("bronwyn"), table.counter("bronwyn", "coin")) == (2, 0)
    assert table.state.boons_of(table.character("bronwyn").id) == []


def test_the_minotaur_is_weakened_and_strikes_back(table):
    table.play("/pc Bronwyn attr:Witch skill:Curses", "/pc Charolis attr:Mighty skill:Swordplay")
    table.play("/foe Minotaur strong:brawn weak:mind", "@bronwyn witch curses setup #mino = 5 2")
    assert table.tracker("minotaur").progress == 0
    assert table.roll("@charolis mighty sword brawn #mino = 2").way == Pool()
    table.take("grazed")
    assert table.conditions("charolis") == ["Grazed"]


@pytest.mark.parametrize(
    ("terms", "pool"),
    [
        ("", Pool(2, worse=True)),
        ("brave", Pool()),
        ("brave locks", Pool(2)),
        ("brave proud", Pool(2, worse=True)),
        ("brave quick locks proud", Pool(2)),
        ("brave adv dis", Pool()),
        ("brave +1 -1", Pool()),
        ("brave +1 +1 +1", Pool(modifier=2)),
        ("brave adv -1", Pool(2, modifier=-1)),
        ("expert", Pool(2)),
        ("even rifle", Pool(2)),
        ("untrained brave", Pool(2, worse=True)),
        ("brave reroll1 reroll6", Pool(rerolls=(1, 6))),
        ("brave tier:2", Pool(2, worse=True)),
        ("brave tier:-2", Pool(2)),
    ],
)
def test_the_dice_that_terms_earn(table, terms, pool):
    table.play(KIT)
    assert table.answer(f"/odds @kit {terms}").way == table.roll(f"@kit {terms}").way == pool


def test_the_order_is_roll_reroll_keep_modify(table):
    roll = table.roll("? adv reroll1 +1 = 1 3 1")
    assert (roll.total, roll.outcome) == (4, Outcome.YES_BUT)


def test_a_seven_is_exceptional_only_by_house_rule(table):
    assert not table.roll("? +1 = 6").exceptional
    table.play("/rule seven on")
    assert "exceptional" in table.told("? +1 = 6")


@pytest.mark.parametrize(("face", "pool"), [(1, Pool(2, True)), (3, Pool()), (4, Pool(2))])
def test_rolled_help(table, face, pool):
    table.play("/pc Kit", "/pc Mae", f"@mae for:kit = {face}")
    assert table.roll("@kit").way == pool
    assert table.roll("@kit").way == Pool()


def test_help_may_be_taken_as_plus_one(table):
    table.play("/pc Kit", "/pc Mae", "@mae for:kit = 5")
    table.take("instead")
    assert table.roll("@kit").way == Pool(modifier=1)


def test_boons_last_for_a_roll_a_task_or_a_scene(table):
    table.play("/pc Kit", "/task Raft", "/grant kit adv", "/grant kit +1 #raft")
    table.play("/grant kit reroll1 scene")
    assert table.roll("@kit").way == Pool(2, rerolls=(1,))
    table.play("/scene")
    assert table.roll("@kit #raft").way == Pool(modifier=1)
    assert table.roll("@kit").way == Pool()


@pytest.mark.parametrize("line", ["/declare yes @kit", "@kit tier:3", "?", "@mae", "2d6"])
def test_a_boon_waits_through_a_roll_that_it_cannot_affect(table, line):
    table.play("/pc Kit", "/pc Mae", "/grant kit +1", line)
    assert table.roll("@kit").way == Pool(modifier=1)


def test_an_opening_waits_for_the_next_roll_against_that_foe(table):
    table.play("/pc Kit", "/pc Mae", "/foe Ogre", "@kit setup #ogre = 5")
    table.take("next to roll")
    assert table.roll("@mae Is the door open?").way == Pool()
    assert table.roll("@mae #ogre").way == Pool(2)
    assert table.roll("@mae #ogre").way == Pool()


def test_willpower_is_spent_once_a_roll_and_refilled_each_session(table):
    table.play("/pc Kit", "@kit spend = 1 2")
    assert "already spent" in table.refusal("/reroll")
    table.play("@kit = 2")
    assert table.roll("/reroll = 5").outcome is Outcome.YES
    table.play("@kit spend")
    assert "has 0 willpower" in table.refusal("@kit spend")
    table.play("/session")
    assert table.counter("kit") == 3


@pytest.mark.parametrize("line", ["/declare yes @kit spend", "@kit tier:3 spend"])
def test_nothing_is_spent_where_no_die_is_thrown(table, line):
    table.play("/pc Kit", line)
    assert table.counter("kit") == 3


def test_three_tiers_settle_it_and_one_needs_a_task(table):
    table.play("/pc Kit")
    assert (table.roll("@kit tier:3").outcome, table.state.roll.faces) == (Outcome.NO, ())
    assert table.roll("@kit tier:-3").outcome is Outcome.YES
    table.play("@kit Can I sink it? tier:1 = 5")
    table.take("make it a task")
    assert table.tracker("Can I sink").progress == 1
    table.play("/overrule yes-and")
    assert table.tracker("Can I sink").progress == 2
    assert "make it a task" not in table.offers().values()


@pytest.mark.parametrize(
    ("faces", "outcome"), [("4 3", 4), ("5 3", 5), ("6 1", 6), ("3 4", 3), ("2 2 1 6", 1)]
)
def test_an_opposed_roll_is_won_by_its_lead(table, faces, outcome):
    table.play("/pc Kit", "/pc Mae")
    assert table.roll(f"@kit vs:mae = {faces}").outcome == outcome


def test_an_opponents_tier_counts(table):
    table.play("/pc Kit", "/pc Giant tier:2", "/pc Titan tier:3")
    assert table.roll("@kit vs:giant").way == Pool(2, worse=True)
    assert table.roll("@kit vs:titan").outcome is Outcome.NO
    assert table.roll("@titan vs:kit").outcome is Outcome.YES
    assert table.roll("@kit vs:giant tier:5").outcome is Outcome.YES


def test_snake_eyes_offers_a_bane_for_the_scene(table):
    table.play("/pc Kit", "@kit dis = 1 1")
    table.take("snake eyes")
    assert table.roll("@kit").way == table.roll("@kit").way == Pool(modifier=-1)


def test_cards_coins_and_a_d20_stand_in_for_the_die(table):
    assert table.roll("? = ace").faces == (1,)
    assert table.roll("? = hth").faces == (5,)
    assert "again" in table.refusal("? = hhh")
    table.play("/rule stand-in d20")
    assert table.roll("? = 2 20").faces == (6,)


def test_a_jammed_rifle_cannot_be_named_and_mastery_rerolls(table):
    table.play(KIT, "/trait kit rifle out", "/trait kit locks reroll:1")
    assert "out of action" in table.refusal("@kit rifle")
    assert table.roll("@kit locks = 1 5").outcome is Outcome.YES


def test_too_many_attributes_warn_and_a_flaw_buys_one(table):
    assert "more than the usual" in table.told("/pc Kit attr:A,B,C,D,E")
    assert "more than the usual" not in table.told("/pc Mae attr:A,B,C,D,E flaw:F")
    assert "more than the usual" in table.told("/trait mae G kind:attr")


def test_a_wound_is_a_flaw_a_bane_or_a_note(table):
    table.play("/pc Kit", "/hurt kit Limp", "/hurt kit Scar wound:note")
    assert (table.roll("@kit").way, table.roll("@kit limp").way) == (Pool(), Pool(2, True))
    table.play("/hurt kit Bone wound:bane")
    assert table.roll("@kit").way == Pool(2, True)
    assert table.conditions("kit") == ["Limp", "Scar", "Bone"]


def test_advantage_is_two_on_a_d20(table):
    table.play(ASH, "/grant ash adv")
    way = table.roll("@ash dex dis").way
    assert (way.aids, way.complications) == (2, 2)


def test_willpower_that_would_buy_nothing_is_kept(table):
    table.play("/pc Kit attr:Sharp,Stubborn")
    assert "keeps the willpower" in table.told("@kit sharp stubborn spend = 2 1")
    assert table.counter("kit") == 3
    table.play("/reroll = 6", "@kit sharp spend = 2 1")
    assert table.counter("kit") == 1


def test_a_wound_that_time_will_not_mend_says_so(table):
    table.play("/pc Kit")
    assert "until cured" in table.told('/hurt kit "Cut finger" wound:flaw')


def test_a_counter_is_not_set_to_what_was_meant_to_be_added(table):
    table.play("/pc Kit", "/counter kit gold 3")
    assert "/gain" in table.refusal("/counter kit gold +5")
