"""Filling in a pointer's line from what a refused line holds: its names, numbers and terms."""

import re
from collections.abc import Callable, Iterable
from functools import cache, lru_cache, partial
from itertools import pairwise
from typing import NamedTuple

from nightbany_tui.engine.language.amounts import is_amount, is_duration
from nightbany_tui.engine.language.attack_terms import attack_vocabulary
from nightbany_tui.engine.language.command_words import aliases, is_clue, word_lists
from nightbany_tui.engine.language.names import ACTIONS, EVERYONE, LITTLE_WORDS, Named, mentioning
from nightbany_tui.engine.language.roll_terms import MODIFIER, vocabulary
from nightbany_tui.engine.language.slots import counter_names
from nightbany_tui.engine.language.tokens import split
from nightbany_tui.engine.language.verbs import VERBS, Place
from nightbany_tui.engine.model.state import State
from nightbany_tui.engine.model.things import Character, Clock, Group, Lore, Task
from nightbany_tui.engine.play.harm import ailments
from nightbany_tui.engine.systems import system_of
from nightbany_tui.rules.clock import is_moment
from nightbany_tui.rules.free_dice.parser import MOST_ROLLS, looks_like_dice
from nightbany_tui.rules.nightsky import ATTRIBUTES, DIFFICULTIES
from nightbany_tui.support.numbers import whole_number
from nightbany_tui.support.quoting import quote
from nightbany_tui.support.text import fold, plain

EVERY_WORD = 999  # A count of words that no line reaches.

_HOLE = re.compile(r"\{(\w+)(?::(\w+))?(?:=([^}!~]*))?(~)?(!)?\}")
_FILLERS = LITTLE_WORDS | {*word_lists("clues")["fillers"]}
_TIMES = {"once": "1", "twice": "2", "thrice": "3"}
_LONGEST_RUN = 5
_MEASURE = re.compile(rf"[0-9]+ ?(?:{'|'.join(word_lists('clues')['measures'])}) (?=\w)")
_DIFFICULTY = re.compile("(?:dc|dr|dv|tn|diff|difficulty|vs|against|target) ?([0-9]+)")
_SIGNS = {"plus": r"\+\w", "minus": r"[-−]\w"}
_WRONG_SIGNS = {"/spend": "plus", "/gain": "minus"}
# These take whatever the other kinds have left, and so are filled last.
_LEFTOVERS = ("arms", "roll", "same", "title", "about", "name", "rest", "text", "options")
# Unlike gold or poisoned, these first words are no name for a counter or a condition.
_GENERAL = ("get", "loot", "grab", "award", "reward", "buy", "item", "equip", "track", "draw")
_THINGS: dict[str, tuple[type, ...]] = {
    "task": (Task, Group),
    "clock": (Clock,),
    "lore": (Lore,),
    "first": (Lore, Character),
    "thing": (Character, Task, Group, Clock, Lore),
}

Finder = Callable[[str], str]  # Returns what to write for some words, or "" if they don't fit.


class Guess(NamedTuple):
    """A line that may have been meant."""

    line: str
    whole: bool = True  # It is near enough to all that was typed.
    left_out: str = ""  # The words that it has no place for.
    note: str = ""  # A sentence to say after it.


class _Hole(NamedTuple):
    """A place in a pointer's line, written {kind:detail=default~!}. See command_words.toml."""

    start: int
    kind: str
    detail: str | None = None
    default: str | None = None
    leaves_words: str | None = None
    unwritten: str | None = None

    @property
    def turn(self) -> tuple[int, bool]:
        """When it is filled. One with a default waits, as it can do without words."""
        last = _LEFTOVERS.index(self.kind) if self.kind in _LEFTOVERS else -1
        return last, self.default is not None and self.kind != "stats"

    @property
    def within(self) -> int:
        """How many words into the line its own must start."""
        return {"first": 1, "second": 2, "noun": 3}.get(self.detail or self.kind, EVERY_WORD)


