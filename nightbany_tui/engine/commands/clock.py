"""Letting time pass."""

from nightbany_tui.engine.outlook import until_next_roll
from nightbany_tui.engine.slots import (
    SPAN,
    TEXT,
    suggesting,
    words,
)
from nightbany_tui.engine.state import State
from nightbany_tui.engine.timekeeping import coming_tests, pass_time
from nightbany_tui.engine.turn import Turn
from nightbany_tui.engine.verbs import topic
from nightbany_tui.rules.clock import DAY, read_moment, read_span
from nightbany_tui.rules.injury import Phase
from nightbany_tui.rules.refusal import Refusal
from nightbany_tui.rules.text import fold

verb = topic("Ledger")

LONGEST_VIGIL = 30 * DAY
_UNTIL = suggesting(TEXT, lambda state: (*SPAN.choices(state), "next", "healed"))


@verb(
    "/wait 3h",
    words(
        "time",
        _UNTIL,
        "A length of time, or an hour such as 20:00; next, for whatever is next due; or healed",
    ),
    rolls=True,
)
def wait(turn: Turn, time: str) -> None:
    """Let time pass on the clock, running each test that falls due. Or wait `until 20:00`."""
    state, until = turn.state, fold(time).removeprefix("until ")
    coming = coming_tests(state)
    if until and "next".startswith(until):
        waits = [due.minute - state.minute for due in coming[:1]]
        waits += filter(None, (until_next_roll(state, each) for each in state.open_trackers))
        if not waits:
            raise Refusal("No test is coming, and no downtime roll.")
        pass_time(turn, min(waits))
    elif "healed".startswith(until) and len(until) > 1:
        if all(due.phase is Phase.HAZARD for due in coming):
            raise Refusal("No one has a condition that is mending.")
        pass_time(turn, LONGEST_VIGIL, stop=lambda now: _healed_or_died(state, now))
    elif ":" in until:
        pass_time(turn, _time_until(state, until))
    else:
        pass_time(turn, read_span(time))


def _time_until(state: State, moment: str) -> int:
    """Without a day, it is the next time that the clock shows that hour."""
    minutes = read_moment(moment) - state.rules.start - state.minute
    if "day" not in moment:
        minutes %= DAY
    if minutes <= 0:
        raise Refusal(f"It is already {state.moment()}.")
    return minutes


def _healed_or_died(before: State, now: State) -> bool:
    healed = any(each not in now.conditions for each in before.conditions)
    return healed or len(now.party) < len(before.party)
