"""Choosing the roll that /fix means, and correcting it."""

from collections.abc import Iterator
from heapq import merge
from itertools import islice
from typing import NamedTuple

from msgspec.structs import replace

from nightbany_tui.engine.commands.revising import find_entry
from nightbany_tui.engine.language.corrections import changed_attempt
from nightbany_tui.engine.language.names import find_character
from nightbany_tui.engine.language.refusals import Incomplete, Undecided, either
from nightbany_tui.engine.language.slots import ENTRY
from nightbany_tui.engine.language.tokens import split
from nightbany_tui.engine.log.turn import Turn
from nightbany_tui.engine.model.events import Entry, Rolled, Threw
from nightbany_tui.engine.model.secrecy import gives_away, public_state
from nightbany_tui.engine.model.state import State
from nightbany_tui.engine.play.correcting import as_things_stood, correct, correct_dice
from nightbany_tui.engine.play.past_rolls import past_roll, rolls_made_in
from nightbany_tui.engine.play.rolling import attempt_of
from nightbany_tui.support.quoting import quote
from nightbany_tui.support.refusal import Refusal

_MOST_SEARCHED = 500  # Entries with dice. An older roll is given by its number.


class Correction(NamedTuple):
    entry: int
    who: int
    terms: str


def fix_roll(turn: Turn, text: str) -> None:
    """Correct the roll that `text` picks out. That is secret if the roll was."""
    asked = read_correction(turn.state if turn.only_public else turn.whole, text)
    if not asked.terms and turn.faces is None:
        raise Incomplete("Give the terms to change, or = and the faces, as in /fix @kit adv.")
    entry, result = chosen_result(turn, asked)
    if isinstance(result, Threw):
        if asked.terms:
            raise Refusal(f"Entry {entry.number} is free dice, which take only = and their faces.")
        _match_secrecy(turn, result, entry)
        correct_dice(turn, entry)
        return
    past = past_roll(turn.history, result, entry)
    _match_secrecy(turn, past.roll, past.entry)
    then = as_things_stood(turn, past)
    known = then if turn.secret else public_state(then)
    correct(turn, past, then, changed_attempt(known, attempt_of(past.roll), asked.terms))


def read_correction(state: State, text: str) -> Correction:
    """Take an entry's number and a roller, in either order, from before the terms."""
    number = who = end = 0
    for word in split(text):
        if word.raw.isdigit() and not number:
            number = ENTRY.read(state, word.raw)
        elif word.raw.startswith("@") and not who:
            who = find_character(state, word.value.text).id
        else:
            break
        end = word.end
    return Correction(number, who, text[end:].strip())


def chosen_result(
    turn: Turn, asked: Correction, *, any_roller: bool = False
) -> tuple[Entry, Rolled | Threw]:
    """Find the result that is meant. Unless `any_roller` will do, several rollers are refused."""
    state = turn.whole
    for entry in [find_entry(turn, asked.entry)] if asked.entry else _latest(turn, asked):
        results = [
            each
            for each in entry.events
            if isinstance(each, Rolled | Threw)
            and asked.who in (0, getattr(each, "who", 0))
            and not (turn.only_public and _is_secret(state, each, entry))
        ]
        rolls = [each for each in results if isinstance(each, Rolled)]
        if len({each.who for each in rolls}) > 1 and not any_roller:
            lines = (f"/fix {entry.number} @{quote(state.name(each.who))}" for each in rolls)
            raise Undecided(f"Whose roll? Start with {either(lines)}.")
        if results:
            return entry, (rolls or results)[-1]
    whose = f" of {state.name(asked.who)}'s" if asked.who else ""
    if asked.entry:
        raise Refusal(f"Entry {asked.entry} holds no roll{whose}.")
    raise Refusal(f"There is no recent roll{whose}. Find an older one in Review, and press c.")


def _latest(turn: Turn, asked: Correction) -> Iterator[Entry]:
    """Yield the entries that made rolls, latest first. Free dice have no terms, and no roller."""
    history = turn.history
    rolls = filter(rolls_made_in, history.latest_with(Rolled))
    dice = () if asked.terms or asked.who else history.latest_with(Threw)
    return islice(merge(rolls, dice, key=lambda each: -each.number), _MOST_SEARCHED)


def _is_secret(state: State, result: Rolled | Threw, entry: Entry) -> bool:
    secret = state.hidden_entries.get(entry.number, entry.secret or result.secret)
    return gives_away(state, replace(result, secret=secret))


def _match_secrecy(turn: Turn, result: Rolled | Threw, entry: Entry) -> None:
    secret = _is_secret(turn.whole, result, entry)
    if turn.secret and not secret:
        raise Refusal("That roll was public, so this can't be secret. /hide its entry first.")
    if secret and turn.only_public:
        raise Refusal("There is no such roll in the journal.")
    turn.secret = secret
