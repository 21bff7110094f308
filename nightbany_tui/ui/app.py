"""The app: its theme, its keys, and which campaign is open."""

import gc
import os
from pathlib import Path

from textual import events
from textual.app import App

from nightbany_tui.engine.language.names import pick_word
from nightbany_tui.rules.dice import Dice
from nightbany_tui.storage.files import real
from nightbany_tui.storage.settings import load_settings, remember, remembered
from nightbany_tui.support.refusal import Refusal
from nightbany_tui.ui.play_screen import PlayScreen
from nightbany_tui.ui.terminal.driver import TerminalDriver
from nightbany_tui.ui.toolkit.background import note_key
from nightbany_tui.ui.toolkit.base_app import BaseScreen
from nightbany_tui.ui.toolkit.canvas import Canvas
from nightbany_tui.ui.toolkit.shortcuts import Shortcut, remapped, stand_ins
from nightbany_tui.ui.toolkit.text_input import pasted_text
from nightbany_tui.ui.toolkit.themes import ColourlessStyles, default_theme, load_theme, theme_files
from nightbany_tui.workspace import Workspace


class Nightbany(App[None]):
    TITLE = "nightbany"
    CSS_PATH = "styles.tcss"
    ENABLE_COMMAND_PALETTE = False

    def __init__(
        self, workspace: Workspace | None, *, review: bool = False, dice: Dice | None = None
    ) -> None:
        super().__init__(TerminalDriver, ansi_color="NO_COLOR" in os.environ or None)
        self.play: PlayScreen | None = None
        self.notices: list[str] = []
        self.fault: Exception | None = None
        self._first = workspace
        self._review = review
        self._dice = dice
        self.shortcuts = remapped({})
        self.stand_ins: dict[str, events.Key] = {}
        try:
            settings = load_settings()
            self.shortcuts, self.stand_ins = (
                remapped(settings.keys),
                stand_ins(settings.single_keys),
            )
        except Refusal as refusal:
            self.notices.append(f"{refusal} The usual keys are in use.")
        try:
            self.theme_styles = load_theme(remembered().theme)
        except Refusal as refusal:
            self.theme_styles = default_theme()
            self.notices.append(f"{refusal} The usual theme is in use.")
        # Set quietly, as setting it in the usual way would style everything a second time.
        self.set_reactive(App.theme, self._register_theme())
        self.stylesheet.set_variables(self.get_css_variables())

    async def on_mount(self) -> None:
        if self._first:
            await self._sit(self._first)
        else:
            await self.choose_campaign()
        self.call_after_refresh(_settle_memory)

    def on_unmount(self) -> None:
        self._close_campaign()

    def _close_campaign(self) -> None:
        if self.play:
            self.play.prompt.before_closing()
            self.play.close()

    async def on_event(self, event: events.Event) -> None:
        """Keys skip Textual's queues, where a quick Enter can be overtaken by the next letter."""
        typed = isinstance(event, events.Key | events.Paste) and not event.is_forwarded
        base_screen = self.screen if typed else None
        if not isinstance(base_screen, BaseScreen):
            await super().on_event(event)
            return
        note_key()
        self.app_focus = True
        if isinstance(event, events.Paste):
            base_screen.paste(pasted_text(event.text))
        elif isinstance(event, events.Key):
            if event.key == self.shortcuts["quit"].key:
                self.exit()
            else:
                await base_screen.press(event)

    def shortcut_for(self, key: str) -> Shortcut | None:
        return next((each for each in self.shortcuts.values() if each.key == key), None)

    def single_key(self, event: events.Key) -> events.Key:
        return self.stand_ins.get(event.character or "", event)

    async def choose_campaign(self) -> None:
        from nightbany_tui.ui.picker.screen import Picker

        await self.push_screen(Picker())

    def playing(self, path: Path) -> PlayScreen | None:
        """The open campaign, if this is its save."""
        return self.play if self.play and self.play.workspace.save.path == real(path) else None

    async def open_campaign(self, path: Path, entry: int = 0) -> None:
        """With `entry`, in Review at that moment. If it can't be opened, nothing changes."""
        play = self.playing(path)
        if play and play.workspace.read_only:
            play = None
        workspace = play.workspace if play else Workspace(path, dice=self._dice)
        while len(self.screen_stack) > 1 and self.screen is not play:
            self.pop_screen()
        if play is None:
            self._review = False
            self.leave_campaign()
            play = await self._sit(workspace)
        if entry:
            await play.perform(f"open review {entry}")

    def leave_campaign(self) -> None:
        self._close_campaign()
        self.play = None

    def change_theme(self, name: str) -> str:
        """With no name, the next one that can be read."""
        names = list(theme_files())
        at = names.index(self.theme_styles.name) + 1 if self.theme_styles.name in names else 0
        skipped = ""
        for candidate in [pick_word(name, names, "theme")] if name else names[at:] + names[:at]:
            try:
                self.theme_styles = load_theme(candidate)
                break
            except Refusal as refusal:
                if name:
                    raise
                skipped += f" Skipped {refusal}"
        self.theme = self._register_theme()
        for screen in self.screen_stack:
            for widget in screen.walk_children():
                if isinstance(widget, Canvas):
                    widget.restyle()
        remember(theme=self.theme_styles.name)
        return f"The theme is now {self.theme_styles.name}.{skipped}"

    def _register_theme(self) -> str:
        self.theme_styles = (
            ColourlessStyles(self.theme_styles) if self.no_color else self.theme_styles
        )
        self.register_theme(theme := self.theme_styles.for_textual())
        return theme.name

    async def _sit(self, workspace: Workspace) -> PlayScreen:
        self.play = PlayScreen(workspace, "review" if self._review else "table", self.notices)
        self.notices = []
        await self.push_screen(self.play)
        if not workspace.read_only:
            self.call_after_refresh(self.run_worker, lambda: _look_after(workspace), thread=True)
        return self.play

    def _handle_exception(self, error: Exception) -> None:
        self.fault = self.fault or error
        super()._handle_exception(error)

    def panic(self, *renderables: object) -> None:
        """Close without printing a traceback: `launch` says what happened."""
        self._close_messages_no_wait()

    def _fatal_error(self) -> None:
        self.panic()


def _look_after(workspace: Workspace) -> None:
    """Chores that can wait until the first paint is done."""
    remember(campaign=str(workspace.path.absolute()))


def _settle_memory() -> None:
    """All that is loaded by now stays, so the collector needn't ever look at it again."""
    gc.freeze()
    gc.enable()
