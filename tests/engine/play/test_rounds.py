"""A line of several rolls: each keeps its offers, and can be amended by name."""

from contextlib import suppress
from random import Random

import pytest

from nightbany_tui.reports.narration.narrator import Narrator
from nightbany_tui.rules.bany import Pool
from nightbany_tui.rules.ladder import Outcome
from nightbany_tui.rules.nightsky import Check
from nightbany_tui.support.refusal import Refusal
from tests.table import ASH


@pytest.fixture(autouse=True)
def party(table):
    table.play("/pc Kit", "/pc Mae", "/pc Zed")


def outcomes(table, name="watch"):
    return [mark.outcome for mark in table.tracker(name).marks]


def test_every_members_and_and_but_is_on_offer_by_name(table):
    table.play("/group Watch rounds:2", "/round watch = 1 6 5")
    offers = table.offers()
    assert (offers["1.1"], offers["2.1"]) == ("Kit: and what?", "Mae: and what?")
    assert "Kit: disadvantage for Mae" in offers.values()
    assert not any(label.startswith("Zed") for label in offers.values())


def test_an_offer_is_taken_by_number_or_name_and_uses_up_only_its_own_rolls(table):
    table.play("/group Watch", "/round watch = 4 4 4")
    before = table.offers()
    assert before["1.4"] == "Kit: wounded"
    table.play("/take 1.4", "/take zed 4")
    assert [table.conditions(name) for name in ("kit", "mae", "zed")] == [
        ["Wounded"],
        [],
        ["Wounded"],
    ]
    table.reopen()
    assert table.offers() == {n: label for n, label in before.items() if n not in ("1.4", "3.4")}


def test_a_rolls_number_alone_lists_its_offers_and_changes_nothing(table):
    table.play("/group Watch", "/round watch = 4 1 4")
    assert table.play("2") == table.play("/take mae") == (None, (2,))
    assert "no offer 4" in table.refusal("4")
    assert "no offer 2.9" in table.refusal("/take 2.9")
    table.play("/scene")
    assert "Nothing is on offer" in table.refusal("/take")


def test_the_next_line_of_rolls_takes_over_the_offers(table):
    table.play("/group Watch rounds:2", "/round watch = 1 1 1", "@mae #watch = 4")
    assert table.offers()["1"] == "but what?"
    assert "Mae made that" in table.refusal("/reroll kit")


def test_twelve_members_each_have_offers_for_their_neighbours(table):
    table.play(*(f"/pc Crew{letter}" for letter in "abcdefghi"), "/group Haul rounds:2")
    table.play("/round haul = " + "1 " * 12)
    assert {int(number.partition(".")[0]) for number in table.offers()} == set(range(1, 13))
    table.take("Crewi: disadvantage for Kit")
    assert table.roll("@kit #haul").way == Pool(2, worse=True)


def test_in_the_last_round_a_bane_falls_on_the_roller(table):
    table.play("/group Watch", "/round watch = 4 5 5")
    table.take("Kit: -1 next roll")
    assert table.roll("@kit").way == Pool(modifier=-1)


def test_reroll_means_the_only_failure_and_not_the_last_yes(table):
    table.play("/group Watch", "/round watch = 1 6 5", "/reroll = 5")
    assert outcomes(table) == [Outcome.YES, Outcome.YES_AND, Outcome.YES]
    assert [table.counter(name) for name in ("kit", "mae", "zed")] == [2, 3, 3]


@pytest.mark.parametrize("line", ["/reroll mae", "/reroll @mae", "/reroll mae willpower"])
def test_among_several_failures_reroll_takes_a_name(table, line):
    table.play("/group Watch", "/round watch = 1 2 5")
    assert "/reroll @Kit or /reroll @Mae" in table.refusal("/reroll")
    table.play(f"{line} = 6")
    assert outcomes(table) == [Outcome.NO_AND, Outcome.YES_AND, Outcome.YES]
    assert "Mae: and what?" in table.offers().values()


def test_a_word_that_is_both_a_roller_and_a_counter_is_not_guessed_at(table):
    table.play("/counter kit mana 2", "/group Watch", "/round watch = 1 2 5")
    assert "Mae or mana" in table.refusal("/reroll ma")
    table.play("/reroll kit mana = 4")
    assert (table.counter("kit", "mana"), table.counter("kit")) == (1, 3)


def test_overruling_takes_back_only_that_rolls_consequences(table):
    table.play("/group Watch", "/round watch = 4 4 5")
    for label in ("Kit: wounded", "Mae: wounded", "Mae: lose 1 willpower"):
        table.take(label)
    assert "/overrule @Kit no" in table.refusal("/overrule no")
    table.play("/overrule @kit yes")
    assert (table.conditions("kit"), table.conditions("mae")) == ([], ["Wounded"])
    assert (table.counter("kit"), table.counter("mae")) == (3, 2)


