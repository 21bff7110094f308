import pytest

from nightbany_tui.reports.statistics import gather
from tests.table import ASH


def statistics(table):
    work = gather(table.workspace.history)
    while True:
        try:
            next(work)
        except StopIteration as done:
            return done.value


def test_outcomes_stand_beside_what_their_odds_predicted(table):
    table.play("/pc Kit", "@Kit ? = 2", "@Kit ? adv = 6 1", "@Kit ? = 5", "/undo", "? = 4")
    oracle, kit = statistics(table).luck
    assert (oracle.name, oracle.rolls) == ("Oracle", 1)
    assert kit.rolled == [0, 1, 0, 0, 0, 1]
    assert kit.expected == pytest.approx([1 / 6 + ways / 36 for ways in (1, 3, 5, 7, 9, 11)])


def test_an_amended_roll_counts_as_it_first_fell_and_a_declared_one_not_at_all(table):
    table.play("/pc Kit", "@Kit ? = 2", "/reroll = 5", "/overrule yes-and", "/declare yes @Kit ?")
    found = statistics(table)
    assert found.luck[0].rolled == [0, 1, 0, 0, 0, 0]
    assert found.faces[6] == [0, 1, 0, 0, 1, 0]


def test_an_opposed_roll_counts_for_both_sides_with_its_ties(table):
    table.play("/pc Kit", "/pc Mae", "@Kit ? vs:mae = 3 3 5 4")
    found = statistics(table)
    kit, mae = found.luck
    assert (kit.rolled, mae.rolled) == ([0, 0, 0, 1, 0, 0], [0, 0, 1, 0, 0, 0])
    assert kit.expected == pytest.approx([ways / 30 for ways in (6, 4, 5, 5, 4, 6)])
    assert found.faces[6] == [0, 0, 2, 1, 1, 0]


def test_free_dice_and_timed_tests_are_sorted_by_their_die(table):
    table.play("d20+d8+d6! = 3 4 6 2", "d66 = 1 1", ASH, "/expose ash hypothermia", "/wait 1h = 20")
    faces = statistics(table).faces
    assert faces[6] == [2, 1, 0, 0, 0, 1]
    assert [face for face, times in enumerate(faces[20], 1) if times] == [3, 20]


def test_a_second_chance_in_a_group_adds_its_die_once(table):
    table.play("/pc Kit", "/pc Mae", "/pc Rue", "/group Heist", "@Kit ? #heist = 2")
    table.play("@Mae ? #heist = 6")
    table.take("reroll Kit", "= 4")
    table.play("/void heist kit")
    assert statistics(table).faces[6] == [0, 1, 0, 1, 0, 1]


def test_attributes_change_at_their_own_minute_within_a_long_wait(table):
    table.play(ASH, "/pc Kit", "/hurt ash,kit Stunned", "/expose ash hypothermia")
    table.play("/wait 3h = 2 19 3", "/rename ash Rowan")
    (rowan,) = statistics(table).health
    assert rowan.name == "Rowan"
    dexterity = [(minute, scores.dexterity) for minute, scores in rowan.points]
    assert dexterity == [(0, 12), (0, 8), (1, 12), (60, 11), (180, 10)]


def test_a_task_has_one_step_for_each_roll_however_it_was_amended(table):
    table.play("/pc Kit", "/task Raft", "@Kit ? #raft = 6", "@Kit ? #raft = 1", "/reroll = 5")
    table.play("/progress raft 5", "/finish raft")
    (raft,) = statistics(table).courses
    assert (raft.name, raft.open, raft.progress) == ("Raft", False, [0, 2, 3, 5])


def test_each_session_has_its_own_spotlight(table):
    table.play("/pc Kit", "/pc Mae", "/session One", "@Kit ?", "@Kit ?", "/session", "@Mae ?")
    found = statistics(table)
    shares = [{found.names[who]: n for who, n in each.rolls.items()} for each in found.spotlights]
    assert shares == [{"Kit": 2}, {"Mae": 1}]
