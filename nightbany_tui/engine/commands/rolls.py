"""Rolling, and changing the result."""

import re
from collections.abc import Mapping, Sequence
from itertools import islice
from typing import Any

from msgspec.structs import replace

from nightbany_tui.engine.commands.dice import throw_again
from nightbany_tui.engine.commands.tables import table
from nightbany_tui.engine.language.names import find_character, is_called, matches, pick, pick_word
from nightbany_tui.engine.language.offer_numbers import read_offer
from nightbany_tui.engine.language.refusals import Undecided, either
from nightbany_tui.engine.language.roll_lines import read_questions
from nightbany_tui.engine.language.slots import (
    COUNTER,
    LINE,
    OPEN,
    OUTCOME,
    TEXT,
    marked,
    option,
    prose,
    word,
    words,
)
from nightbany_tui.engine.language.tokens import split
from nightbany_tui.engine.language.verbs import ValueKind, topic
from nightbany_tui.engine.log.turn import Turn
from nightbany_tui.engine.model.events import Drew, Rolled, Staked, Threw
from nightbany_tui.engine.model.secrecy import gives_away
from nightbany_tui.engine.model.state import State
from nightbany_tui.engine.model.things import WILLPOWER, Character, Tracker
from nightbany_tui.engine.play import amending, offers
from nightbany_tui.engine.play.counters import spendable
from nightbany_tui.engine.play.ideas import imagine
from nightbany_tui.engine.play.rolling import Attempt, attempt_of, make_roll, with_nerve
from nightbany_tui.engine.play.trackers import end_finished
from nightbany_tui.rules.ladder import Outcome
from nightbany_tui.support.quoting import in_quotes, quote
from nightbany_tui.support.refusal import Refusal

verb = topic("Rolls")


def _read_roll(state: State, text: str) -> list[Attempt]:
    if text.startswith(("?", "@")):
        return read_questions(state, text)
    first = split(text)[0].text
    if is_called(first, state.characters.values()):
        raise Refusal(f"Start with @ for {first}'s own roll, or with ? to ask the oracle.")
    return read_questions(state, f"? {text}")


def _read_declared(state: State, text: str) -> list[Attempt]:
    if twist := re.match(r"(and|but)\b", text.lower()):
        raise Refusal(f"Write the outcome as one word, as in yes-{twist[1]}.")
    return _read_roll(state, text)


ROLL = ValueKind("ROLL", _read_roll)


@verb("/try @kit Can I pick the lock? adv", prose("roll", ROLL), rolls=True)
def attempt(turn: Turn, roll: Sequence[Attempt] = (Attempt(),)) -> None:
    """Roll for a character, or ask the oracle. Starting a line with @ or ? does the same."""
    _roll_each(turn, roll)


@verb("/again", rolls=True, follows_secret=lambda state, _: gives_away(state, state.latest))
def again(turn: Turn) -> None:
    """Repeat the latest roll, with new dice. It doesn't repeat a `spend`."""
    if struck := _struck_latest(turn):
        raise Refusal(
            f"The latest roll is struck out. Roll afresh, or /strike {struck} restores it."
        )
    match turn.state.latest:
        case Rolled():
            latest = {each.roll.who: each.roll for each in turn.state.rolls}
            _roll_each(turn, [_repeat(roll) for roll in latest.values()])
        case Threw() as threw:
            throw_again(turn, threw)
        case Drew(die="") as drew:
            imagine(turn, drew.source)
        case Drew() as drew:
            table(turn, drew.asked or in_quotes(drew.source))
        case _:
            raise Refusal("Nothing has been rolled yet in this scene.")


def _struck_latest(turn: Turn) -> int:
    """Return the number of a struck entry that holds the latest result, or 0 if there is none."""
    history, state = turn.history, turn.state
    if not (state.struck and state.latest):
        return 0
    if isinstance(state.latest, Rolled):
        entries = list(history.entries_of(state.latest.id))
    else:
        holding = history.latest_with(type(state.latest))
        entries = list(islice((e for e in holding if turn.secret or not state.is_secret(e)), 1))
    return next((each.number for each in entries if each.number in state.struck), 0)


