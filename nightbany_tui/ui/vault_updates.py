"""Keeping a campaign's exported vaults in step, between keystrokes."""

from nightbany_tui.ui.play_screen import PlayScreen
from nightbany_tui.ui.toolkit.background import start_background
from nightbany_tui.workspace.export_command import has_vaults

_LOOK_EVERY = 1  # Seconds.


class VaultUpdates:
    """Looks now and then for a pause after play, so that no line has anything more to do."""

    def __init__(self, screen: PlayScreen) -> None:
        self._screen = screen
        self._seen: object = None
        self._started: object = None
        self._said: set[str] = set()
        screen.set_interval(_LOOK_EVERY, self._look)

    def _look(self) -> None:
        workspace, veiled = self._screen.workspace, self._screen.campaign.veiled
        moment = (workspace.history, workspace.history.next_number, workspace.read_only, veiled)
        paused, self._seen = moment == self._seen, moment
        if paused and moment != self._started:
            self._started = moment
            if has_vaults(workspace):
                from nightbany_tui.workspace.vault.following import update_vaults

                work = update_vaults(workspace, veiled=veiled)
                start_background(self._screen, "vaults", work, lambda w: self._done(w, veiled))

    def _done(self, warnings: list[str] | None, veiled: bool) -> None:
        if warnings is None or veiled != self._screen.campaign.veiled:
            self._started = None
        else:
            self._screen.workspace.save.notices += [w for w in warnings if w not in self._said]
            self._said.update(warnings)
