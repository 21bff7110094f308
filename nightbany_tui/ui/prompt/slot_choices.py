"""What a slot could hold, given what the slots before it hold. For forms and completion alike."""

from collections.abc import Mapping, Sequence
from contextlib import suppress

from msgspec.structs import replace

from nightbany_tui.engine.language.names import find_character, pick
from nightbany_tui.engine.language.slots import GROUP
from nightbany_tui.engine.language.verbs import Slot
from nightbany_tui.engine.model.house_rules import SETTINGS
from nightbany_tui.engine.model.state import State
from nightbany_tui.engine.model.things import EMPTY_STASH, Character
from nightbany_tui.support.refusal import Refusal


def slot_choices(
    state: State, slot: Slot, given: Mapping[str, str], typed: str = ""
) -> Sequence[str]:
    """List what a slot can take after the `given` words. Some that lack `typed` may be left out."""
    with suppress(Refusal):
        if slot.key == "value" and given.get("setting"):
            return pick(given["setting"], [(each.name, each.choices) for each in SETTINGS], "rule")
        if given.get("group") and slot.key in ("subgoal", "who"):
            group = GROUP.read(state, given["group"])
            subgoals = [each.name for each in group.subgoals]
            return subgoals if slot.key == "subgoal" else list(map(state.name, group.members))
        if (whose := given.get("who") or given.get("giver")) and not slot.kind.prefix:
            if whose.lower() in ("stash", "the stash"):
                return slot.kind.choices(replace(state, characters={}))
            state = _theirs_alone(state, find_character(state, whose))
    return slot.kind.choices_like(state, typed)


def _theirs_alone(state: State, who: Character) -> State:
    body = state.body(who.id)
    return replace(
        state,
        characters={who.id: who},
        stash=EMPTY_STASH,
        conditions={each.id: each for each in body.conditions},
        exposures={each.id: each for each in body.exposures},
    )
