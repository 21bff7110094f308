"""Format 2: the tag, keys, types and defaults of all that a save holds.

Saves leave out whatever is at its default here, so a default is never changed, and never comes
from a rule's constant. docs/saves.md says how to add to this.
"""

from datetime import datetime
from functools import reduce
from operator import or_
from typing import Annotated, Any

from msgspec import Meta

from nightbany_tui.engine.model import changes, events, things
from nightbany_tui.engine.model.house_rules import HouseRules
from nightbany_tui.rules.bany import Pool
from nightbany_tui.rules.combat.weapons import Weapon
from nightbany_tui.rules.conditions.body import Condition, Exposure
from nightbany_tui.rules.conditions.definitions import Ailment, Hazard, Trial
from nightbany_tui.rules.nightsky import Attributes, Check
from nightbany_tui.rules.roll_methods import Settled
from nightbany_tui.rules.roll_result import RollResult
from nightbany_tui.storage.record_codec import (
    OUTCOME_WORDS,
    Codec,
    Key,
    between,
    many,
    maybe,
    one_of,
)
from nightbany_tui.support.value import Value

CODEC = Codec()
record = CODEC.record


def _any_of(*records: Any) -> Any:
    return reduce(or_, records)


def _event(kind: type[events.Fact], tag: str, /, **keys: Any) -> Any:
    """Say how an event is saved. Any event can be secret."""
    return record(kind, tag, **keys, secret=False)


def _change(kind: type[Value], tag: str, value: Any, *fields: str) -> Any:
    """Say how a field's new value is saved. The field is named only if it could be several."""
    field = one_of(*fields) if len(fields) > 1 else Key(one_of(*fields), fields[0])
    return record(kind, tag, field=field, before=value, after=value)


# fmt: off
OUTCOME = one_of(*OUTCOME_WORDS.values())
PROGRESS = between(0, 6)

# Rolls.
METHOD = _any_of(
    record(Pool, "pool", dice=1, worse=False, modifier=0, rerolls=many(int)),
    record(Check, "test",
        attribute=str, score=int, difficulty=10, aids=0, complications=0, close_calls=False),
    record(Settled, "settled", outcome=OUTCOME),
)
WAY = Key(METHOD, {"is": "pool"})
RESULT: Any = record(RollResult,
    outcome=OUTCOME, total=0, faces=many(int), kept=0, rerolled=many(int))
ATTACK: Any = record(things.Attack,
    by=int, target=int, weapon="", weapon_id=0, wounds=many(str), shot=False, range=0,
    increment=0, fragile=False, held=0, reckless=False, undefended=False, unaware=False,
    nerve=maybe(RESULT))
APPROACH: Any = record(things.Approach,
    traits=many(str), fronts=many(str), helpers=many(int), base=maybe(int), advantages=0,
    disadvantages=0, plus=0, minus=0, rerolls=many(int), attribute="", difficulty=maybe(int),
    tier=maybe(int), spend="", force=False, setup=False, attack=maybe(ATTACK))
OPPOSITION = record(events.Opposition,
    who=int, cast=RESULT, way=WAY, why=many(str), approach=Key(APPROACH, {}),
    ties=many(tuple[RESULT, RESULT]), by_margin=False)

# Things, and their parts.
TRAIT = record(things.Trait,
    name=str, kind=one_of("attr", "skill", "item", "flaw", "burden"), reroll=0, out=False,
    advances=many(str), secret=False)
COUNTER = record(things.Counter, name=str, value=int, most=0, secret=False)
ATTRIBUTES = record(Attributes, strength=0, dexterity=0, vitality=0, intuition=0, presence=0)
MARK = record(things.Mark,
    source=int, outcome=OUTCOME, who=0, moved=0, seat=0, void=False, traded=False, setup="",
    spare=False, softens=False, faces=many(int), skipped=False)
COST = record(things.Cost, counter="", amount=0)
USUAL_TEST = record(things.UsualTest, attribute="", difficulty=10)
SUBGOAL = record(things.Subgoal, name=str, outcome=maybe(OUTCOME))
HABITS = many(tuple[int, APPROACH])
MEMBERS = Annotated[tuple[int, ...], Meta(min_length=1, max_length=12)]
TRACKER = {
    "id": int, "name": str, "progress": Key(PROGRESS, 0), "open": True, "marks": many(MARK),
    "habits": HABITS, "since": 0, "time": 0, "due": 0, "cost": Key(COST, {}), "stakes": many(str),
    "adventure": 0, "secret": False, "test": Key(USUAL_TEST, {}),
}
ROLE = one_of("party", "cast", "foe")
LORE_KIND = one_of("person", "place", "thread")
TRIAL = record(Trial, attribute=str, difficulty=int, every=int)
AILMENT = record(Ailment, "ailment",
    name=str, id=0, about="", penalties=Key(ATTRIBUTES, {}), recovery=maybe(TRIAL), lasts=0,
    wound=Key(one_of("flaw", "bane", "note"), "flaw"), house=False)
