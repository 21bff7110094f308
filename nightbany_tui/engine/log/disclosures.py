"""An index of which entries players see, kept in the checkpoint so that opening reads none."""

from array import array
from bisect import bisect_left
from collections.abc import Iterable
from copy import copy
from itertools import compress
from typing import TYPE_CHECKING, NamedTuple

from nightbany_tui.engine.log.redaction import Redactor, rewrites_past, subjects
from nightbany_tui.engine.model.changes import AdventureChanged, Hidden, Revealed
from nightbany_tui.engine.model.events import (
    Drew,
    Edited,
    Entry,
    HidEntry,
    HidThing,
    Made,
    Mended,
    Rolled,
    Struck,
    Took,
)
from nightbany_tui.engine.model.things import BaseTracker, Boon, Task
from nightbany_tui.rules.conditions.body import Condition, Exposure
from nightbany_tui.support.packing import Packable

if TYPE_CHECKING:
    from collections.abc import Mapping

    from nightbany_tui.engine.log.history import History


class CaughtUp(NamedTuple):
    changed: set[int]  # The things that players may now see differently.
    rewritten: bool  # Whether earlier entries may be among what changed.


class Disclosures(Packable):
    """Knows which entries players see, and since when they have known of each revealed thing."""

    def __init__(self) -> None:
        self.seen = array("q")  # The numbers of the entries that show players anything.
        self.unseen_rolls: set[int] = set()
        # The entries that revealed each thing. A foe's fronts are under its id, negated.
        self.reveals: dict[int, tuple[int, ...]] = {}
        self.kept: dict[int, tuple[int, ...]] = {}  # By an idea's entry, what it was kept as.
        # By character, what they had in public that was then hidden, with the entry that made it.
        self.covered_up: dict[int, tuple[tuple[int, int], ...]] = {}
        self._conditions: dict[int, tuple[tuple[int, int], ...]] = {}  # See `conditions_before`.
        self._read = 0  # How many of the history's entries are indexed.
        self._hidden: Mapping[int, bool] = {}  # The state's, as it was then.
        self._next_id = 1
        # Pairs of a thing or roll, and an entry that depends on it. An entry that words a thing
        # is also under its id, negated. Flat arrays cost next to nothing to unpickle.
        self._keys = array("i")
        self._dependents = array("q")

    def __copy__(self) -> "Disclosures":
        twin = Disclosures()
        vars(twin).update({name: copy(part) for name, part in vars(self).items()})
        return twin

    def shows(self, number: int) -> bool:
        place = bisect_left(self.seen, number)
        return place < len(self.seen) and self.seen[place] == number

    def catch_up(self, history: "History") -> CaughtUp:
        """Index the new entries, and look again at the earlier ones that they bear on."""
        fresh = history.entries[self._read :]
        if not fresh:
            return CaughtUp(set(), False)
        redactor, hidden = Redactor(history, self), history.state.hidden
        switched = set() if hidden is self._hidden else hidden.keys() ^ self._hidden.keys()
        # No earlier entry depends on a thing that is new.
        keys = {each for each in switched if each < self._next_id}
        numbers: set[int] = set()
        for entry in fresh:
            if not (entry.undo or entry.redo):
                self._index(history, redactor, entry)
            played = history.entry(entry.undo or entry.redo) if not entry.events else entry
            numbers.add(played.number)
            self._note_rewriting(history, played, keys, numbers)
        if keys:
            numbers.update(self._depending_on(keys))
        changed = {*switched, *map(abs, keys)}
        if keys:  # These few may name the hazard or the roll that they came from.
            changed.update(history.state.conditions, history.state.boons)
        for number in sorted(numbers):
            changed |= self._judge(history, redactor, history.entry(number), switched)
        rewritten = bool(keys) or min(numbers) < fresh[0].number
        self._read, self._hidden, self._next_id = len(history.entries), hidden, history.next_id
        if session := history.state.session:
            redactor.chapter(session)  # Opening will want this, which may read the past.
        return CaughtUp(changed, rewritten)

    def conditions_before(self, history: "History", number: int) -> tuple[tuple[int, int], ...]:
        """List who had which condition just before an entry. It is worked out only once."""
        if number not in self._conditions:
            held = history.state_at(history.count_before(number)).conditions.values()
            self._conditions[number] = tuple((each.who, each.id) for each in held)
        return self._conditions[number]

    def last_about(self, thing: int) -> int:
        """Return the number of the last entry that has to do with a thing."""
        return max(self._depending_on({thing}))

    def _depending_on(self, keys: set[int]) -> Iterable[int]:
        return compress(self._dependents, map(keys.__contains__, self._keys))

    def _depend(self, number: int, keys: Iterable[int]) -> None:
        for key in keys:
            self._keys.append(key)
            self._dependents.append(number)

    def _index(self, history: "History", redactor: Redactor, entry: Entry) -> None:
        keys: set[int] = set()
        for event in entry.events:
            keys.update(*map(redactor.lineage, subjects(event)))
            if isinstance(event, Edited):
                keys.add(-event.id)
                keys.update(e.after for e in event.changes if isinstance(e, AdventureChanged))
            elif isinstance(event, Made) and isinstance(event.thing, BaseTracker):
                keys.add(event.thing.adventure)
            elif isinstance(event, Took) and event.offer == "keep":
                self._note_kept(history, entry)
        self._depend(entry.number, keys - {0})

    def _note_kept(self, history: "History", entry: Entry) -> None:
        made = [event.thing.id for event in entry.events if isinstance(event, Made)]
        for number in history.numbers_with(Drew, range(entry.number)):
            drawn = history.entry(number).events
            # A public line keeps the latest public idea, though secret ones may have come since.
            if history.place(number) is not None and drawn[0].secret == entry.events[-1].secret:
                self.kept[number] = (*self.kept.get(number, ()), *made)
                self._depend(number, made)
                return

    def _note_rewriting(
        self, history: "History", entry: Entry, keys: set[int], numbers: set[int]
    ) -> None:
        """Add the things and entries whose past changes as `entry` is played, undone or redone."""
        reveals = False
        for event in entry.events:
            match event:
                case Mended() | Struck() | HidEntry():
                    numbers.add(event.entry)
                    earlier = history.entry(event.entry).events
                    keys.update(each.id for each in earlier if isinstance(each, Rolled))
                case HidThing():
                    keys.add(event.id)
                    reveals |= not event.on
                case Edited() if switch := event.find(Hidden, Revealed):
                    keys.add(event.id)
                    if not switch.after and isinstance(history.made.get(event.id), Task):
                        self._note_reveal(-event.id, entry)
                    else:
                        reveals |= not switch.after
                case Edited() if rewrites_past(event):
                    keys.add(event.id if rewrites_past(event) == "everywhere" else -event.id)
                case Took(offer="keep"):
                    keys.update(e.thing.id for e in entry.events if isinstance(e, Made))
        if reveals and (place := history.place(entry.number)) is not None:
            before, after = history.state_at(place), history.state_at(place + 1)
            for thing in before.hidden.keys() - after.hidden.keys():
                self._note_reveal(thing, entry)

    def _note_reveal(self, key: int, entry: Entry) -> None:
        self.reveals[key] = tuple(sorted({*self.reveals.get(key, ()), entry.number}))

    def _judge(
        self, history: "History", redactor: Redactor, entry: Entry, switched: set[int]
    ) -> set[int]:
        """Record whether players see an entry and its rolls. Return the things that it is about."""
        about: set[int] = set()
        for event in entry.events:
            about.update(subjects(event))
            if isinstance(event, Rolled) and not event.amended:
                self.unseen_rolls.discard(event.id)
            elif isinstance(event, Made) and not (event.hidden or event.secret):
                self._note_covered_up(event, entry, switched)
        shown = redactor.shown_events(entry) if history.place(entry.number) is not None else []
        rolls = {e.id for e in entry.events if isinstance(e, Rolled) and not e.amended}
        self.unseen_rolls |= rolls - {each.id for each in shown if isinstance(each, Rolled)}
        if bool(shown) != self.shows(entry.number):
            place = bisect_left(self.seen, entry.number)
            if shown:
                self.seen.insert(place, entry.number)
            else:
                del self.seen[place]
        return about

    def _note_covered_up(self, made: Made, entry: Entry, switched: set[int]) -> None:
        thing = made.thing
        if isinstance(thing, Condition | Exposure | Boon) and (
            thing.id in switched or thing.id in self.reveals
        ):
            held = {*self.covered_up.get(thing.who, ()), (thing.id, entry.number)}
            self.covered_up[thing.who] = tuple(held)
