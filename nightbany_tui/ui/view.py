"""The base of each screen that is shown over the tray, and all that such a screen is given."""

from msgspec import Struct
from textual import events
from textual.widget import Widget

from nightbany_tui.engine.model.state import State
from nightbany_tui.reports.narration.spans import Action
from nightbany_tui.ui.journal.rows import JournalRows
from nightbany_tui.ui.shown_campaign import ShownCampaign
from nightbany_tui.ui.table_scan import TableScan


class ViewContext(Struct, frozen=True):
    """All that a view is given. It sends actions only as what its keys and clicks stand for."""

    campaign: ShownCampaign
    journal: JournalRows
    tables: TableScan


class View(Widget):
    """A screen that follows the campaign. While it is hidden, a change only marks it stale."""

    DEFAULT_CLASSES = "view"
    WITH_TRAY = True
    PASSING = False  # The next line that is played goes back to the Table.
    SHOWS_JOURNAL = False  # It shows what each line did, so the tray needn't.

    def __init__(self, context: ViewContext) -> None:
        super().__init__()
        self.context = context
        self.campaign = context.campaign
        self.stale = True
        self.campaign.subscribe(lambda change: self.invalidate())

    def invalidate(self) -> None:
        """Show the campaign afresh: now if it is in front, or else when it next is."""
        self.stale = not self.display
        if self.display:
            self.show(self.campaign.state)

    def arrive(self) -> None:
        """Come to the front."""
        self.display = True
        if self.stale:
            self.invalidate()

    def show(self, state: State) -> None:
        raise NotImplementedError

    def action_for_key(self, event: events.Key) -> Action | None:
        """Give the action that a key stands for, if it has one here."""
        return None

    def perform(self, action: Action) -> None:
        """Carry out an action, if it is one of its own. A late click may have been another's."""

    def slow_line(self) -> str:
        """Give a line that one of its keys plays, if that is worth deciding ahead of time."""
        return ""

    @property
    def searching(self) -> bool:
        """Say whether it shows a search's hits, which Up and Down step through."""
        return False

    def look_up(self, text: str) -> None:
        """Show what fits some text, if it is a view that can be searched."""

    def typed(self, line: str) -> bool:
        """Follow the command line, and say whether it shows the line's result, for a preview."""
        return False
