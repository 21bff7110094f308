"""Review: walk back through the journal, and see the game as it stood."""

from collections.abc import Sequence
from enum import Enum, auto
from functools import partial
from typing import Literal, assert_never

from msgspec import Struct
from textual import events

from nightbany_tui.engine.language.secret_halves import as_typed
from nightbany_tui.engine.log.story_order import place_in
from nightbany_tui.engine.model.events import Entry, Made, Position, Rolled, Threw
from nightbany_tui.engine.model.state import State
from nightbany_tui.reports.narration.marked_text import with_stars
from nightbany_tui.reports.narration.spans import Action, Line, Span, dim
from nightbany_tui.reports.search.query import read_query
from nightbany_tui.support.incremental import Incremental, run_to_end
from nightbany_tui.support.refusal import Refusal
from nightbany_tui.ui.actions import SearchNotes, Select, ShowNotes, Unfold
from nightbany_tui.ui.journal.background_search import BackgroundSearch
from nightbany_tui.ui.journal.outline import chapter_at, outline_rows, step_chapter
from nightbany_tui.ui.journal.review_reader import ReviewReader
from nightbany_tui.ui.panes.sidebar import Panes
from nightbany_tui.ui.screens.list_view import secrecy_key
from nightbany_tui.ui.toolkit.background import start_background, stop_background
from nightbany_tui.ui.toolkit.canvas import Canvas
from nightbany_tui.ui.toolkit.line_layout import BLANK, beside, filled, heading, inset, rule, wrap
from nightbany_tui.ui.toolkit.list_detail import (
    ChooseRow,
    KeyAction,
    TurnPage,
    action_for,
    key_action_rows,
)
from nightbany_tui.ui.view import View, ViewContext

_FIND = "/find"
_ROOM_FOR_ALL = 110
_PAGE = 8  # Entries.


class StepChapter(Struct, frozen=True):
    kind: Literal["scene", "session"]
    step: int


class ReviewSwitch(Enum):
    CLEAR_SEARCH = auto()
    UNDONE = auto()
    OUTLINE = auto()
    COPY = auto()


ReviewAction = ChooseRow | TurnPage | Select | StepChapter | ReviewSwitch


