"""The campaign picker: open, make, rename, archive, recover, and search them all."""

from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress
from functools import partial
from typing import assert_never

from textual import events
from textual.app import ComposeResult

from nightbany_tui.reports.narration.spans import Action, Line, Span, dim
from nightbany_tui.reports.search.other_campaigns import search_save
from nightbany_tui.storage import folder
from nightbany_tui.storage.recovery import Recovered
from nightbany_tui.storage.save_file import create
from nightbany_tui.storage.settings import remembered
from nightbany_tui.support.incremental import Incremental
from nightbany_tui.support.refusal import Refusal
from nightbany_tui.ui.forms.form import Form
from nightbany_tui.ui.forms.spec import Field, FormSpec
from nightbany_tui.ui.picker.campaign_list import TOUR, CampaignList, Listing, PickerAction
from nightbany_tui.ui.play_screen import CampaignHost
from nightbany_tui.ui.recovering import recover_behind
from nightbany_tui.ui.toolkit.background import start_background, stop_background
from nightbany_tui.ui.toolkit.base_app import BaseScreen
from nightbany_tui.ui.toolkit.canvas import Canvas
from nightbany_tui.ui.toolkit.large_glyphs import large
from nightbany_tui.ui.toolkit.line_layout import BLANK, centred, wrap
from nightbany_tui.ui.toolkit.list_detail import ChooseRow
from nightbany_tui.ui.tour.progress import finished, save_path
from nightbany_tui.ui.tour.screen import keep_scene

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

    def __init__(self, host: CampaignHost) -> None:
        super().__init__()
        self._host = host
        self.banner = Banner()
        self.campaigns = CampaignList(host)

    def compose(self) -> ComposeResult:
        yield self.banner
        yield self.campaigns

    def on_mount(self) -> None:
        self.campaigns.reload()
        if self._host.playing(save_path()):
            self.campaigns.choose([each.note for each in self.campaigns.items].index(TOUR))
            lead = "The tour is over." if finished() else "The tour will wait."
            self._say(f"{lead} Open something else, or press n to start your own.", "")
        elif not folder.campaigns():
            self._say("Welcome. Take the tour, open an example, or press n to start your own.", "")

    def audience_changed(self) -> None:
        """Drop a search on hiding secrets, as its words may be one. On showing them, redo it."""
        searched, veiled = self.campaigns.searched, self._host.audience == "players"
        stop_background(self, "search")
        if searched and not veiled:
            self._start_search(searched)
            return
        self.campaigns.reload()
        self._say("Secrets are hidden." if veiled else "Secrets are shown.", "warn")

    async def press(self, event: events.Key) -> None:
        if event.key == "escape":
            await self.perform(PickerAction.BACK)
        elif action := self.campaigns.action_for_key(self.base_app.single_key(event)):
            await self.perform(action)
        elif self.base_app.shortcut_for(event.key):
            self._say("That key works in a campaign. Open one, or press n to start one.", "warn")

    def paste(self, text: str) -> None:
        """Ignore a paste, as there is nothing here to type in."""

    async def perform(self, action: Action) -> None:
        if action == ChooseRow(self.campaigns.place):  # A click on the chosen row opens it.
            first = self.campaigns.available_key_actions()[0].action
            action = first if first in (PickerAction.OPEN, PickerAction.TOUR) else action
        self.campaigns.perform(action)
        try:
            if isinstance(action, PickerAction):
                await self._carry_out(action, self.campaigns.chosen)
        except Refusal as refusal:
            self._refuse(refusal)

    async def _carry_out(self, action: PickerAction, chosen: Listing | None) -> None:
        match action:
            case PickerAction.QUIT:
                self.app.exit()
            case PickerAction.BACK:
                self._go_back()
            case PickerAction.NEW:
                await self._ask("New campaign", "Name", "", self._make)
            case PickerAction.SEARCH:
                await self._ask("Search every campaign", "Words", "", self._search)
            case PickerAction.TOUR:
                await self._host.open_tour()
            case PickerAction.KEEP_TOUR:
                await keep_scene(self._host)
            case PickerAction.RESTART_TOUR:
                await self._host.open_tour(afresh=True)
            case _ if chosen is None:
                pass
            case PickerAction.OPEN:
                await self._host.open_campaign(chosen.path, chosen.entry)
            case PickerAction.RENAME:
                await self._ask("Rename", "Name", chosen.title, partial(self._rename, chosen))
            case PickerAction.ARCHIVE:
                self._host.move_campaign(
                    chosen.path, partial(folder.archive, restore=chosen.note == "archived")
                )
                self.campaigns.reload()
            case PickerAction.RECOVER:
                await recover_behind(self, chosen.path, self._recovered, self._say, self._refuse)
            case _:
                assert_never(action)

    async def _recovered(self, recovered: Recovered) -> None:
        self._say(recovered.words, "warn")
        self.campaigns.reload()

    def _go_back(self) -> None:
        if self.campaigns.searched:
            stop_background(self, "search")
            self.campaigns.reload()
            self._say("")
        elif self._host.play:
            self.app.pop_screen()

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
        spec = FormSpec(title, _ABOUT[label], fields, lambda values: values["text"])
        await self.app.push_screen(
            Form(spec, submit, veiled=lambda: self._host.audience == "players")
        )

    async def _make(self, name: str) -> None:
        only_toured = save_path().exists() and not (remembered().campaign or folder.campaigns())
        await self._host.open_campaign(create(folder.free_path(name)))
        # The tour asked for secrets to be hidden, and a first campaign has none to give away.
        if only_toured and self._host.audience == "players":
            self._host.toggle_secrets()

    async def _rename(self, campaign: Listing, name: str) -> None:
        was_open = self._host.play
        path = self._host.move_campaign(campaign.path, partial(folder.rename, title=name))
        if was_open and not self._host.play:
            await self._host.open_campaign(path)
            return
        self.campaigns.reload()

    async def _search(self, text: str) -> None:
        self._start_search(text)

    def _start_search(self, text: str) -> None:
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
        for each in (*folder.campaigns(), *folder.campaigns(archived=True)):
            # One that can't be read says so when it is chosen.
            with suppress(Refusal):
                for hit in search_save(each.path, text, self._host.audience):
                    if hit and len(hits) < _MOST_HITS:
                        number, gist = hit[0].number, hit[1]
                        hits.append(Listing(each.title, each.path, f"entry {number}", number, gist))
                    yield
            self.campaigns.items = list(hits)
            self.campaigns.redraw()

    def _refuse(self, refusal: Refusal) -> None:
        self._say(str(refusal), "bad")

    def _say(self, message: str, tone: str = "dim") -> None:
        self.banner.message = [Span(message, tone)] if message else BLANK
        self.banner.redraw()