HAZARD = record(Hazard, "hazard", name=str, trial=TRIAL, gives=AILMENT, id=0, about="", house=False)
THING = _any_of(
    record(things.Character, "character",
        id=int, name=str, game=one_of("bany", "nightsky"), role=ROLE, concept="",
        traits=many(TRAIT), counters=many(COUNTER), base=maybe(ATTRIBUTES), tier=0, alive=True,
        retired=False, private=False, secret_text=""),
    record(things.Task, "task", **TRACKER,
        kind=Key(one_of("task", "foe", "minion", "adventure", "downtime"), "task"), rolls=0,
        steps=many(str), strong=many(str), weak=many(str), tier=maybe(int), threat="", owner=0),
    record(things.Group, "group", **TRACKER,
        members=MEMBERS, rounds=1, personal=False, subgoals=many(SUBGOAL), missed=many(int)),
    record(things.Boon, "boon",
        id=int, who=0, edge=0, modifier=0, reroll=0, task=0, scene=False, note="", source=0,
        single=False, ends_with=0, helper=0),
    record(Condition, "condition",
        id=int, who=int, ailment=AILMENT, since=0, mends_from=0, stacks=1, cause="", hazard="",
        source=0),
    record(Exposure, "exposure", id=int, who=int, hazard=HAZARD, since=0),
    AILMENT,
    HAZARD,
    record(things.Lore, "lore",
        id=int, name=str, kind=LORE_KIND, text="", open=True, secret=False, secret_text=""),
    record(things.Clock, "clock", id=int, name=str, size=int, filled=0, every=0, since=0),
    record(things.Link, "link", id=int, first=int, second=int, text=""),
    record(Weapon, "weapon",
        name=str, id=0, about="", blow=many(str), shot=many(str), increment=0, fragile=False,
        house=False),
    record(things.Fight, "fight", id=int, name="Fight", round=0, open=True, last_roll=0),
    record(things.Fighter, "fighter",
        id=int, fight=int, who=int, hostile=False, initiative=maybe(int), dexterity=0, acted=0,
        lowered=0),
)

# A save holds only the changes to these. The defaults are what every campaign starts with.
HOUSE_RULES = {
    "seven": False, "max_dice": Key(between(1, 5), 2), "max_modifier": Key(between(0, 5), 2),
    "willpower": Key(between(0, 9), 3), "close_calls": False, "death": True, "real_dice": False,
    "stand_in": Key(one_of("none", "cards", "coins", "d20"), "none"),
    "genre": Key(one_of("fantasy", "modern", "space"), "fantasy"), "twists": False,
}
record(HouseRules, **HOUSE_RULES, start=480)

CHANGE: Any = _any_of(
    record(changes.Died, "died"),
    record(changes.Revived, "revived"),
    record(changes.Retired, "retired"),
    record(changes.Returned, "returned"),
    record(changes.Resolved, "resolved"),
    record(changes.Reopened, "reopened"),
    record(changes.Hidden, "hidden"),
    record(changes.Revealed, "revealed"),
    record(changes.SheetHidden, "sheet-hidden"),
    record(changes.SheetRevealed, "sheet-revealed"),
    _change(changes.RoleChanged, "role", ROLE, "role"),
    _change(changes.RoundsMissed, "missed", many(int), "missed"),
    _change(changes.Renamed, "renamed", str, "name"),
    _change(changes.Unmasked, "unmasked", str, "name"),
    _change(changes.SecretDescribed, "secret-text", str, "secret_text"),
    _change(changes.Described, "described", str, "text"),
    _change(changes.Refiled, "refiled", LORE_KIND, "kind"),
    _change(changes.Reworded, "reworded", str, "concept", "threat", "cause"),
    _change(changes.Progressed, "progress", PROGRESS, "progress"),
    _change(changes.NumberChanged, "number", maybe(int),
        "tier", "rolls", "rounds", "stacks", "edge", "modifier", "size"),
    _change(changes.TimeChanged, "time", int, "time", "due", "every"),
    _change(changes.Restarted, "restarted", int, "since", "mends_from"),
    _change(changes.AdventureChanged, "adventure", int, "adventure"),
    _change(changes.TraitsChanged, "traits", many(TRAIT), "traits"),
    _change(changes.CountersChanged, "counters", many(COUNTER), "counters"),
    _change(changes.AttributesChanged, "attributes", ATTRIBUTES, "base"),
    _change(changes.MembersChanged, "members", MEMBERS, "members"),
    _change(changes.SubgoalsChanged, "subgoals", many(SUBGOAL), "subgoals"),
    _change(changes.StakesChanged, "stakes", many(str), "stakes"),
    _change(changes.StepsChanged, "steps", many(str), "steps"),
    _change(changes.FrontsChanged, "fronts", many(str), "strong", "weak"),
    _change(changes.HabitsChanged, "habits", HABITS, "habits"),
    _change(changes.CostChanged, "cost", COST, "cost"),
    _change(changes.UsualTestChanged, "test", USUAL_TEST, "test"),
    _change(changes.AilmentChanged, "ailment", AILMENT, "ailment", "gives"),
    _change(changes.HazardChanged, "hazard", HAZARD, "hazard"),
    _change(changes.SourceRenamed, "source", str, "hazard"),
    _change(changes.RuleChanged, "rule", bool | int | str, *HOUSE_RULES),
    _change(changes.ClockSet, "clock", int, "start"),
)

