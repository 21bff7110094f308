"""From the characters that a terminal sends to keys and pastes."""

from collections.abc import Iterable

from textual import _xterm_parser, events
from textual._xterm_parser import BRACKETED_PASTE_END, BRACKETED_PASTE_START, XTermParser
from textual.message import Message

# Some terminals use the Kitty protocol unasked. An input method's whole phrase is then one
# sequence, of six characters a letter, and Textual would give up on it at the fifth letter.
_xterm_parser._MAX_SEQUENCE_SEARCH_THRESHOLD = 10_000

# In that protocol, Ctrl+Z on a Russian layout is reported as Ctrl with the letter on that key.
_SAME_KEY = dict(zip("фисвуапршолдьтщзйкыегмцчня", "abcdefghijklmnopqrstuvwxyz", strict=True))


class InputParser(XTermParser):
    """Keeps a paste whole, where Textual's parser takes an escape code inside one for keys."""

    def __init__(self, debug: bool = False) -> None:
        super().__init__(debug)
        self._latest = ""  # As many characters as a paste's marker has.
        self._pasted: list[str] | None = None

    def feed(self, data: str) -> Iterable[Message]:
        for index, character in enumerate(data):
            undecided = self._timeout_time is not None and self._latest.endswith("\x1b")
            if undecided and self._pasted is None and _follows_esc_key(character, index > 0):
                self._timeout_time = 0
                yield from self.tick()
            self._latest = (self._latest + character)[-len(BRACKETED_PASTE_END) :]
            if self._pasted is None:
                yield from super().feed(character)
                if self._latest == BRACKETED_PASTE_START:
                    self._pasted = []
                continue
            self._pasted.append(character)
            if self._latest == BRACKETED_PASTE_END:
                list(super().feed(BRACKETED_PASTE_END))  # To Textual, the paste was empty.
                text, self._pasted = "".join(self._pasted), None
                yield events.Paste(text.removesuffix(BRACKETED_PASTE_END))

    def _sequence_to_key_events(self, sequence: str, alt: bool = False) -> Iterable[events.Key]:
        if sequence.startswith("\x1b[") and sequence[-1] in "0123456789:;":
            return  # It is unfinished, and Textual's pattern is very slow to find that out.
        for event in super()._sequence_to_key_events(sequence, alt):
            held, _, letter = event.key.rpartition("+")
            if held and letter in _SAME_KEY:
                yield events.Key(f"{held}+{_SAME_KEY[letter]}", None)
            elif alt and event.key == "enter":  # Textual drops the Alt.
                yield events.Key("alt+enter", None)
            else:
                yield event


def _follows_esc_key(character: str, same_read: bool) -> bool:
    """Say whether the escape before a character was the Esc key, and not Alt or a code's start.

    Alt sends its escape in the same read as its key, but so may tmux or a slow link send Esc.
    Only small letters and editing keys are of use with Alt, so any other character was typed.
    """
    with_alt = same_read and (character.islower() or not character.isprintable())
    return character not in "[O" and not with_alt
