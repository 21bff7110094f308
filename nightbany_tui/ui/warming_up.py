"""Loading what the start left out, so that a command is as quick the first time as later."""

import gc
from importlib import import_module
from pkgutil import iter_modules

from nightbany_tui.engine.model.events import Entry
from nightbany_tui.engine.model.state import State
from nightbany_tui.storage.save_format import encode
from nightbany_tui.support.incremental import Incremental

# Each comes after those that it needs, so that no one import takes long.
_PACKAGES = (
    *("rules.combat", "random_tables.readers", "random_tables", "engine.language", "engine.play"),
    *("reports.narration", "reports.search"),
    *("ui.toolkit", "ui.panes", "ui.tray", "ui.journal", "ui.prompt", "ui.forms", "ui.screens"),
)


def warm_up() -> Incremental[None]:
    """Import the modules that play may need, one at a time, and fill in their tables."""
    from nightbany_tui.engine.language.command_words import aliases

    for name in _PACKAGES:
        package = import_module(f"nightbany_tui.{name}")
        for module in iter_modules(package.__path__, f"{package.__name__}."):
            import_module(module.name)
            yield
    aliases()
    yield
    encode(Entry(1), State())  # Its first use works out the schema's types.
    gc.freeze()
