"""The referee's notes, in the app."""

import random

import pytest

from nightbany_tui.engine.model.events import Told
from tests.ui.driver import LARGE, SMALL

MILL = """# The Drowned Mill

## M1: Yard
Mud to the ankles. A door leads to [the loft](#m2-loft), past 2d4 geese.

[[Nowhere]] is far. Ask [[Miller|him]].

### Noises
| d4 | Noises |
|---|---|
| 1-4 | Creaking |

## M2: Loft
Sacks hide a quicksilver mirror.

Then `dice: [[mill#Noises]]`.
"""


@pytest.fixture
def mill(home):
    (home / "tables").mkdir(parents=True, exist_ok=True)
    (home / "tables" / "Miller.md").write_text("Floury and afraid.")
    (path := home / "tables" / "mill.md").write_text(MILL)
    return path


def latest(window):
    return window.workspace.history.standing[-1]


@pytest.mark.parametrize("size", [SMALL, LARGE])
def test_a_section_is_read_beside_the_journal_while_play_goes_on(start, mill, size):
    window = start("We arrive.", size=size)
    window.type("/look yard")
    assert "Mud to the ankles" in window.tray
    window.play("", "so it begins")
    window.shows("M1: Yard", "Mud to the ankles", "Noises", "We arrive.", "so it begins")
    window.lacks("Sacks")
    assert len(window.workspace.history.standing) == 2
    assert "Mud" not in window.workspace.path.read_text()
    assert mill.read_text() == MILL


def test_links_by_key_and_click_and_the_way_back(start, mill):
    window = start()
    window.play("/look yard")
    window.press("tab", "enter")
    window.shows("Sacks")
    window.press("b", "down", "enter")
    window.shows("There is no note “Nowhere”")
    (mill.parent / "Nowhere.md").write_text("Written just now.")
    window.press("enter")
    window.shows("Written just now")
    window.press("backspace")
    window.click("him")
    window.shows("Floury")
    window.press("b", "]")
    window.shows("Sacks")
    window.press("c")
    window.click("M1: Yard")
    window.shows("Mud")


def test_dice_roll_openly_and_tables_in_secret(start, mill):
    window = start()
    window.play("/look yard")
    window.press("tab", "right", "enter")
    assert (latest(window).line, latest(window).secret) == ("/roll 2d4", False)
    window.click("Roll d4 on Noises")
    assert (latest(window).events[0].text, latest(window).secret) == ("Creaking", True)
    window.play("/look loft")
    window.click("Roll on mill")
    assert (latest(window).number, latest(window).events[0].text) == (3, "Creaking")


@pytest.mark.parametrize(
    "text",
    ["/undo", "? Is it", "@kit runs", "2d6", "1", "see http://a.example", '"Run', "x = 3"],
)
def test_a_paragraph_is_told_as_it_stands(start, mill, text):
    mill.write_text(f"# Yard\n{text}\n")
    window = start("/pc Kit")
    window.play("/look yard")
    window.press("tab", "s")
    assert latest(window).events == (Told(text),)


@pytest.mark.parametrize("text", ["The well is dry. // xyzzy", "// xyzzy"])
def test_a_paragraph_keeps_its_secret_half(start, mill, text):
    mill.write_text(f"# Yard\n{text}\n")
    window = start("/pc Kit")
    window.play("/look yard")
    window.press("tab", "s", "f2")
    window.shows("xyzzy")
    window.press("ctrl+l")
    window.lacks("xyzzy")


def test_a_place_is_made_hidden_and_both_it_and_its_note_are_reachable(start, mill):
    window = start()
    window.play("/look loft")
    window.press("tab", "l")
    (place,) = window.state.lore.values()
    assert (place.name, place.kind, place.text) == ("Loft", "place", "")
    assert place.secret_text == "Sacks hide a quicksilver mirror."
    assert place.id in window.state.hidden
    window.press("f2", *"/look loft")
    window.shows("/look note:loft", "note:M2: Loft")
    window.press("enter")
    assert window.screen == "world"
    window.press("tab", "n")
    window.shows("M2: Loft")
    window.play("/undo")
    assert not window.state.lore


