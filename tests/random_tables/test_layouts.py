"""Layouts of rows and columns, and which lists in a vault are random tables."""

from pathlib import Path

import pytest

from nightbany_tui.random_tables.library import TableLibrary
from nightbany_tui.support.incremental import run_to_end
from nightbany_tui.support.refusal import Refusal
from tests.random_tables.reading import find, listing, read, rolled, stocked
from tests.shell.terminal import nightbany

TIDES = "d6 1-3=ebb 4-5=flood 6=slack"
SIX = "d6 1=a 2=b 3=c 4=d 5=e 6=f"
PROSE = "The mill stands by the ford.\n\n"


def pipes(*rows):
    return "\n".join([f"|{rows[0]}|", "|-|-|", *(f"|{row}|" for row in rows[1:])]) + "\n"


def bullets(*rows):
    return "".join(f"- {row}\n" for row in rows)


@pytest.mark.parametrize(
    ("name", "text", "expected"),
    [
        ("a.md", pipes("1-3|4-5|6", "ebb|flood|slack"), TIDES),
        ("a.md", pipes("d6|1-3|4-5|6", "Tide|ebb|flood|slack"), TIDES),
        ("a.md", pipes("||", "1-3|4-5|6", "ebb|flood|slack"), TIDES),
        ("a.csv", "Tides\n,1-3,4-5,6\nTide,ebb,flood,slack", TIDES),
        ("a.csv", "# by Ansa\n# in May\nd6,1-3,4-5,6\nTide,ebb,flood,slack", TIDES),
        ("a.md", pipes("1|2|3", "a|b|c", "4|5|6", "d|e|f"), SIX),
        ("a.md", pipes("1-3|4-6", "10|20"), "d6 1-3=10 4-6=20"),
        ("a.md", pipes("d4|1-3|4", "Day|a|b", "Night|c|d"), "d4 1-3=a · c 4=b · d"),
        ("a.md", pipes("d6|Find||", "1|a|4|d", "2|b|5|e", "3|c|6|f"), SIX),
        ("a.md", pipes("|||||", "1|a|3|c|5|e", "2|b|4|d|6|f"), SIX),
        ("a.md", pipes("d6|Find|d6|Find", "1|a|2|b", "3|c|4|d", "5|e|6|f"), SIX),
        ("a.md", pipes("d2|Find|Worth|Size", "1|a|3|b", "2|c|4|d"), "d2 1=a · 3 · b 2=c · 4 · d"),
        ("a.md", pipes(" ", "a", "b", "c"), "d3 1=a 2=b 3=c"),
        ("a.md", pipes(" ", "**Find**", "a", "b"), "d2 1=a 2=b"),
        ("a.md", "# Random pairs\n" + pipes("|", "a|b", "c|d"), "d2 1=a · b 2=c · d"),
        ("a.md", "# Pack (d2)\n" + bullets("eggs (6)", "jam"), "d2 1=eggs (6) 2=jam"),
        ("a.md", "# Pack (d4)\n" + bullets("eggs (3)", "jam"), "d4 1-3=eggs 4=jam"),
        ("a.md", "ebb  \rflood  \r", "d2 1=ebb 2=flood"),
        ("a.md", pipes("1-3|4-5|6") + "\x1b[1m|ebb|flood|slack|\x1b[0m", TIDES),
        ("a.md", "ebb\n10 gulls\nflood", "d3 1=ebb 2=10 gulls 3=flood"),
        ("a.md", PROSE + "## Tides (d2)\nIt ebbs.\nIt floods.", "d2 1=It ebbs. 2=It floods."),
    ],
)
def test_a_layout_is_read_as_meant(tmp_path, name, text, expected):
    assert [listing(table) for table in read(tmp_path, name, text)] == [expected]


@pytest.mark.parametrize(
    ("rows", "names"),
    [
        (("d2|d4|Fish", "|1|a", "1|2|b", "|3|c", "2|4|d"), ("Nets (d2)", "Nets (d4)")),
        (("Pond d2|Sea: d4|Fish", "-|1|a", "1|2|b", "-|3|c", "2|4|d"), ("Nets: Pond", "Nets: Sea")),
        (("Fish|d2|d4", "a||1", "b|1|2", "c||3", "d|2|4"), ("Nets (d2)", "Nets (d4)")),
    ],
)
def test_each_column_of_dice_is_a_table_that_skips_its_blanks(tmp_path, rows, names):
    tables = read(tmp_path, "a.md", "# Nets\n" + pipes(*rows))
    assert tuple(table.name for table in tables) == names
    assert [listing(table) for table in tables] == ["d2 1=b 2=d", "d4 1=a 2=b 3=c 4=d"]


