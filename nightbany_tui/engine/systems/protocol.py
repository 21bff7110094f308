"""What the rest of the program can ask of a game."""

from collections.abc import Mapping, Sequence
from typing import Any, Protocol

from msgspec import Struct

from nightbany_tui.engine.model.events import Rolled
from nightbany_tui.engine.model.house_rules import HouseRules
from nightbany_tui.engine.model.state import State
from nightbany_tui.engine.model.things import Approach, Character, Counter
from nightbany_tui.rules.bany import Pool
from nightbany_tui.rules.conditions.definitions import Ailment, Trial
from nightbany_tui.rules.roll_methods import RollMethod


class Term(Struct, frozen=True):
    """A word that a roll can have, with the field of the approach that it sets or adds to."""

    family: str  # The key that says which, when a word is two things.
    name: str
    field: str
    value: Any


def make_terms(**fields: Mapping[str, Any]) -> list[Term]:
    """Make a term of each word, given the words and their values for each field."""
    return [Term("term", name, key, words[name]) for key, words in fields.items() for name in words]


SHARED_TERMS = make_terms(
    advantages={"adv": 1, "advantage": 1, "likely": 1},
    disadvantages={"dis": 1, "disadvantage": 1, "unlikely": 1},
    setup={"setup": True},
)


class Factor(Struct, frozen=True):
    """Something that bears on a roll: an advantage or disadvantage, a modifier, or a reroll."""

    label: str
    edge: int = 0
    modifier: int = 0
    reroll: int = 0


class System(Protocol):
    """A system holds one game's particulars. Where a method has a body, a game may leave it out."""

    name: str
    attributes: Sequence[str]  # If there are any, each roll tests one against a difficulty.
    terms: Sequence[Term]
    suggested_terms: Sequence[str]
    allows_rerolls: bool
    wound_example: str  # What to type after a new condition's name to give it an effect.

    def plan_dice(
        self, state: State, who: Character | None, approach: Approach, factors: list[Factor]
    ) -> tuple[RollMethod, list[str]]:
        """Return the dice that a roll earns, and the reasons for them in words."""

    def effect_words(self, ailment: Ailment, stacks: int = 1) -> str:
        """Say what a condition does to a character."""

    def trial_words(self, trial: Trial, *, recovery: bool = False) -> str:
        """Say what is rolled for a timed test, and how often."""

    def starting_counters(self, rules: HouseRules) -> list[Counter]:
        """Return the counters that every new character has."""
        return []

    def wound_traits(self, state: State, who: Character) -> list[str]:
        """Return the conditions that count only when a roll names them, as a trait does."""
        return []

    def wound_factors(self, state: State, who: Character, approach: Approach) -> list[Factor]:
        """Return what conditions do to a roll, other than by lowering an attribute."""
        return []

    def is_exceptional(self, rules: HouseRules, roll: Rolled) -> bool:
        """Say whether a result goes beyond the top of the ladder."""
        return False

    def reroll_offered(self, roll: Rolled) -> Pool | None:
        """Return a roll's dice, if a reroll of them can be bought."""
        return None

    def boon_offered(self, roll: Rolled) -> Factor | None:
        """Return the lasting boon or bane that a roll's faces put on offer."""
        return None

    def wound_offered(self, roll: Rolled) -> str | None:
        """Name the condition that suits a roll that went badly, if a particular one does."""
        return None
