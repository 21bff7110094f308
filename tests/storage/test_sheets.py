"""Sheets written by hand come in, and go out again whole."""

import re
import tomllib
from pathlib import Path

import pytest
from msgspec.structs import replace

from nightbany_tui.engine.model.things import Counter, Trait
from nightbany_tui.rules.conditions.definitions import Trial
from nightbany_tui.rules.nightsky import Attributes
from tests.storage.disk import full_disk
from tests.table import ASH, Table

SCORES = "str = 13\ndex = 12\nvit = 10\nint = 9\npre = 11\n"
MANUAL = Path(__file__).parents[2] / "docs" / "sheets.md"


@pytest.fixture(autouse=True)
def working_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def written(text, name="party.toml"):
    Path(name).write_bytes(text.encode())
    return f'/import "{name}"'


def sheets(state):
    """All that a sheet holds, without ids or times."""
    return [
        (
            replace(each, id=0, traits=frozenset(each.traits)),
            [
                (replace(held.ailment, id=0), held.stacks, held.cause, held.hazard)
                for held in state.body(each.id).conditions
            ],
        )
        for each in state.party
    ]


def test_a_party_goes_out_and_comes_back_whole(table):
    table.play(
        '/pc "Kit ""K"" O’Neil" concept:"Thief, [retired]" attr:Sly skill:"Locks, old" tier:2',
        "/trait kit Rifle kind:item reroll:1 out",
        "/trait kit Proud kind:flaw reroll:6",
        "/trait kit Debt kind:burden",
        "/advance kit locks Opens vaults, even dwarven ones",
        "/advance kit locks",
        "/counter kit 矢 12 most:20",
        '/counter kit "gold coin" 0',
        "/spend kit",
        "/hurt kit Shakes wound:bane lasts:90m",
        ASH,
        "/hurt ash twisted cause:Scree",
        "/treat ash twisted heal:vit,8,2h",
        "/define Frostnip dex-1 about:Numb",
        "/hurt ash frostnip",
        "/expose ash hypothermia",
        "/wait 2h = 1 1 1",
    )
    assert table.play("/sheets").answer.endswith("Trial sheets.toml")
    other = Table("Other")
    other.play("/import Trial sheets.toml")
    other.reopen()
    other.workspace.close()
    assert sheets(other.state) == sheets(table.state)
    assert other.attributes("ash") == Attributes(11, 7, 8, 7, 9)


def test_an_import_is_one_entry_and_one_undo(table):
    before = table.state
    told = table.told(written('[[character]]\nname = "Kit"\n[[character]]\nname = "Mae"'))
    assert ("Kit" in told, "Mae" in told, len(table.workspace.history.entries)) == (True, True, 1)
    table.play("/undo")
    assert table.state == before


@pytest.mark.parametrize(
    "text",
    [
        'name = "Kit"\nskills = ["Locks", "Climbing"]',
        '\ufeffName = " Kit "\r\nSKILL = "Locks, Climbing,"',
        '[character]\nname = "Kit"\nskills = """\nLocks\nClimbing\n"""',
        '[[Characters]]\nname = "Kit"\nskills = [{ Name = "Locks" }, "Climbing"]',
        '[characters.Kit]\nskills = "Locks; Climbing"',
        'name = "Kit"\n[[skill]]\nname = "Locks"\n[[skill]]\nname = "Climbing"',
    ],
)
def test_a_bany_sheet_as_people_write_it(table, text):
    table.play(written(text))
    kit = table.character("kit")
    assert (kit.name, kit.traits) == ("Kit", (Trait("Locks", "skill"), Trait("Climbing", "skill")))
    assert kit.counters == (Counter("willpower", 3, 3),)


@pytest.mark.parametrize(
    "text",
    [
        SCORES,
        'Strength = "13"\nDEX = 12.0\nvitality = 10\nIntuition = 9\npresence = 11',
        f"[attributes]\n{SCORES}",
    ],
)
def test_a_nightsky_sheet_as_people_write_it(table, text):
    table.play(written(f'name = "Ash"\ncondition = "twisted ankle"\n{text}'))
    assert table.attributes("ash") == Attributes(13, 10, 10, 9, 11)


def test_counters_as_people_write_them(table):
    counters = 'coin = 5\narrows = "12 / 20"\nrope = { max = 2 }'
    table.play(written(f'name = "Kit"\nwillpower = 1\n[counters]\n{counters}'))
    assert table.character("kit").counters == (
        Counter("willpower", 1, 3),
        Counter("coin", 5),
        Counter("arrows", 12, 20),
        Counter("rope", 2, 2),
    )


