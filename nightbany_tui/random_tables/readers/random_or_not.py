"""The signs that tell a random table from the other lists and tables in a note."""

import re
from collections.abc import Sequence
from enum import Enum, auto
from typing import NamedTuple

from nightbany_tui.random_tables.draft import Draft, Entry
from nightbany_tui.random_tables.row_ranges import OPEN, bare, is_range, opens_a_die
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


class Setting(NamedTuple):
    """What stands around a list or table in its note."""

    expected: bool  # The name of the file or a folder says that it holds tables.
    note_has_prose: bool
    prose_above: bool
    caption: str  # The line just above, if it is short.
    has_block_id: bool


def says_random(text: str) -> bool:
    return bool(_RANDOM.search(text.replace("_", " ")))


def judge_grid(draft: Draft, setting: Setting) -> Verdict:
    """Judge a pipe table."""
    entries = draft.entries
    if entries[0].key:
        # Numbers headed "Level" or "STR" are looked up, not rolled.
        looked_up = draft.key_title and not (draft.die or names_a_roll(draft.key_title))
        rolled = draft.variant or setting.has_block_id or _die_fits(draft, draft.title)
        if looked_up and not (rolled or _die_fits(draft, setting.caption)):
            return Verdict.PERHAPS
        return Verdict.TABLE if looked_up or _could_be_rolled(draft) else Verdict.PERHAPS
    if entries[0].weight is not None or setting.has_block_id or _is_announced(draft, setting):
        return Verdict.TABLE
    if len(draft.headers) == 1:
        return _judge_unmarked(entries, setting)
    if len(entries) < _SHORT or _is_stat_block(draft):
        return Verdict.PROSE
    figures = any(cell[:1].isdigit() for entry in entries for cell in entry.cells)
    plain_note = setting.expected or not setting.note_has_prose
    return Verdict.TABLE if plain_note and not figures else Verdict.PERHAPS


def judge_list(draft: Draft, setting: Setting) -> Verdict:
    """Judge a bulleted or numbered list."""
    entries = draft.entries
    if _is_announced(draft, setting):
        return Verdict.TABLE
    texts = [entry.cells[0] for entry in entries]
    if _PROCEDURE.search(draft.title) or _CONTENTS.match(texts[0]):
        return Verdict.PROSE
    if entries[0].key and not opens_a_die(min(entry.key for entry in entries)):
        return Verdict.PROSE
    if setting.has_block_id or any(entry.key and is_range(entry.key) for entry in entries):
        return Verdict.TABLE
    if setting.prose_above and len(texts) < 10 and len(texts) not in USUAL_SIDES[1:]:
        sentences = not entries[0].key and all(text.endswith(STOPS) for text in texts)
        if sentences or all(map(_LABELLED.match, texts)):
            return Verdict.PROSE
    return _judge_unmarked(entries, setting)


def judge_headings(draft: Draft, setting: Setting) -> Verdict:
    """Judge numbered headings, which in a note with prose are mostly its chapters or rooms."""
    verdict = judge_list(draft, setting)
    ranged = any(is_range(entry.key) for entry in draft.entries if entry.key)
    marked = ranged or setting.expected or _is_announced(draft, setting)
    doubtful = verdict is Verdict.TABLE and setting.note_has_prose and not marked
    return Verdict.PERHAPS if doubtful else verdict


def judge_lines(draft: Draft, setting: Setting, *, spaced: bool) -> Verdict:
    """Judge the plain lines under a heading, which are prose far more often than not."""
    texts = [entry.cells[0] for entry in draft.entries]
    marked = setting.expected or _is_announced(draft, setting)
    if len(texts) < 2 or _mostly(_FIELD, texts) or any(text[0] in "!<`" for text in texts):
        return Verdict.PROSE
    stops = {text.rstrip('*_"”').endswith(STOPS) for text in texts}
    if stops == {False} and max(map(len, texts)) <= _LONGEST_PHRASE:
        if marked or not spaced:
            return Verdict.TABLE if marked else _judge_unmarked(draft.entries, setting)
    # A wrapped paragraph has some lines that end a sentence, and some that don't.
    elif marked and not spaced and len(stops) == 1:
        return Verdict.TABLE
    return Verdict.PROSE


def _judge_unmarked(entries: Sequence[Entry], setting: Setting) -> Verdict:
    """Judge rows that nothing calls a table, by their shape and the company that they keep."""
    texts = [entry.cells[0] for entry in entries]
    numbered = bool(entries[0].key)
    if setting.expected or entries[0].weight is not None or any(map(_WEIGHED.search, texts)):
        return Verdict.TABLE
    if not numbered and (_mostly(_FIELD, texts) or all(map(_LINK.fullmatch, texts))):
        return Verdict.PERHAPS  # The facts about a thing, or an index.
    if numbered:
        die_sized = len(texts) in USUAL_SIDES[1:] or len(texts) > _LONG
    else:
        die_sized = len(texts) >= _LONG and max(map(len, texts)) <= _LONGEST_PHRASE
    return Verdict.TABLE if die_sized or not setting.note_has_prose else Verdict.PERHAPS


def _is_announced(draft: Draft, setting: Setting) -> bool:
    caption = setting.caption
    return bool(
        draft.die
        or says_random(draft.title)
        or dice_in(draft.title)
        or _die_fits(draft, caption)
        or (dice_in(caption) and "roll" in caption.lower())
        or re.search(rf"(?i)\broll\b[^.]{{0,30}}\b1?d{len(draft.entries)}\b", draft.hint)
    )


def _die_fits(draft: Draft, text: str) -> bool:
    if not (named := dice_in(text)):
        return False
    ends = [end for entry in draft.entries for span in entry.key for end in span if abs(end) < OPEN]
    return any(
        len(totals(die)) == len(draft.entries) or (ends and fits(die, ends)) for die in named
    )


def _could_be_rolled(draft: Draft) -> bool:
    """Say whether the numbers have a die, or start where one would. Years and prices don't."""
    return bool(draft.die or draft.key_title) or opens_a_die(min(e.key for e in draft.entries))


def _is_stat_block(draft: Draft) -> bool:
    """Say whether a table is pairs of a label and its value, some of them figures."""
    if len(draft.headers) != 2:
        return False
    labels, values = zip(*(entry.cells[:2] for entry in draft.entries), strict=True)
    figures = [bool(re.search(r"\d", value)) for value in values]
    marked = all(bare(label) != label or label.endswith(":") for label in labels)
    return any(figures) and (not any(draft.headers) or (marked and not all(figures)))


def _mostly(pattern: re.Pattern[str], texts: Sequence[str]) -> bool:
    return sum(bool(pattern.match(text)) for text in texts) > len(texts) / 2
