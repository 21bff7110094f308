"""Telling when a line that doesn't start with /secret names something hidden."""

import re
from collections.abc import Iterator
from functools import lru_cache

from nightbany_tui.engine.language.names import LITTLE_WORDS, Named, matches
from nightbany_tui.engine.language.verbs import Command, Each
from nightbany_tui.engine.model.state import State
from nightbany_tui.engine.model.things import Boon, Link
from nightbany_tui.engine.play.rolling import Attempt
from nightbany_tui.support.text import fold, plain


def may_name_hidden(state: State, line: str) -> bool:
    """Say whether any word of a line starts a word of a hidden name."""
    things = (state.find(each) for each in state.hidden)
    names = [each.name for each in things if each and not isinstance(each, Boon | Link)]
    for who in state.characters.values():
        names += [each.name for each in who.traits if each.secret]
        names += [each.name for each in who.counters if each.secret]
    typed = _typed_words(line)
    return any(not typed.isdisjoint(_starts(name)) for name in names)


def means_hidden(state: State, public: State, in_public: Command, in_secret: Command) -> bool:
    """Choose between two readings of a line. A public name wins, unless a hidden one is exact."""
    typed, line = _typed_words(in_public.line), plain(in_public.line)
    rivals = [state.name(each) for each in _ids(tuple(in_public.arguments.values()))]
    for each in _ids(tuple(in_secret.arguments.values())):
        if each in state.hidden and (words := typed & _starts(name := state.name(each))):
            close = [rival for rival in rivals if words <= _starts(rival)]
            exact = re.search(rf"(?<!\w){re.escape(plain(name))}(?!\w)", line)
            if not close or (exact and not any(plain(rival) in line for rival in close)):
                return True
    # Conditions, counters and traits are found by the handler, from a name that may be new.
    for slot in in_secret.verb.slots:
        if isinstance(word := in_secret.arguments.get(slot.parameter), str) and word:
            known = [(name, True) for name in slot.kind.choices(public)]
            taken = {fold(name) for name, _ in known}
            hidden = [(n, False) for n in slot.kind.choices(state) if fold(n) not in taken]
            exact_name = any(fold(name) == fold(word) for name, _ in hidden)
            if exact_name or (matches(word, hidden) and not matches(word, known)):
                return True
    return False


def _typed_words(line: str) -> frozenset[str]:
    return frozenset(re.findall(r"\w+", plain(re.sub(r"^/\s*\S*", "", line))))


@lru_cache(maxsize=65_536)
def _starts(name: str) -> frozenset[str]:
    """Return the words by which a name could be typed."""
    words = re.findall(r"\w+", plain(name))
    whole = "".join(words)
    starts = {word[:end] for word in (*words, whole) for end in range(2, len(word) + 1)}
    return frozenset(starts - LITTLE_WORDS | {whole})


def _ids(argument: object) -> Iterator[int]:
    """Yield the id of each thing in a command's argument."""
    if isinstance(argument, Named):
        yield argument.id
    elif isinstance(argument, Attempt):
        yield from (argument.who, argument.toward, argument.helps, argument.rival)
        yield from (*argument.approach.helpers, *argument.rival_approach.helpers)
    elif isinstance(argument, Each):
        yield from _ids(argument.characters)
    elif isinstance(argument, tuple | list):
        for each in argument:
            yield from _ids(each)
