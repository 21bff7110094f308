"""Who and what the journal speaks of."""

from typing import Self

from nightbany_tui.engine.log.history import History
from nightbany_tui.engine.model.things import Character, Link, Thing
from nightbany_tui.engine.systems import system_of
from nightbany_tui.engine.systems.protocol import System


class NameLookup:
    """Gives things their names: as corrected since, but not as unmasked since."""

    def __init__(self, history: History) -> None:
        self.history = history
        self._moment = 0  # The entry being told, or 0 for the present.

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
