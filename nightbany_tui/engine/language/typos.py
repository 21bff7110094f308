"""Refusing typos that would otherwise pass for part of a name, or for the faces of dice."""

import re

from nightbany_tui.engine.language.names import LITTLE_WORDS
from nightbany_tui.engine.language.slots import PENALTIES
from nightbany_tui.engine.language.tokens import Word, split_faces
from nightbany_tui.engine.language.verbs import Place, Slot, Verb
from nightbany_tui.rules.nightsky import ATTRIBUTES
from nightbany_tui.support.patterns import lazy_pattern
from nightbany_tui.support.refusal import Refusal
from nightbany_tui.support.text import nearest

_SIGNED = lazy_pattern(r"[-+−–][0-9]+")
_ATTRIBUTE = "|".join([*ATTRIBUTES, *(name[:3] for name in ATTRIBUTES), "all"])
_LOOSE_PENALTY = lazy_pattern(
    rf"({_ATTRIBUTE})[\s=]*[-+−–]?\s*[0-9]+(?!\w)|[-+−–][0-9]+\s*({_ATTRIBUTE})\b", re.IGNORECASE
)
_QUOTE_IT = "If it is part of the name, quote the name."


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
        raise Refusal(
            f"“{word.text}” is left over after {words[place - 1].raw}. "
            "Put double quotes round a name or a value that has spaces."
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
