"""The real command in a real terminal, killed and started again."""

import os
import re
import select
import signal
import struct
import subprocess
import time
from contextlib import closing, contextmanager, suppress

import pyte
import pytest

from nightbany_tui.storage import folder
from nightbany_tui.storage.draft_file import read_draft
from nightbany_tui.storage.settings import remembered
from nightbany_tui.ui.prompt.command_line import PLACEHOLDER
from nightbany_tui.workspace import Workspace
from tests.shell.terminal import COMMAND

pty, fcntl, termios = map(pytest.importorskip, ("pty", "fcntl", "termios"))

F2, F3, F9, CTRL_S, CTRL_Z, CTRL_Y, CTRL_Q = "\x1bOQ", "\x1bOR", "\x1b[20~", *"\x13\x1a\x19\x11"
PATIENCE = 60


class Terminal:
    def __init__(self, *arguments):
        self.line, theirs = pty.openpty()
        fcntl.ioctl(theirs, termios.TIOCSWINSZ, struct.pack("4H", 40, 120, 0, 0))
        environment = {k: v for k, v in os.environ.items() if k not in ("COLUMNS", "LINES")}
        self.process = subprocess.Popen(
            [*COMMAND, *arguments],
            stdin=theirs,
            stdout=theirs,
            stderr=theirs,
            env=environment | {"TERM": "xterm-256color", "PYTHONUTF8": "1"},
            start_new_session=True,
        )
        os.close(theirs)
        self.output = b""
        self.screen = pyte.Screen(120, 40)
        self.stream = pyte.ByteStream(self.screen)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.kill()
        self.process.wait()
        self.hang_up()

    def hang_up(self):
        """The app is in a session of its own, so this sends it no SIGHUP."""
        if self.line is not None:
            os.close(self.line)
            self.line = None

    @property
    def text(self):
        return "\n".join(self.screen.display)

    @property
    def cells(self):
        """Every character, with its colours."""
        return [[self.screen.buffer[y][x] for x in range(120)] for y in range(40)]

    def send(self, keys):
        os.write(self.line, keys.encode(errors="surrogateescape"))

    def wait_until(self, happened):
        deadline = time.monotonic() + PATIENCE
        while not happened():
            assert time.monotonic() < deadline, self.text
            if select.select([self.line], [], [], 0.02)[0]:
                with suppress(OSError):  # The far end has closed.
                    self.output += (data := os.read(self.line, 65536))
                    self.stream.feed(data)

    def expect(self, *texts):
        self.wait_until(lambda: all(map(self.text.__contains__, texts)))


def test_a_killed_evening_resumes_with_nothing_lost():
    path = folder.new_campaign("Trial")
    with Terminal("play", "Trial") as terminal:
        terminal.expect("A blank page")
        terminal.send("/pc Zoë\r/task Raft\r@zoe Do I find logs? #raft = 6\rRain falls.\r")
        terminal.expect("Do I find logs?", "2 to go ■■□□", "Rain falls.")
        terminal.send(CTRL_Z)
        terminal.expect("Undone")
        terminal.send(CTRL_Y + F3)
        terminal.expect("Retire")
        terminal.send(F9)
        terminal.expect("NOW", "Outline")
        terminal.send(F2 + "\x1b[200~It was dark.\r\r/kill zoe\x1b[201~")
        terminal.expect("Story", "after the rest")
        terminal.send("\r" + CTRL_S + "\r")
        terminal.expect("Exported, without secrets, to")
        terminal.send("Half a thou")
        terminal.wait_until(lambda: read_draft(path) == "Half a thou")
        terminal.wait_until(lambda: remembered().campaign)

    folder.new_campaign("Newer, but never played")
    with Terminal() as terminal:
        terminal.expect(
            "Do I find logs?", "2 to go ■■□□", "Rain falls.", "/kill zoe", "Half a thou"
        )
        assert "READ-ONLY" not in terminal.text
        assert "dead" not in terminal.text
        terminal.send("ght.\r" + CTRL_Q)
        terminal.wait_until(lambda: terminal.process.poll() is not None)
        assert terminal.process.returncode == 0
    assert "Half a thought." in path.read_text(encoding="utf-8")


def kitty_text(text):
    return f"\x1b[0;;{':'.join(str(ord(letter)) for letter in text)}u"


