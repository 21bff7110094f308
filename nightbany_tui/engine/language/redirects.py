"""Answering a refused line with the line that it was probably meant as."""

import re
from collections.abc import Callable, Iterator
from itertools import islice, pairwise

from nightbany_tui.engine.language.clues import Clues, is_idle
from nightbany_tui.engine.language.command_words import (
    aliases,
    is_clue,
    note,
    pointers,
    ranked,
    stems,
)
from nightbany_tui.engine.language.names import EVERYONE
from nightbany_tui.engine.language.parser import find_verb, parse, split_secret
from nightbany_tui.engine.language.refusals import (
    Ambiguous,
    Incomplete,
    Mistyped,
    NearMiss,
    Redirect,
    Unclear,
    Unknown,
)
from nightbany_tui.engine.language.tokens import split_faces
from nightbany_tui.engine.language.typos import ACTIONS
from nightbany_tui.engine.language.verbs import VERBS
from nightbany_tui.engine.model.state import State
from nightbany_tui.support.refusal import Refusal
from nightbany_tui.support.text import fold, nearest

_LONGEST = 200  # Characters. A longer line is no guess at a command.
_MOST_WORDS = 10  # A telling word comes no later, and story with more is only story.
_MOST_TRIED = 10  # Each costs a rehearsal.
_SETTING = r"/set |/(?!r|try).*[A-Za-z]{3}=[0-9]"  # Its = gives a value, and no faces.
# The table words these rolls better than the two readings of a statement do.
_OUT_OF_ORDER = r"(?i)@\S+ (str|dex|vit|int|pre) |.* (secret|secretly|hidden|blind)$"
_DRASTIC = ("/remove", "/kill", "/retire", "/undo", "/quit")  # Offered only if every word fits.
_STAND_INS = {
    "reroll": ["again"],
    "person": ["look", "note"],
    "place": ["look"],
    "fix": ["counter", "sheet"],
}

Guess = tuple[str, str]  # A line, and a sentence to say after it.
Reading = tuple[str, Clues, bool]


def redirect(
    state: State, line: str, refusal: Refusal, fault: Callable[[str], Refusal | None]
) -> Refusal | None:
    """Find the line that a refused one may have meant. Only one with no `fault` is offered."""
    prefix, typed = split_secret(line.strip())
    if typed.startswith("!") and not fault(meant := f"{prefix}/{typed[1:]}"):
        return Redirect(f"Try “{meant}”.", [meant])
    if len(typed) > _LONGEST or "\n" in typed or "//" in typed or not typed.startswith(("/", "@")):
        return None
    if prefix and prefix.strip("/ ").lower() in aliases():
        return None
    if not fault(line):
        return None  # The trouble is with the dice or the save, and not with the words.
    faces = "" if re.match(_SETTING, typed) else typed.removeprefix(split_faces(typed)[0])
    if isinstance(refusal, Unclear) and not re.match(_OUT_OF_ORDER, typed):
        lines = [prefix + each + faces for each in refusal.lines if typed.startswith("@")]
        if lines := [each for each in lines if not fault(each)]:
            return Redirect(str(refusal), lines)
    typed = re.sub("(?i)^@the +", "@", typed.removesuffix(faces))
    head, _, text = typed[1:].strip().partition(" ") if typed[0] == "/" else ("@", "", typed[1:])
    word, verb = fold(head), _verb_name(typed)
    if (word == "@" and isinstance(refusal, Mistyped | NearMiss)) or (
        verb and _is_plain_enough(state, text, refusal)
    ):
        return None
    if verb and faces and verb not in ("try", "roll"):
        return None
    seen = {_essence(typed), _essence(f"/{verb} {text}")}
    obstacle, understood = None, _is_understood(state, line)
    for guess, remark in islice(_guesses(state, head, verb, text), _MOST_TRIED):
        meant = prefix + guess.removeprefix("/secret " if prefix else "") + faces
        # A line that only lacks something is better finished, in its form, than cut down.
        lacking = isinstance(refusal, Incomplete) and text
        cut_down = lacking and _verb_name(guess) in (verb, "write", "secret")
        # One that was understood, and broke a rule or a limit, didn't mean another command.
        astray = understood and _verb_name(guess) not in (verb, *_STAND_INS.get(verb, ()))
        # What stops a command says more than an offer to keep its words as story.
        astray = astray or bool(obstacle and guess.startswith("/write"))
        if cut_down or astray or _essence(guess) in seen:
            continue
        seen.add(_essence(guess))
        if meant.endswith(",") and not fault(meant[:-1]):
            meant = meant[:-1]  # A closing comma looks like a slip, so it stays only if needed.
        if not (trouble := fault(meant)):
            # Why the wrong command couldn't read the line is of no interest.
            unread = type(refusal) in (Incomplete, Unknown) or (
                verb == "roll" and not re.search("[0-9]", text)
            )
            moot = word in pointers() if not verb else unread and _verb_name(guess) != verb
            unknown = not verb and isinstance(refusal, Unknown)
            said = f"There is no command “{head}”." if unknown else str(refusal)
            reason = remark or ("" if moot else said)
            return Redirect(f"Try “{meant}”. {reason}".strip(), [meant])
        obstacle = obstacle or Refusal(f"That would be “{meant}”. {trouble}")
    if obstacle and verb == "roll" and not re.search("[0-9]", text):
        return Refusal(f"{refusal} A character's roll starts with @ and their name.")
    unlike_any = word in pointers() or is_idle(word) or not ranked(word)
    return obstacle if text and not verb and unlike_any else None


