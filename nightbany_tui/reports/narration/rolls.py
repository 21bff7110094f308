"""Dice, and the reasons for them, in words."""

import re
from collections.abc import Sequence

from nightbany_tui.engine.model.events import Rolled, Tested, Threw
from nightbany_tui.engine.model.things import Stakes
from nightbany_tui.reports.narration.spans import Line, Span, dim, joined, named, verdict
from nightbany_tui.rules.bany import Pool
from nightbany_tui.rules.ladder import Outcome
from nightbany_tui.rules.nightsky import Check
from nightbany_tui.rules.roll_methods import RollMethod
from nightbany_tui.rules.roll_result import RollResult

_NUMBERS = ("", "one", "two", "three", "four", "five")
_MOST_FACES = 40


def way_words(way: RollMethod) -> str:
    """Which dice: `the better of two dice +1`, `d20 +2 dex vs 15`."""
    if isinstance(way, Check):
        return f"d20 {_additions(way)} vs {_target(way)}"
    if not isinstance(way, Pool):
        return "no roll"
    if way.dice == 1:
        dice = "one die"
    else:
        kept = (("better", "best"), ("worse", "worst"))[way.worse][way.dice > 2]
        dice = f"the {kept} of {_NUMBERS[way.dice]} dice"
    return f"{dice} {way.modifier:+}" if way.modifier else dice


def why_words(way: RollMethod, why: Sequence[str]) -> str:
    if isinstance(way, Pool):
        return re.sub(r"^([+·] |- (?=disadvantage))", "", " ".join(why))
    return "; ".join(why)


def cast_words(
    way: RollMethod, cast: RollResult, why: Sequence[str], *, opposed: bool = False
) -> list[Span]:
    """The faces, the kept one in brackets, then the sum and the reasons."""
    line = joined(([_face(cast, place)] for place in range(len(cast.faces))), " ")
    if isinstance(way, Check):
        line.append(Span(f" {_additions(way)} = {cast.total}"))
        if not opposed:
            line += [Span(f" vs {_target(way)}"), dim(f", margin {cast.total - way.target:+}")]
        elif way.complications:
            line.append(Span(f" -{way.complications} complication"))
    elif isinstance(way, Pool) and way.modifier:
        line.append(Span(f" {way.modifier:+} = {cast.total}"))
        why = [each for each in why if each != f"{way.modifier:+}"]
    return joined([line, [dim(why_words(way, why))] if why else []])


def roll_words(roll: Rolled, rival: str) -> list[Span]:
    parts: list[Line] = [cast_words(roll.way, roll.cast, roll.why, opposed=bool(roll.against))]
    if against := roll.against:
        theirs = cast_words(against.way, against.cast, against.why, opposed=True)
        parts.append([Span("against "), named(rival), Span(" "), *theirs])
        if against.ties:
            parts.append([dim("after a tie" if len(against.ties) == 1 else "after ties")])
    if roll.exceptional:
        parts.append([Span("exceptional", "good")])
    if roll.amended:
        parts.append([Span(roll.amended, "warn")])
    if roll.outmatched:
        parts.append([Span("too great for one roll to finish", "warn")])
    return joined(parts)


def stakes_words(stakes: Stakes) -> list[Span]:
    lines = zip(Outcome, stakes, strict=False)
    return joined([verdict(outcome), Span(f": {text}")] for outcome, text in lines if text)


def all_faces(roll: Rolled) -> list[int]:
    """Every face that was thrown, in order."""
    if roll.against is None:
        return list(roll.faces)
    bouts = [*roll.against.ties, (roll.cast, roll.against.cast)]
    return [face for bout in bouts for cast in bout for face in cast.faces]


def throw_words(threw: Threw) -> list[Span]:
    fudge = "dF" in threw.notation
    faces = [
        Span(f"{face:+}" if fudge and face else str(face), "dropped")
        if place in threw.dropped
        else Span(f"[{face:+}]" if fudge and face else f"[{face}]", "die")
        for place, face in enumerate(threw.faces[:_MOST_FACES])
    ]
    line = joined(([face] for face in faces), " ")
    if (more := len(threw.faces) - _MOST_FACES) > 0:
        line.append(dim(f" and {more} more"))
    return line


def total_words(threw: Threw) -> list[Span]:
    """Give the total of free dice, and whether it met its target."""
    line = [dim(" = "), Span(str(threw.total), "total")]
    return line if threw.passed is None else [*line, passed_word(threw.passed)]


def passed_word(passed: bool) -> Span:
    return Span(" passed", "good") if passed else Span(" failed", "bad")


def trial_words(test: Tested) -> list[Span]:
    line = [Span(f"[{test.face}]", "die")]
    if test.attribute:
        line.append(Span(f" {test.total - test.face:+} {test.attribute[:3]} = {test.total}"))
    return [*line, Span(f" vs {test.target}"), passed_word(test.passed)]


def _face(cast: RollResult, place: int) -> Span:
    if place == cast.kept:
        return Span(f"[{cast.faces[place]}]", "die")
    return Span(f"{cast.faces[place]}{'↻' * (place in cast.rerolled)}", "dropped")


def _additions(check: Check) -> str:
    aids = f" +{check.aids} aid" if check.aids else ""
    return f"{check.modifier:+} {check.attribute[:3]}{aids}"


def _target(check: Check) -> str:
    harder = f" +{check.complications} complication" if check.complications else ""
    return f"{check.difficulty}{harder}"
