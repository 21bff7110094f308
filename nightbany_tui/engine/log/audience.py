"""The audience boundary: a campaign as the referee knows it, or as the players may."""

from bisect import bisect_left
from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property, lru_cache
from typing import Any, Literal, assert_never

from nightbany_tui.engine.log.history import History
from nightbany_tui.engine.log.secrecy.entries import Redactor
from nightbany_tui.engine.log.secrecy.people import SheetlessPeople, as_met
from nightbany_tui.engine.log.secrecy.subjects import rewrites_past
from nightbany_tui.engine.model import changes
from nightbany_tui.engine.model.events import (
    Began,
    Drew,
    Edited,
    Entry,
    Event,
    HidEntry,
    HidThing,
    Made,
    Mended,
    Position,
    Removed,
    Rolled,
    Staked,
    Struck,
    Threw,
)
from nightbany_tui.engine.model.state import State
from nightbany_tui.engine.model.things import Link, Thing
from nightbany_tui.support.packing import LazyList, Mapped

Audience = Literal["referee", "players"]

_KEPT_ENTRIES = 256  # Several screens of the journal.


def seen_by(history: History, audience: Audience) -> History:
    """Return what an audience may know of a campaign. It follows `history` as play goes on."""
    match audience:
        case "referee":
            return history
        case "players":
            history.follower = history.follower or _PlayersHistory(history)
            return history.follower
        case _:
            assert_never(audience)


def would_show(history: History, undo: int, redo: int) -> bool:
    """Say whether undoing or redoing this entry would show players something kept from them."""
    if not (undo or redo):
        return False
    state = history.state
    for event in (each for entry in history.run_of(undo or redo) for each in entry.events):
        match event:
            case HidThing(on=hides) | HidEntry(on=hides) | Struck(on=hides) if hides == bool(undo):
                return True
            case Mended() if undo and not state.is_secret(history.entry(event.entry)):
                return True
            case Edited() if event.find(changes.Hidden, changes.Revealed):
                return bool(event.find(changes.Hidden)) == bool(undo)
            case Edited() if sheet := event.find(changes.SheetHidden, changes.SheetRevealed):
                return sheet.after == bool(undo)
            case Edited() if event.find(changes.Unmasked):
                if redo:
                    return True
            case Edited() if rewrites_past(event) and event.id not in state.hidden:
                if undo or rewrites_past(event) == "everywhere":
                    return True
            case Removed() if undo and isinstance(link := history.made.get(event.id), Link):
                if link.text and link.id not in state.hidden:
                    return True
            case Staked(secret=False) if undo:
                if history.state_before(undo).stakes:
                    return True
    return False


