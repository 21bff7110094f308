"""The usual consequences of a roll.

Which there are, and so their numbers, follows from how things stood as the roll was made.
Whether each can still be taken follows from how they stand now.
"""

from collections.abc import Callable, Iterator
from functools import cached_property, partial
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from nightbany_tui.engine.log.turn import Turn
from nightbany_tui.engine.model.events import Rolled
from nightbany_tui.engine.model.state import RecentRoll, State
from nightbany_tui.engine.model.things import WILLPOWER, Attack, Boon, Character, Group, Mark, Task
from nightbany_tui.engine.play.amending import amend, can_improve, own_dice, reroll
from nightbany_tui.engine.play.counters import pay, refund
from nightbany_tui.engine.play.harm import afflict, ailment_called
from nightbany_tui.engine.play.ideas import imagine
from nightbany_tui.engine.play.oracle import ideas_for
from nightbany_tui.engine.play.timekeeping import pass_time
from nightbany_tui.engine.play.trackers import begin, finished_by_hand, put_mark
from nightbany_tui.engine.systems import system_of
from nightbany_tui.rules.bany import Pool, reroll_odds
from nightbany_tui.rules.clock import span_words
from nightbany_tui.rules.ladder import Odds, Outcome, success
from nightbany_tui.rules.roll_methods import odds_of
from nightbany_tui.rules.tasks import progress_after
from nightbany_tui.support.text import LONGEST_NAME, fold, percent, read_name

_TEAMMATES = 3
_PLAIN_WOUND = "Wounded"
_MILD_WOUND = "Grazed"  # What a set-up softens any wound to.
Action = Callable[[Turn], object]


class Offer(Struct, frozen=True):
    key: str  # Offers that exclude each other share a key.
    label: str
    actions: tuple[Action, ...]
    available: bool = True
    roll: int = 0  # The id of the roll that makes it.


def prompt(outcome: Outcome, wording: str) -> Offer:
    """Offer an idea for an And or a But, which `wording` has a place for."""
    return Offer("idea", wording.format(outcome.twist), (partial(imagine, kind=outcome.slug),))


