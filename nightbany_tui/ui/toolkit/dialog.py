"""A box over the screen."""

from textual.content import Content
from textual.screen import ModalScreen
from textual.widget import Widget

from nightbany_tui.ui.toolkit.base_app import BaseScreen


class Dialog(BaseScreen, ModalScreen[None]):
    def box(self, title: str, *children: Widget) -> Widget:
        box = Widget(*children, id="dialog")
        box.border_title = Content(title)
        return box

    def leave(self) -> None:
        if self.app.screen is self:
            self.app.pop_screen()