def _repeat(roll: Rolled) -> Attempt:
    made = with_nerve(attempt_of(roll), None)
    mine, theirs = (replace(each, spend="") for each in (made.approach, made.rival_approach))
    return replace(made, approach=mine, rival_approach=theirs, declared=None)


def _roll_each(turn: Turn, attempts: Sequence[Attempt]) -> None:
    """Make each roll in turn, until the task that they count toward ends."""
    for place, each in enumerate(attempts):
        if place:
            end_finished(turn)
            if each.toward and each.toward not in turn.state.open_ids:
                return
        if not place or all(map(turn.state.playing, (each.who, *each.approach.involved))):
            make_roll(turn, each)


@verb(
    "/declare yes-but @kit Do I know the way?",
    word("outcome", OUTCOME),
    prose("roll", ROLL._replace(read=_read_declared), "The question, as it would be rolled"),
    rolls=True,
)
def declare(turn: Turn, outcome: Outcome, roll: Sequence[Attempt] = (Attempt(),)) -> None:
    """Answer a question without rolling."""
    _roll_each(turn, [replace(each, declared=outcome) for each in roll])


def _rollers(state: State) -> list[str]:
    return list(dict.fromkeys(state.name(each.roll.who) for each in state.rolls if each.roll.who))


_ROLLER = ValueKind("WHO", find_character, _rollers, "@")
_WHOSE = marked("who", _ROLLER, "@.*", "Whose roll, when a line has made several")


def _changes_secret_roll(state: State, arguments: Mapping[str, Any]) -> bool:
    """Say whether the latest roll is secret, and was made by whoever is named."""
    named = {each.id for each in arguments.get("who", ())}
    theirs = not named or any(each.roll.who in named for each in state.rolls)
    return theirs and gives_away(state, state.roll)


def _rerolls_secret_roll(state: State, arguments: Mapping[str, Any]) -> bool:
    return bool(_rollers(state)) and _changes_secret_roll(state, arguments)


def _takes_secret_offer(state: State, arguments: Mapping[str, Any]) -> bool:
    if arguments.get("number") == offers.ASIDE:
        return gives_away(state, state.idea) if state.idea else state.new_group in state.hidden
    return gives_away(state, state.roll) and any(offers.rolls_with_offers(state))


@verb(
    "/overrule no-but",
    _WHOSE,
    words("outcome", OUTCOME),
    rolls=True,
    follows_secret=_changes_secret_roll,
)
def overrule(turn: Turn, outcome: Outcome, who: tuple[Character, ...] = ()) -> None:
    """Change the latest roll's outcome. Its effects change to match."""
    rolls = _rolls_by(turn.state, _one_roller(who))
    roll = _last_of_one_roller(turn.state, rolls, f"/overrule {{}} {outcome.slug}")
    if outcome is roll.outcome:
        raise Refusal(f"That roll is already {outcome.words}.")
    amending.amend(turn, roll, replace(roll.cast, outcome=outcome), "overruled")


@verb(
    "/fix @kit adv",
    prose("roll", LINE, "The terms. For an older roll, put its entry's number or @WHO first"),
    rolls=True,
)
def fix(turn: Turn, roll: str = "") -> None:
    """Correct an earlier roll. Add a term, remove one with `no:adv`, or give faces after `=`."""
    from nightbany_tui.engine.commands.fixing import fix_roll

    fix_roll(turn, roll)


