"""Where a campaign is played: one view at a time, over the tray and the command line."""

from collections.abc import Callable, Sequence
from importlib import import_module
from pathlib import Path
from typing import Protocol, assert_never

from textual import events
from textual.app import ComposeResult
from textual.widget import Widget

from nightbany_tui.engine.log.audience import Audience
from nightbany_tui.engine.model.requests import (
    ChangeTheme,
    Find,
    Go,
    OpenForm,
    Quit,
    Recover,
    ScreenName,
    ShowHelp,
    ShowTests,
    ToggleSecrets,
    ToggleWidth,
)
from nightbany_tui.reports.narration.spans import Action
from nightbany_tui.storage.save_file import Loss, Stamp
from nightbany_tui.support.refusal import Refusal
from nightbany_tui.support.text import count
from nightbany_tui.ui.actions import (
    Complete,
    EditOutside,
    Escape,
    GiveFace,
    OpenNote,
    PlayAction,
    Select,
    ShowNotes,
    StartLine,
    Unfold,
)
from nightbany_tui.ui.bars import KeyBar, Prompt, TitleBar
from nightbany_tui.ui.journal.rows import JournalRows
from nightbany_tui.ui.prompt.command_line import PLACEHOLDER
from nightbany_tui.ui.prompt.controller import PromptController
from nightbany_tui.ui.registry import SCREENS
from nightbany_tui.ui.screens.table import TableView
from nightbany_tui.ui.shown_campaign import ShownCampaign
from nightbany_tui.ui.table_scan import TableScan
from nightbany_tui.ui.toolkit.background import start_background
from nightbany_tui.ui.toolkit.base_app import BaseScreen
from nightbany_tui.ui.toolkit.line_layout import chip
from nightbany_tui.ui.toolkit.typing_box import EDITOR_KEY
from nightbany_tui.ui.tray.content import TrayContent, refusal_content, text_content
from nightbany_tui.ui.tray.notices import news_content, opening_content, watch_content
from nightbany_tui.ui.tray.tray import Tray
from nightbany_tui.ui.view import View, ViewContext
from nightbany_tui.ui.warming_up import warm_up
from nightbany_tui.workspace import Workspace

_TALL_ENOUGH = 32
_DRAFT_SHARE = 3  # A draft grows to a third of the window, and then scrolls.
_WATCH_EVERY = 0.5
_WARM_UP_AFTER = 1  # Seconds. By then the start is over.
_FOR_A_FACE = "Type the face, or several, or click one"
_READ_ONLY = "Read-only here: /find, /odds and /export still work"
_UNDER_A_VIEW = "You are typing here. Tab goes back to the single keys above"
_ON_A_VIEW = "Single keys act above. Tab, /, ? or @ to type here"


class CampaignHost(Protocol):
    """The app, as the play screen and the picker need it."""

    play: "PlayScreen | None"
    audience: Audience

    def toggle_secrets(self) -> None: ...
    def playing(self, path: Path) -> "PlayScreen | None": ...
    def move_campaign(self, path: Path, move: Callable[[Path], Path]) -> Path: ...
    async def choose_campaign(self) -> None: ...
    async def open_tour(self, *, afresh: bool = False) -> None: ...
    async def open_campaign(self, path: Path, entry: int = 0) -> None: ...


