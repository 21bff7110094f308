"""What follows from an attack: its wound, the taking back of that, and its offers."""

from msgspec.structs import replace

from nightbany_tui.engine.log.turn import Turn
from nightbany_tui.engine.model.events import Rolled
from nightbany_tui.engine.model.fights import has_two_sides, is_standing, standing
from nightbany_tui.engine.model.state import State
from nightbany_tui.engine.model.things import Attack, Trait
from nightbany_tui.engine.play.fighting import note_action
from nightbany_tui.engine.play.harm import give
from nightbany_tui.engine.play.weapons import is_broken, item_for, wounds_named
from nightbany_tui.rules.combat.attacks import BREAK_DIFFICULTY, STRAY_DIFFICULTY, wound_from
from nightbany_tui.rules.conditions.body import Condition
from nightbany_tui.rules.conditions.definitions import Ailment
from nightbany_tui.support.text import fold


def hits(roll: Rolled, attack: Attack) -> bool:
    return roll.outcome.succeeds != (roll.who == attack.target)


def land(turn: Turn, roll: Rolled) -> None:
    """Give the wound that an attack has earned, if it has earned one."""
    if harm := _harm(turn.state, roll):
        _wound(turn, roll, *harm)


def land_again(turn: Turn, was: Rolled, now: Rolled) -> None:
    """Take back what an attack did, deaths included, and do what its new result does."""
    attacks = [each.approach.attack for each in (was, now)]
    if len({each.reckless for each in attacks if each}) > 1 and turn.state.recent(now.id):
        note_action(turn, now)
    harm = _harm(turn.state, now)
    given = [each for each in turn.whole.conditions.values() if each.source == now.id]
    if harm and harm == _harm(turn.state, was) and all((c.who, c.ailment) == harm for c in given):
        return  # The same wound stands, or has healed since.
    killed = [who for who in dict.fromkeys(c.who for c in given) if _mortally_hurt(turn, who)]
    for wound in given:
        turn.remove(wound)
    if harm:
        _wound(turn, now, *harm)
    for who in killed:
        if not _mortally_hurt(turn, who):
            turn.edit(turn.whole.characters[who], alive=True)
    ended = next((f for f in turn.whole.fights.values() if f.last_roll == now.id), None)
    if ended and not turn.whole.fight and has_two_sides(turn.whole, ended):
        turn.edit(ended, open=True)


def _harm(state: State, roll: Rolled) -> tuple[int, Ailment] | None:
    attack = roll.approach.attack
    if not attack or attack.target not in state.characters or not hits(roll, attack):
        return None
    wounds = wounds_named(state, attack.wounds)
    wound = wound_from(wounds, roll.outcome, avoiding=roll.who == attack.target)
    return (attack.target, wound) if wound else None


def _wound(turn: Turn, roll: Rolled, who: int, wound: Ailment) -> None:
    give(turn, turn.whole.characters[who], [Condition(0, 0, wound, source=roll.id)])
    if turn.whole.body(who).dying:  # At once, so that no later attack of the line is made on them.
        turn.edit(turn.whole.characters[who], alive=False)


def _mortally_hurt(turn: Turn, who: int) -> bool:
    return replace(turn.whole.body(who), alive=True).dying


def secret_wounds(turn: Turn, attacker: int) -> list[Condition]:
    """List the wounds that are hidden only because this attacker gave them in secret."""
    state, found = turn.whole, []
    untold = {fold(each.name) for key, each in state.definitions.items() if key in state.hidden}
    for wound in state.conditions.values():
        if wound.source and state.hidden.get(wound.id) and wound.who not in state.hidden:
            events = (e for entry in turn.history.entries_of(wound.source) for e in entry.events)
            roll = next((e for e in events if isinstance(e, Rolled) and e.id == wound.source), None)
            attack = roll.approach.attack if roll and roll.secret else None
            if attack and attack.by == attacker and fold(wound.name) not in untold:
                found.append(wound)
    return found


def bystanders(state: State, attack: Attack) -> list[int]:
    """List those that a missed shot could strike: the others in the fight, or else the party."""
    near = [each.id for each in state.party]
    if state.fight:
        near = [each.who for each in standing(state, state.fight) if each.who in state.characters]
    return [who for who in near if who not in (attack.by, attack.target)]


def stray(turn: Turn, roll: Rolled, attack: Attack) -> None:
    """Test whether a missed shot strikes someone else, who is then picked at random."""
    face = turn.dice("the stray shot").roll(20)
    struck = face >= STRAY_DIFFICULTY
    turn.note(f"Stray shot: [{face}] vs {STRAY_DIFFICULTY}, {'a hit' if struck else 'no harm'}")
    if struck:
        near = bystanders(turn.state, attack)
        who = near[turn.random_source().roll(len(near)) - 1]
        _wound(turn, roll, who, wounds_named(turn.state, attack.wounds)[0])


def can_break(state: State, attack: Attack) -> bool:
    who = state.characters.get(attack.by)
    if not (who and is_standing(state, who.id)):
        return False
    return not is_broken(who, item_for(state, who, attack.weapon))


def strain(turn: Turn, attack: Attack) -> None:
    """Test whether a fragile weapon survives its blow. If not, it is out of action on the sheet."""
    face = turn.dice(f"the {attack.weapon}").roll(20)
    holds = face >= BREAK_DIFFICULTY
    turn.note(
        f"{attack.weapon}: [{face}] vs {BREAK_DIFFICULTY}, it {'holds' if holds else 'breaks'}"
    )
    if not holds:
        who = turn.state.characters[attack.by]
        item = item_for(turn.state, who, attack.weapon)
        if not any(fold(each.name) == fold(item) for each in who.traits):
            turn.edit(who, traits=(*who.traits, Trait(item, "item", out=True)))
        set_broken(turn, attack, True)


def set_broken(turn: Turn, attack: Attack, broken: bool) -> None:
    if who := turn.state.characters.get(attack.by):
        name = fold(item_for(turn.state, who, attack.weapon))
        traits = (replace(t, out=broken) if fold(t.name) == name else t for t in who.traits)
        turn.edit(who, traits=tuple(traits))
