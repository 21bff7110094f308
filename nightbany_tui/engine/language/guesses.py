"""Listing the lines that some words may mean, from the pointers in command_words.toml."""

import re
from collections.abc import Iterator
from itertools import pairwise

from nightbany_tui.engine.language.clues import (
    EVERY_WORD,
    Clues,
    Guess,
    attribute_for,
    is_idle,
    things_called,
)
from nightbany_tui.engine.language.command_words import (
    Pointer,
    aliases,
    is_bookkeeping,
    is_clue,
    note,
    pointers,
    ranked,
    stems,
)
from nightbany_tui.engine.language.names import ACTIONS, EVERYONE
from nightbany_tui.engine.language.parser import verb_name
from nightbany_tui.engine.language.verbs import VERBS, Place, Scope
from nightbany_tui.engine.model.state import State
from nightbany_tui.support.text import fold, plain

MOST_WORDS = 10  # A telling word comes no later, and story with more is only story.

_DRASTIC = ("/remove", "/kill", "/retire", "/undo", "/quit")  # Offered only if every word fits.


# After @ and a name, a word is taken for one of these commands and no other, as it may be a deed.
_ON_A_SHEET = "counter gain give grant heal hurt kill pc recall retire sheet spend trait"
SHEET_COMMANDS = tuple(_ON_A_SHEET.split())


def guesses(state: State, head: str, verb: str, text: str) -> Iterator[Guess]:
    """Yield what `/head text` may mean, where `head` is a word for `verb`, another word, or @."""
    word = fold(head)
    second, _, after = text.partition(" ")
    if is_clue(word, "menus") and _key(second) and not (verb and second in ACTIONS):
        yield Guess(f"/{text}")
        yield from guesses(state, second, verb_name(f"/{second}"), after)
    if not verb and word not in pointers() and (parts := _run_together(word)):
        yield from guesses(state, parts[0], verb_name(f"/{parts[0]}"), f"{parts[1]} {text}".strip())
    partial: list[Guess] = []
    for guess in pointed_to(state, [head, *text.split()], verb):
        if guess.whole:
            yield guess
        else:
            partial.append(guess)
    if not verb and word not in pointers() and not is_idle(word):
        for match in ranked(word)[:1]:
            if match.word not in pointers() or match.word in VERBS:
                yield Guess(f"{match.line} {text}".strip())
    yield from partial


def _run_together(word: str) -> tuple[str, ...]:
    """Split a word such as `addskill` or `exportchar` into what to do and what to do it to."""
    for at in range(3, len(word) - 2):
        deed, noun = word[:at], word[at:]
        known = _key(noun) or noun in aliases() or is_clue(noun, "topics")
        if (deed in ACTIONS or deed in VERBS) and known:
            return deed, noun
    return ()


