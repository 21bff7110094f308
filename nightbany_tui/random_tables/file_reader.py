"""A file's tables: its bytes, their text, and the reader for its kind."""

from pathlib import Path
from typing import NamedTuple

from charset_normalizer import from_bytes

from nightbany_tui.random_tables.builder import build
from nightbany_tui.random_tables.draft import Draft, Unreadable
from nightbany_tui.random_tables.folder_scan import MARKDOWN
from nightbany_tui.random_tables.limits import MOST_BYTES
from nightbany_tui.random_tables.model import Table
from nightbany_tui.random_tables.readers.csv_file import read_csv
from nightbany_tui.random_tables.readers.json_file import read_json
from nightbany_tui.random_tables.readers.markdown import read_markdown, read_text
from nightbany_tui.random_tables.readers.markdown_inline import strip_markup
from nightbany_tui.random_tables.readers.random_or_not import says_random
from nightbany_tui.support.incremental import Incremental, run_to_end
from nightbany_tui.support.patterns import lazy_pattern
from nightbany_tui.support.refusal import Refusal
from nightbany_tui.support.text import clean

_READERS = {".json": read_json, ".csv": read_csv, ".tsv": read_csv}
# What editors and spreadsheets save.
_ENCODINGS = ["utf_8", "utf_16", "utf_32", "cp1252"]
# How the journal's own exports start, as CSV, Lonelog and prose, and how the Markdown one ends.
_EXPORT_START = lazy_pattern(
    r"entry,played,session,scene,|---\n(?:.+\n){0,9}tools: nightbany\n"
    r"|.+\n\n(?:\nSession|Scene) \d+(?:: .*)?\n\n"
)
_EXPORT_END = "\n## Where things stand\n\n### "
_NO_TABLE = (
    "No table was found. A table is a list, rows that start with a number or a range, "
    "a Foundry RollTable or a Datasworn oracle."
)
_PROJECT_FILE = lazy_pattern("readme|licen[sc]e|changelog|contributing|requirements|robots")


class FileText(NamedTuple):
    text: str | None
    guess: str  # The encoding, if it had to be guessed.


def read_tables(path: Path) -> list[Table]:
    """Return a file's tables. What couldn't be read is among the notes of the last."""
    place = f"{path.absolute().parent.name}/{path.name}"
    tables, problems = run_to_end(parse(path, decode(path, load(path)), place))
    if not tables:
        raise Refusal(" ".join(problems)) if problems else _refusal(path, _NO_TABLE)
    return [*tables[:-1], tables[-1]._replace(notes=(*tables[-1].notes, *problems))]


def load(path: Path) -> bytes:
    """Return a file's bytes, unless there are too many."""
    try:
        # Opening a pipe would wait for ever.
        if path.exists() and not path.is_file():
            raise _refusal(path, "This isn't a file.")
        if path.stat().st_size > MOST_BYTES:
            raise _refusal(path, f"A table file can be at most {MOST_BYTES // 10**6} MB.")
        return path.read_bytes()
    except OSError as error:
        raise _refusal(path, f"{error.strerror}.") from error


def decode(path: Path, data: bytes) -> FileText:
    """Return a file's text. One of the journal's own exports has none."""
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
    text = str(decoded).removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n")
    if "\x1b" in text:  # Colour codes would hide what a line starts with. Tabs split cells.
        text = "\t".join(map(clean, text.split("\t")))
    if _EXPORT_START.match(text) or _EXPORT_END in text:
        return FileText(None, "")
    guessed = not decoded.encoding.startswith(("utf", "ascii")) and not text.isascii()
    return FileText(text, decoded.encoding if guessed else "")


def parse(path: Path, content: FileText, place: str) -> Incremental[tuple[list[Table], list[str]]]:
    """Return a file's tables and its problems. `place` is its path from the chosen folder on."""
    suffix = path.suffix.lower()
    markdown = suffix in MARKDOWN
    expected = says_random(place.removesuffix(path.suffix))
    # The chosen folder holds notes too, so its own name says little.
    named = says_random(place.removesuffix(path.suffix).partition("/")[2])
    text, guess = content
    yield
    if text is None:
        return [], []
    if markdown:
        reading = read_markdown(text, expected=expected, named=named)
    else:
        reading = _READERS.get(suffix, read_text)(text)
    notes = [f"Read as {guess}. If letters look wrong, save it as UTF-8."] if guess else []
    drafts: list[Draft] = []
    problems = []
    project_file = _PROJECT_FILE.fullmatch(path.stem.lower())
    try:
        for draft in reading:
            if draft and draft.problem:
                line, cause = draft.problem
                title = f"“{draft.title[:60]}”" if draft.title else "A table"
                problems.append(str(_refusal(path, f"{title} isn't read. {cause}", line)))
            elif draft and draft.rows:
                listed = draft.listed and (bool(draft.die) or not project_file)
                drafts.append(draft._replace(notes=[*draft.notes, *notes], listed=listed))
            yield
        tables = yield from build(drafts, path, strip_markup if markdown else str)
    except Unreadable as fault:
        raise _refusal(path, str(fault), fault.line) from fault
    return tables, problems


def _refusal(path: Path, cause: str, line: int = 0) -> Refusal:
    return Refusal(clean(f"{path}, line {line}: {cause}" if line else f"{path}: {cause}"))
