"""Willpower, coin, arrows: whatever is spent and refilled."""

from nightbany_tui.engine.language.amounts import amount
from nightbany_tui.engine.language.names import matches, pick
from nightbany_tui.engine.language.slots import (
    COUNTER,
    NAME,
    NOUN,
    PLAYER,
    counter_names,
    flag,
    marked,
    option,
    suggesting,
    word,
    words,
)
from nightbany_tui.engine.language.verbs import NotTheirs, topic
from nightbany_tui.engine.log.turn import Turn
from nightbany_tui.engine.model.events import Noted
from nightbany_tui.engine.model.state import State
from nightbany_tui.engine.model.things import WILLPOWER, Character, Counter
from nightbany_tui.engine.play.checks import check_free
from nightbany_tui.engine.play.counters import change_counter
from nightbany_tui.engine.play.renaming import follow_counter
from nightbany_tui.support.refusal import Refusal
from nightbany_tui.support.text import nearest, plain

verb = topic("Party")

MOST_COUNTERS = 100

_COUNT = amount(0, 999_999_999)
_AMOUNT = marked("amount", _COUNT._replace(units=True), r"\S+", "How many: a number, or dice")
_WHICH = words("counter", COUNTER, "Willpower, if none is given", required=False)


def _read_level(state: State, text: str) -> object:
    if text.startswith("+"):
        raise Refusal(f"/counter sets it. To add {text[1:]}, use /gain.")
    return _COUNT.read(state, text)


@verb(
    "/counter kit arrows 12 most:20",
    word("who", PLAYER),
    words("counter", suggesting(NOUN, counter_names)),
    _AMOUNT._replace(kind=_AMOUNT.kind._replace(read=_read_level)),
    option("most", _COUNT, "What a refill gives. None for a store without a limit"),
    option("name", NAME, "A new name for it"),
    flag("drop", "Take it off the sheet", "amount", "most", "name"),
)
def set_counter(
    turn: Turn,
    who: Character,
    counter: str,
    amount: tuple[int, ...] = (),
    most: int | None = None,
    drop: bool = False,
    name: str = "",
) -> None:
    """Give a counter, or set one. Counters serve as an inventory too."""
    old = _find(who, counter, NotTheirs) if drop or name else who.counter(counter)
    if not old and len(who.counters) >= MOST_COUNTERS:
        raise Refusal(f"A character can have at most {MOST_COUNTERS} counters.")
    was = old or Counter(counter, most or 1)
    check_free(name, (each.name for each in who.counters if each is not was), "a counter")
    limit = was.most if most is None else most
    new = Counter(name or was.name, _one(amount, was.value), limit, was.secret)
    counters = who.counters if old else (*who.counters, was)
    kept = (new if each is was else each for each in counters if not (drop and each is was))
    turn.edit(who, counters=tuple(kept))
    if name:
        follow_counter(turn, was.name, name)


@verb("/spend kit arrows 2", word("who", PLAYER), _WHICH, _AMOUNT)
def spend(
    turn: Turn, who: Character, counter: str = WILLPOWER, amount: tuple[int, ...] = ()
) -> None:
    """Take from a counter: one, if no amount is given."""
    found = _find(who, counter, Refusal)
    # Dice that are thrown can't be taken back, so they take all that there is.
    most = found.value if turn.chanced else _one(amount, 1)
    if _one(amount, 1) > most:
        turn.emit(Noted(f"{who.name} is {_one(amount, 1) - most:,} {found.name} short."))
    change_counter(turn, who, found.name, -min(_one(amount, 1), most))


@verb("/gain kit arrows 5", word("who", PLAYER), _WHICH, _AMOUNT)
def gain(
    turn: Turn, who: Character, counter: str = WILLPOWER, amount: tuple[int, ...] = ()
) -> None:
    """Add to a counter, up to its limit; with no amount, refill it. A new name starts one."""
    held = [each.name for each in who.counters]
    if not any(plain(each).startswith(plain(counter)) for each in held):
        if close := nearest(counter, held, 0.8):
            raise Refusal(f"Did you mean {close}? /counter starts a new one called {counter}.")
        set_counter(turn, who, counter, amount)
        return
    found = _find(who, counter, Refusal)
    room = max(found.most - found.value, 0)
    change = min(_one(amount, room), room) if found.most else _one(amount, 1)
    change_counter(turn, who, found.name, change)
    if change < _one(amount, 0):
        full = f"{who.name} can hold only {found.most:,} {found.name}"
        if not change and not turn.chanced:
            raise NotTheirs(f"{full}.")
        turn.emit(Noted(f"{full}, and leaves {amount[0] - change:,}."))


def _find(who: Character, name: str, refusal: type[Refusal]) -> Counter:
    options = [(each.name, each) for each in who.counters]
    if not matches(name, options):
        close = nearest(name, [each.name for each in who.counters])
        raise refusal(f"{who.name} has no {name}." + (f" Did you mean {close}?" if close else ""))
    return pick(name, options, "counter")


def _one(amount: tuple[int, ...], otherwise: int) -> int:
    return amount[0] if amount else otherwise
