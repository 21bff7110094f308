"""Every entry of a campaign, which of them stand, and the state after any one."""

from array import array
from bisect import bisect_left
from collections.abc import Iterable, Iterator, Mapping, Sequence
from copy import copy
from itertools import islice, takewhile
from typing import Any

from msgspec import ValidationError

from nightbany_tui.engine.log.reducer import reduce
from nightbany_tui.engine.log.secrecy.indexing import DisclosureIndex
from nightbany_tui.engine.log.story_order import StoryOrder
from nightbany_tui.engine.model.changes import ClockSet, Renamed, Unmasked
from nightbany_tui.engine.model.events import (
    Began,
    Drew,
    Edited,
    Entry,
    Event,
    Made,
    Marked,
    Position,
    Removed,
    Rolled,
    Threw,
)
from nightbany_tui.engine.model.state import State
from nightbany_tui.engine.model.things import Thing
from nightbany_tui.support.packing import (
    LazyList,
    Packable,
    Packed,
    PagedDict,
    PagedList,
    Selection,
)
from nightbany_tui.support.refusal import Refusal
from nightbany_tui.support.text import fold

STRIDE = 128  # A state is kept every so many entries, and the rest are replayed from those.
_PACKED_LANDMARKS = 32  # The most of those that are pickled, as each takes a whole state's room.


class Inconsistent(Exception):
    """An entry refers to something that the entries before it don't hold."""

    def __init__(self, entry: Entry) -> None:
        super().__init__(f"entry {entry.number} refers to something that isn't there")
        self.number = entry.number


