"""The house rules of this campaign."""

from collections.abc import Sequence

from nightbany_tui.engine.model.house_rules import SETTINGS, STARTING_RULES, Setting
from nightbany_tui.engine.model.state import State
from nightbany_tui.reports.narration.spans import Line, Span, dim
from nightbany_tui.support.quoting import quote
from nightbany_tui.ui.screens.list_view import ListDetailView
from nightbany_tui.ui.toolkit.line_layout import BLANK, flow, heading, spread, wrap
from nightbany_tui.ui.toolkit.list_detail import KeyAction


class RulesView(ListDetailView[Setting]):
    LIST_SHARE = 0.38

    def gather(self, state: State) -> Sequence[Setting]:
        return SETTINGS

    def label(self, item: Setting, width: int) -> Line:
        value = item.value_in(self.state.rules)
        changed = value != item.value_in(STARTING_RULES)
        return spread(
            [Span(item.name, "bold")], [Span(value, "accent" if changed else "dim")], width
        )

    def detail(self, item: Setting, width: int) -> list[Line]:
        value, usual = item.value_in(self.state.rules), item.value_in(STARTING_RULES)
        choices = (
            [Span(f" {e} ", "match" if e == value else "mention", f"/rule {item.name} {e}")]
            for e in item.choices or [value]
        )
        return [
            heading(item.name, width),
            *wrap([Span(item.about)], width),
            BLANK,
            *flow(choices, width, 1),
            BLANK,
            *wrap([dim(f"It is usually {usual}. A change never alters a past entry.")], width),
        ]

    def key_actions(self, item: Setting | None) -> list[KeyAction]:
        if item is None:
            return []
        value, change = item.value_in(self.state.rules), f"/form rule {item.name}"
        if value in item.choices:
            following = item.choices[(item.choices.index(value) + 1) % len(item.choices)]
            change = f"/rule {item.name} {following}"
        usual = f"/rule {item.name} {quote(item.value_in(STARTING_RULES))}"
        return [KeyAction("Enter", "Change", change), KeyAction("u", "Back to the usual", usual)]
