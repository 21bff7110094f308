"""No key, paste or form loses typed text, or writes its own command into the story."""

import os
import re
from itertools import count
from random import Random
from unittest.mock import patch

import pytest

from nightbany_tui.engine.language.verbs import VERBS
from nightbany_tui.engine.model.events import Told
from nightbany_tui.storage.backups import keeping
from nightbany_tui.storage.cleared_lines import MOST_KEPT, ClearedLine, add_cleared, read_cleared
from nightbany_tui.storage.draft_file import read_draft
from nightbany_tui.ui.forms.commands import SPECIAL
from nightbany_tui.ui.forms.form import Form
from nightbany_tui.ui.screens.review import StepChapter
from tests.ui.driver import SMALL
from tests.ui.scenes import PARTY
from tests.ui.test_forms import spec_for

TWO = "The miller did it.\n\nHe hid the knife in the flour."


def recalled(window):
    """Every line that Up brings to an empty command line, latest first."""
    window.press("f2", "end", "ctrl+u")
    lines = []
    for _ in window.app.play.command_line._earlier:
        window.press("up")
        lines.append(window.line)
    return lines


def told(window):
    events = (event for entry in window.workspace.history.entries for event in entry.events)
    return [(each.text, each.secret) for each in events if isinstance(each, Told)]


def test_a_paragraph_written_over_a_recalled_line_survives_up_and_down(start):
    window = start("2d6", "/pc Kit")
    window.press("up", "ctrl+u", *"The tide turns", "up", "down", "down")
    assert window.line == "The tide turns"


@pytest.mark.parametrize(
    "keys",
    [
        ["ctrl+u"],
        ["escape"],
        ["home", "ctrl+k"],
        ["shift+home", "backspace"],
        ["shift+home", "x", "backspace"],
        ["ctrl+w"] * 3,
        ["ctrl+f", "ctrl+u", "f2"],
    ],
    ids=" ".join,
)
def test_up_brings_back_what_a_key_wiped_after_a_restart_too(start, keys):
    window = start("2d6")
    window.press(*"The tide turns", *keys)
    assert window.line == ""
    assert "The tide turns" in recalled(window)
    window.press("ctrl+u")
    window.play("3d6")
    window.close()
    lines = recalled(start())
    assert [each for each in lines if each != "/find "] == ["3d6", "The tide turns", "2d6"]


def test_the_line_says_how_to_get_back_what_was_cleared(start):
    window = start(size=SMALL)
    window.press(*"The tide", "ctrl+u")
    window.shows("Up brings back what you cleared")
    window.press("up", "enter")
    window.lacks("Up brings back")


def test_text_typed_while_a_die_is_awaited_is_kept_with_the_line_that_waits(start):
    window = start("/rule real-dice on")
    window.press(*"3d6", "enter", *"The tide turns")
    window.close()
    assert recalled(start())[:2] == ["3d6", "The tide turns"]


def test_a_line_that_meets_a_fault_is_kept(start):
    window = start()
    with patch.object(window.workspace, "play", side_effect=KeyError), pytest.raises(KeyError):
        window.play("The tide turns")
    with pytest.raises(KeyError):
        window.close()
    assert recalled(start()) == ["The tide turns"]


def test_a_window_that_takes_over_keeps_the_draft_of_the_one_that_closed(start):
    first, second = start(), start()
    first.type("The tide turns")
    first.close()
    second.wait_until(lambda: not second.workspace.read_only)
    second.type("Gulls")
    second.close()
    assert {"Gulls", "The tide turns"} == set(recalled(start()))


def test_cleared_lines_are_bounded_and_a_broken_file_of_them_is_passed_over(start):
    path = start().workspace.path
    keeping(path).mkdir(parents=True, exist_ok=True)
    (keeping(path) / "cleared.json").write_bytes(b"[[1, \xff")
    lines = [ClearedLine(0, f"Line {n}") for n in range(MOST_KEPT + 5)]
    add_cleared(path, [*lines, ClearedLine(0, "x" * 100_001)])
    assert read_cleared(path) == lines[5:]


def test_a_cancelled_form_comes_back_as_its_line(start):
    window = start()
    window.play("/form place")
    window.fill(text=TWO)
    window.press("escape")
    window.shows("What you entered is kept")
    window.press("up")
    assert window.line == f"/place NAME: {TWO}"


def test_an_open_form_is_the_draft_and_the_line_beneath_it_is_kept_too(start):
    window = start()
    window.press(*"The tide turns", "ctrl+p", *"secret", "enter", *"He did it")
    window.wait_until(lambda: read_draft(window.workspace.path) == "/secret He did it")
    window.close()
    assert recalled(start()) == ["/secret He did it", "The tide turns"]


def test_undo_in_a_form_brings_back_a_wiped_field(start):
    window = start(size=SMALL)
    window.play("/form place")
    window.press(*"Mill", "tab", *"It creaks.", "ctrl+n", *"Rats.", "ctrl+u")
    window.shows("^Z Bring back")
    window.press("tab", "ctrl+z")
    assert window.form.values == {"name": "Mill", "text": "It creaks.\n\nRats."}


