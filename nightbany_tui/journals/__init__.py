"""Journals written elsewhere, in Lonelog or plain Markdown, read into a campaign."""

from contextlib import suppress
from pathlib import Path

JOURNAL_SUFFIXES = (".md", ".markdown")


def is_journal(path: Path) -> bool:
    """Say whether a path means a Markdown file or a folder of them, rather than sheets."""
    with suppress(OSError):  # Reading it says what is wrong.
        if path.is_dir():
            return not Path(f"{path}.toml").is_file()
    return path.suffix.lower() in JOURNAL_SUFFIXES
