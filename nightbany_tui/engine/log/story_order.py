"""The entries in the order in which the story is read, with inserted story at its place."""

from bisect import bisect_left, bisect_right
from collections.abc import Callable, Sequence

from nightbany_tui.engine.model.events import Entry, Position
from nightbany_tui.support.packing import LazyList


class StoryOrder(LazyList[Entry]):
    """Rearranges the standing entries without reading any. Later lines can be added to them."""

    def __init__(
        self,
        standing: Sequence[Entry],
        inserted: Sequence[Position],
        count_before: Callable[[int], int],
    ) -> None:
        self._standing = standing
        self._sources = [count_before(position[-1]) for position in inserted]
        moved = sorted(self._sources)
        # For each moved entry, how many unmoved ones were played before it.
        self._gaps = [place - count for count, place in enumerate(moved)]
        ends = (count_before(position[0] + 1) for position in inserted)
        self._places = [end - bisect_left(moved, end) + count for count, end in enumerate(ends)]

    def __len__(self) -> int:
        return len(self._standing)

    def _at(self, place: int) -> Entry:
        return self._standing[self._source(place)]

    def _source(self, place: int) -> int:
        """Return where the entry that is read at a place stands among those played."""
        earlier = bisect_left(self._places, place)
        if earlier < len(self._places) and self._places[earlier] == place:
            return self._sources[earlier]
        unmoved = place - earlier
        return unmoved + bisect_right(self._gaps, unmoved)


def place_in(entries: Sequence[Entry], position: Position) -> int:
    """Count the entries that are read before a position. They must be in the story's order."""
    return bisect_left(entries, position, key=lambda entry: entry.position)
