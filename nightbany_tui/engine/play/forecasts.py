"""Where a task or group stands: what is left to spend, and how it is likely to end."""

from collections import deque
from collections.abc import Iterator
from fractions import Fraction
from math import ceil

from msgspec.structs import replace

from nightbany_tui.engine.model.state import State
from nightbany_tui.engine.model.things import Approach, Group, Task, Tracker
from nightbany_tui.engine.play.dice_plan import plan, unusable_traits
from nightbany_tui.engine.systems import system_of
from nightbany_tui.rules.groups import MOST_ROUNDS, Seat, forecast_group
from nightbany_tui.rules.ladder import Odds, ladder_odds
from nightbany_tui.rules.roll_methods import Settled, odds_of
from nightbany_tui.rules.tasks import (
    Forecast,
    Step,
    forecast_task,
    minion_after,
    one_more,
    progress_after,
)
from nightbany_tui.support.text import fold

MOST_ROLLS = 200
POOR_CHANCE = Fraction(1, 3)
HORIZON = 500  # The most rolls that a forecast steps through.
ASSUMPTION = "if everyone rolls as they last did and takes the default results"

# A state can't be hashed, but is quick to compare, as states share most of their parts.
_latest_forecasts: deque[tuple[tuple[Tracker, State], Forecast]] = deque(maxlen=4)


def turns_left(state: State, tracker: Tracker) -> int | None:
    """Count the rolls left in a task, or the rounds in a group. Return None if there is no end."""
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
    """Count the rolls that are due on downtime, where one falls due as each period passes."""
    if task.kind != "downtime" or not task.open:
        return 0
    owed = (state.minute - task.since) // task.time - len(task.marks)
    left = turns_left(state, task)
    return max(owed if left is None else min(owed, left), 0)


def until_next_roll(state: State, tracker: Tracker) -> int | None:
    """Return the minutes until another roll falls due on downtime, if one will."""
    if (
        not isinstance(tracker, Task)
        or tracker.kind != "downtime"
        or not state.playing(tracker.owner)
    ):
        return None
    if turns_left(state, tracker) == rolls_owed(state, tracker):
        return None
    return tracker.time - (state.minute - tracker.since) % tracker.time


def next_roller(state: State, task: Task) -> int:
    """Return whoever last rolled toward a task and still can.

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
    """Return how they last rolled toward it; or before that, one plain die, or its usual test."""
    character = state.characters.get(who)
    approach = dict(tracker.habits).get(who)
    if approach is None:
        approach = Approach(base=1 if character and character.detailed else None)
    lost = unusable_traits(state, character, approach.traits) if character else approach.traits
    return replace(
        approach,
        traits=tuple(name for name in approach.traits if name not in lost),
        helpers=tuple(helper for helper in approach.helpers if state.playing(helper)),
        spend="",
        setup=False,
    )


def lacks_test(state: State, tracker: Tracker, who: int) -> bool:
    """Say whether nothing tells which attribute a character is to test toward a tracker."""
    if not _has_scores(state, who) or tracker.test.attribute:
        return False
    return not dict(tracker.habits).get(who, Approach()).attribute


def _has_scores(state: State, who: int) -> bool:
    """Say whether someone has attributes to go by. Players don't know a private sheet's."""
    character = state.characters.get(who)
    return bool(character and character.base)


def with_another_round(state: State, group: Group) -> Fraction | None:
    """For a new group whose chance is poor, return its chance with one more round, if better."""
    if not group.open or group.marks or group.rounds >= MOST_ROUNDS:
        return None
    if (chance := forecast(state, group).success) >= POOR_CHANCE:
        return None
    longer = forecast(state, replace(group, rounds=group.rounds + 1)).success
    return longer if longer > chance else None


def caveats(state: State, tracker: Tracker) -> Iterator[str]:
    """Yield a sentence for each thing that a forecast leaves out, or has had to assume."""
    if not tracker.open:
        return
    if hazards := hazards_left_out(state, tracker):
        whom = (f"{name} ({', '.join(who)})" for name, who in hazards.items())
        yield f"This leaves out {' and '.join(whom)}, which could stop the work first."
    rollers = _rollers(state, tracker)
    for who in rollers:
        if attribute := _spent_attribute(state, tracker, who):
            score = state.body(who).score(attribute)
            yield f"{state.name(who)} can't roll, with {attribute} at {score}."
    for who in rollers if tracker.cost.amount else ():
        cost = tracker.cost.counter
        named = fold(cost) in map(fold, habit(state, tracker, who).traits)
        if named and state.stash_for(who).count(cost):
            yield f"It assumes that {state.name(who)} is handed {cost} from the stash, for its die."
    if untested := [state.name(who) for who in rollers if lacks_test(state, tracker, who)]:
        yield f"With no test given, it assumes the best attribute of {', '.join(untested)}."


def hazards_left_out(state: State, tracker: Tracker) -> dict[str, list[str]]:
    """Return the hazards that will test its rollers as its time passes, and whom each tests."""
    found: dict[str, list[str]] = {}
    if state.exposures and tracker.time:
        rollers = _rollers(state, tracker) or [each.id for each in state.party]
        for exposure in state.exposures.values():
            if exposure.who in rollers:
                found.setdefault(exposure.name, []).append(state.name(exposure.who))
    return found


def _rollers(state: State, tracker: Tracker) -> list[int]:
    """Return the characters whom a forecast expects to roll."""
    if isinstance(tracker, Task):
        rollers = [next_roller(state, tracker)]
    else:
        last_round = tracker.rounds_done + 1 >= tracker.rounds
        rollers = tracker.waiting if last_round else list(tracker.members)
    return [who for who in rollers if state.playing(who)]


def assumed(state: State, tracker: Tracker, who: int) -> Approach:
    """Return the approach that a forecast takes. With no test to go by, it is their best."""
    approach = habit(state, tracker, who)
    if lacks_test(state, tracker, who):
        attributes = system_of(state.characters[who]).attributes
        return replace(approach, attribute=max(attributes, key=state.body(who).score))
    return approach


def _spent_attribute(state: State, tracker: Tracker, who: int) -> str:
    """Name the attribute that they would test, if it has fallen too low to be used."""
    if not _has_scores(state, who):
        return ""
    approach = assumed(state, tracker, who)
    attribute = approach.attribute or tracker.test.attribute
    return attribute if state.body(who).score(attribute) <= 0 and not approach.force else ""


def forecast(state: State, tracker: Tracker) -> Forecast:
    """Forecast how a tracker will end. A line's preview, play and offers all ask the same."""
    for asked, found in tuple(_latest_forecasts):
        if asked == (tracker, state):
            return found
    _latest_forecasts.append(((tracker, state), found := _forecast(state, tracker)))
    return found


