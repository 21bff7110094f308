"""The real command, in a process of its own."""

import os
import subprocess
import sys

COMMAND = [sys.executable, "-m", "nightbany_tui"]


def nightbany(*arguments, lines="", prepare=None, **environment):
    done = subprocess.run(
        [*COMMAND, *map(str, arguments)],
        input=lines if isinstance(lines, bytes) else lines.encode(),
        capture_output=True,
        env=os.environ | environment,
        timeout=120,
        preexec_fn=prepare,
    )
    done.stdout = done.stdout.decode().replace(os.linesep, "\n")
    done.stderr = done.stderr.decode().replace(os.linesep, "\n")
    assert "Traceback" not in done.stderr
    assert "fault of its own" not in done.stderr
    return done
