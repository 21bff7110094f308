"""Correcting an earlier roll with /fix."""

import csv
import io
from itertools import count

import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

from nightbany_tui.reports.exports import export
from nightbany_tui.rules.dice import FaceNeeded
from nightbany_tui.rules.ladder import Outcome
from tests.engine.strategies import fuzzing
from tests.table import ASH, Table


@pytest.fixture(autouse=True)
def party(table):
    table.play(ASH, "/pc Kit", "/pc Bo", "/task Raft", "/task Fire")


def number(table, line):
    return table.play(line).entry.number


def fixed(table, line):
    return table.play(line).entry.events[0]


def exported(table, form, audience="referee"):
    return export(table.workspace.history, "Trial", form, audience)


def test_a_roll_three_back_is_read_again_and_later_rolls_stand(table):
    table.play("@ash Do I lash it? str hard #raft = 11", "@kit #raft = 4", "The tide turns.")
    before = table.state
    told = table.told("/fix @ash easy")
    assert "[11]" in told
    assert "corrected" in told
    assert (table.tracker("raft").progress, table.state.roll) == (3, before.roll)
    table.play("/undo")
    assert table.state == before


def test_it_is_read_as_things_stood(table):
    table.play("/grant ash +2", "@ash dex hard = 8", '/hurt ash "Twisted ankle"', "/rename ash Oak")
    roll = fixed(table, "/fix @oak average")
    assert (roll.total, roll.way.target) == (12, 10)


def test_terms_are_added_replaced_and_taken_off(table):
    table.play("@ash str hard +2 help:kit = 10")
    assert fixed(table, "/fix dex +1").way.words == "d20 +2 dex +5 aid vs 15"
    assert fixed(table, "/fix no:help:kit no:hard no:+3").way.words == "d20 +2 dex vs 10"
    assert "didn't have “adv”" in table.refusal("/fix no:adv")
    assert "as it is" in table.refusal("/fix dex")
    assert "zebra" in table.refusal("/fix zebra")


def test_further_dice_are_typed_or_asked_for_and_never_rolled_twice(table):
    table.play("/rule real-dice on", "@kit = 2")
    with pytest.raises(FaceNeeded):
        table.play("/fix adv")
    assert fixed(table, "/fix adv = 5").faces == (2, 5)
    assert fixed(table, "/fix no:adv").faces == (2,)
    assert fixed(table, "/fix dis").faces == (2, 5)
    assert fixed(table, "/fix = 6 4").outcome is Outcome.YES_BUT
    assert fixed(table, "/fix +1 = 3 3").total == 4
    assert "Too many" in table.refusal("/fix = 1 2 3")


def test_each_side_of_a_contest_keeps_its_own_dice(table):
    table.play("@kit vs:bo = 2 4")
    roll = fixed(table, "/fix adv = 6")
    assert (roll.faces, roll.against.cast.faces, roll.outcome) == ((2, 6), (4,), Outcome.YES)
    assert fixed(table, "/fix vs:bo +1").outcome is Outcome.YES_BUT
    assert fixed(table, "/fix no:vs:bo").against is None


def test_a_bought_reroll_stays_bought(table):
    table.play("@kit = 2", "/reroll = 4")
    roll = fixed(table, "/fix +1")
    assert (roll.faces, roll.total, table.counter("kit")) == ((2, 4), 5, 2)
    assert "already spent" in table.refusal("/fix spend")


def test_what_a_roll_cost_follows_its_terms(table):
    table.play("/gain kit coin 3", "/task Bribe cost:coin", "@kit spend #bribe = 4 4", "?")
    table.play("/fix @kit no:spend #raft")
    assert (table.counter("kit"), table.counter("kit", "coin")) == (3, 3)
    assert (table.tracker("bribe").marks, table.tracker("raft").progress) == ((), 1)


def test_the_stash_gets_back_what_it_paid(table):
    table.play("/gain stash nails 3", "/task Roof cost:nails", "@kit #roof = 4", "?")
    table.play("/fix @kit #raft")
    assert table.state.stash.count("nails") == 3


def test_a_task_ends_or_reopens_and_its_adventure_follows(table):
    table.play("/adventure Escape", "/task Door adventure:escape")
    first = number(table, "@kit #door = 6")
    table.play("@bo #door = 6", "@bo #door = 6")
    assert table.tracker("escape").progress == 2
    table.play(f"/fix {first} = 3")
    assert (table.tracker("door").open, table.tracker("escape").progress) == (True, 0)
    table.play(f"/fix {first} = 6")
    assert (table.tracker("door").open, table.tracker("escape").progress) == (False, 2)


def test_a_minion_falls_to_an_earlier_blow(table):
    table.play("/foe Rat minion", "@kit #rat = 3", "@bo #rat = 2", "/fix @kit +1")
    assert (table.tracker("rat").open, table.tracker("rat").progress) == (False, 4)


def test_progress_by_hand_keeps_its_place(table):
    table.play("@kit #raft = 2", "/progress raft 3", "/fix = 1")
    assert table.tracker("raft").progress == 3


