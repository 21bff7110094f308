"""Lines that start with `?` or `@`: who asks, what they ask, and on what terms."""

import re
from collections.abc import Sequence
from contextlib import suppress

from msgspec.structs import replace

from nightbany_tui.engine.language.names import (
    EVERYONE,
    find_player,
    find_several,
    is_called,
    known_run,
    matching,
    pack_called,
)
from nightbany_tui.engine.language.refusals import Ambiguous, NoRoll, Unclear, Unknown, with_advice
from nightbany_tui.engine.language.roll_terms import (
    DEGREES,
    KEYS,
    MODIFIER,
    aimed_at,
    is_attack,
    meanings,
    read_terms,
    vocabulary,
    with_gear,
)
from nightbany_tui.engine.language.tokens import Word, split
from nightbany_tui.engine.model.state import State
from nightbany_tui.engine.model.things import Character
from nightbany_tui.engine.play.checks import in_play
from nightbany_tui.engine.play.rolling import Attempt
from nightbany_tui.engine.systems.protocol import Term
from nightbany_tui.support.patterns import lazy_pattern
from nightbany_tui.support.quoting import QUOTED, in_quotes, quote
from nightbany_tui.support.refusal import Refusal
from nightbany_tui.support.text import fold, plain

# A question tends to start with one of these, so none is ever taken as the start of a name.
_OPENING_WORDS = """
    am are can can't could did do does had has have how i is may might must shall should
    was were what when where which who why will would
"""
_JOINERS = ("and", "&", "+", "vs", "vs.", "versus")
_SPACED_KEYS = ("dc", "tier", "vs", "help", "attack", "range", "hold")  # As in `dc 15`.
_MOST_WORDS = 6  # In a name that is typed without quotes.
_OPENERS = frozenset(_OPENING_WORDS.split())
_LIKELY = r"(un)?l(?=[iel]*k)[ikel]{2,6}y"  # Misspelt too, so as to be refused and not asked.
# Terms that are never the last word of an ordinary question.
_AFTERTHOUGHTS = lazy_pattern(
    rf"{_LIKELY}|adv|dis|reroll[16]|{MODIFIER.pattern}|{'|'.join(DEGREES)}", re.IGNORECASE
)
# A question can't stop at these words, so a “likely” after them is part of it.
_AWAITING_LIKELY = lazy_pattern(
    r"^(?:is|was|isn't|wasn't) (?:it|that|this)$"
    r"|\b(?:think|find|consider|believe|make)s? (?:it|that|this)$"
    r"|\b(?:how|seems?|more|less|most|is|are|was|were|be)$",
    re.IGNORECASE,
)
_INTENSIFIER = lazy_pattern(r"(?i)highly|extremely|somewhat|slightly|fairly|quite|rather|pretty")
_HELPED = lazy_pattern(r"(?<!\S)(?:(?:with )?help from|helped by) ")
_NAMED = lazy_pattern(rf"[#:,]{QUOTED}")
_TAG = lazy_pattern(rf"(?<![^\s(])#({QUOTED}|[^\s?？!,;]+)")
_AFTER_TAG = lazy_pattern(r"(?:['’]s)?[.:)…]*$")
_QUESTION_END = lazy_pattern(r"""[?？][?？!"”'’)]*""")


def read_questions(state: State, line: str) -> list[Attempt]:
    """Read a roll for the oracle or a character; or after `@party` or `@kit,bo`, one for each."""
    owner = re.match(r"@((\w[\w-]*)['’]s) +\w", line)
    if owner and not matching(owner[1], state.characters.values()):
        # In `@kit's hand slips`, the name says who rolls, and is a word of the statement too.
        line = f"@{owner[2]} {line[1].upper()}{line[2:]}"
    who = re.match(r"@([^\s?:\"]*[^\s?:\",])[,:]?", line)
    # In `@rats 2`, the number picks one of them.
    pack = who and not re.match(r"\s*[0-9]", line[who.end() :]) and pack_called(state, who[1])
    if not who or not ("," in who[1] or fold(who[1]) in EVERYONE or pack):
        try:
            return [_read_one(state, line)]
        except Ambiguous as refusal:
            if who and pack_called(state, f"{who[1]}s")[1:] and refusal.typed == who[1]:
                raise with_advice(refusal, f"For all of them, write @{who[1]}s.") from None
            raise
    rollers = find_several(state, who[1], find_player)
    lines = (f"@{in_quotes(each.name)} {line[who.end() :]}" for each in rollers)
    return [_read_one(state, each, rollers) for each in lines]


