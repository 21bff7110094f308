"""The floor: the least that a Textual app can do, which every time is compared with."""

import sys

from textual.app import App
from textual.widgets import Input, Static


class Floor(App):
    def compose(self):
        yield Static(sys.argv[1])
        yield Input()

    def on_input_submitted(self, event):
        self.query_one(Static).update(event.value)
        event.input.clear()


if __name__ == "__main__":
    Floor().run()
