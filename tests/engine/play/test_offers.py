"""Offers after a roll, and amending it."""

import pytest

from nightbany_tui.rules.bany import Pool
from nightbany_tui.rules.ladder import Outcome


@pytest.fixture(autouse=True)
def party(table):
    table.play("/pc Kit", "/pc Mae", "/pc Tam", "/counter party coin 5")


def test_a_plain_yes_offers_nothing_and_playing_on_takes_nothing(table):
    table.play("@kit = 5")
    assert table.offers() == {}
    table.play("@kit = 1")
    assert table.roll("@kit").way == Pool()


def test_a_setback_may_be_traded_for_disadvantage(table):
    table.play("/task Raft", "@kit #raft = 6", "@kit #raft = 1")
    table.take("instead: disadvantage")
    assert table.tracker("raft").progress == 2
    assert not any("instead" in label for label in table.offers().values())
    assert table.roll("@kit #raft").way == Pool(2, worse=True)


def test_trading_a_finishing_step_reopens_the_task(table):
    table.play("/task Raft", "/progress raft 4", "@kit #raft = 6")
    table.take("instead")
    assert (table.tracker("raft").progress, table.tracker("raft").open) == (5, True)


MEANWHILE = [
    *("/kill mae", "/retire kit", "/remove Mae", "/remove Kit", "/pc Abe", "/remove Raft"),
    *("/finish raft", "/progress raft 0", "/adjust raft cost:none time:none", "/rule willpower 0"),
    *("/counter kit willpower drop", "/counter kit coin drop", "/rule close-calls on", "/scene"),
]


@pytest.mark.parametrize("face", [1, 3, 4, 6])
def test_whatever_happens_meanwhile_each_number_keeps_its_meaning(table, face):
    table.play("/task Raft cost:coin time:1h", "/progress raft 2", f"@kit #raft = {face}")
    before = table.offers()
    for line in MEANWHILE:
        table.play(line)
        assert table.offers().items() <= (before | {"9": "the ending: but what?"}).items(), line
        for number in table.offers():
            table.play(str(number), "/undo")
        table.play("/undo")


@pytest.mark.parametrize("line", ["/kill kit", "/retire kit", "/remove Kit"])
def test_nothing_is_offered_to_someone_out_of_play(table, line):
    table.play("@kit = 1", line)
    assert list(table.offers().values()) == ["and what?"]


def test_a_task_finished_by_hand_stays_finished(table):
    table.play("/task Raft", "/progress raft 2", "@kit #raft = 6", "/finish raft")
    assert not any("instead" in label for label in table.offers().values())
    assert "Raft ends: No, but" in table.told("/overrule yes")
    assert not table.tracker("raft").open


@pytest.mark.parametrize(
    ("face", "offer"),
    [
        (3, "save the coin"),
        (4, "lose 1 coin"),
        (4, "wounded"),
        (1, "instead: lose"),
        (6, "for Mae"),
    ],
)
def test_amending_takes_back_what_the_old_result_brought(table, face, offer):
    table.play("/task Raft cost:coin", "/progress raft 2", f"@kit #raft = {face}")
    table.take(offer)
    table.play("A line in between.", "/overrule no")
    assert (table.counter("kit", "coin"), table.tracker("raft").progress) == (4, 2)
    assert not table.state.conditions
    assert not table.state.boons


def test_overruling_a_fatal_mishap_spares_the_life(table):
    table.play("/pc Ash str:9 dex:9 vit:2 int:9 pre:9", "@ash vit = 1")
    table.take("winded")
    assert not table.character("ash").alive
    table.play("/overrule no")
    assert table.character("ash").alive


def test_lost_time_stays_lost_and_is_not_lost_twice(table):
    table.play("/task Raft time:1h", "@kit #raft = 4")
    table.take("lose 1h")
    table.play("/overrule no-and")
    assert table.state.minute == 120
    assert "lose 1h" not in table.offers().values()


def test_amending_keeps_the_timed_tests(table):
    table.play("/hurt kit twisted", "/task Raft time:1h", "@kit #raft = 2 6", "/reroll = 5")
    assert (table.tracker("raft").progress, table.state.minute) == (1, 60)
    assert table.conditions("kit") == []


def test_amending_a_minion_amends_its_adventure_and_a_scene_takes_its_time_once(table):
    table.play("/adventure Rescue", "/foe Rat minion adventure:rescue", "@kit #rat = 6")
    assert table.tracker("rescue").progress == 2
    table.play("/overrule yes")
    assert (table.tracker("rat").outcome, table.tracker("rescue").progress) == (Outcome.YES, 1)
    table.play("/overrule no")
    assert (table.tracker("rat").open, table.tracker("rescue").progress) == (True, 0)
    table.play("@kit #rat = 6")
    assert (table.tracker("rescue").progress, table.state.minute) == (2, 30)


def test_amending_the_scene_that_won_an_adventure_reopens_it(table):
    table.play("/adventure Rescue", "/progress rescue 5", "/foe Rat minion adventure:rescue")
    table.play("@kit #rat = 5")
    assert not table.tracker("rescue").open
    table.play("/overrule no")
    assert (table.tracker("rescue").progress, table.tracker("rescue").open) == (5, True)


def test_amending_never_leaves_two_open_with_one_name(table):
    table.play("/foe Rat minion", "@kit #rat = 5", "/foe Rat minion")
    assert "another has its name" in table.refusal("/overrule no")