def _read_one(state: State, line: str, fellows: Sequence[Character] = ()) -> Attempt:
    """Read one roll. Its terms are tried as typed first, since a name may hold any punctuation."""
    try:
        return _read_as_typed_or_tidied(state, line, fellows)
    except Refusal:
        if not line.startswith("@") or _cut(line)[0]:
            raise
        who, rest = read_roller(state, line[1:])
        _check_one_roller(state, who, rest)
        statement, terms = _split_statement(state, line, rest, fellows or [who])
        if not statement and terms == rest:
            raise
    statement, tags = _lift_tags(state, statement)
    terms_only = " ".join([f"@{in_quotes(who.name)}", *(tag.raw for tag in tags), terms])
    try:
        return replace(_read_as_typed_or_tidied(state, terms_only, fellows), question=statement)
    except Unknown as refusal:
        if "," in rest and refusal.typed in re.split(r"[\s,]", terms):
            raise with_advice(refusal, "If it is only story, end the line with a comma.") from None
        raise


def _read_as_typed_or_tidied(state: State, line: str, fellows: Sequence[Character]) -> Attempt:
    try:
        return _read_question(state, line, fellows)
    except Refusal:
        if (tidied := _tidied(state, line)) == line:
            raise
    return _read_question(state, tidied, fellows)


def _split_statement(
    state: State, line: str, rest: str, rollers: Sequence[Character]
) -> tuple[str, str]:
    """Split the `rest` of a line into its statement, if it has one, and its terms."""
    from nightbany_tui.engine.language.attack_terms import attack_vocabulary
    from nightbany_tui.engine.language.statements import check_aimed, foe_attacked, split_statement

    words, toward = split_terms(rest), None
    with suppress(Refusal):
        toward = aimed_at(state, _lift_tags(state, rest)[1])
    known = [term for each in rollers for term in with_gear(vocabulary(state, each, toward), each)]
    attacking = is_attack(words)
    if attacking:
        known += (Term("term", name, "attack", name) for name in attack_vocabulary(state))
    bare = (_unbracketed(word) for word in words)
    if all(_is_plainly_a_term(w) or w.raw[0] == "#" or meanings(w.text, known) for w in bare):
        return "", rest
    roller = line.removesuffix(rest).rstrip(" ,:")
    if rollers[1:]:
        roller = "@" + ",".join(quote(each.name) for each in rollers)
    try:
        statement, terms = split_statement(roller, rest, [term.name for term in known])
    except Unclear as unclear:
        if toward and toward.secret:  # A near miss would be answered with a secret front.
            return "", rest
        if not (attacking or toward) and (foe := foe_attacked(state, rest)):
            unclear.lines = [f"{each} #{quote(foe.name)}" for each in unclear.lines]
        raise
    if attacking and "," not in rest and re.fullmatch(r"\S*[^\ss]", statement):
        return "", rest  # One word that isn't a verb is more likely a weapon that no one knows.
    if statement and "," not in rest and not (attacking or toward or "vs" in terms):
        check_aimed(state, roller, statement, terms)
    return statement, terms


