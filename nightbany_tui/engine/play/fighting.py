"""Running a fight: who is in it, its rounds and turns, and its end."""

from collections.abc import Mapping, Sequence

from msgspec.structs import replace

from nightbany_tui.engine.log.turn import Turn
from nightbany_tui.engine.model.events import (
    Acted,
    FightEnded,
    Made,
    Placed,
    Removed,
    Rolled,
    RoundBegan,
)
from nightbany_tui.engine.model.fights import (
    fighter_of,
    fighters_in,
    has_two_sides,
    is_standing,
    standing,
    yet_to_act,
)
from nightbany_tui.engine.model.state import State
from nightbany_tui.engine.model.things import Character, Fight, Fighter, Task
from nightbany_tui.engine.play.timekeeping import pass_time
from nightbany_tui.engine.systems import system_of
from nightbany_tui.rules.combat.attacks import ROUNDS_A_MINUTE, guard_dropped, roll_initiative
from nightbany_tui.support.refusal import Refusal

MOST_FIGHTERS = 40

Participant = Character | Task


def sides_for(
    state: State,
    named: Sequence[Participant],
    allies: Sequence[Participant],
    enemies: Sequence[Participant],
) -> dict[int, bool]:
    """Say who is hostile. Someone of the cast sides with the party, if it has other enemies."""
    if both := [each.name for each in allies if each in enemies]:
        raise Refusal(f"{both[0]} can't be on both sides.")
    sides: dict[int, bool] = {}
    present = [each.hostile for each in fighters_in(state, state.fight)] if state.fight else []
    opposed = bool(enemies) or any(present) or any(map(_is_foe, named))
    for each in named:
        outsider = isinstance(each, Character) and each.role != "party"
        sides[each.id] = _is_foe(each) or (outsider and not opposed)
    return sides | {each.id: False for each in allies} | {each.id: True for each in enemies}


def everyone(state: State) -> list[Participant]:
    """List the party, and every foe who is standing and not hidden."""
    tasks = (each for each in state.open_trackers if isinstance(each, Task) and each.is_foe)
    foes = (each for each in state.characters.values() if _is_foe(each) and each.playing)
    found: list[Participant] = [*state.party, *foes, *tasks]
    return [each for each in found if each.id not in state.hidden]


def _is_foe(who: Participant) -> bool:
    return isinstance(who, Task) or who.role == "foe"


def begin(turn: Turn, sides: Mapping[int, bool]) -> None:
    """Begin a fight. One with hidden fighters is public, if the rest make two sides."""
    state = turn.whole
    seen = {hostile for who, hostile in sides.items() if who not in state.hidden}
    hidden = turn.secret and (turn.by_choice or len(seen) < 2)
    for old in state.fights.values():
        if not old.open:
            gone = [*(each.id for each in fighters_in(state, old)), old.id]
            turn.emit(*(Removed(each, "withdrawn") for each in gone))
    with turn.among_secrets():
        fight = Fight(turn.new_id())
        turn.emit(Made(fight, secret=hidden, hidden=hidden))
    _enter(turn, fight, sides)
    next_round(turn, fight)
    if hidden:
        turn.note("The fight is secret until you /reveal fight.", fight.id)


def join(turn: Turn, fight: Fight, sides: Mapping[int, bool], *, asked: bool = True) -> None:
    """Bring newcomers into the present round, and move anyone else to the side given."""
    for who, hostile in sides.items():
        if (fighter := fighter_of(turn.state, who)) and fighter.hostile != hostile:
            with turn.among_secrets():
                turn.make(replace(fighter, hostile=hostile))
    newcomers = {who: side for who, side in sides.items() if not fighter_of(turn.state, who)}
    if turn.secret and fight.id not in turn.whole.hidden:
        for who in newcomers.keys() - turn.whole.hidden.keys() if turn.by_choice else ():
            raise Refusal(f"The players can see {turn.state.name(who)} and the fight. /hide one.")
    _enter(turn, fight, newcomers)
    # If there was no order until now, everyone needs a place in it.
    unplaced = [each for each in fighters_in(turn.whole, fight) if each.initiative is None]
    _place(turn, fight, unplaced, asked=asked)


def draw_in(turn: Turn, newcomers: Sequence[int], *, hostile: bool) -> None:
    """Bring those that a line involves into the fight, if that is as secret as the line is."""
    state, hidden = turn.state, turn.whole.hidden
    if not (fight := state.fight):
        return
    able = (who for who in newcomers if is_standing(state, who) and not fighter_of(state, who))
    sides = {who: hostile for who in able if turn.secret == (fight.id in hidden or who in hidden)}
    if sides and len(fighters_in(state, fight)) + len(sides) <= MOST_FIGHTERS:
        join(turn, fight, sides, asked=False)


