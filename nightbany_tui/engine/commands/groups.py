"""Group tasks."""

from typing import Any

from msgspec import structs

from nightbany_tui.engine.commands.tasks import DUE, PRICE, SCENE_OF, TIME, parts_of
from nightbany_tui.engine.language.amounts import amount, number
from nightbany_tui.engine.language.names import pick_named
from nightbany_tui.engine.language.refusals import either
from nightbany_tui.engine.language.slots import (
    CHARACTER,
    GROUP,
    NAME,
    OPEN,
    OUTCOME,
    PEOPLE,
    PLAYER,
    flag,
    listing,
    option,
    several,
    suggesting,
    word,
    words,
)
from nightbany_tui.engine.language.test_option import TEST
from nightbany_tui.engine.language.verbs import topic
from nightbany_tui.engine.log.turn import Turn
from nightbany_tui.engine.model.state import State
from nightbany_tui.engine.model.things import Character, Group, Mark, Subgoal, Task, Tracker
from nightbany_tui.engine.play.forecasts import MOST_ROLLS, habit, lacks_test, rolls_owed
from nightbany_tui.engine.play.rolling import Attempt, make_roll
from nightbany_tui.engine.play.trackers import (
    absence_words,
    add_mark,
    begin,
    check_new_member,
    end_finished,
    put_mark,
)
from nightbany_tui.rules.groups import FEWEST_MEMBERS, MOST_MEMBERS, MOST_ROUNDS, PERSONAL_ROUNDS
from nightbany_tui.rules.ladder import Outcome
from nightbany_tui.support.quoting import quote
from nightbany_tui.support.refusal import Refusal

verb = topic("Groups")


@verb(
    "/group Heist kit bronwyn ash rounds:2",
    word("name", NAME),
    several("members", PEOPLE, "The whole party, if none are given", required=False),
    option("rounds", amount(1, MOST_ROUNDS), "How many times each member rolls"),
    flag("personal", "Over three rounds, each member who earns four increments adds 1"),
    listing("subgoals", NAME, "Parts of the job, which can each succeed or fail"),
    TEST,
    TIME,
    DUE,
    PRICE,
    SCENE_OF,
)
def group(
    turn: Turn,
    name: str,
    members: tuple[list[Character], ...] = (),
    rounds: int = 0,
    personal: bool = False,
    subgoals: tuple[str, ...] = (),
    due: int = 0,
    **terms: Any,
) -> None:
    """Start a group task. Each member rolls once a round, with #NAME."""
    state = turn.state
    ids = tuple(dict.fromkeys(who.id for people in members or [state.party] for who in people))
    if not FEWEST_MEMBERS <= len(ids) <= MOST_MEMBERS:
        raise Refusal(f"A group has {FEWEST_MEMBERS} to {MOST_MEMBERS} members, not {len(ids)}.")
    made = Group(
        turn.new_id(),
        name,
        since=state.minute,
        due=due and state.minute + due,
        members=ids,
        rounds=rounds or (PERSONAL_ROUNDS if personal else 1),
        personal=personal,
        subgoals=tuple(map(Subgoal, parts_of(subgoals))),
        **terms,
    )
    begin(turn, made)


def _due(state: State) -> list[Tracker]:
    """Return the open groups; or if there are none, all the downtime that has a roll due."""
    groups: list[Tracker] = [each for each in state.open_trackers if isinstance(each, Group)]
    return groups or [
        t for t in state.open_trackers if isinstance(t, Task) and rolls_owed(state, t)
    ]


@verb(
    "/round heist",
    words("task", suggesting(OPEN, _due), "Needed only with several groups", required=False),
    rolls=True,
)
def roll_round(turn: Turn, task: Tracker | None = None) -> None:
    """Roll for every member of a group who hasn't yet, or make the downtime rolls that are due."""
    due = [task] if task else _due(turn.state)
    if not due:
        raise Refusal("No group is open, and no downtime has a roll due.")
    if due[1:] and isinstance(due[0], Group):
        raise Refusal(f"Which group: {either(quote(each.name) for each in due)}?")
    for each in due:
        _roll_for(turn, each)


