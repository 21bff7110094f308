"""News for the tray: where things stood on opening, what a line did, and trouble with files."""

from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from nightbany_tui.engine.model.answers import FightEstimate
from nightbany_tui.engine.model.events import (
    Drew,
    Entry,
    Made,
    Marked,
    Placed,
    Rolled,
    Struck,
    Tested,
    Threw,
    Ticked,
)
from nightbany_tui.engine.model.requests import Recover
from nightbany_tui.engine.model.things import Fighter
from nightbany_tui.engine.play.offers import offers
from nightbany_tui.reports.narration.narrator import Narrator
from nightbany_tui.reports.narration.spans import Line, Span, dim, joined, named, plain_text
from nightbany_tui.rules.nightsky import ATTRIBUTES
from nightbany_tui.storage.backups import keeping
from nightbany_tui.storage.save_file import Loss
from nightbany_tui.storage.settings import remembered
from nightbany_tui.ui.secret_marks import mark_of
from nightbany_tui.ui.shown_campaign import ShownCampaign
from nightbany_tui.ui.toolkit.line_layout import beside, chip, gap
from nightbany_tui.ui.tray.content import (
    TrayContent,
    answer_content,
    gravest_first,
    is_grave,
    text_content,
)

_COLUMN = 13


def news_content(notices: Sequence[str]) -> TrayContent:
    """Show notices. Any lost play comes first, with the way back to it."""
    losses = [each for each in notices if isinstance(each, Loss)]
    lines = [[Span(each, "warn")] for each in dict.fromkeys([*losses, *notices])]
    title = [Span("! Take note", "warn bold")]
    if not losses:
        return TrayContent(title, lines)
    recover = Recover(losses[0].save)
    return TrayContent(
        [*title, gap(2), *chip("Enter", "recovers it", recover)], lines, on_enter=recover
    )


def watch_content(campaign: ShownCampaign) -> TrayContent:
    """Say that secrets are hidden, and how to give the players a screen of their own."""
    advice = [dim("To give the players a screen of their own, run this in another terminal:")]
    command = [Span(campaign.watch_command, "mention")]
    return TrayContent([Span("Secrets are hidden", "bold")], [advice, command])


def opening_content(
    campaign: ShownCampaign, save: Path, notices: Sequence[str], *, reviewing: bool
) -> TrayContent | None:
    """Tell of any trouble with the save, or else give a short recap."""
    if campaign.damaged:
        words = f"This shows only what came before the damage. {campaign.read_only}"
        notices = [*notices, Loss(words, save)]
    elif campaign.read_only and not reviewing:
        notices = [*notices, f"{campaign.read_only} Nothing can be changed here."]
    last = Path(remembered().campaign)
    with suppress(OSError):
        if not (reviewing or last.exists()) and keeping(last).is_dir():
            notices = [*notices, Loss(f"{last.name}, which you played last, is missing.", last)]
    if notices:
        return news_content(notices)
    state = campaign.state
    unfinished = [*state.open_trackers, *state.open_threads]
    recap = {
        "Scene": state.title(state.scene),
        "Hurt": ", ".join(each.name for each in state.hurt),
        "Still open": " · ".join(
            plain_text([*mark_of(state, each.id), Span(each.name)]) for each in unfinished[:8]
        ),
        # The offer to keep it is still shown.
        "Idea": state.idea.text if state.idea and not state.idea.secret else "",
    }
    lines: list[Line] = [[dim(f"{label}: "), Span(text)] for label, text in recap.items() if text]
    if not lines or campaign.read_only:
        return None
    return TrayContent(
        [Span("Where you left off")], [joined(lines, "   ")] if offers(state) else lines
    )


def veiled_content(narrator: Narrator, entry: Entry, *, secret: bool) -> TrayContent:
    """Say that a line was played, and no more of it than the players' `narrator` knows."""
    history, first = narrator.history, next(iter(entry.events), None)
    if entry.undo and history.undone:
        return _rewound(narrator.gist(history.undone[-1]), undone=True)
    if entry.redo and history.place(entry.redo) is not None:
        return _rewound(narrator.gist(history.entry(entry.redo)), undone=False)
    if isinstance(first, Struck) and not (secret or first.secret):
        return text_content(f"Entry {first.entry} is {'struck out' if first.on else 'restored'}")
    done = "Undone" if entry.undo else "Restored" if entry.redo else "Done"
    unseen = secret and history.place(entry.number) is None  # A masked line can still be public.
    return TrayContent([Span(f"{done} in secret" if unseen else done, "good")])


def played_content(
    narrator: Narrator, entry: Entry, *, journal_in_view: bool
) -> TrayContent | None:
    """Say what a line did, unless the tray's dice or the journal say it well enough."""
    if entry.undo or entry.redo:
        gist = narrator.line_gist(entry.undo or entry.redo)
        return _rewound(gist, undone=bool(entry.undo))
    made = entry.events[0]
    if isinstance(made, Made) and made.faces:
        return _rolled_up(made)
    state = narrator.history.state
    joined_in = any(isinstance(e, Made) and isinstance(e.thing, Fighter) for e in entry.events)
    if joined_in and state.fight and any(isinstance(each, Placed) for each in entry.events):
        return answer_content(state, FightEstimate(state.fight.id))
    if any(isinstance(each, Rolled) for each in entry.events):
        return None
    results = sum(isinstance(each, Threw | Drew) for each in entry.events)
    notable = (
        entry.annotates
        or entry.inserted
        or results
        or any(is_grave(e) or type(e) is Tested for e in entry.events)
    )
    if results == 1 or (journal_in_view and not (notable or any(map(_fills, entry.events)))):
        return None
    passages = sorted(narrator.passages(entry), key=lambda each: not _fills(each.event))
    lines = gravest_first([p for p in passages if not isinstance(p.event, Marked)] or passages)
    return TrayContent(
        [Span("Done", "good"), dim(" · "), Span("/undo takes it back", "dim", "/undo")],
        lines,
    )


def _rewound(gist: str, *, undone: bool) -> TrayContent:
    again = [dim(" · /redo restores it")] if undone else []
    return TrayContent([Span("Undone" if undone else "Restored", "bold")], [[Span(gist), *again]])


def _fills(event: object) -> bool:
    return isinstance(event, Ticked) and event.after >= event.size


def _rolled_up(made: Made) -> TrayContent:
    """Show a NightSky character's fifteen dice, three to each attribute."""
    columns: list[tuple[list[Line], int]] = []
    for place, attribute in enumerate(ATTRIBUTES):
        three = made.faces[place * 3 : place * 3 + 3]
        dice = joined(([Span(f"[{face}]", "die")] for face in three), "")
        score = [dim(f"{attribute.title()} "), Span(str(sum(three)), "total")]
        columns.append(([dice, score], _COLUMN))
    return TrayContent([named(made.thing.name), Span(" is rolled up")], beside(*columns))
