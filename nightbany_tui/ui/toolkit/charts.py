"""Bars, columns and tracks. Each carries its numbers, so none depends on colour."""

from collections.abc import Sequence
from fractions import Fraction

from nightbany_tui.engine.model.things import Counter, Mark
from nightbany_tui.reports.narration.spans import Line, Span, dim
from nightbany_tui.rules.free_dice.odds import Totals
from nightbany_tui.rules.ladder import LADDER_TOP, SUCCESS, Odds, Outcome
from nightbany_tui.support.text import percent
from nightbany_tui.ui.toolkit.line_layout import cells, centred, fit, gap, spread

Amount = Fraction | float

_UPRIGHT = " ▁▂▃▄▅▆▇█"
_MOST_PIPS = 5


def badge(outcome: Outcome) -> Span:
    # No-break spaces, so that wrapping never parts it.
    return Span(f" {outcome.words.upper()} ".replace(" ", "\xa0"), f"{outcome.slug} badge")


def rung_name(outcome: Outcome, room: int) -> str:
    """Name an outcome. Where the longest wouldn't fit, all six are closed up alike."""
    return outcome.words if room >= len(Outcome.YES_AND.words) else outcome.words.replace(" ", "")


def track(progress: int) -> list[Span]:
    """Draw a box for each step of progress, with a break after the one that wins."""
    boxes = "■" * progress + "□" * (LADDER_TOP - progress)
    done, empty, rest = f"{boxes[:SUCCESS]} {boxes[SUCCESS:]}".partition("□")
    return [Span(done, "good" if progress >= SUCCESS else "accent"), dim(empty + rest)]


def tick(mark: Mark) -> Span:
    return dim("–") if mark.void else Span("✓" if mark.outcome.succeeds else "✗", mark.outcome.slug)


def pips(counter: Counter) -> list[Span]:
    if not counter.value <= counter.most <= _MOST_PIPS or not counter.most:
        return [Span(f"{counter.value}" + (f"/{counter.most}" if counter.most else ""), "accent")]
    return [Span("◆" * counter.value, "accent"), dim("◇" * (counter.most - counter.value))]


def bar(share: Amount, width: int, tone: str) -> list[Span]:
    whole, part = divmod(_eighths(share, width), 8)
    half = "╸" if part >= 4 or (part and not whole) else ""
    return fit([Span("━" * whole + half, tone)], width)


def columns(shares: Sequence[Amount], height: int, tone: str, thickness: int = 1) -> list[Line]:
    """Draw an upright bar for each share of the full height."""
    levels = [_eighths(share, height) for share in shares]
    return [
        [Span("".join(_block(level, row) * thickness for level in levels), tone)]
        for row in reversed(range(height))
    ]


def odds_chart(odds: Odds, width: int, height: int) -> list[Line]:
    """Draw the six outcomes side by side, with a bar over each name and chance."""
    cell = width // len(Outcome)
    stacked = cell < 13 or (cell < 16 and height > 3)
    labels = [_labels(odds, outcome, cell, stacked) for outcome in Outcome]
    bars, thickness = height - len(labels[0]), max(min(cell - 2, 11), 1)
    tallest = max(*map(float, odds), 1 / 3)  # Fractions are slow, and a bar needs no more.
    rows: list[list[Span]] = [[] for _ in range(height)]
    for outcome, label in zip(Outcome, labels, strict=True):
        column = columns([float(odds[outcome - 1]) / tallest], bars, outcome.slug, thickness)
        for row, part in zip(rows, [*column, *label], strict=False):
            row += centred(part, cell)
    return list(rows)


def _labels(odds: Odds, outcome: Outcome, cell: int, stacked: bool) -> list[Line]:
    chance = odds[outcome - 1]
    name = Span(
        rung_name(outcome, cell - 1 if stacked else cell - 5), outcome.slug if chance else "dim"
    )
    figure = Span(percent(chance), "bold" if chance else "dim")
    if stacked:
        return [[name], [figure]]
    return [[name, gap(1), figure]]


def _eighths(share: Amount, cells: int) -> int:
    """Measure a share in eighths of a cell. Anything above nothing shows as something."""
    return min(max(round(share * cells * 8), share > 0), cells * 8)


def _block(level: int, row: int) -> str:
    return _UPRIGHT[min(max(level - row * 8, 0), 8)]


def totals_chart(odds: Totals, width: int, height: int) -> list[Line]:
    """Draw a column for each total of free dice, labelled where there is room."""
    totals = odds.chances
    tallest = max(totals.values())
    last = f"{max(totals)}+" if odds.endless else str(max(totals))
    cell = min(width // len(totals), 8)
    if cell < max(len(last) + 1, 5):
        each = -(-len(totals) // width)
        shares = [chance / tallest for chance in list(totals.values())[::each]]
        chart = columns(shares, height - 1, "accent", max(cell, 1))
        ends = [dim(str(min(totals)))], [dim(last)]
        return [*chart, spread(*ends, cells(chart[0]) if chart else width)]
    rows: list[list[Span]] = [[] for _ in range(height)]
    for name, chance in zip([*map(str, list(totals)[:-1]), last], totals.values(), strict=True):
        column = columns([chance / tallest], height - 2, "accent", cell - 1)
        label = [[Span(name, "bold")], [dim(percent(chance))]]
        for row, part in zip(rows, [*column, *label], strict=False):
            row += centred(part, cell)
    return list(rows)
