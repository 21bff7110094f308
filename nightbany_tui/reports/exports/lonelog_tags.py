"""Lonelog's tags, written from the state after each entry, so that none can go stale."""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from nightbany_tui.engine.log.reducer import reduce
from nightbany_tui.engine.log.secrecy.subjects import subjects
from nightbany_tui.engine.log.secrecy.things import having
from nightbany_tui.engine.model.events import Entry, HidThing, Rolled, Threw, Told
from nightbany_tui.engine.model.fights import fighter_of
from nightbany_tui.engine.model.state import State
from nightbany_tui.engine.model.things import (
    STASH,
    BaseTracker,
    Character,
    Clock,
    Fight,
    Fighter,
    Link,
    Lore,
    Thing,
)
from nightbany_tui.reports.narration.narrator import Narrator
from nightbany_tui.reports.narration.things import attribute_words, counter_words, trait_words
from nightbany_tui.rules.conditions.body import Body, Condition, Exposure
from nightbany_tui.rules.ladder import LADDER_TOP
from nightbany_tui.support.lonelog import REMOVED, SECRET, disguised
from nightbany_tui.support.marks import without_targets

_KINDS = {"person": "N", "place": "L", "thread": "Thread"}
_UNTAGGED = {Told, Rolled, Threw}  # These change nothing that a tag tells, and are most events.


class _Tag(NamedTuple):
    """All that a tag says. Its `fields` go by category, and a description has none."""

    kind: str
    name: str
    fields: dict[str, str]
    secret: bool = False


class TagWriter:
    """Follows the entries in order, and writes a tag for whatever each one changes."""

    def __init__(self, before: State, narrator: Narrator) -> None:
        self._state = before
        self._narrator = narrator
        self._written: dict[int, dict[tuple[str, str, bool], _Tag]] = {}

    def changes(self, entry: Entry) -> Iterator[str]:
        """Yield a line for each tag that an entry changes. Every entry has to be passed in turn."""
        if not (events := [each for each in entry.events if type(each) not in _UNTAGGED]):
            return
        before = self._state
        try:
            self._state = state = reduce(before, events)
        except (KeyError, TypeError):
            # The players' entries can leave out a step, such as a person getting a secret sheet.
            self._state = state = self._narrator.history.state_before(entry.number + 1)
        if state is before:
            return
        names = self._narrator.at(entry.number)
        about = (which for event in events for which in subjects(event) if which)
        touched = [_owner(state.find(which) or before.find(which)) for which in about]
        if any(isinstance(each, HidThing) for each in entry.events):
            touched += _links_of(state, touched)
        for which in dict.fromkeys(filter(None, touched)):
            yield from self._update(names, which, before)

    def _update(self, names: Narrator, which: int, before: State) -> Iterator[str]:
        state, old = self._state, self._written.get(which, {})
        new = {(each.kind, each.name, each.secret): each for each in self._tags(names, which)}
        self._written[which] = new
        # A fight's tracker reads only the latest tag of each fighter, so that has to be whole.
        fighting = fighter_of(state, which)
        joins = fighting and not (before.fight and fighting.id in before.fighters)
        gone = [tag for key, tag in old.items() if not any(key[:2] == each[:2] for each in new)]
        yield from (_removal(tag) + SECRET * tag.secret for tag in gone if tag.kind != "F")
        for key, tag in new.items():
            restated = joins and tag.kind in ("PC", "F")
            if tag != old.get(key) or restated:
                yield _change(old.get(key), tag, whole=bool(fighting)) + SECRET * tag.secret
        if any(tag.kind in ("PC", *_KINDS.values()) for tag in gone):  # It has a new name or kind.
            for link in _links_of(state, [which]):
                self._written.pop(link, None)
                yield from self._update(names, link, before)

    def _tags(self, names: Narrator, which: int) -> Iterator[_Tag]:
        state, name = self._state, _field(names.name(which))
        secret = self._is_hidden(which)
        match thing := state.find(which):
            case Character() if which == STASH:
                for item in thing.inventory:
                    yield _Tag("Inv", disguised(item.name), {"": str(item.value)}, item.secret)
            case Character():
                yield from self._character(thing, name)
            case Lore(kind="thread"):
                fields = {"": "Open" if thing.open else "Closed", "about": self._about(thing.text)}
                yield _Tag("Thread", name, fields, secret)
            case Lore():
                fields = {"": self._about(thing.text), "status": "" if thing.open else "gone"}
                yield _Tag(_KINDS[thing.kind], name, fields, secret)
            case Clock():
                yield _Tag("Clock", name, {"": f"{thing.filled}/{thing.size}"}, secret)
            case BaseTracker():
                yield _Tag("Track", name, {"": f"{thing.progress}/{LADDER_TOP}"}, secret)
            case Link():
                ends = (thing.first, thing.second)
                name = " | ".join(disguised(names.name(each)) for each in ends)
                secret = secret or any(map(self._is_hidden, ends))
                yield _Tag("link", name, {"": disguised(thing.text)}, secret)

    def _about(self, text: str) -> str:
        return _field(without_targets(text) if self._narrator.history.for_players else text)

    def _is_hidden(self, which: int) -> bool:
        return which in self._state.hidden or which in self._narrator.history.state.hidden

    def _character(self, who: Character, name: str) -> Iterator[_Tag]:
        """Yield a character's tags. What is secret of a known character has a tag of its own."""
        state, hidden = self._state, self._is_hidden(who.id)
        held = state.body(who.id).conditions
        told = tuple(each for each in held if not self._is_hidden(each.id))
        whole = _sheet(who, held)
        shown = having(
            who,
            traits=tuple(each for each in who.traits if not each.secret),
            counters=tuple(each for each in who.counters if not each.secret),
        )
        known = whole if shown is who and told == held else _sheet(shown, told)
        latest = self._narrator.history.state.characters.get(who.id, who)
        wounds = {"conditions": known["conditions"]}  # These show even on a secret sheet.
        sheet = whole if hidden else wounds if who.private or latest.private else known
        status = "dead" if not who.alive else "retired" if who.retired else ""
        fields = {"": self._about(who.concept), **sheet, "status": status}
        kind = "PC" if who.role == "party" else "N"
        yield _Tag(kind, name, fields, hidden)
        if secrets := "; ".join(text for key, text in whole.items() if text != sheet.get(key, "")):
            yield _Tag(kind, name, {"secret": secrets}, secret=True)
        if (fighter := fighter_of(state, who.id)) and fighter.hostile:
            secret = hidden or self._is_hidden(fighter.id)
            yield _Tag("F", name, {**sheet, "status": status}, secret)


