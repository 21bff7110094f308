"""Moving the clock, which runs every test that falls due."""

from collections.abc import Callable

from msgspec.structs import replace

from nightbany_tui.engine.log.turn import Turn
from nightbany_tui.engine.model.events import Tested, Waited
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
        run_clocks(turn, start, end, cut_short=waiting and end < start + minutes)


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
    tested: list[Tested] = []  # Most change only a count of stacks, so they are emitted together.
    for tests, due in enumerate(timetable(first, until, lambda due: bodies[due.who].faces(due))):
        if due.minute > until:
            break
        if tests >= MOST_TESTS:
            raise _too_long()
        body = bodies[due.who]
        if due.trial:
            after, test = _test(turn, body, due, body.way(due.trial))
            tested.append(test)
        else:
            after = body.after(due, passed=True)
        bodies[due.who] = after
        begins_or_ends = len(after.conditions) != len(body.conditions) or not after.alive
        if begins_or_ends or (stop and after is not body):
            turn.emit(*tested)
            tested.clear()
            with turn.among_secrets(hidden_cause=bool(turn.whole.hidden.get(due.id))):
                bodies[due.who] = _record(turn, due, body, after)
            if stop and stop(turn.state):
                until = due.minute
    turn.emit(*tested)
    return until


def _test(turn: Turn, body: Body, due: Due, way: Pool | Check) -> tuple[Body, Tested]:
    """Roll a test, and return the body that it leaves, with its event."""
    secret = due.id in turn.whole.hidden
    try:
        # To ask for a real die in a public line would give a hidden test away.
        unasked = secret and not turn.secret
        cast = way.cast(turn.random_source() if unasked else turn.dice("", ladder=True))
    except FaceNeeded as need:  # Its purpose is put into words only when a die is wanted.
        raise FaceNeeded(need.sides, _purpose(turn.state, due, way), timed=True) from None
    passed, hazard = cast.outcome.succeeds, due.phase is Phase.HAZARD
    after = body.after(due, passed)
    pairs = zip(body.conditions, after.conditions, strict=False)
    restacked = [(now.id, now.stacks) for was, now in pairs if now is not was and now.id == was.id]
    result = cast.faces[0], cast.total, way.target, passed, hazard, way.attribute
    condition, stacks = restacked[0] if restacked else (0, 0)
    return after, Tested(due.who, due.minute, due.name, *result, condition, stacks, secret=secret)


def _purpose(state: State, due: Due, way: Pool | Check) -> str:
    """Say whose die is wanted, why, and what it has to show."""
    least = way.target - way.modifier
    needs = "can't pass" if least > way.sides else f"needs {max(least, 1)} or more"
    aim = f"{'resist' if due.phase is Phase.HAZARD else 'recover from'} {due.name}"
    return f"{state.name(due.who)} to {aim} ({state.moment(due.minute)}): {needs}"


def _record(turn: Turn, due: Due, before: Body, after: Body) -> Body:
    """Emit the conditions that have begun or ended, and any death. Return the body, with ids."""
    remaining = {each.id: each for each in after.conditions}
    for each in before.conditions:
        if each.id not in remaining:
            turn.remove(each, "healed" if due.trial else "expired")
    if begun := remaining.get(0):
        remaining[0] = turn.make(replace(begun, since=due.minute, mends_from=due.minute))
    if not after.alive:
        turn.edit(turn.state.characters[due.who], alive=False)
    return replace(after, conditions=tuple(remaining.values()))


def _too_long() -> Refusal:
    return Refusal(f"That would take over {MOST_TESTS:,} tests. Wait a shorter time, or shelter.")
