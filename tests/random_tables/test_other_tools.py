"""Tables written for Dice Roller, Solo RPG Toolkit, Foundry and Datasworn roll as they do there."""

import json

import pytest

from nightbany_tui.rules.dice import RandomDice
from nightbany_tui.support.refusal import Refusal
from tests.random_tables.reading import find, roll_on, rolled, stocked

SHORE = {
    "shore.md": "|Shell|\n|-|\n|whelk|\n|razor|\n\n^shell\n\n"
    "|Bird|Call|\n|-|-|\n|tern|shriek|\n|knot|pipe|\n\n^bird",
    "Ansa.md": "# Ansa\n\nShe keeps the ferry.\n\n## Fears (d2)\n- ice\n- debt",
    "Bram.md": "# Bram\n\nHe mends it.\n\n- tall\n- slow",
}


@pytest.mark.parametrize(
    ("row", "faces", "text"),
    [
        ("`dice: [[shore^shell]]`", (2,), "razor"),
        ("`dice: 2d[[shore^shell]]|nodice`", (2, 1), "razor, whelk"),
        ("`dice: 1d2+1[[shore#^shell]]`", (1, 2, 1), "razor, whelk"),
        ("`dice: [x](shore.md#^bird)|call`", (2,), "pipe"),
        ("`dice: [[shore^bird]]|xy`", (2, 1), "shriek"),
        ("`dice: [[shore^bird]]|Egg`", (), "[“Bird” has no column “Egg”]"),
        ("`dice: [[shore^gone]]`", (), "[no table named “shore^gone”]"),
        ("`dice: (1d4+1)*10`, `dice: 1d6*1d4`", (2, 3, 4), "30, 12"),
        ("`dice: 2d[3,5]`, `dice: 1d100/2|nodice`", (1, 3, 51), "8, 25"),
        ("`dice: 1d[1,66]` to `dice: 1d[3,68]`", (1, 1, 6, 11), "1 to 68"),
        ("(1d4+1)×10 eels, 2d6 x 1,000", (2, 1, 1), "30 ((1d4+1)×10) eels, 2000 (2d6 x 1,000)"),
        ("4d6dl1 and 2W6!", (1, 2, 3, 4, 6, 6), "9 (4d6dl1) and 12 (2W6)!"),
        ("knife (1d4+1), 1d6/day - 2 left", (2, 6), "knife (3 (1d4+1)), 6 (1d6)/day - 2 left"),
        ("[[Ansa]], [[Bram]] and [[Ansa#Past]]", (), "Ansa, Bram and Ansa"),
        ("[[Ansa#Fears]] and {Bram}", (2, 1), "debt and tall"),
        ("see ![[maps/ford.png|300]] or ![[shore#^shell]]", (1,), "see ford.png or whelk"),
    ],
)
def test_obsidian_links_and_dice(tmp_path, row, faces, text):
    library = stocked(tmp_path / "vault", SHORE | {"top.md": f"|d2|Top|\n|-|-|\n|1|{row}|\n|2|x|"})
    assert rolled(library, "top", 1, *faces) == text


@pytest.mark.parametrize(
    ("template", "faces", "text"),
    [
        ("{name} rows {a} {boat}", (2, 1), "Bram rows a(n) punt"),
        ("{name}, dear {<name}", (2,), "Bram, dear Bram"),
        ("{name|boat} in {sky/wet}", (2, 1, 2), "punt in sleet"),
    ],
)
def test_solo_rpg_toolkit_templates(tmp_path, template, faces, text):
    note = f'---\ntags: river\nmy line: "{template}"\n---\n## Names\nAnsa\nBram\n\n## Boat\npunt'
    library = stocked(tmp_path / "vault", {"ferry.md": note, "sky.md": "# Wet\nrain\nsleet"})
    assert rolled(library, "ferry", 1, *faces) == text


def foundry(folder, formula, *results):
    rows = [{"range": [low, high], "description": text} for low, high, text in results]
    export = {"name": "Result", "formula": formula, "results": rows}
    return stocked(folder, {"a.json": json.dumps(export)})


def test_foundry_gives_every_row_that_covers_the_total_and_rolls_again_on_a_gap(tmp_path):
    library = foundry(tmp_path, "1d4", (1, 3, "rope"), (3, 3, "tar"))
    assert rolled(library, "result", 4, 4, 3) == "rope; tar"
    with pytest.raises(Refusal, match=r"no row for 4.*Roll again"):
        roll_on(library, find(library, "result"), RandomDice(1), 4)


@pytest.mark.parametrize(
    ("markup", "text"),
    [
        ("Mute for [[/r 1d4 #hours]]{1d4 hours}", "Mute for 3 hours"),
        ("[[/r 1d4*10]]{1d4 * 10 eels} and [[(1d4+1)*2]]", "30 eels and 8"),
        ("[[/gmr 1d6[cold]]]{Frost}", "3 (Frost)"),
        ("@UUID[Compendium.a.b.Actor.Otter] bites", "Otter bites"),
        ("@UUID[Actor.a1B2c3D4e5F6g7H8] bites", "(a linked Actor) bites"),
        ("See @UUID[RollTable.x]{Tides}", "See Tides"),
        ("@Damage[2[cold]]{2 cold} or @Damage[1[acid]]", "2 cold or 1 acid"),
        ("[[/save dex 12]] or &Reference[prone]", "save dex 12 or prone"),
        ("<blockquote>Go <code>home</code></blockquote>now", "Go home now"),
    ],
)
def test_foundry_labels_keep_their_words(tmp_path, markup, text):
    assert rolled(foundry(tmp_path, "1d1", (1, 1, markup)), "result", 1, 3, 3) == text


def test_a_foundry_formula_is_rolled_whole_or_reported(tmp_path):
    assert rolled(foundry(tmp_path, "1d2 * 2", (2, 2, "a"), (4, 4, "b")), "result", 2) == "b"
    with pytest.raises(Refusal, match="“1d6r1”, can't be rolled"):
        find(foundry(tmp_path, "1d6r1", (1, 6, "a")), "result")


def test_datasworn_rolls_a_link_only_when_asked_and_repeats_no_result(tmp_path):
    def oracle(name, *rows):
        numbered = [{"min": n, "max": n, **row} for n, row in enumerate(rows, 1)]
        kind = {"oracle_type": "table_text", "dice": f"1d{len(rows)}"}
        return {"_id": name, "name": name, "rows": numbered, **kind}

    link = {"text": "A [detail](id:Detail)"}
    twice = {"oracle_rolls": [{"oracle": "Detail", "auto": True, "number_of_rolls": 2}]}
    oracles = [oracle("Top", link, link | twice), oracle("Detail", {"text": "a"}, {"text": "b"})]
    library = stocked(tmp_path, {"a.json": json.dumps(oracles)})
    assert rolled(library, "top", 1) == "A detail"
    assert rolled(library, "top", 2, 1, 1, 2) == "A detail: a; b"
    assert library.labels() == ["Top", "Detail"]
