"""A campaign, or one session of it, in a form to share. Each form's module has a `write`."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from nightbany_tui.engine.history import History

# Each form, and its file's suffix.
FORMATS = {
    "md": ".md",
    "html": ".html",
    "lonelog": ".lonelog.md",
    "prose": ".txt",
    "csv": ".csv",
    "toml": ".toml",
}


def export(
    history: "History", title: str, form: str, *, session: int | None = None, secrets: bool = False
) -> str:
    from nightbany_tui.reports.exports.excerpt import Excerpt

    module = import_module(f"{__name__}.as_{form}")
    text: str = module.write(Excerpt(history, title, session, secrets))
    return text
