"""The terms that only an attack has: its target, its weapon, and how it is made."""

import re
from collections.abc import Callable, Sequence
from typing import Any

from msgspec.structs import replace

from nightbany_tui.engine.language.names import (
    find_player,
    is_called,
    known_run,
    matching,
    matching_words,
    unknown,
)
from nightbany_tui.engine.language.refusals import Ambiguous, either
from nightbany_tui.engine.language.tokens import Word
from nightbany_tui.engine.model.state import State
from nightbany_tui.engine.model.things import Attack, Character
from nightbany_tui.engine.play.weapons import arms_of, is_broken, item_for, usual_weapon, weapons
from nightbany_tui.engine.systems import system_of
from nightbany_tui.rules.combat.attacks import HOLDS
from nightbany_tui.rules.combat.weapons import Weapon
from nightbany_tui.support.quoting import quote
from nightbany_tui.support.refusal import Refusal
from nightbany_tui.support.text import fold

FLAGS = ("reckless", "undefended", "unaware", "swung")
NUMBERS = ("range", "hold")
LONGEST_RANGE = 9_999

_CARRIED_OVER = ("range", "held", "reckless", "undefended", "unaware")


def attack_vocabulary(state: State) -> list[str]:
    return [*FLAGS, *(each.name for each in weapons(state, alike=False).values())]


def read_attack(
    state: State, who: Character, words: list[Word], other_terms: Callable[[Character], list[str]]
) -> tuple[Attack, Character, list[Word]]:
    """Return the attack among a roll's terms, who rolls for it, and the terms that are left."""
    target, words = _split_target(state, words)
    roller = _roller(who, target)
    words, named = _items_as_weapons(arms_of(state, who), words)
    given, rest = _split_terms(state, words, other_terms(roller))
    weapon = weapons(state)[fold(given.pop("weapon"))] if "weapon" in given else None
    attack = _armed(Attack(who.id, target.id), weapon or usual_weapon(state, who), given)
    item = named or item_for(state, who, attack.weapon)
    if is_broken(who, item):
        raise Refusal(f"{who.name}'s {item} is out of action.")
    if who.has_run_out(item):
        raise Refusal(f"{who.name} has no {item} left.")
    carried = is_called(item, who.traits)
    if carried and not system_of(who).attributes:  # In BANY, a fitting item is an advantage.
        rest.append(Word(f"trait:{quote(item)}", 0))
    return attack, roller, rest


def _items_as_weapons(armed: dict[str, Weapon], words: list[Word]) -> tuple[list[Word], str]:
    """Put a weapon's name in place of an item's, such as `service pistol`, and give that item."""
    items = {fold(item): item for item in armed}
    for at, word in enumerate(words):
        texts = [each.text for each in words[at:]]
        size = known_run(texts, items)
        if size and (item := items.get(fold(" ".join(texts[:size])))):
            weapon = Word(quote(armed[item].name), word.start)
            return [*words[:at], weapon, *words[at + size :]], item
    return words, ""


def changed_attack(
    state: State, attack: Attack, words: list[Word], others: list[str], off: str
) -> tuple[Attack, list[Word]]:
    """Return an attack with its own terms among `words`, and the words that are left.

    A term with the key `off` is taken off.
    """
    by = state.characters[attack.by]
    if _target_places(words):
        target, words = _split_target(state, words)
        if (_roller(by, target) is by) != (_roller(by, state.characters[attack.target]) is by):
            raise Refusal("Someone else would roll for that attack. Roll it afresh.")
        attack = replace(attack, target=target.id)
    terms = {field: getattr(attack, field) for field in _CARRIED_OVER if getattr(attack, field)}
    given, rest = _split_terms(state, words, others)
    for word in [each for each in rest if each.key == off]:
        if unwanted := _split_terms(state, [word.value], others)[0]:
            if not unwanted.items() <= terms.items():
                raise Refusal(f"“{word.value.text}” can't be taken off that attack.")
            terms = {key: value for key, value in terms.items() if key not in unwanted}
            rest.remove(word)
    if not (weapon := weapons(state).get(fold(given.pop("weapon", attack.weapon)))):
        raise Refusal(f"There is no longer a weapon called {attack.weapon}. Name another.")
    if "swung" in given or not weapon.shot:
        terms.pop("range", None)
    elif weapon.name == attack.weapon and "range" not in given and attack.fragile:
        terms["swung"] = True
    nerve = attack.nerve if "reckless" in terms else None
    return _armed(Attack(by.id, attack.target, nerve=nerve), weapon, terms | given), rest


