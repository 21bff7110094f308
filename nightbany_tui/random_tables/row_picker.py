"""Which row a roll picks, given any other dice, modifier or real dice."""

from bisect import bisect_left, bisect_right
from math import inf

from nightbany_tui.random_tables.model import Method, Row, Table, TableRoll
from nightbany_tui.random_tables.table_die import DIGIT_DICE, read_dice, roll, totals
from nightbany_tui.rules.dice import Dice
from nightbany_tui.support.refusal import Refusal

_MOST_TRIES = 200


class Gap(Refusal):
    """The dice gave a total that no row has."""

    def __init__(self, table: Table, total: int) -> None:
        advice = " Roll again." if table.method is Method.EVERY_ROW else ""
        super().__init__(
            f"{table.name} has no row for {total}: its file leaves a gap there.{advice}"
        )
        self.total = total


def pick_row(request: TableRoll, dice: Dice) -> tuple[str, int, Row]:
    """Roll on a table, and return the dice that were used, their total and its row."""
    table, modifier = request.table, request.modifier
    die = request.die or table.die
    if modifier and die in DIGIT_DICE:
        raise Refusal(f"{die} is read digit by digit, so it can't take a modifier.")
    if request.die:
        _check_fit(table, die, modifier)
    rolls_again = table.method is Method.EVERY_ROW and request.shown is None
    for _ in range(_MOST_TRIES if rolls_again else 1):
        total = roll(die, dice) if request.shown is None else _checked(request, die, request.shown)
        if modifier:
            extra = read_dice(f"0{modifier}")
            total += extra.throw(dice).total if extra else int(modifier)
        low, high = table.bounds if request.die or modifier else (total, total)
        if row := table.row_for(max(low, min(total, high))):
            return die + modifier, total, row
    raise Gap(table, total)


def _check_fit(table: Table, die: str, modifier: str) -> None:
    """Refuse other dice if most of their totals miss the table, with the modifier or without."""
    first, last = table.bounds
    low, high = -inf if table.open_below else first, inf if table.open_above else last
    for possible in (totals(die), totals(die if die in DIGIT_DICE else die + modifier)):
        if bisect_right(possible, high) - bisect_left(possible, low) >= len(possible) / 2:
            return
    raise Refusal(f"{table.name} is rolled on {table.die}, so {die} would mostly miss its rows.")


def _checked(request: TableRoll, die: str, shown: int) -> int:
    """Return the total of real dice, if they could have shown it."""
    table, possible, altered = request.table, totals(die), request.die or request.modifier
    if shown == 0 and die in ("d10", "d100") and (altered or not table.row_for(0)):
        return int(die[1:])  # These dice print their top face as 0 or 00.
    if shown in possible or ("!" in die and shown > possible[-1]):
        return shown
    # A player may add a modifier in their head. But no d66 shows 17, though a row says "15–22".
    beyond = not possible[0] < shown < possible[-1]
    if beyond and not altered and table.row_for(shown):
        return shown
    raise Refusal(f"{table.name} is rolled on {die}, which can't show {shown}.")
