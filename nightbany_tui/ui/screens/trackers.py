"""What the Tasks and Groups screens share."""

from collections.abc import Sequence
from functools import partial
from itertools import chain, islice, takewhile
from typing import TypeVar

from nightbany_tui.engine.model.state import State
from nightbany_tui.engine.model.things import Task, Tracker, stake
from nightbany_tui.engine.play.forecasts import caveats, forecast, pushing_on
from nightbany_tui.engine.play.trackers import HOPELESS
from nightbany_tui.reports.narration.odds_words import assumption_words
from nightbany_tui.reports.narration.spans import Line, Span, dim, joined, named, verdict
from nightbany_tui.reports.narration.things import boon_words, listed, tracker_terms
from nightbany_tui.rules.ladder import LADDER_TOP, SUCCESS, Outcome, success
from nightbany_tui.support.quoting import quote
from nightbany_tui.support.text import fold, percent
from nightbany_tui.ui.panes.item import name_and
from nightbany_tui.ui.panes.trackers import resources
from nightbany_tui.ui.screens.list_view import ThingsView
from nightbany_tui.ui.secret_marks import MARK, mark_of
from nightbany_tui.ui.shown_campaign import newest_first
from nightbany_tui.ui.toolkit.charts import badge, odds_chart, rung_name, track
from nightbany_tui.ui.toolkit.line_layout import BLANK, centred, gap, heading, rule, spread, wrap
from nightbany_tui.ui.toolkit.list_detail import KeyAction

Tracked = TypeVar("Tracked", bound=Tracker)

_FINISHED_LISTED = 200


