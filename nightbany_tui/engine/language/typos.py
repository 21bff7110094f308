"""Refusing typos that would otherwise pass for part of a name, or for the faces of dice."""

import re
from itertools import takewhile

from nightbany_tui.engine.language.names import (
    ACTIONS,
    LITTLE_WORDS,
    MAKING,
    family,
    matches,
    named_things,
)
from nightbany_tui.engine.language.refusals import Mistyped
from nightbany_tui.engine.language.slots import PENALTIES
from nightbany_tui.engine.language.tokens import Word, split_faces
from nightbany_tui.engine.language.verbs import Place, Slot, Verb
from nightbany_tui.engine.model.state import State
from nightbany_tui.rules.nightsky import ATTRIBUTES
from nightbany_tui.support.patterns import lazy_pattern
from nightbany_tui.support.quoting import in_quotes
from nightbany_tui.support.refusal import Refusal
from nightbany_tui.support.text import fold, nearest

_SIGNED = lazy_pattern(r"[-+−–][0-9]+")
_ATTRIBUTE = "|".join([*ATTRIBUTES, *(name[:3] for name in ATTRIBUTES), "all"])
_LOOSE_PENALTY = lazy_pattern(
    rf"({_ATTRIBUTE})[\s=]*[-+−–]?\s*[0-9]+(?!\w)|[-+−–][0-9]+\s*({_ATTRIBUTE})\b", re.IGNORECASE
)
_QUOTE_IT = "If it is part of the name, quote the name."
TITLED = ("person", "place", "thread", "scene", "session")  # Their names are typed as prose.
# These join a name to what comes before it, as in `/rename miller to Jon`.
_JOINING = ("add", "remove", "clear", "is", "has", "with", "to", "from", "by", "for", "as")
_NEVER_PHRASES = ("pc", "person", "session")
_PRONOUNS = ("i", "we", "he", "she", "it", "they", "you", "there")
_DESCRIBED = lazy_pattern(
    r"[^:]*? (is (?:an?|the) |who is |(?:level|lvl) [0-9]|\||--[a-z]+|[a-z]+=\w+)"
)
_IN_SECRET = lazy_pattern(
    r"(?i)(?:\S*d[0-9]\S* )?(?:in )?(secret(?:ly)?|hidden|private|blind|gm)(?: \S*d[0-9]\S*)?"
)


def check_fillers(state: State, verb: Verb, slot: Slot, words: list[Word]) -> None:
    """Refuse a word of ordinary speech that would be taken for a name, or for part of one."""
    first, leads = words[0].raw.partition(" ")[0], slot is verb.slots[0]
    if slot.kind.names or (leads and verb.name in TITLED):
        if not words[0].quoted and slot.place not in (Place.OPTION, Place.LIST):
            _check_new_name(state, verb, slot, " ".join(word.raw for word in words))
    elif verb.name in ("note", "describe") and leads:
        little = words[0].raw.lower() in LITTLE_WORDS or words[0].raw.lower() in _PRONOUNS
        if little and first.lower() not in map(fold, slot.kind.choices(state)):
            raise Refusal(f"/{verb.name} starts with a name, as in {verb.example}")
    elif verb.name == "roll" and (asked := _IN_SECRET.fullmatch(words[0].raw)):
        raise Refusal(f"“{asked[1]}” would only be a label. To hide a roll, start with /secret.")
    elif verb.name in ("clock", "counter") and slot.place is Place.MARKED and first[0] == "+":
        raise Refusal(f"/{verb.name} sets a number, and doesn't add to it.")


def _check_new_name(state: State, verb: Verb, slot: Slot, name: str) -> None:
    first, _, after = name.partition(" ")
    first = first.rstrip(":")
    if slot is not verb.slots[0]:
        stray = (first in _JOINING and bool(after)) or (first[:1] in "+-" and first[1:].isalpha())
    elif stray := first in ACTIONS:
        # `/task open the gate` is a title, and `/quest complete heir` isn't if there is an heir.
        second = after.partition(" ")[0]
        phrase = first not in MAKING and after.islower() and verb.name not in _NEVER_PHRASES
        known = second not in LITTLE_WORDS and matches(second, named_things(state, second))
        stray = not phrase or bool(known)
    if stray and fold(name) not in map(fold, slot.kind.choices(state)):
        remedy = first.title() if first.isalpha() else in_quotes(name)
        raise Refusal(f"“{first}” would be part of the name. If it is meant to be, write {remedy}.")
    if verb.name in ("pc", "person", "foe") and (about := _DESCRIBED.match(name)):
        raise Refusal(f"“{about[1].strip()}” would be part of the name. {_QUOTE_IT}")
    if verb.name == "person" and after.islower() and ":" not in name:
        for known_name, thing in named_things(state, first):
            called = fold(known_name)
            named = fold(first) == called.split()[-1] and family(thing) in ("person", "pc")
            if named and (after.split()[0] not in ("the", "of") or fold(first) == called):
                raise Refusal(f"There is already a {known_name}. For someone else, quote the name.")
    before, _, last = name.rpartition(" ")
    if last in ACTIONS and verb.name in ("thread", "clock", "task") and before not in LITTLE_WORDS:
        for known_name, thing in named_things(state, before) if before else ():
            title = fold(known_name).rstrip("?!.")
            if family(thing) == verb.name and f" {fold(before)} " in f" {title} ":
                raise Refusal(f"There is already a {verb.name} called {known_name}.")
    if verb.name == "session" and len(name) < 3 and name.isdigit():
        raise Refusal("Sessions number themselves, so give only a title, or nothing.")
    if verb.name == "session" and name in ("notes", "recap", "summary", "log", "over"):
        raise Refusal(f"That would start a session called “{name}”. For that, quote the title.")
    if verb.name == "clock" and name in ("minutes", "hours", "days", "rounds", "turns"):
        raise Refusal(f"A clock needs a name, as in {verb.example}.")


