"""Rolling free dice."""

from nightbany_tui.engine.events import Threw
from nightbany_tui.engine.slots import prose
from nightbany_tui.engine.state import State
from nightbany_tui.engine.turn import Turn
from nightbany_tui.engine.verbs import Kind, topic
from nightbany_tui.rules.notation import Notation, split_notation
from nightbany_tui.rules.refusal import Refusal

verb = topic("Rolls")


def _read_dice(state: State, text: str) -> tuple[Notation, str]:
    if (found := split_notation(text)) is None:
        raise Refusal(f"“{text.split()[0]}” isn't dice. Try 2d6+1, 4d6kh3, d66, d% or 4dF.")
    return found


DICE = Kind("DICE", _read_dice, lambda state: ("d6", "2d6", "3d6", "d20", "d66", "d%", "4dF"))


@verb(
    "/roll 2d6+1 damage",
    prose("dice", DICE, "Then a label, if you like", required=True),
    rolls=True,
)
def roll_free(turn: Turn, dice: tuple[Notation, str]) -> None:
    """Roll any dice. Dice alone on a line do the same."""
    notation, label = dice
    throw = notation.throw(turn.dice(label or str(notation)))
    turn.emit(Threw(str(notation), throw.faces, throw.total, throw.dropped, label))


def throw_again(turn: Turn, threw: Threw) -> None:
    """Repeat a roll of free dice."""
    roll_free(turn, (_read_dice(turn.state, threw.notation)[0], threw.label))
