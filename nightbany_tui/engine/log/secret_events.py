"""Deciding which of a line's events are secret, as they are emitted."""

from typing import TypeVar

from msgspec.structs import replace

from nightbany_tui.engine.model import events
from nightbany_tui.engine.model.secrecy import gives_away
from nightbany_tui.engine.model.state import State
from nightbany_tui.engine.model.things import BaseTracker, Character, Counter, Trait
from nightbany_tui.support.refusal import Refusal
from nightbany_tui.support.text import fold

Part = TypeVar("Part", Trait, Counter)

# A secret line keeps these to itself. Its other events are changes, seen if their subject is.
_CAUSES = (events.Telling, events.Made, events.Staked, events.Took, events.Noted)


def marked(state: State, event: events.Event, *, in_secret: bool, by_choice: bool) -> events.Event:
    """Mark an event as secret if it is. `by_choice` says that the referee asked for secrecy."""
    if isinstance(event, events.Counted):
        counter = state.sheet(event.who).counter(event.counter)
        event = replace(event, secret=True) if counter and counter.secret else event
    about_hidden = bool(state.hidden) and gives_away(state, event)
    if isinstance(event, events.Made) and in_secret:
        if event.thing.id in state.lore:  # A sheet leaves its person as well known as they were.
            return replace(event, secret=True, hidden=about_hidden)
        # What is only given to someone hidden, or tied to them, is revealed along with them.
        belongs = about_hidden and not isinstance(event.thing, BaseTracker)
        return replace(event, secret=True, hidden=by_choice or not belongs)
    if about_hidden or (in_secret and isinstance(event, _CAUSES)):
        return replace(event, secret=True)
    return event


def hide_new_parts(
    who: Character, old: tuple[Part, ...], new: tuple[Part, ...]
) -> tuple[Part, ...]:
    """Hide the traits or counters that a secret line adds to a public sheet.

    The count of an item, or the die of what is already counted, is as secret as its other part.
    """
    public = {fold(each.name) for each in who.inventory if not each.secret}
    names = {fold(each.name) for each in old}
    return tuple(
        each if fold(each.name) in names else replace(each, secret=fold(each.name) not in public)
        for each in new
    )


def keep_hidden_parts(old: tuple[Part, ...], new: tuple[Part, ...]) -> tuple[Part, ...]:
    """Put back the hidden traits or counters, which a public line didn't see."""
    parts = list(new)
    for place, each in enumerate(old):
        if each.secret:
            if any(fold(other.name) == fold(each.name) for other in new):
                raise Refusal(f"This sheet can't take {each.name}. Give it another name.")
            parts.insert(place, each)
    return tuple(parts)
