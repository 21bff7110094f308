"""One campaign's file: its lock, its appends, and what to do when it changes under us."""

import os
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from nightbany_tui.engine.log.history import History, Inconsistent
from nightbany_tui.engine.model.events import Entry
from nightbany_tui.engine.model.state import State
from nightbany_tui.storage.backups import Mirror, backups, claim_backups
from nightbany_tui.storage.checkpoint import (
    WORTH_WRITING,
    Checkpoint,
    read_checkpoint,
    write_checkpoint,
)
from nightbany_tui.storage.entry_blocks import blocks, bounds, identities, length_through, through
from nightbany_tui.storage.files import (
    explained,
    flush,
    patiently,
    read_bytes,
    real,
    unused,
    write_new,
)
from nightbany_tui.storage.lock import Lock
from nightbany_tui.storage.save_bytes import SaveBytes
from nightbany_tui.storage.save_format import (
    Damage,
    NewerFormat,
    Reading,
    decode,
    encode,
    encode_save,
    read_block,
    upgraded_head,
)
from nightbany_tui.storage.validation import EntryValidator, InvalidEntry
from nightbany_tui.support.refusal import Refusal
from nightbany_tui.support.text import count

LARGEST_SAVE = 512 * 1024 * 1024
RELOADED = "The save was changed outside this window, and has been reloaded."
TRY_AGAIN = "The save has just been changed outside this window. Try that again."

Stamp = tuple[int, ...]


class Loss(str):
    """A notice that a save lacks some play, which recovering that save will bring back."""

    save: Path

    def __new__(cls, words: str, save: Path) -> "Loss":
        notice = super().__new__(cls, words)
        notice.save = save
        return notice


def create(path: Path, entries: list[Entry] | None = None) -> Path:
    return start_save(path, encode_save(entries or ()))


def start_save(path: Path, data: bytes) -> Path:
    """Write a new campaign, so that it isn't taken for a stale copy of one that had its name."""
    write_new(path, data)
    with suppress(OSError):  # Opening it tries again, and says what is wrong.
        Mirror(path).restart(SaveBytes(data))
    return path


def beside(save: Path, label: str, suffix: str = ".toml") -> Path:
    return save.with_name(f"{save.stem} ({label}){suffix}")


def copies(save: Path, label: str) -> list[Path]:
    """List the campaigns that were made from a save under this label, such as "conflict"."""
    stem = beside(save, label).stem
    with explained("read", save.parent):
        found = (each for each in save.parent.glob("*.toml") if each.name.startswith(stem))
        return sorted(filter(Path.is_file, found))


def recovery_advice(campaign: Path | str) -> str:
    return f'`nightbany recover "{campaign}"` makes a playable copy.'


