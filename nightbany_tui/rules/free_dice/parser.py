"""The one grammar of dice: for free dice, amounts, lengths of time and the rows of tables."""

import re
from typing import NamedTuple

from nightbany_tui.rules.free_dice.expression import (
    LARGEST_RESULT,
    Expression,
    Handful,
    Notation,
    Operation,
    Target,
    bounds_of,
    parts_of,
)
from nightbany_tui.rules.free_dice.tokenizer import (
    DIE,
    SELECTION,
    Piece,
    Token,
    pieces_of,
    tokens_of,
)
from nightbany_tui.support.patterns import lazy_pattern
from nightbany_tui.support.refusal import Refusal
from nightbany_tui.support.text import narrow

__all__ = ["MOST_SIDES", "Labelled", "Notation", "looks_like_dice", "read_notation", "read_rolls"]

MOST_DICE = 1_000
MOST_SIDES = 1_000_000
MOST_TERMS = 50
MOST_ROLLS = 20
DEEPEST = 20
LONGEST = 2_000  # Characters.

_STARTS_AS_DICE = lazy_pattern(rf"[-+(\s]*+(?:[0-9][-+*/x()\s0-9,]*?)?{DIE}", re.IGNORECASE)
_NEAR_DICE = lazy_pattern(rf".*?(?<![a-wyz]){DIE}(?<!f)", re.IGNORECASE)
_OTHER_TOOLS = lazy_pattern(r"^(?:\[\[|\{|!r(?:oll)? |[0-9]+#)")  # How they start a roll.
_INSTRUCTION = lazy_pattern(r"half|halved|doubled?|twice|\w+ times|(?:plus|minus|times|take) \w+")
_ARITHMETIC = frozenset(["dice", "number", "sign", "comma", "change", "edge", "target"])


class Labelled(NamedTuple):
    notation: Notation
    label: str = ""


def read_rolls(text: str) -> list[Labelled]:
    """Read one roll, or several split by commas. Every word and sign is used, or it is refused."""
    if len(text) > LONGEST:
        raise Refusal(f"Dice can run to at most {LONGEST:,} characters.")
    if re.match(r"[0-9]+(?:[x#] |#| (?=[0-9]*d[0-9]))", narrow(text)):
        raise Refusal("To roll several times, put commas between the rolls. To multiply, use *.")
    pieces = pieces_of(text)
    if len(pieces) > MOST_ROLLS:
        raise Refusal(f"A line can have at most {MOST_ROLLS} rolls.")
    rolls = [
        Labelled(_Parser(text, piece).notation(), ", ".join(t.text for t in piece.labels if t.text))
        for piece in pieces
    ]
    if sum(each.number for roll in rolls for each in roll.notation.handfuls) > MOST_DICE:
        raise Refusal(f"A line can roll at most {MOST_DICE:,} dice.")
    return rolls


def read_notation(text: str) -> Notation | None:
    """Read `text` as one roll without a label. Return None if it holds anything else."""
    if not _STARTS_AS_DICE.match(narrow(text[:LONGEST])):
        return None
    kinds = {token.kind for token in tokens_of(text[: LONGEST + 1])}
    if "dice" not in kinds or not kinds <= _ARITHMETIC:
        return None
    first, *others = read_rolls(text)
    return None if others else first.notation


def looks_like_dice(text: str) -> bool:
    """Say whether a line is dice, or a slip for dice, rather than story such as `d6 orcs come`."""
    text = _OTHER_TOOLS.sub("", narrow(text[:LONGEST]))
    if not _STARTS_AS_DICE.match(text):
        return False
    tokens = tokens_of(text)
    if not any(each.kind == "dice" or _NEAR_DICE.match(each.text) for each in tokens):
        return False
    words = [each.text for each in tokens if each.kind in ("word", "aside")]
    english = [each for each in words if not re.search(r"[0-9]|^\W+$", each)]
    if not english:
        return True
    # A few words are labels if there is arithmetic too, as in `1d8 slashing + 2d6 fire`.
    signs = sum(t.kind in ("sign", "target", "edge") and t.text not in "()" for t in tokens)
    short = len(english) <= 2 * max(signs, 1) and text[-1] not in ".!?"
    return short and (signs > 0 or _INSTRUCTION.fullmatch(" ".join(english)) is not None)


