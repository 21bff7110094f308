"""Lonelog's tags, made into people, places, threads, links and clocks."""

import re

from nightbany_tui.engine.commands.clocks import MOST_CLOCKS, MOST_SEGMENTS
from nightbany_tui.engine.log.turn import Turn
from nightbany_tui.engine.model.events import HidThing, Removed
from nightbany_tui.engine.model.things import Clock, Link, Lore, LoreKind
from nightbany_tui.engine.play.clocks import tick
from nightbany_tui.support.lonelog import REMOVED, SHEET_FIELDS, undisguised
from nightbany_tui.support.refusal import Refusal
from nightbany_tui.support.text import LONGEST_NAME, fold, read_name

MOST_THINGS = 5_000
_MOST_FIELDS = 100

_LORE: dict[str, LoreKind] = {"N": "person", "L": "place", "R": "place", "Thread": "thread"}
_TAG = re.compile(
    r"(?<![\\\[])\[#?(N|L|R|Thread|E|Clock|Track|Timer):([^\[\]]+)\](?!\()(?: \(about: (.*)\)$)?"
)
_LINK = re.compile(r"\((link|unlink): ([^|]+) \| ([^|]+?)(?: \| ([^|]*))?\)")
_PROGRESS = re.compile(r"(.+?) (?:[\d/]+ ?(?:->|→) ?)?([0-9]{1,7})(?:/([0-9]{1,7}))?")
_ARROW = re.compile("->|→")
_CHANGE = re.compile(r"(\D+?) ?([-+][0-9]{1,9})")
_NUMBER = re.compile(r" (-?[0-9]{1,9})(/\d+)?$")
_CLOSED = ("closed", "abandoned", "resolved", "done", "complete", "completed", "failed")
_SHEET = tuple(f"{sign}{each}" for each in SHEET_FIELDS for sign in ("", "-"))
_GONE = ("status:dead", "status:retired", "status:gone")


