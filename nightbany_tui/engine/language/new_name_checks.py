"""Refusing a new name that seems to hold an option, a number or a list as well."""

import re

from nightbany_tui.engine.language.amounts import SPAN, is_amount, is_duration
from nightbany_tui.engine.language.names import known_run
from nightbany_tui.engine.language.refusals import either
from nightbany_tui.engine.language.secrecy_words import less_secrecy_word
from nightbany_tui.engine.language.slots import COUNTER
from nightbany_tui.engine.language.tokens import Word, split
from nightbany_tui.engine.language.verbs import Place, Slot, Verb
from nightbany_tui.engine.model.state import State
from nightbany_tui.rules.clock import is_moment
from nightbany_tui.rules.nightsky import ATTRIBUTES, DIFFICULTIES
from nightbany_tui.support.numbers import whole_number
from nightbany_tui.support.patterns import lazy_pattern
from nightbany_tui.support.quoting import in_quotes, quote
from nightbany_tui.support.refusal import Refusal
from nightbany_tui.support.text import plain

_NUMERIC = lazy_pattern(r"[-+$£€x(]*[0-9]*d?[0-9](?:[^a-z]|d[0-9]|[kd][hl]|x[0-9])*k?")
_FLAGS_ELSEWHERE = ("minion", "personal", "nightsky", "bany")
_TO_HIDE = "To hide it, start the line with /secret."
_VAGUE_AMOUNTS = ("a", "an", "some", "more", "another", "half", "all", "of", "ft", "feet", "foot")
_NUMBERED_THINGS = """
    act area attempt chapter day deck door floor gate level night no. number part phase room round
    sector stage step try unit wave week
"""
_NUMBERED = frozenset(_NUMBERED_THINGS.split())


def check_new_name(state: State, verb: Verb, slot: Slot, words: list[Word]) -> None:
    """Refuse a name, typed without quotes, that seems to hold something else as well."""
    if words[0].quoted:
        return
    name = " ".join(word.raw for word in words)
    meant = _meant_by_any_name(verb, words) or _meant_by_number(state, verb, words)
    meant = meant or _meant_by_test(verb, words)
    if not meant and slot.kind.names == "noun":
        meant = _meant_by_list(state, verb, words) or _meant_by_extra_word(state, slot, words)
    if meant:
        raise Refusal(f"{meant} If it is all one name, write {in_quotes(name)}.")


def check_lore_name(verb: Verb, name: str, *, described: bool) -> None:
    """Refuse a name in the world that seems to hold an option, or its description."""
    meant = _meant_by_any_name(verb, split(name))
    if verb.name == "thread":  # Its name is a sentence, and so may hold almost anything.
        meant = _TO_HIDE if less_secrecy_word(name) else ""
    elif re.search(r"( +[0-9]{1,2}){3,}\b", name):
        meant = "Only a person can have a sheet, which takes five scores."
    elif not described and (
        cut := re.search(r"(?:[,;]|\s[-–—])\s+(?=[a-z])|(?<=[^\W\d]):(?=[^\W\d])", name)
    ):
        meant = f"To describe it, write /{verb.name} {name[: cut.start()]}: {name[cut.end() :]}."
    if meant:
        raise Refusal(f"{meant} If it is all one name, write {in_quotes(name)}.")


def _meant_by_any_name(verb: Verb, words: list[Word]) -> str:
    *before, last = (word.raw for word in words)
    if less_secrecy_word(" ".join([*before, last])):
        return _TO_HIDE
    if before and before[-1][0].isupper() and last in _FLAGS_ELSEWHERE:
        return f"/{verb.name} has no option {last}."
    for word in words:
        if re.match(r"[#@][^\W\d]", word.raw) or (word.key and re.match(r"\w", word.value.raw)):
            return f"/{verb.name} has no use for {word.raw}."
    return ""


def _meant_by_test(verb: Verb, words: list[Word]) -> str:
    """Say how to give a difficulty or an attribute that was left in a name, as in `Row hard`."""
    texts = [word.raw for word in words]
    if not texts[1:] or all(slot.key != "test" for slot in verb.slots):
        return ""
    # Before a plain word, as in `hard climb`, it is only an adjective.
    ends = {texts[-1], texts[0] if texts[1][0].isupper() else ""}
    if ends.isdisjoint([*DIFFICULTIES, *(name[:3] for name in ATTRIBUTES)]):
        return ""
    return "For an attribute and a difficulty, write test:dex,hard, or the like."


