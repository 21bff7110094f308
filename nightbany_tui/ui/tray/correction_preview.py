"""What correcting a roll would change."""

from nightbany_tui.engine.log.turn import Turn
from nightbany_tui.engine.model.events import Entry, Rolled
from nightbany_tui.reports.narration.narrator import Narrator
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
    effects = gravest_first([each for each in passages if each not in (asked, answer)])
    return TrayContent(title, [answer.line, *filter(None, [joined(effects)])])
