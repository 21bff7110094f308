"""The tables in the player's folders, kept in step with their files."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from nightbany_tui.random_tables.catalog import Catalog, index_table
from nightbany_tui.random_tables.folder_scan import MARKDOWN, FoundFile, walk
from nightbany_tui.random_tables.model import Draw, Table, TableRoll
from nightbany_tui.random_tables.names import folded, note_name, split_link
from nightbany_tui.rules.dice import Dice
from nightbany_tui.support.incremental import Incremental, run_to_end
from nightbany_tui.support.refusal import Refusal


class _FileRecord(NamedTuple):
    file: FoundFile
    note: str  # The name that a link to the file uses.
    stamp: tuple[int, ...]
    digest: int | None
    problems: Sequence[str]


class MarkdownFile(NamedTuple):
    path: Path
    place: str
    text: str


class TableLibrary(Catalog):
    """Finds tables by name and rolls on them, reading each file again when it changes."""

    def __init__(self, folders: Sequence[Path]) -> None:
        super().__init__()
        self.folders = tuple(folders)
        self.scanned = False
        self.markdown: dict[Path, MarkdownFile] = {}  # Kept for reading as notes.
        self._records: dict[Path, _FileRecord] = {}
        self._places: dict[str, Path] = {}
        self._folder_problems: list[str] = []

    @property
    def tables(self) -> list[Table]:
        return [item.table for item in self.items()]

    @property
    def problems(self) -> list[str]:
        return self._folder_problems + [p for file in self._records.values() for p in file.problems]

    def labels(self, *, from_notes: bool = True) -> list[str]:
        if from_notes:
            return super().labels()
        return [self.label(each) for each in self.tables if not each.in_a_note]

    def has_changed(self, path: Path) -> bool:
        known = self._records.get(path)
        return not known or known.stamp != _stamp(path)

    def reread(self, path: Path) -> Incremental[None]:
        """Read a file again if its bytes differ, as a quick edit can leave its stamp unchanged."""
        if known := self._records.get(path):
            yield from self._read(known.file)

    def scan(self) -> Incremental[None]:
        """Read the files that have changed, in steps short enough to fit between keystrokes."""
        # Only what was known at the start can be missed: another scan may add files meanwhile.
        missing = dict(self._records)
        problems: list[str] = []
        for found in walk(self.folders, problems):
            if found:
                missing.pop(found.path, None)
                if self.has_changed(found.path):
                    yield from self._read(found._replace(place=self._place(found)))
            yield
        for path, record in missing.items():
            if self._records.get(path) is record:
                del self._records[path]
                self.markdown.pop(path, None)
                self.put(path, ())
            yield
        self._folder_problems = problems
        self.scanned = True

    def has(self, name: str, *, exactly: bool) -> bool:
        """Say whether a table had this name, or one that starts so, at the last scan."""
        return bool(self.exact(name) if exactly else self.starting(name))

    def find_or_scan(self, name: str) -> Table | None:
        """Return the one table known by exactly this name. If there is none, scan the folders."""
        found = self.exact(name) if self.scanned else []
        if len(found) == 1:
            run_to_end(self.reread(found[0].source))
            if len(found := self.exact(name)) == 1:
                return found[0]
        run_to_end(self.scan())
        return None

    def choose(self, name: str) -> Table:
        """Return the one table whose name is `name` or starts with it, as its file is now."""
        if not self._records:
            raise Refusal(
                f"You have no tables yet. Put a list, a result to a line, in a .txt or .md file in "
                f"{self.folders[0]}, or choose a folder of your own with /tables."
            )
        try:
            run_to_end(self.reread(super().choose(name).source))
            return super().choose(name)
        except Refusal as refusal:
            broken = (
                problem
                for each in self._records.values()
                for problem in each.problems
                if each.note == folded(name) or f"“{folded(name)}" in folded(problem)
            )
            raise Refusal(" ".join([str(refusal), *broken])) from None

    def draw_all(self, requests: Sequence[TableRoll], dice: Dice) -> list[Draw]:
        """Make each roll, on tables that have just been found."""
        from nightbany_tui.random_tables.rolling import Mention, ResultBuilder

        checked = {request.table.source for request in requests}
        searched = False

        def resolve(target: str, within: Table, mention: Mention) -> Table | str | None:
            nonlocal searched

            def look() -> Table | None:
                to_a_note = mention is not Mention.CALL and self._plain_link(target) is not None
                return self.referred_to(target, within.source, names_a_note=to_a_note)

            found = look()
            if found and found.source not in checked:
                checked.add(found.source)
                run_to_end(self.reread(found.source))
                found = look()
            if not found and not searched and (mention is not Mention.LOOSE or not self.scanned):
                searched = True
                run_to_end(self.scan())
                found = look()
            # A block id is only ever given to mean a table, so a wrong one is reported.
            return found or (None if "^" in target else self._plain_link(target))

        return [ResultBuilder(dice, resolve).draw(request) for request in requests]

    def _plain_link(self, target: str) -> str | None:
        """Return the name of the note that a link leads to, if there is such a note."""
        note = split_link(target)[0]
        name = note_name(note)
        exists = any(each.note == name and not each.problems for each in self._records.values())
        return note.rpartition("/")[2] if exists else None

    def _read(self, file: FoundFile) -> Incremental[None]:
        from nightbany_tui.random_tables.file_reader import decode, load, parse

        path, place, root = file
        before = self._records.get(path)
        stamp, digest, text = _stamp(path), None, None
        items = []
        try:
            data = load(path)
            digest = hash(data)
            if before and before.digest == digest:
                self._records[path] = before._replace(stamp=stamp)
                return
            content = decode(path, data)
            text = content.text
            tables, problems = yield from parse(path, content, f"{root}/{place}")
            for table in tables:
                items.append(index_table(table, place))
                yield
        except Refusal as refusal:
            problems = [str(refusal)]
        # Another scan may have read a newer version while this one was paused.
        if self._records.get(path) is before:
            self._records[path] = _FileRecord(file, folded(path.stem), stamp, digest, problems)
            self.put(path, items)
            if text is not None and path.suffix.lower() in MARKDOWN:
                self.markdown[path] = MarkdownFile(path, place, text)
            else:
                self.markdown.pop(path, None)

    def _place(self, file: FoundFile) -> str:
        """Return what to call a file: its whole path, if another folder has one of its name."""
        path, place, _ = file
        return place if self._places.setdefault(folded(place), path) == path else str(path)


def _stamp(path: Path) -> tuple[int, ...]:
    try:
        status = path.stat()
    except OSError:
        return ()
    return status.st_mtime_ns, status.st_ctime_ns, status.st_size