def pointed_to(
    state: State, words: list[str], verb: str, *, strict: bool = False, vague: bool = True
) -> Iterator[Guess]:
    """Yield the lines of each pointer that may apply to some words, the likeliest first.

    With `strict`, no word is passed on as free text, such as a new name. Without `vague`, a line
    needs a telling word.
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
        plainly = is_bookkeeping(folded[2:]) and not re.search("[?,]", text.partition(" ")[2])
        if text and (plainly or not attribute_for(folded[2:3])):
            for guess in pointed_to(state, words[1:], "", strict=True):
                if plainly or (guess.whole and verb_name(guess.line) in SHEET_COMMANDS):
                    yield guess
        others = _filled("@", clues(0, verb=verb))
        yield from (each for each in others if not (plainly and each.line.startswith("@")))
        return
    if word in EVERYONE and text:  # It is the subject, as in `/party rests`, and no screen.
        verb = ""
    # After a command and what to do with it, as in `/thread add`, the rest may be any title.
    reach = 2 if verb and ACTIONS.intersection(folded[1:2]) else 4
    for places in dict.fromkeys(
        [*pairwise(range(len(folded[:reach]))), *pairwise(telling[:reach])]
    ):
        for pair in _pairs(*(folded[at] for at in places)):
            yield from _filled(pair, clues(*places), may_drop_words=True)
    if vague and not verb and (word not in known or things_called(state, word)):
        yield from _filled("**", clues())
    if verb or is_clue(word, "topics"):
        for at, action in enumerate(folded[:3]):
            if at and action in ACTIONS:  # `/npc add Mara` is `/add npc Mara`.
                rest = clues(at, fixed=1 if verb else 0)  # A command is never a new name.
                yield from _filled(_key(action), rest, may_drop_words=bool(verb) and at == 1)
    if word in known and word != verb:
        yield from _filled(word, clues(0), may_drop_words=True)
    if verb:
        yield from _filled(verb, clues(0, verb=verb))
        if folded[2:] and folded[-1] in ACTIONS:  # As in `/clock alarm reset`.
            yield from _filled(_key(folded[-1]), clues(len(folded) - 1, fixed=EVERY_WORD))
        return
    for match in ranked(word)[:1] if word not in known and not (strict or is_idle(word)) else ():
        if match.word in known and match.word not in VERBS:
            yield from _filled(match.word, Clues(state, match.word, "", text), may_drop_words=True)
    for at in telling:  # The telling word may come later, as in `/bo drinks potion`.
        if at and folded[at][1:]:
            yield from _filled(_key(folded[at]), clues(at, fixed=at))
            yield from _turned_round(state, words[:at], folded[at], words[at + 1 :])
    if vague and word not in known:  # It may be a name, dice or a skill, as in /ash or /stealth.
        yield from _filled("*", clues())
        if words[2:] and not strict and things_called(state, plain(words[1])):
            # Whatever another tool calls the command, a name and its terms may say enough.
            found = (*_filled("**", clues(0)), *_filled("*", clues(0)))
            yield from (
                each._replace(whole=False, left_out=words[0])
                for each in found
                if not each.line.startswith((*_DRASTIC, "/write", "/note"))
            )


def _filled(key: str, clues: Clues, *, may_drop_words: bool = False) -> Iterator[Guess]:
    """Yield each line of a pointer that can be filled in, if there is such a pointer."""
    pointer = pointers().get(key, Pointer([], []))
    for each in pointer.lines:
        template, _, remark = each.partition(" | ")
        if clues.verb and not clues.words and f"{{word:{key}}}" not in template:
            continue  # A command alone says too little to be taken for another.
        if not (guess := clues.fill(template)):
            continue
        guess = guess._replace(note=note(remark) or pointer.note)
        if _is_too_short(guess, clues):
            continue
        if " " in key and not clues.fixed:  # A pair of words leaves little doubt.
            yield guess._replace(whole=True, left_out=guess.left_out if guess.whole else "")
        elif guess.whole or (may_drop_words and not guess.line.startswith(_DRASTIC)):
            yield guess


def _is_too_short(guess: Guess, clues: Clues) -> bool:
    """Say whether a guess would change the campaign without a name or a number that was typed."""
    verb, words = VERBS.get(verb_name(guess.line)), re.findall(r"\w+", plain(guess.left_out))
    # A pointer may pass over a name on purpose, as that of whoever is paid.
    names = () if guess.whole else (each in EVERYONE or clues.things(each) for each in words)
    drops_a_fact = re.search("[0-9]", guess.left_out) or any(names)
    return bool(drops_a_fact and verb and verb.scope is Scope.CAMPAIGN)


def _turned_round(state: State, before: list[str], word: str, after: list[str]) -> Iterator[Guess]:
    """Put a command before its subject, so that `ash hurt Cut` is `/hurt ash Cut`."""
    subject = " ".join(each for each in before if not is_idle(each))
    if fold(subject) not in EVERYONE and not things_called(state, plain(subject)):
        return
    # `ash retires` is a command, but `ash describes the room` and `ash hides` are deeds.
    forms = [word] if after or attribute_for([word]) else [word, *stems(word)]
    for verb in filter(None, (VERBS.get(aliases().get(each, each)) for each in forms)):
        first = verb.slots[0] if verb.slots else None
        if first and not (first.kind.names or first.place is Place.PROSE):  # It takes a thing.
            yield Guess(" ".join([f"/{verb.name}", subject, *after]))
            if not after and any(slot.required for slot in verb.slots[1:]):
                yield Guess(f"/form {verb.name} {subject}")


def _pairs(first: str, second: str) -> list[str]:
    """List the pointers for two words, in either order, or for one and what the other means."""
    noun, other = aliases().get(second, second), aliases().get(first, first)
    pairs = (f"{first} {second}", f"{second} {first}", f"{first} {noun}", f"{second} {other}")
    return [pair for pair in pairs if pair in pointers()]


def _key(word: str) -> str:
    """Return the name of the pointer for a word in any form, or for the command that it means."""
    forms = (each for form in (word, *stems(word)) for each in (form, aliases().get(form, "")))
    return next((each for each in forms if each in pointers() and each[1:].strip("*")), "")