class _PlayersHistory(History):
    """Reads as a history in which nothing was ever secret, undone, mended or struck out.

    It stores nothing of its own for long: each entry and state is redacted from the real one when
    it is read.
    """

    for_players = True

    def __init__(self, real: History) -> None:
        super().__init__()
        self._real = real
        self._disclosures = real.disclosures
        self._disclosures.catch_up(real)
        self._numbers = self._disclosures.seen
        self._sessions, self._clock_changes = real._sessions, real._clock_changes
        self._amendments, self._corrections = real._amendments, real._corrections
        self._redactor = Redactor(real, self._disclosures)
        self._redacted = lru_cache(_KEPT_ENTRIES)(self._redact)
        self.standing = Mapped(self._numbers, self._redacted)
        self.next_id = real.next_id
        self._last_read: State | None = None
        self._changed: set[int] = set()  # The things that may differ from that state's.
        self._without_sheets = SheetlessPeople()
        del self.state

    @cached_property
    def state(self) -> State:  # type: ignore[override]
        """Redact the present state when it is read, as the referee's lines seldom need it."""
        real, end = self._real.state, self.next_number
        latest = self._latest_before(end, real)
        self._last_read = self._redactor.state(real, end, latest, self._last_read, self._changed)
        self._changed = set()
        return self._without_sheets(self._last_read)

    @property
    def entries(self) -> LazyList[Entry]:
        return self.standing

    @property
    def chapters(self) -> Sequence[tuple[int, Began]]:
        return Mapped(self._real.chapters, lambda each: (each[0], self._redactor.chapter(each[1])))

    @cached_property
    def made(self) -> Mapping[int, Thing]:
        return _KnownThings(self._real, self._redactor)

    @property
    def next_number(self) -> int:
        return self._real.next_number

    def snapshot(self) -> History:
        return seen_by(self._real.snapshot(), "players")

    def add(self, entry: Entry) -> None:
        """Catch up with the real history, which has just had this entry added."""
        real = self._real
        # `undone` holds only an entry that has just gone, if players may still be told of it.
        tellable = self._disclosures.shows(entry.undo) and not would_show(real, 0, entry.undo)
        self.undone = [self._redact(entry.undo)] if tellable else []
        changed, rewritten, plain = self._disclosures.catch_up(real)
        if not plain:
            self._redacted.cache_clear()
        self.revision += rewritten
        self._redactor = Redactor(real, self._disclosures)
        self.next_id = real.next_id
        self._changed |= changed
        vars(self).pop("state", None)
        vars(self).pop("made", None)

    def state_at(self, count: int) -> State:
        if not count:
            return State()
        if count >= len(self._numbers):
            return self.state
        # Just after the last of those entries, so that nothing depends on the secrets that follow.
        end = self._numbers[count - 1] + 1
        return self._redacted_state(end, self._real.state_before(end))

    def count_before(self, number: int) -> int:
        return bisect_left(self._numbers, number)

    def place(self, number: int) -> int | None:
        return self.count_before(number) if self._disclosures.shows(number) else None

    def entry(self, number: int) -> Entry:
        return self.standing_entry(number)

    def latest_with(self, kind: type[Event]) -> Iterator[Entry]:
        return self._with(kind, range(self.next_number))

    def former_name(self, thing: int, number: int) -> str | None:
        name = self._real.former_name(thing, number)
        return name if name and self._redactor.knows(thing, number + 1) else None

    def was_unknown(self, thing: int) -> bool:
        return not self._redactor.knows(thing, 1)

    def renamings(self, name: str) -> list[tuple[int, int]]:
        # A name that a thing had only while it was hidden is none to players.
        found = self._real.renamings(name)
        return [(entry, thing) for entry, thing in found if self._redactor.knows(thing, entry)]

    def _insertions(self) -> list[Position]:
        return self._real._insertions()

    def _redact(self, number: int) -> Entry:
        return self._redactor.entry(self._real.entry(number))

    def _with(self, kind: type[Event], numbers: range) -> Iterator[Entry]:
        """Yield the entries among `numbers` that show an event of this class, latest first."""
        for number in self._real.numbers_with(kind, numbers):
            if self.place(number) is not None:
                entry = self._redacted(number)
                if any(isinstance(event, kind) for event in entry.events):
                    yield entry

    def _latest_before(self, end: int, state: State) -> Rolled | Threw | Drew | None:
        """Find the scene's latest result that players have seen."""
        chapter = state.scene or state.session
        start, latest = chapter.entry if chapter else 0, None
        for kind in (Rolled, Threw, Drew):
            if entry := next(self._with(kind, range(start, end)), None):
                start, latest = entry.number + 1, entry
        for event in reversed(latest.events if latest else ()):
            restored = isinstance(event, Rolled) and event.amended == "restored"
            if isinstance(event, Rolled | Threw | Drew) and not restored:
                return event
        return None

    def _redacted_state(self, end: int, state: State) -> State:
        return SheetlessPeople()(self._redactor.state(state, end, self._latest_before(end, state)))


class _KnownThings(Mapping[int, Thing]):
    """Maps ids to all the things that players have known of, even those since removed."""

    def __init__(self, real: History, redactor: Redactor) -> None:
        self._real = real
        self._redactor = redactor
        self._thing = lru_cache(_KEPT_ENTRIES)(self._redact)

    def __getitem__(self, which: int) -> Thing:
        if (thing := self._thing(which)) is None:
            raise KeyError(which)
        return thing

    def get(self, which: int, default: Any = None) -> Any:
        return self._thing(which) or default

    def _redact(self, which: int) -> Thing | None:
        thing, now = self._real.made.get(which), self._real.next_number
        known = thing and self._redactor.knows(which, now)
        return as_met(self._redactor.thing(thing, now)) if thing and known else None

    def __iter__(self) -> Iterator[int]:
        events = (event for entry in self._real.latest_with(Made) for event in entry.events)
        return (e.thing.id for e in events if isinstance(e, Made) and e.thing.id in self)

    def __len__(self) -> int:
        return sum(1 for _ in self)
