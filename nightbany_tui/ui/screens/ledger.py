"""The Ledger screen: who is hurt, what the clock will bring, and how it is likely to go."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import islice

from msgspec import Struct

from nightbany_tui.engine.model.events import Made, Removed, Tested
from nightbany_tui.engine.model.state import State
from nightbany_tui.engine.model.things import Character
from nightbany_tui.engine.systems import system_of
from nightbany_tui.engine.systems.nightsky import lowered
from nightbany_tui.reports.narration.effects import effect_line
from nightbany_tui.reports.narration.spans import Action, Line, Span, dim, named
from nightbany_tui.reports.narration.things import ailment_words, hazard_words, listed
from nightbany_tui.reports.narration.waits import timed_test_line
from nightbany_tui.rules.clock import HOUR, span_words
from nightbany_tui.rules.conditions.body import Body, Condition, Exposure, first_dues, timetable
from nightbany_tui.rules.conditions.prognosis import Outlook, prognosis
from nightbany_tui.rules.ladder import success
from nightbany_tui.rules.roll_methods import odds_of
from nightbany_tui.support.quoting import quote
from nightbany_tui.support.text import percent
from nightbany_tui.ui.panes.characters import scores
from nightbany_tui.ui.panes.ledger import marked_cause
from nightbany_tui.ui.panes.sheet import ROOM_FOR_LABELS, gauge
from nightbany_tui.ui.screens.list_view import ThingsView
from nightbany_tui.ui.secret_marks import mark_if, mark_of
from nightbany_tui.ui.toolkit.background import start_background
from nightbany_tui.ui.toolkit.charts import columns
from nightbany_tui.ui.toolkit.line_layout import (
    BLANK,
    beside,
    cut,
    fit,
    gap,
    heading,
    rule,
    spread,
    wrap,
)
from nightbany_tui.ui.toolkit.list_detail import KeyAction
from nightbany_tui.ui.view import ViewContext

_POINTS = 8
_STRIDES = (HOUR, 3 * HOUR, 24 * HOUR, HOUR // 4)
_COMING = 5
_HISTORY = 20
_SEARCHED = 500


class Zoom(Struct, frozen=True):
    """Steps to the forecast's next length of time."""