class SaveFile:
    """Anyone may read. Only the holder of the lock writes.

    All that the writer reads or appends also goes to a mirror. Before the mirror lets go of any
    entry that the save lacks, it is written out as a campaign of its own.
    """

    def __init__(self, path: Path) -> None:
        self.path = real(path)
        self.notices: list[str] = []
        self.damage: Damage | None = None
        self.obstacle = ""  # Why the lock was given up, if it was not for damage.
        self._lock: Lock | None = None
        self._mirror: Mirror | None = None
        self._data = SaveBytes()  # Our side of the story, even if the mirror can't be written.
        self._known: Checkpoint | None = None  # The save as it was last read, if it was sound.
        self._checkpointed = 0  # How many of its bytes the checkpoint covers.
        self._stamp: Stamp = ()

    @property
    def writable(self) -> bool:
        return self._lock is not None

    def lock(self) -> None:
        self._lock = Lock(self.path)

    def close(self) -> None:
        if self._lock:
            self._lock.release()
            self._lock = None

    def load(self, *, compare: bool = False) -> History:
        """Read the save. With `compare`, a reader is told if it lacks play, as a writer is."""
        stamp, known, unfinished = self._resume() or self._read_whole()
        if self.damage:
            self.close()
        if not self._stamp:  # Once it is open, writing one would hold up a result.
            self._write_checkpoint_if_due(known)
        self._known = None if self.damage else known
        if self.writable:
            try:
                self._accept(stamp, known.data, unfinished)
                return known.history
            except Refusal as refusal:
                self.obstacle = f"The save needs putting in order before play. {refusal}"
                self.close()
        self._stamp = stamp
        if compare and not self.damage:
            self._compare(known.data)
        return known.history

    def follow(self, add: Callable[[Entry], None]) -> bool:
        """Pass the entries that another window has appended to `add`, which adds to the history.

        Return False if the save has changed in any other way, and so has to be loaded again.
        """
        with suppress(OSError), self.path.open("rb") as file:
            stamp = _stamp(os.fstat(file.fileno()))
            known = self._known
            if not (known and stamp[0] == self._stamp[0] and stamp[1] > self._stamp[1]):
                return False  # Only the same file, made longer, can have been appended to.
            if known.data.ends_alike(file) and _read_on(known, file, add) is not None:
                self._stamp = stamp
                return True
        return False

    def refresh_checkpoint(self) -> None:
        """Bring the checkpoint up to date, if enough has been played to slow the next opening."""
        if len(self._data) - self._checkpointed >= WORTH_WRITING:
            # It is made from the file, never from play, so that it is just what reading would give.
            with suppress(Refusal):
                if resumed := self._resume() or (not self._checkpointed and self._read_whole()):
                    self._write_checkpoint_if_due(resumed[1])

    def append(self, entries: Sequence[Entry], state: State) -> None:
        """Put entries on disk before returning. If that fails, the file is as it was."""
        data = b"".join(encode(entry, state) for entry in entries)
        with (
            explained("save to", self.path),
            patiently(lambda: self.path.open("r+b", buffering=0)) as file,
        ):
            length = file.seek(0, os.SEEK_END)
            if length != len(self._data):
                raise Refusal(TRY_AGAIN)
            if length + len(data) > LARGEST_SAVE:  # Any larger, and it would never open again.
                raise Refusal(f"The save is at its limit of {LARGEST_SAVE // 2**20} MB.")
            self._upgrade(file)
            try:
                unwritten = memoryview(data)
                while unwritten:
                    unwritten = unwritten[file.write(unwritten) :]
                flush(file.fileno())
            except OSError:
                # Should this fail too, `catch_up` will find the remains and set them aside.
                file.truncate(length)
                raise
            self._stamp = _stamp(os.fstat(file.fileno()))
        self._data.extend(data)
        if self._mirror:
            with self._backing_up():
                self._mirror.extend(self._data)

    def _upgrade(self, file: BinaryIO) -> None:
        """If the save is in an older format, keep a copy of it, and raise its number."""
        if not (known := self._known) or not (head := upgraded_head(known.head)):
            return
        original = bytes(self._data)
        kept = write_new(unused(beside(self.path, "before upgrade", ".bak")), original)
        file.seek(0)
        file.write(head)
        flush(file.fileno())  # Before any new entry, which an older nightbany would call damage.
        file.seek(0, os.SEEK_END)
        self._data, self._checkpointed = SaveBytes(head + original[len(head) :]), 0
        self._known = known._replace(head=head, data=self._data)
        self.notices.append(f"The save is now in a newer format. The original is {kept.name}.")
        if self._mirror:
            with self._backing_up():
                self._mirror.restart(self._data)

    def copy_to(self, path: Path, last: int, ending: bytes = b"") -> None:
        """Make a new save that is this one as far as entry `last`, and then an `ending`."""
        data = read_bytes(self.path, LARGEST_SAVE)
        if ending and (head := upgraded_head(data[: length_through(data, 0)])):
            data = head + data[len(head) :]
        start_save(path, through(data, last) + ending)

    def outside_change(self) -> Stamp | None:
        """Return a mark of the file's present state, if it isn't as we left it."""
        try:
            stamp = _stamp(self.path.stat())
        except OSError:
            stamp = (0,)
        return None if stamp == self._stamp else stamp

    def has_changed(self) -> bool:
        with explained("read", self.path):
            return self.path.exists() and _stamp(self.path.stat()) != self._stamp

    def catch_up(self) -> History | None:
        """Return the file's history, if another program has changed it since we last looked."""
        if not self.outside_change():
            return None
        with explained("read", self.path):
            if not self.path.exists():
                write_new(self.path, bytes(self._data))
                self.notices.append("The save had been deleted, so it was written out again.")
        try:
            stamp, data = self._read()
            if self._data.same_as(data):  # Only touched, as sync tools and failed writes do.
                self._stamp = stamp
                return None
            if (reading := decode(data)).damage:
                raise Refusal(damage_words(self.path, reading.damage))
        except Refusal as refusal:
            kept = self._keep(bytes(self._data))
            raise Refusal(f"{refusal} Play up to now is safe in {kept.name}.") from None
        known = self._known = _checkpoint_of(data, reading)
        if not self._accept(stamp, known.data, data[reading.whole :]):
            self.notices.append(RELOADED)
        return reading.history

    def keep_if_replaced(self) -> None:
        """Keep any play that the file has lost since we last looked, and leave the file alone.

        The mirror stays as it is, so that the next opening says this again.
        """
        with suppress(Refusal):
            if self.writable and self.has_changed():
                self._keep_lost(bytes(self._data), self._read()[1])

    def _read(self) -> tuple[Stamp, bytes]:
        with explained("read", self.path):
            stamp = _stamp(self.path.stat())
        return stamp, read_bytes(self.path, LARGEST_SAVE)

    def _resume(self) -> tuple[Stamp, Checkpoint, bytes] | None:
        """Read on from the checkpoint, if it fits. The bytes are any unfinished last entry."""
        if known := read_checkpoint(self.path):
            with suppress(OSError), self.path.open("rb") as file:
                stamp, covered = _stamp(os.fstat(file.fileno())), len(known.data)
                if known.data.is_start_of(file):
                    unfinished = _read_on(known, file, known.history.add)
                    if unfinished is not None:
                        self.damage, self._checkpointed = None, covered
                        return stamp, known, unfinished
        return None

    def _read_whole(self) -> tuple[Stamp, Checkpoint, bytes]:
        stamp, data = self._read()
        try:
            reading = decode(data)
        except Refusal as refusal:
            if isinstance(refusal, NewerFormat) or not backups(self.path):
                raise
            raise Refusal(f"{refusal} It has a backup: {recovery_advice(self.path)}") from None
        self.damage, self._checkpointed = reading.damage, 0
        return stamp, _checkpoint_of(data, reading), data[reading.whole :]

    def _write_checkpoint_if_due(self, known: Checkpoint) -> None:
        if not self.damage and len(known.data) - self._checkpointed >= WORTH_WRITING:
            write_checkpoint(self.path, known)
            self._checkpointed = len(known.data)

    def _compare(self, data: SaveBytes) -> None:
        with suppress(OSError):
            lost = _count_lost(Mirror(self.path).unless_within(data), data)
            # The mirror is also ahead if another window has just played a line.
            if lost and not self.has_changed():
                self.notices.append(Loss(_loss_words(lost), self.path))

    def _accept(self, stamp: Stamp, whole: SaveBytes, unfinished: bytes) -> bool:
        """Carry on from the save's whole entries, and say whether they lacked any play."""
        ours = bytes(self._data)
        lost = bool(ours) and not bytes(whole).startswith(ours) and self._keep_lost(ours, whole)
        with self._backing_up():
            claim_backups(self.path)
            self._mirror = Mirror(self.path)
            if earlier := self._mirror.unless_within(whole):
                lost |= earlier != ours and self._keep_lost(earlier, whole)
                self._mirror.restart(whole)
            else:
                self._mirror.extend(whole)
        if unfinished:
            with explained("mend", self.path), self.path.open("r+b", buffering=0) as file:
                aside = write_new(unused(beside(self.path, "unfinished", ".txt")), unfinished)
                file.truncate(len(whole))
                stamp = _stamp(os.fstat(file.fileno()))
            self.notices.append(
                f"The last entry was never finished. It is set aside in {aside.name}."
            )
        self._stamp = stamp
        self._data = whole
        return lost

    @contextmanager
    def _backing_up(self) -> Iterator[None]:
        """If the mirror can't be written, say so and play on without it."""
        try:
            yield
        except OSError as error:
            self._mirror = None
            self.notices.append(
                f"Play is being saved, but not backed up: {error.strerror or error}. "
                "The backup catches up when the campaign is next opened."
            )

    def _keep_lost(self, earlier: bytes, data: bytes | SaveBytes) -> bool:
        """Keep `earlier` as a campaign if it has entries that `data` lacks, and say if it had."""
        if lost := _count_lost(earlier, data):
            words = f"{_loss_words(lost)} That play is kept in {self._keep(earlier).name}."
            self.notices.append(Loss(words, self.path))
        return bool(lost)

    def _keep(self, data: bytes) -> Path:
        """Write a conflict copy, unless there is one that holds all this already."""
        for copy in copies(self.path, "conflict"):
            if read_bytes(copy, LARGEST_SAVE).startswith(data):
                return copy
        return start_save(unused(beside(self.path, "conflict")), data)


