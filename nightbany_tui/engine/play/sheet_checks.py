"""What every new or changed character must satisfy, however they were made."""

from msgspec.structs import replace

from nightbany_tui.engine.log.turn import Turn
from nightbany_tui.engine.model.things import Character, Trait
from nightbany_tui.engine.play.checks import check_free
from nightbany_tui.engine.systems import system_of
from nightbany_tui.support.refusal import Refusal
from nightbany_tui.support.text import fold

MOST_CHARACTERS = 200
MOST_TRAITS = 100
USUAL_ATTRIBUTES = 4
USUAL_SKILLS = 5


def add_character(turn: Turn, character: Character, faces: tuple[int, ...] = ()) -> Character:
    state = turn.state
    if len(state.characters) >= MOST_CHARACTERS:
        raise Refusal(f"A campaign can have at most {MOST_CHARACTERS} characters. /remove some.")
    check_free(character.name, (each.name for each in state.characters.values()), "a character")
    usual = system_of(character).starting_counters(state.rules)
    counters = (*(each for each in usual if not character.counter(each.name)), *character.counters)
    traits = checked_traits(character.traits)
    made = turn.make(replace(character, traits=traits, counters=counters), faces)
    advise(turn, made)
    return made


def checked_traits(traits: tuple[Trait, ...]) -> tuple[Trait, ...]:
    if len(traits) > MOST_TRAITS:
        raise Refusal(f"A character can have at most {MOST_TRAITS} traits.")
    seen = set()
    for trait in traits:
        if fold(trait.name) in seen:
            raise Refusal(f"{trait.name} is on the sheet twice.")
        seen.add(fold(trait.name))
    return traits


def advise(turn: Turn, character: Character) -> None:
    """Note when a sheet has more traits than is usual, which is allowed."""
    if character.role != "party":
        return
    kinds = [trait.kind for trait in character.traits]
    allowed = USUAL_ATTRIBUTES + kinds.count("flaw")
    if kinds.count("attr") > allowed:
        turn.note(f"{character.name} has more than the usual {allowed} attributes.")
    if kinds.count("skill") > USUAL_SKILLS:
        turn.note(f"{character.name} has more than the usual {USUAL_SKILLS} skills.")
