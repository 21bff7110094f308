"""Listing the lines that some words may mean, from the pointers in command_words.toml."""

from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from nightbany_tui.engine.language.clues import EVERY_WORD, Clues, is_idle
from nightbany_tui.engine.language.command_words import (
    aliases,
    is_clue,
    note,
    pointers,
    ranked,
    stems,
)
from nightbany_tui.engine.language.names import EVERYONE
from nightbany_tui.engine.language.parser import verb_name
from nightbany_tui.engine.language.typos import ACTIONS
from nightbany_tui.engine.language.verbs import VERBS
from nightbany_tui.engine.model.state import State
from nightbany_tui.support.text import fold

MOST_WORDS = 10  # A telling word comes no later, and story with more is only story.

_DRASTIC = ("/remove", "/kill", "/retire", "/undo", "/quit")  # Offered only if every word fits.


class Guess(NamedTuple):
    line: str
    note: str = ""  # A sentence to say after it.
    whole: bool = True  # It accounts for every word.


class Reading(NamedTuple):
    """A pointer that may apply to a line, and the rest of that line."""

    key: str
    clues: Clues
    may_drop_words: bool = False

    def guesses(self) -> Iterator[Guess]:
        """Yield each of the pointer's lines that can be filled in."""
        pointer, clues = pointers()[self.key], self.clues
        for each in pointer.lines:
            template, _, remark = each.partition(" | ")
            if clues.verb and not clues.words and f"{{word:{self.key}}}" not in template:
                continue  # A command alone says too little to be taken for another.
            if filled := clues.fill(template):
                line, whole = filled
                whole = whole or (
                    " " in self.key and not clues.fixed
                )  # A pair leaves little doubt.
                if whole or (self.may_drop_words and not line.startswith(_DRASTIC)):
                    yield Guess(line, note(remark) or pointer.note, whole)


def guesses(state: State, head: str, verb: str, text: str) -> Iterator[Guess]:
    """Yield what `/head text` may mean, where `head` is a word for `verb`, another word, or @."""
    word = fold(head)
    second, _, after = text.partition(" ")
    if is_clue(word, "menus") and _key(second) and not (verb and second in ACTIONS):
        yield Guess(f"/{text}")
        yield from guesses(state, second, verb_name(f"/{second}"), after)
    partial: list[Guess] = []
    for reading in readings(state, [head, *text.split()], verb):
        for guess in reading.guesses():
            if guess.whole:
                yield guess
            else:
                partial.append(guess)
    if not verb and word not in pointers() and not is_idle(word):
        for match in ranked(word)[:1]:
            if match.word not in pointers() or match.word in VERBS:
                yield Guess(f"{match.line} {text}".strip())
    yield from partial


def readings(
    state: State, words: list[str], verb: str, *, strict: bool = False
) -> Iterator[Reading]:
    """Yield the pointers that may apply to some words, the likeliest first.

    With `strict`, no word is passed on as free text, such as a new name.
    """
    known, word, text = pointers(), fold(words[0]), " ".join(words[1:])
    folded = [fold(each).rstrip(":,?") for each in words[:MOST_WORDS]]
    telling = [at for at, each in enumerate(folded) if not is_idle(each)]

    def clues(*places: int, verb: str = "", fixed: int = 0) -> Clues:
        """Return the line without its telling words, which are at these places."""
        others = " ".join(each for at, each in enumerate(words) if at not in places)
        told = folded[places[0]] if places else ""
        return Clues(state, told, verb, others, EVERY_WORD if strict else fixed)

    if word == "@":
        if any(is_clue(each, "bookkeeping") for each in folded[2:4]):
            yield from readings(state, words[1:], "", strict=True)
        yield Reading("@", clues(0, verb=verb))
        return
    if word in EVERYONE and text:  # It is the subject, as in `/party rests`, and no screen.
        verb = ""
    for places in dict.fromkeys([*pairwise(range(len(folded[:4]))), *pairwise(telling[:4])]):
        for pair in _pairs(*(folded[at] for at in places)):
            yield Reading(pair, clues(*places), may_drop_words=True)
    if not verb and word not in known:
        yield Reading("**", clues())
    if verb or is_clue(word, "topics"):
        for at, action in enumerate(folded[:3]):
            if at and action in ACTIONS and _key(action):  # `/npc add Mara` is `/add npc Mara`.
                yield Reading(_key(action), clues(at), may_drop_words=bool(verb) and at == 1)
    if word in known and word != verb:
        yield Reading(word, clues(0), may_drop_words=True)
    if verb:
        if verb in known:
            yield Reading(verb, clues(0, verb=verb))
        return
    for match in ranked(word)[:1] if word not in known and not (strict or is_idle(word)) else ():
        if match.word in known and match.word not in VERBS:
            yield Reading(match.word, Clues(state, match.word, "", text), may_drop_words=True)
    for at in telling:  # The telling word may come later, as in `/bo drinks potion`.
        if at and folded[at][1:] and (key := _key(folded[at])):
            yield Reading(key, clues(at, fixed=at))
    if word not in known:  # It may be a name, dice or a skill, as in /ash, /2d6 or /stealth.
        yield Reading("*", clues())


def _pairs(first: str, second: str) -> list[str]:
    """List the pointers for two words, in either order, or for one and what the other means."""
    noun, other = aliases().get(second, second), aliases().get(first, first)
    pairs = (f"{first} {second}", f"{second} {first}", f"{first} {noun}", f"{second} {other}")
    return [pair for pair in pairs if pair in pointers()]


def _key(word: str) -> str:
    """Return the name of the pointer for a word in any form, or for the command that it means."""
    forms = (each for form in (word, *stems(word)) for each in (form, aliases().get(form, "")))
    return next((each for each in forms if each in pointers() and each[1:].strip("*")), "")
