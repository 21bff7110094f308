"""Keeping the disclosures up to date. They are in the checkpoint, so opening reads no entries."""

from bisect import bisect_left
from collections.abc import Mapping
from typing import NamedTuple

from nightbany_tui.engine.log.secrecy.disclosures import Disclosures, Past
from nightbany_tui.engine.log.secrecy.entries import Redactor
from nightbany_tui.engine.log.secrecy.knowledge import last_staked
from nightbany_tui.engine.log.secrecy.subjects import renamed_parts, rewrites_past, subjects
from nightbany_tui.engine.model.changes import AdventureChanged, Hidden, Renamed, Revealed
from nightbany_tui.engine.model.events import (
    Began,
    Closed,
    Counted,
    Drew,
    Edited,
    Entry,
    Event,
    HidEntry,
    HidThing,
    Made,
    Marked,
    Mended,
    Removed,
    Rolled,
    Shifted,
    Staked,
    Starred,
    Struck,
    Threw,
    Ticked,
    Told,
    Took,
    Waited,
)
from nightbany_tui.engine.model.things import BaseTracker, Boon, Character, Link, Task
from nightbany_tui.rules.conditions.body import Condition, Exposure

_PLAIN = {Told, Rolled, Threw, Drew, Marked, Closed, Counted, Ticked, Waited, Shifted, Began}


class CaughtUp(NamedTuple):
    changed: set[int]  # The things that players may now see differently.
    rewritten: bool  # Whether earlier entries may be among what changed.
    plain: bool = False  # Whether every earlier entry is sure to read just as it did.


