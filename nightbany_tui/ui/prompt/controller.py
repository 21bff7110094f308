"""What happens to a line: previewed and completed as it is typed, then played and announced."""

import asyncio
from collections.abc import Sequence
from typing import TYPE_CHECKING

from nightbany_tui.engine.language.parser import parse
from nightbany_tui.engine.language.verbs import VERBS
from nightbany_tui.engine.model.answers import FileJob, Request
from nightbany_tui.rules.dice import FaceNeeded
from nightbany_tui.support.refusal import Refusal
from nightbany_tui.support.text import plain
from nightbany_tui.ui.prompt.command_line import CommandLine
from nightbany_tui.ui.prompt.completion import Completion, complete
from nightbany_tui.ui.prompt.dice_prompt import DicePrompt, worth_asking
from nightbany_tui.ui.prompt.drafts import Drafts
from nightbany_tui.ui.shown_campaign import discreet, unhidden, writes_a_secret
from nightbany_tui.ui.toolkit.themes import theme_files
from nightbany_tui.ui.tray.content import TrayContent, answer_content, refusal_content
from nightbany_tui.ui.tray.notices import news_content, played_content
from nightbany_tui.ui.tray.preview import preview
from nightbany_tui.workspace import Played

if TYPE_CHECKING:
    from nightbany_tui.ui.play_screen import PlayScreen

_WIPED = "Up brings back what you cleared"
_FORM_KEPT = "What you entered is kept. Up, in the command line, brings it back."


