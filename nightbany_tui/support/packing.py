"""Values packed into bytes, and long collections that are unpacked only as far as they are read."""

import pickle
import sys
import zlib
from abc import abstractmethod
from collections.abc import Callable, Iterator, Mapping, Sequence
from enum import Enum
from functools import cache, cached_property
from importlib import import_module
from io import BytesIO
from itertools import chain
from typing import Any, Generic, TypeVar, overload

from msgspec import Struct

PAGE = 128  # Items that are packed together.

_STANDARD = {
    ("array", "array"),
    ("array", "_array_reconstructor"),
    ("datetime", "datetime"),
    ("datetime", "timedelta"),
    ("datetime", "timezone"),
    ("msgspec._utils", "rebuild"),  # It only calls a class, for a struct with keyword-only fields.
}

Item = TypeVar("Item")
Source = TypeVar("Source")


class Packable:
    """Marks a class as plain data, which may be unpacked as structs and enums may."""


class Unpacker(pickle.Unpickler):
    """Unpickles nothing but this package's data, so that a planted file can't run code."""

    @staticmethod
    @cache
    def find_class(module: str, name: str) -> Any:
        if (module, name) in _STANDARD:
            return getattr(import_module(module), name)
        found = getattr(sys.modules.get(module), name, None)
        own = isinstance(found, type) and found.__module__.startswith("nightbany_tui.")
        if not (own and found and issubclass(found, Struct | Enum | tuple | Packable)):
            raise pickle.UnpicklingError(f"{module}.{name} isn't data")
        return found


class Packed(Packable, Generic[Item]):
    """Holds a value that never changes. Once pickled, it stays as bytes until it is asked for."""

    def __init__(self, value: Item | None, data: bytes = b"") -> None:
        self._data = data
        if value is not None:
            self.value = value

    def __reduce__(self) -> tuple[Any, ...]:
        return Packed, (None, self._data or zlib.compress(pickle.dumps(self.value), 1))

    @cached_property
    def value(self) -> Item:
        unpacked: Item = Unpacker(BytesIO(zlib.decompress(self._data))).load()
        return unpacked


class LazyList(Packable, Sequence[Item]):
    """Reads like a list, fetching each item when it is asked for."""

    @abstractmethod
    def _at(self, place: int) -> Item:
        """Return the item at a place that is known to be in the list."""

    def __iter__(self) -> Iterator[Item]:
        return map(self._at, range(len(self)))

    @overload
    def __getitem__(self, place: int) -> Item: ...
    @overload
    def __getitem__(self, place: slice) -> list[Item]: ...
    def __getitem__(self, place: int | slice) -> Item | list[Item]:
        found = range(len(self))[place]
        return self._at(found) if isinstance(found, int) else list(map(self._at, found))

    def __eq__(self, other: object) -> bool:
        return isinstance(other, list | LazyList) and list(self) == list(other)


class PagedList(LazyList[Item]):
    """A list that changes only at its end, and is packed a page at a time."""

    def __init__(self) -> None:
        self._pages: list[Packed[tuple[Item, ...]]] = []
        self._length = 0

    def __len__(self) -> int:
        return self._length

    def __copy__(self) -> "PagedList[Item]":
        twin: PagedList[Item] = PagedList()
        twin._pages, twin._length = self._pages.copy(), self._length
        return twin

    def append(self, item: Item) -> None:
        if self._length % PAGE:
            self._pages[-1] = Packed((*self._pages[-1].value, item))
        else:
            self._pages.append(Packed((item,)))
        self._length += 1

    def pop(self) -> None:
        if kept := self._pages.pop().value[:-1]:
            self._pages.append(Packed(kept))
        self._length -= 1

    def _at(self, place: int) -> Item:
        return self._pages[place // PAGE].value[place % PAGE]


class Selection(LazyList[Item]):
    """Shows the items of a list that are at the given places, as those places change."""

    def __init__(self, items: LazyList[Item], places: Sequence[int]) -> None:
        self._items = items
        self._places = places

    def __len__(self) -> int:
        return len(self._places)

    def _at(self, place: int) -> Item:
        return self._items._at(self._places[place])


class Mapped(LazyList[Item]):
    """Shows what a function makes of each item of a sequence, as that sequence changes."""

    def __init__(self, sources: Sequence[Source], convert: Callable[[Source], Item]) -> None:
        self._sources: Sequence[Any] = sources
        self._convert: Callable[[Any], Item] = convert

    def __len__(self) -> int:
        return len(self._sources)

    def _at(self, place: int) -> Item:
        return self._convert(self._sources[place])


class PagedDict(Packable, Mapping[int, Item]):
    """Maps numbers to items, and is packed a page of neighbouring numbers at a time."""

    def __init__(self) -> None:
        self._pages: dict[int, Packed[dict[int, Item]]] = {}

    def __len__(self) -> int:
        return sum(len(page.value) for page in self._pages.values())

    def __iter__(self) -> Iterator[int]:
        return chain.from_iterable(page.value for page in self._pages.values())

    def __copy__(self) -> "PagedDict[Item]":
        twin: PagedDict[Item] = PagedDict()
        twin._pages = self._pages.copy()
        return twin

    def __getitem__(self, key: int) -> Item:
        return self._pages[key // PAGE].value[key]

    def get(self, key: int, default: Any = None) -> Any:
        """Look a key up without raising, which is slow when many are missing."""
        page = self._pages.get(key // PAGE)
        return page.value.get(key, default) if page else default

    def __setitem__(self, key: int, item: Item) -> None:
        page = self._pages.get(key // PAGE)
        self._pages[key // PAGE] = Packed({**(page.value if page else {}), key: item})
