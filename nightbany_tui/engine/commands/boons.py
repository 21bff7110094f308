"""Boons and banes that the referee gives or takes away."""

from typing import Any

from nightbany_tui.engine.language.names import pick
from nightbany_tui.engine.language.refusals import NotTheirs
from nightbany_tui.engine.language.roll_terms import MODIFIER
from nightbany_tui.engine.language.slots import (
    CHARACTER,
    OPEN,
    PEOPLE,
    TEXT,
    flag,
    marked,
    option,
    several,
    word,
)
from nightbany_tui.engine.language.verbs import ValueKind, topic
from nightbany_tui.engine.log.turn import Turn
from nightbany_tui.engine.model.events import Removed
from nightbany_tui.engine.model.state import State
from nightbany_tui.engine.model.things import Boon, Character, Tracker
from nightbany_tui.engine.systems import system_of
from nightbany_tui.support.refusal import Refusal

verb = topic("Party")

_EFFECTS: dict[str, dict[str, int]] = {
    "advantage": {"edge": 1},
    "disadvantage": {"edge": -1},
    "reroll1": {"reroll": 1},
    "reroll6": {"reroll": 6},
}


def _read_effect(state: State, text: str) -> dict[str, int]:
    if MODIFIER.fullmatch(text) and (modifier := int(text.replace("−", "-"))):
        return {"modifier": modifier}
    return pick(
        text, [("+1", {"modifier": 1}), ("-1", {"modifier": -1}), *_EFFECTS.items()], "boon"
    )


_EFFECT = ValueKind(
    "BOON", _read_effect, lambda state: ("+1", "-1", "adv", "dis", "reroll1", "reroll6")
)


@verb(
    "/grant kit +1",
    word("who", PEOPLE),
    several("boon", _EFFECT),
    marked("task", OPEN, "#.*", "For the rest of this task, instead of one roll"),
    flag("scene", "For the rest of the scene, instead of one roll", "task"),
    option("why", TEXT, "Shown whenever it applies"),
)
def grant(
    turn: Turn,
    who: list[Character],
    boon: tuple[dict[str, Any], ...],
    task: tuple[Tracker, ...] = (),
    scene: bool = False,
    why: str = "",
) -> None:
    """Give a bonus or a penalty for the next roll, a task or the scene."""
    for character in who:
        for effect in boon:
            if "reroll" in effect and not system_of(character).allows_rerolls:
                raise Refusal(f"{character.name} rolls a d20, which is never rerolled.")
            for lasting in [tracker.id for tracker in task] or [0]:
                given = Boon(
                    turn.new_id(), character.id, task=lasting, scene=scene, note=why, **effect
                )
                turn.make(given)


@verb(
    "/revoke kit",
    word("who", CHARACTER),
    word("boon", _EFFECT, "All, if none is given", required=False),
)
def revoke(turn: Turn, who: Character, boon: dict[str, int] | None = None) -> None:
    """Take away a character's boons and banes, or the latest of one kind."""

    def meant(state: State) -> list[Boon]:
        theirs = [each for each in state.boons.values() if each.who in (who.id, 0)]
        if not boon:
            return theirs
        return [each for each in theirs if all(getattr(each, k) == v for k, v in boon.items())][-1:]

    held = turn.reach(meant, every=not boon)
    if not held:
        raise NotTheirs(f"{who.name} has no such boon or bane.")
    turn.emit(*(Removed(each.id) for each in held))
