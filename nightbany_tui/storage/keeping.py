"""What is kept for a campaign outside its save: backups, and the line not yet sent."""

import filecmp
import shutil
from contextlib import suppress
from pathlib import Path

from nightbany_tui.rules.text import clean
from nightbany_tui.storage.files import explained
from nightbany_tui.storage.folder import keeping

BACKUPS = 5


def backups(save: Path) -> list[Path]:
    """Oldest first."""
    with explained("read", folder := keeping(save)):
        return sorted(folder.glob("[0-9]" * 6 + ".toml"))


def back_up(save: Path) -> None:
    """Copy the save, unless the latest copy is the same, and drop the oldest."""
    with explained("back up", save):
        folder, earlier = keeping(save), backups(save)
        if earlier and filecmp.cmp(earlier[-1], save, shallow=False):
            return
        folder.mkdir(parents=True, exist_ok=True)
        number = int(earlier[-1].stem) + 1 if earlier else 1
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
        (partial := folder / "unsent.partial").write_text(text, "utf-8", errors="ignore")
        partial.replace(folder / "unsent.txt")