class Clues:
    """A line's telling word, the command that it named if any, and its other words.

    The first `fixed` of those must each be recognised, and can't be passed on as free text.
    """

    def __init__(self, state: State, word: str, verb: str, text: str, fixed: int = 0) -> None:
        self.state, self.word, self.verb, self.text, self.fixed = state, word, verb, text, fixed
        # As in chat bots, -b 2 is a bonus and -n 2 is a number of things.
        spelt = re.sub(r"(?<!\S)-([bn]) \+?(?=[0-9])", lambda f: "+" if f[1] == "b" else "x", text)
        self.words = [part for each in split(spelt) for part in _parts(each.raw)]
        self.things = cache(partial(things_called, state))

    def fill(self, template: str) -> Guess | None:
        """Return a template as a line, or None if it can't be filled in."""
        return _Filling(self).run(template)


def things_called(state: State, text: str) -> list[Named]:
    """Find what has `text` as its name, or as whole words of it."""
    telling = text and text not in _FILLERS and not text.isdigit()
    return [each for _, each in mentioning(state, text)] if telling else []


def _parts(word: str) -> list[str]:
    """Split a number from what it counts, as in 10gp or hp:7, and drop a flag such as -t."""
    if re.fullmatch("-[a-z]", word):
        return []
    if re.fullmatch("--[a-z]+", word):
        return [word[2:]]
    if is_duration(word) or is_amount(word.lstrip("+-")) or looks_like_dice(word):
        return [word]
    found = re.fullmatch(r"([-+]?[0-9]+)([a-z]{2,})|([a-z]+)[:=]([-+]?[0-9]+)", word, re.I)
    if not found and (signed := re.fullmatch(r"([A-Za-z]+)([-+][0-9]+)", word)):
        # With one of our own attributes, a minus is a condition's penalty.
        ours = _is_attribute(signed[1])
        found = signed if (signed[2][0] == "+" if ours else attribute_for([signed[1]])) else None
    return [each for each in found.groups() if each] if found else [word]


def is_idle(word: str) -> bool:
    """Say whether a word adds nothing to what a line asks for."""
    return _bare(word) in _FILLERS or is_clue(_bare(word), "idle")


@lru_cache(maxsize=1024)
def _bare(text: str) -> str:
    return re.sub(r"['’]s$", "", plain(text).strip('@#"“”,.:;!?()+-'))


