"""The panes, sharing the height of one column. They are drawn from a state, past or present."""

from collections.abc import Callable, Container, Iterator
from functools import partial
from itertools import islice
from operator import attrgetter, is_

from msgspec import Struct
from msgspec.structs import replace

from nightbany_tui.engine.model.requests import Go, ScreenName
from nightbany_tui.engine.model.state import State
from nightbany_tui.engine.model.things import Group, Task
from nightbany_tui.reports.narration.spans import Line, Span
from nightbany_tui.ui.panes.characters import cast_items, roster
from nightbany_tui.ui.panes.item import MOST_COUNTED, PaneItem, pane_heading
from nightbany_tui.ui.panes.ledger import ledger_items
from nightbany_tui.ui.panes.lore import lore_items
from nightbany_tui.ui.panes.stores import clock_items, stash_items
from nightbany_tui.ui.panes.trackers import group_items, task_items
from nightbany_tui.ui.toolkit.line_layout import BLANK, clickable, cut, heading

_BODIES = "characters conditions exposures rules"
_FORECASTS = f"{_BODIES} trackers boons stash minute"
_HINTS = {
    "Party": Span("/pc makes a character", "dim", "/form pc"),
    "Tasks": Span("/task or /foe starts one", "dim", "/form task"),
    "Groups": Span("/group pools rolls", "dim", "/form group"),
    "Ledger": Span("/hurt records harm", "dim", "/form hurt"),
}
_USUAL_PARTY = 6
_MOST_ITEMS = 24


class Pane(Struct, frozen=True):
    title: str
    screen: ScreenName
    items: Callable[[State, int], Iterator[PaneItem]]
    reads: str  # The fields of the state that its items come from, besides `hidden`.
    most: int = _MOST_ITEMS
    tracks: type | None = None  # Its kind of tracker. Those are counted without being drawn.


_PANES = (
    Pane("Party", "party", roster, f"{_BODIES} boons trackers"),
    Pane("Tasks", "tasks", task_items, _FORECASTS, tracks=Task),
    Pane("Groups", "groups", group_items, _FORECASTS, tracks=Group),
    Pane("Ledger", "ledger", ledger_items, f"{_BODIES} minute"),
    Pane("Clocks", "clocks", clock_items, "clocks minute"),
    Pane("Stash", "party", stash_items, "stash"),
    Pane("Threads", "world", partial(lore_items, ("thread",)), "lore", most=6),
    Pane("Cast", "party", cast_items, _BODIES, most=6),
    Pane("People and places", "world", partial(lore_items, ("person", "place")), "lore", most=6),
)
FIGHT = "Fight"
TITLES = (FIGHT, *(each.title for each in _PANES))


class _Share:
    """One pane's items, which are kept until what they come from changes, and its rows."""

    def __init__(self, pane: Pane, *, live: bool) -> None:
        self.pane, self.live = pane, live
        self.count = self.depth = 0  # How many items are shown, and how fully.
        self._sources_in = attrgetter("hidden", *pane.reads.split())
        self._state, self._width = State(), 0
        self._items: list[PaneItem] = []
        self._unread: Iterator[PaneItem] = iter(())
        self._drawn: dict[tuple[int, int], list[Line]] = {}

    def outdated(self, state: State) -> bool:
        same = map(is_, self._sources_in(state), self._sources_in(self._state))
        return not (self._width and all(same))

    def follow(self, state: State, width: int) -> None:
        self.count = self.depth = 0
        if width != self._width or self.outdated(state):
            self._state, self._width = state, width
            self._items, self._drawn = [], {}
            self._unread = self.pane.items(state, width)

    def has(self, count: int) -> bool:
        """Say whether it has so many items, drawing no more of them than it takes to tell."""
        self._items += islice(self._unread, max(count - len(self._items), 0))
        return len(self._items) >= count

    def height(self, count: int, depth: int) -> int:
        rows = sum(len(each.rows(depth)) for each in self._items[:count]) if depth else count
        return rows + bool(count)

    def rows(self) -> list[Line]:
        if (key := (self.count, self.depth)) not in self._drawn:
            pane, shown = self.pane, self._items[: self.count]
            title = clickable(
                pane_heading(pane.title, shown, self.depth, self._width, self._left_out()),
                f"/go {pane.screen}" if self.live else "",
            )
            self._drawn[key] = [title] + [
                clickable(row, Go(pane.screen, item.id)) if self.live else row
                for item in shown
                for row in item.rows(self.depth)
            ]
        return self._drawn[key]

    def _left_out(self) -> int:
        if kind := self.pane.tracks:
            return sum(isinstance(each, kind) for each in self._state.open_trackers) - self.count
        self.has(self.count + MOST_COUNTED + 1)
        return len(self._items) - self.count


