"""The panes, sharing the height of one column."""

from collections.abc import Callable, Iterator
from itertools import islice
from typing import NamedTuple

from nightbany_tui.engine.state import State
from nightbany_tui.reports.spans import Line, Span, dim
from nightbany_tui.ui.layout import BLANK, clickable, cut, heading
from nightbany_tui.ui.panes import (
    Card,
    group_cards,
    ledger_cards,
    roster,
    task_cards,
    thread_cards,
    world_cards,
)


class Pane(NamedTuple):
    title: str
    screen: str
    cards: Callable[[State, int], Iterator[Card]]
    hint: Span | None = None  # How to fill it. Without one, an empty pane is left out.


_PARTY = Pane("Party", "party", roster, Span("/pc makes a character", "dim", "/form pc"))
_TASKS = Pane("Tasks", "tasks", task_cards, Span("/task or /foe starts one", "dim", "/form task"))
_GROUPS = Pane("Groups", "groups", group_cards, Span("/group pools rolls", "dim", "/form group"))
_LEDGER = Pane("Ledger", "ledger", ledger_cards, Span("/hurt records harm", "dim", "/form hurt"))
_THREADS = Pane("Threads", "world", thread_cards)
_WORLD = Pane("People and places", "world", world_cards)
_PANES = (_PARTY, _TASKS, _GROUPS, _LEDGER, _THREADS, _WORLD)
_MOST_LORE = 6


class _Share:
    """The rows that one pane has been given."""

    def __init__(self, pane: Pane, deck: list[Card]) -> None:
        self.pane = pane
        self.deck = deck
        self.cards = min(len(deck), 1) if pane.hint else 0
        self.depth = 1
        self.hinted = False

    @property
    def height(self) -> int:
        shown = self.cards or self.pane.hint
        return 1 + self.hinted + sum(len(self._rows(each)) for each in self._shown) if shown else 0

    @property
    def _shown(self) -> list[Card]:
        return self.deck[: self.cards]

    def grow(self, part: str, most: int, spare: int) -> int:
        """One more of its `cards`, rows of `depth` or hints, if it fits. The rows that it took."""
        had, before = getattr(self, part), self.height
        setattr(self, part, min(had + 1, most))
        if (taken := self.height - before) > spare:
            setattr(self, part, had)
            return 0
        return taken

    def draw(self, width: int, *, live: bool) -> list[Line]:
        pane, left = self.pane, len(self.deck) - self.cards
        note = f"+{left} more" if left else "" if self.deck or self.hinted else "none"
        title = heading(pane.title, width, [dim(note)] if note else BLANK)
        rows: list[Line] = [clickable(title, f"/go {pane.screen}" if live else "")]
        for card in self._shown:
            action = f"open {pane.screen} {card.id}" if live else ""
            rows += [clickable(row, action) for row in self._rows(card)]
        if self.hinted and pane.hint:
            rows.append(cut([pane.hint if live else dim("none")], width))
        return rows

    def _rows(self, card: Card) -> list[Line]:
        if self.depth == 1 or not card.roomy:
            return [card.row]
        *rows, last = card.roomy[: self.depth]
        return [*rows, [*last, dim("…")] if card.roomy[self.depth :] else last]


def sidebar(state: State, width: int, height: int, *, live: bool = True) -> list[Line]:
    """Clicks lead somewhere only when it is `live`."""
    shares = [_Share(pane, list(islice(pane.cards(state, width), height))) for pane in _PANES]
    party, tasks, groups, ledger, threads, world = shares
    spare = height - sum(each.height for each in shares)

    def deal(part: str, most: Callable[[_Share], int], *among: _Share) -> None:
        """A row each in turn, so that no pane starves another."""
        nonlocal spare
        before = None
        while spare != before:
            before = spare
            for share in among:
                spare -= share.grow(part, most(share), spare)

    deal("cards", lambda each: len(each.deck), party, tasks, groups, ledger)
    deal("depth", lambda each: 2, tasks, groups, party)
    deal("cards", lambda each: min(len(each.deck), _MOST_LORE), threads)
    deal("hinted", lambda each: not each.deck, party, tasks, groups, ledger)
    deal("depth", lambda each: 4, party)
    shown = sum(each.height > 0 for each in shares)
    spacing = [BLANK] if spare >= shown else []
    spare -= len(spacing) * shown
    deal("cards", lambda each: min(len(each.deck), _MOST_LORE), world)
    drawn = (each.draw(width, live=live) for each in shares if each.height)
    return [row for rows in drawn for row in (*rows, *spacing)][:height]
