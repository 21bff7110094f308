"""The campaign picker: open, make, rename, archive, recover, and search them all."""

from collections.abc import Awaitable, Callable, Hashable, Iterator, Sequence
from contextlib import suppress
from datetime import datetime
from functools import partial
from pathlib import Path
from typing import NamedTuple

from textual import events
from textual.app import ComposeResult

from nightbany_tui.reports.narrator import Narrator
from nightbany_tui.reports.search import search_save
from nightbany_tui.reports.spans import Line, Span, dim, named
from nightbany_tui.reports.summary import chapter_words
from nightbany_tui.reports.thing_words import listed
from nightbany_tui.rules.refusal import Refusal
from nightbany_tui.rules.text import count
from nightbany_tui.sitting import Sitting
from nightbany_tui.storage import folder
from nightbany_tui.storage.recovery import recover
from nightbany_tui.storage.save_file import create
from nightbany_tui.storage.settings import remembered
from nightbany_tui.ui.browser import Browser, Deed, labelled
from nightbany_tui.ui.canvas import Canvas
from nightbany_tui.ui.chores import start_chore, stop_chore
from nightbany_tui.ui.forms.blank import Blank, Field
from nightbany_tui.ui.forms.form import Form
from nightbany_tui.ui.glyphs import large
from nightbany_tui.ui.journal import Pages
from nightbany_tui.ui.layout import BLANK, centred, heading, rule, spread, wrap
from nightbany_tui.ui.stage import Stage

_QUICK_TO_READ = 300_000  # Bytes. A larger save isn't opened just to be previewed.
_MOST_HITS = 500
_ABOUT = {
    "Name": "Any text can be a name.",
    "Words": "Entries that hold all of these, whatever their case or accents.",
}
_STARS = "·      ✦        ·   ·          ✧     ·        ·    ✦   ·         ·  ✧      ·"


class Shelved(NamedTuple):
    title: str
    path: Path
    note: str  # "example", "archived", the day it was last played, or a hit's entry.
    entry: int = 0
    gist: str = ""


class Banner(Canvas):
    message: Line = BLANK

    def draw(self, width: int, height: int) -> Sequence[Line]:
        words = self.message or [dim("A whole evening's play in one window.")]
        sky = centred([Span(_STARS, "rule")], width)
        title = [centred(row, width) for row in large("nightbany", "accent", bold=True)]
        return [sky, *title, *(centred(row, width) for row in wrap(words, width - 2))]


class Shelf(Browser[Shelved]):
    LIST_SHARE = 0.42

    def __init__(self) -> None:
        super().__init__()
        self.searched = ""
        self._sound: set[Path] = set()
        self._previews: dict[tuple[Path, int], list[Line]] = {}

    def restock(self) -> None:
        own = [
            Shelved(c.title, c.path, f"{datetime.fromtimestamp(c.played):%d %b %Y}")
            for c in folder.campaigns()
        ]
        examples = [Shelved(folder.title_of(path), path, "example") for path in folder.examples()]
        unplayed = [each for each in examples if each.title not in {c.title for c in own}]
        archived = [Shelved(c.title, c.path, "archived") for c in folder.campaigns(archived=True)]
        self.searched, self.EMPTY = "", "There are no campaigns yet. Press n to make one."
        self._previews.clear()
        self._sound.clear()
        self.fill([*own, *unplayed, *archived])

    def identity(self, item: Shelved) -> Hashable:
        return item.path, item.entry

    def label(self, item: Shelved, width: int) -> Line:
        title = dim(item.title) if item.note == "archived" else named(item.title)
        return spread(
            [title], [Span(item.note, "accent" if item.note == "example" else "dim")], width
        )

    def detail(self, item: Shelved, width: int) -> list[Line]:
        title = rule([Span(item.title, "heading")], width)
        if item.entry:
            return [title, *wrap([Span(item.gist)], width)]
        if (item.path, width) not in self._previews:
            try:
                self._previews[item.path, width] = self._preview(item.path, width)
            except (Refusal, OSError) as refusal:
                self._previews[item.path, width] = wrap([Span(str(refusal), "bad")], width)
        return [title, *self._previews[item.path, width]]

    def deeds(self, item: Shelved | None) -> list[Deed]:
        back = [Deed("Esc", "Back", "back")] * bool(self.nightbany.play or self.searched)
        common = [Deed("n", "New campaign", "new"), Deed("f", "Search all", "search")]
        common += [*back, Deed("q", "Quit", "quit")]
        if item is None:
            return common
        if item.note == "archived":
            return [Deed("Enter", "Restore", "archive"), *common]
        if item.entry or item.note == "example":
            return [Deed("Enter", "Open", "open"), *common]
        own = [
            Deed("r", "Rename", "rename"),
            Deed("a", "Archive", "archive"),
            *[Deed("R", "Recover from damage", "recover")] * (item.path not in self._sound),
        ]
        return [Deed("Enter", "Open", "open"), common[0], *own, *common[1:]]

    def _preview(self, path: Path, width: int) -> list[Line]:
        if (size := path.stat().st_size) > _QUICK_TO_READ:
            return [[dim(f"A long campaign: {size / 1e6:.1f} MB.")]]
        sitting = Sitting(path, write=False)
        if sitting.save.damage:
            raise Refusal(f"{sitting.read_only} Press R for a playable copy; this file is kept.")
        self._sound.add(path)
        state, standing = sitting.state, sitting.history.standing
        about = listed([*chapter_words(state), state.moment(), count(len(standing), "line")])
        pages = Pages(Narrator(sitting.history, secrets=False))
        latest = [row for entry in standing[-3:] for row in pages.rows(entry, width)]
        return [
            *wrap([dim(about)], width),
            *labelled("Party", [Span(", ".join(each.name for each in state.party))], width, 7),
            *labelled(
                "Open", [Span(", ".join(each.name for each in state.open_trackers))], width, 7
            ),
            *([BLANK, heading("Last", width), *latest] if latest else ()),
        ]


