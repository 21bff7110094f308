"""What a campaign is made of. Things refer to each other by id, and id 0 is nobody."""

from typing import ClassVar, Literal, assert_never

from nightbany_tui.rules.combat.weapons import Weapon
from nightbany_tui.rules.conditions.body import Condition, Exposure
from nightbany_tui.rules.conditions.definitions import Ailment, Hazard
from nightbany_tui.rules.groups import Scoring
from nightbany_tui.rules.ladder import SUCCESS, Outcome
from nightbany_tui.rules.nightsky import AVERAGE, Attributes
from nightbany_tui.rules.roll_result import RollResult
from nightbany_tui.support.text import fold
from nightbany_tui.support.value import Value

WILLPOWER = "willpower"
STASH = 999_999_999  # The id of every campaign's stash. Saves hold it, so it never changes.

Game = Literal["bany", "nightsky"]
Role = Literal["party", "cast", "foe"]  # All but the party are the cast, foes included.
TraitKind = Literal["attr", "skill", "item", "flaw", "burden"]
TaskKind = Literal["task", "foe", "minion", "adventure", "downtime"]
LoreKind = Literal["person", "place", "thread"]
# What each outcome would mean, from No, and up. Empty when there are none.
Stakes = tuple[str, ...]


def stake(stakes: Stakes, outcome: Outcome) -> str:
    return "".join(stakes[outcome - 1 : outcome])


class Trait(Value):
    name: str
    kind: TraitKind
    reroll: int = 0
    out: bool = False  # Out of action, like a jammed rifle.
    advances: tuple[str, ...] = ()  # What became possible each time its scale rose.
    secret: bool = False

    @property
    def hinders(self) -> bool:
        return self.kind in ("flaw", "burden")

    @property
    def is_gear(self) -> bool:
        return self.kind in ("item", "burden")


class Counter(Value):
    name: str
    value: int
    most: int = 0  # What a refill gives. 0 for a store, such as coin, that has no limit.
    secret: bool = False


class Character(Value, tag="character", tag_field="is"):
    id: int
    name: str
    concept: str = ""
    traits: tuple[Trait, ...] = ()
    counters: tuple[Counter, ...] = ()
    base: Attributes | None = None  # Only NightSky characters have these.
    tier: int = 0
    alive: bool = True
    retired: bool = False
    game: Game = "bany"
    role: Role = "party"
    secret_text: str = ""  # The secret half of the concept.
    private: bool = False  # The players know of them, but can't see the sheet.

    @property
    def playing(self) -> bool:
        return self.alive and not self.retired

    @property
    def detailed(self) -> bool:
        return any(trait.kind in ("attr", "skill") for trait in self.traits)

    @property
    def scores(self) -> dict[str, int]:
        """Return the attribute scores on their sheet, if it has any, before any condition."""
        return self.base.scores() if self.base else {}

    def as_person(self) -> "Lore":
        """Return what the world knows of them, which is all but the sheet."""
        return Lore(
            self.id, self.name, "person", self.concept, self.playing, False, self.secret_text
        )

    def counter(self, name: str) -> Counter | None:
        return next((each for each in self.counters if fold(each.name) == fold(name)), None)

    def item(self, name: str) -> Trait | None:
        """Return the item or burden of this name. A counter that shares the name is its count."""
        return next((t for t in self.traits if t.is_gear and fold(t.name) == fold(name)), None)

    @property
    def inventory(self) -> list[Counter]:
        """List all that they have a number of. An item that has never been counted is one."""
        counted = {fold(each.name) for each in self.counters}
        single = (each for each in self.traits if each.is_gear and fold(each.name) not in counted)
        return [*self.counters, *(Counter(each.name, 1, secret=each.secret) for each in single)]

    @property
    def plain_counters(self) -> list[Counter]:
        """List the counters that aren't the count of an item."""
        items = {fold(each.name) for each in self.traits if each.is_gear}
        return [each for each in self.counters if fold(each.name) not in items]

    def stock(self, name: str) -> Counter | None:
        return next((each for each in self.inventory if fold(each.name) == fold(name)), None)

    def count(self, name: str) -> int:
        return stock.value if (stock := self.stock(name)) else 0

    def has_run_out(self, name: str) -> bool:
        """Say whether a name, as given in a roll, is that of gear whose count is 0."""
        other = any(each.name == name and not each.is_gear for each in self.traits)
        return not other and (counter := self.counter(name)) is not None and counter.value == 0


# The stash is a sheet that no one plays, so it holds things and keeps secrets as any other does.
# Saves hold only the changes to it, so it takes no field from a default that might change.
EMPTY_STASH = Character(
    STASH,
    "Stash",
    concept="",
    traits=(),
    counters=(),
    base=None,
    tier=0,
    alive=True,
    retired=False,
    game="bany",
    role="party",
    secret_text="",
    private=False,
)


