"""What the word being typed could be."""

import re
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from typing import NamedTuple

from nightbany_tui.engine.house import SETTINGS
from nightbany_tui.engine.names import find_open, matches
from nightbany_tui.engine.parser import assign, find_verb
from nightbany_tui.engine.questions import read_roller
from nightbany_tui.engine.state import State
from nightbany_tui.engine.terms import vocabulary
from nightbany_tui.engine.verbs import VERBS, Place, Slot, Verb
from nightbany_tui.engine.words import QUOTES, quote, split
from nightbany_tui.rules.refusal import Refusal
from nightbany_tui.rules.text import plain

MOST = 30
_MOST_LORE = 2_000  # The latest, as this is looked through at every key.

_PLAIN_CHOICE = re.compile(r"[-+\w,%]+")
_LONG_FORMS = {"advantage", "disadvantage", "str", "dex", "vit", "int", "pre"}

# The names that only the app knows, such as those of tables and themes, for a verb.
Extras = Callable[[str], Sequence[str]]


class Completion(NamedTuple):
    """Each option takes the place of the line from `start` on."""

    start: int = 0
    options: Sequence[str] = ()

    def applied(self, line: str, place: int) -> str:
        option = self.options[place]
        return line[: self.start] + option + " " * (not option.endswith(":"))


def complete(state: State, line: str, extras: Extras) -> Completion:
    with suppress(Refusal):
        if line.startswith("/") and "\n" not in line:
            return _command(state, line, extras)
        if line.startswith(("@", "?")) and "\n" not in line:
            return _roll(state, line, 0)
        return _story(state, line)
    return Completion()


def spelt(choice: str) -> str:
    return choice if _PLAIN_CHOICE.fullmatch(choice) else quote(choice)


def _starting(typed: str, names: Iterable[str]) -> list[str]:
    options = [(name, name) for name in dict.fromkeys(names)]
    wanted = plain(typed.strip(QUOTES))
    starts = [name for name, _ in options if plain(name).startswith(wanted)]
    return (starts or [name for name, _ in matches(wanted, options)])[:MOST]


def _last_word(line: str) -> tuple[int, str]:
    words = split(line)
    unclosed = [word for word in words if sum(map(word.raw.count, QUOTES)) % 2]
    if not unclosed and (not words or words[-1].end < len(line)):
        return len(line), ""
    start = (unclosed or words)[-1].start
    return start, line[start:]


def _story(state: State, line: str) -> Completion:
    """Names of the world and the party, once two letters of one have been typed."""
    starts = [word.start() for word in re.finditer(r"(?<!\w)\w", line[-60:])][-3:]
    if not starts:
        return Completion()
    known = [each.name for each in state.characters.values()]
    known += (each.name for each in [*state.lore.values()][:-_MOST_LORE:-1] if not each.secret)
    for start in starts:
        typed = line[-60:][start:]
        if len(typed) > (1 if typed[0].isupper() else 3):
            wanted = plain(typed)
            names = [name for name in known if plain(name).startswith(wanted) and name != typed]
            if names:
                return Completion(len(line) - len(typed), names[:MOST])
    return Completion()


def _roll(state: State, line: str, begins: int) -> Completion:
    start, typed = _last_word(line)
    party = [each.name for each in state.party]
    if typed.startswith("#"):
        opened = [each.name for each in state.open_trackers]
        return Completion(start, [f"#{quote(name)}" for name in _starting(typed[1:], opened)])
    if start == begins and typed.startswith("@"):
        return Completion(start, [f"@{quote(name)}" for name in _starting(typed[1:], party)])
    key, colon, value = typed.partition(":")
    if colon and key in ("help", "for", "vs"):
        return Completion(start, [f"{key}:{quote(name)}" for name in _starting(value, party)])
    who, rest = (
        read_roller(state, line[begins + 1 :])
        if line[begins] == "@"
        else (None, line[begins + 1 :])
    )
    toward = None
    for word in split(rest):
        with suppress(Refusal):
            toward = find_open(state, word.value.text) if word.raw.startswith("#") else toward
    terms = [t for t in vocabulary(state, who, toward) if t.name not in _LONG_FORMS]
    names = [term.name for term in terms]
    before = split(rest[: len(rest) - len(typed)])
    if "?" not in rest and not all(_starting(word.value.text, names) for word in before):
        return _story(state, line)  # Still in the question.
    used = {plain(word.text) for word in before}
    found = [quote(name) for name in _starting(typed, names) if plain(name) not in used]
    keys = _starting(typed, ("help:", "for:", "vs:", "tier:") if who else ())
    tags = [f"#{quote(each.name)}" for each in state.open_trackers[-3:]] * (
        not typed and not toward
    )
    own = sum(term.family != "term" or term.field == "attribute" for term in terms)
    return Completion(start, [*found[:own], *tags, *found[own:], *keys])


def _command(state: State, line: str, extras: Extras) -> Completion:
    if " " not in line:
        return Completion(0, [f"/{name}" for name in _starting(line[1:], VERBS)])
    verb, rest = find_verb(line)
    begins = len(line) - len(rest)
    if names := extras(verb.name):
        return Completion(begins, _starting(rest, names))
    start, _ = _last_word(line)
    try:
        # A stand-in for the word being typed shows which slot it would fill.
        earlier = assign(verb, line[begins:start] + "…")
    except Refusal:
        return _argument(state, verb, line, None)
    slot = earlier.last
    if slot and slot.place is Place.PROSE:
        begins += earlier.words[slot.key][0].start
        rolls = verb.name in ("try", "odds", "declare") and line[begins:].startswith(
            ("@", "?", "#")
        )
        return _roll(state, line, begins) if rolls else _story(state, line)
    return _argument(state, verb, line, slot)


def _argument(state: State, verb: Verb, line: str, slot: Slot | None) -> Completion:
    start, typed = _last_word(line)
    key, colon, value = typed.partition(":")
    keyed = {each.key: each for each in verb.slots if each.place in (Place.OPTION, Place.LIST)}
    if colon and key in keyed:
        return Completion(
            start, [f"{key}:{spelt(c)}" for c in _starting(value, keyed[key].kind.choices(state))]
        )
    if typed.startswith("#"):
        return _roll(state, line, 0)
    choices = slot.kind.choices(state) if slot else ()
    if verb.name == "rule" and slot and slot.key == "value":
        setting = _starting(line.split()[1], (each.name for each in SETTINGS))
        choices = [c for each in SETTINGS if each.name in setting[:1] for c in each.choices]
    keys = [f"{key}:" for key in keyed if f" {key}:" not in line]
    flags = [each.key for each in verb.slots if each.place is Place.FLAG]
    named = len(split(line[:start])) > 1 or not (slot and slot.required)
    found = map(spelt, _starting(typed, choices))
    return Completion(start, [*found, *(_starting(typed, [*keys, *flags]) if named else ())])