def test_whatever_is_typed_in_any_field_of_any_form_is_in_the_line_that_is_kept(start):
    async def typed_in(spec):
        values = {field.key: field.value for field in spec.fields}
        switches = (("yes",), ("d6", "d20"))
        fields = (each for each in spec.fields if tuple(each.choices(values)) not in switches)
        return [spec.draft(values | {field.key: "zebra"}) for field in fields]

    window = start(*PARTY)
    for name in sorted({name for name, verb in VERBS.items() if verb.slots} | set(SPECIAL)):
        for line in window.run(typed_in(spec_for(window, name))):
            assert "zebra" in line


@pytest.mark.parametrize("sign", ["", "/secret "])
@pytest.mark.parametrize("text", [TWO, "Rain falls. " * 300 + "It stops."], ids=["two", "long"])
def test_m_opens_the_form_for_any_entry(start, sign, text):
    window = start(sign + text)
    window.press("f9", "m")
    assert window.form.values["text"] == text
    window.press(*" Truly.", "enter")
    assert window.state.wording(window.workspace.history.entries[0]) == f"{text} Truly."
    assert told(window) == [(text, bool(sign))]


@pytest.mark.parametrize("form", ["write", "place", "scene"])
@pytest.mark.parametrize("command", ["/secret", "/secert"])
def test_a_command_pasted_into_a_form_is_refused(start, form, command):
    window = start(size=SMALL)
    window.play(f"/form {form}")
    window.paste(f"{command} {TWO}")
    window.press("enter")
    window.shows(f"starts with {command}")
    assert not window.workspace.history.entries


@pytest.mark.parametrize("in_form", [False, True])
def test_a_place_takes_pasted_paragraphs_and_e_opens_them_again(start, in_form):
    window = start()
    if in_form:
        window.play("/form place")
        window.submit(name="C4", text=TWO)
    else:
        window.enter(f"/place C4: {TWO}")
    window.press("f8", "e")
    assert window.form.values["text"].split() == TWO.split()
    assert not told(window)


@pytest.mark.parametrize("first", ["/secert Hush", "/kill kit", "@kit Can I?"])
def test_paragraphs_under_any_other_command_are_refused_and_stay_in_the_line(start, first):
    window = start("/pc Kit")
    window.enter(f"{first}\n\n{TWO}")
    assert window.line == f"{first}\n\n{TWO}"
    assert len(window.workspace.history.entries) == 1


def test_a_field_of_one_line_takes_line_breaks_as_spaces(start):
    window = start()
    window.play("/form try")
    window.submit(question="Is the gate\nopen?")
    assert window.state.roll.question == "Is the gate open?"


def test_a_click_that_arrives_after_its_screen_has_gone_writes_nothing(start):
    window = start("Rain.")
    window.press("f9")
    late = [action for action in window.targets() if not str(action).startswith("/")]
    window.press("f2")
    for action in late:
        window.run(window.app.play.perform(action))
    assert StepChapter("scene", 1) in late
    assert told(window) == [("Rain.", False)]


# Backspace and Delete alone are left out: they take one letter, and that is meant.
KEYS = [
    *(["enter"], ["escape"], ["escape"], ["up"], ["up"], ["down"], ["tab"], ["ctrl+n"]),
    *(["ctrl+u"], ["ctrl+w"], ["alt+backspace"], ["home", "ctrl+k"], ["shift+home"]),
    *(["shift+home", "ctrl+x"], ["shift+home", "delete"], ["ctrl+z"], ["ctrl+r"], ["ctrl+f"]),
    *(["ctrl+l"], ["f2"], ["f2"], ["f9", "m"], ["f8", "e"], ["f8", "L"], ["f8", "P"], ["f3", "n"]),
    *(["f4", "enter"], ["f4", "a"], ["f5", "n"], ["ctrl+p", *"secret", "enter"]),
]


@pytest.mark.parametrize("seed", range(int(os.environ.get("NIGHTBANY_FUZZ_EXAMPLES", 4))))
def test_after_any_keys_each_text_is_in_the_save_or_can_be_recalled(start, seed):
    chance, numbers, typed = Random(seed), count(), set()
    dice = "/rule real-dice on" if seed % 2 else "2d6"
    window = start("/pc Kit", "/place Mill: Old.", f"Dusk.\n\n{TWO}", "? Is it?", dice, size=SMALL)
    for _ in range(70):
        keys = chance.choice(KEYS)
        if keys == ["enter"] and window.line.startswith("/find"):
            typed -= set(window.line)  # A search is played, but is no part of the save.
        window.press(*keys)
        print(keys)  # Shown if it fails.
        front = window.app.screen
        in_form = isinstance(front, Form)
        if chance.random() < 0.5 or not (in_form or front is window.app.play):
            continue
        if in_form and front.fields.field.choices(front.values):
            continue
        # Each word has a letter of its own, as Up may leave the cursor in the middle of one.
        letter = chr(ord("Ā") + next(numbers))
        word = letter * 8
        text = chance.choice([" {} ", " {} ", "/secret {} ", "/place C4: {} ", "Dawn.\n\n{} "])
        print("paste", ascii(text.format(word)))
        window.paste(text.format(word))
        typed.add(letter)
    assert not [text for text, _ in told(window) if re.match(r"/\w", text)]
    window.close()

    window = start()
    if window.app.play.campaign.veiled:
        window.press("ctrl+l")
    kept = " ".join([window.workspace.path.read_text("utf-8"), *recalled(window)])
    assert {letter for letter in typed if kept.count(letter) < 8} == set()
