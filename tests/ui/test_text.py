"""Players' text stays text: markup, wide letters, and whatever is pasted."""

import re

import pytest
from rich.cells import cell_len

from nightbany_tui.support.quoting import in_quotes
from tests.ui.driver import SMALL
from tests.ui.scenes import VIEWS, open_view, write_table

# What each screen must show of a campaign in which everything is named after one text.
PLACES = {
    "table": ["{} pc", "{} task", "{} group", "{} hurt", "{} story", "{} scene", "{} asks"],
    "party": ["{} pc", "{} concept", "{} skill", "{} coin"],
    "dice": ["{} pc"],
    "tasks": ["{} task", "{} step", "{} stake"],
    "groups": ["{} group", "{} goal"],
    "ledger": ["{} pc", "{} hurt"],
    "world": ["{} person", "{} note"],
    "review": ["{} story", "{} session", "{} scene"],
    "stats": ["{} pc"],
    "tables": ["{} table", "{} row"],
}


def named_after(text):
    lines = (
        "/session <session>",
        "/pc (pc) concept:(concept) skill:(skill)",
        "/pc Kit",
        "/counter (pc) (coin) 3",
        "/task (task) steps:(step)",
        "/stakes (task) yes:(stake)",
        "/group (group) subgoals:(goal)",
        "/hurt (pc) (hurt) dex-1",
        "/person (person): <note>",
        "/scene <scene>",
        "\\<story>",
        "@(pc) <asks>? even #(task) = 5",
    )

    def fill(found):
        return in_quotes(f"{text} {found[1]}") if found[1] else f"{text} {found[2]}"

    return [re.sub(r"\((\w+)\)|<(\w+)>", fill, line) for line in lines]


@pytest.mark.parametrize("text", ["[/ [/] [b", "[Big Bad]", ":skull: $x", "こんにちは🐉"])
def test_any_text_shows_as_typed_on_every_screen_after_reopening(start, home, text):
    write_table(home, f"## {text} table\n\n| d6 | Result |\n|---|---|\n| 1-6 | {text} row |\n")
    window = start(campaign=f"{text} title", size=(160, 50))
    window.enter(*named_after(text))
    window.shows(*(each.format(text) for each in PLACES["table"]))
    window.close()

    window = start(campaign=f"{text} title", size=(160, 50))
    for view in VIEWS:
        open_view(window, view)
        window.shows(f"{text} title", *(each.format(text) for each in PLACES.get(view, ())))
        assert {cell_len(row) for row in window.rows} == {160}
    window.press("f3", "e")
    window.shows(f"{text} pc", f"{text} concept")
    window.press("escape", "f2")
    window.paste(f"/heal {in_quotes(text + ' nobody')}")
    window.press("enter")
    assert text in window.tray
    window.press("ctrl+o")
    window.shows(f"{text} title", f"{text} story")


def test_columns_line_up_beside_wide_and_combining_letters(start):
    names = ["こんにちは", "Zoe\u0308", "🐉 Ash", "Kit", "龍" * 40]
    window = start(*(f"/pc {in_quotes(name)}" for name in names), "龍の巣 " * 30, size=SMALL)
    for mark in ("│", "◆◆◆"):
        rows = [row for row in window.rows[2:17] if mark in row]
        assert len(rows) >= len(names)
        assert len({cell_len(row[: row.index(mark)]) for row in rows}) == 1


def test_a_name_matches_whether_its_accent_is_composed_or_not(start):
    window = start("/pc Zoë")
    window.play("@zoe\u0308 Can I?")
    assert window.state.roll.who == window.state.party[0].id


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("sign", ["", "/secret "])
def test_pasted_paragraphs_are_all_kept_as_the_first_line_says(start, sign, line_end):
    paragraphs = ["It was dark.", "", "/kill kit", "2d6", "", "The end."]
    window = start("/pc Kit")
    window.press("f3")
    window.paste(sign + line_end.join(paragraphs) + line_end)
    assert len(window.workspace.history.entries) == 1
    window.press("enter")
    (told,) = window.workspace.history.entries[-1].events
    assert (told.text, told.secret) == ("\n".join(paragraphs), bool(sign))


def test_pasted_codes_never_reach_the_terminal(start):
    window = start()
    window.paste("red \x1b[31malert\x07\x9b")
    window.lacks("\x1b", "\x07", "\x9b")
    window.press("enter")
    window.lacks("\x1b", "\x07", "\x9b")
    assert "alert" in window.journal
