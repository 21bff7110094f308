"""Character sheets, conditions and hazards, read from TOML that a person wrote."""

from typing import Any, NamedTuple, get_args

from msgspec.structs import replace

from nightbany_tui.engine.language.names import pick_word
from nightbany_tui.engine.model.state import State
from nightbany_tui.engine.model.things import WILLPOWER, Character, Counter, Trait, TraitKind
from nightbany_tui.engine.play import harm
from nightbany_tui.engine.play.checks import check_free
from nightbany_tui.engine.play.counters import MOST_COUNTERS
from nightbany_tui.engine.play.sheet_checks import MOST_CHARACTERS, MOST_TRAITS
from nightbany_tui.rules.combat.weapons import Weapon
from nightbany_tui.rules.conditions.body import Condition
from nightbany_tui.rules.conditions.definitions import Ailment, Hazard, Wound, read_definitions
from nightbany_tui.rules.nightsky import ATTRIBUTES, Attributes, given_attributes
from nightbany_tui.rules.roll_methods import TOP_TIER
from nightbany_tui.storage.sheets import toml_values as toml
from nightbany_tui.storage.sheets.toml_values import spellings, within
from nightbany_tui.storage.sheets.weapon_reader import read_weapon
from nightbany_tui.storage.sheets.writer import TRAIT_KEYS, TomlTable, ailment_table
from nightbany_tui.support.refusal import Refusal
from nightbany_tui.support.text import fold, read_name

MOST_DEFINITIONS = 200

Known = dict[str, Ailment | Hazard]

_FILE = spellings(
    "character characters pc pcs", "condition conditions", "hazard hazards", "weapon weapons"
)
_SCORES = spellings(*(f"{name} {name[:3]}" for name in ATTRIBUTES))
_SHEET = _SCORES | spellings(
    "name",
    "concept",
    "attributes attribute attr attrs",
    "skills skill",
    "items item gear equipment powers",
    "flaws flaw",
    "burdens burden",
    "counters counter",
    "conditions condition",
    "willpower",
    "tier",
    "alive",
    "retired",
)
_TRAIT = spellings("name", "reroll", "out", "advances advance")
_COUNTER = spellings("name", "value amount", "most max")
_COMMON = spellings("name", "about description", "house")
_AILMENT = _COMMON | spellings("penalties penalty", "heal recovery", "lasts duration", "wound")
_HAZARD = _COMMON | spellings("test", "gives")
_HELD = spellings("stacks", "cause", "hazard")


class CharacterSheet(NamedTuple):
    """A character and their conditions, none of which has an id yet."""

    character: Character
    conditions: list[Condition]


class SheetFile(NamedTuple):
    definitions: list[Ailment | Hazard]
    sheets: list[CharacterSheet]
    weapons: list[Weapon]


def read_sheets(document: TomlTable, state: State) -> SheetFile:
    parts = _parts(document)
    known = harm.definitions(state)
    definitions: list[Ailment | Hazard] = []
    for kind in ("condition", "hazard"):
        for place, table in _tables(parts, kind, MOST_DEFINITIONS):
            with within(place):
                new = _definition(kind, table, known)
                check_free(new.name, (each.name for each in definitions), "a definition")
                if type(known.get(fold(new.name), new)) is not type(new):
                    raise Refusal("A condition and a hazard can't share a name.")
            definitions.append(new)
            known[fold(new.name)] = new
    weapons: list[Weapon] = []
    for place, table in _tables(parts, "weapon", MOST_DEFINITIONS):
        with within(place):
            weapon = read_weapon(table, known)
            check_free(weapon.name, (each.name for each in weapons), "a weapon")
        weapons.append(weapon)
    sheets = []
    for place, table in _tables(parts, "character", MOST_CHARACTERS):
        with within(place):
            sheets.append(_sheet(toml.named(table, _SHEET), known, state.rules.willpower))
    if not (definitions or sheets or weapons):
        raise Refusal("It holds no characters, conditions, hazards or weapons.")
    return SheetFile(definitions, sheets, weapons)


def _parts(document: TomlTable) -> TomlTable:
    """Sort a file into characters, conditions and hazards. One sheet may have no header."""
    if "format" in document:
        raise Refusal("It has a format number, so it is a campaign's save, and not a sheet.")
    if not any(fold(key) in _SHEET and fold(key) not in _FILE for key in document):
        return toml.keyed(document, _FILE)

    def own(key: str) -> bool:
        if fold(key) == "condition":  # Under a [[condition]] header, it is a definition.
            listed = toml.items(document[key], MOST_DEFINITIONS)
            return not any(isinstance(each, dict) for each in listed)
        return fold(key) in _SHEET or fold(key) not in _FILE

    parts = toml.keyed({key: each for key, each in document.items() if not own(key)}, _FILE)
    sheet = {key: each for key, each in document.items() if own(key)}
    others = [table for _, table in _tables(parts, "character", MOST_CHARACTERS)]
    return parts | {"character": [sheet, *others]}


def _tables(parts: TomlTable, kind: str, most: int) -> list[tuple[str, Any]]:
    """Return each TOML table of a kind, with what to call it in a refusal."""
    with within(kind):
        tables = toml.items(_by_name(parts.get(kind, [])), most)
    places = []
    for number, table in enumerate(tables, 1):
        pairs = table.items() if isinstance(table, dict) else ()
        names = [value for key, value in pairs if fold(key) == "name"]
        with within(f"{kind} {number}: name"):
            places.append((read_name(toml.text(names[0])) if names else f"{kind} {number}", table))
    return places


def _by_name(value: Any) -> Any:
    """Turn `[character.Kit]` into a list of TOML tables with names, and leave other values be."""
    if isinstance(value, dict) and all(isinstance(each, dict) for each in value.values()):
        return [{"name": name, **table} for name, table in value.items()]
    return value