class Tags:
    """Plays the tags of one journal. Any that it can't use whole is left in the text."""

    def __init__(self, turn: Turn, *, exported: bool) -> None:
        self._turn = turn
        self._exported = exported
        # As with any public line, things that were already hidden are out of reach.
        state = turn.state
        self._ids = {fold(each.name): each.id for each in state.lore.values()}
        self._clocks = {fold(each.name): each.id for each in state.clocks.values()}
        self._sheets = {fold(each.name) for each in state.characters.values()}
        self._fields: dict[int, list[str]] = {}
        self._made = 0

    def play(self, row: str) -> str:
        """Play a line's tags, and return the words that are left."""
        if self._exported and (link := _LINK.fullmatch(row)):
            return "" if self._link(*link.groups("")) else row
        words: list[str] = []
        said = end = 0  # How many of the parts come before the tags that end the line.
        for tag in _TAG.finditer(row) if "[" in row else ():
            before, end = row[end : tag.start()], tag.end()
            events = len(self._turn.events)
            name = self._tag(tag[1], tag[2], tag[3])
            words += [before, name or tag[0]]
            if not name or len(self._turn.events) == events:
                said = len(words)  # Nothing else would show that the tag was there.
            elif before.strip():
                ends_sentence = self._exported or before.rstrip()[-1] in '.!?…"”*)>'
                said = len(words) - ends_sentence
        rest = row[end:]
        return "".join([*words, rest] if rest.strip() else words[:said]).rstrip()

    def _tag(self, kind: str, body: str, about: str | None) -> str:
        """Play a tag, and return what can stand for it in a sentence, if anything can."""
        name, *fields = (each.strip() for each in body.split("|"))
        if kind in _LORE:
            return self._lore(_LORE[kind], self._text(name), [*filter(None, fields)], about)
        if kind == "Track" and self._exported:
            return ""  # It is a task, which needs more than its tag holds.
        if fields == [REMOVED] and (clock := self._clocks.pop(fold(self._text(name)), 0)):
            self._turn.remove(self._turn.whole.clocks[clock])
            return self._text(name)
        found = not fields and len(name) < 2 * LONGEST_NAME and _PROGRESS.fullmatch(name)
        if not found or (kind == "Timer") == bool(found[3]):
            return ""
        return self._clock(self._text(found[1]).strip(), int(found[2]), found[3])

    def _text(self, text: str) -> str:
        return undisguised(text) if self._exported else text

    def _reaches(self, which: int) -> bool:
        """Say whether a tag may change a thing. Only a public one may, if the thing is public."""
        hidden = which in self._turn.whole.hidden
        if hidden and not self._turn.secret:
            self._turn.emit(HidThing(which, on=False))
        return hidden or not self._turn.secret

    def _new_id(self) -> int:
        self._made += 1
        if self._made > MOST_THINGS:
            raise Refusal(f"A journal can bring in at most {MOST_THINGS:,} things with its tags.")
        return self._turn.new_id()

    def _lore(self, kind: LoreKind, name: str, fields: list[str], about: str | None) -> str:
        turn, key = self._turn, fold(name)
        old = turn.whole.lore.get(self._ids.get(key, 0))
        if not 0 < len(name) <= LONGEST_NAME or (kind == "person" and key in self._sheets):
            return ""
        if old and (old.kind != kind or not self._reaches(old.id)):
            return ""
        if self._exported and fields == ["Abandoned" if kind == "thread" else REMOVED]:
            return self._remove(old) if old else ""
        is_open, sheet = old.open if old else True, []
        if kind == "thread":
            states = [fold(_ARROW.split(each)[-1].strip()) for each in fields[:1]]
            is_open = states[0] not in _CLOSED if states else is_open
            fields = fields[1:] if states in (["open"], ["closed"]) else fields
        elif self._exported:
            sheet = [each for each in fields if _is_sheet_field(each)]
            fields = [each for each in fields if each not in sheet]
            is_open = "-status" in sheet or (is_open and not any(e in _GONE for e in sheet))
        held = self._fields.get(old.id, [old.text] if old.text else []) if old else []
        held = self._merged(held, fields) if about is None else [self._text(about)]
        if len(held) > _MOST_FIELDS:
            return ""
        text = ", ".join(held)
        if old:
            turn.edit(old, text=text, open=is_open)
        else:
            old = turn.make(Lore(self._new_id(), read_name(name), kind, text, is_open))
        self._ids[key], self._fields[old.id] = old.id, held
        return "" if any("status" not in each[:7] for each in sheet) else f"[[{old.name}]]"

    def _merged(self, held: list[str], fields: list[str]) -> list[str]:
        if not self._exported:
            return merged(held, fields)
        # The export gives a description whole, as one field.
        written = [undisguised(each.removeprefix("+")) for each in fields if each[0] != "-"]
        return written if fields else held

    def _remove(self, lore: Lore) -> str:
        self._unlink(lore.id)
        self._turn.emit(Removed(lore.id, was=lore))
        return lore.name

    def _unlink(self, *ends: int) -> None:
        links = self._turn.whole.links.values()
        self._turn.emit(
            *(Removed(each.id) for each in links if {*ends} <= {each.first, each.second})
        )

    def _link(self, verb: str, first: str, second: str, text: str) -> bool:
        turn = self._turn
        ends = [self._ids.get(fold(undisguised(each)), 0) for each in (first, second)]
        if ends[0] == ends[1] or not all(each in turn.whole.lore for each in ends):
            return False
        if verb == "link":
            turn.make(Link(self._new_id(), ends[0], ends[1], undisguised(text)))
        else:
            self._unlink(*ends)
        return True

    def _clock(self, name: str, number: int, out_of: str | None) -> str:
        """Set a clock. A timer, which has no size, counts down the segments that are left."""
        turn = self._turn
        old = turn.whole.clocks.get(self._clocks.get(fold(name), 0))
        size = int(out_of) if out_of else max(number, old.size if old else 0)
        filled = number if out_of else size - number
        if not (0 < len(name) <= LONGEST_NAME and filled <= size and 0 < size <= MOST_SEGMENTS):
            return ""
        if old and self._reaches(old.id):
            tick(turn, old, min(filled - old.filled, 0))
            turn.edit(old, size=size)
            resized = turn.whole.clocks[old.id]
            tick(turn, resized, filled - resized.filled)
        elif old or len(turn.whole.clocks) >= MOST_CLOCKS:
            return ""
        else:
            made = Clock(self._new_id(), read_name(name), size, filled, since=turn.whole.minute)
            self._clocks[fold(name)] = turn.make(made).id
        return f"{name} {number}/{size}" if out_of else f"{name} {number}"


def _is_sheet_field(field: str) -> bool:
    key, colon, _ = field.partition(":")
    return key in _SHEET and bool(colon) != key.startswith("-")


def merged(held: list[str], fields: list[str]) -> list[str]:
    """Update what earlier tags said: `+a` adds, `-a` drops, `a→b` swaps and `HP-2` counts."""
    by_key = {_key(each): each for each in held}
    for field in fields:
        *olds, new = (each.strip() for each in _ARROW.split(field))
        if olds:
            by_key.pop(_key(olds[0]), None)
            new = f"{_NUMBER.sub('', olds[0])} {new}" if new.isdigit() else new
        change = _CHANGE.fullmatch(new) if len(new) < LONGEST_NAME else None
        if change and (now := _NUMBER.search(by_key.get(key := fold(change[1]), ""))):
            by_key[key] = f"{change[1]} {int(now[1]) + int(change[2])}{now[2] or ''}"
        elif new.startswith("-"):
            by_key.pop(_key(new[1:]), None)
        elif new := new.removeprefix("+").strip():
            by_key[_key(new)] = new
    return [*by_key.values()]


def _key(field: str) -> str:
    """Return what a field is about, so that `HP 6` takes the place of `HP 8`."""
    return fold(_NUMBER.sub("", field.partition(":")[0]).strip())
