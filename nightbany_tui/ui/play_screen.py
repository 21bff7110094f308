"""Where a campaign is played: one view at a time, over the tray and the command line."""

from collections.abc import Sequence
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING

from textual import events
from textual.app import ComposeResult
from textual.widget import Widget

from nightbany_tui.engine.log.campaign import Changed
from nightbany_tui.engine.model.answers import Request
from nightbany_tui.reports.narration.narrator import Narrator
from nightbany_tui.reports.narration.spans import Line, Span
from nightbany_tui.storage.save_file import Loss, Stamp
from nightbany_tui.storage.settings import remember, remembered
from nightbany_tui.support.refusal import Refusal
from nightbany_tui.ui.bars import KeyBar, Prompt, TitleBar
from nightbany_tui.ui.journal.rows import JournalRows
from nightbany_tui.ui.prompt.command_line import PLACEHOLDER
from nightbany_tui.ui.prompt.controller import PromptController
from nightbany_tui.ui.screens.table import TableView
from nightbany_tui.ui.toolkit.background import start_background
from nightbany_tui.ui.toolkit.base_app import BaseScreen
from nightbany_tui.ui.toolkit.line_layout import chip
from nightbany_tui.ui.tray.content import TrayContent, answer_content, refusal_content
from nightbany_tui.ui.tray.notices import RECOVER, news_content, opening_content, recovery_on
from nightbany_tui.ui.tray.tray import Tray
from nightbany_tui.ui.view import View
from nightbany_tui.workspace import Workspace

if TYPE_CHECKING:
    from nightbany_tui.reports.search.index import Index

_TALL_ENOUGH = 32
_WATCH_EVERY = 0.5
_FOR_A_FACE = "Type the face, or several, or click one"
_READ_ONLY = "Read-only here: /find, /odds and /export still work"
_ON_A_VIEW = "Single keys act above. Tab, /, ? or @ to type here"


