"""The way back to play that a save has lost. The save itself is never touched."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import chain, islice, pairwise
from pathlib import Path
from typing import NamedTuple

from nightbany_tui.engine.log.history import History, Inconsistent
from nightbany_tui.storage.backups import backups, own_mirror
from nightbany_tui.storage.diverged_histories import EntryTree
from nightbany_tui.storage.entry_blocks import HEADER, Block, Identity, blocks, bounds, identities
from nightbany_tui.storage.files import explained, read_bytes, real, unused
from nightbany_tui.storage.folder import title_of
from nightbany_tui.storage.save_file import LARGEST_SAVE, SaveFile, beside, copies, start_save
from nightbany_tui.storage.save_format import HEAD, NewerFormat, read_block
from nightbany_tui.storage.validation import EntryValidator, InvalidEntry
from nightbany_tui.support.refusal import Refusal
from nightbany_tui.support.text import count

_MOST_LISTED = 10
_MOST_HISTORIES = 20
_SOME_LOST = "Some entries are lost, and may have hidden something: check your secrets."
_THIS_COMPUTERS = "That is the one this computer last had open."
_NONE_KNOWN_LOST = "If there was later play, it is missing, with any /hide in it."


class Recovered(NamedTuple):
    path: Path  # The campaign to open next.
    words: str


class Salvaged(NamedTuple):
    """What can be played of one history."""

    kept: dict[Identity, Block]
    lost: list[range]
    ending: str


def recover(path: Path) -> Recovered:
    """Make a campaign of each history in the save and its backups that isn't one already."""
    path = real(path)
    versions, tree = backups(path), EntryTree()
    unsure = "" if versions else " There is no backup to show whether it lacks any play."
    undamaged = Recovered(path, f"{title_of(path)} isn't damaged.{unsure}")
    # If the mirror couldn't be written, only the latest conflict copy has the play.
    conflicts = sorted(copies(path, "conflict"), key=lambda copy: copy.stat().st_mtime)
    others = (*reversed(versions), *conflicts[-1:])
    sound = _is_sound(path)
    if sound and all(map(_read(path).startswith, _readable(others))):
        return undamaged
    for backup in _readable(others):
        tree.add(backup)
    # The save is read last, so that a line played meanwhile can't seem to be lost from it.
    tree.add(data := _read(path), preferred=True)
    own = identities(data) if sound else set()
    branches = tree.histories()
    histories = _distinct(tree, islice(branches, _MOST_HISTORIES), own)
    if not histories and not sound:
        raise Refusal(f"No entry can be read from {path.name}, or from a backup of it.")
    if not histories:
        return undamaged

    homes = [_place(each, path) for each in histories]
    words = [f"There are {len(homes)} separate histories."] if len(homes) > 1 else []
    ours = _own_history(histories, path) if len(homes) > 1 else None
    for history, home in zip(histories, homes, strict=True):
        words += [home.words, _THIS_COMPUTERS] if history is ours else [home.words]
    if untried := next(branches, None):
        words.append(f"The save branches more than {_MOST_HISTORIES} ways. The rest are left out.")
    if tree.unplaced:
        words.append(
            f"From entry {min(tree.unplaced)}, two sides are mixed line by line, and only what a "
            "backup holds could be told apart. Recover on the other computer too."
        )
    cut = _unfinished(data) - {number for each in histories for number, _ in each.kept}
    words += [f"Left out for being unfinished: {_listed(sorted(cut))}."] if cut else []
    lost = cut or untried or tree.unplaced or any(each.lost for each in histories)
    # The warning comes first, as a small window may not show all the words.
    words = [_SOME_LOST, *words] if lost else [*words, _NONE_KNOWN_LOST]
    if len(histories) == 1:
        saved = set(blocks(data))
        restored = [block.number for block in histories[0].kept.values() if block not in saved]
        words += [f"From a backup: {_listed(restored)}."] if restored else []
    return Recovered(homes[0].path, " ".join(words))


