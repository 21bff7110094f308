"""Statistics, as pictures."""

from collections.abc import Callable, Iterator, Sequence
from itertools import groupby

from nightbany_tui.engine.model.state import State
from nightbany_tui.reports.narration.spans import Line, Span, dim, named, verdict
from nightbany_tui.reports.statistics import Health, Statistics, gather
from nightbany_tui.rules.clock import span_words
from nightbany_tui.rules.ladder import LADDER_TOP, SUCCESS, Outcome
from nightbany_tui.rules.nightsky import ATTRIBUTES
from nightbany_tui.support.text import count
from nightbany_tui.ui.screens.list_view import ListDetailView
from nightbany_tui.ui.toolkit.background import start_background
from nightbany_tui.ui.toolkit.charts import bar, columns
from nightbany_tui.ui.toolkit.line_layout import (
    BLANK,
    beside,
    centred,
    fit,
    gap,
    rule,
    spread,
    wrap,
)
from nightbany_tui.ui.toolkit.list_detail import KeyAction

_LATEST = 60
_WHEN_EMPTY = {
    "Attributes": "NightSky characters' attributes are charted here, as game time passes.",
    "Tasks": "The progress of each task and group is charted here, roll by roll.",
}


def _luck(statistics: Statistics, width: int) -> list[Line]:
    rows: list[Line] = []
    scope = min((width - 24) // 2, 30)
    for luck in statistics.luck:
        won, due = sum(luck.rolled[SUCCESS - 1 :]), sum(luck.expected[SUCCESS - 1 :])
        word = "ahead" if won >= due else "behind"
        fortune = Span(f"{f'{abs(won - due):.1f} {word}':<13}", "good" if won >= due else "bad")
        tally = dim(f"{won:,} yes of {luck.rolls:,}; {due:,.1f} predicted")
        rows.append([*fit([named(luck.name)], 14), fortune, tally])
    for luck in statistics.luck:
        rows += [BLANK, rule([named(luck.name)], width)]
        rows += [[gap(9), *fit([dim("rolled")], scope + 7), dim("predicted")]]
        most = max(*luck.rolled, *luck.expected, 4)
        for outcome in reversed(Outcome):
            rolled, expected = luck.rolled[outcome - 1], luck.expected[outcome - 1]
            actual = [Span(f"{rolled:>5} "), *bar(rolled / most, scope, outcome.slug)]
            predicted = [dim(f"{expected:>7.1f} "), *bar(expected / most, scope, "dim")]
            rows.append([*fit([verdict(outcome)], 9), *actual, *predicted])
    return rows


def _faces(statistics: Statistics, width: int) -> list[Line]:
    rows: list[Line] = []
    for sides, counts in statistics.faces.items():
        if thrown := sum(counts):
            cell = min(width // sides, 9)
            fair = dim(f"{thrown:,} thrown; {thrown / sides:,.1f} each if even")
            stacks = [
                [
                    *columns([number / max(counts)], 5, "accent", max(cell - 1, 1)),
                    centred([Span(str(face), "bold")], max(cell - 1, 2)),
                    centred([dim(str(number))], cell - 1) if len(str(number)) < cell else BLANK,
                ]
                for face, number in enumerate(counts, 1)
            ]
            rows += [rule([named(f"d{sides}")], width, [fair])]
            rows += [*beside(*((stack, cell) for stack in stacks), between=0), BLANK]
    return rows


def _health(statistics: Statistics, width: int) -> list[Line]:
    rows: list[Line] = []
    for health in statistics.health:
        span = statistics.minute - health.points[0][0]
        rows.append(rule([named(health.name)], width))
        for name in ATTRIBUTES:
            first, last = health.points[0][1].score(name), health.points[-1][1].score(name)
            line = _timeline(_sampled(health, name, span, width - 19), first)
            rows.append([dim(f"{name.title():<11}"), *line, Span(f" now {last}", "bold")])
        ends = [dim(f"{span_words(span)} ago")], [dim("━ whole  ─ lowered  ╌ halved")]
        rows.append([gap(11), *spread(*ends, width - 19)])
        rows.append(BLANK)
    return rows


def _timeline(scores: list[int], first: int) -> Iterator[Span]:
    """Yield a stretch of line for each score that lasted, numbered where there is room."""
    for score, run in groupby(scores):
        length, number = len(list(run)), str(score)
        lowered = ("warn", "─") if score * 2 > first else ("bad", "╌")
        tone, stroke = ("good", "━") if score >= first else lowered
        yield Span((number if len(number) < length else "").ljust(length, stroke), tone)


def _sampled(health: Health, attribute: str, span: int, width: int) -> list[int]:
    """List the lowest score in each stretch, so that a brief injury isn't missed."""
    start, scores, place = health.points[0][0], [], 0
    for column in range(1, width + 1):
        lowest = health.points[place][1].score(attribute)
        while (
            place + 1 < len(health.points)
            and health.points[place + 1][0] <= start + span * column / width
        ):
            place += 1
            lowest = min(lowest, health.points[place][1].score(attribute))
        scores.append(lowest)
    return scores


def _courses(statistics: Statistics, width: int) -> list[Line]:
    rows: list[Line] = (
        [[dim("Progress at the start, and after each roll.")]] if statistics.courses else []
    )
    for course in statistics.courses[: -_LATEST - 1 : -1]:
        steps = course.progress[-(width - 4) :]
        outcome = Outcome.of(steps[-1])
        ending = [dim("at "), Span(str(steps[-1]))] if course.open else [verdict(outcome)]
        thickness = max(min((width - 4) // len(steps), 3), 1)
        chart = columns([each / LADDER_TOP for each in steps], 2, outcome.slug, thickness)
        figures = dim("".join(f"{each:^{thickness}}" for each in steps))
        rows += [
            rule([named(course.name), dim(f" {course.kind}")], width, ending),
            *chart,
            [figures],
        ]
    return rows


def _spotlights(statistics: Statistics, width: int) -> list[Line]:
    rows: list[Line] = []
    for each in statistics.spotlights[: -_LATEST - 1 : -1]:
        if total := sum(each.rolls.values()):
            title = f"Session {each.session} {each.title}" if each.session else "Before any session"
            rows.append(rule([named(title)], width, [dim(count(total, "roll"))]))
            for who, rolls in sorted(each.rolls.items(), key=lambda pair: -pair[1]):
                share = bar(rolls / max(each.rolls.values()), min(width - 22, 50), "accent")
                rows.append([*fit([Span(statistics.names[who])], 14), Span(f"{rolls:>5} "), *share])
            rows.append(BLANK)
    return rows


_PAGES: dict[str, Callable[[Statistics, int], list[Line]]] = {
    "Luck": _luck,
    "Faces": _faces,
    "Attributes": _health,
    "Tasks": _courses,
    "Spotlight": _spotlights,
}


class StatsView(ListDetailView[str]):
    LIST_SHARE = 0.15
    WITH_TRAY = False

    _statistics: Statistics | None = None

    def gather(self, state: State) -> Sequence[str]:
        start_background(self, "statistics", gather(self.campaign.history), self._gathered)
        return list(_PAGES)

    def label(self, item: str, width: int) -> Line:
        return [Span(item, "bold")]

    def detail(self, item: str, width: int) -> list[Line]:
        if self._statistics is None:
            return [[dim("Counting…")]]
        return _PAGES[item](self._statistics, width) or wrap(
            [dim(_WHEN_EMPTY.get(item, "Nothing has been rolled yet."))], width
        )

    def key_actions(self, item: str | None) -> list[KeyAction]:
        return [KeyAction("r", "Review", "/go review", only_looks=True)]

    def _gathered(self, statistics: Statistics) -> None:
        self._statistics = statistics
        self.redraw()
