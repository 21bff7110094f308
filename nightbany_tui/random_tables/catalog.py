"""The tables known so far, and the names that they go by. Nothing here touches the disk."""

import re
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from nightbany_tui.random_tables.model import Table
from nightbany_tui.random_tables.row_ranges import plurals
from nightbany_tui.support.refusal import Refusal
from nightbany_tui.support.text import clean, plain

_MOST_OFFERED = 5


class IndexedTable(NamedTuple):
    """A table with its names, folded once so that a search is quick."""

    table: Table
    name: str
    full_label: str
    full_name: str
    aliases: tuple[str, ...]
    words: str


def index_table(table: Table, place: str) -> IndexedTable:
    """`place` tells the table's file from every other."""
    label = f"{table.name} ({' '.join(clean(place).split())})"
    aliases = tuple(map(folded, (*table.aliases, table.source.stem)))
    return IndexedTable(
        table,
        folded(table.name),
        label,
        folded(label),
        aliases,
        " ".join((folded(label), *aliases)),
    )


def folded(name: str) -> str:
    return " ".join(plain(name).split())


class Catalog:
    def __init__(self) -> None:
        self._files: dict[Path, Sequence[IndexedTable]] = {}
        self._named: dict[str, int] = {}  # How many listed tables have each name.
        self._items: dict[bool, list[IndexedTable]] = {}
        self._labels: list[str] | None = None

    def put(self, path: Path, items: Sequence[IndexedTable]) -> None:
        old = self._files.get(path, ())
        for change, changed in ((-1, old), (1, items)):
            for item in changed:
                self._named[item.name] = self._named.get(item.name, 0) + change * item.table.listed
        if old or items:
            self._files[path] = items
            self._items, self._labels = {}, None

    def items(self, *, listed: bool = True) -> list[IndexedTable]:
        if listed not in self._items:
            every = (item for items in self._files.values() for item in items)
            self._items[listed] = [item for item in every if item.table.listed == listed]
        return self._items[listed]

    def labels(self) -> list[str]:
        if self._labels is None:
            self._labels = [self._label(item) for item in self.items()]
        return self._labels

    def label(self, table: Table) -> str:
        for item in self._files.get(table.source, ()):
            if item.table.name == table.name:
                return self._label(item)
            if any(column.name == table.name for column in item.table.columns):
                return self._label(item) + table.name.removeprefix(item.table.name)
        return table.name

    def current(self, table: Table) -> Table | None:
        """The table or column of that name, as its file was last read."""
        tables = (item.table for item in self._files.get(table.source, ()))
        parts = (part for each in tables for part in (each, *each.columns))
        return next((part for part in parts if part.name == table.name), None)

    def search(self, text: str) -> list[Table]:
        """Tables with every word in their name, headings or file. Closer names come first."""
        wanted, found = folded(text), self.items() + self.items(listed=False)
        for word in wanted.split():
            found = [item for item in found if word in item.words]
        ranked = sorted(
            found,
            key=lambda c: (not c.table.listed, not c.name.startswith(wanted), wanted not in c.name),
        )
        return [item.table for item in ranked]

    def exact(self, name: str) -> list[Table]:
        """Return the tables called `name`. One that isn't listed never hides one that is."""
        wanted = folded(name)
        return _called(wanted, self.items()) or _called(
            wanted, self.items(listed=False), loosely=False
        )

    def starting(self, name: str) -> list[Table]:
        """Return the tables called `name`, or failing that, those whose names start so."""
        wanted = folded(name)
        found = self.exact(name)
        for items in (self.items(), self.items(listed=False)):
            found = found or [c.table for c in items if wanted and c.full_name.startswith(wanted)]
        return found or _called(wanted, self.items(listed=False))

    def choose(self, name: str) -> Table:
        """The one table that `name` is, or starts, the name of."""
        wanted, found = folded(name), self.starting(name)
        if len(found) == 1:
            return found[0]
        if found:
            raise Refusal(f"“{name}” could be {self._offer(found)}.")
        from difflib import get_close_matches

        by_name = {item.name: item.table for item in self.items()}
        near = self.search(name) or [by_name[each] for each in get_close_matches(wanted, by_name)]
        offer = f" Did you mean {self._offer(near)}?" if near else ""
        raise Refusal(f"There is no table named “{name}”.{offer}")

    def referred_to(self, target: str, source: Path, *, names_a_note: bool) -> Table | None:
        """Return what a reference in `source` means: `Name`, `Note#Heading` or `Note^id`.

        With `names_a_note`, the reference is an ordinary link to a note that exists. It then
        means a table only if the note is that table, and not if it merely holds one.
        """
        own, wanted = self._files.get(source, ()), folded(target)
        others = self.items() if names_a_note else self.items() + self.items(listed=False)
        found = _called(wanted, own) or _called(wanted, others, loosely=False)
        if not found:
            note, part = split_link(target)
            items = self._in_note(note, own)
            if part:
                # A note that has been renamed still calls itself by its old name.
                found = _called(folded(part), items or own)
            elif (
                note_name(note) and len(items) == 1 and (not names_a_note or _is_its_note(items[0]))
            ):
                found = [items[0].table]
        if not found and not names_a_note:
            # Solo RPG Toolkit writes {note/heading}, and {name} for a heading Names.
            note, _, part = target.rpartition("/")
            items = self._in_note(note, own)
            found = [
                table for form in plurals(folded(part)) if part for table in _called(form, items)
            ]
        return found[0] if found else None

    def _in_note(self, note: str, own: Sequence[IndexedTable]) -> list[IndexedTable]:
        stem = note_name(note)
        return [item for item in own if not stem or item.aliases[-1] == stem] or [
            item for item in self.items() + self.items(listed=False) if item.aliases[-1] == stem
        ]

    def _label(self, item: IndexedTable) -> str:
        alone = item.table.listed and self._named[item.name] == 1
        return item.table.name if alone else item.full_label

    def _offer(self, tables: Sequence[Table]) -> str:
        labels = [f"“{self.label(table)}”" for table in tables[:_MOST_OFFERED]]
        if len(tables) > _MOST_OFFERED:
            labels.append(f"{len(tables) - _MOST_OFFERED:,} more")
        return " or ".join(filter(None, (", ".join(labels[:-1]), labels[-1])))


def split_link(target: str) -> tuple[str, str]:
    """Return a link's note, and the heading or `^id` in it. Dice Roller may leave out the `#`."""
    note, *part = re.split(r"#|(?=\^)", target, maxsplit=1)
    return note, "".join(part).rpartition("#")[2]


def _is_its_note(item: IndexedTable) -> bool:
    is_note = item.table.source.suffix.lower() in (".md", ".markdown")
    return not is_note or (item.table.listed and item.aliases[-1] in item.name)


def note_name(link: str) -> str:
    return folded(link.rpartition("/")[2]).removesuffix(".md")


def _called(wanted: str, items: Sequence[IndexedTable], *, loosely: bool = True) -> list[Table]:
    return (
        [item.table for item in items if wanted == item.full_name]
        or [item.table for item in items if wanted == item.name]
        or list(_columns(wanted, items))
        or [item.table for item in items if loosely and wanted in item.aliases]
    )


def _columns(wanted: str, items: Iterable[IndexedTable]) -> Iterator[Table]:
    for item in items:
        if item.table.columns and wanted.startswith(item.name):
            for column in item.table.columns:
                header = folded(column.name).removeprefix(item.name)
                if wanted in (item.name + header, item.full_name + header):
                    yield column
