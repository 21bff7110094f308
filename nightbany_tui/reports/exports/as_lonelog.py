"""Lonelog 1.6 in its Markdown form: notation in code blocks, and the story between them."""

import json
import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import groupby

from nightbany_tui.engine.model.changes import Reopened
from nightbany_tui.engine.model.events import (
    Began,
    Drew,
    Edited,
    Entry,
    FightEnded,
    Made,
    Removed,
    Rolled,
    RoundBegan,
    Threw,
    Told,
)
from nightbany_tui.engine.model.things import Character, Fight, Link, Lore
from nightbany_tui.reports.exports.excerpt import Excerpt
from nightbany_tui.reports.exports.lonelog_tags import TagWriter
from nightbany_tui.reports.exports.markdown_text import escape_opening, inline
from nightbany_tui.reports.exports.marked_markdown import paragraphs, words
from nightbany_tui.reports.narration.narrator import Narrator
from nightbany_tui.reports.narration.passage import Passage
from nightbany_tui.reports.narration.rolls import throw_words, total_words
from nightbany_tui.reports.narration.spans import Line, Span, plain_text
from nightbany_tui.rules.bany import Pool
from nightbany_tui.rules.nightsky import Check
from nightbany_tui.rules.roll_methods import RollMethod
from nightbany_tui.support.lonelog import SECRET
from nightbany_tui.support.patterns import lazy_pattern
from nightbany_tui.support.text import single_line

# Lonelog has no escapes, so inside a code block a player's symbols give way to lookalikes.
_LOOKALIKES = {"[": "［", "]": "］", "|": "｜", "->": "→", "=>": "⇒"}
_SYMBOL = lazy_pattern("|".join(map(re.escape, _LOOKALIKES)))
# Outside one, a backslash breaks up whatever would start a line of notation, and is not shown.
_OPENING = lazy_pattern(r"(?=[@?(])|(?:d|tbl|gen|PC)(?=:)|N (?=\()")


def write(excerpt: Excerpt) -> str:
    title = json.dumps(excerpt.title, ensure_ascii=False)
    blocks = [f"---\ntitle: {title}\ntools: nightbany\n---", f"# {_prose(excerpt.title)}"]
    for coded, run in groupby(_blocks(excerpt), lambda block: block[0]):
        texts = [text for _, text in run]
        blocks += ["```lonelog\n" + "\n".join(texts).strip() + "\n```"] if coded else texts
    return "\n\n".join(blocks) + "\n"


def _blocks(excerpt: Excerpt) -> Iterator[tuple[bool, str]]:
    """Yield each piece of the log, and whether it is notation."""
    tags = TagWriter(excerpt.before, excerpt.narrator)
    for entry in excerpt.entries:
        names = excerpt.narrator.at(entry.number)
        for passage in excerpt.passages(entry):
            if passage.kind == "story":
                yield False, _story(passage.line)
            elif isinstance(passage.event, Began):
                yield False, _chapter(names, passage, passage.event, entry)
            elif not _is_told_by_tag(passage):
                mark = SECRET * (passage.unmarked is not passage.line)
                yield from ((True, row + mark) for row in _rows(names, passage))
        yield from ((True, row) for row in tags.changes(entry))


def _is_told_by_tag(passage: Passage) -> bool:
    """Say whether a passage only brings in something that its tag tells in full."""
    event = passage.event
    if passage.kind != "effect" or not isinstance(event, Made):
        return False
    return isinstance(event.thing, Lore | Link | Character) and not event.faces