class _Parser:
    """Reads one roll's arithmetic by recursive descent."""

    def __init__(self, text: str, piece: Piece) -> None:
        self._text = text
        self._edges = [each for each in piece.arithmetic if each.kind == "edge"]
        self._tokens = _with_changes_joined([t for t in piece.arithmetic if t.kind != "edge"])
        self._at = 0
        if not any(each.kind == "dice" for each in self._tokens):
            raise Refusal(f"“{text[:40]}” isn't dice. Try 2d6+1, 4d6kh3, d66, d% or 4dF.")
        if sum(each.kind in ("dice", "number") for each in self._tokens) > MOST_TERMS:
            raise Refusal(f"A roll can have at most {MOST_TERMS} terms.")

    def notation(self) -> Notation:
        expression = self._sum(0)
        if self._edges:
            expression = _with_edge(expression, self._edges)
        notation = Notation(expression, self._target(expression))
        if token := self._peek():
            raise self._out_of_place(token)
        bounds_of(expression, Handful.bounds)  # Refuses a division by 0.
        for part in parts_of(expression):
            if max(map(abs, bounds_of(part, Handful.usual_bounds))) > LARGEST_RESULT:
                raise Refusal(f"Dice can come to at most {LARGEST_RESULT:,}.")
        return notation

    def _peek(self) -> Token | None:
        return self._tokens[self._at] if self._at < len(self._tokens) else None

    def _take(self, *signs: str) -> str:
        """Step past the next token if it is one of `signs`, and return it."""
        if (token := self._peek()) and token.kind == "sign" and token.text in signs:
            self._at += 1
            return token.text
        return ""

    def _sum(self, depth: int) -> Expression:
        if depth > DEEPEST:
            raise Refusal(f"Brackets can be at most {DEEPEST} deep.")
        left = self._product(depth)
        while sign := self._take("+", "-"):
            self._check_spacing(self._tokens[self._at - 1])
            right = self._product(depth)
            if isinstance(right, int) and right < 0:
                sign, right = "+" if sign == "-" else "-", -right
            left = Operation(sign, left, right)
        return left

    def _check_spacing(self, plus: Token) -> None:
        """Refuse `1d4+1 x 10`, where the spaces say one thing and arithmetic another."""
        times = next(iter(self._tokens[self._at + 1 :]), None)
        if times and times.text in ("*", "/") and self._text[times.start - 1] == " ":
            tight = self._text[plus.start - 1] != " "
            if tight or self._text[times.end : times.end + 1] != " ":
                raise Refusal(
                    "Use brackets to say which comes first, as in (1d4+1)*10 or 1d4+(1*10). "
                    "To roll several times, put commas between the rolls."
                )

    def _product(self, depth: int) -> Expression:
        left = self._value(depth)
        while sign := self._take("*", "/"):
            left = Operation(sign, left, self._value(depth))
        return left

    def _value(self, depth: int) -> Expression:
        negative = self._take("+", "-") == "-"
        value: Expression
        if self._take("("):
            value = self._sum(depth + 1)
            if not self._take(")"):
                left_over = self._peek()
                raise (
                    self._out_of_place(left_over) if left_over else Refusal("A ( is never closed.")
                )
        elif (token := self._peek()) and token.kind in ("dice", "number"):
            self._at += 1
            value = _handful(token.text) if token.kind == "dice" else _number(token.text)
        elif token:
            raise self._out_of_place(token)
        else:
            raise Refusal(f"A number or dice must follow {self._tokens[-1].text}.")
        if not negative:
            return value
        return -value if isinstance(value, int) else Operation("-", 0, value)

    def _target(self, expression: Expression) -> Target | None:
        if not (token := self._peek()) or token.kind != "target":
            return None
        self._at += 1
        aim = Notation(self._sum(0))
        if aim.handfuls:
            raise Refusal("A target is a number. Roll both sides with a comma: 1d20+3, 1d20+1.")
        sign = re.sub(r"count|\s", "", token.text).replace("≤", "<=").replace("≥", ">=")
        target = Target(sign, aim.bounds()[0], token.text.startswith("count"))
        if abs(target.number) > LARGEST_RESULT:
            raise Refusal(f"A target can be at most {LARGEST_RESULT:,}.")
        if target.counts and not _can_be_counted(expression):
            raise Refusal("Only plain dice can be counted, as in 5d10 count >= 8.")
        if not target.counts and " " not in self._text[token.start - 1 : token.end + 1]:
            _refuse_two_readings(expression, target)
        return target

    def _out_of_place(self, token: Token) -> Refusal:
        typed = self._text[token.start : token.end]
        if token.kind == "dice":
            dropping = f" To drop the lowest, write dl{typed[1:]}." if typed in ("d1", "d2") else ""
            return Refusal(
                f"Put + before {typed} to add it, or a comma to roll it apart.{dropping}"
            )
        if token.kind == "number":
            return Refusal(
                f"“{typed}” isn't part of a roll. Write +{typed} to add it, >= {typed} for a "
                "target, or put it after # as a label."
            )
        if typed == "=":
            return Refusal("After = come only the faces of the dice, as in = 5 2.")
        return Refusal(f"“{typed}” is out of place in that roll. Try 2d6+1, or (1d4+1)*10.")


