"""Counting rolls toward tasks and groups, and ending them."""

from msgspec.structs import replace

from nightbany_tui.engine.log.turn import Turn
from nightbany_tui.engine.model.events import Closed, Marked, Removed, Rolled
from nightbany_tui.engine.model.state import State
from nightbany_tui.engine.model.things import Character, Group, Mark, Task, Tracker, stake
from nightbany_tui.engine.play.checks import check_free
from nightbany_tui.engine.play.forecasts import (
    forecast,
    rolls_made,
    rolls_owed,
    step_of,
    turns_left,
    until_next_roll,
    with_another_round,
)
from nightbany_tui.engine.play.recounting import step_task
from nightbany_tui.engine.play.timekeeping import pass_time
from nightbany_tui.rules.clock import span_words
from nightbany_tui.rules.groups import MOST_MEMBERS
from nightbany_tui.rules.ladder import LADDER_TOP, SUCCESS
from nightbany_tui.rules.tasks import minion_after
from nightbany_tui.support.quoting import quote
from nightbany_tui.support.refusal import Refusal
from nightbany_tui.support.text import fold, percent

HOPELESS = 0.05
MOST_OPEN = 200


def begin(turn: Turn, tracker: Tracker) -> None:
    """Set up a task or group, and say so if it can hardly be won, or wants another round."""
    state = turn.state
    if len(state.open_ids) >= MOST_OPEN:
        raise Refusal(f"At most {MOST_OPEN} tasks and groups can be open. /finish some.")
    check_free(tracker.name, (each.name for each in state.open_trackers), "a task or group")
    if turns_left(state, tracker) == 0:
        raise Refusal(f"{tracker.name}'s deadline leaves no time for a single roll.")
    turn.make(tracker)
    chance = forecast(turn.state, tracker).success
    if chance < HOPELESS:
        verdict = f"can hardly be won ({percent(chance)})" if chance else "can't be won"
        turn.note(f"{tracker.name} {verdict} as it is set up.")
    if isinstance(tracker, Group) and (better := with_another_round(turn.state, tracker)):
        line = f"/adjust {quote(tracker.name)} rounds:{tracker.rounds + 1}"
        change = f"from {percent(chance)} to {percent(better)}"
        turn.note(f"Another round would raise its chance {change}: {line}")


def join(turn: Turn, group: Tracker, who: Character) -> None:
    """Add a member to an open group. The rounds that they missed count neither way."""
    if not isinstance(group, Group):
        raise Refusal(f"{group.name} isn't a group, so there is no need to join it.")
    if not group.open:
        raise Refusal(f"{group.name} has ended. Reopen it first, with more rounds.")
    if len(group.members) >= MOST_MEMBERS:
        raise Refusal(f"A group has at most {MOST_MEMBERS} members.")
    check_new_member(turn.state, group, who)
    missed = (*map(group.rounds_missed, range(len(group.members))), group.rounds_done)
    turn.edit(group, members=(*group.members, who.id), missed=missed if any(missed) else ())


def check_new_member(state: State, group: Group, who: Character) -> None:
    if who.id in state.hidden and group.id not in state.hidden:
        raise Refusal(f"The players can see {group.name}, and not {who.name}. /reveal them first.")
    if who.id in group.members:
        raise Refusal(f"{who.name} is already in {group.name}.")


def check_turn(state: State, tracker: Tracker, who: int) -> None:
    """Refuse a roll that isn't this roller's to make."""
    name = state.name(who) or "The oracle"
    if isinstance(tracker, Group):
        if who not in tracker.members:
            line = f" To add them: /adjust {quote(tracker.name)} join:{quote(name)}" if who else ""
            raise Refusal(f"{name} isn't a member of {tracker.name}.{line}")
        if who not in tracker.waiting:
            waiting = ", ".join(map(state.name, tracker.waiting))
            raise Refusal(
                f"{name} has rolled in this round of {tracker.name}. Still to roll: {waiting}."
            )
    elif tracker.kind == "downtime":
        if who != tracker.owner:
            raise Refusal(f"{tracker.name} is {state.name(tracker.owner)}'s downtime.")
        if not rolls_owed(state, tracker):
            wait = until_next_roll(state, tracker) or tracker.time
            raise Refusal(f"No roll is due on {tracker.name} yet. /wait {span_words(wait)} first.")


