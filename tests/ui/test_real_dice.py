"""With real dice, the app asks for each face by name."""

import pytest

from tests.table import ASH
from tests.ui.driver import SMALL
from tests.ui.scenes import PARTY

CURSE = "@bronwyn Can I curse him? witch curses"


@pytest.fixture
def window(start):
    return start(*PARTY, "/rule real-dice on", size=SMALL)


def test_each_face_is_asked_for_and_nothing_is_saved_until_the_last(window):
    saved = window.workspace.path.read_bytes()
    window.play(CURSE)
    window.shows("Roll a d6 for Bronwyn")
    window.play("2")
    window.shows("So far: 2")
    assert window.workspace.path.read_bytes() == saved
    window.play("5")
    assert (window.state.roll.faces, window.line) == ((2, 5), "")


def test_enter_alone_rolls_the_rest(window):
    window.play(CURSE, "2", "")
    assert (window.state.roll.faces[0], len(window.state.roll.faces)) == (2, 2)
    window.play(CURSE, "3")
    window.click("rolls the rest")
    assert window.state.roll.faces[0] == 3


def test_escape_gives_the_line_back(window):
    window.play(CURSE, "2")
    window.press("escape")
    assert (window.state.roll, window.line) == (None, CURSE)


def test_a_bad_face_is_refused_and_asked_for_again(window):
    window.play(CURSE, "2")
    for face in ("7", "0", "six", "4 4"):
        window.play(face)
        assert (window.state.roll, window.line) == (None, face)
        window.shows("Roll a d6 for Bronwyn", "So far: 2")
        window.lacks("Type its face")
        window.press("ctrl+u")
    window.play("4")
    assert window.state.roll.faces == (2, 4)


def test_a_line_that_awaits_its_dice_outlives_a_restart(window, start):
    window.play(CURSE, "2")
    window.close()
    assert start().line == CURSE


def test_a_roll_from_a_screen_asks_too_and_then_gives_the_keys_back(window):
    window.press("f4", "e")
    window.shows("Roll a d6")
    window.play("6")
    assert window.state.roll.faces == (6,)
    window.press("l")
    window.play("1 3")
    assert window.state.roll.faces == (1, 3)


def test_a_roll_from_a_form_asks_too(window):
    window.press("f3", "enter")
    window.submit(using="Witch")
    window.play("4")
    assert window.state.roll.faces == (4,)


def test_timed_tests_are_asked_for_by_name_after_the_rolls_own_faces(start):
    window = start("/pc Kit", ASH, "/expose ash hypothermia", "/task Raft time:1h", size=SMALL)
    window.play("@kit #raft = 5")
    assert all(each in window.tray for each in ("d20", "Ash", "Hypothermia"))
    window.play("1")
    assert [each.name for each in window.state.conditions.values()] == ["Weakened"]
    assert window.state.open_trackers[0].progress == 1


def test_too_few_typed_faces_are_refused(window):
    window.play(f"{CURSE} = 5")
    window.shows("Too few faces")
    assert window.line == f"{CURSE} = 5"


def test_the_question_stays_while_another_screen_is_looked_at(window):
    window.play(CURSE, "2")
    window.press("f9")
    window.shows("Roll a d6 for Bronwyn", "So far: 2")
    window.play("5")
    assert window.state.roll.faces == (2, 5)


def test_an_undo_in_the_middle_gives_the_line_back(window):
    window.play(CURSE, "2")
    window.press("ctrl+z")
    assert (window.state.roll, window.line) == (None, CURSE)


def test_a_second_window_is_not_asked_for_dice_that_it_could_not_save(window, start):
    second = start()
    second.play(CURSE)
    second.shows("Not played", "another window")


def test_a_face_can_be_clicked(start):
    window = start("/rule real-dice on")
    window.play("? Is it safe?")
    window.click(" 5 ")
    assert window.state.roll.faces == (5,)
