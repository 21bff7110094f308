"""Paths as players type, paste and drag them."""

from pathlib import Path

from nightbany_tui.rules.refusal import Refusal


def read_path(text: str) -> Path:
    """Some terminals put single quotes around a file that is dragged in."""
    try:
        return Path(text[1:-1] if text[:1] == text[-1:] == "'" else text).expanduser()
    except RuntimeError as error:
        raise Refusal(f"There is no home folder for {text}.") from error
