import pytest

from nightbany_tui.support.refusal import Refusal
from nightbany_tui.workspace import Workspace


def test_a_second_window_follows_the_first_and_takes_over_when_it_closes(table):
    second = Workspace(table.path)
    table.play("/pc Kit")
    with pytest.raises(Refusal, match="another window"):
        second.play("@kit")
    assert [each.name for each in second.state.party] == ["Kit"]

    table.play("/pc Mae")
    table.workspace.close()
    second.play("/pc Lio")
    second.close()
    table.reopen()
    assert [each.name for each in table.state.party] == ["Kit", "Mae", "Lio"]


def test_review_never_takes_over(table):
    reviewer = Workspace(table.path, write=False)
    table.workspace.close()
    with pytest.raises(Refusal, match="review only"):
        reviewer.play("/pc Kit")
