"""Setting up clocks, and ticking them by hand."""

from nightbany_tui.engine.language.amounts import SPAN, amount, is_amount
from nightbany_tui.engine.language.names import is_called, matching, pick_named
from nightbany_tui.engine.language.refusals import Incomplete
from nightbany_tui.engine.language.slots import NAME, among, flag, marked, option, or_none, words
from nightbany_tui.engine.language.verbs import Unrolled, topic
from nightbany_tui.engine.log.turn import Turn
from nightbany_tui.engine.model.state import State
from nightbany_tui.engine.model.things import Clock
from nightbany_tui.engine.play import clocks
from nightbany_tui.support.quoting import quote
from nightbany_tui.support.refusal import Refusal

verb = topic("Tasks")

MOST_CLOCKS = 200
MOST_SEGMENTS = 1_000_000

_SEGMENTS = amount(1, MOST_SEGMENTS)
_COUNT = amount(0, MOST_SEGMENTS)
_MINUS = ("-", "−")


def _read_ticks(state: State, text: str) -> object:
    if not text.startswith(_MINUS):
        return _COUNT.read(state, text)
    ticks = _COUNT.read(state, text[1:])
    if isinstance(ticks, Unrolled):
        return ticks._replace(value=lambda totals: -ticks.value(totals))
    return -ticks


_CLOCK = among("CLOCK", "clock", lambda state: state.clocks.values())
_TICKS = _COUNT._replace(
    read=_read_ticks, fits=lambda text: is_amount(text[1:] if text.startswith(_MINUS) else text)
)


@verb(
    "/clock Torch 6 every:10m",
    words("name", NAME._replace(choices=_CLOCK.choices)),
    marked("size", _SEGMENTS, r"[^a-z].*|d[0-9%].*", "How many ticks fill it"),
    option("every", or_none(SPAN, 0), "It ticks by itself this often, in game time"),
    option("filled", _COUNT, "How many ticks it has had. 0 starts it afresh"),
)
def set_clock(
    turn: Turn,
    name: str,
    size: int = 0,
    every: int | None = None,
    filled: int | None = None,
) -> None:
    """Start a clock that counts toward a threat, or change one. `/wait` stops when it fills."""
    state = turn.state
    found = matching(name, state.clocks.values())
    if not (size or found):
        raise Incomplete(f"Say how many ticks fill it, as in /clock {quote(name)} 6.")
    # With a size, a name that only starts the same is a new clock's.
    old = found[0] if is_called(name, found) else None if size else pick_named(name, found, "clock")
    segments = size or (old.size if old else 0)
    if filled and filled > segments:
        raise Refusal(f"A clock of {segments:,} can't have {filled:,} filled.")
    if old:
        afresh = filled is not None or old.full or every not in (None, old.every)
        level = min(old.filled, segments) if filled is None else filled
        clocks.tick(turn, old, min(level - old.filled, 0) if segments < old.size else 0)
        turn.edit(old, size=segments, every=every)
        resized = turn.state.clocks[old.id]
        clocks.tick(turn, resized, level - resized.filled)
        if old.full and turn.state.clocks[old.id] == old:
            raise _already_full(old)
        if afresh and turn.state.clocks[old.id] != old:
            _restart(turn, old)
    elif len(state.clocks) >= MOST_CLOCKS:
        raise Refusal(f"A campaign can have at most {MOST_CLOCKS} clocks. /remove some.")
    else:
        turn.make(Clock(turn.new_id(), name, segments, filled or 0, every or 0, state.minute))


@verb(
    "/tick suspicion 2",
    words("clock", _CLOCK, "The only one, if none is given", required=False),
    marked("ticks", _TICKS, r"[^a-z].*|d[0-9%].*", "One, if none is given. -1 turns it back"),
    flag("back", "Turn it back"),
)
def tick(turn: Turn, clock: Clock | None = None, ticks: int = 1, back: bool = False) -> None:
    """Fill one segment of a clock, or several; or turn it back."""
    clock = clock or pick_named("", turn.state.clocks.values(), "clock")
    change = -abs(ticks) if back else ticks
    if change > 0 and clock.full:
        raise _already_full(clock)
    if change < 0 and not clock.filled:
        raise Refusal(f"{clock.name} is empty.")
    clocks.tick(turn, clock, change)
    if abs(change) > (moved := abs(turn.state.clocks[clock.id].filled - clock.filled)):
        turn.note(f"It had room for {moved:,} of the {abs(change):,} ticks.", clock.id)
    if clock.full and change:
        _restart(turn, clock)


def _restart(turn: Turn, clock: Clock) -> None:
    """Count the time to a running clock's next tick from now."""
    if turn.state.clocks[clock.id].running:
        turn.edit(clock, since=turn.state.minute)


def _already_full(clock: Clock) -> Refusal:
    return Refusal(f"{clock.name} is full. /clock {quote(clock.name)} filled:0 starts it afresh.")
