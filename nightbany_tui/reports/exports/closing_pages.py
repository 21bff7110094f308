"""The closing pages of a journal: the party, what is still open, and the world."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from nightbany_tui.engine.model.state import State
from nightbany_tui.engine.model.things import Character, Clock, Link, Lore, Tracker
from nightbany_tui.engine.systems import system_of
from nightbany_tui.engine.systems.protocol import System
from nightbany_tui.reports.exports.excerpt import Excerpt
from nightbany_tui.reports.narration.marked_text import marked, on_one_line
from nightbany_tui.reports.narration.narrator import Narrator
from nightbany_tui.reports.narration.spans import Line, Span
from nightbany_tui.reports.narration.things import (
    TRAIT_HEADINGS,
    boon_words,
    clock_words,
    counter_words,
    inventory_words,
    listed,
    tracker_terms,
    trait_words,
)
from nightbany_tui.rules.conditions.body import Condition
from nightbany_tui.rules.ladder import LADDER_TOP
from nightbany_tui.support.text import single_line

HEADING = "Where things stand"
SECRET_ROW = "Secret"

_WORLD = {"person": "People", "place": "Places", "thread": "Threads"}

Profiled = Character | Tracker | Clock | Lore


class Score(NamedTuple):
    label: str
    now: int
    base: int


class Profile(NamedTuple):
    """What the closing pages say of one character, tracker, person, place or thread."""

    name: str
    about: str
    rows: dict[str, Line]
    scores: tuple[Score, ...] = ()
    progress: int | None = None
    description: Line = ()  # It is read before `about`.

    @property
    def described(self) -> Line:
        return [*self.description, Span(" · " * bool(self.description and self.about) + self.about)]


def closing_profiles(excerpt: Excerpt) -> dict[str, list[Profile]]:
    """Return the profiles under each heading, leaving out whatever is empty."""
    if excerpt.brief:
        return {}
    state, names = excerpt.ending(), excerpt.narrator
    links = links_by_end(state)
    world = sorted(state.lore.values(), key=lambda each: not each.open)
    others: dict[str, Sequence[Profiled]] = {
        "The cast": state.cast,
        "Under way": [*state.open_trackers, *state.clocks.values()],
        **{heading: [e for e in world if e.kind == kind] for kind, heading in _WORLD.items()},
    }
    party = [profile_of(state, names, each) for each in state.whole_party]
    if stored := inventory_words(state.stash):
        party.append(Profile(state.stash.name, single_line(", ".join(stored)), {}))
    sections = {"The party": party} | {
        heading: [profile_of(state, names, each, links[each.id]) for each in things]
        for heading, things in others.items()
    }
    return {heading: profiles for heading, profiles in sections.items() if profiles}


def links_by_end(state: State) -> dict[int, list[Link]]:
    links = defaultdict(list)
    for link in state.links.values():
        links[link.first].append(link)
        links[link.second].append(link)
    return links


def profile_of(
    state: State, names: Narrator, thing: Profiled, links: Sequence[Link] = ()
) -> Profile:
    """Return a profile. Each text is put on one line, as a hand-edited save may not have it so."""
    about, texts = _particulars(state, names, thing)
    texts["Links"] = "; ".join(
        listed([f"{names.name(e.first)} ↔ {names.name(e.second)}", e.text, _secrecy(state, e.id)])
        for e in links
    )
    rows: dict[str, Line] = {key: [Span(single_line(text))] for key, text in texts.items() if text}
    about = single_line(listed([about, _secrecy(state, thing.id)]))
    profile = Profile(single_line(thing.name), about, rows)
    if isinstance(thing, Tracker):
        return profile._replace(progress=thing.progress)
    if isinstance(thing, Character):
        body, base = state.body(thing.id), thing.scores
        scores = (Score(name[:3].upper(), body.score(name), score) for name, score in base.items())
        profile, thing = profile._replace(scores=tuple(scores)), thing.as_person()
    if isinstance(thing, Lore):
        profile = profile._replace(description=on_one_line(marked(names, thing.text)))
        if secret := on_one_line(marked(names, thing.secret_text)):
            rows[SECRET_ROW] = secret
    return profile


def _particulars(state: State, names: Narrator, thing: Profiled) -> tuple[str, dict[str, str]]:
    """Say what a thing is or how it stands, and give the rows that its kind has."""
    match thing:
        case Character():
            foe, tier = "a foe" * (thing.role == "foe"), f"tier {thing.tier}" if thing.tier else ""
            fates = ["" if thing.alive else "dead", "retired" if thing.retired else ""]
            return listed([foe, tier, *fates]), _sheet(state, thing)
        case Lore():
            closed = "resolved" if thing.kind == "thread" else "out of the story"
            return "" if thing.open else closed, {}
        case Clock():
            return "Clock", {"Filled": listed(clock_words(thing, state.minute))}
    return thing.kind.title(), {
        "Progress": f"{thing.progress} of {LADDER_TOP}: {thing.outcome.words}",
        "Terms": listed(tracker_terms(thing, names.name)),
    }


def _sheet(state: State, who: Character) -> dict[str, str]:
    body, system = state.body(who.id), system_of(who)
    rows = {
        heading: [trait_words(each, who) for each in who.traits if each.kind == kind]
        for kind, heading in TRAIT_HEADINGS.items()
    }
    rows["Counters"] = [counter_words(each) for each in who.plain_counters]
    rows["Boons and banes"] = [boon_words(each, state.name) for each in state.boons_of(who.id)]
    rows["Conditions"] = [_condition(state, each, system) for each in body.conditions]
    rows["Exposed to"] = [each.name for each in body.exposures]
    return {heading: ", ".join(phrases) for heading, phrases in rows.items()}


def _condition(state: State, condition: Condition, system: System) -> str:
    effect = system.effect_words(condition.ailment, condition.stacks)
    return f"{condition.label} ({listed([effect or 'no penalty', _secrecy(state, condition.id)])})"


def _secrecy(state: State, which: int) -> str:
    return "secret" if which in state.hidden else ""
