"""The terms of a roll, read into an attempt."""

import re
from collections.abc import Iterator, Sequence
from typing import Any

from msgspec.structs import replace

from nightbany_tui.engine.language.names import (
    find_open,
    find_player,
    find_several,
    matching,
    pick_word,
    unknown,
)
from nightbany_tui.engine.language.refusals import Ambiguous, Mistyped, Unknown, either
from nightbany_tui.engine.language.tokens import Word, check_quotes
from nightbany_tui.engine.model.state import State
from nightbany_tui.engine.model.things import Approach, Character, Task, Tracker
from nightbany_tui.engine.play.counters import counted_gear, spendable
from nightbany_tui.engine.play.dice_plan import trait_names
from nightbany_tui.engine.play.rolling import Attempt
from nightbany_tui.engine.systems import system_of
from nightbany_tui.engine.systems.protocol import Term
from nightbany_tui.rules.roll_methods import TOP_TIER
from nightbany_tui.support.patterns import lazy_pattern
from nightbany_tui.support.quoting import quote
from nightbany_tui.support.refusal import Refusal
from nightbany_tui.support.text import fold

KEYS = ("attack", "help", "for", "vs", "tier", "dc", "spend", "trait", "front", "term")
# The fields of an approach that several terms can share.
LISTED = ("traits", "fronts", "helpers", "rerolls")
ADDED_UP = ("advantages", "disadvantages", "plus", "minus")
MODIFIER = lazy_pattern(r"[-+−][0-9]{1,2}")
DEGREES = {
    "very likely": ("likely", "+1"),
    "very unlikely": ("unlikely", "-1"),
    "not likely": ("unlikely",),
    "50/50": ("even",),
    "50-50": ("even",),
}
# What BANY has in place of a word for difficulty.
IN_BANY = {"easy": "adv", "hard": "dis", "difficult": "dis", "daunting": "dis"}
LIKELIHOODS = ("very likely", "likely", "50/50", "unlikely", "very unlikely")
# These give way to any other word that starts the same, so that `d` is dexterity.
_MINOR = {"dis", "disadvantage", "daunting", "setup", "likely", "unlikely", "adv", "advantage"}


def vocabulary(state: State, who: Character | None, toward: Tracker | None) -> list[Term]:
    """Return every bare word that this roller could use."""
    terms = [Term("trait", name, "traits", name) for name in trait_names(state, who)]
    if isinstance(toward, Task):
        terms += [Term("front", name, "fronts", name) for name in toward.strong + toward.weak]
    return [*terms, *system_of(who).terms]


def with_gear(terms: list[Term], who: Character | None) -> list[Term]:
    """Add a roller's counters to their terms. One that is called the same as a term gives way."""
    taken = {fold(term.name) for term in terms}
    names = (name for name in counted_gear(who) if fold(name) not in taken)
    return [*terms, *(Term("gear", name, "traits", name) for name in names)]


def meanings(word: str, terms: list[Term]) -> list[Term]:
    """Return what a word could mean, with two spellings of one meaning counted once."""
    # Picking something up mustn't spoil the short forms that a player is used to.
    usual = [each for each in terms if each.family != "gear" or fold(each.name) == fold(word)]
    found = matching(word, usual) or matching(word, terms)
    if len(word) < 3 and any(term.field == "attribute" for term in found):
        found = [term for term in found if term.family != "term" or term.name not in _MINOR]
    return list({(term.field, term.value): term for term in reversed(found)}.values())[::-1]


def read_terms(
    state: State,
    who: Character | None,
    question: str,
    words: list[Word],
    fellows: Sequence[Character] = (),
) -> Attempt:
    """Read the terms of a roll. Those after `vs:WHO` are the opponent's, but `#NAME` is anywhere.

    A term that only one of the `fellows` on the same line can use is left to them.
    """
    for word in words:
        check_quotes(word)
    if is_attack(words):
        if who is None:
            raise Refusal("The oracle can't attack. Start the line with @ and a name.")
        return _read_attack(state, who, question, words, fellows)
    toward = aimed_at(state, words)
    sides = [_Side(state, who, toward, fellows)]
    helps = 0
    for word in words:
        key = word.key and pick_word(word.key, KEYS, "kind of term")
        if key == "vs":
            if len(sides) > 1:
                raise Refusal("An opposed roll has only two sides.")
            sides.append(_Side(state, _other(state, who, word, "oppose"), None, ()))
        elif key == "for":
            if helps:
                raise Refusal("A roll can help only one character.")
            helps = _other(state, who, word, "help").id
        elif not word.raw.startswith("#"):
            sides[-1].read(word, key)
    mine, *theirs = sides
    attempt = Attempt(who.id if who else 0, question, mine.approach, toward.id if toward else 0)
    for rival in theirs:
        attempt = replace(attempt, rival=rival.who and rival.who.id, rival_approach=rival.approach)
    return replace(attempt, helps=helps)


def is_attack(words: list[Word]) -> bool:
    return any(word.key and "attack".startswith(word.key) for word in words)


def _read_attack(
    state: State, who: Character, question: str, words: list[Word], fellows: Sequence[Character]
) -> Attempt:
    from nightbany_tui.engine.language.attack_terms import read_attack

    def other_terms(roller: Character) -> list[str]:
        return [t.name for each in (roller, *fellows) for t in vocabulary(state, each, None)]

    attack, roller, rest = read_attack(state, who, words, other_terms)
    attempt = read_terms(state, roller, question, rest, fellows)
    check_attack_terms(attempt)
    return replace(attempt, approach=replace(attempt.approach, attack=attack))


