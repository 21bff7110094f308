"""Making characters, and changing their sheets."""

from collections.abc import Mapping
from typing import Any, get_args

from msgspec.structs import replace

from nightbany_tui.engine.language.amounts import amount, number
from nightbany_tui.engine.language.names import matches, pick, unknown
from nightbany_tui.engine.language.secret_halves import (
    split_halves,
)
from nightbany_tui.engine.language.slots import (
    CHARACTER,
    NAME,
    NONE,
    NOUN,
    PLAYER,
    TEXT,
    flag,
    is_none,
    listing,
    one_of,
    option,
    prose,
    suggesting,
    word,
    words,
)
from nightbany_tui.engine.language.verbs import NotTheirs, topic
from nightbany_tui.engine.log.turn import Turn
from nightbany_tui.engine.model.things import Character, Game, Role, Trait, TraitKind
from nightbany_tui.engine.play.checks import check_free
from nightbany_tui.engine.play.gear import rename_or_drop
from nightbany_tui.engine.play.renaming import follow_trait
from nightbany_tui.engine.play.sheet_checks import add_character, advise, checked_traits
from nightbany_tui.engine.systems import system_of
from nightbany_tui.rules.dice import D20ForD6, Dice
from nightbany_tui.rules.nightsky import ATTRIBUTES, given_attributes, roll_attributes
from nightbany_tui.rules.roll_methods import TOP_TIER
from nightbany_tui.support.refusal import Refusal
from nightbany_tui.support.text import fold

verb = topic("Party")

TIER = number(-TOP_TIER, TOP_TIER)
TRAIT = suggesting(NOUN, lambda s: list(dict.fromkeys(t.name for c in s.in_play for t in c.traits)))

SHEET = (
    option(
        "concept",
        TEXT._replace(halves=True),
        "Who they are, in a few words. Enough by itself for BANY",
    ),
    listing("attr", NAME, "BANY: three or four broad qualities, such as Mighty"),
    listing("skill", NAME, "BANY: four or five things they have learnt"),
    listing("flaw", NAME, "Each costs a die when it matters, and buys one more attribute"),
    listing("item", NAME, "Items and powers that give a die"),
    listing("burden", NAME, "Items and curses that take a die"),
    *(option(name[:3], amount(0, 99), f"NightSky: {name}, 3 to 18") for name in ATTRIBUTES),
)
ROLLED = flag("nightsky", "Roll five NightSky attributes, 3d6 each")
_TIER = option("tier", TIER, "Their scope. Each tier is about ten times the last")


@verb(
    "/pc Bronwyn attr:Witch skill:Curses,Research flaw:Proud",
    words("name", NOUN),
    ROLLED,
    flag("d20", "Roll them with a d20 standing in for each d6", "str"),
    *SHEET,
    _TIER,
    rolls=True,
)
def make(turn: Turn, name: str, **sheet: Any) -> None:
    """Make a character: a name alone, BANY traits, or NightSky attributes typed in or rolled."""
    make_character(turn, name, "party", **sheet)


def make_character(
    turn: Turn, name: str, role: Role, nightsky: bool = False, d20: bool = False, **sheet: Any
) -> None:
    """Make someone from the options of a line that gives their sheet."""
    base, faces = given_attributes(_scores(sheet)), tuple[int, ...]()
    if base is None and (nightsky or d20):

        def dice_for(attribute: str) -> Dice:
            dice = turn.dice(f"{name}'s {attribute}", ladder=not d20)
            return D20ForD6(dice) if d20 else dice

        base, faces = roll_attributes(dice_for)
    (concept, half), tier = split_halves(sheet.get("concept", "")), sheet.get("tier") or 0
    game: Game = "nightsky" if base else "bany"
    character = Character(0, name, concept, _traits((), sheet), (), base, tier, game=game)
    add_character(turn, replace(character, role=role, secret_text=half or ""), faces)


@verb(
    "/sheet kit skill:Locks,Climbing", word("who", CHARACTER), option("name", NAME), *SHEET, _TIER
)
def edit_sheet(turn: Turn, who: Character, name: str | None = None, **sheet: Any) -> None:
    """Change a character. A list replaces the old one, and `none` empties it."""
    if name:
        others = (each.name for each in turn.state.characters.values() if each.id != who.id)
        check_free(name, others, "a character")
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
    option("kind", one_of("kind of trait", *get_args(TraitKind)), "Given, it adds a new trait"),
    option(
        "reroll", one_of("reroll", "1", "6", NONE), "A standing reroll: 1 is mastery, 6 a curse"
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
    if kind and not any(fold(each.name) == fold(trait) for each in traits):
        traits += (Trait(trait, kind),)
    old = _find_trait(traits, trait)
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
    """Raise a trait's scale, and record what it now makes possible."""
    if system_of(who).attributes and not matches(trait, [(each.name, each) for each in who.traits]):
        raise NotTheirs(f"{who.name} has no such trait. /sheet raises an attribute, as in int:14.")
    old = _find_trait(who.traits, trait)
    new = replace(old, advances=(*old.advances, possible))
    turn.edit(who, traits=tuple(new if each is old else each for each in who.traits))


@verb("/retire kit", words("who", CHARACTER))
def retire(turn: Turn, who: Character) -> None:
    """Take a character out of play. The clock leaves them alone."""
    turn.edit(who, retired=True)


@verb("/kill kit", words("who", PLAYER))
def kill(turn: Turn, who: Character) -> None:
    """Record a death that the story has brought."""
    turn.edit(who, alive=False)


@verb("/recall kit", words("who", CHARACTER))
def recall(turn: Turn, who: Character) -> None:
    """Bring back a character who has retired, or by the referee's word, one who has died."""
    turn.edit(who, retired=False, alive=True)
    if turn.state.body(who.id).dying:
        raise Refusal(f"{who.name} has no vitality left. /heal them first.")


def _find_trait(traits: tuple[Trait, ...], name: str) -> Trait:
    options = [(each.name, each) for each in traits]
    if not matches(name, options):
        raise NotTheirs(unknown(name, [each.name for each in traits], "trait"))
    return pick(name, options, "trait")


def _scores(sheet: Mapping[str, Any]) -> dict[str, int]:
    return {name: sheet[name[:3]] for name in ATTRIBUTES if name[:3] in sheet}


def _traits(old: tuple[Trait, ...], sheet: Mapping[str, Any]) -> tuple[Trait, ...]:
    """Return the traits that a line leaves. One that stays keeps its reroll and scale."""
    if not any(kind in sheet for kind in get_args(TraitKind)):
        return old
    known = {fold(each.name): each for each in old}
    traits: list[Trait] = []
    for kind in get_args(TraitKind):
        names = sheet.get(kind, [each.name for each in old if each.kind == kind])
        for name in () if kind in sheet and is_none(names) else names:
            traits.append(replace(known.get(fold(name), Trait(name, kind)), name=name, kind=kind))
    return old if set(traits) == set(old) else tuple(traits)
