"""A player at the app or at the floor, and what counts as seeing a key's result."""

from contextlib import contextmanager
from time import perf_counter

from tests.bench.campaigns import LAST_WORD
from tests.bench.terminal import PATIENCE, Terminal

ENTER, BACKSPACE, CLEAR, UNDO, REDO, FIND = "\r", "\x7f", "\x15", "\x1a", "\x19", "\x06"
UP, DOWN, RIGHT, LEFT, HOME, END = (f"\x1b[{letter}" for letter in "ABCDHF")
PAGE_UP, PAGE_DOWN, WHEEL_UP, WHEEL_DOWN = "\x1b[5~", "\x1b[6~", "\x1b[<64;9;9M", "\x1b[<65;9;9M"
ESCAPE = "\x1b[27u"  # A bare ESC would wait to see whether more follows.
F_KEYS = {
    **{f"f{n}": f"\x1bO{letter}" for n, letter in enumerate("PQRS", 1)},
    **{f"f{n}": f"\x1b[{code}~" for n, code in enumerate((15, 17, 18, 19, 20, 21, 23, 24), 5)},
}

_PROBE = "Ж"  # It is in no campaign and on no screen, so it can only be an echo.
_NOTHING_COMING = 5
_TYPING_PAUSE = 0.08  # A typist doesn't wait for a forecast to finish.


class Player:
    """Times are in seconds, from a key's write to the arrival of the bytes that show its result."""

    def __init__(self, command, environment, save=None):
        self.terminal = Terminal(command, environment)
        self.save = save
        self.after_each = lambda: None
        self._depth = 0

    def begin(self):
        """Usable: the end of the story is painted, and then a typed key is echoed."""
        terminal = self.terminal
        terminal.await_text(LAST_WORD)
        terminal.send(_PROBE)
        self.start = terminal.await_text(_PROBE) - terminal.began
        terminal.settle()
        (self._line,) = (y for y, row in enumerate(terminal.rows) if _PROBE in row)
        self.do(CLEAR)

    def do(self, keys, patience=PATIENCE):
        """Untimed."""
        self.terminal.send(keys)
        self.terminal.settle(patience)

    def write(self, line):
        """Put a whole line in the input, untimed."""
        self.terminal.send(f"\x1b[200~{line}\x1b[201~")
        self._watch(lambda _: self._holds(line), f"“{line}” didn't reach the input", _TYPING_PAUSE)

    def press(self, key):
        """To the last change above the input, so that neither the cleared input nor the first
        of several frames passes for the result."""
        return self._result(self.terminal.send(key), repr(key))

    def type(self, key):
        """To the echo or the first change of the preview, whichever is later."""
        sent = self.terminal.send(key)
        changes = self._watch(self._echoes, f"{key!r} wasn't echoed", _TYPING_PAUSE)
        echo = next(each.at for each in changes if self._echoes(each))
        previews = [each.at for each in changes if self._above(each)]
        self.after_each()
        return max([echo, *previews[:1]]) - sent

    def type_out(self, text):
        """Each key's time, but for spaces, which leave no mark to see."""
        times = []
        for key in text:
            if key == " ":
                self.do(key, _TYPING_PAUSE)
            else:
                times.append(self.type(key))
        return times

    def play(self, line, *, foreshown=False):
        """Enter to result. A `foreshown` answer is already on show, as the line's preview."""
        self.write(line)
        size = self.save.stat().st_size
        taken = self._result(self.terminal.send(ENTER), f"“{line}”", anywhere=foreshown)
        if self._holds(line):
            raise self.terminal.broken(f"“{line}” was refused")
        if self.save.stat().st_size > size:
            self._depth += -1 if line == "/undo" else 1
        return taken

    def play_key(self, key):
        """A single key that plays a line, to its result."""
        self._depth += 1
        return self.press(key)

    def play_at_once(self, line):
        """The same, without waiting for work in the background to end."""
        self.write(line)
        return self.enter_at_once(line)

    def enter_at_once(self, line):
        """Play the line that is already in the input."""
        sent = self.terminal.send(ENTER)
        changes = self._watch(self._above, f"“{line}” showed no result", _TYPING_PAUSE)
        return next(each.at for each in changes if self._above(each)) - sent

    def resize(self, columns, rows):
        return self._result(self.terminal.resize(columns, rows), "A resize", anywhere=True)

    def leave(self):
        self.write("/quit")
        sent = self.terminal.send(ENTER)
        return self.terminal.await_exit() - sent

    @contextmanager
    def aside(self):
        """What is played within is then undone, so that each row starts from the same campaign."""
        depth = self._depth
        yield
        self.do(UNDO * (self._depth - depth))
        self._depth = depth

    def _watch(self, shows, complaint, patience=PATIENCE):
        """Every change until one `shows` what is wanted and the app has come to rest."""
        changes, deadline = [], perf_counter() + _NOTHING_COMING
        while not any(map(shows, changes)):
            if perf_counter() > deadline and not self.terminal.busy:
                raise self.terminal.broken(complaint)
            changes += self.terminal.settle(patience)
        return changes

    def _result(self, sent, what, *, anywhere=False):
        shows = bool if anywhere else self._above
        shown = [each.at for each in self._watch(shows, f"{what} showed no result") if shows(each)]
        self.after_each()
        return shown[-1] - sent

    def _above(self, change):
        return min(change.rows) < self._line

    def _echoes(self, change):
        return self._line in change.rows

    def _holds(self, line):
        """While secrets are hidden, any part of it may be dots."""
        end = line.rstrip()[-40:]
        shown = self.terminal.rows[self._line][-len(end) :].rjust(len(end))
        return all(each in (letter, "•") for each, letter in zip(shown, end, strict=True))
