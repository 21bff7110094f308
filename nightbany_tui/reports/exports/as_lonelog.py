"""Lonelog 1.3 in its Markdown form: notation in code blocks, and the story between them."""

import json
import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import groupby

from nightbany_tui.engine.model.changes import Progressed, Reopened, Resolved
from nightbany_tui.engine.model.events import (
    Began,
    Closed,
    Drew,
    Edited,
    Entry,
    Made,
    Marked,
    Removed,
    Rolled,
    Threw,
)
from nightbany_tui.engine.model.things import BaseTracker, Character, Lore
from nightbany_tui.reports.exports.excerpt import Excerpt
from nightbany_tui.reports.exports.markdown_text import escape_opening, inline, lines
from nightbany_tui.reports.narration.narrator import Narrator
from nightbany_tui.reports.narration.passage import Passage
from nightbany_tui.reports.narration.rolls import throw_words, total_words
from nightbany_tui.reports.narration.spans import Line, Span
from nightbany_tui.reports.narration.things import sheet_words
from nightbany_tui.rules.bany import Pool
from nightbany_tui.rules.conditions.body import Condition
from nightbany_tui.rules.ladder import LADDER_TOP
from nightbany_tui.rules.nightsky import Check
from nightbany_tui.rules.roll_methods import RollMethod
from nightbany_tui.support.text import single_line

_ROLE_TAGS = {"party": "PC", "cast": "N", "foe": "N"}
_TAGS = {"person": "N", "place": "L", "thread": "Thread"}
# Lonelog has no escapes, so inside a code block a player's symbols give way to lookalikes.
_LOOKALIKES = {"[": "［", "]": "］", "|": "｜", "->": "→", "=>": "⇒"}
_SYMBOL = re.compile("|".join(map(re.escape, _LOOKALIKES)))
# Outside one, a backslash breaks up whatever would start a line of notation, and is not shown.
_OPENING = re.compile(r"(?=[@?(])|(?:d|tbl|gen|PC)(?=:)|N (?=\()")


def write(excerpt: Excerpt) -> str:
    title = json.dumps(excerpt.title, ensure_ascii=False)
    blocks = [f"---\ntitle: {title}\ntools: nightbany\n---", f"# {_prose(excerpt.title)}"]
    for coded, run in groupby(_blocks(excerpt), lambda block: block[0]):
        texts = [text for _, text in run]
        blocks += ["```\n" + "\n".join(texts).strip() + "\n```"] if coded else texts
    return "\n\n".join(blocks) + "\n"


def _blocks(excerpt: Excerpt) -> Iterator[tuple[bool, str]]:
    """Yield each piece of the log, and whether it is notation."""
    for entry, passages in excerpt.told():
        names = excerpt.narrator.at(entry.number)
        for passage in passages:
            if passage.kind == "story":
                yield False, _story(passage.text)
            elif isinstance(passage.event, Began):
                yield False, _chapter(names, passage, passage.event, entry)
            else:
                marked = passage.unmarked is not passage.line
                yield True, _notation(names, passage) + (" (note: secret)" if marked else "")


def _story(text: str) -> str:
    rows = lines(_prose(text)).split("\n")
    return "\n".join([escape_opening(row, _OPENING) for row in rows])


def _prose(text: str) -> str:
    """Escape text. A bracket becomes an entity, as tools find tags even behind a backslash."""
    return inline(text).replace("\\[", "&#91;")


def _chapter(names: Narrator, passage: Passage, began: Began, entry: Entry) -> str:
    if passage.kind == "note":
        label, *rest = passage.line
        return f"**{label.text.strip()}** {_prose(''.join(span.text for span in rest))}"
    title = _prose(single_line(names.history.state.title(began)))
    if began.kind == "scene":
        return f"### S{began.number}" + (f" *{title}*" if title else "")
    details = [f"Date: {entry.at:%Y-%m-%d}" if entry.at else "", title and f"Title: {title}"]
    about = " | ".join(filter(None, details))
    return f"## Session {began.number}" + (f"\n*{about}*" if about else "")


