"""Giving a roll another result, and working its consequences out again."""

from collections.abc import Iterator

from msgspec.structs import replace

from nightbany_tui.engine.log.turn import Turn
from nightbany_tui.engine.model.events import (
    Amendment,
    Counted,
    Edited,
    Entry,
    Event,
    Made,
    Marked,
    Removed,
    Rolled,
    Took,
)
from nightbany_tui.engine.model.state import RecentRoll, State
from nightbany_tui.engine.model.things import WILLPOWER, Mark
from nightbany_tui.engine.play.checks import check_as_secret, in_play
from nightbany_tui.engine.play.counters import change_counter
from nightbany_tui.engine.play.rolling import answered, follow
from nightbany_tui.engine.play.trackers import put_mark
from nightbany_tui.engine.systems import system_of
from nightbany_tui.rules.bany import Pool, reroll_odds
from nightbany_tui.rules.ladder import Odds
from nightbany_tui.rules.roll_result import RollResult
from nightbany_tui.support.refusal import Refusal


def own_dice(state: State, roll: Rolled) -> Pool | None:
    """Return a roll's dice, if its roller's game lets a reroll of them be bought."""
    return system_of(state.characters.get(roll.who)).reroll_offered(roll)


def can_improve(roll: Rolled, odds: Odds) -> bool:
    """Say whether a reroll with these odds could give a better outcome."""
    return any(odds[roll.outcome :])


def reroll(turn: Turn, roll: Rolled, counter: str = WILLPOWER) -> None:
    """Spend to reroll a die, once a roll."""
    character, pool = turn.state.characters.get(roll.who), own_dice(turn.state, roll)
    if not character or not pool:
        raise Refusal("Only a character's own BANY roll, unopposed, can be rerolled.")
    if roll.willed:
        raise Refusal(f"{character.name} has already spent on this roll.")
    if not can_improve(roll, reroll_odds(pool, roll.cast)):
        raise Refusal(
            f"Rerolling one die can't better {character.name}'s {roll.outcome.words}, "
            f"so no {counter} is spent."
        )
    change_counter(turn, in_play(character), counter, -1)
    cast = pool.reroll_lowest(roll.cast, turn.dice(f"{character.name}'s reroll", ladder=True))
    amend(turn, replace(roll, willed=True), cast, "rerolled")


def amend(turn: Turn, roll: Rolled, cast: RollResult, how: Amendment) -> None:
    """Replace a result. What the old one gave or cost is taken back, except for time passed."""
    check_as_secret(turn, roll)
    recent = turn.state.recent(roll.id)
    taken = list(_taken(turn, roll)) if recent and recent.taken else []
    amended = replace(answered(turn.state, roll, cast), amended=how, supersedes=True)
    turn.emit(amended)
    for boon in turn.whole.boons.values():
        if boon.source == roll.id:
            turn.emit(Removed(boon.id))
    if recent:
        for offer, event, entry in taken:
            _take_back(turn, recent, offer, event, entry)
        for tracker in turn.state.trackers.values() if "task" in recent.taken else ():
            if tracker.mark(roll.id):
                put_mark(turn, tracker, Mark(roll.id, amended.outcome, roll.who))
    follow(turn, amended)


def _result_in(entry: Entry, roll: int) -> Rolled | None:
    results = (e for e in reversed(entry.events) if isinstance(e, Rolled) and e.id == roll)
    return next(results, None)


def _taken(turn: Turn, roll: Rolled) -> Iterator[tuple[str, Event, Entry]]:
    """Yield what each of a roll's offers did when it was taken, latest first."""
    for entry in reversed(turn.history.standing):
        if _result_in(entry, roll.id):
            return
        for took in entry.events:
            if isinstance(took, Took) and took.roll in (0, roll.id):
                yield from ((took.offer, event, entry) for event in entry.events)


def _take_back(turn: Turn, recent: RecentRoll, offer: str, event: Event, entry: Entry) -> None:
    state = turn.state
    who = state.characters.get(recent.roll.who)
    match offer, event:
        case _, Counted() if who and event.who == who.id and (held := who.counter(event.counter)):
            change_counter(turn, who, held.name, max(event.before - event.after, -held.value))
        case "wound", Made(thing=wound) if wound.id in state.conditions:
            turn.remove(state.conditions[wound.id])
        case "wound", Edited(kills=True) if who:
            turn.edit(who, alive=True)
        case "instead", Rolled(amended="rerolled"):
            _restore(turn, event, entry)
        case "instead", Marked(tracker=group, mark=mark) if mark.faces and group in state.trackers:
            # Older saves hold a teammate's reroll only as a mark.
            was = recent.tracker and recent.tracker.mark(mark.source)
            if was and (now := state.trackers[group].mark(mark.source)):
                put_mark(turn, state.trackers[group], replace(was, void=now.void))


def _restore(turn: Turn, bought: Rolled, entry: Entry) -> None:
    """Give a teammate back the result that they had before a reroll was bought for them."""
    recent = turn.state.recent(bought.id)
    now = recent.roll if recent else bought
    if now.amended == "overruled":
        return
    earlier = (each for each in reversed(turn.history.standing) if each.number < entry.number)
    was = next(filter(None, (_result_in(each, bought.id) for each in earlier)))
    amend(turn, now, was.cast, "restored")
