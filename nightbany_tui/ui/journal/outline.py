"""Review's outline of sessions and scenes."""

from bisect import bisect_left, bisect_right
from operator import itemgetter

from nightbany_tui.engine.log.history import History
from nightbany_tui.reports.narration.spans import Line, Span, dim
from nightbany_tui.ui.actions import Select
from nightbany_tui.ui.toolkit.line_layout import clickable, gap
from nightbany_tui.ui.toolkit.list_detail import highlighted

_NUMBER = itemgetter(0)


def step_chapter(history: History, here: int, step: int, kind: str) -> int:
    """Find the entry that starts the next or last scene or session, or 0 if there is none."""
    chapters = history.chapters
    after = bisect_right(chapters, here, key=_NUMBER)
    before = bisect_left(chapters, here, key=_NUMBER)
    onward = chapters[after:] if step > 0 else reversed(chapters[:before])
    return next((number for number, began in onward if kind in ("scene", began.kind)), 0)


def chapter_at(history: History, here: int) -> str:
    """Say where an entry stands: `Session 2 · The flooded crypt`."""
    words: list[str] = []
    for place in reversed(range(bisect_right(history.chapters, here, key=_NUMBER))):
        _, began = history.chapters[place]
        if began.kind == "session":
            return " · ".join([f"Session {began.number}", *words])
        words = words or [history.state.title(began) or f"Scene {began.number}"]
    return "".join(words)


def outline_rows(history: History, here: int, width: int, height: int) -> list[Line]:
    """List the chapters around an entry's own."""
    if not (chapters := history.chapters):
        return [[dim("/session and /scene")], [dim("divide the story.")]]
    current = bisect_right(chapters, here, key=_NUMBER) - 1
    start = max(min(current - height // 2, len(chapters) - height), 0)
    rows: list[Line] = []
    for place, (number, began) in enumerate(chapters[start : start + height], start):
        title = history.state.title(began) or began.kind.title()
        line = [gap(2), dim(f"{began.number} "), Span(title)]
        if began.kind == "session":
            line = [Span(f"{began.number} {title}", "heading")]
        rows.append(clickable(highlighted(line, width, place == current), Select(number)))
    return rows
