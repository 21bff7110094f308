"""Writing at length: the line as an editor, the player's own editor, copying, and the width."""

import sys
from contextlib import nullcontext

import pytest
from hypothesis import example, given
from hypothesis import strategies as st
from rich.cells import cell_len

from nightbany_tui.ui.toolkit.text_buffer import TextBuffer, row_starts
from tests.ui.driver import SMALL

PARAGRAPH = "The dock is dark. " + "Nothing moves on the gantry. " * 4 + "Then a light."


def box_rows(window):
    return [row.rstrip() for row in window.words_in(window.app.play.command_line).split("\n")]


def where(window, text):
    return next((row.index(text), y) for y, row in enumerate(window.rows) if text in row)


@given(st.text("ab 灯é\n", max_size=80), st.integers(2, 12))
def test_rows_hold_all_of_a_text_and_fit_their_width(text, width):
    starts = row_starts(text, width)
    rows = [text[a:b] for a, b in zip(starts, [*starts[1:], None], strict=True)]
    assert "".join(rows) == text
    assert all(cell_len(row.rstrip()) <= width and "\n" not in row[:-1] for row in rows)


@given(st.lists(st.tuples(st.integers(0, 9), st.integers(0, 3), st.text("ab ", max_size=3))))
@example([(7, 1, ""), (0, 1, "")])
def test_any_edits_undo_to_the_start_and_redo_to_the_end(edits):
    buffer = TextBuffer("One two")
    for at, length, new in edits:
        start = min(at, len(buffer.text))
        buffer.replace(start, start + length, new)
    for back, expected in ((True, "One two"), (False, buffer.text)):
        for _ in edits:
            buffer.step(back=back)
        assert buffer.text == expected


def test_the_line_grows_with_a_paragraph_and_shrinks_once_it_is_played(start):
    window = start(size=SMALL)
    window.paste(PARAGRAPH)
    assert " ".join(box_rows(window)) == PARAGRAPH
    window.shows(*box_rows(window), "Story: 27 words")
    window.press("enter")
    assert len(box_rows(window)) == 1


def test_a_long_draft_scrolls_to_its_cursor(start):
    window = start(size=SMALL)
    window.paste("Dawn. " + "Rain falls. " * 200 + "It stops.")
    window.shows("stops.", "┃")
    window.lacks("Dawn.")
    window.press("ctrl+home")
    window.shows("Dawn.")
    assert len(box_rows(window)) == 8


def test_the_cursor_moves_by_row_word_and_click(start):
    window = start("2d6", size=SMALL)
    window.paste("One two three\nfour\nfive six seven")
    window.press("ctrl+left", "up", "up", "A", "up", "down", "home", "B", "ctrl+right", "end", "C")
    window.click("six")
    window.type("D")
    assert window.line == "One two tAhree\nBfour\nfive Dsix sevenC"


def test_up_walks_on_past_a_recalled_paragraph_until_the_cursor_is_moved_in_it(start):
    window = start("2d6", size=SMALL)
    window.enter(PARAGRAPH)
    window.press("up", "up")
    assert window.line == "2d6"
    window.press("down", "left", "up", "up", "up")
    assert window.line == PARAGRAPH


def test_undo_in_a_draft_never_reaches_the_journal(start):
    window = start("Rain.")
    window.press(*"The tide turns", "ctrl+z")
    assert window.line == "The tide "
    window.press(*["ctrl+z"] * 6)
    window.shows("Nothing more to undo")
    window.press(*["ctrl+y"] * 6, "escape", "ctrl+z")
    assert window.line == "The tide turns"
    assert len(window.workspace.history.entries) == 1
    window.press("enter", "ctrl+z")
    assert (window.line, len(window.workspace.history.standing)) == ("", 1)


def test_undo_is_the_drafts_after_a_click_elsewhere_and_at_any_size(start):
    window = start("Rain.")
    window.paste(PARAGRAPH)
    window.type(" More")
    for size in ((10, 4), SMALL):
        window.resize(*size)
    window.click("Rain.")
    window.click("Undo")
    assert window.line == f"{PARAGRAPH} "
    assert len(window.workspace.history.entries) == 1


@pytest.mark.parametrize("keys", [[*"/oops", "escape"], [*"Dusk", "escape", "escape"]])
def test_undo_is_the_journals_again_once_a_command_is_cleared_or_a_draft_is_given_up(start, keys):
    window = start("Rain.")
    window.press(*keys, "ctrl+z")
    assert not window.workspace.history.standing


def test_a_masked_draft_shows_neither_its_words_nor_their_lengths(start):
    window = start(size=SMALL)
    window.press("ctrl+l")
    window.paste(f"/secret {PARAGRAPH}\n\nHush.")
    assert "".join(box_rows(window)) == "/secret" + "•" * (len(PARAGRAPH) + 7)


def test_undo_brings_back_nothing_from_before_secrets_were_hidden(start):
    window = start()
    window.press(*"Judas did it", "ctrl+u", "x", "ctrl+l", "ctrl+z", "ctrl+z")
    window.lacks("Judas")


def test_a_forms_field_is_the_same_editor(start):
    window = start(PARAGRAPH, size=SMALL)
    window.press("f9", "m", "ctrl+n", *"Gulls cry", "ctrl+z", "up", "A")
    assert window.form.values["text"] == f"{PARAGRAPH}\nA\nGulls"
    window.shows(*window.words_in(window.form.fields.box).splitlines(), "Enter OK")