class Attack(Value):
    """The terms of an attack. Its roller is the attacker, or a BANY target who is avoiding it."""

    by: int
    target: int
    weapon: str = ""
    weapon_id: int = 0  # Unless it is built in.
    wounds: tuple[str, ...] = ()  # What a hit gives, and then any worse one.
    shot: bool = False
    range: int = 0
    increment: int = 0
    fragile: bool = False
    held: int = 0
    reckless: bool = False
    undefended: bool = False
    unaware: bool = False
    nerve: RollResult | None = None  # A reckless attacker's test, once it has been rolled.


class Approach(Value):
    """How a roll was asked for. Forecasts and `/again` put it to the character as they are now."""

    traits: tuple[str, ...] = ()
    fronts: tuple[str, ...] = ()
    helpers: tuple[int, ...] = ()
    base: int | None = None
    advantages: int = 0
    disadvantages: int = 0
    plus: int = 0
    minus: int = 0
    rerolls: tuple[int, ...] = ()
    attribute: str = ""
    difficulty: int | None = None  # Unless it is given, it is the task's or group's.
    tier: int | None = None
    spend: str = ""
    force: bool = False
    setup: bool = False
    attack: Attack | None = None

    @property
    def involved(self) -> tuple[int, ...]:
        """List the characters that it names."""
        return (*self.helpers, self.attack.by, self.attack.target) if self.attack else self.helpers


class Mark(Value):
    """One roll's place on a tracker."""

    source: int  # The roll; or for an adventure, the task or group that was its scene.
    outcome: Outcome
    who: int = 0
    moved: int = 0  # On a task, the change in progress.
    seat: int = 0  # In a group, the place in `members`.
    void: bool = False
    traded: bool = False  # Its default result was exchanged for an offer.
    setup: str = ""  # The effect that a set-up roll earned.
    spare: bool = False  # A set-up roll, which never moves progress.
    softens: bool = False  # A set-up that makes the harm on offer milder.
    faces: tuple[int, ...] = ()  # In older saves, a reroll that a teammate bought for it.
    skipped: bool = False  # The member was passed over, and never rolled. It is void too.

    @property
    def increments(self) -> int:
        if self.void or self.spare:
            return 0
        increments = self.outcome.increments
        return min(increments, 1) if self.traded else increments


class Cost(Value):
    counter: str = ""
    amount: int = 0


class UsualTest(Value):
    """What NightSky characters roll toward a task or group, unless their line says otherwise."""

    attribute: str = ""
    difficulty: int = AVERAGE


class BaseTracker(Value):
    """What tasks and groups share."""

    id: int
    name: str
    progress: int = 0
    open: bool = True
    marks: tuple[Mark, ...] = ()
    habits: tuple[tuple[int, Approach], ...] = ()  # How each roller last rolled, latest last.
    since: int = 0
    time: int = 0  # For each roll, or each round of a group.
    due: int = 0
    cost: Cost = Cost()
    stakes: Stakes = ()
    adventure: int = 0
    secret: bool = False
    test: UsualTest = UsualTest()

    @property
    def outcome(self) -> Outcome:
        return Outcome.of(self.progress)

    def mark(self, source: int) -> Mark | None:
        return next((each for each in reversed(self.marks) if each.source == source), None)


class Task(BaseTracker, tag="task", tag_field="is"):
    """Something that takes several rolls. For a foe, `secret` covers only its fronts."""

    kind: TaskKind = "task"
    rolls: int = 0
    steps: tuple[str, ...] = ()
    strong: tuple[str, ...] = ()
    weak: tuple[str, ...] = ()
    tier: int | None = None
    threat: str = ""
    owner: int = 0  # Whose downtime it is.

    @property
    def turn_name(self) -> str:
        """Name what its time and its limit are counted in."""
        return "scene" if self.kind == "adventure" else "roll"

    @property
    def is_foe(self) -> bool:
        return self.kind in ("foe", "minion")

    @property
    def rollers(self) -> tuple[int, ...]:
        """Return those that it can't go on without."""
        return (self.owner,) if self.owner else ()


class Subgoal(Value):
    name: str
    outcome: Outcome | None = None


