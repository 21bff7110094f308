"""What happens to a line: previewed and completed as it is typed, then played and announced."""

import asyncio
from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from typing import TYPE_CHECKING, Protocol

from textual.widget import Widget

from nightbany_tui.engine.language.parser import LONGEST_COMMAND, find_verb
from nightbany_tui.engine.language.verbs import VERBS, Verb
from nightbany_tui.engine.log.audience import would_show
from nightbany_tui.engine.log.history import session_ended_by
from nightbany_tui.engine.model.answers import FileJob
from nightbany_tui.engine.model.events import Began, Entry, Told
from nightbany_tui.engine.model.requests import Go, OpenForm, Request
from nightbany_tui.reports.narration.spans import Action
from nightbany_tui.rules.dice import FaceNeeded
from nightbany_tui.support.incremental import Incremental, run_to_end
from nightbany_tui.support.refusal import Refusal
from nightbany_tui.support.text import plain
from nightbany_tui.ui.actions import OpenNote, ShowNotes
from nightbany_tui.ui.bars import KeyBar
from nightbany_tui.ui.prompt.command_line import CommandLine
from nightbany_tui.ui.prompt.completion import Completion, complete
from nightbany_tui.ui.prompt.dice_prompt import DicePrompt, worth_asking
from nightbany_tui.ui.prompt.drafts import Drafts
from nightbany_tui.ui.prompt.masking import Masking
from nightbany_tui.ui.prompt.veiled_play import play_veiled, veiled_refusal
from nightbany_tui.ui.toolkit.themes import theme_files
from nightbany_tui.ui.tray.content import (
    MASKED,
    TrayContent,
    answer_content,
    refusal_content,
    text_content,
)
from nightbany_tui.ui.tray.notices import news_content, played_content, veiled_content
from nightbany_tui.ui.tray.preview import preview, story_offer, with_correction
from nightbany_tui.ui.verb_traits import traits
from nightbany_tui.ui.view import View, ViewContext
from nightbany_tui.workspace import Played, Workspace
from nightbany_tui.workspace.app_commands import PlayInstead

if TYPE_CHECKING:
    from nightbany_tui.ui.prompt.note_lookup import NoteLookup

_WIPED = "Up brings back what you cleared"
_DRAFT_UNDONE = "Nothing more to undo in this draft. /undo takes back the latest line played."
_NOT_THAT_FACE = "That isn't a face of this die."
_FORM_KEPT = "What you entered is kept. Up, in the command line, brings it back."
_FORM_KEPT_TOO = "What you entered in the form is kept too. Clear the line, and Up finds it."
_NO_OFFER = "The tray offers nothing in place of that line."


class PromptHost(Protocol):
    """The screen that the command line is on."""

    key_bar: KeyBar

    @property
    def view(self) -> View: ...
    @property
    def focused(self) -> Widget | None: ...
    def put(self, content: TrayContent | None) -> None: ...
    def give_keys_to(self, widget: Widget) -> None: ...
    def invalidate_views(self) -> None: ...
    async def perform(self, action: Action) -> None: ...


