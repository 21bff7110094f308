"""The way back from a damaged save. The damaged file is never touched."""

from contextlib import suppress
from datetime import datetime
from pathlib import Path
from typing import NamedTuple

from msgspec import ValidationError

from nightbany_tui.engine.events import Entry
from nightbany_tui.engine.history import History, Inconsistent
from nightbany_tui.engine.reducer import reduce
from nightbany_tui.rules.refusal import Refusal
from nightbany_tui.storage.files import explained, read_bytes, unused
from nightbany_tui.storage.folder import title_of
from nightbany_tui.storage.keeping import backups
from nightbany_tui.storage.save_file import LARGEST_SAVE, create
from nightbany_tui.storage.save_format import NewerFormat, decode, headed, legible
from nightbany_tui.storage.soundness import Inspector, Unsound

_MOST_LISTED = 10


class Recovered(NamedTuple):
    path: Path
    words: str


def recover(path: Path) -> Recovered:
    """A copy with every entry that can be read, and the gaps filled from backups."""
    with explained("read", path):
        data = read_bytes(path, LARGEST_SAVE) if path.exists() else b""
    sound = _is_sound(data)
    own = list(legible(data))
    versions = _versions(own, path)
    entries = _playable(versions)
    if sound and len(entries) <= len(own):
        return Recovered(path, f"{title_of(path)} isn't damaged.")
    if not entries:
        raise Refusal(f"No entry can be read from {path.name}, or from a backup of it.")
    with explained("write in", path.parent):
        copy = create(unused(path.with_stem(f"{path.stem} (recovered)")), entries)
    read = set(map(id, own))
    restored = [entry.number for entry in entries if id(entry) not in read]
    lost = (headed(data) | versions.keys()) - {entry.number for entry in entries}
    share = (
        f"{len(entries):,} of the {len(entries) + len(lost):,} entries" if lost else "every entry"
    )
    words = [f"Made “{title_of(copy)}”, with {share}."]
    words += [f"From a backup: {_listed(restored)}."] if restored else []
    words += [f"Left out: {_listed(sorted(lost))}."] if lost else []
    if twice := len(own) - len({entry.number for entry in own}):
        words.append(f"Left out for repeating another's number: {twice:,}.")
    words += [f"{path.name} is as it was."] if data else []
    return Recovered(copy, " ".join(words))


def _is_sound(data: bytes) -> bool:
    try:
        return not decode(data).damage
    except NewerFormat:
        raise
    except Refusal:
        return False


def _versions(own: list[Entry], path: Path) -> dict[int, list[Entry]]:
    """Each entry by number: as the save has it, then as each backup does, newest first."""
    versions: dict[int, list[Entry]] = {}
    times: dict[int, datetime | None] = {}

    def add(entries: list[Entry]) -> None:
        for entry in entries:
            versions.setdefault(entry.number, []).append(entry)
            times.setdefault(entry.number, entry.at)

    add(own)
    for backup in reversed(backups(path)):
        with suppress(Refusal):
            entries = decode(read_bytes(backup, LARGEST_SAVE)).history.entries
            # A backup may be of play that parted from this, or of an older campaign of this name.
            if all(times.get(entry.number, entry.at) == entry.at for entry in entries):
                add(entries)
    return versions


def _playable(versions: dict[int, list[Entry]]) -> list[Entry]:
    """An entry that depends on a lost one is lost with it."""
    history = History()
    for number in sorted(versions.keys() - {0}):
        for entry in versions[number]:
            with suppress(Unsound, Inconsistent, KeyError, ValidationError):
                Inspector(history.made).check(entry)
                reduce(history.state, entry.events)
                history.add(entry)
                break
    return history.entries


def _listed(numbers: list[int]) -> str:
    more = f" and {len(numbers) - _MOST_LISTED:,} more" if len(numbers) > _MOST_LISTED else ""
    noun = "entry" if len(numbers) == 1 else "entries"
    return f"{noun} {', '.join(map(str, numbers[:_MOST_LISTED]))}{more}"
