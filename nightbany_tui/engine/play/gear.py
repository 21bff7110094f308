"""Gear, whose die is a trait and whose count is the counter of the same name."""

from msgspec.structs import replace

from nightbany_tui.engine.log.turn import Turn
from nightbany_tui.engine.model.things import Character, Counter, Trait
from nightbany_tui.engine.play.counters import MOST_HELD, add_counter, change_counter
from nightbany_tui.engine.play.renaming import follow_counter, follow_trait
from nightbany_tui.engine.play.sheet_checks import checked_traits
from nightbany_tui.support.refusal import Refusal
from nightbany_tui.support.text import fold


def hand_over(turn: Turn, giver: Character, taker: Character, stock: Counter, number: int) -> None:
    """Move some of a thing between two sheets. With the last one, only a limit stays behind."""
    name, item, held = stock.name, giver.item(stock.name), taker.stock(stock.name)
    if held and held.value + number > (most := held.most or MOST_HELD):
        raise Refusal(f"{taker.name} can hold only {most:,} {held.name}, and has {held.value:,}.")
    traits = _traits_with(taker, item) if item else taker.traits
    if number == stock.value and not stock.most:
        turn.edit(giver, counters=tuple(each for each in giver.counters if each.name != name))
    else:
        change_counter(turn, giver, name, -number)
    if item and number == stock.value:
        turn.edit(giver, traits=tuple(each for each in giver.traits if each is not item))
    if held:
        change_counter(turn, taker, name, number)
    elif giver.counter(name):
        add_counter(turn, taker, Counter(name, number))
    turn.edit(taker, traits=traits)


def _traits_with(taker: Character, item: Trait) -> tuple[Trait, ...]:
    """Return someone's traits once they have an item. Only things that are alike share a count."""
    own = next((each for each in taker.traits if fold(each.name) == fold(item.name)), None)
    if own is None:
        return checked_traits((*taker.traits, replace(item, secret=False)))
    alike = replace(item, name=own.name, secret=own.secret)
    if own != alike and not (own.is_gear and taker.count(own.name) == 0):
        raise Refusal(
            f"{taker.name} has a different {own.name}. Rename one first, with /counter and name:."
        )
    return tuple(alike if each is own else each for each in taker.traits)


def rename_or_drop(turn: Turn, who: Character, old: str, new: str) -> None:
    """Finish renaming a piece of gear, or with no new name dropping it, in both of its parts."""
    now = turn.state.sheet(who.id)
    if item := now.item(old):
        traits = (e for e in now.traits if new or e is not item)
        renamed = tuple(replace(e, name=new) if e is item else e for e in traits)
        turn.edit(who, traits=checked_traits(renamed))
        follow_trait(turn, who.id, item.name, new or item.name)
    if counter := now.counter(old):
        if new and now.counter(new) not in (None, counter):
            raise Refusal(f"{who.name} already has a counter called {new}.")
        kept = (e for e in now.counters if new or e is not counter)
        turn.edit(who, counters=tuple(replace(e, name=new) if e is counter else e for e in kept))
        if new:
            follow_counter(turn, counter.name, new)
