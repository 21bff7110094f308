"""The save as TOML: a format number, then one appended entry for each line played."""

import gc
import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from functools import lru_cache
from itertools import pairwise
from typing import Any

import msgspec
import rtoml
import tomli_w
from msgspec import Struct
from msgspec.structs import replace

from nightbany_tui.engine.log.history import History, Inconsistent
from nightbany_tui.engine.model.events import Entry, Rolled
from nightbany_tui.engine.model.state import State
from nightbany_tui.storage import entry_blocks
from nightbany_tui.storage.files import toml_fault
from nightbany_tui.storage.migrations import MIGRATIONS
from nightbany_tui.storage.schema import CODEC
from nightbany_tui.storage.validation import EntryValidator, InvalidEntry
from nightbany_tui.support.patterns import lazy_pattern
from nightbany_tui.support.refusal import Refusal
from nightbany_tui.support.text import clean, single_line

FORMAT = 2
_FORMAT_LINE = f"format = {FORMAT}\n"
HEAD = f"# A nightbany campaign. Each entry ends with its own closing mark.\n{_FORMAT_LINE}"

_ODD_ESCAPE = lazy_pattern(r'\\[^"n\\]')
_DIGIT_VALUE = rb"=[ \t]*\+?[1-9]"
_PARTED = "as when two computers have both played on"
_BATCH = 200  # Entries parsed at once, so that a large save never sits in memory as raw tables.


class NewerFormat(Refusal):
    pass


class Damage(Struct, frozen=True):
    line: int
    cause: str


class Reading(Struct, frozen=True):
    history: History
    whole: int  # The bytes before any unfinished last entry.
    damage: Damage | None = None  # If so, `history` holds all that came before it.


class _Unreadable(Exception):
    def __init__(self, offset: int, cause: str, lines_on: int = 1) -> None:
        self.offset = offset
        self.cause = cause
        self.lines_on = lines_on  # An entry's offset is at the end of the line above its header.


def encode(entry: Entry, state: State) -> bytes:
    """Write an entry's block. It starts on a new line, as the file may end in a comment.

    The state before it gives each roller's name, which is only for those who read the file.
    """
    rollers = tuple(state.roller_name(e) if isinstance(e, Rolled) else "" for e in entry.events)
    block = _untimed_block(replace(entry, at=None), rollers)
    time = tomli_w.dumps({"at": CODEC.write(entry.at)}) if entry.at else ""
    return block.replace(_FORMAT_LINE, _FORMAT_LINE + time, 1).encode()


@lru_cache(maxsize=1)
def _untimed_block(entry: Entry, rollers: tuple[str, ...]) -> str:
    """Write all of a block but its time, so that a line can be encoded while it waits for Enter."""
    table = CODEC.write(entry)
    try:
        CODEC.read(table, Entry)
    except msgspec.ValidationError as error:
        raise Refusal(f"That can't be saved: {error}.") from error
    if entry.events:
        table["events"] = [
            {"is": saved["is"], "roller": roller} | saved if isinstance(event, Rolled) else saved
            for event, roller, saved in zip(entry.events, rollers, table["events"], strict=True)
        ]
    number = table.pop("number")
    block = {str(number): {"format": FORMAT, **table, "end": {}}}
    return "\n" + tomli_w.dumps({"entry": block})


def encode_save(entries: Iterable[Entry]) -> bytes:
    """Write a whole save that holds these entries."""
    history, blocks = History(), [HEAD.encode()]
    for entry in entries:
        blocks.append(encode(entry, history.state))
        history.add(entry)
    return b"".join(blocks)


def upgraded_head(head: bytes) -> bytes | None:
    """Return an older save's head with its format's digit raised, which is the whole upgrade."""
    if _tables(head, 0, len(head)).get("format") == FORMAT:
        return None
    # The head may have comments and keys of the player's own, so each candidate is tried.
    for found in re.finditer(_DIGIT_VALUE, head):
        trial = b"%b%d%b" % (head[: found.end() - 1], FORMAT, head[found.end() :])
        with suppress(_Unreadable):
            if _tables(trial, 0, len(trial)).get("format") == FORMAT:
                return trial
    raise Refusal("To play on in this campaign, write its format as a plain digit.")


def decode(data: bytes) -> Reading:
    bounds = entry_blocks.bounds(data)
    entries: list[Entry] = []
    damage = None
    with _collector_paused():
        try:
            entries.extend(_entries(data, bounds))
        except _Unreadable as fault:
            damage = _damage(data, fault)
        while True:
            try:
                return Reading(_replayed(entries), bounds[-1], damage)
            except Inconsistent as fault:
                entries = [entry for entry in entries if entry.number < fault.number]
                damage = _damage(data, _Unreadable(bounds[len(entries)], str(fault)))


def read_block(block: entry_blocks.Block) -> Entry | None:
    """Read one entry by itself, if it can be read."""
    try:
        return _parse(block.data, 0, len(block.data), 1)[0]
    except _Unreadable:
        return None


