"""Starting the players' screen."""

import gc

from nightbany_tui.storage import folder
from nightbany_tui.ui.launch import need_terminal, run_app
from nightbany_tui.ui.watch.app import WatchApp
from nightbany_tui.ui.watch.feed import Feed


def watch(campaign: str) -> int:
    need_terminal("To print how things stand, use `nightbany show`.")
    app = WatchApp(Feed(folder.find(campaign)))
    gc.freeze()
    gc.enable()
    return run_app(app)
