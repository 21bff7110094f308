"""A table's die: finding it in a header, inferring it from the rows, and rolling it."""

import re
from collections.abc import Sequence
from itertools import product

from nightbany_tui.rules.dice import Dice
from nightbany_tui.rules.notation import read_notation
from nightbany_tui.rules.refusal import Refusal

USUAL_SIDES = (4, 6, 8, 10, 12, 20, 100)

# Read digit by digit. A list that happens to have 66 rows is rolled on "1d66" instead.
_DIGIT_DICE = ("d44", "d66", "d88", "d666")
# German and Polish books write W and K for d.
_DIE = r"\d{0,3}[dwk](?:\d{1,7}|%|f)(?:k[hl]\d{0,3})?"
_MENTION = re.compile(
    rf"(?<!\w){_DIE}(?: ?[-+] ?{_DIE}){{0,5}}(?: ?\+ ?\d{{1,4}}|-\d{{1,4}})?(?!\w)", re.IGNORECASE
)


def dice_in(text: str) -> list[str]:
    """The dice that `text` mentions, each in its usual spelling."""
    found = []
    for mention in _MENTION.findall(text[:500]):
        spelled = re.sub(r"[wk](?=[\d%])", "d", mention.lower())
        try:
            notation = read_notation(re.sub(r"d00\b", "d100", spelled))
        except Refusal:
            continue
        if notation:
            found.append(str(notation))
    return found


def without_dice(text: str) -> str:
    return _MENTION.sub("", text)


def flat_die(low: int, high: int) -> str:
    """The die that gives each number from `low` to `high` the same chance."""
    die = f"d{high - low + 1}"
    return ("1" if die in _DIGIT_DICE else "") + die + (f"{low - 1:+}" if low != 1 else "")


def infer_die(ends: Sequence[int]) -> str:
    """The die that a table's numbers suggest. `ends` are the ends of its rows."""
    low, high = min(ends), max(ends)
    for die in _DIGIT_DICE:
        possible = totals(die) if high == int(die[1:]) else ()
        if possible and low == possible[0] and set(ends) <= set(possible):
            return die
    if low == 0 and high in (9, 99):
        return f"d{high + 1}"
    if 2 <= low <= 4 and high % low == 0 and high // low in USUAL_SIDES:
        return f"{low}d{high // low}"
    return flat_die(low, high)


def totals(die: str) -> Sequence[int]:
    """Every total that the die can show, in order."""
    if die in _DIGIT_DICE:
        faces = "12345678"[: int(die[1])]
        return [int("".join(digits)) for digits in product(faces, repeat=len(die) - 1)]
    notation = read_notation(die)
    assert notation
    low, high = notation.bounds()
    return range(low, high + 1)


def roll(die: str, dice: Dice) -> int:
    if die in _DIGIT_DICE:
        return int("".join(str(dice.roll(int(sides))) for sides in die[1:]))
    if flat := re.fullmatch(r"1d(\d+)([-+]\d+)?", die):
        return dice.roll(int(flat[1])) + int(flat[2] or 0)
    notation = read_notation(die)
    assert notation
    return notation.throw(dice).total
