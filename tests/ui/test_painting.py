"""What is sent to the terminal adds up to what the app means to show, with nothing left behind."""

import os
from random import Random
from unicodedata import normalize

import pyte
import pytest

from tests.engine.strategies import OPENING
from tests.ui.driver import SMALL
from tests.ui.scenes import write_table
from tests.ui.test_monkey import STEPS, any_step

EVENINGS = int(os.environ.get("NIGHTBANY_FUZZ_EXAMPLES", 2))


class Glass:
    """A terminal that is sent all that a window paints."""

    def __init__(self, window):
        self.window, self.screen = window, pyte.Screen(200, 60)
        stream, app = pyte.Stream(self.screen), window.app

        def display(screen, update):
            if update and not app._batch_count:
                stream.feed(update.render_segments(app.console).replace("\n", "\r\n"))

        app._display = display
        window.resize(100, 30)

    def agrees(self):
        width, height = self.window.app.size
        cells = (self.screen.buffer[y] for y in range(height))
        shown = ["".join(row[x].data for x in range(width)) for row in cells]
        assert list(map(_letters, shown)) == list(map(_letters, self.window.rows))


def _letters(row):
    """Terminals differ over accents and the width of emoji, so only plain signs are compared."""
    return "".join(
        each for each in normalize("NFC", row) if "!" <= each <= "~" or "─" <= each <= "◿"
    )


@pytest.mark.parametrize("seed", range(EVENINGS))
def test_no_play_leaves_a_stale_row(start, home, seed):
    write_table(home)
    chance, window = Random(-1 - seed), start(*OPENING, size=SMALL)
    glass = Glass(window)
    for _ in range(STEPS):
        method, *given = any_step(chance, window)
        print(method, ascii(given))  # Shown if it fails.
        getattr(window, method)(*given)
        if window.app.return_code is not None or window.screen == "picker":
            return
        glass.agrees()


@pytest.mark.parametrize("keys", [[], ["f8"], ["f9"], ["f8", "e"], ["f8", "f2"]])
def test_hiding_secrets_wipes_them_from_the_terminal(start, keys):
    window = start("/secret /person Judas: a spy", "/secret The ferryman lies.")
    glass = Glass(window)
    window.press(*keys)
    glass.agrees()
    assert "Judas" in "".join(glass.screen.display)
    window.press("ctrl+l")
    glass.agrees()
    assert not any(each in "".join(glass.screen.display) for each in ("Judas", "ferryman"))
