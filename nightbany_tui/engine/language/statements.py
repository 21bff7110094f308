"""Telling where a roll's statement ends and its terms start, when no question mark says."""

import re
from collections.abc import Iterable, Sequence

from nightbany_tui.engine.language.command_words import is_bookkeeping, is_clue, stems
from nightbany_tui.engine.language.names import ACTIONS, LITTLE_WORDS, known_run
from nightbany_tui.engine.language.refusals import NearMiss, NoRoll, Unclear
from nightbany_tui.engine.language.roll_terms import DEGREES, IN_BANY, KEYS, MODIFIER
from nightbany_tui.engine.language.tokens import Word, split
from nightbany_tui.engine.model.state import State
from nightbany_tui.engine.model.things import Task
from nightbany_tui.support.quoting import QUOTED, quote
from nightbany_tui.support.refusal import Refusal
from nightbany_tui.support.text import fold, nearest, plain

# Terms that could as well be the last word of a sentence.
_ENGLISH = """
    advantage average daunting disadvantage easy even expert force hard likely presence reckless
    setup spend swung unaware undefended unlikely untrained
"""
_ONLY_TERMS = ("str", "dex", "vit", "int", "pre", "adv", "dis", "reroll1", "reroll6")
_DETERMINERS = ("a", "an", "the", "his", "her", "its", "their", "my", "our", "your", "this")
_LINKING = "and as because before but then until when which while who yet"
_PREPOSITIONS = ("with", "using", "of", "for", "to", "at", "from", "into")
# No statement ends on one of these, so the term after it is its last word as well.
_NEEDING_MORE = {*_DETERMINERS, *_PREPOSITIONS} - {"her", "this"}
_MAY_NEED_MORE = ("in", "on", "by", "so", "too", "very")  # `sneaks in`, but `all in vain`.
_SPACED = r"(?i:(?:dc|tier|range|hold):?\s+(?=[-+]?[0-9])|vs\s+(?=[^\W\d]))"
_SLIP = r"(?<!\S)(?:[A-Za-z]+:\w\S*|[0-9]*d[0-9]\S*|[-+]?[0-9]\w*$|@\S+|(?i:dc[0-9]+))|\S*=.*"
# A comma inside `help:kit,bo`, `1,000` or quotation marks doesn't end the statement.
_COMMA = rf"{QUOTED}|\w:\S*[^\s,]|[0-9],[0-9]|(,)"


def split_statement(roller: str, text: str, names: Sequence[str]) -> tuple[str, str]:
    """Split what follows `roller` into its statement and its terms, whose `names` are given."""
    commas = [found.start() for found in re.finditer(_COMMA, text) if found[1]]
    if not commas or _Sentence(roller, text[commas[-1] + 1 :], names).is_a_clause():
        return _Sentence(roller, text, names).split()
    cut = commas.pop()
    # In `picks it, sly, locks`, the last comma is only part of the list.
    while commas and _Sentence(roller, text[commas[-1] + 1 : cut], names).is_all_terms():
        cut = commas.pop()
    if not commas and _Sentence(roller, text[:cut], names).is_all_terms():
        return "", text
    return text[:cut].strip(), text[cut + 1 :].strip()


def foe_attacked(state: State, statement: str) -> Task | None:
    """Find the foe without a sheet that a statement attacks, if it does."""
    named = _attacked(statement)

    def shared(foe: Task) -> set[str]:
        return named & _singular(plain(foe.name).split())

    foes = (each for each in state.open_trackers if isinstance(each, Task) and each.is_foe)
    likely = (each for each in foes if any(map(str.isalpha, shared(each))))
    return max(likely, key=lambda each: len(shared(each)), default=None) if named else None


def _attacked(statement: str) -> set[str]:
    """Return the words that may name a target, if a statement starts with a word for attacking."""
    deed, *words = re.findall(r"\w+", plain(statement)) or [""]
    return _singular(set(words) - LITTLE_WORDS) if is_clue(deed, "attacks") else set()


def _singular(words: Iterable[str]) -> set[str]:
    return {word.removesuffix("s") for word in words} - {""}


