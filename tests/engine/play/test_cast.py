"""People with sheets outside the party."""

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
