"""What the play screen asks of each of its views."""

from typing import TYPE_CHECKING

from textual import events
from textual.widget import Widget

from nightbany_tui.engine.model.state import State

if TYPE_CHECKING:
    from nightbany_tui.ui.play_screen import PlayScreen


class View(Widget):
    """Only the view in front is ever shown a state, so the hidden ones do no work."""

    DEFAULT_CLASSES = "view"
    WITH_TRAY = True

    def __init__(self, play: "PlayScreen") -> None:
        super().__init__()
        self.play = play

    def arrive(self) -> None:
        """It has just come to the front."""

    def show(self, state: State) -> None:
        raise NotImplementedError

    async def press(self, event: events.Key) -> bool:
        """Whether it had a use for the key."""
        return False

    async def perform(self, action: str) -> bool:
        """Whether the action was one of its own."""
        return False

    def typed(self, line: str) -> None:
        """The command line has changed."""
