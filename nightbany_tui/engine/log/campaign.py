"""A campaign in play. A line travels one way: parse, decide, store, reduce, publish."""

from collections.abc import Callable, Sequence
from datetime import UTC, datetime

from msgspec import Struct
from msgspec.structs import replace

from nightbany_tui.engine.log.history import History
from nightbany_tui.engine.log.turn import Turn
from nightbany_tui.engine.model.events import Entry
from nightbany_tui.engine.model.state import State


class Committed(Struct, frozen=True):
    """An entry has joined those that stand, for the first time or by a redo."""

    entry: Entry


class Undone(Struct, frozen=True):
    """An entry has been taken back."""

    entry: Entry


class Reloaded(Struct, frozen=True):
    """Anything may have changed, as when the save has been replaced."""


Update = Committed | Undone | Reloaded


def entries_of(turn: Turn, line: str, now: datetime | None = None) -> list[Entry]:
    """Return the entries that a turn makes. If there are several, they are a run."""
    events = tuple(turn.events)
    last = Entry(turn.entry_number, now, line, turn.undo, turn.redo, events, turn.secret)
    entries = [*turn.earlier, last] if events or not turn.earlier else turn.earlier
    if turn.earlier:
        end = entries[-1].number
        entries = [replace(each, at=now, run_ends=end) for each in entries]
        entries[0] = replace(entries[0], line=line)
    return entries


class Campaign:
    def __init__(self, history: History, store: Callable[[Sequence[Entry]], None]) -> None:
        self.history = history
        self._store = store
        self._subscribers: list[Callable[[Update], None]] = []

    @property
    def state(self) -> State:
        return self.history.state

    def subscribe(self, subscriber: Callable[[Update], None]) -> None:
        self._subscribers.append(subscriber)

    def commit(self, turn: Turn, line: str) -> Entry:
        """Store and publish a turn, and return its last entry. If that fails, nothing changes."""
        entries = entries_of(turn, line, datetime.now(UTC))
        self._store(entries)
        for entry in entries:
            self.receive(entry)
        return entries[-1]

    def receive(self, entry: Entry) -> None:
        """Add an entry that is already stored, and publish it. A run is published once whole."""
        history = self.history
        history.add(entry)
        moved = history.undone[-1] if entry.undo else history.standing[-1]
        if not moved.run_ends:
            self._publish(Undone(moved) if entry.undo else Committed(moved))
        elif entry.number >= moved.run_ends:
            self._publish(Reloaded())

    def adopt(self, history: History) -> None:
        """Carry on from another history, as when the save has been replaced."""
        self.history = history
        self._publish(Reloaded())

    def _publish(self, update: Update) -> None:
        for subscriber in self._subscribers:
            subscriber(update)
