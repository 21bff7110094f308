"""Asking the odds, which changes nothing."""

from nightbany_tui.engine.amounts import is_duration
from nightbany_tui.engine.answers import DiceOdds, Prognosis, TrackerForecast
from nightbany_tui.engine.commands.rolls import ROLL
from nightbany_tui.engine.names import find_tracker
from nightbany_tui.engine.outlook import forecast, pushing_on
from nightbany_tui.engine.questions import read_roller
from nightbany_tui.engine.rolling import prospect
from nightbany_tui.engine.slots import LINE, prose
from nightbany_tui.engine.turn import Turn
from nightbany_tui.engine.verbs import topic
from nightbany_tui.engine.words import split
from nightbany_tui.rules.durations import read_span
from nightbany_tui.rules.notation import looks_like_dice, read_rolls
from nightbany_tui.rules.refusal import Refusal

verb = topic("Rolls")


@verb("/odds @ash dex hard", prose("about", LINE, "A roll, dice, a #task, or @who and a time"))
def odds(turn: Turn, about: str = "?") -> None:
    """The exact odds of a roll, of a task or group, or of surviving a stretch of time."""
    state = turn.state
    if looks_like_dice(about):
        turn.answer = DiceOdds(read_rolls(about))
        return
    if about.startswith("#"):
        name = " ".join(word.text for word in split(about[1:]))
        tracker = find_tracker(state, name)
        turn.answer = TrackerForecast(tracker, forecast(state, tracker), pushing_on(state, tracker))
        return
    if about.startswith("@"):
        who, rest = read_roller(state, about[1:])
        if (rest.strip()[:1].isdigit() or is_duration(rest)) and "?" not in rest:
            turn.answer = Prognosis(state, who, read_span(rest))
            return
    attempt = ROLL.read(state, about)
    if attempt.question and "?" not in about:
        raise Refusal(
            "Ask about a roll with @ or ?, a task or group with #, or a time as in @WHO 8h."
        )
    turn.answer = prospect(state, attempt)
