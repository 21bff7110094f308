"""Making a roll, with all that follows from it."""

from msgspec.structs import replace

from nightbany_tui.engine.log.turn import Turn
from nightbany_tui.engine.model.answers import Prospect
from nightbany_tui.engine.model.events import Noted, Opposition, Removed, Rolled
from nightbany_tui.engine.model.state import State
from nightbany_tui.engine.model.things import Approach, Boon, Tracker
from nightbany_tui.engine.play.checks import in_play
from nightbany_tui.engine.play.counters import pay
from nightbany_tui.engine.play.dice_plan import Plan, boons_for, plan, unusable_traits
from nightbany_tui.engine.play.oracle import accompany_question
from nightbany_tui.engine.play.trackers import check_turn, count_roll, drop_stale_boons
from nightbany_tui.engine.systems import system_of
from nightbany_tui.rules.bany import help_given
from nightbany_tui.rules.combat.attacks import reckless_odds
from nightbany_tui.rules.conditions.body import Condition
from nightbany_tui.rules.ladder import Outcome
from nightbany_tui.rules.nightsky import Check
from nightbany_tui.rules.roll_methods import RollMethod, Settled, contest, odds_of
from nightbany_tui.rules.roll_result import RollResult
from nightbany_tui.support.refusal import Refusal
from nightbany_tui.support.value import Value


class Attempt(Value):
    """A question that is about to be put to the dice."""

    who: int = 0
    question: str = ""
    approach: Approach = Approach()
    toward: int = 0
    helps: int = 0
    rival: int = 0
    rival_approach: Approach = Approach()
    declared: Outcome | None = None


def attempt_of(roll: Rolled) -> Attempt:
    """Return the attempt that a roll was made from."""
    rival = roll.against
    return Attempt(
        roll.who,
        roll.question,
        roll.approach,
        roll.toward,
        roll.helps,
        rival.who if rival else 0,
        rival.approach if rival else Approach(),
        roll.outcome if roll.declared else None,
    )


def prospect(state: State, attempt: Attempt) -> Prospect:
    toward = state.trackers.get(attempt.toward)
    attempt, _ = _without_waste(state, attempt, toward)
    return _prospect(state, attempt, *_discreet_plans(state, attempt, toward)[:2])


def make_roll(turn: Turn, attempt: Attempt) -> Rolled:
    drop_stale_boons(turn)
    state = turn.whole  # A hidden condition or boon counts in a public roll too.
    toward = state.trackers.get(attempt.toward)
    counts = toward if not attempt.helps else None
    _check(turn.state, attempt, counts)
    attempt, spared = _without_waste(state, attempt, toward)
    mine, theirs, unspoken = _discreet_plans(state, attempt, toward)
    turn.prospects.append(_prospect(state, attempt, mine, theirs))
    if isinstance(mine.way, Settled):
        attempt = replace(attempt, rival=0, rival_approach=Approach())
    # Paid first, so that a roll that can't be afforded is refused before a real die is thrown.
    for who, side in ((attempt.who, attempt.approach), (attempt.rival, attempt.rival_approach)):
        if side.spend:
            pay(turn, who, side.spend, 1)
    if counts and counts.cost.amount:
        pay(turn, attempt.who, counts.cost.counter, counts.cost.amount)

    if (attack := attempt.approach.attack) and attack.reckless and not attack.nerve:
        attempt = with_nerve_rolled(turn, attempt, turn.whole)
        mine, theirs, unspoken = _discreet_plans(state, attempt, toward)
    rollers = " then ".join(filter(None, map(state.name, (attempt.who, attempt.rival))))
    dice = turn.dice(rollers or "the oracle", ladder=True)
    against = None
    if theirs:
        outcome, (*ties, (cast, their_cast)) = contest(mine.way, theirs.way, dice)
        cast = replace(cast, outcome=outcome)
        against = Opposition(
            attempt.rival,
            their_cast,
            theirs.way,
            theirs.why,
            attempt.rival_approach,
            tuple(ties),
            by_margin=bool(mine.way.attribute and theirs.way.attribute),
        )
    else:
        cast = mine.way.cast(dice)
    asked = Rolled(
        turn.new_id(),
        cast.outcome,
        attempt.who,
        attempt.question,
        toward=attempt.toward,
        helps=attempt.helps,
        why=mine.why,
        declared=bool(attempt.declared),
        stakes=() if attempt.helps else state.secret_stakes if turn.secret else state.stakes,
        outmatched=mine.outmatched and not (toward or attack),
        willed=bool(attempt.approach.spend),
        way=mine.way,
        approach=attempt.approach,
        against=against,
        follows=len(turn.prospects) > 1,
    )
    roll = answered(state, asked, cast)
    if not (attempt.who or attempt.declared):
        # After the dice, so it can't sway them; before the roll, which stays the latest result.
        accompany_question(turn, attempt.question)
    turn.emit(roll)
    if unspoken:
        turn.emit(Noted(f"Also counted: {', '.join(unspoken)}", secret=True))
    for boon in dict.fromkeys(mine.used + (theirs.used if theirs else ())):
        turn.emit(Removed(boon.id, "used"))
    for who, counter in spared:
        turn.note(f"{state.name(who)} keeps the {counter}: it would have bought nothing.")
    if roll.helps and _is_helping(turn.state, roll, toward):
        helper, helped = state.name(roll.who), state.name(roll.helps)
        turn.note(f"{helper} has already rolled to help {helped}, and counts once.")
    follow(turn, roll)
    if attack:
        from nightbany_tui.engine.play.attacks import land

        land(turn, roll)
    if turn.whole.fight:
        from nightbany_tui.engine.play.fighting import note_action

        note_action(turn, roll)
    return roll


