"""A fight that leaves the players' screen little room."""

from tests.table import ASH
from tests.ui.driver import SMALL


def test_everyone_standing_comes_before_the_dead_and_the_other_panels(watch):
    lines = (ASH, "/foe Rat x11 5 5 1 5 5", "/clock Dusk 4", "/gain stash rope", "/fight")
    screen = watch(*lines, "@ash attack:Rat 1 = 20", size=SMALL)
    screen.shows(*(f"Rat {n} " for n in range(2, 12)))
