"""Making characters, and changing their sheets."""

import re
from collections.abc import Mapping
from typing import Any, get_args

from msgspec.structs import replace

from nightbany_tui.engine.commands.editing import kin
from nightbany_tui.engine.language.amounts import amount, number
from nightbany_tui.engine.language.names import is_called, matching, pick_theirs
from nightbany_tui.engine.language.refusals import NotTheirs
from nightbany_tui.engine.language.secret_halves import split_halves
from nightbany_tui.engine.language.slots import (
    CHARACTER,
    NAME,
    NONE,
    NOUN,
    PERSON,
    PLAYER,
    TEXT,
    flag,
    is_none,
    listing,
    marked,
    one_of,
    option,
    prose,
    suggesting,
    word,
    words,
)
from nightbany_tui.engine.language.verbs import ValueKind, topic
from nightbany_tui.engine.log.turn import Turn
from nightbany_tui.engine.model.state import State
from nightbany_tui.engine.model.things import Character, Game, Lore, Role, Trait, TraitKind
from nightbany_tui.engine.play.cast import person_called, set_role, sheet_for
from nightbany_tui.engine.play.checks import check_free, check_unseen, in_play
from nightbany_tui.engine.play.gear import rename_or_drop
from nightbany_tui.engine.play.renaming import follow_trait
from nightbany_tui.engine.play.sheet_checks import add_character, advise, checked_traits
from nightbany_tui.engine.systems import system_of
from nightbany_tui.rules.dice import D20ForD6, Dice
from nightbany_tui.rules.nightsky import ATTRIBUTES, given_attributes, roll_attributes
from nightbany_tui.rules.roll_methods import TOP_TIER
from nightbany_tui.support.quoting import quote
from nightbany_tui.support.refusal import Refusal
from nightbany_tui.support.text import fold

verb = topic("Party")

TIER = number(-TOP_TIER, TOP_TIER)
TRAIT = suggesting(NOUN, lambda state: (each for who in state.in_play for each in who.traits))


def _read_scores(state: State, text: str) -> dict[str, int]:
    scores = [int(each) for each in text.split()]
    if len(scores) != len(ATTRIBUTES):
        raise Refusal(
            "Give five scores: str, dex, vit, int and pre. If a number is part of the name, "
            "quote the name."
        )
    return dict(zip(ATTRIBUTES, scores, strict=True))


def _are_scores(text: str) -> bool:
    return bool(re.fullmatch(r"[0-9]{1,2}(\s+[0-9]{1,2}){2,}", text))


_SCORES = marked(
    "scores",
    ValueKind("11 14 12 10 10", _read_scores, fits=_are_scores),
    "[0-9]{1,2}",
    "NightSky: all five attributes at once, from str to pre",
)._replace(excludes=tuple(name[:3] for name in ATTRIBUTES))
SHEET = (
    _SCORES,
    option(
        "concept",
        TEXT._replace(halves=True),
        "Who they are, in a few words. Enough by itself for BANY",
    ),
    listing("attr", NAME, "BANY: three or four broad qualities, such as Mighty"),
    listing("skill", NAME, "BANY: four or five things they have learnt"),
    listing("flaw", NAME, "Each costs a die when named in a roll, and allows one more attribute"),
    listing("item", NAME, "Items and powers that give a die"),
    listing("burden", NAME, "Items and curses that take a die"),
    *(option(name[:3], amount(0, 99), f"NightSky: {name}, 3 to 18") for name in ATTRIBUTES),
)
ROLLED = flag("nightsky", "Roll five NightSky attributes, 3d6 each", "scores")
_TIER = option("tier", TIER, "Their scale. Each tier is about ten times the last")


@verb(
    "/pc Bronwyn attr:Witch skill:Curses,Research flaw:Proud",
    words("name", NOUN),
    ROLLED,
    flag("d20", "Roll them with a d20 standing in for each d6", "str", "scores"),
    *SHEET,
    _TIER,
    rolls=True,
)
def make(turn: Turn, name: str, **sheet: Any) -> None:
    """Make a character. A name is enough, or add BANY traits or NightSky attributes.

    If a person already has that name, they join the party.
    """
    bring_on(turn, name, "party", **sheet)


