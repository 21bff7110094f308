"""A character's sheet, for a card on the Party screen or the players' screen."""

from nightbany_tui.engine.model.state import State
from nightbany_tui.engine.model.things import Character
from nightbany_tui.engine.systems import system_of
from nightbany_tui.reports.narration.spans import Line, Span, dim
from nightbany_tui.reports.narration.things import TRAIT_HEADINGS
from nightbany_tui.ui.panes.characters import boon_line, counter_line, moved_score, trait_line
from nightbany_tui.ui.panes.item import listing
from nightbany_tui.ui.panes.ledger import marked_cause
from nightbany_tui.ui.toolkit.line_layout import BLANK, flow, gap, wrap

_HIGHEST_SCORE = 18
ROOM_FOR_LABELS = 44


def sheet_sources(state: State, who: int) -> object:
    """Return all that someone's sheet and chances come from, to tell when they have changed."""
    boons = [(each, boon_line(state, each)) for each in (*state.boons_of(who), *state.boons_of(0))]
    body = state.body(who) if who in state.characters else None
    return state.find(who), body, boons, state.rules, state.hidden


def sheet_rows(state: State, character: Character, width: int) -> list[Line]:
    """List what changes in play first, as a short card loses its last rows."""
    body, system = state.body(character.id), system_of(character)
    rows = [gauge(name, base, body.score(name), width) for name, base in character.scores.items()]
    rows += flow(map(counter_line, character.plain_counters), width)
    for boon in (*state.boons_of(character.id), *state.boons_of(0)):
        rows += wrap(boon_line(state, boon), width, BLANK, [gap(2)])
    hurts = [
        [*marked_cause(state, each), dim(effect and f" ({effect})")]
        for each in body.conditions
        for effect in [system.effect_words(each.ailment, each.stacks)]
    ]
    sections: dict[str, list[Line]] = {
        "Hurt": list(hurts),
        "Facing": [marked_cause(state, each) for each in body.exposures],
    }
    for kind, title in TRAIT_HEADINGS.items():
        traits = [trait_line(each, character) for each in character.traits if each.kind == kind]
        sections[title.split()[0]] = traits
    for title, things in sections.items():
        short = {"Attributes": "Attrs", "Burdens": "Burden"}.get(title, title)
        label = f"{title:<12}" if width >= ROOM_FOR_LABELS else f"{short:<7}"
        rows += listing(things, width, [dim(label)])
    return rows


def gauge(name: str, base: int, now: int, width: int) -> Line:
    """Draw an attribute with its modifier, and a bar that shows any part of it that is lost."""
    label = f"{name.title():<12}" if width >= ROOM_FOR_LABELS else f"{name[:3].upper()} "
    score = [dim(label), moved_score(now, base)]
    if now <= 0:
        return [*score, Span(" can't be used", "bad")]
    room = min(width - len(label) - 7, _HIGHEST_SCORE)
    have, had = (min(max(each, 0), _HIGHEST_SCORE) * room // _HIGHEST_SCORE for each in (now, base))
    bar = [Span("━" * have, "accent"), Span("╌" * (had - have), "bad")]
    return [*score, dim(f"{now - 10:>+3} "), *bar]
