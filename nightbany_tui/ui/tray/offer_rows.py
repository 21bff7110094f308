"""Offers as rows of the tray, and the rolls of a line that made several."""

from collections.abc import Mapping
from itertools import islice
from math import ceil

from nightbany_tui.engine.model.state import State
from nightbany_tui.engine.play.offers import ASIDE, OfferNumber, roll_offers, rolls_with_offers
from nightbany_tui.engine.play.roll_offers import Offer
from nightbany_tui.reports.narration.spans import Line, Span, dim, named, verdict
from nightbany_tui.rules.ladder import Outcome
from nightbany_tui.ui.toolkit.line_layout import cells, chip, clickable, cut, fit, flow, gap

_WIDEST_NAME = 16
_SHORTEST_NAME = 6
_OUTCOME = len(Outcome.YES_AND.words)


def offer_chips(found: Mapping[OfferNumber, Offer]) -> list[Line]:
    numbers = sorted(found, key=lambda n: n != ASIDE)
    return [chip(f"{n})", found[n].label, f"/take {n}") for n in numbers]


def overview(state: State, width: int, height: int) -> list[Line]:
    """Show every roll of the latest line, and as many of their offers as there is room for."""
    if len(state.rolls) > height:
        rows = roster(state, width, height)
        for place, found in islice(rolls_with_offers(state), max(height - len(rows), 0)):
            name = named(f"{state.roller_name(state.rolls[place - 1].roll)}:")
            rows.append(_with_offers(cut([name], _WIDEST_NAME), place, found, width))
        return rows
    leads = _roll_chips(state, _name_width(state))
    return [
        _with_offers(lead, place, roll_offers(state, place), width)
        for place, lead in enumerate(leads, 1)
    ]


def roster(state: State, width: int, height: int) -> list[Line]:
    """Set the rolls out in columns, with names shortened until they all fit."""
    if height <= 0:
        return []
    column = (width + 2) // ceil(len(state.rolls) / height) - 2
    room = column - len(str(len(state.rolls))) - 1
    wanted = _name_width(state)
    if room - _OUTCOME - 1 >= min(wanted, _SHORTEST_NAME):
        chips = _roll_chips(state, min(wanted, room - _OUTCOME - 1))
    else:
        chips = _roll_chips(state, max(min(wanted, room), 2), outcomes=False)
    return flow(chips, [width] * height)


def steps(state: State, place: int) -> Line:
    """Return links from one roll's offers to those of its neighbours, and back to all of them."""
    before, after = (place - 2) % len(state.rolls) + 1, place % len(state.rolls) + 1
    return [
        Span("◂", "key", f"/take {before}"),
        Span(" all rolls ", "accent", "/take"),
        Span("▸", "key", f"/take {after}"),
    ]


def _name_width(state: State) -> int:
    names = (cells([Span(state.roller_name(each.roll))]) for each in state.rolls)
    return min(max(names), _WIDEST_NAME)


def _roll_chips(state: State, name_width: int, *, outcomes: bool = True) -> list[Line]:
    digits = len(str(len(state.rolls)))
    chips: list[Line] = []
    for place, recent in enumerate(state.rolls, 1):
        outcome, name = recent.roll.outcome, state.roller_name(recent.roll)
        line = [Span(f"{place:>{digits}}", "key"), gap(1)]
        line += fit([named(name) if outcomes else Span(name, outcome.slug)], name_width)
        line += [gap(1), *fit([verdict(outcome)], _OUTCOME)] if outcomes else []
        chips.append(clickable(line, f"/take {place}"))
    return chips


def _with_offers(lead: Line, place: int, found: Mapping[OfferNumber, Offer], width: int) -> Line:
    """Follow `lead` with the offers that fit in the row, and a link to the rest."""
    row, chips = list(lead), offer_chips(found)
    for shown, offer in enumerate(chips):
        more = clickable([dim(f"  +{len(chips) - shown} more")], f"/take {place}")
        reserve = cells(more) if chips[shown + 1 :] else 0
        if cells(row) + 2 + cells(offer) + reserve > width:
            return [*row, *more]
        row += [gap(2), *offer]
    return row
