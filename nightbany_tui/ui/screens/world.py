"""The World screen: people, places and threads, and ideas for more."""

from collections.abc import Sequence

from msgspec.structs import replace

from nightbany_tui.engine.model.requests import Go
from nightbany_tui.engine.model.state import State
from nightbany_tui.engine.model.things import Lore
from nightbany_tui.reports.narration.marked_text import marked
from nightbany_tui.reports.narration.spans import Line, Span, dim, named
from nightbany_tui.reports.narration.things import link_words, listed
from nightbany_tui.reports.search.query import Filters
from nightbany_tui.reports.summary import character_words
from nightbany_tui.support.quoting import quote
from nightbany_tui.ui.actions import Select, StartLine
from nightbany_tui.ui.journal.background_search import BackgroundSearch
from nightbany_tui.ui.screens.list_view import ThingsView
from nightbany_tui.ui.secret_marks import mark_of, secret_half
from nightbany_tui.ui.toolkit.line_layout import BLANK, clickable, cut, heading, rule, spread, wrap
from nightbany_tui.ui.toolkit.list_detail import KeyAction, labelled
from nightbany_tui.ui.toolkit.prose import wrap_prose
from nightbany_tui.ui.view import ViewContext

_ORDER = {"thread": 0, "person": 1, "place": 2}
_SIGNS = {"thread": "? ", "person": "@ ", "place": "⌂ "}
_ROOM_FOR_KINDS = 33
_MENTIONS = 40  # The latest. Enter finds them all, in Review.

_IDEAS = (
    KeyAction("", "Ideas", ""),
    KeyAction("p", "Person", "/idea person"),
    KeyAction("l", "Place", "/idea place"),
    KeyAction("k", "Link", "/idea link"),
    KeyAction("c", "Complication", "/idea complication"),
    KeyAction("w", "Words", "/idea words"),
    KeyAction("o", "Opening", "/idea opening"),
    KeyAction("i", "Next", "/idea next"),
    KeyAction("x", "Twist", "/idea twist"),
    KeyAction("g", "Genre", "/form rule genre"),
    KeyAction("t", "Tables", "/go tables", only_looks=True),
    KeyAction("P", "Add person", "/form person"),
    KeyAction("L", "Add place", "/form place"),
    KeyAction("T", "Add thread", "/form thread"),
)


class WorldView(ThingsView[Lore]):
    EMPTY = (
        "The world is empty. Press o for an opening situation, p for a person or l for a place, "
        "then 0 to keep what you like. Capital P, L and T add your own."
    )
    LIST_SHARE = 0.36
    SECRECY_KEY = "s"

    def __init__(self, context: ViewContext) -> None:
        super().__init__(context)
        self._mentions = BackgroundSearch(self, self.redraw)
        self._searched: tuple[object, ...] = ()

    def gather(self, state: State) -> Sequence[Lore]:
        return sorted(state.world, key=lambda each: (not each.open, _ORDER[each.kind]))

    def label(self, item: Lore, width: int) -> Line:
        name = named(item.name) if item.open else Span(item.name, "struck")
        if width < _ROOM_FOR_KINDS:
            return [dim(_SIGNS[item.kind]), name]
        return spread([name], [dim(self._kind(item))], width)

    def _kind(self, item: Lore) -> str:
        who = self.state.characters.get(item.id)
        return "foe" if who and who.role == "foe" else item.kind

    def detail(self, item: Lore, width: int) -> list[Line]:
        names, index = self.campaign.narrator, self.campaign.index
        about = listed([self._kind(item), "" if item.open else "closed"])
        rows: list[Line] = [rule([Span(item.name, "heading")], width, [dim(about)])]
        rows += wrap_prose(marked(names, item.text) or [dim("No description yet.")], width)
        rows += wrap_prose(secret_half(names, item.secret_text), width) if item.secret_text else ()
        if who := self.state.characters.get(item.id):
            sheet = character_words(self.state, replace(who, concept="")) or "not shown"
            rows += labelled("Sheet", [Span(sheet, "", Go("party", who.id))], width)
        links: list[Line] = []
        for link, other in names.links(item.id):
            before, end, after = link_words(link, names.name).rpartition(names.name(other))
            words = [dim(before), Span(end, "name", Select(other)), dim(after)]
            links += wrap([*mark_of(self.state, link.id), *words], width, [dim("· ")])
        rows += [BLANK, heading("Links", width), *links] if links else ()
        history = names.history
        if self._searched != (wanted := (item.id, history, history.next_number, history.revision)):
            self._searched = wanted
            self._mentions.start(index.find("", Filters(mentions=item.id)))
        entries = sorted(self._mentions.found, key=lambda entry: entry.number)
        tally = [dim(f"{len(entries):,}{'' if self._mentions.done else '…'}")]
        rows += [BLANK, heading("In the journal", width, tally)]
        for entry in entries[: -_MENTIONS - 1 : -1]:
            line = cut([dim(f"{entry.number:>4} "), Span(names.gist(entry))], width)
            rows.append(clickable(line, Go("review", entry.number)))
        return rows

    def key_actions(self, item: Lore | None) -> list[KeyAction]:
        if item is None:
            return list(_IDEAS)
        name = quote(item.name)
        exactly = f"{item.kind}:{name}"
        noted = item.kind != "thread" and self.campaign.notebook.by_heading(item.name)
        note = KeyAction("n", "Note", f"/look note:{item.name}", only_looks=True)
        close = "Resolve" if item.kind == "thread" else "Close"
        return [
            *_IDEAS,
            KeyAction("", "This", ""),
            KeyAction("Enter", "Find", f"/find {name}", only_looks=True),
            *([note] if noted else []),
            KeyAction("K", "Link", f"/form link {exactly}"),
            KeyAction("e", "Edit", f"/form edit {exactly}"),
            KeyAction("a", "Add note", f"/form note {name}"),
            *([KeyAction("S", "Sheet", f"/form sheet {name}")] if item.kind == "person" else []),
            KeyAction("N" if noted else "n", "Rename", f"/form rename {exactly}"),
            KeyAction("r", close if item.open else "Reopen", f"/resolve {name}"),
            KeyAction("X", "Remove", f"/remove {exactly}"),
            KeyAction("f", "Look up", StartLine("/look "), only_looks=True),
        ]