class DisclosureIndex(Disclosures):
    """Reads each entry once, and again only when something that it depends on changes."""

    def __init__(self) -> None:
        super().__init__()
        self._read = 0  # How many of the history's entries are indexed.
        self._hidden: Mapping[int, bool] = {}  # The state's, as it was then.
        self._next_id = 1

    def catch_up(self, history: Past) -> CaughtUp:
        """Index the new entries, and look again at the earlier ones that they bear on."""
        fresh = history.entries[self._read :]
        if not fresh:
            return CaughtUp(set(), False)
        redactor, hidden = Redactor(history, self), history.state.hidden
        switched = set() if hidden is self._hidden else hidden.keys() ^ self._hidden.keys()
        # No earlier entry depends on a thing that is new.
        keys = {each for each in switched if each < self._next_id}
        numbers: set[int] = set()
        changed = set(switched)
        rewound = 0  # An entry whose undoing or redoing is all that has happened.
        for entry in fresh:
            if entry.undo or entry.redo:
                moved = history.run_of(entry.undo or entry.redo)
                entry = moved[0]
                if len(fresh) == len(moved) == 1 and not any(map(_revises_earlier, entry.events)):
                    rewound = entry.number
                    keys -= {each.thing.id for each in entry.events if isinstance(each, Made)}
            else:
                about = self._index(history, redactor, entry)
                if self._is_plain(entry, about, hidden) and not any(
                    map(redactor.has_private_sheet, about)
                ):
                    self.seen.append(entry.number)
                    changed |= about
                    continue
                moved = [entry]
            for each in moved:
                numbers.add(each.number)
                self._note_rewriting(history, each, keys, numbers)
        if keys:
            numbers.update(self._depending_on(keys))
            self.altered.update(map(abs, keys))
            # Conditions and boons may name the hazard or the roll that they came from.
            changed.update(map(abs, keys), history.state.conditions, history.state.boons)
        for number in sorted(numbers):
            changed |= self._judge(history, redactor, history.entry(number), switched)
        rewritten = bool(keys) or any(each < fresh[0].number for each in numbers - {rewound})
        self._read, self._hidden, self._next_id = len(history.entries), hidden, history.next_id
        session = history.state.session
        if session and (numbers or switched or session.entry >= fresh[0].number):
            redactor.chapter(session)  # Opening will want this, which may read the past.
        return CaughtUp(changed, rewritten, plain=not (numbers or switched))

    def _index(self, history: Past, redactor: Redactor, entry: Entry) -> set[int]:
        """Record, and return, the keys that a new entry depends on."""
        keys: set[int] = set()
        for event in entry.events:
            for subject in subjects(event):
                if subject:
                    keys.update(redactor.lineage(subject))
            if isinstance(event, Rolled):
                if event.secret and not event.amended:
                    self.unseen_rolls.add(event.id)
            elif isinstance(event, Edited):
                keys.add(-event.id)
                for old, new in renamed_parts(event):
                    self.renamed_parts.append((entry.number, event.id, old, new))
                if renamed := event.find(Renamed):
                    earlier = self.old_names.get(renamed.before, ())
                    self.old_names[renamed.before] = (*earlier, (event.id, entry.number))
                keys.update(e.after for e in event.changes if isinstance(e, AdventureChanged))
            elif isinstance(event, Made) and isinstance(event.thing, BaseTracker):
                keys.add(event.thing.adventure)
            elif isinstance(event, Took) and event.offer == "keep":
                self._note_kept(history, entry)
        keys.discard(0)
        self._depend(entry.number, keys)
        return keys

    def _is_plain(self, entry: Entry, about: set[int], hidden: Mapping[int, bool]) -> bool:
        """Say whether an entry is sure to show, and to alter no thing, without redacting it."""
        for event in entry.events:
            if event.secret or type(event) not in _PLAIN:
                return False
            if isinstance(event, Threw) and event.corrects:
                return False
        for each in about:
            if each in hidden or each in self.reveals or each in self.unseen_rolls:
                return False
        return bool(entry.events) and not entry.secret

    def _note_kept(self, history: Past, entry: Entry) -> None:
        made = [event.thing.id for event in entry.events if isinstance(event, Made)]
        for number in history.numbers_with(Drew, range(entry.number)):
            drawn = history.entry(number).events
            # A public line keeps the latest public idea, though secret ones may have come since.
            if history.place(number) is not None and drawn[0].secret == entry.events[-1].secret:
                self.kept[number] = (*self.kept.get(number, ()), *made)
                self._depend(number, made)
                return

    def _note_rewriting(
        self, history: Past, entry: Entry, keys: set[int], numbers: set[int]
    ) -> None:
        """Add the things and entries whose past changes as `entry` is played, undone or redone."""
        reveals = False
        for event in entry.events:
            match event:
                case Mended() | Struck() | HidEntry():
                    numbers.update([event.entry, *history.corrections(event.entry)])
                    earlier = history.entry(event.entry).events
                    keys.update(each.id for each in earlier if isinstance(each, Rolled))
                case Starred():
                    if self.shows(event.entry):
                        numbers.add(event.entry)
                    else:
                        self.unseen_stars.add(event.entry)
                case HidThing():
                    keys.add(event.id)
                    reveals |= not event.on
                    if isinstance(held := history.made.get(event.id), Condition | Boon):
                        keys.add(held.who)  # Their rolls may have named it.
                case Edited() if switch := event.find(Hidden, Revealed):
                    keys.add(event.id)
                    if not switch.after and isinstance(history.made.get(event.id), Task):
                        self._note_reveal(-event.id, entry)
                    else:
                        reveals |= not switch.after
                case Edited() if rewrites_past(event):
                    keys.add(event.id if rewrites_past(event) == "everywhere" else -event.id)
                    for old, _ in renamed_parts(event):
                        keys.update(-each for each in _trackers_naming(history, old))
                case Removed() if isinstance(link := history.made.get(event.id), Link):
                    keys.update([link.id] if link.text else [])
                case Staked(secret=False):
                    numbers.update(self._note_replaced_stakes(history, entry))
                case Took(offer="keep"):
                    keys.update(e.thing.id for e in entry.events if isinstance(e, Made))
        if reveals and (place := history.place(entry.number)) is not None:
            before, after = history.state_at(place), history.state_at(place + 1)
            for thing in before.hidden.keys() - after.hidden.keys():
                self._note_reveal(thing, entry)

    def _note_replaced_stakes(self, history: Past, entry: Entry) -> list[int]:
        """List the entry, if there is one, whose stakes this one replaced before any roll."""
        if not history.state_before(entry.number).stakes:
            return []
        earlier = last_staked(history, entry.number)
        if history.place(entry.number) is not None:
            self.replaced_stakes[earlier] = (*self.replaced_stakes.get(earlier, ()), entry.number)
        return [earlier]

    def _note_reveal(self, key: int, entry: Entry) -> None:
        self.reveals[key] = tuple(sorted({*self.reveals.get(key, ()), entry.number}))

    def _judge(
        self, history: Past, redactor: Redactor, entry: Entry, switched: set[int]
    ) -> set[int]:
        """Record whether players see an entry and its rolls. Return the things that it is about."""
        about: set[int] = set()
        for event in entry.events:
            about.update(subjects(event))
            if isinstance(event, Rolled) and not event.amended:
                self.unseen_rolls.discard(event.id)
            elif isinstance(event, Made) and not (event.hidden or event.secret):
                self._note_covered_up(event, entry, switched)
        stands = history.place(entry.number) is not None
        shown = redactor.shown_events(entry) if stands else []
        if stands and (tuple(shown) != entry.events or any(map(redactor.has_private_sheet, about))):
            self.altered |= about
        rolls = {e.id for e in entry.events if isinstance(e, Rolled) and not e.amended}
        self.unseen_rolls |= rolls - {each.id for each in shown if isinstance(each, Rolled)}
        if shown:
            self.unseen_stars.discard(entry.number)
        elif entry.number in history.state.stars:
            self.unseen_stars.add(entry.number)
        if bool(shown) != self.shows(entry.number):
            place = bisect_left(self.seen, entry.number)
            if shown:
                self.seen.insert(place, entry.number)
            else:
                del self.seen[place]
        return about

    def _note_covered_up(self, made: Made, entry: Entry, switched: set[int]) -> None:
        thing = made.thing
        if isinstance(thing, Character | Condition | Exposure | Boon) and (
            thing.id in switched or thing.id in self.reveals
        ):
            who = 0 if isinstance(thing, Character) else thing.who
            held = {*self.covered_up.get(who, ()), (thing.id, entry.number)}
            self.covered_up[who] = tuple(held)


def _trackers_naming(history: Past, part: str) -> list[int]:
    """List the tasks and groups whose cost or habits name a trait or counter."""
    return [
        each.id
        for each in history.state.trackers.values()
        if each.cost.counter == part
        or any(part in (*way.traits, way.spend) for _, way in each.habits)
    ]


def _revises_earlier(event: Event) -> bool:
    """Say whether an event changes how earlier entries read, though not which of them show."""
    if isinstance(event, Rolled):
        return bool(event.amended)
    if isinstance(event, Threw):
        return bool(event.corrects)
    return isinstance(event, Edited) and event.rewords
