"""A journal's text as headings, paragraphs of story, and records of play in Lonelog's notation.

It is read line by line and not as CommonMark, so that whatever isn't understood stays as written.
"""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import Literal, NamedTuple

from markdown_it.common.utils import unescapeAll

from nightbany_tui.engine.language.parser import LONGEST_STORY
from nightbany_tui.engine.log.public_words import SECRET_LABEL
from nightbany_tui.journals import JOURNAL_SUFFIXES
from nightbany_tui.reports.exports.closing_pages import HEADING
from nightbany_tui.storage.files import explained, read_bytes
from nightbany_tui.support.lonelog import SECRET
from nightbany_tui.support.marks import escape_marks, may_have_marks
from nightbany_tui.support.refusal import Refusal
from nightbany_tui.support.text import clean, fold, single_line

LARGEST_JOURNAL = 4 * 2**20
MOST_LINES = 100_000
_MOST_ROWS = 100  # In one entry, so that each is quick to draw and easy to mend.
_LONGEST_HEADING = 500

_ESCAPE = re.compile(r"\\[!-/:-@\[-`{-~]|&#?\w{1,32};")
# Markdown's other way to write emphasis.
_UNDERSCORED = re.compile(r"""(?<![^\s("“'‘—])(_{1,3})(?!\s)([^_*`]+)(?<![\s\\])\1(?!\w)""")
# Obsidian gives a link's folders, which mean nothing here, and then its name again as its words.
_LINK_WITH_FOLDERS = re.compile(r"(?<![\\!])\[\[[^\[\]|#]+/([^\[\]|#/]+)(?:\|\1(?=\]\])|(?=[|#]))")
_CALLOUT = re.compile(r"^> ?\[!([\w-]+)\][-+]?")
_SIGNS = r"(?:[\s>]|[-+*] |\d+[.)] )*"  # A secret may be inside a quotation, or in a list.
_SECRET_CALLOUT = re.compile(
    rf"({_SIGNS})(?<=[> ])\[!(?:secret|private|hidden|spoiler|gm|dm|referee)s?\b[^\]]*\][-+]?",
    re.IGNORECASE,
)
_SECRET_LABEL = re.compile(rf"({_SIGNS}){SECRET_LABEL}")
_TO_NEXT_HEADING = -1
_SECRET_IN_EXPORT = re.compile(r"Secret:|· secret\b|\(secret\)")
_LIST_ITEM = re.compile(r"[-+*] |\d+[.)] ")
_QUOTE_SIGNS = re.compile(r"[\s>]*")
# A link definition that nothing uses is plain Markdown's way to write a comment.
_UNUSED_DEFINITION = re.compile(r"""\[(?://|comment)\]: *(?:#|<>) +[("'](.*)[)"']""")
# Code and escapes are matched so as to pass over them.
_COMMENT_START = re.compile(
    rf"\\.|`[^`]*`|(%%|<!--|(?:(?<=[^\W\d][.!?;,] )|(?<=\w [-–—] )){SECRET_LABEL})"
)
_COMMENT_END = {"%%": "%%", "<!--": "-->"}
_PROPERTY = re.compile(r"[\w -]+:(?: |$)")
_FENCE = re.compile(r" {0,3}(`{3,}(?=[^`]*$)|~{3,})\s*(\S*)")
_NOTATION_FENCES = ("", "lonelog", "partylog", "text")
_HEADING = re.compile(r" {0,3}(#{1,6})(?: +|$)")
_UNDERLINE = re.compile(r"={3,}|-{3,}")
_ANALOG_HEADING = re.compile(r"=== (Session \d.*?) ===|((?:T\d+-)?S\d[\w.]* \*.*)")
_NOTATION = re.compile(
    r"@[ (]|\? |[-=]>|(?:d|tbl|gen):\s|Rd\d+\b|\[/?[A-Z ]+\]$|\([a-z ]+: .*\)$"
    r"|\[#?(?:PC|F|Inv|Wealth):"
)
_OPEN_TAG = re.compile(r"\[[A-Za-z]+:[^\[\]]*$")
_DETAILS = re.compile(r"\*((?:Date|Title): .*)\*")
_RECALLED = re.compile(r"\*\*(Previously|Still open|Hurt):\*\* (.*)")
_SECRET_STORY = re.compile(r"\(note: secret: (.*)\)")


