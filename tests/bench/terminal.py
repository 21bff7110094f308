"""A program in a real pty: keys go in, and each change of the screen comes out with its time."""

import os
import random
import re
import select
import signal
import subprocess
import termios
from contextlib import suppress
from pathlib import Path
from time import clock_gettime, perf_counter
from typing import NamedTuple

import pyte

from tests.bench.broken import Broken

COLUMNS, ROWS = 120, 40
PATIENCE = 120

# Longer than two of Textual's frames, and than the app holds its chores back after a key.
_QUIET = 0.04
_FRAME = 1 / 60
_COLOURS = re.compile(rb"\x1b\[[0-9;]*m")


class Change(NamedTuple):
    at: float
    rows: set[int]  # Those whose text is different.


class Terminal:
    def __init__(self, command, environment):
        self._pty, theirs = os.openpty()
        termios.tcsetwinsize(self._pty, (ROWS, COLUMNS))
        self._screen = pyte.Screen(COLUMNS, ROWS)
        self._stream = pyte.ByteStream(self._screen)
        self._arrivals = []
        self.rows = [""] * ROWS
        self.busy = False  # It was still working when `settle` stopped waiting.
        self.began = perf_counter()
        self._process = subprocess.Popen(
            command, env=environment, stdin=theirs, stdout=theirs, stderr=theirs
        )
        os.close(theirs)
        self._proc = Path(f"/proc/{self._process.pid}")

    def close(self):
        self._process.kill()
        self._process.wait()
        os.close(self._pty)

    def send(self, keys):
        """The moment of sending."""
        data, now = keys.encode(), perf_counter()
        os.write(self._pty, data)
        return now

    def resize(self, columns, rows):
        self._screen.resize(rows, columns)
        self.rows = (self.rows + [""] * rows)[:rows]
        self._screen.dirty.update(range(rows))
        self._changed_rows()
        termios.tcsetwinsize(self._pty, (rows, columns))
        now = perf_counter()
        self._process.send_signal(signal.SIGWINCH)
        return now

    def await_text(self, text):
        """The moment that it arrived."""
        while text.encode() not in b"".join(data for _, data in self._arrivals[-2:]):
            if not self._read(PATIENCE):
                raise self.broken(f"“{text}” never appeared")
        return self._arrivals[-1][0]

    def await_exit(self):
        while self._process.poll() is None:
            try:
                self._read(0.001)
            except Broken:
                self._process.wait(PATIENCE)
        if self._process.returncode:
            raise self.broken(f"It ended with status {self._process.returncode}")
        return perf_counter()

    def settle(self, patience=PATIENCE):
        """Wait until it neither draws nor works, and give each change since the last wait.

        Silence alone won't do: a slow result can follow a quick first frame after any gap.
        """
        deadline = perf_counter() + patience
        while True:
            spent = self.cpu_seconds()
            # The random part keeps keys from falling in step with the frame timer.
            drew = self._read(_QUIET + random.uniform(0, _FRAME))
            self.busy = drew or self.cpu_seconds() - spent > _QUIET / 20 or self._runnable()
            if not self.busy or (perf_counter() > deadline and not drew):
                break
        if self.busy and patience == PATIENCE:
            raise self.broken("It never came to rest")
        return self._replay()

    def cpu_seconds(self):
        return clock_gettime(~self._process.pid << 3 | 2)  # As clock_getcpuclockid(3) numbers it.

    def peak_megabytes(self):
        return int(re.search(r"VmHWM:\s*(\d+)", (self._proc / "status").read_text())[1]) / 1024

    def broken(self, what):
        self._replay()
        return Broken("\n".join([f"{what}. The screen:", *self.rows]))

    def _runnable(self):
        """Waiting for a core or for the disk uses no CPU, but isn't rest."""
        with suppress(OSError):  # A thread has just ended, so it wasn't at rest.
            stats = [each.read_text() for each in self._proc.glob("task/*/stat")]
            return any(each.rpartition(")")[2].split()[0] in "RD" for each in stats)
        return True

    def _read(self, timeout):
        if not select.select([self._pty], [], [], timeout)[0]:
            return False
        try:
            data = os.read(self._pty, 1 << 16)
        except OSError:
            raise self.broken("It closed") from None
        self._arrivals.append((perf_counter(), data))
        return True

    def _replay(self):
        """Only once the timing is over, as pyte is slower than what it measures."""
        arrivals, self._arrivals = self._arrivals, []
        changes = []
        for at, data in arrivals:
            self._stream.feed(_COLOURS.sub(b"", data))
            if rows := self._changed_rows():
                changes.append(Change(at, rows))
        return changes

    def _changed_rows(self):
        screen, changed = self._screen, set()
        for y in screen.dirty & set(range(screen.lines)):
            cells = screen.buffer[y]
            text = "".join([cells[x].data for x in range(screen.columns)]).rstrip()
            if text != self.rows[y]:
                self.rows[y] = text
                changed.add(y)
        screen.dirty.clear()
        return changed
