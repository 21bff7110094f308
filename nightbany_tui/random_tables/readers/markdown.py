"""Markdown and plain text: finding the tables among the prose, and what each is called."""

import re
from collections.abc import Callable, Generator, Sequence
from functools import partial

from nightbany_tui.random_tables.draft import Draft, DraftRow, Drafts
from nightbany_tui.random_tables.readers import random_or_not
from nightbany_tui.random_tables.readers.lists import Item, gather, gather_headings, rows_of
from nightbany_tui.random_tables.readers.markdown_lines import (
    FRONT_MATTER,
    LineKind,
    NoteLine,
    read_lines,
)
from nightbany_tui.random_tables.readers.pipe_tables import end_of_pipes, read_pipes
from nightbany_tui.random_tables.readers.plain_text import is_plain, read_plain
from nightbany_tui.random_tables.readers.random_or_not import STOPS, Surroundings, Verdict
from nightbany_tui.random_tables.readers.solo_toolkit import read_templates
from nightbany_tui.random_tables.row_ranges import bare
from nightbany_tui.random_tables.table_die import without_dice

_TASK = re.compile(r"\[[ xX]\] ")
_COLUMN_TITLES = re.compile(r"(?:roll|range|\d*d[\d%]+)(?:\t|\s\s|[,;]|\s+result)", re.IGNORECASE)
_FIELD = re.compile(r"(?!table)[a-z][\w-]*::? \S+")
_CURVE = re.compile(r" [2-9]d$", re.IGNORECASE)
_STATISTICS = re.compile(r"(?:\b\d+ [A-Z]{2,3}|\b[A-Z]{2,3}:? \d+)[,;].*[A-Z]{2}")  # 4 HP, 8 STR
_SECTION_ENDS = (LineKind.HEADING, LineKind.RULE, LineKind.ANCHOR)
# A line with a blank one after it, which ends a sentence or is too long for a row without a stop.
_PARAGRAPH = r"[^\W\d_](?:[^|\n]*[.!?]|[^|\n]{60,}[^|\s])\s*?(?:\n\n|\Z)"
_NOT_PROSE = re.compile(rf"^(?!#+ +[^\W\d]|{_PARAGRAPH}).", re.MULTILINE)
_EVEN = "Solo RPG Toolkit's bell curve isn't followed: every row is as likely as the next."


def read_text(text: str) -> Drafts:
    """Read a text file, which is taken to hold tables and nothing else."""
    lines = yield from read_lines(text)
    if (yield from is_plain(lines)):
        yield from read_plain(lines)
    else:
        yield from _Note(lines, expected=True, named=True, plain_lines=False).read()


def read_markdown(text: str, *, expected: bool, named: bool) -> Drafts:
    """Read a note. `expected` says that its name or a folder's speaks of tables.

    `named` says the same, leaving out the folder that holds all the notes.
    """
    front = FRONT_MATTER.match(text)
    if "{" not in text and not _NOT_PROSE.search(text, front.end() if front else 0):
        return  # Most of a vault is passed over here.
    lines = yield from read_lines(text)
    headings = {_CURVE.sub("", ln.text.lower()) for ln in lines if ln.kind is LineKind.HEADING}
    templates = read_templates(text, headings, expected=expected)
    yield templates
    yield from _Note(lines, expected=expected, named=named, templated=bool(templates)).read()


