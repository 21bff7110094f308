"""What an entry must satisfy beyond its types, since a save may have been edited by hand.

The bounds are far looser than those on play. They only keep out what the rules can't work with.
"""

from collections.abc import Mapping
from typing import Any

from msgspec import ValidationError
from msgspec.structs import replace

from nightbany_tui.engine.log.reducer import edited
from nightbany_tui.engine.model import events, things
from nightbany_tui.engine.model.changes import Replacement
from nightbany_tui.engine.model.house_rules import STARTING_RULES, HouseRules
from nightbany_tui.engine.model.things import STASH, BaseTracker, Character, Lore, Task, Thing
from nightbany_tui.rules.bany import Pool
from nightbany_tui.rules.combat.weapons import Weapon
from nightbany_tui.rules.conditions.body import Condition, Exposure
from nightbany_tui.rules.conditions.definitions import Ailment, Hazard, Trial
from nightbany_tui.rules.groups import MOST_MEMBERS
from nightbany_tui.rules.nightsky import ATTRIBUTES, Check
from nightbany_tui.rules.roll_methods import RollMethod
from nightbany_tui.rules.roll_result import RollResult
from nightbany_tui.storage.schema import CODEC
from nightbany_tui.support.value import Value

_LARGEST = 10**12
_PLAIN = things.Approach()

_FROM_0, _FROM_1 = range(_LARGEST + 1), range(1, _LARGEST + 1)
_PART = object()
_TRACKER = {"adventure": Task | None, "test": _PART, "marks": _PART}
# What a field, or each of its items, must be: a number in a range, one of some attributes, a part
# that is in this table too, or the id of a kind of thing. If that may be None, the id may be 0.
# fmt: off
_FIELDS: dict[type, dict[str, Any]] = {
    events.Rolled: {"id": _FROM_1, "who": Character | None, "toward": BaseTracker | None,
        "helps": Character | None, "way": _PART},
    events.Opposition: {"who": Value | None, "way": _PART},
    events.Marked: {"tracker": BaseTracker, "mark": _PART},
    events.Tested: {"who": Character, "condition": Condition | None},
    events.Waited: {"before": _FROM_0},
    events.Shifted: {"who": Character},
    events.Drew: {"about": Value},
    events.Began: {"unfinished": Value, "hurt": Character},
    events.Closed: {"tracker": BaseTracker},
    events.Ticked: {"clock": things.Clock},
    events.Placed: {"fighter": things.Fighter},
    events.Acted: {"fighter": things.Fighter},
    events.RoundBegan: {"fight": things.Fight, "round": _FROM_1},
    events.FightEnded: {"fight": things.Fight, "round": _FROM_1},
    events.HidThing: {"id": Value},
    Character: {"counters": _PART},
    Task: _TRACKER | {"rolls": range(2_001), "owner": Character | None},
    things.Group: _TRACKER | {"rounds": range(1, 101), "members": Character, "missed": range(100)},
    things.Boon: {"who": Character | None, "task": BaseTracker | None,
        "ends_with": BaseTracker | None, "helper": Character | None},
    things.Clock: {"size": _FROM_1, "filled": _FROM_0, "every": _FROM_0},
    things.Fighter: {"fight": things.Fight, "who": Character | Task},
    things.Link: {"first": Value, "second": Value},
    things.Approach: {"helpers": Character, "attack": _PART, "attribute": (*ATTRIBUTES, "")},
    things.Attack: {"by": Character, "target": Character},
    things.Counter: {"most": _FROM_0},
    things.Mark: {"source": _FROM_1, "who": Character | None},
    things.UsualTest: {"attribute": (*ATTRIBUTES, "")},
    Condition: {"who": Character, "stacks": _FROM_1, "mends_from": _FROM_0, "ailment": _PART},
    Exposure: {"who": Character, "hazard": _PART},
    Ailment: {"lasts": _FROM_0, "recovery": _PART},
    Hazard: {"trial": _PART, "gives": _PART},
    Trial: {"attribute": ATTRIBUTES, "every": _FROM_1},
    Pool: {"dice": range(1, 21)},
    Check: {"attribute": ATTRIBUTES},
}
# fmt: on


class InvalidEntry(Exception):
    pass


