"""The base of the screens that list things."""

from collections.abc import Sequence

from textual import events

from nightbany_tui.engine.model.state import State
from nightbany_tui.reports.narration.spans import Action
from nightbany_tui.ui.actions import Select
from nightbany_tui.ui.toolkit.list_detail import Item, KeyAction, ListDetail
from nightbany_tui.ui.view import View


class ListDetailView(View, ListDetail[Item], can_focus=True):
    """A view that lists things in the campaign."""

    state = State()

    def action_for_key(self, event: events.Key) -> Action | None:
        return ListDetail.action_for_key(self, event)

    def perform(self, action: Action) -> None:
        ListDetail.perform(self, action)
        if isinstance(action, Select):
            found = (n for n, each in enumerate(self.items) if self.identity(each) == action.id)
            self.choose(next(found, self.place))

    def available_key_actions(self) -> list[KeyAction]:
        found = super().available_key_actions()
        return [each for each in found if each.only_looks or not self.campaign.read_only]

    def gather(self, state: State) -> Sequence[Item]:
        raise NotImplementedError

    def show(self, state: State) -> None:
        self.state = state
        self.fill(self.gather(state))