class TrackerView(ThingsView[Tracked]):
    LISTS: type[Tracked]
    LIST_SHARE = 0.28  # At 80 columns, this just leaves room for the outcomes' names.

    def gather(self, state: State) -> Sequence[Tracked]:
        """List those that are open, then the latest to have finished."""
        found: list[Tracked] = [
            each for each in reversed(state.open_trackers) if isinstance(each, self.LISTS)
        ]
        latest = newest_first(state.trackers)
        finished = (each for each in latest if isinstance(each, self.LISTS) and not each.open)
        return [*found, *islice(finished, _FINISHED_LISTED)]

    def label(self, item: Tracker, width: int) -> Line:
        if item.open:
            gauges = [track(item.progress), [dim(f"{item.progress}/{LADDER_TOP}")]]
            return name_and([named(item.name)], gauges, width)
        return spread([dim(item.name)], [verdict(item.outcome)], width)

    def standing(self, tracker: Tracker, width: int) -> list[Line]:
        """Show a tracker's terms, its place on the ladder, and what stopping now would mean."""
        state, names = self.state, self.campaign.narrator
        terms = listed(tracker_terms(tracker, names.name))
        rows: list[Line] = [rule([Span(tracker.name, "heading")], width, [dim(tracker.kind)])]
        # A group's grid already shows most of its terms.
        if terms and (self.tall or isinstance(tracker, Task) or tracker.personal):
            rows += wrap([dim(terms)], width)
        if isinstance(tracker, Task) and tracker.secret:
            rows += wrap([MARK, Span("Its strengths and weaknesses are secret.", "secret")], width)
        rows += [*self.spacer, *_ladder(tracker, width), *self.spacer]
        verb = "Stopping now" if tracker.open else "It ended"
        meaning = (
            [Span(f" {text}", "idea")] if (text := stake(tracker.stakes, tracker.outcome)) else []
        )
        now = [dim(f"{verb}: "), badge(tracker.outcome), *meaning]
        if tracker.open and not tracker.outcome.succeeds:
            # Every task starts from No, and, so that is no bad news.
            to_go = Span(f"{SUCCESS - tracker.progress} to go", "bold")
            now = joined([[to_go], [dim(f"{verb}: {tracker.outcome.words}"), *meaning]])
        rows += wrap(joined([now, *(resources(state, tracker) if tracker.open else ())]), width)
        for boon in state.boons.values() if tracker.open else ():
            if boon.task == tracker.id:
                words = f"{state.name(boon.who) or 'Anyone'} {boon_words(boon, state.name)}"
                rows.append(
                    [*mark_of(state, boon.id), Span(words, "good" if boon.helps else "bad")]
                )
        return rows

    def outlook(self, tracker: Tracker, width: int) -> list[Line]:
        if not tracker.open:
            return []
        chart = partial(odds_chart, width=min(width, 96), height=5 if self.tall else 3)
        if onward := pushing_on(self.state, tracker):
            risk = Span(f"{percent(1 - success(onward))} to lose the Yes", "bold")
            return [*self.spacer, heading("After one more roll", width, [risk]), *chart(onward)]
        found = forecast(self.state, tracker)
        chance = Span(f"{percent(found.success)} to succeed", "bold")
        if found.success < HOPELESS:
            chance = Span(f"{percent(found.success)}: it can hardly be won", "warn bold")
        elif found.rolls:
            chance = Span(f"{float(found.rolls):.1f} more rolls, on average", "bold")
        note = f"{assumption_words(isinstance(tracker, Task))}."
        warnings = " ".join(caveats(self.state, tracker))
        return [
            *self.spacer,
            heading("How it ends", width, [chance]),
            *(wrap([Span(warnings, "warn")], width) if warnings else ()),
            *chart(found.endings),
            *wrap([dim(note[0].upper() + note[1:])], width),
        ]

    def stakes(self, tracker: Tracker, width: int) -> list[Line]:
        rows: list[Line] = []
        for outcome in reversed(Outcome):
            if text := stake(tracker.stakes, outcome):
                rows += wrap([Span(text)], width, [Span(f"{outcome.words:<10}", outcome.slug)])
        return [BLANK, heading("At stake", width), *rows] if rows else []

    def common_key_actions(self, tracker: Tracker) -> list[KeyAction]:
        later = takewhile(lambda each: each is not tracker, newest_first(self.state.trackers))
        namesakes = (
            fold(each.name) == fold(tracker.name) for each in chain(later, self.state.open_trackers)
        )
        if not tracker.open and any(namesakes):
            return []  # Another has its name now, so no line can reach it.
        name = quote(tracker.name)
        remove = KeyAction("X", "Remove", f"/remove {tracker.kind}:{name}")
        edit = KeyAction("e", "Edit", f"/form edit {tracker.kind}:{name}")
        if not tracker.open:
            return [KeyAction("o", "Reopen", f"/adjust {name} reopen"), edit, remove]
        stakes = " ".join(f"{o.slug}:{quote(stake(tracker.stakes, o))}" for o in Outcome)
        return [
            KeyAction("f", "Finish", f"/finish {name}"),
            edit,
            KeyAction("k", "Stakes", f"/form stakes {name} {stakes}"),
            KeyAction("b", "Boon", f"/form grant #{name}"),
            remove,
        ]


def _ladder(tracker: Tracker, width: int) -> list[Line]:
    """Draw a rung for each step. For an open task, a click on one sets the progress."""
    cell = min(width, 96) // len(Outcome)
    steps = tracker.steps if isinstance(tracker, Task) else ()
    winning = tracker.outcome.succeeds
    shade = "accent" if tracker.open and not winning else tracker.outcome.slug
    rungs, names = [], []
    for outcome in Outcome:
        reached = outcome <= tracker.progress
        sets = isinstance(tracker, Task) and tracker.open
        action = f"/progress {quote(tracker.name)} {int(outcome)}" if sets else ""
        tone = shade if reached else "rule"
        rungs += [Span(("█" if reached else "░") * (cell - 1), tone, action), gap(1)]
        name = steps[outcome - 1] if outcome <= len(steps) else rung_name(outcome, cell - 1)
        names += [*centred([Span(name, "" if reached else "dim")], cell - 1), gap(1)]
    return [rungs, names]
