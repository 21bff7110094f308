"""Finding what a player means by a word."""

import re
from collections import deque
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from functools import lru_cache, partial
from typing import Any, Protocol, TypeVar

from nightbany_tui.engine.language.refusals import (
    Ambiguous,
    Incomplete,
    Mistyped,
    NotTheirs,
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


class HasName(Protocol):
    @property
    def name(self) -> str: ...


Called = TypeVar("Called", bound=HasName)
Meant = TypeVar("Meant")
Options = Sequence[tuple[str, Meant]]
Named = Character | Clock | Task | Group | Lore | Ailment | Hazard | Weapon | Fight
Nameable = TypeVar("Nameable", bound=Named)

# Other tools have these after a command, as in `/npc add Mara`, where here a name would start.
MAKING = ("add", "new", "create", "named", "called")
_OTHER_ACTIONS = """
    abandon advance begin cancel clear close complete completed del delete done edit end fail fill
    finish info list ls make mark next note open random remove rename reset resolve rm save
    set sheet show start stats status stop tick update view wrap
"""
ACTIONS = frozenset((*MAKING, *_OTHER_ACTIONS.split()))
EVERYONE = ("party", "all", "everyone")
_LITTLE = "a an the of in on at to for with and or is are was his her its their my our your no this"
LITTLE_WORDS = frozenset(_LITTLE.split())

_MANY = 100  # Names. A longer list is slow to search, and is cut down to suggest from.
_LETTERS = lazy_pattern(r"[^\W_]+")
_BETWEEN_WORDS = lazy_pattern(r"\b[- ]\b|_")
# One line searches a long table many times. It is known by identity, as comparing would walk it.
_latest_searches: deque[tuple[object, str, Sequence[Any]]] = deque(maxlen=24)


def matches(word: str, options: Options[Meant]) -> list[tuple[str, Meant]]:
    """Find the options that a word fits most closely.

    The whole name comes first, then a whole word of it, its start, the start of a later word, and
    then the name with its words run together, as a #tag tends to be. Last come numbered names.
    """
    exact, loose = fold(word), plain(word)
    stem = _stem(word)
    options = [option for option in options if stem in _search_key(option[0])]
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


def by_name(things: Iterable[Called]) -> list[tuple[str, Called]]:
    return [(each.name, each) for each in things]


def matching(word: str, things: Iterable[Called]) -> list[Called]:
    """Find the things whose names a word fits most closely."""
    return [each for _, each in matches(word, by_name(things))]


def matching_words(word: str, choices: Iterable[str]) -> list[str]:
    return [each for each, _ in matches(word, [(each, None) for each in choices])]


def holding(word: str, table: Mapping[int, Called]) -> Sequence[Called]:
    """List the things in one of a state's tables that a word might match."""
    stem = _stem(word)
    for searched, asked, found in tuple(_latest_searches):
        if searched is table and asked == stem:
            return found
    found = [each for each in table.values() if stem in _search_key(each.name)]
    if len(table) > _MANY:
        _latest_searches.append((table, stem, found))
    return found


@lru_cache(maxsize=65_536)
def _search_key(name: str) -> str:
    """Run a name together from each of its words on: Blood Olm 2 is ` bloodolm2 olm2 2`."""
    words = _LETTERS.findall(plain(name))
    runs = ("".join(words[at:]) for at in range(len(words)))
    return " " + " ".join([*runs, *(form.replace(" ", "") for form in spoken_forms(name))])


@lru_cache(maxsize=256)
def _stem(word: str) -> str:
    """Return what a name's search key must hold for a word to match it, even as a plural."""
    return " " + re.sub("(?<=.)e?s$", "", "".join(_LETTERS.findall(plain(word))))


@lru_cache(maxsize=65_536)
def spoken_forms(name: str) -> frozenset[str]:
    """Return what else players call a numbered name such as Blood Olm 2: `olm2` and `olms`.

    One of a pack with a plural name, such as Rats 2, is also `rat 2`.
    """
    *words, number = plain(name).split() or [""]
    stems = [" ".join(words[at:]) for at in range(len(words))] if number.isdigit() else []
    ends = ("", number, f" {number}")
    singular = (stem[:-1] + end for stem in stems if stem[1:].endswith("s") for end in ends)
    return frozenset([*(stem + end for stem in stems for end in (number, "s", "es")), *singular])


def mentioning(state: State, word: str) -> Options[Named]:
    """List everything whose name holds `word` whole, or that is spoken of by it."""
    loose = plain(word)
    has_word = _finder(loose)
    return [
        (name, thing)
        for name, thing in named_things(state, word)
        if plain_name(name) == loose or has_word(plain_name(name)) or loose in spoken_forms(name)
    ]


def shortlist(word: str, listing: Callable[[str], Options[Meant]]) -> Options[Meant]:
    """Have `listing` give what a word might match; or failing that, some names to suggest."""
    if found := listing(word):
        return found
    every = listing("")
    return [*every[: _MANY // 2], *every[-_MANY // 2 :]] if len(every) > _MANY else every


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


def pick_named(word: str, things: Iterable[Called], what: str) -> Called:
    return pick(word, by_name(things), what)


def pick_theirs(word: str, things: Collection[Called], what: str) -> Called:
    """Pick one of a character's own things. Among several, one who lacks it is passed over."""
    if not matching(word, things):
        raise NotTheirs(unknown(word, [each.name for each in things], what))
    return pick_named(word, things, what)


def pick_word(word: str, choices: Iterable[str], what: str) -> str:
    return pick(word, [(choice, choice) for choice in choices], what)


def unknown(word: str, names: Sequence[str], what: str) -> Refusal:
    if not names:
        return Refusal(f"There is no {what} yet.")
    # Words such as `start` and `remove` belong to another tool's command, and are no slips.
    close = "" if word.isdigit() or fold(word) in ACTIONS else nearest(word, names)
    # A number isn't misspelt, and nor is a name that has a phrase to spare.
    if close and len(word.split()) <= len(close.split()) + 2:
        words = f"There is no {what} “{word}”. Did you mean {quote(close)}?"
        return Mistyped(words, quote(close), word)
    return Unknown(f"There is no {what} “{word}”. Try {either(map(quote, names))}.", word)


def find_character(state: State, word: str) -> Character:
    """Find a character. Those in play come first, so that the dead don't spoil a prefix."""
    everyone = list(state.characters.values())
    found = matching(word, everyone)
    for person in () if found or not word else matching(word, people_holding(state, word)):
        remedy = f"Ask the oracle with ?, or give one: /sheet {quote(person.name)}."
        raise Refusal(f"{person.name} has no sheet. {remedy}")
    if not everyone:
        raise Refusal("There is no character yet. Make one with /pc, or ask the oracle with ?.")
    if not found:
        refusal = unknown(word, [each.name for each in everyone], "character")
        if isinstance(refusal, Mistyped):
            raise refusal
        for task in matching(word, state.open_trackers):
            raise with_advice(refusal, f"To roll toward {task.name}, add #{quote(word)}.")
        raise with_advice(refusal, "/pc makes a new one.")
    if not is_called(word, found):
        found = matching(word, (each for each in everyone if each.playing)) or found
    return pick_named(word, found, "character")


def people_holding(state: State, word: str) -> list[Lore]:
    """List the people without a sheet whom a word might match."""
    return [each for each in holding(word, state.lore) if each.kind == "person"]


def is_called(word: str, things: Iterable[Called]) -> bool:
    """Say whether a word is the whole name of any of these."""
    return fold(word) in (folded_name(each.name) for each in things)


def find_player(state: State, word: str) -> Character:
    return in_play(find_character(state, word))


def find_several(
    state: State, text: str, find: Callable[[State, str], Character]
) -> list[Character]:
    """Read one name, several with commas between, or `party`. A name that exists comes first."""
    if is_called(text, state.characters.values()):
        return [find(state, text)]
    if fold(text) in EVERYONE:
        party = state.party or state.whole_party
        if state.characters and not party:
            raise Refusal("There is no one in the party yet. Make a character with /pc.")
        return [find(state, name) for name in [each.name for each in party] or [""]]
    typed = (name.strip().removeprefix("@") for name in text.split(","))
    found = (each for name in typed for each in pack_called(state, name) or [find(state, name)])
    return list({each.id: each for each in found}.values())


def pack_called(state: State, word: str) -> list[Character]:
    """Find the numbered foes in play that a plural names, as `rats` does Rat 1 and Rat 2."""
    if not (loose := plain(word)).endswith("s") or is_called(word, state.characters.values()):
        return []
    pack = [each for each in matching(word, state.in_play) if loose in spoken_forms(each.name)]
    return pack if all(map(_may_be_numbered, pack)) and numbered(word, by_name(pack)) else []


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
    opened = matching(word, state.open_trackers)
    if opened and (not word or is_called(word, opened)):
        return pick_named(word, opened, "task or group")
    listed = shortlist(word, lambda text: by_name(_latest_by_name(state, text)))
    latest = {fold(name): each for name, each in listed}
    if fold(word) in latest:
        return latest[fold(word)]
    just_ended = (each for each in latest.values() if state.roll and state.roll.toward == each.id)
    found = opened or (word and matching(word, just_ended)) or latest.values()
    return pick_named(word, found, "task or group")


def find_open(state: State, word: str) -> Tracker:
    tracker = find_tracker(state, word)
    if not tracker.open:
        raise Refusal(
            f"{tracker.name} has ended, as {tracker.outcome.words}. /adjust can reopen it."
        )
    return tracker


def named_things(state: State, word: str = "") -> Options[Named]:
    """List everything with a name that could match `word`."""
    things: list[Named] = [
        *holding(word, state.characters),
        *_latest_by_name(state, word),
        *holding(word, state.clocks),
        *holding(word, state.lore),
        *holding(word, state.definitions),
        *holding(word, state.weapons),
        *(each for each in holding(word, state.fights) if each.open),
    ]
    return by_name(things)


def _latest_by_name(state: State, word: str) -> list[Tracker]:
    """List the trackers that could match `word`. Of namesakes, only the open or latest one."""
    opened = holding(word, {each.id: each for each in state.open_trackers})
    return list({each.name: each for each in (*holding(word, state.trackers), *opened)}.values())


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