def damage_words(path: Path, damage: Damage) -> str:
    return f"{path.name} is damaged at line {damage.line}: {damage.cause.rstrip('.')}."


def _checkpoint_of(data: bytes, reading: Reading) -> Checkpoint:
    whole = data[: reading.whole]
    return Checkpoint(whole[: length_through(whole, 0)], SaveBytes(whole), reading.history)


def _read_on(known: Checkpoint, file: BinaryIO, add: Callable[[Entry], None]) -> bytes | None:
    """Add the entries in the rest of a file, and return the bytes of any unfinished one.

    Return None if the rest is anything but sound entries. Only a whole reading can say why.
    """
    if os.fstat(file.fileno()).st_size > LARGEST_SAVE:
        return None
    rest = file.read()
    edges = bounds(rest)
    finished = rest[: edges[-1]]
    if rest[: edges[0]].strip(b"\n"):
        return None
    try:
        for block in blocks(rest):
            entry = read_block(block)
            if entry is None or entry.number < known.history.next_number:
                return None
            EntryValidator(known.history.made).check(entry)
            add(entry)
    except (InvalidEntry, Inconsistent):
        return None
    known.data.extend(finished)
    return rest[len(finished) :]


def _count_lost(earlier: bytes, data: bytes | SaveBytes) -> int:
    return len(identities(earlier) - identities(bytes(data))) if earlier else 0


def _loss_words(lost: int) -> str:
    return f"The save lacks {count(lost, 'entry')} that it once had."


def _stamp(status: os.stat_result) -> Stamp:
    return status.st_ino, status.st_size, status.st_mtime_ns
