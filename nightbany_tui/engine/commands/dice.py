"""Rolling free dice."""

from msgspec.structs import replace

from nightbany_tui.engine.language.slots import prose
from nightbany_tui.engine.language.verbs import ValueKind, topic
from nightbany_tui.engine.log.turn import Turn
from nightbany_tui.engine.model.events import Threw
from nightbany_tui.rules.free_dice.parser import Labelled, read_rolls
from nightbany_tui.support.refusal import Refusal

verb = topic("Rolls")

DICE = ValueKind(
    "DICE",
    lambda state, text: read_rolls(text),
    lambda state: ("d6", "2d6", "3d6", "d20", "d66", "d%", "4dF"),
)


@verb(
    "/roll 2d6+1 damage",
    prose(
        "dice", DICE, "With labels, a target such as >= 15, and commas between rolls", required=True
    ),
    rolls=True,
)
def roll_free(turn: Turn, dice: list[Labelled]) -> None:
    """Roll any dice. Dice alone on a line do the same."""
    for roll in dice:
        turn.throw(roll)


def throw_again(turn: Turn, threw: Threw) -> None:
    """Repeat every roll of the line that `threw` came from."""
    # Its entry may have been hidden or revealed since.
    either = {threw, replace(threw, secret=not threw.secret)}
    entries = turn.history.latest_with(Threw)
    events = next(e.events for e in entries if any(each in e.events for each in either))
    thrown = [each for each in events if isinstance(each, Threw)]
    if len(thrown) < len(events):
        raise Refusal("The latest dice were part of a command. Press Up to play that again.")
    roll_free(turn, [read_rolls(each.notation)[0]._replace(label=each.label) for each in thrown])
