"""The app in a window without a terminal, driven as a player would: by keys, clicks and looking."""

import asyncio
from contextlib import AsyncExitStack, contextmanager
from unittest.mock import patch

from rich.cells import cell_len
from textual import events
from textual.keys import key_to_character

from nightbany_tui.reports.narration.spans import plain_text
from nightbany_tui.rules.dice import RandomDice
from nightbany_tui.ui.app import Nightbany
from nightbany_tui.ui.forms.form import Form
from nightbany_tui.ui.toolkit.canvas import Canvas

SMALL, LARGE = (80, 24), (120, 40)

_PATIENCE = 60  # Seconds. Only a hang ever uses them up.


class Window:
    """Each method returns once the app has nothing left to do, and raises any fault that it met."""

    def __init__(self, workspace, size=LARGE, *, review=False):
        self.keys_pressed = 0
        self._runner = asyncio.Runner()
        self._stack = AsyncExitStack()
        self._closed = False
        self._runner.run(self._start(workspace, size, review))
        self._do()

    async def _start(self, workspace, size, review):
        self.app = Nightbany(workspace, review=review, dice=RandomDice(1))
        await self._stack.enter_async_context(self.app.run_test(size=size))

    def close(self):
        if not self._closed:
            self._closed = True
            with self._runner:
                self._runner.run(self._stack.aclose())

    # What a player does.

    def press(self, *keys):
        self._do(*self._keys(keys))

    def type(self, text):
        self.press(*text)

    def play(self, *lines):
        """Type each line and press Enter."""
        self.press(*(key for line in lines for key in (*line, "enter")))

    def enter(self, *lines):
        """Paste each line and press Enter, which is quicker, and works from any screen."""
        for line in lines:
            self._do(events.Paste(line), *self._keys(["enter"]))

    def paste(self, text):
        self._do(events.Paste(text))

    def click(self, text, *, row=""):
        """On the last place that shows the text, in a row that also shows `row`."""
        found = [(y, each) for y, each in enumerate(self.rows) if text in each and row in each]
        assert found, f"No “{text}” to click on:\n{self.text}"
        y, shown = found[-1]
        self.click_at(cell_len(shown[: shown.rindex(text)]), y)

    def click_at(self, x, y):
        self._mouse(x, y, events.MouseDown, events.MouseUp)

    def drag(self, start, end):
        self._mouse(*start, events.MouseDown)
        self._mouse(*end, events.MouseMove, events.MouseUp)

    def wheel(self, notches, x=5, y=8):
        turn = events.MouseScrollDown if notches > 0 else events.MouseScrollUp
        self._mouse(x, y, *[turn] * abs(notches))

    def resize(self, width, height):
        self._do(events.Resize.from_dimensions((width, height), None))
        self.wait_until(lambda: self.app.screen._compositor.size == (width, height))

    def fill(self, **values):
        """Go to each field of the open form by Tab, and put the value in place of its own."""
        for key, value in values.items():
            place = [field.key for field in self.form.fields.all].index(key.replace("_", "-"))
            tabs = ["tab"] * ((place - self.form.fields.place) % len(self.form.values))
            self._do(*self._keys([*tabs, "ctrl+u"]), events.Paste(value))

    def submit(self, **values):
        self.fill(**values)
        form = self.form
        self.press("enter")
        assert self.app.screen is not form, f"The form stayed open:\n{self.text}"

    def wait_until(self, happened):
        """For what the app does on a timer."""

        async def wait():
            async with asyncio.timeout(_PATIENCE):
                while not (happened() or self.app.fault):
                    await asyncio.sleep(0.005)

        self._runner.run(wait())
        self._do()

    # What a player sees.

    @property
    def rows(self):
        return [strip.text.replace("\xa0", " ") for strip in self._strips()]

    @property
    def text(self):
        return "\n".join(self.rows)

    def shows(self, *texts):
        shown = self.text
        for text in texts:
            assert text in shown, f"No “{text}” in:\n{shown}"

    def lacks(self, *texts):
        shown = self.text
        for text in texts:
            assert text not in shown, f"“{text}” is in:\n{shown}"

    def words_in(self, canvas):
        self._strips()
        return "\n".join(map(plain_text, canvas.rows))

    @property
    def tray(self):
        return self.words_in(self.app.play.tray)

    @property
    def journal(self):
        return self.words_in(self.app.play.views["table"].journal)

    @property
    def panes(self):
        return self.words_in(self.app.play.views["table"].sidebar)

    @property
    def line(self):
        return self.app.play.command_line.text

    @property
    def screen(self):
        """The name of the view or dialog in front."""
        front, play = self.app.screen, self.app.play
        return play.view_name if front is play else type(front).__name__.lower()

    @property
    def form(self):
        assert isinstance(self.app.screen, Form), f"No form is open:\n{self.text}"
        return self.app.screen

    @property
    def background(self):
        return list(self._strips()[5])[-1].style.bgcolor.get_truecolor().hex

    @property
    def canvases(self):
        return [each for each in self.app.screen.walk_children() if isinstance(each, Canvas)]

    def targets(self):
        """The action of each thing that can be clicked, and where it first is."""
        self._strips()
        found = {}
        for canvas in self.canvases:
            region = canvas.region
            for y, row in enumerate(canvas.rows if region else (), region.y):
                x = region.x
                for span in row:
                    if span.action and span.text and x < region.right:
                        found.setdefault(span.action, (x, y))
                    x += cell_len(span.text)
        return found

    @property
    def workspace(self):
        return self.app.play.workspace

    @property
    def state(self):
        return self.workspace.state

    # The workings.

    def run(self, work):
        return self._runner.run(work)

    @contextmanager
    def forms_noted(self):
        """Forms are listed instead of shown, for tests that go through too many to lay them out."""
        opened, show = [], self.app.push_screen

        async def note(screen):
            opened.append(screen.spec) if isinstance(screen, Form) else await show(screen)

        with patch.object(self.app, "push_screen", note):
            yield opened

    def _keys(self, keys):
        self.keys_pressed += len(keys)
        return [key_event(key) for key in keys]

    def _mouse(self, x, y, *kinds):
        self._do(*(kind(None, x, y, 0, 0, 1, False, False, False, x, y) for kind in kinds))

    def _strips(self):
        async def render():
            return self.app.screen._compositor.render_strips()

        return self._runner.run(render())

    def _do(self, *happenings):
        self._runner.run(happen(self.app, *happenings))


