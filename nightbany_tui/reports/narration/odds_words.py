"""Odds and forecasts in words."""

from fractions import Fraction

from nightbany_tui.engine.model.answers import Prognosis, Prospect, TrackerForecast
from nightbany_tui.engine.model.state import State
from nightbany_tui.engine.model.things import Task
from nightbany_tui.engine.play.forecasts import ASSUMPTION
from nightbany_tui.reports.narration.fights import attack_words
from nightbany_tui.rules.clock import span_words
from nightbany_tui.rules.combat.attacks import AttackOdds
from nightbany_tui.rules.conditions.prognosis import Outlook
from nightbany_tui.rules.free_dice.odds import Totals
from nightbany_tui.rules.free_dice.parser import Labelled
from nightbany_tui.rules.ladder import Odds, Outcome
from nightbany_tui.support.text import percent


def prospect_words(state: State, prospect: Prospect) -> str:
    return "".join(prospect_parts(state, prospect))


def prospect_parts(state: State, prospect: Prospect) -> tuple[str, str]:
    """Say who rolls and why, and then which dice that comes to, if that is said apart."""
    who = state.name(prospect.who) or "Oracle"
    if prospect.attack:
        who += f" {attack_words(prospect.who, prospect.attack, state.name)}"
    if prospect.their_way:
        theirs = prospect.their_way.words.partition(" vs ")[0]
        who += f" against {state.name(prospect.against)} ({theirs})"
    dice, why = prospect.way.words, prospect.way.why_words(prospect.why)
    if why and not prospect.way.attribute:
        return f"{who}: {why}", f" = {dice}"
    return f"{who}: {dice} ({why})" if why else f"{who}: {dice}", ""


def harm_words(odds: AttackOdds) -> str:
    chances = {"hit": odds.hit, "wound badly": odds.badly, "kill": odds.kill}
    return " · ".join(f"{percent(chance)} to {what}" for what, chance in chances.items())


def odds_words(odds: Odds, *, possible_only: bool = False) -> str:
    shown = (each for each in Outcome if odds[each - 1] or not possible_only)
    return " · ".join(f"{each.words} {percent(odds[each - 1])}" for each in shown)


def chance_words(chance: Fraction) -> str:
    """Give a chance as a percentage, and as a fraction too if that is short enough to read."""
    return percent(chance) + (f" ({chance})" if 1 < chance.denominator < 10_000 else "")


def forecast_words(answer: TrackerForecast) -> str:
    tracker, forecast, onward = answer
    if not tracker.open:
        return f"{tracker.name} has ended, as {tracker.outcome.words}."
    if onward:
        ends = odds_words(onward, possible_only=True)
        return f"{tracker.name} can stop now. One more roll would leave it at: {ends}."
    text = f"{tracker.name}: {chance_words(forecast.success)} to succeed"
    if forecast.rolls:
        text += f", in {float(forecast.rolls):.1f} more rolls on average"
    return f"{text}, {assumption_words(isinstance(tracker, Task))}."


def assumption_words(task: bool) -> str:
    return ASSUMPTION + (", stopping at 4" if task else "")


def outlook_words(question: Prognosis, outlook: Outlook) -> str:
    name, body = question.who.name, question.state.body(question.who.id)
    text = f"Another {span_words(question.minutes)}: {chance_words(outlook.dead)} that {name} dies"
    lasting = dict.fromkeys(each.name for each in body.conditions if not each.ailment.mends)
    if body.mending:
        injuries = " and ".join(dict.fromkeys(each.name for each in body.mending))
        text += f", and {percent(outlook.healed)} that {name} is over {injuries}"
    return f"{text}." + (f" Time alone won't mend: {', '.join(lasting)}." if lasting else "")


def totals_words(roll: Labelled, totals: Totals | None) -> str:
    return " · ".join(totals_parts(roll, totals))


def totals_parts(roll: Labelled, totals: Totals | None) -> tuple[str, str]:
    """Name free dice, and give their chance to pass, their range and their average."""
    name = f"{roll.notation} {roll.label}".rstrip()
    if totals is None:
        return name, "too many ways to work out"
    chances = totals.chances
    spread = f"{min(chances):,} or more"
    if not totals.endless:
        mean = sum(total * float(chance) for total, chance in chances.items())
        spread = f"{min(chances):,} to {max(chances):,}, {round(mean, 1):,.12g} on average"
    passing = "" if totals.success is None else f"{chance_words(totals.success)} to pass · "
    return name, passing + spread
