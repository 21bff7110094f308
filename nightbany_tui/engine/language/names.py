"""Finding what a player means by a word."""

import re
from collections import deque
from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache, partial
from itertools import chain
from typing import TypeVar

from nightbany_tui.engine.language.refusals import (
    Ambiguous,
    Incomplete,
    Mistyped,
    Unknown,
    either,
    with_advice,
)
from nightbany_tui.engine.model.state import State
from nightbany_tui.engine.model.things import Character, Clock, Fight, Group, Lore, Task, Tracker
from nightbany_tui.engine.play.checks import in_play
from nightbany_tui.rules.combat.weapons import Weapon
from nightbany_tui.rules.conditions.definitions import Ailment, Hazard
from nightbany_tui.support.patterns import lazy_pattern
from nightbany_tui.support.quoting import quote
from nightbany_tui.support.refusal import Refusal
from nightbany_tui.support.text import fold, folded_name, nearest, plain, plain_name

Meant = TypeVar("Meant")
Options = Sequence[tuple[str, Meant]]
Named = Character | Clock | Task | Group | Lore | Ailment | Hazard | Weapon | Fight
Nameable = TypeVar("Nameable", bound=Named)

EVERYONE = ("party", "all", "everyone")
_LITTLE = "a an the of in on at to for with and or is are was his her its their my our your no this"
LITTLE_WORDS = frozenset(_LITTLE.split())

_SHORTLIST = 100
_LETTERS = lazy_pattern(r"[^\W_]+")
_BETWEEN_WORDS = lazy_pattern(r"\b[- ]\b|_")
_latest_lists: deque[tuple[str, State, Options[Named]]] = deque(maxlen=8)


def matches(word: str, options: Options[Meant]) -> list[tuple[str, Meant]]:
    """Find the options that a word fits most closely.

    The whole name comes first, then a whole word of it, its start, the start of a later word, and
    then the name with its words run together, as a #tag tends to be. Last come numbered names.
    """
    exact, loose = fold(word), plain(word)
    options = _possible(word, options)
    if found := [option for option in options if folded_name(option[0]) == exact]:
        return found
    names = [(plain_name(option[0]), option) for option in options]
    has_word, joined = _finder(loose), _joined(loose)
    whole = [each for each in names if has_word(each[0])]
    return (
        [option for name, option in names if name == loose]
        or [option for name, option in whole if name.startswith(loose)]
        or [option for _, option in whole]
        or [option for name, option in names if name.startswith(loose)]
        or [option for name, option in names if f" {loose}" in name]
        or [option for name, option in names if name[:1] == loose[:1] and _joined(name) == joined]
        or [option for option in options if loose in spoken_forms(option[0])]
    )


@lru_cache(maxsize=65_536)
def spoken_forms(name: str) -> frozenset[str]:
    """Return what else players call a numbered name such as Blood Olm 2: `olm2` and `olms`."""
    *words, number = plain(name).split() or [""]
    stems = [" ".join(words[at:]) for at in range(len(words))] if number.isdigit() else []
    return frozenset(stem + end for stem in stems for end in (number, "s", "es"))


def mentioning(state: State, word: str) -> Options[Named]:
    """List everything whose name holds `word` whole, or that is spoken of by it."""
    loose = plain(word)
    has_word = _finder(loose)
    return [
        (name, thing)
        for name, thing in named_things(state, re.sub(r"([0-9]+|e?s)$", "", loose).strip())
        if plain_name(name) == loose or has_word(plain_name(name)) or loose in spoken_forms(name)
    ]


def _possible(word: str, options: Options[Meant]) -> list[tuple[str, Meant]]:
    """Keep the options that a word might match, which is quick even among thousands."""
    apart, together = _spellings(word)[0], "".join(_LETTERS.findall(plain(word)))
    return [
        each for each in options if apart in (name := _spellings(each[0]))[0] or together in name[1]
    ]


@lru_cache(maxsize=65_536)
def _spellings(name: str) -> tuple[str, tuple[str, ...]]:
    """Return a name's plain words with a space before each, and each way to run them together."""
    together = ("".join(_LETTERS.findall(each)) for each in (plain(name), *spoken_forms(name)))
    return "".join(f" {word}" for word in _LETTERS.findall(plain(name))), tuple(together)


def shortlist(word: str, listing: Callable[[str], Options[Meant]]) -> Options[Meant]:
    """List what a word might match; or failing that, some names to suggest.

    `listing` gives those that hold some text, which is quick, and usually enough.
    """
    if found := _possible(word, listing(word)) or _possible(word, every := listing("")):
        return found
    half = _SHORTLIST // 2
    return every if len(every) <= _SHORTLIST else [*every[:half], *every[-half:]]


