r"""Paths in a command, as players type, paste and drag them.

A terminal spells a dragged file for a shell: `My\ Games` on macOS, and `'My Games'` on most others.
"""

import os
import re

from nightbany_tui.engine.language.verbs import Place, Slot, Verb
from nightbany_tui.support.quoting import QUOTED, QUOTES, in_quotes

WINDOWS = os.name == "nt"
WINDOWS_ROOT = r"[A-Za-z]:[\\/]|\\"

# `f:/tmp` is short for `file:/tmp`, while `F:/Games` and `f:\Games` are on a drive.
_KEY = r"(?![A-Za-z]:\\|[A-Z]:/|file:///)[A-Za-z]+:"
_SINGLE_QUOTED = r"'(?:'\\''|[^']|'(?=\S))*+'"
_ESCAPED = r"\\([^\w./])"
_SURELY_A_PATH = rf"(?i){WINDOWS_ROOT}|(~|\.\.?)?[\\/]|file:///|.+\.(md|html|txt|csv|toml)$"


def path_slot(verb: Verb) -> Slot | None:
    """Return the slot of a verb that takes a file or a folder, if it has one."""
    return next((slot for slot in verb.slots if slot.kind.hint == "FILE"), None)


def respell_paths(verb: Verb, text: str) -> str:
    """Rewrite the path in a command's arguments as one word in double quotes, under its key."""
    if not (slot := path_slot(verb)):
        return text
    key = f"{slot.key}:" if slot.place is Place.OPTION else ""
    for start, end, typed in reversed(find_paths(slot, text)):
        bare = typed and (typed[0] == "'" or not re.search(rf"(?<!\\)[{QUOTES}]", typed))
        text = text[:start] + key + (in_quotes(typed) if bare else typed) + text[end:]
    return text


def find_paths(slot: Slot, text: str) -> list[tuple[int, int, str]]:
    """List the paths in a command's arguments: where each starts and ends, and what was typed.

    An option's key may be left off a word that can only be a path, such as a dragged file.
    """
    if slot.place is not Place.OPTION:
        return [(0, len(text), text)]
    letter = r"\S" if WINDOWS else rf"{_ESCAPED}|\S"
    word = rf"(?P<path>{_SINGLE_QUOTED}|(?:{QUOTED}|[{QUOTES}].*|{letter})*)"
    return [
        (*found.span(), found["path"])
        for found in re.finditer(rf"(?P<key>{_KEY})?{word}", text)
        if (
            slot.key.startswith(found["key"][:-1].lower())
            if found["key"]
            else re.match(_SURELY_A_PATH, found["path"].strip(f"'{QUOTES}"))
        )
    ]


def unescape(typed: str) -> str:
    """Take a shell's spelling off a path. On Windows, a backslash is only a separator."""
    if re.fullmatch("'.+'", typed):
        return typed[1:-1].replace("''" if WINDOWS else "'\\''", "'")
    return typed if WINDOWS else re.sub(_ESCAPED, r"\1", typed)
