"""A campaign opened from its save, as the app and the shell both play it."""

from nightbany_tui.workspace import app_commands, export_command, file_commands, sheet_commands
from nightbany_tui.workspace.workspace import Played, Rehearsed, Workspace

__all__ = [
    "Played",
    "Rehearsed",
    "Workspace",
    "app_commands",
    "export_command",
    "file_commands",
    "sheet_commands",
]
