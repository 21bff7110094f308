"""The record of what players have been shown, and of what each entry depends on."""

from array import array
from bisect import bisect_left
from collections.abc import Collection, Iterator, Mapping, Sequence
from copy import copy
from itertools import compress
from typing import Protocol, Self

from nightbany_tui.engine.model.events import Began, Entry, Event
from nightbany_tui.engine.model.state import State
from nightbany_tui.engine.model.things import Thing
from nightbany_tui.support.packing import Packable

_FEW_KEYS = 8
_KEY = "i"


class Past(Protocol):
    """What this package reads of the real `History`, which itself holds the disclosures."""

    state: State
    next_id: int

    @property
    def entries(self) -> Sequence[Entry]: ...
    @property
    def chapters(self) -> Sequence[tuple[int, Began]]: ...
    @property
    def made(self) -> Mapping[int, Thing]: ...
    def entry(self, number: int) -> Entry: ...
    def run_of(self, number: int) -> list[Entry]: ...
    def place(self, number: int) -> int | None: ...
    def state_before(self, number: int) -> State: ...
    def state_at(self, count: int) -> State: ...
    def numbers_with(self, kind: type[Event], among: range) -> Iterator[int]: ...
    def corrections(self, number: int) -> list[int]: ...
    def former_name(self, thing: int, number: int) -> str | None: ...


class Disclosures(Packable):
    """Knows which entries players see, and since when they have known of each revealed thing."""

    def __init__(self) -> None:
        self.seen = array("q")  # The numbers of the entries that show players anything.
        self.unseen_rolls: set[int] = set()
        self.unseen_stars: set[int] = set()  # Entries, once starred, that show players nothing.
        self.altered: set[int] = set()  # Things that players may ever have seen differently.
        # The entries that revealed each thing. A foe's fronts are under its id, negated.
        self.reveals: dict[int, tuple[int, ...]] = {}
        self.kept: dict[int, tuple[int, ...]] = {}  # By an idea's entry, what it was kept as.
        self.old_names: dict[str, tuple[tuple[int, int], ...]] = {}  # Whose, until which entry.
        # Each renaming of a trait or counter: its entry, whose it is, the old name and the new.
        self.renamed_parts: list[tuple[int, int, str, str]] = []
        self.replaced_stakes: dict[int, tuple[int, ...]] = {}  # By entry, those that replaced them.
        # By character, what they had in public that was then hidden, with the entry that made it.
        # Characters themselves are under 0, as anyone's roll may name them.
        self.covered_up: dict[int, tuple[tuple[int, int], ...]] = {}
        self._conditions: dict[int, tuple[tuple[int, int], ...]] = {}  # See `conditions_before`.
        self._as_revealed: dict[tuple[int, int], Thing | None] = {}
        # Pairs of a thing or roll, and an entry that depends on it. An entry that words a thing
        # is also under its id, negated. Flat arrays cost next to nothing to unpickle.
        self._keys = (
            bytearray()
        )  # Those of an array of `_KEY`, which can then be searched in place.
        self._dependents = array("q")

    def __copy__(self) -> Self:
        twin = type(self)()
        vars(twin).update({name: copy(part) for name, part in vars(self).items()})
        return twin

    def shows(self, number: int) -> bool:
        place = bisect_left(self.seen, number)
        return place < len(self.seen) and self.seen[place] == number

    def conditions_before(self, history: Past, number: int) -> tuple[tuple[int, int], ...]:
        """List who had which condition just before an entry. It is worked out only once."""
        if number not in self._conditions:
            held = history.state_before(number).conditions.values()
            self._conditions[number] = tuple((each.who, each.id) for each in held)
        return self._conditions[number]

    def as_revealed(self, history: Past, which: int, number: int) -> Thing | None:
        """Return a thing as it was just after an entry. It is worked out only once."""
        if (which, number) not in self._as_revealed:
            state = history.state_before(number + 1)
            self._as_revealed[which, number] = state.find(which)
        return self._as_revealed[which, number]

    def last_about(self, thing: int) -> int:
        """Return the number of the last entry that has to do with a thing."""
        return max(self._depending_on({thing}))

    def _depending_on(self, keys: set[int]) -> Iterator[int]:
        if len(keys) > _FEW_KEYS:
            each_key = array(_KEY, self._keys)
            yield from compress(self._dependents, map(keys.__contains__, each_key))
            return
        # One line seldom has more keys, and searching the bytes for each is far quicker.
        for key in keys:
            wanted, at = array(_KEY, [key]).tobytes(), -1
            while (at := self._keys.find(wanted, at + 1)) >= 0:
                if at % len(wanted) == 0:
                    yield self._dependents[at // len(wanted)]

    def _depend(self, number: int, keys: Collection[int]) -> None:
        self._keys += array(_KEY, keys).tobytes()
        self._dependents.extend([number] * len(keys))