def _own_history(histories: list[Salvaged], path: Path) -> Salvaged | None:
    """Return the history that holds all of this computer's mirror, if just one does."""
    with suppress(Refusal, OSError):
        mirrored = identities(read_bytes(own_mirror(path), LARGEST_SAVE))
        fitting = [each for each in histories if mirrored <= each.kept.keys()]
        return fitting[0] if len(fitting) == 1 else None
    return None


def _read(path: Path) -> bytes:
    with explained("read", path):
        return read_bytes(path, LARGEST_SAVE) if path.exists() else b""


def _readable(paths: Iterable[Path]) -> Iterator[bytes]:
    for path in paths:
        with suppress(Refusal):
            yield read_bytes(path, LARGEST_SAVE)


def _is_sound(path: Path) -> bool:
    try:
        (save := SaveFile(path)).load()
        return not save.damage
    except NewerFormat:
        raise
    except Refusal:
        return False


def _unfinished(data: bytes) -> set[int]:
    return {int(found[1]) for found in HEADER.finditer(data, bounds(data)[-1])}


def _distinct(
    tree: EntryTree, branches: Iterable[list[Identity]], own: set[Identity]
) -> list[Salvaged]:
    """Salvage each history, leaving out any that the save, or another history, holds all of."""
    found: list[Salvaged] = []
    for history in branches:
        if own.issuperset(history):
            continue
        new = _salvage(tree, history)
        if new.kept.keys() <= own or any(new.kept.keys() <= old.kept.keys() for old in found):
            continue
        found = [*(old for old in found if not old.kept.keys() < new.kept.keys()), new]
    return found


def _salvage(tree: EntryTree, identities: list[Identity]) -> Salvaged:
    """Keep the first version of each entry that plays. One that depends on a lost one is lost."""
    history, kept = History(), {}
    for identity in identities:
        for block in tree.versions[identity]:
            with suppress(InvalidEntry, Inconsistent, KeyError):
                if block.number and (entry := read_block(block)):
                    EntryValidator(history.made).check(entry)
                    history.add(entry)
                    kept[identity] = block
                    break
    # A gap in the numbers counts too, as it may be an entry that has lost its header.
    edges = [0, *(number for number, _ in kept), identities[-1][0] + 1]
    lost = [range(low + 1, high) for low, high in pairwise(edges) if high > low + 1]
    ending = ""
    if history.entries and (at := history.entries[-1].at):
        with suppress(OverflowError, OSError, ValueError):
            ending = f", up to {at.astimezone():%d %b %Y %H:%M}"
    return Salvaged(kept, lost, ending)


def _place(history: Salvaged, path: Path) -> Recovered:
    """Find or make the campaign that holds a history, and describe it."""
    size = count(len(history.kept), "entry") + history.ending
    left_out = f" Left out: {_listed(*history.lost)}." if history.lost else ""
    for copy in (*copies(path, "conflict"), *copies(path, "recovered")):
        with suppress(Refusal):
            held = read_bytes(copy, LARGEST_SAVE)
            if history.kept.keys() <= identities(held) and _is_sound(copy):
                return Recovered(copy, f"“{title_of(copy)}” already has {size}.{left_out}")
    with explained("write in", path.parent):
        whole = b"".join([HEAD.encode(), *(block.data for block in history.kept.values())])
        copy = start_save(unused(beside(path, "recovered")), whole)
    return Recovered(copy, f"Made “{title_of(copy)}”, with {size}.{left_out}")


def _listed(*runs: Sequence[int]) -> str:
    total = sum(map(len, runs))
    more = f" and {total - _MOST_LISTED:,} more" if total > _MOST_LISTED else ""
    numbers = ", ".join(map(str, islice(chain(*runs), _MOST_LISTED)))
    return f"{'entry' if total == 1 else 'entries'} {numbers}{more}"
