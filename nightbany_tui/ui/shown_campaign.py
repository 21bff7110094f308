"""Keeping secrets out of choices and messages while the players can see the screen."""

from collections.abc import Sequence
from contextlib import suppress

from nightbany_tui.engine.language.parser import find_verb
from nightbany_tui.engine.language.tokens import quote
from nightbany_tui.engine.model.things import Task
from nightbany_tui.reports.narration.narrator import Narrator
from nightbany_tui.support.refusal import Refusal


def unhidden(narrator: Narrator, choices: Sequence[str]) -> Sequence[str]:
    if not (secrets := _secrets(narrator)):
        return choices
    prefixed = tuple(f"{mark}{each}" for each in secrets for mark in ":#@")
    return [each for each in choices if each not in secrets and not each.endswith(prefixed)]


def discreet(narrator: Narrator, refusal: Refusal) -> Refusal:
    """A refusal may suggest the nearest name, and that could be a secret one."""
    if any(secret in str(refusal) for secret in _secrets(narrator)):
        return Refusal("That line can't be played as it is.")
    return refusal


def writes_a_secret(line: str) -> bool:
    with suppress(Refusal):
        verb, rest = find_verb(line)
        return verb.name == "secret" and bool(rest)
    return False


def _secrets(narrator: Narrator) -> set[str]:
    if narrator.secrets:
        return set()
    state = narrator.history.state
    names = {each.name for each in state.lore.values() if each.secret}
    for foe in state.open_trackers:
        if isinstance(foe, Task) and foe.secret:
            names.update(foe.strong, foe.weak)
    return names | set(map(quote, names))
