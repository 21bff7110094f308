"""Drawing a slate, in the tray or in a form."""

from collections.abc import Sequence

from nightbany_tui.reports.narration.spans import Line, Span, dim
from nightbany_tui.support.refusal import Refusal
from nightbany_tui.ui.toolkit.background import start_chore, stint, stop_chore
from nightbany_tui.ui.toolkit.canvas import Canvas
from nightbany_tui.ui.toolkit.charts import odds_chart, totals_chart
from nightbany_tui.ui.toolkit.line_layout import (
    spread,
    wrap,
)
from nightbany_tui.ui.tray.content import Slate

_LONGEST_DRAFT = 2_000  # More than any tray can show.


class SlateBoard(Canvas):
    """Shows a slate, and then the fuller one that it promises."""

    GROUND = "surface"

    slate: Slate | None = None

    def put(self, slate: Slate | None) -> None:
        if slate is self.slate:
            return
        if self.slate and self.slate.pending:
            stop_chore(self, "slate")
        self.slate = slate
        # Most are ready within one stint, and then never flicker through the plainer slate.
        if slate and slate.pending and not stint(slate.pending, self.put, self._give_up):
            start_chore(self, "slate", slate.pending, self.put, self._give_up)
        self.redraw()

    def draw(self, width: int, height: int) -> Sequence[Line]:
        slate = self.slate or Slate(())
        return [slate.head(width), *slate_rows(slate, width, height - 1)]

    def _give_up(self, refusal: Refusal) -> None:
        self.put(Slate(self.slate.title if self.slate else (), [[Span(str(refusal), "warn")]]))


def slate_rows(slate: Slate, width: int, height: int) -> list[Line]:
    alarm = wrap(slate.alarm, width)[:2] if slate.alarm else []
    room = height - len(alarm)
    text: list[Line] = []
    for place, line in enumerate(slate.lines):
        text += wrap(line, width)
        if len(text) > room or (len(text) == room and slate.lines[place + 1 :]):
            more = len(slate.lines) - place - 1
            text = text[:room]
            text[-1:] = [
                spread(row, [dim(f"+{more} more" if more else "…")], width) for row in text[-1:]
            ]
            break
    text += (row for line in slate.advice for row in wrap(line, width))
    if slate.odds:
        text = text[: max(room - 2, 0)]
        text = [*odds_chart(slate.odds, width, min(room - len(text), 5)), *text]
    elif slate.totals:
        text = totals_chart(slate.totals, width, min(room, 5))
    elif slate.draft:
        paragraphs = filter(None, slate.draft[-_LONGEST_DRAFT:].splitlines())
        text = [row for each in paragraphs for row in wrap([Span(each)], width, [dim("¶ ")])]
        text = text[-room:]
    return [*text[:room], *alarm]
