"""Markdown and plain text: finding the tables among the prose, and what each is called."""

import re
from collections.abc import Sequence

from nightbany_tui.rules.unhurried import Unhurried
from nightbany_tui.tables.die import USUAL_SIDES, dice_in, without_dice
from nightbany_tui.tables.draft import Draft, Drafts, Entry
from nightbany_tui.tables.keys import bare, follows, opens_a_die
from nightbany_tui.tables.readers.items import Item, entries_of, gather, gather_headings
from nightbany_tui.tables.readers.lines import Kind, Line, read_lines
from nightbany_tui.tables.readers.pipes import end_of_pipes, read_pipes

_TASK = re.compile(r"\[[ xX]\] ")
_LABELLED = re.compile(r"\*\*[^*]+\*\*.")
_CONTENTS = re.compile(r"\[[^\]]*\]\(#")
_PROCEDURE = re.compile(r"\b(?:steps|sequence|procedure|how to|to-?do)\b", re.IGNORECASE)
_RANDOM = re.compile(r"\b(?:random|tables?|oracles?)\b", re.IGNORECASE)
_COLUMN_TITLES = re.compile(r"(?:roll|range|\d*d[\d%]+)(?:\t|\s\s|[,;]|\s+result)", re.IGNORECASE)
_BARE_TITLE = re.compile(r".*:|table: .*|#\S.*|\d*d\d+ \w+ table", re.IGNORECASE)
_FIELD = re.compile(r"(?!table)[a-z][\w-]*::? \S+")
_STOPS = (".", "!", "?")


def read_note(text: str, *, markdown: bool) -> Drafts:
    lines = yield from read_lines(text)
    if not markdown and (yield from _is_bare(lines)):
        yield from _bare_lists(lines)
    else:
        yield from _Note(lines).read()


class _Note:
    def __init__(self, lines: Sequence[Line]) -> None:
        self._lines = lines
        self._heading = ""
        self._above: list[str] = []  # The text since the last heading or table.
        self._has_prose = False

    def read(self) -> Drafts:
        place = 0
        while place < len(self._lines):
            line, end = self._lines[place], place + 1
            if line.kind is Kind.CELLS:
                end = end_of_pipes(self._lines, place)
                yield from self._pipe_tables(place, end)
                self._above = []
            elif line.kind in (Kind.BULLET, Kind.KEYED):
                items, end = yield from gather(self._lines, place)
                yield from self._lists(items, end)
                self._above = [line.text] if len(items) == 1 else []
            elif line.kind is Kind.HEADING:
                items, after = yield from gather_headings(self._lines, place)
                if len(items) > 2:
                    end = after
                    yield from self._list(items, end)
                else:
                    self._heading = line.text
                self._above = []
            elif line.kind is Kind.TEXT:
                self._above.append(line.text)
                self._has_prose |= line.text.endswith(_STOPS)
            place = end
            yield None

    def _pipe_tables(self, start: int, end: int) -> Drafts:
        for found in read_pipes(self._lines[start:end]):
            draft = found and self._placed(found, end)
            # Without numbers, a short table of several columns is a stat block or a price list.
            wanted = (
                draft
                and draft.entries
                and (
                    draft.entries[0].key
                    or draft.entries[0].weight is not None
                    or len(draft.headers) == 1
                    or len(draft.entries) >= 6
                    or self._anchor(end)
                    or self._is_announced(draft)
                )
            )
            yield draft if wanted else None

    def _lists(self, items: Sequence[Item], end: int) -> Drafts:
        """A list, or an outline whose every bullet names the list under it."""
        if not all(item.first.kind is Kind.BULLET and _holds_a_list(item) for item in items):
            yield from self._list(items, end)
            return
        for item in items:
            self._above = [item.first.text]
            inner, _ = yield from gather(item.more, 0)
            yield from self._list(inner, end)

    def _list(self, items: Sequence[Item], end: int) -> Drafts:
        if len(items) < 2 or _TASK.match(items[0].first.text):
            return
        draft = self._placed(Draft((yield from entries_of(items))), end)
        if self._is_announced(draft) or not self._is_prose(draft, items):
            yield draft

    def _placed(self, draft: Draft, end: int) -> Draft:
        """The draft with what stands around it: its caption, heading and block id."""
        above = self._above[-3:]
        titles = [text for text in above if _COLUMN_TITLES.match(text)]
        captions = [text for text in above if _is_caption(text) and text not in titles]
        caption = next((c for c in captions[::-1] if not (self._heading and _leads_in(c))), "")
        return draft._replace(
            title=draft.title or caption or self._heading,
            hint=" ".join([draft.hint, *(text[-150:] for text in above[::-1]), self._heading]),
            aliases=[*draft.aliases, self._heading, *captions, self._anchor(end)],
        )

    def _anchor(self, end: int) -> str:
        return "".join(line.text for line in self._lines[end : end + 1] if line.kind is Kind.ANCHOR)

    def _is_announced(self, draft: Draft) -> bool:
        return bool(
            draft.die
            or dice_in(draft.title)
            or any(map(dice_in, filter(_is_caption, self._above[-1:])))
            or _RANDOM.search(draft.title.lower().replace("table of contents", ""))
            or f"d{len(draft.entries)}" in dice_in(draft.hint)
        )

    def _is_prose(self, draft: Draft, items: Sequence[Item]) -> bool:
        """Whether a list is part of the note's argument: steps, definitions, dates, contents."""
        entries = draft.entries
        if _PROCEDURE.search(draft.title) or _CONTENTS.match(entries[0].cells[0]):
            return True
        if entries[0].key and not opens_a_die(min(entry.key for entry in entries)):
            return True
        if not self._has_prose or len(entries) >= 10 or len(entries) in USUAL_SIDES[1:]:
            return False
        if all(_LABELLED.match(item.first.rest) for item in items):
            return True
        return not entries[0].key and all(entry.cells[0].endswith(_STOPS) for entry in entries)


