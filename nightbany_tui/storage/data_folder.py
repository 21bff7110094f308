"""Where the player's data folder is."""

import os
from pathlib import Path

from nightbany_tui.storage.paths import read_path


def home() -> Path:
    if chosen := os.environ.get("NIGHTBANY_HOME"):
        return read_path(chosen)
    from platformdirs import user_data_path

    return user_data_path("nightbany", appauthor=False)
