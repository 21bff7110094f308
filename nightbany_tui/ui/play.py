"""Where a campaign is played: one view at a time, over the tray and the command line."""

from collections.abc import Sequence
from importlib import import_module
from typing import TYPE_CHECKING

from textual import events
from textual.app import ComposeResult
from textual.widget import Widget

from nightbany_tui.engine.answers import Request
from nightbany_tui.engine.campaign import Changed
from nightbany_tui.engine.verbs import VERBS
from nightbany_tui.reports.narrator import Narrator
from nightbany_tui.reports.spans import Line, Span
from nightbany_tui.rules.dice import FaceNeeded
from nightbany_tui.rules.refusal import Refusal
from nightbany_tui.rules.text import plain
from nightbany_tui.sitting import Played, Sitting
from nightbany_tui.storage.keeping import read_draft, write_draft
from nightbany_tui.storage.settings import remember, remembered
from nightbany_tui.ui.asking import Asking, worth_asking
from nightbany_tui.ui.bars import KeyBar, Masthead, Prompt
from nightbany_tui.ui.chores import start_chore
from nightbany_tui.ui.command_line import PLACEHOLDER, CommandLine
from nightbany_tui.ui.completion import Completion, complete
from nightbany_tui.ui.journal import Pages
from nightbany_tui.ui.layout import chip
from nightbany_tui.ui.notices import news_slate, opening_slate, played_slate
from nightbany_tui.ui.preview import Slate, answer_slate, preview, refusal_slate
from nightbany_tui.ui.screens.table import TableView
from nightbany_tui.ui.stage import Stage
from nightbany_tui.ui.themes import theme_files
from nightbany_tui.ui.tray import Tray
from nightbany_tui.ui.veil import discreet, unhidden
from nightbany_tui.ui.view import View

if TYPE_CHECKING:
    from nightbany_tui.reports.search import Index

_RECALLED_LINES = 200
_TALL_ENOUGH = 32
_FOR_A_FACE = "The face, then Enter"
_READ_ONLY = "Read-only here: /find, /odds and /export still work"
_ON_A_VIEW = "Single keys act above. Tab, /, ? or @ to type here"


