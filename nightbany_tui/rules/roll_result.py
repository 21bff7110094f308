"""How the dice fell on one roll."""

from nightbany_tui.rules.ladder import Outcome
from nightbany_tui.support.value import Value


class RollResult(Value):
    outcome: Outcome
    total: int = 0
    faces: tuple[int, ...] = ()
    kept: int = 0  # This and `rerolled` are places in `faces`.
    rerolled: tuple[int, ...] = ()

    @property
    def in_play(self) -> list[int]:
        """Return the places of the faces that weren't rerolled."""
        return [place for place in range(len(self.faces)) if place not in self.rerolled]

    @property
    def standing(self) -> list[int]:
        return [self.faces[place] for place in self.in_play]
