"""The compact panes. Each is drawn from a state alone, so they serve the past as well."""

from collections import defaultdict
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from nightbany_tui.engine.model.state import State
from nightbany_tui.engine.model.things import (
    WILLPOWER,
    Character,
    Group,
    Lore,
    Task,
    Tracker,
    Trait,
)
from nightbany_tui.engine.play.forecasts import (
    forecast,
    hazards_left_out,
    rolls_owed,
    turns_left,
    until_next_roll,
)
from nightbany_tui.engine.play.timekeeping import coming_tests
from nightbany_tui.engine.systems import system_of
from nightbany_tui.reports.narration.spans import Line, Span, dim, joined, named, verdict
from nightbany_tui.reports.narration.things import boon_words, counter_words
from nightbany_tui.rules.clock import span_words
from nightbany_tui.rules.conditions.body import Body, Condition, Due, Exposure
from nightbany_tui.support.marks import first_words
from nightbany_tui.support.text import count, percent
from nightbany_tui.ui.secret_marks import mark_if, mark_of
from nightbany_tui.ui.shown_campaign import newest_first
from nightbany_tui.ui.toolkit.charts import pips, tick, track
from nightbany_tui.ui.toolkit.line_layout import BLANK, cells, cut, gap, spread, wrap


class PaneItem(NamedTuple):
    """One thing in a pane: as a single row, and at more length for when there is room."""

    id: int
    row: Line
    roomy: list[Line]


def roster(state: State, width: int) -> Iterator[PaneItem]:
    for character in state.characters.values():
        if character.role == "party" and not character.retired:
            boons = tuple(
                (boon_words(b, state.name), b.helps, b.id in state.hidden)
                for b in state.boons_of(character.id)
            )
            hidden = character.id in state.hidden
            yield _character_item(character, state.body(character.id), boons, hidden, width)


def cast_items(state: State, width: int) -> Iterator[PaneItem]:
    """Yield a row for each of the cast who is in play, newest first."""
    for who in (each for each in reversed(state.cast) if each.playing):
        name = [*mark_of(state, who.id), Span(who.name, "bad" if who.role == "foe" else "mention")]
        about = scores(state.body(who.id), width - cells(name) - 1)
        if not about or cells([*name, *about]) >= width:
            about = [dim("foe")] if who.role == "foe" else []
        yield PaneItem(who.id, spread(name, about, width), [])


def task_items(state: State, width: int) -> Iterator[PaneItem]:
    for task in reversed(state.open_trackers):
        if isinstance(task, Task):
            row = spread(
                [*mark_of(state, task.id), named(task.name)],
                [_chance(state, task), *track(task.progress)],
                width,
            )
            yield PaneItem(task.id, row, [row, [gap(2), *_standing(state, task, width - 2)]])


def _standing(state: State, task: Task, width: int) -> Line:
    """Say how a task stands, in as many whole phrases as fit."""
    notes = [
        [verdict(task.outcome) if task.progress else dim("not begun")],
        *resources(state, task),
    ]
    while notes[1:] and cells(joined(notes)) > width:
        notes.pop()
    fuller = [dim("so far "), *joined(notes)]
    return fuller if task.progress and cells(fuller) <= width else joined(notes)


def group_items(state: State, width: int) -> Iterator[PaneItem]:
    for group in reversed(state.open_trackers):
        if isinstance(group, Group):
            done = group.this_round
            ticks = [*map(tick, done), dim("·" * len(group.waiting))]
            row = spread(
                [*mark_of(state, group.id), named(group.name)],
                [_chance(state, group), *ticks],
                width,
            )
            waiting = ", ".join(map(state.name, group.waiting))
            which = f"Round {group.rounds_done + 1}/{group.rounds}: " if group.rounds > 1 else ""
            yield PaneItem(group.id, row, [row, cut([dim(f"  {which}{waiting} to roll")], width)])