class PromptController:
    """Previews, completes and plays lines. It reads only what the campaign shows."""

    def __init__(self, host: PromptHost, workspace: Workspace, context: ViewContext) -> None:
        self.campaign = context.campaign
        self._host = host
        self._workspace = workspace
        self._tables = context.tables
        self._drafts = Drafts(self.campaign, workspace.path)
        self._in_form = ""  # The line that an open form stands for, once it has been typed in.
        self._behind_form = ""  # The typed line that the open form is finishing.
        self.interrupted = ""  # Story that was being written when a key began another line.
        self._line_offer = ("", "")  # A line in the box, and the one offered in its place.
        self._story_offer = (0, "", "")  # Likewise for an entry of story, after its number.
        self.dice_prompt: DicePrompt | None = None
        self.masking = Masking(self.campaign, workspace)
        self.line = CommandLine(self._drafts, self.keep_draft, self._masked_from)
        self.line.close_the_past(self.campaign.veiled)
        self.line.update_mask()
        self.passing = False  # Whether the keys go back to the view once this line is played.

    def keep_draft(self) -> None:
        self.line.set_aside(self._drafts.take_over())
        typed = self.dice_prompt.line if self.dice_prompt else self.line.text
        self._drafts.write(self._in_form or self._behind_form or typed)

    def before_closing(self) -> None:
        """Keep what was typed for a die, as the draft is the line that is waiting for it."""
        if self.dice_prompt:
            self.line.set_aside(self.line.text)

    def hold_form(self, line: str) -> None:
        """Make an open form's line the draft."""
        if line and not self._in_form:
            self.line.set_aside(self.dice_prompt.line if self.dice_prompt else self.line.text)
        self._in_form = line
        self.line.keep_draft_soon()

    def give_line_back(self) -> None:
        """Put back the line that a form was opened to finish, as the form is cancelled."""
        if self._behind_form:
            self.line.text = self._behind_form
            self.typed()

    def form_closed(self) -> None:
        self._behind_form = ""
        self.hold_form("")

    def set_form_aside(self, line: str) -> None:
        """Keep the line of a form that is losing it, and say how to get it back."""
        if line:
            self.line.set_aside(line)
            self._host.put(text_content(_FORM_KEPT_TOO if self._behind_form else _FORM_KEPT))

    def start_line(self, text: str) -> None:
        """Begin a line for the player to finish. Story comes back after it, and the rest by Up."""
        if text and not self.line.text.startswith(("/", "@", "?")):
            self.interrupted = self.line.text or self.interrupted
        self.line.text = text
        self._host.give_keys_to(self.line)
        self.passing = True
        self.typed()

    def resume_story(self) -> None:
        """Put back the story that a line interrupted, once keys would go to it again."""
        typing = self._host.focused is self.line
        if self.interrupted and typing and not (self.line.text or self.dice_prompt):
            self.line.text, self.interrupted = self.interrupted, ""

    def typed(self) -> None:
        host, text = self._host, self.line.text
        self.line.keep_draft_soon()
        self.line.update_mask()
        if text in ("", self.interrupted):
            self.interrupted = ""  # It was left for Up to find, or has been found.
        if self.dice_prompt:
            return
        if self.line.just_wiped and not text:
            self.line.placeholder = _WIPED
        self._rescan_for(text)
        shown = text[: self.line.masked_from]
        host.put(None if host.view.typed(shown) else self._preview())
        self.suggest()
        self.line.call_after_refresh(self._prepare)

    def _prepare(self) -> None:
        """Do, while a line waits for Enter, whatever would make its result slow."""
        campaign, text = self.campaign, self.line.text
        if not text.startswith(("/", "@", "?")):
            return
        with suppress(Refusal):
            self._workspace.prepare(text, public=campaign.veiled and self.line.masked_from is None)
            if campaign.state.session and text[0] == "/" and traits(find_verb(text)[0]).recaps:
                campaign.recap(campaign.state.session.number)

    def prepare_key(self, line: str) -> Incremental[None]:
        """Decide the line that a key would play, before it is pressed."""
        with suppress(Refusal):
            public = self.campaign.veiled and not self.masking.covers(line)
            self._workspace.prepare(line, public=public)
        yield

    def step(self, *, back: bool) -> None:
        """Undo or redo within the draft."""
        before = self.line.text
        self.line.step(back=back)
        self.typed()
        if back and self.line.text == before:
            self._host.put(text_content(_DRAFT_UNDONE))

    def edit_outside(self) -> None:
        """Hand the draft to the player's own editor."""
        from nightbany_tui.ui.toolkit.external_editor import edited_outside

        line = self.line
        self.keep_draft()
        self._host.give_keys_to(line)
        try:
            line.text = edited_outside(line.app, line.text, masked=line.masked_from is not None)
        except Refusal as refusal:
            self._host.put(refusal_content(refusal))
        else:
            self.typed()

    def audience_changed(self) -> None:
        """Mask or unmask the line, and preview it or ask for its die afresh."""
        text = self.line.text
        shown_command = text.startswith(("/", "@", "?")) and not self.masking.covers(text)
        if self.campaign.veiled and shown_command:
            self.line.text = ""  # It was written with secrets in view, and may half name one.
        self.line.close_the_past(self.campaign.veiled)
        self._host.put(None)
        self.typed()

    def _masked_from(self, text: str) -> int | None:
        if self.dice_prompt:
            return 0 if self._is_secret(self.dice_prompt) else None
        return self.masking.start(text)

    def _is_secret(self, dice_prompt: DicePrompt) -> bool:
        """Say whether a die is asked for in secret. A timed test may be for a hidden cause."""
        timed = dice_prompt.need.timed and self.campaign.veiled
        return timed or self.masking.covers(dice_prompt.line)

    def dice_content(self, dice_prompt: DicePrompt, trouble: Refusal | None = None) -> TrayContent:
        secret = self._is_secret(dice_prompt)
        trouble = Refusal(_NOT_THAT_FACE) if trouble and secret else trouble
        return dice_prompt.content(self.campaign.state.rules.stand_in, trouble, secret=secret)

    def suggest(self) -> None:
        text = self.line.text
        at_end = text and self.line.cursor_at_end and self.line.masked_from is None
        found = complete(self.campaign.state, text, self.names_for) if at_end else Completion()
        if at_end and (lookup := self._note_lookup(text)):
            found = lookup.completion(found)
        if [plain(each) for each in found.options] == [plain(text[found.start :])]:
            found = Completion()
        self.line.suggest(found)
        self._host.key_bar.offer(found.options)

    def offer_moves(self) -> None:
        """Make the usual lines for a turn in the fight the completions of the empty line."""
        from nightbany_tui.ui.panes.fight import moves

        self.line.suggest(Completion(0, moves(self.campaign.state)))

    def cycle(self, step: int) -> None:
        """Take the only completion, or step through several."""
        line = self.line
        line.choose(line.chosen + step if line.chosen >= 0 else min(step, 0))
        if len(line.completion.options) == 1:
            self.typed()
        else:
            self._host.put(self._preview())
            self._host.key_bar.offer(line.completion.options, line.chosen)

    def names_for(self, verb: Verb) -> Sequence[str]:
        """List what a verb can take that only the app knows of."""
        match traits(verb).names:
            case "tables":
                return self._tables.library().labels(from_notes=not self.campaign.veiled)
            case "themes":
                return list(theme_files())
            case "commands":
                return list(VERBS)
            case None:
                return ()

    async def submit(self) -> None:
        host, text = self._host, self.line.text
        if self.dice_prompt:
            await self._answer(self.dice_prompt, self.line.take().strip())
            return
        if not text.strip():
            return
        self.masking.keep(text)
        versions = self.line.buffer.undos.copy()
        self.line.take()
        self.suggest()
        latest = self._workspace.history.next_number
        try:
            offer = story_offer(self.campaign, text, finished=True)
            refusal = await self.attempt(text)
            refusal = refusal and await self._finish_in_form(text, refusal)
        except Exception:
            self.line.set_aside(text)  # A fault closes the app, and the line may not be saved.
            raise
        if refusal:
            self.line.text = text
            self.line.buffer.undos = versions
            self.suggest()
            content = with_correction(self.campaign, text, refusal, refusal_content(refusal))
            host.put(self._noting_offer(content))
            return
        self.line.remember(text)
        if offer and self._is_latest_story(latest):
            self._story_offer = latest, text, offer.meant
            host.put(offer)
        self.line.call_after_refresh(self.keep_draft)
        host.view.typed(self.line.text)
        if self.passing and host.view.can_focus and not (self.dice_prompt or self.line.text):
            host.give_keys_to(host.view)
        self.resume_story()

    async def _finish_in_form(self, line: str, refusal: Refusal) -> Refusal | None:
        """Open the form for a typed command that only lacks something, or return its refusal."""
        from nightbany_tui.ui.tray.suggestions import form_for, refusal_of

        # A masked line's refusal gives no reason, so the one that the players would get decides.
        shown = refusal_of(self.campaign, line) if self.masking.covers(line) else refusal
        if not (start := shown and form_for(self.campaign, line, shown)):
            return refusal
        if unopened := await self.attempt_command(f"/form {start}"):
            return unopened
        self._behind_form = line if line.split()[1:] else ""  # A lone word would be in the way.
        return None

    def _noting_offer(self, content: TrayContent | None) -> TrayContent | None:
        self._line_offer = self.line.text, content.meant if content else ""
        return content

    def _is_latest_story(self, number: int) -> bool:
        latest = self._workspace.history.standing[-1:]
        return any(each.number == number and type(each.events[0]) is Told for each in latest)

    async def _play_instead(self) -> None:
        """Play what is offered in place of the line in the box, or else of the latest story."""
        if self.line.text:
            typed, meant = self._line_offer
            if typed != self.line.text or not meant:
                raise Refusal(_NO_OFFER)
        else:
            number, typed, meant = self._story_offer
            if self.dice_prompt or not self._is_latest_story(number):
                raise Refusal(_NO_OFFER)
            if refusal := await self.attempt("/undo"):
                raise refusal
        # Where only the last line of some story is meant, the rest is still story.
        if (story := typed.strip().rpartition("\n")[0].strip()) and typed.strip().endswith(meant):
            self.line.text = typed
            if refusal := await self.attempt(story):
                raise refusal
        self.line.text = meant
        await self.submit()

    async def play_aside(self, line: str) -> None:
        """Play the line that a key or a click stands for, leaving what is being typed."""
        if self.passing and len(self.line.text) == 1:
            self.line.text = ""  # Only a stray key.
            self.typed()
        if not self.line.text:
            self.line.buffer.forget()  # The draft is over, and the next undo is the journal's.
        if refusal := await self.attempt_command(line):
            self._host.put(refusal_content(refusal))

    async def attempt_command(self, line: str) -> Refusal | None:
        """Plays a line that a key, a click or a form has written. Only /write's can be story."""
        word, _, rest = line.partition(" ")
        try:
            if word == "/form":
                # What fills a form in is only text, of any length, so it is not read as a line.
                await self._announce(Played(None, OpenForm(rest.strip())))
                return None
            if await self._show_notes(line):
                return None
            verb = self._workspace.parse(line, "referee", public=False).verb
            if word != "/write" and traits(verb).preview == "story":
                return Refusal("That can't be done here.")
        except Refusal as refusal:
            return self._as_shown(line, refusal)
        return await self.attempt(line)

    async def attempt(
        self, line: str, asked: tuple[int, ...] = (), *, roll_rest: bool = False
    ) -> Refusal | None:
        """Play a line, or start asking for its dice. Return the refusal, if there is one."""
        masked = self.masking.covers(line)
        veiled = partial(play_veiled, self._workspace, masked=masked)
        play = veiled if self.campaign.veiled else self._workspace.play
        try:
            if await self._show_notes(line):
                return None
            played = play(line, asked, roll_rest=roll_rest)
            if self.dice_prompt and played.entry:
                self.stop_asking(restore=line != self.dice_prompt.line)
            await self._announce(played, masked=masked)
        except FaceNeeded as need:
            if not worth_asking(need, line, asked):
                return self._as_shown(line, need)
            self._ask(DicePrompt(line, asked, need))
        except Refusal as refusal:
            return self._as_shown(line, refusal)
        return None

    def _as_shown(self, line: str, refusal: Refusal) -> Refusal:
        if not self.campaign.veiled:
            return refusal
        return veiled_refusal(self._workspace, line, refusal, masked=self.masking.covers(line))

    def stop_asking(self, *, restore: bool) -> None:
        if dice_prompt := self.dice_prompt:
            self.dice_prompt, view = None, self._host.view
            self.line.text = dice_prompt.line if restore else ""
            self.line.buffer.forget()
            self._host.give_keys_to(self.line if restore or not view.can_focus else view)
            self.typed()

    async def give_face(self, face: str) -> None:
        """Answer the die that is being asked for. With no face, the app rolls the rest."""
        if self.dice_prompt:
            await self._answer(self.dice_prompt, face)

    def _preview(self) -> TrayContent | None:
        if self.line.masked_from is not None:
            return self._noting_offer(MASKED)
        text = self.line.text
        content = preview(self.campaign, text, self.line.room)
        lookup = self._note_lookup(text)
        return self._noting_offer(lookup.preview(content) if lookup else content)

    def _rescan_for(self, line: str) -> None:
        """Look for edits to the notes, once a verb that may read them has been typed."""
        with suppress(Refusal):
            if line.startswith("/") and line.endswith(" "):
                verb, rest = find_verb(line)
                if traits(verb).rescans and not rest:
                    self._tables.library(rescan=True)

    def _note_lookup(self, line: str) -> "NoteLookup | None":
        """Return a line as a search of the notes, if it may be one."""
        with suppress(Refusal):
            if line.startswith("/") and "\n" not in line and not self.campaign.veiled:
                verb, rest = find_verb(line)
                if traits(verb).reads_notes and len(line) <= LONGEST_COMMAND:
                    from nightbany_tui.ui.prompt.note_lookup import NoteLookup

                    return NoteLookup(self.campaign, line, rest)
        return None

    async def _show_notes(self, line: str) -> bool:
        """Bring up the reader if a line asks for it, and say whether it did."""
        lookup = self._note_lookup(line.strip())
        if action := lookup and lookup.action():
            self._host.put(None)
            await self._host.perform(action)
        return bool(action)

    def _ask(self, dice_prompt: DicePrompt) -> None:
        if self.dice_prompt is None:
            self.start_line("")
            self.line.buffer.forget()
        elif dice_prompt.line != self.dice_prompt.line:
            self.line.set_aside(self.dice_prompt.line)
        self.dice_prompt = dice_prompt
        self._host.give_keys_to(self.line)
        self._host.put(None)

    async def _answer(self, dice_prompt: DicePrompt, text: str) -> None:
        self.line.text = ""
        try:
            faces = dice_prompt.answered(text) if text else dice_prompt.faces
            refusal = await self.attempt(dice_prompt.line, faces, roll_rest=not text)
        except Refusal as unreadable:
            refusal = unreadable
        if refusal:
            self.line.text = text
            self._host.put(self.dice_content(dice_prompt, refusal))

    async def _run_job(self, job: FileJob) -> None:
        """Run a job in a thread, which Python lets finish even if the player quits."""
        try:
            self._host.put(text_content(await asyncio.to_thread(job.run)))
        except Refusal as refusal:
            self._host.put(refusal_content(refusal))

    def _result(self, entry: Entry, *, masked: bool) -> TrayContent | None:
        """Say what a line did, as far as this window's audience may know."""
        history, in_view = self.campaign.history, self._host.view.SHOWS_JOURNAL
        if self.campaign.veiled:
            if entry.events and would_show(self._workspace.history, entry.number, 0):
                self.line.close_the_past(True)  # Earlier lines hold what has just been withdrawn.
            place = history.place(entry.number)
            if masked or place is None:
                return veiled_content(self.campaign.narrator, entry, secret=masked)
            entry = history.standing[place]
        return played_content(self.campaign.narrator, entry, journal_in_view=in_view)

    async def _show_scene_note(self, entry: Entry) -> None:
        """Bring up the note that a new scene is named after, if there is one."""
        for began in entry.events:
            if isinstance(began, Began) and began.kind == "scene" and began.title:
                notebook = self.campaign.notebook
                if not (notebook.scanned or self.campaign.veiled):
                    run_to_end(notebook.scan())
                if section := notebook.for_scene(began.title):
                    await self._host.perform(ShowNotes(OpenNote(*section.address)))

    async def _announce(self, played: Played, *, masked: bool = False) -> None:
        host, (entry, answer) = self._host, played
        if isinstance(answer, PlayInstead):
            await self._play_instead()
        elif isinstance(answer, Request):
            host.put(None)
            await host.perform(answer)
        elif isinstance(answer, FileJob):
            host.put(text_content(answer.doing))
            self.line.run_worker(self._run_job(answer))
        elif answer is not None:
            host.put(answer_content(self.campaign.state, answer))
            host.invalidate_views()
        elif entry:
            if host.view.PASSING:
                await host.perform(Go("table"))
            host.put(self._result(entry, masked=masked))
            if (ended := session_ended_by(entry)) and host.view.SHOWS_JOURNAL:
                await host.perform(Go("recap", ended))
            await self._show_scene_note(entry)
        if notices := self._workspace.take_notices():
            host.put(news_content(notices))
