"""Turns the engine's values into TOML tables and back, as the records of a schema describe them.

Each record gets a generated struct with the schema's types and defaults. A table is read into
that, and then copied field by field, so no default of the engine's own is ever used.
"""

from datetime import datetime
from typing import Annotated, Any, Literal, NamedTuple, TypeVar

import msgspec
from msgspec import NODEFAULT, Meta, Struct
from msgspec.structs import force_setattr

from nightbany_tui.rules.ladder import Outcome

T = TypeVar("T")

_OUTCOMES = dict(zip(("no-and", "no", "no-but", "yes-but", "yes", "yes-and"), Outcome, strict=True))
OUTCOME_WORDS = {outcome.value: word for word, outcome in _OUTCOMES.items()}


class Key(NamedTuple):
    """One key of a record: its type, and the saved value that leaving it out stands for."""

    type: Any
    default: Any = NODEFAULT


class Record(NamedTuple):
    """How one class is saved."""

    tag: str | None
    keys: dict[str, Key]
    struct: type[Struct]


class Codec:
    """Reads and writes the classes that it has been given records for."""

    def __init__(self) -> None:
        self.records: dict[type, Record] = {}

    def record(self, kind: type[Struct], tag: str | None = None, /, **specs: Any) -> Any:
        """Say how a class is saved, and return a type for other records to use.

        Each keyword is a field. Give it a type if it is required, a plain value if that is its
        default, or a `Key`. A tag is saved as `is`, and tells apart the members of a union.
        """
        keys = {name: _key(spec) for name, spec in specs.items()}
        # The copy picks the engine's class by that class's own tag.
        namespace: dict[str, Any] = {"is": kind.__struct_config__.tag}
        if "outcome" in keys:
            namespace["__post_init__"] = _read_outcome
        struct = msgspec.defstruct(
            kind.__name__,
            [(name, key.type, _read_default(key)) for name, key in keys.items()],
            namespace=namespace,
            tag=tag,
            tag_field=tag and "is",
            kw_only=True,
            frozen=True,
            gc=False,
        )
        self.records[kind] = Record(tag, keys, struct)
        return struct

    def write(self, value: Any) -> Any:
        """Return a value as it is saved: a struct is a table, without keys at their defaults."""
        if isinstance(value, Struct):
            tag, keys, _ = self.records[type(value)]
            table = {"is": tag} if tag else {}
            for name, key in keys.items():
                field = getattr(value, name)
                # Most fields are plain values at their defaults, which the first test passes over.
                if field != key.default and (saved := self.write(field)) != key.default:
                    table[name] = saved
            return table
        if isinstance(value, tuple):
            return tuple(map(self.write, value))
        if isinstance(value, Outcome):
            return OUTCOME_WORDS[value]
        return msgspec.to_builtins(value) if isinstance(value, datetime) else value

    def read(self, table: Any, kind: type[T]) -> T:
        """Read a table as a value of this class, or raise `msgspec.ValidationError`."""
        saved = msgspec.convert(table, self.records[kind].struct)
        return msgspec.convert(saved, kind, from_attributes=True)


def many(item: Any) -> Key:
    """Describe a list that is empty if it is left out."""
    return Key(tuple[item, ...], ())


def maybe(kind: Any) -> Key:
    """Describe a value that is unset if it is left out, as TOML has no null."""
    return Key(kind | None, None)


def one_of(*words: str) -> Any:
    return Literal[words]


def between(least: int, most: int) -> Any:
    return Annotated[int, Meta(ge=least, le=most)]


def _key(spec: Any) -> Key:
    if isinstance(spec, Key):
        return spec
    return Key(type(spec), spec) if isinstance(spec, int | str) else Key(spec)


def _read_default(key: Key) -> Any:
    is_table = isinstance(key.default, dict)
    return msgspec.convert(key.default, key.type) if is_table else key.default


def _read_outcome(struct: Any) -> None:
    force_setattr(struct, "outcome", _OUTCOMES.get(struct.outcome))