def command_in_story(state: State, story: str, fault: Callable[[str], Refusal | None]) -> str:
    """Find the line that some plain words ask for, if one accounts for them all and would play."""
    words = story.removeprefix("!").split()
    if not 1 < len(words) <= _MOST_WORDS:
        return ""
    words[0] = fold(words[0]) if words[0].lower() in pointers() else words[0]
    # Any sentence could be cut into a verb and a new name, so that takes a sign of the game,
    # in a line that is put as an order.
    jargon = any(is_clue(fold(word), "jargon") for word in words)
    verb = aliases().get(words[0], words[0]).partition(" ")[0]
    order = story.startswith("!") or verb in VERBS or words[0] in pointers()
    gaining = any(is_clue(word, "gains") for word in words)
    gamelike = (order and jargon) or ((order or gaining) and re.search("^!|[0-9]", story))
    readings = _readings(state, words, verb if verb in VERBS else "", strict=not gamelike)
    told = (each for each in readings if each[0][0] != "*" or jargon)
    lines = (guess[0] for guess, whole, _ in _filled(told) if whole)
    # It takes a name to make a roll of story, and any words at all would suit these commands.
    unfit = rf"/(write|find|form)|@(?!\W?({'|'.join(map(re.escape, words))})\b)"
    unfit += "" if order else "|/look|/go"
    wanted = (each for each in lines if not re.match(unfit, each, re.IGNORECASE))
    return next((each for each in islice(wanted, _MOST_TRIED) if not fault(each)), "")


def _essence(line: str) -> str:
    return fold(line).replace('"', "").strip()


def _verb_name(line: str) -> str:
    try:
        return find_verb(line)[0].name if line.startswith("/") else "try"
    except Refusal:
        return ""


def _is_understood(state: State, line: str) -> bool:
    try:
        return bool(parse(state, line))
    except Refusal:
        return False


def _is_plain_enough(state: State, text: str, refusal: Refusal) -> bool:
    """Say whether a command's own refusal is the better answer, as it is for a misspelt name."""
    if isinstance(refusal, Ambiguous):
        return True
    if isinstance(refusal, Mistyped) and " " not in refusal.typed:
        close = nearest(refusal.typed, refusal.meant.strip('"').split(), 0.65)
        ordinary = is_clue(refusal.typed, "latest") or refusal.typed in pointers()
        return bool(close) and not ordinary and not refusal.typed.endswith("'s")
    names = [part for each in state.in_play for part in fold(each.name).split()]
    return isinstance(refusal, Incomplete) and fold(text) in names