def _holds_a_list(item: Item) -> bool:
    return len(item.more) > 1 and all(line.kind is not Kind.TEXT for line in item.more)


def _is_caption(text: str) -> bool:
    words = bare(text[:200])
    return len(words) <= 60 and not words.endswith(_STOPS) and not re.search(r"[\[{<]|dice:", words)


def _leads_in(text: str) -> bool:
    """Whether a line names a table less well than a heading: "Roll 1d6 daily", "level: 2"."""
    words = bare(text)
    rest = without_dice(words).strip(" :()")
    instruction = rest != words.strip(" :()") and rest.lower().split()[:1] in ([], ["roll"])
    return text.endswith(":") or instruction or bool(_FIELD.fullmatch(words))


def _is_bare(lines: Sequence[Line]) -> Unhurried[bool]:
    """Whether a text file is a result to a line, where "10 gold" is not row 10."""
    marked = rising = 0
    last = None
    for line in lines:
        marked += line.kind in (Kind.BULLET, Kind.CELLS, Kind.KEYED) or bool(line.key)
        if line.key:
            rising += last is not None and follows(line.key, last)
            last = line.key
        yield
    return marked < max(2, len(lines) / 2) and rising < max(2, marked / 2)


def _bare_lists(lines: Sequence[Line]) -> Drafts:
    title = ""
    entries: list[Entry] = []
    for line in lines:
        first = not entries and not title
        opens = (first or line.after_blank) and line is not lines[-1]
        if line.kind is Kind.HEADING or (opens and _BARE_TITLE.fullmatch(line.text)):
            yield Draft(entries, title, hint=title)
            title, entries = re.sub(r"(?i)^table: |^#", "", line.text), []
        elif line.kind is not Kind.RULE:
            entries.append(Entry(line.number, (), [line.text]))
        yield None
    yield Draft(entries, title, hint=title)