def count_roll(turn: Turn, roll: Rolled) -> None:
    """Mark a roll on its tracker. A new one then takes its time; an amended one already has."""
    tracker = turn.state.trackers[roll.toward]
    earlier = tracker.mark(roll.id)
    mark = Mark(roll.id, roll.outcome, roll.who)
    if isinstance(tracker, Group):
        seat = earlier.seat if earlier else tracker.members.index(roll.who)
        mark = replace(mark, seat=seat, void=bool(earlier and earlier.void))
    if roll.approach.setup:
        unseen = turn.secret and tracker.id not in turn.state.hidden
        effect = ((not unseen and roll.question) or "an opening") if roll.outcome.succeeds else ""
        mark = replace(mark, spare=True, setup=effect, softens=bool(effect))
    (put_mark if earlier or roll.amended else add_mark)(turn, tracker, mark)


def add_mark(turn: Turn, tracker: Tracker, mark: Mark, spent: int = 0) -> None:
    """Add a mark, and then move the clock; in a group, only once the round is over.

    `spent` is how much of the time has already passed.
    """
    put_mark(turn, tracker, mark)
    minutes = tracker.time - spent
    if tracker.kind == "adventure" and tracker.due:
        minutes = min(minutes, tracker.due - turn.state.minute)
    if minutes <= 0 or tracker.kind == "downtime":
        return
    if isinstance(tracker, Task) or len(tracker.waiting) == 1:
        pass_time(turn, minutes)


def put_mark(turn: Turn, tracker: Tracker, mark: Mark, *, off: bool = False) -> None:
    """Add a mark, or replace or take `off` one from the same source, and work out progress."""
    state = turn.state
    tracker = state.trackers[tracker.id]
    if isinstance(tracker, Group):
        others = tuple(each for each in tracker.marks if each.source != mark.source)
        after = replace(tracker, marks=others if off else (*others, mark)).tally()
        turn.emit(Marked(tracker.id, tracker.progress, after, mark, off))
    else:
        step_task(turn, tracker, mark, off=off)
    settle(turn, state, tracker)


def uncount_roll(turn: Turn, roll: Rolled) -> None:
    """Take a roll off its tracker. In a group's earlier round, it leaves its turn used up."""
    tracker = turn.state.trackers.get(roll.toward)
    if tracker and (mark := tracker.mark(roll.id)):
        off = isinstance(tracker, Task) or mark in _latest_round(tracker)
        put_mark(turn, tracker, replace(mark, void=True), off=off)


def _latest_round(group: Group) -> tuple[Mark, ...]:
    """Return the marks of the last round that has any, unless someone has joined since it ended."""
    if group.this_round or max(group.missed, default=0) >= group.rounds_done:
        return group.this_round
    return group.marks[-len(group.members) :]


def finished_by_hand(state: State, tracker: Tracker) -> bool:
    return not tracker.open and not why_over(state, tracker)


def settle(turn: Turn, before: State, tracker: Tracker) -> None:
    """Work out again the ending of one that has changed. A player's own /finish always stands."""
    if tracker.open:
        return
    changed = turn.state.trackers[tracker.id]
    if (why := why_over(turn.state, changed)) or finished_by_hand(before, tracker):
        close(turn, changed, why)
    else:
        reopen(turn, changed)