def test_a_roll_taken_off_a_group_gives_its_turn_back(table):
    table.play("/group Sneak kit bo", "/round sneak = 5 5")
    assert "Whose roll?" in table.refusal("/fix +1")
    table.play("/fix @kit no:#sneak")
    assert table.tracker("sneak").waiting == [table.character("kit").id]
    table.play("/fix @kit #sneak")
    assert not table.tracker("sneak").open


def test_what_was_taken_is_taken_back_once_and_time_stays_passed(table):
    table.play("/task Climb time:1h", "@kit #climb = 1")
    table.take("wounded")
    table.take("lose 1 willpower")
    table.play("@bo = 4", "/spend kit willpower")
    table.play("/fix @kit -1")  # It is still a No, and.
    assert table.conditions("kit") == ["Wounded"]
    table.play("/fix @kit = 6")
    assert (table.conditions("kit"), table.counter("kit"), table.state.minute) == ([], 2, 60)
    table.play("/fix @kit = 3")
    assert table.counter("kit") == 2


def test_help_is_given_only_if_its_roll_is_still_to_come(table):
    table.play("@kit for:bo = 3", "?", "/fix @kit +1")
    assert len(table.state.boons) == 1
    table.play("/undo", "@bo = 4", "/fix @kit +1")
    assert not table.state.boons


def test_an_older_roll_brings_no_offers_back(table):
    table.play("@kit = 3", "@bo = 1", "/scene Later", "/fix @kit +1")
    assert not table.offers()


def test_exports_give_one_result(table):
    table.play("@kit Do I jump? = 2", "/roll 2d6 damage = 1 2", "/fix @kit = 5", "/fix = 4 6")
    table.reopen()
    rows = list(csv.DictReader(io.StringIO(exported(table, "csv"))))
    assert [(r["faces"], r["amended"]) for r in rows] == [("5", "corrected"), ("4 6", "corrected")]
    for form in ("md", "lonelog"):
        text = exported(table, form, "players")
        assert text.count("(corrected below") == 2
        assert "(corrected below, to Yes)" in text.replace("*", "")
        assert not any(old in text for old in ("[2]", "[1]", "= 3", "=3"))


def test_free_dice_take_only_faces(table):
    entry = number(table, "2d6 = 1 2")
    assert "only = and their faces" in table.refusal(f"/fix {entry} adv")
    assert "already show" in table.refusal("/fix = 1 2")
    table.play("/gain kit coin d6 = 3")
    assert "part of a command" in table.refusal("/fix = 4")
    assert "holds no roll" in table.refusal("/fix 1 adv")


def test_a_secret_roll_is_corrected_in_secret(table):
    table.play("@kit Seen? = 3", "/secret @kit Unseen? = 3")
    before = table.journal("players")
    assert table.play("/fix +1").entry.secret
    assert table.journal("players") == before
    assert fixed(table, "/public /fix +1").question == "Seen?"
    assert "was public" in table.refusal("/secret /fix 6 +1")


def test_hiding_a_roll_or_dice_hides_their_corrections(table):
    roll, dice = number(table, "@kit Ambush? = 3"), number(table, "/roll d6 wolves = 3")
    table.play("/fix = 4", "/fix @kit +1")
    assert "wolves" in table.journal("players")
    table.play(f"/hide {roll}", f"/hide {dice}")
    assert not any(word in table.journal("players") for word in ("wolves", "Ambush"))


AIMS = ["", "#raft", "#fire", "#rat"]
ROLLS = st.tuples(
    st.sampled_from(["easy", "average", "hard"]), st.sampled_from(AIMS), st.integers(1, 20)
)


def test_fixing_gives_the_progress_that_playing_it_so_would_have():
    names = count()

    def played(rolls, fix=None):
        table = Table(f"Twin {next(names)}")
        table.play(ASH, "/task Raft", "/task Fire", "/foe Rat minion")
        entries = []
        for terms, aim, face in rolls:
            if aim and not table.tracker(aim[1:]).open:
                break
            entries.append(number(table, f"@ash int {terms} {aim} = {face}"))
        if fix and len(entries) == len(rolls):
            table.play(f"/fix {entries[fix[0]]} {fix[1]}")
        table.workspace.close()
        assume(len(entries) == len(rolls))
        return [(each.progress, each.open) for each in table.state.trackers.values()]

    @fuzzing(40)
    @given(st.lists(ROLLS, min_size=1, max_size=6), ROLLS, st.data())
    def check(rolls, right, data):
        place = data.draw(st.integers(0, len(rolls) - 1))
        wrong, (terms, aim, face) = rolls[place], right
        assume(wrong != right)
        aim = aim or (wrong[1] and f"no:{wrong[1]}")
        meant = [*rolls[:place], right, *rolls[place + 1 :]]
        assert played(meant) == played(rolls, (place, f"{terms} {aim} = {face}"))

    check()


def test_a_new_likelihood_replaces_the_oracles_old_one(table):
    table.play("? Is the clerk lying? very unlikely = 3 2")
    assert table.roll("/fix likely").approach == table.roll("? Is he? likely = 3 2").approach
