"""A file's tables: its bytes, their text, and the reader for its kind."""

import re
from pathlib import Path

from nightbany_tui.rules.refusal import Refusal
from nightbany_tui.rules.text import clean
from nightbany_tui.rules.unhurried import Unhurried, at_once
from nightbany_tui.tables.build import build
from nightbany_tui.tables.draft import Draft, Unreadable
from nightbany_tui.tables.limits import MOST_BYTES
from nightbany_tui.tables.model import Table
from nightbany_tui.tables.readers.inline import unmark
from nightbany_tui.tables.readers.json_file import read_json
from nightbany_tui.tables.readers.notes import read_note
from nightbany_tui.tables.readers.sheet import read_sheet

_MARKDOWN = (".md", ".markdown")
# What editors and spreadsheets save.
_ENCODINGS = ["utf_8", "utf_16", "utf_32", "cp1252"]
# A line that could be a row. NULs are allowed for, as UTF-16 is full of them.
_ROW = re.compile(rb"[\n\r][\0 \t>#*_(\[]{0,40}(?:[-+*]\0?[ \t]|[0-9]|\xe2\x80\xa2|\x95)")


def read_tables(path: Path) -> list[Table]:
    tables = at_once(parse(path, load(path)))
    if not tables:
        raise _refusal(
            path,
            "No table was found. A table is a list, rows that start with a number or a range, "
            "a Foundry RollTable or a Datasworn oracle.",
        )
    return tables


def load(path: Path) -> bytes:
    try:
        # Opening a pipe would wait for ever.
        if path.exists() and not path.is_file():
            raise _refusal(path, "This isn't a file.")
        if path.stat().st_size > MOST_BYTES:
            raise _refusal(path, f"A table file can be at most {MOST_BYTES // 10**6} MB.")
        return path.read_bytes()
    except OSError as error:
        raise _refusal(path, f"{error.strerror}.") from error


def parse(path: Path, data: bytes) -> Unhurried[list[Table]]:
    """The tables in a file's bytes, if any."""
    suffix = path.suffix.lower()
    markdown = suffix in _MARKDOWN
    if markdown and b"|" not in data and not _ROW.search(data):
        return []
    from charset_normalizer import from_bytes

    # Odd names look like noise in any language, so it is given no sample to judge by.
    decoded = from_bytes(
        data,
        steps=1,
        chunk_size=1,
        threshold=100,
        cp_isolation=_ENCODINGS,
        preemptive_behaviour=False,
    ).best()
    if decoded is None or "\0" in str(decoded):
        raise _refusal(path, "This isn't text. Save it as Markdown, CSV or plain text, in UTF-8.")
    yield
    text = str(decoded).removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n")
    if suffix == ".json":
        reading = read_json(text)
    elif suffix in (".csv", ".tsv"):
        reading = read_sheet(text)
    else:
        reading = read_note(text, markdown=markdown)
    guessed = not decoded.encoding.startswith(("utf", "ascii")) and not text.isascii()
    doubt = (
        [f"Read as {decoded.encoding}. If letters look wrong, save it as UTF-8."] if guessed else []
    )
    drafts: list[Draft] = []
    try:
        for draft in reading:
            if draft and draft.entries:
                drafts.append(draft._replace(notes=[*draft.notes, *doubt]))
            yield
        return (yield from build(drafts, path, unmark if markdown else str))
    except Unreadable as fault:
        raise _refusal(path, str(fault), fault.line) from fault


def _refusal(path: Path, cause: str, line: int = 0) -> Refusal:
    return Refusal(clean(f"{path}, line {line}: {cause}" if line else f"{path}: {cause}"))
