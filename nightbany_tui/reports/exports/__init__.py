"""A campaign, or one session of it, in a form to share. Each form's module has a `write`."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from nightbany_tui.engine.log.audience import Audience
    from nightbany_tui.engine.log.history import History

# Each form, and its file's suffix.
FORMATS = {
    "md": ".md",
    "html": ".html",
    "lonelog": ".lonelog.md",
    "prose": ".txt",
    "csv": ".csv",
    "toml": ".toml",
    "recap": ".recap.md",
}


def export(
    history: "History",
    title: str,
    form: str,
    audience: "Audience",
    *,
    session: int | None = None,
    to_file: bool = False,
) -> str:
    """Return the text of an export, to be printed, or with `to_file` to be saved."""
    from nightbany_tui.engine.log.audience import seen_by
    from nightbany_tui.reports.exports.excerpt import Excerpt, latest_played

    history = seen_by(history, audience)
    if form == "recap" and session is None:
        session = latest_played(history)
    module = import_module(f"{__name__}.as_{form}")
    text: str = module.write(Excerpt(history, title, session))
    # Excel reads a CSV file as UTF-8 only if it starts with a byte-order mark.
    return f"\ufeff{text}" if to_file and form == "csv" else text