class Piece(NamedTuple):
    """One entry's worth of a journal. `details` are those under a Lonelog session's heading."""

    kind: Literal["heading", "details", "story", "record", "verbatim"]
    rows: list[str]
    level: int = 0  # A heading's.
    secret: bool = False
    fenced: bool = False  # It is notation or code, in which a backslash is no escape.


class Journal(NamedTuple):
    rows: list[str]
    exported: bool  # It is nightbany's own export, whose notation is all bookkeeping.


def notes_in(folder: Path) -> list[Path]:
    """List a folder's own Markdown files by name, with 2 before 10. A file stands for itself."""
    with explained("read", folder):
        if not folder.is_dir():
            return [folder]
        notes = [
            each
            for each in folder.iterdir()
            if each.suffix.lower() in JOURNAL_SUFFIXES and each.is_file() and each.name[0] != "."
        ]
        if not notes:
            raise Refusal(f"{folder} has no Markdown files of its own. Give the journal's folder.")
        if sum(each.stat().st_size for each in notes) > LARGEST_JOURNAL:
            raise Refusal(f"{folder} holds more than the limit of {LARGEST_JOURNAL // 2**20} MB.")
    return sorted(notes, key=lambda e: re.sub(r"\d+", lambda n: n[0].zfill(20), fold(e.stem)))


def subfolders(folder: Path) -> list[str]:
    """Name the folders inside a folder, which an import leaves out. A file has none."""
    with explained("read", folder):
        return sorted(each.name for each in folder.glob("[!.]*") if each.is_dir())


def read_journal(path: Path) -> Journal:
    """Read a file's lines, without its front matter."""
    try:
        text = read_bytes(path, LARGEST_JOURNAL).decode("utf-8-sig")
    except UnicodeDecodeError:
        text = "\0"
    if "\0" in text:
        raise Refusal(f"{path.name} isn't UTF-8 text. Save it again as UTF-8.")
    # Text pasted from the web has no-break spaces, which would hide a heading or a sign.
    rows = text.replace("\xa0", " ").lstrip().splitlines()
    if max(map(len, rows), default=0) > LONGEST_STORY:
        raise Refusal(f"{path.name} has a line of more than {LONGEST_STORY:,} characters.")
    head = _front_matter(rows)
    if "secrets: true" in head or (f"## {HEADING}" in rows and _SECRET_IN_EXPORT.search(text)):
        raise Refusal(
            f"{path.name} is an export with secrets, and they can't all be told from the rest. "
            "Import the players' copy, or one made with /export lonelog secrets."
        )
    return Journal(rows[len(head) :], "tools: nightbany" in head)


def _front_matter(rows: list[str]) -> list[str]:
    head = [row.rstrip() for row in rows[:_MOST_ROWS]]
    # Between two rules there may be story, so front matter has to start with a property.
    if head[:1] == ["---"] and "---" in head[1:]:
        end = head.index("---", 1)
        if end == 1 or _PROPERTY.match(head[1]):
            return head[: end + 1]
    return []


def unescaped(text: str) -> str:
    """Read Markdown's backslashes and entities."""
    return clean(unescapeAll(text))


