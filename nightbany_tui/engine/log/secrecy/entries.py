"""Entries without their secrets. No kind of event or change passes by default."""

from collections.abc import Iterator
from functools import cached_property
from typing import Any, assert_never

from msgspec.structs import replace

from nightbany_tui.engine.log.secrecy.people import as_met
from nightbany_tui.engine.log.secrecy.subjects import subjects
from nightbany_tui.engine.log.secrecy.things import (
    SomeValue,
    ThingRedactor,
    having,
    hazard_named,
)
from nightbany_tui.engine.model import changes, events
from nightbany_tui.engine.model.descriptions import DESCRIPTIONS, added_note, as_it_stands
from nightbany_tui.engine.model.events import Began, Drew, Edited, Entry, Event, Made, Rolled, Threw
from nightbany_tui.engine.model.things import (
    Character,
    Mark,
    Task,
)

_SHEET_FIELDS = ("traits", "counters", "base", "tier", "private")


class Redactor(ThingRedactor):
    """Gives the players' version of any entry, thing or state."""

    def entry(self, entry: Entry) -> Entry:
        return Entry(entry.number, entry.at, events=tuple(self.shown_events(entry)))

    def shown_events(self, entry: Entry) -> list[Event]:
        """Return the events of an entry as players see them. There may be none."""
        withdrawn = entry.number in self._today.struck or self._today.is_secret(entry)
        told = self._today.hidden_entries.get(entry.number) is False
        shown: list[Event] = []
        for event in entry.events:
            if event.secret:
                if not (told and isinstance(event, events.Telling)):
                    continue
                event = replace(event, secret=False)
            if withdrawn and isinstance(event, events.Telling | events.Noted | events.Tested):
                continue
            if public := self._event(event, entry, shown):
                shown.append(public)
        partial = len(shown) < len(entry.events)
        if partial and all(isinstance(each, events.Took | events.Noted) for each in shown):
            shown = []
        if entry.number in self._revealing:
            shown += self._revealed(entry.number)
        return shown

    def _event(self, event: Event, entry: Entry, shown: list[Event]) -> Event | None:
        end = entry.number
        if isinstance(event, events.Marked):
            return self._marked(event, end, shown)
        for each in subjects(event):
            if each and not self.knows(each, end):
                return None
        match event:
            case events.Told():
                text = self._today.mended.get(end, event.text)
                return events.Told(text, after=event.after, recorded=event.recorded)
            case Rolled():
                if end in self._today.mended:
                    event = replace(event, question=self._today.mended[end])
                return self._roll(event, end)
            case Threw() if event.corrects:
                return event if self._disclosures.shows(event.corrects) else None
            case Drew():
                kept = self._disclosures.kept.get(end, ())
                drawn = having(event, text=self._corrected(event.text, end, event.about))
                return drawn if all(self.knows(each, end) for each in kept) else None
            case Made():
                return Made(self.thing(event.thing, end), event.faces, hidden=False)
            case Edited():
                public = tuple(
                    filter(None, (self._change(c, event.id, end) for c in event.changes))
                )
                return Edited(event.id, public) if public else None
            case events.Removed():
                return events.Removed(event.id, event.why)
            case events.Counted() | events.Tested() | events.Shifted() if self.has_private_sheet(
                event.who
            ):
                return None
            case events.Counted():
                who = self._current(event.who)
                name = self.part_name(event.who, event.counter, end)
                counter = who.counter(name) if isinstance(who, Character) else None
                return (
                    None
                    if not name or (counter and counter.secret)
                    else having(event, counter=name)
                )
            case events.Tested():
                test = having(event, name=self._corrected(event.name, end))
                return None if test.name in self._covered_up(event.who, end) else test
            case events.Noted():
                text = self._with_part_names(self._corrected(event.text, end), 0, end)
                withheld = "\0" in text or self._names_hidden_thing(text, end)
                return None if withheld else events.Noted(text)
            case Began():
                return self.chapter(event)
            case events.RoundBegan() | events.Placed() | events.Acted():
                return event
            case events.FightEnded():
                winners = tuple(each for each in event.winners if self.knows(each, end))
                return replace(event, winners=winners, last_roll=0)
            case events.Staked():
                withdrawn = self._today.is_secret(entry) or self._stakes_replaced(end)
                return event if event.stakes and not withdrawn else None
            case Threw() | events.Closed() | events.Waited() | events.Shifted() | events.Took():
                return event
            case events.Ticked():
                return event
            case events.Mended() | events.Struck() | events.Starred():
                return None  # They show in the entry that they are about.
            case events.HidThing() | events.HidEntry():
                return None
            case _:
                assert_never(event)

    def _change(self, change: changes.Change, which: int, end: int) -> changes.Change | None:
        now: Any = self._current(which)
        if isinstance(now, Character) and isinstance(change, changes.Described):
            now = now.as_person()
        if change.field in _SHEET_FIELDS and self.has_private_sheet(which):
            return None
        match change:
            case changes.SheetHidden():
                return None
            case changes.Hidden() | changes.Revealed() | changes.SecretDescribed():
                return None
            case changes.Renamed() | changes.SourceRenamed() | changes.HabitsChanged():
                return None
            case changes.Unmasked():
                return replace(change, after=self._history.former_name(which, end) or now.name)
            case changes.Described() | changes.Reworded() | changes.StepsChanged():
                return self._rewording(change, which, getattr(now, change.field))
            case changes.StakesChanged():
                return (
                    replace(change, before=())
                    if change.after and change.after == now.stakes
                    else None
                )
            case changes.CostChanged():
                return _changed(change, self._cost(change.before), self._cost(change.after))
            case changes.TraitsChanged() | changes.CountersChanged():
                sides: dict[int, Any] = {end: change.before, end + 1: change.after}
                parts = (self._parts(which, change.field, each, at) for at, each in sides.items())
                return _changed(change, *parts)
            case changes.AilmentChanged():
                name = getattr(now, change.field).name
                return _changed(
                    change, *(having(e, name=name) for e in (change.before, change.after))
                )
            case changes.HazardChanged():
                hazards = (hazard_named(e, now.hazard) for e in (change.before, change.after))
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
                | changes.SheetRevealed()
                | changes.RoleChanged()
                | changes.RoundsMissed()
                | changes.Progressed()
                | changes.NumberChanged()
                | changes.TimeChanged()
                | changes.Restarted()
                | changes.AttributesChanged()
                | changes.SubgoalsChanged()
                | changes.UsualTestChanged()
                | changes.RuleChanged()
                | changes.ClockSet()
            ):
                return change
            case _:
                assert_never(change)

    def _rewording(
        self,
        change: changes.Described | changes.Reworded | changes.StepsChanged,
        which: int,
        today: Any,
    ) -> changes.Change | None:
        """Tell today's words where a thing first had any. Later changes only correct those."""
        if change.field in DESCRIPTIONS and not isinstance(change, changes.StepsChanged):
            today = as_it_stands(change.after, today)
            if today == change.after and added_note(change.before, change.after):
                return change  # A note that still stands, and so do the words before it.
        # Until an unmasking, words that have since changed were left out, so they are told now.
        unmasked = self._history.former_name(which, 0)
        told = change.after == today if unmasked else not change.before
        return replace(change, before=today[:0], after=today) if told and today else None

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

    @cached_property
    def _revealing(self) -> set[int]:
        """Return the numbers of the entries that reveal anything."""
        return set().union(*self._disclosures.reveals.values())

    def _revealed(self, number: int) -> Iterator[Event]:
        """Yield what an entry reveals as if it made it, just as it then was."""
        for key in sorted(k for k, at in self._disclosures.reveals.items() if number in at):
            thing = self._disclosures.as_revealed(self._history, abs(key), number)
            if not (thing and self.knows(thing.id, number + 1) and self._known_from(key) == number):
                continue
            if key > 0:
                yield Made(as_met(self.thing(thing, number + 1)), faces=(), hidden=False)
            elif isinstance(thing, Task) and self.knows(thing.id, number):
                fronts = {"strong": thing.strong, "weak": thing.weak}
                told = tuple(changes.FrontsChanged(f, (), now) for f, now in fronts.items() if now)
                if told and self._knows_fronts(thing.id, number + 1):
                    yield Edited(thing.id, told)


def _changed(change: SomeValue, before: object, after: object) -> SomeValue | None:
    return replace(change, before=before, after=after) if before != after else None