@pytest.fixture
def editor(monkeypatch, tmp_path_factory):
    """Makes $VISUAL a program with arguments, which runs some Python on the file `p`."""

    def use(window, code):
        program = tmp_path_factory.mktemp("editor") / "my editor.py"
        program.write_text(f"import sys, pathlib; p = pathlib.Path(sys.argv[1]); {code}", "utf-8")
        monkeypatch.setenv("VISUAL", f'"{sys.executable}" "{program}"')
        monkeypatch.setattr(window.app, "suspend", nullcontext)  # There is no terminal to give up.

    return use


@pytest.mark.parametrize("in_form", [False, True])
def test_the_players_editor_takes_the_draft_and_gives_it_back(start, editor, in_form):
    window = start()
    editor(window, r"p.write_bytes(b'\xef\xbb\xbf' + p.read_bytes() + b'\r\nGulls.\r\n')")
    if in_form:
        window.play("/form write")
    box = window.form.fields.box if in_form else window.app.play.command_line
    window.press(*"Dusk.", "ctrl+g")
    assert box.text == "Dusk.\n\nGulls."
    window.press("ctrl+z")
    assert box.text == "Dusk."


@pytest.mark.skipif(sys.platform == "win32", reason="It has no permission bits.")
def test_the_editors_file_is_private_and_is_removed(start, editor, tmp_path):
    window = start()
    editor(window, "p.write_text(f'{p.parent.stat().st_mode & 0o777:o} {p.parent}')")
    window.press("ctrl+g")
    mode, folder = window.line.split(" ", 1)
    assert mode == "700"
    assert not (tmp_path / folder).exists()


@pytest.mark.parametrize("code", ["p.write_text(''); sys.exit(3)", "p.unlink()", "pass"])
def test_an_editor_that_fails_loses_nothing(start, editor, code):
    window = start()
    editor(window, code)
    window.press(*"Dusk.", "ctrl+g")
    assert window.line == "Dusk."
    assert "Your text is as it was" in " ".join(window.tray.split())


@pytest.mark.parametrize("command", ["", "no-such-editor --wait", "'unclosed"])
def test_a_missing_editor_loses_nothing(start, editor, monkeypatch, command):
    window = start()
    editor(window, "")
    monkeypatch.delenv("VISUAL")
    monkeypatch.setenv("EDITOR", command)
    window.press(*"Dusk.", "ctrl+g")
    assert window.line == "Dusk."
    assert "Your text is as it was" in " ".join(window.tray.split())


def test_masked_text_never_goes_to_the_editor(start, editor):
    window = start()
    editor(window, "p.write_text('Opened')")
    window.press("ctrl+l", *"/secret Hush", "ctrl+g")
    assert window.line == "/secret Hush"
    window.shows("Show secrets first")


def test_a_drag_selects_and_ctrl_c_copies(start):
    window = start("The 灯 gutters.", "Gulls cry.")
    x, y = where(window, "The 灯")
    window.drag((x + 7, y), (x + 4, y + 2))
    window.press("ctrl+c")
    assert window.app.clipboard == "gutters.\n\nGulls"
    window.shows("Sent 2 words")


def test_a_drag_over_something_clickable_only_selects_it(start):
    window = start()
    x, y = where(window, "Is the door")
    window.drag((x, y), (x + 5, y))
    assert not window.workspace.history.entries
    window.click_at(x, y)
    assert window.state.roll


def test_a_selected_secret_cannot_be_copied_once_secrets_are_hidden(start):
    window = start("/secret Judas did it")
    x, y = where(window, "Judas")
    window.drag((x, y), (x + 4, y))
    window.press("ctrl+l", "ctrl+c")
    assert not window.app.clipboard


def test_c_in_review_copies_an_entry_without_its_wrapping(start):
    window = start(PARAGRAPH, "Gulls.", size=SMALL)
    window.press("f9", "up", "C")
    assert window.app.clipboard == PARAGRAPH


def test_the_journal_and_a_long_list_show_where_you_are(start):
    window = start("/scene The dock", *(f"/place Pier {n}x: Wet." for n in range(60)), size=SMALL)
    window.lacks("┃")
    window.press("pageup")
    window.shows("% · ", "The dock", "┃")
    window.press(*["pageup"] * 9)
    assert where(window, "┃")[1] == 2
    window.press("f8", "home")
    top = where(window, "┃")[1]
    window.press("end")
    assert where(window, "┃")[1] > top


def test_the_story_takes_the_whole_width_by_key_click_or_line_and_keeps_it(start):
    def wide():
        return window.app.play.views["table"].journal.size.width == SMALL[0]

    window = start(PARAGRAPH, size=SMALL)
    window.press("f12")
    assert wide()
    window.click("«")
    assert not wide()
    window.click("»")
    window.close()
    window = start(size=SMALL)
    assert wide()
    window.play("/wide")
    assert not wide()


def test_the_key_for_the_width_gives_way_to_a_players_own_use_of_it(start, home):
    home.mkdir(exist_ok=True)
    (home / "settings.toml").write_text('[keys]\nledger = "f12"')
    window = start()
    window.press("f12")
    assert window.screen == "ledger"
