"""Who and what the journal speaks of."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from itertools import compress
from operator import is_not
from typing import Self

from nightbany_tui.engine.log.history import History
from nightbany_tui.engine.model.state import State
from nightbany_tui.engine.model.things import Character, Link, Lore, Thing
from nightbany_tui.engine.systems import system_of
from nightbany_tui.engine.systems.protocol import System
from nightbany_tui.reports.narration.spans import Span, named
from nightbany_tui.support.text import folded_name


class NameIndex:
    """Files characters and lore under `keys` of their names. Old names stay filed."""

    def __init__(self, keys: Callable[[str], Iterable[str]]) -> None:
        self._keys = keys
        self._filed: tuple[Mapping[int, Character | Lore], ...] = ({}, {})
        self._ids: dict[str, set[int]] = {}

    def find(self, state: State, key: str) -> list[Character | Lore]:
        """List what has had a name with this key: characters first, and then the oldest."""
        if state.characters is not self._filed[0] or state.lore is not self._filed[1]:
            self._file(state.characters, state.lore)
        if not (ids := self._ids.get(key)):
            return []
        return [things[each] for things in self._filed for each in sorted(ids) if each in things]

    def _file(self, *present: Mapping[int, Character | Lore]) -> None:
        for filed, things in zip(self._filed, present, strict=True):
            changed = compress(things, map(is_not, things.values(), map(filed.get, things)))
            for which in changed if things is not filed else ():
                for key in self._keys(things[which].name):
                    self._ids.setdefault(key, set()).add(which)
        self._filed = present


class NameLookup:
    """Gives things their names: as corrected since, but not as unmasked since."""

    def __init__(self, history: History) -> None:
        self.history = history
        self.unmatched: set[str] = set()  # The names that `called` has found nothing for.
        self._moment = 0  # The entry being told, or 0 for the present.
        self._index = NameIndex(lambda name: [folded_name(name)])

    def at(self, number: int) -> Self:
        """Return a lookup that gives names as they were in entry `number`."""
        then = object.__new__(type(self))
        vars(then).update(vars(self), _moment=number)
        return then

    def thing(self, which: int) -> Thing | None:
        return self.history.state.find(which) or self.history.made.get(which)

    def name(self, which: int) -> str:
        thing = self.thing(which)
        former = self._moment and self.history.former_name(which, self._moment)
        return former or (thing.name if thing else "someone")

    def span(self, which: int) -> Span:
        return named(self.name(which))

    def called(self, name: str, *, disguised: bool = False) -> Character | Lore | None:
        """Return the character, person, place or thread that a name meant when it was written.

        A name that is `disguised` in other words never leads to what was hidden from the reader,
        as meeting the duke mustn't tell players that he was the hooded stranger.
        """
        history, moment = self.history, self._moment or self.history.next_number
        for until, which in self._bearers(name, moment):
            thing = history.state.characters.get(which) or history.state.lore.get(which)
            # A name from after an unmasking mustn't lead to the disguise, in an entry before it.
            mask = history.former_name(which, moment)
            if (
                thing
                and not (disguised and history.was_unknown(which))
                and self.thing(which)
                and mask in (None, history.former_name(which, until - 1))
            ):
                return thing
        self.unmatched.add(name)
        return None

    def _bearers(self, name: str, moment: int) -> Iterator[tuple[int, int]]:
        """Yield each thing that has had a name, likeliest first, with the entry that ended that."""
        state, renamings = self.history.state, self.history.renamings(name)
        yield from (each for each in renamings if each[0] > moment)
        key = folded_name(name)
        today = (each.id for each in self._index.find(state, key) if folded_name(each.name) == key)
        for which in sorted(today, key=state.hidden.__contains__):
            yield self.history.next_number, which
        yield from reversed(renamings)

    def links(self, which: int) -> list[tuple[Link, int]]:
        """List each of a thing's links, with what is at its other end."""
        return [
            (link, link.second if link.first == which else link.first)
            for link in self.history.state.links.values()
            if which in (link.first, link.second)
        ]

    def system(self, who: int) -> System:
        """Return the game that someone plays, or played before they were removed."""
        character = self.thing(who)
        return system_of(character if isinstance(character, Character) else None)
