"""The command line: typing, completion, and the lines typed before."""

from collections.abc import Callable, Iterable

from textual import events
from textual.timer import Timer

from nightbany_tui.ui.completion import Completion
from nightbany_tui.ui.typing_box import TypingBox

PLACEHOLDER = "Write the story, ? to ask, @ to roll, / for a command"

_DRAFT_DELAY = 0.15


class CommandLine(TypingBox):
    def __init__(self, draft: str, earlier: Iterable[str], keep_draft: Callable[[], None]) -> None:
        super().__init__(draft, PLACEHOLDER)
        self.completion = Completion()
        self.chosen = -1
        self._stem = ""  # The line as it was before Tab began to cycle.
        self._earlier = list(earlier)
        self._first = 0
        self._back = 0
        self._unsent = ""
        self._keep_draft = keep_draft
        self._draft_timer: Timer | None = None

    def suggest(self, completion: Completion) -> None:
        self.completion, self.chosen, self._stem = completion, -1, self.text

    def choose(self, place: int) -> None:
        self.chosen = place % len(self.completion.options)
        self.text = self.completion.applied(self._stem, self.chosen)

    def remember(self, line: str) -> None:
        if line and self._earlier[-1:] != [line]:
            self._earlier.append(line)
        self._back = 0

    def close_the_past(self, closed: bool) -> None:
        """While secrets are hidden, only lines typed since then can be recalled."""
        self._first, self._back = len(self._earlier) if closed else 0, 0

    def take_paste(self, text: str) -> None:
        """Pasted paragraphs are story, whatever they start with."""
        text = text.strip("\r\n")
        if text.splitlines()[1:] and not self.text and text.lstrip().startswith(("/", "\\")):
            text = f"\\{text}"
        self.write(text)

    def keep_draft_soon(self) -> None:
        if self._draft_timer is None:
            self._draft_timer = self.set_timer(_DRAFT_DELAY, self._keep_draft_now)

    async def edit(self, event: events.Key) -> bool:
        if event.key in ("up", "down"):
            self._recall(1 if event.key == "up" else -1)
        elif event.key == "ctrl+n":
            self.write("\n\n")
        else:
            return await super().edit(event)
        return True

    def _recall(self, step: int) -> None:
        if not self._back:
            self._unsent = self.text
        # With more than a sign typed, only lines that start so: none of it is ever replaced.
        earlier = self._earlier[self._first :]
        alike = [each for each in earlier if each.startswith(self._unsent)]
        earlier = alike if alike or self._unsent[1:] else earlier
        self._back = min(max(self._back + step, 0), len(earlier))
        self.text = earlier[-self._back] if self._back else self._unsent

    def _keep_draft_now(self) -> None:
        self._draft_timer = None
        self._keep_draft()