@contextmanager
def _collector_paused() -> Iterator[None]:
    """Pause garbage collection, as reading makes many objects and no cycles."""
    running = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if running:
            gc.enable()


def _damage(data: bytes, fault: _Unreadable) -> Damage:
    line = data.count(b"\n", 0, fault.offset) + 1 + fault.lines_on
    return Damage(line, single_line(fault.cause)[:300])


def _replayed(entries: list[Entry]) -> History:
    history = History(entries)
    if history.undone:  # These are tried now, as it would be too late once a redo was saved.
        History([*history.standing, *reversed(history.undone)])
    return history


def _entries(data: bytes, bounds: list[int]) -> Iterator[Entry]:
    _check_head(data, bounds)
    validator, last = EntryValidator({}), 0
    for start, entry in _batches(data, bounds):
        if entry.number <= last:
            raise _Unreadable(start, f"entry {entry.number} comes after entry {last}, {_PARTED}")
        try:
            validator.check(entry)
        except InvalidEntry as fault:
            raise _Unreadable(start, f"in entry {entry.number}, {fault}") from fault
        last = entry.number
        yield entry


def _check_head(data: bytes, bounds: list[int]) -> None:
    if not bounds[-1]:
        raise _Unreadable(0, "the file is empty", 0)
    head = _tables(data, 0, bounds[0])
    number = head.get("format")
    if type(number) is not int or number < 1:
        if len(bounds) > 1:
            raise _Unreadable(
                0, f"a line such as “format = {FORMAT}” must come before the entries", 0
            )
        raise Refusal("This isn't a nightbany campaign: it doesn't start with a format number.")
    if number > FORMAT:
        raise NewerFormat(
            f"This campaign is in format {number}, from a newer nightbany. Upgrade to open it."
        )
    if "entry" in head:
        raise _Unreadable(0, "the first entry must start with a header such as [entry.1]", 0)


def _batches(data: bytes, bounds: list[int]) -> Iterator[tuple[int, Entry]]:
    for first in range(0, len(bounds) - 1, _BATCH):
        batch = bounds[first : first + _BATCH + 1]
        try:
            entries = _parse(data, batch[0], batch[-1], len(batch) - 1)
        except _Unreadable:
            # One at a time, to keep all that comes before the fault and to find its line.
            for start, end in pairwise(batch):
                yield start, _parse(data, start, end, 1)[0]
        else:
            yield from zip(batch, entries, strict=False)


def _parse(data: bytes, start: int, end: int, expected: int) -> list[Entry]:
    try:
        raw = _tables(data, start, end).get("entry", {})
        tables = msgspec.convert(raw, dict[int, dict[str, Any]], str_keys=True)
        if len(tables) != expected:
            numbers = " and ".join(map(str, list(tables)[:2]))
            raise _Unreadable(start, f"entries {numbers} run together, with no header between")
        for number, table in tables.items():
            if "end" not in table:
                raise _Unreadable(start, f"entry {number} has lost its closing mark")
            # Format 1 gave no number here, so any other value is a key of the player's own.
            written = table["format"] if table.get("format") in range(2, FORMAT + 1) else 1
            for migrate in MIGRATIONS[int(written) - 1 :]:
                migrate(table)
            table["number"] = number
        return [CODEC.read(table, Entry) for table in tables.values()]
    except msgspec.ValidationError as error:
        cause = str(error).replace("`$.", "`")
        raise _Unreadable(start, f"in the entry that starts there: {cause}") from error


def _tables(data: bytes, start: int, end: int) -> dict[str, Any]:
    try:
        # A piece ends just before a line feed, so a Windows line end would be left in half.
        text = data[start:end].decode().removeprefix("\ufeff").removesuffix("\r")
        tables = rtoml.loads(text)
    except UnicodeDecodeError as error:
        cause = "it isn't UTF-8; save it again as UTF-8"
        raise _Unreadable(start + error.start, cause, 0) from error
    except ValueError as error:
        line, cause = toml_fault(error, text)
        cause = f"its text is broken, perhaps by a lost quote mark or bracket ({cause})"
        if "\n<<<<<<<" in text:
            cause = f"it holds git's conflict markers, {_PARTED}"
        raise _Unreadable(start, cause, max(line - 1, 0)) from error
    # Typed lines are cleaned on their way in, but a save may come from anywhere.
    plain = "\t" not in text and (
        text.isascii() or text.replace("\n", "").replace("\r", "").isprintable()
    )
    cleaned: dict[str, Any] = tables if plain and not _ODD_ESCAPE.search(text) else _clean(tables)
    return cleaned


def _clean(value: Any) -> Any:
    if isinstance(value, dict):
        return {clean(key): _clean(each) for key, each in value.items()}
    if isinstance(value, list):
        return list(map(_clean, value))
    return clean(value) if isinstance(value, str) else value
