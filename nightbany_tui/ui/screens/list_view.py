"""The base of the screens that list things."""

from collections.abc import Sequence
from typing import TypeVar

from textual import events

from nightbany_tui.engine.language.names import Named, family
from nightbany_tui.engine.language.parser import find_verb
from nightbany_tui.engine.model.state import State
from nightbany_tui.engine.model.things import Task
from nightbany_tui.reports.narration.spans import Action, Line, Span
from nightbany_tui.support.quoting import in_quotes
from nightbany_tui.ui.actions import Select, StartLine
from nightbany_tui.ui.secret_marks import MARK, mark_of
from nightbany_tui.ui.toolkit.line_layout import cells, wrap
from nightbany_tui.ui.toolkit.list_detail import Item, KeyAction, ListDetail
from nightbany_tui.ui.verb_traits import has_secret_switch, secret_line
from nightbany_tui.ui.view import View, ViewContext

Listed = TypeVar("Listed", bound=Named)


class ListDetailView(View, ListDetail[Item], can_focus=True):
    """A view that lists things in the campaign."""

    state = State()

    def action_for_key(self, event: events.Key) -> Action | None:
        return super(View, self).action_for_key(event)

    def perform(self, action: Action) -> None:
        ListDetail.perform(self, action)
        if isinstance(action, Select):
            found = (n for n, each in enumerate(self.items) if self.identity(each) == action.id)
            self.choose(next(found, self.place))

    def available_key_actions(self) -> list[KeyAction]:
        found = super().available_key_actions()
        return [each for each in found if each.only_looks or not self.campaign.read_only]

    def slow_line(self) -> str:
        return next((str(each.action) for each in self.available_key_actions() if each.slow), "")

    def gather(self, state: State) -> Sequence[Item]:
        raise NotImplementedError

    def show(self, state: State) -> None:
        self.state = state
        self.fill(self.gather(state))


class ThingsView(ListDetailView[Listed]):
    """A list of things that can be hidden. It marks those that are, and has the keys for it."""

    SECRECY_KEY = "H"

    def __init__(self, context: ViewContext) -> None:
        super().__init__(context)
        self._was_veiled = self.campaign.veiled
        self._referees_choice: Listed | None = None

    def show(self, state: State) -> None:
        """Show the things. Once secrets are shown again, the referee's own choice is back."""
        veiled, chosen = self.campaign.veiled, self.chosen
        super().show(state)
        if veiled and not self._was_veiled:
            self._referees_choice = chosen
        elif self._was_veiled and not veiled and (chosen := self._referees_choice or chosen):
            self.perform(Select(chosen.id))
        self._was_veiled = veiled

    def row(self, item: Listed, width: int) -> Line:
        mark = mark_of(self.state, item.id)
        return [*mark, *self.label(item, width - cells(mark))]

    def page(self, item: Listed, width: int) -> list[Line]:
        title, *rows = self.detail(item, width)
        notice = [MARK, Span("Secret: the players know nothing of this.", "secret")]
        return [title, *(wrap(notice, width) if item.id in self.state.hidden else ()), *rows]

    def available_key_actions(self) -> list[KeyAction]:
        item, found = self.chosen, super().available_key_actions()
        if item is None or self.campaign.read_only:
            return found
        if item.id in self.state.hidden:
            general = self.key_actions(None)
            found = [each if each in general else _in_secret(each) for each in found]
        return found + self.secrecy_keys(item)

    def secrecy_keys(self, item: Listed) -> list[KeyAction]:
        name, hidden = in_quotes(f"{family(item)}:{item.name}"), item.id in self.state.hidden
        whole = " whole" if isinstance(item, Task) and item.is_foe else ""
        unmask = KeyAction("U", "Reveal as…", f"/form reveal {name}")
        return [
            secrecy_key(self.SECRECY_KEY, name if hidden else name + whole, hidden=hidden),
            unmask,
        ]


def _in_secret(key: KeyAction) -> KeyAction:
    """Have a key play its line in secret, so that it can't reach a public thing of that name."""
    if not (key.action and isinstance(key.action, str)):
        return key
    line = key.action.replace("/form ", "/", 1) if key.action.startswith("/form ") else key.action
    if not has_secret_switch(find_verb(line)[0]):
        return key
    return key._replace(action=secret_line(line) if line == key.action else f"/form secret {line}")


def secrecy_key(key: str, name: str, *, hidden: bool) -> KeyAction:
    """Return the key that hides or reveals. Revealing waits for Enter, as it can't be unseen."""
    if hidden:
        return KeyAction(key, "Reveal", StartLine(f"/reveal {name}"))
    return KeyAction(key, "Hide", f"/hide {name}")
