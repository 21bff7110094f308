"""The base of the immutable values that a campaign is made of."""

from typing import dataclass_transform

from msgspec import Struct, field


@dataclass_transform(frozen_default=True, field_specifiers=(field,))
class Value(Struct, frozen=True, gc=False):
    """An immutable value. It holds no cycles, so the collector skips it."""