def check_spacing(line: str) -> None:
    """Refuse a closing `dc=15`, which is more likely a term than a die showing 15."""
    if split_faces(line)[1] and (glued := re.search(r"[^\W\d](?<![dD][fF])=[0-9][^=]*$", line)):
        face = glued[0].partition("=")[2]
        raise Refusal(f"For real dice, leave a space: … = {face}. An option takes a colon.")


def check_flag(flag: Slot, before: Word, word: Word) -> None:
    """Refuse a flag that may end a name, as in `/foe Dark Secret` or `/foe The king's minion`."""
    if before.raw in LITTLE_WORDS or before.raw.endswith(("'s", "’s")):
        raise Refusal(f"For the option, quote the name before {flag.key}. {_QUOTE_IT}")
    if word.raw.istitle() and flag.key not in ("nightsky", "d20"):
        raise Refusal(f"For the option, write {flag.key} in lower case. {_QUOTE_IT}")


def check_name(verb: Verb, words: list[Word], place: int, so_far: list[Word]) -> None:
    """Refuse the word at `place` if it isn't likely to belong to the name that it would join."""
    word = words[place]
    if word.quoted and not so_far:
        return
    if so_far and (words[place - 1].end != so_far[-1].end or so_far[0].quoted):
        if so_far[0].raw.endswith(","):
            raise Refusal("For several, play a line for each.")
        loose = " ".join(each.raw for each in words[place : place + 3])
        if PENALTIES in verb.slots and _LOOSE_PENALTY.match(loose):
            raise Refusal("Write a penalty as one word, as in dex-2.")
        onward = " ".join(each.raw for each in takewhile(lambda each: not each.key, words[place:]))
        value = f"{re.split('[:,]', words[place - 1].raw)[-1]} {onward.partition(',')[0]}"
        raise Mistyped(
            f"“{word.text}” is left over after {words[place - 1].raw}. "
            "Put double quotes round a name or a value that has spaces.",
            in_quotes(value),
            value,
        )
    onward = " ".join(each.raw for each in words[place : place + 3])
    if PENALTIES in verb.slots and _LOOSE_PENALTY.match(onward):
        raise Refusal(f"Write a penalty as one word, as in dex-2. {_QUOTE_IT}")
    numbered = any(slot.place is Place.MARKED for slot in verb.slots)
    if verb.slots[0].kind.dice:  # It is all one length of time, and no name.
        return
    if (so_far or numbered) and _SIGNED.fullmatch(word.raw):
        raise Refusal(f"/{verb.name} has no use for {word.raw} there. {_QUOTE_IT}")
    if word.raw == "=" or (so_far and word.raw.startswith("=")):
        raise Refusal("After = come only the faces of dice that this line rolls.")
    if so_far:
        _check_option(verb, word, so_far, words[place + 1 : place + 3])


def _check_option(verb: Verb, word: Word, so_far: list[Word], following: list[Word]) -> None:
    flags = [slot.key for slot in verb.slots if slot.place is Place.FLAG]
    if word.raw.islower() and (meant := nearest(word.raw, flags, 0.8)):
        raise Refusal(f"Did you mean {meant}? If “{word.raw}” is part of the name, quote the name.")
    options = {slot.key: slot for slot in verb.slots if slot.place in (Place.OPTION, Place.LIST)}
    typed = re.fullmatch(r"([a-z]+)(=.*|[0-9].*)?", word.raw.lower())
    if not typed or not (slot := options.get(typed[1])):
        return
    values = [each.raw for each in following if each.raw not in ("to", "against")]
    before, after = so_far[-1].raw, "".join(values[:1])
    # A list's key is an everyday word, so it is suspect only in a name that starts with a capital.
    listing = slot.place is Place.LIST and word.raw.islower() and so_far[0].raw[0].isupper()
    if typed[2]:
        value = typed[2].removeprefix("=")
    elif after[:1].isdigit() or (
        after and (listing or (word.raw.islower() and slot.kind.fits and slot.kind.fits(after)))
    ):
        value = after
    elif before[0].isdigit() and len(so_far) > 1:
        value = before
    else:
        return
    raise Refusal(f"Write it with a colon: {slot.key}:{value}. {_QUOTE_IT}")
