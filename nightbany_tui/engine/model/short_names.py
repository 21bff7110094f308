"""What the story calls someone, when it doesn't give their whole name."""

import re

from nightbany_tui.engine.model.things import Character, Lore, Thing

_TITLES = """
    The Old Young Little Big Mrs Miss Sir Dame Lady Lord King Queen Prince Princess Madame Doctor
    Captain Father Mother Brother Sister Uncle Aunt Saint Agent Officer Detective Professor Van Von
"""
_NO_NAMES = frozenset(_TITLES.split())


def short_names(thing: Thing | None) -> list[str]:
    """List the short forms of a name: Teo and Marchetti, for Teo Marchetti."""
    if not (isinstance(thing, Character) or (isinstance(thing, Lore) and thing.kind == "person")):
        return []
    words = re.findall(r"\w{3,}", thing.name)
    return [each for each in words if each[0].isupper() and each not in _NO_NAMES]