@pytest.mark.parametrize(
    ("rows", "cause"),
    [
        (("d2|d4|Fish", "1|1-2|a", "|3-4|b", "2|1-2|c", "|3-4|d"), "two dice go together"),
        (("d2|d4|Fish", "|n/a|a", "1|2|b", "|3|c", "2|4|d"), "two dice go together"),
        (("d6|Fish", "1|a", "low|b", "high|c"), "aren't numbers or ranges"),
    ],
)
def test_a_doubtful_layout_is_reported_and_spares_the_rest_of_its_note(tmp_path, rows, cause):
    library = stocked(tmp_path, {"a.md": "# Nets\n" + pipes(*rows) + "# Bait\n- worm\n- fly"})
    with pytest.raises(Refusal, match=f"line 2: “Nets” isn't read.*{cause}"):
        find(library, "nets")
    assert (library.labels(), len(library.problems)) == (["Bait"], 1)


VAULT = {
    "Otter.md": "# Otter\n"
    + pipes("|", *(f"{stat}|{n}" for n, stat in enumerate("ABCDEF")), "G|no"),
    "Heron.md": "# Heron\n\n3 HP, 9 STR, beak (d6)\n\n" + bullets("Stands still.", "Eats eels."),
    "Ferrier.md": "# Ferrier\n" + pipes("Level|Title", "1|Hand", "2|Mate", "3|Pilot", "4|Master"),
    "Prices.md": pipes("Item|Cost|Weight", *(f"net|{n * 5}|{n}" for n in range(9, 2, -1)), "a|1|—"),
    "Log.md": pipes("Date|Event", "2024-01-05|We met", "2024-01-12|We sailed"),
    "Ansa.md": "# Ansa\n" + bullets("**Age:** 40", "**Home:** the mill", "**Trade:** eels"),
    "Index.md": bullets("[[Ansa]]", "[[Otter]]", "[[Heron]]"),
    "Mill.md": PROSE + "## Tides\n" + bullets("the wheel stops", "the race floods"),
    "Diary.md": "# Random thoughts\nWe walked down to the ford\nand waited. Then it\nrained.",
    "Letter.md": "Dear Ansa\n\nCome soon\n\nYours ever",
    "Steps.md": PROSE + "## Rest\n1. Light a fire.\n2. Roll 1d6 for rain.\n3. Sleep.",
    "Crypt.md": "".join(f"## {n}. Cell\nIt is dark here.\n" for n in range(1, 7)),
    "LICENSE.txt": "Anyone may copy this\nand change it.",
    "River.md": PROSE + "## Tides\n" + pipes("d6|Tide", "1-3|ebb", "4-6|flood"),
    "Bait.md": bullets("worm", "fly"),
    "Tables/Boats.md": PROSE + bullets("punt", "coracle"),
}


def test_a_vault_lists_its_random_tables_and_nothing_else(tmp_path):
    library = stocked(tmp_path / "vault", VAULT)
    run_to_end(library.scan())
    assert (sorted(library.labels()), library.problems) == (["Bait", "Boats", "Tides"], [])
    assert not library.search("otter") + library.search("heron") + library.search("diary")


def test_a_list_that_is_left_out_hides_no_name_and_can_still_be_rolled(tmp_path):
    library = stocked(tmp_path / "vault", VAULT)
    assert rolled(library, "tides", 1) == "ebb"
    assert rolled(library, "tides (mill.md)", 1) == "the wheel stops"
    assert rolled(library, "ferr", 2) == "Mate"
    assert "left out of the list" in find(library, "ferrier").notes[-1]


@pytest.mark.parametrize(
    ("form", "suffix"), [("md", "md"), ("lonelog", "md"), ("csv", "csv"), ("prose", "txt")]
)
def test_an_export_is_no_table(tmp_path, form, suffix):
    save = Path(__file__).parents[2] / "saves" / "the-salt-road.toml"
    folder = tmp_path / "tables"
    folder.mkdir()
    done = nightbany("export", str(save), "--format", form, "-o", str(folder / f"a.{suffix}"))
    assert done.returncode == 0
    library = TableLibrary([folder])
    run_to_end(library.scan())
    assert (library.search(""), library.problems) == ([], [])


@pytest.mark.parametrize("form", ["{:.0E}", "{:.2E}", "{:.1e}"])
def test_row_numbers_in_scientific_notation_read_as_plain_ones(tmp_path, form):
    def listings(form):
        rows = [f"{form.format(n)},{form.format(n + 1)},Thing {n}" for n in range(1, 7)]
        return list(map(listing, read(tmp_path, "things.csv", "\n".join(["d6,2d4,Thing", *rows]))))

    assert listings(form) == listings("{}")
    assert listings(form)[1].startswith("2d4 2=Thing 1 3=Thing 2")


def test_long_lines_are_rows_under_a_die_unless_they_are_set_as_paragraphs(tmp_path):
    lines = [f"{word} " * 14 + "at last." for word in ("Rain", "Snow", "Hail", "Mist")]
    assert len(read(tmp_path, "sky.md", "## Sky (d4)\n\n" + "\n".join(lines))[0].rows) == 4
    with pytest.raises(Refusal, match="No table was found"):
        read(tmp_path, "sky.md", "## Sky (d4)\n\n" + "\n\n".join(lines).replace(".", ""))
