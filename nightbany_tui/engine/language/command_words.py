"""The ordinary words for each command, and the commands that a word may mean."""

from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

import rtoml

from nightbany_tui.engine.language.essentials import ESSENTIAL_NAMES
from nightbany_tui.engine.language.refusals import Unknown, either
from nightbany_tui.engine.language.verbs import VERBS, Verb
from nightbany_tui.support.refusal import Refusal
from nightbany_tui.support.text import fold, nearest

_BEGINNINGS = ("add", "new", "create", "make", "show", "list", "start")
_ENDINGS = ("s", "es", "ing", "ed", "d")


class Pointer(NamedTuple):
    """The lines that some words may have been meant as, and a sentence to say beside them."""

    commands: list[str]  # For when there is only the word to go by.
    lines: list[str]
    note: str = ""


class Match(NamedTuple):
    """A command that a word may mean."""

    verb: Verb
    word: str  # The name or the other word that matched.
    line: str  # How a line for it starts, such as `/pc` or `/go party`.


@cache
def _table() -> dict[str, Any]:
    return rtoml.load(Path(__file__).with_suffix(".toml"))


@cache
def aliases() -> dict[str, str]:
    """Map each word that plays as a command to what it stands for, without the slash."""
    return {word: line for line, words in _table()["aliases"].items() for word in words.split()}


@cache
def pointers() -> dict[str, Pointer]:
    """Map each word, or pair of words, that is never played on a guess to what it may mean."""
    return {
        words.replace("-", " "): Pointer(
            each["means"].split(", "), each["lines"], note(each.get("note", ""))
        )
        for each in _table().get("pointers", ())
        for words in each["words"].split()
    }


def note(name: str) -> str:
    """Return the sentence of this name, which says what the games have in place of something."""
    return str(_table()["notes"].get(name, ""))


@cache
def word_lists(section: str) -> dict[str, list[str]]:
    """Return the lists of words in the table's `clues`, `attributes` or `sorts`."""
    lists = _table()[section].items()
    return {name: [each.replace("-", " ") for each in words.split()] for name, words in lists}


def is_clue(word: str, kind: str) -> bool:
    """Say whether a word is in one of the table's lists of clues."""
    return word in word_lists("clues")[kind]


def is_bookkeeping(words: list[str]) -> bool:
    """Say whether the words after someone's name tell of their sheet or state, and not a deed."""
    opening = words[:2]
    state = opening[1:] and opening[0] in ("is", "are") and not opening[1].endswith("ing")
    return bool(state) or any(
        is_clue(each, "bookkeeping") for each in (*opening, " ".join(opening))
    )


def stems(word: str) -> list[str]:
    """List the words that this may be a form of, as `passes` is of `pass`."""
    return [word.removesuffix(end) + e for end in _ENDINGS if word.endswith(end) for e in ("", "e")]


def other_words(name: str) -> list[str]:
    """List the aliases that stand for exactly this, such as `pc` or `go party`."""
    return [word for word, line in aliases().items() if line == name]


def ranked(typed: str, *, unfinished: bool = False) -> list[Match]:
    """List the commands that a word may mean, best first, and each once.

    Those near in meaning come first. Near spellings are listed only if there is nothing else.
    An `unfinished` word may also be the start of any of a command's other words.
    """
    word = fold(typed.removeprefix("/"))
    started = [name for name in dict.fromkeys([*ESSENTIAL_NAMES, *VERBS]) if name.startswith(word)]
    # The order in which a line is read: a name, the start of just one, and then an alias.
    words = [word, *started] if started[1:] and word in (*VERBS, *aliases()) else [*started, word]
    if unfinished and word[1:]:
        words += (each for each in (*aliases(), *pointers()) if each.startswith(word))
    nouns = [word.removeprefix(start) for start in _BEGINNINGS]
    found = _matches(words) or _matches([*stems(word), *nouns]) or _matches(_near_spellings(word))
    # A long word may end in what it is about, as `dramatictask` does.
    return found or _matches([word[at:] for at in range(4, len(word) - 3)])[:1]


def no_such_command(typed: str) -> Refusal:
    """Refuse a word that isn't a command, with those that it may mean."""
    close, pointer = ranked(typed)[:3], pointers().get(fold(typed))
    if not close or is_clue(fold(typed), "articles"):
        return Unknown(f"There is no command “{typed}”. /help lists them.", typed)
    remark = pointer.note if pointer else ""
    meant = either(each.line for each in close)
    return Unknown(f"There is no command “{typed}”. Did you mean {meant}? {remark}".strip(), typed)


def _matches(words: list[str]) -> list[Match]:
    found: dict[str, Match] = {}
    for word in words:
        lines = [aliases().get(word, word)] if word in VERBS or word in aliases() else []
        for line in lines or (pointers()[word].commands if word in pointers() else ()):
            if verb := VERBS.get(line.split()[0]):
                found.setdefault(verb.name, Match(verb, word, f"/{line}"))
    return list(found.values())


def _near_spellings(word: str) -> list[str]:
    """Find the word that this is a slip for. Among so many, an alias has to be very close."""
    for words, likeness in ((VERBS, 0.8), ((*aliases(), *pointers()), 0.88)):
        alike = [each for each in words if each[0] == word[:1] and abs(len(each) - len(word)) < 3]
        swapped = [each for each in alike if sorted(each) == sorted(word)]
        if close := swapped or list(filter(None, [nearest(word, alike, likeness)])):
            return close
    return []