def _finder(word: str) -> Callable[[str], object]:
    """Return a test for `word` standing whole in a name. A little word is likelier a prefix."""
    telling = (len(word) > 1 or word.isdigit()) and word not in LITTLE_WORDS
    pattern = rf"(?<![\w'-]){re.escape(word)}(?![\w'-])"
    return lambda name: telling and word in name and re.search(pattern, name)


def known_run(words: Sequence[str], names: Iterable[str], *, in_part: bool = False) -> int:
    """Count the first `words` that are one of `names`, or with `in_part`, a stretch of one."""
    first = plain(words[0]).rstrip(":,") if words else ""
    likely = [name for name in map(plain_name, names) if first in name] if first else []
    for count in range(len(words) if likely else 0, 0, -1):
        run = plain(" ".join(words[:count]))
        stretch = in_part and count > 1 and plain(words[count - 1]) not in LITTLE_WORDS
        for typed in (run, run.rstrip(":,")):
            has_word = _finder(typed)
            if any(typed == n or (stretch and has_word(n)) for n in likely):
                return count
    return 0


def _joined(name: str) -> str:
    return _BETWEEN_WORDS.sub("", name)


def holding(word: str, things: Iterable[Nameable]) -> list[Nameable]:
    """Keep only the things whose names hold `word`, as a quick first sieve for long lists."""
    if not (loose := plain(word)):
        return list(things)
    return [each for each in things if loose in plain_name(each.name)]


def pick(word: str, options: Options[Meant], what: str) -> Meant:
    found = matches(word, options)
    if len(found) == 1:
        return found[0][1]
    spellings = (quote(name) for name, _ in found)
    if found and not word:
        raise Incomplete(f"Which {what}: {either(spellings)}?")
    if found:
        raise Ambiguous(word, spellings)
    raise unknown(word, [name for name, _ in options], what)


def pick_word(word: str, choices: Iterable[str], what: str) -> str:
    return pick(word, [(choice, choice) for choice in choices], what)


def unknown(word: str, names: Sequence[str], what: str) -> Refusal:
    if not names:
        return Refusal(f"There is no {what} yet.")
    if close := nearest(word, names):
        words = f"There is no {what} “{word}”. Did you mean {quote(close)}?"
        return Mistyped(words, quote(close), word)
    return Unknown(f"There is no {what} “{word}”. Try {either(map(quote, names))}.", word)


def find_character(state: State, word: str) -> Character:
    """Find a character. Those in play come first, so that the dead don't spoil a prefix."""
    everyone = [(each.name, each) for each in state.characters.values()]
    if missing := word and not matches(word, everyone):
        for name, _ in matches(word, [(each.name, each) for each in holding(word, state.people)]):
            raise Refusal(
                f"{name} has no sheet. Ask the oracle with ?, or give one: /sheet {quote(name)}."
            )
    if not everyone:
        raise Refusal("There is no character yet. Make one with /pc, or ask the oracle with ?.")
    if missing:
        refusal = unknown(word, [name for name, _ in everyone], "character")
        if isinstance(refusal, Mistyped):
            raise refusal
        if tasks := matches(word, [(each.name, each) for each in state.open_trackers]):
            raise with_advice(refusal, f"To roll toward {tasks[0][0]}, add #{quote(word)}.")
        raise with_advice(refusal, "/pc makes a new one.")
    playing = [option for option in everyone if option[1].playing]
    named = any(fold(name) == fold(word) for name, _ in everyone)
    return pick(word, playing if matches(word, playing) and not named else everyone, "character")


def find_player(state: State, word: str) -> Character:
    return in_play(find_character(state, word))


def find_several(
    state: State, text: str, find: Callable[[State, str], Character]
) -> list[Character]:
    """Read one name, several with commas between, or `party`. A name that exists comes first."""
    if any(fold(each.name) == fold(text) for each in state.characters.values()):
        return [find(state, text)]
    if fold(text) in EVERYONE:
        party = state.party or state.whole_party
        if state.characters and not party:
            raise Refusal("There is no one in the party yet. Make a character with /pc.")
        return [find(state, name) for name in [each.name for each in party] or [""]]
    found = (find(state, name.strip().removeprefix("@")) for name in text.split(","))
    return list({each.id: each for each in found}.values())


def numbered(word: str, found: Options[Meant]) -> list[Meant]:
    """Return the matches that share a name and differ in number, if `word` means just those."""
    stems = [(plain(name).rstrip("0123456789"), each) for name, each in found]
    if exact := [each for stem, each in stems if stem == f"{plain(word)} "]:
        return exact
    shared = {stem for stem, _ in stems}
    return [each for _, each in stems] if len(shared) == 1 and shared.pop().endswith(" ") else []