class _Note:
    """Reads a note's lines in order, keeping track of the heading and text above each table."""

    def __init__(
        self,
        lines: Sequence[NoteLine],
        *,
        expected: bool,
        named: bool,
        plain_lines: bool = True,
        templated: bool = False,
    ) -> None:
        self._lines = lines
        self._expected = expected or templated
        self._named = named or templated
        self._plain_lines = plain_lines
        self._templated = templated
        self._heading = ""
        self._above: list[str] = []  # The text since the last heading or table.
        self._prose_above = False
        self._has_prose = False

    def read(self) -> Drafts:
        for line in self._lines:
            self._has_prose = self._has_prose or _is_prose(line)
            yield None
        place = yield from self._section(0)
        while place < len(self._lines):
            line, end = self._lines[place], place + 1
            if line.kind is LineKind.CELLS:
                end = end_of_pipes(self._lines, place)
                yield from self._pipe_tables(place, end)
                self._above = []
            elif line.kind in (LineKind.BULLET, LineKind.KEYED):
                items, end = yield from gather(self._lines, place)
                yield from self._lists(items, end)
                self._above = [line.text] if len(items) == 1 else []
                self._prose_above |= len(items) == 1 and _is_prose(line)
            elif line.kind is LineKind.HEADING:
                items, after = yield from gather_headings(self._lines, place)
                if len(items) > 2:
                    end = after
                    yield from self._list(items, end)
                    self._above = []
                else:
                    self._heading, self._above = line.text, []
                    end = yield from self._section(end)
            elif line.kind is LineKind.TEXT:
                self._above.append(line.text)
                self._prose_above |= line.text.endswith(STOPS)
            place = end
            yield None

    def _section(self, start: int) -> Generator[Draft | None, None, int]:
        """Read a section that is only plain lines as a table, and return where to go on from."""
        end = start
        while end < len(self._lines) and self._lines[end].kind in (LineKind.TEXT, LineKind.KEYED):
            end += 1
            yield None
        lines = self._lines[start:end]
        whole = all(line.kind in _SECTION_ENDS for line in self._lines[end : end + 1])
        if not (self._plain_lines and lines and whole and (yield from is_plain(lines))):
            return start
        draft = self._with_titles(Draft([DraftRow(ln.number, (), [ln.text]) for ln in lines]), end)
        if _CURVE.search(draft.title):
            draft = draft._replace(title=_CURVE.sub("", draft.title), notes=[_EVEN])
        spaced = sum(line.after_blank for line in lines[1:]) >= len(lines) / 2
        judge = partial(random_or_not.judge_lines, spaced=spaced)
        judged = draft if self._templated else self._judged(draft, judge, end)
        yield judged
        return end if judged else start

    def _pipe_tables(self, start: int, end: int) -> Drafts:
        for found in read_pipes(self._lines[start:end]):
            draft = found and self._with_titles(found, end)
            if draft and draft.rows and not draft.problem:
                draft = self._judged(draft, random_or_not.judge_grid, end)
            yield draft

    def _lists(self, items: Sequence[Item], end: int) -> Drafts:
        """Read a list, or an outline whose every bullet names the list under it."""
        if not all(item.first.kind is LineKind.BULLET and _holds_a_list(item) for item in items):
            yield from self._list(items, end)
            return
        for item in items:
            self._above = [item.first.text]
            inner, _ = yield from gather(item.more, 0)
            yield from self._list(inner, end)

    def _list(self, items: Sequence[Item], end: int) -> Drafts:
        if len(items) < 2 or _TASK.match(items[0].first.text):
            return
        draft = self._with_titles(Draft((yield from rows_of(items))), end)
        judge = random_or_not.judge_headings if items[0].is_heading() else random_or_not.judge_list
        yield self._judged(draft, judge, end)

    def _with_titles(self, draft: Draft, end: int) -> Draft:
        """Return the draft with what stands around it: its caption, heading and block id."""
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
        return "".join(ln.text for ln in self._lines[end : end + 1] if ln.kind is LineKind.ANCHOR)

    def _judged(self, draft: Draft, judge: Callable[..., Verdict], end: int) -> Draft | None:
        """Return the draft, marked as listed or not; or None if it is only prose."""
        caption, has_id = "".join(filter(_is_caption, self._above[-1:])), bool(self._anchor(end))
        around = Surroundings(
            self._expected, self._named, self._has_prose, self._prose_above, caption, has_id
        )
        verdict = judge(draft, around)
        return None if verdict is Verdict.PROSE else draft._replace(listed=verdict is Verdict.TABLE)


def _holds_a_list(item: Item) -> bool:
    return len(item.more) > 1 and all(line.kind is not LineKind.TEXT for line in item.more)


def _is_prose(line: NoteLine) -> bool:
    """Say whether a line is a sentence or a line of statistics, rather than a row or a title."""
    if line.kind not in (LineKind.TEXT, LineKind.KEYED) or "dice:" in line.text:
        return False
    if line.kind is LineKind.TEXT and not line.depth and bare(line.text[-20:]).endswith(STOPS):
        return True
    return _has_statistics(line.text[:200])


def _has_statistics(text: str) -> bool:
    return ("," in text or ";" in text) and bool(_STATISTICS.search(text))


def _is_caption(text: str) -> bool:
    words = bare(text[:200])
    if len(words) > 60 or words.endswith(STOPS) or _has_statistics(words):
        return False
    return not re.search(r"[\[{<]|dice:", words)


def _leads_in(text: str) -> bool:
    """Say whether a line names a table less well than a heading: "Roll 1d6 daily", "level: 2"."""
    words = bare(text)
    rest = without_dice(words).strip(" :()")
    instruction = rest != words.strip(" :()") and rest.lower().split()[:1] in ([], ["roll"])
    return text.endswith(":") or instruction or bool(_FIELD.fullmatch(words))
