"""How the referee's screens show that something is secret, by more than colour."""

from itertools import islice
from typing import cast

from nightbany_tui.engine.model.state import State
from nightbany_tui.reports.narration.marked_text import marked
from nightbany_tui.reports.narration.name_lookup import NameLookup
from nightbany_tui.reports.narration.spans import Line, Span

MARK = Span("⊘ ", "secret")
SECRET = (MARK, Span("Secret  ", "secret bold"))

_MOST_NAMES = 500  # They are looked through at every key that has completions.


def mark_if(secret: bool) -> Line:
    return [MARK] if secret else []


def mark_of(state: State, thing: int) -> Line:
    """Return the mark if a thing is hidden. The players' state has no such thing."""
    return mark_if(thing in state.hidden)


def hidden_names(state: State) -> set[str]:
    """Return the names of the things that were hidden most lately."""
    latest = islice(reversed(cast(dict[int, bool], state.hidden)), _MOST_NAMES)
    return {thing.name for thing in map(state.find, latest) if thing}


def secret_half(names: NameLookup, text: str) -> Line:
    return [*SECRET, *marked(names, text)] if text else []
