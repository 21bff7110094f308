"""Each game's terms, dice, sheets and offers. Ask `system_of` instead of testing for a game."""

from nightbany_tui.engine.model.things import Character, Game
from nightbany_tui.engine.systems.bany import Bany
from nightbany_tui.engine.systems.nightsky import NightSky
from nightbany_tui.engine.systems.protocol import System

SYSTEMS: dict[Game, System] = {"bany": Bany(), "nightsky": NightSky()}


def system_of(character: Character | None) -> System:
    """Return the game that a character plays. The oracle, who has no sheet, plays BANY."""
    return SYSTEMS[character.game if character else "bany"]
