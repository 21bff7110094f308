"""What a line can give back without changing the campaign."""

from collections.abc import Callable
from typing import NamedTuple

from msgspec import Struct

from nightbany_tui.engine.model.requests import AnyRequest
from nightbany_tui.engine.model.state import State
from nightbany_tui.engine.model.things import Attack, Character, Tracker
from nightbany_tui.rules.combat.attacks import AttackOdds
from nightbany_tui.rules.conditions.prognosis import Outlook, prognosis
from nightbany_tui.rules.free_dice.parser import Labelled
from nightbany_tui.rules.ladder import Odds
from nightbany_tui.rules.roll_methods import RollMethod
from nightbany_tui.rules.tasks import Forecast
from nightbany_tui.support.incremental import Incremental


class Prospect(NamedTuple):
    """A roll about to be made: which dice, why, and the odds."""

    who: int
    way: RollMethod
    why: tuple[str, ...]
    odds: Odds
    against: int = 0
    their_way: RollMethod | None = None
    attack: Attack | None = None
    harm: AttackOdds | None = None


class Prospects(Struct, frozen=True):
    """The rolls that several characters are about to make."""

    each: tuple[Prospect, ...]


class TrackerForecast(NamedTuple):
    tracker: Tracker
    forecast: Forecast
    pushing_on: Odds | None


class OfferList(NamedTuple):
    """The offers of one of the latest line's rolls, counting from 1; or with 0, of them all."""

    place: int = 0


class Prognosis(Struct, frozen=True):
    """A character's outlook over some time. It is worked out later, as that can be slow."""

    state: State
    who: Character
    minutes: int

    def work_out(self) -> Incremental[Outlook]:
        now = self.state.minute
        outlooks = yield from prognosis(self.state.body(self.who.id), now, [now + self.minutes])
        return outlooks[0]


class FightEstimate(Struct, frozen=True):
    """How a fight is likely to go. It is worked out later, from what its audience may know."""

    fight: int
    with_order: bool = False  # Not as a fight starts, when the order may be only a rehearsal's.


class DiceOdds(Struct, frozen=True):
    """Free dice whose odds are wanted."""

    rolls: list[Labelled]


class FileJob(Struct, frozen=True):
    """Work on files that takes long enough for the app to do it aside. It says how it went."""

    doing: str
    run: Callable[[], str]


Answer = (
    DiceOdds
    | FileJob
    | OfferList
    | Prospect
    | Prospects
    | TrackerForecast
    | Prognosis
    | FightEstimate
    | AnyRequest
    | str
)
