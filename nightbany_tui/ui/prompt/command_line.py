"""The command line: typing, completion, and the lines typed before."""

from collections.abc import Callable

from textual import events
from textual.timer import Timer

from nightbany_tui.ui.prompt.completion import Completion
from nightbany_tui.ui.prompt.drafts import Drafts
from nightbany_tui.ui.toolkit.text_input import wipes_text
from nightbany_tui.ui.toolkit.typing_box import TypingBox

PLACEHOLDER = "Write the story, ? to ask, @ to roll, / for a command"

_DRAFT_DELAY = 0.15


class CommandLine(TypingBox):
    """The box that lines are typed in. Text wiped from it is set aside, where Up finds it."""

    def __init__(
        self, drafts: Drafts, keep_draft: Callable[[], None], mask: Callable[[str], int | None]
    ) -> None:
        self.completion = Completion()
        self.chosen = -1
        self.just_wiped = False
        self._stem = ""  # The line as it was before Tab began to cycle.
        self._drafts = drafts
        self._earlier = drafts.earlier_lines()
        self._first = 0
        self._back = 0  # How many lines Up has gone back. Any edit ends the walk.
        self._unsent = ""
        self._guarded = True
        self._keep_draft = keep_draft
        self._find_mask = mask
        self._draft_timer: Timer | None = None
        super().__init__(drafts.unsent, PLACEHOLDER)

    @property
    def drafting(self) -> bool:
        """Say whether undo is for the line: it holds text, or has just lost more than a command."""
        if self.text or self.buffer.redos:
            return True
        lost = self.buffer.undos[-1].text if self.buffer.undos else ""
        return len(lost) > (self.room if lost.startswith(("/", "@", "?")) else 1)

    def changed(self, before: str) -> None:
        after = self.text
        self.update_mask()
        wiped = self._guarded and wipes_text(before, after)
        # A recalled line is kept already, and so is what remains from the wipe just before.
        if wiped and not (self._back or self.just_wiped):
            self.set_aside(before)
        self.just_wiped = wiped and not self._back and len(after) < len(before) and after in before
        self._back = 0

    def update_mask(self) -> None:
        self.mask(self._find_mask(self.text))

    def set_aside(self, text: str) -> None:
        """Keep text that was never played, for Up to bring back, after a restart too."""
        if text.strip():
            self.remember(text)
            self._drafts.add_cleared(text)
            self.keep_draft_soon()

    def take(self) -> str:
        """Empty the line and return its text, which is about to be played."""
        text = self.text
        self._show("")
        self.buffer.forget()
        return text

    def suggest(self, completion: Completion) -> None:
        self.completion, self.chosen, self._stem = completion, -1, self.text

    def choose(self, place: int) -> None:
        self.chosen = place % len(self.completion.options)
        self._show(self.completion.applied(self._stem, self.chosen))

    def remember(self, line: str) -> None:
        if line and self._earlier[self._first :][-1:] != [line]:
            self._earlier.append(line)
        self._back = 0

    def close_the_past(self, closed: bool) -> None:
        """Stop Up from recalling the lines typed before now, or let it again."""
        self._first, self._back = len(self._earlier) if closed else 0, 0
        if closed:
            self.buffer.forget()

    def keep_draft_soon(self) -> None:
        if self._draft_timer is None and self.is_running:
            self._draft_timer = self.set_timer(_DRAFT_DELAY, self._keep_draft_now)

    def edit(self, event: events.Key) -> bool:
        """Apply a key. Up and Down move within a draft that wraps, and otherwise recall lines."""
        recalls = event.key in ("up", "down")
        if event.key == "ctrl+n":
            self.write("\n\n")
        elif event.key in ("alt+enter", "shift+enter"):
            self.write("\n")
        elif not (recalls and self._back) and super().edit(event):
            self._back = 0 if self.wraps else self._back
        elif recalls:
            self._recall(1 if event.key == "up" else -1)
        else:
            return False
        return True

    def _recall(self, step: int) -> None:
        if not self._back:
            self._unsent = self.text
        # With more than a sign typed, only lines that start so: none of it is ever replaced.
        if not self._back and self.wraps:
            return  # The top or foot of a draft, where the arrow has only run out of rows.
        earlier = self._earlier[self._first :]
        alike = [each for each in earlier if each.startswith(self._unsent)]
        earlier = alike if alike or self._unsent[1:] else earlier
        back = min(max(self._back + step, 0), len(earlier))
        if back != self._back:
            self._show(earlier[-back] if back else self._unsent)
        self._back = back

    def _show(self, text: str) -> None:
        """Change the line without setting it aside, where nothing typed is lost."""
        self._guarded = False
        self.text = text
        self._guarded = True

    def _keep_draft_now(self) -> None:
        self._draft_timer = None
        self._keep_draft()
