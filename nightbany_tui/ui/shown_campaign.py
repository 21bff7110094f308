"""The one way by which the UI reads a campaign."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, TypeVar, cast

from nightbany_tui.engine.log.audience import Audience, seen_by
from nightbany_tui.engine.log.campaign import Change, Reloaded
from nightbany_tui.engine.log.history import History
from nightbany_tui.engine.log.turn import Turn
from nightbany_tui.engine.model.state import State
from nightbany_tui.engine.model.things import Task
from nightbany_tui.reports.narration.narrator import Narrator
from nightbany_tui.support.quoting import quote
from nightbany_tui.support.refusal import Refusal
from nightbany_tui.workspace import Workspace
from nightbany_tui.workspace.workspace import Rehearsed

if TYPE_CHECKING:
    from nightbany_tui.reports.search.index import Index

Kept = TypeVar("Kept")


class ShownCampaign:
    """A campaign as this window's audience sees it: its state, history, names and changes."""

    def __init__(self, workspace: Workspace, *, secrets: bool) -> None:
        self.audience: Audience = "referee" if secrets else "players"
        self.narrator = Narrator(seen_by(workspace.history, self.audience))
        self.title = workspace.title
        self._workspace = workspace
        self._subscribers: list[Callable[[Change], None]] = []

    @property
    def history(self) -> History:
        return self.narrator.history

    @property
    def state(self) -> State:
        return self.history.state

    @property
    def secrets(self) -> bool:
        return self.audience == "referee"

    @property
    def read_only(self) -> str:
        return self._workspace.read_only

    @property
    def damaged(self) -> bool:
        return bool(self._workspace.save.damage)

    @cached_property
    def index(self) -> "Index":
        from nightbany_tui.reports.search.index import Index

        return Index(self.narrator)

    def rehearse(self, line: str) -> Rehearsed:
        return self._workspace.rehearse(line, self.audience)

    def new_rehearsal(self) -> Turn:
        return self._workspace.new_rehearsal(None, self.audience)

    def subscribe(self, subscriber: Callable[[Change], None]) -> None:
        """Have a function told of each change, after those that subscribed before it."""
        self._subscribers.append(subscriber)

    def publish(self, change: Change) -> None:
        """Pass on one of the engine's changes. Whoever keeps this open subscribes it to those."""
        self.narrator.history = seen_by(self._workspace.history, self.audience)
        change = change if self.secrets else Reloaded()
        for subscriber in self._subscribers:
            subscriber(change)

    def show_secrets(self, secrets: bool) -> None:
        self.audience = "referee" if secrets else "players"
        self.publish(Reloaded())

    def unhidden(self, choices: Sequence[str]) -> Sequence[str]:
        """Leave out the choices that name something hidden."""
        if not (hidden := self._hidden_names()):
            return choices
        prefixed = tuple(f"{mark}{each}" for each in hidden for mark in ":#@")
        return [each for each in choices if each not in hidden and not each.endswith(prefixed)]

    def discreet(self, refusal: Refusal) -> Refusal:
        """Replace a refusal that names something hidden, as its "did you mean" might."""
        if any(name in str(refusal) for name in self._hidden_names()):
            return Refusal("That line can't be played as it is.")
        return refusal

    def _hidden_names(self) -> set[str]:
        if self.secrets:
            return set()
        names = {each.name for each in self._workspace.state.lore.values() if each.secret}
        for foe in self._workspace.state.open_trackers:
            if isinstance(foe, Task) and foe.secret:
                names.update(foe.strong, foe.weak)
        return names | set(map(quote, names))


def newest_first(things: Mapping[int, Kept]) -> Iterator[Kept]:
    """Walk back through one of the state's mappings, which are all dicts, without copying it."""
    return reversed(cast(dict[int, Kept], things).values())