class History(Packable):
    """Holds a campaign's entries, and what is known from them.

    A checkpoint pickles it whole. Old entries are then unpacked only as they are read, so code
    that runs for each line shouldn't walk `entries` or `standing` to the start.
    """

    for_players = False

    def __init__(self, entries: Iterable[Entry] = ()) -> None:
        self._entries: PagedList[Entry] = PagedList()
        self._numbers = array("q")  # Those of `entries`.
        self._standing = array("i")  # Places in `entries`.
        self.standing: LazyList[Entry] = Selection(self._entries, self._standing)  # Not undone.
        self._having: dict[str, array[int]] = {}  # Entries' numbers, by their events' classes.
        self._chapters: PagedList[tuple[int, Began]] = PagedList()
        self._sessions: dict[int, int] = {}  # The entry that began each.
        self.undone: list[Entry] = []  # What redo would restore, last first.
        self._made: PagedDict[Thing] = PagedDict()
        self._amendments: dict[int, list[int]] = {}  # By roll, the entries that amend it.
        self._corrections: dict[int, list[int]] = {}  # By an entry of free dice, later entries.
        self._unmaskings: dict[int, list[tuple[int, str]]] = {}  # An entry, and the name before it.
        self._renamings: dict[str, list[tuple[int, int]]] = {}  # By old name: an entry and a thing.
        self._inserted: list[Position] = []  # Those that stand, in order. Replaced, never changed.
        self._story: tuple[list[Position], int, LazyList[Entry]] | None = None
        self.next_id = 1
        self.disclosures = DisclosureIndex()  # Brought up to date only when it is wanted.
        self.follower: History | None = None  # The players' view, which is given each new entry.
        self.revision = 0  # It goes up when earlier entries change, as only the players' can.
        self._clock_changes: list[tuple[int, int]] = []  # An entry, and the start before it.
        self._landmarks = {0: Packed(State())}  # States, by how many entries stood.
        for entry in entries:
            self._file(entry)
        self.state = self.state_at(len(self.standing))

    def __getstate__(self) -> dict[str, Any]:
        """Leave out all but a few landmarks, evenly spaced, and the latest."""
        apart = STRIDE << (len(self.standing) // STRIDE // _PACKED_LANDMARKS).bit_length()
        few = {count: each for count, each in self._landmarks.items() if not count % apart}
        # These are for undoing. Unpacked, they share most of their parts with the state.
        last = len(self.standing) // STRIDE * STRIDE
        latest = {count: self.state_at(count) for count in (max(last - STRIDE, 0), last)}
        self.disclosures.catch_up(self)  # So that opening for players needn't read the past.
        return {**vars(self), "_landmarks": (few, latest), "follower": None, "_story": None}

    def __setstate__(self, fields: dict[str, Any]) -> None:
        few, latest = fields["_landmarks"]
        vars(self).update(fields, _landmarks=few | {n: Packed(each) for n, each in latest.items()})

    @property
    def entries(self) -> LazyList[Entry]:
        """Return every entry, even those that were undone."""
        return self._entries

    @property
    def story(self) -> LazyList[Entry]:
        """Return the standing entries as they are read, with inserted story at its place."""
        inserted = self._insertions()
        if not (self._story and self._story[0] is inserted and self._story[1] == self.revision):
            shown = [each for each in inserted if self.place(each[-1]) is not None]
            order = StoryOrder(self.standing, shown, self.count_before) if shown else self.standing
            self._story = inserted, self.revision, order
        return self._story[2]

    def _insertions(self) -> list[Position]:
        return self._inserted

    @property
    def chapters(self) -> Sequence[tuple[int, Began]]:
        """Return the sessions and scenes that stand, with their entries' numbers."""
        return self._chapters

    @property
    def made(self) -> Mapping[int, Thing]:
        """Return every thing that was made, so that what was removed still has a name."""
        return self._made

    @property
    def next_number(self) -> int:
        return self._numbers[-1] + 1 if self._numbers else 1

    def snapshot(self) -> "History":
        """Copy the history, for reading in another thread while play goes on."""
        still = History()
        parts = {**vars(self), "follower": None, "_story": None}
        vars(still).update({name: copy(part) for name, part in parts.items()})
        still.standing = Selection(still.entries, still._standing)
        return still

    def add(self, entry: Entry) -> None:
        """Add the next entry. If it is inconsistent, nothing changes."""
        if entry.undo:
            self._file(entry)
            self.state = self.state_at(len(self.standing))
        else:
            state = _replay(self.state, self._to_redo() if entry.redo else [entry])
            self._file(entry)
            self.state = state
        # The latest two are kept too, as what a line changed is often asked.
        self._landmarks[count := len(self.standing)] = Packed(self.state)
        if (count - 2) % STRIDE:
            self._landmarks.pop(count - 2, None)
        if self.follower:
            self.follower.add(entry)

    def state_at(self, count: int) -> State:
        """Return the state after the first `count` standing entries."""
        if count in self._landmarks:
            return self._landmarks[count].value
        last = count - count % STRIDE
        known = next(each for each in range(last, -1, -STRIDE) if each in self._landmarks)
        state = self._landmarks[known].value
        for start in range(known, last, STRIDE):
            state = _replay(state, self.standing[start : start + STRIDE])
            self._landmarks[start + STRIDE] = Packed(state)
        return _replay(state, self.standing[last:count])

    def state_before(self, number: int) -> State:
        """Return the state just before entry `number`."""
        return self.state_at(self.count_before(number))

    def place(self, number: int) -> int | None:
        """Return where entry `number` is among those that stand, if it stands."""
        place = self.count_before(number)
        stands = place < len(self._standing) and self._numbers[self._standing[place]] == number
        return place if stands else None

    def count_before(self, number: int) -> int:
        """Count the standing entries that come before entry `number`."""
        return bisect_left(self._standing, bisect_left(self._numbers, number))

    def latest_with(self, kind: type[Event]) -> Iterator[Entry]:
        """Yield the standing entries that have an event of this class, latest first."""
        places = map(self.place, self.numbers_with(kind, range(self.next_number)))
        return (self.standing[place] for place in places if place is not None)

    def numbers_with(self, kind: type[Event], among: range) -> Iterator[int]:
        """Yield the numbers of entries with an event of this class, undone or not, latest first."""
        numbers = self._having.get(kind.__name__, ())
        places = range(bisect_left(numbers, among.start), bisect_left(numbers, among.stop))
        return map(numbers.__getitem__, reversed(places))

    def former_name(self, thing: int, number: int) -> str | None:
        """Return a thing's name in entry `number`, if it has been unmasked since."""
        for entry, name in self._unmaskings.get(thing, ()):
            if entry > number and self.place(entry) is not None:
                return name
        return None

    def was_unknown(self, thing: int) -> bool:
        """Say whether a thing was ever hidden from whoever reads this history."""
        return False

    def renamings(self, name: str) -> list[tuple[int, int]]:
        """List the standing entries in which a thing lost this name, each with the thing's id."""
        found = self._renamings.get(fold(name), ())
        return [(entry, thing) for entry, thing in found if self.place(entry) is not None]

    def standing_entry(self, number: int) -> Entry:
        if (place := self.place(number)) is None:
            raise Refusal(f"There is no entry {number} in the journal.")
        return self.standing[place]

    def entry(self, number: int) -> Entry:
        """Return an entry, whether or not it stands."""
        return self.entries[bisect_left(self._numbers, number)]

    def run_of(self, number: int) -> list[Entry]:
        """Return the entries that are undone and redone with this one, which is among them."""
        if not (end := (entry := self.entry(number)).run_ends):
            return [entry]
        start = stop = bisect_left(self._numbers, number)
        while start and self._entries[start - 1].run_ends == end:
            start -= 1
        while stop < len(self._entries) and self._entries[stop].run_ends == end:
            stop += 1
        return self._entries[start:stop]

    def superseding(self, roll: Rolled, entry: Entry) -> Rolled | None:
        """Return the later result, if one stands, that takes the place of this one."""
        if roll.id not in self._amendments or self.place(entry.number) is None:
            return None
        return next(self.amendments(roll.id, after=entry.number), None)

    def amendments(self, roll: int, after: int = 0) -> Iterator[Rolled]:
        """Yield a roll's later results that stand, in order, from the entries `after` one."""
        for number in self._amendments.get(roll, ()):
            if number > after and self.place(number) is not None:
                events = reversed(self.entry(number).events)
                yield from islice((e for e in events if isinstance(e, Rolled) and e.id == roll), 1)

    def corrections(self, number: int) -> list[int]:
        """List the standing entries that correct the free dice first thrown in entry `number`."""
        return [each for each in self._corrections.get(number, ()) if self.place(each) is not None]

    def is_corrected(self, threw: Threw, entry: Entry) -> bool:
        """Say whether free dice have been given other faces in a later entry."""
        later = self.corrections(threw.corrects or entry.number)
        return bool(later) and later[-1] > entry.number and self.place(entry.number) is not None

    def entries_of(self, roll: int) -> Iterator[Entry]:
        """Yield each entry with a result for a roll, from the latest back to the first."""
        for entry in reversed(self.entries):
            results = [e for e in entry.events if isinstance(e, Rolled) and e.id == roll]
            if results:
                yield entry
                if not results[0].amended:
                    return

    def session(self, number: int) -> range:
        """Return the numbers of a session's entries."""
        starts = self._sessions
        if number not in starts:
            hint = f"The latest is {max(starts)}." if starts else "/session starts one."
            raise Refusal(f"There is no session {number}. {hint}")
        return range(starts[number], starts.get(number + 1, self.next_number))

    def start_at(self, number: int) -> int:
        """Return the hour at which the clock began, as it was when entry `number` was played."""
        for entry, start in self._clock_changes:
            if entry > number and self.place(entry) is not None:
                return start
        return self.state.rules.start

    def _file(self, entry: Entry) -> None:
        if entry.undo:
            if not self.standing or self.standing[-1].number != entry.undo:
                raise Inconsistent(entry)
            end = self.standing[-1].run_ends
            self._take_back()
            while end and self.standing and self.standing[-1].run_ends == end:
                self._take_back()
        elif entry.redo:
            if not self.undone or self.undone[-1].number != entry.redo:
                raise Inconsistent(entry)
            for _ in range(len(self._to_redo())):
                self._stand(self.undone.pop())
        else:
            self.undone.clear()
            self._stand(entry)
        self._entries.append(entry)
        self._numbers.append(entry.number)
        for kind in {type(event).__name__ for event in entry.events}:
            self._having.setdefault(kind, array("q")).append(entry.number)
        if entry.events and isinstance(threw := entry.events[0], Threw) and threw.corrects:
            others = self._corrections.get(threw.corrects, [])
            self._corrections[threw.corrects] = [*others, entry.number]
        # Ids are never used twice, even after an undo, so that undone entries still read true.
        for event in entry.events:
            if isinstance(event, Edited) and (
                renamed := event.find(Renamed) or event.find(Unmasked)
            ):
                old = fold(renamed.before)
                self._renamings[old] = [*self._renamings.get(old, ()), (entry.number, event.id)]
            if isinstance(event, Rolled):
                self.next_id = max(self.next_id, event.id + 1)
                if event.supersedes:
                    earlier = self._amendments.get(event.id, [])
                    self._amendments[event.id] = sorted({*earlier, entry.number})
            elif isinstance(event, Made):
                self._made[event.thing.id] = event.thing
                self.next_id = max(self.next_id, event.thing.id + 1)
            elif isinstance(event, Removed) and event.was:
                self._made[event.id] = event.was
            elif isinstance(event, Marked):
                self.next_id = max(self.next_id, event.mark.source + 1)
            elif isinstance(event, Edited) and (clock := event.find(ClockSet)):
                self._clock_changes.append((entry.number, clock.before))
            elif isinstance(event, Edited) and (unmasked := event.find(Unmasked)):
                former = self._unmaskings.get(event.id, [])
                self._unmaskings[event.id] = [*former, (entry.number, unmasked.before)]

    def _to_redo(self) -> list[Entry]:
        if not (self.undone and (end := self.undone[-1].run_ends)):
            return self.undone[-1:]
        return list(takewhile(lambda each: each.run_ends == end, reversed(self.undone)))

    def _take_back(self) -> None:
        self.undone.append(entry := self.standing[-1])
        self._landmarks.pop(len(self.standing), None)
        self._standing.pop()
        if entry.inserted:
            self._inserted = [each for each in self._inserted if each[-1] != entry.number]
        if entry.events and isinstance(began := entry.events[0], Began):
            self._chapters.pop()
            if began.kind == "session":
                self._sessions.pop(began.number, None)

    def _stand(self, entry: Entry) -> None:
        self._standing.append(bisect_left(self._numbers, entry.number))
        if entry.inserted:
            self._inserted = sorted([*self._inserted, entry.position])
        if entry.events and isinstance(began := entry.events[0], Began):
            self._chapters.append((entry.number, began))
            if began.kind == "session":
                self._sessions[began.number] = entry.number

    def latest_draws(self) -> list[Drew]:
        """Return the latest idea, or all the results of the latest /table line."""
        for entry in self.latest_with(Drew):
            draws = [event for event in entry.events if isinstance(event, Drew)]
            return draws if draws[0].asked else draws[:1]
        return []


def session_ended_by(entry: Entry) -> int:
    """Return the number of the session that an entry ends by starting another, or else 0."""
    began = (each for each in entry.events if isinstance(each, Began) and each.kind == "session")
    return next((each.number - 1 for each in began), 0)


def _replay(state: State, entries: list[Entry]) -> State:
    reached: list[Entry] = []

    def events() -> Iterator[Event]:
        for entry in entries:
            reached.append(entry)
            yield from entry.events

    try:
        return reduce(state, events())
    except (KeyError, TypeError, ValidationError) as error:
        raise Inconsistent(reached[-1]) from error
