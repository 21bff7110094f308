"""One campaign, its save and its dice."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from copy import deepcopy
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from nightbany_tui.engine.commands.dispatch import dispatch
from nightbany_tui.engine.language.inferred_secrecy import names_private_sheet
from nightbany_tui.engine.language.parser import parse
from nightbany_tui.engine.language.verbs import Command, Scope
from nightbany_tui.engine.log.audience import Audience, seen_by
from nightbany_tui.engine.log.campaign import Campaign, entries_of
from nightbany_tui.engine.log.history import History
from nightbany_tui.engine.log.turn import Turn
from nightbany_tui.engine.model.answers import Answer, FileJob
from nightbany_tui.engine.model.events import Drew, Entry, Marked, Rolled, Took
from nightbany_tui.engine.model.state import State
from nightbany_tui.engine.play.conclusion import NoChange, conclude
from nightbany_tui.engine.play.forecasts import forecast
from nightbany_tui.rules.dice import Dice, FaceNeeded, RandomDice, TypedDice
from nightbany_tui.storage import folder
from nightbany_tui.storage.files import explained
from nightbany_tui.storage.save_file import RELOADED, TRY_AGAIN, SaveFile, damage_words
from nightbany_tui.storage.save_format import encode
from nightbany_tui.storage.settings import remembered
from nightbany_tui.storage.validation import EntryValidator, InvalidEntry
from nightbany_tui.support.refusal import Refusal
from nightbany_tui.workspace.steps import lines_of

if TYPE_CHECKING:
    from nightbany_tui.notes.notebook import Notebook
    from nightbany_tui.random_tables.library import TableLibrary

_SLOW = 1_000  # Entries.


class Played(NamedTuple):
    entry: Entry | None
    answer: Answer | None


class Rehearsed(NamedTuple):
    command: Command
    turn: Turn | None  # None for a command that reaches beyond the campaign.


class _Prepared(NamedTuple):
    """A line that has been decided ahead of time, and the dice as that leaves them."""

    command: Command
    moment: tuple[History, int]
    turn: Turn
    chance: Dice


class Workspace:
    """Plays lines on an open campaign. If it can't be written to, `read_only` says why."""

    def __init__(self, path: Path, *, write: bool = True, dice: Dice | None = None) -> None:
        path = folder.playable(path) if write else path
        self.title = folder.title_of(path)
        self.path = path
        self.save = SaveFile(path)
        self.read_only = "" if write else "This campaign is open for review only."
        self._chance = dice or RandomDice()
        self._tables: TableLibrary | None = None
        self._notebook: Notebook | None = None
        self._parsed: dict[tuple[Audience, bool], tuple[State, str, Command | Refusal]] = {}
        self._prepared: _Prepared | None = None
        self._arrived = False  # Whether the latest entry has changed from outside since our last.
        self.waiting = write  # For the lock, which another window may hold.
        self._ask_for_lock()
        self.campaign = Campaign(self._load(compare=not write), self._store)

    @property
    def state(self) -> State:
        return self.campaign.state

    @property
    def history(self) -> History:
        return self.campaign.history

    def close(self) -> None:
        self.save.keep_if_replaced()
        self.save.close()
        self.save.refresh_checkpoint()
        self.waiting = False
        self.read_only = self.read_only or "This campaign has been closed."

    @contextmanager
    def stood_aside(self) -> Iterator[None]:
        """Let go of the lock so that the file can be moved, and take it back if it wasn't."""
        self.waiting = self.waiting or self.save.writable
        self.save.keep_if_replaced()
        self.save.close()
        try:
            yield
        except Refusal:
            self._ask_for_lock()
            raise

    def take_notices(self) -> list[str]:
        notices, self.save.notices = self.save.notices, []
        return notices

    def table_library(self) -> "TableLibrary":
        if self._tables is None:
            from nightbany_tui.random_tables.library import TableLibrary

            own, chosen = folder.home() / "tables", remembered().tables
            self._tables = TableLibrary(
                [own, *([Path(chosen)] if chosen else []), *folder.example_notes(self.title)]
            )
        return self._tables

    def notebook(self, audience: Audience) -> "Notebook":
        """Return the notes that an audience may read. The players may read none."""
        from nightbany_tui.notes.notebook import Notebook
        from nightbany_tui.random_tables.library import TableLibrary

        if audience == "players":
            return Notebook(TableLibrary(()))
        self._notebook = self._notebook or Notebook(self.table_library())
        return self._notebook

    def forget_table_library(self) -> None:
        self._tables = self._notebook = None

    def play(
        self, line: str, asked: Sequence[int] = (), *, roll_rest: bool = False, public: bool = False
    ) -> Played:
        """Play a line, with any faces that were `asked` for. `roll_rest` rolls any others.

        A `public` line is read as if there were no secrets, unless it starts with /secret.
        """
        try:
            return self._play(line, asked, roll_rest, public)
        except (FaceNeeded, NoChange):
            raise
        except Refusal as refusal:
            raise self.redirected(line, refusal, "players" if public else "referee") from None

    def redirected(self, line: str, refusal: Refusal, audience: Audience) -> Refusal:
        """Return a line's refusal, led by the line that was probably meant if there is one."""
        from nightbany_tui.engine.language.redirects import redirect

        def fault(tried: str) -> Refusal | None:
            try:
                self.rehearse(tried, audience)
            except Refusal as trouble:
                return trouble
            return None

        return redirect(seen_by(self.history, audience).state, line, refusal, fault) or refusal

    def _play(self, line: str, asked: Sequence[int], roll_rest: bool, public: bool) -> Played:
        try:
            self.catch_up()
        except Refusal:
            # A spoilt save mustn't bar the way to /recover or /quit.
            if self.parse(line, "referee", public).verb.scope is not Scope.APP:
                raise
        command = self.parse(line, "referee", public)
        if command.verb.scope is not Scope.CAMPAIGN:
            return self._run_outside_campaign(command)
        ready, self._prepared = self._ready(command), None
        if ready:
            turn, self._chance = ready.turn, ready.chance
        else:
            turn = self._decided(command, line, public, self._chance, asked, roll_rest=roll_rest)
        return self.commit(turn, str(line) if lines_of(line)[1:] else command.line)

    def prepare(self, line: str, *, public: bool) -> None:
        """Decide a line ahead of time, so that playing it has only to save it.

        That uses a copy of the dice, so the result is the same, and it can be dropped.
        """
        command = self.parse(line, "referee", public)
        if command.verb.scope is not Scope.CAMPAIGN or self.state.rules.real_dice:
            return
        if not self._ready(command):
            chance = deepcopy(self._chance)
            turn = self._decided(command, line, public, chance)
            # A table's file may be edited while the line waits.
            if not any(isinstance(each, Drew) for each in turn.events):
                self._prepared = _Prepared(command, self._moment(), turn, chance)
                # These keep their latest results, for saving the line and for showing it.
                encode(entries_of(turn, command.line)[0], self.state)
                _forecast_marked(turn)

    def _ready(self, command: Command) -> _Prepared | None:
        ready = self._prepared
        return (
            ready if ready and ready.command is command and ready.moment == self._moment() else None
        )

    def _moment(self) -> tuple[History, int]:
        return self.history, self.history.next_number

    def _decided(
        self,
        command: Command,
        line: str,
        public: bool,
        chance: Dice,
        asked: Sequence[int] = (),
        *,
        roll_rest: bool = False,
    ) -> Turn:
        real = command.faces is not None or self.state.rules.real_dice
        # No one is asked for a die only to hear that the line can't be saved.
        rest = chance if roll_rest or not real or self.read_only else None
        dice = TypedDice([*(command.faces or ()), *asked], rest)
        turn = Turn(self.history, dice, chance, self.table_library)
        _decide(turn, command, line, public)
        dice.finish()
        return turn

    def rehearse(self, line: str, audience: Audience, *, public: bool = False) -> Rehearsed:
        """Play a line aside, on dice of no account, to see what an audience may expect of it."""
        command = self.parse(line, audience, public)
        if command.verb.scope is not Scope.CAMPAIGN:
            return Rehearsed(command, None)
        if audience == "players" and names_private_sheet(
            seen_by(self.history, audience).state, command
        ):
            raise Refusal("That sheet is secret. Show secrets to see what this would do.")
        dice = TypedDice(command.faces or (), RandomDice(0))
        turn = self.new_rehearsal(dice, audience)
        _decide(turn, command, line, public)
        if turn.state.minute == self.state.minute:  # Or timed tests might want the other faces.
            dice.finish()
        return Rehearsed(command, turn)

    def new_rehearsal(self, dice: Dice | None, audience: Audience) -> Turn:
        chance = RandomDice(0)
        history = seen_by(self.history, audience)
        return Turn(history, dice or chance, chance, self.table_library, rehearsal=True)

    def new_turn(self, history: History | None = None) -> Turn:
        return Turn(history or self.history, self._chance, self._chance, self.table_library)

    def job(self, doing: str, run: Callable[[], str]) -> str | FileJob:
        """Do work on the whole campaign; or if that is long, return it to be done aside."""
        return run() if len(self.history.standing) < _SLOW else FileJob(doing, run)

    def commit(self, turn: Turn, line: str) -> Played:
        if not (turn.events or turn.earlier or turn.undo or turn.redo):
            return Played(None, turn.answer)
        if self.read_only:
            raise Refusal(f"{self.read_only} Nothing can be changed here.")
        self.catch_up()
        if turn.history is not self.history:
            raise Refusal(TRY_AGAIN)
        arrived, self._arrived = self._arrived, False
        if arrived and self._acts_on_the_latest(turn):
            # The refusal says it better, and the notice would take its place.
            self.save.notices = [each for each in self.save.notices if each != RELOADED]
            raise Refusal(
                "Play has just arrived from outside this window, so nothing was changed. "
                "Look at the journal, and do that again if you still mean it."
            )
        return Played(self.campaign.commit(turn, line), turn.answer)

    def _acts_on_the_latest(self, turn: Turn) -> bool:
        """Say whether a turn undoes, redoes, revises or takes an offer from an earlier entry."""
        revises = Entry(0, events=tuple(turn.events)).annotates
        return bool(turn.undo or turn.redo or revises) or any(
            isinstance(each, Took) or (isinstance(each, Rolled) and each.id < self.history.next_id)
            for each in turn.events
        )

    def parse(self, line: str, audience: Audience, public: bool) -> Command:
        """Parse a line, unless it has just been parsed for its preview."""
        line = lines_of(line)[0]
        state, last = seen_by(self.history, audience).state, self._parsed.get((audience, public))
        if last is None or last[0] is not state or last[1] != line:
            try:
                last = state, line, parse(state, line, public=public)
            except Refusal as refusal:
                last = state, line, refusal
            self._parsed[audience, public] = last
        if isinstance(last[2], Refusal):
            raise last[2]
        return last[2]

    def catch_up(self) -> None:
        """Take in what other programs and windows have done to the save."""
        if self.save.writable:
            if history := self.save.catch_up():
                latest = [(each.number, each.at) for each in history.entries[-1:]]
                self._arrived |= latest != [(e.number, e.at) for e in self.history.entries[-1:]]
                self.campaign.adopt(history)
        elif self.waiting:
            # A second window follows the first, and takes over once that has closed.
            self._ask_for_lock()
            if self.save.writable:
                self.campaign.adopt(self._load())
            else:
                self.follow()

    def follow(self) -> None:
        """Publish what another window has played, in one that doesn't hold the lock.

        It costs one look at the file's size and time if nothing has changed, and reads only the
        new entries if the file has just grown.
        """
        if self.save.has_changed() and not self.save.follow(self.campaign.receive):
            self.campaign.adopt(self._load())

    def _ask_for_lock(self) -> None:
        try:
            with explained("open", self.path):
                if self.waiting and self.path.is_file():
                    self.save.lock()
                    self.read_only, self.waiting = "", False
        except Refusal as refusal:
            self.read_only = str(refusal)

    def _load(self, *, compare: bool = False) -> History:
        try:
            history = self.save.load(compare=compare)
        except Refusal as refusal:
            self.save.close()
            self.read_only = str(refusal)
            raise
        if self.save.damage:
            self.read_only = damage_words(self.path, self.save.damage)
        self.read_only = self.read_only or self.save.obstacle
        return history

    def _store(self, entries: Sequence[Entry]) -> None:
        """Save a line's entries, unless one would be taken for damage on opening."""
        validator = EntryValidator(self.history.made)
        try:
            for entry in entries:
                validator.check(entry)
        except InvalidEntry as fault:
            raise Refusal(f"That can't be saved: {fault}.") from fault
        self.save.append(entries, self.state)

    def _run_outside_campaign(self, command: Command) -> Played:
        done = command.verb.handler(self, **command.arguments)
        return done if isinstance(done, Played) else Played(None, done)


def _decide(turn: Turn, command: Command, line: str, public: bool) -> None:
    """Work out what a line does. Any lines that a form joined to it follow, in the same run."""
    dispatch(turn, command)
    for later in lines_of(line)[1:]:
        if turn.events:
            conclude(turn)
        turn.next_entry()
        dispatch(turn, parse(turn.whole, later, public=public))
    if turn.events or not turn.earlier:
        conclude(turn)


def _forecast_marked(turn: Turn) -> None:
    """Forecast the trackers that a turn marks, and that are still open."""
    for key in {each.tracker for each in turn.events if isinstance(each, Marked)}:
        if key in turn.whole.open_ids:
            forecast(turn.whole, turn.whole.trackers[key])
