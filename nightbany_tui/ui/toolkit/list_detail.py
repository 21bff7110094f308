"""The shape of most screens: a list, the detail of one item, and single keys that act on it."""

from collections.abc import Hashable, Sequence
from typing import Generic, NamedTuple, TypeVar

from msgspec import Struct
from textual import events

from nightbany_tui.reports.narration.spans import Action, Line, Span, dim
from nightbany_tui.ui.toolkit.canvas import Canvas
from nightbany_tui.ui.toolkit.line_layout import (
    BLANK,
    beside,
    chip,
    clickable,
    filled,
    fit,
    flow,
    inset,
    rule,
    toned,
    wrap,
)
from nightbany_tui.ui.toolkit.scroll import window_start, with_scrollbar

Item = TypeVar("Item")


class TurnPage(Struct, frozen=True):
    step: int


class ChooseRow(Struct, frozen=True):
    place: int


class KeyAction(NamedTuple):
    """A single key, and the action that it stands for."""

    key: str
    label: str
    action: Action
    only_looks: bool = False  # It is offered even where nothing can be changed.
    slow: bool = False  # Its line is decided before the key is pressed.


def key_action_rows(key_actions: Sequence[KeyAction], width: int) -> list[Line]:
    """Set out keys in rows. One without a key is a heading, and starts a new row."""
    runs: list[list[Line]] = [[]]
    for key_action in key_actions:
        if key_action.key:
            runs[-1].append(chip(key_action.key, key_action.label, key_action.action))
        else:
            runs.append([[dim(f"{key_action.label:<5}")]])
    return [row for run in runs for row in flow(run, width)]


def action_for(key_actions: Sequence[KeyAction], event: events.Key) -> Action | None:
    pressed = "Enter" if event.key == "enter" else event.character
    return next((each.action for each in key_actions if each.key == pressed), None)


def highlighted(line: Line, width: int, chosen: bool) -> Line:
    """Draw a row of a list. The chosen one is marked by a bar as well as by colour."""
    row = fit([Span("▌" if chosen else " ", "accent"), *line], width)
    return toned(row, "selected") if chosen else row


