"""NightSky: five attributes, and one d20 test."""

from collections.abc import Callable, Mapping, Sequence
from typing import ClassVar

from nightbany_tui.rules.dice import Dice, chances
from nightbany_tui.rules.ladder import Odds, Outcome, ladder_odds
from nightbany_tui.rules.roll_result import RollResult
from nightbany_tui.support.refusal import Refusal
from nightbany_tui.support.value import Value

ATTRIBUTES = ("strength", "dexterity", "vitality", "intuition", "presence")
DIFFICULTIES = {"easy": 5, "average": 10, "hard": 15, "daunting": 20}
AVERAGE = DIFFICULTIES["average"]
ADVANTAGE = 2  # What an advantage is worth as an aid, and a disadvantage as a complication.
DECISIVE = 5


class Attributes(Value):
    """These are a character's scores, or what a condition adds to them."""

    strength: int = 0
    dexterity: int = 0
    vitality: int = 0
    intuition: int = 0
    presence: int = 0

    def score(self, attribute: str) -> int:
        score: int = getattr(self, attribute)
        return score

    def scores(self) -> dict[str, int]:
        return {attribute: self.score(attribute) for attribute in ATTRIBUTES}


def given_attributes(scores: Mapping[str, int]) -> Attributes | None:
    """Return the attributes with these scores, or None if no score is given."""
    if scores and (missing := [name for name in ATTRIBUTES if name not in scores]):
        raise Refusal(f"Give all five attributes, or none. Missing: {', '.join(missing)}.")
    return Attributes(**scores) if scores else None


def roll_attributes(dice_for: Callable[[str], Dice]) -> tuple[Attributes, tuple[int, ...]]:
    """Roll 3d6 for each attribute in order, and return the scores and the faces."""
    threes = [[dice_for(f"{name}, die {n} of 3").roll(6) for n in (1, 2, 3)] for name in ATTRIBUTES]
    return Attributes(*map(sum, threes)), tuple(face for three in threes for face in three)


class Check(Value, tag="test", tag_field="is"):
    """A check is a test of one attribute, at its present score."""

    attribute: str
    score: int
    difficulty: int = AVERAGE
    aids: int = 0
    complications: int = 0
    close_calls: bool = False

    sides: ClassVar[int] = 20

    @property
    def modifier(self) -> int:
        return self.score - 10

    @property
    def target(self) -> int:
        return self.difficulty + self.complications

    @property
    def words(self) -> str:
        """Say what is rolled, as in `d20 +2 dex vs 15`."""
        return f"d20 {self._additions()} vs {self._target_words()}"

    def why_words(self, why: Sequence[str]) -> str:
        return "; ".join(why)

    def sum_words(self, total: int, *, opposed: bool) -> str:
        added = f" {self._additions()} = {total}"
        if not opposed:
            return f"{added} vs {self._target_words()}"
        return f"{added} -{self.complications} complication" if self.complications else added

    def cast(self, dice: Dice) -> RollResult:
        face = dice.roll(20)
        total = face + self.modifier + self.aids
        return RollResult(self.outcome_at(total - self.target), total, (face,))

    def odds(self) -> Odds:
        return ladder_odds(chances(lambda dice: self.cast(dice).outcome))

    def outcome_at(self, margin: int) -> Outcome:
        """Read a margin on the ladder."""
        if abs(margin) >= DECISIVE:
            return Outcome.YES_AND if margin > 0 else Outcome.NO_AND
        if self.close_calls and -2 <= margin <= 1:
            return Outcome.YES_BUT if margin >= 0 else Outcome.NO_BUT
        return Outcome.YES if margin >= 0 else Outcome.NO

    def _additions(self) -> str:
        aids = f" +{self.aids} aid" if self.aids else ""
        return f"{self.modifier:+} {self.attribute[:3]}{aids}"

    def _target_words(self) -> str:
        harder = f" +{self.complications} complication" if self.complications else ""
        return f"{self.difficulty}{harder}"
