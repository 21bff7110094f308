"""A fight that leaves the players' screen little room."""

from tests.table import ASH
from tests.ui.driver import SMALL


def test_everyone_standing_comes_before_the_dead_and_the_other_panels(watch):
    lines = (ASH, "/foe Rat x11 5 5 1 5 5", "/clock Dusk 4", "/gain stash rope", "/fight")
    screen = watch(*lines, "@ash attack:Rat 1 = 20", size=SMALL)
    screen.shows(*(f"Rat {n} " for n in range(2, 12)))


def test_the_whole_party_stays_in_view_among_more_foes_than_there_are_rows(watch):
    names = ("Ash", "Bo", "Cato", "Dee", "Eli", "Fay")
    party = (f"/pc {name} 10 {3 + place} 10 10 10" for place, name in enumerate(names))
    screen = watch(*party, "/foe Rat x20 5 18 5 5 5", "/fight", size=SMALL)
    pane = [row[44:] for row in screen.rows]
    assert all(any(f" {name} " in row for row in pane) for name in names)
    screen.shows("▸ ", "+11 more")
