"""What a public line is decided on, and which events give something hidden away."""

from collections.abc import Callable, Iterator, Mapping, ValuesView
from functools import cached_property
from typing import Any, assert_never

from msgspec.structs import asdict, replace

from nightbany_tui.engine.model import changes, events
from nightbany_tui.engine.model.state import FIELD_HOLDING, State
from nightbany_tui.engine.model.things import Character, depends_on
from nightbany_tui.support.text import folded_name

Things = Mapping[int, Any]
_Filter = Callable[[Things, Mapping[int, bool]], Things]

_FIELDS = {*FIELD_HOLDING.values(), "open_ids"} - {"characters", "trackers"}
# The latest result for each field. States share their mappings, so most lines filter nothing.
_filtered: dict[tuple[_Filter, str], tuple[Things, Mapping[int, bool], Things]] = {}


def public_state(state: State) -> State:
    """Return the state without its hidden things, and with the latest public rolls."""
    fields = asdict(state.public_play) | {"public_play": None} if state.public_play else {}
    fields |= _filter(state, _public_characters, "characters")
    if state.hidden:
        fields |= _filter(state, _public_things, *_FIELDS)
        fields |= _filter(state, _PublicTrackers, "trackers")
    fields |= _filter(state, _public_rolls, "group_failures")
    if (stash := _public_sheet(state.stash)) is not state.stash:
        fields["stash"] = stash
    return replace(state, **fields) if fields else state


def hidden_first(state: State) -> State:
    """Return the state without the public things whose names hidden ones share."""
    fields = _filter(state, _without_twins, "characters", "lore", "definitions", "clocks")
    opened = _without_twins({each.id: each for each in state.open_trackers}, state.hidden)
    if twins := state.open_ids.keys() - opened.keys():
        trackers = {key: each for key, each in state.trackers.items() if key not in twins}
        fields |= {"open_ids": dict.fromkeys(opened), "trackers": trackers}
    return replace(state, **fields)


def _filter(state: State, keep: _Filter, *fields: str) -> dict[str, Any]:
    """Filter these fields of a state, and return those that lose something."""
    changed = {}
    for field in fields:
        things, last = getattr(state, field), _filtered.get((keep, field))
        if not last or last[0] is not things or last[1] is not state.hidden:
            last = _filtered[keep, field] = things, state.hidden, keep(things, state.hidden)
        if last[2] is not things:
            changed[field] = last[2]
    return changed


def _public_things(things: Things, hidden: Mapping[int, bool]) -> Things:
    if not (gone := things.keys() & hidden.keys()):
        return things
    kept = dict(things)
    for key in gone:
        del kept[key]
    return kept


def _public_characters(characters: Things, hidden: Mapping[int, bool]) -> Things:
    kept = {key: _public_sheet(each) for key, each in characters.items() if key not in hidden}
    return characters if kept == characters else kept


class _PublicTrackers(Mapping[int, Any]):
    """Filters trackers only if they are walked. Each roll changes one, among maybe thousands."""

    def __init__(self, trackers: Things, hidden: Mapping[int, bool]) -> None:
        self._trackers, self._hidden = trackers, hidden

    @cached_property
    def _kept(self) -> Things:
        return _public_things(self._trackers, self._hidden)

    def __getitem__(self, key: int) -> Any:
        if key in self._hidden:
            raise KeyError(key)
        return self._trackers[key]

    def __iter__(self) -> Iterator[int]:
        return iter(self._kept)

    def __len__(self) -> int:
        return len(self._kept)

    def __eq__(self, other: object) -> bool:
        return self._kept == (other._kept if isinstance(other, _PublicTrackers) else other)

    def values(self) -> ValuesView[Any]:
        return self._kept.values()

    def copy(self) -> dict[int, Any]:
        return dict(self._kept)


def _public_rolls(rolls: Things, hidden: Mapping[int, bool]) -> Things:
    kept = {key: roll for key, roll in rolls.items() if not _gives_away(hidden, roll)}
    return kept if len(kept) < len(rolls) else rolls


def _public_sheet(who: Character) -> Character:
    traits = tuple(each for each in who.traits if not each.secret)
    counters = tuple(each for each in who.counters if not each.secret)
    whole = (traits, counters) == (who.traits, who.counters)
    return who if whole else replace(who, traits=traits, counters=counters)


def _without_twins(things: Things, hidden: Mapping[int, bool]) -> Things:
    names = {folded_name(things[key].name) for key in things.keys() & hidden.keys()}
    if not names:
        return things
    return {k: e for k, e in things.items() if k in hidden or folded_name(e.name) not in names}


def gives_away(state: State, event: events.Event | None) -> bool:
    """Say whether an event is secret, or is about something that is hidden now."""
    return event is not None and _gives_away(state.hidden, event)


def _gives_away(hidden: Mapping[int, bool], event: events.Event) -> bool:
    return event.secret or not hidden.keys().isdisjoint(needed_to_tell(event))


def needed_to_tell(event: events.Event) -> tuple[int, ...]:
    """List the things that an event can't be told without."""
    match event:
        case events.Rolled(against=rival):
            others = (rival.who, *rival.approach.helpers) if rival else ()
            others += event.approach.involved
            return event.who, event.toward, event.helps, *others
        case events.Tested():
            return event.who, event.condition
        case events.Marked() | events.Closed():
            return (event.tracker,)
        case events.Drew():
            return event.about
        case events.Made():
            return event.thing.id, *depends_on(event.thing)
        case events.Edited():
            return () if event.find(changes.Revealed) else (event.id,)
        case events.Removed():
            return (event.id,)
        case events.Ticked():
            return (event.clock,)
        case events.RoundBegan() | events.FightEnded():
            return (event.fight,)
        case events.Placed() | events.Acted():
            return (event.fighter,)
        case events.Counted() | events.Shifted():
            return (event.who,)
        case events.Told() | events.Threw() | events.Waited() | events.Began() | events.Staked():
            return ()
        case events.Took() | events.Noted() | events.HidThing() | events.HidEntry():
            return ()
        case events.Mended() | events.Struck() | events.Starred():
            return ()
        case _:
            assert_never(event)
