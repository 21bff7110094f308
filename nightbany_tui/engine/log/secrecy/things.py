"""Things, rolls and whole states without their secrets. Nothing passes by default."""

from bisect import bisect_left
from collections.abc import Mapping, Set
from typing import Any, TypeVar, assert_never, cast

from msgspec.structs import replace

from nightbany_tui.engine.log.secrecy.knowledge import Knowledge, last_staked
from nightbany_tui.engine.model.descriptions import as_it_stands
from nightbany_tui.engine.model.events import Began, Drew, Rolled, Threw
from nightbany_tui.engine.model.state import FIELD_HOLDING, RecentRoll, State
from nightbany_tui.engine.model.things import (
    Approach,
    Boon,
    Character,
    Clock,
    Cost,
    Counter,
    Fight,
    Fighter,
    Group,
    Link,
    Lore,
    Mark,
    Task,
    Thing,
    Trait,
)
from nightbany_tui.rules.combat.weapons import Weapon
from nightbany_tui.rules.conditions.body import Condition, Exposure
from nightbany_tui.rules.conditions.definitions import Ailment, Hazard
from nightbany_tui.rules.ladder import Outcome
from nightbany_tui.support.value import Value

SomeThing = TypeVar("SomeThing", bound=Thing)
SomeValue = TypeVar("SomeValue", bound=Value)
Part = TypeVar("Part", Trait, Counter)

_THING_FIELDS = tuple(dict.fromkeys(FIELD_HOLDING.values()))


