"""Starting the app, and saying what happened if it falls over."""

import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

from nightbany_tui.storage import folder
from nightbany_tui.storage.files import write_over
from nightbany_tui.storage.settings import remembered
from nightbany_tui.support.refusal import Refusal
from nightbany_tui.support.text import clean
from nightbany_tui.workspace import Workspace

if TYPE_CHECKING:
    from nightbany_tui.ui.toolkit.base_app import BaseApp


def launch(campaign: str | None, *, review: bool) -> int:
    need_terminal("To play lines from a pipe, use `nightbany run`.")
    path = folder.find(campaign) if campaign else None
    # Reading and summing a long save needs no Python, so it can go on while Textual is imported.
    with ThreadPoolExecutor(1) as pool:
        opening = pool.submit(lambda: Workspace(path, write=not review) if path else _last_played())
        from nightbany_tui.ui.app import Nightbany
    return run_app(Nightbany(opening.result(), review=review))


def need_terminal(advice: str) -> None:
    if not (sys.stdin.isatty() and sys.stdout.isatty()):
        raise Refusal(f"The app needs a terminal. {advice}")


def run_app(app: "BaseApp") -> int:
    """Run an app until it closes, and return the exit status."""
    app.run()
    for notice in app.notices:
        print(clean(notice), file=sys.stderr)
    if app.fault:
        raise Refusal(_report(app.fault))
    return app.return_code or 0


def _last_played() -> Workspace | None:
    """Open the campaign last played. If it can't be read, the picker opens and says why."""
    with suppress(Refusal):
        if (last := Path(remembered().campaign)).is_file():
            return Workspace(last)
        if campaigns := folder.campaigns():
            return Workspace(campaigns[0].path)
    return None


def _report(fault: Exception) -> str:
    import traceback

    report = folder.home() / "fault.txt"
    write_over(report, "".join(traceback.format_exception(fault)).encode(errors="replace"))
    return (
        f"nightbany met a fault and closed. Every result shown is saved. Details are in {report}."
    )
