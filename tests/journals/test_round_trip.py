"""A Lonelog export, imported again, gives the same story, sessions and world."""

from itertools import count

import pytest
from hypothesis import given
from hypothesis import strategies as st

from nightbany_tui.engine.log.audience import seen_by
from nightbany_tui.reports.exports import export
from nightbany_tui.storage import folder
from nightbany_tui.workspace import Workspace
from tests.engine.strategies import OPENING, fuzzing, lines
from tests.engine.twins import MARKER, SECRET_LINES, attempt
from tests.journals.test_importing import bring
from tests.table import Table

_numbers = count()
_SIGNS = [
    *("word", "Zoë", " ", " ", "\n", "\n\n", "*", "**", "_", "#", "\\", "`", "```", "&amp;", "|"),
    *("[", "]", "[N:Bob]", "[[Odda]]", "> ", "- ", "+", "1. ", "---", "===", "->", "=>", "→", ":"),
    *("@ ", "? ", "d: ", "Rd1", "S1 *a*", "(note: secret)", "status:dead", "Session 9", "<b>"),
]
_WRITTEN = [
    *("/write {}", "/write {}", "/session {}", "/scene {}", "/describe odda {}", "/thread {}"),
    *("/describe heron {}", "/place {}: damp", "/rename fen {}", "/link odda heron {}"),
]
_TIDYING = ["/resolve odda", "/resolve heron", "/refile odda place", "/remove odda", "/undo"]
_writing = st.builds(
    str.format,
    st.sampled_from(_WRITTEN),
    st.lists(st.sampled_from(_SIGNS), max_size=6).map("".join),
)


def essence(history):
    seen = seen_by(history, "players")
    state = seen.state
    world = {each.id: each for each in state.world}
    prose = export(history, "T", "prose", "players")
    return {
        "story": [row.strip() for row in prose.splitlines() if row.strip()],
        "chapters": [(each.kind, each.number, state.title(each)) for _, each in seen.chapters],
        "world": sorted((e.kind, e.name, e.text, e.open) for e in world.values()),
        "clocks": sorted((e.name, e.filled, e.size) for e in state.clocks.values()),
        "links": sorted(
            (world[e.first].name, world[e.second].name, e.text)
            for e in state.links.values()
            if e.first in world and e.second in world
        ),
    }


def brought_back(history, audience="players"):
    copy = Table(f"Copy {next(_numbers)}")
    bring(copy, export(history, "T", "lonelog", audience))
    copy.workspace.close()
    return copy.workspace.history


@pytest.mark.parametrize("audience", ["players", "referee"])
@pytest.mark.parametrize("name", ["the-drowned-bell", "whiteout", "the-salt-road"])
def test_the_examples_come_back(name, audience):
    history = Workspace(folder.find(name), write=False).history
    again = brought_back(history, audience)
    assert essence(again) == essence(history)
    assert essence(brought_back(again)) == essence(history)


@fuzzing(30)
@given(st.data())
def test_any_play_comes_back(data):
    table = Table(f"Original {next(_numbers)}")
    table.play(*OPENING, "/person Odda: wary", "/thread Heron: grey", "/place Fen")
    for _ in range(15):
        attempt(table, data.draw(_writing | st.sampled_from(_TIDYING) | lines(table.state)))
    table.workspace.close()
    assert essence(brought_back(table.workspace.history)) == essence(table.workspace.history)


def test_the_secrets_in_a_referees_copy_come_back_as_secrets(table):
    table.play(*OPENING)
    for line in SECRET_LINES:
        attempt(table, line)
    table.play("/session")
    again = brought_back(table.workspace.history, "referee")
    assert MARKER in export(again, "T", "md", "referee")
    assert MARKER not in export(again, "T", "md", "players")
