"""Names for notes, which every file system and Obsidian's links accept, and which never collide."""

import re
import unicodedata
from collections.abc import Iterable

from nightbany_tui.reports.exports.markdown_text import inline
from nightbany_tui.storage.paths import DEVICE
from nightbany_tui.support.patterns import lazy_pattern
from nightbany_tui.support.text import plain, single_line

_LONGEST = 120  # Bytes, which leaves room for a number, and for folders within Windows' limit.
_UNSAFE = lazy_pattern(r'[<>:"/\\|?*\[\]#^%`_~$=]|&(?=\w+;)')


class NoteNames:
    """Gives out paths. No two notes share a name, in any folder, case or accents."""

    def __init__(self, others: Iterable[str]) -> None:
        self._taken = {plain(each.rpartition("/")[2][: -len(".md")]) for each in others}
        self._counts: dict[str, int] = {}

    def add(self, folder: str, name: str) -> str:
        stem = free = _stem(name)
        key = plain(stem)
        while plain(free) in self._taken:
            self._counts[key] = self._counts.get(key, 1) + 1
            free = f"{stem} ({self._counts[key]})"
        self._taken.add(plain(free))
        return f"{folder}/{free}.md" if folder else f"{free}.md"


def link_to(note: str, words: str, up: str = "../") -> str:
    """Link by a relative path, as a bare name might lead to a note of the player's own."""
    shown = words if inline(words) == words else _stem(words)
    return f"[[{up}{note.removesuffix('.md')}|{shown}]]"


def _stem(name: str) -> str:
    stem = single_line(_UNSAFE.sub(" ", unicodedata.normalize("NFC", name)))
    stem = stem.encode()[:_LONGEST].decode(errors="ignore").strip(". ")
    return f"({stem})" if re.match(DEVICE, stem) else stem or "Unnamed"
