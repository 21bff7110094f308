"""Willpower, coin, arrows, rope: whatever is spent, refilled or handed over."""

from collections.abc import Callable
from functools import partial

from nightbany_tui.engine.language.amounts import amount
from nightbany_tui.engine.language.names import (
    find_character,
    find_player,
    is_called,
    matching,
    pick_named,
)
from nightbany_tui.engine.language.refusals import NotTheirs
from nightbany_tui.engine.language.slots import (
    COST,
    COUNTER,
    NAME,
    NOUN,
    PLAYER,
    character_kind,
    flag,
    marked,
    option,
    word,
    words,
)
from nightbany_tui.engine.language.verbs import topic
from nightbany_tui.engine.log.turn import Turn
from nightbany_tui.engine.model.events import Noted
from nightbany_tui.engine.model.state import State
from nightbany_tui.engine.model.things import STASH, WILLPOWER, Character, Cost, Counter
from nightbany_tui.engine.play import gear
from nightbany_tui.engine.play.checks import check_free
from nightbany_tui.engine.play.counters import MOST_HELD, change_counter, check_room, pay
from nightbany_tui.engine.play.renaming import follow_counter, follow_trait
from nightbany_tui.support.refusal import Refusal
from nightbany_tui.support.text import fold, nearest, plain

verb = topic("Party")

_COUNT = amount(0, MOST_HELD)
_AMOUNT = marked("amount", _COUNT._replace(units=True), r"\S+", "How many: a number, or dice")
_WHICH = words("counter", COUNTER, "Willpower, if none is given", required=False)


def _or_stash(find: Callable[[State, str], Character], state: State, name: str) -> Character:
    """Find a character, or the stash. Anyone who is really called Stash comes first."""
    typed, people = fold(name), state.characters.values()
    if typed in ("stash", "the stash"):
        means_stash = not is_called(name, people)
    else:
        means_stash = len(typed) > 1 and "stash".startswith(typed) and not matching(name, people)
    return state.stash if means_stash else find(state, name)


def _holders(state: State) -> list[str]:
    """List who can hold things. For a lone character, a counter called stash comes first."""
    clash = len(state.in_play) == 1 and state.in_play[0].counter("stash")
    return [*PLAYER.choices(state), *([] if clash else ["stash"])]


def _both_sides(state: State) -> list[str]:
    """List who can give and take. The stash counts here, so a lone character is still named."""
    return [*PLAYER.choices(state), "stash", "the stash"]


def _gear_names(state: State) -> list[str]:
    return list({fold(c.name): c.name for who in state.sheets for c in who.inventory}.values())


_GIVER = character_kind(partial(_or_stash, find_character), _both_sides)
_TAKER = character_kind(partial(_or_stash, find_player), _both_sides)
_HOLDER = word("who", character_kind(partial(_or_stash, find_player), _holders))


def _read_level(state: State, text: str) -> object:
    if text.startswith("+"):
        raise Refusal(f"/counter sets it. To add {text[1:]}, use /gain.")
    return _COUNT.read(state, text)


@verb(
    "/counter kit arrows 12 most:20",
    _HOLDER,
    words("counter", COUNTER),
    _AMOUNT._replace(kind=_AMOUNT.kind._replace(read=_read_level)),
    option("most", _COUNT, "The most that they can hold, or none for no limit"),
    option("name", NAME, "A new name for it"),
    flag("drop", "Take it off the sheet", "amount", "most", "name"),
)
def set_counter(
    turn: Turn,
    who: Character,
    counter: str,
    amount: int | None = None,
    most: int | None = None,
    drop: bool = False,
    name: str = "",
) -> None:
    """Set how many of something a character, or the party's `stash`, has."""
    old = _find(who, counter, NotTheirs) if drop or name else who.counter(counter)
    item = who.item(old.name if old else counter)
    was = old or Counter(item.name if item else counter, most or 1)
    is_new = not who.counter(was.name)
    if is_new and not drop:
        check_room(who)
    if who.id == STASH and fold(name or was.name) == WILLPOWER:
        raise Refusal("The stash has no willpower. Name a thing, as in /gain stash rope 2.")
    check_free(name, (each.name for each in who.counters if each is not was), "a counter")
    limit = was.most if most is None else most
    new = Counter(name or was.name, was.value if amount is None else amount, limit, was.secret)
    counters = (*who.counters, was) if is_new else who.counters
    kept = (new if each is was else each for each in counters if not (drop and each is was))
    turn.edit(who, counters=tuple(kept))
    if name:
        follow_counter(turn, was.name, name)
        follow_trait(turn, who.id, was.name, name)
    if item and (name or drop):
        gear.rename_or_drop(turn, who, was.name, name)


