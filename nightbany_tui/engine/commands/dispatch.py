"""Handing a command to its handler, with its dice rolled and its characters taken in turn."""

from collections.abc import Iterator, Sequence
from typing import Any

from nightbany_tui.engine.language.refusals import Ambiguous, NotTheirs
from nightbany_tui.engine.language.verbs import Command, Each, Unrolled
from nightbany_tui.engine.log.public_words import check_no_stray_secret
from nightbany_tui.engine.log.turn import Turn
from nightbany_tui.engine.model.things import BaseTracker
from nightbany_tui.rules.dice import FaceNeeded
from nightbany_tui.rules.free_dice.parser import Labelled
from nightbany_tui.support.refusal import Refusal


def dice_in(command: Command) -> list[Labelled]:
    """List the dice that stand for numbers in a command, in the order that they are thrown."""
    names = [command.arguments.get(s.parameter) for s in command.verb.slots if s.kind.names]
    counted = {s.parameter: names[0] for s in command.verb.slots if s.pattern and names}
    return [
        roll._replace(label=roll.label or counted.get(key) or key)
        for key, argument in command.arguments.items()
        for each in (argument if type(argument) is tuple else [argument])
        if isinstance(each, Unrolled)
        for roll in each.rolls
    ]


def dispatch(turn: Turn, command: Command, totals: Sequence[int] | None = None) -> None:
    """Play a command. A forecast gives the `totals` of its dice, and then none are thrown."""
    turn.secret, turn.by_choice = command.secret, command.by_choice
    turn.faces = command.faces
    rolled = iter([turn.throw(roll) for roll in dice_in(command)] if totals is None else totals)
    turn.chanced |= totals is not None
    arguments = {key: _settled(each, rolled) for key, each in command.arguments.items()}
    _play_for_each(turn, command, arguments)
    check_no_stray_secret(turn.whole, command.line or arguments.get("text", ""), turn.events)


def _settled(argument: Any, totals: Iterator[int]) -> Any:
    if isinstance(argument, Unrolled):
        return argument.value([next(totals) for _ in argument.rolls])
    return tuple(_settled(e, totals) for e in argument) if type(argument) is tuple else argument


def _play_for_each(turn: Turn, command: Command, arguments: dict[str, Any]) -> None:
    """Play it for everyone named. A refusal names all those that it couldn't be played for."""
    key = next((key for key, each in arguments.items() if isinstance(each, Each)), "")
    if not key:
        command.verb.handler(turn, **arguments)
        return
    refusals: list[Refusal] = []
    for named in arguments[key].named:
        # A group has changed since it was read, if the command has been played on it already.
        fresh = {
            k: turn.state.trackers[v.id] for k, v in arguments.items() if isinstance(v, BaseTracker)
        }
        try:
            _play_for_each(turn, command, {**arguments, **fresh, key: named})
        except (FaceNeeded, Ambiguous):
            raise
        except Refusal as refusal:
            refusals.append(refusal)
    if len(refusals) < len(arguments[key].named):
        refusals = [each for each in refusals if not isinstance(each, NotTheirs)]
    if reasons := list(dict.fromkeys(map(str, refusals))):
        raise Refusal(" ".join(reasons[:6]) + (" And so on." if reasons[6:] else ""))
