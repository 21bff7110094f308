"""A campaign in play. A line travels one way: parse, decide, store, reduce, publish."""

from collections.abc import Callable
from datetime import UTC, datetime
from typing import NamedTuple

from nightbany_tui.engine.log.history import History
from nightbany_tui.engine.log.turn import Turn
from nightbany_tui.engine.model.events import Entry
from nightbany_tui.engine.model.state import State


class Committed(NamedTuple):
    """An entry has joined those that stand, for the first time or by a redo."""

    entry: Entry


class Undone(NamedTuple):
    """An entry has been taken back."""

    entry: Entry


class Reloaded(NamedTuple):
    """Anything may have changed, as when the save has been replaced."""


Change = Committed | Undone | Reloaded


class Campaign:
    def __init__(self, history: History, store: Callable[[Entry], None]) -> None:
        self.history = history
        self._store = store
        self._subscribers: list[Callable[[Change], None]] = []

    @property
    def state(self) -> State:
        return self.history.state

    def subscribe(self, subscriber: Callable[[Change], None]) -> None:
        self._subscribers.append(subscriber)

    def commit(self, turn: Turn, line: str) -> Entry:
        """Store a turn as an entry, and publish it. If it can't be stored, nothing changes."""
        now = datetime.now(UTC)
        events = tuple(turn.events)
        entry = Entry(
            self.history.next_number, now, line, turn.undo, turn.redo, events, turn.secret
        )
        self._store(entry)
        self.receive(entry)
        return entry

    def receive(self, entry: Entry) -> None:
        """Add an entry that is already stored, and publish it."""
        history = self.history
        history.add(entry)
        self._publish(Undone(history.undone[-1]) if entry.undo else Committed(history.standing[-1]))

    def adopt(self, history: History) -> None:
        """Carry on from another history, as when the save has been replaced."""
        self.history = history
        self._publish(Reloaded())

    def _publish(self, change: Change) -> None:
        for subscriber in self._subscribers:
            subscriber(change)