class LedgerView(ThingsView[Character]):
    EMPTY = "There is no one to hurt yet. Make a character on the Party screen."
    LIST_SHARE = 0.2

    def __init__(self, context: ViewContext) -> None:
        super().__init__(context)
        self._stride = 0
        self._asked: tuple[Body, int, int] | None = None
        self._outlooks: list[Outlook] | str = []

    def gather(self, state: State) -> Sequence[Character]:
        present = [each for each in state.whole_party if not each.retired]
        present += (each for each in state.cast if each.playing)
        if not self.items:
            hurt = {each.who for each in state.conditions.values()}
            self.place = next((n for n, each in enumerate(present) if each.id in hurt), 0)
        return present

    def label(self, item: Character, width: int) -> Line:
        body = self.state.body(item.id)
        signs = [Span("≈" * len(body.exposures), "warn"), Span("✚" * len(body.conditions), "bad")]
        return spread([named(item.name)], signs if item.alive else [Span("†", "bad")], width)

    def detail(self, item: Character, width: int) -> list[Line]:
        state, body = self.state, self.state.body(item.id)
        status = scores(body) if item.alive else [Span("† dead", "bad")]
        title = rule([Span(item.name, "heading"), gap(2), *status], width)
        ailing: list[Condition | Exposure] = [*body.exposures, *body.conditions]
        causes = [row for each in ailing for row in self._cause(body, each, width)]
        attributes = _attribute_rows(state, item, width)
        history = list(islice(self._history(item.id, width), _HISTORY))
        return [
            title,
            *(causes or [[dim("Nothing ails them. Press h to hurt, or e to expose.")]]),
            *self._forecast(item, body, width),
            *self._coming(body, width),
            *([BLANK, heading("Attributes", width), *attributes] if attributes else ()),
            *([BLANK, heading("History", width), *history] if history else ()),
        ]

    def key_actions(self, item: Character | None) -> list[KeyAction]:
        who = quote(item.name) if item else ""
        own = [
            KeyAction("h", "Hurt", f"/form hurt {who}"),
            KeyAction("c", "Cure", f"/form heal {who}"),
            KeyAction("t", "Treat", f"/form treat {who}"),
            KeyAction("e", "Expose", f"/form expose {who}"),
            KeyAction("s", "Shelter", f"/shelter {who}"),
            KeyAction("S", "Shelter all", "/shelter party"),
        ]
        return [
            *(own if item else []),
            KeyAction("w", "Wait", "/form wait"),
            KeyAction("n", "Next test", "/wait next"),
            KeyAction("u", "Until healed", "/wait healed"),
            *([KeyAction("z", "Zoom", Zoom(), only_looks=True)] if item else []),
            KeyAction("d", "Define", "/form define"),
            KeyAction("D", "New hazard", "/form hazard"),
        ]

    def secrecy_keys(self, item: Character) -> list[KeyAction]:
        """Offer to hide or reveal what ails a character. Each form starts on the latest cause."""
        body = self.state.body(item.id)
        causes: list[Condition | Exposure] = [*body.exposures, *body.conditions]
        latest = {
            each.id in self.state.hidden: quote(f"{item.name} {each.name}") for each in causes
        }
        return [
            KeyAction(key, verb.title(), f"/form {verb} {latest[hidden]}")
            for key, verb, hidden in (("H", "hide", False), ("R", "reveal", True))
            if hidden in latest
        ]

    def perform(self, action: Action) -> None:
        super().perform(action)
        if isinstance(action, Zoom):
            self._stride = (self._stride + 1) % len(_STRIDES)
            self.redraw()

    def _cause(self, body: Body, cause: Condition | Exposure, width: int) -> list[Line]:
        now, system = self.state.minute, system_of(self.state.characters[cause.who])
        if isinstance(cause, Exposure):
            terms = hazard_words(cause.hazard, system)
        else:
            terms = ailment_words(cause.ailment, system)
            terms[0] = system.effect_words(cause.ailment, cause.stacks)
            if not body.alive:
                terms[1] = ""
            elif body.held(cause):
                terms[1] = "mends once sheltered"
            terms.append(f"from {cause.cause}" if cause.cause else "")
        due = next((each for each in first_dues(body, now) if each.id == cause.id), None)
        when = f"{'test' if due.trial else 'ends'} in {span_words(due.minute - now)}" if due else ""
        age = f"{span_words(now - cause.since)} old" if now > cause.since else "new"
        line = [*marked_cause(self.state, cause), dim(f"  {listed([*terms, age, when])}")]
        return wrap(line, width, BLANK, [gap(2)])

    def _forecast(self, character: Character, body: Body, width: int) -> list[Line]:
        now, stride = self.state.minute, _STRIDES[self._stride]
        if not first_dues(body, now):
            return []
        if self._asked != (body, now, stride):
            self._asked, self._outlooks = (body, now, stride), "Working it out…"
            work = prognosis(body, now, [now + stride * n for n in range(1, _POINTS + 1)])
            start_background(
                self, "prognosis", work, self._worked_out, lambda no: self._worked_out(str(no))
            )
        if isinstance(self._outlooks, str):
            return [BLANK, heading("If nothing changes", width), [dim(self._outlooks)]]
        last = self._outlooks[-1]
        ahead = f"Another {span_words(stride * _POINTS)}"
        if last.dead:
            summary = Span(f"{percent(last.dead)} that {character.name} dies", "bad bold")
        elif not body.mending:
            summary = Span(f"{character.name} is sure to live", "good bold")
        else:
            summary = Span(f"{percent(last.healed)} that {character.name} heals", "good bold")
        cell = min((width - 7) // _POINTS, 8)
        height = 3 if self.tall else 1
        times = (dim(f"{span_words(each.minute - now):<{cell}}") for each in self._outlooks)
        healed = _chart("Healed", [each.healed for each in self._outlooks], cell, height, "good")
        dead = _chart("Dead", [each.dead for each in self._outlooks], cell, height, "bad")
        mending = bool(body.mending)
        return [
            *self.spacer,
            rule([Span(f"{ahead}: ", "heading"), summary], width),
            *(dead if last.dead else []),
            *(healed if mending else []),
            *([[gap(7), *times]] if last.dead or mending else []),
        ]

    def _worked_out(self, outlooks: list[Outlook] | str) -> None:
        self._outlooks = outlooks
        self.redraw()

    def _coming(self, body: Body, width: int) -> list[Line]:
        first = first_dues(body, self.state.minute)
        rows: list[Line] = []
        for due in islice(timetable(first, 2**62, lambda due: True), _COMING):
            chance = percent(success(odds_of(body.way(due.trial)))) if due.trial else ""
            what = f"{chance} to pass, as they are now" if due.trial else "wears off"
            cause = [*mark_of(self.state, due.id), Span(f"{due.name}  ")]
            rows.append(cut([dim(f"{self.state.moment(due.minute)}  "), *cause, dim(what)], width))
        return [BLANK, heading("To come", width), *rows] if rows else []

    def _history(self, who: int, width: int) -> Iterator[Line]:
        names = self.campaign.narrator
        for entry in names.history.standing[: -_SEARCHED - 1 : -1]:
            for event in reversed(entry.events):
                if isinstance(event, Tested) and event.who == who:
                    line = timed_test_line(names, event, names.history.start_at(entry.number))
                    yield cut([*mark_if(event.secret), *line], width)
                elif isinstance(event, Made | Removed):
                    thing = event.thing if isinstance(event, Made) else names.thing(event.id)
                    if isinstance(thing, Condition | Exposure) and thing.who == who:
                        line = effect_line(names, event, entry)
                        yield cut([*mark_of(self.state, thing.id), *line], width)


def _chart(label: str, chances: list[Fraction], cell: int, height: int, tone: str) -> list[Line]:
    bars = beside(*((columns([each], height, tone, cell - 1), cell) for each in chances), between=0)
    figures = [Span(f"{percent(each):<{cell}}", tone) for each in chances]
    return [*([gap(7), *row] for row in bars), [*fit([dim(label)], 7), *figures]]


def _attribute_rows(state: State, character: Character, width: int) -> list[Line]:
    """Draw each attribute as a bar, with what has been lost from it and why."""
    body = state.body(character.id)
    room = ROOM_FOR_LABELS if width >= 2 * ROOM_FOR_LABELS else ROOM_FOR_LABELS // 2
    rows: list[Line] = []
    for name, base in character.scores.items():
        why = Span(lowered(body, name).removeprefix(f"{name} "), "bad")
        rows += wrap([why], width, fit(gauge(name, base, body.score(name), room), room + 1))
    return rows
