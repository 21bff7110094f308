"""Refusals that many commands share."""

from collections.abc import Iterable

from nightbany_tui.engine.log.turn import Turn
from nightbany_tui.engine.model.events import Rolled
from nightbany_tui.engine.model.secrecy import gives_away
from nightbany_tui.engine.model.things import Character, Lore
from nightbany_tui.support.quoting import quote
from nightbany_tui.support.refusal import Refusal
from nightbany_tui.support.text import folded_name


def in_play(character: Character) -> Character:
    """Return a character, or refuse one who is dead or retired."""
    if not character.alive:
        raise Refusal(f"{character.name} is dead.")
    if character.retired:
        raise Refusal(f"{character.name} has retired. /recall brings them back.")
    return character


def check_as_secret(turn: Turn, roll: Rolled) -> None:
    """Refuse to change a public roll in secret, which would leave it with two results."""
    if turn.secret and not gives_away(turn.state, roll):
        raise Refusal("That roll was public, so this can't be secret. /hide its entry first.")


def check_free(name: str, taken: Iterable[str], what: str) -> None:
    """Refuse a name that is already taken."""
    if folded_name(name) in map(folded_name, taken):
        raise Refusal(f"There is already {what} called {name}.")


def check_unseen(turn: Turn, thing: Character | Lore, change: str) -> None:
    """Refuse a secret line whose whole point is a turn in the story that players would see."""
    if turn.secret and turn.by_choice and thing.id not in turn.whole.hidden:
        raise Refusal(
            f"The players know of {thing.name}, and would see {change}. Play it in public when "
            f"they find out. Until then, keep it in /secret /note {quote(thing.name)} …"
        )
