"""The Party screen: everyone's whole sheet, side by side."""

from collections.abc import Sequence

from nightbany_tui.engine.language.names import family
from nightbany_tui.engine.model.state import State
from nightbany_tui.engine.model.things import STASH, Character
from nightbany_tui.engine.systems import system_of
from nightbany_tui.reports.narration.marked_text import marked
from nightbany_tui.reports.narration.spans import Line, Span, dim, named
from nightbany_tui.reports.narration.things import (
    inventory_words,
    listed,
)
from nightbany_tui.support.quoting import quote
from nightbany_tui.support.text import fold
from nightbany_tui.ui.panes.item import listing
from nightbany_tui.ui.panes.sheet import sheet_rows, sheet_sources
from nightbany_tui.ui.screens.chances import chance_rows
from nightbany_tui.ui.screens.dice import latest_rolls
from nightbany_tui.ui.screens.list_view import ThingsView
from nightbany_tui.ui.secret_marks import MARK, secret_half
from nightbany_tui.ui.toolkit.card_grid import CardGrid
from nightbany_tui.ui.toolkit.line_layout import BLANK, cells, spread, wrap
from nightbany_tui.ui.toolkit.list_detail import KeyAction
from nightbany_tui.ui.toolkit.prose import wrap_prose

_PRIVATE = "The players can't see this sheet."
_ROOMY_CARD = 36
_BELOW_CARDS = 8  # Rows for the keys, and a few of the latest rolls.


class PartyView(ThingsView[Character], CardGrid[Character]):
    EMPTY = "No one is here yet. Press n to make a BANY character, or N for a NightSky one."

    def gather(self, state: State) -> Sequence[Character]:
        people = sorted(
            state.characters.values(), key=lambda each: (each.role != "party", not each.playing)
        )
        return [*people, state.stash] if state.stash.inventory else people

    def sources(self, item: Character) -> object:
        texts = [marked(self.campaign.narrator, each) for each in (item.concept, item.secret_text)]
        return sheet_sources(self.state, item.id), texts, self._spare_rows

    def family(self, item: Character) -> bool:
        return item.id != STASH and item.role == "party" and item.playing

    def label(self, item: Character, width: int) -> Line:
        return [named(item.name) if item.playing else dim(item.name)]

    def detail(self, item: Character, width: int) -> list[Line]:
        if item.id == STASH:
            return _stash_rows(item, width)
        names, system = self.campaign.narrator, system_of(item)
        title = self.label(item, width)
        about = [_standing(item), f"tier {item.tier}" if item.tier else ""]
        if cells([*title, dim(listed([*about, system.name]))]) + 3 <= width:
            about.append(system.name)
        rows: list[Line] = [spread(title, [dim(listed(about))], width)]
        rows += wrap_prose(marked(names, item.concept, "question"), width) if item.concept else ()
        rows += wrap_prose(secret_half(names, item.secret_text), width) if item.secret_text else ()
        rows += wrap([MARK, Span(_PRIVATE, "secret")], width) if item.private else ()
        rows += sheet_rows(self.state, item, width)
        for trait in item.traits:
            for scale, possible in enumerate(trait.advances, 2):
                rows += wrap([named(f"{trait.name} {scale}: "), Span(possible)], width)
        if not (item.traits or item.private or system.attributes):
            rows += wrap([dim("No traits, so they roll one die. Press e to add some.")], width)
        if item.playing and not item.private and len(rows) < self._spare_rows:
            chances = chance_rows(self.state, item.id, [Span("Chances", "heading")], width)
            rows += [BLANK, *chances] if len(rows) + len(chances) < self._spare_rows else []
        return rows

    @property
    def _spare_rows(self) -> int:
        """Give the rows that a card may fill, if every card has a column to itself."""
        roomy = len(self.items) * _ROOMY_CARD <= self.size.width
        return self.size.height - _BELOW_CARDS if roomy else 0

    def beneath(self, item: Character, width: int) -> list[Line]:
        if item.id == STASH or not self.tall:
            return []
        return latest_rolls(self.campaign.history, item.id, width)

    def secrecy_keys(self, item: Character) -> list[KeyAction]:
        return [] if item.id == STASH else super().secrecy_keys(item)

    def key_actions(self, item: Character | None) -> list[KeyAction]:
        making = [KeyAction("n", "New", "/form pc"), KeyAction("N", "NightSky", "/form nightsky")]
        files = [KeyAction("i", "Import", "/form import")]
        if item is None:
            return making + files
        if item.id == STASH:
            named_so = any(fold(each.name) == "stash" for each in self.state.characters.values())
            return [*_gear_keys('"the stash"' if named_so else "stash"), *making, *files]
        who = quote(item.name)
        sheet = [KeyAction("e", "Edit", f"/form sheet {who}")]
        files += [
            KeyAction("o", "Export", "/form sheets", only_looks=True),
            KeyAction("X", "Remove", f"/remove {family(item)}:{who}"),
        ]
        if not item.playing:
            return [*making, KeyAction("R", "Recall", f"/recall {who}"), *sheet, *files]
        return [
            KeyAction("Enter", "Roll", f"/form try @{who}"),
            *making,
            *sheet,
            KeyAction("t", "Trait", f"/form trait {who}"),
            *([KeyAction("a", "Advance", f"/form advance {who}")] if item.traits else []),
            KeyAction("b", "Boon", f"/form grant {who}"),
            *([KeyAction("B", "Revoke", f"/revoke {who}")] if self.state.boons_of(item.id) else []),
            KeyAction("h", "Hurt", f"/form hurt {who}"),
            *_gear_keys(who),
            *_cast_keys(item),
            KeyAction("R", "Retire", f"/retire {who}"),
            *files,
        ]


def _cast_keys(character: Character) -> list[KeyAction]:
    """Offer to move someone into the party or out, and to show or hide an outsider's sheet."""
    who = quote(character.name)
    if character.role == "party":
        return [KeyAction("L", "Leave party", f"/sheet {who} role:cast")]
    verb = "reveal" if character.private else "hide"
    return [
        KeyAction("J", "Join party", f"/sheet {who} role:party"),
        KeyAction("S", f"{verb.title()} sheet", f"/{verb} {quote(f'{character.name} sheet')}"),
    ]


def _standing(character: Character) -> str:
    role = "" if character.role == "party" else character.role
    return "† dead" if not character.alive else "retired" if character.retired else role


def _gear_keys(who: str) -> list[KeyAction]:
    return [
        KeyAction("c", "Counter", f"/form counter {who}"),
        KeyAction("-", "Spend", f"/form spend {who}"),
        KeyAction("+", "Gain", f"/form gain {who}"),
        KeyAction("g", "Give", f"/form give {who}"),
    ]


def _stash_rows(stash: Character, width: int) -> list[Line]:
    about = [dim("Anyone in the party who can't pay for a roll draws on this.")]
    held = listing([[Span(each)] for each in inventory_words(stash)], width)
    return [spread([named(stash.name)], [dim("shared")], width), *held, *wrap(about, width)]
