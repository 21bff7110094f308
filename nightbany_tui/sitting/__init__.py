"""A campaign opened from its save, as the app and the shell both play it."""

from nightbany_tui.sitting import errands, exporting, requests, sheets
from nightbany_tui.sitting.sitting import Played, Rehearsed, Sitting

__all__ = ["Played", "Rehearsed", "Sitting", "errands", "exporting", "requests", "sheets"]
