"""Fights, attacks and weapons in words."""

from collections.abc import Callable, Iterable

from nightbany_tui.engine.model.changes import Died, Revived
from nightbany_tui.engine.model.events import (
    Acted,
    Edited,
    Entry,
    Event,
    FightEnded,
    Made,
    Placed,
    RoundBegan,
    Shifted,
)
from nightbany_tui.engine.model.things import Attack, Fight, Fighter
from nightbany_tui.reports.narration.name_lookup import NameLookup
from nightbany_tui.reports.narration.spans import Line, Span, dim, joined, named
from nightbany_tui.rules.combat.weapons import Weapon


def attack_words(who: int, attack: Attack, name: Callable[[int], str]) -> str:
    """Say what the roller is doing, as in `attacks Bandit (Bow, 25 m)`."""
    aim = f"attacks {name(attack.target)}"
    if who == attack.target:
        aim = f"tries to avoid {name(attack.by)}"
    terms = [attack.weapon, f"{attack.range} m" * bool(attack.range), "reckless" * attack.reckless]
    return f"{aim} ({', '.join(filter(None, terms))})" if any(terms) else aim


def weapon_words(weapon: Weapon) -> list[str]:
    return [
        f"blow: {' or '.join(weapon.blow)}" if weapon.blow else "",
        f"shot: {' or '.join(weapon.shot)}, -2 each {weapon.increment} m" if weapon.shot else "",
        "fragile" if weapon.fragile else "",
    ]


def entrance_line(names: NameLookup, event: Made, entry: Entry) -> Line:
    """Tell of a fight with its sides, or of a fighter whom no such line names."""
    made = [each.thing for each in _alike(entry, event) if isinstance(each, Made)]
    if isinstance(fighter := event.thing, Fighter):
        if any(isinstance(each, Fight) for each in made):
            return []
        side = "against the party" if fighter.hostile else "on the party's side"
        return [names.span(fighter.who), Span(f" fights {side}")]
    fighters = [each for each in made if isinstance(each, Fighter)]
    sides = (
        _names(names, (each.who for each in fighters if each.hostile == hostile))
        for hostile in (False, True)
    )
    return joined([[Span("A fight begins", "warn")], joined(sides, " against ")], ": ")


def fight_line(
    names: NameLookup, event: RoundBegan | Placed | Acted | FightEnded, entry: Entry
) -> Line:
    match event:
        case RoundBegan():
            places = [each for each in _alike(entry, event) if isinstance(each, Placed)]
            places.sort(key=lambda each: (each.total, each.dexterity), reverse=True)
            order = joined((_place(names, each) for each in places), ", ")
            return joined([[Span(f"Round {event.round}", "bold")], order], ": ")
        case Placed():
            first, *_ = told = [
                e for e in _alike(entry, event) if isinstance(e, RoundBegan | Placed)
            ]
            order = joined((_place(names, e) for e in told if isinstance(e, Placed)), ", ")
            return [Span("In the order: "), *order] if first is event else []
        case Acted():
            return [named(_who(names, event.fighter)), dim("'s turn ends")] if event.passed else []
        case FightEnded():
            ends = [Span(f"The fight ends in round {event.round}", "warn")]
            left = _names(names, event.winners)
            return joined([ends, [dim("left standing: "), *left] if left else []])


def has_unseen_cause(entry: Entry) -> bool:
    """Say whether an entry moves attributes with nothing to say why, as a hidden wound does."""
    others = (each for each in entry.events if not isinstance(each, Shifted | FightEnded))
    shifts = any(isinstance(each, Shifted) for each in entry.events)
    return shifts and all(isinstance(e, Edited) and e.find(Died, Revived) for e in others)


def _alike(entry: Entry, event: Event) -> list[Event]:
    """List an entry's events that are as secret as this one, and so can share its line."""
    return [each for each in entry.events if each.secret == event.secret]


def _who(names: NameLookup, fighter: int) -> str:
    found = names.thing(fighter)
    return names.name(found.who if isinstance(found, Fighter) else 0)


def _place(names: NameLookup, place: Placed) -> Line:
    face = Span(f"[{place.face}]", "die")
    return [named(_who(names, place.fighter)), Span(" "), face, Span(f" {place.total}")]


def _names(names: NameLookup, ids: Iterable[int]) -> Line:
    return joined(([names.span(each)] for each in ids), ", ")
