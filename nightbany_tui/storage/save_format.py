"""The save as TOML: a format number, then one appended entry for each line played."""

import re
from collections.abc import Iterator
from itertools import pairwise
from typing import Any, NamedTuple

import msgspec
import rtoml
import tomli_w

from nightbany_tui.engine.events import Entry
from nightbany_tui.engine.history import History, Inconsistent
from nightbany_tui.rules.refusal import Refusal

FORMAT = 1
HEAD = f"# A nightbany campaign. Each entry ends with its own closing mark.\nformat = {FORMAT}\n"

_HEADER = re.compile(rb"\n[ \t]*\[entry\.([0-9]{1,9})\]")
# The start of a header that was cut short, or the zeros that a power cut can leave.
_STUB = re.compile(rb"(\n\[(e(n(t(r(y(\.[0-9]*)?)?)?)?)?)?)?\x00*\Z")
_BATCH = 200  # Entries parsed at once, so that a large save never sits in memory as raw tables.


class Damage(NamedTuple):
    line: int
    cause: str


class Reading(NamedTuple):
    history: History
    whole: int  # The bytes before any unfinished last entry.
    damage: Damage | None = None  # If so, `history` holds all that came before it.


class _Unreadable(Exception):
    def __init__(self, offset: int, cause: str, lines_on: int = 0) -> None:
        self.offset = offset
        self.cause = cause
        self.lines_on = lines_on


def encode(entry: Entry) -> bytes:
    """It starts on a new line, as the file may end in a comment."""
    table = msgspec.to_builtins(entry)
    number = table.pop("number")
    return ("\n" + tomli_w.dumps({"entry": {str(number): {**table, "end": {}}}})).encode()


def decode(data: bytes) -> Reading:
    headers = [(found.start(), int(found[1])) for found in _HEADER.finditer(data)]
    whole = _whole_length(data, headers)
    starts = [start for start, _ in headers if start < whole]
    entries: list[Entry] = []
    damage = None
    try:
        entries.extend(_entries(data, [0, *starts, whole]))
    except _Unreadable as fault:
        damage = Damage(data.count(b"\n", 0, fault.offset) + 1 + fault.lines_on, fault.cause)
    while True:
        try:
            return Reading(History(entries), whole, damage)
        except Inconsistent as fault:
            start = next((start for start, number in headers if number == fault.number), 0)
            damage = Damage(data.count(b"\n", 0, start) + 2, str(fault))
            entries = [entry for entry in entries if entry.number < fault.number]


def _whole_length(data: bytes, headers: list[tuple[int, int]]) -> int:
    if headers:
        start, number = headers[-1]
        if not re.search(rb"\n[ \t]*\[entry\.%d\.end\]" % number, data[start:]):
            return start
    content = len(data.rstrip(b"\x00"))
    stub = _STUB.search(data, max(content - 32, 0))
    return stub.start() if stub else len(data)


def _entries(data: bytes, bounds: list[int]) -> Iterator[Entry]:
    head = _tables(data, bounds[0], bounds[1])
    _check_format(head.get("format"))
    last = 0
    for start, entry in _batches(data, bounds):
        if entry.number <= last:
            raise _Unreadable(start, f"entry {entry.number} comes after entry {last}", 1)
        last = entry.number
        yield entry


def _batches(data: bytes, bounds: list[int]) -> Iterator[tuple[int, Entry]]:
    for first in range(0, len(bounds) - 1, _BATCH):
        batch = bounds[first : first + _BATCH + 1]
        try:
            entries = _parse(data, batch[0], batch[-1])
            starts = batch[:-1] if first else batch[1:-1]
            found = list(zip(starts, entries, strict=True))
        except (_Unreadable, ValueError):
            # One at a time, to keep all that comes before the fault and to find its line.
            for start, end in pairwise(batch):
                yield from ((start, entry) for entry in _parse(data, start, end))
        else:
            yield from found


def _parse(data: bytes, start: int, end: int) -> list[Entry]:
    try:
        raw = _tables(data, start, end).get("entry", {})
        tables = msgspec.convert(raw, dict[int, dict[str, Any]], str_keys=True)
        for number, table in tables.items():
            if "end" not in table:
                raise _Unreadable(start, f"entry {number} has lost its closing mark", 1)
            table["number"] = number
        return [msgspec.convert(table, Entry) for table in tables.values()]
    except msgspec.ValidationError as error:
        raise _Unreadable(start, f"in the entry that starts here: {error}", 1) from error


def _tables(data: bytes, start: int, end: int) -> dict[str, Any]:
    try:
        # A piece ends just before a line feed, so a Windows line end would be left in half.
        return rtoml.loads(data[start:end].decode("utf-8-sig").removesuffix("\r"))
    except UnicodeDecodeError as error:
        raise _Unreadable(start + error.start, "it isn't UTF-8; save it again as UTF-8") from error
    except rtoml.TomlParsingError as error:
        line = re.search(r"line (\d+)", str(error))
        cause = re.sub(r" at line \d+ column \d+", "", str(error).strip().splitlines()[-1])
        raise _Unreadable(start, cause, int(line[1]) - 1 if line else 0) from error


def _check_format(number: object) -> None:
    if type(number) is not int or number < 1:
        raise Refusal("This isn't a nightbany campaign: it doesn't start with a format number.")
    if number > FORMAT:
        raise Refusal(
            f"This campaign is in format {number}, from a newer nightbany. Upgrade to open it."
        )
