"""Cutting typed dice into arithmetic and labels, so that no sign can hide in a label."""

import re
from typing import NamedTuple

from nightbany_tui.support.numbers import whole_number
from nightbany_tui.support.patterns import lazy_pattern
from nightbany_tui.support.refusal import Refusal
from nightbany_tui.support.text import narrow

NUMBER = r"[0-9]{1,3}(?:,[0-9]{3})++(?![0-9]|[dw][0-9])|[0-9]++"
DIE = r"[0-9]*+(?:[dw](?:[0-9]++|%)|df)"
SELECTION = r"(?:[kd][hl]|k)[0-9]*+"

_VALUE_NEXT = rf"(?=\s*+(?:[0-9(]|{DIE}))"
_TIMES = rf"x{_VALUE_NEXT}"
_END = rf"(?=$|[-+*/(),<>=#\[\s]|{_TIMES}|(?:adv|dis)\b)"
_TOKEN = lazy_pattern(
    "|".join(
        f"(?P<{kind}>{pattern})"
        for kind, pattern in {
            "dice": rf"{DIE}(?:!|{SELECTION})*+{_END}",
            "number": rf"(?:{NUMBER}){_END}",
            "quoted": rf'\[[^\[\]]*+\]|["“”][^"“”]*+["“”]|#(?:(?!,\s*+\(*{DIE}).)*+',
            "aside": rf"\((?![-+\s]*+{DIE})[^()0-9]*+\)|-(?=\s++[^\W\d]++\s++[^\W\d])",
            "target": r"(?:count\s*+)?[<>]\s*+=?|(?:count\s*+)?[≤≥]",
            "sign": rf"[-+*/()]|{_TIMES}|(?:plus|minus|times){_VALUE_NEXT}",
            "comma": ",",
            "change": rf"(?:!|[kd][hl][0-9]*+|k[0-9]++)++{_END}"
            rf"|(?:keep|drop)\s++(?:the\s++)?(?:highest|lowest|best|worst)(?:\s++[0-9]++)?{_END}",
            "edge": rf"(?:(?:with|at)\s++)?(?:adv|advantage|dis|disadv|disadvantage){_END}",
            "word": r"[^\s,()+*<>≤≥=]++",
            "stray": r"\S",
        }.items()
    ),
    re.IGNORECASE,
)
_SIGNS = {"x": "*", "times": "*", "plus": "+", "minus": "-"}
# Alone, these ask for something that isn't done. Among other words they are English.
_SOMETIMES = "half double triple keep drop best worst count take max min one ones the round up down"
_ALWAYS = """
    highest lowest reroll rerolls rerolling explode explodes exploding halve halved doubled tripled
    twice thrice times plus minus rounded dozen hundred thousand ea
"""
_INSTRUCTIONS = frozenset(_SOMETIMES.split())
_ARITHMETIC_WORDS = frozenset(_ALWAYS.split())
_NEGATIONS = frozenset(["no", "not", "without", "never", "lose", "loses", "lost"])
_BEFORE_A_TARGET = frozenset(["dc", "ac", "tn", "vs", "vs.", "against", "target", "over", "under"])
_HIDES_A_NUMBER = lazy_pattern(
    rf"^[a-z]+[0-9]|[-/^:][0-9]|^[0-9.]+[.%]?$|^(?i:{DIE})(?<![fF])|^[\^%!]"
)
_AS_A_LABEL = "If it is only a label, put it after #."


class Token(NamedTuple):
    kind: str
    text: str  # In lower case and with plain signs, unless it is a label.
    start: int
    end: int


class Piece(NamedTuple):
    """What was typed for one roll."""

    arithmetic: list[Token]
    labels: list[Token]  # Each is one run of words. Its kind is "quoted" if it was marked as one.


