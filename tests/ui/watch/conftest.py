import pytest

from nightbany_tui.ui.watch.app import WatchApp
from nightbany_tui.ui.watch.feed import Feed
from tests.ui.driver import LARGE, Window


class Watcher(Window):
    """The players' screen, without a terminal."""

    async def _start(self, path, size, review):
        self.feed = Feed(path)
        self.app = WatchApp(self.feed)
        await self._stack.enter_async_context(self.app.run_test(size=size))

    def look(self):
        """Look at the save now, without waiting for the next time."""

        async def poll():
            self.feed.poll()

        self.run(poll())
        self._do()
        return self

    @property
    def roll(self):
        """The rows above the story."""
        return self.text.partition("Story ─")[0]


@pytest.fixture
def watch(table):
    """Plays some lines at the table, and then opens the players' screen."""
    watchers = []

    def watch(*lines, size=LARGE, path=None):
        for line in lines:
            table.play(line)
        watchers.append(Watcher(path or table.path, size))
        return watchers[-1]

    yield watch
    for watcher in reversed(watchers):
        watcher.close()