def test_text_is_searched_by_look_and_find(start, mill):
    window = start()
    window.play("/look quicksilver")
    window.shows("1 section", "M2: Loft", "quicksilver mirror")
    window.press("enter")
    window.shows("Then")
    window.play("/find geese")
    window.click("1 in your notes")
    window.shows("M1: Yard")
    window.play("/look zebra")
    assert "Nothing in the campaign or your notes" in window.tray
    assert window.line == "/look zebra"


def test_a_scene_brings_up_its_note_and_edits_are_followed(start, mill):
    window = start()
    window.play("/scene On the road")
    assert window.screen == "table"
    window.play("/scene Up in the loft")
    window.shows("Sacks")
    mill.write_text(MILL.replace("Sacks", "Barrels"))
    window.wait_until(lambda: "Barrels" in window.app.play.view.reader.position.block.story)
    window.shows("Barrels")
    mill.unlink()
    window.wait_until(lambda: not window.app.play.view.reader.position.page.section)
    window.shows("moved or deleted")


def test_a_long_note_scrolls_and_keeps_its_place(start, mill):
    mill.write_text("# Yard\n" + "".join(f"Line {n}.\n\n" for n in range(500)))
    window = start(size=SMALL)
    window.play("/look yard")
    window.press("pagedown", "pagedown")
    window.lacks("Line 0.")
    window.press("tab", "home", *["down"] * 30, "ctrl+l", "ctrl+l")
    window.resize(*LARGE)
    window.press("s")
    assert latest(window).events == (Told("Line 30."),)


def test_nothing_of_the_notes_shows_while_secrets_are_hidden(start, mill):
    words = ("Loft", "Yard", "Mud", "Mill", "Noises", "Creaking", "Sacks", "1 in your notes")
    window = start()
    window.play("/look yard")
    window.press(*"/look lof", "tab", "ctrl+l")
    window.lacks(*words)
    window.type("/table n")
    window.lacks(*words)
    for line in ("/look m", "/look note:m1", "/find mud", "/table noisy", "/scene M2"):
        window.press("f2", "ctrl+u", *line)
        window.lacks(*words)
        window.press("enter")
        window.lacks(*words)
    for screen in ("notes", "tables"):
        window.enter(f"/go {screen}")
        window.press("b", "c", "enter")
        window.lacks(*words)
    window.enter("/go notes")
    window.press("ctrl+l")
    window.shows("Mud")


def test_the_form_and_a_read_only_window_reach_notes(start, mill):
    window = start()
    window.play("/form look")
    window.submit(name="m1 yard")
    window.shows("Mud")
    window = start(review=True)
    window.enter("/look yard")
    window.shows("Mud")
    window.lacks("s Story", "l Place")


def test_completion_takes_a_heading_of_several_words(start, mill):
    window = start()
    window.type("/look ")  # The notes are read meanwhile.
    window.press(*"drowned m", "tab")
    assert window.line == "/look The Drowned Mill "
    window.press("enter")
    window.shows("M1: Yard", "Sacks")


def test_a_note_that_cannot_be_read_is_pointed_out(start, mill):
    (mill.parent / "cave.md").write_bytes(b"# Cave\0\0\xff")
    window = start()
    window.play("/look cave")
    assert "couldn't be read" in window.tray


def test_no_keys_clicks_or_sizes_bring_a_fault(start, mill):
    window, chance = start(size=SMALL), random.Random(1)
    keys = ["up", "down", "left", "right", "enter", "pageup", "pagedown", "home", *"bcu[]spl"]
    for size in (SMALL, (30, 10), LARGE):
        window.resize(*size)
        for _ in range(8):
            window.enter("/go notes")
            window.press(*chance.choices([*keys, "ctrl+l"], k=12))
            window.wheel(chance.choice([-2, 2]), x=size[0] - 5, y=3)
            window.click_at(size[0] // 2, chance.randint(2, 4))
            assert window.screen == "notes"
    assert mill.read_text() == MILL


def test_paragraphs_are_spaced_and_a_table_follows_the_line_that_rolls_it(start, mill):
    window = start()
    window.play("/look yard")
    rows = [row.strip("│▌ ") for row in window.words_in(window.app.play.view.reader).split("\n")]
    assert rows[2:8] == [
        *("", "Nowhere is far. Ask him.", ""),
        *("Noises", "▸ Roll d4 on Noises", "d4   Noises"),
    ]
