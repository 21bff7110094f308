"""Rows for what players see: their own screen, and the referee's with secrets hidden."""

from statistics import median

from tests.bench.broken import Broken
from tests.bench.campaigns import LAST_WORD
from tests.bench.player import ENTER
from tests.bench.starting import idle_percent

_ROLL_MILLISECONDS = 100
_IDLE_PERCENT = 1
_LARGE_WINDOW = 200, 60


def watch(rig):
    """the players' screen: start, the referee's Enter to its roll, idle CPU"""
    home, rolls = rig.opened_home(), []
    with rig.launch(home) as app, rig.launch_watch(home) as screen:
        start = screen.await_text(LAST_WORD) - screen.began
        screen.settle()
        screen.resize(*_LARGE_WINDOW)
        screen.settle()
        for turn in range(10 * rig.repeats):
            app.write(f"? Is door{turn}x locked?")
            sent = app.terminal.send(ENTER)
            screen.await_text(f"door{turn}x")
            rolls.append(screen.settle()[-1].at - sent)
            app.terminal.settle()
        app.play("/secret ? Is it a trap?")
        if screen.settle() + screen.settle():
            raise Broken("The players' screen changed at a secret line.")
        idle, memory = idle_percent(screen), screen.peak_megabytes()
    report = rig.report
    report.times("players' screen: start", [start], ("floor start", [rig.floor_start()]))
    report.amount("players' screen: peak memory", memory, " MB")
    beside = f"median {1000 * median(rolls):.0f} ms"
    slowest = 1000 * max(rolls)
    report.amount("players' screen: slowest roll", slowest, " ms", _ROLL_MILLISECONDS, beside)
    report.amount("players' screen: idle CPU", idle, "%", _IDLE_PERCENT)
