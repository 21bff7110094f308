"""Datasworn's oracles, in its JSON formats 0.0.10 and 0.1."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any

import msgspec

from nightbany_tui.random_tables.draft import Draft, DraftRow, Drafts
from nightbany_tui.random_tables.model import Method
from nightbany_tui.random_tables.names import unique
from nightbany_tui.random_tables.readers.markdown_inline import strip_markup
from nightbany_tui.random_tables.row_ranges import read_key
from nightbany_tui.random_tables.table_die import dice_in

_LINK = re.compile(r"\[([^\[\]]*+)\]\([^()]*+\)")
_TEMPLATE = re.compile(r"\{\{\w++[:>]([^{}]*+)\}\}")
_MOST_REPEATS = 10
_OWN_DICE = "A further roll asks for other dice, but is made with those of its own table."


class _Range(msgspec.Struct):
    min: int | None = None
    max: int | None = None


class _FurtherRoll(msgspec.Struct):
    oracle: str | None = None  # None is the oracle itself.
    auto: bool = False
    number_of_rolls: int = 1
    duplicates: str = "reroll"
    dice: str | None = None


class _Row(_Range):
    roll: _Range | None = None
    text: str | None = None
    text2: str | None = None
    text3: str | None = None
    template: dict[str, Any] | None = None
    oracle_rolls: list[_FurtherRoll] | None = None


class Oracle(msgspec.Struct):
    rows: list[_Row]
    id: str = msgspec.field(name="_id", default="")
    dice: str = "1d100"
    names: tuple[str, ...] = ()  # Its collections' names, then its own.


def is_oracle(value: dict[str, Any]) -> bool:
    marked = "oracle_type" in value or value.get("type") == "oracle_rollable"
    return marked and isinstance(value.get("rows"), list)


def read_oracle(value: dict[str, Any], names: tuple[str, ...]) -> Oracle:
    return msgspec.convert({**value, "names": names}, Oracle, strict=False)


def link_oracles(oracles: Sequence[Oracle]) -> Drafts:
    """Name the oracles, and turn the links between them into references."""
    sharing = Counter(ending for oracle in oracles for ending in _endings(oracle))
    taken: Counter[str] = Counter()
    titles = []
    for oracle in oracles:
        # Dozens are called "Feature", so each takes as much of its path as sets it apart.
        names = next((each for each in _endings(oracle) if sharing[each] == 1), oracle.names)
        titles.append(unique(": ".join(names), taken))
        yield None
    by_id = {oracle.id: title for oracle, title in zip(oracles, titles, strict=True)}
    for oracle, title in zip(oracles, titles, strict=True):
        found_rows = []
        for row in oracle.rows:
            span = row.roll or row
            if key := read_key(f"{span.min} to {span.max}"):
                found_rows.append(DraftRow(0, key, _cells(row, title, by_id)))
            yield None
        die = next(iter(dice_in(oracle.dice)), "")
        further = [roll for row in oracle.rows for roll in row.oracle_rolls or () if roll.auto]
        repeats = any(roll.duplicates != "reroll" for roll in further)
        yield Draft(
            found_rows,
            title,
            die,
            aliases=[": ".join(oracle.names[-2:])],
            notes=[_OWN_DICE] if any(roll.dice for roll in further) else [],
            has_own_name=True,
            method=Method.FIRST_ROW if repeats else Method.NO_REPEATS,
        )


def _endings(oracle: Oracle) -> list[tuple[str, ...]]:
    return [oracle.names[-size:] for size in range(1, len(oracle.names) + 1)]


def _cells(row: _Row, title: str, by_id: Mapping[str, str]) -> list[str]:
    cells = []
    for field in ("text", "text2", "text3"):
        text = str((row.template or {}).get(field) or "")
        if not text or not all(target in by_id for target in _TEMPLATE.findall(text)):
            text = getattr(row, field) or ""
        text = _TEMPLATE.sub(lambda found: f"[[{by_id.get(found[1], found[1])}]]", text)
        cells.append(strip_markup(_LINK.sub(r"\1", text)))
    further = []
    for roll in row.oracle_rolls or ():
        name = by_id.get(roll.oracle) if roll.oracle else title
        target = f"[[{name}]]"
        if roll.auto and name and not any(target in cell for cell in cells):
            further += [target] * min(roll.number_of_rolls, _MOST_REPEATS)
    if further:
        cells[0] += f": {'; '.join(further)}"
    return cells
