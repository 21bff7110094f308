"""What any app of ours, and every screen and dialog in it, has in common."""

import os
from collections.abc import Sequence
from functools import cached_property
from typing import cast

from rich.console import RenderableType
from textual import events
from textual.app import App
from textual.screen import Screen
from textual.widget import Widget

from nightbany_tui.engine.language.names import pick_word
from nightbany_tui.reports.narration.spans import Action
from nightbany_tui.storage.settings import load_settings, remember, remembered
from nightbany_tui.support.refusal import Refusal
from nightbany_tui.ui.terminal.driver import TerminalDriver
from nightbany_tui.ui.toolkit.background import let_threads_run
from nightbany_tui.ui.toolkit.row_painter import RowPainter
from nightbany_tui.ui.toolkit.shortcuts import Shortcut, remapped, stand_ins
from nightbany_tui.ui.toolkit.text_input import pasted_text
from nightbany_tui.ui.toolkit.themes import ColourlessStyles, default_theme, load_theme, theme_files


class BaseScreen(Screen[None]):
    """A screen that takes keys straight from the app, so that fast typing keeps its order."""

    @cached_property
    def painter(self) -> RowPainter:
        return RowPainter(self)

    @property
    def base_app(self) -> "BaseApp":
        return cast("BaseApp", self.app)

    async def press(self, event: events.Key) -> None:
        raise NotImplementedError

    def paste(self, text: str) -> None:
        raise NotImplementedError

    async def perform(self, action: Action) -> None:
        """Do what a key or a click stands for."""
        raise NotImplementedError

    def copy(self, text: str) -> None:
        """Put a text on the clipboard."""
        self.app.copy_to_clipboard(text)

    def audience_changed(self) -> None:
        """Respond to secrets being hidden or shown in this window."""


class BaseApp(App[None]):
    """An app with the player's theme and keys, which hands each key straight to its screen."""

    TITLE = "nightbany"
    ENABLE_COMMAND_PALETTE = False

    def __init__(self, shortcuts: Sequence[Shortcut]) -> None:
        super().__init__(TerminalDriver, ansi_color="NO_COLOR" in os.environ or None)
        # Neither is used, and each screen would mount and style a widget for both.
        self._disable_tooltips = self._disable_notifications = True
        self.notices: list[str] = []
        self.fault: Exception | None = None
        self.shortcuts = remapped(shortcuts, {})
        self.stand_ins: dict[str, events.Key] = {}
        try:
            settings = load_settings()
            self.shortcuts, self.stand_ins = (
                remapped(shortcuts, settings.keys),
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

    def _display(self, screen: Screen[object], renderable: RenderableType | None) -> None:
        """Paint, leaving the terminal's hidden cursor where an input method should open."""
        box = screen.focused
        if box and (cell := getattr(box, "cursor_cell", None)) is not None:
            self.cursor_position = box.region.offset + cell
        super()._display(screen, renderable)

    def get_css_variables(self) -> dict[str, str]:
        """Work out the theme's colours, but not those of the one that Textual starts with."""
        return super().get_css_variables() if hasattr(self, "theme_styles") else {}

    async def on_event(self, event: events.Event) -> None:
        """Hand keys to the screen, as in Textual's queues a letter can overtake an Enter."""
        typed = isinstance(event, events.Key | events.Paste) and not event.is_forwarded
        base_screen = self.screen if typed else None
        if not isinstance(base_screen, BaseScreen):
            await super().on_event(event)
            return
        self.app_focus = True
        base_screen.painter.catch_up()
        if isinstance(event, events.Paste):
            base_screen.paste(pasted_text(event.text))
        elif isinstance(event, events.Key):
            await self.route_key(base_screen, event)

    async def route_key(self, screen: BaseScreen, event: events.Key) -> None:
        """Act on a key that works whatever is in front, or else pass it to the screen."""
        if event.key == self.shortcuts["quit"].key:
            self.exit()
        elif event.key == "ctrl+c" and (selected := screen.get_selected_text()):
            screen.clear_selection()
            screen.copy(selected)
        elif event.key == "escape" and screen.selections:
            screen.clear_selection()
        else:
            await screen.press(event)

    def post_display_hook(self) -> None:
        let_threads_run()  # One of them writes to the terminal.

    def shortcut_for(self, key: str) -> Shortcut | None:
        return next((each for each in self.shortcuts.values() if each.key == key), None)

    def single_key(self, event: events.Key) -> events.Key:
        return self.stand_ins.get(event.character or "", event)

    def change_theme(self, name: str) -> str:
        """Change the theme, and say so. With no name, take the next one that can be read."""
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
            for widget in screen.walk_children(Widget):
                widget.refresh()
        remember(theme=self.theme_styles.name)
        return f"The theme is now {self.theme_styles.name}.{skipped}"

    def _register_theme(self) -> str:
        self.theme_styles = (
            ColourlessStyles(self.theme_styles) if self.no_color else self.theme_styles
        )
        self.register_theme(theme := self.theme_styles.for_textual())
        return theme.name

    def _handle_exception(self, error: Exception) -> None:
        self.fault = self.fault or error
        super()._handle_exception(error)

    def panic(self, *renderables: object) -> None:
        """Close without printing a traceback: `launch` says what happened."""
        self._close_messages_no_wait()

    def _fatal_error(self) -> None:
        self.panic()
