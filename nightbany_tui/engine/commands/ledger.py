"""Conditions: giving them, changing them and healing them."""

from typing import Any, get_args

from msgspec.structs import replace

from nightbany_tui.engine.language.amounts import SPAN, TRIAL, amount
from nightbany_tui.engine.language.names import matching, pick_named, pick_theirs
from nightbany_tui.engine.language.refusals import NotTheirs
from nightbany_tui.engine.language.slots import (
    AILMENT,
    CHARACTER,
    CONDITION,
    NAME,
    NOUN,
    PENALTIES,
    PLAYER,
    TEXT,
    flag,
    one_of,
    option,
    or_none,
    word,
    words,
)
from nightbany_tui.engine.language.verbs import topic
from nightbany_tui.engine.log.turn import Turn
from nightbany_tui.engine.model.things import Character
from nightbany_tui.engine.play import harm
from nightbany_tui.engine.play.renaming import follow_trait
from nightbany_tui.engine.systems import system_of
from nightbany_tui.rules.conditions.body import Condition
from nightbany_tui.rules.conditions.definitions import Ailment, Wound, read_penalties
from nightbany_tui.support.refusal import Refusal
from nightbany_tui.support.text import fold

verb = topic("Ledger")

_EFFECTS = (
    PENALTIES,
    option("heal", or_none(TRIAL, None), "A recovery test: attribute, difficulty, interval"),
    option("lasts", or_none(SPAN, 0), "It ends by itself after this long"),
    option(
        "wound",
        one_of("kind of wound", *get_args(Wound)),
        "BANY: flaw (a die less if named), bane (on every roll) or note (no effect)",
    ),
)


@verb(
    "/hurt ash Gash str-1 vit-2 heal:vit,12,2h",
    word("who", PLAYER),
    words("condition", AILMENT, "A known one, or a new name with its own penalties"),
    *_EFFECTS,
    option("cause", TEXT, "What did it, such as a fall"),
)
def hurt(turn: Turn, who: Character, condition: str, cause: str = "", **effects: Any) -> None:
    """Give an injury or other condition. Its penalties last until it heals."""
    known = harm.ailments(turn.state)
    defined = harm.definitions(turn.state).get(fold(condition))
    is_new = "penalties" in effects or ("wound" in effects and not isinstance(defined, Ailment))
    ailment = Ailment(condition)
    if not is_new and matching(condition, known):
        ailment = pick_named(condition, known, "condition")
    elif defined and not effects:
        raise Refusal(f"{defined.name} is a hazard: /expose them to it.")
    elif not effects:
        remedy = f"For a new one, add its effect, such as {system_of(who).wound_example}."
        harm.check_bare_wound(condition, [who], known, remedy)
    harm.afflict(turn, who, _with(ailment, effects), cause)


@verb(
    "/heal ash gash",
    word("who", CHARACTER),
    words("condition", CONDITION, "Needed only if they have several", required=False),
    flag("all", "Every condition they have", "condition"),
)
def heal(turn: Turn, who: Character, condition: str = "", all: bool = False) -> None:
    """End an injury or other condition. To bring back the dead, use `/recall` as well."""
    everything = all or fold(condition) == "all"
    held = _held(turn, who, every=everything)
    for each in held if everything and held else [_find(held, who, condition)]:
        turn.remove(each, "healed")


@verb(
    "/treat ash gash heal:vit,8,1h",
    word("who", CHARACTER),
    words("condition", CONDITION),
    option("name", NAME),
    option("stacks", amount(1, 99)),
    *_EFFECTS,
    option("cause", TEXT, "What did it, such as a fall"),
)
def treat(
    turn: Turn,
    who: Character,
    condition: str,
    stacks: int | None = None,
    cause: str | None = None,
    **effects: Any,
) -> None:
    """Change a condition that someone has. A new test or duration counts from now."""
    old = _find(_held(turn, who), who, condition)
    ailment = _with(old.ailment, effects)
    retimed = (ailment.recovery, ailment.lasts) != (old.ailment.recovery, old.ailment.lasts)
    mends_from = turn.state.minute if retimed else None
    turn.edit(old, ailment=ailment, stacks=stacks, cause=cause, mends_from=mends_from)
    follow_trait(turn, who.id, old.name, ailment.name)


@verb(
    "/define Frostnip dex-1 heal:vit,10,2h",
    words("name", NOUN),
    *_EFFECTS,
    option("about", TEXT, "A line to say what it is"),
)
def define(turn: Turn, name: str, **effects: Any) -> None:
    """Define a kind of injury or other condition, which `/hurt` can then give by name."""
    earlier = harm.definitions(turn.state).get(fold(name), Ailment(name))
    if not isinstance(earlier, Ailment):
        raise Refusal(f"{earlier.name} is a hazard. /hazard changes it.")
    harm.define(turn, replace(_with(earlier, effects), house=False))


def _with(ailment: Ailment, effects: dict[str, Any]) -> Ailment:
    fields = {"recovery" if key == "heal" else key: value for key, value in effects.items()}
    if "penalties" in fields:
        fields["penalties"] = read_penalties(fields["penalties"])
    return replace(ailment, **fields)


def _held(turn: Turn, who: Character, *, every: bool = False) -> list[Condition]:
    return turn.reach(lambda state: list(state.body(who.id).conditions), every=every)


def _find(conditions: list[Condition], who: Character, name: str) -> Condition:
    """Find one of a character's conditions. Of two with one name, it is the older."""
    held = {fold(each.name): each for each in reversed(conditions)}
    if not held:
        raise NotTheirs(f"{who.name} has no conditions.")
    return pick_theirs(name, held.values(), f"condition of {who.name}'s")
