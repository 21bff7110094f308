import json

import pytest

from tests.random_tables.reading import listing, read

BEASTS = "d6 1-4=wolves 5=Zoë’s bear 6=boar"
SHEET = "d6,Beast\n1-4,wolves\n5,Zoë’s bear\n6,boar\n"


@pytest.mark.parametrize(
    "text",
    [
        "|d6|Beast|\n|-|-|\n|1-4|wolves|\n|5|Zoë’s bear|\n|6|boar|",
        "d6 | Beast\n-|-\n1-4 | *wolves*\n5 | [Zoë’s](zoe.md)<br>bear\n6 | <b>boar</b>",
        "| | |\n|-|-|\n|**d6**|**Beast**|\n|**1-4**|wolves|\n|**5**|Zoë’s bear|\n|**6**|boar|",
        "> [!note]\n> |Beast|Roll|\n> |-|-|\n> |wolves|1-4|\n> |Zoë’s bear|5|\n> |boar|6|",
        "|d6|Beast|d6|Beast|\n|-|-|-|-|\n|1-4|wolves|6|boar|\n|5|Zoë’s bear|||",
        "|d6|Beast|\n\n|-|-|\n\n|1-4|wolves|\n\n|5|Zoë’s bear|\n\n|6|boar|",
        "# Beasts\n1-4. wolves\n5. Zoë’s\n   bear\n6. boar",
        "# Beasts\n- **1-4:** wolves\n- **5:** Zoë’s bear\n- **6:** boar",
        "# Beasts\n## 1-4. wolves\n## 5. Zoë’s bear\n## 6. boar\n## Credits\nNobody.",
        "---\ntags:\n- a\n- b\n---\n```\n- x\n- y\n```\n1–4 • wolves\n\n5 • Zoë’s bear\n\n6 • boar",
    ],
)
def test_markdown(tmp_path, text):
    assert [listing(table) for table in read(tmp_path, "a.md", text)] == [BEASTS]


@pytest.mark.parametrize(
    "content",
    [
        SHEET,
        SHEET.replace(",", ";"),
        SHEET.replace(",", "\t").encode("utf-16"),
        SHEET.replace("\n", "\r\n").encode("utf-8-sig"),
        SHEET.replace("\n", "\r").encode("cp1252"),
        SHEET.replace("\n", ",,\n,,,\n"),
        SHEET.replace(",", " , ").replace("d6", "D6"),
        "sep=;\n" + SHEET.replace(",", ";"),
        "Beasts of the moor,\nby Ash,\n,\n" + SHEET,
        SHEET.partition("\n")[2],
        SHEET.replace("6,boar", "d6,Beast\n6,boar"),
        SHEET.replace("Zoë’s bear", '"Zoë’s\nbear"'),
        "Min,Max,Beast\n1,4,wolves\n5,5,Zoë’s bear\n6,,boar",
        "1-4 wolves\n5 Zoë’s bear\n6 boar",
    ],
)
def test_a_sheet_reads_the_same_however_it_was_saved(tmp_path, content):
    [table] = read(tmp_path, "beasts.CSV", content)
    assert (table.name, listing(table)) == ("beasts", BEASTS)