def test_keys_work_as_plain_bytes_and_in_the_kitty_protocol_which_is_never_asked_for():
    path = folder.new_campaign("Trial")
    phrase = "龍は山の奥で眠っている" * 20
    drafts = [
        (kitty_text(phrase), phrase),
        (phrase, phrase),
        ("one two six\x1b[D\x1b[D\x1b[D\x1b[127;3u", "one six"),  # Alt+Backspace
        ("red fox den\x1b[D\x1b[D\x1b[D\x1b\x7f", "red den"),
        ("DARKK\x1b[127;2u", "DARK"),  # Shift+Backspace
        ("caf\udce9 open", "caf\ufffd open"),  # A byte that isn't UTF-8
    ]
    with Terminal("play", "Trial") as terminal:
        terminal.expect("A blank page")
        for keys, draft in drafts:
            terminal.send(keys)
            terminal.wait_until(lambda draft=draft: read_draft(path) == draft)
            terminal.send("\x05\x15")  # To the end, and clear.
            terminal.wait_until(lambda: not read_draft(path))
        terminal.send("Rain falls.\r\x1b[1103;5u")  # Ctrl+Z on a Russian layout
        terminal.expect("Undone")
        assert not re.search(rb"\x1b\[>\d*u", terminal.output)


def test_a_paste_with_colour_codes_is_text_and_waits_for_enter():
    path = folder.new_campaign("Trial")
    with Terminal("play", "Trial") as terminal:
        terminal.expect("A blank page")
        terminal.send(
            "\x1b[200~The \x1b[1;31mred\x1b[m\x1b[K door.\r2d6\rIt opens.\x1b[0m\x1b[201~"
        )
        terminal.wait_until(lambda: read_draft(path) == "The red door.\n2d6\nIt opens.")
        assert not Workspace(path, write=False).history.entries


@contextmanager
def half_typed():
    path = folder.new_campaign("Trial")
    with Terminal("play", "Trial") as terminal:
        terminal.expect("A blank page")
        terminal.send("Half a thou")
        terminal.expect("Half a thou")
        yield path, terminal


@pytest.mark.parametrize("name", ["SIGTERM", "SIGHUP", "SIGINT"])
def test_a_signal_restores_the_terminal_and_keeps_the_draft(name):
    with half_typed() as (path, terminal):
        terminal.process.send_signal(getattr(signal, name))
        # The usual screen, the cursor, and no more reports of the mouse or of pastes.
        codes = (b"\x1b[?1049l", b"\x1b[?25h", b"\x1b[?1003l", b"\x1b[?2004l")
        terminal.wait_until(lambda: all(code in terminal.output for code in codes))
        assert terminal.process.wait(PATIENCE) == 0
        modes = termios.tcgetattr(terminal.line)[3]
        assert modes & termios.ECHO
        assert modes & termios.ICANON
    assert read_draft(path) == "Half a thou"


@pytest.mark.parametrize("last_keys", ["", (F3 + F9 + F2) * 30], ids=["at rest", "drawing"])
def test_the_app_ends_when_its_terminal_closes_without_a_signal(last_keys):
    with half_typed() as (path, terminal):
        terminal.send(last_keys)
        terminal.hang_up()
        assert terminal.process.wait(PATIENCE) == 0
    assert read_draft(path) == "Half a thou"
    with closing(Workspace(path)) as workspace:
        assert not workspace.read_only


def test_keys_that_follow_the_quit_key_cause_no_fault():
    with half_typed() as (path, terminal):
        terminal.send("\x11" + F3 + F9)
        terminal.wait_until(lambda: b"\x1b[?1049l" in terminal.output)
        assert terminal.process.wait(PATIENCE) == 0
    assert read_draft(path) == "Half a thou"


def test_rows_painted_as_they_change_match_the_whole_screen_painted_afresh():
    folder.new_campaign("Trial")
    with Terminal("play", "Trial") as terminal:
        terminal.expect("A blank page")
        for line, shown in [
            ("/pc 龍 str:13 dex:12 vit:10 int:9 pre:11", "joins"),
            ("/task Raft rolls:6", "6 rolls"),
            ("@龍 Do I find logs? dex #raft = 15", "margin"),
            ("Rain falls on the river. " * 12, "river. Rain"),
            ("/hurt 龍 Gash str-2", "Ledger"),
            ("/roll 2d6 lasthaul = 3 4", "lasthaul"),
        ]:
            terminal.send(line + "\r")
            terminal.expect(shown, PLACEHOLDER[:20])
        terminal.send("x")
        terminal.expect("❯ x")
        piecemeal = terminal.cells
        terminal.send(F3)
        terminal.expect("Retire")
        terminal.send(F2)
        terminal.wait_until(lambda: terminal.cells == piecemeal)
        terminal.send("\x15/form task\rSiege\t")
        terminal.expect("As a line: /task Siege")
        terminal.send("12")
        terminal.expect("rolls:12")
        terminal.wait_until(lambda: re.search(r"❯ Rolls +12", terminal.text))
