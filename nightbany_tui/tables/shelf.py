"""The tables in the player's folders, kept in step with their files."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from nightbany_tui.rules.dice import Dice
from nightbany_tui.rules.refusal import Refusal
from nightbany_tui.rules.unhurried import Unhurried, at_once
from nightbany_tui.tables.catalog import Catalog, card_for, key, note_name
from nightbany_tui.tables.model import Draw, Table
from nightbany_tui.tables.walk import walk


class _Reading(NamedTuple):
    place: str
    note: str  # The name that a link to the file uses.
    stamp: tuple[int, ...]
    digest: int | None
    problem: str


class Shelf:
    def __init__(self, folders: Sequence[Path]) -> None:
        self.folders = tuple(folders)
        self.scanned = False
        self._catalog = Catalog()
        self._readings: dict[Path, _Reading] = {}
        self._places: dict[str, Path] = {}
        self._folder_problems: list[str] = []

    @property
    def tables(self) -> list[Table]:
        return [card.table for card in self._catalog.cards()]

    @property
    def problems(self) -> list[str]:
        files = [reading.problem for reading in self._readings.values() if reading.problem]
        return self._folder_problems + files

    def label(self, table: Table) -> str:
        """A name that no other table has, and that `find` takes."""
        return self._catalog.label(table)

    def labels(self) -> list[str]:
        return self._catalog.labels()

    def search(self, text: str) -> list[Table]:
        return self._catalog.search(text)

    def scan(self) -> Unhurried[None]:
        """Read the files that have changed, in steps short enough to fit between keystrokes."""
        # Only what was known at the start can be missed: another scan may add files meanwhile.
        missing = dict(self._readings)
        problems: list[str] = []
        for found in walk(self.folders, problems):
            if found:
                missing.pop(found.path, None)
                known = self._readings.get(found.path)
                if not known or known.stamp != _stamp(found.path):
                    yield from self._read(found.path, self._place(*found))
            yield
        for path, reading in missing.items():
            if self._readings.get(path) is reading:
                self._forget(path)
            yield
        self._folder_problems = problems
        self.scanned = True

    def find(self, name: str) -> Table:
        """The table called `name`, or the only one whose name starts so, as its file is now."""
        found = self._catalog.exact(name) if self.scanned else []
        if len(found) == 1:
            self._recheck(found[0].source)
            if len(found := self._catalog.exact(name)) == 1:
                return found[0]
        at_once(self.scan())
        if not self._readings:
            raise Refusal(
                f"You have no tables yet. Put a list, a result to a line, in a .txt or .md file in "
                f"{self.folders[0]}, or choose a folder of your own with /tables."
            )
        try:
            self._recheck(self._catalog.choose(name).source)
            return self._catalog.choose(name)
        except Refusal as refusal:
            broken = (each for each in self._readings.values() if each.note == key(name))
            raise Refusal(" ".join([str(refusal), *(b.problem for b in broken)]).strip()) from None

    def draw(self, table: Table, dice: Dice, total: int | None = None) -> Draw:
        """Roll on a table, or look up the `total` that real dice showed."""
        from nightbany_tui.tables.drawing import Drawing

        if table.source in self._readings:
            self._recheck(table.source)
            table = self._catalog.current(table) or self.find(table.name)
        checked = {table.source}
        searched = False

        def resolve(target: str, within: Table, search: bool) -> Table | str | None:
            nonlocal searched
            found = self._catalog.referred_to(target, within.source)
            if found and found.source not in checked:
                checked.add(found.source)
                self._recheck(found.source)
                found = self._catalog.referred_to(target, within.source)
            if not found and not searched and (search or not self.scanned):
                searched = True
                at_once(self.scan())
                found = self._catalog.referred_to(target, within.source)
            return found or self._plain_link(target)

        return Drawing(dice, resolve).draw(table, total)

    def _plain_link(self, target: str) -> str | None:
        """The words of a link to a note that isn't a table."""
        note = note_name(target)
        exists = any(each.note == note and not each.problem for each in self._readings.values())
        return target.rpartition("/")[2] if exists else None

    def _recheck(self, path: Path) -> None:
        """Compare the bytes themselves, as a quick edit can leave the stamp unchanged."""
        at_once(self._read(path, self._readings[path].place))

    def _read(self, path: Path, place: str) -> Unhurried[None]:
        from nightbany_tui.tables.files import load, parse

        before = self._readings.get(path)
        stamp, digest, problem = _stamp(path), None, ""
        cards = []
        try:
            data = load(path)
            digest = hash(data)
            if before and before.digest == digest:
                self._readings[path] = before._replace(stamp=stamp)
                return
            for table in (yield from parse(path, data)):
                cards.append(card_for(table, place))
                yield
        except Refusal as refusal:
            problem = str(refusal)
        # Another scan may have read a newer version while this one was paused.
        if self._readings.get(path) is before:
            self._readings[path] = _Reading(place, key(path.stem), stamp, digest, problem)
            self._catalog.put(path, cards)

    def _forget(self, path: Path) -> None:
        del self._readings[path]
        self._catalog.put(path, ())

    def _place(self, path: Path, place: str) -> str:
        """What to call a file: its whole path, if another folder has one of the same name."""
        return place if self._places.setdefault(key(place), path) == path else str(path)


def _stamp(path: Path) -> tuple[int, ...]:
    try:
        status = path.stat()
    except OSError:
        return ()
    return status.st_mtime_ns, status.st_ctime_ns, status.st_size
