"""Events applied to a state. Nothing here calls a rule, a clock or a die."""

from collections.abc import Iterable
from functools import lru_cache
from typing import Any, TypeVar, assert_never

from msgspec.structs import asdict, replace

from nightbany_tui.engine.model.events import (
    Acted,
    Began,
    Closed,
    Counted,
    Drew,
    Edited,
    Event,
    FightEnded,
    HidEntry,
    HidThing,
    Made,
    Marked,
    Mended,
    Noted,
    Placed,
    Removed,
    Rolled,
    RoundBegan,
    Shifted,
    Staked,
    Starred,
    Struck,
    Tested,
    Threw,
    Ticked,
    Told,
    Took,
    Waited,
)
from nightbany_tui.engine.model.house_rules import HouseRules
from nightbany_tui.engine.model.state import FIELD_HOLDING, PublicPlay, RecentRoll, State
from nightbany_tui.engine.model.things import (
    STASH,
    Approach,
    BaseTracker,
    Character,
    Group,
    Lore,
    Thing,
    Tracker,
    depends_on,
)

REMEMBERED_IDEAS = 240
_LASTING_OFFERS = ("time", "task")  # Amending a roll takes back every other offer that was taken.

Editable = TypeVar("Editable", bound=Thing | HouseRules)


def reduce(state: State, events: Iterable[Event]) -> State:
    draft = _Draft(state)
    for event in events:
        draft.apply(event)
    return draft.state