class PlayScreen(BaseScreen):
    AUTO_FOCUS = "CommandLine"

    def __init__(self, workspace: Workspace, first_view: str, notices: Sequence[str]) -> None:
        super().__init__()
        self.workspace = workspace
        self.narrator = Narrator(workspace.history, secrets=not remembered().secrets_hidden)
        self.pages = JournalRows(self.narrator)
        self.title_bar = TitleBar(workspace.title)
        self.tray = Tray(self.narrator)
        self.key_bar = KeyBar(self.narrator)
        self.prompt = PromptController(self)
        self.command_line = self.prompt.line
        self.views: dict[str, View] = {"table": TableView(self)}
        self.view_name = "table"
        self._index: Index | None = None
        self._first_view = first_view
        self._outside_change: Stamp | None = None
        self._looks = 0  # How many times running the save has been found with that change.
        self._notices = [*notices, *workspace.take_notices()]
        workspace.campaign.subscribe(self._changed)

    @property
    def view(self) -> View:
        return self.views[self.view_name]

    def compose(self) -> ComposeResult:
        self.set_class(self.app.size.height >= _TALL_ENOUGH, "tall")
        yield self.title_bar
        yield self.view
        yield self.tray
        yield Widget(Prompt(), self.command_line, id="line")
        yield self.key_bar

    async def on_mount(self) -> None:
        self._show()
        self.tray.put(
            opening_content(self.workspace, self._notices, reviewing=self._first_view == "review")
        )
        if not self.workspace.save.damage:
            self.set_interval(_WATCH_EVERY, self._watch_save)
        if self._first_view != self.view_name:
            await self.go(self._first_view)

    def on_resize(self, event: events.Resize) -> None:
        self.set_class(event.size.height >= _TALL_ENOUGH, "tall")

    def on_descendant_focus(self) -> None:
        if self.prompt.dice_prompt and self.focused is self.view:
            self.set_focus(self.command_line)
        typing = _FOR_A_FACE if self.prompt.dice_prompt else PLACEHOLDER
        typing = _READ_ONLY if self.workspace.read_only else typing
        self.command_line.placeholder = _ON_A_VIEW if self.focused is self.view else typing

    def close(self) -> None:
        self.prompt.keep_draft()
        self.workspace.close()
        self.base_app.notices += self.workspace.take_notices()

    async def press(self, event: events.Key) -> None:
        typing = self.focused is not self.view
        event = event if typing else self.base_app.single_key(event)
        if shortcut := self.base_app.shortcut_for(event.key):
            await self.perform(shortcut.line)
        elif event.key == "escape":
            if typing or not await self.view.press(event):
                await self._escape(typing)
        elif event.key in ("tab", "shift+tab"):
            self._tab(typing, -1 if event.key == "shift+tab" else 1)
        elif event.key == "ctrl+c" and not self.command_line.selected_text:
            leave = self.base_app.shortcuts["quit"]
            self.put(
                TrayContent(
                    (), [chip(leave.shown, "or /quit leaves. Everything is saved.", leave.line)]
                )
            )
        elif event.key == "enter" and recovery_on(self.tray.content):
            await self.perform(recovery_on(self.tray.content))
        elif typing and event.key in ("enter", "ctrl+j"):
            await self.prompt.submit()
        elif typing and await self.command_line.edit(event):
            self.prompt.typed()
        elif not await self.view.press(event) and event.character:
            # No dice or sentence starts with 0, so it can keep an idea without an Enter.
            if event.character == "0":
                await self.perform("0")
            elif event.character in "/?@\\123456789":
                self.prompt.start_line(event.character)

    def paste(self, text: str) -> None:
        self.give_keys_to(self.command_line)
        self.command_line.write(text)
        self.prompt.typed()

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
            self.view.show(self.workspace.state)
        elif verb == "complete":
            self.give_keys_to(self.command_line)
            self.command_line.choose(int(rest))
            self.prompt.typed()
        elif verb == "face":
            await self.prompt.give_face(rest)
        elif verb == RECOVER:
            await self._recover(Path(rest))
        elif verb == "cancel":
            await self._escape(typing=True)
        else:
            await self.prompt.play_aside(action)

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
        self.give_keys_to(
            self.view if self.view.can_focus and not self.prompt.dice_prompt else self.command_line
        )
        self.show_view()

    def index(self) -> "Index":
        if self._index is None:
            from nightbany_tui.reports.search.index import Index

            self._index = Index(self.narrator)
        return self._index

    def scan_tables(self) -> None:
        if not any(each.group == "tables" and not each.is_finished for each in self.workers):
            start_background(self, "tables", self.workspace.shelf().scan(), self._tables_scanned)

    def _watch_save(self) -> None:
        """Notice what another window or program does to the save, without waiting for a line."""
        workspace = self.workspace
        change = workspace.save.outside_change() if workspace.save.writable else None
        self._looks = self._looks + 1 if change == self._outside_change else 1
        self._outside_change = change
        # A sync tool may be part of the way through, so a change must be seen twice.
        settled = change and self._looks == 2 and workspace.save.path.parent.is_dir()
        try:
            if settled or workspace.waiting:
                workspace.catch_up()
        except Refusal as refusal:
            if settled:
                workspace.save.notices.append(Loss(str(refusal), workspace.path))
        # The next key would wipe the news away, so it waits until the line has been played.
        if not self.command_line.text and (notices := workspace.take_notices()):
            self.put(news_content(notices))

    async def _recover(self, save: Path) -> None:
        from nightbany_tui.storage.recovery import recover

        app = self.base_app
        try:
            path, words = recover(save)
            if app.playing(path):
                self.put(answer_content(self.workspace.state, words))
            else:
                await app.open_campaign(path)
                assert app.play
                app.play.put(news_content([words]))
        except Refusal as refusal:
            self.put(refusal_content(refusal))

    def _tables_scanned(self, _: None) -> None:
        self.show_view()
        if self.command_line.text.startswith("/") and self.command_line.chosen < 0:
            self.prompt.suggest()

    def _changed(self, changed: Changed) -> None:
        self.narrator.history = self.workspace.history
        self.pages.notice(changed)
        self._show()

    def _show(self) -> None:
        self.on_descendant_focus()
        self.tray.show(self.workspace.state, with_offers=not self.workspace.read_only)
        self.show_view()

    def show_view(self) -> None:
        self.title_bar.show(self.workspace.state, self.view_name, self._flags())
        self.view.show(self.workspace.state)
        self.tray.display = self.view.WITH_TRAY or self.tray.content is not None

    def _flags(self) -> Line:
        flags = {
            "READ-ONLY": (
                self.workspace.read_only,
                "/recover" if self.workspace.save.damage else "",
            ),
            "secrets hidden": (not self.narrator.secrets, "/veil"),
            "real dice": (self.workspace.state.rules.real_dice, "/go rules"),
        }
        return [Span(f" {name} ", "warn", action) for name, (on, action) in flags.items() if on]

    def put(self, content: TrayContent | None) -> None:
        """Show a slate in the tray; or with None, the die being asked for, or the latest roll."""
        if content is None and self.prompt.dice_prompt:
            content = self.prompt.dice_prompt.content(self.workspace.state.rules.stand_in)
        self.tray.put(content)
        self.tray.display = self.view.WITH_TRAY or content is not None

    def give_keys_to(self, widget: Widget) -> None:
        self.prompt.passing = False
        self.set_focus(widget, scroll_visible=False)
        self.on_descendant_focus()

    def _tab(self, typing: bool, step: int) -> None:
        if typing and self.command_line.completion.options:
            self.prompt.cycle(step)
        elif self.view.can_focus:
            self.give_keys_to(self.view if typing else self.command_line)

    async def _escape(self, typing: bool) -> None:
        if self.prompt.dice_prompt:
            self.prompt.stop_asking(restore=True)
        elif typing and self.command_line.text:
            self.prompt.start_line("")
        elif self.tray.content:
            self.put(None)
        elif typing and self.view.can_focus:
            self.give_keys_to(self.view)
        else:
            await self.go("table")

    async def grant(self, request: Request) -> None:
        action, argument = request
        if action == "go" and argument == "campaigns":
            await self.base_app.choose_campaign()
        elif action == "go":
            await self.go(argument)
        elif action in ("help", "find"):
            await self.go("help" if action == "help" else "review")
            await self.view.perform(f"look-up {argument}")
        elif action == "form":
            from nightbany_tui.ui.forms.commands import open_form

            await open_form(self, argument)
        elif action == "open":
            await self.perform(f"open {argument}")
        elif action == RECOVER:
            await self._recover(self.workspace.path)
        elif action == "unfold":
            await self.go("table")
            await self.perform(f"unfold {argument}")
        elif action == "theme":
            self.put(answer_content(self.workspace.state, self.base_app.change_theme(argument)))
        elif action == "veil":
            self._veil(veiled=self.narrator.secrets)
        else:
            self.app.exit()

    def _veil(self, *, veiled: bool) -> None:
        self.narrator.secrets = not veiled
        remember(secrets_hidden=veiled)
        self.pages.forget()
        self.command_line.close_the_past(veiled)
        self.prompt.mask()
        self.key_bar.redraw()
        self._show()