class ReviewView(View, Canvas, can_focus=True):
    LEAST = (56, 8)
    WITH_TRAY = False

    def __init__(self, context: ViewContext) -> None:
        super().__init__(context)
        self._reader = ReviewReader(context.journal)
        self._hits = BackgroundSearch(self, self._take_hits)
        self._query = ""
        self._was_veiled = self.campaign.veiled
        self._first_unseen = self.campaign.history.next_number
        self._trouble = ""
        self._in_notes = 0  # How many sections of the notes fit the search.
        self._with_undone = False
        self._outline_first = False  # On a narrow screen, it takes the place of the panes.

    def arrive(self) -> None:
        """Open at the end, with no search."""
        self._query = ""
        self._first_unseen = self.campaign.history.next_number
        self._reader.fill(self.campaign.history.story, to_latest=True)
        self.stale = True
        super().arrive()

    def show(self, state: State) -> None:
        if self.campaign.veiled and not self._was_veiled:
            self._query = ""  # Its words may be a secret.
        self._was_veiled = self.campaign.veiled
        self._refill()
        history = self.campaign.history
        for latest in history.standing[-1:]:
            if latest.inserted and latest.number >= self._first_unseen and not self._query:
                self._go_to(latest.number)
        self._first_unseen = history.next_number

    def typed(self, line: str) -> bool:
        if searching := line.startswith(_FIND):
            self.look_up(line.removeprefix(_FIND).strip())
        return searching

    def turn_wheel(self, notches: int, x: int) -> None:
        self.perform(ChooseRow(self._reader.place + notches))

    def action_for_key(self, event: events.Key) -> Action | None:
        total = len(self._reader.entries)
        if step := {"up": -1, "down": 1, "home": -total, "end": total}.get(event.key):
            return ChooseRow(self._reader.place + step)
        if step := {"pageup": -1, "pagedown": 1}.get(event.key):
            return TurnPage(step)
        if step := {"left": -1, "right": 1}.get(event.key):
            return StepChapter("scene", step)
        if event.key == "escape" and self._query:
            return ReviewSwitch.CLEAR_SEARCH
        return action_for(self._key_actions(), event)

    def perform(self, action: Action) -> None:
        if not isinstance(action, ReviewAction):
            return
        match action:
            case ChooseRow(place):
                self._reader.choose(place)
            case TurnPage(step):
                if not self._reader.page(step):
                    self._reader.choose(self._reader.place + step * _PAGE)
            case Select(number):
                self._go_to(number)
            case StepChapter(kind, step):
                here, moment = self._here(), self._moment()
                self.look_up("")
                self._go_to(step_chapter(self.campaign.history, moment, step, kind) or here)
            case ReviewSwitch.CLEAR_SEARCH:
                self.look_up("")
            case ReviewSwitch.UNDONE:
                self._with_undone = not self._with_undone
                self._refill()
            case ReviewSwitch.OUTLINE:
                self._outline_first = not self._outline_first
            case ReviewSwitch.COPY:
                if entry := self._reader.chosen:
                    passages = self.campaign.narrator.passages(entry)
                    self.base_screen.copy("\n".join(with_stars(each.line) for each in passages))
            case _:
                assert_never(action)
        self.redraw()

    def draw(self, width: int, height: int) -> Sequence[Line]:
        keys = key_action_rows(self._key_actions(), width - 2)
        room = height - len(keys) - 2
        history = self.campaign.history
        place = history.count_before(self._moment() + 1)
        later = map(history.standing.__getitem__, range(place, len(history.standing)))
        latest = all(each.annotates or each.inserted for each in later)
        state = history.state if latest else history.state_at(place)
        wide = width >= _ROOM_FOR_ALL
        left = min(width // 5, 34) if wide else 26 if self._outline_first else 0
        right = 0 if left and not wide else min(max(width * 3 // 10, 28), 50)
        middle = width - 2 - sum(each + 2 for each in (left, right) if each)
        columns = [(self._reader.rows(middle, room) or self._why_empty(middle), middle)]
        if left:
            outline = outline_rows(history, self._moment(), left, room - 1)
            columns.insert(0, ([heading("Outline", left), *outline], left))
        if right:
            panes = Panes(live=False).draw(state, right, room)
            columns.append((panes or [[dim("Nothing yet.")]], right))
        body = filled(beside(*columns), room)
        return inset([self._banner(state, width - 2), *body, rule(BLANK, width - 2), *keys])

    def _why_empty(self, width: int) -> list[Line]:
        searched = "Nothing fits that search." if self._hits.done else "Looking…"
        words = self._trouble or (searched if self._query else "Nothing has happened yet.")
        return [BLANK, *wrap([dim(words)], width)]

    def _banner(self, state: State, width: int) -> Line:
        past = state is not self.campaign.state
        when = Span(" THE PAST ", "warn badge") if past else Span(" NOW ", "good badge")
        reader = self._reader
        title = [when, Span(f" Entry {self._here():,} · {state.moment()}")]
        if not self._query:
            share = 100 * (reader.place + 1) // max(len(reader.entries), 1)
            return rule(title, width, [dim(f"{share}%")] if past else BLANK)
        still = "" if self._hits.done else "…"
        total = len(reader.entries)
        found = f"{reader.place + bool(total):,} of {total:,}{still} for {self._query}"
        return rule(title, width, [Span(found, "accent")])

    def _key_actions(self) -> list[KeyAction]:
        number, entry = self._here(), self._reader.chosen
        key_actions = [
            KeyAction("←", "", StepChapter("scene", -1)),
            KeyAction("→", "Scene", StepChapter("scene", 1)),
            KeyAction("<", "", StepChapter("session", -1)),
            KeyAction(">", "Session", StepChapter("session", 1)),
            KeyAction("f", "Find", _FIND),
            KeyAction("F", "Filter", f"/form find {self._query}"),
        ]
        if self._query:
            key_actions.append(KeyAction("Enter", "Clear search", ReviewSwitch.CLEAR_SEARCH))
        if self.size.width < _ROOM_FOR_ALL:
            key_actions.append(KeyAction("o", "Outline", ReviewSwitch.OUTLINE))
        undone = "Hide undone" if self._with_undone else "Undone"
        key_actions.append(KeyAction("u", undone, ReviewSwitch.UNDONE))
        if self._in_notes:
            label = f"{self._in_notes:,} in your notes"
            key_actions.insert(0, KeyAction("n", label, ShowNotes(SearchNotes(self._query))))
        history, state = self.campaign.history, self.campaign.state
        if entry and history.place(number) is not None:
            if any(each.tests for each in self.campaign.narrator.passages(entry)):
                key_actions.append(KeyAction("t", "Tests", Unfold(number)))
            if not self.campaign.read_only:
                key_actions.append(KeyAction("*", "Star", f"/star {number}"))
                key_actions.append(KeyAction("i", "Insert", f"/form insert {number}"))
                if entry.worded and self.campaign.narrator.passages(entry):
                    text = as_typed(state.wording(entry), state.secret_text(entry))
                    key_actions.append(KeyAction("m", "Mend", f"/form mend {number} {text}"))
                if any(isinstance(each, Rolled | Threw) for each in entry.events):
                    key_actions.append(KeyAction("c", "Fix", f"/form fix {number}"))
                if entry.tells:
                    label = "Restore" if number in state.struck else "Strike"
                    key_actions.append(KeyAction("x", label, f"/strike {number}"))
                if entry.tells or any(isinstance(each, Made) for each in entry.events):
                    key_actions.append(secrecy_key("H", str(number), hidden=state.is_secret(entry)))
            key_actions.append(KeyAction("C", "Copy", ReviewSwitch.COPY))
            key_actions.append(KeyAction("k", "Fork", f"/form fork at:{number}"))
        return [
            *key_actions,
            KeyAction("e", "Export", "/form export"),
            KeyAction("s", "Stats", "/go stats"),
        ]

    def _here(self) -> int:
        entry = self._reader.chosen
        return entry.number if entry else self.campaign.history.next_number - 1

    def _moment(self) -> int:
        """Return the entry at whose moment the chosen one is read, which is earlier if inserted."""
        entry = self._reader.chosen
        return entry.position[0] if entry else self._here()

    def _go_to(self, number: int) -> None:
        history, entries = self.campaign.history, self._reader.entries
        position: Position = (number,)
        if history.place(number) is not None:
            position = history.entry(number).position
        elif self._with_undone:
            position = next((each.position for each in entries if each.number == number), position)
        place = place_in(entries, position)
        if not self._query or place == len(entries) or entries[place].number != number:
            self._query = ""
            self._refill()
        self._reader.choose(place_in(self._reader.entries, position))

    @property
    def searching(self) -> bool:
        return bool(self._query)

    def look_up(self, text: str) -> None:
        if text != self._query:
            self._query = text
            self._refill(to_latest=bool(text))

    def _refill(self, *, to_latest: bool = False) -> None:
        history, reader = self.campaign.history, self._reader
        entries: Sequence[Entry] = history.story
        if self._with_undone and not self._query:
            entries = sorted((e for e in history.entries if e.events), key=lambda e: e.position)
        reader.words, self._trouble = [], ""
        reader.chapter_of = partial(chapter_at, history) if self._query else None
        self._hits.stop()
        self._in_notes = 0
        stop_background(self, "notes")
        if self._query:
            entries = self._search()
        reader.fill(entries, to_latest=to_latest)
        self.redraw()

    def _search(self) -> list[Entry]:
        """Start a search of the journal and the notes, and return the hits so far."""
        try:
            text, filters = read_query(self.campaign.history, self._query)
        except Refusal as refusal:
            self._trouble = str(refusal)
            self._hits.start([])
        else:
            self._reader.words = text.replace('"', "").split()
            self._hits.start(
                self.campaign.index.find(text, filters._replace(undone=self._with_undone))
            )
        if self.campaign.notebook.scanned:
            self._in_notes = run_to_end(self._count_in_notes())
        else:
            start_background(self, "notes", self._count_in_notes(), self._take_count)
        return self._hits.found

    def _count_in_notes(self) -> Incremental[int]:
        notebook = self.campaign.notebook
        if not notebook.scanned:
            yield from notebook.scan()
        return len(notebook.search(self._query))

    def _take_count(self, sections: int) -> None:
        self._in_notes = sections
        self.redraw()

    def _take_hits(self) -> None:
        self._reader.fill(self._hits.found, to_latest=not self._reader.entries)
        self.redraw()
