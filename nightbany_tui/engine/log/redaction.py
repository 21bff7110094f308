"""What players may know of each thing, event and state. Whatever isn't let through is left out."""

import re
import sys
from bisect import bisect_left
from collections.abc import Iterable, Iterator, Mapping
from typing import TYPE_CHECKING, Any, Literal, TypeVar, assert_never

from msgspec.structs import replace

from nightbany_tui.engine.model import changes, events
from nightbany_tui.engine.model.events import Began, Drew, Edited, Entry, Event, Made, Rolled, Threw
from nightbany_tui.engine.model.state import FIELD_HOLDING, RecentRoll, State
from nightbany_tui.engine.model.things import (
    Approach,
    Boon,
    Character,
    Counter,
    Group,
    Link,
    Lore,
    Mark,
    Task,
    Thing,
    Trait,
    depends_on,
)
from nightbany_tui.rules.conditions.body import Condition, Exposure
from nightbany_tui.rules.conditions.definitions import Ailment, Hazard
from nightbany_tui.rules.ladder import Outcome
from nightbany_tui.support.value import Value

if TYPE_CHECKING:
    from nightbany_tui.engine.log.disclosures import Disclosures
    from nightbany_tui.engine.log.history import History

SomeThing = TypeVar("SomeThing", bound=Thing)
SomeValue = TypeVar("SomeValue", bound=Value)
Part = TypeVar("Part", Trait, Counter)

_NEVER = sys.maxsize
_THING_FIELDS = tuple(dict.fromkeys(FIELD_HOLDING.values()))
_WORDING = (
    *(changes.Renamed, changes.Unmasked, changes.Described, changes.Reworded),
    *(changes.StepsChanged, changes.AilmentChanged, changes.HazardChanged, changes.SourceRenamed),
)


def subjects(event: Event) -> tuple[int, ...]:
    """List the things, and the earlier rolls, that an event speaks of. It may list 0, for none."""
    match event:
        case Rolled():
            rival = event.against.who if event.against else 0
            earlier = event.id if event.amended else 0
            return event.who, event.toward, event.helps, rival, earlier, *event.approach.helpers
        case events.Marked():
            return event.tracker, event.mark.who, event.mark.source
        case Made():
            return (event.thing.id,)
        case Edited() | events.Removed() | events.HidThing():
            return (event.id,)
        case events.Counted() | events.Shifted():
            return (event.who,)
        case events.Tested():
            return event.who, event.condition
        case events.Closed():
            return (event.tracker,)
        case Drew():
            return event.about
        case events.Took():
            return (event.roll,)
        case events.Told() | Threw() | events.Waited() | Began() | events.Staked() | events.Noted():
            return ()
        case events.Mended() | events.Struck() | events.Starred() | events.HidEntry():
            return ()
        case _:
            assert_never(event)


def rewrites_past(event: Edited) -> Literal["", "wording", "everywhere"]:
    """Say whether an edit replaces wording, or hides or reveals part of a sheet."""
    for change in event.changes:
        if isinstance(change, changes.TraitsChanged | changes.CountersChanged):
            was = {(each.name, each.secret) for each in change.before}
            if any((each.name, not each.secret) in was for each in change.after):
                return "everywhere"
    return "wording" if event.find(*_WORDING) else ""


