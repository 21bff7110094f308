"""Where the player's data folder is."""

import os
from pathlib import Path

from nightbany_tui.storage.paths import read_path


def home() -> Path:
    if chosen := os.environ.get("NIGHTBANY_HOME"):
        return read_path(chosen)
    from platformdirs import user_data_path

    return user_data_path("nightbany", appauthor=False)


def cache_folder() -> Path:
    """Return the folder for files that can be made again."""
    if os.environ.get("NIGHTBANY_HOME"):
        return home() / "cache"
    from platformdirs import user_cache_path

    return user_cache_path("nightbany", appauthor=False)
