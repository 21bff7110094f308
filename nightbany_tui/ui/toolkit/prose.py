"""Wrapping story, descriptions and notes, with a bar beside each quotation."""

from nightbany_tui.reports.narration.marked_text import QUOTE, text_lines
from nightbany_tui.reports.narration.spans import Line, Span
from nightbany_tui.ui.toolkit.line_layout import BLANK, wrap

_BAR = Span("▎ ", "accent")


def wrap_prose(line: Line, width: int, edge: Line = BLANK) -> list[Line]:
    """Wrap text whose marks have been read. `edge` starts every row."""
    if not any(span is QUOTE for span in line):
        return wrap(line, width, edge, edge)
    rows: list[Line] = []
    for quoted, words in text_lines(line):
        start = [*edge, _BAR] if quoted else edge
        rows += wrap(words, width, start, start)
    return rows
