"""Ideas on demand, drawn from the built-in lists and this campaign's own world."""

import re
from textwrap import shorten
from typing import Literal

from nightbany_tui.engine.log.audience import seen_by
from nightbany_tui.engine.log.turn import Turn
from nightbany_tui.engine.model.events import Drew, Made, Took
from nightbany_tui.engine.model.short_names import short_names
from nightbany_tui.engine.model.state import State
from nightbany_tui.engine.model.things import Link, Lore, LoreKind
from nightbany_tui.engine.play.checks import check_free
from nightbany_tui.random_tables.ideas import Known, think
from nightbany_tui.rules.ladder import Outcome
from nightbany_tui.support.refusal import Refusal
from nightbany_tui.support.text import LONGEST_NAME

_OF_THE_MOMENT = ("complication", *(each.slug for each in Outcome))
_LATELY = 30  # Entries.
_MOST_RECALLED = 200
_PLACES = r"\b(place|location|site|settlement|town|village|tavern|planet)s?( names?)?$"
_PEOPLE = r"\b(person|people|npc|character|name)s?$"


def imagine(turn: Turn, kind: str) -> None:
    """Draw an idea. In public, it draws only on what the players know."""
    state = turn.state
    lore = [each for each in state.world if each.open]
    # Most twists are about who and what is at hand. The rest bring back someone from long ago.
    nearby = (
        _nearby(turn, lore) if kind in _OF_THE_MOMENT and turn.random_source().roll(4) > 1 else []
    )

    def names(sort: LoreKind) -> tuple[str, ...]:
        near = tuple(each.name for each in nearby if each.kind == sort)
        return near or tuple(each.name for each in lore if each.kind == sort)

    known = Known(
        people=names("person"),
        places=names("place"),
        threads=tuple(each.name for each in lore if each.kind == "thread"),
        party=tuple(each.name for each in state.party),
    )
    idea = think(kind, turn.random_source(), known, state.recent_ideas, state.rules.genre)
    ids = {each.name: each.id for each in state.party} | {each.name: each.id for each in lore}
    about = tuple(ids[name] for name in idea.about)
    turn.emit(Drew(kind, idea.text, name=idea.name, parts=idea.parts, about=about))


def _nearby(turn: Turn, lore: list[Lore]) -> list[Lore]:
    """Return the lore that the latest entries have made or spoken of."""
    history = seen_by(turn.history, "referee" if turn.secret else "players")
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