def ledger_items(state: State, width: int) -> Iterator[PaneItem]:
    """Yield a row for each hazard, whoever faces it, then one for each condition."""
    coming = {due.id: due for due in reversed(coming_tests(state))}
    hazards: dict[str, list[Exposure]] = defaultdict(list)
    for exposure in state.exposures.values():
        if exposure.id in coming:
            hazards[exposure.name].append(exposure)
    for exposed in hazards.values():
        first, names = exposed[0], [state.name(each.who) for each in exposed]
        soonest = _countdown(state, min(coming[each.id] for each in exposed))
        cause = [*mark_if(any(each.id in state.hidden for each in exposed)), cause_name(first)]
        everyone = {each.who for each in exposed} == {each.id for each in state.party}
        whom = "the party" if names[1:] and everyone else ", ".join(names)
        if names[1:] and cells([*cause, dim(whom), *soonest]) + 2 > width:
            whom = f"{len(names)} exposed"
        yield PaneItem(first.who, spread([*cause, dim(f" {whom}")], soonest, width), [])
    for condition in sorted(state.conditions.values(), key=lambda each: each.who):
        who = state.characters.get(condition.who)
        if who and who.playing:
            effect = system_of(who).effect_words(condition.ailment, condition.stacks)
            line = [*cut([named(who.name)], width // 3), dim(": "), *marked_cause(state, condition)]
            countdown = _countdown(state, coming.get(condition.id))
            if 0 < len(effect) <= width - cells([*line, *countdown]) - 4:
                line.append(dim(f" · {effect}"))
            yield PaneItem(who.id, spread(line, countdown, width), [])


def thread_items(state: State, width: int) -> Iterator[PaneItem]:
    return (
        _lore_item(each, each.id in state.hidden, width) for each in _still_open(state, ("thread",))
    )


def world_items(state: State, width: int) -> Iterator[PaneItem]:
    return (
        _lore_item(each, each.id in state.hidden, width)
        for each in _still_open(state, ("person", "place"))
    )


def _still_open(state: State, kinds: tuple[str, ...]) -> Iterator[Lore]:
    """Yield lore, newest first."""
    newest = newest_first(state.lore)
    return (each for each in newest if each.open and each.kind in kinds)


@lru_cache(maxsize=64)
def _lore_item(lore: Lore, hidden: bool, width: int) -> PaneItem:
    if lore.kind == "thread":
        return PaneItem(lore.id, cut([*mark_if(hidden), Span(lore.name, "idea")], width), [])
    about = [dim(first_words(lore.text))] if lore.text not in ("", lore.name) else []
    return PaneItem(
        lore.id,
        cut(joined([[*mark_if(hidden), Span(lore.name, "mention")], about], "  "), width),
        [],
    )


def cause_name(cause: Condition | Exposure) -> Span:
    if isinstance(cause, Exposure):
        return Span(f"≈ {cause.name}", "warn")
    return Span(cause.label, "bad")


def marked_cause(state: State, cause: Condition | Exposure) -> Line:
    return [*mark_of(state, cause.id), cause_name(cause)]


def resources(state: State, tracker: Tracker) -> list[Line]:
    """List what is left to spend on a task or a group."""
    found: list[Line] = []
    if isinstance(tracker, Task) and (owed := rolls_owed(state, tracker)):
        found.append([Span(f"{count(owed, 'roll')} due", "warn")])
    elif wait := until_next_roll(state, tracker):
        found.append([dim(f"roll in {span_words(wait)}")])
    if (left := turns_left(state, tracker)) is not None:
        found.append([dim(f"{count(left, tracker.turn_name)} left")])
    if tracker.due > state.minute:
        found.append([dim(f"due in {span_words(tracker.due - state.minute)}")])
    return found


def scores(body: Body, width: int) -> list[Span]:
    """Show present attributes as fully as fits, with an arrow on any that has been moved."""
    letters, cell = (3, 4) if width >= 39 else (1, 4) if width >= 24 else (1, 3)
    line: list[Span] = []
    now = body.attributes().scores()
    for name, base in body.base.scores().items() if body.base else ():
        arrow = "" if now[name] == base else "↓" if now[name] < base else "↑"
        tone = {"": "", "↓": "bad", "↑": "good"}[arrow]
        label = name[:letters].upper() + (" " if letters > 1 else "")
        score = f"{now[name]}{arrow}"
        line += [
            dim(label),
            Span(score.ljust(3) if name == "presence" else f"{score} ".ljust(cell), tone),
        ]
    return line


@lru_cache(maxsize=256)
def _character_item(
    character: Character,
    body: Body,
    boons: tuple[tuple[str, bool, bool], ...],
    hidden: bool,
    width: int,
) -> PaneItem:
    if not character.alive:
        return PaneItem(
            character.id,
            spread([*mark_if(hidden), dim(character.name)], [Span("† dead", "bad")], width),
            [],
        )
    signs = [Span("▲", "good") if helps else Span("▼", "bad") for _, helps, _ in boons]
    name = [*mark_if(hidden), named(character.name), gap(bool(signs)), *signs]
    notes: list[Line] = [
        [*mark_if(secret), Span(words, "good" if helps else "bad")]
        for words, helps, secret in boons
    ]
    notes += [
        [*mark_if(each.secret), dim(counter_words(each))]
        for each in character.counters
        if each.name != WILLPOWER
    ]
    if system_of(character).attributes:
        roomy: list[Line] = [name, [gap(2), *scores(body, width - 2)]]
        roomy += [cut([gap(2), *joined(notes)], width)] if notes else []
        return PaneItem(character.id, spread(name, scores(body, width - 10), width), roomy)
    row = spread(name, pips(will) if (will := character.counter(WILLPOWER)) else [], width)
    traits = (
        [*mark_if(each.secret), Span(each.name, trait_tone(each))]
        for each in character.traits
        if not (each.is_gear and character.counter(each.name))
    )
    about = joined(traits, ", ") or (
        [dim(first_words(character.concept))] if character.concept else []
    )
    line = joined([*notes, about])
    return PaneItem(character.id, row, [row, *wrap(line, width - 1, [gap(2)])] if line else [])


def trait_tone(trait: Trait) -> str:
    return "struck" if trait.out else "warn" if trait.hinders else "dim"


def _chance(state: State, tracker: Tracker) -> Span:
    """Give the chance to win; or how soon, as a task without a limit is sure to be won."""
    if isinstance(tracker, Task) and (owed := rolls_owed(state, tracker)):
        return Span(f"{owed} due ", "warn")
    if isinstance(tracker, Task) and tracker.outcome.succeeds:
        return Span("can stop ", "good")
    found = forecast(state, tracker)
    text = f"~{count(round(found.rolls), 'roll')}" if found.rolls else percent(found.success)
    if hazards_left_out(state, tracker):
        return Span(f"{text}† ", "warn")
    return dim(f"{text} ") if found.rolls else Span(f"{text} ")


def _countdown(state: State, due: Due | None) -> Line:
    return [dim(f"in {span_words(due.minute - state.minute)}")] if due else BLANK