class EntryValidator:
    """Follows entries in order, and so knows which things have been made since `earlier`."""

    def __init__(self, earlier: Mapping[int, Thing]) -> None:
        self._earlier = earlier
        self._made: dict[int, Thing] = {}

    def check(self, entry: events.Entry) -> None:
        if entry.at and not 1 < entry.at.year < 9999:
            raise InvalidEntry("its date is out of range")
        if bool(entry.undo) + bool(entry.redo) + bool(entry.events) != 1:
            raise InvalidEntry("it must have events, an undo or a redo, and only one of those")
        for event in entry.events:
            self._fields(event)
            self._event(event, entry)

    def _fields(self, record: object) -> None:
        """Check each field by itself. The other methods check those that depend on another."""
        for key, rule in _FIELDS.get(type(record), {}).items():
            value = getattr(record, key)
            for each in value if type(value) is tuple else (value,):
                if rule is _PART:
                    self._fields(each)
                elif type(rule) is range:
                    _between(key, each, rule.start, rule.stop - 1)
                elif type(rule) is not tuple:
                    self._refer(key, each, rule)
                elif each not in rule:
                    raise InvalidEntry(f"“{each}” isn't an attribute")

    def _find(self, thing: int) -> Thing | None:
        return self._made.get(thing) or self._earlier.get(thing)

    def _refer(self, key: str, thing: int, kind: Any) -> Any:
        found = self._find(thing) if thing else None
        if (thing and found is None) or not isinstance(found, kind):
            raise InvalidEntry(f"{key} = {thing} refers to something that isn't there")
        return found

    def _event(self, event: events.Event, entry: events.Entry) -> None:
        match event:
            case events.Told() | events.Threw():  # These are common, and refer to nothing.
                pass
            case events.Rolled():
                self._rolled(event)
            case events.Marked():  # Members may have joined since the group was made.
                _between("seat", event.mark.seat, 0, MOST_MEMBERS - 1)
            case events.Tested():
                if event.condition:
                    _between("stacks", event.stacks, 1)
            case events.Made():
                self._was_made(event)
            case events.Edited():
                self._edited(event)
            case events.Removed():
                kind = type(event.was) if event.was else Value
                self._refer("id", event.id, Lore | Character if kind is Lore else kind)
            case events.Waited():
                _between("after", event.after, event.before)
            case events.Counted() if event.who != STASH:
                self._refer("who", event.who, Character)
            case events.Ticked():
                _between("after", event.after, 0, event.size)
            case _ if isinstance(event, events.Annotation):
                _between("entry", event.entry, 1, entry.number - 1)

    def _rolled(self, roll: events.Rolled) -> None:
        _faces(roll, roll.way)
        self._approach(roll.approach)
        if other := roll.against:
            self._fields(other)
            _faces(other.cast, other.way)
            self._approach(other.approach)
            for mine, theirs in other.ties:
                _faces(mine, roll.way)
                _faces(theirs, other.way)

    def _approach(self, approach: things.Approach) -> None:
        if approach != _PLAIN:
            self._fields(approach)
        if attack := approach.attack:
            _between("the number of wounds", len(attack.wounds), 1, 2)
            _between("increment", attack.increment, 1 if attack.range else 0)
            _between("the faces of nerve", len(attack.nerve.faces) if attack.nerve else 1, 1, 1)

    def _was_made(self, event: events.Made) -> None:
        thing = event.thing
        earlier = self._find(thing.id) or thing
        given_a_sheet = isinstance(earlier, Lore) and isinstance(thing, Character)
        if thing.id == STASH or (type(earlier) is not type(thing) and not given_a_sheet):
            raise InvalidEntry(f"id = {thing.id} already belongs to something else")
        self._thing(thing)
        self._made[thing.id] = thing

    def _edited(self, event: events.Edited) -> None:
        subject: Thing | HouseRules = things.EMPTY_STASH
        if event.id != STASH or any(c.field not in ("traits", "counters") for c in event.changes):
            subject = self._refer("id", event.id, Value) if event.id else STARTING_RULES
        fields = {change.field for change in event.changes}
        if isinstance(subject, Character) and not fields <= {*subject.__struct_fields__}:
            subject = subject.as_person()  # The line that gave them a sheet may have been undone.
        for change in event.changes:
            if change.field not in subject.__struct_fields__:
                raise InvalidEntry(f"id = {event.id} has no {change.field}")
        before = {c.field: c.before for c in event.changes if isinstance(c, Replacement)}
        for version in (replace(subject, **before), edited(subject, event)):
            try:
                CODEC.read(CODEC.write(version), type(version))
            except ValidationError as error:
                raise InvalidEntry(str(error)) from error
            if isinstance(version, HouseRules):
                _between("start", version.start, 0)
            else:
                self._thing(version)

    def _thing(self, thing: Thing) -> None:
        _between("id", thing.id, 1)
        if not thing.name or "\n" in thing.name:
            raise InvalidEntry("a name must be one line of text")
        self._fields(thing)
        match thing:
            case Character() if (thing.game == "nightsky") != (thing.base is not None):
                raise InvalidEntry("a character has attributes only if their game is nightsky")
            case Task() | things.Group():
                self._tracker(thing)
            case Weapon():
                _between("the number of wounds", max(len(thing.blow), len(thing.shot)), 1, 2)
                _between("increment", thing.increment, 1 if thing.shot else 0)

    def _tracker(self, tracker: Task | things.Group) -> None:
        _between("time", tracker.time, 1 if tracker.kind == "downtime" else 0)
        _between("amount", tracker.cost.amount, 1 if tracker.cost.counter else 0)
        for who, approach in tracker.habits:
            self._refer("habits", who, Character | None)
            self._approach(approach)
        seats = 1 if isinstance(tracker, Task) else len(tracker.members)
        for mark in tracker.marks:
            _between("seat", mark.seat, 0, seats - 1)
        if not isinstance(tracker, Task):
            _between("the length of missed", len(tracker.missed), 0, seats)
        elif tracker.kind == "downtime":
            self._refer("owner", tracker.owner, Character)


def _faces(cast: RollResult | events.Rolled, way: RollMethod) -> None:
    if cast.faces:
        _between("kept", cast.kept, 0, len(cast.faces) - 1)
        for face in cast.faces:
            _between("a face", face, 1, 6 if isinstance(way, Pool) else 20)
    for place in cast.rerolled:
        _between("rerolled", place, 0, len(cast.faces) - 1)


def _between(key: str, value: int, least: int, most: int = _LARGEST) -> None:
    if not least <= value <= most:
        bound = f"at least {least:,}" if value < least else f"at most {most:,}"
        raise InvalidEntry(f"{key} is {value}, and must be {bound}")
