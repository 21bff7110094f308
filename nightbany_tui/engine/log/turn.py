"""One line being decided: the events so far, and the state that they lead to."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any, TypeVar

from msgspec.structs import replace

from nightbany_tui.engine.log.history import History
from nightbany_tui.engine.log.public_words import check_no_new_words
from nightbany_tui.engine.log.reducer import reduce
from nightbany_tui.engine.log.secret_events import hide_new_parts, keep_hidden_parts, marked
from nightbany_tui.engine.model.answers import Answer, Prospect
from nightbany_tui.engine.model.changes import change_of
from nightbany_tui.engine.model.events import (
    Edited,
    Entry,
    Event,
    Made,
    Noted,
    Removal,
    Removed,
    Threw,
)
from nightbany_tui.engine.model.house_rules import HouseRules
from nightbany_tui.engine.model.secrecy import public_state
from nightbany_tui.engine.model.state import State
from nightbany_tui.engine.model.things import Character, Lore, Task, Thing
from nightbany_tui.rules.dice import D20ForD6, Dice, FaceNeeded, RandomDice
from nightbany_tui.rules.free_dice.parser import Labelled

if TYPE_CHECKING:
    from nightbany_tui.random_tables.library import TableLibrary

Found = TypeVar("Found")
SomeThing = TypeVar("SomeThing", bound=Thing)


class Turn:
    """One line in play. A rehearsal is for the preview, and leaves the timed tests unrolled.

    A public line is decided on a `state` without the hidden things, so that it can't depend on
    them. What must reach those too, such as the clock, reads `whole` or runs `among_secrets`.
    """

    def __init__(
        self,
        history: History,
        dice: Dice,  # Real dice if there are any, and otherwise `chance`.
        chance: Dice,
        table_library: Callable[[], "TableLibrary"],
        *,
        rehearsal: bool = False,
    ) -> None:
        self.history = history
        self.table_library = table_library
        self.whole = history.state
        self.rehearsal = rehearsal
        self.events: list[Event] = []
        self.earlier: list[Entry] = []  # If the line makes a run of entries, all but the last.
        self.prospects: list[Prospect] = []
        self.undo = 0
        self.redo = 0
        self.secret = False  # The line is played in secret.
        self.by_choice = False  # The referee said /secret or /public, and didn't leave it to us.
        self.chanced = False
        self.faces: tuple[int, ...] | None = None  # Those typed after the line's =, if it has one.
        self.open_ended = False  # It waits until something happens, and not for a set time.
        self.answer: Answer | None = None
        self._dice, self._chance = dice, chance
        self._next_id = history.next_id
        self._hidden_cause: bool | None = None  # Set while it runs among secrets.
        self._public: State | None = None

    @property
    def state(self) -> State:
        if self.secret or self._hidden_cause is not None:
            return self.whole
        self._public = self._public or public_state(self.whole)
        return self._public

    @property
    def only_public(self) -> bool:
        """Say whether the line is to be answered as if there were no secrets."""
        return self.by_choice and not self.secret

    def reach(self, find: Callable[[State], list[Found]], *, every: bool) -> list[Found]:
        """Find what a line acts on: hidden things too, if it means `every` one or has no other."""
        found = find(self.state)
        return find(self.whole) if (every if found else not self.only_public) else found

    @contextmanager
    def among_secrets(self, *, hidden_cause: bool = False) -> Iterator[None]:
        """See hidden things for a while. What happens is secret by its cause, not by the line."""
        outer, self._hidden_cause = self._hidden_cause, hidden_cause
        try:
            yield
        finally:
            self._hidden_cause = outer

    def aside(self, state: State) -> "Turn":
        """Return a rehearsal that starts from another state, on dice of no account."""
        chance = RandomDice(0)
        turn = Turn(self.history, chance, chance, self.table_library, rehearsal=True)
        turn.whole, turn.secret = state, self.secret
        return turn

    def dice(self, purpose: str, *, ladder: bool = False) -> Dice:
        """Return dice that can say whose they are, should a real one be wanted."""
        self.chanced = True
        dice = _LabelledDice(self._dice, purpose)
        return D20ForD6(dice) if ladder and self.state.rules.stand_in == "d20" else dice

    def random_source(self) -> Dice:
        """Return chance that no real die stands behind, for picking from a list."""
        self.chanced = True
        return self._chance

    def throw(self, roll: Labelled) -> int:
        """Throw free dice, record them, and return their total."""
        notation, label = roll
        faces, dropped, total, passed = notation.throw(self.dice(label or str(notation)))
        self.emit(Threw(str(notation), faces, total, dropped, label, passed))
        return total

    def emit(self, *events: Event) -> None:
        in_secret = self.secret if self._hidden_cause is None else self._hidden_cause
        by_choice = self.by_choice and self._hidden_cause is None
        decided = [marked(self.whole, e, in_secret=in_secret, by_choice=by_choice) for e in events]
        if self.secret and self._hidden_cause is None:
            check_no_new_words(self.whole, decided)
        self.events += decided
        self.whole, self._public = reduce(self.whole, decided), None

    @property
    def entry_number(self) -> int:
        return self.history.next_number + len(self.earlier)

    def next_entry(self) -> None:
        """Put what follows in an entry of its own. A line's entries stand or fall together."""
        if self.events:
            events, self.events = tuple(self.events), []
            secret = self.secret or all(each.secret for each in events)
            self.earlier.append(Entry(self.entry_number, events=events, secret=secret))

    def note(self, text: str, *about: int) -> None:
        """Give advice, which is secret if it is about anything hidden."""
        self.emit(Noted(text, secret=any(each in self.whole.hidden for each in about)))

    def new_id(self) -> int:
        self._next_id += 1
        return self._next_id - 1

    def make(self, thing: SomeThing, faces: tuple[int, ...] = ()) -> SomeThing:
        """Add a thing, under a new id if it has none yet; or replace the one that has its id."""
        thing = thing if thing.id else replace(thing, id=self.new_id())
        self.emit(Made(thing, faces))
        return thing

    def edit(self, thing: Thing | HouseRules, **fields: Any) -> None:
        """Change those of `fields` that differ. One given as None is left as it is."""
        which = 0 if isinstance(thing, HouseRules) else thing.id
        now = self.whole.find(which) if which else self.whole.rules
        if isinstance(now, Character):
            for field in fields.keys() & {"traits", "counters"}:
                fields[field] = self._with_secret_parts(now, getattr(now, field), fields[field])
        if isinstance(now, Task) and self.secret and which not in self.whole.hidden:
            fronts = {*(fields.get("strong") or ()), *(fields.get("weak") or ())}
            fields |= {"secret": True} if fronts - {*now.strong, *now.weak} else {}
        changes = tuple(
            change_of(which, field, getattr(now, field), value)
            for field, value in fields.items()
            if value is not None and value != getattr(now, field)
        )
        if changes:
            self.emit(Edited(which, changes))

    def _with_secret_parts(self, who: Character, old: Any, new: Any) -> Any:
        """Return the traits or counters that a sheet is left with, hidden ones included."""
        if not self.secret and self._hidden_cause is None:
            return keep_hidden_parts(old, new)
        on_show = self.by_choice or who.id not in self.whole.hidden
        return hide_new_parts(who, old, new) if self.secret and on_show else new

    def describe(self, thing: Character | Lore, field: str, text: str, half: str | None) -> None:
        """Rewrite a description. Either half is left as it is if only the other is given."""
        clears_hidden = not text and thing.id in self.whole.hidden
        if self.writes_secret_half(thing) and half is None and not clears_hidden:
            text, half = "", text
        if text or half is None:
            self.edit(thing, **{field: text})
        if half is not None and half != thing.secret_text:
            change = change_of(thing.id, "secret_text", thing.secret_text, half)
            self.emit(Edited(thing.id, (change,), secret=True))

    def writes_secret_half(self, thing: Thing) -> bool:
        """Say whether new words on a thing must stay secret, even once it is revealed."""
        return self.secret and (self.by_choice or thing.id not in self.whole.hidden)

    def unset(self, thing: Thing, field: str) -> None:
        if (was := getattr(thing, field)) is not None:
            self.emit(Edited(thing.id, (change_of(thing.id, field, was, None),)))

    def remove(self, thing: Thing, why: Removal = "") -> None:
        """Remove a thing. A renamed one is kept whole, so that the journal has its last name."""
        renamed = self.history.made.get(thing.id, thing).name != thing.name
        self.emit(Removed(thing.id, why, thing if renamed else None))


class _LabelledDice:
    """Dice that say what they are for when a real face is needed."""

    def __init__(self, dice: Dice, purpose: str) -> None:
        self._dice = dice
        self._purpose = purpose

    def roll(self, sides: int) -> int:
        try:
            return self._dice.roll(sides)
        except FaceNeeded:
            raise FaceNeeded(sides, self._purpose) from None
