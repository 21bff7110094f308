"""A change in words, with the value before and the value after."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any, TypeVar, assert_never

from msgspec.structs import replace

from nightbany_tui.engine.model import changes
from nightbany_tui.engine.model.things import Counter, Lore, Subgoal, Task, Thing, Trait
from nightbany_tui.engine.systems import SYSTEMS
from nightbany_tui.engine.systems.protocol import System
from nightbany_tui.reports.narration.rolls import stakes_words
from nightbany_tui.reports.narration.spans import plain_text
from nightbany_tui.reports.narration.things import (
    Namer,
    ailment_words,
    attribute_words,
    counter_words,
    hazard_words,
    listed,
    stock_words,
    trait_words,
    usual_test_words,
)
from nightbany_tui.rules.clock import moment_words, span_words
from nightbany_tui.rules.conditions.definitions import Ailment, Hazard

T = TypeVar("T")
Held = TypeVar("Held", Trait, Counter)
Definition = TypeVar("Definition", Ailment, Hazard)


def change_words(
    change: changes.Change, thing: Thing | None, name: Namer, start: int, system: System | None
) -> Iterator[str]:
    """Describe a change to a thing. `start` is the hour at which the campaign's clock began."""
    match change:
        case changes.Died() | changes.Revived():
            yield "lives again" if change.after else "dies"
        case changes.Retired() | changes.Returned():
            yield "retires" if change.after else "returns"
        case changes.Hidden() | changes.Revealed() if isinstance(thing, Task):
            yield f"has its strengths and weaknesses {'hidden' if change.after else 'revealed'}"
        case changes.Hidden() | changes.Revealed():
            yield "is now secret" if change.after else "is revealed"
        case changes.Resolved() | changes.Reopened():
            if isinstance(thing, Lore) and thing.kind != "thread":
                yield "is back in the story" if change.after else "is out of the story"
            else:
                yield "is open again" if change.after else "is resolved"
        case changes.SheetHidden() | changes.SheetRevealed():
            yield f"has their sheet {'hidden' if change.after else 'revealed'}"
        case changes.RoleChanged(before=before_role, after=role):
            leaves = "leaves the party" if before_role == "party" else "is no longer a foe"
            yield {"party": "joins the party", "foe": "is now a foe"}.get(role, leaves)
        case changes.RoundsMissed():
            yield f"joining in round {change.after[-1] + 1}"
        case changes.Renamed():
            yield f"is now called {change.after}"
        case changes.Unmasked():
            yield f"is revealed as {change.after}"
        case changes.SecretDescribed():
            if not change.after:  # A new one is told in a secret passage of its own.
                yield "no longer has a secret half"
        case changes.Described():
            pass  # It has marks, and so is told in spans, as a concept is.
        case changes.Reworded():
            yield _labelled(change, lambda text: text and f"“{text}”")
        case changes.NumberChanged(field="rolls"):
            yield _labelled(change, lambda rolls: str(rolls or ""))
        case changes.NumberChanged() | changes.Progressed() | changes.Refiled():
            yield _labelled(change, _plain)
        case changes.RuleChanged():
            yield _labelled(change, _plain)
        case changes.ClockSet():
            yield _labelled(change, moment_words)
        case changes.TimeChanged(field="due"):
            yield _labelled(change, lambda due: moment_words(start + due) if due else "")
        case changes.TimeChanged():
            yield _labelled(change, lambda time: span_words(time) if time else "")
        case changes.AdventureChanged(after=adventure):
            yield f"is now a scene of {name(adventure)}" if adventure else "is no longer a scene"
        case changes.TraitsChanged():
            yield from _traits(change.before, change.after)
        case changes.CountersChanged():
            yield from _counters(change.before, change.after)
        case changes.AttributesChanged():
            yield _arrow(change, attribute_words)
        case changes.MembersChanged():
            yield _labelled(change, lambda members: ", ".join(map(name, members)))
        case changes.SubgoalsChanged():
            if _subgoal_names(change.before) != _subgoal_names(change.after):
                yield _labelled(change, _subgoal_names)
            news = (goal for goal in change.after if goal not in change.before)
            yield from (f"{goal.name}: {goal.outcome.words}" for goal in news if goal.outcome)
        case changes.StakesChanged():
            yield "stakes: " + (plain_text(stakes_words(change.after)) or "none")
        case changes.StepsChanged() | changes.FrontsChanged():
            yield _labelled(change, ", ".join)
        case changes.CostChanged():
            yield _labelled(change, lambda c: f"{c.amount} {c.counter}" if c.counter else "")
        case changes.UsualTestChanged():
            yield _labelled(change, usual_test_words)
        case changes.AilmentChanged(field="gives"):
            yield f"now gives {change.after.name}"
        case changes.AilmentChanged(before=before, after=after):
            if before.name != after.name:
                yield f"was called {before.name}"
            if replace(before, name=after.name) != after:
                yield " → ".join(_terms(change, ailment_words, system))
        case changes.HazardChanged():
            was, now = _terms(change, hazard_words, system)
            if was != now:  # A hazard that was only renamed is no news.
                yield f"{was} → {now}"
        case changes.Restarted() | changes.HabitsChanged() | changes.SourceRenamed():
            pass
        case _:
            assert_never(change)


