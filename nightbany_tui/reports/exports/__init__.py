"""A campaign, or one session of it, in a form to share. Each form's module has a `write`."""

from importlib import import_module
from typing import TYPE_CHECKING

from nightbany_tui.support.refusal import Refusal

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
VAULT = "vault"  # It is a folder, and so is written by `workspace.vault`.
_CAN_BE_BRIEF = ("md", "html", VAULT)


def check_options(form: str, session: int | None, brief: bool) -> None:
    """Refuse an option that would do nothing for this form."""
    if brief and form not in _CAN_BE_BRIEF:
        raise Refusal("Only md, html and vault can be brief.")
    if session is not None and form == VAULT:
        raise Refusal("A vault holds every session, each in a note of its own.")


def export(
    history: "History",
    title: str,
    form: str,
    audience: "Audience",
    *,
    session: int | None = None,
    to_file: bool = False,
    brief: bool = False,
) -> str:
    """Return the text of an export, to be printed, or with `to_file` to be saved."""
    from nightbany_tui.engine.log.audience import seen_by
    from nightbany_tui.reports.exports.excerpt import Excerpt, latest_played

    history = seen_by(history, audience)
    if form == "recap" and session is None:
        session = latest_played(history)
    module = import_module(f"{__name__}.as_{form}")
    text: str = module.write(Excerpt(history, title, session, brief=brief))
    # Excel reads a CSV file as UTF-8 only if it starts with a byte-order mark.
    return f"\ufeff{text}" if to_file and form == "csv" else text
