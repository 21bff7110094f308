import gc

import pytest

from nightbany_tui.rules.dice import RandomDice
from nightbany_tui.storage import folder
from nightbany_tui.workspace import Workspace
from tests.ui.driver import LARGE, Window


@pytest.fixture(autouse=True)
def unfrozen():
    """No test keeps the memory that its app froze."""
    yield
    gc.unfreeze()


@pytest.fixture
def start(home):
    """Opens a window on a campaign, new or old, after playing some lines. None is the picker."""
    windows = []

    def start(*lines, campaign="Trial", size=LARGE, review=False):
        workspace = None
        if campaign:
            if not folder.locate(campaign).exists():
                folder.new_campaign(campaign)
            workspace = Workspace(folder.find(campaign), write=not review, dice=RandomDice(1))
            for line in lines:
                workspace.play(line)
        windows.append(Window(workspace, size, review=review))
        return windows[-1]

    yield start
    for window in reversed(windows):
        window.close()
