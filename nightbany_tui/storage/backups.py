"""A save's backups: a mirror that grows with each line, and the last few mirrors that it replaced.

A sync tool may share the whole data folder, so each computer has a mirror of its own.
"""

import os
import sys
from contextlib import suppress
from pathlib import Path
from zlib import crc32

from nightbany_tui.storage.data_folder import home
from nightbany_tui.storage.entry_blocks import Identity, blocks
from nightbany_tui.storage.files import explained, patiently, real
from nightbany_tui.storage.save_bytes import SaveBytes

EARLIER_VERSIONS = 5
MOST_MIRRORS = 4

_NUMBERED = "[0-9]" * 6 + ".toml"
_MIRRORS = "latest-*.toml"
_OWNER = "save.txt"  # Says which save the folder is for.
_CHUNK = 2**16


def keeping(save: Path) -> Path:
    """Return the folder of a save's backups. The sum tells apart two saves of one name."""
    return home() / "backups" / f"{real(save).stem} {crc32(_address(save)):08x}"


def backups(save: Path) -> list[Path]:
    """List a save's backups, oldest first, even if it has been moved since they were made."""
    with explained("read the backups of", save):
        return _versions(_folder_of(save))


def own_mirror(save: Path) -> Path:
    """Return where this computer's mirror of a save is, or would be."""
    return _folder_of(save) / _own_mirror_name()


def missing_saves(since: float = 0) -> list[Path]:
    """List the saves, played on since a given time, that have gone though their folder hasn't."""
    found = []
    for folder in _folders():
        with suppress(OSError):
            save = _owner(folder)
            gone = save and save.parent.is_dir() and not save.exists() and _origin(folder)
            if save and gone and _versions(folder)[-1].stat().st_mtime >= since:
                found.append(save)
    return found


def move_backups(folder: Path, save: Path) -> None:
    """Give a folder of backups to `save`. Any that it has already become the older versions."""
    target = keeping(save)
    if folder.is_dir() and not (target.exists() and target.samefile(folder)):
        target.mkdir(exist_ok=True)
        for mirror in target.glob(_MIRRORS):
            _retire(mirror, target)
        for file in sorted(folder.iterdir()):
            if file.match(_NUMBERED):
                _retire(file, target)
            else:
                file.replace(target / file.name)
        folder.rmdir()
    if target.is_dir() and _owner(target) != real(save):
        (target / _OWNER).write_bytes(_address(save))


def claim_backups(save: Path) -> None:
    """Take over the backups that a save had under an earlier name or place."""
    move_backups(_folder_of(save), save)


class Mirror:
    """This computer's copy of one save. Its methods raise OSError."""

    def __init__(self, save: Path) -> None:
        self._save = save
        self._folder = keeping(save)
        self._path = self._folder / _own_mirror_name()

    def unless_within(self, data: SaveBytes) -> bytes:
        """Read the latest backup; or return nothing, if `data` is that or carries on from it."""
        latest = _versions(self._folder)[-1:]
        return latest[0].read_bytes() if latest and not data.starts_with(latest[0]) else b""

    def restart(self, data: SaveBytes) -> None:
        """Become a copy of `data`. What was here is kept as an earlier version."""
        if self._path.exists() and not data.starts_with(self._path):
            _retire(self._path, self._folder)
        self.extend(data)

    def extend(self, data: SaveBytes) -> None:
        """Add the part of `data` that is new.

        It isn't flushed: a kill can't lose it, and the save itself is proof against a power cut.
        """
        if not self._path.exists():
            self._folder.mkdir(parents=True, exist_ok=True)
            (self._folder / _OWNER).write_bytes(_address(self._save))
            for oldest in _mirrors(self._folder)[: 1 - MOST_MIRRORS]:
                _retire(oldest, self._folder)
        with patiently(lambda: self._path.open("ab")) as file:
            file.write(data.since(file.tell()))


def computer_name() -> str:
    if sys.platform == "win32":  # `platform.node` looks up much else there, slowly.
        return os.environ.get("COMPUTERNAME", "")
    return os.uname().nodename


def _own_mirror_name() -> str:
    return _MIRRORS.replace("*", f"{crc32(os.fsencode(computer_name())):08x}")


def _address(save: Path) -> bytes:
    """Name a save from the data folder if it is inside, so that they can move together."""
    save, top = real(save), real(home())
    inside = save.is_relative_to(top)
    return os.fsencode(save.relative_to(top).as_posix() if inside else save)


def _folders() -> list[Path]:
    return sorted((home() / "backups").glob("* " + "[0-9a-f]" * 8))


def _owner(folder: Path) -> Path | None:
    record = folder / _OWNER
    return real(home()) / os.fsdecode(record.read_bytes()) if record.exists() else None


def _mirrors(folder: Path) -> list[Path]:
    """List other computers' mirrors, oldest first, and then this one's."""
    own = _own_mirror_name()
    return sorted(folder.glob(_MIRRORS), key=lambda each: (each.name == own, each.stat().st_mtime))


def _versions(folder: Path) -> list[Path]:
    return [*sorted(folder.glob(_NUMBERED)), *_mirrors(folder)]


def _folder_of(save: Path) -> Path:
    """Find a save's own folder; or else one that has lost its save, and has the same first entry.

    If the save has no entry left to go by, the same name will do.
    """
    if (own := keeping(save)).is_dir():
        return own
    save = real(save)
    first = _first_entry(save) if save.is_file() else None
    # A folder with no record of its owner is named by the sum of the save's full path.
    if (by_path := own.with_name(f"{save.stem} {crc32(bytes(save)):08x}")).is_dir():
        return by_path
    found = []
    for folder in _folders():
        owner, named = _owner(folder), folder.name[:-9] == save.stem
        free = not owner.exists() or (save.exists() and owner.samefile(save)) if owner else named
        if free and (origin := _origin(folder)) and (origin == first if first else named):
            found.append((named, _versions(folder)[-1].stat().st_mtime, folder))
    return max(found)[-1] if found else own


def _origin(folder: Path) -> Identity | None:
    return next(filter(None, map(_first_entry, reversed(_versions(folder)))), None)


def _first_entry(path: Path) -> Identity | None:
    with path.open("rb") as file:
        return next((block.identity for block in blocks(file.read(_CHUNK))), None)


def _retire(file: Path, folder: Path) -> None:
    """Make a file the newest of a folder's earlier versions, and drop the oldest."""
    earlier = sorted(folder.glob(_NUMBERED))
    number = int(earlier[-1].stem) + 1 if earlier else 1
    patiently(lambda: file.replace(folder / f"{number:06}.toml"))
    for old in earlier[: 1 - EARLIER_VERSIONS]:
        old.unlink()
