"""What a terminal sends, read as keys and pastes."""

import pytest
from hypothesis import given
from hypothesis import strategies as st
from textual import events

from nightbany_tui.ui.terminal.input_parser import InputParser
from nightbany_tui.ui.toolkit.text_input import pasted_text

CODES = [
    *("\x1b[31m", "\x1b[0m", "\x1b[38:2::255:0:0m", "\x1b[K", "\x1b[A", "\x1b[?25l", "\x1b(B"),
    *("\x1b]8;;file:///map.png\x1b\\", "\x1b]0;A title\x07", "\x1b[200~", "\x1b[I"),
]
WORDS = ["The door", " ", "龍", "\n", "/kill kit", "[1m]"]


@given(st.lists(st.sampled_from(CODES + WORDS)), st.integers(1, 40))
def test_a_paste_is_its_words_in_order_however_it_is_cut_into_reads(pieces, size):
    sent, parser = f"a\x1b[200~{''.join(pieces)}\x1b[201~b", InputParser()
    reads = (sent[start : start + size] for start in range(0, len(sent), size))
    before, paste, after = (event for read in reads for event in parser.feed(read))
    assert (before.key, type(paste), after.key) == ("a", events.Paste, "b")
    assert pasted_text(paste.text) == "".join(p for p in pieces if p in WORDS).strip("\n")


def test_an_escape_pressed_just_before_a_paste_comes_first():
    escape, paste = InputParser().feed("\x1b\x1b[200~Rain.\x1b[201~")
    assert (escape.key, paste.text) == ("escape", "Rain.")


@pytest.mark.parametrize(
    ("reads", "keys"),
    [
        (["\x1b", "a", "b"], ["escape", "a", "b"]),
        (["\x1b", "/\r"], ["escape", "slash", "enter"]),
        (["\x1b", "[A"], ["up"]),
        (["\x1b", "OQ"], ["f2"]),
        (["\x1bb"], ["ctrl+left"]),
        (["\x1b\x7f"], ["ctrl+w"]),
        (["a\x1b/b"], ["a", "escape", "slash", "b"]),
        (["\x1bTh"], ["escape", "T", "h"]),
        (["\x1b2d"], ["escape", "2", "d"]),
        (["\x1b\x1b@"], ["escape", "escape", "at"]),
    ],
)
def test_a_key_soon_after_escape_is_a_key_of_its_own(reads, keys):
    parser = InputParser()
    assert [event.key for read in reads for event in parser.feed(read)] == keys


@pytest.mark.parametrize(("sent", "key"), [("a", "a"), ("\x0c", "ctrl+l"), ("\x1b[A", "up")])
def test_a_key_long_after_escape_is_read_as_usual(monkeypatch, sent, key):
    parser = InputParser()
    assert not list(parser.feed("\x1b"))
    monkeypatch.setattr("textual._parser.get_time", lambda: float("inf"))
    assert [event.key for event in parser.tick()] == ["escape"]
    assert [event.key for event in parser.feed(sent)] == [key]
