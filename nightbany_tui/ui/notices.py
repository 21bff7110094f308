"""News for the tray: where things stood on opening, what a line did, and trouble with files."""

from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from msgspec.structs import replace

from nightbany_tui.engine.events import Drew, Entry, Made, Marked, Rolled, Tested, Threw
from nightbany_tui.engine.offers import offers
from nightbany_tui.reports.narrator import Narrator
from nightbany_tui.reports.spans import Line, Span, dim, joined, named, verdict
from nightbany_tui.rules.nightsky import ATTRIBUTES
from nightbany_tui.sitting import Sitting
from nightbany_tui.storage.backups import keeping
from nightbany_tui.storage.save_file import Loss
from nightbany_tui.storage.settings import remembered
from nightbany_tui.ui.layout import beside, chip, gap
from nightbany_tui.ui.slate import Slate, gravest_first, is_grave

_COLUMN = 13
RECOVER = "recover"


def news_slate(notices: Sequence[str]) -> Slate:
    """Show notices. Any lost play comes first, with the way back to it."""
    losses = [each for each in notices if isinstance(each, Loss)]
    lines = [[Span(each, "warn")] for each in dict.fromkeys([*losses, *notices])]
    offer = chip("Enter", "recovers it", f"{RECOVER} {losses[0].save}") if losses else []
    return Slate([Span("! Take note", "warn bold"), *([gap(2), *offer] if offer else [])], lines)


def recovery_on(slate: Slate | None) -> str:
    """Return the action that recovers lost play, if the slate offers it."""
    actions = (span.action for span in slate.title) if slate else ()
    return next((each for each in actions if each.startswith(RECOVER)), "")


def opening_slate(sitting: Sitting, notices: Sequence[str], *, reviewing: bool) -> Slate | None:
    """Any trouble; or else a short recap."""
    if sitting.save.damage:
        words = f"This shows only what came before the damage. {sitting.read_only}"
        notices = [*notices, Loss(words, sitting.path)]
    elif sitting.read_only and not reviewing:
        notices = [*notices, f"{sitting.read_only} Nothing can be changed here."]
    last = Path(remembered().campaign)
    with suppress(OSError):
        if not (reviewing or last.exists()) and keeping(last).is_dir():
            notices = [*notices, Loss(f"{last.name}, which you played last, is missing.", last)]
    if notices:
        return news_slate(notices)
    state = sitting.state
    unfinished = [*state.open_trackers, *(each for each in state.open_threads if not each.secret)]
    recap = {
        "Scene": state.title(state.scene),
        "Hurt": ", ".join(each.name for each in state.hurt),
        "Still open": " · ".join(each.name for each in unfinished[:8]),
    }
    lines: list[Line] = [[dim(f"{label}: "), Span(text)] for label, text in recap.items() if text]
    if not lines or sitting.read_only:
        return None
    return Slate([Span("Where you left off")], [joined(lines, "   ")] if offers(state) else lines)


def played_slate(narrator: Narrator, entry: Entry, *, journal_in_view: bool) -> Slate | None:
    """What a line did. None when the tray's dice, or the journal, say it well enough."""
    if entry.undo or entry.redo:
        done, _, gist = narrator.text(entry).partition(": ")
        again = [dim(" · /redo restores it")] if entry.undo else []
        return Slate([Span(done, "bold")], [[Span(gist), *again]])
    made = entry.events[0]
    if isinstance(made, Made) and made.faces:
        return _rolled_up(made)
    results = sum(isinstance(each, Rolled | Threw | Drew) for each in entry.events)
    grave = any(map(is_grave, entry.events))
    tested = any(isinstance(each, Tested) for each in entry.events)
    if results == 1 or (journal_in_view and not (entry.annotates or grave or tested or results)):
        return None
    rest = tuple(each for each in entry.events if not isinstance(each, Rolled | Marked))
    lines = gravest_first(narrator.passages(replace(entry, events=rest)))
    if rolls := [each for each in entry.events if isinstance(each, Rolled)]:
        lines.append(
            joined([named(narrator.name(r.who)), gap(1), verdict(r.outcome)] for r in rolls)
        )
    elif not lines:
        lines = [each.line for each in narrator.passages(entry)]
    return Slate(
        [Span("Done", "good"), dim(" · "), Span("/undo takes it back", "dim", "/undo")], lines
    )


def _rolled_up(made: Made) -> Slate:
    """A NightSky character's fifteen dice, three to each attribute."""
    columns: list[tuple[list[Line], int]] = []
    for place, attribute in enumerate(ATTRIBUTES):
        three = made.faces[place * 3 : place * 3 + 3]
        dice = joined(([Span(f"[{face}]", "die")] for face in three), "")
        score = [dim(f"{attribute.title()} "), Span(str(sum(three)), "total")]
        columns.append(([dice, score], _COLUMN))
    return Slate([named(made.thing.name), Span(" is rolled up")], beside(*columns))
