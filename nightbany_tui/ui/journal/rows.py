"""The journal as rows. Only the entries in view are ever put into words or wrapped."""

from collections.abc import Iterator

from msgspec.structs import replace
from textual.cache import LRUCache

from nightbany_tui.engine.log.campaign import Reloaded, Update
from nightbany_tui.engine.model.events import (
    Annotation,
    Closed,
    Edited,
    Entry,
    Event,
    HidThing,
    Made,
    Removed,
    Rolled,
    Threw,
)
from nightbany_tui.engine.model.things import Character, Lore
from nightbany_tui.reports.narration.fights import has_unseen_cause
from nightbany_tui.reports.narration.passage import Passage
from nightbany_tui.reports.narration.spans import Line, Span, verdict
from nightbany_tui.ui.actions import Unfold
from nightbany_tui.ui.journal.name_highlighter import NameHighlighter
from nightbany_tui.ui.journal_source import JournalSource
from nightbany_tui.ui.toolkit.charts import badge
from nightbany_tui.ui.toolkit.line_layout import BLANK, cells, clickable, gap, rule, toned, wrap
from nightbany_tui.ui.toolkit.prose import wrap_prose

_KEPT_ENTRIES = 500
_WIDEST_PROSE = 100


class JournalRows:
    """Wraps entries to a width, and keeps them until something that they mention changes."""

    def __init__(self, campaign: JournalSource, *, unfolds: bool = True) -> None:
        self.campaign = campaign
        self._unfolds = unfolds  # Whether a wait offers to show its tests.
        self._opened: set[int] = set()  # Waits whose tests are spelt out.
        self._rows = LRUCache[tuple[int, int, bool], list[Line]](_KEPT_ENTRIES)
        self._names = NameHighlighter()
        campaign.subscribe(self._changed)

    def _changed(self, update: Update) -> None:
        if isinstance(update, Reloaded) or any(map(self._rewords_the_past, update.entry.events)):
            self._rows.clear()

    def _rewords_the_past(self, event: Event) -> bool:
        match event:
            case Edited(rewords=True) | Rolled(supersedes=True) | Made(thing=Lore() | Character()):
                return True
            case Threw():
                return bool(event.corrects)
            case Removed():  # The story may link to it.
                gone = self.campaign.history.made.get(event.id)
                return bool(event.was) or isinstance(gone, Lore | Character)
        return isinstance(event, Annotation | HidThing)

    def toggle(self, number: int) -> None:
        self._opened ^= {number}
        self._rows.clear()

    def rows(self, entry: Entry, width: int) -> list[Line]:
        key = entry.number, width, self.campaign.history.place(entry.number) is None
        if (rows := self._rows.get(key)) is None:
            rows = self._rows[key] = list(self._draw(entry, width))
        return rows

    def _draw(self, entry: Entry, width: int) -> Iterator[Line]:
        passages = [] if entry.annotates else self.campaign.narrator.passages(entry)
        if passages and (passages[0].kind not in ("effect", "note") or has_unseen_cause(entry)):
            yield BLANK
        state = self.campaign.state
        struck = entry.number in state.struck
        for place, passage in enumerate(passages):
            if not place and entry.number in state.stars:
                passage = replace(passage, line=[Span("★ ", "accent"), *passage.line])
            if struck and passage.tells:
                # Not every terminal draws a line through text.
                sign = [gap(2) if place else Span("✗ ", "dim")]
                yield from wrap([Span(passage.text, "struck")], width, sign)
            else:
                yield from self._passage(passage, entry, width)

    def _passage(self, passage: Passage, entry: Entry, width: int) -> list[Line]:
        line, state = passage.line, self.campaign.state
        prose = min(width, _WIDEST_PROSE)
        match passage.kind:
            case "session" | "scene":
                mark = Span("✦ " if passage.kind == "session" else "◇ ", "accent")
                fits = cells(line) + 5 < width
                return [rule([mark, *line], width)] if fits else wrap(line, width, [mark])
            case "story":
                return wrap_prose(self._names.highlighted(line, state), prose)
            case "secret":
                edge = [Span("┆ ", "secret")]
                words = [Span("Secret  ", "secret bold"), *self._names.highlighted(line, state)]
                return wrap_prose(words, prose, edge)
            case "answer" if isinstance(passage.event, Rolled):
                return wrap([badge(passage.event.outcome), *line[1:]], width, [gap(2)], [gap(4)])
            case "question" | "dice" | "idea":
                return wrap(line, width, BLANK, [gap(2)])
        if isinstance(passage.event, Edited) and passage.event.kills:
            return wrap(toned(line, "bad bold"), width, [Span("  † ", "bad bold")])
        if isinstance(ending := passage.event, Closed):
            line = [badge(ending.outcome) if s == verdict(ending.outcome) else s for s in line]
            return wrap(line, width, [Span("  ■ ", ending.outcome.slug)])
        bullet = [Span("  ! ", "warn") if line[0].tone == "warn" else Span("  › ", "rule")]
        if not (passage.tests and self._unfolds):
            return wrap(line, width, bullet)
        opened = entry.number in self._opened
        handle = Span(" ▾" if opened else " ▸ show", "accent")
        rows = wrap(clickable([*line, handle], Unfold(entry.number)), width, bullet)
        for detail in self.campaign.narrator.details(passage) if opened else ():
            rows += wrap(detail, width, [gap(6)], [gap(8)])
        return rows
