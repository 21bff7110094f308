"""The shell's commands. Each takes its arguments by name, and returns the exit status."""

import json
import sys
from datetime import datetime

from nightbany_tui.engine.log.audience import Audience, seen_by
from nightbany_tui.reports.exports import VAULT, check_options
from nightbany_tui.reports.exports import export as export_text
from nightbany_tui.rules.dice import RandomDice
from nightbany_tui.shell.results import play_line
from nightbany_tui.shell.script import script_lines
from nightbany_tui.storage import folder
from nightbany_tui.storage.files import write_out
from nightbany_tui.storage.paths import read_path
from nightbany_tui.storage.save_file import Loss, recovery_advice
from nightbany_tui.support.incremental import run_to_end
from nightbany_tui.support.refusal import Refusal
from nightbany_tui.support.text import clean, count
from nightbany_tui.workspace import Workspace
from nightbany_tui.workspace.export_command import finish_vaults


def new(campaign: str) -> int:
    deleted = folder.find_missing(campaign)
    print(f"Made {folder.new_campaign(campaign)}")
    if deleted:
        warn(f"A deleted campaign of that name has a backup: {recovery_advice(campaign)}")
    return 0


def list_campaigns() -> int:
    campaigns = folder.campaigns()
    for each in campaigns:
        print(f"{datetime.fromtimestamp(each.played):%Y-%m-%d %H:%M}  {each.title}")
    if not campaigns:
        warn("No campaigns yet. `nightbany new NAME` makes one.")
    return 0


def show(campaign: str, as_json: bool) -> int:
    from nightbany_tui.reports.summary import summary, summary_text

    workspace = open_to_read(campaign)
    if as_json:
        print(json.dumps(summary(workspace.state), ensure_ascii=False))
    else:
        print(clean(summary_text(workspace.title, seen_by(workspace.history, "players").state)))
    return int(bool(workspace.save.damage))


def export(
    campaign: str,
    format: str,
    session: int | None,
    secrets: bool,
    brief: bool,
    output: str | None,
    force: bool,
) -> int:
    check_options(format, session, brief)
    if format == VAULT:
        return _export_vault(campaign, output, secrets=secrets, brief=brief, force=force)
    workspace = open_to_read(campaign)
    to_file = output not in (None, "-")
    history, title = workspace.history, workspace.title
    audience: Audience = "referee" if secrets else "players"
    text = export_text(
        history, title, format, audience, session=session, to_file=to_file, brief=brief
    )
    if output is None or not to_file:
        # As bytes, since CSV has line ends of its own that Windows would double.
        sys.stdout.buffer.write(text.encode())
    else:
        path = read_path(output)
        write_out(path, text, workspace.path, overwrite=force, remedy="--force")
        warn(f"Wrote {path}")
    return int(bool(workspace.save.damage))


def _export_vault(
    campaign: str, output: str | None, *, secrets: bool, brief: bool, force: bool
) -> int:
    from nightbany_tui.storage.vault_choices import VaultChoice
    from nightbany_tui.workspace.vault.writing import write_vault

    if output is None or output == "-":
        raise Refusal("A vault is a folder. Name it with -o FOLDER.")
    workspace = open_to_read(campaign)
    choice = VaultChoice(str(read_path(output)), workspace.title, secrets, brief)
    work = write_vault(
        workspace.history, workspace.title, choice, remedy="--force", take_over=force
    )
    written = run_to_end(work)
    for words in (written.words, *written.warnings()):
        warn(words)
    return int(bool(workspace.save.damage or written.exposed))


def recover(campaign: str) -> int:
    from nightbany_tui.storage.recovery import recover as recover_save

    print(recover_save(folder.find_missing(campaign) or folder.find(campaign)).words)
    return 0


def tables(file: str, as_json: bool) -> int:
    from nightbany_tui.random_tables.file_reader import read_tables

    found = read_tables(read_path(file))
    if as_json:
        listing = [
            {"name": t.name, "die": t.die, "rows": [r._asdict() for r in t.rows], "notes": t.notes}
            for t in found
        ]
        print(json.dumps(listing, ensure_ascii=False))
        return 0
    for table in found:
        print(f"{table.name}  ({table.die}, {count(len(table.rows), 'row')})")
        rows = (f"  {row.key:>7}  {row.text}" for row in table.rows)
        print(*rows, *(f"  Note: {note}" for note in table.notes), sep="\n", end="\n\n")
    return 0


def run(
    campaign: str, script: str | None, as_json: bool, keep_going: bool, seed: int | None
) -> int:
    if script is not None:
        sys.stdin = read_path(script).open()
    workspace = Workspace(folder.find(campaign), dice=RandomDice(seed))
    refused = False
    try:
        if workspace.read_only:
            raise Refusal(_read_only_message(workspace, campaign))
        _print_notices(workspace)
        for number, line in script_lines():
            result = play_line(workspace, line)
            _print_notices(workspace)
            if as_json:
                print(json.dumps(result, ensure_ascii=False), flush=True)
            elif result["ok"]:
                print(result["text"], flush=True)
            else:
                warn(f"Line {number}: {result['error']}")
            refused |= not result["ok"]
            if refused and not keep_going:
                break
    finally:
        finish_vaults(workspace, veiled=False)
        workspace.close()
        _print_notices(workspace)
    return int(refused)


def open_to_read(campaign: str) -> Workspace:
    workspace = Workspace(folder.find(campaign), write=False)
    if workspace.save.damage:
        warn(f"{_read_only_message(workspace, campaign)} What follows is from before the damage.")
    for notice in workspace.take_notices():
        warn(f"{notice} {recovery_advice(campaign)}" if isinstance(notice, Loss) else notice)
    return workspace


def warn(message: str) -> None:
    print(clean(message), file=sys.stderr)


def _read_only_message(workspace: Workspace, campaign: str) -> str:
    advice = f" {recovery_advice(campaign)} This file is kept." if workspace.save.damage else ""
    return workspace.read_only + advice


def _print_notices(workspace: Workspace) -> None:
    for notice in workspace.take_notices():
        warn(notice)