def check_aimed(state: State, roller: str, statement: str, terms: str) -> None:
    """Refuse an attack on someone that, as a plain roll, would do nothing to them."""
    if foe := foe_attacked(state, statement):
        roll = f"{roller} {statement}, {terms}".strip()
        aimed = f"{roll} #{quote(foe.name)}"
        advice = f"Write “{aimed}” to count against {foe.name}, or else “{roll}”."
        raise Unclear(advice, [aimed, roll])
    # `throws bo a rope` is no attack.
    targets = state.in_play if plain(statement).startswith("attack") else state.cast
    if any(_attacked(statement) & _singular(plain(each.name).split()) for each in targets):
        raise Refusal("An attack names its target with attack:. For a plain roll, add a comma.")


class _Sentence:
    """Words that no comma divides into statement and terms. A term counts as one word."""

    def __init__(self, roller: str, text: str, names: Sequence[str]) -> None:
        self._roller = roller
        self._text = text
        self._names = {fold(name): name for name in (*names, *DEGREES)}
        self._words: list[Word] = []
        words = split(text)
        while words:
            spaced = re.match(_SPACED, text[words[0].start :])
            size = 2 if spaced else known_run([_bare(each) for each in words[:6]], self._names) or 1
            self._words.append(Word(text[words[0].start : words[size - 1].end], words[0].start))
            del words[:size]

    def is_all_terms(self) -> bool:
        return all(map(self._is_term, self._words))

    def is_a_clause(self) -> bool:
        """Say whether these words, which follow a comma, plainly carry the sentence on."""
        typed = [_bare(word) for word in self._words]
        if len(typed) < 2 or self._is_term(self._words[0]):
            return False
        if typed[0] in _LINKING.split():
            return True
        parts = [part for name in self._names for part in name.split()]
        if any(part.startswith(typed[0]) for part in parts) or nearest(typed[0], parts, 0.75):
            return False
        return not {*_DETERMINERS}.isdisjoint(typed[:-1])

    def split(self) -> tuple[str, str]:
        words = self._words
        # `rolls a dex check with advantage` says nothing but its terms.
        named = [word.raw for word in words if self._is_term(word)]
        if named and all(self._is_term(w) or is_clue(_bare(w), "around_terms") for w in words):
            return "", " ".join(named) if words[len(named) :] else self._text
        # A name, a weapon or an opponent's terms may follow these in any form.
        at = next((n for n, w in enumerate(words) if w.key in ("attack", "vs")), len(words))
        while at and (self._is_term(words[at - 1]) or self._joins_terms(at - 1)):
            at -= 1
        if not at:
            return "", self._text
        statement = self._text[: words[at - 1].end].strip()
        terms = self._text[words[at - 1].end :].strip()
        terms = re.sub(r"(?i)(?<= )(?:with|at) +(?=(?:dis)?advantage\b)", "", terms)
        if slip := re.search(_SLIP if terms else rf"{_SLIP}|\b[0-9]+\b", statement):
            raise Refusal(f"“{slip[0]}” isn't a term. If it is part of the statement, add a comma.")
        typed = [_bare(word) for word in words]
        # In `remove trait sly`, the last word is a term only by chance.
        on_traits = typed[0] in ACTIONS and any(is_clue(each, "skills") for each in typed[1:2])
        if on_traits or (not terms and is_bookkeeping(typed)):
            as_a_roll = self._line(statement, terms)
            raise NoRoll(f"That doesn't look like a roll. If it is one, write “{as_a_roll}”.")
        self._check_near_miss(at, terms)
        self._check_strays(at, statement, terms)
        if not terms:
            self._check_bare(statement)
            return statement, ""
        if self._is_an_edge(at):
            return self._text[: words[at - 1].start].strip(), terms
        unfinished = _bare(words[at - 1]) in _NEEDING_MORE
        if unfinished:
            statement = self._text[: words[at].end].strip()
        english = unfinished or _bare(words[at]).rpartition(" ")[2] in _ENGLISH.split()
        english |= _bare(words[at - 1]) in _MAY_NEED_MORE
        if english and not _is_marked(words[at]):
            raise self._term_or_word(words[at], statement)
        return statement.replace("#", "") if unfinished else statement, terms

    def _is_term(self, word: Word) -> bool:
        return _is_marked(word) or _bare(word) in self._names

    def _is_noun(self, at: int) -> bool:
        return bool(at) and _bare(self._words[at - 1]) in _DETERMINERS

    def _is_an_edge(self, at: int) -> bool:
        """Say whether a word ends `with advantage` or the like, which is never only story."""
        phrase = " ".join(map(_bare, self._words[max(at - 1, 0) : at + 1]))
        return bool(re.fullmatch("(with|at) (dis)?advantage", phrase))

    def _joins_terms(self, at: int) -> bool:
        """Say whether a word stands between a term and an edge, as in `dex with advantage`."""
        inside = 1 < at < len(self._words) - 1
        return inside and self._is_an_edge(at + 1) and self._is_term(self._words[at - 1])

    def _line(self, statement: str, *terms: str) -> str:
        return " ".join(filter(None, [self._roller, f"{statement.strip()},", *terms]))

    def _check_near_miss(self, at: int, terms: str) -> None:
        word = self._words[at - 1]
        typed = _bare(word)
        if len(typed) < 3 or typed in LITTLE_WORDS or self._is_noun(at - 1):
            return
        close = [
            name
            for name in self._names
            if name.startswith(typed) or typed in name.split() or sorted(name) == sorted(typed)
        ]
        close += [IN_BANY[typed]] if typed in IN_BANY.keys() - self._names.keys() else []
        if meant := "".join(close[:1]) or nearest(typed, list(self._names), 0.8):
            name, before = quote(self._names[meant]), self._text[: word.start].strip()
            if at > 1 and _bare(self._words[at - 2]) in _NEEDING_MORE:
                before = self._text[: word.end]
            mended = self._line(before, name, terms) if before else f"{self._roller} {name} {terms}"
            as_typed = self._line(self._text[: word.end], terms)
            raise NearMiss(
                f"Did you mean {name}? If it is part of the statement, write “{as_typed}”.",
                [mended.strip(), as_typed],
            )

    def _check_strays(self, at: int, statement: str, terms: str) -> None:
        """Refuse a statement that seems to hold a term, which would otherwise go uncounted."""
        for place, word in enumerate(self._words[:at]):
            named = _bare(word) in self._names and _bare(word) not in _ENGLISH.split()
            suspect = named and not self._is_noun(place) and (not terms or place == at - 2)
            if (
                suspect
                or self._is_an_edge(place)
                or (_is_marked(word) and not word.raw.startswith("#"))
            ):
                counted, left = self._line(statement, word.raw, terms), self._line(statement, terms)
                raise Unclear(
                    f"Terms go last. Write “{counted}” to count {word.raw}, or else “{left}”.",
                    [counted, left],
                )

    def _check_bare(self, statement: str) -> None:
        """Refuse a statement with no terms if it hints at a trait."""
        plain_roll = self._line(statement)
        typed = {_bare(word) for word in self._words}
        forms = typed.union(*map(stems, typed))
        for key, name in self._names.items():
            akin = key not in typed and forms & {key, *stems(key)} - LITTLE_WORDS
            if akin and key not in (*_ENGLISH.split(), *_ONLY_TERMS):
                counted = self._line(statement, quote(name))
                raise Unclear(
                    f"Write “{counted}” to count {name}, or else “{plain_roll}”.",
                    [counted, plain_roll],
                )

    def _term_or_word(self, word: Word, statement: str) -> Unclear:
        others = self._text[word.end :].strip()
        counted = self._line(statement, word.raw, others)
        left = self._line(self._text[: word.end], others)
        advice = f"Write “{counted}” if {word.text} is a term, or else “{left}”."
        return Unclear(advice, [counted, left])


def _bare(word: Word) -> str:
    return fold(word.text).strip("().;!")


def _is_marked(word: Word) -> bool:
    """Say whether a word could only be a term."""
    keyed = word.value.raw and any(key.startswith(word.key) for key in (*KEYS, "range", "hold"))
    return bool(
        (word.key and keyed)
        or word.raw.startswith("#")
        or re.match(_SPACED, word.raw)
        or _bare(word) in _ONLY_TERMS
        or MODIFIER.fullmatch(_bare(word))
    )
