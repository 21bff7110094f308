"""Hazards and shelter."""

from msgspec.structs import replace

from nightbany_tui.engine.language.amounts import SPAN, TRIAL, amount
from nightbany_tui.engine.language.names import matching, pick_named, pick_word
from nightbany_tui.engine.language.slots import (
    AILMENT,
    HAZARD,
    NAME,
    NOUN,
    PEOPLE,
    TEXT,
    option,
    suggesting,
    word,
    words,
)
from nightbany_tui.engine.language.verbs import topic
from nightbany_tui.engine.log.turn import Turn
from nightbany_tui.engine.model.things import Character
from nightbany_tui.engine.play import harm
from nightbany_tui.rules.conditions.body import Exposure
from nightbany_tui.rules.conditions.definitions import Ailment, Hazard, Trial
from nightbany_tui.support.refusal import Refusal
from nightbany_tui.support.text import fold

verb = topic("Ledger")

_EXPOSED = suggesting(NAME, lambda state: state.exposures.values())


@verb(
    "/expose party hypothermia every:15m",
    word("who", PEOPLE),
    words("hazard", HAZARD),
    option("every", SPAN, "Another interval between tests"),
    option("dc", amount(0, 99), "Another difficulty"),
)
def expose(
    turn: Turn, who: list[Character], hazard: Hazard, every: int = 0, dc: int | None = None
) -> None:
    """Expose someone to a hazard, such as cold. They are tested regularly until they shelter."""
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
    """Take someone out of a hazard. The harm that it did starts to heal."""
    state = turn.whole
    exposures = turn.reach(
        lambda seen: [each for one in who for each in seen.body(one.id).exposures], every=not hazard
    )
    if not exposures:
        raise Refusal("There is nothing to shelter from. With secrets hidden, try /secret first.")
    if hazard:
        hazard = pick_word(hazard, dict.fromkeys(each.name for each in exposures), "hazard")
    for exposure in matching(hazard, exposures):
        turn.remove(exposure, "sheltered")
        for condition in state.body(exposure.who).conditions:
            if condition.hazard == exposure.name:
                turn.edit(condition, mends_from=state.minute)


@verb(
    "/hazard Miasma test:vit,12,1h gives:Weakened",
    words("name", NOUN),
    option("test", TRIAL, "While exposed: attribute, difficulty, interval", required=True),
    option("gives", AILMENT, "The condition that each failure adds", required=True),
    option("about", TEXT, "A line to say what it is"),
)
def define_hazard(turn: Turn, name: str, test: Trial, gives: str, about: str = "") -> None:
    """Define a hazard for this campaign."""
    if isinstance(harm.definitions(turn.state).get(fold(name)), Ailment):
        raise Refusal(f"{name} is a condition. Give the hazard a name of its own.")
    ailment = pick_named(gives, harm.ailments(turn.state), "condition")
    harm.define(turn, Hazard(name, test, ailment, about=about))