def has_terms(state: State, line: str) -> bool:
    """Say whether a line that starts with `@` is a roll, and not a remark about someone."""
    if re.search("[?？]", line):
        return True
    try:
        who, rest = read_roller(state, line[1:])
        rollers = [who]
    except Refusal:
        rollers, rest = state.party, line.partition(" ")[2]
    known = [term for each in rollers for term in vocabulary(state, each, None)]
    names, words = {fold(term.name) for term in known}, split_terms(rest)

    def any_term(words: list[Word]) -> bool:
        bare = map(_unbracketed, words)
        return any(w.raw[0] in "#=" or fold(w.text) in names or _is_plainly_a_term(w) for w in bare)

    if all(meanings(word.text, known) for word in words):
        return True
    if not any_term(split_terms(rest.replace(",", " "))):
        return False
    try:  # `@kit is hard to fool` has no term where a statement's would be.
        statement, terms = _split_statement(state, line, rest, rollers)
    except Refusal as refusal:
        return not isinstance(refusal, NoRoll)
    tail = split_terms(terms.replace(",", " "))
    return any_term(tail[:1] + tail[-1:]) or bool(_TAG.search(statement))


def _tidied(state: State, line: str) -> str:
    """Rid a line's terms of brackets and stops, and join those typed as several words."""
    question, given = _cut(line[1:])
    typed = [word.raw for word in given]
    terms = split_terms(_HELPED.sub("help:", " ".join(typed)))
    words = [re.sub(r"^(\w+:)@", r"\1", word.raw.strip("().,;!") or word.raw) for word in terms]
    for place in reversed(range(len(words) - 1)):
        if (key := words[place].lower().removesuffix(":")) in _SPACED_KEYS:
            words[place : place + 2] = [f"{key}:{words[place + 1].removeprefix('@')}"]
    for start in (place for place, word in enumerate(words) if word.startswith("#")):
        for end in range(min(start + _MOST_WORDS, len(words)), start + 1, -1):
            if is_called(name := " ".join(words[start:end])[1:], state.open_trackers):
                words[start:end] = [f"#{quote(name)}"]
                break
    if words == typed:
        return line
    lead = line[: len(line) - len(line[1:].lstrip())]
    return lead + " ".join(filter(None, [question, *words]))


def _read_question(state: State, line: str, fellows: Sequence[Character]) -> Attempt:
    if line.startswith("?"):
        return _ask_oracle(state, line[1:])
    who, rest = read_roller(state, line[1:])
    _check_one_roller(state, who, rest)
    question, terms = _cut(rest)
    question, tags = _lift_tags(state, question)
    toward = aimed_at(state, tags + terms)
    known = [term for each in fellows or [who] for term in vocabulary(state, each, toward)]
    question, leading = _lift_leading(question, known)
    question, trailing = _lift_trailing(question, known)
    try:
        return read_terms(state, who, question, leading + trailing + tags + terms, fellows)
    except Refusal as refusal:
        if question and terms[2:] and terms[0].raw.istitle() and not meanings(terms[0].text, known):
            raise with_advice(refusal, "Only terms can follow the question mark.") from None
        raise


def _check_one_roller(state: State, who: Character, rest: str) -> None:
    """Refuse `@kit and bo Do we?`, where a second roller would become part of the question."""
    words = [each.raw for each in split(rest)]
    joiner = words.pop(0).lower() if words and words[0].lower() in _JOINERS else ""
    first, following = (*(fold(each).rstrip(",:") for each in words[:2]), "", "")[:2]
    asks = following in _OPENERS - {"is", "was", "has", "had"}
    bare = words[1:] and all(meanings(each, vocabulary(state, who, None)) for each in words[1:])
    if first in _OPENERS or not (joiner or asks or bare):
        return
    for other in state.in_play:
        if other is not who and first in plain(other.name).split():
            both = f"@{quote(who.name.split()[0])},{first}"
            raise Refusal(f"For both to roll, write {both}. For a contest, end with vs:{first}.")