class Redactor:
    """Redacts any moment of a history, by what is hidden and how things are worded today.

    A moment is given as `end`: the number of the first entry that hasn't yet been played.
    """

    def __init__(self, history: "History", disclosures: "Disclosures") -> None:
        self._history = history
        self._today = history.state
        self._disclosures = disclosures
        self._lineages: dict[int, tuple[int, ...]] = {0: ()}

    def lineage(self, which: int) -> tuple[int, ...]:
        """List a thing and all that it would give away."""
        if which not in self._lineages:
            thing = self._current(which)
            above = (
                (each for one in depends_on(thing) for each in self.lineage(one)) if thing else ()
            )
            self._lineages[which] = (which, *above)
        return self._lineages[which]

    def knows(self, which: int, end: int) -> bool:
        """Say whether players knew of a thing, or a roll, by a given moment."""
        if which in self._disclosures.unseen_rolls:
            return False
        if not (self._today.hidden or self._disclosures.reveals):
            return True
        return all(self._known_from(each) < end for each in self.lineage(which))

    def entry(self, entry: Entry) -> Entry:
        return Entry(entry.number, entry.at, events=tuple(self.shown_events(entry)))

    def shown_events(self, entry: Entry) -> list[Event]:
        """Return the events of an entry as players see them. There may be none."""
        withdrawn = entry.number in self._today.struck or self._today.is_secret(entry)
        told = self._today.hidden_entries.get(entry.number) is False
        shown: list[Event] = []
        for event in entry.events:
            if event.secret and not (told and isinstance(event, events.Telling)):
                continue
            if withdrawn and isinstance(event, events.Telling | events.Noted | events.Tested):
                continue
            if public := self._event(_with(event, secret=False), entry, shown):
                shown.append(public)
        if all(isinstance(each, events.Took | events.Noted) for each in shown):
            shown = shown if len(shown) == len(entry.events) else []
        return [*shown, *self._revealed(entry)]

    def chapter(self, began: Began) -> Began:
        end, chapters = began.entry, self._history.chapters
        place = bisect_left(chapters, end, key=lambda each: each[0]) if began.last_scene else 0
        return replace(
            began,
            title=self._title(began),
            last_scene=self._title(chapters[place - 1][1]) if place else began.last_scene,
            unfinished=tuple(each for each in began.unfinished if self.knows(each, end)),
            hurt=tuple(each for each in began.hurt if self._known_hurt(each, end)),
        )

    def thing(self, thing: SomeThing, end: int) -> SomeThing:
        """Return a thing that players know of, without its secret parts or any replaced wording."""
        now: Any = self._current(thing.id) or thing
        former = self._history.former_name(thing.id, end - 1)
        name = former or now.name

        def worded(field: str) -> dict[str, str]:
            # What was written after an unmasking would give it away in the sessions before.
            text = getattr(now, field)
            return {field: "" if former and text != getattr(thing, field) else text}

        kind: Thing = thing
        match kind:
            case Character():
                return _with(
                    thing,
                    name=name,
                    secret_text="",
                    traits=_public_parts(kind.traits, now.traits),
                    counters=_public_parts(kind.counters, now.counters),
                    **worded("concept"),
                )
            case Lore():
                return _with(thing, name=name, secret=False, secret_text="", **worded("text"))
            case Task():
                fronts = {} if self._knows_fronts(kind.id, end) else {"strong": (), "weak": ()}
                tracked = self._tracked(kind, end) | fronts | worded("threat")
                return _with(thing, name=name, steps=now.steps, **tracked)
            case Group():
                return _with(thing, name=name, **self._tracked(kind, end))
            case Condition():
                ailment = _with(kind.ailment, name=name)
                hazard, cause = now.hazard, now.cause
                if hazard and hazard in self._hidden_hazards(kind.who):
                    hazard, cause = "", ""
                return _with(thing, ailment=ailment, cause=cause, hazard=hazard)
            case Exposure():
                return _with(thing, hazard=_hazard_named(kind.hazard, now.hazard))
            case Hazard():
                return _with(thing, name=name, gives=_hazard_named(kind, now).gives)
            case Ailment():
                return _with(thing, name=name)
            case Boon():
                return thing if self.knows(kind.source, end) else _with(thing, source=0)
            case Link():
                return thing
            case _:
                assert_never(kind)

    def state(
        self,
        real: State,
        end: int,
        latest: Rolled | Threw | Drew | None,
        earlier: State | None = None,
        changed: Iterable[int] = (),
    ) -> State:
        """Redact a state. Given the `earlier` result, only things that have `changed` are read."""
        things = self._things(real, end, earlier, changed)
        things["characters"] = self._characters(real, things, end)
        play = real.public_play or real
        rolls = tuple(self._recent(each, end) for each in play.rolls if self._saw(each.roll))
        idea = play.idea and isinstance(latest, Drew) and latest.text == play.idea.text
        failures = {
            key: self._roll(each, end)
            for key, each in real.group_failures.items()
            if self._saw(each)
        }
        return State(
            **things,
            open_ids={each: None for each in real.open_ids if each in things["trackers"]},
            rules=real.rules,
            minute=real.minute,
            session=real.session and self.chapter(real.session),
            scene=real.scene and self.chapter(real.scene),
            stakes=real.stakes,
            rolls=rolls,
            offering=play.offering and bool(rolls),
            group_failures=failures,
            new_group=play.new_group if play.new_group in things["trackers"] else 0,
            latest=latest,
            roller=play.roller if play.roller in things["characters"] else 0,
            idea=latest if idea and isinstance(latest, Drew) else None,
            stars={each: None for each in real.stars if self._disclosures.shows(each)},
        )

    def _things(
        self, real: State, end: int, earlier: State | None, changed: Iterable[int]
    ) -> dict[str, Any]:
        found: dict[str, Any] = {}
        for field in _THING_FIELDS:
            held: Mapping[int, Thing] = getattr(real, field)
            before: Mapping[int, Thing] = getattr(earlier, field) if earlier else {}
            stale = [key for key in changed if key in held or key in before] if earlier else held
            public = dict(before) if stale else before
            for key in sorted(stale) if earlier else stale:
                assert isinstance(public, dict)
                if key not in held or not self.knows(key, end):
                    public.pop(key, None)
                    continue
                in_order = key in public or not earlier or key > next(reversed(public), 0)
                public[key] = self.thing(held[key], end)
                if not in_order:
                    public = {each: public[each] for each in held if each in public}
            found[field] = public
        return found

    def _characters(self, real: State, things: dict[str, Any], end: int) -> dict[int, Character]:
        """Lower attributes by what hidden conditions take, so that the loss shows without them."""
        public: dict[int, Character] = {
            key: _with(each, base=real.characters[key].base)
            for key, each in things["characters"].items()
        }
        for key in real.conditions.keys() - things["conditions"].keys():
            condition = real.conditions[key]
            if (who := public.get(condition.who)) and who.base:
                penalties = condition.ailment.penalties
                scores = {
                    name: score + penalties.score(name) * condition.stacks
                    for name, score in who.base.scores().items()
                }
                public[who.id] = replace(who, base=replace(who.base, **scores))
        return public

    def _event(self, event: Event, entry: Entry, shown: list[Event]) -> Event | None:
        end = entry.number
        if isinstance(event, events.Marked):
            return self._marked(event, end, shown)
        if not all(self.knows(each, end) for each in subjects(event)):
            return None
        match event:
            case events.Told():
                return events.Told(self._today.mended.get(end, event.text))
            case Rolled():
                question = self._today.mended.get(end, event.question)
                return self._roll(_with(event, question=question), end)
            case Drew():
                kept = self._disclosures.kept.get(end, ())
                return event if all(self.knows(each, end) for each in kept) else None
            case Made():
                return Made(self.thing(event.thing, end), event.faces)
            case Edited():
                public = tuple(
                    filter(None, (self._change(c, event.id, end) for c in event.changes))
                )
                return Edited(event.id, public) if public else None
            case events.Removed():
                return events.Removed(event.id, event.why)
            case events.Counted():
                who = self._current(event.who)
                counter = who.counter(event.counter) if isinstance(who, Character) else None
                return None if counter and counter.secret else event
            case events.Tested():
                return None if event.name in self._covered_up(event.who, end) else event
            case events.Noted():
                return None if self._names_hidden_thing(event.text, end) else event
            case Began():
                return self.chapter(event)
            case events.Staked():
                return None if self._today.is_secret(entry) else event
            case Threw() | events.Closed() | events.Waited() | events.Shifted() | events.Took():
                return event
            case events.Mended() | events.Struck() | events.Starred():
                return None  # They show in the entry that they are about.
            case events.HidThing() | events.HidEntry():
                return None
            case _:
                assert_never(event)

    def _change(self, change: changes.Change, which: int, end: int) -> changes.Change | None:
        now: Any = self._current(which)
        match change:
            case changes.Hidden() | changes.Revealed() | changes.SecretDescribed():
                return None
            case changes.Renamed() | changes.SourceRenamed() | changes.HabitsChanged():
                return None
            case changes.Unmasked():
                return replace(change, after=self._history.former_name(which, end) or now.name)
            case changes.Described() | changes.Reworded() | changes.StepsChanged():
                stands = change.after and change.after == getattr(now, change.field)
                return replace(change, before=change.before[:0]) if stands else None
            case changes.TraitsChanged() | changes.CountersChanged():
                parts = getattr(now, change.field)
                sides: list[Any] = [change.before, change.after]
                return _changed(change, *(_public_parts(each, parts) for each in sides))
            case changes.AilmentChanged():
                name = getattr(now, change.field).name
                return _changed(
                    change, *(_with(e, name=name) for e in (change.before, change.after))
                )
            case changes.HazardChanged():
                hazards = (_hazard_named(e, now.hazard) for e in (change.before, change.after))
                return _changed(change, *hazards)
            case changes.FrontsChanged():
                return change if self._knows_fronts(which, end) else None
            case changes.AdventureChanged():
                ids = (
                    each if self.knows(each, end) else 0 for each in (change.before, change.after)
                )
                return _changed(change, *ids)
            case changes.MembersChanged():
                members = (change.before, change.after)
                return _changed(
                    change, *(tuple(m for m in e if self.knows(m, end)) for e in members)
                )
            case (
                changes.Died()
                | changes.Revived()
                | changes.Retired()
                | changes.Returned()
                | changes.Resolved()
                | changes.Reopened()
                | changes.Refiled()
                | changes.Progressed()
                | changes.NumberChanged()
                | changes.TimeChanged()
                | changes.Restarted()
                | changes.AttributesChanged()
                | changes.SubgoalsChanged()
                | changes.StakesChanged()
                | changes.CostChanged()
                | changes.UsualTestChanged()
                | changes.RuleChanged()
                | changes.ClockSet()
            ):
                return change
            case _:
                assert_never(change)

    def _marked(self, event: events.Marked, end: int, shown: list[Event]) -> Event | None:
        """Return a mark; or if its roll was unseen, only the progress that it made."""
        if not self.knows(event.tracker, end):
            return None
        if self._saw_mark(event.mark, end, shown):
            return event
        moved = _changed(changes.Progressed("progress", 0, 0), event.before, event.after)
        return Edited(event.tracker, (moved,)) if moved else None

    def _saw_mark(self, mark: Mark, end: int, shown: list[Event]) -> bool:
        played = self._history.entry(end).events
        if any(isinstance(each, Rolled) and each.id == mark.source for each in played):
            return any(isinstance(each, Rolled) and each.id == mark.source for each in shown)
        return self.knows(mark.source, end) and self.knows(mark.who, end)

    def _tracked(self, tracker: Task | Group, end: int) -> dict[str, Any]:
        """Return the public form of the fields that tasks and groups share."""
        marks, unseen = [], set()
        for mark in tracker.marks:
            if self.knows(mark.source, end) and self.knows(mark.who, end):
                marks.append(mark)
                continue
            unseen.add(mark.who)
            if isinstance(tracker, Group):  # The member's turn is used up for all to see.
                marks.append(Mark(mark.source, Outcome(1), mark.who, seat=mark.seat, void=True))
        unseen -= {mark.who for mark in marks if not mark.void}
        habits = tuple(
            (who, self._approach(way, who, tracker.id, end))
            for who, way in tracker.habits
            if who not in unseen and self.knows(who, end)
        )
        adventure = tracker.adventure if self.knows(tracker.adventure, end) else 0
        return {"marks": tuple(marks), "habits": habits, "adventure": adventure, "secret": False}

    def _revealed(self, entry: Entry) -> Iterator[Event]:
        """Yield what an entry reveals as if it made it, just as it then was."""
        ids = [e.id for e in entry.events if isinstance(e, events.HidThing) and not e.on]
        ids += (e.id for e in entry.events if isinstance(e, Edited) and e.find(changes.Revealed))
        if not ids:
            return
        number = entry.number
        state = self._history.state_at(self._history.count_before(number + 1))
        for key in sorted(k for k, at in self._disclosures.reveals.items() if number in at):
            thing = state.find(abs(key))
            if not (thing and self.knows(thing.id, number + 1) and self._known_from(key) == number):
                continue
            if key > 0:
                yield Made(self.thing(thing, number + 1))
            elif isinstance(thing, Task) and self.knows(thing.id, number):
                fronts = {"strong": thing.strong, "weak": thing.weak}
                told = tuple(changes.FrontsChanged(f, (), now) for f, now in fronts.items() if now)
                if told and self._knows_fronts(thing.id, number + 1):
                    yield Edited(thing.id, told)

    def _saw(self, roll: Rolled) -> bool:
        return roll.id not in self._disclosures.unseen_rolls and not (roll.secret and roll.amended)

    def _recent(self, recent: RecentRoll, end: int) -> RecentRoll:
        tracker = recent.tracker
        return RecentRoll(
            self._roll(recent.roll, end),
            tuple(self.thing(each, end) for each in recent.characters if self.knows(each.id, end)),
            self.thing(tracker, end) if tracker and self.knows(tracker.id, end) else None,
            recent.taken,
        )

    def _roll(self, roll: Rolled, end: int) -> Rolled:
        against = roll.against
        if against:
            why = _without(against.why, self._unspoken(against.who, 0, end))
            against = _with(
                against, why=why, approach=self._approach(against.approach, against.who, 0, end)
            )
        return _with(
            roll,
            secret=False,
            question=self._today.questions.get(roll.id, roll.question),
            why=_without(roll.why, self._unspoken(roll.who, roll.toward, end)),
            approach=self._approach(roll.approach, roll.who, roll.toward, end),
            against=against,
        )

    def _approach(self, approach: Approach, who: int, toward: int, end: int) -> Approach:
        words = self._unspoken(who, toward, end)
        return _with(
            approach,
            traits=tuple(each for each in approach.traits if each not in words),
            fronts=tuple(each for each in approach.fronts if each not in words),
            helpers=tuple(each for each in approach.helpers if self.knows(each, end)),
        )

    def _unspoken(self, who: int, toward: int, end: int) -> set[str]:
        """List the names that a roll's reasons can't give, as they were hidden after it."""
        words = self._covered_up(who, end)
        if isinstance(roller := self._current(who), Character):
            words.update(each.name for each in roller.traits if each.secret)
            words.update(each.name for each in roller.counters if each.secret)
        if isinstance(foe := self._current(toward), Task) and not self._knows_fronts(toward, end):
            words.update(foe.strong, foe.weak)
        return words

    def _covered_up(self, who: int, end: int) -> set[str]:
        """Name the conditions, hazards and boons that someone had openly, and were then hidden."""
        names = set()
        for which, made in self._disclosures.covered_up.get(who, ()):
            if made > end or self.knows(which, end) or not (thing := self._current(which)):
                continue
            if self._today.find(which) or end <= self._disclosures.last_about(which):
                names.add(thing.note if isinstance(thing, Boon) else thing.name)
        return names - {""}

    def _known_hurt(self, who: int, end: int) -> bool:
        """Say whether players knew of any condition that someone had at the start of a session."""
        if not (self._today.hidden or self._disclosures.reveals):
            return True
        held = self._disclosures.conditions_before(self._history, end)
        return any(whose == who and self.knows(each, end) for whose, each in held)

    def _hidden_hazards(self, who: int) -> set[str]:
        things = map(self._current, self._today.hidden)
        return {each.name for each in things if isinstance(each, Exposure) and each.who == who}

    def _names_hidden_thing(self, text: str, end: int) -> bool:
        ids = (*self._today.hidden, *self._disclosures.reveals)
        things = (self._current(each) for each in ids if each > 0 and not self.knows(each, end))
        return any(each and each.name in text for each in things)

    def _title(self, began: Began) -> str:
        secret = self._today.hidden_entries.get(began.entry, began.secret)
        return "" if secret else self._today.title(began)

    def _knows_fronts(self, foe: int, end: int) -> bool:
        return not getattr(self._current(foe), "secret", False) and self._known_from(-foe) < end

    def _known_from(self, key: int) -> int:
        """Return the entry that last revealed something, or 0 if it was never hidden."""
        if key in self._today.hidden:
            return _NEVER
        for number in reversed(self._disclosures.reveals.get(key, ())):
            if self._history.place(number) is not None:
                return number
        return 0

    def _current(self, which: int) -> Thing | None:
        return (self._today.find(which) or self._history.made.get(which)) if which else None


def _with(value: SomeValue, **fields: Any) -> SomeValue:
    """Return a value with these fields, and the very same one if it has them already."""
    for field, wanted in fields.items():
        if getattr(value, field) != wanted:
            return replace(value, **fields)
    return value


def _changed(change: SomeValue, before: object, after: object) -> SomeValue | None:
    return replace(change, before=before, after=after) if before != after else None


def _public_parts(parts: tuple[Part, ...], today: tuple[Part, ...]) -> tuple[Part, ...]:
    secret = {each.name for each in today if each.secret}
    return tuple(each for each in parts if not each.secret and each.name not in secret)


def _hazard_named(hazard: Hazard, now: Hazard) -> Hazard:
    return _with(hazard, name=now.name, gives=_with(hazard.gives, name=now.gives.name))


def _without(reasons: tuple[str, ...], names: set[str]) -> tuple[str, ...]:
    """Leave out each reason, or each clause of one, that gives one of these names."""
    if not names:
        return reasons
    naming = re.compile(rf"(?<!\w)(?:{'|'.join(map(re.escape, names))})(?!\w)")
    clauses = (naming.sub("\0", each).split(", ") for each in reasons)
    return tuple(filter(None, (", ".join(c for c in each if "\0" not in c) for each in clauses)))
