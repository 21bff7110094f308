"""The `test:` option, which says what NightSky characters roll toward a group or task."""

from nightbany_tui.engine.language.slots import option, or_none
from nightbany_tui.engine.language.verbs import ValueKind
from nightbany_tui.engine.model.state import State
from nightbany_tui.engine.model.things import UsualTest
from nightbany_tui.rules.conditions.definitions import read_attribute
from nightbany_tui.rules.nightsky import ATTRIBUTES, AVERAGE, DIFFICULTIES
from nightbany_tui.support.patterns import lazy_pattern
from nightbany_tui.support.refusal import Refusal

_PATTERN = lazy_pattern(
    rf"([a-z]+)(?:[,\s]+(?:({'|'.join(DIFFICULTIES)})|(?:dc:)?([0-9]{{1,2}})))?"
)


def _read_test(state: State, text: str) -> UsualTest:
    if not (found := _PATTERN.fullmatch(text.strip().lower())):
        raise Refusal(
            f"“{text}” isn't a test. Give an attribute, and a difficulty if it isn't average: "
            "test:dex, test:dex,hard or test:dex,12."
        )
    attribute, name, number = found.groups()
    difficulty = int(number) if number else DIFFICULTIES.get(name, AVERAGE)
    return UsualTest(read_attribute(attribute), difficulty)


TEST = option(
    "test",
    or_none(
        ValueKind("dex,hard", _read_test, lambda state: [a[:3] for a in ATTRIBUTES]), UsualTest()
    ),
    "What NightSky characters test, unless their roll says otherwise",
)