def read_roller(state: State, text: str) -> tuple[Character, str]:
    """Return who rolls, and the rest of the line. With no name, it is whoever rolled last."""
    words = split(text)
    names = {plain(each.name): each for each in state.characters.values()}
    for count in range(min(len(words), _MOST_WORDS), 1, -1):
        if whole := names.get(plain(" ".join(word.raw for word in words[:count]))):
            return in_play(whole), text[words[count - 1].end :]
    # `olm 2` is Blood Olm 2.
    pair = [word.raw for word in words[:2]]
    if pair[1:] and pair[1].isdigit() and known_run(pair, names, in_part=True) == 2:
        return find_player(state, " ".join(pair)), text[words[1].end :]
    last = state.characters.get(state.roller)
    if words and not text.startswith(("?", "#")) and (text[0] != " " or _is_name(state, words)):
        name = words[0]
        if not name.quoted and plain(name.raw) not in names:
            name = Word(name.raw.partition("?")[0].rstrip(",:"), name.start)
        return find_player(state, name.text), text[name.end :].lstrip(",:")
    return in_play(last) if last else find_player(state, ""), text


def _is_name(state: State, words: list[Word]) -> bool:
    """Say whether the word after a lone `@` names a character, or starts the question."""
    word, following = fold(words[0].text), "".join(fold(each.raw) for each in words[1:2])
    found = [fold(each.name) for each in matching(word, state.characters.values())]
    if not found or (word in _OPENERS and following not in _OPENERS - {"i"}):
        return False
    if any(word in (name, *name.split()) for name in found):
        return True
    last = state.characters.get(state.roller)
    is_term = last is not None and bool(meanings(word, vocabulary(state, last, None)))
    has_question = any("?" in each.raw for each in words)
    return not is_term and (following in _OPENERS or not has_question)


def _ask_oracle(state: State, text: str) -> Attempt:
    question, terms = _cut(text)
    known = {term.name for term in vocabulary(state, None, None)}
    if not question:
        known |= _fronts(state, terms)
    if not question and not all(_is_term(word, known) for word in terms):
        if re.search(r"=\s*[0-9]", text):
            raise Refusal("After = come only the faces of the dice, as in = 5 2.")
        question, tags = _lift_tags(state, text)
        words, terms = split_terms(question), []
        while words and _is_plainly_a_term(last := _unbracketed(words[-1])):
            before = question[: last.start].strip()
            if fold(last.raw).endswith("likely") and _AWAITING_LIKELY.search(before):
                break
            terms.insert(0, last)
            words.pop()
            if (
                words
                and fold(last.raw).endswith("likely")
                and _INTENSIFIER.fullmatch(words[-1].raw)
            ):
                terms.insert(0, words.pop())  # So as to be refused, and not left in the question.
        question = question[: words[-1].end].strip().rstrip(",") if words else ""
    else:
        question, tags = _lift_tags(state, question)
    question, leading = _lift_leading(question, [])
    question, trailing = _lift_trailing(question, [])
    return read_terms(state, None, question, leading + trailing + tags + terms)


def _fronts(state: State, words: list[Word]) -> set[str]:
    """Return the fronts of the foe that these words name, if they name one."""
    with suppress(Refusal):
        terms = vocabulary(state, None, aimed_at(state, words))
        return {fold(term.name) for term in terms if term.family == "front"}
    return set()


def _is_plainly_a_term(word: Word) -> bool:
    return bool(_AFTERTHOUGHTS.fullmatch(word.raw)) or (word.key in KEYS and bool(word.value.raw))


def _unbracketed(word: Word) -> Word:
    return Word(word.raw.strip("().,!:") or word.raw, word.start)


def _is_term(word: Word, known: set[str]) -> bool:
    """Say whether a word of an oracle line with no question mark is plainly a term."""
    text = fold(word.raw)
    if text.startswith("#") or word.key in KEYS or MODIFIER.fullmatch(text) or text in DEGREES:
        return True
    return text not in _OPENERS and any(name.startswith(text) for name in known)


def split_terms(text: str) -> list[Word]:
    """Split `text`, keeping a degree such as `very likely` as one word."""
    words: list[Word] = []
    for word in split(text):
        pair = Word(f"{words[-1].raw} {word.raw}", words[-1].start) if words else word
        if words and fold(_unbracketed(pair).raw) in DEGREES:
            words[-1] = pair
        else:
            words.append(word)
    return words


