"""Telling when a line that doesn't start with /secret is secret all the same."""

import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from functools import lru_cache

from nightbany_tui.engine.language.names import (
    LITTLE_WORDS,
    Named,
    matching_words,
    named_things,
    spoken_forms,
)
from nightbany_tui.engine.language.verbs import Command, Each
from nightbany_tui.engine.model.secrecy import public_state
from nightbany_tui.engine.model.state import State
from nightbany_tui.engine.model.things import Boon, Link
from nightbany_tui.engine.play.rolling import Attempt
from nightbany_tui.support.refusal import Refusal
from nightbany_tui.support.text import fold, plain, plain_name

Reader = Callable[[State, str], Command]


def read_unmarked(state: State, line: str, read: Reader, *, about_secrets: bool) -> Command:
    """Read a line as public, unless it acts on a secret roll or names something hidden.

    A line that is `about_secrets` hides or reveals, and so is read with them in view.
    """
    public = public_state(state)
    if about_secrets:
        try:
            return read(state, line)._replace(secret=True)
        except Refusal:
            if not _may_name_hidden(state, line):
                read(public, line)  # Its refusal suggests no hidden name.
            raise
    if line.startswith("/") and _names_only_hidden(state, public, line):
        # This spares a search of every public name for a near miss, which is slow.
        with suppress(Refusal):
            if _is_about_hidden(state, public, command := read(state, line)):
                return command._replace(secret=True)
    try:
        command = read(public, line)
    except Refusal:
        if public is not state and (secret := _secret_reading(state, public, line, read, None)):
            return secret
        if _names_only_hidden(state, public, line):
            read(state, line)  # Its refusal gives the real fault, and not "there is no such".
        raise
    return (public is not state and _secret_reading(state, public, line, read, command)) or command


def _secret_reading(
    state: State, public: State, line: str, read: Reader, in_public: Command | None
) -> Command | None:
    """Read a line with the secrets in view, and return that if it is what the referee meant."""
    if in_public and in_public.verb.name == "write" and not line[0].isdigit():
        return None
    try:
        command = read(state, line)._replace(secret=True)
    except Refusal:
        return None
    verb = command.verb
    if verb.secrecy == "never":
        return None
    if verb.follows_secret and verb.follows_secret(state, command.arguments):
        return command
    if not in_public or verb.secrecy == "asks" or _means_hidden(state, public, in_public, command):
        return command if _may_name_hidden(state, line) else None
    return None


def _may_name_hidden(state: State, line: str) -> bool:
    """Say whether any word of a line starts a word of a hidden name."""
    things = (state.find(each) for each in state.hidden)
    names = [each.name for each in things if each and not isinstance(each, Boon | Link)]
    for who in state.sheets:
        names += [each.name for each in who.traits if each.secret]
        names += [each.name for each in who.counters if each.secret]
    typed = _typed_words(line)
    return any(not typed.isdisjoint(_starts(name)) for name in names)


def _names_only_hidden(state: State, public: State, line: str) -> bool:
    """Say whether a line has the whole name of something hidden, and of nothing public."""
    names = (state.name(each) for each, own in state.hidden.items() if own)
    return _any_named(public, plain(line), names)


def _is_about_hidden(state: State, public: State, command: Command) -> bool:
    """Say whether a command is given a hidden thing by a whole name that nothing public has."""
    ids, text = _ids(tuple(command.arguments.values())), plain(command.line)
    return _any_named(public, text, (state.name(each) for each in ids if each in state.hidden))


def _any_named(public: State, text: str, names: Iterable[str]) -> bool:
    """Say whether some text has one of these names, which is no part of any public name."""
    typed = (plain_name(name) for name in names if name and _holds(text, name))
    return any(
        all(name not in plain_name(n) for n, _ in named_things(public, name)) for name in typed
    )


def _holds(text: str, name: str) -> bool:
    loose = plain_name(name)
    return loose in text and bool(re.search(rf"(?<![\w/]){re.escape(loose)}(?!\w)", text))


def _means_hidden(state: State, public: State, in_public: Command, in_secret: Command) -> bool:
    """Choose between two readings of a line. A public name wins, unless a hidden one is exact."""
    typed, line = _typed_words(in_public.line), plain(in_public.line)
    rivals = [state.name(each) for each in _ids(tuple(in_public.arguments.values()))]
    for each in _ids(tuple(in_secret.arguments.values())):
        if each in state.hidden and (words := typed & _starts(name := state.name(each))):
            close = [rival for rival in rivals if words <= _starts(rival)]
            exact = _holds(line, name) and not any(_holds(line, rival) for rival in close)
            if exact or not close:
                return True
    # Conditions, counters and traits are found by the handler, from a name that may be new.
    for slot in in_secret.verb.slots:
        if isinstance(word := in_secret.arguments.get(slot.parameter), str) and word:
            known = slot.kind.choices_like(public, word)
            hidden = {*map(fold, slot.kind.choices_like(state, word))} - {*map(fold, known)}
            only_hidden = matching_words(word, hidden) and not matching_words(word, known)
            if only_hidden or fold(word) in hidden:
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
    return frozenset(starts - LITTLE_WORDS | {whole} | spoken_forms(name))


def names_private_sheet(state: State, command: Command) -> bool:
    """Say whether a command is about someone whose sheet the players can't see."""
    if command.verb.secrecy == "asks":  # Its names are in prose, which its handler reads.
        typed = _typed_words(command.line)
        return any(each.private and typed & _starts(each.name) for each in state.cast)
    named = map(state.characters.get, _ids(tuple(command.arguments.values())))
    return any(each and each.private for each in named)


def _ids(argument: object) -> Iterator[int]:
    """Yield the id of each thing in a command's argument."""
    if isinstance(argument, Named):
        yield argument.id
    elif isinstance(argument, Attempt):
        yield from (argument.who, argument.toward, argument.helps, argument.rival)
        yield from (*argument.approach.involved, *argument.rival_approach.helpers)
    elif isinstance(argument, Each):
        yield from _ids(argument.named)
    elif isinstance(argument, tuple | list):
        for each in argument:
            yield from _ids(each)
