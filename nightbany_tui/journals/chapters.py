"""Which of a journal's headings start a session, which a scene, and under what title."""

import re
from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple

from nightbany_tui.journals.pieces import Piece, unescaped
from nightbany_tui.support.text import single_line

_SESSION = re.compile(r"session\s+#?\d+(?![\w/]|[-.]\d)[\s:.–—-]*", re.IGNORECASE)
_SCENE = re.compile(r"(?:(?i:scene)\s+\d+|(?:T\d+-)?S\d+(?:[a-z]|\.\d+)?)\b[\s:.–—-]*")
_EMPHASISED = re.compile(r"(\*{1,3}|_{1,3})((?:\\.|[^*_\\])+)\1(.*)")


class Chapter(NamedTuple):
    kind: Literal["title", "session", "scene"]
    title: str


def chapters(headings: Sequence[Piece]) -> Iterator[Chapter]:
    """Yield what each heading starts. One that doesn't say what it is goes by its level."""
    tops = [each for each in headings if each.level == 1]
    if tops and tops == headings[:1] and not _kind(tops[0]):
        yield Chapter("title", single_line(unescaped(_plain(tops[0].rows[0]))))
        headings = headings[1:]
    kinds = {each.level: kind for each in headings if (kind := _kind(each))}
    top = min((each.level for each in headings), default=0)
    # Once sessions are numbered, a heading such as "Loot" is no new one.
    session_level = 0 if "session" in kinds.values() or top in kinds else top
    for heading in headings:
        text = _plain(heading.rows[0])
        if label := _SESSION.match(text) or _SCENE.match(text):
            text = _plain(text[label.end() :])
        kind = _kind(heading) or ("session" if heading.level == session_level else "scene")
        yield Chapter(kind, single_line(unescaped(text)))


def as_session(name: str, note: list[Piece]) -> list[Piece]:
    """Head a note with a session of its name, unless it has numbered sessions of its own."""
    if any(each.kind == "heading" and _kind(each) == "session" for each in note):
        return note
    if note and note[0].level == 1 and not _kind(note[0]):
        name, note = note[0].rows[0], note[1:]
    return [Piece("heading", [name if _SESSION.match(name) else f"Session 0 {name}"], 1), *note]


def _kind(heading: Piece) -> Literal["session", "scene"] | None:
    text = _plain(heading.rows[0])
    return "session" if _SESSION.match(text) else "scene" if _SCENE.match(text) else None


def _plain(text: str) -> str:
    """Take off the emphasis that a heading starts with."""
    found = _EMPHASISED.fullmatch(text := text.strip())
    return found[2] + found[3] if found else text