def tokens_of(text: str) -> list[Token]:
    """Cut `text` into tokens, without judging them."""
    tokens = []
    for found in _TOKEN.finditer(narrow(text)):
        kind, word = found.lastgroup or "", found[0].lower()
        inner = _TOKEN.fullmatch(word[1:-1]) if word[0] in "([" else None
        if inner and inner.lastgroup in ("edge", "change"):  # As in `1d20 (adv)`.
            kind, word = inner.lastgroup, inner[0]
        word = _SIGNS.get(word, word) if kind == "sign" else word
        tokens.append(Token(kind, word, found.start(), found.end()))
    return tokens


def pieces_of(text: str) -> list[Piece]:
    """Split `text` into rolls, at each comma that has dice on both sides."""
    runs: list[list[Token]] = [[]]
    for token in tokens_of(text):
        run = runs[-1]
        commas = [at for at, each in enumerate(run) if each.kind == "comma"]
        if token.kind == "dice" and commas and any(t.kind == "dice" for t in run[: commas[-1]]):
            runs[-1:] = [run[: commas[-1]], run[commas[-1] + 1 :]]
        runs[-1].append(token)
    return [_piece(text, run) for run in runs]


def _piece(text: str, tokens: list[Token]) -> Piece:
    piece = Piece([], [])
    in_words = False
    for before, token, after in zip([None, *tokens], tokens, [*tokens[1:], None], strict=False):
        typed = text[token.start : token.end]
        if token.kind == "quoted":
            words = typed[1:] if token.text[0] == "#" else typed[1:-1]
            piece.labels.append(token._replace(text=words.strip()))
            in_words = False
        elif _is_label(text, token, before if in_words else None, after):
            start = piece.labels.pop().start if in_words else token.start
            piece.labels.append(Token("word", text[start : token.end], start, token.end))
            in_words = True
        elif token.kind != "comma" or not after or after.kind in ("number", "sign", "comma"):
            piece.arithmetic.append(token)
            in_words = False
    for label in piece.labels:
        if label.kind == "word" and asks_for_arithmetic(label.text.split()):
            raise Refusal(
                f"“{label.text}” isn't part of a roll. Try 8d6/2, 2d6*2, 3d6! or 4d6 drop lowest. "
                + _AS_A_LABEL
            )
    return piece


def asks_for_arithmetic(words: list[str]) -> bool:
    """Say whether words beside dice are an instruction, such as `take highest` or `plus two`."""
    return _INSTRUCTIONS.issuperset(map(str.lower, words)) or any(
        word in _ARITHMETIC_WORDS or re.fullmatch("[b-z]", word) or (whole_number(word) or 0) > 1
        for word in words
        if word.isalpha()
    )


def _is_label(text: str, token: Token, word_before: Token | None, after: Token | None) -> bool:
    """Say whether a token is a word of a label, and refuse one that could be meant as more."""
    typed = text[token.start : token.end]
    if token.kind == "word" and _HIDES_A_NUMBER.search(narrow(typed)):
        raise Refusal(
            f"“{typed}” isn't part of a roll. Try 4d6kh3, 3d6! or 5d10 count >= 8. {_AS_A_LABEL}"
        )
    if word_before and token.kind == "number":
        if word_before.text in _BEFORE_A_TARGET:
            raise Refusal(f"For a target, write >= {typed} or <= {typed}. {_AS_A_LABEL}")
        # As in Goblin 2.
        return text[word_before.start].isupper() and word_before.text not in _INSTRUCTIONS
    if word_before and token.kind == "edge" and word_before.text in _NEGATIONS:
        raise Refusal(f"For a plain roll, leave out “{word_before.text} {typed}”. {_AS_A_LABEL}")
    if token.text == "!":
        raise Refusal(f"For dice that explode, put ! straight after them. {_AS_A_LABEL}")
    if word_before and token.kind == "edge" and after and after.kind == "word" and typed.isalpha():
        raise Refusal(f"Put {typed} straight after the dice. {_AS_A_LABEL}")
    return token.kind in ("word", "aside")
