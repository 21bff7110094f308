"""The kinds of idea, what an idea is made from, and what it consists of."""

from typing import NamedTuple

from msgspec import Struct

KINDS = (
    "person",
    "place",
    "link",
    "complication",
    "words",
    "opening",
    "next",
    "twist",
    "yes-and",
    "yes-but",
    "no-but",
    "no-and",
)

GENRES = ("fantasy", "modern", "space")


class Known(NamedTuple):
    """The names in a campaign, as its players typed them."""

    people: tuple[str, ...] = ()
    places: tuple[str, ...] = ()
    threads: tuple[str, ...] = ()
    party: tuple[str, ...] = ()


class Idea(Struct, frozen=True):
    text: str
    name: str = ""  # What to keep it under, if it is a person, a place or a thread.
    parts: tuple[str, ...] = ()  # Keys of the list items used, to hand back in `recent`.
    about: tuple[str, ...] = ()  # The known names in the text, in order.
