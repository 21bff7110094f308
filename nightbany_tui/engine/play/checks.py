"""Refusals that many commands share."""

from collections.abc import Iterable

from nightbany_tui.engine.model.things import Character
from nightbany_tui.support.refusal import Refusal
from nightbany_tui.support.text import fold


def in_play(character: Character) -> Character:
    """Return a character, or refuse one who is dead or retired."""
    if not character.alive:
        raise Refusal(f"{character.name} is dead.")
    if character.retired:
        raise Refusal(f"{character.name} has retired. /recall brings them back.")
    return character


def check_free(name: str, taken: Iterable[str], what: str) -> None:
    """Refuse a name that is already taken."""
    if fold(name) in map(fold, taken):
        raise Refusal(f"There is already {what} called {name}.")
