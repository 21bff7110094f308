"""Each game answers for its own characters."""

from typing import get_args

import pytest

from nightbany_tui.engine.model.things import Game
from nightbany_tui.engine.systems import SYSTEMS, system_of
from tests.table import ASH

SHEETS = {"bany": ("/pc Ash attr:Quick", "", 6), "nightsky": (ASH, "dex", 20)}


@pytest.mark.parametrize("game", get_args(Game))
def test_every_term_that_a_game_suggests_can_be_rolled_with_its_dice(table, game):
    sheet, tested, sides = SHEETS[game]
    table.play(sheet)
    (ash,) = table.state.party
    assert system_of(ash) is SYSTEMS[game]
    for term in SYSTEMS[game].suggested_terms:
        assert table.roll(f"@ash Can I? {tested} {term}").way.sides == sides


@pytest.mark.parametrize("game", get_args(Game))
def test_a_games_example_of_a_wound_makes_one(table, game):
    table.play(SHEETS[game][0], f"/hurt ash Splinter {SYSTEMS[game].wound_example}")
    assert table.conditions("ash") == ["Splinter"]