class PromptController:
    def __init__(self, play: "PlayScreen") -> None:
        self._play = play
        self._workspace = play.workspace
        self._drafts = Drafts(play.workspace)
        self._in_form = ""  # The line that an open form stands for, once it has been typed in.
        self.line = CommandLine(self._drafts, self.keep_draft)
        self.line.close_the_past(not play.narrator.secrets)
        self.mask()
        self.dice_prompt: DicePrompt | None = None
        self.passing = False  # Whether the keys go back to the view once this line is played.

    def keep_draft(self) -> None:
        self.line.set_aside(self._drafts.take_over())
        self._drafts.write(
            self._in_form or (self.dice_prompt.line if self.dice_prompt else self.line.text)
        )

    def before_closing(self) -> None:
        """Keeps what was typed for a die, as the draft is the line that is waiting for it."""
        if self.dice_prompt:
            self.line.set_aside(self.line.text)

    def hold_form(self, line: str) -> None:
        """Makes an open form's line the draft. An empty one means that the form has closed."""
        if line and not self._in_form:
            self.line.set_aside(self.dice_prompt.line if self.dice_prompt else self.line.text)
        self._in_form = line
        self.line.keep_draft_soon()

    def set_form_aside(self, line: str) -> None:
        """Keeps the line of a form that is losing it, and says how to get it back."""
        if line:
            self.line.set_aside(line)
            self._play.put(answer_content(self._workspace.state, _FORM_KEPT))

    def start_line(self, text: str) -> None:
        """Begin a line for the player to finish. What was there is one press of Up away."""
        self.line.text = text
        self._play.give_keys_to(self.line)
        self.passing = True
        self.typed()

    def typed(self) -> None:
        play, text = self._play, self.line.text
        self.line.keep_draft_soon()
        self.mask()
        if self.dice_prompt:
            return
        if self.line.just_wiped and not text:
            self.line.placeholder = _WIPED
        searching = play.view_name == "review" and text.startswith("/find")
        play.put(None if searching else self._preview())
        play.view.typed(text)
        self.suggest()

    def mask(self) -> None:
        """While secrets are hidden, so is one that is being typed."""
        self.line.password = not self._play.narrator.secrets and writes_a_secret(self.line.text)

    def suggest(self) -> None:
        text = self.line.text
        at_end = text and self.line.cursor_at_end
        found = complete(self._workspace.state, text, self.names_for) if at_end else Completion()
        found = found._replace(options=unhidden(self._play.narrator, found.options))
        if [plain(each) for each in found.options] == [plain(text[found.start :])]:
            found = Completion()
        self.line.suggest(found)
        self._play.key_bar.offer(found.options)

    def cycle(self, step: int) -> None:
        """Tab: take the only completion, or step through several."""
        line = self.line
        line.choose(line.chosen + step if line.chosen >= 0 else min(step, 0))
        if len(line.completion.options) == 1:
            self.typed()
        else:
            self._play.put(self._preview())
            self._play.key_bar.offer(line.completion.options, line.chosen)

    def names_for(self, verb: str) -> Sequence[str]:
        """What a verb can take that only the app knows of."""
        if verb == "table":
            if not self._workspace.shelf().scanned:
                self._play.scan_tables()
            return self._workspace.shelf().labels()
        return list(theme_files() if verb == "theme" else VERBS if verb in ("form", "help") else ())

    async def submit(self) -> None:
        play, text = self._play, self.line.text
        if self.dice_prompt:
            await self._answer(self.dice_prompt, self.line.take().strip())
            return
        if not text.strip():
            return
        self.line.take()
        self.suggest()
        try:
            refusal = await self.attempt(text)
        except Exception:
            self.line.set_aside(text)  # A fault closes the app, and the line may not be saved.
            raise
        if refusal:
            self.line.text = text
            self.suggest()
            play.put(refusal_content(refusal))
            return
        self.line.remember(text)
        self.mask()
        play.call_after_refresh(self.keep_draft)
        play.view.typed(self.line.text)
        if self.passing and play.view.can_focus and not (self.dice_prompt or self.line.text):
            play.give_keys_to(play.view)

    async def play_aside(self, line: str) -> None:
        """Play the line that a key or a click stands for, leaving what is being typed."""
        if self.passing and len(self.line.text) == 1:
            self.line.text = ""  # Only a stray key.
            self.typed()
        if refusal := await self.attempt_command(line):
            self._play.put(refusal_content(refusal))

    async def attempt_command(self, line: str) -> Refusal | None:
        """Plays a line that a key, a click or a form has written. Only /write's can be story."""
        word, _, rest = line.partition(" ")
        try:
            if word == "/form":
                # What fills a form in is only text, of any length, so it is not read as a line.
                await self._announce(Played(None, Request("form", rest.strip())))
                return None
            if word != "/write" and parse(self._workspace.state, line).verb.name == "write":
                return Refusal("That can't be done here.")
        except Refusal as refusal:
            return discreet(self._play.narrator, refusal)
        return await self.attempt(line)

    async def attempt(
        self, line: str, asked: tuple[int, ...] = (), *, roll_rest: bool = False
    ) -> Refusal | None:
        """Play a line, or start asking for its dice. If it can't be played, the reason."""
        try:
            played = self._workspace.play(line, asked, roll_rest=roll_rest)
            if self.dice_prompt and played.entry:
                self.stop_asking(restore=line != self.dice_prompt.line)
            await self._announce(played)
        except FaceNeeded as need:
            if not worth_asking(need, line, asked):
                return need
            self._ask(DicePrompt(line, asked, need))
        except Refusal as refusal:
            return discreet(self._play.narrator, refusal)
        return None

    def stop_asking(self, *, restore: bool) -> None:
        if dice_prompt := self.dice_prompt:
            self.dice_prompt, view = None, self._play.view
            self.line.text = dice_prompt.line if restore else ""
            self._play.give_keys_to(self.line if restore or not view.can_focus else view)
            self.typed()

    async def give_face(self, face: str) -> None:
        """With none, the app rolls the rest."""
        if self.dice_prompt:
            await self._answer(self.dice_prompt, face)

    def _preview(self) -> TrayContent | None:
        return preview(self._workspace, self._play.narrator, self.line.text, self.line.size.width)

    def _ask(self, dice_prompt: DicePrompt) -> None:
        if self.dice_prompt is None:
            self.start_line("")
        elif dice_prompt.line != self.dice_prompt.line:
            self.line.set_aside(self.dice_prompt.line)
        self.dice_prompt = dice_prompt
        self._play.give_keys_to(self.line)
        self._play.put(None)

    async def _answer(self, dice_prompt: DicePrompt, text: str) -> None:
        self.line.text = ""
        try:
            faces = dice_prompt.answered(text) if text else dice_prompt.faces
            refusal = await self.attempt(dice_prompt.line, faces, roll_rest=not text)
        except Refusal as unreadable:
            refusal = unreadable
        if refusal:
            self.line.text = text
            self._play.put(dice_prompt.content(self._workspace.state.rules.stand_in, refusal))

    async def _see_to(self, job: FileJob) -> None:
        """In a thread, which Python lets finish even if the player quits."""
        try:
            self._play.put(answer_content(self._workspace.state, await asyncio.to_thread(job.run)))
        except Refusal as refusal:
            self._play.put(refusal_content(refusal))

    async def _announce(self, played: Played) -> None:
        play, (entry, answer) = self._play, played
        if isinstance(answer, Request):
            play.put(None)
            await play.grant(answer)
        elif isinstance(answer, FileJob):
            play.put(answer_content(self._workspace.state, answer.doing))
            play.run_worker(self._see_to(answer))
        elif answer is not None:
            play.put(answer_content(self._workspace.state, answer))
            play.show_view()
        elif entry:
            play.put(
                played_content(play.narrator, entry, journal_in_view=play.view_name == "table")
            )
        if notices := self._workspace.take_notices():
            play.put(news_content(notices))
