"""What is on offer after a line. No offer applies itself.

Every roll of the latest line has offers of its own. A lone roll's are numbered 1 to 9. Where a line
made several rolls, 2.3 is the third offer of the second roll, and 2 alone lists that roll's.
"""

from collections.abc import Iterator
from functools import partial

from msgspec.structs import replace

from nightbany_tui.engine.log.turn import Turn
from nightbany_tui.engine.model.answers import OfferList
from nightbany_tui.engine.model.events import Took
from nightbany_tui.engine.model.secrecy import gives_away, public_state
from nightbany_tui.engine.model.state import State
from nightbany_tui.engine.model.things import Group
from nightbany_tui.engine.play.checks import check_as_secret
from nightbany_tui.engine.play.forecasts import with_another_round
from nightbany_tui.engine.play.ideas import keep_idea, usual_kind
from nightbany_tui.engine.play.roll_offers import Offer, RollOffers, prompt
from nightbany_tui.support.refusal import Refusal
from nightbany_tui.support.text import percent

OfferNumber = str  # As it is typed: "3" for a lone roll, and "2.3" among several.

ASIDE = "0"  # The number of an offer that no roll made, so that it never renumbers a roll's.
_LAST = 9


def offers(state: State) -> dict[OfferNumber, Offer]:
    """Return every open offer by number. Among several rolls, each is labelled with its roller."""
    found = {}
    for place, recent in enumerate(state.rolls, 1):
        name = f"{state.roller_name(recent.roll)}: " if state.offers_by_roll else ""
        for number, offer in roll_offers(state, place).items():
            found[number] = replace(offer, label=name + offer.label)
    return found | other_offers(state)


def roll_offers(state: State, place: int) -> dict[OfferNumber, Offer]:
    """Return the open offers of the latest line's roll number `place`, counting from 1.

    Numbers stay put as offers are taken.
    """
    if not state.offering:
        return {}
    recent = state.rolls[place - 1]
    roll = recent.roll
    state = state if gives_away(state, roll) else public_state(state)
    numbered = zip(range(1, _LAST + 1), RollOffers(state, recent).all(), strict=False)
    found = {n: each for n, each in numbered if each.available and each.key not in recent.taken}
    ended = state.trackers.get(roll.toward)
    if ended and not ended.open and ended.outcome.twist and ended.outcome != roll.outcome:
        later = state.rolls[place:]
        if not any(each.roll.toward == ended.id for each in later):
            found.setdefault(_LAST, prompt(ended.outcome, "the ending: {} what?"))
    return {offer_number(state, place, n): replace(each, roll=roll.id) for n, each in found.items()}


def other_offers(state: State) -> dict[OfferNumber, Offer]:
    """Return the offer to keep an idea, or else to give a new group another round."""
    if state.idea:
        return {ASIDE: Offer("keep", f"keep as a {usual_kind(state, state.idea)}", (keep_idea,))}
    group = state.trackers.get(state.new_group)
    if isinstance(group, Group) and (chance := with_another_round(state, group)):
        label = f"another round for {group.name} ({percent(chance)} to succeed)"
        lengthen = partial(Turn.edit, thing=group, rounds=group.rounds + 1)
        return {ASIDE: Offer("round", label, (lengthen,))}
    return {}


def listed_offers(state: State, asked: OfferList) -> dict[OfferNumber, Offer]:
    prefix = f"{asked.place}." if asked.place else ""
    return {number: each for number, each in offers(state).items() if number.startswith(prefix)}


def rolls_with_offers(state: State) -> Iterator[tuple[int, dict[OfferNumber, Offer]]]:
    """Yield the place and offers of each roll that has any, working out no more than is asked."""
    for place in range(1, len(state.rolls) + 1):
        if found := roll_offers(state, place):
            yield place, found


def take(turn: Turn, number: OfferNumber | None) -> None:
    """Take an offer; or with no number, or the number of a roll among several, list offers."""
    state = turn.state
    if number is None:
        if not offers(state):
            raise Refusal("Nothing is on offer.")
        turn.answer = OfferList()
        return
    if state.offers_by_roll and number.isdigit() and 0 < int(number) <= len(state.rolls):
        turn.answer = OfferList(int(number))
        return
    offer = offers(state).get(number)
    if offer is None:
        raise Refusal(f"There is no offer {number}. To write it as story, type \\{number}.")
    if offer.key != "idea" and (recent := state.recent(offer.roll)):
        check_as_secret(turn, recent.roll)
    for action in offer.actions:
        action(turn)
    if offer.key not in ("keep", "idea", "reroll"):
        turn.emit(Took(offer.key, offer.roll))


def offer_number(state: State, place: int, digit: int) -> OfferNumber:
    return f"{place}.{digit}" if state.offers_by_roll else str(digit)
