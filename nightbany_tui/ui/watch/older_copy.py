"""Whether an older copy of a save would show players something that had been taken from them."""

from bisect import bisect_left
from itertools import chain, filterfalse

from nightbany_tui.engine.log.audience import seen_by
from nightbany_tui.engine.log.history import History
from nightbany_tui.engine.model.events import Entry
from nightbany_tui.engine.model.things import Thing
from nightbany_tui.reports.narration.narrator import Narrator

_COMPARED = 500  # Far more entries than any window shows.


def gives_away(copy: History, known: History) -> bool:
    """Say whether `copy` lacks some known entries, and so shows the past differently.

    It compares the two players' histories, so it needs no list of the ways to hide something.
    """
    last = len(known.entries) - 1
    if last < 0 or (last < len(copy.entries) and _same(copy.entries[last], known.entries[last])):
        return False
    now, before = (Narrator(seen_by(each, "players")) for each in (copy, known))
    shown, state = now.history, now.history.state

    def is_new(entry: Entry) -> bool:
        number = entry.number
        return number >= known.next_number or not _same(known.entry(number), copy.entry(number))

    shared = bisect_left(shown.standing, True, key=is_new)
    recent = shown.standing[max(shared - _COMPARED, 0) : shared]
    chapters = [shown.entry(each.entry) for each in (state.session, state.scene) if each]
    for entry in (*recent, *filterfalse(is_new, chapters)):
        if now.text(entry) != _words(before, entry.number):
            return True
    at_parting = shown.state_at(shared)
    present = state.characters, state.open_ids, state.conditions, state.exposures, state.lore
    for which in chain(*present, state.clocks):
        if old := at_parting.find(which):
            if (latest := before.thing(which)) is None:
                return True
            if (_wording(now.thing(which)) & _wording(old)) - _wording(latest):
                return True
    return False


def _same(one: Entry, other: Entry) -> bool:
    """Say whether two copies of a save mean the same entry, though one may have been edited."""
    return (one.number, one.at) == (other.number, other.at)


def _words(narrator: Narrator, number: int) -> str:
    place = narrator.history.place(number)
    return "" if place is None else narrator.text(narrator.history.standing[place])


def _wording(thing: Thing | None) -> set[str]:
    return {getattr(thing, field, "") for field in ("name", "text", "concept")} - {""}
