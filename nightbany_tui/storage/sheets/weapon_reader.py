"""A weapon, read from TOML that a person wrote."""

from collections.abc import Callable, Mapping
from typing import Any

from nightbany_tui.engine.language.attack_terms import FLAGS, LONGEST_RANGE
from nightbany_tui.rules.combat.weapons import Weapon
from nightbany_tui.rules.conditions.definitions import Ailment, Hazard
from nightbany_tui.storage.sheets import toml_values as toml
from nightbany_tui.support.refusal import Refusal
from nightbany_tui.support.text import fold, read_name

_KEYS = toml.spellings(
    "name", "about description", "house", "blow", "shot throw", "increment range", "fragile"
)


def read_weapon(value: object, known: Mapping[str, Ailment | Hazard]) -> Weapon:
    """Read a `[[weapon]]` table, whose wounds must be among the `known` conditions."""
    readers: dict[str, Callable[[object], Any]] = {
        "name": lambda each: read_name(toml.text(each)),
        "about": toml.text,
        "increment": lambda each: toml.number(each, 1, LONGEST_RANGE),
        **dict.fromkeys(("house", "fragile"), toml.flag),
        **dict.fromkeys(("blow", "shot"), lambda each: _wounds(each, known)),
    }
    fields = {}
    for key, each in toml.named(value, _KEYS).items():
        with toml.within(key):
            fields[key] = readers[key](each)
    weapon = Weapon(**fields)
    if fold(weapon.name) in FLAGS:
        raise Refusal("That is one of an attack's terms. Give the weapon another name.")
    if not (weapon.blow or weapon.shot):
        raise Refusal('A weapon needs a blow or a shot, as in blow = "Slashed, Maimed".')
    if bool(weapon.shot) != bool(weapon.increment):
        raise Refusal('A shot and an increment go together: shot = "Pierced", increment = 10.')
    return weapon


def _wounds(value: object, known: Mapping[str, Ailment | Hazard]) -> tuple[str, ...]:
    names = []
    for name in map(toml.text, toml.items(value, 2)):
        if not isinstance(wound := known.get(fold(name)), Ailment):
            raise Refusal(f"“{name}” isn't a known condition.")
        names.append(wound.name)
    return tuple(names)
