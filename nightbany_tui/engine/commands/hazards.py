"""Hazards, shelter, and the clock."""

from msgspec.structs import replace

from nightbany_tui.engine import harm
from nightbany_tui.engine.names import matches, pick
from nightbany_tui.engine.slots import (
    AILMENT,
    HAZARD,
    NAME,
    PEOPLE,
    SPAN,
    TEXT,
    TRIAL,
    number,
    option,
    suggesting,
    word,
    words,
)
from nightbany_tui.engine.state import State
from nightbany_tui.engine.things import Character
from nightbany_tui.engine.timekeeping import coming_tests, pass_time
from nightbany_tui.engine.turn import Turn
from nightbany_tui.engine.verbs import topic
from nightbany_tui.rules.ailments import Ailment, Hazard, Trial
from nightbany_tui.rules.clock import DAY, read_span
from nightbany_tui.rules.injury import Exposure, Phase
from nightbany_tui.rules.refusal import Refusal
from nightbany_tui.rules.text import fold

verb = topic("Ledger")

LONGEST_VIGIL = 30 * DAY

_EXPOSED = suggesting(NAME, lambda s: list(dict.fromkeys(e.name for e in s.exposures.values())))
_UNTIL = suggesting(TEXT, lambda state: (*SPAN.choices(state), "next", "healed"))


@verb(
    "/expose party hypothermia every:15m",
    word("who", PEOPLE),
    words("hazard", HAZARD),
    option("every", SPAN, "Another interval between tests"),
    option("dc", number(0, 99), "Another difficulty"),
)
def expose(
    turn: Turn, who: list[Character], hazard: Hazard, every: int = 0, dc: int | None = None
) -> None:
    """Expose someone, or the party, to a hazard: a test each interval, until they shelter."""
    trial = hazard.trial
    difficulty = trial.difficulty if dc is None else dc
    hazard = replace(hazard, trial=Trial(trial.attribute, difficulty, every or trial.every))
    now = turn.state.minute
    for character in who:
        exposures = turn.state.body(character.id).exposures
        earlier = next((each for each in exposures if each.name == hazard.name), None)
        if earlier is None:
            turn.make(Exposure(turn.new_id(), character.id, hazard, now))
        elif earlier.hazard != hazard:
            turn.edit(earlier, hazard=hazard, since=now)


@verb(
    "/shelter party",
    word("who", PEOPLE),
    words("hazard", _EXPOSED, "Every hazard, if none is given", required=False),
)
def shelter(turn: Turn, who: list[Character], hazard: str = "") -> None:
    """Stop a hazard's tests. Its stacks stay, and begin to mend."""
    state = turn.state
    exposures = [(each.name, each) for one in who for each in state.body(one.id).exposures]
    if not exposures:
        raise Refusal("There is nothing to shelter from.")
    if hazard:
        hazard = pick(hazard, list({name: name for name, _ in exposures}.items()), "hazard")
    for _, exposure in matches(hazard, exposures):
        turn.remove(exposure, "sheltered")
        for condition in state.body(exposure.who).conditions:
            if condition.hazard == exposure.name:
                turn.edit(condition, mends_from=state.minute)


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


@verb(
    "/hazard Miasma test:vit,12,1h gives:Weakened",
    words("name", NAME),
    option("test", TRIAL, "While exposed: attribute, difficulty, interval", required=True),
    option("gives", AILMENT, "The condition that each failure stacks", required=True),
    option("about", TEXT, "A line to say what it is"),
)
def define_hazard(turn: Turn, name: str, test: Trial, gives: str, about: str = "") -> None:
    """Define a hazard for this campaign."""
    if isinstance(harm.definitions(turn.state).get(fold(name)), Ailment):
        raise Refusal(f"{name} is a condition. Give the hazard a name of its own.")
    ailment = pick(gives, [(each.name, each) for each in harm.ailments(turn.state)], "condition")
    harm.define(turn, Hazard(name, test, ailment, about=about))