def with_nerve_rolled(turn: Turn, attempt: Attempt, state: State) -> Attempt:
    """Return a reckless attack with its first test made, on the presence of a given state."""
    from nightbany_tui.engine.play.attack_plan import nerve_test

    if not (attack := attempt.approach.attack) or attempt.declared:
        return attempt
    dice = turn.dice(f"{state.name(attack.by)}'s nerve", ladder=True)
    return with_nerve(attempt, nerve_test(state, attack).cast(dice))


def with_nerve(attempt: Attempt, nerve: RollResult | None) -> Attempt:
    if not (attack := attempt.approach.attack):
        return attempt
    return replace(attempt, approach=replace(attempt.approach, attack=replace(attack, nerve=nerve)))


def _is_helping(state: State, roll: Rolled, toward: Tracker | None) -> bool:
    waiting = boons_for(state, state.characters[roll.helps], toward)
    return any(each.helper == roll.who for each in waiting)


def _prospect(state: State, attempt: Attempt, mine: Plan, theirs: Plan | None) -> Prospect:
    their_way = theirs.way if theirs else None
    odds = odds_of(mine.way, their_way)
    found = Prospect(attempt.who, mine.way, mine.why, odds, attempt.rival, their_way)
    if not (attack := attempt.approach.attack):
        return found
    from nightbany_tui.engine.play.attack_plan import nerve_test, odds_of_harm

    if attack.reckless and not attack.nerve:
        bold = _plans(state, with_nerve(attempt, RollResult(Outcome.YES)), None)[0].way
        odds = reckless_odds(odds_of(nerve_test(state, attack)), odds_of(bold), odds)
    harm = odds_of_harm(state, attempt.who, attack, odds)
    return found._replace(odds=odds, attack=attack, harm=harm)


def answered(state: State, roll: Rolled, cast: RollResult) -> Rolled:
    """Return a roll with this result in place of its own."""
    roll = roll.with_result(cast)
    system = system_of(state.characters.get(roll.who))
    return replace(roll, exceptional=system.is_exceptional(state.rules, roll))


def follow(turn: Turn, roll: Rolled) -> None:
    """Count a roll toward its task or group, or pass on the help that it gave."""
    if not roll.helps:
        if roll.toward in turn.state.trackers:
            count_roll(turn, roll)
    elif roll.helps in turn.state.characters and (edge := help_given(roll.outcome)):
        # It is for one roll toward its task or group; or with none, for one in this scene.
        boon = Boon(0, roll.helps, edge, task=roll.toward, scene=not roll.toward, single=True)
        note = f"{turn.state.name(roll.who)}'s help"
        turn.make(replace(boon, note=note, source=roll.id, helper=roll.who))