@verb("/spend kit arrows 2", _HOLDER, _WHICH, _AMOUNT)
def spend(turn: Turn, who: Character, counter: str = WILLPOWER, amount: int = 1) -> None:
    """Use up gear, money or willpower. With no amount, use one."""
    found = _find(who, counter, Refusal)
    # Dice that are thrown can't be taken back, so they take all that there is.
    if turn.chanced and amount > found.value:
        turn.emit(Noted(f"{who.name} is {amount - found.value:,} {found.name} short."))
        amount = found.value
    change_counter(turn, who, found.name, -amount)


@verb(
    "/gain kit arrows 5",
    _HOLDER,
    _WHICH,
    _AMOUNT,
    option("cost", COST, "What they pay for it, in all"),
)
def gain(
    turn: Turn,
    who: Character,
    counter: str = WILLPOWER,
    amount: int | None = None,
    cost: Cost | None = None,
) -> None:
    """Give someone gear, money or willpower. With no amount, fill a counter to its limit."""
    _add(turn, who, counter, amount)
    if cost and who.id == STASH:
        change_counter(turn, who, cost.counter, -cost.amount)
    elif cost:
        pay(turn, who.id, cost.counter, cost.amount)


def _add(turn: Turn, who: Character, counter: str, amount: int | None) -> None:
    held = [each.name for each in who.counters]
    if not (who.item(counter) or any(plain(each).startswith(plain(counter)) for each in held)):
        if close := nearest(counter, held, 0.8):
            raise Refusal(f"Did you mean {close}? /counter starts a new one called {counter}.")
        set_counter(turn, who, counter, amount)
        return
    found = _find(who, counter, Refusal)
    room = max(found.most - found.value, 0)
    if amount is None:
        amount = room if found.most else 1
    change = min(amount, room) if found.most else amount
    change_counter(turn, who, found.name, change)
    if change < amount:
        full = f"{who.name} can hold only {found.most:,} {found.name}"
        if not change and not turn.chanced:
            raise NotTheirs(f"{full}.")
        turn.emit(Noted(f"{full}, and leaves {amount - change:,}."))


@verb(
    "/give stash kit rope 2",
    word("giver", _GIVER, "A character, even a dead one, or stash"),
    word("taker", _TAKER, "A character, or stash"),
    words("thing", NOUN._replace(choices=_gear_names), "An item or a counter"),
    _AMOUNT,
)
def give(turn: Turn, giver: Character, taker: Character, thing: str, amount: int = 1) -> None:
    """Hand gear from one character to another, or to or from the stash."""
    if giver.id == taker.id:
        raise NotTheirs(f"{giver.name} is both giving and taking. Name someone else.")
    # It is found on the sheet as the line began, as an earlier taker may have had the last one.
    name = _find(giver, thing, NotTheirs).name
    giver, taker = turn.state.sheet(giver.id), turn.state.sheet(taker.id)
    stock = giver.stock(name) or Counter(name, 0)
    if fold(stock.name) == WILLPOWER:
        raise Refusal("Willpower can't be handed over.")
    if amount > stock.value:
        if not turn.chanced:
            raise Refusal(f"{giver.name} has {stock.value:,} {stock.name}, and needs {amount:,}.")
        turn.emit(Noted(f"{giver.name} is {amount - stock.value:,} {stock.name} short."))
    if number := min(amount, stock.value):
        gear.hand_over(turn, giver, taker, stock, number)


def _find(who: Character, name: str, refusal: type[Refusal]) -> Counter:
    """Find something that is held. A counter comes before an item that only starts the same."""
    counters = () if who.item(name) else matching(name, who.counters)
    if not (found := counters or matching(name, who.inventory)):
        close = nearest(name, [each.name for each in who.inventory])
        raise refusal(f"{who.name} has no {name}." + (f" Did you mean {close}?" if close else ""))
    return pick_named(name, found, "counter")
