"""Two campaigns that differ only in their secrets look the same while secrets are hidden."""

from contextlib import ExitStack, closing

from hypothesis import given
from hypothesis import strategies as st

from nightbany_tui.engine.language.verbs import VERBS
from nightbany_tui.rules.dice import RandomDice
from nightbany_tui.storage.settings import remember
from nightbany_tui.ui.forms.form import Form
from tests.engine.strategies import fuzzing
from tests.engine.twins import MARKER, play_twins, public_lines
from tests.ui.driver import Window
from tests.ui.scenes import VIEWS

OPENERS = [
    *("f3 enter", "f3 e", "f3 h", "f3 -", "f5 enter", "f5 e", "f6 enter", "f7 c", "f7 s"),
    *("f8 e", "f8 K", "f9 m", "f9 F", "f9 u", "f9 home", "ctrl+f e"),
]


class BothWindows:
    """Does each thing in both windows, and checks that they then show the same."""

    def __init__(self, twins, stack):
        remember(secrets_hidden=True)
        self.windows = []
        for table in twins:
            table.workspace.title = "Twin"
            self.windows.append(stack.enter_context(closing(Window(table.workspace))))

    def do(self, method, *arguments):
        for window in self.windows:
            window.workspace._chance = RandomDice(window.keys_pressed)
            getattr(window, method)(*arguments)
        plain, secretive = (window.text for window in self.windows)
        assert MARKER not in secretive
        assert plain == secretive, (method, arguments)

    def look_through_form(self):
        if isinstance(form := self.windows[0].app.screen, Form):
            for _ in form.values:
                self.do("press", "tab")
        self.do("press", "escape", "escape", "f2", "escape")


@fuzzing(4)
@given(data=st.data())
def test_secrets_make_no_difference_to_a_veiled_window(home, data):
    twins = play_twins(data)
    with ExitStack() as stack:
        both = BothWindows(twins, stack)
        for view in VIEWS[:-1]:
            both.do("enter", f"/go {view}")
            both.do("press", "down")
        for keys in data.draw(st.lists(st.sampled_from(OPENERS), min_size=3, max_size=3)):
            both.do("press", *keys.split())
            both.look_through_form()
        for verb in data.draw(st.lists(st.sampled_from(sorted(VERBS)), min_size=10, max_size=10)):
            both.do("paste", f"/{verb} ")
            both.do("press", "escape")
        for _ in range(10):
            line = data.draw(public_lines(twins.plain))
            cut = data.draw(st.integers(1, len(line)))
            both.do("paste", line[:cut])
            both.do("paste", line[cut:])
            both.do("press", "enter")
            both.do("press", "escape", "escape", "f2")
