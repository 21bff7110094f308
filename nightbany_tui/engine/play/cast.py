"""Who a new sheet belongs to, and which side they are on.

A person who is given a sheet keeps their id, so their links, secrecy and past stay theirs.
"""

from msgspec.structs import replace

from nightbany_tui.engine.log.turn import Turn
from nightbany_tui.engine.model.fights import fighter_of
from nightbany_tui.engine.model.state import State
from nightbany_tui.engine.model.things import Character, Lore, Role
from nightbany_tui.support.text import folded_name


def person_called(state: State, name: str) -> Character | Lore | None:
    """Find whoever has exactly this name, with a sheet or without."""
    everyone: list[Character | Lore] = [*state.characters.values(), *state.people]
    name = folded_name(name)
    return next((each for each in everyone if folded_name(each.name) == name), None)


def sheet_for(person: Lore, sheet: Character) -> Character:
    """Give a new sheet a person's identity and description."""
    return replace(
        sheet, id=person.id, name=person.name, concept=person.text, secret_text=person.secret_text
    )


def set_role(turn: Turn, who: Character, role: Role) -> None:
    """Move someone into the party or out of it. Players always see the party's sheets."""
    turn.edit(who, role=role, private=False if role == "party" else None)
    fight = turn.state.fight
    if fight and role not in (who.role, "cast") and fighter_of(turn.state, who.id):
        from nightbany_tui.engine.play.fighting import join

        join(turn, fight, {who.id: role == "foe"}, asked=False)