def as_story(row: str) -> str:
    """Read a line of Markdown. A mark that was escaped stays so, as it would mean something."""
    row = _LINK_WITH_FOLDERS.sub(r"[[\1", row)
    row = _CALLOUT.sub(lambda found: f"> **{found[1].capitalize()}:**", row)
    row = _UNDERSCORED.sub(lambda found: found[2].join(["*" * len(found[1])] * 2), row)
    if (text := unescaped(row)) == row or not may_have_marks(text):
        return text
    blanked = _ESCAPE.sub(lambda found: "\0" * len(unescaped(found[0])), row)
    letters, place = [], 0
    for letter in escape_marks(text):
        is_added = letter != text[place]
        if not is_added or blanked[place : place + 1] == "\0":
            letters.append(letter)
        place += not is_added
    return "".join(letters)


def pieces(journal: Journal) -> Iterator[Piece]:
    """Join lines of a kind into one piece, as far as a blank line."""
    held: Piece | None = None
    size = 0
    for line in _lines(journal):
        if held and line and _continues(held, line) and size + len(line.rows[0]) < LONGEST_STORY:
            held.rows.extend(line.rows)
            size += len(line.rows[0]) + 1
        elif held and line and _underlines(held, line):
            yield Piece("heading", held.rows, 1 if "=" in line.rows[0] else 2)
            held = None
        else:
            if held:
                yield held
            held, size = line, len(line.rows[0]) if line else 0
    if held:
        yield held


def _continues(held: Piece, line: Piece) -> bool:
    alike = (held.kind, held.secret, held.fenced) == (line.kind, line.secret, line.fenced)
    if not alike or line.kind in ("heading", "details") or _underlines(held, line):
        return False
    return len(held.rows) < _MOST_ROWS


def _underlines(held: Piece, line: Piece) -> bool:
    if held.kind != "story" or held.fenced or held.rows[1:] or line.fenced:
        return False
    return len(held.rows[0]) < _LONGEST_HEADING and bool(_UNDERLINE.fullmatch(line.rows[0]))


def _lines(journal: Journal) -> Iterator[Piece | None]:
    """Yield each line as a piece, or None for a break. Comments follow their paragraph."""
    fence, language, comment_end = "", "", ""
    last: Piece | None = None
    comments: list[str] = []
    secret_depth = 0
    for written in _with_whole_tags([*journal.rows, ""]):
        row = written
        if not fence:
            row, comment_end = _take_comments(written, comment_end, comments)
            if written and not row.strip("> ") and row != written:
                continue
            row, secret_depth = _take_secret_callout(row, secret_depth)
        found, line = _FENCE.match(row), None
        if secret_depth:
            line = Piece("story", [row], secret=True) if row else None
        elif found and not fence:
            fence, language = found[1], found[2].lower()
        elif found and found[1].startswith(fence) and not found[2]:
            fence = ""
        elif not row or (row == ">" and not fence):
            pass
        elif fence and language not in _NOTATION_FENCES:
            line = Piece("verbatim", [row], fenced=True)
        elif fence:
            line = _notation(row, last, journal.exported)
        else:
            line = _markdown(row, last, journal.exported)
        yield (last := line)
        if comments and not line:
            said = filter(None, map(str.strip, comments))
            yield from (Piece("story", [each], secret=True, fenced=True) for each in said)
            yield None
            comments.clear()


def _take_comments(row: str, end: str, comments: list[str]) -> tuple[str, str]:
    """Move a line's comments to a list. `end` closes one that is open, before and after it."""
    if not end and (definition := _UNUSED_DEFINITION.fullmatch(row)):
        comments.append(definition[1])
        return "", ""
    kept: list[str] = []
    place = 0
    while place < len(row):
        if end:
            stop = found if (found := row.find(end, place)) >= 0 else len(row)
            comments.append(row[place:stop])
            place, end = stop + len(end), "" if found >= 0 else end
            place += row.startswith(" ", place) and (not kept or kept[-1][-1:] in " ")
        else:
            start = next((each for each in _COMMENT_START.finditer(row, place) if each[1]), None)
            kept.append(row[place : start.start() if start else None])
            place, end = (
                (start.end(), _COMMENT_END.get(start[1], "\n")) if start else (len(row), "")
            )
    return "".join(kept).rstrip(), end.strip()


