"""Foundry VTT's RollTable exports, from version 0.6 on."""

import html
import re
from typing import Any

import msgspec

from nightbany_tui.tables.die import dice_in
from nightbany_tui.tables.draft import Draft, Drafts, Entry
from nightbany_tui.tables.keys import Key, read_key

_BREAK = re.compile(r"</?(?:p|br|div|li|ul|ol|h\d|tr|td|th|hr)\b[^<>]*+>", re.IGNORECASE)
_TAG = re.compile(r"</?(?:a|b|i|u|s|em|strong|span|img|table|tbody|thead|su[bp])\b[^<>]*+>")
_LINK = re.compile(r"@(\w++\[[^\[\]]*+\])\{([^{}]*+)\}")
_INLINE_ROLL = re.compile(r"\[\[/\w++ ([^\[\]#]++)[^\[\]]*+\]\](?:\{[^{}]*+\})?")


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
        name, description = _words(self.name or self.text or ""), _words(self.description or "")
        target = self.document_uuid or self.document_collection or self.collection or ""
        if name and ("RollTable" in target or target.lower().endswith("tables")):
            return f"[[{name}]]"
        return ": ".join(dict.fromkeys(filter(None, (name, description)))) or target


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
    # Foundry draws every result that has the rolled range.
    ranged: dict[Key, list[str]] = {}
    weighed = []
    for result in table.results:
        words = result.words()
        ranged.setdefault(result.key(), []).append(words)
        weighed.append(Entry(0, (), [words], result.weight))
        yield None
    notes = [f"“{words[:40]}” is left out: it has no range." for words in ranged.pop((), [])[:10]]
    entries = [Entry(0, key, ["; ".join(texts)]) for key, texts in ranged.items()]
    if not entries:
        yield Draft(weighed, table.name)
        return
    formula = (table.formula or "").replace(" ", "")
    die = next(iter(dice_in(formula)), "")
    if formula and not re.fullmatch(r"[-+\dd%khl]+", formula.lower()):
        notes.append(f"The formula “{formula[:40]}” is only partly understood.")
    yield Draft(entries, table.name, die, notes=notes)


def _words(markup: str) -> str:
    text = html.unescape(_TAG.sub("", _BREAK.sub(" ", markup)))
    text = _LINK.sub(lambda link: f"[[{link[2]}]]" if "RollTable" in link[1] else link[2], text)
    return _INLINE_ROLL.sub(lambda roll: f"[[{roll[1].strip()}]]", text).strip()