class ThingRedactor(Knowledge):
    """Gives the players' version of what a state holds, in today's wording."""

    def thing(self, thing: SomeThing, end: int) -> SomeThing:
        """Return a thing that players know of, without its secret parts or any replaced wording."""
        now: Any = self._current(thing.id) or thing
        if isinstance(thing, Lore) and isinstance(now, Character):
            now = now.as_person()
        elif isinstance(thing, Character) and isinstance(now, Lore):  # Its sheet was undone.
            return cast(SomeThing, self.thing(now, end))
        former = self._history.former_name(thing.id, end - 1)
        name = former or now.name

        def worded(field: str) -> dict[str, Any]:
            then, text = getattr(thing, field), getattr(now, field)
            text = as_it_stands(then, text) if field in ("text", "concept") else text
            # What was written after an unmasking would give it away in the sessions before.
            return {field: then[:0] if not then or (former and text != then) else text}

        kind: Thing = thing
        match kind:
            case Character() if kind.private or now.private:
                blank = Character(kind.id, name, alive=kind.alive, retired=kind.retired)
                known = {"game": kind.game, "role": kind.role, **worded("concept")}
                return having(cast(SomeThing, blank), private=True, **known)
            case Character():
                return having(
                    thing,
                    name=name,
                    secret_text="",
                    traits=self._parts(kind.id, "traits", kind.traits, end),
                    counters=self._parts(kind.id, "counters", kind.counters, end),
                    **worded("concept"),
                )
            case Lore():
                return having(thing, name=name, secret=False, secret_text="", **worded("text"))
            case Task():
                fronts = {} if self._knows_fronts(kind.id, end) else {"strong": (), "weak": ()}
                tracked = self._tracked(kind, end) | fronts | worded("threat")
                return having(thing, name=name, **worded("steps"), **tracked)
            case Group():
                return having(thing, name=name, **self._tracked(kind, end))
            case Condition():
                ailment = having(kind.ailment, name=name)
                hazard, cause = now.hazard, worded("cause")["cause"]
                if hazard and (kind.who, hazard) in self._hidden_hazards:
                    hazard, cause = "", ""
                source = kind.source if self.knows(kind.source, end) else 0
                return having(thing, ailment=ailment, cause=cause, hazard=hazard, source=source)
            case Exposure():
                return having(thing, hazard=hazard_named(kind.hazard, now.hazard))
            case Hazard():
                return having(thing, name=name, gives=hazard_named(kind, now).gives)
            case Fight():
                return having(thing, name=name, last_roll=0)
            case Ailment() | Clock() | Weapon():
                return having(thing, name=name)
            case Boon():
                source = kind.source if self.knows(kind.source, end) else 0
                note = self._corrected(kind.note, end, (kind.helper,))
                return having(thing, source=source, note=note)
            case Link():
                return thing if kind.id in self._today.links else having(thing, text="")
            case Fighter():
                return thing
            case _:
                assert_never(kind)

    def state(
        self,
        real: State,
        end: int,
        latest: Rolled | Threw | Drew | None,
        earlier: State | None = None,
        changed: Set[int] = frozenset(),
    ) -> State:
        """Redact a state. Given the `earlier` result, only things that have `changed` are read."""
        if not earlier:  # Conditions and boons may name other things, and are few.
            changed = {*self._disclosures.altered, *real.conditions, *real.boons}
        things = self._things(real, end, earlier, changed)
        things["characters"] = self._characters(real, things, end)
        play = real.public_play or real
        rolls = self._recent_rolls([each for each in play.rolls if self._saw(each.roll)], end)
        idea = play.idea and isinstance(latest, Drew) and latest.source == play.idea.source
        failures = {
            key: self._roll(each, self._rolled_at(end))
            for key, each in real.group_failures.items()
            if self._saw(each)
        }
        replaced = real.stakes and self._stakes_replaced(last_staked(self._history, end))
        public = State(
            **things,
            open_ids={each: None for each in real.open_ids if each in things["trackers"]},
            stash=self.thing(real.stash, end),
            rules=real.rules,
            minute=real.minute,
            session=real.session and self.chapter(real.session),
            scene=real.scene and self.chapter(real.scene),
            stakes=() if replaced else real.stakes,
            rolls=rolls,
            offering=play.offering and bool(rolls),
            group_failures=failures,
            last_weapons=self._last_weapons(real, things),
            new_group=play.new_group if play.new_group in things["trackers"] else 0,
            latest=latest,
            roller=play.roller if play.roller in things["characters"] else 0,
            idea=latest if idea and isinstance(latest, Drew) else None,
            stars=self._stars(real),
        )
        return _sharing(public, earlier) if earlier else public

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

    def _parts(self, who: int, field: str, parts: tuple[Part, ...], end: int) -> tuple[Part, ...]:
        """Return the public traits or counters of a sheet at some moment, under today's names."""
        secret = {each.name for each in getattr(self._current(who), field, ()) if each.secret}
        named = (having(each, name=self.part_name(who, each.name, end)) for each in parts)
        return tuple(e for e in named if e.name and not e.secret and e.name not in secret)

    def _cost(self, cost: Cost) -> Cost:
        counter = self._shared_part_name(cost.counter)
        return having(cost, counter=counter) if counter else Cost("", 0)

    def _stars(self, real: State) -> Mapping[int, None]:
        unseen = self._disclosures.unseen_stars
        return {each: None for each in real.stars if each not in unseen} if unseen else real.stars

    def _things(
        self, real: State, end: int, earlier: State | None, changed: Set[int]
    ) -> dict[str, Any]:
        found: dict[str, Any] = {}
        for field in _THING_FIELDS:
            held: Mapping[int, Thing] = getattr(real, field)
            start: Mapping[int, Thing] = getattr(earlier, field) if earlier else held
            if not (stale := changed & held.keys() | changed & start.keys()):
                found[field] = start
                continue
            public, in_order = dict(start), True
            for key in sorted(stale):
                if key in held and self.knows(key, end):
                    in_order &= key in public or key > next(reversed(public), 0)
                    public[key] = self.thing(held[key], end)
                else:
                    public.pop(key, None)
            if not in_order:
                public = {each: public[each] for each in held if each in public}
            found[field] = public
        return found

    def _characters(self, real: State, things: dict[str, Any], end: int) -> dict[int, Character]:
        """Lower attributes by what hidden conditions take, so that the loss shows without them."""
        public: dict[int, Character] = dict(things["characters"])
        for key, each in public.items():
            if not each.private and each.base is not real.characters[key].base:
                public[key] = replace(each, base=real.characters[key].base)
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

    def _last_weapons(self, real: State, things: dict[str, Any]) -> dict[int, str]:
        unseen = {real.weapons[key].name for key in real.weapons.keys() - things["weapons"].keys()}
        held = real.last_weapons.items()
        return {
            who: name for who, name in held if who in things["characters"] and name not in unseen
        }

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
            if who not in unseen and self.knows(who, end) and not self.has_private_sheet(who)
        )
        adventure = tracker.adventure if self.knows(tracker.adventure, end) else 0
        stands = tracker.stakes == getattr(self._current(tracker.id), "stakes", ())
        return {
            "marks": tuple(marks),
            "habits": habits,
            "adventure": adventure,
            "secret": False,
            "cost": self._cost(tracker.cost),
            "stakes": tracker.stakes if stands else (),
        }

    def _rolled_at(self, end: int) -> int:
        """Return the entry of the latest roll that players had seen, whose words it is in."""
        return next(
            filter(self._disclosures.shows, self._history.numbers_with(Rolled, range(end))), end
        )

    def _recent_rolls(self, rolls: list[RecentRoll], end: int) -> tuple[RecentRoll, ...]:
        rolled = self._rolled_at(end) if rolls else end

        def sheet(who: Character) -> Character:
            if who.id not in self._disclosures.altered:
                return who
            if (shown := self.thing(who, end)).private or not self._disclosures.renamed_parts:
                return shown
            parts = {
                f: self._parts(who.id, f, getattr(who, f), rolled) for f in ("traits", "counters")
            }
            return having(shown, **parts)

        # The rolls of one line mostly share their sheets.
        every = {id(who): who for recent in rolls for who in recent.characters}
        sheets = {key: sheet(who) for key, who in every.items() if self.knows(who.id, end)}
        return tuple(
            RecentRoll(
                self._roll(each.roll, rolled),
                tuple(sheets[id(who)] for who in each.characters if id(who) in sheets),
                self.thing(each.tracker, end)
                if each.tracker and self.knows(each.tracker.id, end)
                else None,
                each.taken,
            )
            for each in rolls
        )

    def _roll(self, roll: Rolled, end: int) -> Rolled:
        against, attack = roll.against, roll.approach.attack
        if not (
            roll.secret
            or against
            or roll.approach.involved
            or roll.id in self._today.questions
            or self._disclosures.old_names
            or self._disclosures.renamed_parts
            or self.has_private_sheet(roll.who)
            or self._unspoken(roll.who, roll.toward, end)
        ):
            return roll  # Nothing below could change it, and most rolls are such.
        if attack and self.has_private_sheet(attack.target):  # This reason gives their dexterity.
            roll = having(roll, why=tuple(e for e in roll.why if not e.startswith("defence ")))
        if against:
            why = self._reasons(against.why, against.who, 0, end)
            against = having(
                against, why=why, approach=self._approach(against.approach, against.who, 0, end)
            )
        return having(
            roll,
            secret=False,
            question=self._today.questions.get(roll.id, roll.question),
            why=self._reasons(roll.why, roll.who, roll.toward, end),
            approach=self._approach(roll.approach, roll.who, roll.toward, end),
            against=against,
        )

    def _approach(self, approach: Approach, who: int, toward: int, end: int) -> Approach:
        words, attack = self._unspoken(who, toward, end), approach.attack
        traits = (self.part_name(who, each, end) for each in approach.traits)
        spend = self._with_part_names(approach.spend, who, end).strip("\0")
        attack = attack and having(attack, weapon=self.part_name(who, attack.weapon, end))
        if self.has_private_sheet(who):
            approach = replace(approach, traits=(), spend="")
        if attack and not self.knows(attack.weapon_id, end):
            attack = replace(attack, weapon="", weapon_id=0, wounds=())
        return having(
            approach,
            attack=attack,
            traits=tuple(each for each in traits if each and each not in words),
            spend="" if spend in words else spend,
            fronts=tuple(each for each in approach.fronts if each not in words),
            helpers=tuple(each for each in approach.helpers if self.knows(each, end)),
        )

    def _title(self, began: Began) -> str:
        secret = self._today.hidden_entries.get(began.entry, began.secret)
        return "" if secret else self._today.title(began)


def _sharing(state: State, earlier: State) -> State:
    """Keep the earlier state's parts where they are the same, so that no pane is drawn again."""
    kept = {}
    for field in ("characters", "conditions", "boons", "open_ids", "stash"):
        now, was = getattr(state, field), getattr(earlier, field)
        if now == was and (field == "stash" or list(now) == list(was)):
            kept[field] = was
    return replace(state, **kept)


def having(value: SomeValue, **fields: Any) -> SomeValue:
    """Return a value with these fields, and the very same one if it has them already."""
    for field, wanted in fields.items():
        if getattr(value, field) != wanted:
            return replace(value, **fields)
    return value


def hazard_named(hazard: Hazard, now: Hazard) -> Hazard:
    return having(hazard, name=now.name, gives=having(hazard.gives, name=now.gives.name))