def _definition(kind: str, value: object, known: Known) -> Ailment | Hazard:
    table = toml.named(value, _AILMENT if kind == "condition" else _HAZARD)
    if kind == "hazard" and not {"test", "gives"} <= table.keys():
        raise Refusal('A hazard needs both test = "vit,10,1h" and gives = "Weakened".')
    plain: TomlTable = {}
    for key, each in table.items():
        with within(key):
            plain[key] = toml.flag(each) if key == "house" else _phrase(each)
            if key == "wound":
                plain[key] = pick_word(plain[key], get_args(Wound), "kind of wound")
    return read_definitions({kind: [plain]}, known.values())[0]


def _phrase(value: object) -> str:
    """Return a value as text, joining any pieces: `["vit", 10, "1h"]`, or `{ dex = -2 }`."""
    if isinstance(value, dict):
        return " ".join(f"{key}{toml.number(each, -99, 99):+}" for key, each in value.items())
    return " ".join(map(toml.text, value)) if isinstance(value, list) else toml.text(value)


def _sheet(table: TomlTable, known: Known, willpower: int) -> CharacterSheet:
    scores = table.get("attributes")
    if isinstance(scores, dict) and any(fold(key) in _SCORES for key in scores):
        rest = {key: each for key, each in table.items() if key != "attributes"}
        with within("attributes"):
            scores = toml.keyed(scores, _SCORES)
        if twice := sorted(scores.keys() & rest.keys()):
            raise Refusal(f"{twice[0]} is given twice.")
        table = rest | scores
    name, base = read_name(toml.text(table["name"])), _base(table)
    character = Character(0, name, base=base, game="nightsky" if base else "bany")
    conditions = []
    for key, value in table.items():
        with within(key):
            if key in TRAIT_KEYS:
                traits = (_trait(each, TRAIT_KEYS[key]) for each in toml.items(value, MOST_TRAITS))
                character = replace(character, traits=(*character.traits, *traits))
            elif key in ("counters", WILLPOWER):
                given = {WILLPOWER: value} if key == WILLPOWER else value
                character = _with_counters(character, given, willpower)
            elif key == "conditions":
                held = toml.items(value, harm.MOST_CONDITIONS)
                conditions = [_condition(each, character, known) for each in held]
            elif key == "concept":
                character = replace(character, concept=toml.text(value))
            elif key == "tier":
                character = replace(character, tier=toml.number(value, -TOP_TIER, TOP_TIER))
            elif key in ("alive", "retired"):
                character = replace(character, **{key: toml.flag(value)})
    return CharacterSheet(character, conditions)


def _base(table: TomlTable) -> Attributes | None:
    scores = {}
    for name in (each for each in ATTRIBUTES if each in table):
        with within(name):
            scores[name] = toml.number(table[name], 0, 99)
    return given_attributes(scores)


def _trait(value: object, kind: TraitKind) -> Trait:
    table = toml.named(value, _TRAIT)
    name = read_name(toml.text(table["name"]))
    with within(name):
        if (reroll := toml.number(table.get("reroll", 0), 0, 6)) not in (0, 1, 6):
            raise Refusal("A reroll is of 1s or of 6s.")
        advances = table.get("advances", [])
        # An advance is a sentence, so its commas are its own.
        advances = toml.items([advances] if isinstance(advances, str) else advances, MOST_TRAITS)
        out = toml.flag(table.get("out", False))
        return Trait(name, kind, reroll, out, tuple(map(toml.text, advances)))


def _with_counters(character: Character, value: object, willpower: int) -> Character:
    if isinstance(value, dict):
        value = [
            {"name": name, **(each if isinstance(each, dict) else {"value": each})}
            for name, each in value.items()
        ]
    counters = list(character.counters)
    for each in toml.items(value, MOST_COUNTERS - len(counters)):
        table = toml.named(each, _COUNTER)
        name = read_name(toml.text(table["name"]))
        check_free(name, (other.name for other in counters), "a counter")
        with within(name):
            counters.append(_counter(name, table, willpower if fold(name) == WILLPOWER else 0))
    return replace(character, counters=tuple(counters))


def _counter(name: str, table: TomlTable, usual_most: int) -> Counter:
    value, most = table.get("value", table.get("most")), table.get("most", usual_most)
    if value is None:
        raise Refusal("It needs an amount, as in counters = { coin = 5 }.")
    if isinstance(value, str) and "/" in value and "most" not in table:
        value, most = value.split("/", 1)
    return Counter(name, toml.number(value, 0, 999_999_999), toml.number(most, 0, 999_999_999))


def _condition(value: object, who: Character, known: Known) -> Condition:
    """Read a condition. As with /hurt, a known name without penalties brings its definition."""
    table = toml.named(value, _AILMENT | _HELD)
    name = read_name(toml.text(table["name"]))
    effects = {key: each for key, each in table.items() if key not in _HELD}
    if "penalties" not in table:
        ailments = {key: each for key, each in known.items() if isinstance(each, Ailment)}
        if usual := ailments.get(fold(name)):
            effects = ailment_table(usual) | effects | {"name": usual.name}
        elif len(effects) == 1:
            remedy = f'For a new one, write {{ name = "{name}", penalties = "dex-2" }}.'
            harm.check_bare_wound(name, [who], ailments.values(), remedy)
    with within(name):
        ailment = _definition("condition", effects, {})
        assert isinstance(ailment, Ailment)
        cause, hazard = toml.text(table.get("cause", "")), toml.text(table.get("hazard", ""))
        stacks = toml.number(table.get("stacks", 1), 1, 9999)
        return Condition(0, 0, ailment, 0, 0, stacks, cause, hazard)
