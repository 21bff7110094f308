"""The files and folders that a half-typed path could mean."""

import os
from contextlib import suppress
from itertools import islice

from nightbany_tui.rules.refusal import Refusal
from nightbany_tui.rules.text import fold
from nightbany_tui.storage.paths import read_path

_MOST_READ = 1_000  # A folder is looked through at every key.


def paths_from(typed: str, suffixes: tuple[str, ...]) -> list[str]:
    """Folders end in a slash. Hidden ones are offered only once their dot is typed."""
    start = os.path.basename(typed)  # noqa: PTH119 - Path would drop a closing slash.
    folder = typed.removesuffix(start)
    found = []
    with suppress(OSError, Refusal), os.scandir(read_path(folder)) as entries:
        for entry in islice(entries, _MOST_READ):
            name = entry.name
            if (
                fold(name).startswith(fold(start))
                and name.isprintable()
                and (start or name[0] != ".")
            ):
                if entry.is_dir():
                    found.append(f"{folder}{name}/")
                elif name.lower().endswith(suffixes):
                    found.append(folder + name)
    return sorted(found, key=fold)
