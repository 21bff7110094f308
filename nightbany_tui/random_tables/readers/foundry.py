"""Foundry VTT's RollTable exports, from version 0.6 on."""

import re
from typing import Any

import msgspec

from nightbany_tui.random_tables.draft import Draft, DraftRow, Drafts
from nightbany_tui.random_tables.model import Method
from nightbany_tui.random_tables.readers.foundry_text import document_name, formula_of, plain_words
from nightbany_tui.random_tables.row_ranges import Key, read_key
from nightbany_tui.random_tables.table_die import dice_in, read_dice

_DATA = re.compile(r"@[\w.-]+")


class _Result(msgspec.Struct, rename="camel"):
    range: list[int | None] | None = None
    weight: float | None = None
    text: str | None = None  # Split into a name and a description in version 13.
    name: str | None = None
    description: str | None = None
    collection: str | None = None
    document_collection: str | None = None
    document_uuid: str | None = None

    def key(self) -> Key:
        return read_key(" to ".join(map(str, self.range or ())))

    def words(self) -> str:
        name = plain_words(self.name or self.text or "")
        description = plain_words(self.description or "")
        target = self.document_uuid or self.document_collection or self.collection or ""
        if name and ("RollTable" in target or target.lower().endswith("tables")):
            return f"[[{name}|{name}]]"  # If that table wasn't exported too, its name is left.
        return ": ".join(dict.fromkeys(filter(None, (name, description)))) or document_name(target)


class _RollTable(msgspec.Struct):
    results: list[_Result]
    name: str = ""
    formula: str | None = None


def is_table(value: dict[str, Any]) -> bool:
    results = value.get("results")
    if not isinstance(results, list):
        return False
    return "formula" in value or any(isinstance(each, dict) and "range" in each for each in results)


def read_table(value: dict[str, Any]) -> Drafts:
    table = msgspec.convert(value, _RollTable, strict=False)
    ranged: dict[Key, list[str]] = {}
    weighed = []
    for result in table.results:
        words = result.words()
        ranged.setdefault(result.key(), []).append(words)
        weighed.append(DraftRow(0, (), [words], result.weight))
        yield None
    notes = [f"“{words[:40]}” is left out: it has no range." for words in ranged.pop((), [])[:10]]
    rows = [DraftRow(0, key, ["; ".join(texts)]) for key, texts in ranged.items()]
    if not rows:
        yield Draft(weighed, table.name, has_own_name=True)
        return
    # A table has no character to take data from, and Foundry counts what is missing as 0.
    formula = _DATA.sub("0", formula_of(table.formula or ""))
    if "@" in (table.formula or ""):
        notes.append("What its formula takes from a character counts as 0. Add it as a modifier.")
    die = dice_in(f"dice:{formula}")[0] if read_dice(formula) else ""
    draft = Draft(rows, table.name, die, notes=notes, has_own_name=True, method=Method.EVERY_ROW)
    if formula and not die and not formula.isdigit():
        draft = draft._replace(problem=(0, f"Its formula, “{formula[:40]}”, can't be rolled."))
    yield draft