def _discreet_plans(
    state: State, attempt: Attempt, toward: Tracker | None
) -> tuple[Plan, Plan | None, list[str]]:
    """Plan a roll with reasons that name no hidden cause, and list the reasons left out."""
    mine, theirs = _plans(state, attempt, toward)
    untold = _untold_causes(state, attempt)
    if not untold:
        return mine, theirs, []
    conditions = {key: each for key, each in state.conditions.items() if key not in untold}
    boons = {key: each for key, each in state.boons.items() if key not in untold}
    known = replace(state, conditions=conditions, boons=boons)
    sides = _plans(known, attempt, toward, check=False)
    spoken = [side.why if side else () for side in sides]
    unspoken = [why for why in mine.why if why not in spoken[0]]
    unspoken += [why for why in (theirs.why if theirs else ()) if why not in spoken[1]]
    if (attack := attempt.approach.attack) and not attempt.declared:
        from nightbany_tui.engine.play.attack_plan import defence_lost_to

        unspoken[:0] = defence_lost_to(state, known, attempt.who, attack)
    return mine._replace(why=spoken[0]), theirs and theirs._replace(why=spoken[1]), unspoken


def _untold_causes(state: State, attempt: Attempt) -> set[int]:
    """Return the hidden conditions and boons, but for those that the roll itself gives away."""
    hidden = state.hidden
    unseen = attempt.who in hidden or attempt.rival in hidden or attempt.toward in hidden
    named = attempt.approach.traits + attempt.rival_approach.traits
    causes: list[Condition | Boon] = [*state.conditions.values(), *state.boons.values()]
    secret = (each for each in causes if each.id in hidden and each.name not in named)
    return {each.id for each in secret if hidden[each.id] or not unseen}


def _plans(
    state: State, attempt: Attempt, toward: Tracker | None, *, check: bool = True
) -> tuple[Plan, Plan | None]:
    if attempt.declared:
        return Plan(Settled(attempt.declared), ("declared",)), None
    approach = attempt.approach
    if attempt.rival and approach.tier is None and attempt.rival_approach.tier is None:
        # A gap in tiers is counted once, on the side that asks.
        approach = replace(approach, tier=state.characters[attempt.rival].tier)
    mine = plan(state, attempt.who, approach, toward)
    if check:
        _check_able(state, attempt.who, approach, mine.way)
    if not attempt.rival or isinstance(mine.way, Settled):
        return mine, None
    theirs = plan(state, attempt.rival, attempt.rival_approach, None)
    if check:
        _check_able(state, attempt.rival, attempt.rival_approach, theirs.way)
    if isinstance(theirs.way, Settled):
        why = (f"{state.name(attempt.rival)} faces {theirs.why[0]}",)
        return Plan(Settled(theirs.way.outcome.opposite), why), None
    return mine, theirs


def _without_waste(
    state: State, attempt: Attempt, toward: Tracker | None
) -> tuple[Attempt, list[tuple[int, str]]]:
    """Drop any spending that would leave the dice as they are, and list who keeps what."""

    def ways(each: Attempt) -> list[RollMethod]:
        return [side.way for side in _plans(state, each, toward) if side]

    spared = []
    for who, side in ((attempt.who, "approach"), (attempt.rival, "rival_approach")):
        if (approach := getattr(attempt, side)).spend:
            unspent = replace(attempt, **{side: replace(approach, spend="")})
            if ways(unspent) == ways(attempt):
                attempt = unspent
                spared.append((who, approach.spend))
    return attempt, spared


def _check(state: State, attempt: Attempt, counts: Tracker | None) -> None:
    helpers = attempt.approach.involved + attempt.rival_approach.helpers
    for who in filter(None, (attempt.who, attempt.rival, attempt.helps, *helpers)):
        if who not in state.characters:
            raise Refusal("Someone in that roll has left the campaign.")
        in_play(state.characters[who])
    if attempt.toward and attempt.toward not in state.open_ids:
        raise Refusal(f"{state.name(attempt.toward) or 'That task'} has ended.")
    if counts:
        check_turn(state, counts, attempt.who)
    elif attempt.approach.setup:
        raise Refusal("A set-up roll is made against something. Add #NAME.")
    if attempt.declared and attempt.rival:
        raise Refusal("A declared result needs no opponent.")


def _check_able(state: State, who: int, approach: Approach, way: RollMethod) -> None:
    if not who:
        return
    character = state.characters[who]
    if reasons := list(unusable_traits(state, character, approach.traits).values()):
        raise Refusal(reasons[0])
    if isinstance(way, Check) and way.score <= 0 and not approach.force:
        raise Refusal(
            f"{character.name}'s {way.attribute} is {way.score}, and can't be used. "
            "Add force to test it anyway."
        )
