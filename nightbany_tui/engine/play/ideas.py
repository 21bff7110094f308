"""Ideas on demand, drawn from the built-in lists and this campaign's own world."""

import re
from itertools import islice
from textwrap import shorten
from typing import Literal

from nightbany_tui.engine.log.audience import seen_by
from nightbany_tui.engine.log.history import History
from nightbany_tui.engine.log.turn import Turn
from nightbany_tui.engine.model.events import Drew, Made, Took
from nightbany_tui.engine.model.short_names import short_names
from nightbany_tui.engine.model.state import State
from nightbany_tui.engine.model.things import Link, Lore, LoreKind
from nightbany_tui.engine.play.checks import check_free
from nightbany_tui.random_tables.ideas import Known
from nightbany_tui.rules.ladder import Outcome
from nightbany_tui.support.refusal import Refusal
from nightbany_tui.support.text import LONGEST_NAME

_OF_THE_MOMENT = ("complication", "twist", *(each.slug for each in Outcome))
_LATELY = 30  # Entries.
_MOST_RECALLED = 200
_PLACES = r"\b(place|location|site|settlement|town|village|tavern|planet)s?( names?)?$"
_PEOPLE = r"\b(person|people|npc|character|name)s?$"


def imagine(turn: Turn, kind: str) -> None:
    """Draw an idea. In public, it draws only on what the players know."""
    turn.emit(draw_idea(turn, kind))


def draw_idea(turn: Turn, kind: str) -> Drew:
    """Return an idea about the campaign's own people, places and threads, where it can be."""
    from nightbany_tui.random_tables.idea_maker import think

    state, dice = turn.state, turn.random_source()
    # One of a numbered pack of foes is nobody in particular.
    extras = {each.id for each in state.cast if each.name[-1].isdigit()}
    lore = [each for each in state.world if each.open and each.id not in extras]
    just_used = _just_used(turn)
    favoured: list[Lore] = []
    if kind == "next" and (threads := state.open_threads):
        threads = [each for each in threads if each.id not in just_used] or threads
        favoured = _with_ties(state, threads[dice.roll(len(threads)) - 1], lore)
    elif kind in _OF_THE_MOMENT and dice.roll(4) > 1:
        # Most are about who and what is at hand. The rest bring back someone from long ago.
        favoured = [each for each in _nearby(turn, lore) if each.kind != "thread"]

    def names(sort: LoreKind) -> tuple[str, ...]:
        every = [each for each in lore if each.kind == sort]
        pool = [each for each in favoured if each.kind == sort] or every
        if kind in _OF_THE_MOMENT:
            pool = [each for each in pool if each.id not in just_used] or pool
        return tuple(each.name for each in pool)

    party = tuple(each.name for each in state.party)
    known = Known(names("person"), names("place"), names("thread"), party)
    after_deed = bool(state.roll and state.roll.who)
    idea = think(kind, dice, known, state.recent_ideas, state.rules.genre, after_deed)
    ids = {each.name: each.id for each in state.party} | {each.name: each.id for each in lore}
    about = tuple(ids[name] for name in idea.about)
    return Drew(kind, idea.text, name=idea.name, parts=idea.parts, about=about)


def _known_history(turn: Turn) -> History:
    return seen_by(turn.history, "referee" if turn.secret else "players")


def _just_used(turn: Turn) -> set[int]:
    """Return the things that the last two ideas were about."""
    entries = islice(_known_history(turn).latest_with(Drew), 2)
    draws = (event for each in entries for event in each.events if isinstance(event, Drew))
    return {which for each in draws for which in each.about}


def _with_ties(state: State, thread: Lore, lore: list[Lore]) -> list[Lore]:
    """Return a thread, and the people and places that are linked to it."""
    pairs = ((link.first, link.second) for link in state.links.values())
    tied = {which for pair in pairs if thread.id in pair for which in pair}
    return [thread, *(each for each in lore if each.id in tied and each.kind != "thread")]


def _nearby(turn: Turn, lore: list[Lore]) -> list[Lore]:
    """Return the lore that the latest entries have made or spoken of."""
    history = _known_history(turn)
    entries = history.standing[-_LATELY:]
    made = {event.thing.id for each in entries for event in each.events if isinstance(event, Made)}
    told = " ".join(map(history.state.wording, entries))
    return [
        each
        for each in lore[-_MOST_RECALLED:]
        if each.id in made or any(name in told for name in (each.name, *short_names(each)))
    ]


def keep_idea(turn: Turn, name: str = "", kind: LoreKind | None = None) -> None:
    """Put the latest idea or table result into the world."""
    state = turn.state
    if (idea := state.idea) is None:
        raise Refusal("There is no idea to keep. Try /idea person.")
    kept_as = kind or usual_kind(state, idea)
    if kept_as == "link":
        first, second = idea.about
        turn.make(Link(turn.new_id(), first, second, idea.text))
    else:
        # Results that were rolled together, such as an action and a theme, are one idea.
        whole = " / ".join(each.text for each in _drawn_with(turn, idea))
        name = name or idea.name or _as_a_name(whole) or idea.source[:LONGEST_NAME]
        check_free(name, (each.name for each in state.world), "something")
        text = "" if whole.rstrip(".") == name else whole
        turn.make(Lore(turn.new_id(), name, kept_as, text))
    turn.emit(Took("keep"))


def _drawn_with(turn: Turn, idea: Drew) -> list[Drew]:
    """Return all the results of the line that an idea came from, hidden since or not."""
    for entry in turn.history.latest_with(Drew) if idea.asked else ():
        draws = [each for each in entry.events if isinstance(each, Drew)]
        if draws[-1].text == idea.text:
            return draws
    return [idea]


def usual_kind(state: State, idea: Drew) -> LoreKind | Literal["link"]:
    """Guess what to keep an idea as, from its kind or the name of its table."""
    if idea.source == "link" and not idea.die and all(map(state.find, idea.about)):
        return "link"
    if re.search(_PLACES, idea.source.lower()):
        return "place"
    return "person" if re.search(_PEOPLE, idea.source.lower()) else "thread"


def _as_a_name(text: str) -> str:
    """Make a name of a text, whole if it fits, as one cut short reads badly in later ideas."""
    name = shorten(text, LONGEST_NAME, placeholder="…")
    # Some scripts have no spaces to cut at.
    return text[: LONGEST_NAME - 1] + name if name == "…" else name.rstrip(".")