class _Filling:
    """One template's use of the clues. Each word is taken once."""

    def __init__(self, clues: Clues) -> None:
        self._clues, self._state = clues, clues.state
        self._left = dict(enumerate(clues.words))  # The words not yet taken, by their places.
        self._roller: Character | None = None  # The first character to be named.
        self._latest: Character | None = None
        self._attribute = ""  # The one that the roll tests.
        self._chose = False  # Someone was chosen, as no one was named.

    def run(self, template: str) -> Guess | None:
        if (sign := _WRONG_SIGNS.get(template.partition(" ")[0])) and self._has_sign(sign):
            return None
        holes = (_Hole(found.start(), *found.groups()) for found in _HOLE.finditer(template))
        filled: dict[int, str] = {}
        left_out: list[str] = []
        for hole in sorted(holes, key=lambda hole: hole.turn):
            before = dict(self._left)
            found = self._take(hole)
            self._left = before if hole.leaves_words else self._left
            if found is None:
                found = self._anyone(hole.kind) if hole.default == "*" else hole.default
            if found is None:
                return None
            filled[hole.start] = "" if hole.unwritten else found
            if hole.unwritten and hole.kind in ("rest", "counter"):
                left_out.append(found.strip('"'))
        line = _HOLE.sub(lambda hole: filled[hole.start()], template)
        unused = [word for word in self._left.values() if not is_idle(word)]
        if unused and self._chose:
            return None  # A word that is left may be the name of whoever was meant.
        return Guess(" ".join(line.split()), not unused, " ".join([*left_out, *unused]).strip())

    def _has_sign(self, sign: str) -> bool:
        return any(re.match(_SIGNS[sign], word) for word in self._left.values())

    def _anyone(self, kind: str) -> str | None:
        """Choose a foe, or one of the party: someone with a term that was typed, or the roller."""
        people = [each for each in self._state.in_play if (each.role == "party") != (kind == "foe")]
        typed = set(map(_bare, self._left.values()))

        def unfit(who: Character) -> tuple[bool, bool]:
            terms = (fold(term.name) for term in vocabulary(self._state, who, None))
            return typed.isdisjoint(terms), who.id != self._state.roller

        people.sort(key=unfit)
        self._chose = True
        if people and kind == "who":
            self._roller = people[0]
        return quote(people[0].name) if people else None if kind == "foe" else "WHO"

    def _take(self, hole: _Hole) -> str | None:
        """Take the words for a hole, and return what stands in its place; or None if none fit."""
        clues, kind = self._clues, hole.kind
        match kind:
            # These only look at the line, and take no words.
            case "word" if hole.detail:  # It starts with this word, or one for this command.
                return "" if hole.detail in (clues.word, clues.verb) else None
            case "word":  # Its first word, as the name of something.
                general = clues.verb or clues.word in (*_GENERAL, *VERBS)
                return None if general else clues.word
            case "unit":  # Its first word, as in /hours 3.
                return clues.word if is_duration(f"1 {clues.word}") else None
            case "verb":
                return clues.verb or None
            case "nothing":
                return None if clues.words else ""
            case "plus" | "minus" if self._has_sign(kind):
                return ""
            case "plus":
                return None
            case "colon":  # The words taken so far end in one.
                first = min(self._left, default=0)
                return "" if first and clues.words[first - 1].endswith(":") else None
            case "skill":
                return "" if attribute_for(self._left.values()) else None
            case "kin":
                return self._counter_of_its_sort()
            case "holder":
                return self._holder()
            case "share":
                return self._share()
            case "same":
                return self._attribute
            case "headcount":
                return str(len(self._state.party))
            # These take words from anywhere in it.
            case "n" | "count":
                return self._number(signed=kind == "n")
            case "paid" | "earned":
                return self._find(partial(self._price, "," if kind == "paid" else " "))
            case "penalty":
                return self._penalty()
            case "repeated":
                return self._repeated()
            case "stats":
                return "" if self._find_all(_statistic) else None
            case "scores":
                return " ".join(self._find_all(_score)) or None
            case "arms":
                return " ".join(self._terms(attack_vocabulary(self._state)))
            case "terms":
                return " ".join(self._terms([])) or None
            case "from":
                return self._find(self._people, after="from")
            # These take all that is left.
            case "options":  # The line as typed, if it has any.
                self._left = {}
                return clues.text if re.search(r"\w:\S", clues.text) else None
            case "answer":
                return self._answer()
            case "roll":
                return self._roll()
            case "title" | "about" | "name" | "rest" | "text":
                return self._leftover(kind) or None
            case "whole":  # All of it is the name of something.
                text = plain(self._rest())
                named = any(plain(each.name) == text for each in clues.things(text))
                return self._find(lambda run: quote(run) * (plain(run) == text)) if named else None
        return self._find(self._finder(kind), within=hole.within)

    def _finder(self, kind: str) -> Finder:
        """Return the finder for a kind that is one run of words."""
        state = self._state
        match kind:
            case "who":
                return self._people
            case "other" | "foe":
                return partial(self._character, party=kind == "other")
            case "place" | "person":
                return partial(self._lore, kind)
            case "numbered":
                return self._numbered
            case "counter":
                return _one_of(counter_names(state))
            case "condition":
                given = (each.name for each in state.conditions.values())
                return _one_of([*(each.name for each in ailments(state)), *given])
            case "trait":
                return _one_of(trait.name for each in state.in_play for trait in each.traits)
        if kind in _THINGS:
            return partial(self._named, _THINGS[kind])
        return _FINDERS.get(kind) or _one_of(word_lists("clues")[kind])

    def _find(self, finder: Finder, *, within: int = EVERY_WORD, after: str = "") -> str | None:
        """Take the first and longest run of words that a finder knows."""
        words = self._clues.words
        article = within < EVERY_WORD and bool(words) and fold(words[0]) == "the"
        for start in list(self._left):
            if start >= within + article or (after and not (start and words[start - 1] == after)):
                continue
            for end in range(start + _LONGEST_RUN, start, -1):
                free = all(at in self._left for at in range(start, end))
                if free and (found := finder(" ".join(words[start:end]))):
                    for at in [*range(start, end), 0] if article else range(start, end):
                        self._left.pop(at, None)
                    return found
        return None

    def _find_all(self, finder: Finder) -> list[str]:
        return list(iter(lambda: self._find(finder), None))

    def _matching(self, text: str) -> list[Named]:
        first, *others = _bare(text).split() or [""]
        if others and first not in _FILLERS and not self._clues.things(first):
            return []  # This spares a search of every name for each longer run.
        return self._clues.things(_bare(text)) or self._clues.things(_bare(text).removesuffix("s"))

    def _singled_out(self, text: str) -> list[Named]:
        """Find what some words name, where Rat is neither Rat 1 nor Rat 2."""
        found = self._matching(text)
        unsure = len(found) > 1 and not _bare(text)[-1].isdigit()
        return [each for each in found if not (unsure and each.name.split()[-1].isdigit())]

    def _numbered(self, text: str) -> str:
        """Read a name such as Rat 3, where there are others such as Rat 1."""
        stem, _, number = plain(text).rpartition(" ")
        stems = (re.sub(" [0-9]+$", " ", plain(each.name)) for each in self._clues.things(stem))
        return quote(text) if number.isdigit() and f"{stem} " in stems else ""

    def _named(self, kinds: tuple[type, ...], text: str) -> str:
        return next((quote(e.name) for e in self._singled_out(text) if type(e) in kinds), "")

    def _lore(self, kind: str, text: str) -> str:
        found = (e.name for e in self._matching(text) if isinstance(e, Lore) and e.kind == kind)
        name = next(found, "")
        return name if kind == "place" else name and quote(name)  # A place becomes a scene's title.

    def _character(self, text: str, *, party: bool = True) -> str:
        for each in self._singled_out(text):
            if isinstance(each, Character) and (party or each.role != "party"):
                self._roller, self._latest = self._roller or each, each
                return quote(each.name)
        return ""

    def _people(self, text: str) -> str:
        """Read one character or several, the party or the stash."""
        if _bare(text) in (*EVERYONE, "each", "everybody"):
            return "party"
        if _bare(text) in ("stash", "stores", "shared"):
            return "stash"
        names = [self._character(each) for each in re.split(r",\s*| and ", text.strip(","))]
        return ",".join(names) if all(names) else ""

    def _price(self, joint: str, text: str) -> str:
        """Read `for 5 gold`, or a closing `5 gold`, as a counter and an amount."""
        found = re.fullmatch(r"(for |at )?([0-9]+) ([^\W\d]+)", text)
        if not found or not (found[1] or " ".join(self._clues.words).endswith(text)):
            return ""
        return f"{_one_of(counter_names(self._state))(found[3]) or found[3]}{joint}{found[2]}"

    def _share(self) -> str | None:
        """Divide what the stash has of the counter that the line names among the party."""
        typed, stash = set(map(_stem, self._clues.words)), self._state.stash
        held = next((each.value for each in stash.counters if _stem(each.name) in typed), 0)
        return str(held // len(self._state.party)) if held >= len(self._state.party) > 0 else None

    def _counter_of_its_sort(self) -> str | None:
        """Find a counter of the sort that the first word names, as rounds are of ammo."""
        sorts = ({*map(_stem, each)} for each in word_lists("sorts").values())
        sort = next((each for each in sorts if _stem(self._clues.word) in each), set())
        held = (each.name for each in (self._latest.counters if self._latest else ()))
        return next((quote(name) for name in held if sort & {*map(_stem, name.split())}), None)

    def _holder(self) -> str | None:
        """Find whoever has the counter that the line names."""
        typed = set(map(_stem, [self._clues.word, *self._clues.words]))
        people = sorted(self._state.in_play, key=lambda each: each.id != self._state.roller)
        for sheet in (self._state.stash, *people):
            if any(_stem(each.name) in typed for each in sheet.counters):
                return "stash" if sheet is self._state.stash else quote(sheet.name)
        return None

    def _terms(self, also: list[str]) -> list[str]:
        """Take every term that the roller can use, and any of those in `also`."""
        rollers = [self._roller] if self._roller else self._state.party
        names = [term.name for each in rollers for term in vocabulary(self._state, each, None)]
        known = {fold(name): quote(name) for name in (*names, *also) if name != "force"}
        nightsky = any(system_of(each).attributes for each in rollers)
        modified = any(map(MODIFIER.fullmatch, self._clues.words))

        def term(text: str) -> str:
            if dc := _DIFFICULTY.fullmatch(_bare(text)):
                return f"dc:{dc[1]}" if nightsky else " "  # BANY has no difficulties.
            if MODIFIER.fullmatch(number := re.sub("(?i)^(dm|mod|modifier) ?", "", text)):
                return number
            bare = re.sub("^(with|at) (an? )?", "", _bare(text))
            if sized := re.fullmatch("(bonus|penalty) of ([0-9]{1,2})", bare):
                return ("+" if sized[1] == "bonus" else "-") + sized[2]
            edges = (edge for edge in ("adv", "dis") if is_clue(bare, f"{edge}_dice"))
            # Beside a modifier, as in `-2 penalty`, such a word only describes it.
            return known.get(bare) or ("" if modified else next(edges, ""))

        found = self._find_all(term)
        # A term that is named twice counts once, but modifiers add up.
        return [e for at, e in enumerate(found) if e not in found[:at] or MODIFIER.fullmatch(e)]

    def _number(self, *, signed: bool) -> str | None:
        """Take a number or dice, unless it belongs to a length of time or a measure."""
        for at, word in self._left.items():
            timely = at + 1 in self._left and _length(f"1 {self._left[at + 1]}")
            measure = timely or _MEASURE.match(" ".join(self._clues.words[at:]))
            if (number := _number(word)) and not measure and (signed or word[0] not in "-−+"):
                del self._left[at]
                return number
        return None

    def _repeated(self) -> str | None:
        """Take dice and a number of times, as in `6x 3d6` or `3d6 x6`, and write each roll."""
        times = self._find(_repeats) or self._find(_digits, within=1)
        dice = self._find(_FINDERS["dice"])
        return (
            ", ".join([dice] * int(times)) if dice and times and int(times) <= MOST_ROLLS else None
        )

    def _penalty(self) -> str | None:
        """Take an amount of harm, and the attribute that suffers. BANY has none to lower."""
        attribute, amount = self._find(_is_attribute) or "vit", self._number(signed=True)
        unscored = self._latest and not system_of(self._latest).attributes
        return amount and ("" if unscored else f"{attribute}-{amount}")

    def _roll(self) -> str | None:
        """Write what is left as a roll's statement and its terms, with an attribute if needed."""
        words, terms = list(self._left.values()), self._terms([])
        rollers = [self._roller] if self._roller else self._state.party
        if any(system_of(each).attributes for each in rollers):
            given = [term for term in terms if _is_attribute(term)]
            guess = attribute_for([self._clues.word, *words])
            self._attribute = given[0] if given else guess or "dex"
            terms = terms if given else [self._attribute, *terms]
            pairs = (_bare(" ".join(each)) for each in pairwise(self._clues.words))
            if not any(
                each[-1:].isdigit() and self._clues.things(each) for each in pairs
            ):  # Rat 2.
                terms += [f"dc:{dc}"] if (dc := self._find(_digits)) else []
        elif self._roller and not terms:
            hinted = set(map(_stem, words))
            terms = [quote(each.name) for each in self._roller.traits if _stem(each.name) in hinted]
        self._left = {at: w for at, w in self._left.items() if not is_clue(_bare(w), "rolling")}
        statement = self._leftover("rest")
        if re.search(r"[#:=]|\? |\b[0-9]*d[0-9]|(?i:[a-z])[-+][0-9]|[-+]$", statement):
            return None  # What looks like dice or a term mustn't be buried in the statement.
        if self._is_only_a_name(statement):
            return None  # As a label, it would seem to have counted.
        end = "" if not statement or statement.endswith("?") else ","
        return f"{statement}{end} {' '.join(terms)}"

    def _is_only_a_name(self, text: str) -> bool:
        counter = _one_of(counter_names(self._state))(text)
        named = any(plain(each.name) == _bare(text) for each in self._clues.things(_bare(text)))
        return bool(counter or named)

    def _answer(self) -> str | None:
        """Take the words after a colon or question mark, or from a capital on, or a clause."""
        words = self._clues.words
        clause = min(self._left) if len(self._left) > 2 else len(words)
        opening = next((at for at in self._left if words[at][0].isupper()), clause)
        start = next((at for at, word in enumerate(words, 1) if word[-1] in ":?"), opening)
        answer = " ".join(self._left.pop(at) for at in list(self._left) if at >= start)
        return quote(answer) if answer and not re.search(r"[a-z]:\S", answer) else None

    def _rest(self) -> str:
        """Return the words that are left, without the little ones at either end."""
        words = list(self._left.values())
        while words and words[0] in _FILLERS:
            words.pop(0)
        while words and words[-1] in _FILLERS:
            words.pop()
        return " ".join(words).strip(",:")

    def _leftover(self, kind: str) -> str:
        """Take all the words that are left, if they can be free text of this kind."""
        telling = (at for at, word in self._left.items() if not is_idle(word))
        if next(telling, 0) < self._clues.fixed and not (kind == "rest" and self._is_a_skill()):
            return ""
        text = " ".join(self._left.values()) if kind in ("text", "about") else self._rest()
        if kind == "title":
            return self._title(text)
        if kind == "about" and re.search(r"[a-z]:\S|(?<!level )\b[0-9]|=|--", text):
            return ""  # What looks like an option mustn't be buried in a description.
        if kind == "name":
            if not self._is_a_name(text := text.lstrip("+-")):
                return ""
            text = text and quote(text.strip('"“”'))
        self._left = {}
        return text

    def _title(self, text: str) -> str:
        """Take a name, which runs to its first punctuation or its first plain word."""
        found = re.match(r"(?:the )?[^\s,:;(]+(?: (?:(?:of|the) )*[A-Z][^\s,:;(]*)*", text)
        title = found[0] if found and re.search("[A-Z]", found[0]) else ""
        after = re.sub(r"^[\s,:;(|–—-]*(is |who is )?|\)$", "", text.removeprefix(title))
        self._left = dict(enumerate(after.split(), len(self._clues.words)))
        return title

    def _is_a_skill(self) -> bool:
        joined = {"and", "to"} & {*self._clues.words}  # `rolls and hides` is no roll to hide.
        return bool(self._attribute and not joined and attribute_for([self._rest()]))

    def _is_a_name(self, text: str) -> bool:
        """Say whether the words that are left stood together, and hold nothing but a name."""
        words, verb = text.split(), VERBS.get(self._clues.verb)
        flags = {slot.key for slot in verb.slots if slot.place is Place.FLAG} if verb else set()
        return (
            text in " ".join(self._clues.words)
            and not re.search(r"(?<!\S)[-+x]?[0-9]|[:,=]|-[-0-9]", _MEASURE.sub("", text))
            and ACTIONS.isdisjoint(words[:1])
            and {*flags, "adv", "dis"}.isdisjoint(map(fold, words[-1:]))
            and not (words and is_idle(words[0]) and not (words[1:] and text.istitle()))
            and {"to", "for", "from", "on", "away"}.isdisjoint(words)
            and not any(map(_is_attribute, words))
            and not any(type(each) is Character for word in words for each in self._matching(word))
        )


def _one_of(names: Iterable[str]) -> Finder:
    """Return a finder of these names, singular or plural."""
    known = {_stem(name): quote(name) for name in names}

    def find(text: str) -> str:
        found = known.get(_stem(text), "")
        # Ines isn't `in`, and `dis` isn't `dies`.
        too_short = not found[2:] or (text.endswith("s") and not text[3:])
        return "" if too_short and fold(found) != _bare(text) else found

    return find


def _stem(text: str) -> str:
    return re.sub("e?s?$", "", _bare(text), count=1)


def attribute_for(words: Iterable[str]) -> str:
    """Guess which attribute these words call for."""
    stems = {re.sub(end, "", _bare(word)) for word in words for end in ("$", "s$", "es$", "ing$")}
    guesses = (name for name, each in word_lists("attributes").items() if stems & {name, *each})
    return next(guesses, "")


def _is_attribute(text: str) -> str:
    return next((name[:3] for name in ATTRIBUTES if _bare(text) in (name, name[:3])), "")


def _score(text: str) -> str:
    name, _, number = re.sub(" (to|is|=) ", " ", text.rstrip(",")).partition(" ")
    name = {"con": "vit", "cha": "pre"}.get(name.lower(), name)
    return f"{_is_attribute(name)}:{number}" if _is_attribute(name) and number.isdigit() else ""


def _noun(text: str) -> str:
    word = _bare(text)
    return word if word in VERBS else aliases().get(word, "") if len(word) > 2 else ""


def _screen(text: str) -> str:
    meant = (aliases().get(word, "") for word in (_bare(text), f"{_bare(text)}s"))
    return next((line for line in meant if line.startswith("go ")), "")


def _number(text: str) -> str:
    text = re.sub(r"^[-+−x]|^[0-9]+/|[,.]$", "", text)
    text = _TIMES.get(text) or str(whole_number(text) or text if text.isalpha() else text)
    return text if " " not in text and text[:1] in "0123456789d" and is_amount(text) else ""


def _digits(text: str) -> str:
    return text if text.isdecimal() else ""


def _repeats(text: str) -> str:
    found = re.fullmatch(r"[x×]([0-9]+)|([0-9]+)(?:[x×]| times)", text)
    return found[1] or found[2] if found else _TIMES.get(text, "")


def _statistic(text: str) -> str:
    return (
        text
        if re.fullmatch(r"(hp|ac|cr|hd|wis) \S*[0-9]\S*|[0-9]+ (hp|ac|hd)", _bare(text))
        else ""
    )


def _length(text: str) -> str:
    """Read a length of time, or of rounds, which the clock doesn't count."""
    return "1m" if re.fullmatch(r"[0-9]+ (rounds?|turns?)", text) else _span(text)


def _span(text: str) -> str:
    text = text.removeprefix("+").rstrip(".")
    loose = text.isdigit() or text.partition(" ")[0] in ("for", "by")
    return text if not loose and is_duration(text) else ""


def _time(text: str) -> str:
    hour = re.sub(r"^(to|until|till) (the )?(next )?", "", text)
    first = hour.partition(" ")[0]
    starts_well = first[:1].isdigit() or first in ("day", "next") or is_moment(first)
    named = not hour.isdigit() and starts_well and is_moment(hour)
    return _span(text) or (f"until {hour}" if named else "")


_FINDERS: dict[str, Finder] = {
    "filled": lambda text: found[1] if (found := re.fullmatch("([0-9]+)/[0-9]+", text)) else "",
    "dice": lambda text: text if re.search("[dD][0-9%F]", text) and looks_like_dice(text) else "",
    "span": lambda text: _length(text).replace(" ", "") if text[:1].isdigit() else "",
    "number": _number,
    "path": lambda text: quote(text) if re.fullmatch(r"\S*(/\S+|\.md)", text) else "",
    "time": _time,
    "attribute": _is_attribute,
    "difficulty": lambda text: str(DIFFICULTIES.get(text, "")),
    "screen": _screen,
    "noun": _noun,
}
