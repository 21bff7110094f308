"""Every entry of a campaign, which of them stand, and the state after any one."""

from bisect import bisect_left
from collections.abc import Iterable, Iterator
from copy import copy

from msgspec import ValidationError

from nightbany_tui.engine.log.reducer import reduce
from nightbany_tui.engine.model.events import (
    Began,
    Drew,
    Edited,
    Entry,
    Event,
    Made,
    Marked,
    Removed,
    Rolled,
    Took,
)
from nightbany_tui.engine.model.state import State
from nightbany_tui.engine.model.things import Thing
from nightbany_tui.support.refusal import Refusal

STRIDE = 128  # A state is kept every so many entries, and the rest are replayed from those.


class Inconsistent(Exception):
    """An entry refers to something that the entries before it don't hold."""

    def __init__(self, entry: Entry) -> None:
        super().__init__(f"entry {entry.number} refers to something that isn't there")
        self.number = entry.number


class History:
    def __init__(self, entries: Iterable[Entry] = ()) -> None:
        self.entries: list[Entry] = []
        self.standing: list[Entry] = []  # In order, without what was undone.
        self.undone: list[Entry] = []  # What redo would restore, last first.
        self.made: dict[int, Thing] = {}  # So that what was removed still has a name.
        self.kept: dict[str, list[int]] = {}  # What each idea, by its text, was kept as.
        self._amendments: dict[int, list[tuple[int, Rolled]]] = {}  # By roll, with their entries.
        self._sessions: list[tuple[int, int]] = []  # A session, and the entry that began it.
        self.next_id = 1
        self._clock_changes: list[tuple[int, int]] = []  # An entry, and the start before it.
        self._landmarks = [State()]
        for entry in entries:
            self._file(entry)
        self.state = self.state_at(len(self.standing))

    @property
    def next_number(self) -> int:
        return self.entries[-1].number + 1 if self.entries else 1

    def snapshot(self) -> "History":
        """As it stands, for reading in another thread while play goes on."""
        still = copy(self)
        vars(still).update({name: copy(part) for name, part in vars(self).items()})
        return still

    def add(self, entry: Entry) -> None:
        self._file(entry)
        if entry.undo:
            self.state = self.state_at(len(self.standing))
            return
        self.state = reduce(self.state, self.standing[-1].events)
        if len(self.standing) == len(self._landmarks) * STRIDE:
            self._landmarks.append(self.state)

    def state_at(self, count: int) -> State:
        """The state after the first `count` standing entries."""
        while len(self._landmarks) <= count // STRIDE:
            start = (len(self._landmarks) - 1) * STRIDE
            stretch = self.standing[start : start + STRIDE]
            self._landmarks.append(_replay(self._landmarks[-1], stretch))
        start = count - count % STRIDE
        return _replay(self._landmarks[count // STRIDE], self.standing[start:count])

    def place(self, number: int) -> int | None:
        """Where entry `number` is among those that stand."""
        place = bisect_left(self.standing, number, key=lambda entry: entry.number)
        stands = place < len(self.standing) and self.standing[place].number == number
        return place if stands else None

    def standing_entry(self, number: int) -> Entry:
        if (place := self.place(number)) is None:
            raise Refusal(f"There is no entry {number} in the journal.")
        return self.standing[place]

    def entry(self, number: int) -> Entry:
        """Whether or not it stands."""
        return self.entries[bisect_left(self.entries, number, key=lambda entry: entry.number)]

    def superseding(self, roll: Rolled, entry: Entry) -> Rolled | None:
        """Return the later result, if one stands, that takes the place of this one."""
        amendments = self._amendments.get(roll.id)
        if not amendments or self.place(entry.number) is None:
            return None
        later = (
            each for at, each in amendments if at > entry.number and self.place(at) is not None
        )
        return next(later, None)

    def entries_of(self, roll: int) -> Iterator[Entry]:
        """Yield each entry with a result for a roll, from the latest back to the first."""
        for entry in reversed(self.entries):
            results = [e for e in entry.events if isinstance(e, Rolled) and e.id == roll]
            if results:
                yield entry
                if not results[0].amended:
                    return

    def session(self, number: int) -> range:
        """The numbers of its entries."""
        starts = {each: entry for each, entry in self._sessions if self.place(entry) is not None}
        if number not in starts:
            hint = f"The latest is {max(starts)}." if starts else "/session starts one."
            raise Refusal(f"There is no session {number}. {hint}")
        return range(starts[number], starts.get(number + 1, self.next_number))

    def start_at(self, number: int) -> int:
        """The hour at which the clock began, as it was set when entry `number` was played."""
        for entry, start in self._clock_changes:
            if entry > number and self.place(entry) is not None:
                return start
        return self.state.rules.start

    def _file(self, entry: Entry) -> None:
        if entry.undo:
            if not self.standing or self.standing[-1].number != entry.undo:
                raise Inconsistent(entry)
            self.undone.append(self.standing.pop())
            del self._landmarks[len(self.standing) // STRIDE + 1 :]
        elif entry.redo:
            if not self.undone or self.undone[-1].number != entry.redo:
                raise Inconsistent(entry)
            self.standing.append(self.undone.pop())
        else:
            self.undone.clear()
            self.standing.append(entry)
        self.entries.append(entry)
        # Ids are never used twice, even after an undo, so that undone entries still read true.
        for event in entry.events:
            if isinstance(event, Rolled):
                self.next_id = max(self.next_id, event.id + 1)
                if event.supersedes:
                    earlier = self._amendments.get(event.id, [])
                    self._amendments[event.id] = [*earlier, (entry.number, event)]
            elif isinstance(event, Made):
                self.made[event.thing.id] = event.thing
                self.next_id = max(self.next_id, event.thing.id + 1)
            elif isinstance(event, Removed) and event.was:
                self.made[event.id] = event.was
            elif isinstance(event, Marked):
                self.next_id = max(self.next_id, event.mark.source + 1)
            elif isinstance(event, Edited) and not event.id and "start" in event.before:
                self._clock_changes.append((entry.number, event.before["start"]))
            elif isinstance(event, Began) and event.kind == "session":
                self._sessions.append((event.number, entry.number))
            elif isinstance(event, Took) and event.offer == "keep":
                self._note_kept(entry)

    def _note_kept(self, entry: Entry) -> None:
        made = [event.thing.id for event in entry.events if isinstance(event, Made)]
        for idea in self.latest_draws():
            self.kept.setdefault(idea.text, []).extend(made)

    def latest_draws(self) -> list[Drew]:
        """Return the latest idea, or all the results of the latest /table line."""
        for entry in reversed(self.standing):
            if draws := [event for event in entry.events if isinstance(event, Drew)]:
                return draws if draws[0].asked else draws[:1]
        return []


def _replay(state: State, entries: list[Entry]) -> State:
    reached: list[Entry] = []

    def events() -> Iterator[Event]:
        for entry in entries:
            reached.append(entry)
            yield from entry.events

    try:
        return reduce(state, events())
    except (KeyError, ValidationError) as error:
        raise Inconsistent(reached[-1]) from error
