"""The shape of a command. One table of these feeds parsing, completion, forms and help."""

import re
from collections.abc import Callable, Mapping, Sequence
from enum import Enum, auto
from typing import Any, Literal, NamedTuple, TypeVar

from msgspec import Struct

from nightbany_tui.engine.model.state import State
from nightbany_tui.rules.free_dice.parser import Labelled

Handler = TypeVar("Handler", bound=Callable[..., Any])

NO_ONE = ("party", "stash")  # These stand where a name does, and are never taken for granted.


class ValueKind(NamedTuple):
    """What a word can be: how to read it, and what it could be right now."""

    hint: str
    read: Callable[[State, str], Any]
    choices: Callable[[State], Sequence[str]] = lambda state: ()
    prefix: str = ""  # A sign that may, but needn't, come before it.
    fits: Callable[[str], bool] | None = None  # Whether several bare words are one value.
    dice: bool = False  # It may be typed as dice, and is then read as `Unrolled`.
    units: bool = False  # It may be joined to the name of what it counts, as in 10gp.
    names: Literal["", "title", "noun"] = ""  # It gives a name. Only a title has punctuation.
    paragraphs: bool = False  # It may run on past the end of the line.
    halves: bool = False  # It may have a secret half, so its `//` is left to the handler.
    implied: Callable[[State], Sequence[str]] | None = None  # Who can go unnamed, if not `choices`.
    # Where there may be thousands of choices, a quick way to list just those that hold a word.
    holding: Callable[[State, str], Sequence[str]] | None = None

    def choices_like(self, state: State, word: str) -> Sequence[str]:
        """List the choices, or at least those that a word might match."""
        return self.holding(state, word) if self.holding else self.choices(state)

    def only_choice(self, state: State) -> str:
        """Return the only character, or the only open task, which needn't be named."""
        names = (self.implied or self.choices)(state) if self.prefix else ()
        choices = [each for each in names if each not in NO_ONE]
        return choices[0] if len(choices) == 1 else ""


class Unrolled(NamedTuple):
    """An argument that was typed as dice. `value` makes it from their totals."""

    rolls: tuple[Labelled, ...]
    value: Callable[[Sequence[int]], Any]


class Each(Struct, frozen=True):
    """An argument that names several things, so that the command is played for each."""

    named: Sequence[object]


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
    place: Place
    key: str
    kind: ValueKind
    about: str = ""
    required: bool = False
    pattern: re.Pattern[str] | None = None
    excludes: tuple[str, ...] = ()  # The keys of slots that would go unused beside it.

    @property
    def parameter(self) -> str:
        return self.key.replace("-", "_")

    def claims(self, word: str) -> bool:
        """Say whether this is a marked slot that would take `word`, wherever it stood."""
        matched = bool(self.pattern and self.pattern.fullmatch(word))
        return matched and (self.kind.fits is None or self.kind.fits(word))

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


class Scope(Enum):
    """What a verb's handler is given, and so what it can touch."""

    CAMPAIGN = auto()  # A turn.
    FILES = auto()  # The sitting, with its save and folders.
    APP = auto()  # The app; the shell has no use for it.


# Whether a line may be secret. One that only `asks` is, if any of its words may name a secret.
Secrecy = Literal["optional", "never", "always", "asks"]
# Says whether a command with these arguments would act on a secret roll or idea.
Follows = Callable[[State, Mapping[str, Any]], bool]


class Verb(Struct, frozen=True):
    name: str
    topic: str
    about: str
    example: str
    slots: tuple[Slot, ...]
    handler: Callable[..., Any]
    rolls: bool = False  # It rolls dice of its own.
    scope: Scope = Scope.CAMPAIGN
    secrecy: Secrecy = "optional"
    follows_secret: Follows | None = None

    @property
    def usage(self) -> str:
        return " ".join([f"/{self.name}", *(slot.usage for slot in self.slots)])

    @property
    def takes_faces(self) -> bool:
        """Whether real dice may end the line, for its own rolls or for a number typed as dice."""
        return self.rolls or any(slot.kind.dice for slot in self.slots)

    @property
    def plain_about(self) -> str:
        """Its help, without the backticks that mark what is typed."""
        return self.about.replace("`", "")


class Command(NamedTuple):
    verb: Verb
    arguments: Mapping[str, Any]
    line: str
    faces: tuple[int, ...] | None = None
    secret: bool = False
    by_choice: bool = False  # The line said /secret or /public.


VERBS: dict[str, Verb] = {}


def topic(name: str, scope: Scope = Scope.CAMPAIGN) -> Callable[..., Callable[[Handler], Handler]]:
    """Return a decorator that enters handlers in the table. Each one's docstring is its help."""

    def verb(example: str, *slots: Slot, **fields: Any) -> Callable[[Handler], Handler]:
        def enter(handler: Handler) -> Handler:
            word = example.split()[0].removeprefix("/")
            about = " ".join((handler.__doc__ or "").split())
            VERBS[word] = Verb(word, name, about, example, slots, handler, scope=scope, **fields)
            return handler

        return enter

    return verb
