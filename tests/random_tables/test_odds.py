from fractions import Fraction

import pytest

from nightbany_tui.random_tables.library import TableLibrary
from nightbany_tui.rules.dice import RandomDice, TypedDice, chances
from nightbany_tui.support.refusal import Refusal
from tests.random_tables.reading import listing, read, roll_on

LAYOUTS = {
    "pipes.md": ("| d100 | Sky |\n|-|-|\n", "| {} | {} |\n"),
    "sheet.csv": ("d100,Sky\n", '"{}",{}\n'),
    "lines.txt": ("Sky (d100)\n", "{} {}\n"),
}
D66 = [tens * 10 + units for tens in range(1, 7) for units in range(1, 7)]


def draw(table, dice=None, total=None):
    return roll_on(TableLibrary([]), table, dice or RandomDice(1), total)


def odds(table):
    return chances(lambda dice: draw(table, dice).text)


@pytest.mark.parametrize("name", LAYOUTS)
@pytest.mark.parametrize(
    ("key", "spans"),
    [
        ("96–00", [(96, 100)]),
        ("01 - 05", [(1, 5)]),
        ("13,14", [(13, 14)]),
        ("13, 15", [(13, 13), (15, 15)]),
        ("2 or less", [(1, 2)]),
        ("12+", [(12, 100)]),
        ("-4 - -1", [(-4, -1)]),
        ("**1**", [(1, 1)]),
        ("00", [(100, 100)]),
        ("3 to 7", [(3, 7)]),
        ("≤3", [(1, 3)]),
        ("7.0", [(7, 7)]),
    ],
)
def test_keys_are_read_as_meant(tmp_path, name, key, spans):
    header, row = LAYOUTS[name]
    [table] = read(tmp_path, name, header + row.format(key, "fog") + row.format("2-99", "sun"))
    assert [(low, high) for low, high, text in table.rows if text == "fog"] == spans


def test_the_first_overlapping_row_wins(tmp_path):
    [table] = read(tmp_path, "a.txt", "1-4 wolves\n4-6 bear")
    assert draw(table, total=4).text == "wolves"
    assert table.notes == ("Overlap: more than one row for 4. The first wins.",)


def test_a_gap_is_reported_in_the_listing_and_when_rolled(tmp_path):
    [table] = read(tmp_path, "a.csv", "d8,Beast\n1-2,wolves\n5-7,bear")
    assert table.notes == ("Gap: no row for 3–4, 8.",)
    with pytest.raises(Refusal, match="no row for 3"):
        draw(table, TypedDice([3]))


def test_rows_under_2d6_have_its_odds(tmp_path):
    rows = "".join(f"|{total}|row {total}|\n" for total in range(2, 13))
    [table] = read(tmp_path, "a.md", "|2d6|Beast|\n|-|-|\n" + rows)
    assert odds(table)["row 7"] == Fraction(6, 36)
    assert odds(table)["row 12"] == Fraction(1, 36)


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.txt", "wolves ^3\nbear"),
        ("a.txt", "wolves (3)\nbear"),
        ("a.txt", "wolves ^1.5\nbear ^0.5"),
        ("a.txt", "3: wolves\n1: bear"),
        ("a.md", "- wolves ^3\n- bear\n- dragon ^0"),
        ("a.md", "1. wolves ^3\n2. bear"),
        ("a.csv", "Weight,Beast\n3,wolves\n1,bear\n4,Total"),
        ("a.csv", "Beast;Chance\nwolves;75%\nbear;25%"),
        ("a.csv", "wolves,3\nbear,1"),
    ],
)
def test_weights_set_the_odds_and_the_listing_says_so(tmp_path, name, text):
    [table] = read(tmp_path, name, text)
    assert odds(table) == {"wolves": Fraction(3, 4), "bear": Fraction(1, 4)}
    assert table.notes[0].startswith("Read as weights: “wolves”")


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("2-6 a\n7-12 b", "2d6 2-6=a 7-12=b"),
        ("11-36 a\n41-66 b", "d66 11-36=a 41-66=b"),
        ("00-49 a\n50-99 b", "d100 1-49=a 100=a 50-99=b"),
        ("1-8 a\n9-0 b", "d10 1-8=a 9-10=b"),
        ("2d6 goblins\n1-3 a\n4-6 b", "d6 1-3=a 4-6=b"),
        ("Roll 2d2\n1. a\n2. b\n3. c", "2d2 2=a 3=b 4=c"),
        ("1-3 torches (3)\n4 rope", "d4 1-3=torches (3) 4=rope"),
    ],
)
def test_the_die_is_the_one_that_fits_the_rows(tmp_path, text, expected):
    assert listing(*read(tmp_path, "a.txt", text)) == expected


def test_d66_is_tens_and_units(tmp_path):
    [table] = read(tmp_path, "a.txt", "d66\n" + "".join(f"{n} row {n}\n" for n in D66))
    assert (draw(table, TypedDice([3, 5])).text, table.notes) == ("row 35", ())
    with pytest.raises(Refusal, match="can't show 17"):
        draw(table, total=17)


def test_a_list_of_66_is_not_a_d66(tmp_path):
    [table] = read(tmp_path, "a.txt", "".join(f"name{n}\n" for n in range(66)))
    assert set(odds(table).values()) == {Fraction(1, 66)}
    assert not table.notes


def test_66_rows_that_start_at_3_are_all_reached(tmp_path):
    [table] = read(tmp_path, "a.csv", "".join(f"{n},name{n}\n" for n in range(3, 69)))
    assert (table.die, set(odds(table).values())) == ("1d66+2", {Fraction(1, 66)})
    assert not any("can't roll" in note for note in table.notes)


def test_a_modified_total_reaches_an_open_ended_row(tmp_path):
    [table] = read(tmp_path, "a.csv", "2d6,Mood\n2 or less,cold\n3-11,wary\n12+,warm")
    assert [draw(table, total=total).text for total in (-1, 15)] == ["cold", "warm"]
