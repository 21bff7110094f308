"""The panes, sharing the height of one column."""

from collections.abc import Callable, Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from nightbany_tui.engine.model.requests import Go, ScreenName
from nightbany_tui.engine.model.state import State
from nightbany_tui.reports.narration.spans import Action, Line, Span, dim
from nightbany_tui.ui.panes.items import (
    PaneItem,
    cast_items,
    group_items,
    ledger_items,
    roster,
    task_items,
    thread_items,
    world_items,
)
from nightbany_tui.ui.panes.stores import clock_items, stash_items
from nightbany_tui.ui.toolkit.line_layout import BLANK, clickable, cut, heading


class Pane(NamedTuple):
    title: str
    screen: ScreenName
    items: Callable[[State, int], Iterator[PaneItem]]
    hint: Span | None = None  # How to fill it. Without one, an empty pane is left out.
    most: int = 24


_PARTY = Pane("Party", "party", roster, Span("/pc makes a character", "dim", "/form pc"))
_TASKS = Pane("Tasks", "tasks", task_items, Span("/task or /foe starts one", "dim", "/form task"))
_GROUPS = Pane("Groups", "groups", group_items, Span("/group pools rolls", "dim", "/form group"))
_LEDGER = Pane("Ledger", "ledger", ledger_items, Span("/hurt records harm", "dim", "/form hurt"))
_CLOCKS = Pane("Clocks", "clocks", clock_items)
_STASH = Pane("Stash", "party", stash_items)
_THREADS = Pane("Threads", "world", thread_items, most=6)
_CAST = Pane("Cast", "party", cast_items, most=6)
_WORLD = Pane("People and places", "world", world_items, most=6)
_PANES = (_PARTY, _TASKS, _GROUPS, _LEDGER, _CLOCKS, _STASH, _THREADS, _CAST, _WORLD)
# A fight's own pane has its foes and their wounds, and leaves no room for hints.
_UNDER_A_FIGHT = [
    pane._replace(hint=None, items=lambda state, width: iter(()))
    if pane in (_LEDGER, _CAST)
    else pane._replace(hint=None)
    for pane in _PANES
]


class _Share:
    """The rows that one pane has been given."""

    def __init__(self, pane: Pane, items: Iterator[PaneItem]) -> None:
        self.pane = pane
        self.all_items = list(islice(items, pane.most))
        self.items = min(len(self.all_items), 1) if pane.hint else 0
        self.depth = 1
        self.hinted = False
        self._uncounted = next(items, None) is not None

    @property
    def height(self) -> int:
        if not (self.items or self.pane.hint):
            return 0
        rows = sum(map(len, map(self._rows, self._shown))) if self.depth > 1 else self.items
        return 1 + self.hinted + rows

    @property
    def _shown(self) -> list[PaneItem]:
        return self.all_items[: self.items]

    def grow(self, part: str, spare: int, deepest: int) -> int:
        """Add one more of its `items`, `depth` or `hinted` if it fits, and count the rows taken."""
        had = getattr(self, part)
        if (
            had
            >= {"items": len(self.all_items), "depth": deepest, "hinted": not self.all_items}[part]
        ):
            return 0
        before = self.height
        setattr(self, part, had + 1)
        if (taken := self.height - before) > spare:
            setattr(self, part, had)
            return 0
        return taken

    def draw(self, width: int, *, live: bool) -> list[Line]:
        pane, left = self.pane, len(self.all_items) - self.items
        note = f"+{left} more" if left else "" if self.all_items or self.hinted else "none"
        note = "more" if self._uncounted else note
        title = heading(pane.title, width, [dim(note)] if note else BLANK)
        rows: list[Line] = [clickable(title, f"/go {pane.screen}" if live else "")]
        for item in self._shown:
            action: Action = Go(pane.screen, item.id) if live else ""
            rows += [clickable(row, action) for row in self._rows(item)]
        if self.hinted and pane.hint:
            rows.append(cut([pane.hint if live else dim("none")], width))
        return rows

    def _rows(self, item: PaneItem) -> list[Line]:
        if self.depth == 1 or not item.roomy:
            return [item.row]
        *rows, last = item.roomy[: self.depth]
        return [*rows, [*last, dim("…")] if item.roomy[self.depth :] else last]


def sidebar(state: State, width: int, height: int, *, live: bool = True) -> list[Line]:
    """Draw the panes. Unless they are `live`, nothing clicks."""
    if not state.fight:
        return _panes(_PANES, state, width, height, live=live)
    from nightbany_tui.ui.panes.fight import fight_pane

    rows = fight_pane(state, state.fight, width, height, live=live)
    room = height - len(rows)
    return rows + (_panes(_UNDER_A_FIGHT, state, width, room, live=live) if room > 1 else [])


def _panes(
    panes: Sequence[Pane], state: State, width: int, height: int, *, live: bool
) -> list[Line]:
    shares = [_Share(pane, pane.items(state, width)) for pane in panes]
    party, tasks, groups, ledger, clocks, stash, threads, cast, world = shares
    spare = height - sum(each.height for each in shares)

    def share_out(part: str, *among: _Share, deepest: int = 2) -> None:
        """Give the panes a row each in turn, so that none starves another."""
        nonlocal spare
        before = None
        while spare != before:
            before = spare
            for share in among:
                spare -= share.grow(part, spare, deepest)

    share_out("items", party, tasks, groups, ledger, clocks)
    share_out("depth", tasks, groups)
    share_out("items", stash, threads)
    share_out("depth", party, stash)
    share_out("items", cast)
    share_out("hinted", party, tasks, groups, ledger)
    gaps = sum(each.height > 0 for each in shares) - 1
    spacing = [BLANK] if spare >= gaps else []
    spare -= len(spacing) * gaps
    share_out("depth", party, stash, deepest=4)
    if spacing:
        spare -= 1
        share_out("items", world)
    drawn = (each.draw(width, live=live) for each in shares if each.height)
    return [row for rows in drawn for row in (*rows, *spacing)][:height]
