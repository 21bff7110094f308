"""What the panes beside the journal show."""

import pytest

from nightbany_tui.engine.model.requests import Go
from tests.ui.driver import LARGE, SMALL


@pytest.mark.parametrize("size", [SMALL, LARGE])
def test_open_threads_are_on_the_table_with_secret_ones_marked_and_resolved_ones_gone(start, size):
    lines = ("/thread Who sent Hamo?", "/thread The heir", "/hide heir", "/thread The debt")
    window = start("/pc Kit", *lines, "/resolve debt", size=size)
    assert "Who sent Hamo?" in window.panes
    assert "⊘ The heir" in window.panes
    assert "debt" not in window.panes
    window.click_at(*window.targets()[Go("world", window.state.open_threads[0].id)])
    assert window.screen == "world"


def test_the_party_pane_lists_the_traits_that_a_roll_can_name(start):
    window = start("/pc Vesna concept:Salvager attr:Sharp skill:Welding flaw:Frightened")
    assert "Sharp, Welding, Frightened" in window.panes


def test_the_tasks_pane_never_cuts_an_outcome_short(start):
    window = start("/adventure Claim due:3d time:6h", "/progress claim 3", size=SMALL)
    assert "No, but · 12 scenes left" in window.panes
    assert "…" not in window.panes
