"""The vaults that are kept in step with a campaign: choosing, updating and stopping them."""

from pathlib import Path
from threading import Lock

import msgspec
from msgspec.structs import replace

from nightbany_tui.engine.log.history import History
from nightbany_tui.storage.files import explained, replace_file
from nightbany_tui.storage.folder import file_stem, home
from nightbany_tui.storage.settings import remembered
from nightbany_tui.storage.vault_choices import VaultChoice, choices_file, chosen_vaults
from nightbany_tui.support.incremental import Incremental, run_to_end
from nightbany_tui.support.refusal import Refusal
from nightbany_tui.support.vault_manifest import MANIFEST
from nightbany_tui.workspace.vault.writing import is_up_to_date, write_vault
from nightbany_tui.workspace.workspace import Workspace

_STOP = "/export vault stop"


class _Turns:
    """Lets one update run at a time. An export, which may be in a thread, ends any other."""

    lock = Lock()
    exports = 0


def export_vault(
    workspace: Workspace,
    history: History,
    folder: Path | None,
    *,
    secrets: bool,
    brief: bool,
    overwrite: bool,
) -> str:
    """Write a vault, and keep it in step from now on, in place of the last for that audience."""
    save, title = workspace.path, workspace.title
    with _Turns.lock:
        _Turns.exports += 1
        last = next((each for each in chosen_vaults(save) if each.secrets == secrets), None)
        usual = home() / "exports" / (file_stem(title) + (", with secrets" if secrets else ""))
        place = str((folder or (Path(last.folder) if last else usual)).absolute())
        known_as = last.campaign if last and last.folder == place else title
        choice = VaultChoice(place, known_as, secrets, brief)
        work = write_vault(history, title, choice, remedy="overwrite", take_over=overwrite)
        written = run_to_end(work)
        said = [f"Exported, {'with its' if secrets else 'without'} secrets: {written.words}"]
        if not workspace.read_only:
            _keep(save, replace(choice, campaign=title, progress=written.progress))
            said.append(f"It now keeps in step as you play, until {_STOP}.")
    return " ".join([*written.warnings(veiled=remembered().secrets_hidden), *said])


def stop_vaults(workspace: Workspace) -> str:
    with _Turns.lock:
        _Turns.exports += 1
        if not (chosen := chosen_vaults(workspace.path)):
            raise Refusal("No vault is being kept in step with this campaign.")
        with explained("remove", path := choices_file(workspace.path)):
            path.unlink()
    return f"No longer kept in step: {', '.join(each.folder for each in chosen)}. The notes stay."


def update_vaults(workspace: Workspace, *, veiled: bool) -> Incremental[list[str] | None]:
    """Update each chosen vault, and return any warnings; or None if something got in the way."""

    def moment() -> tuple[object, ...]:
        return workspace.history, workspace.history.next_number, _Turns.exports

    began, work = moment(), _update_each(workspace, veiled)
    while not _Turns.lock.locked() and moment() == began:
        try:
            next(work)
        except StopIteration as done:
            return list(done.value)
        yield
    return None


def update_now(workspace: Workspace, *, veiled: bool) -> list[str]:
    """Update each chosen vault at once, as the campaign closes, and return any warnings."""
    with _Turns.lock:
        return run_to_end(_update_each(workspace, veiled))


def _update_each(workspace: Workspace, veiled: bool) -> Incremental[list[str]]:
    warnings: list[str] = []
    history, title = workspace.history, workspace.title
    # A damaged save holds less than its vault does, and a second window leaves this to the first.
    for choice in () if workspace.read_only else chosen_vaults(workspace.path):
        if choice.campaign == title and is_up_to_date(history, choice.progress):
            continue
        again = "/export vault" + " secrets" * choice.secrets
        try:
            with explained("read", folder := Path(choice.folder)):
                if not (folder / MANIFEST).is_file():
                    raise Refusal(f"It is no longer in {folder}. {again} writes it again.")
            written = yield from write_vault(history, title, choice, remedy=f"overwrite to {again}")
            warnings += written.warnings(veiled=veiled)
            _keep(workspace.path, replace(choice, campaign=title, progress=written.progress))
        except Refusal as refusal:
            warnings.append(f"The vault wasn't updated. {refusal} {_STOP} stops trying.")
    return warnings


def _keep(save: Path, choice: VaultChoice) -> None:
    others = [each for each in chosen_vaults(save) if each.secrets != choice.secrets]
    with explained("write", path := choices_file(save)):
        replace_file(path, msgspec.json.encode([*others, choice]))
