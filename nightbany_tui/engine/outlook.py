"""Where a task or group stands: what is left to spend, and how it is likely to end."""

from math import ceil

from msgspec.structs import replace

from nightbany_tui.engine.planning import plan
from nightbany_tui.engine.state import State
from nightbany_tui.engine.terms import trait_names
from nightbany_tui.engine.things import Approach, Group, Task, Tracker
from nightbany_tui.rules.groups import Seat, forecast_group
from nightbany_tui.rules.ladder import Odds
from nightbany_tui.rules.nightsky import ATTRIBUTES
from nightbany_tui.rules.tasks import (
    Forecast,
    Step,
    after_one_more,
    forecast_task,
    minion_after,
    progress_after,
)
from nightbany_tui.rules.ways import Settled, odds_of

MOST_ROLLS = 200
HORIZON = 500  # The most rolls that a forecast steps through.
ASSUMPTION = "if everyone rolls as they last did and takes the default results"


def turns_left(state: State, tracker: Tracker) -> int | None:
    """Rolls left in a task, or rounds in a group, by its limit and deadline. None for no end."""
    limits = []
    if isinstance(tracker, Group):
        limits.append(tracker.rounds - tracker.rounds_done)
    elif tracker.rolls:
        limits.append(tracker.rolls - rolls_made(tracker))
    if tracker.due and tracker.kind == "downtime":
        limits.append((tracker.due - tracker.since) // tracker.time - len(tracker.marks))
    elif tracker.due and tracker.time and tracker.kind == "adventure":
        # The last scene may be short, so that waiting for the final hour doesn't forfeit it.
        limits.append(ceil((tracker.due - state.minute) / tracker.time))
    elif tracker.due and tracker.time:
        limits.append((tracker.due - state.minute) // tracker.time)
    elif tracker.due and state.minute > tracker.due:
        limits.append(0)
    return max(min(limits), 0) if limits else None


def rolls_made(task: Task) -> int:
    return sum(not mark.void for mark in task.marks)


def rolls_owed(state: State, task: Task) -> int:
    """Downtime runs in the background: a roll falls due as each period of it passes."""
    if task.kind != "downtime" or not task.open:
        return 0
    owed = (state.minute - task.since) // task.time - len(task.marks)
    left = turns_left(state, task)
    return max(owed if left is None else min(owed, left), 0)


def until_next_roll(state: State, task: Tracker) -> int | None:
    """For downtime with a roll still to fall due, the minutes until it does."""
    if not isinstance(task, Task) or task.kind != "downtime" or not state.playing(task.owner):
        return None
    if turns_left(state, task) == rolls_owed(state, task):
        return None
    return task.time - (state.minute - task.since) % task.time


def next_roller(state: State, task: Task) -> int:
    """Whoever last rolled toward it and still can.

    Before anyone has, it is the only character in play, or whoever can best pay its cost.
    """
    if task.owner:
        return task.owner
    for who, _ in reversed(task.habits):
        if not who or state.playing(who):
            return who
    party = [each.id for each in state.party]
    if len(party) == 1 or task.cost.amount:
        return max(party, key=lambda who: _affordable(state, task, who) or 0, default=0)
    return 0


def habit(state: State, tracker: Tracker, who: int) -> Approach:
    """As they last rolled; before that, one plain die, or a test of their best attribute."""
    character = state.characters.get(who)
    approach = dict(tracker.habits).get(who)
    if approach is None:
        approach = Approach(base=1 if character and character.detailed else None)
    if character and character.base and not approach.attribute:
        approach = replace(approach, attribute=max(ATTRIBUTES, key=state.body(who).score))
    usable = set(trait_names(state, character)) if approach.traits else set()
    usable -= {trait.name for trait in character.traits if trait.out} if character else set()
    return replace(
        approach,
        traits=tuple(name for name in approach.traits if name in usable),
        helpers=tuple(helper for helper in approach.helpers if state.playing(helper)),
        spend="",
        setup=False,
    )


def forecast(state: State, tracker: Tracker) -> Forecast:
    left = turns_left(state, tracker) if tracker.open else 0
    if left == 0:
        return Forecast(odds_of(Settled(tracker.outcome)))
    if isinstance(tracker, Group):
        return forecast_group(tracker.scoring, _seats(state, tracker, left or 0))
    who = next_roller(state, tracker)
    limits = [each for each in (left, _affordable(state, tracker, who)) if each is not None]
    first, later = _odds(state, tracker, who)
    step = step_of(state, tracker, who)
    if not limits or min(limits) > MOST_ROLLS:
        endless = forecast_task(tracker.progress, first, later, None, step)
        # A limit of many times the rolls that it should take is as good as none.
        if not limits or (endless.rolls or 0) * 20 < min(limits):
            return endless
    return forecast_task(tracker.progress, first, later, min(HORIZON, *limits), step)


def pushing_on(state: State, task: Tracker) -> Odds | None:
    """For a task that could stop as a success, the odds of risking one more roll."""
    if not (isinstance(task, Task) and task.open and task.outcome.succeeds):
        return None
    who = next_roller(state, task)
    if _affordable(state, task, who) == 0:
        return None
    return after_one_more(task.progress, _odds(state, task, who)[0], step_of(state, task, who))


def _affordable(state: State, tracker: Tracker, who: int) -> int | None:
    """How many more rolls they are able to make. None if nothing of theirs limits it."""
    if who and not state.playing(who):
        return 0
    if not tracker.cost.amount:
        return None
    counter = state.characters[who].counter(tracker.cost.counter) if who else None
    return counter.value // tracker.cost.amount if counter else 0


def step_of(state: State, task: Task, who: int) -> Step:
    """How a roll moves this task. A minion that is a tier up is as hard to end as a boss."""
    own_tier = state.characters[who].tier if who in state.characters else 0
    falls = task.kind == "minion" and (task.tier is None or task.tier <= own_tier)
    return minion_after if falls else progress_after


def _seats(state: State, group: Group, rounds: int) -> list[Seat]:
    seats = []
    waiting, points = group.waiting, group.points()
    # A one-roll boon for anyone goes to the next to roll, and to no one after them.
    spent = replace(state, boons={k: b for k, b in state.boons.items() if b.who or not b.once})
    for seat, who in enumerate(group.members):
        first, later = _odds(state if who == waiting[0] else spent, group, who)
        rolls = rounds - (who not in waiting)
        if (affordable := _affordable(state, group, who)) is not None:
            rolls = min(rolls, affordable)
        seats.append(Seat(points[seat], (first, *[later] * rolls)[:rolls]))
    return seats


def _odds(state: State, tracker: Tracker, who: int) -> tuple[Odds, Odds]:
    """The odds of their next roll, and of those after it."""
    approach = habit(state, tracker, who)
    first = plan(state, who, approach, tracker)
    later = plan(state, who, approach, tracker, later=True) if first.used else first
    return odds_of(first.way), odds_of(later.way)
