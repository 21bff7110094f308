"""Reading which offer a line means."""

import re

from nightbany_tui.engine.language.names import pick
from nightbany_tui.engine.model.state import State
from nightbany_tui.engine.play.offers import OfferNumber, offer_number
from nightbany_tui.support.patterns import lazy_pattern
from nightbany_tui.support.refusal import Refusal

_NUMBER = lazy_pattern(r"([0-9]{1,4})(\.[0-9])?")


def is_offer_number(state: State, text: str) -> bool:
    """Say whether a line that is only this text takes or lists offers, and so isn't story."""
    found = _NUMBER.fullmatch(text)
    if not found:
        return False
    if found[2]:
        return 0 < int(found[1]) <= len(state.rolls) and len(state.rolls) > 1
    return len(text) == 1 or (state.offers_by_roll and int(text) <= len(state.rolls))


def read_offer(state: State, text: str) -> OfferNumber | None:
    """Read `3`, `2.3`, `kit 3` or `kit`. None asks for all the offers to be listed."""
    if found := _NUMBER.fullmatch(text):
        return f"{int(found[1])}{found[2] or ''}"
    rollers = {state.roller_name(each.roll): n for n, each in enumerate(state.rolls, 1)}
    if not (rollers and state.offering):
        raise Refusal(f"“{text}” isn't an offer's number, and no one's roll has offers.")
    name, digit = text, ""
    if text not in rollers and (found := re.fullmatch(r"(.+) ([0-9])", text)):
        name, digit = found.groups()
    place = pick(name.removeprefix("@").strip('"'), list(rollers.items()), "roller")
    if digit:
        if digit == "0":
            raise Refusal("A roll's offers are numbered from 1.")
        return offer_number(state, place, int(digit))
    return str(place) if state.offers_by_roll else None
