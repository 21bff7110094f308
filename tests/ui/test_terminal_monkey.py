"""Random keys and sizes, at any speed, in a real terminal, where frames can fall between them."""

import os
import signal
import struct
import time
from contextlib import suppress
from random import Random

import pytest

from nightbany_tui.storage import folder
from nightbany_tui.workspace import Workspace
from tests.engine.strategies import OPENING
from tests.ui.test_terminal import CTRL_Q, F2, F3, F9, PATIENCE, Terminal, fcntl, termios

EVENINGS = int(os.environ.get("NIGHTBANY_FUZZ_EXAMPLES", 1))
STEPS = 200
KEYS = [
    *(F2, F3, F9, "\x1bOP", "\x1bOS", "\x1b[15~", "\x1b[18~", "\x1b[19~", "\x1b[24~"),
    *("\x1b", "\x1b", "\x1b", "\x1b[A", "\x1b[B", "\x1b[D", "\x1b[5~", "\x1b[Z", "\x1bb"),
    *"\r\r\t\x0c\x10\x1a\x19\x12\x06\x18\x0e\x15hemcxHiuosnrp12",
]
LINES = ["/task", "/hurt", "/edit campaign", "/foe Bat x2", "/fix", "? dark", "/session", "/pc"]


def pause(terminal, seconds):
    """Go on reading, or the app would be held up by its own output."""
    until = time.monotonic() + seconds
    terminal.wait_until(lambda: time.monotonic() >= until)


@pytest.mark.parametrize("seed", range(EVENINGS))
def test_no_keys_or_sizes_bring_a_fault(home, seed):
    chance, workspace = Random(seed), Workspace(folder.new_campaign("Trial"))
    for line in OPENING:
        workspace.play(line)
    workspace.close()
    with Terminal("play", "Trial") as terminal:
        terminal.expect("F2 Table")
        for _ in range(STEPS):
            if terminal.process.poll() is not None:
                break  # Its keys may have found /quit.
            if chance.random() < 0.15:
                size = chance.choice([18, 24, 40]), chance.choice([60, 80, 120]), 0, 0
                fcntl.ioctl(terminal.line, termios.TIOCSWINSZ, struct.pack("4H", *size))
                terminal.process.send_signal(signal.SIGWINCH)
            elif chance.random() < 0.15:
                terminal.send(f"\x15{chance.choice(LINES)}\r")
            else:
                terminal.send("".join(chance.choices(KEYS, k=chance.choice([1, 1, 2, 4]))))
            pause(terminal, chance.choice([0, 0.005, 0.03]))
        deadline = time.monotonic() + PATIENCE
        while terminal.process.poll() is None and time.monotonic() < deadline:
            pause(terminal, 0.3)  # Until a pause, keys may be taken for part of an escape code.
            with suppress(OSError):
                terminal.send(CTRL_Q)
        report = home / "fault.txt"
        assert not report.exists(), report.read_text("utf-8")
        assert terminal.process.returncode == 0
