"""Rows fit their width whatever is in them, and scrolling agrees with one long page."""

from hypothesis import given
from hypothesis import strategies as st

from nightbany_tui.reports.narration.spans import Span, plain_text
from nightbany_tui.ui.toolkit.line_layout import (
    beside,
    cells,
    centred,
    cut,
    fit,
    flow,
    gap,
    rule,
    spread,
    wrap,
)
from nightbany_tui.ui.toolkit.scroll import Scroll
from tests.engine.strategies import fuzzing

PIECES = ["a", "word", " ", "  ", "龍", "こんにちは", "🐉", "e\u0308", "[/]", "x" * 30]


def lines_of(pieces):
    text = st.lists(st.sampled_from(pieces), max_size=6).map("".join)
    return st.lists(st.builds(Span, text, st.sampled_from(["", "dim"])), max_size=4)


lines, widths = lines_of(PIECES), st.integers(4, 60)


@fuzzing(100)
@given(lines, lines, widths)
def test_rows_are_exactly_as_wide_as_asked(left, right, width):
    rows = [fit(left, width), centred(left, width), spread(left, right, width)]
    rows.append(rule(left, width, right))
    assert [cells(row) for row in rows] == [width] * 4
    assert cells(beside(([left], width), ([right], 7))[0]) == width + 2 + 7


@fuzzing(100)
@given(lines, widths)
def test_a_line_is_cut_only_when_it_must_be_and_then_says_so(line, width):
    kept = plain_text(cut(line, width))
    if cells(line) <= width:
        assert kept == plain_text(line)
    else:
        assert kept.endswith("…")
        assert plain_text(line).startswith(kept[:-1].rstrip())


@fuzzing(100)
@given(lines_of([*PIECES, "\n"]), widths, st.integers(0, 2))
def test_wrapping_loses_only_spaces_and_keeps_each_letters_tone(line, width, indent):
    def letters(spans):
        return [(letter, each.tone) for each in spans for letter in each.text if letter.strip()]

    rows = wrap(line, width, [gap(indent)])
    assert all(cells(row) <= width for row in rows)
    assert letters(span for row in rows for span in row) == letters(line)


@fuzzing(100)
@given(st.lists(st.integers(1, 4), max_size=20), widths)
def test_flowing_keeps_every_item_whole_and_in_order(sizes, width):
    rows = flow([[Span("x" * size)] for size in sizes], width)
    assert all(cells(row) <= width for row in rows)
    assert [len(item) for row in rows for item in plain_text(row).split()] == sizes


@fuzzing(300)
@given(st.lists(st.integers(0, 9), max_size=12), st.integers(1, 10), st.lists(st.integers(-15, 15)))
def test_scrolling_by_entries_shows_what_one_long_page_would(lengths, height, moves):
    entries = [[(place, row) for row in range(length)] for place, length in enumerate(lengths)]
    page = [row for entry in entries for row in entry]
    top = last_top = max(len(page) - height, 0)
    scroll = Scroll()
    for by in [0, *moves]:
        scroll.move(by, entries.__getitem__, len(entries), height)
        top = min(max(top + by, 0), last_top)
        assert scroll.window(entries.__getitem__, len(entries), height) == page[top : top + height]
        assert (scroll.end is None) == (top == last_top)
