"""What importing a journal would bring in."""

from pathlib import Path

from nightbany_tui.engine.model.events import Began, Made
from nightbany_tui.engine.model.things import Clock, Lore
from nightbany_tui.reports.narration.spans import Span, dim, joined, named
from nightbany_tui.support.incremental import Incremental
from nightbany_tui.support.refusal import Refusal
from nightbany_tui.support.text import count
from nightbany_tui.ui.shown_campaign import ShownCampaign
from nightbany_tui.ui.tray.content import TrayContent

_MOST_NAMES = 4
_ENTRIES_SAMPLED = 500
_SEEN = "Players will see it. For notes of your own, use /tables, then /look."


def journal_preview(campaign: ShownCampaign, file: Path) -> TrayContent:
    """Say that a file is being read, and read it between keystrokes."""
    return TrayContent(_title(file), [[dim("Reading…")]], pending=_contents(campaign, file))


def _title(file: Path) -> list[Span]:
    return [Span("Enter", "key"), Span(f" brings in {file.name}")]


def _contents(campaign: ShownCampaign, file: Path) -> Incremental[TrayContent]:
    from nightbany_tui.journals.importing import import_journal

    turn = campaign.new_rehearsal()
    try:
        summary = yield from import_journal(turn, file)
    except Refusal as refusal:
        return TrayContent([Span("/import", "bold")], [[Span(str(refusal), "warn")]])
    events = [e for entry in turn.earlier[:_ENTRIES_SAMPLED] for e in entry.events if not e.secret]
    things = (each.thing for each in events if isinstance(each, Made))
    samples = {
        "First headings": [each.title for each in events if isinstance(each, Began) and each.title],
        "First tags": [each.name for each in things if isinstance(each, Lore | Clock)],
    }
    lines = [
        [dim(f"{label}: "), *joined([named(each)] for each in names[:_MOST_NAMES])]
        for label, names in samples.items()
        if names
    ]
    if tables := (yield from _count_tables(file)):
        words = f"Its {count(tables, 'random table')} would be only text. To roll, use /tables."
        lines.insert(0, [Span(words, "warn")])
    return TrayContent(_title(file), [[Span(summary)], [Span(_SEEN, "warn")], *lines])


def _count_tables(file: Path) -> Incremental[int]:
    from nightbany_tui.random_tables.file_reader import decode, load, parse

    try:
        content = decode(file, load(file))
        tables, _ = yield from parse(file, content, file.name)
    except Refusal:
        return 0
    # Any list can be rolled on, but in a journal it is seldom meant to be.
    rows = (content.text or "").split("\n")
    return sum(table.listed and "|" in rows[table.line - 1] for table in tables)