def _forecast(state: State, tracker: Tracker) -> Forecast:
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


def pushing_on(state: State, tracker: Tracker) -> Odds | None:
    """Return the odds of risking one more roll, for a task that could stop as a success."""
    if not (isinstance(tracker, Task) and tracker.open and tracker.outcome.succeeds):
        return None
    who = next_roller(state, tracker)
    if _affordable(state, tracker, who) == 0:
        return None
    odds, _ = _odds(state, tracker, who)
    return ladder_odds(one_more(tracker.progress, odds, step_of(state, tracker, who)))


def _affordable(state: State, tracker: Tracker, who: int) -> int | None:
    """Count the rolls that someone is able to make, or return None if nothing limits them."""
    if who and (not state.playing(who) or _spent_attribute(state, tracker, who)):
        return 0
    if not tracker.cost.amount:
        return None
    name = tracker.cost.counter
    own = state.characters[who].count(name) if who else 0
    return (own + state.stash_for(who).count(name)) // tracker.cost.amount


def _rolls_paid_for(state: State, group: Group, rounds: int) -> dict[int, int]:
    """Count each member's rolls to come. They draw on the one stash in the order of their seats."""
    name, price, waiting = group.cost.counter, group.cost.amount, group.waiting
    able = [who for who in group.members if _affordable(state, group, who) != 0]
    rolls = dict.fromkeys(group.members, 0)
    if not price:
        return rolls | {who: rounds - (who not in waiting) for who in able}
    own = {who: state.characters[who].count(name) for who in able if who}
    shared = state.stash.count(name)
    for number in range(rounds):
        for who in (each for each in able if number or each in waiting):
            short = max(price - own.get(who, 0), 0)
            if not short or short <= min(shared, state.stash_for(who).count(name)):
                own[who], shared = own.get(who, 0) - price + short, shared - short
                rolls[who] += 1
    return rolls


def step_of(state: State, task: Task, who: int) -> Step:
    """Return how a roll moves a task. A minion that is a tier up is as hard to end as a boss."""
    own_tier = state.characters[who].tier if who in state.characters else 0
    falls = task.kind == "minion" and (task.tier is None or task.tier <= own_tier)
    return minion_after if falls else progress_after


def _seats(state: State, group: Group, rounds: int) -> list[Seat]:
    seats = []
    waiting, points = group.waiting, group.points()
    paid_for = _rolls_paid_for(state, group, rounds)
    # A one-roll boon for anyone goes to the next to roll, and to no one after them.
    spent = replace(state, boons={k: b for k, b in state.boons.items() if b.who or not b.once})
    for seat, who in enumerate(group.members):
        first, later = _odds(state if who == waiting[0] else spent, group, who)
        rolls = paid_for[who]
        seats.append(Seat(points[seat], (first, *[later] * rolls)[:rolls]))
    return seats


def _odds(state: State, tracker: Tracker, who: int) -> tuple[Odds, Odds]:
    """Return the odds of their next roll, and of those after it."""
    if system_of(state.characters.get(who)).attributes and not _has_scores(state, who):
        who = 0  # With their sheet unseen, they count as the oracle's even chance.
    approach = assumed(state, tracker, who)
    first = plan(state, who, approach, tracker)
    later = plan(state, who, approach, tracker, later=True) if first.used else first
    return odds_of(first.way), odds_of(later.way)
