"""Writing an export to a file."""

from contextlib import suppress
from pathlib import Path

from nightbany_tui.engine.language.amounts import number
from nightbany_tui.engine.language.slots import flag, one_of, option, word
from nightbany_tui.engine.log.audience import Audience
from nightbany_tui.engine.model.answers import FileJob
from nightbany_tui.reports.exports import FORMATS, VAULT, check_options, export
from nightbany_tui.storage import folder
from nightbany_tui.storage.files import explained, unused, write_out
from nightbany_tui.support.refusal import Refusal
from nightbany_tui.workspace.file_commands import PATH, verb
from nightbany_tui.workspace.workspace import Workspace

_FORMAT = one_of(
    "format",
    *FORMATS,
    VAULT,
    markdown="md",
    web="html",
    text="prose",
    txt="prose",
    story="prose",
    spreadsheet="csv",
    obsidian=VAULT,
)


@verb(
    "/export html",
    word("format", _FORMAT, "Markdown, if none is given", required=False),
    option("session", number(1, 999_999), "One session, instead of the whole campaign"),
    option("file", PATH, "A file or a folder. Your exports folder, if none is given"),
    flag("secrets", "Include your secrets, and your // notes"),
    flag("brief", "No bookkeeping: only the story, questions and answers"),
    flag("overwrite", "Replace the file, if it is already there"),
    flag("stop", "Stop updating a vault", "session", "file", "secrets", "brief", "overwrite"),
)
def export_to_file(
    workspace: Workspace,
    format: str = "",
    session: int | None = None,
    file: Path | None = None,
    secrets: bool = False,
    brief: bool = False,
    overwrite: bool = False,
    stop: bool = False,
) -> str | FileJob:
    """Write the campaign, or one session, to a file or an Obsidian vault."""
    if stop:
        from nightbany_tui.workspace.vault.following import stop_vaults

        if format not in ("", VAULT):
            raise Refusal("Only a vault keeps in step, so only a vault can be stopped.")
        return stop_vaults(workspace)
    form, history = format or _form_of(file), workspace.history.snapshot()
    audience: Audience = "referee" if secrets else "players"
    check_options(form, session, brief)

    def run() -> str:
        if form == VAULT:
            from nightbany_tui.workspace.vault.following import export_vault

            return export_vault(
                workspace, history, file, secrets=secrets, brief=brief, overwrite=overwrite
            )
        text = export(
            history, workspace.title, form, audience, session=session, to_file=True, brief=brief
        )
        path = file or folder.home() / "exports"
        with explained("write", path):
            if file is None or file.is_dir():
                name = folder.file_stem(workspace.title)
                name += f", session {session}" if session else ""
                name += ", brief" if brief else ""
                name += ", with secrets" if secrets else ""
                path = path / f"{name}{FORMATS[form]}"
                path = path if overwrite else unused(path, FORMATS[form])
        write_out(path, text, workspace.path, overwrite=overwrite, remedy="overwrite")
        return f"Exported, {'with its' if secrets else 'without'} secrets, to {path.absolute()}"

    return workspace.job("Exporting…", run)


def has_vaults(workspace: Workspace) -> bool:
    """Say whether any vault is kept in step with a campaign, without loading what writes one."""
    from nightbany_tui.storage.vault_choices import choices_file

    with suppress(OSError):
        return choices_file(workspace.path).is_file()
    return False


def finish_vaults(workspace: Workspace, *, veiled: bool) -> None:
    """Bring any vaults up to date before a campaign closes. Warnings join its notices."""
    if has_vaults(workspace):
        from nightbany_tui.workspace.vault.following import update_now

        workspace.save.notices += update_now(workspace, veiled=veiled)


def _form_of(file: Path | None) -> str:
    """Return the form that a file's name asks for. The longest suffix wins, for Lonelog's sake."""
    name = file.name.lower() if file else ""
    fitting = [form for form, suffix in FORMATS.items() if name.endswith(suffix)]
    return max(fitting, key=lambda form: len(FORMATS[form]), default="md")