def test_amending_an_earlier_downtime_roll_steps_through_the_later_ones_again(table):
    table.play("/downtime kit Forgery", "/wait 3w", "/round forgery = 2 5 1")
    assert table.tracker("forgery").progress == 1
    table.play("/take 1.1 = 6")
    assert [mark.moved for mark in table.tracker("forgery").marks] == [2, 1, -1]
    assert table.tracker("forgery").progress == 2
    assert "stays at 2" not in table.journal()


def test_a_traded_reroll_keeps_the_bane_that_the_roll_was_made_with(table):
    table.play("/group Watch", "/grant kit dis", "@kit #watch = 2 2", "@mae #watch = 6")
    table.take("reroll Kit (25% yes)", "= 6 3")
    assert outcomes(table) == [Outcome.NO_BUT, Outcome.YES_AND]


def test_a_traded_reroll_in_one_round_is_undone_with_its_buyer(table):
    table.play("/group Watch", "/round watch = 1 6 5")
    table.take("Kit: wounded")
    table.take("reroll Kit", "= 5")
    assert table.conditions("kit") == []
    assert outcomes(table)[0] is Outcome.YES
    table.play("/overrule @mae yes")
    assert outcomes(table) == [Outcome.NO_AND, Outcome.YES, Outcome.YES]


def test_a_trade_passes_over_a_d20(table):
    table.play(ASH, "/group Watch kit ash mae test:dex", "/round watch = 2 3 6")
    trades = [label for label in table.offers().values() if "trade: reroll" in label]
    assert trades == ["Mae: trade: reroll Kit (50% yes)"]


@pytest.mark.parametrize(
    ("terms", "check"),
    [
        ("", Check("dexterity", 12, 15)),
        ("str", Check("strength", 13, 15)),
        ("average", Check("dexterity", 12, 10)),
        ("int dc:7", Check("intuition", 9, 7)),
    ],
)
def test_a_groups_test_fills_in_what_a_line_leaves_out(table, terms, check):
    table.play(ASH, "/group Sneak ash kit test:dex,hard")
    assert table.roll(f"@ash Do I? {terms} #sneak").way == check


@pytest.mark.parametrize("lines", [["/group Sneak kit ash"], ["/downtime ash Sneak", "/wait 1w"]])
def test_a_round_never_guesses_an_attribute(table, lines):
    table.play(ASH, *lines)
    assert "/adjust Sneak test:" in table.refusal("/round sneak")


@pytest.mark.parametrize("test", ["hard", "dex,hard,1h", "luck", "dex,vast", "dex,100"])
def test_a_test_is_understood_whole_or_refused(table, test):
    assert "isn't" in table.refusal(f"/group Sneak test:{test}")


def test_a_group_with_a_poor_chance_is_offered_another_round(table):
    table.play("/group Three")
    assert table.offers() == {}
    assert "from 28% to" in [table.play("/pc Tam"), table.told("/group Four")][1]
    table.take("another round for Four")
    assert (table.tracker("four").rounds, table.offers()) == (2, {})


def test_another_round_is_not_offered_where_it_would_lower_the_chance(table):
    table.play(ASH, ASH.replace("Ash", "Bo"), "/group Sneak ash bo test:dex,daunting")
    assert table.offers() == {}


_PLAY = [
    *("/group Watch rounds:2 test:dex", "/round watch", "/round watch", "@kit #watch"),
    *("/downtime zed Study", "/wait 3w", "/round study", "/reroll", "/reroll kit", "/reroll mae"),
    *("/overrule @kit yes-and", "/overrule @mae no-and", "/overrule @zed no", "/undo"),
]


@pytest.mark.parametrize("seed", range(4))
def test_whatever_is_taken_or_amended_each_roll_has_one_result_and_it_is_the_one_counted(
    table, seed
):
    chance = Random(seed)
    table.play(ASH, "/rule death off", "/rule willpower 9")
    for _ in range(150):
        if table.offers() and chance.random() < 0.5:
            trades = [n for n, label in table.offers().items() if "reroll" in label]
            table.play(f"/take {chance.choice([*table.offers(), *trades * 4])}")
        else:
            with suppress(Refusal):
                table.play(chance.choice(_PLAY))
    history = table.workspace.history
    told = [p for entry in history.standing for p in Narrator(history).passages(entry)]
    results = sorted((p.event.id, p.event.outcome) for p in told if p.kind == "answer")
    trackers = table.state.trackers.values()
    assert results == sorted((m.source, m.outcome) for each in trackers for m in each.marks)
    for each in trackers:
        moved = each.tally() if each.kind == "group" else sum(mark.moved for mark in each.marks)
        assert each.progress == moved
    state = table.state
    table.reopen()
    assert table.state == state