def _notation(names: Narrator, passage: Passage) -> str:
    line = passage.unmarked
    match passage.kind, passage.event:
        case "question", Rolled(who=0):
            return f"\n? {_words(line[1:])}".rstrip()
        case "question", _:
            return "\n@ " + ": ".join(filter(None, (_words(line[:1]), _words(line[1:]))))
        case "answer", Rolled() as roll:
            dice, outcome = _dice(roll.way) + _words(line[1:]), roll.outcome.words
            return f"d: {dice} -> {outcome}" if roll.who else f"-> {outcome} ({dice})"
        case "dice", _ if passage.superseded:
            return f"(note: {_words(line)})"
        case "dice", Threw() as threw:
            label = f"{_text(threw.label)} " if threw.label else ""
            dice, *target = re.split(" (?=count|[<>])", _text(threw.notation), maxsplit=1)
            faces = " ".join([_words(throw_words(threw)), *target])
            mark = " (note: corrected)" if threw.corrects else ""
            return f"d: {label}{dice}={faces} -> {_words(total_words(threw)[1:])}{mark}"
        case "idea", Drew() as drew:
            source = _words(line[:1])
            source = (
                f"tbl: {source} {_text(drew.die)}={drew.total}" if drew.die else f"gen: {source}"
            )
            return f"{source} -> {_words(line[-1:])}"
        case "secret", _:
            return f"(note: secret: {_words(line)})"
        case "note", _:
            return f"(note: {_words(line)})"
        case _, Made(thing=Character() as character):
            return _tag(
                _ROLE_TAGS[character.role], names.name(character.id), *sheet_words(character)
            )
        case _, Made(thing=Lore() as lore):
            state = "Open" if lore.kind == "thread" else ""
            return _tag(_TAGS[lore.kind], names.name(lore.id), state, lore.text)
    return f"=> {_words(line)} {_update(names, passage)}".rstrip()


def _sheet_tag(names: Narrator, who: int, change: str) -> str:
    character = names.thing(who)
    role = character.role if isinstance(character, Character) else "cast"
    return _tag(_ROLE_TAGS[role], names.name(who), change)


def _update(names: Narrator, passage: Passage) -> str:
    """Return the tag that an effect changes, if there is one."""
    match passage.event:
        case Marked() as marked:
            return _track(names, marked.tracker, marked.after)
        case Closed() as closed:
            return _tag("#Track", names.name(closed.tracker))
        case Made(thing=BaseTracker() as tracker):
            return _track(names, tracker.id, tracker.progress)
        case Made(thing=Condition() as condition):
            return _sheet_tag(names, condition.who, f"+{condition.name}")
        case Removed(id=which) if isinstance(held := names.thing(which), Condition):
            return _sheet_tag(names, held.who, f"-{held.name}")
        case Edited(id=which) as edit if moved := edit.find(Progressed):
            return _track(names, which, moved.after)
        case Edited(id=which) as edit if switch := edit.find(Reopened, Resolved):
            if isinstance(lore := names.thing(which), Lore):
                return _tag(
                    _TAGS[lore.kind], names.name(which), "Open" if switch.after else "Closed"
                )
    return ""


def _track(names: Narrator, tracker: int, progress: int) -> str:
    return _tag("Track", f"{names.name(tracker)} {progress}/{LADDER_TOP}")


def _tag(kind: str, *parts: str) -> str:
    return f"[{kind}:{'|'.join(_text(part) for part in parts if part)}]"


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
    return f"({span.text})" if span.tone == "dropped" else _without_symbols(span.text)


@lru_cache(maxsize=4096)
def _text(text: str) -> str:
    return _without_symbols(single_line(text))


def _without_symbols(text: str) -> str:
    return _SYMBOL.sub(lambda found: _LOOKALIKES[found[0]], text)