def _take_secret_callout(row: str, depth: int) -> tuple[str, int]:
    """Take the signs off a line of a secret callout. `depth` counts its `>`, and is 0 outside one.

    As in Markdown, a line of words straight after the callout belongs to it, even without a `>`.
    A label such as `Secret:` starts one too. With no words of its own, it heads all that follows.
    """
    signs = found[0] if (found := _QUOTE_SIGNS.match(row)) else ""
    words = row[len(signs) :]
    starts_block = any(each.match(words) for each in (_HEADING, _FENCE, _LIST_ITEM))
    if depth == _TO_NEXT_HEADING:
        return (row, 0) if _HEADING.match(row) else (row, depth)
    if depth and (signs.count(">") >= depth or (words and not starts_block)):
        return words, depth
    if (callout := _SECRET_CALLOUT.match(row)) and ">" in callout[1]:
        return row[callout.end() :].strip(), callout[1].count(">")
    if label := _SECRET_LABEL.match(row):
        words = row[label.end() :].strip()
        return words, label[1].count(">") or (1 if words else _TO_NEXT_HEADING)
    return row, 0


def _with_whole_tags(rows: list[str]) -> Iterator[str]:
    """Yield clean lines, with a tag that is spread over several put on one."""
    place = 0
    while place < len(rows):
        row, place = clean(rows[place]).rstrip(), place + 1
        if "[" in row and _OPEN_TAG.search(row):
            for end in range(place, min(place + _MOST_ROWS, len(rows))):
                if not rows[end].startswith((" ", "\t", "|", "]")):
                    break
                if "]" in rows[end]:
                    fields = (single_line(each).strip("| ") for each in rows[place : end + 1])
                    row, place = "|".join([row, *fields]).replace("|]", "]"), end + 1
                    break
        yield row


def _notation(row: str, last: Piece | None, exported: bool) -> Piece:
    """Read a line of a code block."""
    if story := _SECRET_STORY.fullmatch(row):
        return Piece("story", [story[1]], secret=True, fenced=True)
    after_record = last is not None and last.kind == "record"
    answers = after_record and row.startswith(("d: ", "-> "))
    secret = row.endswith(SECRET) or bool(answers and last and last.secret and _asks(last))
    row = row.removesuffix(SECRET)
    if exported:
        return Piece("record", [row], secret=secret, fenced=True)
    if heading := _analog_heading(row):
        return heading
    if row.lstrip().startswith("=>"):
        return Piece("story", [row.lstrip()[2:].strip() or row], secret=secret, fenced=True)
    # Before version 1.0 an action started with >. An indented line is part of a table or a result.
    is_record = _NOTATION.match(row) or row.startswith("> ") or (after_record and row[0] == " ")
    return Piece("record" if is_record else "story", [row], secret=secret, fenced=True)


def _asks(line: Piece) -> bool:
    return line.rows[-1].startswith(("@", "?"))


def _markdown(row: str, last: Piece | None, exported: bool) -> Piece:
    """Read a line outside any code block."""
    if (found := _HEADING.match(row)) and len(row) < _LONGEST_HEADING:
        return Piece("heading", [re.sub(r" #+$", "", row[found.end() :])], len(found[1]))
    if last and last.kind == "heading" and (found := _DETAILS.fullmatch(row)):
        return Piece("details", [found[1]])
    if exported and (found := _RECALLED.fullmatch(row)):
        return Piece("record", [f"({found[1]}: {unescaped(found[2])})"], secret="(secret)" in row)
    if heading := not exported and _analog_heading(row):
        return heading
    if not exported and _NOTATION.match(row):
        return _notation(row, last, exported)
    return Piece("story", [row])


def _analog_heading(row: str) -> Piece | None:
    found = len(row) < _LONGEST_HEADING and _ANALOG_HEADING.fullmatch(row)
    return Piece("heading", [found[1] or found[2]], 2 if found[1] else 3) if found else None
