"""A campaign in numbers, as plain data for charts. What was undone doesn't count."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import NamedTuple

from nightbany_tui.engine.log.history import History
from nightbany_tui.engine.log.reducer import reduce
from nightbany_tui.engine.model.changes import Progressed
from nightbany_tui.engine.model.events import (
    Began,
    Edited,
    Event,
    Made,
    Marked,
    Removed,
    Rolled,
    Tested,
    Threw,
    Waited,
)
from nightbany_tui.engine.model.state import State
from nightbany_tui.engine.model.things import BaseTracker, Character
from nightbany_tui.engine.systems import system_of
from nightbany_tui.reports.narration.name_lookup import NameLookup
from nightbany_tui.rules.conditions.body import Condition
from nightbany_tui.rules.free_dice.parser import read_notation
from nightbany_tui.rules.ladder import LADDER_TOP, Outcome
from nightbany_tui.rules.nightsky import Attributes
from nightbany_tui.rules.roll_methods import RollMethod, Settled, odds_of
from nightbany_tui.support.incremental import Incremental

_read_notation = lru_cache(maxsize=256)(read_notation)


class Luck(NamedTuple):
    """One roller's results, and what their odds predicted, each from No, and up to Yes, and."""

    who: int  # 0 is the oracle.
    name: str
    rolled: list[int]
    expected: list[float]

    @property
    def rolls(self) -> int:
        return sum(self.rolled)


class Health(NamedTuple):
    """A NightSky character's attributes as they joined, and from each minute that they changed."""

    who: int
    name: str
    points: list[tuple[int, Attributes]]


class Course(NamedTuple):
    """A task's, foe's or group's progress at its start, and after each roll or change by hand."""

    tracker: int
    name: str
    kind: str
    open: bool
    progress: list[int]


class Spotlight(NamedTuple):
    session: int  # 0 for rolls made before any session began.
    title: str
    rolls: dict[int, int]  # By the roller's id.


class Statistics(NamedTuple):
    luck: list[Luck]
    faces: dict[int, list[int]]  # For 6 and 20 sides, how often each face fell, from 1 up.
    health: list[Health]
    courses: list[Course]
    spotlights: list[Spotlight]
    names: dict[int, str]  # Every roller's.
    minute: int  # Where the game clock stands.


def gather(history: History) -> Incremental[Statistics]:
    """Work out the statistics of the campaign as it stood at the first step."""
    standing, state = history.snapshot().standing, history.state
    names = NameLookup(history)
    rolls, faces, health, courses = _Rolls(state), _Faces(names), _Health(), _Courses()

    for entry in standing:
        for event in entry.events:
            for tally in (rolls, faces, health, courses):
                tally.note(event)
        yield
    rollers = {who: names.name(who) if who else "Oracle" for who in sorted(rolls.rolled)}
    return Statistics(
        [Luck(who, name, rolls.rolled[who], rolls.expected[who]) for who, name in rollers.items()],
        faces.fallen,
        [Health(who, names.name(who), points) for who, points in health.points.items()],
        [
            Course(each.id, each.name, each.kind, each.open, courses.progress[each.id])
            for each in state.trackers.values()
        ],
        [each for each in rolls.spotlights if each.session or each.rolls],
        rollers,
        state.minute,
    )


class _Rolls:
    """Counts outcomes: an amended roll as it first fell, and an opposed one for both sides."""

    def __init__(self, state: State) -> None:
        self._state = state
        self.rolled: dict[int, list[int]] = defaultdict(lambda: [0] * LADDER_TOP)
        self.expected: dict[int, list[float]] = defaultdict(lambda: [0.0] * LADDER_TOP)
        self.spotlights = [Spotlight(0, "", Counter())]

    def note(self, event: Event) -> None:
        if isinstance(event, Began) and event.kind == "session":
            self.spotlights.append(Spotlight(event.number, self._state.title(event), Counter()))
        elif isinstance(event, Rolled) and not event.amended and not isinstance(event.way, Settled):
            rival = event.against
            chances = _chances(event.way, rival and rival.way, bool(rival and rival.by_margin))
            self._count(event.who, event.outcome, chances)
            if rival:
                self._count(rival.who, event.outcome.opposite, reversed(chances))

    def _count(self, who: int, outcome: Outcome, chances: Iterable[float]) -> None:
        self.rolled[who][outcome - 1] += 1
        self.expected[who] = [sum(pair) for pair in zip(self.expected[who], chances, strict=True)]
        self.spotlights[-1].rolls[who] += 1


