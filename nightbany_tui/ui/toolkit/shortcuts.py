"""The keys that work on every screen, each for a line that could be typed; and remapping."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from textual import events

from nightbany_tui.engine.language.names import unknown
from nightbany_tui.support.patterns import lazy_pattern
from nightbany_tui.support.refusal import Refusal


class Shortcut(NamedTuple):
    name: str
    key: str
    label: str
    line: str
    yields: bool = False  # It goes without a key, if the player gives its usual one to another.

    @property
    def shown(self) -> str:
        key = self.key
        if not key:
            return self.line
        return f"^{key[5:].upper()}" if re.fullmatch(r"ctrl\+.", key) else key.title()


_NAMED = ("up", "down", "left", "right", "home", "end", "pageup", "pagedown", "enter")
# Typing needs every other key, and a terminal sends ctrl+h, i, j and m as other keys.
_FREE = lazy_pattern(r"((ctrl|shift|alt)\+)*f([1-9]|1[0-2])|ctrl\+[a-gk-ln-z]|alt\+[a-z]|insert")


def remapped(defaults: Sequence[Shortcut], chosen: dict[str, str]) -> dict[str, Shortcut]:
    """Return every shortcut by name, with the settings' keys in place of the usual ones."""
    shortcuts = {each.name: each for each in defaults}
    for name, written in chosen.items():
        name = name.lower()
        key = re.sub(r"\s*[-+]\s*", "+", written.strip().lower()).replace("^", "ctrl+")
        if name not in shortcuts:
            raise Refusal(f"settings.toml: {unknown(name, list(shortcuts), 'action')}")
        if not _FREE.fullmatch(key):
            raise Refusal(f"settings.toml: “{written}” can't be a shortcut. Try f11 or ctrl+g.")
        shortcuts[name] = shortcuts[name]._replace(key=key)
    keys = [each.key for each in shortcuts.values()]
    owners: dict[str, str] = {}
    for name, shortcut in shortcuts.items():
        if shortcut.yields and shortcut in defaults and keys.count(shortcut.key) > 1:
            shortcuts[name] = shortcut._replace(key="")
        elif owners.setdefault(shortcut.key, name) != name:
            raise Refusal(f"settings.toml: {owners[shortcut.key]} and {name} share {shortcut.key}.")
    return shortcuts


def stand_ins(chosen: dict[str, str]) -> dict[str, events.Key]:
    """Map each character to the key that it acts as while single keys are in use."""
    found = {}
    for pressed, meant in chosen.items():
        named = meant.lower() in _NAMED
        if len(pressed) != 1 or not (named or len(meant) == 1):
            raise Refusal(
                f"settings.toml: “{pressed}” can't act as “{meant}”. Give a character, "
                f"and then a character or one of {', '.join(_NAMED)}."
            )
        found[pressed] = events.Key(meant.lower(), None) if named else events.Key(meant, meant)
    return found