def _roller(who: Character, target: Character) -> Character:
    """Return who rolls. A BANY character has no defence, and rolls to avoid a NightSky attack."""
    if target.id == who.id:
        raise Refusal(f"{who.name} can't attack themselves.")
    return target if system_of(who).attributes and not system_of(target).attributes else who


def _armed(attack: Attack, weapon: Weapon, given: dict[str, Any]) -> Attack:
    """Return an attack as it is made with this weapon, on these terms."""
    swung = given.pop("swung", False)
    if swung and "range" in given:
        raise Refusal("Choose one: swung or range.")
    shot = not swung and ("range" in given or weapon.usually_shoots)
    if not (wounds := weapon.wounds(shot)):
        raise Refusal(f"{weapon.name} can't be {'shot or thrown' if shot else 'swung'}.")
    return replace(
        attack,
        weapon=weapon.name,
        weapon_id=weapon.id,
        wounds=wounds,
        shot=shot,
        increment=weapon.increment if shot else 0,
        fragile=weapon.fragile and not shot,
        **given,
    )


def _target_places(words: list[Word]) -> list[int]:
    return [at for at, word in enumerate(words) if word.key and "attack".startswith(word.key)]


def _split_target(state: State, words: list[Word]) -> tuple[Character, list[Word]]:
    places = _target_places(words)
    if places[1:]:
        raise Refusal("An attack has one target.")
    at = places[0]
    ahead = [words[at].value.text.removeprefix("@"), *(word.text for word in words[at + 1 :])]
    if not ahead[0]:
        raise Refusal("Name the target, as in attack:bandit.")
    people = state.characters.values()
    size = known_run(ahead, (each.name for each in people), in_part=True) or 1
    name = " ".join(ahead[:size])
    if not matching(name, people):
        for task in (each.name for each in matching(name, state.open_trackers)):
            raise Refusal(f"{task} has no sheet to wound. Roll against it with #{quote(task)}.")
    return find_player(state, name), words[:at] + words[at + size :]


def _split_terms(
    state: State, words: Sequence[Word], others: list[str]
) -> tuple[dict[str, Any], list[Word]]:
    """Part the attack's own terms, by field, from those that any roll can have."""
    arms = [each.name for each in weapons(state).values()]
    # A weapon's other names count only in full, or as a trait, so that short prefixes stay clear.
    typed = {fold(each.text) for each in words}
    names = [*attack_vocabulary(state), *(each for each in arms if fold(each) in typed), *others]
    options = list(dict.fromkeys(names))
    given: dict[str, Any] = {}
    rest, at = [], 0
    while at < len(words):
        word = words[at]
        size = 1 if word.key else known_run([each.text for each in words[at:]], arms) or 1
        text, at = " ".join(each.text for each in words[at : at + size]), at + size
        if word.key in NUMBERS:
            term = _number(word.key, word.value.text)
        elif word.key or "," in text or not text[:1].isalpha():
            term = None
        else:
            term = _bare_term(text, options, arms)
        if term is None:
            rest.append(word)
        elif given.setdefault(*term) != term[1]:
            raise Refusal(f"Choose one: {given[term[0]]} or {term[1]}.")
    return given, rest


def _bare_term(text: str, options: list[str], arms: list[str]) -> tuple[str, Any] | None:
    if not (found := matching_words(text, options)):
        known = sorted(options, key=lambda name: name not in arms)
        raise unknown(text, known, "weapon, trait or term called")
    own = [name for name in found if name in FLAGS or fold(name) in map(fold, arms)]
    if own and len(set(map(fold, found))) > 1:
        raise Ambiguous(text, map(quote, found))
    return None if not own else (own[0], True) if own[0] in FLAGS else ("weapon", own[0])


def _number(key: str, text: str) -> tuple[str, int]:
    if key == "hold":
        if text not in map(str, HOLDS):
            raise Refusal(f"Hold back by {either(map(str, HOLDS))}, as in hold:2.")
        return "held", int(text)
    if not re.fullmatch("[0-9]{1,9}m?", text) or int(text.rstrip("m")) > LONGEST_RANGE:
        raise Refusal(f"range: takes whole metres, up to {LONGEST_RANGE:,}, as in range:25.")
    return key, int(text.rstrip("m"))
