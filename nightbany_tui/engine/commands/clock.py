"""Letting time pass."""

import re

from nightbany_tui.engine.names import pick_word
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
        "How long; an hour, such as 20:00; next, for what is next due; or healed",
    ),
    rolls=True,
)
def wait(turn: Turn, time: str) -> None:
    """Let time pass on the clock, running each test that falls due. Or wait `until 20:00`."""
    state, until = turn.state, fold(time).removeprefix("until ")
    word, _, which = until.partition(" ")
    if until and "next".startswith(until):
        waits = [due.minute - state.minute for due in coming_tests(state)[:1]]
        waits += filter(None, (until_next_roll(state, each) for each in state.open_trackers))
        if not waits:
            raise Refusal("No test is coming, and no downtime roll.")
        pass_time(turn, min(waits))
    elif "healed".startswith(word) and len(word) > 1:
        _wait_to_heal(turn, which)
    elif re.search(r"^until (?![0-9.]+\s*[mhdwy])|:|[ap]m$|noon|midnight", fold(time)):
        pass_time(turn, _time_until(state, until))
    else:
        pass_time(turn, read_span(time))


def _wait_to_heal(turn: Turn, which: str) -> None:
    """Until any condition ends, or one called `which`; or until someone dies."""
    state = turn.state
    mending = [each for who in state.party for each in state.body(who.id).mending]
    if not mending:
        raise Refusal("No one has a condition that is mending.")
    if which:
        name = pick_word(which, dict.fromkeys(each.name for each in mending), "mending condition")
        mending = [each for each in mending if each.name == name]

    def over(now: State) -> bool:
        healed = any(each.id not in now.conditions for each in mending)
        return healed or len(now.party) < len(state.party)

    pass_time(turn, LONGEST_VIGIL, stop=over)


def _time_until(state: State, moment: str) -> int:
    """Without a day, it is the next time that the clock shows that hour."""
    minutes = read_moment(moment) - state.rules.start - state.minute
    if "day" not in moment:
        minutes = minutes % DAY or DAY
    if minutes <= 0:
        raise Refusal(f"That hour has gone: it is {state.moment()}.")
    return minutes
