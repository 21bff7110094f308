"""Clocks, which fill by hand or as game time passes."""

from nightbany_tui.engine.log.turn import Turn
from nightbany_tui.engine.model.events import Ticked
from nightbany_tui.engine.model.state import State
from nightbany_tui.engine.model.things import Clock


def until_full(state: State) -> list[int]:
    """List the minutes until each clock that runs on game time will fill."""
    return [each.minutes_left(state.minute) for each in state.clocks.values() if each.running]


def tick(turn: Turn, clock: Clock, ticks: int, *, ends_wait: bool = False) -> None:
    """Fill or empty some of a clock's segments, as far as it has them."""
    filled = min(max(clock.filled + ticks, 0), clock.size)
    if filled != clock.filled:
        stops = ends_wait and filled == clock.size
        turn.emit(Ticked(clock.id, clock.filled, filled, clock.size, stops))


def run_clocks(turn: Turn, start: int, end: int, *, cut_short: bool) -> None:
    """Give each running clock the ticks that fell between two minutes, soonest full first."""
    running = (each for each in turn.state.clocks.values() if each.running)
    for clock in sorted(running, key=lambda each: each.minutes_left(start)):
        ticks = (end - clock.since) // clock.every - (start - clock.since) // clock.every
        tick(turn, clock, ticks, ends_wait=cut_short)
