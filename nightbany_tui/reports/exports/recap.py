"""One session on one page: what happened, what came of it, and what is still open."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate
from typing import NamedTuple

from nightbany_tui.engine.log.history import History
from nightbany_tui.engine.model.changes import Died, Revived
from nightbany_tui.engine.model.events import (
    Began,
    Closed,
    Edited,
    Entry,
    Event,
    FightEnded,
    Made,
    Rolled,
    Threw,
)
from nightbany_tui.engine.model.state import State
from nightbany_tui.engine.model.things import WILLPOWER, Character, Fighter, LoreKind
from nightbany_tui.reports.exports.excerpt import Excerpt, latest_played
from nightbany_tui.reports.narration.marked_text import MarkedSpan
from nightbany_tui.reports.narration.spans import (
    Line,
    Span,
    dim,
    joined,
    named,
    plain_text,
    verdict,
)
from nightbany_tui.rules.ladder import LADDER_TOP
from nightbany_tui.support.packing import Mapped
from nightbany_tui.support.text import single_line

_SECTION_ROOM = 320  # Characters. What doesn't fit is only counted.
_MOST_MOMENTS = 8
_MOMENT_ROOM = 140
_ITEM_ROOM = 100


class Recap(NamedTuple):
    title: str
    when: str
    sections: dict[str, list[Line]]  # Each one's paragraphs. None is empty.

    @property
    def text(self) -> str:
        rows = [f"{self.title} ({self.when})"]
        for label, paragraphs in self.sections.items():
            rows += [f"  {label}: {plain_text(each)}" for each in paragraphs]
        return "\n".join(rows)


def recap(history: History, session: int | None) -> Recap:
    """Sum up a session, or by default the latest that was played."""
    return recap_of(Excerpt(history, "", session or latest_played(history)))


def recap_of(excerpt: Excerpt) -> Recap:
    return _Recapper(excerpt).recap()


class _Recapper:
    def __init__(self, excerpt: Excerpt) -> None:
        self._excerpt = excerpt
        self._narrator = excerpt.narrator
        self._today = excerpt.narrator.history.state
        self._before, self._after = excerpt.before, excerpt.after
        self._events = [event for entry in excerpt.entries for event in entry.events]

    def recap(self) -> Recap:
        threads = self._after.open_threads[::-1]
        sections = {
            "Scenes": _fitted(self._scenes()),
            "Starred": self._moments(),
            "Ended": _fitted(self._endings()),
            "People met": _fitted(self._people()),
            "Places": _fitted(map(self._name, self._new_lore("place"))),
            "The party": _fitted(self._comings_and_goings()),
            "Deaths": _fitted(self._together(self._deaths())),
            "Gear": _fitted(self._gear()),
            "Injuries": _fitted(self._injuries()),
            "Open threads": _fitted(Mapped(threads, lambda each: self._name(each.id))),
            "Open tasks": _fitted(self._unfinished()),
            "Clocks": _fitted(self._clocks()),
        }
        session, after = None if self._excerpt.whole else self._after.session, self._after
        title = _titled(f"Session {session.number}", self._today.title(session)) if session else ""
        when = " to ".join(dict.fromkeys([after.moment(self._before.minute), after.moment()]))
        return Recap(title or "So far", when, {k: each for k, each in sections.items() if each})

    def _name(self, thing: int) -> Line:
        return [named(self._narrator.name(thing)), *_secret(thing in self._today.hidden)]

    def _scenes(self) -> Iterator[Line]:
        for began in self._events:
            if isinstance(began, Began) and began.kind == "scene":
                title = _short(self._today.title(began), _ITEM_ROOM) or f"Scene {began.number}"
                yield [Span(title), *_secret(self._today.hidden_entries.get(began.entry, False))]

    def _moments(self) -> list[Line]:
        starred = (each for each in self._excerpt.entries if each.number in self._excerpt.stars)
        moments = [line for entry in starred if (line := self._moment(entry))]
        more = len(moments) - _MOST_MOMENTS
        return moments[:_MOST_MOMENTS] + ([[dim(f"and {more} more")]] if more > 0 else [])

    def _moment(self, entry: Entry) -> Line:
        """Give the gist of an entry: its words, and of a roll only the answer that stands."""
        passages = self._excerpt.passages(entry)
        if not passages:
            return []
        first, history = passages[0], self._narrator.history
        mark = _secret(first.secret)
        match first.event:
            case Rolled() as roll:
                *_, roll = roll, *history.amendments(roll.id, after=entry.number)
                asked = _short(self._today.questions.get(roll.id, roll.question), _MOMENT_ROOM)
                who = named(self._narrator.name(roll.who) if roll.who else "Oracle")
                aim = asked or (self._narrator.name(roll.toward) if roll.toward else "")
                return [who, Span(f": {aim} " if aim else ": "), verdict(roll.outcome), *mark]
            case Threw():
                *_, last = entry.number, *history.corrections(first.event.corrects or entry.number)
                thrown = (e for e in history.entry(last).events if isinstance(e, Threw))
                words = ", ".join(f"{e.label or e.notation} {e.total}" for e in thrown)
            case _:
                return [*_short_line(first.unmarked, _MOMENT_ROOM), *mark]
        return [Span(_short(words, _MOMENT_ROOM)), *mark]

    def _endings(self) -> Iterator[Line]:
        """Yield how things ended, with the greatest first and foes last."""
        after = self._after
        yield from self._fights()
        closed = {each.tracker: each for each in self._events if isinstance(each, Closed)}
        ended = [
            after.trackers[k] for k in closed if k in after.trackers and k not in after.open_ids
        ]
        ended.sort(key=lambda each: (each.kind != "adventure", each.kind in ("foe", "minion")))
        touched = {e.id for e in self._events if isinstance(e, Edited)}
        touched.update(e.thing.id for e in self._events if isinstance(e, Made))
        for thread in (after.lore[key] for key in sorted(touched & after.lore.keys())):
            was = self._before.lore.get(thread.id)
            if thread.kind == "thread" and not thread.open and (not was or was.open):
                yield [*self._name(thread.id), Span(" is resolved")]
        for key, clock in after.clocks.items():
            if clock.full and not (key in self._before.clocks and self._before.clocks[key].full):
                yield [*self._name(key), Span(" has filled")]
        for tracker in ended:
            stake = _short(closed[tracker.id].stake, _ITEM_ROOM)
            meaning = [Span(f" ({stake})")] if stake else []
            yield [*self._name(tracker.id), Span(": "), verdict(tracker.outcome), *meaning]

    def _fights(self) -> Iterator[Line]:
        made = (each.thing for each in self._events if isinstance(each, Made))
        fighters = [*self._before.fighters.values(), *(e for e in made if isinstance(e, Fighter))]
        endings = {each.fight: each for each in self._events if isinstance(each, FightEnded)}
        for fight, ending in endings.items():
            if self._after.fight and self._after.fight.id == fight:
                continue
            foes = dict.fromkeys(e.who for e in fighters if e.fight == fight and e.hostile)
            line = [Span("The fight with " if foes else "A fight"), *self._listed(foes)]
            line.append(Span(f", in round {ending.round}"))
            sides = [each.who for each in fighters if each.fight == fight]
            if left := ending.winners and self._left_standing(ending, sides):
                line += [Span(", with "), *self._listed(left), Span(" left standing")]
            yield [*line, *_secret(fight in self._today.hidden)]

    def _listed(self, things: Iterable[int]) -> Line:
        return joined(_fitted(self._together(things), _ITEM_ROOM, ", "))

    def _together(self, things: Iterable[int]) -> Iterator[Line]:
        """Name things, and count numbered foes as one item, such as "Rat ×3"."""
        alike: dict[tuple[str, bool], list[int]] = {}
        for each in things:
            name = self._narrator.name(each)
            stem, _, number = name.rpartition(" ")
            key = f"{stem} ×" if stem and number.isdecimal() else name
            alike.setdefault((key, each in self._today.hidden), []).append(each)
        for (key, hidden), ids in alike.items():
            if key.endswith(" ×") and ids[1:]:
                yield [named(f"{key}{len(ids)}"), *_secret(hidden)]
            else:
                yield from map(self._name, ids)

    def _left_standing(self, ending: FightEnded, fighters: list[int]) -> list[int]:
        """List who was standing at a fight's end, as its rolls have since been put right."""
        standing = dict.fromkeys(ending.winners, True)
        later: set[int] | None = None  # The rolls made since it ended.
        for entry in self._excerpt.entries:
            rolls = [each for each in entry.events if isinstance(each, Rolled)]
            if any(each is ending for each in entry.events):
                later = set()
            elif later is not None:
                later.update(each.id for each in rolls if not each.amended)
                if any(each.id not in later for each in rolls):
                    standing |= _lives_changed(entry.events)
        return [who for who, stands in standing.items() if stands and who in fighters]

    def _deaths(self) -> list[int]:
        """List who has died, with the party first. Foes count even if they were then removed."""
        alive = _lives_changed(self._events)
        alive |= {key: each.alive for key, each in self._after.characters.items()}
        earlier = self._before.characters
        dead = [k for k in alive if not alive[k] and (k not in earlier or earlier[k].alive)]
        party = {each.id for each in self._after.whole_party}
        return sorted(dead, key=lambda each: (each not in party, each))

    def _new_lore(self, kind: LoreKind) -> list[int]:
        lore, before = self._after.lore, self._before
        unknown = (lore.keys() - before.lore.keys()) | (lore.keys() & before.hidden.keys())
        return [key for key in sorted(unknown) if lore[key].kind == kind and self._met(key)]

    def _met(self, thing: int) -> bool:
        """Say whether the players first came to know of something in this session."""
        known = self._before.find(thing) and thing not in self._before.hidden
        return not (known or thing in self._after.hidden)

    def _people(self) -> Iterable[Line]:
        sheets = self._after.characters.values()
        cast = (e.id for e in sheets if e.role == "cast" and self._met(e.id))
        return map(self._name, sorted([*self._new_lore("person"), *cast]))

    def _comings_and_goings(self) -> Iterator[Line]:
        for who in self._after.characters.values():
            was = self._before.characters.get(who.id)
            if who.alive and _in_party(who) != _in_party(was):
                yield [*self._name(who.id), Span(" joined" if _in_party(who) else " left")]

    def _gear(self) -> Iterator[Line]:
        """Yield what each of the party, and the stash, has more or less of."""
        made = self._narrator.history.made
        for who in (*self._after.party, self._after.stash):
            was = self._before.find(who.id) or made.get(who.id)
            earlier = was.inventory if isinstance(was, Character) else []
            net = Counter({each.name: each.value for each in who.inventory})
            net.subtract({each.name: each.value for each in earlier})
            hidden = {each.name for each in (*earlier, *who.inventory) if each.secret}
            changes = (
                [Span(f"{name} {change:+,}"), *_secret(name in hidden)]
                for name, change in net.items()
                if change and name != WILLPOWER
            )
            yield from self._of(who, changes)

    def _injuries(self) -> Iterator[Line]:
        for who in self._after.party:
            was, now = self._conditions(self._before, who), self._conditions(self._after, who)
            hurts = ([dim("still ")] * (key in was) + _counted(*key, n) for key, n in now.items())
            healed = (
                [dim("over "), *_counted(*key, n)] for key, n in was.items() if key not in now
            )
            yield from self._of(who, [*hurts, *healed])

    def _conditions(self, state: State, who: Character) -> Counter[tuple[str, bool]]:
        """Count someone's conditions, by name and by whether they are hidden."""
        held = (each.id for each in state.conditions.values() if each.who == who.id)
        return Counter((self._narrator.name(each), each in self._today.hidden) for each in held)

    def _of(self, who: Character, parts: Iterable[Line]) -> Iterator[Line]:
        for line in _fitted(parts, _ITEM_ROOM, ", "):
            yield [*self._name(who.id), Span(": "), *line]

    def _unfinished(self) -> Iterator[Line]:
        if fight := self._after.fight:
            yield [*self._name(fight.id), Span(f" in round {fight.round}")]
        for tracker in reversed(self._after.open_trackers):
            yield [*self._name(tracker.id), Span(f" {tracker.progress}/{LADDER_TOP}")]

    def _clocks(self) -> Iterator[Line]:
        for clock in self._after.clocks.values():
            if not clock.full:
                yield [*self._name(clock.id), Span(f" {clock.filled}/{clock.size}")]


