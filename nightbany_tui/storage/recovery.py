"""The way back from a damaged save. The damaged file is never touched."""

from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from nightbany_tui.engine.history import History
from nightbany_tui.rules.refusal import Refusal
from nightbany_tui.storage.files import unused
from nightbany_tui.storage.folder import title_of
from nightbany_tui.storage.keeping import backups
from nightbany_tui.storage.save_file import SaveFile, create


class Recovered(NamedTuple):
    path: Path
    words: str


def recover(path: Path) -> Recovered:
    """A copy of all that comes before the damage, or of a backup if one holds more."""
    sources: list[tuple[str, History]] = []
    for source in (path, *reversed(backups(path))):
        with suppress(Refusal):
            save = SaveFile(source)
            history = save.load()
            if source == path and not save.damage:
                return Recovered(path, f"{title_of(path)} isn't damaged.")
            sources.append(("before the damage" if source == path else "a backup", history))
    if not sources:
        raise Refusal(f"Nothing can be read from {path.name}, and it has no backup.")
    origin, history = max(sources, key=lambda source: len(source[1].entries))
    copy = create(unused(path.with_stem(f"{path.stem} (recovered)")), history.entries)
    return Recovered(
        copy,
        f"Made “{title_of(copy)}” from {origin}, up to entry {history.next_number - 1}. "
        f"{path.name} is as it was.",
    )
