"""The player's own random tables: browse, search and roll them."""

import os
from collections.abc import Hashable, Sequence

from nightbany_tui.engine.language.table_line import last_name
from nightbany_tui.engine.model.state import State
from nightbany_tui.random_tables.model import Table
from nightbany_tui.reports.narration.spans import Line, Span, dim, named
from nightbany_tui.storage.folder import home
from nightbany_tui.support.quoting import in_quotes
from nightbany_tui.support.text import count
from nightbany_tui.ui.actions import StartLine
from nightbany_tui.ui.screens.list_view import ListDetailView
from nightbany_tui.ui.toolkit.line_layout import rule, spread, wrap
from nightbany_tui.ui.toolkit.list_detail import KeyAction

_ROWS_SHOWN = 200
_SEARCH = "/table "


class TablesView(ListDetailView[Table | str]):
    """Lists the tables. A string in the list is a file or table that couldn't be read."""

    LIST_SHARE = 0.36

    _wanted = ""

    def arrive(self) -> None:
        self.context.tables.library(rescan=True)
        super().arrive()

    def gather(self, state: State) -> Sequence[Table | str]:
        library = self.context.tables.library()
        self.EMPTY = "Reading your tables…"
        if self._wanted:
            self.EMPTY = "No table fits that."
            return self._shown(library.search(self._wanted))
        if library.scanned:
            self.EMPTY = (
                "You have no tables yet. Press f to choose a folder of them (an Obsidian vault "
                "will do). Markdown, CSV, plain lists, Foundry and Datasworn files are all read."
                f"\n\nSo is anything in {home() / 'tables'}"
            )
        if self.campaign.veiled:
            self.EMPTY = "The tables in your notes are hidden, along with the other secrets."
            return self._shown(library.tables)
        return [*library.tables, *library.problems]

    def _shown(self, tables: list[Table]) -> list[Table]:
        return [each for each in tables if not (self.campaign.veiled and each.in_a_note)]

    def identity(self, item: Table | str) -> Hashable:
        return item if isinstance(item, str) else (item.source, item.name)

    def label(self, item: Table | str, width: int) -> Line:
        if isinstance(item, str):
            for folder in self.context.tables.library().folders:
                item = item.replace(f"{folder}{os.sep}", "")
            return [Span(f"! {item}", "warn")]
        return spread([named(item.name) if item.listed else dim(item.name)], [dim(item.die)], width)

    def detail(self, item: Table | str, width: int) -> list[Line]:
        if isinstance(item, str):
            return wrap([Span(item, "warn")], width)
        rows: list[Line] = [rule([Span(item.name, "heading")], width, [dim(item.source.name)])]
        for note in item.notes:
            rows += wrap([Span(note, "warn")], width)
        for row in item.rows[:_ROWS_SHOWN]:
            rows += wrap([Span(row.text[:500])], width, [dim(f"{row.key:>7}  ")])
        rest = len(item.rows) - _ROWS_SHOWN
        return rows + ([[dim(f"and {count(rest, 'more row')}")]] if rest > 0 else [])

    def key_actions(self, item: Table | str | None) -> list[KeyAction]:
        key_actions = [
            KeyAction("s", "Search", StartLine(_SEARCH)),
            KeyAction("f", "Folder", "/form tables"),
            KeyAction("w", "World", "/go world", only_looks=True),
        ]
        if not isinstance(item, Table):
            return key_actions
        label = in_quotes(self.context.tables.library().label(item))
        return [
            KeyAction("Enter", "Roll", f"/table {label}"),
            KeyAction("r", "Real dice", StartLine(f"{_SEARCH}{label} = ")),
            KeyAction("m", "Modify", StartLine(f"{_SEARCH}{label} ")),
            *key_actions,
        ]

    def typed(self, line: str) -> bool:
        wanted = last_name(line.removeprefix(_SEARCH)) if line.startswith(_SEARCH) else ""
        if wanted != self._wanted:
            self._wanted = wanted
            self.show(self.state)
        return False
