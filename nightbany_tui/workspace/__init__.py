"""A campaign opened from its save, as the app and the shell both play it."""

# Importing a module of commands enters its verbs in the table.
from nightbany_tui.workspace import app_commands, export_command, sheet_commands  # noqa: F401
from nightbany_tui.workspace.workspace import Played, Rehearsed, Workspace

__all__ = ["Played", "Rehearsed", "Workspace"]