def _sheet(who: Character, conditions: tuple[Condition, ...]) -> dict[str, str]:
    scores = attribute_words(Body(who.base, conditions).attributes()) if who.base else ""
    return {
        "stats": _field(scores, f"tier {who.tier}" if who.tier else ""),
        **_holdings(who),
        "conditions": _field(*(e.name + f" ×{e.stacks}" * (e.stacks > 1) for e in conditions)),
    }


@lru_cache(maxsize=64)
def _holdings(who: Character) -> dict[str, str]:
    parts = {
        "traits": [trait_words(each) for each in who.traits if each.kind in ("attr", "skill")],
        "flaws": [trait_words(each) for each in who.traits if each.kind == "flaw"],
        "gear": [trait_words(each, who) for each in who.traits if each.is_gear],
        "counters": [counter_words(each) for each in who.plain_counters],
    }
    return {key: _field(*words) for key, words in parts.items()}


@lru_cache(maxsize=4096)
def _field(*words: str) -> str:
    return disguised(", ".join(filter(None, words)))


def _owner(thing: Thing | None) -> int:
    """Return the id of the thing whose tag tells of this one."""
    if isinstance(thing, Condition | Exposure | Fighter):
        return thing.who
    return thing.id if thing and not isinstance(thing, Fight) else 0


def _links_of(state: State, things: list[int]) -> list[int]:
    return [each.id for each in state.links.values() if {each.first, each.second} & {*things}]


def _removal(tag: _Tag) -> str:
    if tag.kind == "link":
        return f"(unlink: {tag.name})"
    field = {"Thread": "Abandoned", "Inv": "0"}.get(tag.kind, REMOVED)
    return f"[{tag.kind}:{tag.name}|{field}]"


def _change(old: _Tag | None, new: _Tag, *, whole: bool) -> str:
    """Write a tag. A reader keeps the fields that it leaves out, so a lost one is taken off."""
    was, main = old.fields if old else {}, new.fields.get("", "")
    match new.kind:
        case "link":
            return f"(link: {' | '.join(filter(None, [new.name, main]))})"
        case "Clock" | "Track":
            return f"[{new.kind}:{new.name} {main}]"
        case "Inv":
            return f"[Inv:{new.name}|{main}]"
        case "Thread":
            text = new.fields["about"]
            about = f" (about: {text})" if text != was.get("about", "") else ""
            return f"[Thread:{new.name}|{main}]{about}"
    parts = [f"{new.kind}:{new.name}"]
    for key, text in new.fields.items():
        earlier = was.get(key, "")
        if earlier and earlier != text and not (key and text):
            parts.append(f"-{key or earlier}")
        if text and (whole or text != earlier):
            parts.append(f"{key}:{text}" if key else text)
    return f"[{'|'.join(parts)}]"
