"""A rename, as the panes show it."""

from tests.table import ASH


def test_every_pane_follows_a_renamed_character_and_not_a_namesake(start):
    window = start(ASH, "/pc Kit", "/hurt ash twisted", "/group Door", "@kit #door = 5")
    mentions = window.panes.count("Ash")
    assert mentions >= 3  # In the party, the group and the ledger.
    window.play("/rename Ash Emb")
    assert (window.panes.count("Emb"), window.panes.count("Ash")) == (mentions, 0)
    window.play(ASH)
    assert (window.panes.count("Emb"), window.panes.count("Ash")) == (mentions, 1)
