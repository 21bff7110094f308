"""Moving the clock, which runs every test that falls due."""

from collections.abc import Callable

from msgspec.structs import replace

from nightbany_tui.engine.log.turn import Turn
from nightbany_tui.engine.model.events import Tested, Ticked, Waited
from nightbany_tui.engine.model.state import State
from nightbany_tui.engine.model.things import Task
from nightbany_tui.engine.play.clocks import run_clocks, until_full
from nightbany_tui.engine.play.forecasts import rolls_owed
from nightbany_tui.rules.bany import Pool
from nightbany_tui.rules.conditions.body import Body, Due, Phase, first_dues, timetable
from nightbany_tui.rules.dice import FaceNeeded
from nightbany_tui.rules.nightsky import Check
from nightbany_tui.support.refusal import Refusal
from nightbany_tui.support.text import count

MOST_TESTS = 5_000


def coming_tests(state: State) -> list[Due]:
    bodies = (state.body(each.id) for each in state.in_play)
    return sorted(due for body in bodies for due in first_dues(body, state.minute))


def pass_time(
    turn: Turn, minutes: int, stop: Callable[[State], bool] | None = None, *, waiting: bool = False
) -> None:
    """Move the clock on. With `stop`, it halts after the minute in which that first holds.

    If the party is only `waiting`, it also halts when a clock fills, even a hidden one.
    """
    with turn.among_secrets():
        start = turn.state.minute
        _pass_time(turn, min([minutes, *until_full(turn.state)]) if waiting else minutes, stop)
        end = turn.state.minute
        earlier = len(turn.events)
        run_clocks(turn, start, end, cut_short=waiting and end < start + minutes)
    stops = [each for each in turn.events[earlier:] if isinstance(each, Ticked) and each.ends_wait]
    if stops and all(each.secret for each in stops):
        turn.note("The wait stops early.")


def _pass_time(turn: Turn, minutes: int, stop: Callable[[State], bool] | None) -> None:
    before = turn.state
    until = before.minute + minutes
    first = coming_tests(before)
    hazards = [due.trial.every for due in first if due.trial and due.phase is Phase.HAZARD]
    if not stop and sum(minutes // every for every in hazards) > MOST_TESTS:
        raise _too_long()
    turn.open_ended |= stop is not None
    if not turn.rehearsal:
        until = _run_tests(turn, first, until, stop)
    turn.emit(Waited(before.minute, until))
    for task in before.open_trackers:
        if isinstance(task, Task) and turn.state.playing(task.owner):
            owed = rolls_owed(turn.state, task)
            if owed > rolls_owed(before, task):
                turn.note(f"{task.name}: {count(owed, 'roll')} now due.", task.id)


def _run_tests(
    turn: Turn, first: list[Due], until: int, stop: Callable[[State], bool] | None
) -> int:
    bodies = {due.who: turn.state.body(due.who) for due in first}
    for tests, due in enumerate(timetable(first, until, lambda due: bodies[due.who].faces(due))):
        if due.minute > until:
            break
        if tests >= MOST_TESTS:
            raise _too_long()
        body = bodies[due.who]
        if (after := _test(turn, body, due)) is not body:
            with turn.among_secrets(hidden_cause=bool(turn.state.hidden.get(due.id))):
                _record(turn, due, body, after)
            # Only a new condition's id is worth a search of everyone's conditions.
            begun = any(not each.id for each in after.conditions)
            bodies[due.who] = turn.state.body(due.who) if begun else after
            if stop and stop(turn.state):
                until = due.minute
    return until


def _test(turn: Turn, body: Body, due: Due) -> Body:
    if due.trial is None:
        return body.after(due, passed=True)
    way, hazard = body.way(due.trial), due.phase is Phase.HAZARD
    secret = due.id in turn.state.hidden
    try:
        # To ask for a real die in a public line would give a hidden test away.
        unasked = secret and not turn.secret
        cast = way.cast(turn.random_source() if unasked else turn.dice("", ladder=True))
    except FaceNeeded as need:  # Its purpose is put into words only when a die is wanted.
        raise FaceNeeded(need.sides, _purpose(turn.state, due, way), timed=True) from None
    passed = cast.outcome.succeeds
    after = body.after(due, passed)
    had = {each.id: each.stacks for each in body.conditions}
    restacked = [(c.id, c.stacks) for c in after.conditions if had.get(c.id, c.stacks) != c.stacks]
    result = cast.faces[0], cast.total, way.target, passed, hazard, way.attribute
    condition, stacks = next(iter(restacked), (0, 0))
    turn.emit(Tested(due.who, due.minute, due.name, *result, condition, stacks, secret=secret))
    return after


def _purpose(state: State, due: Due, way: Pool | Check) -> str:
    """Say whose die is wanted, why, and what it has to show."""
    least = way.target - way.modifier
    needs = "can't pass" if least > way.sides else f"needs {max(least, 1)} or more"
    aim = f"{'resist' if due.phase is Phase.HAZARD else 'recover from'} {due.name}"
    return f"{state.name(due.who)} to {aim} ({state.moment(due.minute)}): {needs}"


def _record(turn: Turn, due: Due, before: Body, after: Body) -> None:
    remaining = {each.id: each for each in after.conditions}
    for each in before.conditions:
        if each.id not in remaining:
            turn.remove(each, "healed" if due.trial else "expired")
    if begun := remaining.get(0):
        turn.make(replace(begun, since=due.minute, mends_from=due.minute))
    if not after.alive:
        turn.edit(turn.state.characters[due.who], alive=False)


def _too_long() -> Refusal:
    return Refusal(f"That would take over {MOST_TESTS:,} tests. Wait a shorter time, or shelter.")
