"""The campaign picker: open, make, rename, archive, recover, and search them all."""

from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path

from textual import events
from textual.app import ComposeResult

from nightbany_tui.reports.narration.spans import Line, Span, dim
from nightbany_tui.reports.search.other_campaigns import search_save
from nightbany_tui.storage import folder
from nightbany_tui.storage.recovery import recover
from nightbany_tui.storage.save_file import create
from nightbany_tui.storage.settings import remembered
from nightbany_tui.support.incremental import Incremental
from nightbany_tui.support.refusal import Refusal
from nightbany_tui.ui.forms.form import Form
from nightbany_tui.ui.forms.spec import Field, FormSpec
from nightbany_tui.ui.picker.campaign_list import CampaignList, Listing
from nightbany_tui.ui.toolkit.background import start_background, stop_background
from nightbany_tui.ui.toolkit.base_app import BaseScreen
from nightbany_tui.ui.toolkit.canvas import Canvas
from nightbany_tui.ui.toolkit.large_glyphs import large
from nightbany_tui.ui.toolkit.line_layout import BLANK, centred, wrap

_MOST_HITS = 500
_ABOUT = {
    "Name": "Any text can be a name.",
    "Words": "Entries that hold all of these, whatever their case or accents.",
}
_STARS = "·      ✦        ·   ·          ✧     ·        ·    ✦   ·         ·  ✧      ·"


class Banner(Canvas):
    message: Line = BLANK

    def draw(self, width: int, height: int) -> Sequence[Line]:
        words = self.message or [dim("A whole evening's play in one window.")]
        sky = centred([Span(_STARS, "rule")], width)
        title = [centred(row, width) for row in large("nightbany", "accent", bold=True)]
        rows = [centred(row, width) for row in wrap(words, width - 2)]
        return [sky, *title, *rows] if len(title) + len(rows) < height else rows


class Picker(BaseScreen):
    AUTO_FOCUS = "CampaignList"

    def __init__(self) -> None:
        super().__init__()
        self.banner = Banner()
        self.campaigns = CampaignList()

    def compose(self) -> ComposeResult:
        yield self.banner
        yield self.campaigns

    def on_mount(self) -> None:
        self.campaigns.reload()
        if not folder.campaigns():
            self._say("Welcome. Enter opens an example to play with, and n starts your own.", "")

    async def press(self, event: events.Key) -> None:
        if event.key == "escape":
            await self.perform("back")
        else:
            await self.campaigns.press(self.base_app.single_key(event))

    def paste(self, text: str) -> None:
        """There is nothing here to type in."""

    async def perform(self, action: str) -> None:
        try:
            if not await self.campaigns.perform(action):
                await self._do(action, self.campaigns.chosen)
        except Refusal as refusal:
            self._say(str(refusal), "bad")

    async def _do(self, action: str, chosen: Listing | None) -> None:
        app = self.base_app
        if action == "quit":
            app.exit()
        elif action == "back" and self.campaigns.searched:
            stop_background(self, "search")
            self.campaigns.reload()
            self._say("")
        elif action == "back" and app.play:
            app.pop_screen()
        elif action == "new":
            await self._ask("New campaign", "Name", "", self._make)
        elif action == "search":
            await self._ask("Search every campaign", "Words", "", self._search)
        elif chosen and action == "open":
            await app.open_campaign(chosen.path, chosen.entry)
        elif chosen and action == "rename":
            await self._ask("Rename", "Name", chosen.title, lambda name: self._rename(chosen, name))
        elif chosen and action == "archive":
            restoring = chosen.note == "archived"
            self._move(chosen.path, partial(folder.archive, restore=restoring))
            self.campaigns.reload()
        elif chosen and action == "recover":
            self._say(recover(chosen.path).words, "warn")
            self.campaigns.reload()

    async def _ask(
        self, title: str, label: str, value: str, then: Callable[[str], Awaitable[None]]
    ) -> None:
        async def submit(text: str) -> Refusal | None:
            try:
                await then(text)
            except Refusal as refusal:
                return refusal
            return None

        fields = [Field("text", label, value=value, required=True)]
        spec = FormSpec(
            title,
            _ABOUT[label],
            fields,
            lambda values: values["text"],
            lambda text: None,
            submit,
            False,
        )
        await self.app.push_screen(Form(spec))

    async def _make(self, name: str) -> None:
        await self.base_app.open_campaign(create(folder.free_path(name)))

    async def _rename(self, campaign: Listing, name: str) -> None:
        was_open = self.base_app.play
        path = self._move(campaign.path, partial(folder.rename, title=name))
        if was_open and not self.base_app.play:
            await self.base_app.open_campaign(path)
            return
        self.campaigns.reload()

    async def _search(self, text: str) -> None:
        found = self.campaigns
        found.searched, found.EMPTY = text, "Nothing yet."
        found.fill([])
        self._say(f"Searching for {text}…")
        start_background(
            self,
            "search",
            self._hits(text),
            lambda _: self._say(f"{len(found.items):,} found for {text}."),
        )

    def _hits(self, text: str) -> Incremental[None]:
        hits: list[Listing] = []
        secrets = not remembered().secrets_hidden
        for each in (*folder.campaigns(), *folder.campaigns(archived=True)):
            # One that can't be read says so when it is chosen.
            with suppress(Refusal):
                for hit in search_save(each.path, text, secrets=secrets):
                    if hit and len(hits) < _MOST_HITS:
                        hits.append(
                            Listing(
                                each.title,
                                each.path,
                                f"entry {hit[0].number}",
                                hit[0].number,
                                hit[1],
                            )
                        )
                    yield
            self.campaigns.items = list(hits)
            self.campaigns.redraw()

    def _move(self, path: Path, move: Callable[[Path], Path]) -> Path:
        """A campaign is closed while its file moves, and stays open if the move is refused."""
        if (play := self.base_app.playing(path)) is None:
            return move(path)
        play.prompt.keep_draft()
        with play.workspace.stood_aside():
            path = move(path)
        self.base_app.leave_campaign()
        return path

    def _say(self, message: str, tone: str = "dim") -> None:
        self.banner.message = [Span(message, tone)] if message else BLANK
        self.banner.redraw()
