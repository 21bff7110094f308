"""The app: which campaign is open, and the way to another."""

import gc
import sys
from collections.abc import Callable
from functools import partial
from pathlib import Path

from textual import events

from nightbany_tui.engine.log.audience import Audience
from nightbany_tui.engine.model.requests import Go
from nightbany_tui.rules.dice import Dice
from nightbany_tui.storage.files import real
from nightbany_tui.storage.folder import archive
from nightbany_tui.storage.settings import remember, remembered
from nightbany_tui.ui.play_screen import PlayScreen
from nightbany_tui.ui.registry import SHORTCUTS
from nightbany_tui.ui.toolkit.base_app import BaseApp, BaseScreen
from nightbany_tui.ui.vault_updates import VaultUpdates
from nightbany_tui.workspace import Workspace
from nightbany_tui.workspace.export_command import finish_vaults


class Nightbany(BaseApp):
    CSS_PATH = "styles.tcss"

    def __init__(
        self, workspace: Workspace | None, *, review: bool = False, dice: Dice | None = None
    ) -> None:
        super().__init__(SHORTCUTS)
        self.play: PlayScreen | None = None
        self.audience: Audience = "players" if remembered().secrets_hidden else "referee"
        self._first = workspace
        self._review = review
        self._dice = dice

    async def on_mount(self) -> None:
        if self._first:
            await self._start_playing(self._first)
        else:
            await self.choose_campaign()
        self.call_after_refresh(_settle_memory)
        # At the usual 5 ms, each key would wait several times that for an export in a thread.
        sys.setswitchinterval(0.0001)

    async def route_key(self, screen: BaseScreen, event: events.Key) -> None:
        if event.key == self.shortcuts["veil"].key:
            self.toggle_secrets()
        else:
            await super().route_key(screen, event)

    def toggle_secrets(self) -> None:
        """Hide or show secrets in this window. The choice is only where the next window starts."""
        self.audience = "referee" if self.audience == "players" else "players"
        for screen in self.screen_stack:
            if isinstance(screen, BaseScreen):
                screen.audience_changed()
        remember(secrets_hidden=self.audience == "players")

    def on_unmount(self) -> None:
        self._close_campaign()

    def _close_campaign(self) -> None:
        if self.play:
            self.play.prompt.before_closing()
            finish_vaults(self.play.workspace, veiled=self.audience == "players")
            self.play.close()

    async def choose_campaign(self) -> None:
        from nightbany_tui.ui.picker.screen import Picker

        await self.push_screen(Picker(self))

    async def open_tour(self, *, afresh: bool = False) -> None:
        """Go on with the guided scene. To take it again, the earlier scene is archived."""
        from nightbany_tui.ui.tour.progress import begin, finished, save_path
        from nightbany_tui.ui.tour.screen import TourScreen

        if afresh or finished():
            self.move_campaign(save_path(), archive)
        await self.open_campaign(begin(), kind=TourScreen)

    def playing(self, path: Path) -> PlayScreen | None:
        """Return the open campaign's screen, if this is its save."""
        return self.play if self.play and self.play.workspace.save.path == real(path) else None

    async def open_campaign(
        self, path: Path, entry: int = 0, kind: type[PlayScreen] = PlayScreen
    ) -> None:
        """Open a campaign, or with `entry`, review that moment. A refusal changes nothing."""
        play = self.playing(path)
        if play and play.workspace.read_only:
            play = None
        workspace = play.workspace if play else Workspace(path, dice=self._dice)
        while len(self.screen_stack) > 1 and self.screen is not play:
            self.pop_screen()
        if play is None:
            self._review = False
            self._leave_campaign()
            play = await self._start_playing(workspace, kind)
        if entry:
            await play.perform(Go("review", entry))

    def move_campaign(self, path: Path, move: Callable[[Path], Path]) -> Path:
        """Move a campaign's file. An open one is closed, unless the move is refused."""
        if (play := self.playing(path)) is None:
            return move(path)
        play.prompt.keep_draft()
        with play.workspace.stood_aside():
            path = move(path)
        self._leave_campaign()
        return path

    def _leave_campaign(self) -> None:
        self._close_campaign()
        self.play = None

    async def _start_playing(
        self, workspace: Workspace, kind: type[PlayScreen] = PlayScreen
    ) -> PlayScreen:
        self.play = kind(self, workspace, self.notices, review=self._review)
        self.notices = []
        await self.push_screen(self.play)
        VaultUpdates(self.play)
        # The tour never takes the place of the campaign that the next start opens.
        if kind is PlayScreen and not workspace.read_only:
            note = partial(remember, campaign=str(workspace.path.absolute()))
            self.call_after_refresh(self.run_worker, note, thread=True)
        return self.play


def _settle_memory() -> None:
    """Start the collector, which needn't ever look at what has been loaded by now."""
    gc.freeze()
    gc.set_threshold(10_000)  # At the usual 700, it would run during nearly every line.
    gc.enable()
