"""The signs that tell a random table from the other lists and tables in a note."""

import re
from collections.abc import Sequence
from enum import Enum, auto
from typing import NamedTuple

from nightbany_tui.random_tables.draft import Draft, DraftRow
from nightbany_tui.random_tables.row_ranges import bare, is_range, opens_a_die
from nightbany_tui.random_tables.table_die import USUAL_SIDES, dice_in, fits, names_a_roll, totals

STOPS = (".", "!", "?")

_RANDOM = re.compile(r"\b(?:random|(?:roll)?tables?|oracles?)\b(?! of contents)", re.IGNORECASE)
_PROCEDURE = re.compile(r"\b(?:steps|sequence|procedure|how to|to-?do)\b", re.IGNORECASE)
_CONTENTS = re.compile(r"\[[^\]]*\]\(#")
_LABELLED = re.compile(r"\*\*[^*]+\*\*.")
_FIELD = re.compile(r"[*_]{0,2}[^\W\d][^:.,\[`]{0,30}(?:::?[*_]{0,2}|[*_]{2}:)(?: |$)")
_LINK = re.compile(r"!?\[\[[^\[\]]*\]\]|!?\[[^\[\]]*\]\([^()]*\)|#[\w/-]+")
_WEIGHED = re.compile(r"\^ ?\d{1,4}(?:\.\d+)?$")
_SHORT = 6  # Fewer rows than this are a short list.
_LONG = 20
_LONGEST_PHRASE = 60


class Verdict(Enum):
    TABLE = auto()
    PERHAPS = auto()  # It is left out of the list of tables, but can be rolled by name.
    PROSE = auto()


class Surroundings(NamedTuple):
    """What stands around a list or table in its note."""

    expected: bool  # The name of the file or a folder says that it holds tables.
    named: bool  # The same, without counting the folder that holds all the notes.
    note_has_prose: bool
    prose_above: bool
    caption: str  # The line just above, if it is short.
    has_block_id: bool


def says_random(text: str) -> bool:
    return bool(_RANDOM.search(text.replace("_", " ")))


def judge_grid(draft: Draft, around: Surroundings) -> Verdict:
    """Judge a pipe table."""
    rows = draft.rows
    if rows[0].key:
        # Numbers headed "Level" or "STR" are looked up, not rolled.
        looked_up = draft.key_title and not (draft.die or names_a_roll(draft.key_title))
        rolled = draft.variant or around.has_block_id or _die_fits(draft, draft.title)
        if looked_up and not (rolled or _die_fits(draft, around.caption)):
            return Verdict.PERHAPS
        return Verdict.TABLE if looked_up or _could_be_rolled(draft) else Verdict.PERHAPS
    if rows[0].weight is not None or around.has_block_id or _is_announced(draft, around):
        return Verdict.TABLE
    if len(draft.headers) == 1:
        return _judge_unmarked(rows, around)
    if len(rows) < _SHORT or _is_stat_block(draft):
        return Verdict.PROSE
    figures = any(cell[:1].isdigit() for row in rows for cell in row.cells)
    plain_note = around.expected or not around.note_has_prose
    return Verdict.TABLE if plain_note and not figures else Verdict.PERHAPS


def judge_list(draft: Draft, around: Surroundings) -> Verdict:
    """Judge a bulleted or numbered list."""
    rows = draft.rows
    if _is_announced(draft, around):
        return Verdict.TABLE
    texts = [row.cells[0] for row in rows]
    if _PROCEDURE.search(draft.title) or _CONTENTS.match(texts[0]):
        return Verdict.PROSE
    if rows[0].key and not opens_a_die(min(row.key for row in rows)):
        return Verdict.PROSE
    if around.has_block_id or any(row.key and is_range(row.key) for row in rows):
        return Verdict.TABLE
    if around.prose_above and len(texts) < 10 and len(texts) not in USUAL_SIDES[1:]:
        sentences = not rows[0].key and all(text.endswith(STOPS) for text in texts)
        if sentences or all(map(_LABELLED.match, texts)):
            return Verdict.PROSE
    return _judge_unmarked(rows, around)