def _enter(turn: Turn, fight: Fight, sides: Mapping[int, bool]) -> None:
    if len(fighters_in(turn.state, fight)) + len(sides) > MOST_FIGHTERS:
        raise Refusal(f"A fight can have at most {MOST_FIGHTERS} fighters.")
    with turn.among_secrets():  # A fighter is hidden for as long as their character is.
        turn.emit(*(Made(Fighter(turn.new_id(), fight.id, *each)) for each in sides.items()))


def leave(turn: Turn, who: Participant) -> None:
    if not (fighter := fighter_of(turn.state, who.id)):
        raise Refusal(f"{who.name} isn't in the fight.")
    turn.remove(fighter)


def next_round(turn: Turn, fight: Fight) -> None:
    if fight.round and fight.round % ROUNDS_A_MINUTE == 0:
        pass_time(turn, 1)
    turn.emit(RoundBegan(fight.id, fight.round + 1))
    _place(turn, fight, fighters_in(turn.whole, fight))


def _place(turn: Turn, fight: Fight, fighters: Sequence[Fighter], *, asked: bool = True) -> None:
    """Roll for places in the order, unless everyone in view plays BANY.

    Real dice are used only if the line `asked` for the order, as its faces are for something else.
    """
    state = turn.whole
    in_view = (
        state.characters.get(each.who)
        for each in fighters_in(state, fight)
        if fight.id in state.hidden or each.id not in state.hidden
    )
    if not any(system_of(each).attributes for each in in_view):
        return
    places = []
    for each in fighters:
        if (who := state.characters.get(each.who)) and is_standing(state, who.id):
            # To ask for a real die in a public line would give a hidden fighter away.
            unasked = not asked or (each.id in state.hidden and not turn.secret)
            dice = (
                turn.random_source() if unasked else turn.dice(f"{who.name}'s place in the order")
            )
            dexterity = state.body(who.id).score("dexterity") if who.base else None
            rolled = roll_initiative(dexterity, dice)
            places.append(Placed(each.id, rolled.face, rolled.total, rolled.dexterity))
    turn.emit(*places)


def pass_turns(
    turn: Turn, fight: Fight, named: Sequence[Participant], *, whole_round: bool
) -> None:
    """End the turn of those named, or of whoever is next; or if none is left, begin a round."""
    waiting = yet_to_act(turn.state if turn.only_public else turn.whole, fight)
    for each in named:
        if not any(fighter.who == each.id for fighter in waiting):
            there = fighter_of(turn.state, each.id)
            raise Refusal(f"{each.name} {'has no turn left' if there else 'is not in the fight'}.")
    ids = {each.id for each in named}
    passing = [each for each in waiting if each.who in ids] if ids else waiting[:1]
    if whole_round or not waiting:
        # A skipped turn matters only to those whose guard it raises.
        turn.emit(*(Acted(each.id, fight.round) for each in waiting if each.lowered))
        next_round(turn, fight)
    else:
        turn.emit(*(Acted(each.id, fight.round, passed=True) for each in passing))


def note_action(turn: Turn, roll: Rolled) -> None:
    """End the turn of a fighter who attacks or rolls against a foe; or with no order, who rolls."""
    if (attack := roll.approach.attack) and not roll.amended:
        for one, other in ((attack.by, attack.target), (attack.target, attack.by)):
            if opponent := fighter_of(turn.state, other):
                draw_in(turn, [one], hostile=not opponent.hostile)
    state = turn.whole
    fight, fighter = state.fight, fighter_of(state, attack.by if attack else roll.who)
    if not (fight and fighter):
        return
    if attack:
        if roll.amended and fighter.acted < fight.round:
            return  # The round of that attack is over.
        # A second attack in one round doesn't raise a guard that the first dropped further.
        earlier = fighter.lowered if fighter.acted == fight.round and not roll.amended else 0
        turn.emit(Acted(fighter.id, fight.round, max(guard_dropped(attack.reckless), earlier)))
        return
    takes_turn = fighter.initiative is None or fighter_of(state, roll.toward)
    if takes_turn and fighter.acted < fight.round and not turn.secret:
        turn.emit(Acted(fighter.id, fight.round))


def end_if_won(turn: Turn) -> None:
    """End the fight if this line has left only one of its two sides standing."""
    before, state = turn.history.state, turn.whole
    fight = state.fight
    if fight and not has_two_sides(state, fight) and has_two_sides(before, fight):
        winners = tuple(each.who for each in standing(state, fight))
        last_roll = next((e.id for e in reversed(turn.events) if isinstance(e, Rolled)), 0)
        turn.emit(FightEnded(fight.id, fight.round, winners, last_roll))
