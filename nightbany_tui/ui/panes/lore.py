"""The panes for threads, and for people and places."""

from collections.abc import Iterator
from functools import lru_cache

from nightbany_tui.engine.model.state import State
from nightbany_tui.engine.model.things import Lore
from nightbany_tui.reports.narration.spans import Span, dim, joined
from nightbany_tui.support.marks import first_words
from nightbany_tui.ui.panes.item import PaneItem, by_depth
from nightbany_tui.ui.secret_marks import mark_if
from nightbany_tui.ui.shown_campaign import newest_first
from nightbany_tui.ui.toolkit.line_layout import BLANK, cut, gap, wrap


def lore_items(kinds: tuple[str, ...], state: State, width: int) -> Iterator[PaneItem]:
    """Yield the open lore of some kinds, newest first."""
    found = (each for each in newest_first(state.lore) if each.open and each.kind in kinds)
    return (_item(each, each.id in state.hidden, width) for each in found)


@lru_cache(maxsize=64)
def _item(lore: Lore, hidden: bool, width: int) -> PaneItem:
    if lore.kind == "thread":
        line = [*mark_if(hidden), Span(lore.name, "idea")]
        return PaneItem(lore.id, cut(line, width), by_depth(wrap(line, width, BLANK, [gap(2)])))
    about = [dim(first_words(lore.text))] if lore.text not in ("", lore.name) else []
    line = joined([[*mark_if(hidden), Span(lore.name, "mention")], about], "  ")
    return PaneItem(lore.id, cut(line, width))
