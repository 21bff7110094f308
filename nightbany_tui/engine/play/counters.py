"""Spending and regaining willpower, coin and gear, and paying from the stash."""

from itertools import takewhile

from nightbany_tui.engine.log.turn import Turn
from nightbany_tui.engine.model.events import Counted, Rolled
from nightbany_tui.engine.model.state import State
from nightbany_tui.engine.model.things import STASH, WILLPOWER, Character, Cost, Counter
from nightbany_tui.support.refusal import Refusal
from nightbany_tui.support.text import fold

MOST_COUNTERS = 100
MOST_HELD = 999_999_999


def check_room(sheet: Character) -> None:
    """Refuse another counter, on a sheet that is at the limit."""
    if len(sheet.counters) >= MOST_COUNTERS:
        raise Refusal(f"A sheet can have at most {MOST_COUNTERS} counters.")


def add_counter(turn: Turn, character: Character, counter: Counter) -> None:
    check_room(sheet := turn.state.sheet(character.id))
    turn.edit(sheet, counters=(*sheet.counters, counter))


def change_counter(turn: Turn, character: Character, name: str, change: int) -> None:
    sheet = turn.state.sheet(character.id)
    counter = sheet.stock(name)
    if counter is None:
        raise Refusal(f"{character.name} has no {name}. /counter gives them some.")
    if counter.value + change < 0:
        raise Refusal(f"{character.name} has {counter.value} {counter.name}, and needs {-change}.")
    if change:
        if not sheet.counter(name):
            add_counter(turn, sheet, counter)
        turn.emit(Counted(character.id, counter.name, counter.value, counter.value + change))


def settle(turn: Turn, who: int, name: str, change: int) -> None:
    """Put a payment right, even if the rest of that counter has since been handed over."""
    sheet = turn.state.sheet(who)
    if change > 0 and not sheet.stock(name):
        add_counter(turn, sheet, Counter(name, change))
    else:
        change_counter(turn, sheet, name, change)


def counted_gear(who: Character | None) -> list[str]:
    """Return the counters that can be named in a roll as an item is, and aren't traits already."""
    taken = {WILLPOWER, *(fold(each.name) for each in who.traits)} if who else set()
    return [each.name for each in who.counters if fold(each.name) not in taken] if who else []


def spendable(state: State, who: Character) -> list[str]:
    """Name the counters that someone can spend on a roll: their own, and those of the stash."""
    shared = (each for each in state.stash_for(who.id).counters if not who.counter(each.name))
    return [each.name for each in (*who.counters, *shared)]


def pay(turn: Turn, who: int, name: str, amount: int) -> None:
    """Pay for a roll or a purchase. What someone can't pay falls on the stash."""
    state = turn.state
    roller, spare = state.characters.get(who), state.stash_for(who).count(name)
    own = roller.count(name) if roller else 0
    if not spare and not roller:
        raise Refusal(f"The oracle has no {name} to spend. Roll as a character, with @.")
    if spare and own + spare < amount:
        whose = f"{roller.name} and the stash have" if roller else "The stash has"
        raise Refusal(f"{whose} {own + spare:,} {name}, and it costs {amount:,}.")
    share = min(own, amount) if spare else amount
    if roller and share:
        change_counter(turn, roller, name, -share)
    if share < amount:
        change_counter(turn, state.stash, name, share - amount)


def refund(turn: Turn, roll: Rolled, cost: Cost) -> None:
    """Give a roll's cost back to those who paid it."""
    *_, entry = turn.history.entries_of(roll.id)
    earlier = takewhile(lambda e: not (isinstance(e, Rolled) and e.id == roll.id), entry.events)
    payments = takewhile(lambda e: not isinstance(e, Rolled), reversed(list(earlier)))
    paid = [e for e in payments if isinstance(e, Counted) and fold(e.counter) == fold(cost.counter)]
    from_stash = sum(each.before - each.after for each in paid if each.who == STASH)
    own = turn.state.sheet(roll.who).counter(cost.counter) or any(e.who == roll.who for e in paid)
    from_stash = min(from_stash, cost.amount) if own else cost.amount
    for who, amount in ((roll.who, cost.amount - from_stash), (STASH, from_stash)):
        if amount:
            settle(turn, who, cost.counter, amount)
