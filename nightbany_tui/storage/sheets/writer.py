"""Character sheets as TOML that a person could have written."""

from collections.abc import Iterable, Mapping
from typing import Any

import tomli_w
from msgspec.structs import asdict

from nightbany_tui.engine.model.state import State
from nightbany_tui.engine.model.things import WILLPOWER, Character, Counter, Trait, TraitKind
from nightbany_tui.rules.clock import span_words
from nightbany_tui.rules.conditions.body import Condition
from nightbany_tui.rules.conditions.definitions import Ailment, built_in, penalty_words
from nightbany_tui.support.text import fold

TomlTable = dict[str, Any]

TRAIT_KEYS: dict[str, TraitKind] = {
    "attributes": "attr",
    "skills": "skill",
    "items": "item",
    "flaws": "flaw",
    "burdens": "burden",
}


def write_sheets(state: State, characters: Iterable[Character]) -> str:
    tables = (_sheet_table(state, each) for each in characters)
    return "\n".join("[[character]]\n" + _lines(table) for table in tables)


def _sheet_table(state: State, character: Character) -> TomlTable:
    table = _changed(character, "concept", "tier", "alive", "retired")
    table |= character.scores
    for key, kind in TRAIT_KEYS.items():
        traits = (each for each in character.traits if each.kind == kind)
        table[key] = [_brief(_changed(each, "reroll", "out", "advances")) for each in traits]
    table["counters"] = {each.name: _amount(each) for each in character.counters}
    table["conditions"] = list(map(_condition_table, state.body(character.id).conditions))
    return {key: each for key, each in table.items() if each not in ([], {})}


def _amount(counter: Counter) -> int | str:
    limited = counter.most or fold(counter.name) == WILLPOWER
    return f"{counter.value}/{counter.most}" if limited else counter.value


def _condition_table(condition: Condition) -> TomlTable | str:
    """Write a condition, with its definition unless it is built in, to mean the same anywhere."""
    own = {} if condition.ailment in built_in() else ailment_table(condition.ailment)
    return _brief(_changed(condition, "stacks", "cause", "hazard") | own)


def ailment_table(ailment: Ailment) -> TomlTable:
    table = _changed(ailment, "about", "wound", "house")
    table["penalties"] = penalty_words(ailment.penalties)
    table |= {"heal": str(ailment.recovery)} if ailment.recovery else {}
    return table | ({"lasts": span_words(ailment.lasts)} if ailment.lasts else {})


def _changed(thing: Character | Trait | Condition | Ailment, *fields: str) -> TomlTable:
    """Return a thing's name, and those of `fields` that aren't at their defaults."""
    defaults = thing.__struct_defaults__
    usual = dict(zip(thing.__struct_fields__[-len(defaults) :], defaults, strict=True))
    values = asdict(thing)
    return {"name": thing.name} | {key: values[key] for key in fields if values[key] != usual[key]}


def _brief(table: TomlTable) -> TomlTable | str:
    return table if len(table) > 1 else str(table["name"])


def _lines(table: Mapping[str, object]) -> str:
    """Write one line for each key, as a person would. tomli-w gives one for each item."""
    return "".join(f"{_pair(key, each)}\n" for key, each in table.items())


def _pair(key: str, value: object) -> str:
    return tomli_w.dumps({key: 0}).removesuffix("0\n") + _inline(value)


def _inline(value: object) -> str:
    if isinstance(value, dict):
        return "{ " + ", ".join(_pair(key, each) for key, each in value.items()) + " }"
    if isinstance(value, list | tuple):
        return "[" + ", ".join(map(_inline, value)) + "]"
    return tomli_w.dumps({"v": value}).removeprefix("v = ").removesuffix("\n")
