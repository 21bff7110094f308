"""The Groups screen: each pool as a grid of members by rounds."""

from nightbany_tui.engine.model.things import Group, Mark
from nightbany_tui.reports.narration.spans import Line, Span, dim, joined, named, verdict
from nightbany_tui.support.quoting import quote
from nightbany_tui.ui.actions import StartLine
from nightbany_tui.ui.screens.trackers import TrackerView
from nightbany_tui.ui.toolkit.charts import tick
from nightbany_tui.ui.toolkit.line_layout import BLANK, fit, gap
from nightbany_tui.ui.toolkit.list_detail import KeyAction, labelled

_NAME_WIDTH = 12


class GroupsView(TrackerView[Group]):
    LISTS = Group
    EMPTY = (
        "No group is at work. When everyone pitches in, their rolls pool into one result: press n."
    )

    def detail(self, item: Group, width: int) -> list[Line]:
        subgoals = (
            [Span(f"{each.name}: "), verdict(each.outcome) if each.outcome else dim("?")]
            for each in item.subgoals
        )
        title, *standing = self.standing(item, width)
        return [
            title,
            *self._grid(item, width),
            *labelled("Subgoals", joined(subgoals), width, _NAME_WIDTH + 1),
            *self.spacer,
            *standing,
            *self.outlook(item, width),
            *self.stakes(item, width),
        ]

    def key_actions(self, item: Group | None) -> list[KeyAction]:
        new = [KeyAction("n", "New group", "/form group")]
        common = self.common_key_actions(item) if item else []
        if item is None or not common:
            return new
        name = quote(item.name)
        tending = [KeyAction("v", "Void", f"/form void {name}")]
        tending += [KeyAction("g", "Subgoal", f"/form subgoal {name}")] if item.subgoals else []
        if not item.open:
            return [*new, *tending, *common]
        return [
            KeyAction("Enter", "Roll next", self._roll_form(item, item.waiting[0])),
            KeyAction("r", "Roll the rest", f"/round {name}", slow=True),
            *new,
            *tending,
            KeyAction("J", "Join", StartLine(f"/adjust {name} join:")),
            KeyAction("p", "Replace", f"/form replace {name}"),
            *common,
        ]

    def _roll_form(self, group: Group, who: int) -> str:
        return f"/form try #{quote(group.name)} @{quote(self.state.name(who))}"

    def _grid(self, group: Group, width: int) -> list[Line]:
        cell = max(min((width - _NAME_WIDTH - 1) // group.rounds, 12), 2)
        numbers = (f"Round {n}" if cell > 8 else str(n) for n in range(1, group.rounds + 1))
        rows: list[Line] = [[gap(_NAME_WIDTH + 1), *(dim(f"{n:<{cell}}") for n in numbers)]]
        for seat, who in enumerate(group.members):
            marks = [mark for mark in group.marks if mark.seat == seat]
            cells = [BLANK] * group.rounds_missed(seat) + [_cell(mark, cell) for mark in marks]
            if who in group.waiting:
                cells.append(
                    [Span("◌ to roll" if cell > 9 else "◌", "accent", self._roll_form(group, who))]
                )
            cells += [[Span("·", "rule")]] * (group.rounds - len(cells))
            name = fit([named(self.campaign.narrator.name(who))], _NAME_WIDTH)
            rows.append([*name, gap(1), *(span for each in cells for span in fit(each, cell))])
        return rows if group.rounds > 1 else rows[1:]


def _cell(mark: Mark, width: int) -> Line:
    if width > 10:
        return [
            tick(mark),
            gap(1),
            Span(mark.outcome.words, "struck" if mark.void else mark.outcome.slug),
        ]
    return [tick(mark)] * max(mark.increments, 1)