def bring_on(turn: Turn, name: str, role: Role, **sheet: Any) -> None:
    """Make someone with this role and sheet, or give those to whoever has the name already."""
    who = person_called(turn.state, name)
    if isinstance(who, Character) and who.role in (role, "party"):
        another = f" /foe {quote(name)} x1 numbers another." if who.role == "foe" else ""
        raise Refusal(f"There is already a character called {who.name}.{another}")
    if who:
        edit_sheet(turn, in_play(who) if isinstance(who, Character) else who, role=role, **sheet)
    else:
        add_character(turn, *_new_sheet(turn, name, role, **sheet))


def _new_sheet(
    turn: Turn, name: str, role: Role, nightsky: bool = False, d20: bool = False, **sheet: Any
) -> tuple[Character, tuple[int, ...]]:
    """Return the sheet that a line's options give, and the faces of any dice rolled for it."""
    base, faces = given_attributes(_scores(sheet)), tuple[int, ...]()
    if base is None and (nightsky or d20):

        def dice_for(attribute: str) -> Dice:
            dice = turn.dice(f"{name}'s {attribute}", ladder=not d20)
            return D20ForD6(dice) if d20 else dice

        base, faces = roll_attributes(dice_for)
    (concept, half), tier = split_halves(sheet.get("concept", "")), sheet.get("tier") or 0
    game: Game = "nightsky" if base else "bany"
    character = Character(0, name, concept, _traits((), sheet), (), base, tier, game=game)
    private = role == "foe" or (role == "cast" and turn.secret)
    return replace(character, role=role, private=private, secret_text=half or ""), faces


@verb(
    "/sheet kit skill:Locks,Climbing",
    word("who", PERSON),
    option("name", NAME),
    *SHEET,
    _TIER,
    option("role", one_of("role", *get_args(Role)), "In the party, outside it, or against it"),
    ROLLED,
    rolls=True,
)
def edit_sheet(turn: Turn, who: Character | Lore, role: Role | None = None, **sheet: Any) -> None:
    """Give a person a sheet, or change one. A new list replaces the old, and `none` empties it."""
    if role and role != (who.role if isinstance(who, Character) else "cast"):
        check_unseen(turn, who, "the change of side")
    if isinstance(who, Lore):
        wording: dict[str, Any] = {
            key: sheet.pop(key) for key in ("name", "concept") if key in sheet
        }
        new, faces = _new_sheet(turn, who.name, role or "cast", **sheet)
        who, sheet = add_character(turn, sheet_for(who, new), faces), wording
    elif sheet.keys() & {"nightsky", "d20"}:
        raise Refusal(f"{who.name} already has a sheet, so there are no attributes to roll.")
    _change_sheet(turn, who, **sheet)
    set_role(turn, who, role or who.role)


def _change_sheet(turn: Turn, who: Character, name: str | None = None, **sheet: Any) -> None:
    if name:
        check_free(name, (each.name for each in kin(turn.state, who)), "a character")
    scores = _scores(sheet)
    if scores and not (system := system_of(who)).attributes:
        raise Refusal(f"{who.name} is a {system.name} character, and has no NightSky attributes.")
    traits = checked_traits(_traits(who.traits, sheet))
    concept, half = split_halves(sheet.get("concept", ""))
    in_public = "concept" in sheet and half is None and not turn.secret
    if "concept" in sheet and not in_public:
        turn.describe(who, "concept", concept, half)
    turn.edit(
        who,
        name=name,
        concept=concept if in_public else None,
        tier=sheet.get("tier"),
        traits=traits,
        base=who.base and replace(who.base, **scores),
    )
    spellings = {fold(each.name): each.name for each in traits}
    for old in who.traits:
        follow_trait(turn, who.id, old.name, spellings.get(fold(old.name), old.name))
    if len(traits) > len(who.traits):
        advise(turn, turn.state.characters[who.id])


