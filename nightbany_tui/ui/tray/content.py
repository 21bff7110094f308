"""What the tray or a form can show in place of the latest roll."""

from collections.abc import Sequence
from typing import NamedTuple, TypeGuard

from nightbany_tui.engine.model.answers import (
    Answer,
    DiceOdds,
    FightEstimate,
    OfferList,
    Prognosis,
    Prospect,
    Prospects,
    TrackerForecast,
)
from nightbany_tui.engine.model.events import Closed, Edited, FightEnded
from nightbany_tui.engine.model.fights import standing
from nightbany_tui.engine.model.state import State
from nightbany_tui.engine.play.forecasts import caveats
from nightbany_tui.engine.play.offers import listed_offers
from nightbany_tui.reports.narration import odds_words
from nightbany_tui.reports.narration.passage import Passage
from nightbany_tui.reports.narration.spans import Action, Line, Span, dim, joined, named
from nightbany_tui.rules.free_dice.odds import Totals, chances_of_totals
from nightbany_tui.rules.ladder import Odds, success
from nightbany_tui.support.incremental import Incremental
from nightbany_tui.support.refusal import Refusal
from nightbany_tui.support.text import percent
from nightbany_tui.ui.secret_marks import SECRET
from nightbany_tui.ui.toolkit.line_layout import cells, cut, rule
from nightbany_tui.ui.tray.offer_rows import offer_chips


class TrayContent(NamedTuple):
    """Something for the tray to show in place of the latest roll."""

    title: Line
    lines: Sequence[Line] = ()
    odds: Odds | None = None
    upshot: Line = ()  # The end of the title, which stays whole if the rest has to be cut.
    advice: Sequence[Line] = ()  # About the command itself, which a form says in its own way.
    totals: Totals | None = None  # For free dice, the chance of each.
    alarm: Line = ()
    wants_a_face: bool = False  # A number typed now is a face, so no offer is shown.
    offer_list: OfferList | None = None  # The offers that it lists.
    on_enter: Action = ""  # What Enter does while it is shown, in place of playing the line.
    pending: Incremental["TrayContent"] | None = None  # Gives a fuller one, given time.
    secret: bool = False  # It tells of something that players aren't shown.
    meant: str = ""  # The line that it offers to play in place of the one typed.
    refused: bool = False  # It says why a line wasn't played, which matters more than any offer.

    def head(self, width: int, lead: Line = ()) -> Line:
        chance = [Span(f"{percent(success(self.odds))} yes", "bold")] if self.odds else []
        room = width - cells([*self.upshot, *chance]) - 3
        return rule(
            [*cut([*lead, *(SECRET if self.secret else ()), *self.title], room), *self.upshot],
            width,
            chance,
        )


MASKED = TrayContent(
    [Span("Masked", "bold")],
    [[dim("Secrets are hidden, so this isn't previewed. Enter plays it as usual.")]],
)


def text_content(text: str) -> TrayContent:
    return TrayContent((), [[Span(text)]])


def refusal_content(refusal: Refusal) -> TrayContent:
    title = [Span("✗ Not played", "bad bold")]
    return TrayContent(title, [[Span(str(refusal), "bad")]], refused=True)


def answer_content(state: State, answer: Answer) -> TrayContent:
    match answer:
        case Prospect():
            who, dice = odds_words.prospect_parts(state, answer)
            harm = [[Span(odds_words.harm_words(answer.harm), "bold")]] if answer.harm else []
            return TrayContent([Span(who)], harm, answer.odds, [Span(dice)] if dice else [])
        case Prospects():
            # The chances come first, as a small tray has no room for everyone's dice.
            chances = joined(
                [named(state.name(each.who)), Span(f" {percent(success(each.odds))}")]
                for each in answer.each
            )
            ways = joined([dim(odds_words.prospect_words(state, each))] for each in answer.each)
            return TrayContent([Span("Each chance of a Yes")], [chances, ways])
        case FightEstimate():
            title = [Span("The fight", "bold")]
            if answer.with_order and (fight := state.fight):
                order = ", ".join(state.name(each.who) for each in standing(state, fight))
                title.append(Span(f" · round {fight.round}: {order}"))
            return TrayContent(title, [[dim("Working it out…")]], pending=_estimate(state, title))
        case TrackerForecast():
            words = [dim(odds_words.forecast_words(answer))]
            odds = answer.pushing_on or answer.forecast.endings
            warnings = " ".join(caveats(state, answer.tracker))
            alarm = [Span(warnings, "warn")] if warnings else []
            return TrayContent([named(answer.tracker.name)], [words], odds, alarm=alarm)
        case DiceOdds():
            title = [named(", ".join(str(roll.notation) for roll in answer.rolls))]
            return TrayContent(title, [[dim("Working it out…")]], pending=_dice_odds(answer, title))
        case OfferList():
            chips = offer_chips(listed_offers(state, answer))
            return TrayContent([Span("On offer")], [joined(chips, "  ")], offer_list=answer)
        case Prognosis():
            title = [named(answer.who.name)]
            return TrayContent(title, [[dim("Working it out…")]], pending=_outlook(answer, title))
    return text_content(str(answer))


def gravest_first(passages: Sequence[Passage]) -> list[Line]:
    """Put any death or ending first, as the tray has only a few rows."""
    return [each.line for each in sorted(passages, key=lambda each: not is_grave(each.event))]


def is_grave(event: object) -> bool:
    return isinstance(event, Closed | FightEnded) or is_death(event)


def is_death(event: object) -> TypeGuard[Edited]:
    return isinstance(event, Edited) and event.kills


def _outlook(question: Prognosis, title: Line) -> Incremental[TrayContent]:
    outlook = yield from question.work_out()
    return TrayContent(title, [[Span(odds_words.outlook_words(question, outlook))]])


def _estimate(state: State, title: Line) -> Incremental[TrayContent]:
    from nightbany_tui.reports.narration.fight_odds import estimate_words

    first, *others = yield from estimate_words(state)
    return TrayContent(title, [[Span(first, "bold")], *([Span(each)] for each in others)])


def _dice_odds(answer: DiceOdds, title: Line) -> Incremental[TrayContent]:
    """Chart one roll, or give each of several a line."""
    lines: list[Line] = []
    for roll in answer.rolls:
        totals = yield from chances_of_totals(roll.notation)
        name, facts = odds_words.totals_parts(roll, totals)
        lines.append([named(name), dim(" · "), Span(facts)])
    return (
        TrayContent(lines[0], totals=totals)
        if totals and len(lines) == 1
        else TrayContent(title, lines)
    )
