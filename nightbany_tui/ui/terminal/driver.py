"""Textual's driver for this system, changed so that keys read right and the app can always end."""

import asyncio
import os
import select
import signal
import sys
from codecs import getincrementaldecoder
from contextlib import suppress

from textual.constants import ESCAPE_DELAY
from textual.events import Key, Paste
from textual.message import Message

from nightbany_tui.support.patterns import lazy_pattern
from nightbany_tui.ui.terminal.input_parser import InputParser
from nightbany_tui.ui.terminal.key_time import note_key

_KITTY_REQUEST = lazy_pattern(r"\x1b\[[<>]\d*u")

if sys.platform == "win32":
    from textual.drivers import win32
    from textual.drivers.windows_driver import WindowsDriver as _SystemDriver

    win32.XTermParser = InputParser  # type: ignore[attr-defined]
else:
    from textual.drivers.linux_driver import LinuxDriver

    class _Output:
        """Discards what a closed terminal can't take. Textual's writer would die, and block it."""

        def write(self, text: str) -> None:
            data = text.encode(errors="replace")
            with suppress(OSError):
                while data:
                    data = data[os.write(2, data) :]

        def flush(self) -> None:
            """Do nothing, as nothing is held back."""

    class _SystemDriver(LinuxDriver):
        """Quits as Ctrl+Q does, when the system asks it to or the terminal closes."""

        def start_application_mode(self) -> None:
            self._file = _Output()  # type: ignore[assignment]
            for each in (signal.SIGTERM, signal.SIGHUP, signal.SIGINT, signal.SIGQUIT):
                asyncio.get_running_loop().add_signal_handler(each, self._quit)
            super().start_application_mode()  # type: ignore[no-untyped-call]

        def run_input_thread(self) -> None:
            parser, decoder = InputParser(), getincrementaldecoder("utf-8")("replace")
            while not self.exit_event.is_set():
                if select.select([self.fileno], [], [], ESCAPE_DELAY)[0]:
                    if not (data := self._read()):
                        self._loop.call_soon_threadsafe(self._quit)
                        return
                    for event in parser.feed(decoder.decode(data)):
                        self.process_message(event)
                for event in parser.tick():
                    self.process_message(event)

        def _read(self) -> bytes:
            """Read input. A closed terminal gives nothing, though some systems raise an error."""
            with suppress(OSError):
                return os.read(self.fileno, 4096)
            return b""

        def _quit(self) -> None:
            self._app.call_later(self._app.exit)  # After the keys that have already come.


class TerminalDriver(_SystemDriver):
    """Never asks for the Kitty key protocol, under which Ctrl keys fail on a non-Latin layout.

    Textual's own switch for that is no use on Windows: it still asks, and can't read the answers.
    """

    def write(self, data: str) -> None:
        if not _KITTY_REQUEST.fullmatch(data):
            super().write(data)

    def process_message(self, message: Message) -> None:
        """Pass input on. It takes several turns of the event loop, which other work would share."""
        if isinstance(message, Key | Paste):
            note_key()
        super().process_message(message)