def _cut(text: str) -> tuple[str, list[Word]]:
    """Split `text` into the question, which runs to its last question mark, and the terms."""
    masked = _NAMED.sub(lambda name: "_" * len(name[0]), text)
    end = max((mark.end() for mark in _QUESTION_END.finditer(masked)), default=0)
    return text[:end].strip(), split_terms(text[end:])


def _lift_tags(state: State, question: str) -> tuple[str, list[Word]]:
    """Take out each `#NAME` that names something open. The question keeps the bare name."""
    opened = state.open_trackers
    tags: list[Word] = []

    def lift(tag: re.Match[str]) -> str:
        word, after = Word(tag[0], tag.start()), ""
        if not matching(word.value.text, opened) and (ending := _AFTER_TAG.search(tag[0])):
            word, after = Word(tag[0][: ending.start()], tag.start()), ending[0]
        if not word.value.text or not matching(word.value.text, opened):
            return tag[0]
        tags.append(word)
        at_an_end = not question[: tag.start()].strip() or not question[tag.end() :].strip()
        return "" if at_an_end and not after else word.value.text + after

    return _TAG.sub(lift, question).strip(), tags


def _lift_leading(question: str, terms: list[Term]) -> tuple[str, list[Word]]:
    """Take out the terms typed before the question. One that may start it stays in it too."""
    words = split_terms(question.rstrip("?"))
    texts = [fold(word.text).rstrip(",:") for word in words]
    spelt_out = {part for term in terms for part in fold(term.name).split()}
    own = {fold(term.name) for term in terms if term.field in ("traits", "fronts", "attribute")}

    def opens(at: int) -> bool:
        first, second = (*texts[at : at + 2], "", "")[:2]
        return first in _OPENERS and second not in _OPENERS - {"i"}

    def is_term(at: int) -> bool:
        # A short prefix is more likely a word of the question: `So`, `A`.
        telling = texts[at] in spelt_out or len(texts[at]) > 2
        return _is_plainly_a_term(bare[at]) or (telling and bool(meanings(texts[at], terms)))

    def without(count: int) -> str:
        return question[words[count].start :] if count < len(words) else ""

    bare = [word if word.quoted else _unbracketed(word) for word in words]
    run = next((at for at in range(len(words)) if opens(at) or not is_term(at)), len(words))
    if run and opens(run):
        return without(run), bare[:run]
    # With no question word to show where it starts, only what is spelt out in full is lifted.
    count, certain = 0, False
    while count < run:
        lengths = range(1, min(run - count, _MOST_WORDS) + 1)
        sizes = [size for size in lengths if " ".join(texts[count : count + size]) in own]
        marked = _is_plainly_a_term(bare[count]) and not words[count].raw[0].isupper()
        follows = count and texts[count] in spelt_out and words[count].raw.islower()
        if not (sizes or marked or follows):
            break
        count, certain = count + max(sizes, default=1), not sizes
    if count and (certain or not without(count)[:1].islower()):
        question = without(count)
    return question.lstrip("?") and question, bare[:count]


def _lift_trailing(question: str, known: list[Term]) -> tuple[str, list[Word]]:
    """Lift the terms typed just before the question mark, as in `Is it locked, likely?`."""
    words, terms = split_terms(question.rstrip("?")), list[Word]()
    while words[1:]:
        last = _unbracketed(words[-1])
        if words[-2].raw.endswith(",") or words[-1].raw.startswith("("):
            is_term = _is_plainly_a_term(last) or is_called(last.raw, known)
        else:  # `Is it likely?` is all question.
            is_term = _is_plainly_a_term(last) and not re.search("likely$|^50", fold(last.raw))
        if not is_term:
            break
        terms.insert(0, last)
        words.pop()
    return (question[: words[-1].end].rstrip(",") + "?" if terms else question), terms
