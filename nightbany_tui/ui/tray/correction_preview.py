"""What correcting a roll would change."""

from msgspec.structs import replace

from nightbany_tui.engine.log.turn import Turn
from nightbany_tui.engine.model.events import Entry, Marked, Rolled
from nightbany_tui.reports.narration.narrator import Narrator
from nightbany_tui.reports.narration.passage import Passage
from nightbany_tui.reports.narration.spans import Line, Span, dim, joined
from nightbany_tui.ui.tray.content import TrayContent, gravest_first


def correction_content(narrator: Narrator, turn: Turn) -> TrayContent:
    """Show the new result and all that follows; or if dice are still to be rolled, its odds."""
    passages = narrator.passages(Entry(0, events=tuple(turn.events)))
    if not any(isinstance(each, Rolled) for each in turn.events):
        lines: list[Line] = [each.line for each in passages]
        return TrayContent([Span("Corrects the dice")], [] if turn.chanced else lines)
    asked = next(each for each in passages if each.kind == "question")
    answer = next(each for each in passages if each.kind == "answer")
    title = [dim("Corrects "), *asked.line]
    if turn.chanced:
        odds = turn.prospects[0].odds if turn.prospects else None
        return TrayContent(title, [[Span("It needs other dice, which Enter rolls.")]], odds)
    effects = gravest_first([_brief(each) for each in passages if each not in (asked, answer)])
    return TrayContent(title, [answer.line, *filter(None, [joined(effects)])])


def _brief(passage: Passage) -> Passage:
    """Leave the remarks off a change in progress, so that every change fits in the tray."""
    if isinstance(passage.event, Marked) and not passage.event.off:
        return replace(passage, line=[span for span in passage.line if span.tone != "dim"])
    return passage
