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
        self._named: dict[str, int] = {}  # How many listed tables have each name.
        self._cards: dict[bool, list[Card]] = {}
        self._labels: list[str] | None = None

    def put(self, path: Path, cards: Sequence[Card]) -> None:
        old = self._files.get(path, ())
        for change, changed in ((-1, old), (1, cards)):
            for card in changed:
                self._named[card.name] = self._named.get(card.name, 0) + change * card.table.listed
        if old or cards:
            self._files[path] = cards
            self._cards, self._labels = {}, None

    def cards(self, *, listed: bool = True) -> list[Card]:
        if listed not in self._cards:
            every = (card for cards in self._files.values() for card in cards)
            self._cards[listed] = [card for card in every if card.table.listed == listed]
        return self._cards[listed]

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
        wanted, found = key(text), self.cards() + self.cards(listed=False)
        for word in wanted.split():
            found = [card for card in found if word in card.words]
        ranked = sorted(
            found,
            key=lambda c: (not c.table.listed, not c.name.startswith(wanted), wanted not in c.name),
        )
        return [card.table for card in ranked]

    def exact(self, name: str) -> list[Table]:
        """Return the tables called `name`. One that isn't listed never hides one that is."""
        wanted = key(name)
        return _called(wanted, self.cards()) or _called(
            wanted, self.cards(listed=False), loosely=False
        )

    def starting(self, name: str) -> list[Table]:
        """Return the tables called `name`, or failing that, those whose names start so."""
        wanted = key(name)
        found = self.exact(name)
        for cards in (self.cards(), self.cards(listed=False)):
            found = found or [c.table for c in cards if wanted and c.full_name.startswith(wanted)]
        return found or _called(wanted, self.cards(listed=False))

    def choose(self, name: str) -> Table:
        """The one table that `name` is, or starts, the name of."""
        wanted, found = key(name), self.starting(name)
        if len(found) == 1:
            return found[0]
        if found:
            raise Refusal(f"“{name}” could be {self._offer(found)}.")
        from difflib import get_close_matches

        by_name = {card.name: card.table for card in self.cards()}
        near = self.search(name) or [by_name[each] for each in get_close_matches(wanted, by_name)]
        offer = f" Did you mean {self._offer(near)}?" if near else ""
        raise Refusal(f"There is no table named “{name}”.{offer}")

    def referred_to(self, target: str, source: Path, *, names_a_note: bool) -> Table | None:
        """Return what a reference in `source` means: `Name`, `Note#Heading` or `Note^id`.

        With `names_a_note`, the reference is an ordinary link to a note that exists. It then
        means a table only if the note is that table, and not if it merely holds one.
        """
        own, wanted = self._files.get(source, ()), key(target)
        others = self.cards() if names_a_note else self.cards() + self.cards(listed=False)
        found = _called(wanted, own) or _called(wanted, others, loosely=False)
        if not found:
            note, part = split_link(target)
            cards = self._in_note(note, own)
            if part:
                # A note that has been renamed still calls itself by its old name.
                found = _called(key(part), cards or own)
            elif (
                note_name(note) and len(cards) == 1 and (not names_a_note or _is_its_note(cards[0]))
            ):
                found = [cards[0].table]
        if not found and not names_a_note:
            # Solo RPG Toolkit writes {note/heading}, and {name} for a heading Names.
            note, _, part = target.rpartition("/")
            cards = self._in_note(note, own)
            found = [table for form in plurals(key(part)) if part for table in _called(form, cards)]
        return found[0] if found else None

    def _in_note(self, note: str, own: Sequence[Card]) -> list[Card]:
        stem = note_name(note)
        return [card for card in own if not stem or card.aliases[-1] == stem] or [
            card for card in self.cards() + self.cards(listed=False) if card.aliases[-1] == stem
        ]

    def _label(self, card: Card) -> str:
        alone = card.table.listed and self._named[card.name] == 1
        return card.table.name if alone else card.full_label

    def _offer(self, tables: Sequence[Table]) -> str:
        labels = [f"“{self.label(table)}”" for table in tables[:_MOST_OFFERED]]
        if len(tables) > _MOST_OFFERED:
            labels.append(f"{len(tables) - _MOST_OFFERED:,} more")
        return " or ".join(filter(None, (", ".join(labels[:-1]), labels[-1])))


def split_link(target: str) -> tuple[str, str]:
    """Return a link's note, and the heading or `^id` in it. Dice Roller may leave out the `#`."""
    note, *part = re.split(r"#|(?=\^)", target, maxsplit=1)
    return note, "".join(part).rpartition("#")[2]


def _is_its_note(card: Card) -> bool:
    is_note = card.table.source.suffix.lower() in (".md", ".markdown")
    return not is_note or (card.table.listed and card.aliases[-1] in card.name)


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