class ListDetail(Canvas, Generic[Item], can_focus=True):
    EMPTY = ""
    LEAST = (56, 8)
    LIST_SHARE = 0.3

    def __init__(self) -> None:
        super().__init__()
        self.items: Sequence[Item] = ()
        self.place = 0
        self._start = 0
        self._scrolled = 0
        self._list_width = 0
        self._room = 0
        self._below = 0  # Rows of the detail. Once they are read, pages move a long list instead.

    def identity(self, item: Item) -> Hashable:
        return getattr(item, "id", item)

    def label(self, item: Item, width: int) -> Line:
        raise NotImplementedError

    def detail(self, item: Item, width: int) -> list[Line]:
        raise NotImplementedError

    def row(self, item: Item, width: int) -> Line:
        """Draw an item's label, with whatever a whole family of lists adds to it."""
        return self.label(item, width)

    def page(self, item: Item, width: int) -> list[Line]:
        """Draw an item's detail, with whatever a whole family of lists adds to it."""
        return self.detail(item, width)

    def key_actions(self, item: Item | None) -> list[KeyAction]:
        return []

    def available_key_actions(self) -> list[KeyAction]:
        return self.key_actions(self.chosen)

    @property
    def tall(self) -> bool:
        return self.size.height > 20

    @property
    def spacer(self) -> list[Line]:
        """Give a blank row, if there is room for one."""
        return [BLANK] if self.tall else []

    @property
    def chosen(self) -> Item | None:
        return self.items[self.place] if self.items else None

    def fill(self, items: Sequence[Item]) -> None:
        """Replace the items. The choice stays on its own, or moves to one that was just made."""
        before = [self.identity(each) for each in self.items]
        now = [self.identity(each) for each in items]
        fresh = set(now).difference(before) if before else set()
        wanted = fresh.pop() if len(fresh) == 1 else before[self.place] if before else None
        self.items = items
        self.place = now.index(wanted) if wanted in now else min(self.place, max(len(now) - 1, 0))
        self.redraw()

    def choose(self, place: int) -> None:
        self.place = min(max(place, 0), max(len(self.items) - 1, 0))
        self._scrolled = 0
        self.redraw()

    def draw(self, width: int, height: int) -> Sequence[Line]:
        item = self.chosen
        self._list_width = left = min(max(int(width * self.LIST_SHARE), 16), 44)
        right = width - left - 3
        detail = [] if item is None else self.page(item, right)
        keys = self.key_rows(width, height)
        room = self._room
        if item is None:
            body = inset([BLANK, *wrap([dim(self.EMPTY)], min(width - 6, 70))], 3)
            return [*filled(body, room), *self.footer(BLANK, BLANK, keys, width)]
        page, hints = self.scrolled(detail)
        body = beside((self._list(left, room), left), (page, right))
        count = [dim(f"{self.place + 1} of {len(self.items):,}")] if len(self.items) > room else []
        return [*body, *self.footer(count, hints, keys, width)]

    def key_rows(self, width: int, height: int) -> list[Line]:
        """Set out the keys, and note how many rows they leave."""
        keys = key_action_rows(self.available_key_actions(), width - 2)
        self._room = height - len(keys) - 1
        return keys

    def scrolled(self, rows: list[Line]) -> tuple[list[Line], Line]:
        """Return the rows that are in view, and links to the rest."""
        self._scrolled = max(min(self._scrolled, len(rows) - self._room), 0)
        self._below = len(rows) - self._scrolled - self._room
        hints = [Span("PgUp ↑ ", "accent", TurnPage(-1))] if self._scrolled else []
        if self._below > 0:
            hints.append(Span("PgDn ↓ more", "accent", TurnPage(1)))
        return filled(rows[self._scrolled :], self._room), hints

    def footer(self, note: Line, hints: Line, keys: list[Line], width: int) -> list[Line]:
        return inset([rule(note, width - 2, hints), *keys])

    def turn_wheel(self, notches: int, x: int) -> None:
        if x < self._list_width:
            self.choose(self.place + notches)
        else:
            self._scroll(notches * 3)

    def action_for_key(self, event: events.Key) -> Action | None:
        """Give the action that a key stands for, if it has one here."""
        everything = len(self.items)
        if step := {"up": -1, "down": 1, "home": -everything, "end": everything}.get(event.key):
            return ChooseRow(self.place + step)
        if step := {"pageup": -1, "pagedown": 1}.get(event.key):
            return TurnPage(step)
        return action_for(self.available_key_actions(), event)

    def perform(self, action: Action) -> None:
        """Carry out an action, if it is one of the list's own."""
        match action:
            case TurnPage(step):
                rows = step * max(self._room - 1, 1)
                unread = self._below > 0 if rows > 0 else self._scrolled
                if unread or len(self.items) <= self._room:
                    self._scroll(rows)
                else:
                    self.choose(self.place + rows)
            case ChooseRow(place):
                self.choose(place)

    def _scroll(self, rows: int) -> None:
        self._scrolled += rows
        self.redraw()

    def _list(self, width: int, height: int) -> list[Line]:
        self._start = start = window_start(self.place, len(self.items), height, self._start)
        rows: list[Line] = [
            clickable(highlighted(self.row(item, width - 2), width, n == self.place), ChooseRow(n))
            for n, item in enumerate(self.items[start : start + height], start)
        ]
        return with_scrollbar(rows, width, start, height, len(self.items))


def labelled(label: str, line: Line, width: int, indent: int = 12) -> list[Line]:
    """Draw a line after its label, or nothing if there is nothing to say."""
    return wrap(line, width, fit([dim(label)], indent)) if any(s.text for s in line) else []
