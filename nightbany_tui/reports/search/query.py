"""A search as it is typed: its words and its filters."""

from typing import NamedTuple

from nightbany_tui.engine.language.names import (
    find_character,
    find_tracker,
    matches,
    pick,
    pick_word,
)
from nightbany_tui.engine.language.slots import ENTRY, OUTCOME
from nightbany_tui.engine.language.tokens import split
from nightbany_tui.engine.log.history import History
from nightbany_tui.engine.model.state import State
from nightbany_tui.engine.model.things import Lore
from nightbany_tui.rules.ladder import Outcome
from nightbany_tui.support.quoting import QUOTES
from nightbany_tui.support.text import fold, plain

KINDS = ("story", "roll", "dice", "idea", "harm", "time", "chapter", "secret")


class Filters(NamedTuple):
    who: int = 0
    mentions: int = 0  # A person or a place of the world.
    tracker: int = 0
    kind: str = ""
    outcome: Outcome | None = None
    starred: bool = False
    numbers: range | None = None  # Of the entries in a session, or of one entry.
    undone: bool = False  # Whether to find those too.


def read_query(history: History, line: str) -> tuple[str, Filters]:
    """`@who #task kind:roll outcome:yes-and starred words`. A filter still empty is no filter."""
    words, filters = [], Filters()
    for word in split(line):
        key, value = word.raw[0] if word.raw[0] in "@#" else word.key, word.value.text
        if fold(word.raw) == "starred":
            filters = filters._replace(starred=True)
        elif key not in ("@", "#", "kind", "outcome", "session", "entry"):
            words.append(word.raw)
        elif not (value := value.strip(QUOTES)):
            continue
        elif key == "@" and (person := _person(history.state, value)):
            filters = filters._replace(mentions=person.id)
        elif key == "#" and not matches(
            value, [(t.name, t) for t in history.state.trackers.values()]
        ):
            words.append(word.raw)  # A tag of the player's own, such as #clue.
        else:
            filters = _narrowed(history, filters, key, value)
    return " ".join(words), filters


def _person(state: State, name: str) -> Lore | None:
    """Find the person or place that `@name` means, unless it names a character."""
    if matches(name, [(each.name, each) for each in state.characters.values()]):
        return None
    world = [(each.name, each) for each in state.lore.values() if each.kind != "thread"]
    return pick(name, found, "person") if (found := matches(name, world)) else None


def _narrowed(history: History, filters: Filters, key: str, value: str) -> Filters:
    state = history.state
    if key in ("session", "entry"):
        which = ENTRY.read(state, value.replace(",", ""))
        one = range(which, which + 1)
        return filters._replace(numbers=history.session(which) if key == "session" else one)
    if key == "@":
        return filters._replace(who=find_character(state, value).id)
    if key == "#":
        return filters._replace(tracker=find_tracker(state, value).id)
    if key == "kind":
        return filters._replace(kind=pick_word(value, KINDS, "kind of entry"))
    return filters._replace(outcome=OUTCOME.read(state, value))


def wanted_words(text: str) -> list[str]:
    """Longest first, as those rule out the most."""
    words = {" ".join(plain(word.text).strip(QUOTES).split()) for word in split(text)}
    return sorted(words - {""}, key=len, reverse=True)