@verb(
    "/trait kit Rifle kind:item reroll:1",
    word("who", CHARACTER),
    words("trait", TRAIT),
    option("kind", one_of("kind of trait", *get_args(TraitKind)), "Give this to add a new trait"),
    option(
        "reroll",
        one_of("reroll", "1", "6", NONE),
        "Always reroll this face: 1 for mastery, or 6 for a curse",
    ),
    option("name", NAME, "A new name for it"),
    flag("out", "Out of action, like a jammed rifle", "ready"),
    flag("ready", "Back in action"),
    flag("drop", "Take it off the sheet", "kind", "reroll", "name", "out", "ready"),
)
def edit_trait(
    turn: Turn,
    who: Character,
    trait: str,
    kind: TraitKind | None = None,
    reroll: str = "",
    name: str = "",
    out: bool = False,
    ready: bool = False,
    drop: bool = False,
) -> None:
    """Add one trait, or change it: give it a reroll, or put it out of action."""
    traits = who.traits
    if kind and not is_called(trait, traits):
        traits += (Trait(trait, kind),)
    old = pick_theirs(trait, traits, "trait")
    new = replace(
        old,
        name=name or old.name,
        kind=kind or old.kind,
        reroll=int(reroll.replace(NONE, "0") or old.reroll),
        out=(old.out or out) and not ready,
    )
    changed = (new if each is old else each for each in traits if not (drop and each is old))
    turn.edit(who, traits=checked_traits(tuple(changed)))
    follow_trait(turn, who.id, old.name, new.name)
    if old.is_gear and (name or drop):
        rename_or_drop(turn, who, old.name, name)
    if len(turn.state.characters[who.id].traits) > len(who.traits):
        advise(turn, turn.state.characters[who.id])


@verb(
    "/advance kit locks Can open a bank vault",
    word("who", PLAYER),
    word("trait", TRAIT),
    prose("possible", TEXT, "What is now possible"),
)
def advance(turn: Turn, who: Character, trait: str, possible: str = "") -> None:
    """Improve a trait by one step, and record what it now makes possible."""
    if system_of(who).attributes and not matching(trait, who.traits):
        raise NotTheirs(f"{who.name} has no such trait. /sheet raises an attribute, as in int:14.")
    old = pick_theirs(trait, who.traits, "trait")
    new = replace(old, advances=(*old.advances, possible))
    turn.edit(who, traits=tuple(new if each is old else each for each in who.traits))


@verb("/retire kit", words("who", CHARACTER))
def retire(turn: Turn, who: Character) -> None:
    """Take a character out of play. They take no more hazard or recovery tests."""
    check_unseen(turn, who, "them leave")
    turn.edit(who, retired=True)


@verb("/kill kit", words("who", PLAYER))
def kill(turn: Turn, who: Character) -> None:
    """Record that a character has died."""
    check_unseen(turn, who, "the death")
    turn.edit(who, alive=False)


@verb("/recall kit", words("who", CHARACTER))
def recall(turn: Turn, who: Character) -> None:
    """Bring back a character who has retired or died."""
    check_unseen(turn, who, "them come back")
    turn.edit(who, retired=False, alive=True)
    if turn.state.body(who.id).dying:
        raise Refusal(f"{who.name} has no vitality left. /heal them first.")


def _scores(sheet: Mapping[str, Any]) -> dict[str, int]:
    named = {name: sheet[name[:3]] for name in ATTRIBUTES if name[:3] in sheet}
    return dict(sheet.get("scores", named))


def _traits(old: tuple[Trait, ...], sheet: Mapping[str, Any]) -> tuple[Trait, ...]:
    """Return the traits that a line leaves. One that stays keeps its reroll and scale."""
    if not any(kind in sheet for kind in get_args(TraitKind)):
        return old
    known = {fold(each.name): each for each in old}
    traits: list[Trait] = []
    for kind in get_args(TraitKind):
        names = sheet.get(kind, [each.name for each in old if each.kind == kind])
        names = () if kind in sheet and is_none(names) else names
        # A list in a form leaves out the hidden ones.
        hidden = [each.name for each in old if each.kind == kind and each.secret]
        listed = {
            fold(name) for each in get_args(TraitKind) for name in (*sheet.get(each, ()), *names)
        }
        for name in (*names, *(each for each in hidden if fold(each) not in listed)):
            traits.append(replace(known.get(fold(name), Trait(name, kind)), name=name, kind=kind))
    return old if set(traits) == set(old) else tuple(traits)
