"""Rolling on the player's own random tables."""

import re

from nightbany_tui.engine.events import Drew
from nightbany_tui.engine.slots import STORY, prose
from nightbany_tui.engine.turn import Turn
from nightbany_tui.engine.verbs import topic
from nightbany_tui.engine.words import QUOTED, split
from nightbany_tui.rules.refusal import Refusal

verb = topic("World")


@verb("/table weather", prose("name", STORY, "Then = and the total, for real dice", required=True))
def table(turn: Turn, name: str) -> None:
    """Roll on one of your own random tables."""
    total = None
    if typed := re.search(r"\s*=\s*(-?[0-9]{1,9})$", name):
        name, total = name[: typed.start()], int(typed[1])
    elif re.search(r"\s=[\s,0-9]*$", name):
        raise Refusal("A table takes the total of its dice, as one number: = 7.")
    _draw(turn, split(name)[0].text if re.fullmatch(QUOTED, name) else name, total)


def draw_again(turn: Turn, drew: Drew) -> None:
    """Repeat a roll on a table."""
    _draw(turn, drew.source)


def _draw(turn: Turn, name: str, total: int | None = None) -> None:
    """Roll on one of the player's tables. A rehearsal doesn't, as that reads files."""
    chance = turn.whim()
    if not turn.rehearsal:
        shelf = turn.shelf()
        table = shelf.find(name)
        drawn = shelf.draw(table, chance, total)
        turn.emit(Drew(shelf.label(table), drawn.text, drawn.die, drawn.total))