def _with_changes_joined(tokens: list[Token]) -> list[Token]:
    """Join each `kh3`, `!` or `drop lowest` that stands apart to the dice before it."""
    joined: list[Token] = []
    for token in tokens:
        dice = [at for at, each in enumerate(joined) if each.kind == "dice"]
        if token.kind != "change" or not dice:
            joined.append(token)
            continue
        if dice[1:] and dice[-1] != len(joined) - 1:
            raise Refusal(f"Put {token.text} straight after the dice that it is for.")
        change = token.text.replace("best", "high").replace("worst", "low").replace("the", "")
        change = re.sub(r"([a-z])[a-z]{2,}\s*", r"\1", change)  # `drop lowest 2` becomes `dl2`.
        joined[dice[-1]] = joined[dice[-1]]._replace(text=joined[dice[-1]].text + change)
    return joined


def _handful(text: str) -> Handful:
    written = re.match(DIE, text)
    assert written
    count, die = re.split("[dw]", written[0])
    changes = text[written.end() :]
    number = _number(count or "1")
    die = {"%": "100", "f": "F"}.get(die) or str(_number(die))
    if not number:
        raise Refusal("Roll at least one die.")
    if die == "0":
        raise Refusal("A die needs at least one side.")
    if "!" in changes and die in ("1", "66", "F"):
        raise Refusal(f"A d{die} can't explode.")
    selections = re.findall(SELECTION, changes)
    if selections[1:] or changes.count("!") > 1:
        raise Refusal(f"Dice take one ! and one of kh, kl, dh and dl, and {text} has more.")
    keep = _kept(number, selections[0]) if selections else 0
    return Handful(number, die, "!" in changes, keep)


def _kept(number: int, selection: str) -> int:
    """Return how many of the highest dice are kept, or as a negative number, of the lowest."""
    amount = _number(selection.lstrip("kdhl") or "1")
    drops, lowest = selection.startswith("d"), "l" in selection
    most = number - 1 if drops else number
    if not 1 <= amount <= most:
        verb = "Drop" if drops else "Keep"
        allowed = f"between 1 and {most}" if most else "none"
        raise Refusal(f"{verb} {allowed} of those dice, not {amount}.")
    kept = number - amount if drops else amount
    return kept if drops == lowest else -kept


def _number(digits: str) -> int:
    digits = digits.replace(",", "")
    if len(digits) > 9 or int(digits) > MOST_SIDES:
        raise Refusal(f"Numbers in a roll go up to {MOST_SIDES:,}, and dice to {MOST_DICE:,}.")
    return int(digits)


def _with_edge(expression: Expression, edges: list[Token]) -> Expression:
    """Roll the only die, or else the only d20, twice, and keep the better or the worse."""
    handfuls = Notation(expression).handfuls
    chosen = handfuls if len(handfuls) == 1 else [each for each in handfuls if each.die == "20"]
    if edges[1:]:
        raise Refusal("A roll takes one adv or dis. For the best of three, write 3d20kh1.")
    if len(chosen) != 1 or chosen[0].number > 1:
        raise Refusal(
            f"“{edges[0].text}” is for one die. Say which dice to keep, as in 3d6kh2 or 3d6kl2."
        )
    doubled = chosen[0]._replace(number=2, keep=-1 if "dis" in edges[0].text else 1)

    def swapped(part: Expression) -> Expression:
        if isinstance(part, Operation):
            return Operation(part.sign, swapped(part.left), swapped(part.right))
        return doubled if part is chosen[0] else part

    return swapped(expression)


def _can_be_counted(expression: Expression) -> bool:
    return all(
        (isinstance(each, Operation) and each.sign == "+")
        or (isinstance(each, Handful) and not (each.explodes and each.keep))
        for each in parts_of(expression)
    )


def _refuse_two_readings(expression: Expression, target: Target) -> None:
    """Refuse `5d10>=8`, which some tools read as a total and others as a count of dice."""
    handfuls = Notation(expression).handfuls
    several = sum(each.counted for each in handfuls) > 1
    if several and any(each.counted > 1 and target.number in each.values for each in handfuls):
        pool = expression if _can_be_counted(expression) else handfuls[0]
        raise Refusal(
            f"Write {expression} {target} to test the total, "
            f"or {pool} count {target} to count the dice."
        )
