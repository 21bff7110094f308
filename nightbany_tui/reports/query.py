"""A search as it is typed: its words and its filters."""

from typing import NamedTuple

from nightbany_tui.engine.history import History
from nightbany_tui.engine.names import find_character, find_tracker, pick_word
from nightbany_tui.engine.slots import ENTRY, OUTCOME
from nightbany_tui.engine.words import QUOTES, split
from nightbany_tui.rules.ladder import Outcome
from nightbany_tui.rules.text import fold, plain

KINDS = ("story", "roll", "dice", "idea", "harm", "time", "chapter", "secret")


class Filters(NamedTuple):
    who: int = 0
    tracker: int = 0
    kind: str = ""
    outcome: Outcome | None = None
    starred: bool = False
    numbers: range | None = None  # Of the entries in a session, or of one entry.


def read_query(history: History, line: str) -> tuple[str, Filters]:
    """`@who #task kind:roll outcome:yes-and starred words`. A filter still empty is no filter."""
    words, filters = [], Filters()
    for word in split(line):
        key, value = word.raw[0] if word.raw[0] in "@#" else word.key, word.value.text
        if fold(word.raw) == "starred":
            filters = filters._replace(starred=True)
        elif key not in ("@", "#", "kind", "outcome", "session", "entry"):
            words.append(word.raw)
        elif value := value.strip(QUOTES):
            filters = _narrowed(history, filters, key, value)
    return " ".join(words), filters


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
    return sorted(words, key=len, reverse=True)
