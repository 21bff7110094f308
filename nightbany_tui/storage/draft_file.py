"""The line not yet sent, which is kept with a campaign's backups."""

from contextlib import suppress
from pathlib import Path

from nightbany_tui.storage.backups import keeping
from nightbany_tui.support.text import clean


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
