"""Spending and regaining willpower, coin and the like."""

from nightbany_tui.engine.log.turn import Turn
from nightbany_tui.engine.model.events import Counted
from nightbany_tui.engine.model.things import Character
from nightbany_tui.support.refusal import Refusal


def change_counter(turn: Turn, character: Character, name: str, change: int) -> None:
    counter = turn.state.characters[character.id].counter(name)
    if counter is None:
        raise Refusal(f"{character.name} has no {name}. /counter gives them some.")
    if counter.value + change < 0:
        raise Refusal(f"{character.name} has {counter.value} {counter.name}, and needs {-change}.")
    if change:
        turn.emit(Counted(character.id, counter.name, counter.value, counter.value + change))