def _roll_for(turn: Turn, tracker: Tracker) -> None:
    if isinstance(tracker, Group):
        rollers = tracker.waiting
    elif tracker.kind == "downtime":
        rollers = [tracker.owner] * max(min(rolls_owed(turn.state, tracker), MOST_ROLLS), 1)
    else:
        raise Refusal(f"{tracker.name} isn't a group or downtime. /again repeats a roll.")
    if absent := [who for who in rollers if not turn.state.playing(who)]:
        raise Refusal(absence_words(tracker, turn.state.name(absent[0])))
    if untested := [who for who in rollers if lacks_test(turn.state, tracker, who)]:
        names = either(map(turn.state.name, untested))
        raise Refusal(
            f"Nothing says which attribute {names} tests. Roll for them with @, or give "
            f"{tracker.name} a test, as in /adjust {quote(tracker.name)} test:dex,hard."
        )
    for who in rollers:
        if tracker.id in turn.state.open_ids:
            approach = habit(turn.state, turn.state.trackers[tracker.id], who)
            make_roll(turn, Attempt(who, approach=approach, toward=tracker.id))
            end_finished(turn)


@verb(
    "/void heist kit",
    word("group", GROUP),
    words("who", CHARACTER),
    option("round", number(1, MOST_ROUNDS), "Their latest, if none is given"),
    rolls=True,
)
def void(turn: Turn, group: Group, who: Character, round: int = 0) -> None:
    """Ignore a member's roll, or skip one who hasn't rolled. Repeat it to count the roll again."""
    seat = _seat(group, who)
    marks = [mark for mark in group.marks if mark.seat == seat]
    missed = group.rounds_missed(seat)
    if 0 < round <= missed:
        raise Refusal(f"{who.name} hadn't joined {group.name} by round {round}.")
    round = round and round - missed
    absent = not who.playing or not marks
    if who.id in group.waiting and (round == len(marks) + 1 or (absent and not round)):
        skip = Mark(turn.new_id(), Outcome.NO, who.id, seat=seat, void=True, skipped=True)
        add_mark(turn, group, skip)
        return
    if not marks or round > len(marks):
        raise Refusal(f"{who.name} has no such roll in {group.name}.")
    mark = marks[round - 1]
    if mark.skipped:
        words = f"{who.name} was passed over, so there is no roll to count."
        if who.id in group.waiting:
            words += f" To pass them over again, add round:{missed + len(marks) + 1}."
        raise Refusal(words)
    put_mark(turn, group, structs.replace(mark, void=not mark.void))


@verb("/replace heist kit mae", word("group", GROUP), word("who", CHARACTER), words("by", PLAYER))
def replace(turn: Turn, group: Group, who: Character, by: Character) -> None:
    """Put someone else in a member's place. The rolls already made stand."""
    seat = _seat(group, who)
    check_new_member(turn.state, group, by)
    turn.edit(group, members=(*group.members[:seat], by.id, *group.members[seat + 1 :]))


@verb(
    "/subgoal heist alarm yes",
    word("group", GROUP),
    word("subgoal", NAME),
    words("outcome", OUTCOME),
)
def subgoal(turn: Turn, group: Group, subgoal: str, outcome: Outcome) -> None:
    """Say how one part of a group's job went, using one of its successes or failures."""
    old = pick_named(subgoal, group.subgoals, "subgoal")
    rolled = sum(mark.outcome.succeeds == outcome.succeeds for mark in group.marks if not mark.void)
    given = [each.outcome for each in group.subgoals if each is not old and each.outcome]
    if rolled <= sum(each.succeeds == outcome.succeeds for each in given):
        kind = "successes" if outcome.succeeds else "failures"
        raise Refusal(f"{group.name} has no {kind} left to give: it rolled {rolled or 'none'}.")
    new = Subgoal(old.name, outcome)
    turn.edit(group, subgoals=tuple(new if each is old else each for each in group.subgoals))


def _seat(group: Group, who: Character) -> int:
    if who.id not in group.members:
        raise Refusal(f"{who.name} isn't a member of {group.name}.")
    return group.members.index(who.id)
