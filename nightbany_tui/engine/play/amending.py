"""Giving a roll another result, and working its consequences out again."""

from itertools import pairwise

from msgspec.structs import replace

from nightbany_tui.engine.log.history import History
from nightbany_tui.engine.log.turn import Turn
from nightbany_tui.engine.model.events import (
    Amendment,
    Began,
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
from nightbany_tui.engine.model.things import STASH, WILLPOWER, Mark
from nightbany_tui.engine.play.checks import check_as_secret, in_play
from nightbany_tui.engine.play.counters import change_counter, pay
from nightbany_tui.engine.play.past_rolls import PastRoll, entries_after, past_roll, rolls_made_in
from nightbany_tui.engine.play.rolling import answered, follow
from nightbany_tui.engine.play.trackers import put_mark, uncount_roll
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
    pay(turn, in_play(character).id, counter, 1)
    cast = pool.reroll_lowest(roll.cast, turn.dice(f"{character.name}'s reroll", ladder=True))
    amend(turn, replace(roll, willed=True), cast, "rerolled")


def amend(
    turn: Turn, roll: Rolled, cast: RollResult, how: Amendment, past: PastRoll | None = None
) -> None:
    """Replace a result. What the old one gave or cost is taken back, except for time passed.

    A roll whose terms have changed too comes with its `past`, and may be of any age.
    """
    check_as_secret(turn, roll)
    history, recent = turn.history, turn.state.recent(roll.id)
    was = past.roll if past else roll
    amended = replace(answered(turn.state, roll, cast), amended=how, supersedes=True)
    turn.emit(amended)
    if past and not recent and _come_to_the_same(was, amended):
        # Its offers can't be taken again, so what was taken stays.
        if (tracker := turn.state.trackers.get(roll.toward)) and (mark := tracker.mark(roll.id)):
            put_mark(turn, tracker, mark)
        return
    for boon in turn.whole.boons.values():
        if boon.source == roll.id:
            turn.emit(Removed(boon.id))
    if recent and recent.taken:
        past = past or past_roll(history, roll, history.standing[-1])
    if past:
        for offer, entry in reversed(_taken(history, past, still_offered=bool(recent))):
            for event in entry.events:
                _take_back(turn, roll, recent, offer, event, entry)
        # A roll that was too great to finish may have been made the start of a task.
        for tracker in turn.state.trackers.values() if past.results[0].outmatched else ():
            if tracker.id not in (was.toward, roll.toward) and tracker.mark(roll.id):
                put_mark(turn, tracker, Mark(roll.id, amended.outcome, roll.who))
    if was.toward != roll.toward or roll.helps:
        uncount_roll(turn, was)
    if recent or not (past and roll.helps and _too_late_to_help(turn, past, roll)):
        follow(turn, amended)
    if amended.approach.attack:
        from nightbany_tui.engine.play.attacks import land_again

        land_again(turn, was, amended)


def _come_to_the_same(one: Rolled, other: Rolled) -> bool:
    effects = {
        (r.outcome, r.toward, r.helps, r.approach.setup, r.approach.attack) for r in (one, other)
    }
    return len(effects) == 1


def _too_late_to_help(turn: Turn, past: PastRoll, roll: Rolled) -> bool:
    """Say whether the roll that was to be helped has been made, or its task or scene has ended."""
    if roll.toward and roll.toward not in turn.state.open_ids:
        return True
    return any(
        (isinstance(event, Began) and not roll.toward)
        or (
            isinstance(event, Rolled)
            and not event.amended
            and event.who == roll.helps
            and roll.toward in (0, event.toward)
        )
        for entry in entries_after(turn.history, past.entry)
        for event in entry.events
    )


def _result_in(entry: Entry, roll: int) -> Rolled | None:
    results = (e for e in reversed(entry.events) if isinstance(e, Rolled) and e.id == roll)
    return next(results, None)


def _taken(history: History, past: PastRoll, *, still_offered: bool) -> list[tuple[str, Entry]]:
    """List the offers that were taken from a roll, and not taken back, with their entries."""
    first, seen = past.results[0], 0
    taken: list[tuple[str, Entry]] = []
    for entry in entries_after(history, past.entry):
        if not still_offered and any(e.secret == first.secret for e in rolls_made_in(entry)):
            break
        if _result_in(entry, first.id):
            taken, seen = [], seen + 1
            continue
        offers = (e for e in entry.events if isinstance(e, Took) and e.roll in (0, first.id))
        taken += [(took.offer, entry) for took in offers]
    later = pairwise(past.results[seen:])
    undone = any(b.amended == "corrected" and not _come_to_the_same(a, b) for a, b in later)
    return [] if undone else taken


def _take_back(
    turn: Turn, roll: Rolled, recent: RecentRoll | None, offer: str, event: Event, entry: Entry
) -> None:
    state = turn.state
    who = state.characters.get(roll.who)
    match offer, event:
        case _, Counted() if who and event.who in (who.id, STASH):
            if held := (payer := state.sheet(event.who)).counter(event.counter):
                change_counter(turn, payer, held.name, max(event.before - event.after, -held.value))
        case "wound", Made(thing=wound) if wound.id in state.conditions:
            turn.remove(state.conditions[wound.id])
        case "wound", Edited(kills=True) if who:
            turn.edit(who, alive=True)
        case "break", Edited() if attack := roll.approach.attack:
            from nightbany_tui.engine.play.attacks import set_broken

            set_broken(turn, attack, False)
        case "instead", Rolled(amended="rerolled"):
            _restore(turn, event, entry)
        case "instead", Marked(tracker=group, mark=mark) if mark.faces and group in state.trackers:
            # Older saves hold a teammate's reroll only as a mark.
            was = recent and recent.tracker and recent.tracker.mark(mark.source)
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
