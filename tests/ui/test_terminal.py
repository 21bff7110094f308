"""The real command in a real terminal, killed and started again."""

import os
import select
import struct
import subprocess
import time
from contextlib import suppress

import pyte
import pytest

from nightbany_tui.storage import folder
from nightbany_tui.storage.keeping import read_draft
from nightbany_tui.storage.settings import remembered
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
        self.screen = pyte.Screen(120, 40)
        self.stream = pyte.ByteStream(self.screen)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.kill()
        self.process.wait()
        os.close(self.line)

    @property
    def text(self):
        return "\n".join(self.screen.display)

    def send(self, keys):
        os.write(self.line, keys.encode())

    def wait_until(self, happened):
        deadline = time.monotonic() + PATIENCE
        while not happened():
            assert time.monotonic() < deadline, self.text
            if select.select([self.line], [], [], 0.02)[0]:
                with suppress(OSError):  # The far end has closed.
                    self.stream.feed(os.read(self.line, 65536))

    def expect(self, *texts):
        self.wait_until(lambda: all(map(self.text.__contains__, texts)))


def test_a_killed_evening_resumes_with_nothing_lost():
    path = folder.new_campaign("Trial")
    with Terminal("play", "Trial") as terminal:
        terminal.expect("A blank page")
        terminal.send("/pc Zoë\r/task Raft\r@zoe Do I find logs? #raft = 6\rRain falls.\r")
        terminal.expect("Do I find logs?", "■■□□□□", "Rain falls.")
        terminal.send(CTRL_Z)
        terminal.expect("Undone")
        terminal.send(CTRL_Y + F3)
        terminal.expect("Retire")
        terminal.send(F9)
        terminal.expect("NOW", "Outline")
        terminal.send(F2 + "\x1b[200~It was dark.\r\r/kill zoe\x1b[201~")
        terminal.expect("2 paragraphs")
        terminal.send("\r" + CTRL_S + "\r")
        terminal.expect("Exported to")
        terminal.send("Half a thou")
        terminal.wait_until(lambda: read_draft(path) == "Half a thou")
        terminal.wait_until(lambda: remembered().campaign)

    folder.new_campaign("Newer, but never played")
    with Terminal() as terminal:
        terminal.expect("Do I find logs?", "■■□□□□", "Rain falls.", "/kill zoe", "Half a thou")
        assert "READ-ONLY" not in terminal.text
        assert "dead" not in terminal.text
        terminal.send("ght.\r" + CTRL_Q)
        terminal.wait_until(lambda: terminal.process.poll() is not None)
        assert terminal.process.returncode == 0
    assert "Half a thought." in path.read_text(encoding="utf-8")
