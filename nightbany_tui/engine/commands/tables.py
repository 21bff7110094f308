"""Rolling on the player's own random tables."""

from typing import TYPE_CHECKING

from nightbany_tui.engine.language.slots import STORY, prose
from nightbany_tui.engine.language.tokens import in_quotes
from nightbany_tui.engine.language.verbs import topic
from nightbany_tui.engine.log.turn import Turn
from nightbany_tui.engine.model.events import Drew
from nightbany_tui.rules.dice import Dice
from nightbany_tui.rules.free_dice.parser import read_notation
from nightbany_tui.support.refusal import Refusal
from nightbany_tui.support.text import count

if TYPE_CHECKING:
    from nightbany_tui.engine.language.table_line import Terms

verb = topic("World")


@verb(
    "/table weather",
    prose(
        "name", STORY, "Then +2, 2d6, x3 or a comma and another; = 7 for real dice", required=True
    ),
)
def table(turn: Turn, name: str) -> None:
    """Roll on your own random tables."""
    from nightbany_tui.engine.language.table_line import (
        read_table_line,
        split_totals,
        write_table_line,
    )
    from nightbany_tui.random_tables.limits import MOST_ROLLS
    from nightbany_tui.random_tables.model import Request

    text, totals = split_totals(name)
    chance = turn.random_source()
    if turn.rehearsal:
        return  # Finding a table reads files, which is too slow for every keystroke.
    shelf = turn.shelf()
    asked = read_table_line(shelf, text)
    numbers = [_number_of_rolls(terms, chance, real=totals is not None) for _, terms in asked]
    if sum(numbers) > MOST_ROLLS:
        raise Refusal(f"/table makes at most {MOST_ROLLS} rolls at once.")
    requests = [
        Request(each, terms.die, terms.modifier)
        for (each, terms), number in zip(asked, numbers, strict=True)
        for _ in range(number)
    ]
    if totals is not None:
        _check_totals(len(totals), len(requests))
        requests = [each._replace(shown=n) for each, n in zip(requests, totals, strict=True)]
    plain = len(asked) == 1 and not any(asked[0][1])
    again = "" if plain else write_table_line(shelf, asked)
    for request, drawn in zip(requests, shelf.draw_all(requests, chance), strict=True):
        turn.emit(Drew(shelf.label(request.table), drawn.text, drawn.die, drawn.total, asked=again))


def draw_again(turn: Turn, drew: Drew) -> None:
    """Repeat a line of rolls on tables."""
    table(turn, drew.asked or in_quotes(drew.source))


def _number_of_rolls(terms: "Terms", chance: Dice, *, real: bool) -> int:
    from nightbany_tui.random_tables.limits import MOST_ROLLS

    notation = read_notation(terms.times)
    if real and (notation or read_notation(f"0{terms.modifier}")):
        raise Refusal("With real dice, give the modifier and the number of rolls as numbers.")
    # Dice are judged by all that they could show, so that the same line is never refused by luck.
    possible = notation.bounds() if notation else [int(terms.times or 1)]
    if not 1 <= possible[0] <= possible[-1] <= MOST_ROLLS:
        raise Refusal(
            f"The number of rolls goes from 1 to {MOST_ROLLS}, so it can't be {terms.times}."
        )
    return notation.throw(chance).total if notation else possible[0]


def _check_totals(given: int, rolls: int) -> None:
    if given != rolls == 1:
        raise Refusal("A table takes the total of its dice, as one number: = 7.")
    if given != rolls:
        raise Refusal(f"That is {rolls} rolls, but {count(given, 'total')}. Give one for each.")
