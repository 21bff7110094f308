"""What the journal needs of a campaign."""

from collections.abc import Callable
from typing import Protocol

from nightbany_tui.engine.log.campaign import Update
from nightbany_tui.engine.log.history import History
from nightbany_tui.engine.model.state import State
from nightbany_tui.reports.narration.narrator import Narrator


class JournalSource(Protocol):
    """A campaign as one audience sees it, which can be read but not played."""

    @property
    def narrator(self) -> Narrator: ...

    @property
    def history(self) -> History: ...

    @property
    def state(self) -> State: ...

    def subscribe(self, subscriber: Callable[[Update], None]) -> None: ...
