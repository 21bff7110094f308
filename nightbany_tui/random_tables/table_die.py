"""A table's die: finding it in a header, inferring it from the rows, and rolling it."""

import re
from collections.abc import Sequence
from functools import lru_cache
from itertools import product

from nightbany_tui.random_tables.row_ranges import bare
from nightbany_tui.rules.dice import Dice
from nightbany_tui.rules.free_dice.parser import Notation, read_notation
from nightbany_tui.support.patterns import lazy_pattern
from nightbany_tui.support.refusal import Refusal

USUAL_SIDES = (4, 6, 8, 10, 12, 20, 100)

# Read digit by digit. A list that happens to have 66 rows is rolled on "1d66" instead.
DIGIT_DICE = ("d44", "d66", "d88", "d666")
_FLAT_66 = lazy_pattern(r"1d66([-+]\d+)?")  # `read_notation` would take it for a d66.
# These only find where dice start and stop among words. What they mean is `read_notation`'s job.
_TAIL = r"(?:(?:k[hl]?|d[hl])\d{0,3})?"
_NUMBER = r"(?:\d{1,3}(?:,\d{3})+|\d{1,7})"
# German and Polish books write W and K for d.
_DIE = rf"\d{{0,3}}[dwk](?:\d{{1,7}}|%|f){_TAIL}"
_MENTION = lazy_pattern(
    rf"(?<!\w){_DIE}(?: ?[-+] ?{_DIE}){{0,5}}(?: ?\+ ?\d{{1,4}}|-\d{{1,4}})?(?!\w)", re.IGNORECASE
)
# In a sentence, D4 is a room, a spaced dash or "!" is punctuation, and 1d4/1d8 is either of two.
_PROSE_DIE = rf"(?:\d{{1,3}}[dDwW]|d)\d{{1,4}}{_TAIL}"
_STEP = r"(?: ?[+×x*] ?|[-−])"
_BRACKETS = rf"\({_PROSE_DIE}(?:{_STEP}(?:{_PROSE_DIE}|{_NUMBER})){{1,9}}\)"
DICE_IN_PROSE = lazy_pattern(
    rf"(?<![\w/])(?:{_PROSE_DIE}|{_BRACKETS}(?= ?[×x*] ?\d))"
    rf"(?:{_STEP}(?:{_PROSE_DIE}|{_NUMBER}|{_BRACKETS})){{0,20}}(?=\W|$|[cegps]p\b)"
)
_ROLL = lazy_pattern(
    r"(?:(?:die|dice|roll|range|result|total|no|nr|wurf|würfel|dado|dé|jet|tirada|rzut)s?|\W)*",
    re.IGNORECASE,
)
_BETWEEN = lazy_pattern(r"(?<![\w.])(\d{0,3})[dD]\[(-?\d{1,6}), ?(-?\d{1,6})\]")
_HINT_OF_DICE = lazy_pattern(r"[\d%]|[dwk]f|[^ -~]", re.IGNORECASE)  # Saves parsing most titles.
_LONGEST_DICE = 200


@lru_cache(maxsize=256)
def read_dice(text: str) -> Notation | None:
    """Return `text` as dice, or None if it isn't dice that can be rolled."""
    if len(text) > _LONGEST_DICE:
        return None
    try:
        notation = read_notation(_BETWEEN.sub(_between, text))
    except Refusal:
        return None
    return None if notation and notation.target else notation


def _between(found: re.Match[str]) -> str:
    """Respell Dice Roller's 1d[3,5], a die with the faces 3 to 5."""
    number, low, high = int(found[1] or 1), int(found[2]), int(found[3])
    if (sides := high - low + 1) == 66:  # A d66 would be read digit by digit.
        return f"(11*{number}d6+{number}d11{number * (low - 12):+})"
    return f"({number}d{sides}{number * (low - 1):+})"


def dice_in(text: str) -> list[str]:
    """Return the dice that `text` is, or else those that it mentions, in their usual spelling."""
    if not _HINT_OF_DICE.search(text):
        return []
    whole = text.removeprefix("dice:").strip()
    alone = [whole] if " " not in whole or whole != text else []
    for candidates in (alone, _MENTION.findall(text[:500])):
        spelled = (re.sub(r"(?<![a-z\d])(\d*)k(?=[\d%])", r"\1d", c.lower()) for c in candidates)
        found = (read_dice(re.sub(r"d00\b", "d100", each)) for each in spelled)
        if dice := [str(notation) for notation in found if notation]:
            return dice
    return []


def without_dice(text: str) -> str:
    return _MENTION.sub("", text)


def names_a_roll(cell: str) -> bool:
    """Say whether a header is a die, or a word such as "Roll"."""
    text = bare(cell[:60])
    return bool(text and _ROLL.fullmatch(without_dice(text)[:24]))


def fits(die: str, ends: Sequence[int]) -> bool:
    """Say whether a die that is mentioned nearby is this table's, and not a count of goblins."""
    possible = totals(die)
    low, high = possible[0], possible[-1]
    slack = (high - low) // 4
    return low <= min(ends) <= low + slack and high - slack <= max(ends) <= high


def flat_die(low: int, high: int) -> str:
    """Return the die that gives each number from `low` to `high` the same chance."""
    die = f"d{high - low + 1}"
    return ("1" if die in DIGIT_DICE else "") + die + (f"{low - 1:+}" if low != 1 else "")


def infer_die(ends: Sequence[int]) -> str:
    """Return the die that a table's numbers suggest. `ends` are the ends of its rows."""
    low, high = min(ends), max(ends)
    for die in DIGIT_DICE:
        possible = totals(die) if high == int(die[1:]) else ()
        if possible and low == possible[0] and set(ends) <= set(possible):
            return die
    if low == 0 and high in (9, 99):
        return f"d{high + 1}"
    if 2 <= low <= 4 and high % low == 0 and high // low in USUAL_SIDES:
        return f"{low}d{high // low}"
    return flat_die(low, high)


@lru_cache(maxsize=256)
def totals(die: str) -> Sequence[int]:
    """Return every total that the die can show, in order."""
    if die in DIGIT_DICE:
        faces = "12345678"[: int(die[1])]
        return tuple(int("".join(digits)) for digits in product(faces, repeat=len(die) - 1))
    if flat := _FLAT_66.fullmatch(die):
        return range(start := 1 + int(flat[1] or 0), start + 66)
    low, high = _notation(die).bounds()
    return range(low, high + 1)


def roll(die: str, dice: Dice) -> int:
    if die in DIGIT_DICE:
        return int("".join(str(dice.roll(int(sides))) for sides in die[1:]))
    if _FLAT_66.fullmatch(die):
        return totals(die)[dice.roll(66) - 1]
    return _notation(die).throw(dice).total


def _notation(die: str) -> Notation:
    notation = read_notation(die)
    assert notation
    return notation