def check_attack_terms(attempt: Attempt) -> None:
    """Refuse the terms that an attack would leave unused."""
    if attempt.approach.difficulty is not None or attempt.rival or attempt.helps or attempt.toward:
        raise Refusal(
            "An attack is against a defence, so it takes no difficulty, vs:, for: or #task. "
            "To make it easier or harder, add +2 or -2."
        )


def aimed_at(state: State, words: list[Word]) -> Tracker | None:
    """Return the task or group that a `#NAME` among these words picks out."""
    tags = [word for word in words if word.raw.startswith("#")]
    for name in (tag.value.text for tag in tags if tag.value.text):
        for found in () if matching(name, state.open_trackers) else matching(name, state.cast):
            raise Refusal(f"{found.name} has a sheet, and isn't a task. Use vs: or attack:.")
    trackers = {each.id: each for each in (find_open(state, tag.value.text) for tag in tags)}
    if len(trackers) > 1:
        names = either(each.name for each in trackers.values())
        raise Refusal(f"A roll counts toward one thing: {names}.")
    return next(iter(trackers.values()), None)


def _other(state: State, who: Character | None, word: Word, verb: str) -> Character:
    other = find_player(state, word.value.text)
    if who is None:
        raise Refusal(f"The oracle can't {verb} anyone. Start the line with @ and a name.")
    if other.id == who.id:
        raise Refusal(f"{who.name} can't {verb} themselves.")
    return other


def with_term(approach: Approach, field: str, value: Any) -> Approach:
    """Add a value to one of an approach's fields, or put it in place of one that it excludes."""
    if field in LISTED:
        value = tuple(dict.fromkeys(getattr(approach, field) + value))
    elif field in ADDED_UP:
        value += getattr(approach, field)
    return replace(approach, **{field: value})


class _Side:
    """This gathers one roller's terms into an approach."""

    def __init__(
        self,
        state: State,
        who: Character | None,
        toward: Tracker | None,
        fellows: Sequence[Character],
    ) -> None:
        self._fellows = fellows
        self.who = who
        self.approach = Approach()
        self._state = state
        self._terms = with_gear(vocabulary(state, who, toward), who)
        self._secret_fronts = toward is not None and toward.secret
        self._chosen: dict[str, Term] = {}

    def read(self, word: Word, key: str) -> None:
        for term in self._understand(word, key):
            earlier = self._chosen.setdefault(term.field, term)
            if earlier.value != term.value and term.field not in (*LISTED, *ADDED_UP):
                raise Refusal(f"Choose one: {earlier.name} or {term.name}.")
            value = (term.value,) if term.field in LISTED else term.value
            self.approach = with_term(self.approach, term.field, value)

    def _understand(self, word: Word, key: str) -> Iterator[Term]:
        text = word.value.text if key else word.text
        if key == "help":
            for name in word.value.parts or [""]:
                named = find_several(self._state, name, find_player)
                if self.who and named == [self.who]:
                    raise Refusal(f"{self.who.name} can't help themselves.")
                yield from (Term(key, c.name, "helpers", c.id) for c in named if c is not self.who)
        elif key == "spend":
            name = pick_word(text, spendable(self._state, self.who) if self.who else (), "counter")
            yield Term(key, name, "spend", name)
        elif key == "dc" and not system_of(self.who).attributes:
            if not any(system_of(each).attributes for each in self._fellows):
                raise Refusal("Only a NightSky test has a difficulty. In BANY, use dis or -1.")
        elif key in ("dc", "tier"):
            if not re.fullmatch(r"[-+]?[0-9]{1,2}", text):
                raise Refusal(f"{key}: takes a whole number, as in {key}:2.")
            if key == "tier" and abs(int(text)) > TOP_TIER:
                raise Refusal(f"Tiers run from -{TOP_TIER} to {TOP_TIER}.")
            yield Term(key, word.raw, "difficulty" if key == "dc" else key, int(text))
        elif degree := DEGREES.get(" ".join(fold(word.raw).split())):
            for each in degree:
                yield from self._understand(Word(each, word.start), "term" * each.isalpha())
        elif MODIFIER.fullmatch(word.raw):
            yield Term("term", text, "plus" if text[0] == "+" else "minus", int(text[1:]))
        else:
            for part in word.value.parts if key else word.parts:
                if meanings(part, self._terms) or not self._is_for_a_fellow(part):
                    yield self._mean(part, key)

    def _is_for_a_fellow(self, word: str) -> bool:
        terms = (with_gear(vocabulary(self._state, each, None), each) for each in self._fellows)
        return any(meanings(word, each) for each in terms)

    def _mean(self, word: str, family: str) -> Term:
        terms = [term for term in self._terms if family in ("", term.family)]
        found = meanings(word, terms)
        if not found and not system_of(self.who).attributes and (edge := IN_BANY.get(fold(word))):
            raise Mistyped(
                f"Only a NightSky test has a difficulty. Did you mean {edge}?", edge, word
            )
        if not found:
            owner = f" of {self.who.name}'s" if self.who else ""
            public = [
                term.name for term in terms if not (self._secret_fronts and term.family == "front")
            ]
            refusal = unknown(word, public, f"trait or term{owner} called")
            # “Nearly” is no slip for “unlikely”, though it is spelt somewhat like it.
            is_slip = isinstance(refusal, Mistyped) and fold(refusal.meant)[:1] == fold(word)[:1]
            if self.who or family or is_slip:
                raise refusal
            raise Unknown(
                f"There is no trait or term called “{word}”. After its question, the oracle takes "
                f"{either(LIKELIHOODS)}. For story, start with \\.",
                word,
            )
        if len(found) > 1:
            twins = len({fold(term.name) for term in found}) < len(found)
            spellings = ((f"{term.family}:" if twins else "") + quote(term.name) for term in found)
            raise Ambiguous(word, spellings)
        return found[0]
