"""One row a roll, for a spreadsheet. An amended roll has one row, with its last result."""

import csv
import io
from functools import lru_cache

from nightbany_tui.engine.model.events import (
    Began,
    Drew,
    Entry,
    Event,
    Rolled,
    Tested,
    Threw,
    Waited,
)
from nightbany_tui.reports.exports.excerpt import Excerpt
from nightbany_tui.reports.narration.narrator import Narrator
from nightbany_tui.reports.narration.rolls import all_faces
from nightbany_tui.rules.ladder import success
from nightbany_tui.rules.nightsky import Check
from nightbany_tui.rules.roll_methods import RollMethod, odds_of

_WHEN = ("entry", "played", "session", "scene", "clock")
_WHAT = ("kind", "who", "question", "toward", "against", "dice", "why", "faces", "total", "target")
COLUMNS = (*_WHEN, *_WHAT, "outcome", "chance", "amended")

# A spreadsheet would run a cell that starts with one of these.
_FORMULA = tuple("=+-@＝＋－＠")

CsvRow = dict[str, object]


def write(excerpt: Excerpt) -> str:
    moment = excerpt.narrator.history.state.moment
    minute, chapter = excerpt.before.minute, {"session": 0, "scene": 0}
    rows: list[CsvRow] = []
    by_roll: dict[int, CsvRow] = {}
    for entry in excerpt.entries:
        names = excerpt.narrator.at(entry.number)
        for event in entry.events:
            if isinstance(event, Waited):
                minute = event.after
            elif isinstance(event, Began):
                chapter |= {"scene": 0, event.kind: event.number}
            elif isinstance(event, Rolled) and event.id in by_roll:
                row = by_roll[event.id]
                row.update(_roll(names, event, entry), question=row["question"], kind=row["kind"])
            elif row := _row(names, event, entry):
                clock = moment(event.minute if isinstance(event, Tested) else minute)
                played = entry.at.isoformat(timespec="seconds") if entry.at else ""
                row.update(chapter, entry=entry.number, played=played, clock=clock)
                if names.is_secret(event, entry):
                    row["kind"] = f"secret {row['kind']}"
                rows.append(row)
                if isinstance(event, Rolled):
                    by_roll[event.id] = row
    text = io.StringIO()
    cells = (map(row.get, COLUMNS) for row in rows)
    csv.writer(text, lineterminator="\n").writerows([COLUMNS, *cells])
    return text.getvalue()


def _row(names: Narrator, event: Event, entry: Entry) -> CsvRow:
    match event:
        case Rolled():
            return _roll(names, event, entry)
        case Tested():
            modifier = f"{event.total - event.face:+} {event.attribute[:3]}"
            return {
                "kind": "hazard" if event.hazard else "recovery",
                "who": _text(names.name(event.who)),
                "question": _text(event.name),
                "dice": f"d20 {modifier}" if event.attribute else "one die",
                "faces": event.face,
                "total": event.total,
                "target": event.target,
                "outcome": "passed" if event.passed else "failed",
            }
        case Threw() if not names.history.is_corrected(event, entry):
            return {
                "kind": "dice",
                "question": _text(event.label),
                "dice": _text(event.notation),
                "faces": _text(" ".join(map(str, event.faces))),
                "total": event.total,
                "outcome": {True: "passed", False: "failed", None: ""}[event.passed],
                "amended": "corrected" if event.corrects else "",
            }
        case Drew() if event.die:
            return {
                "kind": "table",
                "question": _text(event.source),
                "dice": _text(event.die),
                "total": event.total,
                "outcome": _text(event.text),
            }
    return {}


def _roll(names: Narrator, roll: Rolled, entry: Entry) -> CsvRow:
    rival, attack = roll.against, roll.approach.attack
    other = (attack.by if roll.who == attack.target else attack.target) if attack else 0
    return {
        "kind": "roll" if roll.who else "oracle",
        "who": _text(names.name(roll.who)) if roll.who else "",
        "question": _text(names.history.state.wording(entry)),
        "toward": _text(names.name(roll.toward)) if roll.toward else "",
        "against": _text(names.name(rival.who if rival else other)) if rival or other else "",
        "dice": roll.way.words,
        "why": _text(roll.way.why_words(roll.why)),
        "faces": " ".join(map(str, all_faces(roll))),
        "total": roll.total if roll.faces else "",
        "target": roll.way.target if isinstance(roll.way, Check) and not rival else "",
        "outcome": roll.outcome.slug,
        "chance": _chance(roll.way, rival.way if rival else None) if roll.faces else "",
        "amended": roll.amended,
    }


@lru_cache(maxsize=4096)
def _chance(mine: RollMethod, theirs: RollMethod | None) -> float:
    return round(float(success(odds_of(mine, theirs))), 4)


def _text(text: str) -> str:
    return f"'{text}" if text.lstrip().startswith(_FORMULA) else text
