"""The tables known so far, and the names that they go by. Nothing here touches the disk."""

from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from nightbany_tui.rules.refusal import Refusal
from nightbany_tui.rules.text import clean, plain
from nightbany_tui.tables.model import Table

_MOST_OFFERED = 5


class Card(NamedTuple):
    """A table with its names, folded once so that a search is quick."""

    table: Table
    name: str
    full_label: str
    full_name: str
    aliases: tuple[str, ...]
    words: str


def card_for(table: Table, place: str) -> Card:
    """`place` tells the table's file from every other."""
    label = f"{table.name} ({' '.join(clean(place).split())})"
    aliases = tuple(map(key, (*table.aliases, table.source.stem)))
    return Card(
        table, key(table.name), label, key(label), aliases, " ".join((key(label), *aliases))
    )


def key(name: str) -> str:
    return " ".join(plain(name).split())


class Catalog:
    def __init__(self) -> None:
        self._files: dict[Path, Sequence[Card]] = {}
        self._named: dict[str, int] = {}  # How many tables have each name.
        self._cards: list[Card] | None = None
        self._labels: list[str] | None = None

    def put(self, path: Path, cards: Sequence[Card]) -> None:
        old = self._files.get(path, ())
        for change, changed in ((-1, old), (1, cards)):
            for card in changed:
                self._named[card.name] = self._named.get(card.name, 0) + change
        if old or cards:
            self._files[path] = cards
            self._cards = self._labels = None

    def cards(self) -> list[Card]:
        if self._cards is None:
            self._cards = [card for cards in self._files.values() for card in cards]
        return self._cards

    def labels(self) -> list[str]:
        if self._labels is None:
            self._labels = [self._label(card) for card in self.cards()]
        return self._labels

    def label(self, table: Table) -> str:
        for card in self._files.get(table.source, ()):
            if card.table.name == table.name:
                return self._label(card)
            if any(column.name == table.name for column in card.table.columns):
                return self._label(card) + table.name.removeprefix(card.table.name)
        return table.name

    def current(self, table: Table) -> Table | None:
        """The table or column of that name, as its file was last read."""
        tables = (card.table for card in self._files.get(table.source, ()))
        parts = (part for each in tables for part in (each, *each.columns))
        return next((part for part in parts if part.name == table.name), None)

    def search(self, text: str) -> list[Table]:
        """Tables with every word in their name, headings or file. Closer names come first."""
        wanted, found = key(text), self.cards()
        for word in wanted.split():
            found = [card for card in found if word in card.words]
        ranked = sorted(found, key=lambda c: (not c.name.startswith(wanted), wanted not in c.name))
        return [card.table for card in ranked]

    def exact(self, name: str) -> list[Table]:
        return _called(key(name), self.cards())

    def choose(self, name: str) -> Table:
        """The one table that `name` is, or starts, the name of."""
        wanted = key(name)
        found = self.exact(name) or [
            card.table for card in self.cards() if wanted and card.full_name.startswith(wanted)
        ]
        if len(found) == 1:
            return found[0]
        if found:
            raise Refusal(f"“{name}” could be {self._offer(found)}.")
        from difflib import get_close_matches

        by_name = {card.name: card.table for card in self.cards()}
        near = self.search(name) or [by_name[each] for each in get_close_matches(wanted, by_name)]
        offer = f" Did you mean {self._offer(near)}?" if near else ""
        raise Refusal(f"There is no table named “{name}”.{offer}")

    def referred_to(self, target: str, source: Path) -> Table | None:
        """What a reference in `source` means: `Name`, `Note#Heading` or `Note#^id`."""
        own = self._files.get(source, ())
        found = _called(key(target), own) or _called(key(target), self.cards(), loosely=False)
        if not found:
            note, _, part = target.partition("#")
            stem = note_name(note)
            cards = [card for card in own if not stem or card.aliases[-1] == stem] or [
                card for card in self.cards() if card.aliases[-1] == stem
            ]
            # A link to a whole note means a table only if the note is that one table.
            whole = [card.table for card in cards if stem and len(cards) == 1]
            # A note that has been renamed still calls itself by its old name.
            found = _called(key(part), cards or own) if part else whole
        return found[0] if found else None

    def _label(self, card: Card) -> str:
        return card.table.name if self._named[card.name] == 1 else card.full_label

    def _offer(self, tables: Sequence[Table]) -> str:
        labels = [f"“{self.label(table)}”" for table in tables[:_MOST_OFFERED]]
        if len(tables) > _MOST_OFFERED:
            labels.append(f"{len(tables) - _MOST_OFFERED:,} more")
        return " or ".join(filter(None, (", ".join(labels[:-1]), labels[-1])))


def note_name(link: str) -> str:
    return key(link.rpartition("/")[2]).removesuffix(".md")


def _called(wanted: str, cards: Sequence[Card], *, loosely: bool = True) -> list[Table]:
    return (
        [card.table for card in cards if wanted == card.full_name]
        or [card.table for card in cards if wanted == card.name]
        or list(_columns(wanted, cards))
        or [card.table for card in cards if loosely and wanted in card.aliases]
    )


def _columns(wanted: str, cards: Iterable[Card]) -> Iterator[Table]:
    for card in cards:
        if card.table.columns and wanted.startswith(card.name):
            for column in card.table.columns:
                header = key(column.name).removeprefix(card.name)
                if wanted in (card.name + header, card.full_name + header):
                    yield column
