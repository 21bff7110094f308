"""Reading notes: their sections, their text, and finding one by words or by a link."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from nightbany_tui.notes.blocks import LONGEST_BLOCK, blocks_of
from nightbany_tui.notes.notebook import Notebook
from nightbany_tui.random_tables.library import TableLibrary
from nightbany_tui.reports.narration.spans import plain_text
from nightbany_tui.support.incremental import run_to_end
from nightbany_tui.support.refusal import Refusal
from nightbany_tui.ui.notes.typesetting import rows_of
from nightbany_tui.ui.toolkit.line_layout import cells
from tests.engine.strategies import fuzzing

ABBEY = """---
title: "The Sunken Abbey"
aliases: [Old Minster]
---
Read this first.

# Cellars
## C1. Stair
Down to [the hall](#c4-flooded-hall).
## C4: Flooded hall
Eels circle Søren's boat.
### Treasure
A bell. ^bell
## C10 – Well {#deep}
### Treasure
A key.

Tower
=====
### **12.** Crypt
```
# not a heading
```
<!--
# nor this
-->
**13. Belfry.** Bats roost here.

**14.** Roof

Not underlined
___
<h2 id="out">Garden</h2>
"""


@pytest.fixture
def notes(tmp_path):
    def notes(**files):
        for name, text in files.items():
            path = tmp_path / f"{name.replace('__', '/')}.md"
            path.parent.mkdir(exist_ok=True)
            path.write_bytes(text if isinstance(text, bytes) else text.encode())
        notebook = Notebook(TableLibrary([tmp_path]))
        run_to_end(notebook.scan())
        return notebook

    return notes


def titles(sections):
    return [each.title for each in sections]


def shown(notebook, width=60):
    blocks = (block for each in notebook.sections() for block in blocks_of(each))
    return [plain_text(row).rstrip() for block in blocks for row in rows_of(block, width)]


def test_every_kind_of_heading(notes):
    assert titles(notes(abbey=ABBEY).sections()) == [
        *("The Sunken Abbey", "Cellars", "C1. Stair", "C4: Flooded hall", "Treasure"),
        *("C10 – Well", "Treasure", "Tower", "12. Crypt", "13. Belfry", "14. Roof", "Garden"),
    ]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_note_as_windows_saves_it(notes, encoding):
    expected = shown(notes(abbey=ABBEY))
    assert shown(notes(abbey=ABBEY.replace("\n", "\r\n").encode(encoding))) == expected


@pytest.mark.parametrize(
    ("words", "found"),
    [
        ("c1", ["C1. Stair"]),
        ("HALL flooded", ["C4: Flooded hall"]),
        ("flo", ["C4: Flooded hall"]),
        ("12", ["12. Crypt"]),
        ("old minster", ["The Sunken Abbey"]),
        ("treasure", ["Treasure", "Treasure"]),
        ("well treasure", ["Treasure"]),
        ("eels", []),
        ("…", []),
    ],
)
def test_a_heading_is_found_by_any_of_its_words(notes, words, found):
    assert titles(notes(abbey=ABBEY).by_heading(words)) == found


def test_search_finds_text_after_headings(notes):
    notebook = notes(abbey=ABBEY)
    assert titles(notebook.search("hall")) == ["C4: Flooded hall", "C1. Stair"]
    assert titles(notebook.search("soren's eels")) == ["C4: Flooded hall"]
    assert notebook.search("nor this") == []


@pytest.mark.parametrize(
    ("scene", "title"),
    [
        ("The flooded hall", "C4: Flooded hall"),
        ("c4", "C4: Flooded hall"),
        ("Back to the crypt, at night", "12. Crypt"),
        ("Treasure", None),
        ("The", None),
        ("Flo", None),
        ("A flooded road", None),
    ],
)
def test_the_note_of_a_scene(notes, scene, title):
    section = notes(abbey=ABBEY).for_scene(scene)
    assert (section and section.title) == title


@pytest.mark.parametrize(
    ("target", "text"),
    [
        ("abbey#c4-flooded-hall", "Eels"),
        ("../abbey.md#C4%20Flooded%20hall", "Eels"),
        ("/site/abbey.html#treasure-1", "A key"),
        ("Old Minster#^bell", "A bell"),
        ("abbey#Cellars#Treasure", "A bell"),
        ("Belfry", "Bats"),
        ("Reed", "Near"),
        ("far/Reed", "Far"),
        ("#Wants", "Peace"),
    ],
)
def test_links(notes, tmp_path, target, text):
    notebook = notes(abbey=ABBEY, far__Reed="Far", near__Reed="Near", near__Fen="A\n# Wants\nPeace")
    assert text in notebook.follow(target, tmp_path / "near" / "Fen.md").body


def test_anchors_and_links_that_lead_nowhere(notes, tmp_path):
    notebook, source = notes(abbey=ABBEY), tmp_path / "abbey.md"
    assert titles(notebook.follow(each, source) for each in ("#deep", "#out")) == [
        "C10 – Well",
        "Garden",
    ]
    for target, words in {
        "#attic": "no heading “attic”",
        "../../elsewhere.md": "no note",
        "https://example.org/a": "outside your notes",
    }.items():
        with pytest.raises(Refusal, match=words):
            notebook.follow(target, source)


@pytest.mark.parametrize(
    ("text", "rows"),
    [
        ("One *long*\nsentence &amp; more", ["One long sentence & more"]),
        ("**HP** 4\n**AC** 12", ["HP 4", "AC 12"]),
        ("- a\n\t- b\n- [x] c\n\n3. d", ["• a", "  ◦ b", "☑ c", "3. d"]),
        ("> [!read-aloud]\n> Drip.", ["┃ Read aloud", "┃ Drip."]),
        ("```ad-note\ntitle: Trap\nA *pit*.\n```", ["┃ Trap", "┃ A pit."]),
        ("<div class='x'>\n**A**<br>b <name>\n</div>\n\\page", ["A", "b <name>"]),
        ("a %%b%% c <!-- d --> ==e== ^id", ["a  c  e"]),
        ("![Map](my map (1).png) ![[x.png|200]]", ["[picture: Map] [picture: x.png]"]),
        ("| A | B |\n|-|-|\n| [[x|why]] | 2d6*10 |", ["A    B", "─" * 11, "why  2d6×10"]),
        ("a <!-- unclosed\n\nb", ["a <!-- unclosed", "b"]),
        ("[Fen][1]\n\n[1]: fen.md", ["Fen"]),
        ("\x1b[31m[bold]red\x07 &#27;", ["[bold]red \ufffd"]),
    ],
)
def test_typesetting(notes, text, rows):
    assert shown(notes(note=text)) == rows


def test_a_table_is_squeezed_to_fit_or_else_set_as_lines(notes):
    notebook = notes(note="|STR|DEX|\n|-|-|\n|10 (+0)|14 (+2)|")
    assert shown(notebook, 13)[2:] == ["10     14", "(+0)   (+2)"]
    assert shown(notebook, 11)[2:] == ["10 (+0) │", "  14 (+2)"]


def test_dice_are_live_and_room_keys_are_not(notes):
    (section,) = notes(note="D4 holds 2d6+1 rats, `dice: 1d8` gold and [[/r d20]].").sections()
    actions = [span.action for block in blocks_of(section) for span in block.words if span.action]
    assert actions == ["/roll 2d6+1", "/roll d8", "/roll d20"]


def test_a_long_section_is_whole_and_an_endless_paragraph_is_cut(notes):
    rows = shown(notes(note="".join(f"{n}. Item\n\n" for n in range(1, 900))))
    assert rows == [f"{n}. Item" for n in range(1, 900)]
    rows = shown(notes(note="word " * LONGEST_BLOCK + "\n\nAfter."), 200)
    assert "isn't shown" in rows[-2]
    assert rows[-1] == "After."


def test_edits_and_deletions_are_followed(notes, tmp_path):
    notebook = notes(abbey=ABBEY, fen="# Fen")
    (tmp_path / "fen.md").unlink()
    (tmp_path / "abbey.md").write_text("# Ruin")
    run_to_end(notebook.scan())
    assert titles(notebook.sections()) == ["Ruin"]


def test_any_markdown_fits_its_width(notes):
    pieces = [*"#>-*_`|[]()<>!^=\\ \n\t", "\n\n", "[[", "]]", "1. ", "a", "漢", "d6", "<b>", "```"]

    @fuzzing(200)
    @given(st.lists(st.sampled_from([*pieces, "\n|-|-|\n", "[!x]", "**1.** "]), max_size=40))
    def check(parts):
        notebook = notes(note="".join(parts))
        for block in (block for each in notebook.sections() for block in blocks_of(each)):
            assert all(cells(row) <= 30 for row in rows_of(block, 30))

    check()
