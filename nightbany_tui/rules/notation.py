"""Free dice: `2d6+1`, `4d6kh3`, `3d6!`, `d%`, `d66`, `4dF`, and sums of them."""

import re
from typing import NamedTuple

from nightbany_tui.rules.dice import FUDGE, Dice
from nightbany_tui.rules.refusal import Refusal

MOST_DICE = 1_000
MOST_SIDES = 1_000_000
MOST_TERMS = 50

_TERM = re.compile(
    r"\s*+(?P<sign>[-+−]?)\s*+(?:"
    r"(?P<count>[0-9]*+)d(?P<die>[0-9]++|%|f)(?P<bang>!?)(?:k(?P<end>[hl]?)(?P<keep>[0-9]*))?"
    r"(?P<late_bang>!?)|(?P<number>[0-9]++))(?=$|[-+−\s])",
    re.IGNORECASE,
)
# What follows the dice and looks like more of the sum, rather than a label.
_UNREAD = re.compile(
    r"[-+−]|\s*+(?:[-−*/x×]\s*+[0-9]|\+|(?:k[hl]?[0-9]+|k[hl]|!|[0-9]*+d[0-9%]+)(?!\S))", re.I
)


class Handful(NamedTuple):
    """Dice of one kind. `die` is a number of sides, "66" or "F"."""

    sign: int
    number: int
    die: str
    explodes: bool = False
    keep: int = 0  # The highest so many; the lowest if negative; all if zero.

    def __str__(self) -> str:
        keep = f"k{'h' if self.keep > 0 else 'l'}{abs(self.keep)}" if self.keep else ""
        number, bang = self.number if self.number > 1 else "", "!" if self.explodes else ""
        return f"{number}d{self.die}{bang}{keep}"

    def throw_one(self, dice: Dice) -> tuple[int, list[int]]:
        """One die's value, and the faces that made it."""
        if self.die == "66":
            tens, units = dice.roll(6), dice.roll(6)
            return tens * 10 + units, [tens, units]
        if self.die == "F":
            face = dice.roll(FUDGE)
            return face, [face]
        sides = int(self.die)
        faces = [dice.roll(sides)]
        while self.explodes and faces[-1] == sides:
            faces.append(dice.roll(sides))
        return sum(faces), faces

    def kept(self, values: list[int]) -> list[int]:
        """The places of the values that count."""
        ranked = sorted(range(len(values)), key=values.__getitem__, reverse=self.keep > 0)
        return ranked[: abs(self.keep) or None]


class Throw(NamedTuple):
    faces: tuple[int, ...]
    dropped: tuple[int, ...]  # Places in `faces`.
    total: int


class Notation(NamedTuple):
    handfuls: tuple[Handful, ...]
    bonus: int = 0

    def __str__(self) -> str:
        dice = "".join(f"{'+' if each.sign > 0 else '-'}{each}" for each in self.handfuls)
        return dice.removeprefix("+") + (f"{self.bonus:+}" if self.bonus else "")

    def throw(self, dice: Dice) -> Throw:
        faces: list[int] = []
        dropped: list[int] = []
        total = self.bonus
        for handful in self.handfuls:
            thrown = [handful.throw_one(dice) for _ in range(handful.number)]
            kept = set(handful.kept([value for value, _ in thrown]))
            for place, (value, its_faces) in enumerate(thrown):
                if place in kept:
                    total += handful.sign * value
                else:
                    dropped += range(len(faces), len(faces) + len(its_faces))
                faces += its_faces
        return Throw(tuple(faces), tuple(dropped), total)


def split_notation(text: str) -> tuple[Notation, str] | None:
    """The dice that `text` starts with, and the label after them. None if it starts with none."""
    terms, end = _leading_terms(text)
    if not _holds_a_die(terms):
        return None
    notation, label = _notation(terms), text[end:].strip()
    if _UNREAD.match(text, end):
        raise Refusal(f"“{label}” isn't part of a roll. Try 2d6+1, 4d6kh3 or d8+d6, then a label.")
    return notation, label


def read_notation(text: str) -> Notation | None:
    """`text` as dice, if that is all it is."""
    terms, end = _leading_terms(text)
    return _notation(terms) if _holds_a_die(terms) and not text[end:].strip() else None


def _leading_terms(text: str) -> tuple[list[re.Match[str]], int]:
    terms: list[re.Match[str]] = []
    end = 0
    while (term := _TERM.match(text, end)) and (term["sign"] or not terms):
        terms.append(term)
        end = term.end()
    return terms, end


def _holds_a_die(terms: list[re.Match[str]]) -> bool:
    return any(term["die"] for term in terms)


def _notation(terms: list[re.Match[str]]) -> Notation:
    if len(terms) > MOST_TERMS:
        raise Refusal(f"A roll can have at most {MOST_TERMS} terms.")
    handfuls = tuple(_handful(term) for term in terms if term["die"])
    if sum(each.number for each in handfuls) > MOST_DICE:
        raise Refusal(f"A roll can have at most {MOST_DICE:,} dice.")
    bonus = sum(_sign(term) * _number(term["number"]) for term in terms if term["number"])
    return Notation(handfuls, bonus)


def _handful(term: re.Match[str]) -> Handful:
    number = _number(term["count"] or "1")
    die = term["die"].upper().replace("%", "100")
    explodes = bool(term["bang"] or term["late_bang"])
    if die != "F":
        die = str(_number(die))
    if not number:
        raise Refusal("Roll at least one die.")
    if die == "0":
        raise Refusal("A die needs at least one side.")
    if explodes and die in ("1", "66", "F"):
        raise Refusal(f"A d{die} can't explode.")
    keep = 0
    if term["keep"] is not None:
        keep = _number(term["keep"] or "1")
        if not 1 <= keep <= number:
            raise Refusal(f"Keep between 1 and {number} of those dice, not {keep}.")
        keep *= -1 if term["end"].lower() == "l" else 1
    return Handful(_sign(term), number, die, explodes, keep)


def _sign(term: re.Match[str]) -> int:
    return 1 if term["sign"] in ("", "+") else -1


def _number(digits: str) -> int:
    if len(digits) > 9 or int(digits) > MOST_SIDES:
        raise Refusal(f"Numbers in a roll go up to {MOST_SIDES:,}, and dice to {MOST_DICE:,}.")
    return int(digits)
