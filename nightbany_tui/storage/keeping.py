"""What is kept for a campaign outside its save: backups, and the line not yet sent."""

import shutil
from contextlib import suppress
from pathlib import Path
from zlib import crc32

from nightbany_tui.rules.text import clean
from nightbany_tui.storage.files import explained
from nightbany_tui.storage.folder import home

BACKUPS = 5


def keeping(save: Path) -> Path:
    """Named by the whole path as well, as two folders may hold saves of one name."""
    return home() / "backups" / f"{save.stem} {crc32(bytes(save.resolve())):08x}"


def backups(save: Path) -> list[Path]:
    """Oldest first."""
    return sorted(keeping(save).glob("[0-9]*.toml"))


def back_up(save: Path) -> None:
    """Copy the save, unless it is the size of the latest copy, and drop the oldest."""
    folder, earlier = keeping(save), backups(save)
    with explained("back up", save):
        if earlier and earlier[-1].stat().st_size == save.stat().st_size:
            return
        folder.mkdir(parents=True, exist_ok=True)
        number = int(earlier[-1].stem[:6]) + 1 if earlier else 1
        # Under another name until it is whole, so that half a backup is never taken for one.
        shutil.copyfile(save, folder / "partial").replace(folder / f"{number:06}.toml")
        for old in earlier[: 1 - BACKUPS]:
            old.unlink()


def read_draft(save: Path) -> str:
    try:
        return clean((keeping(save) / "unsent.txt").read_text("utf-8", errors="ignore"))
    except OSError:
        return ""


def write_draft(save: Path, text: str) -> None:
    # A draft that can't be kept is no reason to stop someone typing.
    with suppress(OSError):
        (folder := keeping(save)).mkdir(parents=True, exist_ok=True)
        (partial := folder / "unsent.partial").write_text(text, "utf-8")
        partial.replace(folder / "unsent.txt")
