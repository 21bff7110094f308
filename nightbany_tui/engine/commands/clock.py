"""Letting time pass."""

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
from nightbany_tui.rules.clock import DAY, read_span
from nightbany_tui.rules.injury import Phase
from nightbany_tui.rules.refusal import Refusal
from nightbany_tui.rules.text import fold

verb = topic("Ledger")

LONGEST_VIGIL = 30 * DAY
_UNTIL = suggesting(TEXT, lambda state: (*SPAN.choices(state), "next", "healed"))


@verb(
    "/wait 3h",
    words("time", _UNTIL, "A length of time; next, for the next test; or healed"),
    rolls=True,
)
def wait(turn: Turn, time: str) -> None:
    """Let time pass, running each test that falls due. `next` and `healed` wait for those."""
    state, until = turn.state, fold(time).removeprefix("until ")
    coming = coming_tests(state)
    if until and "next".startswith(until):
        if not coming:
            raise Refusal("No test is coming.")
        pass_time(turn, coming[0].minute - state.minute)
    elif "healed".startswith(until) and len(until) > 1:
        if all(due.phase is Phase.HAZARD for due in coming):
            raise Refusal("No one has a condition that is mending.")
        pass_time(turn, LONGEST_VIGIL, stop=lambda now: _healed_or_died(state, now))
    else:
        pass_time(turn, read_span(time))


def _healed_or_died(before: State, now: State) -> bool:
    healed = any(each not in now.conditions for each in before.conditions)
    return healed or len(now.party) < len(before.party)
