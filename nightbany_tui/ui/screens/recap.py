"""A session's recap. The command line keeps the keys, and the next line goes back to the Table."""

from collections.abc import Sequence

from textual import events

from nightbany_tui.engine.model.state import State
from nightbany_tui.reports.exports.excerpt import latest_played
from nightbany_tui.reports.exports.recap import Recap
from nightbany_tui.reports.narration.spans import Action, Line, Span, dim
from nightbany_tui.ui.actions import Select
from nightbany_tui.ui.toolkit.canvas import Canvas
from nightbany_tui.ui.toolkit.line_layout import chip, filled, fit, flow, gap, inset, rule, wrap
from nightbany_tui.ui.toolkit.list_detail import TurnPage
from nightbany_tui.ui.view import View

_LABELS = 13  # Columns.
_WIDEST = 110


class RecapView(View, Canvas):
    WITH_TRAY = False
    PASSING = True

    _chosen = 0  # A session, or 0 for the latest that was played.
    _top = 0

    def arrive(self) -> None:
        self._chosen, self._top, self.stale = 0, 0, True
        super().arrive()

    def show(self, state: State) -> None:
        self.redraw()

    def turn_wheel(self, notches: int, x: int) -> None:
        self._top += notches
        self.redraw()

    def action_for_key(self, event: events.Key) -> Action | None:
        step = {"pageup": -1, "pagedown": 1}.get(event.key)
        return TurnPage(step) if step else None

    def perform(self, action: Action) -> None:
        match action:
            case Select(session):
                self._chosen, self._top = session, 0
                self.invalidate()
            case TurnPage(step):
                self.turn_wheel(step * (self.size.height - 3), 0)

    def draw(self, width: int, height: int) -> Sequence[Line]:
        history, width, room = self.campaign.history, width - 2, height - 2
        last = history.state.session.number if history.state.session else 0
        session = min(self._chosen, last) or latest_played(history) or 0
        page = self.campaign.recap(session)
        rows = _rows(page, min(width, _WIDEST)) or [[dim("Nothing to recall yet.")]]
        self._top = max(min(self._top, len(rows) - room), 0)
        chips = [chip("Esc", "Table", "/go table")]
        if len(rows) > room:
            more = self._top + room < len(rows)
            chips.append(chip("PgDn" if more else "PgUp", "More", TurnPage(1 if more else -1)))
        others = (each for each in (session - 1, session + 1) if 0 < each <= last)
        chips += [chip(f"/recap {each}", "", f"/recap {each}") for each in others]
        export = "/export recap" + (f" session:{session}" if session else "")
        chips.append(chip(export, "for the players", export))
        head = rule([Span(f"Recap · {page.title}", "heading")], width, [dim(page.when)])
        body = filled(rows[self._top : self._top + room], room)
        return inset([head, *body, *flow(chips, [width])])


def _rows(page: Recap, width: int) -> list[Line]:
    rows: list[Line] = []
    for label, paragraphs in page.sections.items():
        lead: Line = fit([Span(label, "bold")], _LABELS)
        for paragraph in paragraphs:
            rows += wrap(paragraph, width, lead, [gap(_LABELS)])
            lead = [gap(_LABELS)]
    return rows
