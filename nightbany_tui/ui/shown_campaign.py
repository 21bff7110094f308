"""The one way by which the UI reads a campaign."""

import shlex
from collections.abc import Iterator, Mapping
from functools import cached_property
from typing import TYPE_CHECKING, TypeVar, cast

from nightbany_tui.engine.log.audience import Audience, seen_by
from nightbany_tui.engine.log.campaign import Committed, Reloaded, Undone, Update
from nightbany_tui.engine.log.history import session_ended_by
from nightbany_tui.engine.log.turn import Turn
from nightbany_tui.storage import folder
from nightbany_tui.ui.journal_source import JournalSource
from nightbany_tui.workspace.workspace import Rehearsed, Workspace

if TYPE_CHECKING:
    from nightbany_tui.notes.notebook import Notebook
    from nightbany_tui.reports.exports.recap import Recap
    from nightbany_tui.reports.search.index import Index

Kept = TypeVar("Kept")


class ShownCampaign(JournalSource):
    """A campaign as this window's audience sees it: its state, history, names and changes."""

    def __init__(self, workspace: Workspace, audience: Audience) -> None:
        super().__init__(seen_by(workspace.history, audience))
        self.audience = audience
        self.title = workspace.title
        self._revision = self.history.revision
        self._workspace = workspace
        self._recaps: dict[int, Recap] = {}

    @property
    def veiled(self) -> bool:
        return self.audience == "players"

    @property
    def read_only(self) -> str:
        return self._workspace.read_only

    @property
    def damaged(self) -> bool:
        return bool(self._workspace.save.damage)

    @property
    def watch_command(self) -> str:
        """Give the shell command that opens the players' screen on this campaign."""
        path = self._workspace.path
        by_title = not self.title.startswith("-") and folder.locate(self.title) == path
        name = self.title if by_title else str(path.absolute())
        # Double quotes read better around an apostrophe, and every shell takes them.
        plain = set(name).isdisjoint('"$`\\!')
        return f'nightbany watch "{name}"' if plain else f"nightbany watch {shlex.quote(name)}"

    @property
    def notebook(self) -> "Notebook":
        return self._workspace.notebook(self.audience)

    @cached_property
    def index(self) -> "Index":
        from nightbany_tui.reports.search.index import Index

        return Index(self.narrator)

    def recap(self, session: int) -> "Recap":
        from nightbany_tui.reports.exports.recap import recap

        if session not in self._recaps:
            self._recaps[session] = recap(self.history, session)
        return self._recaps[session]

    def rehearse(self, line: str) -> Rehearsed:
        return self._workspace.rehearse(line, self.audience)

    def new_rehearsal(self) -> Turn:
        return self._workspace.new_rehearsal(None, self.audience)

    def publish(self, update: Update) -> None:
        """Pass on one of the engine's changes. Whoever keeps this open subscribes it to those."""
        self.narrator.history = history = seen_by(self._workspace.history, self.audience)
        revised, self._revision = history.revision != self._revision, history.revision
        if revised:
            update = Reloaded()
        elif self.veiled and isinstance(update, Undone):
            if not history.undone:
                return
            update = Undone(history.undone[-1])
        elif self.veiled and isinstance(update, Committed):
            if (place := history.place(update.entry.number)) is None:
                return
            update = Committed(history.standing[place])
        if not (isinstance(update, Committed) and session_ended_by(update.entry)):
            self._recaps.clear()
        self._tell(update)

    def show_to(self, audience: Audience) -> None:
        self.audience = audience
        self.publish(Reloaded())


def newest_first(things: Mapping[int, Kept]) -> Iterator[Kept]:
    """Walk back through one of the state's mappings, which are all dicts, without copying it."""
    return reversed(cast(dict[int, Kept], things).values())
