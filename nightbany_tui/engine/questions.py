"""Lines that start with `?` or `@`: who asks, what they ask, and on what terms."""

import re

from nightbany_tui.engine.names import find_player, in_play, matches
from nightbany_tui.engine.state import State
from nightbany_tui.engine.terms import (
    KEYS,
    MODIFIER,
    Attempt,
    Term,
    meanings,
    read_terms,
    vocabulary,
)
from nightbany_tui.engine.things import Character
from nightbany_tui.engine.words import QUOTED, Word, split
from nightbany_tui.rules.refusal import Refusal
from nightbany_tui.rules.text import fold, plain

# A question tends to start with one of these, so none is ever taken as the start of a name.
_OPENING_WORDS = """
    am are can can't could did do does had has have how i is may might must shall should
    was were what when where which who why will would
"""
_OPENERS = frozenset(_OPENING_WORDS.split())
# Terms that are never the last word of an ordinary question.
_AFTERTHOUGHTS = re.compile(rf"(un)?likely|adv|dis|reroll[16]|{MODIFIER.pattern}", re.IGNORECASE)
_NAMED = re.compile(rf"[#:,]{QUOTED}")
_TAG = re.compile(rf"(?<!\S)#({QUOTED}|[^\s?!,;]+)")
_QUESTION_END = re.compile(r"""[?？][?？!"”'’)]*""")


def read_question(state: State, line: str) -> Attempt:
    if line.startswith("?"):
        return _ask_oracle(state, line[1:])
    if not line.startswith("@"):
        raise Refusal("A roll starts with @ and a name, or with ? for the oracle.")
    who, rest = read_roller(state, line[1:])
    question, terms = _cut(rest)
    if not question and terms and fold(terms[0].raw) in _OPENERS and len(terms) > 2:
        raise Refusal("End the question with a question mark, and put any terms after it.")
    question, tags = _lift_tags(state, question)
    question, leading = _lift_leading(question, vocabulary(state, who, None))
    return read_terms(state, who, question, leading + tags + terms)


def read_roller(state: State, text: str) -> tuple[Character, str]:
    """Who rolls, and the rest of the line. With no name, it is whoever rolled last."""
    words = split(text)
    names = {plain(each.name): each for each in state.characters.values()}
    for count in range(min(len(words), 6), 1, -1):
        if whole := names.get(plain(" ".join(word.raw for word in words[:count]))):
            return in_play(whole), text[words[count - 1].end :]
    last = state.characters.get(state.roller)
    if words and not text.startswith(("?", "#")) and (text[0] != " " or _is_name(state, words)):
        name = words[0]
        if not name.quoted and plain(name.raw) not in names:
            name = Word(name.raw.partition("?")[0].rstrip(",:"), name.start)
        return find_player(state, name.text), text[name.end :].lstrip(",:")
    return in_play(last) if last else find_player(state, ""), text


def _is_name(state: State, words: list[Word]) -> bool:
    """Whether the word after a lone `@` names a character, rather than starting the question."""
    word, following = fold(words[0].text), "".join(fold(each.raw) for each in words[1:2])
    found = matches(word, [(each.name, each) for each in state.characters.values()])
    if not found or (word in _OPENERS and following not in _OPENERS - {"i"}):
        return False
    if any(word in fold(name).split() or word == fold(name) for name, _ in found):
        return True
    last = state.characters.get(state.roller)
    is_term = last is not None and bool(meanings(word, vocabulary(state, last, None)))
    has_question = any("?" in each.raw for each in words)
    return not is_term and (following in _OPENERS or not has_question)


def _ask_oracle(state: State, text: str) -> Attempt:
    question, terms = _cut(text)
    known = {term.name for term in vocabulary(state, None, None)}
    if not question and not all(_is_term(word, known) for word in terms):
        if re.search(r"=\s*[0-9]", text):
            raise Refusal("After = come only the faces of the dice, as in = 5 2.")
        question, tags = _lift_tags(state, text)
        words, terms = split(question), []
        while words and (_AFTERTHOUGHTS.fullmatch(words[-1].raw) or words[-1].key in KEYS):
            terms.insert(0, words.pop())
        question = question[: words[-1].end].strip().rstrip(",") if words else ""
    else:
        question, tags = _lift_tags(state, question)
    return read_terms(state, None, question, tags + terms)


def _is_term(word: Word, known: set[str]) -> bool:
    """Whether a word of an oracle line with no question mark is plainly not a question."""
    text = fold(word.raw)
    if text.startswith("#") or word.key in KEYS or MODIFIER.fullmatch(text):
        return True
    return text not in _OPENERS and any(name.startswith(text) for name in known)


def _cut(text: str) -> tuple[str, list[Word]]:
    """The question, which runs to the last question mark outside a name, and the terms after."""
    masked = _NAMED.sub(lambda name: "_" * len(name[0]), text)
    end = max((mark.end() for mark in _QUESTION_END.finditer(masked)), default=0)
    return text[:end].strip(), split(text[end:])


def _lift_tags(state: State, question: str) -> tuple[str, list[Word]]:
    """Each `#NAME` in a question that names something open. The question keeps the bare name."""
    opened = [(each.name, each) for each in state.open_trackers]
    tags: list[Word] = []

    def lift(tag: re.Match[str]) -> str:
        word = Word(tag[0], tag.start())
        if not matches(word.value.text, opened):
            return tag[0]
        tags.append(word)
        at_an_end = not question[: tag.start()].strip() or not question[tag.end() :].strip()
        return "" if at_an_end else word.value.text

    return _TAG.sub(lift, question).strip(), tags


def _lift_leading(question: str, terms: list[Term]) -> tuple[str, list[Word]]:
    """Terms typed just before the question. One that may be its first word stays in it too."""
    words = split(question.rstrip("?"))
    texts = [fold(word.text).rstrip(",:") for word in words]
    for count, text in enumerate(texts):
        if text in _OPENERS and "".join(texts[count + 1 : count + 2]) not in _OPENERS - {"i"}:
            if count:
                return question[words[count].start :], words[:count]
            break
        if not (MODIFIER.fullmatch(text) or words[count].key in KEYS or meanings(text, terms)):
            break
    own = [fold(term.name) for term in terms if term.field in ("traits", "attribute")]
    lifted: list[Word] = []
    while texts and texts[0] not in _OPENERS:
        sizes = [size for size in range(1, 6) if " ".join(texts[:size]) in own]
        if not sizes:
            break
        lifted += words[: sizes[-1]]
        del words[: sizes[-1]], texts[: sizes[-1]]
    if lifted and (not words or words[0].raw[0].isupper()):
        question = question[words[0].start :] if words else ""
    return question.lstrip("?") and question, lifted