EVENT = _any_of(
    _event(events.Told, "told", text=str, secret_text="", after=many(int), recorded=False),
    _event(events.Rolled, "rolled",
        question="", outcome=OUTCOME, id=int, who=0, faces=many(int), total=0, kept=0,
        rerolled=many(int), toward=0, helps=0, why=many(str), stakes=many(str), exceptional=False,
        outmatched=False, willed=False, way=WAY, approach=Key(APPROACH, {}),
        amended=Key(one_of("", "rerolled", "overruled", "restored", "corrected"), ""),
        against=maybe(OPPOSITION), follows=False, supersedes=False, declared=False),
    _event(events.Threw, "threw",
        notation=str, faces=tuple[int, ...], total=int, dropped=many(int), label="",
        passed=maybe(bool), corrects=0),
    _event(events.Drew, "drew",
        source=str, text=str, die="", total=0, name="", parts=many(str), about=many(int), asked=""),
    _event(events.Made, "made", thing=THING, faces=many(int), hidden=False),
    _event(events.Edited, "edited", id=int, changes=tuple[CHANGE, ...]),
    _event(events.Removed, "removed",
        id=int, why=Key(one_of("", "used", "expired", "healed", "sheltered", "withdrawn"), ""),
        was=maybe(THING)),
    _event(events.Marked, "marked", tracker=int, before=PROGRESS, after=PROGRESS, mark=MARK,
        off=False),
    _event(events.Closed, "closed", tracker=int, outcome=OUTCOME, why="", stake=""),
    _event(events.Counted, "counted", who=int, counter=str, before=int, after=int),
    _event(events.Ticked, "ticked", clock=int, before=int, after=int, size=int, ends_wait=False),
    _event(events.Waited, "waited", before=int, after=int),
    _event(events.Tested, "tested",
        who=int, minute=int, name=str, face=int, total=int, target=int, passed=bool, hazard=False,
        attribute="", condition=0, stacks=0),
    _event(events.Shifted, "shifted", who=int, before=ATTRIBUTES, after=ATTRIBUTES),
    _event(events.Began, "began",
        kind=one_of("session", "scene"), number=int, title="", entry=0, last_scene="",
        unfinished=many(int), hurt=many(int)),
    _event(events.Staked, "staked", stakes=many(str)),
    _event(events.Took, "took", offer=str, roll=0),
    _event(events.Noted, "noted", text=str),
    _event(events.Mended, "mended", entry=int, text=str, roll=0, secret_text=""),
    _event(events.Struck, "struck", entry=int, on=True),
    _event(events.Starred, "starred", entry=int, on=True),
    _event(events.RoundBegan, "round", fight=int, round=int),
    _event(events.Placed, "placed", fighter=int, face=int, total=int, dexterity=int),
    _event(events.Acted, "acted", fighter=int, round=int, lowered=0, passed=False),
    _event(events.FightEnded, "fight-ended", fight=int, round=int, winners=many(int), last_roll=0),
    _event(events.HidThing, "hid-thing", id=int, on=True),
    _event(events.HidEntry, "hid-entry", entry=int, on=True, latest=False, rolls=many(int)),
)

record(events.Entry,
    number=int, at=maybe(datetime), line="", secret=False, undo=0, redo=0, run_ends=0,
    events=many(EVENT))
# fmt: on
