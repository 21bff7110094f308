"""The house rules of this campaign."""

from collections.abc import Sequence

from nightbany_tui.engine.model.house_rules import SETTINGS, STARTING_RULES, HouseRules, Setting
from nightbany_tui.engine.model.state import State
from nightbany_tui.reports.narration.spans import Line, Span, dim
from nightbany_tui.rules.clock import moment_words
from nightbany_tui.support.quoting import quote
from nightbany_tui.ui.screens.list_view import ListDetailView
from nightbany_tui.ui.toolkit.line_layout import BLANK, flow, heading, spread, wrap
from nightbany_tui.ui.toolkit.list_detail import KeyAction


class RulesView(ListDetailView[Setting]):
    LIST_SHARE = 0.38

    def gather(self, state: State) -> Sequence[Setting]:
        return SETTINGS

    def label(self, item: Setting, width: int) -> Line:
        value = _value(self.state.rules, item)
        changed = value != _value(STARTING_RULES, item)
        return spread(
            [Span(item.name, "bold")], [Span(value, "accent" if changed else "dim")], width
        )

    def detail(self, item: Setting, width: int) -> list[Line]:
        value = _value(self.state.rules, item)
        choices = (
            [
                Span(
                    f" {each} ",
                    "match" if each == value else "mention",
                    f"/rule {item.name} {each}",
                )
            ]
            for each in item.choices or [value]
        )
        usual = f"It is usually {_value(STARTING_RULES, item)}. A change never alters a past entry."
        return [
            heading(item.name, width),
            *wrap([Span(item.about)], width),
            BLANK,
            *flow(choices, width, 1),
            BLANK,
            *wrap([dim(usual)], width),
        ]

    def key_actions(self, item: Setting | None) -> list[KeyAction]:
        if item is None:
            return []
        value, change = _value(self.state.rules, item), f"/form rule {item.name}"
        if value in item.choices:
            following = item.choices[(item.choices.index(value) + 1) % len(item.choices)]
            change = f"/rule {item.name} {following}"
        usual = f"/rule {item.name} {quote(_value(STARTING_RULES, item))}"
        return [KeyAction("Enter", "Change", change), KeyAction("u", "Back to the usual", usual)]


def _value(rules: HouseRules, setting: Setting) -> str:
    value = getattr(rules, setting.field)
    if isinstance(value, bool):
        return "on" if value else "off"
    return str(value) if setting.choices else moment_words(value)