def _arrow(change: changes.Replacement[T], words: Callable[[T], str]) -> str:
    return f"{words(change.before) or 'none'} → {words(change.after) or 'none'}"


def _labelled(change: changes.Replacement[Any], words: Callable[[Any], str]) -> str:
    return f"{change.field.replace('_', '-')} {_arrow(change, words)}"


def _plain(value: object) -> str:
    if isinstance(value, bool):
        return "on" if value else "off"
    return "" if value is None else str(value)


def _subgoal_names(subgoals: Sequence[Subgoal]) -> str:
    return ", ".join(goal.name for goal in subgoals)


def _terms(
    change: changes.Replacement[Definition],
    words: Callable[[Definition, System], list[str]],
    system: System | None,
) -> tuple[str, str]:
    """Give the terms before and after: as another game sees them, if only those differ."""
    system = system or SYSTEMS["nightsky"]
    for game in (system, *(each for each in SYSTEMS.values() if each is not system)):
        was, now = (f"({listed(words(each, game))})" for each in (change.before, change.after))
        if was != now:
            break
    return was, now


def _by_new_name(before: Sequence[Held], after: Sequence[Held]) -> dict[str, Held]:
    """File what was there under its present name. One in the place of another renamed it."""
    names = {each.name for each in before} ^ {each.name for each in after}
    old = {each.name: each for each in before}
    for was, now in zip(before, after, strict=False):
        if names == {was.name, now.name}:
            old[now.name] = old.pop(was.name)
    return old


def _traits(before: Sequence[Trait], after: Sequence[Trait]) -> Iterator[str]:
    old = _by_new_name(before, after)
    for trait in after:
        was = old.pop(trait.name, None)
        if was is None:
            yield f"gains {trait_words(trait)}"
        elif len(trait.advances) > len(was.advances):
            possible = f": {trait.advances[-1]}" if trait.advances[-1] else ""
            yield f"advances {trait.name} to scale {len(trait.advances) + 1}{possible}"
        elif trait.kind != was.kind and trait.name == was.name:
            yield f"{trait.name}: {was.kind} → {trait.kind}"
        elif trait != was:
            yield f"{trait_words(was)} → {trait_words(trait)}"
    yield from (f"loses {name}" for name in old)


def _counters(before: Sequence[Counter], after: Sequence[Counter]) -> Iterator[str]:
    old = _by_new_name(before, after)
    for counter in after:
        was = old.pop(counter.name, None)
        if was is None:
            # Saves of format 1 have always read "has flares 3".
            yield f"has {stock_words(counter) if counter.value == 1 else counter_words(counter)}"
        elif counter != was:
            now = counter_words(counter).removeprefix(f"{was.name} ")
            yield f"{counter_words(was)} → {now}"
    yield from (f"loses {stock_words(each)}" for each in old.values())
