"""Long work done a little at a time, between keystrokes."""

import asyncio
from collections.abc import Callable
from time import perf_counter, sleep

from textual.widget import Widget

from nightbany_tui.support.incremental import Incremental, Result
from nightbany_tui.support.refusal import Refusal
from nightbany_tui.ui.terminal.key_time import last_key

_SLICE = 0.0015
_PROGRESS_EVERY = 0.1
_QUIET = 0.03  # After a key, its result is painted before any other work goes on.


def let_threads_run() -> None:
    """Pause for as long as another thread needs to wake and take the interpreter's lock."""
    sleep(0.0001)


def work_briefly(
    work: Incremental[Result],
    done: Callable[[Result], None] = lambda result: None,
    refused: Callable[[Refusal], None] = lambda refusal: None,
    seconds: float = _SLICE,
) -> bool:
    """Work for a moment or until a key comes, and say whether that finished it."""
    until, key = perf_counter() + seconds, last_key()
    try:
        while perf_counter() < until and key == last_key():
            next(work)
    except StopIteration as finished:
        done(finished.value)
    except Refusal as refusal:
        refused(refusal)
    else:
        return False
    return True


def start_background(
    owner: Widget,
    name: str,
    work: Incremental[Result],
    done: Callable[[Result], None],
    refused: Callable[[Refusal], None] = lambda refusal: None,
    meanwhile: Callable[[], None] = lambda: None,
    *,
    awaited: bool = False,
) -> None:
    """Start work in place of the owner's last of that name. `meanwhile` shows its progress.

    If it is the `awaited` result of the last key, it goes on as soon as that key is painted.
    """
    own_key = last_key() if awaited else None

    def wait() -> float:
        return 0 if last_key() == own_key else max(last_key() + _QUIET - perf_counter(), 0)

    async def carry_on() -> None:
        if awaited:
            owner.call_after_refresh((painted := asyncio.Event()).set)
            await painted.wait()
        shown = perf_counter()
        while True:
            let_threads_run()  # One of them reads the keys.
            await asyncio.sleep(wait())
            if wait():
                continue
            if work_briefly(work, done, refused):
                return
            if perf_counter() > shown + _PROGRESS_EVERY:
                meanwhile()
                shown = perf_counter()

    owner.run_worker(carry_on, group=name, exclusive=True)  # type: ignore[arg-type]


def stop_background(owner: Widget, name: str) -> None:
    owner.workers.cancel_group(owner, name)
