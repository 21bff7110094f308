"""People whose sheets are secret, as players know them."""

from typing import Any

from msgspec.structs import replace

from nightbany_tui.engine.model.secrecy import needed_to_tell
from nightbany_tui.engine.model.state import State
from nightbany_tui.engine.model.things import Character, Thing, depends_on


class SheetlessPeople:
    """Files the cast with secret sheets as plain people, unless players see them in action.

    Otherwise, giving someone a sheet in secret would show that the referee has plans for them.
    """

    def __init__(self) -> None:
        # The mappings last given and made, which are shared so that no pane is drawn again.
        self._given: tuple[object, ...] = ()
        self._made: dict[str, Any] = {}

    def __call__(self, state: State) -> State:
        unseen = {key for key, each in state.characters.items() if _is_only_a_person(each)}
        if not (unseen := unseen and unseen - _in_action(state)):
            return state
        if (given := (state.characters, state.lore, unseen)) != self._given:
            people = {key: state.characters[key].as_person() for key in unseen}
            self._given = given
            self._made = {
                "characters": {k: e for k, e in state.characters.items() if k not in unseen},
                "lore": dict(sorted({**state.lore, **people}.items())),
            }
        return replace(state, **self._made)


def as_met(thing: Thing) -> Thing:
    """Return a redacted thing as players would first meet it."""
    return thing.as_person() if isinstance(thing, Character) and _is_only_a_person(thing) else thing


def _is_only_a_person(who: Character) -> bool:
    """Say whether nothing about someone, in themselves, tells players that they have a sheet."""
    return who.private and who.role == "cast" and who.alive


def _in_action(state: State) -> set[int]:
    """Return everyone who has just rolled, is in a fight or a task, or bears some effect."""
    fields = (state.conditions, state.exposures, state.boons, state.fighters)
    things: list[Thing] = [*state.open_trackers, *(e for held in fields for e in held.values())]
    rolls = [state.latest, *(each.roll for each in state.rolls)]
    return {
        *(who for each in things for who in depends_on(each)),
        *(who for each in rolls if each for who in needed_to_tell(each)),
        state.roller,
    }