class Group(BaseTracker, tag="group", tag_field="is"):
    members: tuple[int, ...] = ()
    rounds: int = 1
    personal: bool = False
    subgoals: tuple[Subgoal, ...] = ()
    missed: tuple[int, ...] = ()  # By seat, the rounds before they joined. Empty if none was late.

    kind: ClassVar[str] = "group"
    turn_name: ClassVar[str] = "round"

    @property
    def rollers(self) -> tuple[int, ...]:
        return self.members

    @property
    def scoring(self) -> Scoring:
        return Scoring(len(self.members) * self.rounds - sum(self.missed), self.personal)

    @property
    def rounds_done(self) -> int:
        return (len(self.marks) + sum(self.missed)) // len(self.members)

    @property
    def this_round(self) -> tuple[Mark, ...]:
        return self.marks[self.rounds_done * len(self.members) - sum(self.missed) :]

    @property
    def waiting(self) -> list[int]:
        """List who is still to roll this round."""
        rolled = {mark.seat for mark in self.this_round}
        return [who for seat, who in enumerate(self.members) if self.open and seat not in rolled]

    def rounds_missed(self, seat: int) -> int:
        return sum(self.missed[seat : seat + 1])

    def points(self) -> list[int]:
        """Add up what each seat's rolls have been worth."""
        scoring, points = self.scoring, [0] * len(self.members)
        for mark in self.marks:
            if mark.outcome >= SUCCESS:
                points[mark.seat] += scoring.worth(mark.increments)
        return points

    def tally(self) -> int:
        scoring = self.scoring
        return scoring.progress(sum(map(scoring.score, self.points())))


Tracker = Task | Group


class Boon(Value, tag="boon", tag_field="is"):
    """A boon or a bane. It lasts for a task, for the scene, or else for one roll."""

    id: int
    who: int = 0  # 0 is anyone.
    edge: int = 0
    modifier: int = 0
    reroll: int = 0
    task: int = 0
    scene: bool = False
    note: str = ""
    source: int = 0  # The roll that it came from.
    single: bool = False  # For one roll of its task or scene, and not for all of them.
    ends_with: int = 0  # A task whose end it doesn't outlive, though it applies to any roll.
    helper: int = 0  # Whose roll to help gave it.

    @property
    def once(self) -> bool:
        return self.single or not (self.task or self.scene)

    @property
    def helps(self) -> bool:
        return self.edge > 0 or self.modifier > 0 or self.reroll == 1

    @property
    def name(self) -> str:
        if self.edge:
            return "advantage" if self.edge > 0 else "disadvantage"
        return f"reroll {self.reroll}s" if self.reroll else f"{self.modifier:+}"


class Lore(Value, tag="lore", tag_field="is"):
    """A person, place or thread of the world."""

    id: int
    name: str
    kind: LoreKind
    text: str = ""
    open: bool = True
    secret: bool = False  # It is hidden. `State.hidden` says that of every kind of thing.
    secret_text: str = ""  # The secret half of the text.


class Link(Value, tag="link", tag_field="is"):
    id: int
    first: int
    second: int
    text: str = ""

    @property
    def name(self) -> str:
        return self.text or "a link"


class Clock(Value, tag="clock", tag_field="is"):
    """A threat or a reminder, which fills one segment at a time."""

    id: int
    name: str
    size: int
    filled: int = 0
    every: int = 0  # The minutes of game time between ticks, or 0 if it is only ticked by hand.
    since: int = 0  # The minute from which those are counted.

    kind: ClassVar[str] = "clock"

    @property
    def full(self) -> bool:
        return self.filled >= self.size

    @property
    def running(self) -> bool:
        return bool(self.every) and not self.full

    def minutes_left(self, now: int) -> int:
        """Return how long a running clock will take to fill."""
        return (self.size - self.filled) * self.every - (now - self.since) % self.every


class Fight(Value, tag="fight", tag_field="is"):
    """A fight. One that has ended is kept until the next, in case its last blow is amended."""

    id: int
    name: str = "Fight"
    round: int = 0
    open: bool = True
    last_roll: int = 0  # The roll that ended it.

    kind: ClassVar[str] = "fight"


class Fighter(Value, tag="fighter", tag_field="is"):
    """The place in a fight of a character, or of a foe that is a task."""

    id: int
    fight: int
    who: int
    hostile: bool = False
    initiative: int | None = None  # This and `dexterity` are as of the latest roll for the order.
    dexterity: int = 0
    acted: int = 0  # The last round in which they had their turn.
    lowered: int = 0  # What that turn took off their defence.

    name: ClassVar[str] = "fighter"


Thing = (
    Clock
    | Character
    | Task
    | Group
    | Boon
    | Condition
    | Exposure
    | Ailment
    | Hazard
    | Lore
    | Link
    | Weapon
    | Fight
    | Fighter
)


def depends_on(thing: Thing) -> tuple[int, ...]:
    """List what a thing would give away. While any of those is hidden, so is the thing."""
    match thing:
        case Condition() | Exposure():
            return (thing.who,)
        case Boon():
            return thing.who, thing.task, thing.ends_with, thing.helper
        case Link():
            return thing.first, thing.second
        case Task() | Group():
            return thing.rollers
        case Fighter():
            return thing.fight, thing.who
        case Character() | Clock() | Lore() | Ailment() | Hazard() | Weapon() | Fight():
            return ()
        case _:
            assert_never(thing)
