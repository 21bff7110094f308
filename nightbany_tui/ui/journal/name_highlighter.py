"""Picking out the names of the party and the world in the story."""

from nightbany_tui.engine.model.short_names import short_names
from nightbany_tui.engine.model.state import State
from nightbany_tui.engine.model.things import Character, Lore
from nightbany_tui.reports.narration.name_lookup import NameIndex
from nightbany_tui.reports.narration.spans import Line, Span
from nightbany_tui.support.patterns import lazy_pattern

_WORD = lazy_pattern(r"\w+")


class NameHighlighter:
    def __init__(self) -> None:
        self._by_word = NameIndex(lambda name: _WORD.findall(name.lower()))

    def highlighted(self, line: Line, state: State) -> list[Span]:
        return [part for span in line for part in self._split(span, state)]

    def _split(self, span: Span, state: State) -> list[Span]:
        if span.action:
            return [span]
        text, tone = span.text, span.tone
        spans: list[Span] = []
        done, mention = 0, f"{tone} mention".lstrip()
        for word in _WORD.finditer(text):
            things = self._by_word.find(state, word[0].lower())
            for name in _spellings(things) if things and word.start() >= done else ():
                end = word.start() + len(name)
                found = text[word.start() : end]
                # "Will" and "Hope" are names; "will" and "hope" are only words.
                same = found == name or (" " in name and found.lower() == name.lower())
                if same and not text[end : end + 1].isalnum():
                    spans += [Span(text[done : word.start()], tone), Span(found, mention)]
                    done = end
                    break
        return [*spans, Span(text[done:], tone)] if done else [span]


def _spellings(things: list[Character | Lore]) -> list[str]:
    """List the names that things go by, longest first, each from its first word on."""
    names = {name for each in things for name in (each.name, *short_names(each))}
    trimmed = [name[first.start() :] for name in names if (first := _WORD.search(name))]
    return sorted(trimmed, key=len, reverse=True)