def test_definitions_load_and_the_same_file_can_use_them(table):
    hazard = '[[Hazard]]\nName = "Miasma"\ntest = ["vit", 12, "1h"]\ngives = "marsh fever"\n'
    fever = '[[condition]]\nname = "Marsh fever"\npenalty = { str = -1 }\nwound = "Bane"\n'
    table.play(written(f'name = "Ash"\n{SCORES}conditions = "Marsh fever"\n{hazard}{fever}'))
    table.play("/expose ash miasma")
    (exposure,) = table.state.exposures.values()
    assert (exposure.hazard.trial, exposure.hazard.gives.wound) == (
        Trial("vitality", 12, 60),
        "bane",
    )
    assert table.attributes("ash").strength == 12


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('name = "Mae"\nskils = "Locks"', "Mae: There is no key “skils”. Did you mean skills?"),
        ('name = "Mae"\nitems = [{ name = "Axe", weight = 3 }]', "no key “weight”"),
        ('name = "Mae"\n[[monster]]\nname = "Rat"', "no key “monster”"),
        ('name = "kit"', "already a character called kit"),
        ('concept = "Nobody"', "character 2: It needs a name"),
        ('name = "Mae"\nstr = 13', "Missing: dexterity"),
        (f'name = "Mae"\n{SCORES}strength = 3', "strength is given twice"),
        (f'name = "Mae"\n{SCORES.replace("13", "130")}', "strength: Expected a whole number"),
        ('name = "Mae"\ntier = true', "tier: Expected a whole number"),
        ('name = "Mae"\nskills = "Locks, locks"', "on the sheet twice"),
        ('name = "Mae"\nskills = [["Locks"]]', "skills: Expected text in quotes, not a list"),
        ('name = "Mae"\nconditions = "Twisted ancle"', 'Did you mean "Twisted ankle"?'),
        ('[[condition]]\nname = "Rot"\nheal = "vit,10,0m"', "Rot: A length of time is at least"),
        ('[[hazard]]\nname = "Bog"\ntest = "vit,10,1h"\ngives = "Rot"', "isn't a known condition"),
        ('[[condition]]\nname = "Hypothermia"', "can't share a name"),
        ("name = Mae", "line 4"),
        ("name = “Mae”", "curly quotes"),
        ("name = " + "[" * 9_999, "line 4"),
    ],
    ids=lambda value: value[-30:],
)
def test_a_bad_file_is_named_with_its_cause_and_none_of_it_comes_in(table, text, cause):
    header = "" if text.startswith("[") else "[[character]]\n"
    refusal = table.refusal(written(f'[[character]]\nname = "Kit"\n{header}{text}'))
    assert refusal.startswith("party.toml")
    assert cause in refusal


def test_files_that_hold_no_sheets_are_refused(table):
    assert "no characters" in table.refusal(written("# Soon."))
    assert "campaign's save" in table.refusal(f'/import "{table.path}"')
    assert re.search("No such file|not found|cannot find", table.refusal("/import missing.toml"))
    assert "no Markdown files" in table.refusal("/import .")


@pytest.mark.parametrize("name", ["my  party.toml", r"games\new, old\party.toml"])
def test_a_quoted_path_keeps_its_spaces_commas_and_backslashes(table, name):
    table.play("/pc Kit", f'/sheets file:"{name}"', "/undo", f'/import "{name}"')
    assert Path(name).is_file()
    assert table.character("kit").name == "Kit"


def test_one_sheet_can_be_written_even_for_the_dead(table, home):
    table.play("/pc Kit", "/pc Mae", "/kill kit", "/sheets kit")
    (sheet,) = tomllib.loads((home / "exports" / "Kit sheet.toml").read_text())["character"]
    assert (sheet["name"], sheet["alive"]) == ("Kit", False)


def test_no_file_is_overwritten_unasked_and_never_the_save(table):
    assert "no one in the party" in table.refusal("/sheets")
    table.play("/pc Kit", "/sheets")
    assert table.play("/sheets").answer.endswith("Trial sheet 2.toml")
    (mine := Path("mine.toml")).write_text("# Mine")
    assert "Add overwrite" in table.refusal("/sheets file:mine")
    with full_disk():
        assert "No space left" in table.refusal("/sheets file:mine overwrite")
    assert mine.read_text() == "# Mine"
    table.play("/sheets file:mine overwrite")
    assert 'name = "Kit"' in mine.read_text()
    assert "own save" in table.refusal(f'/sheets file:"{table.path}" overwrite')


def test_the_files_in_the_manual_come_in(table):
    for text in re.findall(r"```toml\n(.*?)```", MANUAL.read_text("utf-8"), re.DOTALL):
        table.play(written(text))
    assert [each.name for each in table.state.party] == ["Bronwyn", "Kit", "Ash"]
    assert [each.name for each in table.state.definitions.values()] == ["Marsh fever", "Miasma"]