def numbered_foes(word: str, options: Options[Named]) -> list[Named]:
    """Find the foes that a word names together, as `rat` does Rat 1 and Rat 2."""
    found = numbered(word, matches(word, options))
    return found if all(map(_may_be_numbered, found)) else []


def _may_be_numbered(thing: Named) -> bool:
    if isinstance(thing, Character):
        return thing.role != "party"
    return isinstance(thing, Task) and thing.is_foe


def find_tracker(state: State, word: str) -> Tracker:
    """Find a task or group: an open one, unless `word` is exactly a finished one's name."""
    opened = [(each.name, each) for each in state.open_trackers]
    found = matches(word, opened)
    if found and (not word or fold(found[0][0]) == fold(word)):
        return pick(word, opened, "task or group")

    def holding_text(text: str) -> Options[Tracker]:
        return [(each.name, each) for each in _latest_by_name(state, text)]

    listed = holding_text(word) if found else shortlist(word, holding_text)
    latest = {fold(name): (name, each) for name, each in listed}
    if fold(word) in latest:
        return latest[fold(word)][1]
    finished = list(latest.values())
    just_ended = [each for each in finished if state.roll and state.roll.toward == each[1].id]
    options = opened if found else just_ended if word and matches(word, just_ended) else finished
    return pick(word, options, "task or group")


def find_open(state: State, word: str) -> Tracker:
    tracker = find_tracker(state, word)
    if not tracker.open:
        raise Refusal(
            f"{tracker.name} has ended, as {tracker.outcome.words}. /adjust can reopen it."
        )
    return tracker


def named_things(state: State, word: str = "") -> Options[Named]:
    """List everything with a name that could match `word`. One line asks this many times."""
    for asked, of_state, found in tuple(_latest_lists):
        if asked == word and of_state is state:
            return found
    things: list[Named] = [
        *holding(word, state.characters.values()),
        *_latest_by_name(state, word),
        *holding(word, state.clocks.values()),
        *holding(word, state.lore.values()),
        *holding(word, state.definitions.values()),
        *holding(word, state.weapons.values()),
        *holding(word, (each for each in state.fights.values() if each.open)),
    ]
    found = [(thing.name, thing) for thing in things]
    _latest_lists.append((word, state, found))
    return found


def _latest_by_name(state: State, word: str = "") -> list[Tracker]:
    """List the trackers that could match `word`. Of those with one name, only the latest."""
    trackers = holding(word, chain(state.trackers.values(), state.open_trackers))
    return list({each.name: each for each in trackers}.values())


def family(thing: Named) -> str:
    """Return the key that says which is meant, when two kinds of thing share a name."""
    if isinstance(thing, Character):
        return "pc" if thing.role == "party" else "person"
    if isinstance(thing, Ailment | Hazard):
        return "condition" if isinstance(thing, Ailment) else "hazard"
    return thing.kind


def find_thing(state: State, text: str, fits: Callable[[Named], bool] = bool) -> Named:
    """Find anything by name. What `fits` the command is tried first."""
    key, _, name = text.partition(":")
    word = name or text.lstrip("@#")
    things = shortlist(word, partial(named_things, state))
    fitting = [option for option in things if fits(option[1])]
    if len(fitting) < len(things) and matches(text, fitting):
        things = fitting
    found = [option for option in things if folded_name(option[0]) == folded_name(text)]
    if not found and (kin := [each for each in things if family(each[1]) == key.lower()]) and name:
        return pick(name, kin, key)
    if not found and text.startswith(("@", "#")):
        return (find_character if text[0] == "@" else find_tracker)(state, text[1:])
    found = found or bearers(text, things) or live_matches(text, things)
    if len({folded_name(name) for name, _ in found}) < len(found):
        raise Ambiguous(text, (f"{family(thing)}:{quote(name)}" for name, thing in found))
    return pick(text, found or things, "character, task or thing called")


def live_matches(word: str, options: Options[Nameable]) -> list[tuple[str, Nameable]]:
    """Match `word`, passing over what has ended unless `word` is its whole name."""
    live = [
        (name, thing)
        for name, thing in options
        if getattr(thing, "open", True) or plain_name(name) == plain_name(word)
    ]
    return matches(word, live) or matches(word, options)


def bearers(word: str, things: Options[Nameable]) -> list[tuple[str, Nameable]]:
    """Find those called `word`, so that Hale comes before the threads that speak of him."""
    loose = plain(word)
    if any(plain_name(name) == loose for name, _ in things):
        return []
    found = live_matches(word, [each for each in things if family(each[1]) != "thread"])
    return found if any(loose in plain_name(name).split() for name, _ in found) else []
