"""Notes: a section of the referee's notes, beside the journal."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from enum import Enum, auto
from itertools import takewhile
from pathlib import Path
from typing import assert_never

from msgspec import Struct
from textual import events
from textual.app import ComposeResult
from textual.containers import Vertical

from nightbany_tui.engine.language.secret_halves import as_typed
from nightbany_tui.engine.model.fights import fighters_in
from nightbany_tui.engine.model.state import State
from nightbany_tui.notes.blocks import opening
from nightbany_tui.notes.inline import FollowLink, RollLinkedTable
from nightbany_tui.notes.outline import Section, words_of
from nightbany_tui.reports.narration.spans import Action, Line, Span
from nightbany_tui.support.incremental import run_to_end
from nightbany_tui.support.quoting import in_quotes
from nightbany_tui.support.refusal import Refusal
from nightbany_tui.support.text import LONGEST_NAME, single_line
from nightbany_tui.ui.actions import ListNotes, OpenNote, SearchNotes, StartLine
from nightbany_tui.ui.notes.pages import Location, message_page, page_at, table_line
from nightbany_tui.ui.notes.position import Position
from nightbany_tui.ui.panes.fight import fight_pane
from nightbany_tui.ui.screens.table import Journal, ScrollJournal
from nightbany_tui.ui.toolkit.background import start_background
from nightbany_tui.ui.toolkit.canvas import Canvas
from nightbany_tui.ui.toolkit.line_layout import (
    BLANK,
    chip,
    clickable,
    cut,
    filled,
    flow,
    inset,
    rule,
    wrap,
)
from nightbany_tui.ui.toolkit.list_detail import ChooseRow, KeyAction, TurnPage, action_for
from nightbany_tui.ui.view import View, ViewContext

_WATCH_EVERY = 0.5
_WHEEL = 3
_TALL = 22  # Rows that leave room for a fight as well as the journal.
_LONGEST_OPENING = 400
_MOST_SEARCHED = 300  # Blocks, for the first that holds what was searched for.
_HIDDEN = "Your notes are hidden, along with the other secrets."


class Move(Struct, frozen=True):
    blocks: int = 0
    items: int = 0  # Links and dice.


class ReaderSwitch(Enum):
    BACK = auto()
    TOP = auto()
    TAKE_KEYS = auto()


NotesAction = (
    Location | FollowLink | RollLinkedTable | Move | ChooseRow | TurnPage | ReaderSwitch
) | ScrollJournal
_KEYS: dict[str, Action] = {
    "up": Move(-1),
    "down": Move(1),
    "left": Move(items=-1),
    "right": Move(items=1),
    "pageup": TurnPage(-1),
    "pagedown": TurnPage(1),
    "home": ReaderSwitch.TOP,
    "backspace": ReaderSwitch.BACK,
}


class NoteReader(Canvas):
    """Draws a page between its title and its keys."""

    LEAST = (30, 8)

    def __init__(self, key_actions: Callable[[], list[KeyAction]]) -> None:
        super().__init__()
        self.position = Position(message_page(""))
        self.trouble = ""
        self.has_keys = False
        self._key_actions = key_actions

    def draw(self, width: int, height: int) -> Sequence[Line]:
        width -= 3
        position, page = self.position, self.position.page
        trouble = wrap([Span(self.trouble, "warn")], width)[:3] if self.trouble else []
        key_rows = 2 if self.has_keys or height > 20 else 1
        position.resize(width, height - key_rows - len(trouble) - 2)
        body = [self._row(place, row) for place, row in position.in_view()]
        chips = [chip(*each[:3]) for each in self._key_actions()]
        if chips and not self.has_keys:
            chips.insert(0, chip("Tab", "then", ReaderSwitch.TAKE_KEYS))
        less = [Span("↑", "accent", TurnPage(-1))] if position.top else []
        more = [Span(" ↓ more", "accent", TurnPage(1))] if position.has_more else []
        title = cut([Span(page.title, "heading")], width - 2)
        trail = page.trail if len(page.title) < width // 2 else BLANK
        foot = [rule(BLANK, width, [*less, *more]), *trouble, *flow(chips, [width] * key_rows)]
        rows = [
            [Span(" "), *rule(title, width, trail)],
            *filled(body, position.height),
            *([Span(" "), *row] for row in filled(foot, len(trouble) + key_rows + 1)),
        ]
        return [[Span("│", "rule"), *row] for row in rows]

    def turn_wheel(self, notches: int, x: int) -> None:
        self.position.scroll(notches * _WHEEL)
        self.redraw()

    def _row(self, place: int | None, row: Line) -> Line:
        if place is None:
            return [Span(" "), *row]
        chosen = place == self.position.chosen
        if chosen and self.has_keys and (action := self.position.action):
            row = [
                Span(s.text, f"{s.tone} match", action) if s.action == action else s for s in row
            ]
        bar = Span("▌" if chosen else " ", "accent" if self.has_keys else "rule")
        return clickable([bar, *row], ChooseRow(place))


class FightOrder(Canvas):
    """Keeps a fight's pane in view above the journal, in a window that has room for it."""

    DEFAULT_CSS = "FightOrder { height: 0; }"

    state = State()

    def follow(self, state: State, room: int) -> None:
        self.state = state
        fighters = len(fighters_in(state, state.fight)) if state.fight else 0
        self.styles.height = min(fighters + 3, room // 2) if fighters and room >= _TALL else 0
        self.redraw()

    def draw(self, width: int, height: int) -> Sequence[Line]:
        if not self.state.fight:
            return []
        return inset(fight_pane(self.state, self.state.fight, width - 2, height - 1, live=True))


class NotesView(View, can_focus=True):
    SHOWS_JOURNAL = True

    def __init__(self, context: ViewContext) -> None:
        super().__init__(context)
        self.journal = Journal(context.journal)
        self.journal.styles.height = "1fr"
        self.fight = FightOrder()
        self.reader = NoteReader(self._key_actions)
        self._location: Location = ListNotes()
        self._earlier: list[tuple[Location, int, int]] = []  # Each with its top row and its choice.
        self._left_at = 0, 0  # The same two, while secrets are hidden.
        self._shown: tuple[object, ...] | None = None
        self._rereading = False

    def compose(self) -> ComposeResult:
        yield Vertical(self.fight, self.journal)
        yield self.reader

    def on_mount(self) -> None:
        self.set_interval(_WATCH_EVERY, self._follow_edits)

    def on_resize(self) -> None:
        self.fight.follow(self.fight.state, self.size.height)

    def watch_has_focus(self, focused: bool) -> None:
        self.reader.has_keys = focused
        self.reader.redraw()

    def show(self, state: State) -> None:
        self.journal.show()
        self.fight.follow(state, self.size.height)
        self.context.tables.library()
        if self._version() != self._shown:
            if self._shown:
                self._left_at = self.reader.position.top, self.reader.position.chosen
            self._turn_to(self._location, *self._left_at)
            self.reader.redraw()

    def action_for_key(self, event: events.Key) -> Action | None:
        if event.key == "enter":
            return self.reader.position.action
        return _KEYS.get(event.key) or action_for(self._key_actions(), event)

    def perform(self, action: Action) -> None:
        if isinstance(action, NotesAction):
            self.reader.trouble = ""
            try:
                self._carry_out(action)
            except Refusal as refusal:
                self.reader.trouble = single_line(str(refusal))
            self.reader.redraw()

    def _carry_out(self, action: NotesAction) -> None:
        position, notebook, path = self.reader.position, self.campaign.notebook, self._path
        match action:
            case OpenNote() | SearchNotes() | ListNotes():
                self._visit(action)
            case FollowLink(target):
                if path and position.page.section:
                    self._visit(OpenNote(*self._linked(target, path).address))
            case RollLinkedTable(target):
                if not (table := path and notebook.library.referred_to(target, path)):
                    raise Refusal("That table can't be found.")
                line = table_line(notebook.library, table)
                self.app.call_later(self.reader.base_screen.perform, line)
            case Move(blocks, items):
                position.step(blocks) if blocks else position.step_item(items)
            case ChooseRow(place):
                position.choose(place)
            case TurnPage(step):
                position.scroll(step * (position.height - 1))
            case ReaderSwitch.TOP:
                position.choose(0)
            case ReaderSwitch.BACK:
                if self._earlier and not self.campaign.veiled:
                    self._turn_to(*self._earlier.pop())
            case ReaderSwitch.TAKE_KEYS:
                self.focus(scroll_visible=False)
            case ScrollJournal():
                self.journal.scroll_by(action)
            case _:
                assert_never(action)

    @property
    def _path(self) -> Path | None:
        return None if isinstance(self._location, SearchNotes) else self._location.path

    def _version(self) -> tuple[object, ...]:
        """Return what the page depends on, or nothing while secrets are hidden."""
        notebook = self.campaign.notebook
        return () if self.campaign.veiled else (notebook, notebook.scanned, notebook.revision)

    def _linked(self, target: str, source: Path) -> Section:
        notebook = self.campaign.notebook
        with suppress(Refusal):
            return notebook.follow(target, source)
        run_to_end(notebook.scan())  # It may have been written since the last scan.
        return notebook.follow(target, source)

    def _visit(self, location: Location) -> None:
        position = self.reader.position
        if location != self._location:
            self._earlier.append((self._location, position.top, position.chosen))
        self._turn_to(location)
        self._follow_edits()
        if not isinstance(location, OpenNote):
            self.context.tables.library(rescan=True)
        elif location.find:
            position, words = self.reader.position, words_of(location.find)
            blocks = takewhile(bool, map(position.block_at, range(_MOST_SEARCHED)))
            texts = (" ".join(words_of(block.story)) for block in blocks if block)
            fits = [sum(word in text for word in words) for text in texts]
            position.choose(fits.index(max(fits)) if fits else 0)

    def _turn_to(self, location: Location, top: int = 0, chosen: int = 0) -> None:
        self._location, before = location, self.reader.position
        self._shown = self._version()
        page = page_at(self.campaign.notebook, location) if self._shown else message_page(_HIDDEN)
        self.reader.position, self.reader.trouble = Position(page, top, chosen), ""
        self.reader.position.resize(before.width, before.height)

    def _follow_edits(self) -> None:
        notebook, path = self.campaign.notebook, self._path
        if not self.display or self.campaign.veiled or self._rereading:
            return
        if path and notebook.has_changed(path):
            self._rereading = True
            start_background(self, "note", notebook.reread(path), self._reread)

    def _reread(self, _: None) -> None:
        self._rereading = False
        self.invalidate()

    def _key_actions(self) -> list[KeyAction]:
        if self.campaign.veiled:
            return []
        position = self.reader.position
        section, block = position.page.section, position.block
        key_actions = [KeyAction("b", "Back", ReaderSwitch.BACK)] if self._earlier else []
        if section and not self.campaign.read_only:
            if block and block.story:
                key_actions.insert(0, KeyAction("s", "Story", f"/write {block.story}"))
            subject = (block and block.section) or section
            if block and block.label:
                name, text = block.label, block.story
            else:
                name, text = subject.short_title, opening(subject)
            key_actions += [
                KeyAction("p", "Person", _making_line("person", name, text)),
                KeyAction("l", "Place", _making_line("place", name, text)),
            ]
        key_actions.append(KeyAction("f", "Find", StartLine("/look note:")))
        if not (section and (note := self.campaign.notebook.notes.get(section.address.path))):
            return [*key_actions, KeyAction("c", "All notes", ListNotes())]
        key_actions.append(KeyAction("c", "Contents", ListNotes(note.file.path)))
        later = (s for s in note.sections[section.place + 1 :] if s.level <= section.level)
        earlier = (s for s in note.sections[: section.place][::-1] if s.level <= section.level)
        for key, label, other in (
            ("u", "Up", section.parent),
            ("[", "Previous", next(earlier, None)),
            ("]", "Next", next(later, None)),
        ):
            key_actions += [KeyAction(key, label, OpenNote(*other.address))] if other else []
        return key_actions


def _making_line(kind: str, name: str, text: str) -> str:
    """Return the line that makes a hidden thing, with the text as its secret half."""
    name = as_typed(single_line(name)[:LONGEST_NAME])
    text = single_line(text)
    text = text if len(text) <= _LONGEST_OPENING else f"{text[:_LONGEST_OPENING]}…"
    return f"/secret /{kind} {in_quotes(name)}: {as_typed('', text)}"