def judge_headings(draft: Draft, around: Surroundings) -> Verdict:
    """Judge numbered headings, which in a note with prose are mostly its chapters or rooms."""
    verdict = judge_list(draft, around)
    ranged = any(is_range(row.key) for row in draft.rows if row.key)
    marked = ranged or around.named or _is_announced(draft, around)
    doubtful = verdict is Verdict.TABLE and around.note_has_prose and not marked
    return Verdict.PERHAPS if doubtful else verdict


def judge_lines(draft: Draft, around: Surroundings, *, spaced: bool) -> Verdict:
    """Judge the plain lines under a heading, which are prose far more often than not."""
    texts = [row.cells[0] for row in draft.rows]
    marked = around.expected or _is_announced(draft, around)
    if len(texts) < 2 or _mostly(_FIELD, texts) or any(text[0] in "!<`" for text in texts):
        return Verdict.PROSE
    stops = {text.rstrip('*_"”').endswith(STOPS) for text in texts}
    if stops == {False} and max(map(len, texts)) <= _LONGEST_PHRASE:
        if marked or not spaced:
            return Verdict.TABLE if marked else _judge_unmarked(draft.rows, around)
    # A wrapped paragraph has some lines that end a sentence, and some that don't.
    elif marked and not spaced and len(stops) == 1:
        return Verdict.TABLE
    return Verdict.PROSE


def _judge_unmarked(rows: Sequence[DraftRow], around: Surroundings) -> Verdict:
    """Judge rows that nothing calls a table, by their shape and the company that they keep."""
    texts = [row.cells[0] for row in rows]
    numbered = bool(rows[0].key)
    if around.expected or rows[0].weight is not None or any(map(_WEIGHED.search, texts)):
        return Verdict.TABLE
    if not numbered and (_mostly(_FIELD, texts) or all(map(_LINK.fullmatch, texts))):
        return Verdict.PERHAPS  # The facts about a thing, or an index.
    if numbered:
        die_sized = len(texts) in USUAL_SIDES[1:] or len(texts) > _LONG
    else:
        die_sized = len(texts) >= _LONG and max(map(len, texts)) <= _LONGEST_PHRASE
    return Verdict.TABLE if die_sized or not around.note_has_prose else Verdict.PERHAPS


def _is_announced(draft: Draft, around: Surroundings) -> bool:
    caption = around.caption
    return bool(
        draft.die
        or says_random(draft.title)
        or dice_in(draft.title)
        or _die_fits(draft, caption)
        or (dice_in(caption) and "roll" in caption.lower())
        or re.search(rf"(?i)\broll\b[^.]{{0,30}}\b1?d{len(draft.rows)}\b", draft.hint)
    )


def _die_fits(draft: Draft, text: str) -> bool:
    if not (named := dice_in(text)):
        return False
    ends = draft.ends()
    return any(len(totals(die)) == len(draft.rows) or (ends and fits(die, ends)) for die in named)


def _could_be_rolled(draft: Draft) -> bool:
    """Say whether the numbers have a die, or start where one would. Years and prices don't."""
    return bool(draft.die or draft.key_title) or opens_a_die(min(e.key for e in draft.rows))


def _is_stat_block(draft: Draft) -> bool:
    """Say whether a table is pairs of a label and its value, some of them figures."""
    if len(draft.headers) != 2:
        return False
    labels, values = zip(*(row.cells[:2] for row in draft.rows), strict=True)
    figures = [bool(re.search(r"\d", value)) for value in values]
    marked = all(bare(label) != label or label.endswith(":") for label in labels)
    return any(figures) and (not any(draft.headers) or (marked and not all(figures)))


def _mostly(pattern: re.Pattern[str], texts: Sequence[str]) -> bool:
    return sum(bool(pattern.match(text)) for text in texts) > len(texts) / 2
