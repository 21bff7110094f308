"""The journal as rows. Only the entries in view are ever put into words or wrapped."""

from collections.abc import Callable, Iterator, Sequence

from nightbany_tui.engine.campaign import Changed
from nightbany_tui.engine.events import Edited, Entry, Made, Mended, Removed, Rolled, Starred
from nightbany_tui.engine.things import Character, Lore
from nightbany_tui.reports.narrator import Narrator
from nightbany_tui.reports.passage import Passage
from nightbany_tui.reports.spans import Line, Span
from nightbany_tui.ui.charts import badge
from nightbany_tui.ui.layout import BLANK, cells, clickable, gap, rule, toned, wrap
from nightbany_tui.ui.spotting import NameSpotter

_KEPT_ENTRIES = 500
_WIDEST_PROSE = 100

Rows = Callable[[int], Sequence[Line]]


class Pages:
    """Entries wrapped to a width, kept until something that they mention changes."""

    def __init__(self, narrator: Narrator) -> None:
        self.narrator = narrator
        self._opened: set[int] = set()  # Waits whose tests are spelt out.
        self._rows: dict[tuple[int, int], list[Line]] = {}
        self._names = NameSpotter(narrator)

    def notice(self, changed: Changed) -> None:
        self._names.notice(changed.events)
        if not changed.events or any(map(_rewords_the_past, changed.events)):
            self.forget()

    def forget(self) -> None:
        self._rows.clear()

    def toggle(self, number: int) -> None:
        self._opened ^= {number}
        self._rows.clear()

    def rows(self, entry: Entry, width: int) -> list[Line]:
        key = entry.number, width
        if key not in self._rows:
            if len(self._rows) > _KEPT_ENTRIES:
                self._rows.clear()
            self._rows[key] = list(self._draw(entry, width))
        return self._rows[key]

    def _draw(self, entry: Entry, width: int) -> Iterator[Line]:
        passages = [] if entry.annotates else self.narrator.passages(entry)
        if passages and passages[0].kind not in ("effect", "note"):
            yield BLANK
        for place, passage in enumerate(passages):
            if not place and entry.number in self.narrator.history.state.stars:
                passage = passage._replace(line=[Span("★ ", "accent"), *passage.line])
            yield from self._passage(passage, entry, width)

    def _passage(self, passage: Passage, entry: Entry, width: int) -> list[Line]:
        line = passage.line
        prose = min(width, _WIDEST_PROSE)
        match passage.kind:
            case "session" | "scene":
                mark = Span("✦ " if passage.kind == "session" else "◇ ", "accent")
                fits = cells(line) + 5 < width
                return [rule([mark, *line], width)] if fits else wrap(line, width, [mark])
            case "story":
                return wrap(self._names.picked_out(line), prose)
            case "secret":
                edge = [Span("┆ ", "idea")]
                return wrap(
                    [Span("Secret  ", "idea bold"), *self._names.picked_out(line)],
                    prose,
                    edge,
                    edge,
                )
            case "answer" if isinstance(passage.event, Rolled):
                return wrap([badge(passage.event.outcome), *line[1:]], width, [gap(2)], [gap(4)])
            case "question" | "dice" | "idea":
                return wrap(line, width, BLANK, [gap(2)])
        if isinstance(passage.event, Edited) and passage.event.kills:
            return wrap(toned(line, "bad bold"), width, [Span("  † ", "bad bold")])
        bullet = [Span("  ! ", "warn") if line[0].tone == "warn" else Span("  › ", "rule")]
        if not passage.tests:
            return wrap(line, width, bullet)
        opened = entry.number in self._opened
        handle = Span(" ▾" if opened else " ▸ show", "accent")
        rows = wrap(clickable([*line, handle], f"unfold {entry.number}"), width, bullet)
        for detail in self.narrator.details(passage) if opened else ():
            rows += wrap(detail, width, [gap(6)], [gap(8)])
        return rows


def _rewords_the_past(event: object) -> bool:
    if isinstance(event, Edited):
        return not {"name", "secret", "start", "steps"}.isdisjoint(event.after)
    if isinstance(event, Made):
        return isinstance(event.thing, Lore | Character)
    return isinstance(event, Mended | Starred) or (isinstance(event, Removed) and bool(event.was))


class Scroll:
    """A place in a list of entries, measured from the foot of the window.

    It counts in entries and rows, so that nothing out of view has to be measured.
    """

    def __init__(self) -> None:
        self.end: int | None = None  # One past the last entry in view. None follows the latest.
        self.hidden = 0  # Rows of that entry that are below the window.

    def follow(self) -> None:
        self.end, self.hidden = None, 0

    def window(self, rows_of: Rows, total: int, height: int) -> list[Line]:
        end = total if self.end is None else min(self.end, total)
        rows: list[Line] = []
        for place in reversed(range(end)):
            rows[:0] = rows_of(place)
            if len(rows) >= height + self.hidden:
                return rows[: len(rows) - self.hidden][-height:]
        # The start is in view, so the window is filled from there.
        for place in range(end, total):
            if len(rows) >= height:
                break
            rows += rows_of(place)
        return rows[:height]

    def move(self, by: int, rows_of: Rows, total: int, height: int) -> None:
        """Down the page by so many rows, or up it if negative."""
        end = total if self.end is None else min(self.end, total)
        hidden = self.hidden - by
        while end > 1 and hidden >= len(rows_of(end - 1)):
            hidden -= len(rows_of(end - 1))
            end -= 1
        above = -hidden
        for place in reversed(range(end)):
            above += len(rows_of(place))
            if above >= height:
                break
        hidden -= max(height - above, 0)
        while hidden < 0 and end < total:
            hidden += len(rows_of(end))
            end += 1
        self.end, self.hidden = end, hidden
        if hidden <= 0 and not any(map(rows_of, range(end, total))):
            self.follow()
