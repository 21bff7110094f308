"""Who and what the journal speaks of, and which of them it must keep quiet about."""

from nightbany_tui.engine.log.history import History
from nightbany_tui.engine.model.things import Character, Link, Lore, Thing
from nightbany_tui.engine.systems import system_of
from nightbany_tui.engine.systems.protocol import System


class NameLookup:
    """Gives things their present names. Without `secrets`, nothing secret is put into words."""

    def __init__(self, history: History, *, secrets: bool = True) -> None:
        self.history = history
        self.secrets = secrets

    def thing(self, which: int) -> Thing | None:
        return self.history.state.find(which) or self.history.made.get(which)

    def name(self, which: int) -> str:
        return thing.name if (thing := self.thing(which)) else "someone"

    def hidden(self, which: int) -> bool:
        if self.secrets:
            return False
        thing = self.thing(which)
        if isinstance(thing, Link):
            return self.hidden(thing.first) or self.hidden(thing.second)
        return isinstance(thing, Lore) and thing.secret

    def links(self, which: int) -> list[tuple[Link, int]]:
        """List each of a thing's links, with what is at its other end."""
        return [
            (link, link.second if link.first == which else link.first)
            for link in self.history.state.links.values()
            if which in (link.first, link.second) and not self.hidden(link.id)
        ]

    def veiled(self, which: int) -> bool:
        """Say whether it is a foe whose fronts are not to be shown."""
        return not self.secrets and getattr(self.thing(which), "secret", False)

    def system(self, who: int) -> System:
        """Return the game that someone plays, or played before they were removed."""
        character = self.thing(who)
        return system_of(character if isinstance(character, Character) else None)
