"""What follows /fix: which roll it is, and the terms to put on it or take off it."""

from typing import Any

from msgspec.structs import asdict, replace

from nightbany_tui.engine.language.roll_lines import split_terms
from nightbany_tui.engine.language.roll_terms import (
    ADDED_UP,
    DEGREES,
    LIKELIHOODS,
    LISTED,
    aimed_at,
    check_attack_terms,
    read_terms,
    vocabulary,
    with_term,
)
from nightbany_tui.engine.language.tokens import Word
from nightbany_tui.engine.model.state import State
from nightbany_tui.engine.model.things import Approach
from nightbany_tui.engine.play.rolling import Attempt
from nightbany_tui.support.quoting import in_quotes
from nightbany_tui.support.refusal import Refusal
from nightbany_tui.support.text import fold

OFF = "no"  # The key that takes a term off, as in no:adv.


def changed_attempt(state: State, attempt: Attempt, terms: str) -> Attempt:
    """Return an attempt with these terms added, or in place of those that they exclude."""
    words = split_terms(terms)
    if any(word.raw.startswith("=") for word in words):
        raise Refusal("The = and its faces go last, after any terms.")
    if attack := attempt.approach.attack:
        from nightbany_tui.engine.language.attack_terms import changed_attack

        others = [each.name for each in vocabulary(state, state.characters.get(attempt.who), None)]
        attack, words = changed_attack(state, attack, words, others, OFF)
        attempt = replace(attempt, approach=replace(attempt.approach, attack=attack))
    contest: list[Word] = []  # Terms after `vs:WHO` are the opponent's.
    for word in words:
        if word.key == OFF:
            attempt = _without(state, attempt, word.value, contest)
        elif word.key == "vs":
            contest = [word]
    extra = _read(state, attempt, [word for word in words if word.key != OFF])
    if extra.approach.attack:
        raise Refusal("That roll wasn't an attack, and can't be made one. Roll the attack afresh.")
    if attack:
        check_attack_terms(extra)
    if not attempt.who and any(fold(each.raw) in (*LIKELIHOODS, *DEGREES) for each in words):
        attempt = replace(attempt, approach=_without_likelihood(attempt.approach))
    if extra.toward != attempt.toward:
        attempt = _aimed(attempt, extra.toward)
    if extra.rival not in (0, attempt.rival):
        attempt = replace(attempt, rival=extra.rival, rival_approach=Approach())
    return replace(
        attempt,
        helps=extra.helps or attempt.helps,
        approach=_with_terms(attempt.approach, extra.approach),
        rival_approach=_with_terms(attempt.rival_approach, extra.rival_approach),
    )


def _read(state: State, attempt: Attempt, words: list[Word]) -> Attempt:
    """Read terms as the roller's, with the fronts of the roll's own foe among them."""
    if attempt.toward and not aimed_at(state, words):
        words = [Word(f"#{in_quotes(state.name(attempt.toward))}", 0), *words]
    return read_terms(state, state.characters.get(attempt.who), "", words)


def _without_likelihood(approach: Approach) -> Approach:
    """Take off the oracle's extra die, and the one point that `very` adds to it."""
    return replace(
        approach,
        advantages=0,
        disadvantages=0,
        plus=approach.plus - bool(approach.advantages and approach.plus),
        minus=approach.minus - bool(approach.disadvantages and approach.minus),
    )


def _aimed(attempt: Attempt, toward: int) -> Attempt:
    return replace(attempt, toward=toward, approach=replace(attempt.approach, fronts=()))


def _without(state: State, attempt: Attempt, word: Word, contest: list[Word]) -> Attempt:
    if not word.raw:
        raise Refusal(f"{OFF}: needs the term to take off, as in {OFF}:adv or {OFF}:#raft.")
    named = _read(state, attempt, [*contest, word])
    after = attempt
    if word.raw.startswith("#"):
        after = _aimed(attempt, 0) if named.toward == attempt.toward else attempt
    elif named.helps:
        after = replace(attempt, helps=0) if named.helps == attempt.helps else attempt
    elif named.rival and not contest:
        if named.rival == attempt.rival:
            after = replace(attempt, rival=0, rival_approach=Approach())
    else:
        side = "rival_approach" if contest else "approach"
        if fewer := _less_terms(getattr(attempt, side), getattr(named, side)):
            after = replace(attempt, **{side: fewer})
    if after == attempt:
        raise Refusal(f"That roll didn't have “{word.text}”, so it can't be taken off.")
    return after


def _given(approach: Approach) -> dict[str, Any]:
    unset = asdict(Approach())
    return {field: value for field, value in asdict(approach).items() if value != unset[field]}


def _with_terms(approach: Approach, extra: Approach) -> Approach:
    for field, value in _given(extra).items():
        approach = with_term(approach, field, value)
    return approach


def _less_terms(approach: Approach, unwanted: Approach) -> Approach | None:
    """Return an approach without some terms, or None unless it has them all."""
    fields = _given(unwanted)
    for field, value in fields.items():
        had = getattr(approach, field)
        if field in LISTED and set(value) <= set(had):
            fields[field] = tuple(each for each in had if each not in value)
        elif field in ADDED_UP and value <= had:
            fields[field] = had - value
        elif value == had:
            fields[field] = getattr(Approach(), field)
        else:
            return None
    return replace(approach, **fields)
