"""The base of everything that is kept in a save."""

from typing import dataclass_transform

from msgspec import Struct, field


@dataclass_transform(frozen_default=True, field_specifiers=(field,))
class Value(Struct, frozen=True, omit_defaults=True, gc=False):
    """Immutable, and saved without its defaults. It holds no cycles, so the collector skips it."""
