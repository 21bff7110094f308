"""The pane of a fight, and the lines that its next turn could be."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from functools import lru_cache

from nightbany_tui.engine.model.fights import (
    enemies_of,
    in_order,
    is_standing,
    lowered_by,
    whose_turn,
)
from nightbany_tui.engine.model.state import State
from nightbany_tui.engine.model.things import Character, Fight, Fighter, Task
from nightbany_tui.engine.play.forecasts import assumed
from nightbany_tui.reports.narration.spans import Action, Line, Span, dim, joined, named
from nightbany_tui.rules.conditions.body import Body, Condition
from nightbany_tui.support.quoting import quote
from nightbany_tui.support.text import count
from nightbany_tui.ui.actions import StartLine
from nightbany_tui.ui.panes.characters import moved_score
from nightbany_tui.ui.panes.trackers import progress_words
from nightbany_tui.ui.secret_marks import MARK, mark_if
from nightbany_tui.ui.toolkit.line_layout import cells, clickable, cut, gap, rule, spread

_NAME = 11  # The cells kept for a name, before wounds are counted instead of named.
_MOST_FALLEN = 2  # More enemies than this are only counted, to leave room for the party's panes.


def moves(state: State) -> list[str]:
    """List the usual lines for whoever's turn it is: an attack on each enemy, and passing."""
    turn = whose_turn(state)
    targets = [each.who for each in enemies_of(state, turn)] if turn else []
    return [*(_attack(state, turn, each) for each in targets if turn), "/next"]


def prompt_words(state: State) -> str:
    """Say in the empty command line whose turn it is, and how to take it."""
    if turn := whose_turn(state):
        return f"{state.name(turn.who)}'s turn: Tab picks a target or passes, then Enter"
    return "Everyone has acted: Tab, then Enter, begins the next round"


def fight_pane(state: State, fight: Fight, width: int, height: int, *, live: bool) -> list[Line]:
    """Draw the round and the order in at most `height` rows."""
    fighters, turn = in_order(state, fight), whose_turn(state)
    up = {each.id: each for each in fighters if is_standing(state, each.who)}
    fallen = [each for each in fighters if each.hostile and each.id not in up]
    fallen = fallen if len(fallen) > _MOST_FALLEN else []
    fighters = [each for each in fighters if each not in fallen]
    has_foot = live or bool(fallen) or len(fighters) >= height
    shown = _most_needed(state, fighters, max(height - 1 - has_foot, 1))
    wounds = defaultdict(list)
    for condition in state.conditions.values():
        wounds[condition.who].append(condition)
    hidden = frozenset(filter(state.hidden.__contains__, state.conditions))
    scored = any(state.characters[e.who].base for e in fighters if e.who in state.characters)
    title = [Span(f"Round {fight.round}", "heading")]
    rows: list[Line] = [rule(title, width, [dim("DEF VIT")] * scored)]
    for each in shown:
        who = state.characters.get(each.who) or state.trackers.get(each.who)
        assert isinstance(who, Character | Task)
        # Without an order, no one is next, and all that matters is who has acted.
        is_next = each is turn and each.initiative is not None
        sign = "†" if each.id not in up else "▸" if is_next else "✓" * (each.acted == fight.round)
        action: Action = ""
        if live and turn and each.id in up and each is not turn:
            action = StartLine(_attack(state, turn, each.who) + " ")
        if isinstance(who, Character):
            harm: Body | Line = Body(who.base, tuple(wounds[who.id]))
        else:
            harm = tuple(progress_words(state, who))
        secret = who.id in state.hidden or each.id in state.hidden
        lowered = lowered_by(each, turn)
        row = _row(who.name, harm, sign, each.hostile, lowered, width, secret, hidden)
        rows.append(clickable(row, action))
    hint = "/next passes" if turn else "/next round"
    left_out = [dim(f"+{len(fighters) - len(shown)} more")] if len(shown) < len(fighters) else []
    left_out = joined([left_out, [dim(f"† {len(fallen)} down")] * bool(fallen)])
    acted = [dim("✓ has acted")] * any(each.acted == fight.round for each in up.values())
    if has_foot:
        link = [Span(hint, "accent", "/next")] if live else []
        rows.append(spread(link, left_out or acted, width))
    return rows[:height]


def _most_needed(state: State, fighters: Sequence[Fighter], room: int) -> Sequence[Fighter]:
    """Keep whoever's turn it is, then the party, then those still standing who act soonest."""
    if len(fighters) <= room:
        return fighters
    turn, party = whose_turn(state), {each.id for each in state.party}
    before = max(fighters.index(turn) - 1, 0) if turn else 0
    ranked = sorted(
        [*fighters[before:], *fighters[:before]],
        key=lambda e: (e is not turn, e.who not in party, not is_standing(state, e.who)),
    )
    return sorted(ranked[:room], key=fighters.index)


def _attack(state: State, fighter: Fighter, target: int) -> str:
    who, whom = quote(state.name(fighter.who)), quote(state.name(target))
    if not (task := state.trackers.get(target)):
        return f"@{who} attack:{whom}"
    return f"@{who} #{whom} {assumed(state, task, fighter.who).attribute[:3]}".rstrip()


@lru_cache(maxsize=256)
def _row(
    who: str,
    harm: Body | Line,
    sign: str,
    hostile: bool,
    lowered: int,
    width: int,
    secret: bool,
    hidden_wounds: frozenset[int],
) -> Line:
    """Draw a fighter, given their body, or for a foe that is a task, its progress."""
    lead = [Span(f"{sign:1} ", {"▸": "key", "†": "bad"}.get(sign, "dim")), *mark_if(secret)]
    free = width - cells(lead)
    if sign == "†":
        return spread([*lead, *_shortened(Span(who, "struck"), free - 5)], [dim("down")], width)
    name = Span(who, "warn") if hostile else named(who)
    if not isinstance(harm, Body):
        return spread([*lead, *_shortened(name, free - cells(harm) - 1)], harm, width)
    figures = []
    if base := harm.base:
        defence = moved_score(harm.score("dexterity") - lowered, base.dexterity)
        figures = [defence, gap(1), moved_score(harm.score("vitality"), base.vitality)]
    room = free - cells(figures) - 2
    notes = _wound_words(harm.conditions, hidden_wounds, room - min(cells([name]), _NAME))
    left = [*lead, *_shortened(name, room + 1 - cells(notes)), *notes]
    side = [dim("foe " if figures else "foe")] * hostile
    return spread(
        left, [*side, *figures] if cells([*left, *side, *figures]) < width else figures, width
    )


def _shortened(name: Span, room: int) -> Line:
    """Cut a name to fit, but keep the number that tells one foe from the next."""
    stem, _, number = name.text.rpartition(" ")
    if not (stem and number.isdecimal() and len(number) + 2 < room):
        return cut([name], room)
    if cells([name]) <= room:
        return [name]
    return [*cut([name.saying(stem)], room - len(number) - 1), name.saying(f" {number}")]


def _wound_words(conditions: tuple[Condition, ...], hidden: frozenset[int], room: int) -> Line:
    """Name someone's wounds if they fit, and otherwise count them."""
    counts = Counter[str]()
    for each in conditions:
        counts[MARK.text * (each.id in hidden) + each.name] += each.stacks
    words = ", ".join(name if n == 1 else f"{name} ×{n}" for name, n in counts.items())
    if cells([Span(words)]) > room:
        words = MARK.text * (MARK.text in words) + count(counts.total(), "wound")
    return [gap(1), Span(words, "bad")] if counts else []
