"""Every command, the essential ones first, in a list that narrows as you type."""

from collections.abc import Awaitable, Callable, Iterable, Sequence
from enum import Enum, auto
from itertools import groupby
from typing import NamedTuple

from textual import events

from nightbany_tui.engine.language.command_words import ranked
from nightbany_tui.engine.language.essentials import ESSENTIALS
from nightbany_tui.engine.language.verbs import VERBS
from nightbany_tui.reports.narration.spans import Action, Line, Span, dim
from nightbany_tui.support.text import plain
from nightbany_tui.ui.forms.dialog import Dialog
from nightbany_tui.ui.registry import SCREENS
from nightbany_tui.ui.toolkit.line_layout import (
    BLANK,
    chip,
    clickable,
    filled,
    flow,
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
    "Fights",
    "Tasks",
    "Groups",
    "Ledger",
    "World",
    "Story",
    "Campaign",
    "Files",
    "App",
)
_ROWS = 28
_OTHER_ROWS = 6  # Those that aren't choices.
_GISTS = {f"/{each.name}": each.gist for group in ESSENTIALS.values() for each in group}
_NIGHTSKY = "/pc nightsky"
_FILLERS = ("add", "new", "create", "make", "a", "an", "the", "my")
_ON_ANYTHING = ("/remove", "/rename", "/edit", "/hide", "/reveal")
_THE_REST = "Everything else"
_TOUR = "Take the tour: a guided first scene, as a tutorial to learn from."


class _Button(Enum):
    CHOOSE = auto()
    CLOSE = auto()


class Choice(NamedTuple):
    name: str
    about: str
    topic: str
    action: str
    section: str = ""  # The heading that it is under, until the list is narrowed.


def _everything(shortcuts: Iterable[Shortcut], watch_command: str) -> list[Choice]:
    choices = [
        Choice(f"/{v.name}", v.plain_about, v.topic, f"/form {v.name}") for v in VERBS.values()
    ]
    choices.append(Choice(_NIGHTSKY, "Make a NightSky character.", "Party", "/form nightsky"))
    watching = f"The players' screen. In another terminal, run: {watch_command}"
    choices.append(Choice("watch", watching, "App", "/help secrets"))
    screens = {each.line: each.shown for each in shortcuts}
    for name in GO_SCREENS:
        key = screens.get(f"/go {name}", "App")
        about = _TOUR if name == "tour" else f"Show the {SCREENS[name].title} screen."
        choices.append(Choice(f"/go {name}", about, key, f"/go {name}"))
    return sorted(choices, key=lambda each: (*_TOPICS, each.topic).index(each.topic))


def _essentials_first(choices: Sequence[Choice]) -> list[Choice]:
    rest = {each.name: each._replace(section=_THE_REST) for each in choices}
    first = [
        rest.pop(f"/{each.name}")._replace(section=title)
        for title, essentials in ESSENTIALS.items()
        for each in essentials
    ]
    return [*first, *rest.values()]


def _fitting(choices: Sequence[Choice], typed: str) -> list[Choice]:
    """List the choices that some words may mean: by a name or another word, then by their help."""
    named = {each.name: each._replace(section="") for each in choices}

    def meant(word: str) -> list[tuple[str, Choice]]:
        found = ranked(word, unfinished=True)
        return [(e.word, named.get(e.line) or named[f"/{e.verb.name}"]) for e in found]

    words, by_word = typed.split(), meant(typed)
    found = [each for each in named.values() if each.name.lstrip("/") == typed]
    found += (each for each in named.values() if each.name.lstrip("/").startswith(typed))
    found += [named[_NIGHTSKY]] if typed[3:] and "nightsky".startswith(typed) else []
    found += (each._replace(topic=f"“{word}”") for word, each in by_word if word.startswith(typed))
    if words[1:]:
        # In `delete character` the first word decides, and in `add a player` the last.
        found += (each for _, each in meant(words[0])[:1] if each.name in _ON_ANYTHING)
        if (rest := [word for word in words if word not in _FILLERS]) and rest != words:
            found += _fitting(choices, " ".join(rest))
    found += (e for e in named.values() if all(w in plain(" ".join(e[:3])) for w in words))
    # Only then a slip, or the last word that means anything, as in `add an npc`.
    guesses = (meant(word) for word in (typed, *reversed(words)) if word[2:])
    found = found or [each for _, each in next(filter(None, guesses), [])]
    first: dict[str, Choice] = {}
    for each in found:
        first.setdefault(each.name, each)
        if each.name == "/pc":  # Its form is for BANY, so the other game's goes beside it.
            first.setdefault(_NIGHTSKY, named[_NIGHTSKY])
    return list(first.values())