class PlayScreen(BaseScreen):
    AUTO_FOCUS = "CommandLine"

    def __init__(
        self, host: CampaignHost, workspace: Workspace, notices: Sequence[str], *, review: bool
    ) -> None:
        super().__init__()
        self.workspace = workspace
        self.campaign = campaign = ShownCampaign(workspace, host.audience)
        tables = TableScan(self, workspace, self._tables_scanned)
        self.context = ViewContext(campaign, JournalRows(campaign), tables)
        self.title_bar = TitleBar(campaign)
        self.tray = Tray(campaign)
        self.tray.display = True  # The first time that it is set costs a layout, even to this.
        self.key_bar = KeyBar(campaign)
        self.prompt = PromptController(self, workspace, self.context)
        self.command_line = self.prompt.line
        self._line_row = Widget(Prompt(), self.command_line, id="line")
        self.command_line.grown = self._fit_line
        self.views: dict[ScreenName, View] = {"table": TableView(self.context)}
        self.view_name: ScreenName = "table"
        self._host = host
        self._opens_in_review = review
        self._outside_change: Stamp | None = None
        self._looks = 0  # How many times running the save has been found with that change.
        self._notices = [*notices, *workspace.take_notices()]
        campaign.subscribe(lambda change: self._fit_to_view())
        workspace.campaign.subscribe(campaign.publish)

    @property
    def view(self) -> View:
        return self.views[self.view_name]

    @property
    def _fighting(self) -> bool:
        """Say whether Tab, on an empty line, goes through the moves of a fight."""
        at_table = self.view_name == "table" and not self.prompt.dice_prompt
        return at_table and self.campaign.state.fight is not None

    def compose(self) -> ComposeResult:
        self.set_class(self.app.size.height >= _TALL_ENOUGH, "tall")
        yield self.title_bar
        yield self.view
        yield self.tray
        yield self._line_row
        yield self.key_bar

    async def on_mount(self) -> None:
        self.view.arrive()
        self.on_descendant_focus()
        self.tray.put(self._opening())
        if not self.campaign.damaged:
            self.set_interval(_WATCH_EVERY, self._watch_save)
        self.set_timer(_WARM_UP_AFTER, self._warm_up)
        if self._opens_in_review:
            await self.go("review")

    def _warm_up(self) -> None:
        """Load the rest of the code, and then the notes, between keystrokes."""

        def finish(_: None) -> None:
            self.context.tables.library()
            # It is shown once in an evening, so its first time is the one that counts.
            self.app.call_later(self._load_view, "recap")

        start_background(self, "warm-up", warm_up(), finish)

    def _opening(self) -> TrayContent | None:
        return opening_content(
            self.campaign, self.workspace.path, self._notices, reviewing=self._opens_in_review
        )

    def on_resize(self, event: events.Resize) -> None:
        self.set_class(event.size.height >= _TALL_ENOUGH, "tall")
        self.command_line.most_rows = max(event.size.height // _DRAFT_SHARE, 1)
        self.command_line.fit()

    def on_descendant_focus(self) -> None:
        if self.prompt.dice_prompt and self.focused is self.view:
            self.set_focus(self.command_line)
        self.prompt.resume_story()
        typing = _UNDER_A_VIEW if self.view.can_focus else PLACEHOLDER
        typing = _FOR_A_FACE if self.prompt.dice_prompt else typing
        if self._fighting:
            from nightbany_tui.ui.panes.fight import prompt_words

            typing = prompt_words(self.campaign.state)
        typing = _READ_ONLY if self.campaign.read_only else typing
        self.command_line.placeholder = _ON_A_VIEW if self.focused is self.view else typing

    def audience_changed(self) -> None:
        self.campaign.show_to(self._host.audience)
        self.prompt.audience_changed()
        self.key_bar.redraw()
        if self.campaign.veiled and not (self.command_line.text or self.prompt.dice_prompt):
            self.put(watch_content(self.campaign))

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
            action = None if typing or self.prompt.interrupted else self.view.action_for_key(event)
            await (self.perform(action) if action else self._escape(typing))
        elif event.key in ("tab", "shift+tab"):
            self._tab(typing, -1 if event.key == "shift+tab" else 1)
        elif event.key == "ctrl+x" and not self.command_line.buffer.selected_text:
            await self.perform("/instead")
        elif event.key == "ctrl+c" and not self.command_line.buffer.selected_text:
            leave = self.base_app.shortcuts["quit"]
            hint = chip(leave.shown, "or /quit leaves. Everything is saved.", leave.line)
            self.put(TrayContent((), [hint]))
        elif event.key == "enter" and self.tray.content and self.tray.content.on_enter:
            await self.perform(self.tray.content.on_enter)
        elif self._is_for_the_hits(event) and (action := self.view.action_for_key(event)):
            await self.perform(action)
        elif typing and event.key in ("enter", "ctrl+j"):
            await self.prompt.submit()
        elif event.key == EDITOR_KEY:
            await self.perform(EditOutside())
        elif typing and self.command_line.edit(event):
            self.prompt.typed()
        elif action := self.view.action_for_key(event):
            await self.perform(action)
        elif event.character == "0":
            # No dice or sentence starts with 0, so it can keep an idea without an Enter.
            await self.perform("0")
        elif event.character and event.character in "/?@\\123456789":
            self.prompt.start_line(event.character)

    def _is_for_the_hits(self, event: events.Key) -> bool:
        idle = not (self.command_line.text or self.prompt.dice_prompt)
        return idle and self.view.searching and event.key in ("up", "down", "enter")

    def paste(self, text: str) -> None:
        if self.focused is not self.command_line:
            self.give_keys_to(self.command_line)
        self.command_line.write(text)
        self.prompt.typed()

    def copy(self, text: str) -> None:
        super().copy(text)
        self.put(text_content(f"Sent {count(len(text.split()), 'word')} to the clipboard."))

    async def perform(self, action: Action) -> None:
        """Play a line, carry out one of the screen's own actions, or pass one to the view."""
        typing = self.focused is not self.view
        if action in ("/undo", "/redo") and typing and self.command_line.drafting:
            self.prompt.step(back=action == "/undo")
        elif isinstance(action, str):
            await self.prompt.play_aside(action)
        elif isinstance(action, PlayAction):
            await self._carry_out(action)
        else:
            self.view.perform(action)
        if self.focused is self.view and (line := self.view.slow_line()):
            start_background(self, "prepare", self.prompt.prepare_key(line), lambda _: None)

    async def _carry_out(self, action: PlayAction) -> None:
        match action:
            case Go("campaigns"):
                await self._host.choose_campaign()
            case Go("tour"):
                await self._host.open_tour()
            case Go():
                await self.go(action.screen, reading=action.reading)
                if action.select:
                    self.view.perform(Select(action.select))
            case Find(text):
                # Whoever was typing may type on, and as single keys, letters would act on the hit.
                typing = self.focused is self.command_line and not self.prompt.passing
                await self.go("review", reading=typing)
                self.view.look_up(text)
                if not text:
                    self.prompt.start_line("/find ")
                    self.prompt.passing = bool(self.prompt.interrupted) or not typing
            case ShowNotes(location):
                await self.go("notes", reading=isinstance(location, OpenNote))
                self.view.perform(location)
            case ShowHelp(topic):
                await self.go("help")
                self.view.look_up(topic)
            case ShowTests(entry):
                await self.go("table")
                await self.perform(Unfold(entry))
            case Unfold(entry):
                self.context.journal.toggle(entry)
                self.invalidate_views()
            case OpenForm(command):
                from nightbany_tui.ui.forms.commands import open_form

                await open_form(self, self.prompt, command)
            case ChangeTheme(name):
                self.put(text_content(self.base_app.change_theme(name)))
            case ToggleSecrets():
                self._host.toggle_secrets()
            case ToggleWidth():
                await self.go("table")
                self.view.perform(action)
            case Recover(save):
                await self._recover(save)
            case Quit():
                self.app.exit()
            case StartLine(text):
                self.prompt.start_line(text)
            case Complete(place):
                self.give_keys_to(self.command_line)
                self.command_line.choose(place)
                self.prompt.typed()
            case GiveFace(face):
                await self.prompt.give_face(face)
            case Escape():
                await self._escape(typing=True)
            case EditOutside():
                self.prompt.edit_outside()
            case _:
                assert_never(action)

    async def go(self, name: ScreenName, *, reading: bool = False) -> None:
        """Show a screen. If it is only for `reading`, the keys stay with the command line."""
        await self._load_view(name)
        if name not in self.views:
            return  # The app is closing, and this key was already on its way.
        if name != self.view_name:
            self.title_bar.redraw()  # First, so that the painter gets to the layout before Textual.
            self.view.display = False
            self.view_name = self.title_bar.screen_name = name
            self.view.arrive()
        takes_keys = self.view.can_focus and not (reading or self.prompt.dice_prompt)
        self.give_keys_to(self.view if takes_keys else self.command_line)
        self._fit_to_view()

    async def _load_view(self, name: ScreenName) -> None:
        if name not in self.views and self.is_attached:
            module = import_module(f"nightbany_tui.ui.screens.{name}")
            self.views[name] = getattr(module, SCREENS[name].view)(self.context)
            self.views[name].display = False
            await self.mount(self.views[name], after=self.title_bar)

    def invalidate_views(self) -> None:
        """Tell the views of a change that isn't the campaign's, such as one to the tables."""
        for view in self.views.values():
            view.invalidate()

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
        from nightbany_tui.ui.recovering import recover_behind

        host = self._host

        async def show(recovered: tuple[Path, str]) -> None:
            path, words = recovered
            if host.playing(path):
                self.put(text_content(words))
            else:
                await host.open_campaign(path)
                assert host.play
                host.play.put(news_content([words]))

        await recover_behind(
            self,
            save,
            show,
            lambda words: self.put(text_content(words)),
            lambda refusal: self.put(refusal_content(refusal)),
        )

    def _tables_scanned(self) -> None:
        self.invalidate_views()
        if self.command_line.text.startswith("/") and self.command_line.chosen < 0:
            self.prompt.suggest()

    def _fit_line(self) -> None:
        self._line_row.styles.height = self.command_line.height

    def _fit_to_view(self) -> None:
        self.on_descendant_focus()
        self.tray.display = self.view.WITH_TRAY or self.tray.content is not None

    def put(self, content: TrayContent | None) -> None:
        """Show something in the tray; or with None, the die being asked for, or the latest roll."""
        if content is None and self.prompt.dice_prompt:
            content = self.prompt.dice_content(self.prompt.dice_prompt)
        self.tray.put(content)
        self.tray.display = self.view.WITH_TRAY or content is not None

    def give_keys_to(self, widget: Widget) -> None:
        self.prompt.passing = False
        self.set_focus(widget, scroll_visible=False)
        self.on_descendant_focus()

    def _tab(self, typing: bool, step: int) -> None:
        if self._fighting and not self.command_line.text:
            self.prompt.offer_moves()
        if typing and self.command_line.completion.options:
            self.prompt.cycle(step)
        elif self.view.can_focus:
            self.give_keys_to(self.view if typing else self.command_line)

    async def _escape(self, typing: bool) -> None:
        if not self.command_line.text:
            self.command_line.buffer.forget()
        if self.prompt.dice_prompt:
            self.prompt.stop_asking(restore=True)
        elif typing and self.command_line.text:
            self.command_line.text = ""
            self.prompt.resume_story()
            self.prompt.typed()
        elif self.tray.content and not self.prompt.interrupted:
            self.put(None)
        elif typing and self.prompt.passing and self.view.can_focus:
            self.give_keys_to(self.view)
        else:
            await self.go("table")