class Play(Stage):
    AUTO_FOCUS = "CommandLine"

    def __init__(self, sitting: Sitting, first_view: str, notices: Sequence[str]) -> None:
        super().__init__()
        self.sitting = sitting
        self.narrator = Narrator(sitting.history, secrets=not remembered().secrets_hidden)
        self.pages = Pages(self.narrator)
        self.masthead = Masthead(sitting.title)
        self.tray = Tray(self.narrator)
        self.key_bar = KeyBar()
        earlier = (each.line for each in sitting.history.entries[-_RECALLED_LINES:] if each.line)
        self._draft = "" if sitting.read_only else read_draft(sitting.path)
        self.command_line = CommandLine(self._draft, earlier, self.keep_draft)
        self.command_line.close_the_past(not self.narrator.secrets)
        self.views: dict[str, View] = {"table": TableView(self)}
        self.view_name = "table"
        self.asking: Asking | None = None
        self._passing = False  # Whether the keys go back to the view once this line is played.
        self._index: Index | None = None
        self._first_view = first_view
        self._notices = [*notices, *sitting.take_notices()]
        sitting.campaign.subscribe(self._changed)

    @property
    def view(self) -> View:
        return self.views[self.view_name]

    def compose(self) -> ComposeResult:
        yield self.masthead
        yield self.view
        yield self.tray
        yield Widget(Prompt(), self.command_line, id="line")
        yield self.key_bar

    async def on_mount(self) -> None:
        self.set_class(self.app.size.height >= _TALL_ENOUGH, "tall")
        self._show()
        self.tray.put(
            opening_slate(self.sitting, self._notices, reviewing=self._first_view == "review")
        )
        if self._first_view != self.view_name:
            await self.go(self._first_view)

    def on_resize(self, event: events.Resize) -> None:
        self.set_class(event.size.height >= _TALL_ENOUGH, "tall")

    def on_descendant_focus(self) -> None:
        typing = _FOR_A_FACE if self.asking else PLACEHOLDER
        typing = _READ_ONLY if self.sitting.read_only else typing
        self.command_line.placeholder = _ON_A_VIEW if self.focused is self.view else typing

    def close(self) -> None:
        self.keep_draft()
        self.sitting.close()

    def keep_draft(self) -> None:
        draft = self.asking.line if self.asking else self.command_line.text
        if draft != self._draft and not self.sitting.read_only:
            write_draft(self.sitting.path, draft)
            self._draft = draft

    async def press(self, event: events.Key) -> None:
        typing = self.focused is not self.view
        if shortcut := self.nightbany.shortcut_for(event.key):
            await self.perform(shortcut.line)
        elif event.key == "escape" and not (not typing and await self.view.press(event)):
            await self._escape(typing)
        elif event.key in ("tab", "shift+tab"):
            self._tab(typing, -1 if event.key == "shift+tab" else 1)
        elif event.key == "ctrl+c" and not self.command_line.selected_text:
            leave = self.nightbany.shortcuts["quit"]
            self._put(Slate((), [chip(leave.shown, "quits. Everything is saved.", leave.line)]))
        elif typing and event.key in ("enter", "ctrl+j"):
            await self._submit()
        elif typing and await self.command_line.edit(event):
            self._typed()
        elif event.key != "escape" and not await self.view.press(event) and event.character:
            if event.character == "0":
                await self.perform("0")
            elif event.character in "/?@\\123456789":
                self.start_line(event.character)

    def paste(self, text: str) -> None:
        self._focus(self.command_line)
        self.command_line.take_paste(text)
        self._typed()

    async def perform(self, action: str) -> None:
        """Most actions are lines to play. The rest are the screen's own."""
        verb, _, rest = action.partition(" ")
        if await self.view.perform(action):
            return
        if verb == "open":
            name, _, which = rest.partition(" ")
            await self.go(name)
            await self.view.perform(f"select {which}")
        elif verb == "unfold":
            self.pages.toggle(int(rest))
            self.view.show(self.sitting.state)
        elif verb == "complete":
            self._focus(self.command_line)
            self.command_line.choose(int(rest))
            self._typed()
        elif verb == "roll-rest" and self.asking:
            await self.attempt(self.asking.line, self.asking.faces, roll_rest=True)
        elif verb == "cancel":
            await self._escape(typing=True)
        else:
            if self._passing and len(self.command_line.text) == 1:
                self.command_line.text = ""  # A stray key, left behind for a click or a shortcut.
                self._typed()
            if refusal := await self.attempt(action):
                self._put(refusal_slate(refusal))

    def start_line(self, text: str) -> None:
        """Begin a line for the player to finish. What was there is one press of Up away."""
        self.command_line.remember(self.command_line.text)
        self.command_line.text = text
        self._focus(self.command_line)
        self._passing = True
        self._typed()

    async def attempt(
        self, line: str, asked: tuple[int, ...] = (), *, roll_rest: bool = False
    ) -> Refusal | None:
        """Play a line, or start asking for its dice. If it can't be played, the reason."""
        try:
            played = self.sitting.play(line, asked, roll_rest=roll_rest)
            if self.asking and played.entry:
                self._stop_asking(restore=line != self.asking.line)
            await self._announce(played)
        except FaceNeeded as need:
            if not worth_asking(need, line, asked):
                return need
            self._ask(Asking(line, asked, need))
        except Refusal as refusal:
            return discreet(self.narrator, refusal)
        return None

    async def go(self, name: str) -> None:
        if name not in self.views:
            # Each is imported on its first visit, to keep it out of the way of starting.
            module = import_module(f"nightbany_tui.ui.screens.{name}")
            self.views[name] = getattr(module, f"{name.title()}View")(self)
            self.views[name].display = False
            await self.mount(self.views[name], before=self.tray)
        if name != self.view_name:
            self.view.display = False
            self.view_name = name
            self.view.display = True
            self.view.arrive()
        self._focus(self.view if self.view.can_focus and not self.asking else self.command_line)
        self._show_view()

    def index(self) -> "Index":
        if self._index is None:
            from nightbany_tui.reports.search import Index

            self._index = Index(self.narrator)
        return self._index

    def scan_tables(self) -> None:
        if not any(each.group == "tables" and not each.is_finished for each in self.workers):
            start_chore(self, "tables", self.sitting.shelf().scan(), self._tables_scanned)

    def _tables_scanned(self, _: None) -> None:
        self._show_view()
        if self.command_line.text.startswith("/") and self.command_line.chosen < 0:
            self._suggest()

    def _changed(self, changed: Changed) -> None:
        self.narrator.history = self.sitting.history
        self.pages.notice(changed)
        self._show()

    def _show(self) -> None:
        self.on_descendant_focus()
        self.tray.show(self.sitting.state, with_offers=not self.sitting.read_only)
        self._show_view()

    def _show_view(self) -> None:
        self.masthead.show(self.sitting.state, self.view_name, self._flags())
        self.view.show(self.sitting.state)
        self.tray.display = self.view.WITH_TRAY or self.tray.slate is not None

    def _flags(self) -> Line:
        flags = {
            "READ-ONLY": (self.sitting.read_only, ""),
            "secrets hidden": (not self.narrator.secrets, "/veil"),
            "real dice": (self.sitting.state.rules.real_dice, "/go rules"),
        }
        return [Span(f" {name} ", "warn", action) for name, (on, action) in flags.items() if on]

    def _put(self, slate: Slate | None) -> None:
        if slate is None and self.asking:
            slate = self.asking.slate(self.sitting.state.rules.stand_in)
        self.tray.put(slate)
        self.tray.display = self.view.WITH_TRAY or slate is not None

    def _focus(self, widget: Widget) -> None:
        self._passing = False
        self.set_focus(widget, scroll_visible=False)
        self.on_descendant_focus()

    def _typed(self) -> None:
        line = self.command_line.text
        self.command_line.keep_draft_soon()
        if self.asking:
            return
        searching = self.view_name == "review" and line.startswith("/find")
        self._put(None if searching else preview(self.sitting, self.narrator, line))
        self.view.typed(line)
        self._suggest()

    def _suggest(self) -> None:
        line = self.command_line.text
        at_end = line and self.command_line.cursor_at_end
        found = complete(self.sitting.state, line, self.names_for) if at_end else Completion()
        found = found._replace(options=unhidden(self.narrator, found.options))
        if [plain(each) for each in found.options] == [plain(line[found.start :])]:
            found = Completion()
        self.command_line.suggest(found)
        self.key_bar.offer(found.options)

    def names_for(self, verb: str) -> Sequence[str]:
        """What a verb can take that only the app knows of."""
        if verb == "table":
            shelf = self.sitting.shelf()
            if not shelf.scanned:
                self.scan_tables()
            return shelf.labels()
        return list(theme_files() if verb == "theme" else VERBS if verb in ("form", "help") else ())

    def _tab(self, typing: bool, step: int) -> None:
        line = self.command_line
        if typing and line.completion.options:
            line.choose(line.chosen + step if line.chosen >= 0 else min(step, 0))
            if len(line.completion.options) == 1:
                self._typed()
            else:
                self._put(preview(self.sitting, self.narrator, line.text))
                self.key_bar.offer(line.completion.options, line.chosen)
        elif self.view.can_focus:
            self._focus(self.view if typing else line)

    async def _escape(self, typing: bool) -> None:
        if self.asking:
            self._stop_asking(restore=True)
        elif typing and self.command_line.text:
            self.start_line("")
        elif self.tray.slate:
            self._put(None)
        elif typing and self.view.can_focus:
            self._focus(self.view)
        else:
            await self.go("table")

    async def _submit(self) -> None:
        line = self.command_line.text
        if self.asking:
            await self._answer(self.asking, line.strip())
            return
        if not line.strip():
            return
        self.command_line.text = ""
        self._suggest()
        if refusal := await self.attempt(line):
            self.command_line.text = line
            self._suggest()
            self._put(refusal_slate(refusal))
            return
        self.command_line.remember(line)
        self.keep_draft()
        self.view.typed(self.command_line.text)
        if self._passing and self.view.can_focus and not (self.asking or self.command_line.text):
            self._focus(self.view)

    async def _answer(self, asking: Asking, text: str) -> None:
        self.command_line.text = ""
        try:
            faces = asking.answered(text) if text else asking.faces
            refusal = await self.attempt(asking.line, faces, roll_rest=not text)
        except Refusal as unreadable:
            refusal = unreadable
        if refusal:
            self.command_line.text = text
            self._put(asking.slate(self.sitting.state.rules.stand_in, refusal))

    def _ask(self, asking: Asking) -> None:
        if self.asking is None:
            self.start_line("")
        self.asking = asking
        self._focus(self.command_line)
        self._put(None)

    def _stop_asking(self, *, restore: bool) -> None:
        if asking := self.asking:
            self.asking = None
            self.command_line.text = asking.line if restore else ""
            self._focus(self.command_line if restore or not self.view.can_focus else self.view)
            self._typed()

    async def _announce(self, played: Played) -> None:
        entry, answer = played
        if isinstance(answer, Request):
            self._put(None)
            await self._grant(answer)
        elif answer is not None:
            self._put(answer_slate(self.sitting.state, answer))
            self._show_view()
        elif entry:
            self._put(played_slate(self.narrator, entry, journal_in_view=self.view_name == "table"))
        if notices := self.sitting.take_notices():
            self._put(news_slate(notices))

    async def _grant(self, request: Request) -> None:
        action, argument = request
        if action == "go" and argument == "campaigns":
            await self.nightbany.choose_campaign()
        elif action == "go":
            await self.go(argument)
        elif action in ("help", "find"):
            await self.go("help" if action == "help" else "review")
            await self.view.perform(f"look-up {argument}")
        elif action == "form":
            from nightbany_tui.ui.forms import open_form

            await open_form(self, argument)
        elif action == "theme":
            self._put(answer_slate(self.sitting.state, self.nightbany.change_theme(argument)))
        elif action == "veil":
            self.narrator.secrets = not self.narrator.secrets
            remember(secrets_hidden=not self.narrator.secrets)
            self.pages.forget()
            self.command_line.close_the_past(not self.narrator.secrets)
            self._show()
        else:
            self.app.exit()