def reopen(turn: Turn, tracker: Tracker) -> None:
    state = turn.state
    if any(fold(each.name) == fold(tracker.name) for each in state.open_trackers):
        raise Refusal(f"That would reopen {tracker.name}, and another has its name. Rename one.")
    if any(who not in state.characters for who in tracker.rollers):
        raise Refusal(f"{tracker.name} can't be reopened: someone in it has left the campaign.")
    turn.edit(tracker, open=True)
    adventure = turn.state.trackers.get(tracker.adventure)
    if adventure and (scene := adventure.mark(tracker.id)):
        put_mark(turn, adventure, replace(scene, void=True))


def close(turn: Turn, tracker: Tracker, why: str) -> None:
    """End a task or group. If it is a scene, its result counts as one roll of its adventure."""
    outcome = tracker.outcome
    turn.emit(Closed(tracker.id, outcome, why, stake(tracker.stakes, outcome)))
    if isinstance(tracker, Group) and not all(each.outcome for each in tracker.subgoals):
        turn.note(f"Share {tracker.name}'s successes and failures out with /subgoal.", tracker.id)
    for scene in turn.state.open_trackers:
        if scene.adventure == tracker.id:
            advice = f"{scene.name} goes on, but can no longer count for {tracker.name}."
            turn.note(advice, scene.id, tracker.id)
    count_scene(turn, tracker)


def count_scene(turn: Turn, scene: Tracker) -> None:
    """Count a finished task or group as one roll of its adventure, if it has one."""
    if not (adventure := turn.whole.trackers.get(scene.adventure)):
        return
    with turn.among_secrets():
        in_time = bool(scene.time) and turn.state.minute == adventure.due
        if adventure.mark(scene.id):
            put_mark(turn, adventure, Mark(scene.id, scene.outcome))
        elif adventure.open and (in_time or not why_over(turn.state, adventure)):
            turns = scene.rounds_done if isinstance(scene, Group) else len(scene.marks)
            add_mark(turn, adventure, Mark(scene.id, scene.outcome), spent=turns * scene.time)


def end_finished(turn: Turn) -> None:
    """Close whatever is over. Scenes go before adventures, as they count toward them."""
    while over := [
        (tracker, why)
        for tracker in turn.state.open_trackers
        if (why := why_over(turn.state, tracker))
    ]:
        close(turn, *min(over, key=lambda each: each[0].kind == "adventure"))


def note_absences(turn: Turn) -> None:
    """Say what is left waiting on someone who has just died or retired."""
    before, state = turn.history.state, turn.state
    for who in before.in_play if before.characters is not state.characters else ():
        if not state.playing(who.id):
            for tracker in state.open_trackers:
                if who.id in tracker.rollers:
                    turn.note(absence_words(tracker, who.name), tracker.id)


def absence_words(tracker: Tracker, name: str) -> str:
    remedy = "/replace or /void them" if isinstance(tracker, Group) else "/finish it"
    return f"{tracker.name} still counts on {name}: {remedy}."


def drop_stale_boons(turn: Turn) -> None:
    """Remove the boons of finished tasks, which were kept in case a last roll was amended."""
    for boon in turn.whole.boons.values():
        if not turn.whole.in_force(boon):
            turn.emit(Removed(boon.id, "withdrawn"))


def why_over(state: State, tracker: Tracker) -> str:
    """Say why a task or group can go no further, or return nothing if it can."""
    if isinstance(tracker, Group):
        if tracker.rounds_done >= tracker.rounds:
            return "everyone has rolled"
    elif tracker.progress == LADDER_TOP:
        return "complete"
    elif tracker.progress >= SUCCESS and _felled(state, tracker):
        return "one success was enough"
    elif tracker.rolls and rolls_made(tracker) >= tracker.rolls:
        return "out of rolls"
    if turns_left(state, tracker) != 0:
        return ""
    early = tracker.due > state.minute and tracker.kind != "downtime"
    return f"no time for another {tracker.turn_name}" if early else "out of time"


def _felled(state: State, task: Task) -> bool:
    blows = (mark for mark in task.marks if mark.increments)
    return any(step_of(state, task, mark.who) is minion_after for mark in blows)
