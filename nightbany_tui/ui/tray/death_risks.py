"""The chance that the line being typed kills someone, at once or as time passes."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from contextlib import suppress
from fractions import Fraction
from itertools import product
from math import prod

from nightbany_tui.engine.commands.dispatch import dice_in, dispatch
from nightbany_tui.engine.language.verbs import Command
from nightbany_tui.engine.log.turn import Turn
from nightbany_tui.engine.model.events import Waited
from nightbany_tui.engine.model.state import State
from nightbany_tui.engine.play.conclusion import conclude
from nightbany_tui.reports.narration.odds_words import totals_words
from nightbany_tui.reports.narration.spans import Line, Span, dim
from nightbany_tui.rules.clock import DAY, span_words
from nightbany_tui.rules.conditions.prognosis import prognosis
from nightbany_tui.rules.free_dice.odds import Totals, chances_of_totals
from nightbany_tui.support.incremental import Incremental
from nightbany_tui.support.refusal import Refusal
from nightbany_tui.support.text import percent
from nightbany_tui.ui.shown_campaign import ShownCampaign
from nightbany_tui.ui.tray.content import TrayContent, is_death

_MOST_REHEARSALS = 400


def with_risks(state: State, turn: Turn, content: TrayContent) -> TrayContent:
    """Add a warning of the deaths that a rehearsed line brings, or that its time may bring."""
    if deaths := _deaths(turn):
        content = content._replace(alarm=[Span(f"† This kills {', '.join(deaths)}", "bad badge")])
    if not (minutes := _minutes(turn)) or not (turn.state.exposures or turn.state.conditions):
        return content
    endless = turn.open_ended and minutes > DAY  # A clock may end the wait sooner.
    when = f"{'If it takes' if turn.open_ended else 'In'} {span_words(minutes)}"
    when = "If it takes a day" if endless else when
    spans = {DAY if endless else minutes: Fraction(1)}

    def worked_out() -> Incremental[TrayContent]:
        risks = yield from _risks_of_waiting(state, spans, open_ended=endless)
        return content._replace(alarm=_alarm(f"{when}: ", risks) or content.alarm)

    return content._replace(pending=worked_out())


def with_dice_odds(
    campaign: ShownCampaign, command: Command, content: TrayContent
) -> Incremental[TrayContent]:
    """Show the odds of the dice in a command, and rehearse it on each total for its risks."""
    rolls, odds = dice_in(command), list[Totals | None]()
    for roll in rolls:
        odds.append((yield from chances_of_totals(roll.notation)))
    known = [each.chances for each in odds if each and not each.endless]
    exact = len(known) == len(rolls) and prod(map(len, known)) <= _MOST_REHEARSALS
    if not exact:
        known = [dict.fromkeys(roll.notation.bounds(), Fraction(1)) for roll in rolls[:4]]
        known += [{roll.notation.bounds()[1]: Fraction(1)} for roll in rolls[4:]]
    deaths: dict[str, Fraction] = defaultdict(Fraction)
    spans: dict[int, Fraction] = defaultdict(Fraction)
    for fall in product(*(each.items() for each in known)):
        chance, turn = (
            prod((each for _, each in fall), start=Fraction(1)),
            campaign.new_rehearsal(),
        )
        with suppress(Refusal):
            dispatch(turn, command, [total for total, _ in fall])
            conclude(turn)
            spans[_minutes(turn)] += chance
            for name in _deaths(turn):
                deaths[name] += chance
        yield
    risks = [_dies(name, chance if exact else None) for name, chance in deaths.items()]
    if any(spans):
        risks += yield from _risks_of_waiting(campaign.state, spans, exact=exact)
    lines: list[Line] = [[Span(totals_words(*each))] for each in zip(rolls, odds, strict=True)]
    if odds[0] and len(odds) == 1:
        title = [Span(f"/{command.verb.name}", "bold"), dim(" · "), *lines[0]]
        return TrayContent(title, totals=odds[0], alarm=_alarm("", risks))
    return content._replace(lines=lines, advice=(), alarm=_alarm("", risks))


def _risks_of_waiting(
    state: State, spans: Mapping[int, Fraction], *, exact: bool = True, open_ended: bool = False
) -> Incremental[list[str]]:
    """Say who may die in a wait, given the chance of each length that it could have."""
    risks, ends = [], [state.minute + minutes for minutes in sorted(spans)]
    for character in state.in_play:
        body = state.body(character.id)
        if not (character.scores and body.mortal and (body.exposures or body.conditions)):
            continue
        try:
            outlooks = yield from prognosis(body, state.minute, ends)
        except Refusal:
            risks.append(_dies(character.name, None))
            continue
        if dead := sum(each.dead * spans[each.minute - state.minute] for each in outlooks):
            risks.append(_dies(character.name, dead if exact else None))
        elif open_ended and body.exposures:
            risks.append(f"{character.name} lives, but may die later")
    return risks


def _dies(name: str, chance: Fraction | None) -> str:
    return f"{name} may die" if chance is None else f"{percent(chance)} that {name} dies"


def _alarm(lead: str, risks: Sequence[str]) -> Line:
    return [Span(f"† {lead}{', '.join(risks)}", "bad bold")] if risks else []


def _deaths(turn: Turn) -> list[str]:
    return [turn.state.name(each.id) for each in turn.events if is_death(each)]


def _minutes(turn: Turn) -> int:
    return sum(each.after - each.before for each in turn.events if isinstance(each, Waited))
