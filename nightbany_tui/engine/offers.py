"""What is on offer after a roll. Offers are worked out from the state, and none applies itself."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Any, NamedTuple

from msgspec.structs import replace

from nightbany_tui.engine.events import Rolled, Took
from nightbany_tui.engine.harm import afflict, mishap
from nightbany_tui.engine.inspiration import imagine, keep_idea
from nightbany_tui.engine.outlook import habit
from nightbany_tui.engine.planning import plan
from nightbany_tui.engine.rolling import amend, latest_roll
from nightbany_tui.engine.state import State
from nightbany_tui.engine.things import WILLPOWER, Boon, Character, Group, Mark, Task, Tracker
from nightbany_tui.engine.timekeeping import pass_time
from nightbany_tui.engine.tracking import change_counter, put_mark
from nightbany_tui.engine.turn import Turn
from nightbany_tui.rules.bany import Pool
from nightbany_tui.rules.clock import span_words
from nightbany_tui.rules.ladder import Outcome
from nightbany_tui.rules.nightsky import Check
from nightbany_tui.rules.refusal import Refusal
from nightbany_tui.rules.text import LONGEST_NAME, fold

KEEP = 0  # An idea's number, so that keeping one never renumbers the roll's offers.
_MOST = 9
_TEAMMATES = 3

Action = Callable[[Turn], None]


class Offer(NamedTuple):
    key: str  # Offers that exclude each other share a key.
    label: str
    actions: tuple[Action, ...]
    available: bool = True


def offers(state: State) -> dict[int, Offer]:
    """Those still open, by number. Numbers stay put as offers are taken."""
    found = {}
    if state.roll:
        numbered = enumerate(list(_Riders(state, state.roll).all())[:_MOST], 1)
        found = {n: each for n, each in numbered if each.available and each.key not in state.taken}
    if state.idea:
        found[KEEP] = Offer("keep", "keep it", (keep_idea,))
    return found


def take(turn: Turn, number: int) -> None:
    offer = offers(turn.state).get(number)
    if offer is None:
        raise Refusal(f"There is no offer {number}. To write it as story, type \\{number}.")
    for action in offer.actions:
        action(turn)
    if offer.key not in ("keep", "idea", "reroll"):
        turn.emit(Took(offer.key))


def reroll(turn: Turn, counter: str = WILLPOWER) -> None:
    """Once a roll, spend to reroll a die."""
    roll = latest_roll(turn.state)
    character = turn.state.characters.get(roll.who)
    if (
        not character
        or not isinstance(roll.way, Pool)
        or roll.against
        or roll.amended == "overruled"
    ):
        raise Refusal("Only a character's own BANY roll, unopposed, can be rerolled.")
    if roll.willed:
        raise Refusal(f"{character.name} has already spent on this roll.")
    change_counter(turn, character, counter, -1)
    cast = roll.way.reroll_lowest(roll.cast, turn.dice(f"{character.name}'s reroll", ladder=True))
    amend(turn, replace(roll, willed=True), cast, "rerolled")


class _Riders:
    """The usual consequences of one roll."""

    def __init__(self, state: State, roll: Rolled) -> None:
        self.state = state
        self.roll = roll
        self.who = state.characters.get(roll.who)
        self.tracker = None if roll.helps else state.trackers.get(roll.toward)
        self.mark = self.tracker.mark(roll.id) if self.tracker else None

    def all(self) -> Iterator[Offer]:
        roll = self.roll
        if roll.outcome.twists:
            idea = partial(imagine, kind=roll.outcome.slug)
            yield Offer("idea", f"{roll.outcome.words.split()[-1]} what?", (idea,))
        yield from self._willpower()
        if roll.helps:
            yield from self._help()
        elif roll.approach.setup and roll.outcome.succeeds:
            yield from self._set_up()
        else:
            yield from self._instead()
        yield from self._naturals()
        yield from self._too_big()
        if roll.outcome.twists:
            good = roll.outcome in (Outcome.YES_AND, Outcome.NO_BUT)
            yield from self._good() if good else self._bad()
        yield from self._wound()
        yield from self._second_chance()  # Last, as it vanishes once taken.

    def _willpower(self) -> Iterator[Offer]:
        roll, counter = self.roll, self.who and self.who.counter(WILLPOWER)
        own_dice = isinstance(roll.way, Pool) and not roll.against and roll.amended != "overruled"
        if counter and own_dice and not roll.willed and not roll.outcome.succeeds:
            yield Offer("reroll", "reroll (willpower)", (reroll,), counter.value > 0)

    def _help(self) -> Iterator[Offer]:
        if self.roll.outcome.succeeds:
            given = [each for each in self.state.boons.values() if each.source == self.roll.id]
            swaps = [partial(Turn.edit, thing=b, edge=0, modifier=1) for b in given if b.edge]
            label = f"instead: +1 for {self.state.name(self.roll.helps)}"
            yield Offer("instead", label, tuple(swaps), bool(swaps))

    def _set_up(self) -> Iterator[Offer]:
        if tracker := self.tracker:
            lasting = self._boon(0, modifier=1, task=tracker.id, note="set-up")
            yield Offer("effect", f"+1 for all against {tracker.name}", (lasting,), tracker.open)
            once = self._boon(0, edge=1, note="set-up")
            yield Offer("effect", "advantage for the next to roll", (once,))

    def _instead(self) -> Iterator[Offer]:
        tracker, mark = self.tracker, self.mark
        if not tracker or not mark or mark.spare or mark.void or tracker.kind == "minion":
            return
        trade = partial(put_mark, tracker=tracker, mark=replace(mark, traded=True))
        if isinstance(tracker, Group):
            for mate in self._teammates() if mark.outcome is Outcome.YES_AND else ():
                boon = self._boon(mate.id, modifier=1)
                yield Offer("instead", f"trade: +1 for {mate.name}", (trade, boon))
        elif mark.outcome is Outcome.YES_AND:
            boon = self._own_boon(modifier=1)
            yield Offer("instead", "instead: 1 progress and +1", (trade, boon), bool(self.who))
        elif mark.outcome is Outcome.NO_AND and (mark.moved or mark.traded):
            bane = self._own_boon(edge=-1)
            yield Offer("instead", "instead: disadvantage", (trade, bane), bool(self.who))
            for cost in self._costs():
                yield Offer(
                    "instead", f"instead: {cost.label}", (trade, *cost.actions), cost.available
                )

    def _second_chance(self) -> Iterator[Offer]:
        group, mark = self.tracker, self.mark
        if not isinstance(group, Group) or not mark or mark.increments < 2:
            return
        failed = [each for each in group.marks if not each.outcome.succeeds and not each.void]
        if failed and failed[-1].who in self.state.characters:
            trade = partial(put_mark, tracker=group, mark=replace(mark, traded=True))
            again = partial(_reroll_mark, group=group.id, mark=failed[-1])
            label = f"trade: reroll {self.state.name(failed[-1].who)}"
            yield Offer("instead", label, (trade, again))

    def _naturals(self) -> Iterator[Offer]:
        way, cast = self.roll.way, self.roll.cast
        if not (self.who and isinstance(way, Pool)):
            return
        if modifier := way.box_cars(cast) - way.snake_eyes(cast):
            note = "box cars" if modifier > 0 else "snake eyes"
            task = self.tracker.id if self.tracker and self.tracker.open else 0
            boon = self._boon(self.who.id, modifier=modifier, task=task, scene=not task, note=note)
            label = f"{note}: {modifier:+} for the {'task' if task else 'scene'}"
            yield Offer("natural", label, (boon,))

    def _too_big(self) -> Iterator[Offer]:
        if self.roll.outmatched:
            yield Offer("task", "make it a task", (partial(_make_a_task, roll=self.roll),))

    def _good(self) -> Iterator[Offer]:
        mates = self._teammates()
        if isinstance(self.tracker, Group):
            for mate in mates:
                yield Offer("rider", f"advantage for {mate.name}", (self._boon(mate.id, edge=1),))
        elif self.who:
            yield Offer("rider", "+1 next roll", (self._own_boon(modifier=1),))
            if self.roll.outcome.succeeds:
                yield Offer("rider", "advantage next roll", (self._own_boon(edge=1),))
            for mate in mates[:2]:
                yield Offer("rider", f"+1 for {mate.name}", (self._boon(mate.id, modifier=1),))
        if self.who and self.tracker and (cost := self.tracker.cost).amount:
            refund = partial(
                change_counter, character=self.who, name=cost.counter, change=cost.amount
            )
            yield Offer("cost", f"save the {cost.counter}", (refund,))

    def _bad(self) -> Iterator[Offer]:
        harsh = self.roll.outcome is Outcome.NO_AND
        bane, label = ({"edge": -1}, "disadvantage") if harsh else ({"modifier": -1}, "-1")
        if isinstance(self.tracker, Group):
            for mate in self._teammates():
                yield Offer("rider", f"{label} for {mate.name}", (self._boon(mate.id, **bane),))
        elif self.who:
            yield Offer("rider", f"{label} next roll", (self._own_boon(**bane),))
        yield from self._costs()
        if self.tracker and (time := self.tracker.time):
            yield Offer("time", f"lose {span_words(time)}", (partial(pass_time, minutes=time),))

    def _costs(self) -> Iterator[Offer]:
        if not self.who:
            return
        cost = self.tracker.cost if self.tracker else None
        name, amount = (cost.counter, cost.amount) if cost and cost.amount else (WILLPOWER, 1)
        if counter := self.who.counter(name):
            pay = partial(change_counter, character=self.who, name=name, change=-amount)
            yield Offer("cost", f"lose {amount} {name}", (pay,), counter.value >= amount)

    def _wound(self) -> Iterator[Offer]:
        roll, tracker = self.roll, self.tracker
        strong = tracker.strong if isinstance(tracker, Task) else ()
        struck = not roll.outcome.succeeds and any(f in strong for f in roll.approach.fronts)
        if self.who and (struck or roll.outcome in (Outcome.NO_AND, Outcome.YES_BUT)):
            tested = roll.way.attribute if isinstance(roll.way, Check) and not struck else ""
            ailment = mishap(self.state, tested)
            cause = tracker.name if tracker else roll.question
            hurt = partial(afflict, who=self.who, ailment=ailment, cause=cause)
            yield Offer("wound", ailment.name.lower(), (hurt,), self.who.alive)

    def _teammates(self) -> list[Character]:
        """In a group, those yet to roll. Elsewhere, the rest of the party."""
        party = self.state.party
        if isinstance(self.tracker, Group):
            party = [each for each in party if each.id in self.tracker.waiting]
        return [each for each in party if each.id != self.roll.who][:_TEAMMATES]

    def _own_boon(self, **effect: Any) -> Action:
        return self._boon(self.roll.who, **effect)

    def _boon(self, who: int, **effect: Any) -> Action:
        def grant(turn: Turn) -> None:
            turn.make(Boon(turn.new_id(), who, source=self.roll.id, **effect))

        return grant


def _reroll_mark(turn: Turn, group: int, mark: Mark) -> None:
    state = turn.state
    tracker: Tracker = state.trackers[group]
    way = plan(state, mark.who, habit(state, tracker, mark.who), tracker, later=True).way
    cast = way.cast(turn.dice(f"{state.name(mark.who)}'s reroll", ladder=True))
    put_mark(turn, tracker, replace(mark, outcome=cast.outcome, faces=cast.faces))


def _make_a_task(turn: Turn, roll: Rolled) -> None:
    name = roll.question.rstrip("?")[: LONGEST_NAME - 8].strip() or "A greater task"
    task = turn.new_id()
    if any(fold(each.name) == fold(name) for each in turn.state.open_trackers):
        name = f"{name} {task}"
    made = turn.make(Task(task, name, since=turn.state.minute, tier=roll.approach.tier))
    put_mark(turn, made, Mark(roll.id, roll.outcome, roll.who))
