"""The present state, as plain values for JSON and TOML, and as text."""

from typing import Any

from nightbany_tui.engine.model.fights import standing, whose_turn, yet_to_act
from nightbany_tui.engine.model.state import State
from nightbany_tui.engine.model.things import Character, Thing, Tracker
from nightbany_tui.reports.narration.things import (
    attribute_words,
    boon_words,
    clock_words,
    counter_words,
    inventory_words,
    listed,
    sheet_words,
)
from nightbany_tui.support.marks import unescape_marks, without_targets


def summary(state: State) -> dict[str, Any]:
    trackers = [*state.trackers.values(), *state.open_trackers]  # An open one wins a shared name.
    return {
        "minutes": state.minute,
        "clock": state.moment(),
        "session": state.session.number if state.session else 0,
        "scene": state.title(state.scene),
        "characters": {
            each.name: _character(state, each) | _secrets(state, each) for each in state.whole_party
        },
        "cast": {
            each.name: _character(state, each) | {"role": each.role} | _secrets(state, each)
            for each in state.cast
        },
        "tasks": {each.name: _tracker(each) | _secrets(state, each) for each in trackers},
        "fight": _fight(state),
        "stash": {each.name: each.value for each in state.stash.inventory},
        "clocks": {
            each.name: {"filled": each.filled, "size": each.size, "every": each.every}
            | _secrets(state, each)
            for each in state.clocks.values()
        },
        "world": {
            each.name: {"kind": each.kind, "text": _description(each.text), "open": each.open}
            | _secrets(state, each)
            for each in state.world
        },
    }


def _description(text: str) -> str:
    return unescape_marks(without_targets(text))


def _secrets(state: State, thing: Thing) -> dict[str, Any]:
    """Give the keys that say what is secret of a thing, if anything is."""
    keys = {"secret": thing.id in state.hidden, "secret_text": getattr(thing, "secret_text", "")}
    return {key: value for key, value in keys.items() if value}


def _character(state: State, character: Character) -> dict[str, Any]:
    body = state.body(character.id)
    found: dict[str, Any] = {
        "alive": character.alive,
        "retired": character.retired,
        "concept": _description(character.concept),
        "conditions": [each.name for each in body.conditions],
        "hazards": [each.name for each in body.exposures],
        "boons": [boon_words(each, state.name) for each in state.boons_of(character.id)],
        "traits": {each.name: each.kind for each in character.traits},
        "counters": {each.name: each.value for each in character.counters},
    }
    if base := character.scores:
        found |= {"attributes": body.attributes().scores(), "base": base}
    return found


def _fight(state: State) -> dict[str, Any] | None:
    if not (fight := state.fight):
        return None
    turn = whose_turn(state)
    return {
        "round": fight.round,
        "order": [state.name(each.who) for each in standing(state, fight)],
        "turn": state.name(turn.who) if turn else None,
        "waiting": [state.name(each.who) for each in yet_to_act(state, fight)],
    } | _secrets(state, fight)


def _fight_text(state: State) -> list[str]:
    if not (fight := _fight(state)):
        return []
    waiting = ", ".join(fight["waiting"]) or "no one"
    return [f"Round {fight['round']}: {', '.join(fight['order'])}", f"Yet to act: {waiting}"]


def _tracker(tracker: Tracker) -> dict[str, Any]:
    return {
        "kind": tracker.kind,
        "progress": tracker.progress,
        "outcome": tracker.outcome.slug,
        "open": tracker.open,
        "rolls": [mark.outcome.slug for mark in tracker.marks if not mark.void],
    }


def summary_text(title: str, state: State) -> str:
    sections = {
        "Party": [_character_text(state, each) for each in state.whole_party],
        "Cast": [_character_text(state, each) for each in state.cast],
        "Fight": _fight_text(state),
        "Open": [
            f"{each.name}: {each.kind} at {each.progress}, {each.outcome.words}"
            for each in state.open_trackers
        ],
        "Stash": inventory_words(state.stash),
        "Clocks": [
            f"{each.name}: {listed(clock_words(each, state.minute))}"
            for each in state.clocks.values()
        ],
        "Threads": [each.name for each in state.open_threads],
    }
    lines = [listed([title, *chapter_words(state), state.moment()])]
    for heading, items in sections.items():
        lines += ["", heading, *(f"  {item}" for item in items)] if items else []
    return "\n".join(lines)


def chapter_words(state: State) -> list[str]:
    session, scene = state.session, state.scene
    # A scene's title is the more useful, and there is seldom room for both.
    title = "" if scene else state.title(session)
    return [
        f"Session {session.number}: {title}".removesuffix(": ") if session else "",
        f"Scene {scene.number}: {state.title(scene)}".removesuffix(": ") if scene else "",
    ]


def _character_text(state: State, character: Character) -> str:
    return f"{character.name}: {character_words(state, character)}".removesuffix(": ")


def character_words(state: State, character: Character) -> str:
    """Put a character's sheet into words, as it stands now."""
    body = state.body(character.id)
    phrases = sheet_words(character)
    phrases[0] = _description(character.concept)
    if character.scores:
        phrases[1] = attribute_words(body.attributes())
    phrases += map(counter_words, character.plain_counters)
    phrases += [each.label for each in body.conditions]
    phrases += [f"exposed to {each.name}" for each in body.exposures]
    phrases += [boon_words(each, state.name) for each in state.boons_of(character.id)]
    phrases += ["a foe" if character.role == "foe" else ""]
    phrases += ["" if character.alive else "dead", "retired" if character.retired else ""]
    return listed(phrases)
