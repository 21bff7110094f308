"""The files under the player's folders that could hold tables or notes."""

import os
import unicodedata
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from nightbany_tui.support.text import clean
from nightbany_tui.support.vault_manifest import MANIFEST, read_manifest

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
    exported: set[Path] = set()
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
            exported.update(_exported_to(folder))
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
            ours = folder / unicodedata.normalize("NFC", name) in exported
            yield None if ours else FoundFile(folder / name, place + name, root)
        for name in sorted(inner, reverse=True):
            waiting.append(FoundFile(folder / name, f"{place}{name}/", root))
            yield None


def _exported_to(folder: Path) -> Iterator[Path]:
    """Yield the files of a vault that nightbany wrote here. The player's own are still read."""
    yield folder / MANIFEST
    with suppress(ValueError):
        if manifest := read_manifest(folder):
            yield from (folder / note for note in manifest.notes)


def _is_folder(entry: os.DirEntry[str]) -> bool:
    try:
        return entry.is_dir()
    except OSError:
        return False  # A link to itself.
