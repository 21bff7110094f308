"""/table with a modifier, other dice, a number of rolls, and several tables."""

import pytest

from nightbany_tui.engine.language.table_line import last_name
from nightbany_tui.engine.model.events import Drew

NAMES = ["Mood", "Action", "Theme", "Loot", "Loot +1", "Salt and pepper", "Salt", "Room x2", "D4"]


@pytest.fixture(autouse=True)
def _tables(home):
    (home / "tables").mkdir(parents=True)
    for name in NAMES:
        (home / "tables" / f"{name}.txt").write_text("".join(f"{name} {n}\n" for n in range(1, 7)))
    (home / "tables" / "Digits.txt").write_text("11-36 low\n41-66 high")
    (home / "tables" / "Percent.txt").write_text("1-50 low\n51-100 high")
    (home / "tables" / "Reactions.txt").write_text("2-6 wary\n7-11 calm\n12 warm")
    (home / "tables" / "Depth.txt").write_text("1-5 shallow\n6+ deep")


def drawn(table, line):
    table.play(line)
    return [
        event for event in table.workspace.history.standing[-1].events if isinstance(event, Drew)
    ]


@pytest.mark.parametrize(
    ("line", "results"),
    [
        ("mood +2 = 3", [("d6+2", 5, "Mood 5")]),
        ("reactions = 6 6", [("2d6", 12, "warm")]),
        ("reactions = 6", [("2d6", 6, "wary")]),
        ("reactions x2 = 6 6", [("2d6", 6, "wary"), ("2d6", 6, "wary")]),
        ("reactions +1, mood = 3 4 5", [("2d6+1", 8, "calm"), ("d6", 5, "Mood 5")]),
        ("reactions 3d6kh2 = 6 1 5", [("3d6kh2", 11, "calm")]),
        ("digits = 4 2", [("d66", 42, "high")]),
        ("mood d8 = 8", [("d8", 8, "Mood 6")]),
        ("mood 5d2 -4 = 6", [("5d2-4", 2, "Mood 2")]),
        ("depth d100 = 30", [("d100", 30, "deep")]),
        ("mood+2=3", [("d6+2", 5, "Mood 5")]),
        ("mood + 3 − 1 = 3", [("d6+2", 5, "Mood 5")]),
        ("mo -4 = 1", [("d6-4", -3, "Mood 1")]),
        ("mood +9 = 6", [("d6+9", 15, "Mood 6")]),
        ("mood d4 = 4", [("d4", 4, "Mood 4")]),
        ("mood 2d6kh1+1 = 2", [("2d6kh1+1", 3, "Mood 3")]),
        ("percent -60 = 0", [("d100-60", 40, "low")]),
        ("mood x2 = 1 4", [("d6", 1, "Mood 1"), ("d6", 4, "Mood 4")]),
        ("mood 2 times +1 = 1, 4", [("d6+1", 2, "Mood 2"), ("d6+1", 5, "Mood 5")]),
        ("action, theme = 1 2", [("d6", 1, "Action 1"), ("d6", 2, "Theme 2")]),
        ("action +1 + theme = 1 2", [("d6+1", 2, "Action 2"), ("d6", 2, "Theme 2")]),
        ("act and the = 1 2", [("d6", 1, "Action 1"), ("d6", 2, "Theme 2")]),
        ("loot +1 = 2", [("d6", 2, "Loot +1 2")]),
        ('"loot" +1 = 2', [("d6+1", 3, "Loot 3")]),
        ("loot +1 +1 = 2", [("d6+1", 3, "Loot +1 3")]),
        ("room x2 = 2", [("d6", 2, "Room x2 2")]),
        ("d4 d4 = 2", [("d4", 2, "D4 2")]),
        ("salt and pep = 2", [("d6", 2, "Salt and pepper 2")]),
        ("salt and pepper, salt = 2 3", [("d6", 2, "Salt and pepper 2"), ("d6", 3, "Salt 3")]),
    ],
)
def test_every_word_is_used(table, line, results):
    assert [(each.die, each.total, each.text) for each in drawn(table, f"/table {line}")] == results


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("mood 3", "number of rolls (x3), a modifier (+3) or the total of real dice (= 3)"),
        ("mood badly", "“badly” isn't understood"),
        ("mood +2 badly", "“+2 badly” isn't understood"),
        ("mood theme", "A comma adds another table"),
        ("mood d6 d8", "Put + before d8"),
        ("mood x2 x3", "given twice"),
        ("mood 2d6 x 3", "x3 for three rolls"),
        ("mood x0", "from 1 to 50"),
        ("mood x51", "from 1 to 50"),
        ("mood x1d100", "from 1 to 50"),
        ("mood x30, theme x30", "at most 50 rolls"),
        (", ".join(["mood"] * 11), "at most 10 tables"),
        ("mood,", "name is missing"),
        ("mood, ghost +1", "no table named “ghost”"),
        ('"mood +1', "never closed"),
        ("mood = 3 4", "as one number"),
        ("reactions = 7 4", "aren't the faces of 2d6"),
        ("reactions = 1 2 3", "aren't the faces of 2d6"),
        ("reactions x2 = 1 2 3", "every die's face"),
        ("mood d100", "d100 would mostly miss"),
        ("mood d20 +1 = 3", "d20 would mostly miss"),
        ("digits d6", "d6 would mostly miss"),
        ("mood x3 = 3 4", "3 rolls, but 2 totals"),
        ("mood +1 = 7", "can't show 7"),
        ("mood d4 = 5", "can't show 5"),
        ("mood +1d4 = 5", "as numbers"),
        ("mood d6 > 3", "isn't understood"),
        ("digits +1", "digit by digit"),
    ],
)
def test_a_line_that_is_not_understood_whole_is_refused(table, line, cause):
    assert cause in table.refusal(f"/table {line}")


def test_dice_can_be_the_modifier_and_the_number_of_rolls(table):
    lines = [drawn(table, "/table mood d1 +1d2 x1d3") for _ in range(40)]
    assert {len(line) for line in lines} == {1, 2, 3}
    assert {each.text for line in lines for each in line} == {"Mood 2", "Mood 3"}


def test_again_repeats_the_whole_line_without_its_real_dice(table):
    table.play('/table "loot" +1 x2, theme d1 = 1 1 1')
    again = [(each.source, each.die) for each in drawn(table, "/again")]
    assert again == [("Loot", "d6+1"), ("Loot", "d6+1"), ("Theme", "d1")]


def test_results_rolled_together_are_kept_together_and_hidden_together(table):
    table.play("/table action, theme = 1 2")
    entry = table.workspace.history.standing[-1]
    table.play("0")
    (thread,) = table.state.open_threads
    assert thread.name == "Action 1 / Theme 2"
    table.play("/hide action")
    assert table.seen_by("players").place(entry.number) is None


@pytest.mark.parametrize("typed", ["mood", "mood +", "mood d8 x2", 'theme, "mood" = 3', '"mood'])
def test_the_name_being_typed_is_found_among_its_terms(typed):
    assert last_name(typed) == "mood"