@pytest.mark.parametrize("name", ["Veë Lâbô-Daçnäfü", "Певе", "雇凉拉惯", "Tit 👨‍🔬 ✅"])
def test_odd_names_in_utf8_are_not_taken_for_another_encoding(tmp_path, name):
    assert listing(*read(tmp_path, "a.txt", f"{name}\nb")) == f"d2 1={name} 2=b"


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("a hat\n10 gold\n3 rats\nrope\nink", "d5 1=a hat 2=10 gold 3=3 rats 4=rope 5=ink"),
        ("- 2 goblins\n- 3 orcs", "d2 1=2 goblins 2=3 orcs"),
        ("1. a\n1. b\n1. c", "d3 1=a 2=b 3=c"),
        ("1 - 2d6 rats\n2 - 1 cat\n3 - 10 bats\n4 - owl", "d4 1=2d6 rats 2=1 cat 3=10 bats 4=owl"),
        ("d4\tBeast\tMood\n1-3\trat\tshy\n4\tcat\tsly", "d4 1-3=rat · shy 4=cat · sly"),
        ("1. Inn\n   - warm\n   - full\n2. Ford", "d2 1=Inn: warm; full 2=Ford"),
        ("## 1. Inn\nWarm.\n## 2. Ford\n## 3. Cave", "d3 1=Inn: Warm. 2=Ford 3=Cave"),
    ],
)
def test_plain_lines(tmp_path, text, expected):
    assert listing(*read(tmp_path, "a.txt", text)) == expected


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.md", "## Arms (d2)\n- axe\n- bow\n## Food\n1. pie\n2. ale"),
        ("a.md", "Arms\n- axe\n- bow\n---\nFood\n- pie\n- ale"),
        ("a.md", "- Arms\n\t- axe\n\t- bow\n- Food\n\t- pie\n\t- ale"),
        ("a.md", "# Kit\n|d2|Arms|\n|-|-|\n|1|axe|\n|2|bow|\n\n|d2|Food|\n|-|-|\n|1|pie|\n|2|ale|"),
        ("a.txt", "Arms\n1 axe\n2 bow\nFood\n1 pie\n2 ale"),
        ("a.txt", "Arms:\naxe\nbow\n\nFood:\npie\nale"),
        ("a.csv", "Arms\n;Kind\n1;axe\n2;bow\n\nFood\n;Kind\n1;pie\n2;ale"),
        ("a.csv", "d2,Arms\n1,axe\n2,bow\nd2,Food\n1,pie\n2,ale"),
        ("a.csv", "d2,Arms,,d2,Food\n1,axe,,1,pie\n2,bow,,2,ale"),
        ("a.csv", "Arms,Food\naxe,pie\nbow,ale"),
        ("a.csv", "Arms:,\naxe,\nbow,\n,\nFood:,\npie,\nale,"),
    ],
)
def test_many_tables_to_a_file(tmp_path, name, text):
    tables = [part for each in read(tmp_path, name, text) for part in each.columns or [each]]
    found = {table.name.removeprefix("a: "): listing(table) for table in tables}
    assert found == {"Arms": "d2 1=axe 2=bow", "Food": "d2 1=pie 2=ale"}


def test_a_lone_column_says_when_its_first_line_may_be_a_header(tmp_path):
    assert listing(*read(tmp_path, "a.csv", "Name\nAsh\nBram")) == "d2 1=Ash 2=Bram"
    [table] = read(tmp_path, "a.csv", "Smith\nAsh\nBram")
    assert "first line is read as a row" in table.notes[0]


def test_stacked_tables_may_have_their_numbers_last(tmp_path):
    tables = read(tmp_path, "a.csv", "Arms\na,1\nb,2\nc,3\n\nFood\nd,1\ne,2\nf,3")
    assert [listing(table) for table in tables] == ["d3 1=a 2=b 3=c", "d3 1=d 2=e 3=f"]


def test_an_older_encoding_is_read_and_named(tmp_path):
    [table] = read(tmp_path, "a.csv", "1,Señor\n2,Forêt".encode("cp1252"))
    assert listing(table) == "d2 1=Señor 2=Forêt"
    assert table.notes[0].startswith("Read as cp1252.")


def test_steps_tasks_and_stat_blocks_are_not_tables(tmp_path):
    note = (
        "# Camp\nThe night is long.\n\n1. **Fire:** Light it.\n2. **Watch:** Set it.\n"
        "## Jobs\n- [ ] wood\n- [x] water\n## Past\n1204. Flood\n1210. Fire\n"
        "## Guard\n|STR|DEX|\n|-|-|\n|12|9|\n## Sounds\n- owl\n- rain\n"
    )
    assert [table.name for table in read(tmp_path, "a.md", note)] == ["Sounds"]


def test_numbered_chapters_keep_their_own_tables(tmp_path):
    note = "".join(f"## {n}. Part\n- a\n- b\n" for n in (1, 2, 3))
    assert [listing(each) for each in read(tmp_path, "a.md", note)] == ["d2 1=a 2=b"] * 3


def test_columns_of_odds_share_their_results(tmp_path):
    tables = read(tmp_path, "a.csv", "Hill,Fen,Find\n1-5,1,ore\n6,2-6,peat")
    found = {table.name: listing(table) for table in tables}
    assert found == {"Hill": "d6 1-5=ore 6=peat", "Fen": "d6 1=ore 2-6=peat"}


@pytest.mark.parametrize(
    "lines",
    [
        ["d66,1,2,3,4,5,6", *(f"{t}," + ",".join(f"r{t}{u}" for u in "123456") for t in "123456")],
        ["d6,d6,Find", *(f"{t * (u == '1')},{u},r{t}{u}" for t in "123456" for u in "123456")],
    ],
)
def test_d66_as_a_square_or_as_two_columns(tmp_path, lines):
    [table] = read(tmp_path, "a.csv", "\n".join(lines))
    assert (table.die, len(table.rows), table.row_for(52).text) == ("d66", 36, "r52")