def _counted(name: str, hidden: bool, number: int) -> list[Span]:
    return [named(name if number == 1 else f"{name} ×{number}"), *_secret(hidden)]


def _lives_changed(events: Iterable[Event]) -> dict[int, bool]:
    """Say of each who died or lived again whether they ended up alive."""
    edits = (each for each in events if isinstance(each, Edited))
    return {each.id: not each.kills for each in edits if each.find(Died, Revived)}


def _in_party(who: Character | None) -> bool:
    return who is not None and who.playing and who.role == "party"


def _titled(heading: str, title: str) -> str:
    return f"{heading}: {_short(title, _ITEM_ROOM)}" if title else heading


def _short(text: str, room: int) -> str:
    return plain_text(_short_line([Span(single_line(text))], room))


def _short_line(line: Line, room: int) -> Line:
    """Put words on one line, and cut them at a space if need be. They keep only their marks."""
    spans = (each if isinstance(each, MarkedSpan) else Span(each.text) for each in line)
    line = [each.saying(re.sub(r"\s+", " ", each.text)) for each in spans]
    if len(text := plain_text(line)) <= room:
        return line
    end = len(text[: room - 1].rsplit(" ", 1)[0])
    starts = accumulate((len(each.text) for each in line), initial=0)
    kept = (e.saying(e.text[: end - at]) for e, at in zip(line, starts, strict=False) if at < end)
    return [*kept, Span("…")]


def _secret(is_secret: bool) -> list[Span]:
    return [Span(" (secret)", "idea")] if is_secret else []


def _fitted(items: Iterable[Line], room: int = _SECTION_ROOM, between: str = " · ") -> list[Line]:
    """Join as many items as there is room for into a paragraph, or into none if there are none."""
    shown: list[Line] = []
    items = items if isinstance(items, Sequence) else list(items)
    for item in items:
        room -= len(plain_text(item)) + len(between)
        if room < 0 and shown:
            shown.append([dim(f"and {len(items) - len(shown):,} more")])
            break
        shown.append(item)
    return [joined(shown, between)] if shown else []
