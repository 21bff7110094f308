"""A journal played into a turn, as a run of entries. No die is rolled, and no command is run."""

import re
from collections import Counter
from pathlib import Path

from nightbany_tui.engine.log.turn import Turn
from nightbany_tui.engine.model.events import Began, Event, Made, Told
from nightbany_tui.engine.model.things import Clock, Lore
from nightbany_tui.journals.chapters import Chapter, as_session, chapters
from nightbany_tui.journals.pieces import (
    MOST_LINES,
    Piece,
    as_story,
    notes_in,
    pieces,
    read_journal,
    unescaped,
)
from nightbany_tui.journals.tags import Tags
from nightbany_tui.support.incremental import Incremental
from nightbany_tui.support.refusal import Refusal
from nightbany_tui.support.text import count, single_line

_SECRET_PART = re.compile(r"\bsecret\)|\bsecretly (?:strong|weak):")
_NOUNS = ("session", "scene", "paragraph", "record", "person", "place", "thread", "clock")


def import_journal(turn: Turn, path: Path) -> Incremental[str]:
    """Put a journal's entries in a turn, and return what it holds, in words."""
    found, exported = yield from _read(path)
    outline = chapters([each for each in found if each.kind == "heading"])
    tags = Tags(turn, exported=all(exported))
    # The books in a referee's copy speak of secrets even on lines that aren't marked as such.
    guarded = any(exported) and any(map(_has_secret, found))
    for piece, following in zip(found, [*found[1:], None], strict=False):
        turn.secret = turn.by_choice = piece.secret
        if piece.kind == "heading":
            details = following.rows[0] if following and following.kind == "details" else ""
            _begin(turn, next(outline), details)
            turn.next_entry()
            tags.play(piece.rows[0])
        elif piece.kind != "details":
            yield from _tell(turn, tags, piece, guarded=guarded)
        turn.next_entry()
        yield
    if not turn.earlier:
        raise Refusal(f"There is nothing in {path.name} to bring in.")
    held: Counter[str] = Counter()
    for entry in turn.earlier:
        held.update(_noun(each) for each in entry.events if not each.secret)
        yield
    amounts = (count(held[noun], noun) for noun in _NOUNS if held[noun])
    return ", ".join(amounts) or count(len(turn.earlier), "change")


def _read(path: Path) -> Incremental[tuple[list[Piece], list[bool]]]:
    """Read a file, or a folder's notes as sessions. Say too which are nightbany's own exports."""
    found: list[Piece] = []
    exported, lines = [], 0
    for file in notes_in(path):
        journal, note = read_journal(file), []
        exported.append(journal.exported)
        if (lines := lines + len(journal.rows)) > MOST_LINES:
            raise Refusal(f"{path.name} has more than the limit of {MOST_LINES:,} lines.")
        for piece in pieces(journal):
            note.append(piece)
            yield
        found += as_session(file.stem, note) if note and file != path else note
    return found, exported


def _tell(turn: Turn, tags: Tags, piece: Piece, *, guarded: bool) -> Incremental[None]:
    """Add a piece's words, followed by whatever its tags change."""
    rows = []
    for row in piece.rows:
        is_plain = piece.kind == "verbatim" or (piece.kind == "story" and piece.secret)
        words = row if is_plain else tags.play(row)
        rows.append(words if piece.fenced or piece.kind == "record" else as_story(words))
        yield
    if text := "\n".join(filter(str.strip, rows)).strip():
        changes, recorded = turn.events, piece.kind != "story"
        secret = piece.secret or (guarded and recorded)
        turn.events = [Told(text, recorded=recorded, secret=secret)]
        if secret != piece.secret:
            turn.next_entry()
        turn.events += changes


def _has_secret(piece: Piece) -> bool:
    return piece.secret or (piece.kind == "record" and any(map(_SECRET_PART.search, piece.rows)))


def _begin(turn: Turn, chapter: Chapter, details: str) -> None:
    """Start a session or a scene. What its title has no room for is kept as a record."""
    details, _, named = f" | {details}".partition(" | Title: ")
    title = ": ".join(filter(None, [chapter.title, single_line(unescaped(named))]))
    notes = [unescaped(details.strip("| "))]
    if chapter.kind == "title":
        notes.insert(0, f"Title: {title}")
    else:
        last = turn.whole.session if chapter.kind == "session" else turn.whole.scene
        turn.emit(Began(chapter.kind, last.number + 1 if last else 1, title, turn.entry_number))
        turn.next_entry()
    if text := "\n".join(f"({each})" for each in notes if each):
        turn.emit(Told(text, recorded=True))


def _noun(event: Event) -> str:
    match event:
        case Began(kind=kind):
            return kind
        case Made(thing=Lore() | Clock() as thing):
            return thing.kind
        case Told():
            return "record" if event.recorded else "paragraph"
    return ""
