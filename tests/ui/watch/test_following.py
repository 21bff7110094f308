"""The players' screen carries on, and gives nothing away, whatever becomes of the save."""

import signal

import pytest

from nightbany_tui.storage import folder
from nightbany_tui.storage.files import write_over
from nightbany_tui.ui.watch.feed import MISSING, OLDER, UNREADABLE
from nightbany_tui.workspace import Workspace
from tests.ui.test_terminal import CTRL_Q, CTRL_Z, Terminal


def test_it_follows_play_undo_and_redo_by_itself(watch, table):
    screen = watch("? Is it wet? = 6")
    table.play("? Is it cold? = 1")
    screen.wait_until(lambda: len(screen.feed.history.standing) == 2)
    assert "Is it cold?" in screen.roll
    table.play("/undo")
    screen.look().lacks("cold")
    assert "Is it wet?" in screen.roll
    table.play("/redo")
    assert "Is it cold?" in screen.look().roll


def test_half_an_entry_is_waited_for_in_silence(watch, table):
    screen = watch("It rains.")
    before, start = screen.text, table.path.read_bytes()
    table.play("It clears.")
    whole = table.path.read_bytes()
    for length in range(len(start), len(whole) - 1, 7):
        table.path.write_bytes(whole[:length])
        assert screen.look().text == before
    table.path.write_bytes(whole)
    screen.look().shows("It clears.")


def test_a_save_that_goes_missing_is_waited_for_and_not_written_again(watch, table):
    screen = watch("It rains.")
    before, away = screen.text, table.path.rename(table.path.with_suffix(".away"))
    screen.look().look().shows(MISSING, "It rains.")
    assert not table.path.exists()
    away.rename(table.path)
    assert screen.look().text == before


@pytest.mark.parametrize(
    "spoil",
    [
        lambda data: data.replace(b'"/hide judas"', b'"/hide judas'),
        lambda data: b"Judas = 1",
        lambda data: b"",
    ],
)
def test_a_damaged_save_never_shows_what_its_lost_part_hid(watch, table, spoil):
    screen = watch("/person Judas: a spy", "It rains.", "/hide judas")
    whole = table.path.read_bytes()
    write_over(table.path, spoil(whole))
    screen.look().shows(UNREADABLE, "It rains.")
    screen.lacks("Judas")
    write_over(table.path, whole)
    table.play("It clears.")
    screen.look().shows("It clears.")
    screen.lacks("Judas", "Paused")


def test_starting_on_a_damaged_or_older_save_shows_none_of_it(watch, table):
    table.play("/person Judas: a spy")
    older = table.path.read_bytes()
    table.play("/hide judas")
    whole = table.path.read_bytes()
    for data, says in ((whole.replace(b'"/hide', b"/hide"), UNREADABLE), (older, OLDER)):
        write_over(table.path, data)
        screen = watch()
        screen.look().shows(says)
        screen.lacks("Judas")
        write_over(table.path, whole)
        screen.look().lacks("Judas", "Paused")
        screen.close()


@pytest.mark.parametrize("long_ago", [False, True])
@pytest.mark.parametrize(
    ("slip", "cure"),
    [
        ("/person Judas: the killer", "/hide judas"),
        ("/person Miller: the killer", "/describe miller deaf"),
        ("/scene Meeting the killer", "/mend 1 Meeting the miller"),
        ("/task Catch the killer", "/rename catch Search"),
    ],
)
def test_an_older_copy_never_shows_what_was_taken_away(
    watch, table, monkeypatch, slip, cure, long_ago
):
    if long_ago:
        monkeypatch.setattr("nightbany_tui.ui.watch.older_copy._COMPARED", 1)
    screen = watch(slip, "It rains.")
    older = table.path.read_bytes()
    screen.shows("killer")
    table.play(cure)
    screen.look().lacks("killer")
    write_over(table.path, older)
    screen.look().shows(OLDER)
    table.play("It clears.")
    screen.look().lacks("killer")
    table.play(cure)
    screen.look().shows("It clears.")
    screen.lacks("killer", "Paused")


def test_an_older_copy_that_gives_nothing_away_is_followed(watch, table):
    screen = watch("/pc Kit", "/person Judas: a spy", "/hide judas", "It rains.")
    older = table.path.read_bytes()
    for line in ("/person Miller", "It clears.", "/hurt kit Gash"):
        table.play(line)
    screen.look().shows("It clears.")
    write_over(table.path, older)
    screen.look().lacks("It clears.", "Paused")
    table.play("/place Mill")
    screen.look().shows("Mill")
    screen.lacks("Judas", "Miller", "Paused")


def test_it_follows_a_real_referee_through_a_restart_and_changes_nothing():
    path = folder.new_campaign("Trial")
    with Terminal("watch", "Trial") as players:
        players.expect("The story has yet to begin.")
        with Terminal("play", "Trial") as referee:
            referee.expect("A blank page")
            referee.send("/pc Zoë\r/secret The ferryman lies.\r@zoe Do I find logs? = 6\rRain.\r")
            players.expect("Do I find logs?", "Rain.")
            referee.send(CTRL_Z)
            players.wait_until(lambda: "Rain." not in players.text)
        with Terminal("play", "Trial") as referee:
            referee.expect("Do I find logs?")
            referee.send("Dawn comes.\r" + CTRL_Q)
            players.expect("Dawn comes.")
            referee.wait_until(lambda: referee.process.poll() is not None)
        saved = path.read_bytes()
        players.send("q")
        players.wait_until(lambda: players.process.poll() is not None)
        assert players.process.returncode == 0
        assert b"ferryman" not in players.output
    assert path.read_bytes() == saved


@pytest.mark.parametrize("ending", ["SIGTERM", "SIGINT", "SIGHUP"])
def test_a_signal_ends_it_cleanly(ending):
    path = folder.new_campaign("Trial")
    with Terminal("watch", "Trial") as players:
        players.expect("The story has yet to begin.")
        referee = Workspace(path)
        assert not referee.read_only
        referee.close()
        players.process.send_signal(getattr(signal, ending))
        players.wait_until(lambda: b"\x1b[?1049l" in players.output)
        assert players.process.wait(60) == 0
