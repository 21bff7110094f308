"""Giving the latest roll another result, and working its consequences out again."""

from collections.abc import Iterator

from msgspec.structs import replace

from nightbany_tui.engine.events import (
    Amendment,
    Counted,
    Edited,
    Event,
    Made,
    Marked,
    Removed,
    Rolled,
    Took,
)
from nightbany_tui.engine.names import in_play
from nightbany_tui.engine.paying import change_counter
from nightbany_tui.engine.rolling import answered, follow, latest_roll
from nightbany_tui.engine.things import WILLPOWER, Mark
from nightbany_tui.engine.tracking import put_mark
from nightbany_tui.engine.turn import Turn
from nightbany_tui.rules.bany import Pool
from nightbany_tui.rules.cast import Cast
from nightbany_tui.rules.refusal import Refusal


def own_dice(roll: Rolled) -> Pool | None:
    """The dice that its roller could pay to reroll."""
    own = roll.who and not roll.against and roll.amended != "overruled"
    return roll.way if own and isinstance(roll.way, Pool) else None


def reroll(turn: Turn, counter: str = WILLPOWER) -> None:
    """Once a roll, spend to reroll a die."""
    roll = latest_roll(turn.state)
    character, pool = turn.state.characters.get(roll.who), own_dice(roll)
    if not character or not pool:
        raise Refusal("Only a character's own BANY roll, unopposed, can be rerolled.")
    if roll.willed:
        raise Refusal(f"{character.name} has already spent on this roll.")
    change_counter(turn, in_play(character), counter, -1)
    cast = pool.reroll_lowest(roll.cast, turn.dice(f"{character.name}'s reroll", ladder=True))
    amend(turn, replace(roll, willed=True), cast, "rerolled")


def amend(turn: Turn, roll: Rolled, cast: Cast, how: Amendment) -> None:
    """What the old result gave or cost is taken back, except for time that has passed."""
    taken = list(_taken(turn))
    amended = replace(answered(turn.state, roll, cast), amended=how)
    turn.emit(amended)
    for boon in turn.state.boons.values():
        if boon.source == roll.id:
            turn.emit(Removed(boon.id))
    for offer, event in taken:
        _take_back(turn, amended, offer, event)
    if "task" in turn.state.taken:
        for task in turn.state.trackers.values():
            if task.mark(roll.id):
                put_mark(turn, task, Mark(roll.id, amended.outcome, roll.who))
    follow(turn, amended)


def _taken(turn: Turn) -> Iterator[tuple[str, Event]]:
    """What each of the latest roll's offers did when it was taken, latest first."""
    for entry in reversed(turn.history.standing) if turn.state.taken else ():
        if any(isinstance(event, Rolled) for event in entry.events):
            return
        for took in (event for event in entry.events if isinstance(event, Took)):
            yield from ((took.offer, event) for event in entry.events)


def _take_back(turn: Turn, roll: Rolled, offer: str, event: Event) -> None:
    state = turn.state
    who = state.characters.get(roll.who)
    match offer, event:
        case _, Counted() as paid if who and (counter := who.counter(paid.counter)):
            change_counter(turn, who, counter.name, max(paid.before - paid.after, -counter.value))
        case "wound", Made(thing=wound) if wound.id in state.conditions:
            turn.remove(state.conditions[wound.id])
        case "wound", Edited(after={"alive": False}) if who:
            turn.edit(who, alive=True)
        case "instead", Marked(tracker=group, mark=mark) if mark.faces and group in state.trackers:
            # A teammate's die, whose reroll was bought with the old result.
            was = state.backdrop.tracker and state.backdrop.tracker.mark(mark.source)
            if was and (now := state.trackers[group].mark(mark.source)):
                put_mark(turn, state.trackers[group], replace(was, void=now.void))