@pytest.mark.parametrize(
    ("cell", "text"),
    [
        (r"wolves \| bears", "wolves | bears"),
        ("[[Moor|the moor]] {a|b}", "[[Moor|the moor]] {a|b}"),
        ("[/ [/] [b [Big Bad] :skull: <b> =1+1", "[/ [/] [b [Big Bad] :skull: <b> =1+1"),
        ("2d6*10 gold, 1d4*5 gems", "2d6×10 gold, 1d4×5 gems"),
        ("be\x07ll\x1b", "bell"),
    ],
)
def test_text_in_a_cell_stays_text(tmp_path, cell, text):
    [table] = read(tmp_path, "a.md", f"|d2|Find|\n|-|-|\n|1|{cell}|\n|2|x|")
    assert table.rows[0].text == text


@pytest.mark.parametrize(
    "results",
    [
        [
            {"text": "<b>Oak</b>: [[/r 1d4]]{1d4} @Actor[x]{rats}", "range": [1, 3]},
            {"text": "Locks", "collection": "RollTable", "range": [4, 4]},
        ],
        [
            {"name": "Oak", "description": "<p>[[1d4]]&nbsp;rats</p>", "range": [1, 3]},
            {"name": "Locks", "documentUuid": "RollTable.abc", "range": [4, 4]},
        ],
    ],
)
def test_foundry_old_and_new(tmp_path, results):
    export = {"name": "Doors", "formula": "1d4", "results": results}
    [table] = read(tmp_path, "a.json", json.dumps([export]))
    assert (table.name, listing(table)) == ("Doors", "d4 1-3=Oak: [[1d4]] rats 4=[[Locks|Locks]]")


@pytest.mark.parametrize("span", [dict, lambda **ends: {"roll": ends}])
def test_datasworn_old_and_new(tmp_path, span):
    def collection(name, *rows):
        oracle = {"_id": name, "name": "Omen", "oracle_type": "table_text", "dice": "1d6"}
        return {"name": name, "contents": {"omen": {**oracle, "rows": rows}}}

    twice = {"text": "Two", "oracle_rolls": [{"oracle": None, "auto": True, "number_of_rolls": 2}]}
    sea = collection("Sea", span(min=1, max=5) | {"text": "Gulls"}, span(min=6, max=6) | twice)
    sky = collection(
        "Sky",
        span(min=1, max=6) | {"text": "[Omen](id:Sea)", "text2": "[Flee](id:move)"},
        span(min=None, max=None) | {"text": "A subheading"},
    )
    tables = read(tmp_path, "a.json", json.dumps({"oracles": {"sea": sea, "sky": sky}}))
    assert {table.name: listing(table) for table in tables} == {
        "Sea: Omen": "d6 1-5=Gulls 6=Two: [[Sea: Omen]]; [[Sea: Omen]]",
        "Sky: Omen": "d6 1-6=Omen · Flee",
    }


@pytest.mark.parametrize(
    ("above", "name"),
    [
        ("## Weather\n\n**Roll 1d6 each dawn:**", "Weather"),
        ("## What falls? Roll 1d6:", "What falls?"),
        ("## Weather\n\n*1d6*", "Weather"),
        ("## Weather\n\nseason: spring", "Weather"),
        ("## Weather\n\n**Winter (d6):**", "Winter"),
        ("## Weather (d6, by the coast)", "Weather (by the coast)"),
    ],
)
def test_a_table_is_named_by_its_title_and_not_by_how_to_roll_it(tmp_path, above, name):
    [table] = read(tmp_path, "a.md", f"{above}\n\n1-5. Rain\n6. Sun")
    assert (table.name, listing(table)) == (name, "d6 1-5=Rain 6=Sun")


@pytest.mark.parametrize(
    "text",
    [
        "```csv\nResult,Weight\nWolves,3\nBears,1\n```\n",
        "Result,Weight\nWolves,3E+00\nBears,1.000000e0\n",
        "Result,Weight\n\x1b[32mWolves\x1b[0m,3\nBears,1\n",
    ],
)
def test_weights_survive_a_fence_an_exponent_or_colour_codes(tmp_path, text):
    [table] = read(tmp_path, "a.csv", text)
    assert [tuple(row) for row in table.rows] == [(1, 3, "Wolves"), (4, 4, "Bears")]


@pytest.mark.parametrize("above", ["Beasts of the north\n\n", "# exported today\n", "```\n"])
def test_a_title_above_a_lone_columns_header_is_no_result(tmp_path, above):
    [table] = read(tmp_path, "a.csv", f"{above}Name\nWolves\nBears\n")
    assert [row.text for row in table.rows] == ["Wolves", "Bears"]


def test_a_result_that_could_be_a_header_stays_a_result(tmp_path):
    [table] = read(tmp_path, "a.csv", "Monster\nItem\nTrap\n")
    assert [row.text for row in table.rows] == ["Monster", "Item", "Trap"]
