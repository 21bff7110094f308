"""The party's sheets, as cards side by side."""

from nightbany_tui.engine.model.state import State
from nightbany_tui.engine.model.things import Character
from nightbany_tui.engine.systems import system_of
from nightbany_tui.reports.narration.spans import Line, Span, dim, joined, named
from nightbany_tui.reports.narration.things import TRAIT_HEADINGS, boon_words, trait_words
from nightbany_tui.support.marks import first_words
from nightbany_tui.ui.panes.items import cause_name, trait_tone
from nightbany_tui.ui.toolkit.charts import pips
from nightbany_tui.ui.toolkit.line_layout import (
    BLANK,
    beside,
    centred,
    filled,
    fit,
    flow,
    gap,
    rule,
    wrap,
)

_NARROWEST, _WIDEST = 26, 56
_HIGHEST_SCORE = 18
_LABEL = 8


def party_cards(state: State, width: int, height: int) -> list[Line]:
    """Draw a card for each of the party, or nothing if they can't all have one."""
    party = state.party
    card = min((width + 1) // len(party) - 1, _WIDEST) if party else 0
    if card < _NARROWEST:
        return []
    sheets = [_sheet(state, each, card - 4) for each in party]
    inside = min(max(map(len, sheets)), height - 2)
    cards = (_framed(*each, card, inside) for each in zip(party, sheets, strict=True))
    return [centred(row, width) for row in beside(*((each, card) for each in cards), between=1)]


def _framed(character: Character, sheet: list[Line], width: int, height: int) -> list[Line]:
    side, lost = Span("│", "rule"), len(sheet) - height
    foot = [dim("… ")] if lost > 0 else BLANK
    return [
        [Span("╭ ", "rule"), *rule([named(character.name)], width - 3), Span("╮", "rule")],
        *([side, gap(1), *fit(row, width - 3), side] for row in filled(sheet, height)),
        [Span("╰", "rule"), *rule(BLANK, width - 2, foot), Span("╯", "rule")],
    ]


def _sheet(state: State, character: Character, width: int) -> list[Line]:
    """List what changes in play first, as a short card loses its last rows."""
    body = state.body(character.id)
    rows = (
        wrap([Span(first_words(character.concept), "question dim")], width)[:2]
        if character.concept
        else []
    )
    for name, base in system_of(character).scores(character).items():
        rows.append(_gauge(name, base, body.score(name), width))
    rows += flow(([dim(f"{each.name} "), *pips(each)] for each in character.plain_counters), width)
    causes = [*map(cause_name, body.conditions), *map(cause_name, body.exposures)]
    rows += flow(([each] for each in causes), width)
    for boon in state.boons_of(character.id):
        sign, tone = ("▲ ", "good") if boon.helps else ("▼ ", "bad")
        rows += wrap([Span(boon_words(boon, state.name), tone)], width, [Span(sign, tone)])
    for kind, title in TRAIT_HEADINGS.items():
        traits = [
            [Span(trait_words(each, character), trait_tone(each).replace("dim", ""))]
            for each in character.traits
            if each.kind == kind
        ]
        label = "Attrs" if kind == "attr" else title.split()[0]
        rows += wrap(joined(traits, ", "), width, fit([dim(label)], _LABEL)) if traits else ()
    return rows


def _gauge(name: str, base: int, now: int, width: int) -> Line:
    """Draw an attribute with its modifier, and a bar that shows any part of it that is lost."""
    arrow, tone = ("↓", "bad") if now < base else ("↑", "good") if now > base else (" ", "")
    score = [dim(f"{name[:3].upper()} "), Span(f"{now:>2}{arrow}", f"{tone} bold")]
    room = min(width - 11, _HIGHEST_SCORE)
    have, had = (min(max(each, 0), _HIGHEST_SCORE) * room // _HIGHEST_SCORE for each in (now, base))
    bar = [Span("━" * have, "accent"), Span("╌" * (had - have), "bad")]
    return [*score, dim(f"{now - 10:>+3} "), *bar]
