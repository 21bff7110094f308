"""What every screen and dialog has in common."""

from typing import TYPE_CHECKING, cast

from textual import events
from textual.screen import Screen

if TYPE_CHECKING:
    from nightbany_tui.ui.app import Nightbany


class BaseScreen(Screen[None]):
    """Keys come to it one at a time, straight from the app, so that fast typing keeps its order."""

    @property
    def base_app(self) -> "Nightbany":
        return cast("Nightbany", self.app)

    async def press(self, event: events.Key) -> None:
        raise NotImplementedError

    def paste(self, text: str) -> None:
        raise NotImplementedError

    async def perform(self, action: str) -> None:
        """Do what a key or a click stands for."""
        raise NotImplementedError
