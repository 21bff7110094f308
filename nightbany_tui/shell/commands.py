"""The shell's commands, but `run`. Each takes its arguments by name, and returns a status."""

import json
import sys
from datetime import datetime
from pathlib import Path

from nightbany_tui.engine.log.audience import Audience, seen_by
from nightbany_tui.engine.log.history import History
from nightbany_tui.reports.exports import VAULT, check_options
from nightbany_tui.reports.exports import export as export_text
from nightbany_tui.storage import folder
from nightbany_tui.storage.files import write_out
from nightbany_tui.storage.paths import read_path
from nightbany_tui.storage.save_file import Loss, SaveFile, damage_words, recovery_advice
from nightbany_tui.support.incremental import run_to_end
from nightbany_tui.support.refusal import Refusal
from nightbany_tui.support.text import clean, count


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

    path, history, damaged = _read(campaign)
    if as_json:
        print(json.dumps(summary(history.state), ensure_ascii=False))
    else:
        print(clean(summary_text(folder.title_of(path), seen_by(history, "players").state)))
    return int(damaged)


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
    save, history, damaged = _read(campaign)
    to_file, title = output not in (None, "-"), folder.title_of(save)
    audience: Audience = "referee" if secrets else "players"
    text = export_text(
        history, title, format, audience, session=session, to_file=to_file, brief=brief
    )
    if output is None or not to_file:
        # As bytes, since CSV has line ends of its own that Windows would double.
        sys.stdout.buffer.write(text.encode())
    else:
        path = read_path(output)
        write_out(path, text, save, overwrite=force, remedy="--force")
        warn(f"Wrote {path}")
    return int(damaged)


def _export_vault(
    campaign: str, output: str | None, *, secrets: bool, brief: bool, force: bool
) -> int:
    from nightbany_tui.storage.vault_choices import VaultChoice
    from nightbany_tui.workspace.vault.writing import write_vault

    if output is None or output == "-":
        raise Refusal("A vault is a folder. Name it with -o FOLDER.")
    save, history, damaged = _read(campaign)
    title = folder.title_of(save)
    choice = VaultChoice(str(read_path(output)), title, secrets, brief)
    written = run_to_end(write_vault(history, title, choice, remedy="--force", take_over=force))
    for words in (written.words, *written.warnings()):
        warn(words)
    return int(damaged or bool(written.exposed))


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


def warn(message: str) -> None:
    print(clean(message), file=sys.stderr)


def damage_advice(campaign: str) -> str:
    return f"{recovery_advice(campaign)} This file is kept."


def _read(campaign: str) -> tuple[Path, History, bool]:
    """Return a campaign's path and its history, and whether its save is damaged."""
    save = SaveFile(path := folder.find(campaign))
    history = save.load(compare=True)
    if save.damage:
        advice = f"{damage_advice(campaign)} What follows is from before the damage."
        warn(f"{damage_words(path, save.damage)} {advice}")
    for notice in save.notices:
        warn(f"{notice} {recovery_advice(campaign)}" if isinstance(notice, Loss) else notice)
    return path, history, bool(save.damage)