class Palette(Dialog):
    heading = "Commands"

    def __init__(self, send: Callable[[Action], Awaitable[None]], watch_command: str) -> None:
        self._box = TypingBox(placeholder="What do you want to do?")
        super().__init__(self._box)
        self.put_at(self._box, 0)
        self.resize_to(_ROWS)
        self._send = send
        self._all = _essentials_first(_everything(self.base_app.shortcuts.values(), watch_command))
        self.choices = self._all
        self.place = self._start = 0

    def move(self, step: int) -> None:
        self.place = min(max(self.place + step, 0), max(len(self.choices) - 1, 0))
        self.frame.redraw()

    def turn_wheel(self, notches: int) -> None:
        self.move(notches * 3)

    def _row(self, place: int, choice: Choice | str, width: int) -> Line:
        if isinstance(choice, str):
            return [Span(choice, "heading")]
        gist = _GISTS.get(choice.name) if choice.section else None
        words = [Span(f"{choice.name:<14}", "bold"), Span(gist or choice.about)]
        line = spread(words, BLANK if gist else [dim(choice.topic)], width - 2)
        return clickable(highlighted(line, width, place == self.place), choice.action)

    def rows(self, width: int, height: int) -> Sequence[Line]:
        room = max(height - _OTHER_ROWS, 1)
        listed: list[tuple[int, Choice | str]] = []
        for title, section in groupby(enumerate(self.choices), lambda each: each[1].section):
            listed += [(-1, title)] if title else []
            listed += section
        at = next((n for n, (place, _) in enumerate(listed) if place == self.place), 0)
        self._start = start = window_start(at, len(listed), room, self._start if self.place else 0)
        rows = [self._row(place, each, width) for place, each in listed[start : start + room]]
        rows = with_scrollbar(rows, width, start, room, len(listed))
        about = self.choices[self.place].about if self.choices else "No command fits that."
        keys = [chip("Enter", "Choose", _Button.CHOOSE), chip("Esc", "Close", _Button.CLOSE)]
        foot = [
            *filled(wrap([dim(about)], width), 2),
            spread(BLANK, flow(keys, width, 3)[0], width),
        ]
        return [BLANK, rule(BLANK, width), *filled(rows, room), rule(BLANK, width), *foot]

    async def press(self, event: events.Key) -> None:
        if event.key in ("enter", "escape"):
            await self.perform(_Button.CHOOSE if event.key == "enter" else _Button.CLOSE)
        elif step := {"up": -1, "down": 1, "pageup": -10, "pagedown": 10}.get(event.key):
            self.move(step)
        elif self._box.edit(event):
            self._narrow()

    def paste(self, text: str) -> None:
        self._box.write(" ".join(text.splitlines()))
        self._narrow()

    async def perform(self, action: Action) -> None:
        if action is _Button.CHOOSE:
            if not self.choices:
                return
            action = self.choices[self.place].action
        self.leave()
        if action is not _Button.CLOSE:
            await self._send(action)

    def _narrow(self) -> None:
        typed = plain(self._box.text).strip("/ ")
        self.choices = _fitting(self._all, typed) if typed else self._all
        self.move(-len(self._all))
