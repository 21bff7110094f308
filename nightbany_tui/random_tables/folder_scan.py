"""The files under the player's folders that could hold tables or notes."""

import os
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from nightbany_tui.support.text import clean

MARKDOWN = (".md", ".markdown")
SUFFIXES = (*MARKDOWN, ".txt", ".table", ".csv", ".tsv", ".json")
_SKIPPED = (".", "~$", "node_modules")  # Excel keeps its locks in files that start "~$".


class FoundFile(NamedTuple):
    path: Path
    place: str  # Its path from the player's folder.
    root: str  # The name of that folder.


def walk(folders: Sequence[Path], problems: list[str]) -> Iterator[FoundFile | None]:
    """Yield each file, with None for a pause. Folders that can't be read join `problems`."""
    visited = set()
    waiting = [FoundFile(folder, "", folder.name) for folder in reversed(folders)]
    while waiting:
        folder, place, root = waiting.pop()
        files: list[str] = []
        inner: list[str] = []
        try:
            # A link can lead back up, or to a folder that is also reached another way.
            if (real := folder.resolve()) in visited:
                continue
            visited.add(real)
            with os.scandir(folder) as entries:
                for entry in entries:
                    if not entry.name.startswith(_SKIPPED):
                        if _is_folder(entry):
                            inner.append(entry.name)
                        elif entry.name.lower().endswith(SUFFIXES):
                            files.append(entry.name)
                    yield None
        except FileNotFoundError:
            continue  # The data folder has no tables until the player adds some.
        except (OSError, RuntimeError) as error:
            problems.append(clean(f"{folder}: {getattr(error, 'strerror', error)}."))
        for name in sorted(files):
            yield FoundFile(folder / name, place + name, root)
        for name in sorted(inner, reverse=True):
            waiting.append(FoundFile(folder / name, f"{place}{name}/", root))
            yield None


def _is_folder(entry: os.DirEntry[str]) -> bool:
    try:
        return entry.is_dir()
    except OSError:
        return False  # A link to itself.
