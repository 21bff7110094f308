"""The table of someone's chances, for the Dice and Party screens."""

from functools import lru_cache
from string import ascii_uppercase

from nightbany_tui.engine.language.roll_lines import split_terms
from nightbany_tui.engine.language.roll_terms import LIKELIHOODS, read_terms
from nightbany_tui.engine.model.state import State
from nightbany_tui.engine.model.things import Approach, Character
from nightbany_tui.engine.play.dice_plan import plan
from nightbany_tui.engine.systems import system_of
from nightbany_tui.reports.narration.spans import Line, Span, dim
from nightbany_tui.rules.ladder import Outcome, success
from nightbany_tui.rules.nightsky import DIFFICULTIES
from nightbany_tui.rules.roll_methods import RollMethod, odds_of
from nightbany_tui.support.quoting import in_quotes, quote
from nightbany_tui.support.text import percent
from nightbany_tui.ui.panes.characters import moved_score
from nightbany_tui.ui.panes.item import listing
from nightbany_tui.ui.toolkit.charts import bar
from nightbany_tui.ui.toolkit.line_layout import (
    cells,
    clickable,
    fit,
    gap,
    spread,
)
from nightbany_tui.ui.toolkit.list_detail import KeyAction

_LABEL = 18  # The cells for a key and a term, in a card with room for every outcome.
_OUTCOME = 9
_YES = 5
_ORACLE_KEYS = dict(zip("LleuU", LIKELIHOODS, strict=True))
_BANY_KEYS = {"l": "term:expert", "e": "term:even", "u": "term:untrained"}


def chance_rows(
    state: State, who: int, title: Line, width: int, *, keyed: bool = False
) -> list[Line]:
    """Draw the chances of a character, or with 0, of the oracle. A click on one rolls it."""
    character = state.characters.get(who)
    if character and system_of(character).attributes:
        return _tests(state, character, title, width)
    return _pools(state, who, title, width, keyed)


def term_keys(state: State, who: int) -> list[KeyAction]:
    return [
        KeyAction(key, term.removeprefix("term:"), f"{roller_word(state, who)} {term}")
        for key, term in (_BANY_KEYS if who else _ORACLE_KEYS).items()
    ]


def roller_word(state: State, who: int) -> str:
    return f"@{quote(state.name(who))}" if who else "?"


def trait_keys(state: State, who: int) -> list[KeyAction]:
    """Give a capital letter, while they last, to each trait that would win a die."""
    character = state.characters.get(who)
    if character is None or system_of(character).attributes:
        return []
    names = dict.fromkeys(
        each.name
        for each in character.traits
        if not (each.hinders or each.out or character.has_run_out(each.name))
    )
    return [
        KeyAction(
            ascii_uppercase[place : place + 1],
            name,
            f"{roller_word(state, who)} trait:{in_quotes(name)}",
        )
        for place, name in enumerate(names)
    ]


def _pools(state: State, who: int, title: Line, width: int, keyed: bool) -> list[Line]:
    """Give the chance of a Yes on each term and trait; and with room, of every outcome."""
    choices = [(each, _approach(each.label)) for each in term_keys(state, who)]
    choices += ((each, Approach(traits=(each.label,))) for each in trait_keys(state, who))
    label = _LABEL if width >= _LABEL + _YES + 12 else width - _YES
    head = [*fit(title, label), dim(f"{'yes':>{_YES}}")]
    if width >= _LABEL + _YES + _OUTCOME * len(Outcome):
        head += (Span(f"{each.words:>{_OUTCOME}}", each.slug) for each in Outcome)
    rows: list[Line] = [head]
    for (key, name, line, *_), approach in choices:
        way = plan(state, who, approach, None).way
        term = [
            Span(f"{key if keyed else '':<2}", "key"),
            Span(name, "" if approach.traits or not who else "dim"),
        ]
        rows.append(clickable([*fit(term, label), *_chances(way, width - label)], line))
    if character := state.characters.get(who):
        flaws = [each.name for each in character.traits if each.hinders and not each.out]
        flaws += system_of(character).wound_traits(state, character)
        if flaws:
            rows.append([dim("A die less, if named:" if width > 20 else "A die less for")])
            rows += listing([[Span(each, "warn")] for each in flaws], width, [gap(2)])
    return rows


def _tests(state: State, character: Character, title: Line, width: int) -> list[Line]:
    """Give the chance to pass a test of each attribute, at each difficulty."""
    who, body = character.id, state.body(character.id)
    scored = width >= 28
    label = 7 if scored else 3
    cell = min((width - label) // len(DIFFICULTIES), 13)
    named_so = cell > len("daunting 20")
    columns = (f"{name} {dc}" if named_so else dc for name, dc in DIFFICULTIES.items())
    rows: list[Line] = [
        spread(title, [dim("% to pass")], label + cell * len(DIFFICULTIES)),
        [dim(f"{'vs':<{label}}"), *(dim(f"{each:>{cell}}") for each in columns)],
    ]
    for attribute, usual in character.scores.items():
        row = [Span(attribute[:3].upper(), "bold")]
        row += [gap(1), moved_score(body.score(attribute), usual)] if scored else []
        if body.score(attribute) <= 0:
            rows.append([*row, Span(" can't be used", "bad")])
            continue
        for difficulty in DIFFICULTIES.values():
            approach = Approach(attribute=attribute, difficulty=difficulty)
            chance = _yes(plan(state, who, approach, None).way)
            line = f"{roller_word(state, who)} term:{attribute} dc:{difficulty}"
            row.append(Span(f"{chance if cell > 4 else chance[:-1]:>{cell}}", "", line))
        rows.append(row)
    return rows


@lru_cache(maxsize=16)
def _approach(term: str) -> Approach:
    return read_terms(State(), None, "", split_terms(term)).approach


@lru_cache(maxsize=512)
def _yes(way: RollMethod) -> str:
    return percent(success(odds_of(way)))


@lru_cache(maxsize=256)
def _chances(way: RollMethod, width: int) -> Line:
    """Give the chance of a Yes, then that of each outcome if there is room, or else a bar."""
    odds, room = odds_of(way), width - _YES
    yes = Span(f"{_yes(way):>{_YES}}", "bold")
    if room < _OUTCOME * len(Outcome):
        return [yes, gap(1), *bar(success(odds), min(room - 1, 20), "accent")] if room else [yes]
    line = [yes, *(Span(f"{percent(each):>{_OUTCOME}}") for each in odds)]
    words = dim(f"  {way.words}")
    return [*line, words] if cells([*line, words]) <= width else line