def key_event(key):
    character = key if len(key) == 1 else key_to_character(key)
    return events.Key("space" if key == " " else key, character)


async def happen(app, *happenings):
    """Send the events, and wait until the app is at rest.

    Pilot's own pause guesses that from the CPU time used, which is slow and can be wrong.
    """
    for event in happenings:
        app.post_message(event)
    async with asyncio.timeout(_PATIENCE):
        calm = 0
        while calm < 3 and await _answers(app):
            calm = 0 if await _busy(app) else calm + 1
    if app.fault:
        raise app.fault


async def _answers(app):
    """An empty queue may only mean that its last message is still being handled."""
    answered = asyncio.Event()
    app.call_later(answered.set)
    while not (answered.is_set() or app.fault or app._exit):
        await asyncio.sleep(0)
    return answered.is_set()


def _has_frame_due(screen):
    repaint = screen._repaint_required and screen.is_active  # Behind another, it is always set.
    return screen._layout_required or repaint or screen._dirty_widgets or screen._callbacks


async def _busy(app):
    nodes = [node for each in app.screen_stack for node in each.walk_children(with_self=True)]
    if any(each.message_queue_size or each._next_callbacks for each in nodes):
        return True
    due = [each for each in app.screen_stack if each.is_current and _has_frame_due(each)]
    for each in due:
        each._on_timer_update()  # The next frame, without waiting for it to fall due.
    if not due and all(each.is_finished for each in app.workers):
        return False
    await asyncio.sleep(0.001)
    return True
