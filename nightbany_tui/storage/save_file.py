"""One campaign's file: its lock, its appends, and what to do when it changes under us."""

import os
from pathlib import Path

from nightbany_tui.engine.events import Entry
from nightbany_tui.engine.history import History
from nightbany_tui.rules.refusal import Refusal
from nightbany_tui.storage.files import explained, read_bytes, real, unused, write_new
from nightbany_tui.storage.lock import Lock
from nightbany_tui.storage.save_format import HEAD, Damage, Reading, decode, encode, length_through

LARGEST_SAVE = 512 * 1024 * 1024


def create(path: Path, entries: list[Entry] | None = None) -> Path:
    return write_new(path, HEAD.encode() + b"".join(map(encode, entries or ())))


class SaveFile:
    """Anyone may read. Only the holder of the lock writes."""

    def __init__(self, path: Path) -> None:
        self.path = real(path)
        self.notices: list[str] = []
        self.damage: Damage | None = None
        self.obstacle = ""  # Why the lock was given up, if it was not for damage.
        self._lock: Lock | None = None
        self._data = bytearray()  # Our side of the story, should the file be lost or replaced.
        self._stamp: tuple[int, ...] = ()

    @property
    def writable(self) -> bool:
        return self._lock is not None

    def lock(self) -> None:
        self._lock = Lock(self.path)

    def close(self) -> None:
        if self._lock:
            self._lock.release()
            self._lock = None

    def load(self) -> History:
        stamp, data, reading = self._read()
        self.damage = reading.damage
        if reading.damage:
            self.close()
        try:
            self._accept(stamp, data, reading)
        except Refusal as refusal:
            self.obstacle = f"The last entry was never finished, and can't be set aside. {refusal}"
            self.close()
        return reading.history

    def append(self, entry: Entry) -> None:
        """On disk before it returns. If it fails, the file is as it was."""
        data = encode(entry)
        with explained("save to", self.path), self.path.open("r+b", buffering=0) as file:
            length = file.seek(0, os.SEEK_END)
            if length + len(data) > LARGEST_SAVE:  # Any larger, and it would never open again.
                raise Refusal(f"The save is at its limit of {LARGEST_SAVE // 2**20} MB.")
            try:
                unwritten = memoryview(data)
                while unwritten:
                    unwritten = unwritten[file.write(unwritten) :]
                os.fsync(file.fileno())
            except OSError:
                # Should this fail too, `catch_up` will find the remains and set them aside.
                file.truncate(length)
                raise
            self._stamp = _stamp(os.fstat(file.fileno()))
        self._data += data

    def copy_to(self, path: Path, last: int) -> None:
        """A new save that is this one as far as entry `last`."""
        data = read_bytes(self.path, LARGEST_SAVE)
        write_new(path, data[: length_through(data, last)])

    def has_changed(self) -> bool:
        with explained("read", self.path):
            return self.path.exists() and _stamp(self.path.stat()) != self._stamp

    def catch_up(self, ours: History) -> History | None:
        """The file's history, if another program has changed it since we last looked."""
        with explained("read", self.path):
            if not self.path.exists():
                write_new(self.path, bytes(self._data))
                self._stamp = _stamp(self.path.stat())
                self.notices.append("The save had been deleted, so it was written out again.")
        if not self.has_changed():
            return None
        try:
            stamp, data, reading = self._read()
            if reading.damage:
                raise Refusal(damage_words(self.path, reading.damage))
        except Refusal as refusal:
            raise Refusal(
                f"{refusal} Play up to now is safe in {self._keep_ours().name}."
            ) from None
        if data == self._data:  # Only touched, as sync tools and failed writes do.
            self._stamp = stamp
            return None
        theirs = {(entry.number, entry.at) for entry in reading.history.entries}
        notice = "The save was changed outside this window, and has been reloaded."
        if not all((entry.number, entry.at) in theirs for entry in ours.entries):
            notice = (
                "The save was replaced by one that lacks some of this window's play. "
                f"That play is kept in {self._keep_ours().name}."
            )
        self._accept(stamp, data, reading)
        self.notices.append(notice)
        return reading.history

    def _read(self) -> tuple[tuple[int, ...], bytes, Reading]:
        with explained("read", self.path):
            stamp = _stamp(self.path.stat())
        data = read_bytes(self.path, LARGEST_SAVE)
        return stamp, data, decode(data)

    def _accept(self, stamp: tuple[int, ...], data: bytes, reading: Reading) -> None:
        if not self.writable:
            self._stamp = stamp
            return
        if tail := data[reading.whole :]:
            with explained("mend", self.path), self.path.open("r+b", buffering=0) as file:
                aside = write_new(unused(self._beside("unfinished", ".txt")), tail)
                file.truncate(reading.whole)
                stamp = _stamp(os.fstat(file.fileno()))
            self.notices.append(
                f"The last entry was never finished. It is set aside in {aside.name}."
            )
        self._stamp = stamp
        self._data = bytearray(memoryview(data)[: reading.whole])

    def _keep_ours(self) -> Path:
        """Written once, however many lines are then refused."""
        copy = self._beside("conflict", ".toml")
        with explained("read", copy):
            for earlier in copy.parent.iterdir():
                if earlier.name.startswith(copy.stem) and earlier.read_bytes() == self._data:
                    return earlier
        return write_new(unused(copy), bytes(self._data))

    def _beside(self, label: str, suffix: str) -> Path:
        return self.path.with_name(f"{self.path.stem} ({label}){suffix}")


def damage_words(path: Path, damage: Damage) -> str:
    return f"{path.name} is damaged at line {damage.line}: {damage.cause.rstrip('.')}."


def _stamp(status: os.stat_result) -> tuple[int, ...]:
    return status.st_ino, status.st_size, status.st_mtime_ns