@lru_cache(maxsize=4096)
def _chances(mine: RollMethod, theirs: RollMethod | None, by_margin: bool) -> tuple[float, ...]:
    return tuple(map(float, odds_of(mine, theirs, by_margin)))


class _Faces:
    """Counts every d6 and d20 once: kept, dropped or rerolled, and whatever it was thrown for."""

    def __init__(self, names: NameLookup) -> None:
        self.fallen = {sides: [0] * sides for sides in (6, 20)}
        self._names = names
        self._counted: dict[int, int] = {}  # Each roll's faces, as an amendment repeats them.
        self._second_chances: dict[int, tuple[int, ...]] = {}
        self._thrown: Iterator[int] = iter(())

    def note(self, event: Event) -> None:
        match event:
            case Rolled():
                self._add(event.way.sides, event.faces[self._counted.get(event.id, 0) :])
                self._counted[event.id] = len(event.faces)
                if (rival := event.against) and not event.amended:
                    self._add(rival.way.sides, rival.cast.faces)
                    for mine, theirs in rival.ties:
                        self._add(event.way.sides, mine.faces)
                        self._add(rival.way.sides, theirs.faces)
            case Marked(mark=mark) if mark.faces != self._second_chances.get(mark.source, ()):
                self._second_chances[mark.source] = mark.faces
                self._add(20 if self._names.system(mark.who).attributes else 6, mark.faces)
            case Tested():
                self._add(20 if event.attribute else 6, [event.face])
            case Made():
                self._add(6, event.faces)
            case Threw(corrects=0) if notation := _read_notation(event.notation):
                self._thrown = iter(event.faces)
                notation.throw(self)

    def roll(self, sides: int) -> int:
        """Give free dice their own faces again, to learn which die showed each."""
        face = next(self._thrown, 0)
        self._add(sides, [face])
        return face

    def _add(self, sides: int, faces: Iterable[int]) -> None:
        for face in faces if sides in self.fallen else ():
            if 1 <= face <= sides:
                self.fallen[sides][face - 1] += 1


class _Health:
    """Replays characters and conditions alone, to see each change within a long wait."""

    def __init__(self) -> None:
        self.points: dict[int, list[tuple[int, Attributes]]] = {}
        self._state = State()
        self._minute = 0

    def note(self, event: Event) -> None:
        state = self._state
        match event:
            case Tested():
                self._minute = event.minute
                if event.condition in state.conditions:
                    self._change(event, event.who)
            case Waited():
                self._minute = event.after
            case Made(thing=Character() as character) if system_of(character).attributes:
                self._change(event, character.id)
            case Made(thing=Condition() as condition) if condition.who in state.characters:
                self._change(event, condition.who)
            case Edited() if event.id in state.characters:
                self._change(event, event.id)
            case Edited() | Removed() if held := state.conditions.get(event.id):
                if isinstance(event, Removed) and event.why == "expired":
                    self._minute = held.mends_from + held.ailment.lasts
                if not (isinstance(event, Removed) and event.why == "withdrawn"):
                    self._change(event, held.who)

    def _change(self, event: Event, who: int) -> None:
        self._state = reduce(self._state, [event])
        points, now = self.points.setdefault(who, []), self._state.body(who).attributes()
        if not points or points[-1][1] != now:
            points.append((self._minute, now))


class _Courses:
    def __init__(self) -> None:
        self.progress: dict[int, list[int]] = {}
        self._latest: dict[int, int] = {}  # The source of each one's last step.

    def note(self, event: Event) -> None:
        match event:
            case Made(thing=BaseTracker() as tracker):
                self.progress[tracker.id] = [tracker.progress]
            case Marked():
                if self._latest.get(event.tracker) == event.mark.source:
                    self.progress[event.tracker].pop()
                self.progress[event.tracker].append(event.after)
                self._latest[event.tracker] = event.mark.source
            case Edited() if moved := event.find(Progressed):
                self.progress[event.id].append(moved.after)
                self._latest.pop(event.id, None)