def _guesses(state: State, head: str, verb: str, text: str) -> Iterator[Guess]:
    """Yield lines that may be meant: those that use every word, and then those that don't."""
    partial: list[Guess] = []
    word = fold(head)
    second, _, after = text.partition(" ")
    if is_clue(word, "menus") and _key(second) and not (verb and second in ACTIONS):
        yield f"/{text}", ""
        yield from _guesses(state, second, _verb_name(f"/{second}"), after)
    for guess, whole, loosely in _filled(_readings(state, [head, *text.split()], verb)):
        if whole:
            yield guess
        elif loosely and not guess[0].startswith(_DRASTIC):
            partial.append(guess)
    if not verb and word not in pointers() and not is_idle(word):
        for match in ranked(word)[:1]:
            if match.word not in pointers() or match.word in VERBS:
                yield f"{match.line} {text}".strip(), ""
    yield from partial


def _filled(readings: Iterator[Reading]) -> Iterator[tuple[Guess, bool, bool]]:
    """Yield each line that can be filled in, whether it used every word, and if it needn't."""
    for key, clues, loosely in readings:
        pointer = pointers().get(key)
        for template in pointer.lines if pointer else ():
            template, _, remark = template.partition(" | ")
            if clues.verb and not clues.words and f"{{word:{key}}}" not in template:
                continue  # A command alone says too little to be taken for another.
            if pointer and (filled := clues.fill(template)):
                # A pair of words leaves little doubt.
                whole = filled[1] or (" " in key and not clues.fixed)
                yield (filled[0], note(remark) or pointer.note), whole, loosely


def _readings(
    state: State, words: list[str], verb: str, *, strict: bool = False
) -> Iterator[Reading]:
    """Yield each pointer that may apply, its clues, and whether it may leave some words out.

    With `strict`, no word is passed on as free text, such as a new name.
    """
    known, word, text = pointers(), fold(words[0]), " ".join(words[1:])
    folded = [fold(each).rstrip(":,?") for each in words[:_MOST_WORDS]]

    def without(*places: int, fixed: int = 0) -> Clues:
        others = " ".join(each for at, each in enumerate(words) if at not in places)
        return Clues(state, folded[places[0]], "", others, _LONGEST if strict else fixed)

    if word == "@":
        if any(is_clue(each, "bookkeeping") for each in folded[2:4]):
            yield from _readings(state, words[1:], "", strict=True)
        yield "@", Clues(state, word, verb, text), False
        return
    if word in EVERYONE and text:  # It is the subject, as in `/party rests`, and no screen.
        verb = ""
    telling = [at for at, each in enumerate(folded) if not is_idle(each)]
    for places in dict.fromkeys([*pairwise(range(len(folded[:4]))), *pairwise(telling[:4])]):
        first, second = (folded[at] for at in places)
        noun, other = aliases().get(second, second), aliases().get(first, first)
        pairs = (f"{first} {second}", f"{second} {first}", f"{first} {noun}", f"{second} {other}")
        yield from ((pair, without(*places), True) for pair in pairs if pair in known)
    if not verb and word not in known:
        yield "**", Clues(state, "", "", " ".join(words), _LONGEST * strict), False
    if verb or is_clue(word, "topics"):
        for at, action in enumerate(folded[:3]):
            if at and action in ACTIONS:  # `/npc add Mara` is `/add npc Mara`.
                yield _key(action), without(at), bool(verb) and at == 1
    if word in known and word != verb:
        yield word, without(0), True
    if verb:
        yield verb, Clues(state, word, verb, text, _LONGEST * strict), False
        return
    for match in ranked(word)[:1] if word not in known and not (strict or is_idle(word)) else ():
        if match.word in known and match.word not in VERBS:
            yield match.word, Clues(state, match.word, "", text), True
    # The telling word may come later, as in `/bo drinks potion`.
    for at, later in enumerate(folded):
        if at and later[1:] and at in telling and (key := _key(later)):
            yield key, without(at, fixed=at), False
    if word not in known:  # It may be a name, dice or a skill, as in /ash, /2d6 or /stealth.
        yield "*", Clues(state, "", "", " ".join(words), _LONGEST * strict), False


def _key(word: str) -> str:
    """Return the name of the pointer for a word in any form, or for the command that it means."""
    forms = (each for form in (word, *stems(word)) for each in (form, aliases().get(form, "")))
    return next((each for each in forms if each in pointers() and each[1:].strip("*")), "")