@verb(
    "/reroll",
    _WHOSE,
    words("counter", COUNTER._replace(names=""), "Willpower, if none is given", required=False),
    rolls=True,
    follows_secret=_rerolls_secret_roll,
)
def reroll(turn: Turn, who: tuple[Character, ...] = (), counter: str = "") -> None:
    """Spend willpower to reroll the lowest die of the latest roll. After a round, say whose."""
    state, whose = turn.state, _one_roller(who)
    if counter and not whose:
        whose, counter = _split_roller(state, counter)
    rolls = _rolls_by(state, whose)
    failures = (each for each in rolls if not each.willed and not each.outcome.succeeds)
    rolls = [each for each in failures if amending.own_dice(state, each)] or rolls
    roll = _last_of_one_roller(state, rolls, "/reroll {}")
    if counter and (roller := state.characters.get(roll.who)):
        counter = pick_word(counter, spendable(state, roller), "counter")
    amending.reroll(turn, roll, counter or WILLPOWER)


def _rolls_by(state: State, who: int) -> list[Rolled]:
    """Return someone's rolls in the latest line that rolled; or with `who` as 0, everyone's."""
    if not state.rolls:
        raise Refusal("Nothing has been rolled yet.")
    rolls = [each.roll for each in state.rolls if who in (0, each.roll.who)]
    if not rolls:
        rollers = either(state.roller_name(each.roll) for each in state.rolls)
        raise Refusal(f"Only the latest roll can be changed, and {rollers} made that.")
    return rolls


def _last_of_one_roller(state: State, rolls: list[Rolled], line: str) -> Rolled:
    """Return the last of these rolls, unless several people made them. `line` has a {} for one."""
    if len({roll.who for roll in rolls}) > 1:
        lines = either(line.format(f"@{quote(state.name(roll.who))}") for roll in rolls)
        raise Undecided(f"Whose roll? Type {lines}.")
    return rolls[-1]


def _one_roller(who: tuple[Character, ...]) -> int:
    if who[1:]:
        raise Refusal("Name one roller at a time.")
    return who[0].id if who else 0


def _split_roller(state: State, text: str) -> tuple[int, str]:
    """Read `kit`, `mana` or `kit mana` as a roller, or 0 for none, and a counter."""
    people = [(each.name, each.id) for each in state.characters.values()]
    rollers = (state.characters.get(each.roll.who) for each in state.rolls)
    counters = {name: 0 for who in rollers if who for name in spendable(state, who)}
    options, parts = [*people, *counters.items()], text.split()
    for size in () if matches(text, options) else range(len(parts) - 1, 0, -1):
        if found := matches(name := " ".join(parts[:size]).strip('"'), people):
            return pick(name, found, "roller"), " ".join(parts[size:])
    who = pick(text, options, "roller or counter")
    return (who, "") if who else (0, text)


@verb(
    "/take 1",
    words(
        "number",
        ValueKind("N", read_offer, lambda state: list(offers.offers(state))),
        "After a round, write 2.1 or kit 1. Leave it out to list the offers",
        required=False,
    ),
    rolls=True,
    follows_secret=_takes_secret_offer,
)
def take(turn: Turn, number: str | None = None) -> None:
    """Take one of the offers in the tray. Its number alone on a line does the same."""
    offers.take(turn, number)


@verb(
    '/stakes yes:"We slip past" no:"The dogs wake"',
    words("task", OPEN, "A task or group. Leave it out for the next roll", required=False),
    *(option(outcome.slug, TEXT, f"What “{outcome.words}” would mean") for outcome in Outcome),
)
def stakes(turn: Turn, task: Tracker | None = None, **lines: str) -> None:
    """Say what each outcome would mean, before you roll. Give none to clear the stakes."""
    if turn.secret and task and task.id not in turn.state.hidden:
        raise Refusal(f"The players can see {task.name}, so its stakes can't be secret.")
    waiting = turn.state.secret_stakes if turn.secret else turn.state.stakes
    earlier = (task.stakes if task else waiting) or ("",) * len(Outcome)
    written = tuple(
        lines.get(outcome.name.lower(), line)
        for outcome, line in zip(Outcome, earlier, strict=False)
    )
    if not lines and not any(earlier):
        raise Refusal('Give at least one line, as in yes:"We slip past".')
    if task:
        turn.edit(task, stakes=written if lines else ())
    else:
        turn.emit(Staked(written if lines else ()))
