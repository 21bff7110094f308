"""An edit in words, with the value before and the value after."""

from collections.abc import Iterator
from typing import Any, TypeVar

import msgspec

from nightbany_tui.engine.model.events import Edited
from nightbany_tui.engine.model.things import Cost, Counter, Lore, Subgoal, Thing, Trait, UsualTest
from nightbany_tui.reports.narration.rolls import stakes_words
from nightbany_tui.reports.narration.spans import plain_text
from nightbany_tui.reports.narration.things import (
    Namer,
    ailment_words,
    attribute_words,
    counter_words,
    hazard_words,
    listed,
    trait_words,
    usual_test_words,
)
from nightbany_tui.rules.clock import moment_words, span_words
from nightbany_tui.rules.conditions.definitions import Ailment, Hazard
from nightbany_tui.rules.nightsky import Attributes

Held = TypeVar("Held", Trait, Counter)

# What a field's becoming true, or false, is called.
_SWITCHES = {
    "alive": ("lives again", "dies"),
    "retired": ("retires", "returns"),
    "open": ("is open again", "is resolved"),
    "secret": ("is now secret", "is revealed"),
}
_UNSPOKEN = ("since", "mends_from", "habits")
# Fields whose values speak for themselves, or have a better name.
_LABELS = {"ailment": "", "hazard": "", "base": "", "text": ""}


def edit_words(
    event: Edited, thing: Thing | None, name: Namer, start: int, *, bany: bool = False
) -> Iterator[str]:
    """`start` is the hour at which the campaign's clock began."""
    for field in event.before | event.after:
        before, after = event.before.get(field), event.after.get(field)
        if field == "name":
            yield f"is now called {after}"
        elif field == "text" and not before:
            yield f"is described: {after}"
        elif field == "adventure":
            yield f"is now a scene of {name(after)}" if after else "is no longer a scene"
        elif field == "gives":
            yield f"now gives {msgspec.convert(after, Ailment).name}"
        elif field == "open" and isinstance(thing, Lore) and thing.kind != "thread":
            yield "is back in the story" if after else "is out of the story"
        elif field in _SWITCHES:
            yield _SWITCHES[field][not after]
        elif field == "traits":
            yield from _traits(*(msgspec.convert(v or (), list[Trait]) for v in (before, after)))
        elif field == "counters":
            yield from _counters(
                *(msgspec.convert(v or (), list[Counter]) for v in (before, after))
            )
        elif field == "subgoals":
            old, new = (msgspec.convert(v or (), list[Subgoal]) for v in (before, after))
            was, now = (", ".join(g.name for g in goals) or "none" for goals in (old, new))
            if was != now:
                yield f"subgoals {was} → {now}"
            yield from (f"{g.name}: {g.outcome.words}" for g in new if g.outcome and g not in old)
        elif field == "stakes":
            yield "stakes: " + (plain_text(stakes_words(after or ())) or "none")
        elif field not in _UNSPOKEN:
            if field == "ailment" and before and after and before["name"] != after["name"]:
                yield f"was called {before['name']}"
                if before | {"name": after["name"]} == after:
                    continue
            was, now = (_value(field, each, name, start, bany) for each in (before, after))
            if was == now:  # A condition or hazard changed only as the other game sees it.
                was, now = (_value(field, each, name, start, not bany) for each in (before, after))
            if was != now or field != "hazard":  # A hazard that was only renamed is no news.
                yield f"{_LABELS.get(field, field.replace('_', '-'))} {was} → {now}".lstrip()


def _value(field: str, value: Any, name: Namer, start: int, bany: bool) -> str:
    if field == "hazard" and isinstance(value, str):
        return ""  # Only a condition's note of where its stacks come from.
    if isinstance(value, bool):
        return "on" if value else "off"
    if value is None or (not value and (field in ("time", "due", "rolls") or value != 0)):
        return "none"
    match field:
        case "time":
            return span_words(value)
        case "due" | "start":
            return moment_words(value + start if field == "due" else value)
        case "members":
            return ", ".join(map(name, value))
        case "base":
            return attribute_words(msgspec.convert(value, Attributes))
        case "cost":
            cost = msgspec.convert(value, Cost)
            return f"{cost.amount} {cost.counter}"
        case "test":
            return usual_test_words(msgspec.convert(value, UsualTest))
        case "ailment":
            ailment = msgspec.convert(value, Ailment)
            return f"({listed(ailment_words(ailment, bany=bany))})"
        case "hazard":
            return f"({listed(hazard_words(msgspec.convert(value, Hazard), bany=bany))})"
        case "text" | "concept" | "threat" | "cause":
            return f"“{value}”"
    return ", ".join(map(str, value)) if isinstance(value, list) else str(value)


def _by_new_name(before: list[Held], after: list[Held]) -> dict[str, Held]:
    """What was there, each under its present name. One that took another's place renamed it."""
    names = {each.name for each in before} ^ {each.name for each in after}
    old = {each.name: each for each in before}
    for was, now in zip(before, after, strict=False):
        if names == {was.name, now.name}:
            old[now.name] = old.pop(was.name)
    return old


def _traits(before: list[Trait], after: list[Trait]) -> Iterator[str]:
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


def _counters(before: list[Counter], after: list[Counter]) -> Iterator[str]:
    old = _by_new_name(before, after)
    for counter in after:
        was = old.pop(counter.name, None)
        if was is None:
            yield f"has {counter_words(counter)}"
        elif counter != was:
            now = counter_words(counter).removeprefix(f"{was.name} ")
            yield f"{counter_words(was)} → {now}"
    yield from (f"loses {counter_words(each)}" for each in old.values())
