"""Every command, in a list that narrows as you type."""

from collections.abc import Awaitable, Callable, Iterable, Sequence
from enum import Enum, auto
from typing import NamedTuple

from textual import events
from textual.app import ComposeResult

from nightbany_tui.engine.language.verbs import VERBS
from nightbany_tui.reports.narration.spans import Action, Line, Span, dim
from nightbany_tui.support.text import plain
from nightbany_tui.ui.registry import SCREENS
from nightbany_tui.ui.toolkit.canvas import Canvas
from nightbany_tui.ui.toolkit.dialog import Dialog
from nightbany_tui.ui.toolkit.line_layout import (
    BLANK,
    chip,
    clickable,
    filled,
    gap,
    rule,
    spread,
    wrap,
)
from nightbany_tui.ui.toolkit.list_detail import highlighted
from nightbany_tui.ui.toolkit.scroll import window_start, with_scrollbar
from nightbany_tui.ui.toolkit.shortcuts import Shortcut
from nightbany_tui.ui.toolkit.typing_box import TypingBox
from nightbany_tui.workspace.app_commands import GO_SCREENS

_TOPICS = (
    "Rolls",
    "Party",
    "Tasks",
    "Groups",
    "Ledger",
    "World",
    "Story",
    "Secrets",
    "Campaign",
    "Files",
    "App",
)
_FOOT = 4


class _Button(Enum):
    CHOOSE = auto()
    CLOSE = auto()


class Choice(NamedTuple):
    name: str
    about: str
    topic: str
    action: str


def _everything(shortcuts: Iterable[Shortcut], watch_command: str) -> list[Choice]:
    choices = [
        Choice(f"/{v.name}", v.plain_about, v.topic, f"/form {v.name}") for v in VERBS.values()
    ]
    choices.append(Choice("/pc nightsky", "Make a NightSky character.", "Party", "/form nightsky"))
    watching = f"The players' screen. In another terminal, run: {watch_command}"
    choices.append(Choice("watch", watching, "App", "/help secrets"))
    screens = {each.line: each.shown for each in shortcuts}
    for name in GO_SCREENS:
        key = screens.get(f"/go {name}", "App")
        choices.append(
            Choice(f"/go {name}", f"Show the {SCREENS[name].title} screen.", key, f"/go {name}")
        )
    return sorted(choices, key=lambda each: (*_TOPICS, each.topic).index(each.topic))


class _List(Canvas):
    GROUND = "surface"

    choices: Sequence[Choice] = ()
    place = 0
    _start = 0

    def move(self, step: int) -> None:
        self.place = min(max(self.place + step, 0), max(len(self.choices) - 1, 0))
        self.redraw()

    def turn_wheel(self, notches: int, x: int) -> None:
        self.move(notches * 3)

    def draw(self, width: int, height: int) -> Sequence[Line]:
        room = height - _FOOT - 1
        self._start = start = window_start(self.place, len(self.choices), room, self._start)
        rows: list[Line] = []
        for place, each in enumerate(self.choices[start : start + room], start):
            line = spread(
                [Span(f"{each.name:<14}", "bold"), Span(each.about)], [dim(each.topic)], width - 2
            )
            rows.append(clickable(highlighted(line, width, place == self.place), each.action))
        rows = with_scrollbar(rows, width, start, room, len(self.choices))
        about = self.choices[self.place].about if self.choices else "No command fits that."
        keys = [
            *chip("Enter", "Choose", _Button.CHOOSE),
            gap(3),
            *chip("Esc", "Close", _Button.CLOSE),
        ]
        foot = [
            rule(BLANK, width),
            *filled(wrap([dim(about)], width), 2),
            spread(BLANK, keys, width),
        ]
        return [rule(BLANK, width), *filled(rows, room), *foot]


class Palette(Dialog):
    AUTO_FOCUS = "TypingBox"

    def __init__(self, send: Callable[[Action], Awaitable[None]], watch_command: str) -> None:
        super().__init__()
        self._send = send
        self._all = _everything(self.base_app.shortcuts.values(), watch_command)
        self._box = TypingBox(placeholder="What do you want to do?")
        self._list = _List()
        self._list.choices = self._all

    def compose(self) -> ComposeResult:
        box = self.box("Commands", self._box, self._list)
        box.styles.height = 30
        self._list.styles.height = "1fr"
        yield box

    async def press(self, event: events.Key) -> None:
        if event.key in ("enter", "escape"):
            await self.perform(_Button.CHOOSE if event.key == "enter" else _Button.CLOSE)
        elif step := {"up": -1, "down": 1, "pageup": -10, "pagedown": 10}.get(event.key):
            self._list.move(step)
        elif self._box.edit(event):
            self._narrow()

    def paste(self, text: str) -> None:
        self._box.write(" ".join(text.splitlines()))
        self._narrow()

    async def perform(self, action: Action) -> None:
        if action is _Button.CHOOSE:
            if not self._list.choices:
                return
            action = self._list.choices[self._list.place].action
        self.leave()
        if action is not _Button.CLOSE:
            await self._send(action)

    def _narrow(self) -> None:
        typed = plain(self._box.text).strip("/ ")
        fitting = [c for c in self._all if all(w in plain(" ".join(c[:3])) for w in typed.split())]
        self._list.choices = sorted(
            fitting, key=lambda each: not each.name.lstrip("/").startswith(typed)
        )
        self._list.move(-len(self._all))
