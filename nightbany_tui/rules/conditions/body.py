"""Harm that cascades: conditions lower attributes, and the clock tests those attributes."""

import heapq
from collections.abc import Callable, Iterator
from enum import IntEnum
from typing import NamedTuple

from msgspec.structs import replace

from nightbany_tui.rules.bany import Pool
from nightbany_tui.rules.conditions.definitions import Ailment, Hazard, Trial
from nightbany_tui.rules.nightsky import ATTRIBUTES, Attributes, Check
from nightbany_tui.support.value import Value


class Condition(Value, tag="condition", tag_field="is", cache_hash=True):
    """A condition that someone has. It holds its whole definition, to open the same anywhere."""

    id: int
    who: int
    ailment: Ailment
    since: int = 0
    mends_from: int = 0  # Onset; or for a hazard's stacks, the moment of shelter.
    stacks: int = 1
    cause: str = ""
    hazard: str = ""
    source: int = 0  # The attack that gave it.

    @property
    def name(self) -> str:
        return self.ailment.name

    @property
    def label(self) -> str:
        return f"{self.name} ×{self.stacks}" if self.stacks > 1 else self.name


class Exposure(Value, tag="exposure", tag_field="is", cache_hash=True):
    id: int
    who: int
    hazard: Hazard
    since: int = 0

    @property
    def name(self) -> str:
        return self.hazard.name


class Phase(IntEnum):
    """Things that fall due in the same minute happen in this order."""

    HAZARD = 0
    RECOVERY = 1
    WEARING_OFF = 2


class Due(NamedTuple):
    """A test or an ending that the clock brings. These sort into the order of play."""

    minute: int
    phase: Phase
    who: int
    id: int
    name: str
    trial: Trial | None


class Body(Value):
    """A body is all that the clock can change about a character, with or without attributes."""

    base: Attributes | None
    conditions: tuple[Condition, ...] = ()
    exposures: tuple[Exposure, ...] = ()
    alive: bool = True
    mortal: bool = True

    def score(self, attribute: str) -> int:
        score = self.base.score(attribute) if self.base else 0
        for each in self.conditions:
            score += each.ailment.penalties.score(attribute) * each.stacks
        return score

    def attributes(self) -> Attributes:
        return Attributes(*map(self.score, ATTRIBUTES))

    @property
    def dying(self) -> bool:
        return self.alive and self.mortal and bool(self.base) and self.score("vitality") <= 0

    def held(self, condition: Condition) -> bool:
        """Say whether a condition can't mend yet, as its hazard is still there."""
        return any(exposure.name == condition.hazard for exposure in self.exposures)

    @property
    def mending(self) -> list[Condition]:
        return [each for each in self.conditions if each.ailment.mends and not self.held(each)]

    def faces(self, due: Due) -> bool:
        """Say whether `due` still applies. The dead take no tests."""
        causes = self.exposures if due.phase is Phase.HAZARD else self.conditions
        return self.alive and due.id in [cause.id for cause in causes]

    def way(self, trial: Trial) -> Pool | Check:
        if self.base is None:
            return Pool()
        return Check(trial.attribute, self.score(trial.attribute), trial.difficulty)

    def after(self, due: Due, passed: bool) -> "Body":
        """Return the body after a test: a failed hazard adds a stack, and a recovery removes one.

        A condition that this begins has no id or age yet: the campaign gives it those.
        """
        if due.phase is Phase.HAZARD:
            return self if passed else self._with(self._worsened(due))
        if due.phase is Phase.RECOVERY and not passed:
            return self
        return self._with(tuple(self._mended(due)))

    def _with(self, conditions: tuple[Condition, ...]) -> "Body":
        body = replace(self, conditions=conditions)
        return replace(body, alive=False) if body.dying else body

    def _worsened(self, due: Due) -> tuple[Condition, ...]:
        for place, each in enumerate(self.conditions):
            if each.hazard == due.name:
                worse = replace(each, stacks=each.stacks + 1)
                return (*self.conditions[:place], worse, *self.conditions[place + 1 :])
        gives = next(each.hazard.gives for each in self.exposures if each.id == due.id)
        return (*self.conditions, Condition(0, due.who, gives, cause=due.name, hazard=due.name))

    def _mended(self, due: Due) -> Iterator[Condition]:
        for each in self.conditions:
            if each.id != due.id:
                yield each
            elif due.phase is Phase.RECOVERY and each.stacks > 1:
                yield replace(each, stacks=each.stacks - 1)


def first_dues(body: Body, now: int) -> list[Due]:
    """Return when each of a body's timers is next due. The first is an interval after onset."""

    def next_after(onset: int, trial: Trial) -> int:
        return now + trial.every - (now - onset) % trial.every

    dues = []
    for exposure in body.exposures:
        trial = exposure.hazard.trial
        minute = next_after(exposure.since, trial)
        dues.append(Due(minute, Phase.HAZARD, exposure.who, exposure.id, exposure.name, trial))
    for each in body.conditions:
        if body.held(each):
            continue
        if recovery := each.ailment.recovery:
            minute = next_after(each.mends_from, recovery)
            dues.append(Due(minute, Phase.RECOVERY, each.who, each.id, each.name, recovery))
        if each.ailment.lasts:
            # It may have run out while they were dead or retired, and so off the clock.
            minute = max(each.mends_from + each.ailment.lasts, now + 1)
            dues.append(Due(minute, Phase.WEARING_OFF, each.who, each.id, each.name, None))
    return sorted(dues) if body.alive else []


def timetable(first: list[Due], until: int, applies: Callable[[Due], bool]) -> Iterator[Due]:
    """Yield all that is due up to `until`, in order. A timer stops once it no longer `applies`."""
    waiting = sorted(first)
    while waiting and waiting[0].minute <= until:
        due = heapq.heappop(waiting)
        if applies(due):
            yield due
            if due.trial:
                heapq.heappush(waiting, Due(due.minute + due.trial.every, *due[1:]))
