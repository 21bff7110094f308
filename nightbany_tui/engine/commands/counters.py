"""Willpower, coin, arrows: whatever is spent and refilled."""

from nightbany_tui.engine.names import check_free, nearest, pick
from nightbany_tui.engine.paying import change_counter
from nightbany_tui.engine.renaming import follow_counter
from nightbany_tui.engine.slots import (
    COUNTER,
    NAME,
    PEOPLE,
    flag,
    marked,
    number,
    option,
    word,
    words,
)
from nightbany_tui.engine.things import WILLPOWER, Character, Counter
from nightbany_tui.engine.turn import Turn
from nightbany_tui.engine.verbs import topic
from nightbany_tui.rules.refusal import Refusal
from nightbany_tui.rules.text import fold

verb = topic("Party")

MOST_COUNTERS = 100

_COUNT = number(0, 999_999_999)
_AMOUNT = marked("amount", _COUNT, r"\+?[0-9]+", "How many")
_WHICH = words("counter", COUNTER, "Willpower, if none is given", required=False)


@verb(
    "/counter kit arrows 12 most:20",
    word("who", PEOPLE),
    words("counter", COUNTER),
    _AMOUNT,
    option("most", _COUNT, "What a refill gives. None for a store without a limit"),
    option("name", NAME, "A new name for it"),
    flag("drop", "Take it off the sheet"),
)
def set_counter(
    turn: Turn,
    who: list[Character],
    counter: str,
    amount: tuple[int, ...] = (),
    most: int | None = None,
    drop: bool = False,
    name: str = "",
) -> None:
    """Give a counter, or set one. Counters serve as an inventory too."""
    for character in who:
        old = _find(character, counter) if drop or name else character.counter(counter)
        if not old and len(character.counters) >= MOST_COUNTERS:
            raise Refusal(f"A character can have at most {MOST_COUNTERS} counters.")
        was = old or Counter(counter, most or 1)
        check_free(name, (each.name for each in character.counters if each is not was), "a counter")
        new = Counter(name or was.name, _one(amount, was.value), was.most if most is None else most)
        counters = character.counters if old else (*character.counters, was)
        kept = (new if each is was else each for each in counters if not (drop and each is was))
        turn.edit(character, counters=tuple(kept))
        if name:
            follow_counter(turn, was.name, name)


@verb("/spend kit arrows 2", word("who", PEOPLE), _WHICH, _AMOUNT)
def spend(
    turn: Turn, who: list[Character], counter: str = WILLPOWER, amount: tuple[int, ...] = ()
) -> None:
    """Take from a counter: one, if no amount is given."""
    for character in who:
        change_counter(turn, character, _find(character, counter).name, -_one(amount, 1))


@verb("/gain kit arrows 5", word("who", PEOPLE), _WHICH, _AMOUNT)
def gain(
    turn: Turn, who: list[Character], counter: str = WILLPOWER, amount: tuple[int, ...] = ()
) -> None:
    """Add to a counter, up to its limit; with no amount, refill it. A new name starts one."""
    for character in who:
        held = [each.name for each in character.counters]
        if not any(fold(each).startswith(fold(counter)) for each in held):
            if close := nearest(counter, held, 0.8):
                raise Refusal(f"Did you mean {close}? /counter starts a new one called {counter}.")
            set_counter(turn, [character], counter, amount)
            continue
        found = _find(character, counter)
        room = max(found.most - found.value, 0)
        change = min(_one(amount, room), room) if found.most else _one(amount, 1)
        change_counter(turn, character, found.name, change)


def _find(character: Character, name: str) -> Counter:
    options = [(each.name, each) for each in character.counters]
    return pick(name, options, f"counter of {character.name}'s called" if options else "counter")


def _one(amount: tuple[int, ...], otherwise: int) -> int:
    if len(amount) > 1:
        raise Refusal("Give one amount. If a number is part of the name, quote the name.")
    return amount[0] if amount else otherwise
