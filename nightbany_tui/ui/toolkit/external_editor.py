"""Handing a text to the player's own editor, and taking it back."""

import os
import shlex
import subprocess
from pathlib import Path
from tempfile import TemporaryDirectory

from textual.app import App, SuspendNotSupported

from nightbany_tui.support.refusal import Refusal
from nightbany_tui.ui.toolkit.text_input import pasted_text

_UNCHANGED = "changed nothing. If it is still open, it needs an option such as --wait"
_KEPT = "Your text is as it was."


def edited_outside(app: App[None], text: str, *, masked: bool) -> str:
    """Give the text as $VISUAL or $EDITOR saves it. The app waits until that editor closes."""
    if masked:
        raise Refusal("Your editor would show what is masked here. Show secrets first.")
    command = os.environ.get("VISUAL", "").strip() or os.environ.get("EDITOR", "").strip()
    if not command:
        raise Refusal(
            f"Set VISUAL or EDITOR to your editor, such as nano, and start again. {_KEPT}"
        )
    try:
        # Only the player can read the folder, and the editor's swap files go when it does.
        with TemporaryDirectory(prefix="nightbany-", ignore_cleanup_errors=True) as folder:
            path = Path(folder, "draft.md")
            path.write_text(f"{text}\n" if text else "", "utf-8")
            words = [_unquoted(word) for word in shlex.split(command, posix=os.name != "nt")]
            trouble = _run(app, [*words, str(path)])
            # Bytes that aren't UTF-8 are marked, as a refusal would lose all that was written.
            saved = pasted_text(path.read_text("utf-8", errors="replace"))
    except (OSError, ValueError, SuspendNotSupported) as error:
        raise Refusal(f"“{command}” couldn't be used: {error}. {_KEPT}") from error
    if saved == text.strip("\n") or (trouble and not saved):
        raise Refusal(f"“{command}” {trouble or _UNCHANGED}. {_KEPT}")
    return saved


def _unquoted(word: str) -> str:
    """Take off the quotes that splitting leaves on Windows."""
    return word.strip('"') if os.name == "nt" else word


def _run(app: App[None], words: list[str]) -> str:
    """Run the editor, and say what went wrong. If this raised, the app would never resume."""
    with app.suspend():
        try:
            status = subprocess.run(words, check=False).returncode
        except OSError as error:
            return f"couldn't be started: {error.strerror}"
    return f"ended with status {status}" if status else ""
