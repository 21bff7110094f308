"""Which of a journal's headings start a session, which a scene, and under what title."""

import re
from collections.abc import Sequence
from typing import Literal, NamedTuple

from nightbany_tui.journals.pieces import Piece, unescaped
from nightbany_tui.support.text import single_line

_SESSION = re.compile(r"session\s+#?\d+(?![\w/]|[-.]\d)[\s:.–—-]*", re.IGNORECASE)
_SCENE = re.compile(r"(?:(?i:scene)\s+\d+|(?:T\d+-)?S\d+(?:[a-z]|\.\d+)?)\b[\s:.–—-]*")
_EMPHASISED = re.compile(r"(\*{1,3}|_{1,3})((?:\\.|[^*_\\])+)\1(.*)")


class Chapter(NamedTuple):
    kind: Literal["title", "session", "scene"]
    title: str


class Outline:
    """Headings that say what they are settle the matter. The rest go by their levels."""

    def __init__(self, headings: Sequence[Piece]) -> None:
        tops = [each for each in headings if each.level == 1]
        first = headings[0] if headings else None
        self._title = first if tops == [first] and first and not _kind(first) else None
        rest = [each for each in headings if each is not self._title]
        kinds = {each.level: kind for each in rest if (kind := _kind(each))}
        top = min((each.level for each in rest), default=0)
        # Once sessions are numbered, a heading such as "Loot" is no new one.
        self._session_level = 0 if "session" in kinds.values() or top in kinds else top

    def chapter(self, heading: Piece) -> Chapter:
        text = _plain(heading.rows[0])
        if heading is self._title:
            return Chapter("title", single_line(unescaped(text)))
        if label := _SESSION.match(text) or _SCENE.match(text):
            text = _plain(text[label.end() :])
        by_level = heading.level == self._session_level
        kind = _kind(heading) or ("session" if by_level else "scene")
        return Chapter(kind, single_line(unescaped(text)))


def _kind(heading: Piece) -> Literal["session", "scene"] | None:
    text = _plain(heading.rows[0])
    return "session" if _SESSION.match(text) else "scene" if _SCENE.match(text) else None


def _plain(text: str) -> str:
    """Take off the emphasis that a heading starts with."""
    found = _EMPHASISED.fullmatch(text := text.strip())
    return found[2] + found[3] if found else text
