"""Picking out the names of the party and the world in the story."""

import re
from collections import defaultdict
from collections.abc import Iterable

from nightbany_tui.engine.log.history import History
from nightbany_tui.engine.model.events import Edited, Event, Made
from nightbany_tui.engine.model.short_names import short_names
from nightbany_tui.reports.narration.name_lookup import NameLookup
from nightbany_tui.reports.narration.spans import Line, Span

_WORD = re.compile(r"\w+")


class NameHighlighter:
    """Names are filed by their words and never unfiled, as each is checked when it is met."""

    def __init__(self, names: NameLookup) -> None:
        self._names = names
        self._filed: History | None = None
        self._by_word: dict[str, set[int]] = defaultdict(set)

    def notice(self, events: Iterable[Event]) -> None:
        for event in events:
            if isinstance(event, Made):
                self._file(event.thing.id, event.thing.name)
            elif isinstance(event, Edited) and "name" in event.after:
                self._file(event.id, event.after["name"])

    def highlighted(self, line: Line) -> list[Span]:
        *spans, last = line
        text, tone = last.text, last.tone
        self._catch_up()
        done = 0
        for word in _WORD.finditer(text):
            known = word.start() >= done and word[0].lower() in self._by_word
            for name in self._starting(word[0].lower()) if known else ():
                end = word.start() + len(name)
                found = text[word.start() : end]
                # "Will" and "Hope" are names; "will" and "hope" are only words.
                same = found == name or (" " in name and found.lower() == name.lower())
                if same and not text[end : end + 1].isalnum():
                    spans += [Span(text[done : word.start()], tone), Span(found, "mention")]
                    done = end
                    break
        return [*spans, Span(text[done:], tone)]

    def _catch_up(self) -> None:
        if (history := self._names.history) is not self._filed:
            self._filed = history
            for shelf in (history.state.characters, history.state.lore):
                for which, thing in shelf.items():
                    self._file(which, thing.name)
                    self._file(which, history.made[which].name)

    def _file(self, which: int, name: str) -> None:
        for word in _WORD.findall(name.lower()):
            self._by_word[word].add(which)

    def _starting(self, word: str) -> list[str]:
        """The names, from their first word on and longest first, that may start with this one."""
        state = self._names.history.state
        filed = self._by_word[word]
        things = (state.characters.get(each) or state.lore.get(each) for each in filed)
        shown = (each for each in things if each and not self._names.hidden(each.id))
        names = {name for each in shown for name in (each.name, *short_names(each))}
        trimmed = [name[first.start() :] for name in names if (first := _WORD.search(name))]
        return sorted(trimmed, key=len, reverse=True)
