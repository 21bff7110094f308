"""The compact panes. Each is drawn from a state alone, so they serve the past as well."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from functools import lru_cache
from itertools import islice
from typing import NamedTuple

from nightbany_tui.engine.outlook import forecast, rolls_owed, turns_left
from nightbany_tui.engine.state import State
from nightbany_tui.engine.things import WILLPOWER, Character, Group, Task, Tracker
from nightbany_tui.engine.timekeeping import coming_tests
from nightbany_tui.reports.spans import Line, Span, dim, joined, named, verdict
from nightbany_tui.reports.thing_words import boon_words, counter_words, effect_words, turn_name
from nightbany_tui.rules.clock import span_words
from nightbany_tui.rules.injury import Body, Condition, Due, Exposure
from nightbany_tui.rules.text import count, percent
from nightbany_tui.ui.charts import pips, tick, track
from nightbany_tui.ui.layout import BLANK, cells, clickable, cut, gap, heading, spread, wrap


class Card(NamedTuple):
    """One thing in a pane: as a single row, and at more length for when there is room."""

    id: int
    row: Line
    roomy: list[Line]


def roster(state: State, width: int) -> Iterator[Card]:
    for character in state.characters.values():
        if not character.retired:
            boons = tuple(
                (boon_words(b, state.name), b.helps) for b in state.boons_of(character.id)
            )
            yield _character_card(character, state.body(character.id), boons, width)


def task_cards(state: State, width: int) -> Iterator[Card]:
    for task in reversed(state.open_trackers):
        if isinstance(task, Task):
            row = spread([named(task.name)], [_chance(state, task), *track(task.progress)], width)
            now = [dim("so far "), verdict(task.outcome)] if task.progress else [dim("no progress")]
            notes = [*resources(state, task), now]
            yield Card(task.id, row, [row, cut([gap(2), *joined(notes)], width)])


def group_cards(state: State, width: int) -> Iterator[Card]:
    for group in reversed(state.open_trackers):
        if isinstance(group, Group):
            done = group.marks[group.rounds_done * len(group.members) :]
            ticks = [*map(tick, done), dim("·" * len(group.waiting))]
            row = spread([named(group.name)], [_chance(state, group), *ticks], width)
            waiting = ", ".join(map(state.name, group.waiting))
            which = f"Round {group.rounds_done + 1}/{group.rounds}: " if group.rounds > 1 else ""
            yield Card(group.id, row, [row, cut([dim(f"  {which}{waiting} to roll")], width)])


def ledger_cards(state: State, width: int) -> Iterator[Card]:
    """A row for each hazard, whoever faces it, then one for each condition."""
    coming = {due.id: due for due in reversed(coming_tests(state))}
    hazards: dict[str, list[Exposure]] = defaultdict(list)
    for exposure in state.exposures.values():
        if exposure.id in coming:
            hazards[exposure.name].append(exposure)
    for exposed in hazards.values():
        first, names = exposed[0], [state.name(each.who) for each in exposed]
        everyone = len(names) == len(state.party) > 1
        line = [cause_name(first), dim(f" {'the party' if everyone else ', '.join(names)}")]
        soonest = min(coming[each.id] for each in exposed)
        yield Card(first.who, spread(line, _countdown(state, soonest), width), [])
    for condition in sorted(state.conditions.values(), key=lambda each: each.who):
        who = state.characters.get(condition.who)
        if who and who.playing:
            effect = effect_words(condition.ailment, bany=not who.base, stacks=condition.stacks)
            line = [*cut([named(who.name)], width // 3), dim(": "), cause_name(condition)]
            countdown = _countdown(state, coming.get(condition.id))
            if 0 < len(effect) <= width - cells([*line, *countdown]) - 4:
                line.append(dim(f" · {effect}"))
            yield Card(who.id, spread(line, countdown, width), [])


def cause_name(cause: Condition | Exposure) -> Span:
    if isinstance(cause, Exposure):
        return Span(f"≈ {cause.name}", "warn")
    return Span(cause.label, "bad")


def resources(state: State, tracker: Tracker) -> list[Line]:
    """What is left to spend on it."""
    found: list[Line] = []
    if isinstance(tracker, Task) and (owed := rolls_owed(state, tracker)):
        found.append([Span(f"{count(owed, 'roll')} due", "warn")])
    if (left := turns_left(state, tracker)) is not None:
        found.append([dim(f"{count(left, turn_name(tracker))} left")])
    if tracker.due > state.minute:
        found.append([dim(f"due in {span_words(tracker.due - state.minute)}")])
    return found


def scores(body: Body, width: int) -> list[Span]:
    """Present attributes, as fully as fits, with an arrow on any that a condition has moved."""
    letters, cell = (3, 4) if width >= 39 else (1, 4) if width >= 24 else (1, 3)
    line: list[Span] = []
    now = body.attributes().scores()
    for name, base in body.base.scores().items() if body.base else ():
        arrow = "" if now[name] == base else "↓" if now[name] < base else "↑"
        tone = {"": "", "↓": "bad", "↑": "good"}[arrow]
        label = name[:letters].upper() + (" " if letters > 1 else "")
        line += [
            dim(label),
            Span(f"{now[name]}{arrow}".ljust(3 if name == "presence" else cell), tone),
        ]
    return line


@lru_cache(maxsize=256)
def _character_card(
    character: Character, body: Body, boons: tuple[tuple[str, bool], ...], width: int
) -> Card:
    if not character.alive:
        return Card(character.id, spread([dim(character.name)], [Span("† dead", "bad")], width), [])
    signs = [Span("▲", "good") if helps else Span("▼", "bad") for _, helps in boons]
    name = [named(character.name), gap(bool(signs)), *signs]
    notes: list[Line] = [[Span(words, "good" if helps else "bad")] for words, helps in boons]
    notes += [[dim(counter_words(each))] for each in character.counters if each.name != WILLPOWER]
    if character.base:
        roomy: list[Line] = [name, [gap(2), *scores(body, width - 2)]]
        roomy += [cut([gap(2), *joined(notes)], width)] if notes else []
        return Card(character.id, spread(name, scores(body, width - 10), width), roomy)
    row = spread(name, pips(will) if (will := character.counter(WILLPOWER)) else [], width)
    about = character.concept or ", ".join(each.name for each in character.traits)
    line = joined([*notes, [dim(about)] if about else []])
    return Card(character.id, row, [row, cut([gap(2), *line], width)] if line else [])


def _chance(state: State, tracker: Tracker) -> Span:
    """A task without a limit is sure to be won in the end, so it shows how soon instead."""
    if isinstance(tracker, Task) and (owed := rolls_owed(state, tracker)):
        return Span(f"{owed} due ", "warn")
    if isinstance(tracker, Task) and tracker.outcome.succeeds:
        return Span("can stop ", "good")
    found = forecast(state, tracker)
    if found.rolls:
        return dim(f"~{count(round(found.rolls), 'roll')} ")
    return Span(f"{percent(found.success)} ")


def _countdown(state: State, due: Due | None) -> Line:
    return [dim(f"in {span_words(due.minute - state.minute)}")] if due else BLANK


class Pane(NamedTuple):
    title: str
    screen: str
    cards: Callable[[State, int], Iterator[Card]]
    empty: str
    form: str


PANES = (
    Pane("Party", "party", roster, "/pc makes a character", "pc"),
    Pane("Tasks", "tasks", task_cards, "/task or /foe starts one", "task"),
    Pane("Groups", "groups", group_cards, "/group pools rolls", "group"),
    Pane("Ledger", "ledger", ledger_cards, "/hurt records an injury", "hurt"),
)


def sidebar(state: State, width: int, height: int, *, live: bool = True) -> list[Line]:
    """All four panes, sharing the height. Clicks lead somewhere only when it is `live`."""
    decks = [list(islice(pane.cards(state, width), height)) for pane in PANES]
    shown = [int(bool(deck)) for deck in decks]
    spare = height - len(PANES) - sum(shown)
    while spare > 0 and (short := [n for n, deck in enumerate(decks) if shown[n] < len(deck)]):
        for n in short[:spare]:
            shown[n] += 1
            spare -= 1
    # What room is left goes to the detail of tasks and groups, to hints, and then to the party.
    roomy = [False] * len(PANES)
    for n in sorted(range(len(PANES)), key=lambda n: (n == 0, not decks[n])):
        extra = sum(len(card.roomy[1:]) for card in decks[n]) if decks[n] else 1
        if extra <= spare:
            roomy[n], shown[n], spare = True, max(shown[n], 1), spare - extra
    rows: list[Line] = []
    for pane, deck, most, full in zip(PANES, decks, shown, roomy, strict=True):
        more = (
            [dim(f"+{len(deck) - most} more" if deck else "none")]
            if len(deck) > most or not most
            else []
        )
        rows.append(
            clickable(heading(pane.title, width, more), f"/go {pane.screen}" if live else "")
        )
        for card in deck[:most]:
            action = f"open {pane.screen} {card.id}" if live else ""
            rows += [clickable(row, action) for row in (full and card.roomy) or [card.row]]
        if most and not deck:
            hint = Span(pane.empty, "dim", f"/form {pane.form}") if live else dim("none")
            rows += wrap([hint], width)[:1]
        rows += [BLANK] if spare >= len(PANES) - 1 else []
    return rows[:height]
