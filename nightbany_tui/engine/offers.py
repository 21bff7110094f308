"""What is on offer after a roll or an idea. None applies itself."""

from nightbany_tui.engine.events import Took
from nightbany_tui.engine.inspiration import keep_idea, usual_kind
from nightbany_tui.engine.riders import Offer, Riders, prompt
from nightbany_tui.engine.state import State
from nightbany_tui.engine.turn import Turn
from nightbany_tui.rules.refusal import Refusal

KEEP = 0  # An idea's number, so that keeping one never renumbers the roll's offers.
_LAST = 9


def offers(state: State) -> dict[int, Offer]:
    """Those still open, by number. Numbers stay put as offers are taken."""
    found = {}
    if state.roll and state.offering:
        numbered = enumerate(list(Riders(state, state.roll).all())[:_LAST], 1)
        found = {n: each for n, each in numbered if each.available and each.key not in state.taken}
        ended = state.trackers.get(state.roll.toward)
        if ended and not ended.open and ended.outcome.twist and ended.outcome != state.roll.outcome:
            found.setdefault(_LAST, prompt(ended.outcome, "the ending: {} what?"))
    if state.idea:
        found[KEEP] = Offer("keep", f"keep as a {usual_kind(state, state.idea)}", (keep_idea,))
    return found


def take(turn: Turn, number: int) -> None:
    offer = offers(turn.state).get(number)
    if offer is None:
        raise Refusal(f"There is no offer {number}. To write it as story, type \\{number}.")
    for action in offer.actions:
        action(turn)
    if offer.key not in ("keep", "idea", "reroll"):
        turn.emit(Took(offer.key))
