"""Reading a roll's own faces again, for dice that may now be more, fewer or of another kind."""

from collections.abc import Sequence

from msgspec.structs import replace

from nightbany_tui.engine.model.events import Rolled
from nightbany_tui.rules.bany import Pool
from nightbany_tui.rules.dice import Dice, TypedDice
from nightbany_tui.rules.roll_methods import RollMethod, contest
from nightbany_tui.rules.roll_result import RollResult

Faces = tuple[int, ...]


def reread(results: Sequence[Rolled], planned: Rolled, fresh: Dice, *, misread: bool) -> Rolled:
    """Give `planned` the faces of a roll's `results`, and `fresh` ones where those run out.

    If they were `misread`, all are fresh. A reroll that was bought for the roll is made again.
    """
    last = results[-1]

    def dice(faces: Faces, was: RollMethod, way: RollMethod) -> Dice:
        return TypedDice(faces if was.sides == way.sides and not misread else (), fresh)

    mine = dice(_first_faces(results), last.way, planned.way)
    if rival := planned.against:
        was = last.against if last.against and last.against.who == rival.who else None
        casts = [*(theirs for _, theirs in was.ties), was.cast] if was else []
        their_dice = dice(_joined(casts), (was or rival).way, rival.way)
        outcome, (*ties, (cast, theirs)) = contest(planned.way, rival.way, mine, their_dice)
        planned = replace(planned, against=replace(rival, cast=theirs, ties=tuple(ties)))
        return planned.with_result(replace(cast, outcome=outcome))
    cast = planned.way.cast(mine)
    if isinstance(planned.way, Pool) and isinstance(last.way, Pool) and not last.against:
        bought = last.faces[len(_own_faces(last)) :]
        again = dice(bought, last.way, planned.way)
        if bought and last.willed and not last.approach.spend:
            cast = planned.way.reroll_lowest(cast, again)
            bought = bought[len(Pool(rerolls=last.way.rerolls).cast(TypedDice(bought)).faces) :]
        if bought:  # By a teammate.
            cast = planned.way.reroll_all(cast, again)
    return planned.with_result(cast)


def _first_faces(results: Sequence[Rolled]) -> Faces:
    """Return a roller's faces, with any that a correction set aside, so none is rolled twice."""
    known: Faces = ()
    for result in results:
        if result.way.sides == results[-1].way.sides:
            faces = _own_faces(result)
            known = known if known[: len(faces)] == faces else faces
    return known


def _own_faces(roll: Rolled) -> Faces:
    """Return what the roller threw, without the faces of a reroll that was bought afterwards."""
    if roll.against:
        return _joined([*(mine for mine, _ in roll.against.ties), roll.cast])
    return roll.way.cast(TypedDice(roll.faces)).faces


def _joined(casts: Sequence[RollResult]) -> Faces:
    return tuple(face for cast in casts for face in cast.faces)