class Picker(Stage):
    AUTO_FOCUS = "Shelf"

    def __init__(self) -> None:
        super().__init__()
        self.banner = Banner()
        self.shelf = Shelf()

    def compose(self) -> ComposeResult:
        yield self.banner
        yield self.shelf

    def on_mount(self) -> None:
        self.shelf.restock()
        if not folder.campaigns():
            self._say("Welcome. Enter opens an example to play with, and n starts your own.", "")

    async def press(self, event: events.Key) -> None:
        if event.key == "escape":
            await self.perform("back")
        else:
            await self.shelf.press(event)

    def paste(self, text: str) -> None:
        """There is nothing here to type in."""

    async def perform(self, action: str) -> None:
        try:
            if not await self.shelf.perform(action):
                await self._do(action, self.shelf.chosen)
        except Refusal as refusal:
            self._say(str(refusal), "bad")

    async def _do(self, action: str, chosen: Shelved | None) -> None:
        app = self.nightbany
        if action == "quit":
            app.exit()
        elif action == "back" and self.shelf.searched:
            stop_chore(self, "search")
            self.shelf.restock()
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
            self.shelf.restock()
        elif chosen and action == "recover":
            self._say(recover(chosen.path).words, "good")
            self.shelf.restock()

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
        blank = Blank(
            title,
            _ABOUT[label],
            fields,
            lambda values: values["text"],
            lambda text: None,
            submit,
            False,
        )
        await self.app.push_screen(Form(blank))

    async def _make(self, name: str) -> None:
        await self.nightbany.open_campaign(create(folder.free_path(name)))

    async def _rename(self, campaign: Shelved, name: str) -> None:
        was_open = self.nightbany.play
        path = self._move(campaign.path, partial(folder.rename, title=name))
        if was_open and not self.nightbany.play:
            await self.nightbany.open_campaign(path)
            return
        self.shelf.restock()

    async def _search(self, text: str) -> None:
        shelf = self.shelf
        shelf.searched, shelf.EMPTY = text, "Nothing yet."
        shelf.fill([])
        self._say(f"Searching for {text}…")
        start_chore(
            self,
            "search",
            self._hits(text),
            lambda _: self._say(f"{len(shelf.items):,} found for {text}."),
        )

    def _hits(self, text: str) -> Iterator[None]:
        hits: list[Shelved] = []
        secrets = not remembered().secrets_hidden
        for each in (*folder.campaigns(), *folder.campaigns(archived=True)):
            # One that can't be read says so when it is chosen.
            with suppress(Refusal):
                for hit in search_save(each.path, text, secrets=secrets):
                    if hit and len(hits) < _MOST_HITS:
                        hits.append(
                            Shelved(
                                each.title,
                                each.path,
                                f"entry {hit[0].number}",
                                hit[0].number,
                                hit[1],
                            )
                        )
                    yield
            self.shelf.items = list(hits)
            self.shelf.redraw()

    def _move(self, path: Path, move: Callable[[Path], Path]) -> Path:
        """A campaign is closed while its file moves, and stays open if the move is refused."""
        play = self.nightbany.play
        if play is None or play.sitting.save.path != path.resolve():
            return move(path)
        play.scribe.keep_draft()
        with play.sitting.stood_aside():
            path = move(path)
        self.nightbany.leave_campaign()
        return path

    def _say(self, message: str, tone: str = "dim") -> None:
        self.banner.message = [Span(message, tone)] if message else BLANK
        self.banner.redraw()
