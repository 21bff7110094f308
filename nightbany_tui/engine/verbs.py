"""The shape of a command. One table of these feeds parsing, completion, forms and help."""

import re
from collections.abc import Callable, Mapping, Sequence
from enum import Enum, auto
from typing import Any, NamedTuple, TypeVar

from nightbany_tui.engine.state import State

Handler = TypeVar("Handler", bound=Callable[..., Any])


class Kind(NamedTuple):
    """What a word can be: how to read it, and what it could be right now."""

    hint: str
    read: Callable[[State, str], Any]
    choices: Callable[[State], Sequence[str]] = lambda state: ()
    prefix: str = ""  # A sign that may, but needn't, come before it.


class Place(Enum):
    WORD = auto()  # The next word.
    WORDS = auto()  # All the remaining bare words, as one value.
    EACH = auto()  # All the remaining bare words, as a value each.
    PROSE = auto()  # The rest of the line, as typed.
    OPTION = auto()  # key:value
    LIST = auto()  # key:one,two
    FLAG = auto()  # The key alone.
    MARKED = auto()  # Every word of a certain pattern, wherever it stands.


class Slot(NamedTuple):
    key: str
    place: Place
    kind: Kind
    about: str = ""
    required: bool = False
    pattern: re.Pattern[str] | None = None

    @property
    def parameter(self) -> str:
        return self.key.replace("-", "_")

    @property
    def usage(self) -> str:
        text = {
            Place.OPTION: f"{self.key}:{self.kind.hint}",
            Place.LIST: f"{self.key}:{self.kind.hint},…",
            Place.FLAG: self.key,
            Place.EACH: f"{self.key.upper()}…",
            Place.MARKED: self.kind.hint,
        }.get(self.place, self.key.upper())
        return text if self.required else f"[{text}]"


class Reach(Enum):
    """What a verb's handler is given, and so what it can touch."""

    CAMPAIGN = auto()  # A turn.
    FILES = auto()  # The sitting, with its save and folders.
    APP = auto()  # The app; the shell has no use for it.


class Verb(NamedTuple):
    name: str
    topic: str
    about: str
    example: str
    slots: tuple[Slot, ...]
    handler: Callable[..., Any]
    rolls: bool = False  # It may end with the faces of real dice.
    reach: Reach = Reach.CAMPAIGN

    @property
    def usage(self) -> str:
        return " ".join([f"/{self.name}", *(slot.usage for slot in self.slots)])

    @property
    def plain_about(self) -> str:
        """Without the backticks that mark what is typed."""
        return self.about.replace("`", "")


class Command(NamedTuple):
    verb: Verb
    arguments: Mapping[str, Any]
    line: str
    faces: tuple[int, ...] | None = None


VERBS: dict[str, Verb] = {}


def topic(name: str, reach: Reach = Reach.CAMPAIGN) -> Callable[..., Callable[[Handler], Handler]]:
    """A decorator that enters handlers in the table. Each one's docstring is its help."""

    def verb(example: str, *slots: Slot, rolls: bool = False) -> Callable[[Handler], Handler]:
        def enter(handler: Handler) -> Handler:
            word = example.split()[0].removeprefix("/")
            about = " ".join((handler.__doc__ or "").split())
            VERBS[word] = Verb(word, name, about, example, slots, handler, rolls, reach)
            return handler

        return enter

    return verb