def _meant_by_number(state: State, verb: Verb, words: list[Word]) -> str:
    """Say what a number, dice or a time at either end of a name was probably for."""
    texts = [word.raw for word in words]
    options = [slot for slot in verb.slots if slot.kind.dice and slot.place is not Place.WORDS]
    times = [slot.key for slot in options if slot.kind.hint == SPAN.hint]
    for start in range(1, len(texts)) if times else ():
        time = " ".join(texts[start:])
        if time.islower() and re.search("[0-9]|^for ", time) and is_duration(time):
            return f"For a length of time, write {either(f'{key}:{time}' for key in times)}."
        if re.match("for [0-9]", time) or (re.match("(until|till) ", time) and is_moment(time)):
            return f"For a length of time, add {either(f'{key}:1h' for key in times)}, or the like."
    counts = [slot for slot in options if slot.kind.fits is is_amount]
    if counts and counts[0].kind.units and texts[1:] and texts[0] in _VAGUE_AMOUNTS:
        return f"Give only a name and a number, as in {texts[-1]} 1."
    for at, text in enumerate(texts if options else ()):
        leads = not at and texts[1:] and any(slot.pattern for slot in counts)
        if leads and (whole_number(text) or 0) > 1:
            text = str(whole_number(text))
        elif not _NUMERIC.fullmatch(text) or _is_numbering(state, verb, texts, at):
            continue
        if at and texts[at - 1].lower() in ("hp", "ac", "dc", "cr", "max"):
            return f"/{verb.name} has no use for {texts[at - 1]} {text}. {verb.usage}"
        if not counts:
            return f"/{verb.name} has no use for {text}."
        if counts[0].kind.units:
            return f"“{text}” isn't a whole number, or dice."
        text = text.lstrip("x").strip("()") if text.strip("x()").isdigit() else text
        uses = (f"x{text}" if each.pattern else f"{each.key}:{text}" for each in counts[:2])
        return f"For a number, write {either(uses)}."
    return ""


def _is_numbering(state: State, verb: Verb, texts: list[str], at: int) -> bool:
    """Say whether a number plainly belongs to its name, as in Room 3, or Wolf 2 after Wolf 1."""
    if len(texts) == 1 or not texts[at].isdigit():
        return len(texts) == 1 and texts[at].isalnum() and not texts[at].isdigit()
    if not at:
        return not any(slot.place is Place.MARKED and slot.kind.dice for slot in verb.slots)
    if at < len(texts) - 1:
        return not texts[at + 1].isdigit()
    stem = plain(" ".join(texts[:at]))
    siblings = (plain(each.name).rstrip(" 0123456789") for each in state.trackers.values())
    return (
        verb.name == "pc" or texts[at] == "1" or stem.split()[-1] in _NUMBERED or stem in siblings
    )


def _meant_by_list(state: State, verb: Verb, words: list[Word]) -> str:
    """Say what a name was probably meant as, if it holds a list or another character."""
    texts = [word.raw for word in words]
    party = {plain(each.name).split()[0] for each in state.in_play}
    if verb.slots[0].kind.prefix == "@" and texts[1:] and plain(texts[0]) in {"and", "&", *party}:
        return "For several characters, join their names with commas, as in kit,bo."
    marked = next((at for at, text in enumerate(texts) if re.search(r",|[:;]$|^-$", text)), None)
    if marked is None:
        return ""
    keys = [slot.key for slot in verb.slots if slot.place is Place.LIST]
    if keys and marked and "," in texts[marked]:
        listed = ",".join(quote(each.strip()) for each in " ".join(texts[marked:]).split(","))
        return f"For a list, write /{verb.name} {' '.join(texts[:marked])} {keys[0]}:{listed}."
    about = [slot.key for slot in verb.slots if slot.key in ("concept", "cause", "about")]
    described = "".join(f'; to describe it, add {key}:"…"' for key in about)
    return f"For several, play a line for each{described}."


def _meant_by_extra_word(state: State, slot: Slot, words: list[Word]) -> str:
    """Say which name that exists has had words added to it, as in `gold please`."""
    texts, known = [word.raw for word in words], slot.kind.choices(state)
    size = known_run(texts, known) if slot.kind is COUNTER else 0
    return f"“{texts[-1]}” is left over after {texts[size - 1]}." if 0 < size < len(texts) else ""