def _rows(names: Narrator, passage: Passage) -> list[str]:
    """Write a passage as notation, with the marks that the add-on for combat gives a fight."""
    match passage.event:
        case Told(recorded=True) if passage.kind != "secret":
            row = plain_text(passage.unmarked).replace("```", "ˋˋˋ")  # Or it could end the block.
            return ["\n" * row.startswith(("@", "?")) + row]
        case RoundBegan(round=number):
            order = _words(passage.unmarked[2:])
            return [f"Rd{number}" + (f" (init: {order})" if order else "")]
        case Made(thing=Fight()):
            return ["[COMBAT]", _notation(passage)]
        case FightEnded(fight=which) | Removed(id=which) if _is_fight(names, which):
            return [_notation(passage), "[/COMBAT]"]
        case Edited(id=which) as edit if edit.find(Reopened) and _is_fight(names, which):
            return ["[COMBAT]", _notation(passage)]
    return [_notation(passage)]


def _is_fight(names: Narrator, which: int) -> bool:
    return isinstance(names.thing(which), Fight)


def _story(line: Line) -> str:
    rows = paragraphs(line, lambda row: words(row, lambda span: _prose(span.text))).split("\n")
    return "\n".join([escape_opening(row, _OPENING) for row in rows])


def _prose(text: str) -> str:
    """Escape text. A bracket becomes an entity, as tools find tags even behind a backslash."""
    return inline(text).replace("\\[", "&#91;")


def _chapter(names: Narrator, passage: Passage, began: Began, entry: Entry) -> str:
    if passage.kind == "note":
        label, *rest = passage.line
        return f"**{label.text.strip()}** {_prose(plain_text(rest))}"
    title = _prose(single_line(names.history.state.title(began)))
    if began.kind == "scene":
        return f"### S{began.number}" + (f" *{title}*" if title else "")
    details = [f"Date: {entry.at:%Y-%m-%d}" if entry.at else "", title and f"Title: {title}"]
    about = " | ".join(filter(None, details))
    return f"## Session {began.number}" + (f"\n*{about}*" if about else "")


def _notation(passage: Passage) -> str:
    line = passage.unmarked
    match passage.kind, passage.event:
        case "question", Rolled(who=0):
            return f"\n? {_words(line[1:])}".rstrip()
        case "question", _:
            return "\n@ " + ": ".join(filter(None, (_words(line[:1]), _words(line[1:]))))
        case "answer", Rolled() as roll:
            dice, outcome = _dice(roll.way) + _words(line[1:]), roll.outcome.words
            return f"d: {dice} -> {outcome}" if roll.who else f"-> {outcome} ({dice})"
        case "dice", Threw() as threw if not passage.superseded:
            label = f"{_text(threw.label)} " if threw.label else ""
            dice, *target = re.split(" (?=count|[<>])", _text(threw.notation), maxsplit=1)
            faces = " ".join([_words(throw_words(threw)), *target])
            mark = " (note: corrected)" if threw.corrects else ""
            return f"d: {label}{dice}={faces} -> {_words(total_words(threw)[1:])}{mark}"
        case "idea", Drew() as drew:
            kind, die = ("tbl", f" {_text(drew.die)}={drew.total}") if drew.die else ("gen", "")
            return f"{kind}: {_words(line[:1])}{die} -> {_words(line[-1:])}"
        case "secret", _:
            return f"(note: secret: {_words(line)})"
        case "note" | "dice", _:
            return f"(note: {_words(line)})"
    return f"=> {_words(line)}"


def _dice(way: RollMethod) -> str:
    if isinstance(way, Pool):
        return f"{way.dice}d6k{'l' if way.worse else 'h'}1=" if way.dice > 1 else "d6="
    return "d20=" if isinstance(way, Check) else ""


def _words(line: Line) -> str:
    return " ".join("".join(map(_span, line)).split())


@lru_cache(maxsize=4096)
def _span(span: Span) -> str:
    """Write a span. As square brackets are Lonelog's own, only a dropped die has any: round."""
    if span.tone == "die":
        return span.text.strip("[]")
    if span.tone == "dropped":
        return f"({span.text})"
    return _SYMBOL.sub(lambda found: _LOOKALIKES[found[0]], span.text)


def _text(text: str) -> str:
    return _words([Span(text)])
