"""Sorting the entries of a save and its backups into separate histories, none spliced to another.

Each entry follows one other, so together they make a tree, and each path through it is a history.
"""

import re
from collections import Counter
from collections.abc import Iterator

from nightbany_tui.storage.entry_blocks import Block, Identity, blocks
from nightbany_tui.storage.save_format import read_block

_MARKER = re.compile(rb"(?m)^(<{7}|\|{7}|={7}|>{7})(?: .*)?\r?(?:\n|\Z)")
_DEEPEST_MERGE = 4


class EntryTree:
    """Add the backups first, newest first, as they are surer of the order than a spoilt save."""

    def __init__(self) -> None:
        self.versions: dict[Identity, list[Block]] = {}
        self.unplaced: set[int] = set()  # Entries that could belong to either side of a merge.
        self._parents: dict[Identity, Identity | None] = {}

    def add(self, data: bytes, *, preferred: bool = False) -> None:
        """Add a file's entries. If `preferred`, its wording of an entry comes before any other."""
        for side in _sides(data):
            row = list(blocks(side))
            last, sure = None, True
            for place, block in enumerate(row):
                identity = block.identity
                if block.mixed or _take_turns(row[place : place + 4]):
                    sure = False
                if identity not in self._parents:
                    if not sure:
                        self.unplaced.add(block.number)
                        continue
                    # Numbers that go back are another side's, from where the two parted.
                    while last and last[0] >= block.number:
                        last = self._parents[last]
                    self._parents[identity] = last
                versions = self.versions.setdefault(identity, [])
                if block not in versions and not block.mixed:
                    versions.insert(0 if preferred else len(versions), block)
                last = identity

    def histories(self) -> Iterator[list[Identity]]:
        """Yield each path, except one that branches off only for an entry spoilt beyond reading."""
        children = Counter(self._parents.values())
        for tip, parent in self._parents.items():
            if tip in children:
                continue
            if children[parent] > 1 and not any(map(read_block, self.versions[tip])):
                children[parent] -= 1
            else:
                path = [tip]
                while parent := self._parents[path[-1]]:
                    path.append(parent)
                yield path[::-1]


def _take_turns(four: list[Block]) -> bool:
    """Say whether these are numbered like 5, 5, 6, 6, which doesn't show who follows whom."""
    numbers = [block.number for block in four]
    return len(four) == 4 and numbers[0] == numbers[1] < numbers[2] == numbers[3]


def _sides(data: bytes, depth: int = 0) -> list[bytes]:
    """Undo git's conflict markers, giving back the files that were merged."""
    if depth == _DEEPEST_MERGE or b"<<<<<<<" not in data:
        return [data]
    ours, theirs = bytearray(), bytearray()
    owners = {b"<": [ours], b"|": [], b"=": [theirs], b">": [ours, theirs]}
    writing, start, nesting = owners[b">"], 0, 0
    for marker in _MARKER.finditer(data):
        sign = marker[1][:1]
        nesting += sign == b"<"
        if nesting == 1:
            for side in writing:
                side += data[start : marker.start()]
            writing, start = owners[sign], marker.end()
        nesting -= sign == b">" and nesting > 0
    for side in writing:
        side += data[start:]
    if not start:
        return [data]
    return [each for side in (ours, theirs) for each in _sides(bytes(side), depth + 1)]