class Panes:
    """Draws the panes for one state after another. Unless they are `live`, nothing clicks."""

    def __init__(self, *, live: bool = True, only: Container[str] = TITLES) -> None:
        self._live = live
        self._with_fight = FIGHT in only
        self._spare = 0
        self._fighting = False
        self._cramped = False  # Something was left out or shortened, for want of rows.
        self._shares = [
            _Share(pane if pane.title in only else replace(pane, most=0), live=live)
            for pane in _PANES
        ]

    def outdated(self, state: State) -> bool:
        """Say whether a state could look any different from the last that was drawn."""
        fighting = self._fighting or bool(state.fight)
        return fighting or any(each.outdated(state) for each in self._shares)

    def draw(self, state: State, width: int, height: int) -> list[Line]:
        rows: list[Line] = []
        if (fight := state.fight) and self._with_fight:
            from nightbany_tui.ui.panes.fight import fight_pane

            rows = fight_pane(state, fight, width, height, live=self._live)
        for share in self._shares:
            share.follow(state, width)
        self._spare, self._cramped = height - len(rows), False
        self._fighting = bool(fight)
        spacing = self._share_out()
        # Hints are for a campaign that has little but a party, and only if that is shown in full.
        under_way = fight or self._cramped or any(each.count for each in self._shares[1:])
        for share in self._shares:
            title = share.pane.title
            own = share.rows() if share.count else []
            wanted = self._live and not under_way and title in _HINTS
            if wanted and not share.has(1) and self._take(2 + len(spacing)):
                link = clickable(heading(title, width), f"/go {share.pane.screen}")
                own = [link, cut([_HINTS[title]], width)]
            rows += [*spacing, *own] if rows and own else own
        return rows

    def _share_out(self) -> list[Line]:
        """Give out the spare rows, the most useful first, and return what goes between panes."""
        party, tasks, groups, ledger, clocks, stash, threads, cast, world = self._shares
        # A fight's own pane has its foes and their wounds.
        hurts, others = ([], []) if self._fighting else ([ledger], [cast])
        pressing = (party, tasks, groups, *hurts, clocks)
        self._lengthen(*pressing, up_to=1)
        self._lengthen(party, up_to=_USUAL_PARTY)
        self._lengthen(*pressing)
        self._lengthen(stash, threads, up_to=2)
        self._deepen(1, party, tasks, groups, stash)
        self._lengthen(threads)
        self._deepen(2, party)
        self._lengthen(*others)
        self._deepen(1, ledger, threads)
        gaps = sum(each.count > 0 for each in self._shares) - 1 + self._fighting
        spacing = [BLANK] if self._take(max(gaps, 0)) else []
        self._deepen(3, party)
        self._deepen(2, tasks, groups)
        for share in (party, stash):
            before = None
            while self._spare != before:
                before = self._spare
                self._deepen(share.depth + 1, share)
        if self._spare >= 2 + len(spacing) and world.has(1):
            self._take(len(spacing))
            self._lengthen(world)
        return spacing

    def _take(self, rows: int) -> bool:
        enough = rows <= self._spare
        self._cramped |= not enough
        self._spare -= rows * enough
        return enough

    def _lengthen(self, *shares: _Share, up_to: int = _MOST_ITEMS) -> None:
        """Give the panes an item each in turn, so that none starves another."""
        growing = list(shares)
        while growing:
            share = growing.pop(0)
            wanted = share.count < min(up_to, share.pane.most) and self._spare > 0
            if wanted and share.has(share.count + 1) and self._take(1 if share.count else 2):
                share.count += 1
                growing.append(share)

    def _deepen(self, depth: int, *shares: _Share) -> None:
        """Show all of a pane's items more fully, or none, so that no one seems to lack a thing."""
        for share in shares:
            if self._take(
                share.height(share.count, depth) - share.height(share.count, share.depth)
            ):
                share.depth = depth
