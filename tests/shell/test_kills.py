"""A real `nightbany run`, killed at random moments. NIGHTBANY_KILLS sets how many times."""

import json
import os
import random
import subprocess
import time
from itertools import islice

from nightbany_tui.reports.narration.narrator import Narrator
from nightbany_tui.storage import folder
from nightbany_tui.workspace import Workspace
from tests.shell.terminal import COMMAND, nightbany
from tests.table import ASH

KILLS = int(os.environ.get("NIGHTBANY_KILLS", "5"))
LINES = ["@ash dex", "? Rain", "3d6", "/wait 1h", "/scene", "The tide turns. " * 30]


def killed(script, chance):
    """Every result that was printed before the kill."""
    with (
        script.open("rb") as lines,
        subprocess.Popen(
            [*COMMAND, "run", "trial", "--json"], stdin=lines, stdout=subprocess.PIPE
        ) as process,
    ):
        # One kill in five falls while it is opening, locking or backing up.
        playing = chance.random() < 0.8
        printed = list(islice(process.stdout, 1)) if playing else []
        assert printed or not playing
        time.sleep(chance.uniform(0, 0.02 if playing else 0.3))
        process.kill()
        printed += process.stdout
    return [json.loads(line) for line in printed if line.endswith(b"\n")]


def test_every_printed_result_survives_a_kill(tmp_path):
    chance = random.Random(1)
    save = folder.new_campaign("Trial")
    nightbany("run", "trial", lines=ASH)
    (script := tmp_path / "script.txt").write_text("\n".join(chance.choices(LINES, k=5_000)))
    printed = [result for _ in range(KILLS) for result in killed(script, chance)]
    assert nightbany("run", "trial", lines="Still here.").returncode == 0
    history = Workspace(save, write=False).history
    narrator = Narrator(history)
    assert len({result["entry"] for result in printed}) == len(printed) > 0
    for result in printed:
        assert narrator.text(history.entries[result["entry"] - 1]) == result["text"]
