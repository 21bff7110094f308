"""The panes, sharing the height of one column."""

from collections.abc import Callable, Iterator
from itertools import islice
from typing import NamedTuple

from nightbany_tui.engine.model.state import State
from nightbany_tui.reports.narration.name_lookup import NameLookup
from nightbany_tui.reports.narration.spans import Line, Span, dim
from nightbany_tui.ui.panes.cards import (
    Card,
    group_cards,
    ledger_cards,
    roster,
    task_cards,
    thread_cards,
    world_cards,
)
from nightbany_tui.ui.toolkit.line_layout import BLANK, clickable, cut, heading


class Pane(NamedTuple):
    title: str
    screen: str
    cards: Callable[[State, int], Iterator[Card]]
    hint: Span | None = None  # How to fill it. Without one, an empty pane is left out.
    most: int = 24


_PARTY = Pane("Party", "party", roster, Span("/pc makes a character", "dim", "/form pc"))
_TASKS = Pane("Tasks", "tasks", task_cards, Span("/task or /foe starts one", "dim", "/form task"))
_GROUPS = Pane("Groups", "groups", group_cards, Span("/group pools rolls", "dim", "/form group"))
_LEDGER = Pane("Ledger", "ledger", ledger_cards, Span("/hurt records harm", "dim", "/form hurt"))
_THREADS = Pane("Threads", "world", thread_cards, most=6)
_WORLD = Pane("People and places", "world", world_cards, most=6)
_PANES = (_PARTY, _TASKS, _GROUPS, _LEDGER, _THREADS, _WORLD)


class _Share:
    """The rows that one pane has been given."""

    def __init__(self, pane: Pane, cards: Iterator[Card]) -> None:
        self.pane = pane
        self.deck = list(islice(cards, pane.most))
        self.cards = min(len(self.deck), 1) if pane.hint else 0
        self.depth = 1
        self.hinted = False
        self._uncounted = next(cards, None) is not None

    @property
    def height(self) -> int:
        if not (self.cards or self.pane.hint):
            return 0
        rows = sum(map(len, map(self._rows, self._shown))) if self.depth > 1 else self.cards
        return 1 + self.hinted + rows

    @property
    def _shown(self) -> list[Card]:
        return self.deck[: self.cards]

    def grow(self, part: str, spare: int, deepest: int) -> int:
        """One more of its `cards`, rows of `depth` or hints, if it fits. The rows that it took."""
        had = getattr(self, part)
        if had >= {"cards": len(self.deck), "depth": deepest, "hinted": not self.deck}[part]:
            return 0
        before = self.height
        setattr(self, part, had + 1)
        if (taken := self.height - before) > spare:
            setattr(self, part, had)
            return 0
        return taken

    def draw(self, width: int, *, live: bool) -> list[Line]:
        pane, left = self.pane, len(self.deck) - self.cards
        note = f"+{left} more" if left else "" if self.deck or self.hinted else "none"
        note = "more" if self._uncounted else note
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


def sidebar(state: State, width: int, height: int, today: NameLookup | None = None) -> list[Line]:
    """For a moment in Review, `today` knows what has been hidden since, and clicks lead nowhere."""
    live = today is None
    shares = [
        _Share(pane, (c for c in pane.cards(state, width) if not (today and today.hidden(c.id))))
        for pane in _PANES
    ]
    party, tasks, groups, ledger, threads, world = shares
    spare = height - sum(each.height for each in shares)

    def deal(part: str, *among: _Share, deepest: int = 2) -> None:
        """A row each in turn, so that no pane starves another."""
        nonlocal spare
        before = None
        while spare != before:
            before = spare
            for share in among:
                spare -= share.grow(part, spare, deepest)

    deal("cards", party, tasks, groups, ledger)
    deal("depth", tasks, groups)
    deal("cards", threads)
    deal("depth", party)
    deal("hinted", party, tasks, groups, ledger)
    gaps = sum(each.height > 0 for each in shares) - 1
    spacing = [BLANK] if spare >= gaps else []
    spare -= len(spacing) * gaps
    deal("depth", party, deepest=4)
    if spacing:
        spare -= 1
        deal("cards", world)
    drawn = (each.draw(width, live=live) for each in shares if each.height)
    return [row for rows in drawn for row in (*rows, *spacing)][:height]
