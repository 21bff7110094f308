"""`nightbany run`. It is apart from the other commands, as they needn't load what plays a line."""

import json
import sys

from nightbany_tui.rules.dice import RandomDice
from nightbany_tui.shell.commands import damage_advice, warn
from nightbany_tui.shell.results import play_line
from nightbany_tui.shell.script import script_lines
from nightbany_tui.storage import folder
from nightbany_tui.storage.paths import read_path
from nightbany_tui.support.refusal import Refusal
from nightbany_tui.workspace import Workspace
from nightbany_tui.workspace.export_command import finish_vaults


def run(
    campaign: str, script: str | None, as_json: bool, keep_going: bool, seed: int | None
) -> int:
    if script is not None:
        sys.stdin = read_path(script).open()
    workspace = Workspace(folder.find(campaign), dice=RandomDice(seed))
    refused = False
    try:
        if workspace.read_only:
            advice = f" {damage_advice(campaign)}" if workspace.save.damage else ""
            raise Refusal(workspace.read_only + advice)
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


def _print_notices(workspace: Workspace) -> None:
    for notice in workspace.take_notices():
        warn(notice)
