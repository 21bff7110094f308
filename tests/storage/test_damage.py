"""Damage is named by its line, and there is a way back that keeps the original."""

import re
import shutil
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from nightbany_tui.engine.play.offers import offers
from nightbany_tui.reports.narration.narrator import Narrator
from nightbany_tui.reports.summary import summary
from nightbany_tui.storage.backups import keeping
from nightbany_tui.storage.recovery import recover
from nightbany_tui.storage.save_format import HEAD, decode
from nightbany_tui.support.refusal import Refusal
from nightbany_tui.workspace import Workspace
from tests.engine.strategies import fuzzing
from tests.storage.disk import edit, story
from tests.storage.test_format_1 import FROZEN
from tests.table import ASH

QUICK = fuzzing(150)
SAVE = FROZEN.read_text("utf-8")


def recovered(table, *, backed_up=True):
    """The recovered campaign and the words about it, having checked the original."""
    table.workspace.close()
    if not backed_up:
        shutil.rmtree(keeping(table.path))
    before = table.path.read_bytes()
    path, words = recover(table.path)
    assert table.path.read_bytes() == before
    copy = Workspace(path, write=False)
    assert (path != table.path, copy.save.damage) == (True, None)
    return copy, words


def test_damage_names_its_line_and_all_before_it_can_be_read(table):
    table.play("One.", "Two.", "Three.")
    line = edit(table.path, '"Two."', "Two.")
    table.reopen()
    assert f"Trial.toml is damaged at line {line}:" in table.refusal("Four.")
    assert story(table.workspace.history) == ["One."]


def test_damage_far_into_a_long_save_names_its_line():
    entry = '\n[entry.{0}]\nevents = [{{ is = "told", text = "Line {0}" }}]\n[entry.{0}.end]\n'
    text = HEAD + "".join(map(entry.format, range(1, 501)))
    reading = decode(text.replace('"Line 450"', "Line 450").encode())
    assert "Line 450" in text.splitlines()[reading.damage.line - 1]
    assert len(reading.history.entries) == 449


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("every = 60", "every = 0", "every is 0"),
        ('attribute = "vitality"', 'attribute = "luck"', "“luck” isn't an attribute"),
        ("who = 1", "who = 77", "who = 77 refers to something"),
        ("rounds = 2", "rounds = 999999999", "rounds is 999999999"),
        ("id = 1", "id = 1" + "0" * 50, ""),
        ('name = "Kit"', 'name = ""', "a name must be"),
        (SAVE, "", "empty"),
        ('is = "told"', 'is = "sung"', "sung"),
        ("[entry.3]\n", "[entry.3]\nx = " + "[" * 100_000 + "\n", ""),
        ("[entry.3]\n", "[entry.3]\n" + "a." * 100_000 + "a = 1\n", ""),
        ("[entry.3]\n", "[entry.3]\nx = 0000-01-01\n", ""),
        ("[entry.3]\n", "", ""),
        ("[entry.1]\n", "", "header"),
        ("[entry.3.end]\n", "", "closing mark"),
        ("format = 1\n", "", "format = 2"),
    ],
    ids=lambda value: value[:30],
)
def test_a_bad_hand_edit_is_damage(old, new, cause):
    assert old in SAVE
    assert cause in decode(SAVE.replace(old, new, 1).encode()).damage.cause


@pytest.mark.parametrize("header", ["", "[entry.20]", "[entyr.2]"])
def test_a_spoilt_header_on_the_last_entry_is_not_taken_for_a_cut(table, header):
    table.play("One.", "Two.")
    edit(table.path, "[entry.2]", header)
    table.reopen()
    assert "is damaged at line" in table.refusal("Three.")


def test_control_codes_in_a_save_never_reach_the_terminal(table):
    table.play("One.", "Two.")
    edit(table.path, "One.", r"\u001b[2JOne.")
    edit(table.path, "Two.", "\u202eTwo.")
    table.reopen()
    assert story(table.workspace.history) == ["[2JOne.", "Two."]


@QUICK
@given(st.sampled_from([b"", HEAD.encode(), SAVE.encode()[:900]]), st.binary(), st.booleans())
def test_any_bytes_are_read_or_refused(start, junk, closed):
    data = start + junk + b"\n[entry.9.end]\n" * closed
    with suppress(Refusal):
        reading = decode(data)
        assert not reading.damage or 1 <= reading.damage.line <= data.count(b"\n") + 1


VALUES = [found.span() for found in re.finditer(r'(?<== )(-?[0-9]+|"[^"\n]*"|true)', SAVE)]


@QUICK
@given(
    st.sampled_from(VALUES),
    st.sampled_from(["0", "-1", "2", "77", "9" * 18, "1e9", '""', '"x"', "[]", "{}", "false"]),
)
def test_any_value_edited_by_hand_is_damage_or_can_be_shown(span, value):
    with suppress(Refusal):
        history = decode((SAVE[: span[0]] + value + SAVE[span[1] :]).encode()).history
        narrator = Narrator(history)
        assert all(isinstance(narrator.text(entry), str) for entry in history.entries)
        assert len(summary(history.state)["characters"]) <= len(history.state.characters)
        assert all(offer.label for offer in offers(history.state).values())


def test_a_newer_format_is_refused_and_not_recovered_from_an_old_backup(table):
    table.play("One.")
    edit(table.path, "format = 2", "format = 3")
    for attempt in (table.reopen, lambda: recover(table.path)):
        with pytest.raises(Refusal, match="format 3, from a newer nightbany"):
            attempt()


def test_some_other_toml_is_not_a_campaign():
    with pytest.raises(Refusal, match="isn't a nightbany campaign"):
        decode(b'[project]\nname = "x"\n')


def test_recovery_keeps_what_comes_after_the_damage(table):
    table.play("One.", "Two.", "Three.")
    edit(table.path, '"Two."', '"Two.')
    copy, words = recovered(table, backed_up=False)
    assert story(copy.history) == ["One.", "Three."]
    assert "Left out: entry 2." in words


def test_what_depends_on_a_lost_entry_is_left_out_with_it(table):
    table.play(ASH, "/hurt ash twisted", "One.", "@ash dex = 10", "/undo", "Two.")
    edit(table.path, 'name = "Ash"', "name = Ash")
    copy, words = recovered(table, backed_up=False)
    assert (story(copy.history), copy.state.conditions) == (["One.", "Two."], {})
    assert "Left out: entries 1, 2, 4, 5." in words


def test_a_backup_fills_the_gap_so_that_nothing_is_lost(table):
    table.play(ASH, "One.")
    table.play("/hurt ash twisted", "Two.")
    state = table.state
    edit(table.path, 'name = "Ash"', "name = Ash")
    copy, words = recovered(table)
    assert copy.state == state
    assert "From a backup: entry 1." in words
    assert "Left out" not in words


def test_a_backup_of_other_play_is_not_mixed_in(table):
    table.play("Old one.", "Old two.", "Old three.")
    table.path.write_text(HEAD)
    table.reopen()
    table.play("One.", "Two.")
    edit(table.path, '"Two."', '"Two.')
    assert story(recovered(table)[0].history) == ["One.", "Two."]


def test_a_sound_save_needs_no_recovery(table):
    table.play("One.")
    assert recover(table.path) == (table.path, "Trial isn't damaged.")