class _Draft:
    """A state being changed. A mapping is copied at its first change, and the rest are shared."""

    def __init__(self, state: State) -> None:
        self.state = self._start = state

    def apply(self, event: Event) -> None:
        if event.secret or self.state.public_play:
            self._switch_play(event)
        match event:  # The commonest come first, as each case that is passed over takes time.
            case Rolled():
                self._roll(event)
            case Told():
                pass
            case Marked():
                self._mark(event)
            case Tested():
                if event.condition:
                    held = self._writable("conditions")
                    held[event.condition] = replace(held[event.condition], stacks=event.stacks)
            case Made():
                self._make(event)
            case Removed():
                del self._writable(FIELD_HOLDING[type(self._find(event.id))])[event.id]
                if event.id in self.state.open_ids:
                    self._list("open_ids", event.id, False)
            case Waited():
                self._set(minute=event.after)
            case Began():
                self._set(scene=None, offering=False, latest=None, idea=None, new_group=0)
                self._set(**{event.kind: event})
            case Edited(id=0):
                self._set(rules=edited(self.state.rules, event))
            case Edited():
                self._edit(event)
            case HidThing():
                self._hide(event.id, event.on)
            case HidEntry():
                self._hide_entry(event)
            case Closed():
                self._put(self.state.trackers[event.tracker], open=False)
            case RoundBegan():
                self._put(self.state.fights[event.fight], round=event.round)
            case Placed():
                fighter = self.state.fighters[event.fighter]
                self._put(fighter, initiative=event.total, dexterity=event.dexterity)
            case Acted():
                fighter = self.state.fighters[event.fighter]
                self._put(fighter, acted=event.round, lowered=event.lowered)
            case FightEnded():
                self._put(self.state.fights[event.fight], open=False, last_roll=event.last_roll)
            case Counted():
                self._count(event)
            case Ticked():
                self._put(self.state.clocks[event.clock], filled=event.after)
            case Threw(secret=True):
                self._set(latest=event)
            case Threw():
                self._set(latest=event, offering=False, idea=None)
            case Drew():
                recent = (*self.state.recent_ideas, *event.parts)[-REMEMBERED_IDEAS:]
                self._set(latest=event, idea=event, recent_ideas=recent)
            case Staked():
                self._set(**{"secret_stakes" if event.secret else "stakes": event.stakes})
            case Took(offer="keep"):
                self._set(idea=None)
            case Took(offer="round"):
                self._set(new_group=0)
            case Took():
                self._take(event)
            case Mended():
                self._mend(event)
            case Struck():
                self._list("struck", event.entry, event.on)
            case Starred():
                self._list("stars", event.entry, event.on)
            case Shifted() | Noted():
                pass
            case _:
                assert_never(event)

    def _switch_play(self, event: Event) -> None:
        """Set the public rolls and offers aside for secret ones, or go back to them."""
        grouped = isinstance(event, Made) and isinstance(event.thing, Group)
        if not (grouped or isinstance(event, Rolled | Threw | Drew | Took | Began)):
            return
        if event.secret:
            self._set(public_play=self.state.public_play or self._play())
        elif self.state.public_play:
            self._set(**asdict(self.state.public_play), public_play=None)

    def _make(self, event: Made) -> None:
        thing = event.thing
        if event.hidden and isinstance(thing, Lore):
            thing = replace(thing, secret=True)
        if isinstance(thing, Character) and thing.id in self.state.lore:
            del self._writable("lore")[thing.id]  # A person has been given a sheet.
        self._put(thing)
        if isinstance(thing, Group):
            self._set(new_group=thing.id)
        if event.hidden or (isinstance(thing, Lore) and thing.secret):
            self._writable("hidden")[thing.id] = True
        elif self.state.hidden:
            self._inherit_hiding(thing)

    def _edit(self, event: Edited) -> None:
        before = self._find(event.id)
        self._put(after := edited(before, event))
        if isinstance(before, Lore) and isinstance(after, Lore) and before.secret != after.secret:
            self._hide(event.id, after.secret)
        if isinstance(before, Character) and isinstance(after, Character):
            weapon = self.state.last_weapons.get(event.id)
            if weapon and _carries(before, weapon) and not _carries(after, weapon):
                del self._writable("last_weapons")[event.id]

    def _takes_up_weapon(self, roll: Rolled) -> bool:
        """Say whether an attack shows what is in hand now. Amending an earlier one may not."""
        if not roll.amended:
            return True
        recent = self.state.recent(roll.id)
        was, now = recent and recent.roll.approach.attack, roll.approach.attack
        return bool(was and now and was.weapon != now.weapon)

    def _hide(self, which: int, on: bool) -> None:
        if isinstance(thing := self._find(which), Lore):
            self._put(thing, secret=on)
        self._writable("hidden")[which] = on
        self._inherit_hiding(thing)
        # A boon can depend on a task that depends on a character, so tasks come first.
        fields = ("trackers", "boons", "conditions", "exposures", "fighters")
        for field in () if isinstance(thing, Lore) else fields:
            for each in getattr(self.state, field).values():
                self._inherit_hiding(each)
        for link in self.state.links.values():
            if which in (link.first, link.second):
                self._inherit_hiding(link)

    def _inherit_hiding(self, thing: Thing) -> None:
        """Hide a thing for just as long as something that it depends on is hidden."""
        hidden = self.state.hidden
        if any(each in hidden for each in depends_on(thing)):
            self._writable("hidden").setdefault(thing.id, False)
        elif hidden.get(thing.id) is False:
            del self._writable("hidden")[thing.id]

    def _hide_entry(self, event: HidEntry) -> None:
        """Make an entry secret or public, and with it any offers that it still has open."""
        self._writable("hidden_entries")[event.entry] = event.on
        state = self.state
        now: dict[str, Any] = {}
        if event.latest and state.latest:
            now["latest"] = replace(state.latest, secret=event.on)
            if isinstance(state.latest, Drew) and state.idea:
                now["idea"] = now["latest"]
        if any(map(state.recent, event.rolls)):
            rolls = (replace(r, roll=replace(r.roll, secret=event.on)) for r in state.rolls)
            now.update(rolls=tuple(rolls), offering=state.offering)
        public = state.public_play or self._play()
        if event.on:
            gone = set() if state.public_play else set(now)
            if any(each.roll.id in event.rolls for each in public.rolls):
                gone |= {"rolls", "offering"}
            if public.latest and getattr(public.latest, "id", 0) in event.rolls:
                gone.add("latest")
            public = replace(public, **{field: getattr(PublicPlay(), field) for field in gone})
        else:
            public = replace(public, **now)
        self._set(**now)
        self._set(public_play=None if public == self._play() else public)

    def _play(self) -> PublicPlay:
        return PublicPlay(*(getattr(self.state, each) for each in PublicPlay.__struct_fields__))

    def _roll(self, roll: Rolled) -> None:
        tracker = self.state.trackers.get(roll.toward)
        if self.state.idea or self.state.new_group:
            self._set(idea=None, new_group=0)
        self._note_failure(roll, tracker)
        attack = roll.approach.attack
        # A public line can't be left to default to a weapon that was only used in secret.
        in_view = attack and (not roll.secret or attack.by in self.state.hidden)
        if attack and in_view and self._takes_up_weapon(roll):
            self._writable("last_weapons")[attack.by] = attack.weapon
        if roll.amended:
            self._amend(roll, tracker)
        else:
            self._add_roll(roll, tracker)

    def _amend(self, roll: Rolled, tracker: Tracker | None) -> None:
        recent = self.state.recent(roll.id)
        if recent or roll.amended != "corrected":  # An older roll offers nothing.
            self._set(offering=True)
        if roll.amended != "restored":  # That only follows from amending another roll.
            self._set(latest=roll)
        if recent:
            lasting = tuple(key for key in recent.taken if key in _LASTING_OFFERS)
            tracker = recent.tracker if roll.toward == recent.roll.toward else tracker
            self._put_recent(recent, roll=roll, tracker=tracker, taken=lasting)

    def _add_roll(self, roll: Rolled, tracker: Tracker | None) -> None:
        if roll.toward and not tracker:
            raise KeyError(roll.toward)
        state = self.state
        hidden = () if roll.secret else state.hidden
        present = [e for e in state.characters.values() if e.playing and e.id not in hidden]
        rolls = (*(state.rolls if roll.follows else ()), RecentRoll(roll, tuple(present), tracker))
        self._set(rolls=rolls, offering=True, latest=roll, roller=roll.who or state.roller)
        stakes = "secret_stakes" if roll.secret else "stakes"
        if getattr(state, stakes) and not roll.helps:  # They wait for the roll that is helped.
            self._set(**{stakes: ()})
        # A public forecast can't rest on a secret roll.
        unseen = roll.secret and roll.toward not in state.hidden
        if tracker and not (roll.declared or roll.helps or unseen):
            habit = roll.who, _shared(roll.approach)
            if isinstance(tracker, Group) and habit in tracker.habits:
                return  # In a group, it makes no difference who rolled last.
            others = (each for each in tracker.habits if each[0] != roll.who)
            self._put(tracker, habits=(*others, habit))

    def _note_failure(self, roll: Rolled, tracker: Tracker | None) -> None:
        """Keep a group's failed rolls, until it has ended and another line has rolled."""
        failures, going = self.state.group_failures, self.state.open_ids
        if failures and not (roll.amended or roll.follows or roll.secret):
            self._set(group_failures={k: e for k, e in failures.items() if e.toward in going})
        if isinstance(tracker, Group) and not roll.outcome.succeeds:
            self._writable("group_failures")[roll.id] = roll

    def _put_recent(self, recent: RecentRoll, **fields: Any) -> None:
        rolls = (replace(each, **fields) if each is recent else each for each in self.state.rolls)
        self._set(rolls=tuple(rolls))

    def _take(self, event: Took) -> None:
        if (latest := self.state.roll) and (recent := self.state.recent(event.roll or latest.id)):
            self._put_recent(recent, taken=(*recent.taken, event.offer))

    def _mend(self, event: Mended) -> None:
        self._writable("mended")[event.entry] = event.text
        self._writable("mended_secrets")[event.entry] = event.secret_text
        if event.roll:
            self._set(**asdict(_reworded(self._play(), event)))
            if public := self.state.public_play:
                self._set(public_play=_reworded(public, event))
            self._writable("questions")[event.roll] = event.text

    def _mark(self, event: Marked) -> None:
        tracker = self.state.trackers[event.tracker]
        if isinstance(tracker, Group) and event.mark.seat >= len(tracker.members):
            raise KeyError(event.mark.seat)
        sources = [mark.source for mark in tracker.marks]
        place = sources.index(event.mark.source) if event.mark.source in sources else len(sources)
        put = () if event.off else (event.mark,)
        marks = (*tracker.marks[:place], *put, *tracker.marks[place + 1 :])
        self._put(tracker, marks=marks, progress=event.after)

    def _count(self, event: Counted) -> None:
        character = self.state.sheet(event.who)
        counters = tuple(
            replace(each, value=event.after) if each.name == event.counter else each
            for each in character.counters
        )
        self._put(character, counters=counters)

    def _find(self, thing: int) -> Thing:
        if not (found := self.state.find(thing)):
            raise KeyError(thing)
        return found

    def _set(self, **fields: Any) -> None:
        self.state = replace(self.state, **fields)

    def _writable(self, field: str) -> dict[int, Any]:
        mapping: dict[int, Any] = getattr(self.state, field)
        if mapping is getattr(self._start, field):
            mapping = mapping.copy()
            self.state = replace(self.state, **{field: mapping})
        return mapping

    def _list(self, field: str, key: int, on: bool) -> None:
        """Add a key to a mapping that stands for a set, or take it out."""
        if on:
            self._writable(field)[key] = None
        else:
            del self._writable(field)[key]

    def _put(self, thing: Thing, **fields: Any) -> None:
        """Store a thing, with any changes to its fields."""
        thing = replace(thing, **fields) if fields else thing
        if thing.id == STASH:
            self._set(stash=thing)
            return
        self._writable(FIELD_HOLDING[type(thing)])[thing.id] = thing
        if isinstance(thing, BaseTracker) and thing.open != (thing.id in self.state.open_ids):
            self._list("open_ids", thing.id, thing.open)


@lru_cache(maxsize=1024)
def _shared(approach: Approach) -> Approach:
    """Return one object for equal approaches, of which old tasks would hold thousands."""
    return approach


def _reworded(play: PublicPlay, event: Mended) -> PublicPlay:
    """Give the latest rolls their mended question, so that /again repeats that."""

    def mended(roll: Any) -> Any:
        is_it = isinstance(roll, Rolled) and roll.id == event.roll
        return replace(roll, question=event.text) if is_it else roll

    rolls = tuple(replace(each, roll=mended(each.roll)) for each in play.rolls)
    return replace(play, latest=mended(play.latest), rolls=rolls)


def edited(thing: Editable, event: Edited) -> Editable:
    """Return a thing, or the house rules, with an event's changes made."""
    return replace(thing, **{change.field: change.after for change in event.changes})


def _carries(who: Character, name: str) -> bool:
    return bool(who.item(name) or who.counter(name))