class RollOffers:
    """Works out the offers of one roll, in the order of their numbers."""

    def __init__(self, state: State, recent: RecentRoll) -> None:
        self.state = state
        self.roll = roll = recent.roll
        self.present = {each.id: each for each in recent.characters}
        self.who = self.present.get(roll.who)
        self.tracker = None if roll.helps else recent.tracker
        now = state.trackers.get(self.tracker.id) if self.tracker else None
        # Finishing a task by hand accepts its last roll as it stands.
        self.live = None if now is None or finished_by_hand(state, now) else now
        self.mark = self.live.mark(roll.id) if self.live else None

    def all(self) -> Iterator[Offer]:
        roll = self.roll
        # An open question wants words more than it wants a Yes or a No.
        for kind, label in ({} if roll.who else ideas_for(roll.question)).items():
            yield Offer("idea", f"answer with {label}", (partial(imagine, kind=kind),))
        if roll.outcome.twist:
            yield prompt(roll.outcome, "{} what?")
            if not roll.who:  # The oracle's Yes may be the last thing that anyone wanted.
                yield prompt(roll.outcome.opposite, "{} what? (if you hoped for No)")
        yield from self._willpower()
        if attack := roll.approach.attack:
            yield from self._attack(attack)
        if roll.helps:
            yield from self._help()
        elif roll.approach.setup and roll.outcome.succeeds:
            yield from self._set_up()
        else:
            yield from self._instead()
        yield from self._naturals()
        if roll.outmatched:
            yield Offer("task", "make it a task", (partial(_make_a_task, roll=roll),))
        if roll.outcome.twist:
            good = roll.outcome in (Outcome.YES_AND, Outcome.NO_BUT)
            yield from self._good() if good else self._bad()
        if not (attack and attack.target == roll.who):  # Failing to avoid one has its own wound.
            yield from self._wound()
        yield from self._second_chance()

    def _willpower(self) -> Iterator[Offer]:
        roll, has_some = self.roll, self.who and self.who.counter(WILLPOWER)
        pool = own_dice(self.state, roll)
        if has_some and pool and not roll.willed and not roll.outcome.succeeds:
            odds = reroll_odds(pool, roll.cast)
            useful = self._holds(WILLPOWER, 1) and can_improve(roll, odds)
            label = f"reroll (willpower, {_chance_words(roll, odds)})"
            yield Offer("reroll", label, (partial(reroll, roll=roll),), useful)

    def _attack(self, attack: Attack) -> Iterator[Offer]:
        from nightbany_tui.engine.play import attacks

        hit = attacks.hits(self.roll, attack)
        if attack.shot and not hit:
            stray = partial(attacks.stray, roll=self.roll, attack=attack)
            near = attacks.bystanders(self.state, attack)
            yield Offer("stray", "stray shot", (stray,), bool(near))
        if attack.fragile and hit:
            strain = partial(attacks.strain, attack=attack)
            label = f"does the {attack.weapon.lower() or 'weapon'} break?"
            yield Offer("break", label, (strain,), attacks.can_break(self.state, attack))

    def _help(self) -> Iterator[Offer]:
        if self.roll.outcome.succeeds:
            given = (b for b in self.state.boons.values() if b.source == self.roll.id and b.edge)
            helped = [boon for boon in given if boon.who == self.roll.helps and boon.note]
            swaps = tuple(partial(Turn.edit, thing=b, edge=0, modifier=1) for b in helped)
            label = f"instead: +1 for {self.state.name(self.roll.helps)}"
            able = bool(swaps) and self.state.playing(self.roll.helps)
            yield Offer("instead", label, swaps, able)

    def _set_up(self) -> Iterator[Offer]:
        task = self.roll.toward
        lasting = self._boon(0, modifier=1, task=task, note="set-up")
        once = self._boon(0, edge=1, task=task, single=True, note="set-up")
        effects = {
            f"+1 for all against {self.state.name(task)}": lasting,
            "advantage for the next to roll": once,
        }
        for label, boon in effects.items():
            offer = Offer("", label, (boon,), task in self.state.open_ids)
            yield self._trade("instead", offer, key="effect")

    def _instead(self) -> Iterator[Offer]:
        tracker, outcome = self.tracker, self.roll.outcome
        if not tracker or self.roll.approach.setup or tracker.kind == "minion":
            return
        if isinstance(tracker, Group):
            for mate in self._teammates if outcome is Outcome.YES_AND else ():
                yield self._trade("trade", self._gift(mate.id, "+1", modifier=1))
        elif outcome is Outcome.YES_AND:
            boon = self._gift(self.roll.who, "+1", modifier=1)
            yield self._trade("instead", replace(boon, label="1 progress, and +1 next roll"))
        elif (
            outcome is Outcome.NO_AND
            and progress_after(tracker.progress, outcome) < tracker.progress
        ):
            bane = self._gift(self.roll.who, "disadvantage", edge=-1)
            for price in (replace(bane, label="disadvantage"), *self._costs()):
                yield self._trade("instead", price)

    def _trade(self, heading: str, offer: Offer, key: str = "instead") -> Offer:
        """Make `offer` stand in place of the roll's default result."""
        label = f"{heading}: {offer.label}"
        if not self.live or not self.mark or self.mark.void:
            return Offer(key, label, (), available=False)
        traded = replace(self.mark, traded=True, softens=False)
        trade = partial(put_mark, tracker=self.live, mark=traded)
        return Offer(key, label, (trade, *offer.actions), offer.available)

    def _second_chance(self) -> Iterator[Offer]:
        roll, group = self.roll, self.live
        if not isinstance(group, Group) or roll.outcome < Outcome.YES_AND or roll.approach.setup:
            return
        # It is the last offer, so it can come and go without renumbering the others.
        for mark in reversed(group.marks):
            if mark.void or mark.spare or mark.outcome.succeeds or not self.state.playing(mark.who):
                continue
            failure = self.state.group_failures.get(mark.source)
            pool = own_dice(self.state, failure) if failure else None
            if failure and pool and can_improve(failure, odds_of(pool)):
                chance = _chance_words(failure, odds_of(pool))
                label = f"reroll {self.state.name(mark.who)} ({chance})"
                again = partial(_reroll_teammate, roll=failure, pool=pool)
                yield self._trade("trade", Offer("", label, (again,)))
                return

    def _naturals(self) -> Iterator[Offer]:
        if self.who and (earned := system_of(self.who).boon_offered(self.roll)):
            note, modifier = earned.label, earned.modifier
            task = self.live.id if self.live and self.live.open else 0
            boon = self._boon(self.who.id, modifier=modifier, task=task, scene=not task, note=note)
            label = f"{note}: {modifier:+} for the {'task' if task else 'scene'}"
            yield Offer("natural", label, (boon,), self.state.playing(self.who.id))

    def _good(self) -> Iterator[Offer]:
        mates, succeeds = self._teammates, self.roll.outcome.succeeds
        if mates and isinstance(self.tracker, Group):
            # A Yes, and has its trades too, and there are only nine numbers.
            for mate in mates[: _TEAMMATES - 1] if succeeds else mates:
                yield self._gift(mate.id, "advantage", edge=1)
        elif self.who:
            yield self._gift(self.who.id, "+1", modifier=1)
            if succeeds:
                yield self._gift(self.who.id, "advantage", edge=1)
            for mate in mates:
                yield self._gift(mate.id, "+1", modifier=1)
        if self.who and self.tracker and (cost := self.tracker.cost).amount:
            saving = partial(refund, roll=self.roll, cost=cost)
            yield Offer("cost", f"save the {cost.counter}", (saving,), self._holds(cost.counter, 0))

    def _bad(self) -> Iterator[Offer]:
        harsh = self.roll.outcome is Outcome.NO_AND
        bane, label = ({"edge": -1}, "disadvantage") if harsh else ({"modifier": -1}, "-1")
        mates = self._teammates if isinstance(self.tracker, Group) else []
        for each in mates or filter(None, [self.who]):
            yield self._gift(each.id, label, **bane)
        yield from self._costs()
        # On downtime, more time would only bring the next roll sooner.
        if self.tracker and (time := self.tracker.time) and self.tracker.kind != "downtime":
            lose = partial(pass_time, minutes=time)
            yield Offer("time", f"lose {span_words(time)}", (lose,), bool(self.live))

    def _costs(self) -> Iterator[Offer]:
        cost = self.tracker.cost if self.tracker else None
        name, amount = (cost.counter, cost.amount) if cost and cost.amount else (WILLPOWER, 1)
        if self.who and self.who.counter(name):
            lose = partial(pay, who=self.who.id, name=name, amount=amount)
            yield Offer("cost", f"lose {amount} {name}", (lose,), self._holds(name, amount))

    def _wound(self) -> Iterator[Offer]:
        roll, tracker = self.roll, self.tracker
        strong = tracker.strong if isinstance(tracker, Task) else ()
        struck = not roll.outcome.succeeds and any(f in strong for f in roll.approach.fronts)
        if self.who and (struck or roll.outcome in (Outcome.NO_AND, Outcome.YES_BUT)):
            suited = None if struck else system_of(self.who).wound_offered(roll)
            marks = tracker.marks if tracker else ()
            softened = any(mark.softens and not mark.void for mark in marks)
            ailment = ailment_called(
                self.state, _MILD_WOUND if softened else suited or _PLAIN_WOUND
            )
            cause = tracker.name if tracker else roll.question
            hurt = partial(afflict, who=self.who, ailment=ailment, cause=cause)
            yield Offer("wound", ailment.name.lower(), (hurt,), self.state.playing(self.who.id))

    @cached_property
    def _teammates(self) -> list[Character]:
        """Return their side; or in a group, those with a roll to come once this line is over."""
        rollers = self.roll.who, self.roll.against and self.roll.against.who
        mates = {key: each for key, each in self.present.items() if key not in rollers}
        if not isinstance(group := self.tracker, Group):
            side = "foe" if self.who and self.who.role == "foe" else "party"
            return [each for each in mates.values() if each.role == side][:_TEAMMATES]
        rolled = {each.roll.who for each in self.state.rolls if each.roll.toward == group.id}
        to_come = [who for who in group.waiting if who not in rolled and who in mates]
        if not to_come and group.rounds_done + 1 < group.rounds:
            to_come = list(group.members)
        # Neighbours come first, so that a large group's offers don't all go to the same three.
        seat = group.members.index(self.roll.who) if self.roll.who in group.members else 0
        in_turn = group.members[seat:] + group.members[:seat]
        return [mates[who] for who in in_turn if who in to_come and who in mates][:_TEAMMATES]

    def _gift(self, who: int, label: str, **effect: Any) -> Offer:
        """Offer a boon or a bane for someone's next roll, to end with its scene, task or group."""
        able = self.state.playing(who)
        tracker = self.tracker.id if self.tracker else 0
        in_group = isinstance(self.tracker, Group) and who != self.roll.who
        if in_group:
            able &= bool(self.live and self.live.open and who in self.live.rollers)
        label += " next roll" if who == self.roll.who else f" for {self.state.name(who)}"

        def grant(turn: Turn) -> None:
            # A trade may have just reopened the task, so this is decided only now.
            if tracker not in turn.state.open_ids:
                span: dict[str, Any] = {"scene": True}
            else:
                span = {"task" if in_group else "ends_with": tracker}
            self._boon(who, single=True, **span, **effect)(turn)

        return Offer("rider", label, (grant,), able)

    def _holds(self, name: str, amount: int) -> bool:
        who = self.roll.who
        if not self.state.playing(who):
            return False
        sheets = self.state.characters[who], self.state.stash_for(who)
        held = [counter.value for each in sheets if (counter := each.counter(name))]
        return bool(held) and sum(held) >= amount

    def _boon(self, who: int, **effect: Any) -> Action:
        return partial(Turn.make, thing=Boon(0, who, source=self.roll.id, **effect))


def _chance_words(roll: Rolled, odds: Odds) -> str:
    """Give a reroll's chance of a Yes; or where it has none, of a milder No."""
    if chance := success(odds):
        return f"{percent(chance)} yes"
    return f"{percent(sum(odds[roll.outcome :], chance))} milder No"


def _reroll_teammate(turn: Turn, roll: Rolled, pool: Pool) -> None:
    dice = turn.dice(f"{turn.state.name(roll.who)}'s reroll", ladder=True)
    amend(turn, roll, pool.reroll_all(roll.cast, dice), "rerolled")


def _make_a_task(turn: Turn, roll: Rolled) -> None:
    name = read_name(roll.question.rstrip("?")[: LONGEST_NAME - 8].strip() or "A greater task")
    task = turn.new_id()
    if any(fold(each.name) == fold(name) for each in turn.state.open_trackers):
        name = f"{name} {task}"
    made = Task(task, name, since=turn.state.minute, tier=roll.approach.tier)
    begin(turn, made)
    put_mark(turn, made, Mark(roll.id, roll.outcome, roll.who))
