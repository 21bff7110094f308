"""The files and folders that a half-typed path could mean."""

import os
import re
from contextlib import suppress
from itertools import islice

from nightbany_tui.engine.language.typed_paths import find_paths, path_slot, unescape
from nightbany_tui.engine.language.verbs import Place, Verb
from nightbany_tui.storage.paths import read_path
from nightbany_tui.support.patterns import lazy_pattern
from nightbany_tui.support.quoting import QUOTES, in_quotes
from nightbany_tui.support.refusal import Refusal
from nightbany_tui.support.text import fold
from nightbany_tui.ui.verb_traits import traits

_MOST_READ = 1_000  # A folder is looked through at every key.
_PLAIN_PATH = lazy_pattern(r"[-\w./~]+")


def complete_path(verb: Verb, text: str) -> tuple[int, list[str]] | None:
    """If a command's arguments end in a path, return where it starts, and what could replace it."""
    if not (slot := path_slot(verb)):
        return None
    for start, end, typed in find_paths(slot, text):
        if end == len(text):
            key = f"{slot.key}:" if slot.place is Place.OPTION else ""
            found = paths_from(unescape(re.sub(f"[{QUOTES}]", "", typed)), traits(verb).reads_files)
            return start, [
                key + (each if _PLAIN_PATH.fullmatch(each) else in_quotes(each)) for each in found
            ]
    return None


def paths_from(typed: str, suffixes: tuple[str, ...]) -> list[str]:
    """List the paths that start so. A hidden one is offered only once its dot is typed."""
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
